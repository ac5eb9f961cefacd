//! What is outside functions: the sections, what they tell of the whole module, and the sharing of types and constants.

use spirant_spirv::{AddressingModel, Capability, Class, ExecutionMode, ExtSet, Op};

use crate::module::hash_of;
use crate::view;
use crate::{Draft, Flags, Id, Inst, Module, Operand, Table};

/// The lists of instructions outside functions, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Processes,
    /// Types, constants and variables.
    Globals,
    /// What follows the functions: graphs, and non-semantic instructions.
    Trailer,
}

impl Section {
    pub const ALL: [Self; 10] = {
        use Section::*;
        [Capabilities, Extensions, Imports, MemoryModel, EntryPoints, Modes, Sources, Processes, Globals, Trailer]
    };

    /// Where an instruction belongs, if no function comes before it.
    #[inline]
    pub(crate) fn of(op: Op, class: Class) -> Self {
        match op {
            Op::Capability | Op::ConditionalCapabilityINTEL => Self::Capabilities,
            Op::Extension | Op::ConditionalExtensionINTEL => Self::Extensions,
            Op::ExtInstImport => Self::Imports,
            Op::MemoryModel | Op::SamplerImageAddressingModeNV => Self::MemoryModel,
            Op::EntryPoint | Op::ConditionalEntryPointINTEL => Self::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Self::Modes,
            Op::ModuleProcessed => Self::Processes,
            _ if class == Class::Debug => Self::Sources,
            Op::GraphEntryPointARM | Op::GraphARM => Self::Trailer,
            _ => Self::Globals,
        }
    }
}

impl Module {
    #[inline]
    pub fn section(&self, section: Section) -> &[Id] {
        &self.sections[section as usize]
    }

    /// Adds a new instruction to the end of a section. Types and constants have methods that share them.
    pub fn add(&mut self, section: Section, ty: Id, draft: Draft) -> Id {
        let id = self.create(ty, draft);
        self.append(section, id);
        id
    }

    /// Adds a capability, an import, an entry point, a string or the like to the section where it belongs.
    pub fn declare(&mut self, draft: Draft) -> Id {
        self.add(Section::of(draft.op, draft.op.class()), Id::NONE, draft)
    }

    /// Puts an instruction at the end of a section. A type must have its decorations by now.
    pub fn append(&mut self, section: Section, id: Id) {
        self.sections[section as usize].push(id);
        if section != Section::Globals {
            return self.learn_from(id);
        }
        let Inst { op, ty, flags, .. } = self[id];
        let is_type = op.class() == Class::TypeDeclaration;
        if is_type {
            self.classify_type(id);
        }
        let is_shareable = is_type && op != Op::TypeForwardPointer || op == Op::Undef || self.is_constant(id);
        match is_shareable && !flags.intersects(Flags::DECORATIONS) {
            true if self.can_wait(op, ty) => self.waiting.push(id),
            true => self.share(id),
            false => {}
        }
    }

    #[inline]
    fn can_wait(&self, op: Op, ty: Id) -> bool {
        op == Op::ConstantComposite || op == Op::Constant && self[ty].op == Op::TypeFloat
    }

    fn share(&mut self, id: Id) {
        let Self { interned, insts, pool, .. } = self;
        let parts = |id: &Id| {
            let inst = insts[id.index()];
            (inst.op, inst.ty, &pool[inst.range()])
        };
        let hash = |id: &Id| {
            let (op, ty, operands) = parts(id);
            hash_of(op, ty, operands)
        };
        interned.entry(hash(&id), |other| parts(other) == parts(&id), hash).or_insert(id);
    }

