//! A summary of each type, made from those of its parts, so that no rule has to walk a type.

use spirant_spirv::decode::{Ids, Type as Declared};
use spirant_spirv::read::Instruction;
use spirant_spirv::{Decoration, FPEncoding, Op, StorageClass};

use super::Index;

/// What the components of a scalar, vector or matrix are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    None,
    Bool,
    Signed,
    Unsigned,
    Float,
}

bitflags::bitflags! {
    /// What a type is or has among its parts, not looking through pointers.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Holds: u32 {
        const BOOL = 1;
        /// Numbers that the module may store but, for want of `Int8`, `Int16` or `Float16`, not compute with.
        const STORAGE_ONLY_8 = 1 << 1;
        const STORAGE_ONLY_16 = 1 << 2;
        const STORAGE_ONLY = Self::STORAGE_ONLY_8.bits() | Self::STORAGE_ONLY_16.bits();
        const BFLOAT16 = 1 << 3;
        const FLOAT8 = 1 << 4;
        const RUNTIME_ARRAY = 1 << 5;
        /// An image, a sampler, a sampled image, an acceleration structure, a tensor or a buffer.
        const DESCRIPTOR = 1 << 6;
        /// Any other type without a bit pattern.
        const OPAQUE = 1 << 7;
        /// Under logical addressing, a pointer that a capability can make storable, and one that none can.
        const VARIABLE_POINTER = 1 << 8;
        const FIXED_POINTER = 1 << 9;
        const PHYSICAL_POINTER = 1 << 10;
        const COOPERATIVE_MATRIX = 1 << 11;
        const LONG_VECTOR = 1 << 12;
        /// A structure decorated `Block` or `BufferBlock`.
        const BLOCK = 1 << 13;
        /// A member with an offset or a `MatrixStride`, or an array with a stride.
        const LAYOUT = 1 << 14;
        /// A type that `OpConstantNull` cannot have.
        const NOT_NULLABLE = 1 << 15;
        /// A member that is a built-in.
        const BUILT_IN = 1 << 16;
        const MATRIX = 1 << 17;
        const SAMPLED_IMAGE = 1 << 18;
        /// One of the Open Compute Project's microscaling formats, and one of those that has 4 or 6 bits.
        const MICROSCALED = 1 << 19;
        const SUB_BYTE_FLOAT = 1 << 20;
        /// An `OpTypeVectorIdEXT` in a module without `LongVectorEXT`.
        const COOPERATIVE_VECTOR = 1 << 21;
    }
}

