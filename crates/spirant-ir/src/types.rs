//! Questions about types.

use spirant_numeric::Scalar;
use spirant_spirv::{Capability, Op, StorageClass, Version};

use crate::{Flags, Id, Module};

/// A vector may have billions of components. One with more than this is opaque, as passes treat each component alone.
const LONGEST_VECTOR: u32 = 16;

impl Module {
    /// Works out a new type's flags from those of its parts.
    pub(crate) fn classify_type(&mut self, ty: Id) {
        const MEMORY: Flags = Flags::VOLATILE.union(Flags::CHANGING).union(Flags::LAID_OUT);
        const POINTER: Flags = Flags::PLAIN.union(Flags::HOLDS_POINTER).union(Flags::ONLY_POINTERS);
        let is_physical = |index| self.word(ty, index) == StorageClass::PhysicalStorageBuffer.0;
        // What a physical pointer points to is no part of what holds the pointer.
        let of_part =
            |part: Id| self[part].flags - if self[part].op == Op::TypePointer { MEMORY } else { Flags::empty() };
        let inherited = |part: Id| of_part(part) & (MEMORY | POINTER);
        let flags = match self[ty].op {
            Op::TypeBool => Flags::PLAIN,
            Op::TypeInt | Op::TypeFloat if self.has_arithmetic(ty) => Flags::PLAIN,
            Op::TypeVector if self.word(ty, 1) > LONGEST_VECTOR => Flags::empty(),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray => inherited(self.arg(ty, 0)),
            Op::TypeRuntimeArray => inherited(self.arg(ty, 0)) - Flags::PLAIN,
            Op::TypeStruct => self
                .args(ty)
                .map(|member| inherited(member) - Flags::ONLY_POINTERS)
                .fold(Flags::PLAIN, |whole, part| ((whole | part) - Flags::PLAIN) | (whole & part)),
            Op::TypePointer if is_physical(0) => POINTER | (of_part(self.arg(ty, 1)) & MEMORY),
            Op::TypePointer => of_part(self.arg(ty, 1)) & MEMORY,
            Op::TypeForwardPointer if is_physical(1) => {
                let pointer = self.arg(ty, 0);
                return self[pointer].flags |= POINTER;
            }
            _ => Flags::empty(),
        };
        self[ty].flags |= flags;
    }

    /// Without its own capability, a narrow number can only be loaded, stored and converted.
    fn has_arithmetic(&self, ty: Id) -> bool {
        match (self[ty].op, self.word(ty, 0)) {
            (Op::TypeFloat, _) if self.operands(ty).len() > 1 => false,
            (Op::TypeFloat, 16) => self.has_capability(Capability::Float16),
            (Op::TypeInt, 16) => self.has_capability(Capability::Int16),
            (Op::TypeInt, 8) => self.has_capability(Capability::Int8),
            (_, width) => width == 32 || width == 64,
        }
    }

    /// Whether values of a type may be made, taken apart, selected and left undefined.
    #[inline]
    pub fn is_plain(&self, ty: Id) -> bool {
        self[ty].flags.contains(Flags::PLAIN)
    }

    /// Whether values of a type may pass through a new local variable. From SPIR-V 1.5 on, Vulkan allows no layout there.
    pub fn fits_variable(&self, ty: Id) -> bool {
        let has_layout = self[ty].op != Op::TypePointer && self[ty].flags.contains(Flags::LAID_OUT);
        self.is_plain(ty) && !(has_layout && self.version > Version::V1_4)
    }

    /// What a plain scalar type is.
    #[inline]
    pub fn scalar(&self, ty: Id) -> Option<Scalar> {
        if !self.is_plain(ty) {
            return None;
        }
        match (self[ty].op, self.word(ty, 0)) {
            (Op::TypeBool, _) => Some(Scalar::Bool),
            (Op::TypeInt, width) => Some(Scalar::integer(width, self.word(ty, 1) != 0)),
            (Op::TypeFloat, 16) => Some(Scalar::F16),
            (Op::TypeFloat, 32) => Some(Scalar::F32),
            (Op::TypeFloat, _) => Some(Scalar::F64),
            _ => None,
        }
    }

    #[inline]
    pub fn is_handle(&self, ty: Id) -> bool {
        matches!(self[ty].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
    }

    #[inline]
    pub fn is_vector(&self, ty: Id) -> bool {
        self[ty].op == Op::TypeVector
    }

    /// How many elements a composite type has, unless that is left to specialization or to run time.
    pub fn element_count(&self, ty: Id) -> Option<u32> {
        match self[ty].op {
            Op::TypeVector | Op::TypeMatrix => Some(self.word(ty, 1)),
            Op::TypeArray => self.index(self.arg(ty, 1)),
            Op::TypeStruct => Some(self.operands(ty).len() as u32),
            _ => None,
        }
    }

    #[inline]
    pub fn element_type(&self, ty: Id, index: u32) -> Id {
        self.arg(ty, if self[ty].op == Op::TypeStruct { index as usize } else { 0 })
    }

    /// What a pointer type points to. It is [`Id::NONE`] for an untyped pointer.
    #[inline]
    pub fn pointee(&self, pointer_type: Id) -> Id {
        self.arg(pointer_type, 1)
    }

    /// The storage class that a pointer value points into.
    #[inline]
    pub fn storage_class(&self, pointer: Id) -> StorageClass {
        StorageClass(self.word(self[pointer].ty, 0))
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, Id::NONE, &[class.0.into(), pointee.into()])
    }

    pub fn vector_type(&mut self, component: Id, count: u32) -> Id {
        self.intern(Op::TypeVector, Id::NONE, &[component.into(), count.into()])
    }

    pub fn bool_type(&mut self) -> Id {
        self.intern(Op::TypeBool, Id::NONE, &[])
    }

    pub fn int_type(&mut self, width: u32, signed: bool) -> Id {
        self.intern(Op::TypeInt, Id::NONE, &[width.into(), u32::from(signed).into()])
    }
}