    fn share_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        let Self { interned, insts, pool, .. } = self;
        interned.reserve(waiting.len(), |id| {
            let inst = insts[id.index()];
            hash_of(inst.op, inst.ty, &pool[inst.range()])
        });
        waiting.drain(..).for_each(|id| self.share(id));
        self.waiting = waiting;
    }

    /// Takes note of what an instruction tells of the whole module. It may not have been validated yet.
    fn learn_from(&mut self, id: Id) {
        if let Some(view::Capability { capability }) = self.get(id) {
            self.capabilities.extend((!self.has_capability(capability)).then_some(capability));
        } else if let Some(view::Import { name }) = self.get(id) {
            let set = ExtSet::from_import_name(&name.to_bytes());
            self.imports[id] = set;
        } else if let Some(view::MemoryModel { addressing, .. }) = self.get(id) {
            self.has_physical_addressing =
                matches!(addressing, AddressingModel::Physical32 | AddressingModel::Physical64);
        } else if let (Op::ExecutionMode, &[_, Operand::Literal(mode), ..]) = (self[id].op, self.operands(id)) {
            self.has_float_modes |=
                matches!(ExecutionMode(mode), ExecutionMode::RoundingModeRTZ | ExecutionMode::DenormFlushToZero);
        }
    }

    /// The undecorated type or constant with these operands, which is added if there is none.
    pub(crate) fn intern(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        if !self.waiting.is_empty() && self.can_wait(op, ty) {
            self.share_waiting();
        }
        let is_same = |&id: &Id| self[id].op == op && self[id].ty == ty && self.operands(id) == operands;
        match self.interned.find(hash_of(op, ty, operands), is_same) {
            Some(&id) => id,
            None => self.add(Section::Globals, ty, Draft::of(op, operands)),
        }
    }

    /// Removes the instructions of a section that `keep` refuses, and those that were removed before.
    pub fn retain(&mut self, section: Section, mut keep: impl FnMut(&Self, Id) -> bool) {
        let mut ids = std::mem::take(&mut self.sections[section as usize]);
        ids.retain(|&id| {
            if !self[id].is_removed() && !keep(self, id) {
                self.remove(id);
            }
            !self[id].is_removed()
        });
        self.sections[section as usize] = ids;
    }

    /// Takes variables off the lists that entry points have.
    pub fn drop_from_interfaces(&mut self, is_dropped: impl Fn(Id) -> bool) {
        for entry in self.section(Section::EntryPoints).to_vec() {
            if !self.args(entry).any(&is_dropped) {
                continue;
            }
            let is_kept = |operand: &&Operand| !operand.id().is_some_and(&is_dropped);
            let operands: Vec<Operand> = self.operands(entry).iter().filter(is_kept).copied().collect();
            self.set_operands(entry, &operands);
        }
    }

    /// Lets `edit` change what each entry point lists. It is given the entry point's function too.
    pub fn edit_interfaces(&mut self, mut edit: impl FnMut(Id, &mut Vec<Id>)) {
        for entry in self.section(Section::EntryPoints).to_vec() {
            let Some(view::EntryPoint { function, interface, .. }) = self.get(entry) else { continue };
            let mut listed: Vec<Id> = interface.iter().collect();
            let mut operands = self.operands(entry).to_vec();
            operands.truncate(operands.len() - listed.len());
            edit(function, &mut listed);
            operands.extend(listed.into_iter().map(Operand::Id));
            self.set_operands(entry, &operands);
        }
    }

    /// Declares a capability, unless the module does.
    pub fn require(&mut self, capability: Capability) {
        if !self.has_capability(capability) {
            self.declare(Draft::capability(capability));
        }
    }

    /// Keeps some of the declared capabilities.
    pub fn retain_capabilities(&mut self, keep: impl Fn(Capability) -> bool) {
        let is_kept = |it: view::Capability| keep(it.capability);
        self.retain(Section::Capabilities, |module, id| module.get(id).is_none_or(is_kept));
        self.capabilities.retain(|&capability| keep(capability));
    }

    /// Declares an extension, unless the module does.
    pub fn require_extension(&mut self, name: &str) {
        let draft = Draft::extension(name);
        if !self.section(Section::Extensions).iter().any(|&id| self.is_same(id, &draft)) {
            self.declare(draft);
        }
    }

    /// Keeps some of the declared extensions, by name.
    pub fn retain_extensions(&mut self, keep: impl Fn(&str) -> bool) {
        let is_kept = |view::Extension { name }: view::Extension<'_>| keep(&name.to_string());
        self.retain(Section::Extensions, |module, id| module.get(id).is_none_or(is_kept));
    }

    /// Moves globals up until each follows all that it names, after a pass has had some name later ones.
    pub fn sort_globals(&mut self) {
        let globals = std::mem::take(&mut self.sections[Section::Globals as usize]);
        let mut is_waiting = Table::<bool>::new(self);
        globals.iter().for_each(|&id| is_waiting[id] = true);
        let mut is_announced = Table::<bool>::new(self);
        let mut sorted = Vec::with_capacity(globals.len());
        // An id is on the stack twice: to put those that it names above it, and then to take its place.
        let mut stack: Vec<(Id, bool)> = globals.iter().rev().map(|&id| (id, false)).collect();
        while let Some((id, is_ready)) = stack.pop() {
            if is_ready {
                sorted.push(id);
            } else if std::mem::take(&mut is_waiting[id]) {
                stack.push((id, true));
                if let Some(view::ForwardPointer { pointer, .. }) = self.get(id) {
                    is_announced[pointer] = true;
                } else if self[id].op != Op::ExtInstWithForwardRefsKHR {
                    let is_type = self[id].op.class() == Class::TypeDeclaration;
                    let named = self.args(id).rev().chain([self[id].ty]);
                    // In the older sets of debug information a composite names its members, which must follow it.
                    let is_older_set = self.get(id).is_some_and(|view::ExtInst { set, .. }| !set.is_non_semantic());
                    let may_follow = |it: Id| is_type && is_announced[it] || is_older_set && self[it].op == Op::ExtInst;
                    stack.extend(named.filter(|&it| !may_follow(it)).map(|it| (it, false)));
                }
            }
        }
        self.sections[Section::Globals as usize] = sorted;
    }

    /// Empties the list of globals, for a pass that will [`append`](Self::append) them again.
    pub fn take_globals(&mut self) -> Vec<Id> {
        self.interned.clear();
        self.waiting.clear();
        std::mem::take(&mut self.sections[Section::Globals as usize])
    }
}
