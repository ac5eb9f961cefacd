//! The module, and the making of its instructions.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use spirant_numeric::Scalar;
use spirant_spirv::grammar::OpSet;
use spirant_spirv::{Capability, ExtSet, Limit, Op, Version};

use crate::{Draft, Flags, Function, Id, Inst, Operand, Place, Section, Table};

/// Indexing by an [`Id`] gives its [`Inst`].
pub struct Module {
    pub version: Version,
    pub generator: u32,
    pub functions: Vec<Function>,
    /// The numbers that global variables and structures had in the words that were read. Tools name the nameless so.
    pub source_numbers: Vec<(Id, u32)>,
    pub(crate) sections: [Vec<Id>; Section::ALL.len()],
    pub(crate) insts: Vec<Inst>,
    pub(crate) pool: Vec<Operand>,
    pub(crate) places: Vec<Place>,
    /// The types and constants that may be shared.
    pub(crate) interned: HashTable<Id>,
    /// Those that are yet to be entered there. Most constants are floats and composites, which few passes ask for.
    pub(crate) waiting: Vec<Id>,
    pub(crate) imports: Table<Option<ExtSet>>,
    /// What each `OpTypeBool`, `OpTypeInt` and `OpTypeFloat` is, which is asked too often to decode.
    pub(crate) scalars: Table<Option<Scalar>>,
    /// Those that its instructions have, or have had.
    pub(crate) opcodes: OpSet,
    /// How many instructions have been removed or replaced.
    pub(crate) removals: usize,
    pub(crate) stated_flags: Flags,
    pub(crate) capabilities: Vec<Capability>,
    /// Whether anything is decorated `Volatile` or `Coherent`.
    pub(crate) has_volatile: bool,
    /// Whether an execution mode asks for float arithmetic other than IEEE's default.
    pub(crate) has_float_modes: bool,
    pub(crate) has_physical_addressing: bool,
    /// SPIR-V's limit, or more if the module came with more.
    pub(crate) id_limit: Limit,
}

impl Module {
    pub fn new(version: Version) -> Self {
        Self {
            version,
            generator: 0,
            functions: Vec::new(),
            source_numbers: Vec::new(),
            sections: Default::default(),
            insts: vec![Inst::EMPTY],
            pool: Vec::new(),
            places: vec![Place::default()],
            interned: HashTable::new(),
            waiting: Vec::new(),
            imports: Table::default(),
            scalars: Table::default(),
            opcodes: OpSet::default(),
            removals: 0,
            stated_flags: Flags::empty(),
            capabilities: Vec::new(),
            has_volatile: false,
            has_float_modes: false,
            has_physical_addressing: false,
            id_limit: Limit::IDS,
        }
    }

    /// A number above that of every id.
    #[inline]
    pub fn bound(&self) -> usize {
        self.insts.len()
    }

