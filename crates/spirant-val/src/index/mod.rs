//! What one pass over a module learns, for the other checks to look up.
//!
//! That pass also checks whatever needs the grammar's view of operands. After it, every instruction is well formed
//! and in its place, and every id is defined, before its use unless it may be a forward reference.

mod builder;
mod calls;
mod features;
mod inst;
mod lists;
mod sections;
mod shapes;
mod stages;
mod types;
mod uses;

use std::cell::{Cell, OnceCell};
use std::ops::Range;

pub use builder::build;
pub use calls::{CallWalk, Lacks, Reach};
pub use features::Features;
pub use inst::Inst;
use spirant_spirv::decode::{self, Image};
pub use spirant_spirv::decode::{Decorated, Decorations};
use spirant_spirv::grammar::OpSet;
use spirant_spirv::read::{IdMap, Instruction, Module};
use spirant_spirv::{
    AddressingModel, BuiltIn, Decoration, ExecutionMode, ExtSet, Limit, MemoryModel, Op, StorageClass, Version,
};
pub use stages::Stages;
pub use types::{Holds, Scalar, Type};

use crate::Options;
use crate::error::Check;

/// How many visits a step counts for that searches the decorations.
pub const SEARCHES: usize = 8;

pub struct Index<'a> {
    pub module: &'a Module<'a>,
    words: &'a [u32],
    pub options: &'a Options,
    pub version: Version,
    pub vulkan: bool,
    pub features: Features,
    pub opcodes: OpSet,
    pub addressing: AddressingModel,
    pub memory_model: MemoryModel,
    definitions: IdMap<Definition>,
    /// In the order of their declarations, so each comes after its parts. The first stands for no type.
    pub types: Vec<Type>,
    pub imports: Vec<ExtSet>,
    pub decorations: Decorations,
    pub globals: Vec<Global>,
    /// These two are sorted by function.
    pub entry_points: Vec<EntryPoint>,
    modes: Vec<Mode>,
    pub functions: Vec<Function>,
    pub blocks: Vec<Block>,
    /// The lists below are divided among functions or blocks by ranges.
    pub targets: Vec<u32>,
    pub distant_uses: Vec<DistantUse>,
    callees: Vec<u32>,
    used_globals: Vec<u32>,
    /// For each derived `Uniform` or `UniformConstant` pointer, its offset and the id that it derives from.
    bases: Vec<(u32, u32)>,
    /// For each of `types`, the first id of its shape. Few modules need this.
    shapes: OnceCell<Vec<u32>>,
    revisits: Cell<usize>,
}

/// What is known of an id.
#[derive(Clone, Copy)]
pub struct Definition {
    /// Where its instruction is, or 0.
    pub offset: u32,
    /// The index into `types` of its result type.
    ty: u32,
    /// Its index among `types`, `functions`, `globals` or `imports` if it is one of those, else that of its block.
    pub place: u32,
    pub op: Op,
    role: Role,
    /// Whether it is defined inside a function.
    local: bool,
}

const _: () = assert!(size_of::<Definition>() == 16);

/// What an id may be used as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Undefined,
    /// Not yet defined, but announced by `OpTypeForwardPointer`.
    Announced,
    Type,
    /// A label, a string, an import or a decoration group.
    Untyped,
    Value,
    Pointer,
    /// Any other value that only some instructions take.
    Restricted,
}

impl Default for Definition {
    fn default() -> Self {
        Self { offset: 0, ty: 0, place: 0, op: Op::Nop, role: Role::Undefined, local: false }
    }
}

/// A variable outside any function.
pub struct Global {
    pub id: u32,
    pub storage: StorageClass,
    /// The id of the type that it holds, or 0 for an untyped variable without one.
    pub data: u32,
    /// The entry points whose code uses it.
    pub reach: Reach,
    /// The models of the entry points that list it.
    pub listed: Stages,
    /// How many functions had begun at its latest use.
    last_user: u32,
}

pub struct EntryPoint {
    pub offset: usize,
    pub stage: Stages,
    pub function: u32,
    /// The words of the instruction at which the name and the interface start.
    pub name: usize,
    pub interface: usize,
}

struct Mode {
    function: u32,
    mode: ExecutionMode,
    offset: usize,
}

pub struct Function {
    pub offset: usize,
    pub blocks: Range<usize>,
    pub distant_uses: Range<usize>,
    callees: Range<usize>,
    used_globals: Range<usize>,
    /// The entry points that call it, directly or not.
    pub reach: Reach,
}

pub struct Block {
    pub label: u32,
    /// The offsets of its `OpLabel`, of its merge instruction or 0, and of its last instruction.
    pub start: u32,
    pub merge: u32,
    pub end: u32,
    /// The labels that it branches to.
    pub targets: Range<u32>,
}

/// A use of a value in another block than the one that defines it.
pub struct DistantUse {
    pub id: u32,
    pub block: u32,
    pub offset: u32,
}

