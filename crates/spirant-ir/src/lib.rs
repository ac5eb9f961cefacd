//! SPIR-V in a form that can be edited.
//!
//! Every instruction has an [`Id`], whether or not it has a result, and lives in one vector. Sections and blocks are
//! lists of ids. There are no lists of uses: [`Module::replace`] leaves a forwarding address, and
//! [`Function::sweep`] follows those in one walk.
//!
//! Names, decorations and source lines belong to the instruction that they describe, so they are copied with it and
//! vanish with it.

mod builder;
mod constants;
mod debug;
mod decorations;
mod effects;
mod function;
mod groups;
mod inst;
mod read;
mod run_time;
mod sections;
mod table;
mod types;
mod write;

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Index, IndexMut};

use hashbrown::{HashMap, HashTable};
use spirant_spirv::read::string_bytes;
use spirant_spirv::{Capability, ExtSet, Limit, Op, Version};

pub use builder::FunctionBuilder;
pub use debug::{Place, PlaceId};
pub use effects::Purity;
pub use function::{Block, Function};
pub use inst::{Flags, Id, Inst, Operand, Operands};
pub use sections::Section;
pub use table::Table;

/// How many indexes into a type the passes follow or join. Following any number would take quadratic time, and SPIR-V
/// limits those of one instruction.
pub const LONGEST_PATH: usize = 32;
/// How many predecessors one `OpPhi` can name.
pub const MOST_PHI_VALUES: usize = (Limit::INSTRUCTION_WORDS.most as usize - 3) / 2;

pub struct Module {
    pub version: Version,
    pub generator: u32,
    pub functions: Vec<Function>,
    /// A function that so many passes in a row have left as it was has settled.
    pub patience: usize,
    sections: [Vec<Id>; Section::ALL.len()],
    insts: Vec<Inst>,
    pool: Vec<Operand>,
    places: Vec<Place>,
    /// The types and constants that may be shared.
    interned: HashTable<Id>,
    imports: HashMap<Id, ExtSet>,
    capabilities: Vec<Capability>,
    /// Whether anything is decorated `Volatile` or `Coherent`.
    has_volatile: bool,
    /// Whether an execution mode asks for float arithmetic other than IEEE's default.
    has_float_modes: bool,
    has_physical_addressing: bool,
    /// SPIR-V's limit, or more if the module came with more.
    id_limit: Limit,
}

impl Module {
    pub fn new(version: Version) -> Self {
        Self {
            version,
            generator: 0,
            functions: Vec::new(),
            patience: usize::MAX,
            sections: Default::default(),
            insts: vec![Inst::EMPTY],
            pool: Vec::new(),
            places: vec![Place::default()],
            interned: HashTable::new(),
            imports: HashMap::new(),
            capabilities: Vec::new(),
            has_volatile: false,
            has_float_modes: false,
            has_physical_addressing: false,
            id_limit: Limit::IDS,
        }
    }

