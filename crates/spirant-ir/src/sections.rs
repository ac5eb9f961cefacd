//! What is outside functions: the sections, what they tell of the whole module, and the sharing of types and constants.

use spirant_spirv::{AddressingModel, Capability, Class, ExecutionMode, ExtSet, Op};

use crate::{Flags, Id, Inst, Module, Operand, hash_of};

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
}

impl Module {
    pub fn section(&self, section: Section) -> &[Id] {
        &self.sections[section as usize]
    }

    /// Adds a new instruction to the end of a section. For types and constants, prefer [`intern`](Self::intern).
    pub fn add(&mut self, section: Section, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands);
        self.append(section, id);
        id
    }

    /// Puts an instruction at the end of a section. A type must have its decorations by now.
    pub fn append(&mut self, section: Section, id: Id) {
        self.sections[section as usize].push(id);
        match self[id].op {
            Op::Capability => {
                let capability = Capability(self.word(id, 0));
                self.capabilities.extend(Some(capability).filter(|&new| !self.has_capability(new)));
            }
            Op::ExtInstImport => self.imports.extend(ExtSet::from_import_name(&self.text(id, 0)).map(|set| (id, set))),
            Op::MemoryModel => {
                let model = AddressingModel(self.word(id, 0));
                self.has_physical_addressing =
                    matches!(model, AddressingModel::Physical32 | AddressingModel::Physical64);
            }
            Op::ExecutionMode => {
                let mode = ExecutionMode(self.word(id, 1));
                self.has_float_modes |=
                    matches!(mode, ExecutionMode::RoundingModeRTZ | ExecutionMode::DenormFlushToZero);
            }
            op if op.class() == Class::TypeDeclaration => self.classify_type(id),
            _ => {}
        }
        if self.is_shareable(id) {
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
    }

    fn is_shareable(&self, id: Id) -> bool {
        let Inst { op, flags, .. } = self[id];
        let is_type = op.class() == Class::TypeDeclaration && op != Op::TypeForwardPointer;
        (is_type || op == Op::Undef || self.is_constant(id)) && !flags.intersects(Flags::DECORATIONS)
    }

    /// The undecorated type or constant with these operands, which is added if there is none.
    pub fn intern(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let is_same = |&id: &Id| self[id].op == op && self[id].ty == ty && self.operands(id) == operands;
        match self.interned.find(hash_of(op, ty, operands), is_same) {
            Some(&id) => id,
            None => self.add(Section::Globals, op, ty, operands),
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
            let is_kept = |operand: &&Operand| !operand.id().is_some_and(&is_dropped);
            let operands: Vec<Operand> = self.operands(entry).iter().filter(is_kept).copied().collect();
            self.set_operands(entry, &operands);
        }
    }

    /// Empties the list of globals, for a pass that will [`append`](Self::append) them again.
    pub fn take_globals(&mut self) -> Vec<Id> {
        self.interned.clear();
        std::mem::take(&mut self.sections[Section::Globals as usize])
    }
}