#[derive(Clone, Copy)]
pub struct Type {
    pub id: u32,
    pub op: Op,
    pub scalar: Scalar,
    /// The bits in each component.
    pub width: u32,
    pub encoding: Option<FPEncoding>,
    /// How many components, columns, elements or members it has: 1 for a scalar, 0 if that is not known yet.
    pub count: u32,
    /// The id of its component, column, element or pointee, or 0.
    pub element: u32,
    /// The id of the scalar that `scalar` describes, or 0.
    pub component: u32,
    /// The id of the first type within it that is not an array.
    pub(super) innermost: u32,
    /// Where a pointer points.
    pub storage: StorageClass,
    pub holds: Holds,
    /// How deeply structures nest in it.
    pub depth: u32,
    /// The bytes in its widest scalar.
    pub widest: u32,
    /// How many interface locations it takes.
    pub locations: u32,
    /// Whether it is the result type of anything.
    pub has_values: bool,
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Type {
    pub(super) const NONE: Self = Self {
        id: 0,
        op: Op::Nop,
        scalar: Scalar::None,
        width: 0,
        encoding: None,
        count: 0,
        element: 0,
        component: 0,
        innermost: 0,
        storage: StorageClass(u32::MAX),
        holds: Holds::empty(),
        depth: 0,
        widest: 0,
        locations: 0,
        has_values: false,
    };

    pub fn exists(&self) -> bool {
        self.id != 0
    }

    pub fn is_scalar(&self) -> bool {
        is!(self.op, Op: TypeBool TypeInt TypeFloat)
    }

    pub fn is_vector(&self) -> bool {
        is!(self.op, Op: TypeVector TypeVectorIdEXT)
    }

    pub fn is_scalar_or_vector(&self) -> bool {
        self.is_scalar() || self.is_vector()
    }

    pub fn is_cooperative_matrix(&self) -> bool {
        is!(self.op, Op: TypeCooperativeMatrixKHR TypeCooperativeMatrixNV)
    }

    pub fn is_array(&self) -> bool {
        is!(self.op, Op: TypeArray TypeRuntimeArray)
    }

    pub fn is_pointer(&self) -> bool {
        is!(self.op, Op: TypePointer TypeUntypedPointerKHR)
    }

    pub fn has_ints(&self) -> bool {
        matches!(self.scalar, Scalar::Signed | Scalar::Unsigned)
    }

    pub fn has_numbers(&self) -> bool {
        self.has_ints() || self.scalar == Scalar::Float
    }

    /// Whether this is a scalar or vector of integers or floats.
    pub fn is_numeric(&self) -> bool {
        self.is_scalar_or_vector() && self.has_numbers()
    }

    pub fn is_int32(&self) -> bool {
        self.op == Op::TypeInt && self.width == 32
    }

    /// Whether it has `count` parts, or may once it is specialized.
    pub fn may_count(&self, count: u32) -> bool {
        self.count == count || self.count == 0
    }

    /// Summarizes the type that an instruction declares. Its operands have yet to be checked.
    pub(super) fn declared_by(inst: Instruction<'_>, index: &Index<'_>) -> Self {
        let id = inst.word(1);
        let new = Self { id, op: inst.op(), innermost: id, ..Self::NONE };
        let descriptor = |more| Self { holds: Holds::DESCRIPTOR | Holds::NOT_NULLABLE | more, locations: 1, ..new };
        match Declared::declared_by(inst) {
            Declared::Bool => new.into_scalar(Scalar::Bool, 0, None, index),
            Declared::Int { width, signed: true } => new.into_scalar(Scalar::Signed, width, None, index),
            Declared::Int { width, signed: false } => new.into_scalar(Scalar::Unsigned, width, None, index),
            Declared::Float { width, encoding } => new.into_scalar(Scalar::Float, width, encoding, index),
            Declared::Vector { component, count } => new.made_of(index.ty(component), count).into_vector(),
            Declared::Matrix { column, count } => {
                let column = index.ty(column);
                let locations = column.locations.saturating_mul(count);
                Self { locations, holds: column.holds | Holds::MATRIX, ..new.made_of(column, count) }
            }
            Declared::Array { element, length } => new.into_array(element, known_length(length, index), index),
            Declared::RuntimeArray { element } => new.into_array(element, 0, index),
            Declared::Struct { members } => new.into_struct(members, index),
            Declared::Pointer { class, pointee } => Self { element: pointee.unwrap_or(0), ..new.into_pointer(class) },
            Declared::SampledImage { .. } => descriptor(Holds::SAMPLED_IMAGE),
            Declared::Image(_) | Declared::Sampler | Declared::AccelerationStructure => descriptor(Holds::empty()),
            Declared::Void | Declared::Function { .. } => Self { holds: Holds::NOT_NULLABLE, ..new },
            Declared::Other if new.op == Op::TypeBufferEXT => descriptor(Holds::empty()),
            Declared::Other => new.into_extension(inst, index),
        }
    }

    /// The types of kernels and of extensions. Those that have an element name it first.
    fn into_extension(self, inst: Instruction<'_>, index: &Index<'_>) -> Self {
        let element = index.ty(inst.word(2));
        match self.op {
            Op::TypeVectorIdEXT => {
                let mut vector = self.made_of(element, known_length(inst.word(3), index));
                if !has!(index, LongVectorEXT) {
                    vector.holds |= Holds::COOPERATIVE_VECTOR;
                }
                vector.into_vector()
            }
            ops![TypeCooperativeMatrixKHR TypeCooperativeMatrixNV] => {
                Self { holds: element.holds | Holds::COOPERATIVE_MATRIX, ..self.made_of(element, 0) }
            }
            Op::TypeNodePayloadArrayAMDX => self.into_array(inst.word(2), 0, index),
            Op::TypeTensorARM if inst.words().len() == 5 => {
                Self { element: element.id, holds: Holds::DESCRIPTOR, ..self }
            }
            Op::TypeTensorARM => Self { element: element.id, holds: Holds::DESCRIPTOR | Holds::NOT_NULLABLE, ..self },
            ops![TypeEvent TypeDeviceEvent TypeReserveId TypeQueue] => Self { holds: Holds::OPAQUE, ..self },
            ops![TypeTensorLayoutNV TypeTensorViewNV] => Self { holds: Holds::NOT_NULLABLE, ..self },
            _ => Self { holds: Holds::OPAQUE | Holds::NOT_NULLABLE, ..self },
        }
    }

    /// A vector or matrix, which has the scalars of its element.
    fn made_of(self, element: &Self, count: u32) -> Self {
        Self { id: self.id, op: self.op, innermost: self.id, count, element: element.id, has_values: false, ..*element }
    }

    fn into_scalar(self, scalar: Scalar, width: u32, encoding: Option<FPEncoding>, index: &Index<'_>) -> Self {
        let holds = match (self.op, width, encoding) {
            (Op::TypeBool, ..) => Holds::BOOL,
            (_, _, Some(FPEncoding::BFloat16KHR)) => Holds::BFLOAT16,
            (_, _, Some(any![FPEncoding: Float8E4M3EXT Float8E5M2EXT])) => Holds::FLOAT8,
            (_, 4 | 6, Some(_)) => Holds::MICROSCALED | Holds::SUB_BYTE_FLOAT,
            (_, _, Some(_)) => Holds::MICROSCALED,
            _ if !has!(index, Shader) => Holds::empty(),
            (Op::TypeInt, 8, _) if !has!(index, Int8) => Holds::STORAGE_ONLY_8,
            (Op::TypeInt, 16, _) if !has!(index, Int16) => Holds::STORAGE_ONLY_16,
            (Op::TypeFloat, 16, _) if !has!(index, Float16) => Holds::STORAGE_ONLY_16,
            _ => Holds::empty(),
        };
        Self { scalar, width, encoding, count: 1, component: self.id, holds, widest: width / 8, locations: 1, ..self }
    }

    fn into_vector(mut self) -> Self {
        self.holds.set(Holds::LONG_VECTOR, self.count > 4);
        Self { locations: if self.width == 64 && self.count > 2 { 2 } else { 1 }, ..self }
    }

    fn into_pointer(self, storage: StorageClass) -> Self {
        if storage == StorageClass::PhysicalStorageBuffer {
            Self { storage, holds: Holds::PHYSICAL_POINTER | Holds::NOT_NULLABLE, widest: 8, locations: 1, ..self }
        } else {
            let may_vary = is!(storage, StorageClass: StorageBuffer Workgroup);
            Self { storage, holds: if may_vary { Holds::VARIABLE_POINTER } else { Holds::FIXED_POINTER }, ..self }
        }
    }

    fn into_array(self, element: u32, count: u32, index: &Index<'_>) -> Self {
        let part = Self::part(element, index);
        let mut holds = part.holds;
        if self.op == Op::TypeRuntimeArray {
            holds |= Holds::RUNTIME_ARRAY | Holds::NOT_NULLABLE;
        }
        if index.decorations.has_stride(self.id) {
            holds |= Holds::LAYOUT;
        }
        let locations = part.locations.saturating_mul(count.max(1));
        let Self { innermost, depth, widest, .. } = part;
        Self { count, element, innermost, holds, depth, widest, locations, ..self }
    }

    fn into_struct(mut self, members: Ids<'_, u32>, index: &Index<'_>) -> Self {
        for member in members.iter() {
            let part = Self::part(member, index);
            self.holds |= part.holds;
            self.depth = self.depth.max(part.depth);
            self.widest = self.widest.max(part.widest);
            self.locations = self.locations.saturating_add(part.locations);
        }
        for decorated in index.decorations.one_of_each_kind(self.id) {
            match decorated.decoration {
                any![Decoration: Block BufferBlock] => self.holds |= Holds::BLOCK,
                any![Decoration: Offset OffsetIdEXT MatrixStride] => self.holds |= Holds::LAYOUT,
                Decoration::BuiltIn => self.holds |= Holds::BUILT_IN,
                _ => {}
            }
        }
        Self { count: members.len() as u32, depth: self.depth + 1, ..self }
    }

    /// A part that is not declared yet is a forward pointer.
    fn part(id: u32, index: &Index<'_>) -> Self {
        let forward = || Self { innermost: id, ..Self::NONE }.into_pointer(StorageClass::PhysicalStorageBuffer);
        Some(*index.ty(id)).filter(Self::exists).unwrap_or_else(forward)
    }
}

/// The value of a constant that gives a length, or 0 if specialization may change it.
fn known_length(id: u32, index: &Index<'_>) -> u32 {
    index.constant(id).map_or(0, |length| u32::try_from(length).unwrap_or(u32::MAX))
}