impl<'a> Index<'a> {
    /// Counts the steps of a rule that goes over something shared once for each of its users.
    pub fn revisit(&self, steps: usize) -> Check {
        self.revisits.set(self.revisits.get().saturating_add(steps));
        Ok(Limit::REVISITS.admit(self.revisits.get())?)
    }

    #[inline]
    pub fn definition(&self, id: u32) -> &Definition {
        &self.definitions[id]
    }

    /// The instruction at an offset. At 0 there is an `OpNop`.
    #[inline]
    pub fn at(&'a self, offset: usize) -> Inst<'a> {
        let found = Instruction::at(self.words, offset).filter(|_| offset != 0);
        Inst::new(self, found.map_or(&[0], Instruction::words), offset)
    }

    pub fn instructions(&'a self) -> impl Iterator<Item = Inst<'a>> {
        self.module.instructions().map(|inst| Inst::new(self, inst.words(), inst.offset()))
    }

    /// Visits each id that each instruction uses. It parses the module again, and so is for rare rules.
    pub fn for_each_use(&'a self, mut visit: impl FnMut(Inst<'a>, u32) -> Check) -> Check {
        let mut parser = self.module.parser();
        while let Some(parsed) = parser.next_instruction()? {
            let user = self.at(parsed.instruction.offset());
            if !uses::describes(user.op()) && !self.is_non_semantic(parsed.instruction) {
                parsed.used_ids().try_for_each(|id| visit(user, id))?;
            }
        }
        Ok(())
    }

    /// The instruction that defines an id.
    #[inline]
    pub fn inst(&'a self, id: u32) -> Inst<'a> {
        self.at(self.definitions[id].offset as usize)
    }

    /// The type with this id. Any other id gives a type that is none of the kinds.
    #[inline]
    pub fn ty(&self, id: u32) -> &Type {
        let definition = &self.definitions[id];
        &self.types[if definition.role == Role::Type { definition.place as usize } else { 0 }]
    }

    /// The type of the value with this id, or else a type that is none of the kinds.
    #[inline]
    pub fn type_of(&self, id: u32) -> &Type {
        &self.types[self.definitions[id].ty as usize]
    }

    /// The operands of the instruction that declares a type.
    #[inline]
    fn declaration(&'a self, id: u32) -> decode::Type<'a, u32> {
        let inst = self.inst(id);
        decode::Type::decode(inst.op(), inst.words_from(2))
    }

    /// What an image type is, or the image within a sampled image type.
    pub fn image(&'a self, ty: &Type) -> Option<Image<u32>> {
        let id = if let decode::Type::SampledImage { image } = self.declaration(ty.id) { image } else { ty.id };
        if let decode::Type::Image(image) = self.declaration(id) { Some(image) } else { None }
    }

    /// The ids of the members of a structure. Other types have none.
    #[inline]
    pub fn members(&'a self, ty: &Type) -> &'a [u32] {
        if ty.op == Op::TypeStruct { self.inst(ty.id).words_from(2) } else { &[] }
    }

    /// The element of an array, or else the type itself.
    pub fn without_array(&'a self, ty: &'a Type) -> &'a Type {
        if ty.is_array() { self.ty(ty.element) } else { ty }
    }

    /// The innermost element of an array of arrays, or else the type itself.
    pub fn without_arrays(&self, ty: &Type) -> &Type {
        self.ty(ty.innermost)
    }

    /// The value of an integer that specialization cannot change.
    #[inline]
    pub fn constant(&self, id: u32) -> Option<u64> {
        let definition = &self.definitions[id];
        let ty = &self.types[definition.ty as usize];
        let word = |index| self.words.get(definition.offset as usize + index).map_or(0, |&word| u64::from(word));
        match definition.op {
            _ if ty.op != Op::TypeInt => None,
            Op::ConstantNull => Some(0),
            Op::Constant => Some(word(3) | if ty.width > 32 { word(4) << 32 } else { 0 }),
            _ => None,
        }
    }

    /// Whether a constant instruction, for specialization or not, defines an id.
    #[inline]
    pub fn is_constant(&self, id: u32) -> bool {
        is_constant(self.definitions[id].op)
    }

    #[inline]
    pub fn is_variable(&self, id: u32) -> bool {
        is!(self.definitions[id].op, Op: Variable UntypedVariableKHR)
    }

    /// The position in `blocks` of the block that defines an id, unless the id is global.
    pub fn local_block(&self, id: u32) -> Option<usize> {
        let definition = &self.definitions[id];
        definition.local.then_some(definition.place as usize)
    }

    pub fn global(&self, id: u32) -> Option<&Global> {
        let definition = &self.definitions[id];
        (self.is_variable(id) && !definition.local).then(|| &self.globals[definition.place as usize])
    }

    pub fn function(&self, id: u32) -> Option<&Function> {
        let definition = &self.definitions[id];
        (definition.op == Op::Function).then(|| &self.functions[definition.place as usize])
    }

    #[inline]
    pub fn import(&self, id: u32) -> Option<ExtSet> {
        let definition = &self.definitions[id];
        (definition.op == Op::ExtInstImport).then(|| self.imports[definition.place as usize])
    }

    /// The variable or parameter from which a `Uniform` or `UniformConstant` pointer derives.
    pub fn base_of(&self, pointer: u32) -> u32 {
        let found = self.bases.binary_search_by_key(&self.definitions[pointer].offset, |&(offset, _)| offset);
        found.map_or(pointer, |position| self.bases[position].1)
    }

    /// Whether a structure is decorated `Block` or `BufferBlock`.
    pub fn is_block(&self, ty: &Type) -> bool {
        self.decorations.has(ty.id, Decoration::Block) || self.decorations.has(ty.id, Decoration::BufferBlock)
    }

    pub fn is_block_array(&self, ty: &Type) -> bool {
        ty.is_array() && self.is_block(self.ty(ty.element))
    }

    /// Which descriptor heap a variable is, if it is one.
    pub fn heap(&self, variable: u32) -> Option<BuiltIn> {
        let built_in = self.decorations.value(variable, None, Decoration::BuiltIn).map(BuiltIn);
        built_in.filter(|&built_in| is!(built_in, BuiltIn: SamplerHeapEXT ResourceHeapEXT))
    }

    pub fn entry_points_of(&self, function: u32) -> &[EntryPoint] {
        let rest = &self.entry_points[self.entry_points.partition_point(|entry| entry.function < function)..];
        &rest[..rest.partition_point(|entry| entry.function == function)]
    }

    /// The position of a type in `types`.
    pub fn type_number(&self, id: u32) -> usize {
        let definition = &self.definitions[id];
        (if definition.role == Role::Type { definition.place } else { definition.ty }) as usize
    }

    fn modes_of(&self, function: u32) -> &[Mode] {
        let rest = &self.modes[self.modes.partition_point(|mode| mode.function < function)..];
        &rest[..rest.partition_point(|mode| mode.function == function)]
    }

    /// The instructions that give an entry point its execution modes.
    pub fn modes(&'a self, entry: &EntryPoint) -> impl Iterator<Item = (ExecutionMode, Inst<'a>)> + use<'a> {
        self.modes_of(entry.function).iter().map(|mode| (mode.mode, self.at(mode.offset)))
    }

    /// Every execution mode, sorted by entry point, mode and first operand.
    pub fn all_modes(&'a self) -> impl Iterator<Item = Inst<'a>> {
        self.modes.iter().map(|mode| self.at(mode.offset))
    }

    pub fn mode(&'a self, entry: &EntryPoint, wanted: ExecutionMode) -> Option<Inst<'a>> {
        let modes = self.modes_of(entry.function);
        let first = modes.get(modes.partition_point(|mode| mode.mode.0 < wanted.0))?;
        (first.mode == wanted).then(|| self.at(first.offset))
    }

    /// The ids that an entry point lists.
    pub fn interface(&'a self, entry: &EntryPoint) -> &'a [u32] {
        self.at(entry.offset).words_from(entry.interface)
    }

    #[inline]
    pub fn has_logical_addressing(&self) -> bool {
        is!(self.addressing, AddressingModel: Logical PhysicalStorageBuffer64)
    }

    /// Whether pointers of a type are abstract, and so cannot be stored or computed with.
    #[inline]
    pub fn is_logical_pointer(&self, ty: &Type) -> bool {
        ty.is_pointer() && ty.storage != StorageClass::PhysicalStorageBuffer && self.has_logical_addressing()
    }

    /// Whether the module's capabilities let it select, store and return logical pointers into a storage class.
    pub fn allows_variable_pointers(&self, storage: StorageClass) -> bool {
        match storage {
            StorageClass::StorageBuffer => has!(self, VariablePointersStorageBuffer),
            StorageClass::Workgroup => has!(self, VariablePointers),
            _ => false,
        }
    }
}

#[inline]
pub fn is_spec_constant(op: Op) -> bool {
    is!(op, Op: SpecConstantTrue SpecConstantFalse SpecConstant SpecConstantComposite SpecConstantOp
        SpecConstantCompositeReplicateEXT SpecConstantDataKHR SpecConstantStringAMDX SpecConstantTargetINTEL
        SpecConstantArchitectureINTEL SpecConstantCapabilitiesINTEL)
}

#[inline]
fn is_constant(op: Op) -> bool {
    is_spec_constant(op)
        || is!(op, Op: ConstantTrue ConstantFalse Constant ConstantComposite ConstantSampler ConstantNull
            ConstantCompositeReplicateEXT ConstantSizeOfEXT ConstantDataKHR ConstantStringAMDX GraphConstantARM
            ConstantFunctionPointerINTEL)
}
