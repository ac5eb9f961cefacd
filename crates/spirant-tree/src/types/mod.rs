//! Types. A [`Type`] is a small value that can be matched on; what is large sits in the [`Tree`](crate::Tree).

mod measure;
mod query;
mod summary;
mod texture;

pub use measure::{Extent, round_up};
use smallvec::SmallVec;
use spirant_source::{Name, Pos, index};
pub(crate) use summary::Summary;
pub use texture::*;

use crate::{NodeId, Qualifier, Scalar, SpirvTypeId};

/// `==` is identity. [`Tree::same_type`](crate::Tree::same_type) also knows equal arrays and structs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// In declared order, the component type of a scalar, a vector and a matrix is the same byte.
#[repr(u8)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Vector(Scalar, u8),
    /// Columns, then rows.
    Matrix(Scalar, u8, u8),
    Array(ArrayId),
    /// A struct or a block.
    Struct(StructId),
    /// A pointer to a block in physical storage.
    Reference(StructId),
    Texture(Texture),
    Opaque(Opaque),
    Generic(GenericId),
    Spirv(SpirvTypeId),
    String,
    Function,
}

impl Type {
    pub const BOOL: Self = Self::Scalar(Scalar::Bool);
    pub const INT: Self = Self::Scalar(Scalar::I32);
    pub const UINT: Self = Self::Scalar(Scalar::U32);
    pub const FLOAT: Self = Self::Scalar(Scalar::F32);

    /// A vector, or a scalar if `size` is 1.
    #[inline]
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        if size == 1 { Self::Scalar(scalar) } else { Self::Vector(scalar, size) }
    }

    /// The component type of a scalar, vector or matrix.
    #[inline]
    pub const fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) | Self::Matrix(scalar, ..) => Some(scalar),
            _ => None,
        }
    }

    /// A scalar, vector or matrix of the same shape with another component type. Other types stay as they are.
    #[inline]
    pub const fn with_scalar(self, scalar: Scalar) -> Self {
        match self {
            Self::Scalar(_) => Self::Scalar(scalar),
            Self::Vector(_, size) => Self::Vector(scalar, size),
            Self::Matrix(_, columns, rows) => Self::Matrix(scalar, columns, rows),
            other => other,
        }
    }

    /// The size of a vector, and 1 for anything else.
    #[inline]
    pub const fn lanes(self) -> u8 {
        if let Self::Vector(_, size) = self { size } else { 1 }
    }

    pub const fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    pub const fn is_vector(self) -> bool {
        matches!(self, Self::Vector(..))
    }

    pub const fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix(..))
    }

    pub const fn is_array(self) -> bool {
        matches!(self, Self::Array(_))
    }

    pub const fn is_struct(self) -> bool {
        matches!(self, Self::Struct(_))
    }

    pub const fn is_reference(self) -> bool {
        matches!(self, Self::Reference(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opaque {
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObjectNv,
    HitObjectExt,
}

/// The length of an array, or a number that a generic type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// With `node`, the default where that is known and 1 where it is not.
    pub value: u32,
    /// The specialization constant that gives the real value.
    pub node: Option<NodeId>,
}

impl Size {
    /// The length of an array that has none yet, or has one only at run time.
    pub const UNSIZED: Self = Self::fixed(0);

    pub const fn fixed(value: u32) -> Self {
        Self { value, node: None }
    }
}

index! {
    /// One declared dimension. Arrays are not interned: an unsized one gets its length later, in place, and every
    /// use of the variable sees that.
    pub struct ArrayId
}

#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub element: Type,
    pub length: Size,
    /// While unsized, one more than the highest constant index used; zero if there was none.
    pub implicit_length: u32,
    /// Whether it was indexed by something other than a constant while unsized, which makes it a run-time array.
    pub variably_indexed: bool,
}

impl Array {
    pub fn is_unsized(&self) -> bool {
        self.length.value == 0
    }
}

index! {
    pub struct StructId
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub at: Pos,
    pub members: Vec<Member>,
    pub is_block: bool,
    /// For the block that a reference points to, the qualifier that it was declared with.
    pub qualifier: Qualifier,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Name,
    pub ty: Type,
    pub qualifier: Qualifier,
    pub at: Pos,
    /// A member of a built-in block that its redeclaration left out. It keeps its index but is not part of the type.
    pub hidden: bool,
}

index! {
    pub struct GenericId
}

/// A type that takes arguments in angle brackets.
#[derive(Clone, Debug)]
pub struct Generic {
    pub kind: GenericKind,
    /// Tensor layouts and views have none.
    pub component: Option<Scalar>,
    /// A cooperative matrix may have this in place of a `component`.
    pub spirv_component: Option<SpirvTypeId>,
    pub arguments: SmallVec<[Size; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GenericKind {
    /// Takes bits, scope, rows and columns.
    CooperativeMatrixNv,
    /// Takes scope, rows, columns and use.
    CooperativeMatrix,
    /// Takes a length.
    CooperativeVector,
    /// Takes a length.
    LongVector,
    /// Takes a dimension count and a clamp mode.
    TensorLayout,
    /// Takes a dimension count, whether it has dimensions, and a permutation of five.
    TensorView,
    /// Takes a rank.
    Tensor,
}

impl GenericKind {
    pub fn is_matrix(self) -> bool {
        matches!(self, Self::CooperativeMatrixNv | Self::CooperativeMatrix)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::CooperativeVector | Self::LongVector)
    }
}