    /// A number above that of every id.
    pub fn bound(&self) -> usize {
        self.insts.len()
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
    pub fn define(&mut self, id: Id, op: Op, ty: Id, operands: &[Operand]) {
        (self[id].op, self[id].ty) = (op, ty);
        self.set_operands(id, operands);
    }

    /// A new instruction that is in no section or block yet.
    #[inline]
    pub fn create(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.reserve();
        self.define(id, op, ty, operands);
        id
    }

    /// A new instruction that does part of the work of `origin`, and so has its place and precision.
    pub fn derive(&mut self, origin: Id, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands);
        self[id].place = self[origin].place;
        if ty.is_some() {
            self.share_precision(origin, id);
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
        Id(self.insts.len() as u32 - 1)
    }

    /// Gives an instruction another opcode and other operands.
    pub fn rewrite(&mut self, id: Id, op: Op, operands: &[Operand]) {
        self.define(id, op, self[id].ty, operands);
    }

    #[inline]
    pub fn set_operands(&mut self, id: Id, operands: &[Operand]) {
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

    /// The operands that follow the result.
    #[inline]
    pub fn operands(&self, id: Id) -> &[Operand] {
        self.pool.get(self[id].range()).unwrap_or_default()
    }

    #[inline]
    pub fn operands_mut(&mut self, id: Id) -> &mut [Operand] {
        self.pool.get_mut(self.insts[id.index()].range()).unwrap_or_default()
    }

    /// The operands that are ids.
    #[inline]
    pub fn args(&self, id: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.operands(id).iter().filter_map(|operand| operand.id())
    }

    /// The operand at `index`, or [`Id::NONE`] if there is no id there.
    #[inline]
    pub fn arg(&self, id: Id, index: usize) -> Id {
        self.operands(id).get(index).and_then(|operand| operand.id()).unwrap_or(Id::NONE)
    }

    /// The literal at `index`, or 0 past the end.
    #[inline]
    pub fn word(&self, id: Id, index: usize) -> u32 {
        self.operands(id).get(index).map_or(0, |operand| operand.word())
    }

    /// The string that starts at the operand at `index`.
    pub fn text(&self, id: Id, index: usize) -> Vec<u8> {
        let words: Vec<u32> = self.operands(id).iter().skip(index).map(|operand| operand.word()).collect();
        string_bytes(&words).into_owned()
    }

    /// The set and number of an extended instruction.
    #[inline]
    pub fn extended(&self, id: Id) -> Option<(ExtSet, u32)> {
        if !matches!(self[id].op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) {
            return None;
        }
        Some((self.imported_set(self.arg(id, 0))?, self.word(id, 1)))
    }

    pub fn imported_set(&self, import: Id) -> Option<ExtSet> {
        self.imports.get(&import).copied()
    }

    /// Deletes an instruction that nothing uses.
    #[inline]
    pub fn remove(&mut self, id: Id) {
        self[id] = Inst::EMPTY;
    }

    /// Deletes an instruction, and has its uses take `value` instead.
    ///
    /// One that is `NonUniform` becomes a copy of `value` where the decoration would otherwise be lost.
    #[inline]
    pub fn replace(&mut self, id: Id, value: Id) {
        if self.loses_non_uniform(id, value) {
            self.rewrite(id, Op::CopyObject, &[value.into()]);
        } else {
            self[id] = Inst { ty: value, ..Inst::EMPTY };
        }
    }

    #[inline]
    pub fn loses_non_uniform(&self, id: Id, value: Id) -> bool {
        let is_marked = |id: Id| self[id].flags.contains(Flags::NON_UNIFORM);
        is_marked(id) && !is_marked(value) && !self.is_constant(value)
    }

    /// What stands for an id after any replacements.
    #[inline]
    pub fn resolve(&mut self, mut id: Id) -> Id {
        while let Some(next) = self[id].forward() {
            // Halving the path keeps long chains of replacements cheap.
            if let Some(after) = self[next].forward() {
                self[id].ty = after;
            }
            id = self[id].ty;
        }
        id
    }

    #[inline]
    pub fn resolve_operands(&mut self, id: Id) {
        for index in self[id].range() {
            if let Operand::Id(used) = self.pool[index]
                && self[used].is_removed()
            {
                self.pool[index] = self.resolve(used).into();
            }
        }
    }

    /// Runs `edit` on each function that has a body and has not settled, and says whether it changed any.
    pub fn edit_functions(&mut self, mut edit: impl FnMut(&mut Self, &mut Function) -> bool) -> bool {
        self.edit_all_functions(|module, function| function.idle_passes < module.patience && edit(module, function))
    }

    /// The same for those that have settled too.
    pub fn edit_all_functions(&mut self, mut edit: impl FnMut(&mut Self, &mut Function) -> bool) -> bool {
        let (mut functions, mut changed) = (std::mem::take(&mut self.functions), false);
        for function in functions.iter_mut().filter(|function| !function.blocks.is_empty()) {
            function.idle_passes = if edit(self, function) { 0 } else { function.idle_passes + 1 };
            changed |= function.idle_passes == 0;
        }
        self.functions = functions;
        changed
    }
}

/// A hash of what an instruction computes.
#[inline]
pub fn hash_of(op: Op, ty: Id, operands: &[Operand]) -> u64 {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    (op, ty).hash(&mut hasher);
    operands.iter().for_each(|operand| hasher.write_u32(operand.word()));
    hasher.finish()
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
