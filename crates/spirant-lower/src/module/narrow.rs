//! The capabilities that 8- and 16-bit types need.
//!
//! A device may be able to keep such numbers in buffers and convert them without being able to compute with them, so
//! what is declared depends on how they are used.

use bitflags::bitflags;
use spirant_spirv::build::{Id, Section, Word};
use spirant_spirv::grammar::Quantifier;
use spirant_spirv::{Capability, Op, OperandKind, Std450, StorageClass, Version};
use spirant_tree::Storage;

use crate::lowerer::Lowerer;

bitflags! {
    /// The narrow component types within a type.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Narrow: u8 {
        const INT8 = 1 << 0;
        const INT16 = 1 << 1;
        const FLOAT16 = 1 << 2;
        const BFLOAT16 = 1 << 3;
        const FLOAT8 = 1 << 4;
        /// Those that have no capability of their own.
        const STANDARD = Self::INT8.bits() | Self::BITS16.bits();
        const BITS16 = Self::INT16.bits() | Self::FLOAT16.bits();
    }
}

const STORAGE_8: [Capability; 3] = [
    Capability::StorageBuffer8BitAccess,
    Capability::UniformAndStorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
];
const STORAGE_16: [Capability; 4] = [
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
];

impl Lowerer<'_> {
    /// Pointers are not followed.
    #[inline]
    pub fn narrow_parts(&self, ty: Id) -> Narrow {
        if self.types.has_narrow() { self.find_narrow_parts(ty) } else { Narrow::empty() }
    }

    fn find_narrow_parts(&self, ty: Id) -> Narrow {
        match (self.module.op_of(ty), self.module.operands(ty)) {
            (
                Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray | Op::TypeVectorIdEXT,
                &[part, ..],
            ) => self.find_narrow_parts(Id::from_word(part)),
            (Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV, &[part, ..]) => {
                self.find_narrow_parts(Id::from_word(part)) & Narrow::STANDARD
            }
            (Op::TypeInt, [8, _]) => Narrow::INT8,
            (Op::TypeInt, [16, _]) => Narrow::INT16,
            (Op::TypeFloat, [16]) => Narrow::FLOAT16,
            (Op::TypeFloat, [16, _]) => Narrow::BFLOAT16,
            (Op::TypeFloat, [8, _]) => Narrow::FLOAT8,
            (Op::TypeStruct, _) => self.module.operand_ids(ty).map(|member| self.find_narrow_parts(member)).collect(),
            _ => Narrow::empty(),
        }
    }

    /// Declares what it takes to compute with these types.
    #[inline]
    pub fn require_arithmetic(&mut self, parts: Narrow) {
        if !parts.is_empty() {
            self.require_each_arithmetic(parts);
        }
    }

    #[inline(never)]
    fn require_each_arithmetic(&mut self, parts: Narrow) {
        for part in parts {
            self.module.capability(match part {
                Narrow::INT8 | Narrow::FLOAT8 => Capability::Int8,
                Narrow::INT16 => Capability::Int16,
                _ => Capability::Float16,
            });
        }
    }

    /// Declares what it takes to keep these types in memory of a class.
    pub fn require_storage(&mut self, parts: Narrow, class: StorageClass, storage: Storage, is_block: bool) {
        let ([buffer_8, uniform_8, push_8], [buffer_16, uniform_16, push_16, varying_16]) = (STORAGE_8, STORAGE_16);
        let (for_8, for_16) = match class {
            _ if parts.is_empty() => return,
            StorageClass::Input | StorageClass::Output => (None, Some(varying_16)),
            StorageClass::Uniform if storage == Storage::Buffer => (Some(uniform_8), Some(buffer_16)),
            StorageClass::Uniform => (Some(uniform_8), Some(uniform_16)),
            StorageClass::PushConstant => (Some(push_8), Some(push_16)),
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => (Some(buffer_8), Some(buffer_16)),
            StorageClass::Workgroup if is_block => (
                Some(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
                Some(Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR),
            ),
            _ => (None, None),
        };
        let widths = [
            (parts & Narrow::INT8, for_8, Version::V1_5, "SPV_KHR_8bit_storage"),
            (parts & Narrow::BITS16, for_16, Version::V1_3, "SPV_KHR_16bit_storage"),
        ];
        for (parts, capability, core, extension) in widths.into_iter().filter(|(parts, ..)| !parts.is_empty()) {
            match capability {
                Some(capability) if class == StorageClass::Workgroup => self.module.capability(capability),
                Some(capability) => self.require_before(core, capability, extension),
                None => self.require_arithmetic(parts),
            }
        }
    }

    /// Looks through the finished code for operations on narrow types.
    pub(super) fn require_narrow_operations(&mut self) {
        if !self.types.has_narrow() {
            return;
        }
        let (mut computed, mut by_amd_extension) = (Narrow::empty(), Narrow::empty());
        let narrow_ids = self.narrow_ids();
        let may_be_narrow = |&word: &u32| narrow_ids.get(word as usize) == Some(&true);
        let instructions = self.module.instructions(Section::Functions);
        for (op, words) in instructions.filter(|(_, words)| words[1..].iter().any(may_be_narrow)) {
            let used: Narrow = self.types_in(op, words).map(|ty| self.narrow_parts(ty)).collect();
            match op {
                _ if used.is_empty() => continue,
                Op::ExtInst => by_amd_extension |= used & needs_amd_extension(Std450(words[4])),
                _ => {}
            }
            computed |= used - self.merely_moved(op, words);
        }
        self.require_arithmetic(computed);
        for part in by_amd_extension {
            let name = if part == Narrow::INT16 { "SPV_AMD_gpu_shader_int16" } else { "SPV_AMD_gpu_shader_half_float" };
            self.module.extension_before(Version::V1_3, name);
        }
    }

    /// For each id, whether it is a type with narrow parts, a pointer to one, or a value of either.
    fn narrow_ids(&self) -> Vec<bool> {
        let mut narrow = vec![false; self.module.bound().word() as usize];
        let ids = || (1..self.module.bound().word()).map(Id::from_word);
        for ty in ids().filter(|&id| self.module.type_of(id).is_none()) {
            let held = if self.module.op_of(ty) == Op::TypePointer { self.module.operand_id(ty, 1) } else { ty };
            narrow[ty.word() as usize] = !self.narrow_parts(held).is_empty();
        }
        ids().for_each(|id| narrow[id.word() as usize] |= narrow[self.module.type_of(id).word() as usize]);
        narrow
    }

    /// The types of an instruction's result and operands. A pointer counts as what it points to, except in a chain.
    fn types_in(&self, op: Op, words: &[u32]) -> impl Iterator<Item = Id> {
        let mut specs = op.operands().iter().peekable();
        let ids = words[1..].iter().filter_map(move |&word| {
            // An image's operands are ids, as are all those that repeat.
            let spec = *specs.peek()?;
            if spec.quantifier != Quantifier::Any {
                specs.next();
            }
            match spec.kind {
                OperandKind::IdResultType => Some(Id::from_word(word)),
                OperandKind::IdRef => Some(self.module.type_of(Id::from_word(word))),
                _ => None,
            }
        });
        ids.map(move |ty| match self.module.op_of(ty) {
            Op::TypePointer
                if op != Op::AccessChain
                    && self.module.op_of(self.module.scalar_type(self.module.operand_id(ty, 1))) != Op::TypeStruct =>
            {
                self.module.operand_id(ty, 1)
            }
            _ => ty,
        })
    }

    /// The narrow types that an instruction can handle with no more than the capability to store them.
    fn merely_moved(&self, op: Op, words: &[u32]) -> Narrow {
        let has_any = |capabilities: &[Capability]| capabilities.iter().any(|&one| self.module.has_capability(one));
        match op {
            Op::Function | Op::Variable | Op::CopyObject => Narrow::all(),
            Op::FConvert | Op::SConvert | Op::UConvert => {
                let mut stored = Narrow::FLOAT8;
                stored.set(Narrow::INT8, has_any(&STORAGE_8));
                stored.set(Narrow::BITS16 | Narrow::BFLOAT16, has_any(&STORAGE_16));
                stored
            }
            Op::Load | Op::Store => {
                let pointer = Id::from_word(words[if op == Op::Load { 3 } else { 1 }]);
                let moved = self.module.scalar_type(self.module.pointee(pointer));
                match self.module.storage_class(pointer) {
                    _ if self.module.op_of(moved) == Op::TypeStruct => Narrow::FLOAT8,
                    StorageClass::Input | StorageClass::Output => Narrow::BITS16 | Narrow::BFLOAT16,
                    StorageClass::Uniform
                    | StorageClass::StorageBuffer
                    | StorageClass::PhysicalStorageBuffer
                    | StorageClass::PushConstant => Narrow::all(),
                    _ => Narrow::empty(),
                }
            }
            _ => Narrow::FLOAT8,
        }
    }
}

/// The types that an instruction takes, before SPIR-V 1.3, only through one of AMD's extensions.
fn needs_amd_extension(instruction: Std450) -> Narrow {
    match instruction {
        Std450::Frexp | Std450::FrexpStruct => Narrow::INT16,
        Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset => Narrow::FLOAT16,
        _ => Narrow::empty(),
    }
}
