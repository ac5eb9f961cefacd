//! Makes a variable of each member of a block, as the members of a `cbuffer` and the built-ins are in HLSL.

use hashbrown::HashMap;
use spirant_ir::view::{AccessChain, Load, Store, View};
use spirant_ir::{Attribute, Build, Draft, Id, Module, Section, Type};
use spirant_spirv::{Decoration, Op};

use crate::hlsl::facts::location_count;
use crate::legalize::{Code, part_of, try_rewrite_each};
use crate::{Refusal, Result};

/// The decorations without parameters that mean something on the variable of a member.
const QUALIFIERS: [Decoration; 9] = {
    use Decoration as D;
    [
        D::Flat,
        D::NoPerspective,
        D::Centroid,
        D::Sample,
        D::Patch,
        D::Invariant,
        D::PerPrimitiveEXT,
        D::PerVertexKHR,
        D::RowMajor,
    ]
};

/// For each block, the variables of its members.
#[derive(Default)]
pub struct Blocks(HashMap<Id, Vec<Id>>);

impl Blocks {
    /// Declares the variables for a block, each named `prefix`, an underscore and its member. Those for an array of
    /// blocks are arrays.
    pub fn split(&mut self, module: &mut Module, variable: Id, prefix: &str) -> &[Id] {
        let class = module.storage_class(variable).expect("it is a variable");
        let held = module.held_type(variable).unwrap_or_default();
        let (block, length) = match module.ty(held) {
            Type::Array { element, length } => (element, Some(length)),
            _ => (held, None),
        };
        let members = module.members(block).unwrap_or_default().into_iter().enumerate().map(|(index, member)| {
            let name = member.name.map(|name| name.to_string());
            (member.ty, member.location, name.unwrap_or_else(|| format!("m_{index}")))
        });
        let members: Vec<_> = members.collect();
        let inherited: Vec<_> = QUALIFIERS.into_iter().filter(|&it| module.has_decoration(variable, it)).collect();
        let mut next_location = module.location(variable);
        let mut variables = Vec::new();
        for (ty, own_location, name) in members {
            let held = length.map_or(ty, |length| module.array_type(ty, length));
            let member = *variables.push_mut(module.global_variable(class, held, None));
            module.name(member, &if prefix.is_empty() { name } else { format!("{prefix}_{name}") });
            inherited.iter().for_each(|&qualifier| module.decorate(member, qualifier));
            if let Some(location) = own_location.or(next_location) {
                module.decorate(member, Attribute::Location(location));
                next_location = Some(location.saturating_add(location_count(module, ty)));
            }
        }
        for (index, attribute) in module.member_attributes(block).collect::<Vec<_>>() {
            if !matches!(attribute, Attribute::Other(other) if !QUALIFIERS.contains(&other)) {
                module.decorate(variables[index as usize], attribute);
            }
        }
        self.0.entry(variable).or_insert(variables)
    }

    /// Splits a block between stages. Its members are named after its type, as a host may know them by that.
    pub fn split_varying(&mut self, module: &mut Module, variable: Id, block: Id) {
        let prefix = module.stated_name(block);
        self.split(module, variable, &prefix);
    }

    /// Has all code use the new variables, and drops the blocks.
    pub fn redirect(&self, module: &mut Module) -> Result<()> {
        if !self.0.is_empty() {
            let is_wanted = |module: &Module, id: Id| {
                matches!(module[id].op, Op::Load | Op::Store | Op::AccessChain | Op::InBoundsAccessChain)
                    && module.args(id).next().is_some_and(|it| self.is_within(module, it))
            };
            try_rewrite_each(module, is_wanted, |code, id| self.rewrite(code, id))?;
            module.retain(Section::Globals, |_, id| !self.0.contains_key(&id));
        }
        Ok(())
    }

    #[inline]
    fn is_within(&self, module: &Module, pointer: Id) -> bool {
        let root = module.root(pointer);
        module[root].op == Op::Variable && self.0.contains_key(&root)
    }

    fn rewrite(&self, code: &mut Code<'_>, id: Id) -> Result<Id> {
        let module = &mut *code.module;
        match module.view(id) {
            View::AccessChain(AccessChain { op, base, indices }) if let Some(members) = self.0.get(&base) => {
                let mut indices: Vec<Id> = indices.iter().collect();
                let depth = usize::from(module[module.held_type(base).unwrap_or_default()].op == Op::TypeArray);
                if depth < indices.len() {
                    let member = members[module.index(indices.remove(depth)).unwrap_or_default() as usize];
                    match indices[..] {
                        [] => return Ok(member),
                        _ => module.rewrite(id, Draft::access_chain(op, member, indices)),
                    }
                }
            }
            View::Load(Load { pointer, .. }) if let Some(whole) = self.whole(module, pointer) => {
                return whole.load(code);
            }
            View::Store(Store { pointer, value, .. }) if let Some(whole) = self.whole(module, pointer) => {
                whole.store(code, value)?;
                return Ok(Id::NONE);
            }
            _ => {}
        }
        Ok(id)
    }

    fn whole(&self, module: &Module, pointer: Id) -> Option<Whole<'_>> {
        let members = self.0.get(&module.root(pointer))?;
        let element = module.get::<AccessChain>(pointer).and_then(|chain| chain.indices.get(0));
        Some(Whole { members, element, ty: module.held_type(pointer)? })
    }
}

/// A block, or an array of them, that is loaded or stored as one.
#[derive(Clone, Copy)]
struct Whole<'a> {
    members: &'a [Id],
    element: Option<Id>,
    ty: Id,
}

impl<'a> Whole<'a> {
    fn load(self, code: &mut Code<'_>) -> Result<Id> {
        let mut parts = Vec::new();
        for index in 0..self.part_count(code.module)? {
            parts.push(match self.part(code, index) {
                Part::Block(block) => block.load(code)?,
                Part::Member(pointer) => code.load(pointer),
            });
        }
        Ok(code.add(self.ty, Draft::construct(parts)))
    }

    fn store(self, code: &mut Code<'_>, value: Id) -> Result<()> {
        for index in 0..self.part_count(code.module)? {
            let value = part_of(code, value, index);
            match self.part(code, index) {
                Part::Block(block) => block.store(code, value)?,
                Part::Member(pointer) => code.store(pointer, value),
            }
        }
        Ok(())
    }

    fn part_count(self, module: &Module) -> Result<u32> {
        const MOST_VERTICES: u32 = 256;
        let count = module.element_count(self.ty);
        let count = count.filter(|&count| count <= MOST_VERTICES || module[self.ty].op == Op::TypeStruct);
        count.ok_or_else(|| Refusal::new(self.ty, "copies of so long an array of blocks"))
    }

    fn part(self, code: &mut Code<'_>, index: u32) -> Part<'a> {
        let module = &mut *code.module;
        let ty = module.element_type(self.ty, index).unwrap_or_default();
        if module[self.ty].op == Op::TypeArray {
            return Part::Block(Whole { element: Some(module.uint(index)), ty, ..self });
        }
        let member = self.members[index as usize];
        Part::Member(self.element.map_or(member, |element| super::chain(code, member, &[element], ty)))
    }
}

enum Part<'a> {
    Block(Whole<'a>),
    Member(Id),
}
