//! The names that a host or another stage goes by. They are taken first, and kept exactly wherever GLSL allows them.

use spirant_ir::{Id, Table};
use spirant_spirv::Op;

use super::Printer;
use crate::Origin;
use crate::glsl::Conventions;
use crate::glsl::resources::{BlockKind, Declared, name_after};
use crate::glsl::stage_variables::{is_block, is_input, is_stage_variable};
use crate::glsl::tables::features::BLOCK_INSTANCES;
use crate::glsl::tables::helpers;
use crate::glsl::tables::reserved::is_reserved;
use crate::names::{Taken, has_reserved_prefix, plain_letters};

/// The names of the members of structs, and of the blocks that variables are declared as.
#[derive(Default)]
pub(super) struct Members {
    names: Vec<String>,
    /// For a struct, where its members start among the names. For a variable, where the name of its block is.
    starts: Table<Option<u32>>,
    /// The numbers after which SPIRV-Cross names what has no name.
    source_numbers: Table<u32>,
}

impl Members {
    pub fn get(&self, owner: Id, index: u32) -> Option<&str> {
        self.starts[owner].map(|start| self.names[(start + index) as usize].as_str())
    }

    fn set(&mut self, owner: Id, names: impl IntoIterator<Item = String>) {
        self.starts[owner] = Some(self.names.len() as u32);
        self.names.extend(names);
    }
}