    /// Every id, whether or not it is in a block or a section.
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (1..self.bound() as u32).map(Id)
    }

    /// Whether any instruction has such an opcode, without a walk. One that has been removed or rewritten may count.
    #[inline]
    pub fn has_any(&self, is_wanted: impl Fn(Op) -> bool) -> bool {
        debug_assert!(self.insts.iter().all(|inst| inst.is_removed() || self.opcodes.contains(inst.op)));
        self.opcodes.iter().any(is_wanted)
    }

    /// The instructions with some opcodes in the [bodies](Function::body) of all functions.
    #[inline]
    pub fn code_with(&self, is_wanted: impl Fn(Op) -> bool) -> impl Iterator<Item = Id> {
        let functions = if self.has_any(&is_wanted) { &self.functions[..] } else { &[] };
        crate::function::bodies(functions).filter(move |&id| is_wanted(self[id].op))
    }

    /// The same among the [globals](Section::Globals).
    #[inline]
    pub fn globals_with(&self, is_wanted: impl Fn(Op) -> bool) -> impl Iterator<Item = Id> {
        let globals = if self.has_any(&is_wanted) { self.section(Section::Globals) } else { &[] };
        globals.iter().copied().filter(move |&id| is_wanted(self[id].op))
    }

    /// Gives an instruction another opcode, and keeps its operands.
    #[inline]
    pub fn set_op(&mut self, id: Id, op: Op) {
        self.opcodes.insert(op);
        self[id].op = op;
    }

    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    /// Whether control flow must be structured. Where it need not be, no block has a merge instruction.
    pub fn is_structured(&self) -> bool {
        !self.has_capability(Capability::Kernel) || self.has_capability(Capability::Shader)
    }

    /// Whether floats round to nearest and keep their denormals, as far as the module says.
    pub fn has_default_floats(&self) -> bool {
        !self.has_float_modes
    }

    /// An id that can be mentioned now and given its instruction later, by [`define`](Self::define).
    #[inline]
    pub fn reserve(&mut self) -> Id {
        self.insts.push(Inst::EMPTY);
        Id(self.insts.len() as u32 - 1)
    }

    /// Sets what an id is, keeping its decorations and place. `ty` is [`Id::NONE`] if there is no result type.
    #[inline]
    pub fn define(&mut self, id: Id, ty: Id, draft: Draft) {
        self.define_from(id, draft.op, ty, &draft.operands);
    }

    #[inline]
    pub(crate) fn define_from(&mut self, id: Id, op: Op, ty: Id, operands: &[Operand]) {
        self.set_op(id, op);
        self[id].ty = ty;
        self.set_operands(id, operands);
        self.note_scalar(id);
    }

    /// A new instruction that is in no section or block yet.
    #[inline]
    pub fn create(&mut self, ty: Id, draft: Draft) -> Id {
        self.create_from(draft.op, ty, &draft.operands)
    }

    #[inline]
    pub(crate) fn create_from(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        self.opcodes.insert(op);
        self.insts.push(Inst { op, ty, start: self.pool.len() as u32, len: operands.len() as u32, ..Inst::EMPTY });
        self.pool.extend_from_slice(operands);
        let id = Id(self.insts.len() as u32 - 1);
        self.note_scalar(id);
        id
    }

    /// A new instruction that does part of the work of `origin`, and so has its place and precision.
    #[inline]
    pub fn derive(&mut self, origin: Id, ty: Id, draft: Draft) -> Id {
        let id = self.create(ty, draft);
        if origin.is_some() {
            self[id].place = self[origin].place;
            if ty.is_some() {
                self.share_precision(origin, id);
            }
        }
        id
    }

    /// A copy of an instruction, with its decorations and place.
    pub fn duplicate(&mut self, id: Id) -> Id {
        let inst = self[id];
        self.insts.push(Inst { start: self.pool.len() as u32, ..inst });
        if inst.len > 0 {
            self.pool.extend_from_within(inst.range());
        }
        let copy = Id(self.insts.len() as u32 - 1);
        self.note_scalar(copy);
        copy
    }

    /// Gives an instruction another opcode and other operands. Its type, decorations and place stay.
    #[inline]
    pub fn rewrite(&mut self, id: Id, draft: Draft) {
        self.define(id, self[id].ty, draft);
    }

    /// An instruction's opcode and operands, to give to another.
    pub fn draft_of(&self, id: Id) -> Draft {
        Draft::of(self[id].op, self.operands(id))
    }

    /// Whether rewriting an instruction as `draft` would leave it as it is.
    #[inline]
    pub fn is_same(&self, id: Id, draft: &Draft) -> bool {
        self[id].op == draft.op && *self.operands(id) == *draft.operands
    }

    /// A hash of an instruction's opcode, type and operands.
    #[inline]
    pub fn hash(&self, id: Id) -> u64 {
        hash_of(self[id].op, self[id].ty, self.operands(id))
    }

    #[inline]
    pub(crate) fn set_operands(&mut self, id: Id, operands: &[Operand]) {
        let inst = &mut self.insts[id.index()];
        let fits = operands.len() <= inst.len as usize;
        inst.len = operands.len() as u32;
        if fits {
            self.pool[inst.range()].copy_from_slice(operands);
        } else {
            inst.start = self.pool.len() as u32;
            self.pool.extend_from_slice(operands);
        }
    }

    /// The operands that follow the result, to count or compare. For what they mean, see [`view`](Self::view).
    #[inline]
    pub fn operands(&self, id: Id) -> &[Operand] {
        self.pool.get(self[id].range()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn operands_mut(&mut self, id: Id) -> &mut [Operand] {
        self.pool.get_mut(self.insts[id.index()].range()).unwrap_or_default()
    }

    #[inline]
    pub fn imported_set(&self, import: Id) -> Option<ExtSet> {
        self.imports[import]
    }

    /// Runs `edit` on each function that has a body, and says whether it changed any.
    ///
    /// Meanwhile [`functions`](Self::functions) is empty, and any that `edit` adds there stay after the others.
    pub fn edit_functions(&mut self, mut edit: impl FnMut(&mut Self, &mut Function) -> bool) -> bool {
        let mut functions = std::mem::take(&mut self.functions);
        let with_bodies = functions.iter_mut().filter(|function| !function.blocks.is_empty());
        let changed = with_bodies.fold(false, |changed, function| changed | edit(self, function));
        functions.append(&mut self.functions);
        self.functions = functions;
        changed
    }
}

#[inline]
pub(crate) fn hash_of(op: Op, ty: Id, operands: &[Operand]) -> u64 {
    // A hasher takes several times as long over a few single words.
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |sum: u64, operand: &Operand| sum.wrapping_mul(ODD).rotate_left(26) ^ u64::from(operand.word());
    foldhash::fast::FixedState::default().hash_one(operands.iter().fold(u64::from(op.0) << 32 | u64::from(ty.0), mix))
}

impl Index<Id> for Module {
    type Output = Inst;

    #[inline]
    fn index(&self, id: Id) -> &Inst {
        &self.insts[id.index()]
    }
}

impl IndexMut<Id> for Module {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Inst {
        &mut self.insts[id.index()]
    }
}