impl Printer<'_> {
    fn follows_peer(&self) -> bool {
        self.facts.options.conventions == Conventions::SpirvCross
    }

    pub fn stated_name(&self, id: Id) -> Option<String> {
        self.own_name(self.module.stated_name(id))
    }

    /// A name in the module, if it is not empty. SPIRV-Cross marks those that look like its own or GLSL's.
    fn own_name(&self, name: String) -> Option<String> {
        let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_made_up = || {
            name.strip_prefix('_').and_then(|rest| rest.split('_').next()).is_some_and(is_number)
                || name.strip_prefix("_m").is_some_and(is_number)
        };
        match self.follows_peer() && (is_made_up() || name.starts_with("gl_") || name.starts_with("spv")) {
            true => Some(format!("_RESERVED_IDENTIFIER_FIXUP_{}", name.trim_start_matches('_'))),
            false => Some(name).filter(|name| !name.is_empty()),
        }
    }

    /// The same, or for the nameless what SPIRV-Cross makes of its number.
    pub fn wanted_name(&self, id: Id) -> Option<String> {
        let number = self.members.source_numbers[id];
        self.stated_name(id).or_else(|| (number > 0).then(|| format!("_{number}")))
    }

    /// A name as an identifier, if little need be done to make it one.
    fn identifier(&self, name: &str) -> Option<String> {
        let mut word = plain_letters(name).into_owned();
        if self.follows_peer() && is_reserved(&word) {
            word.insert(0, '_');
        }
        let is_lacked = word.is_empty()
            || word.len() > 200
            || word.starts_with(|letter: char| letter.is_ascii_digit())
            || has_reserved_prefix(&word);
        (!is_lacked && !is_reserved(&word)).then_some(word)
    }

    fn exact_name(&mut self, wanted: &str) -> Option<String> {
        self.identifier(wanted).filter(|word| self.names.reserve(word))
    }

    pub fn host_name(&mut self, wanted: &str) -> String {
        self.exact_name(wanted).unwrap_or_else(|| self.names.fresh_global(wanted))
    }

    fn name_for_host(&mut self, id: Id, wanted: &str) {
        let name = self.host_name(wanted);
        self.names.set(id, &name);
    }

    pub fn name_interface(&mut self, resources: &[Declared]) {
        let module = self.module;
        if self.follows_peer() {
            module.source_numbers.iter().for_each(|&(id, number)| self.members.source_numbers[id] = number);
            // No name that is made up may be one of those.
            let nameless = module.source_numbers.iter().filter(|&&(id, _)| module.stated_name(id).is_empty());
            let highest = nameless.map(|&(_, number)| number).max();
            if let Some(highest) = highest {
                self.names.reserve(&format!("_{}", highest.saturating_add(1)));
            }
        }
        if self.target.is_legacy() {
            helpers::NAMES.iter().for_each(|name| _ = self.names.reserve(name));
        }
        resources.iter().for_each(|resource| self.name_resource(resource));
        let varyings = self.own_stage_variables();
        if self.wraps_varyings() {
            let blocks: Vec<String> = varyings.iter().filter_map(|&variable| self.name_by_location(variable)).collect();
            blocks.iter().for_each(|block| _ = self.names.reserve(block));
        }
        varyings.into_iter().for_each(|variable| self.name_varying(variable));
    }

    fn name_resource(&mut self, resource: &Declared) {
        let variable = resource.variable;
        let fallback = match resource.origin {
            Origin::Descriptor(descriptor) => name_after(descriptor),
            Origin::PushConstants => "push_constants".into(),
            _ => String::new(),
        };
        if BlockKind::of(self.module, variable, self.target, self.facts.options).is_some() {
            return self.name_block(variable, &fallback);
        }
        // A block without an instance gives its own name to the struct that stands for it.
        let of_block = || self.stated_name(self.module.innermost_held(variable));
        let wanted = resource.name.clone().or_else(|| self.wanted_name(variable)).or_else(of_block);
        self.name_for_host(variable, &wanted.unwrap_or(fallback));
    }

    fn name_varying(&mut self, variable: Id) {
        if let Some(name) = self.name_by_location(variable).filter(|_| !self.wraps_varyings()) {
            self.name_for_host(variable, &name);
        } else if is_block(self.module, self.module.innermost_held(variable)) {
            self.name_block(variable, "Varyings");
        } else {
            self.name_for_host(variable, &self.wanted_name(variable).unwrap_or_default());
        }
    }

    /// Names a variable and its block.
    pub fn name_block(&mut self, variable: Id, fallback: &str) {
        let ty = self.module.innermost_held(variable);
        let numbers = || [ty, variable].map(|id| format!("_{}", self.members.source_numbers[id])).concat();
        let second_choice = match self.follows_peer() {
            true => Some(self.stated_name(variable).unwrap_or_else(numbers)),
            false => None,
        };
        let wanted = self.stated_name(ty).or(second_choice.clone()).unwrap_or_else(|| fallback.into());
        // An input and an output may have one block name.
        let key = format!("block {wanted}");
        let shared = is_stage_variable(self.module, variable).then(|| self.preamble.known.remove(&key)).flatten();
        let block = shared.or_else(|| self.exact_name(&wanted));
        let block = block.unwrap_or_else(|| self.host_name(&second_choice.unwrap_or(wanted)));
        if is_input(self.module, variable) {
            self.preamble.known.insert(key, block.clone());
        }
        self.members.set(variable, [block]);

        let can_be_anonymous = self.module.held_type(variable) == Some(ty)
            && self.members.get(ty, 0).is_none()
            && self.module.element_count(ty) > Some(0);
        match self.wanted_name(variable) {
            wanted if can_be_anonymous && (wanted.is_none() || !self.target.has(&BLOCK_INSTANCES)) => {
                self.spellings[variable].is_anonymous = true;
                self.name_members(ty, true);
            }
            wanted => self.name_for_host(variable, &wanted.unwrap_or_default()),
        }
    }

    /// Those of an anonymous block are global.
    pub fn name_members(&mut self, ty: Id, are_global: bool) {
        if self.members.starts[ty].is_some() || self.module[ty].op != Op::TypeStruct {
            return;
        }
        let mut taken = Taken::new();
        let mut names = Vec::new();
        let prefix = if self.follows_peer() { "_m" } else { "m" };
        for (index, member) in self.module.members(ty).unwrap_or_default().into_iter().enumerate() {
            let stated = member.name.and_then(|name| self.own_name(name.lend(str::to_owned)));
            let wanted = stated.unwrap_or_else(|| format!("{prefix}{index}"));
            names.push(match self.identifier(&wanted) {
                _ if are_global => self.host_name(&wanted),
                Some(word) if taken.insert(&word) => word,
                _ => self.names.member(&wanted, index, &mut taken),
            });
        }
        self.members.set(ty, names);
    }

    pub fn member_name(&mut self, ty: Id, index: u32) {
        if self.members.starts[ty].is_none() {
            self.name_members(ty, false);
        }
        self.out.push(self.members.get(ty, index).unwrap_or_default());
    }
}
