//! The types of generated programs.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Int,
    Uint,
    Float,
    Bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    /// A scalar has size 1.
    Vector(Scalar, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    Array(Rc<Type>, usize),
    /// Its number, and its members, which are named `m0`, `m1` and so on.
    Struct(usize, Rc<[Type]>),
}

pub const INT: Type = Type::Vector(Scalar::Int, 1);
pub const UINT: Type = Type::Vector(Scalar::Uint, 1);
pub const FLOAT: Type = Type::Vector(Scalar::Float, 1);
pub const BOOL: Type = Type::Vector(Scalar::Bool, 1);

impl Type {
    /// The types of its members, elements, columns or components.
    pub fn parts(&self) -> Vec<Self> {
        match self {
            Self::Vector(_, 1) => Vec::new(),
            &Self::Vector(scalar, size) => vec![Self::Vector(scalar, 1); size],
            &Self::Matrix { columns, rows } => vec![Self::Vector(Scalar::Float, rows); columns],
            Self::Array(element, length) => vec![Self::clone(element); *length],
            Self::Struct(_, members) => members.to_vec(),
        }
    }

    /// Whether selecting, indexing and swizzling can lead to a `wanted`.
    pub fn contains(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            _ if self == wanted => true,
            (Self::Vector(scalar, size), Self::Vector(wanted, count)) => scalar == wanted && count <= size,
            (Self::Vector(..), _) => false,
            (&Self::Matrix { rows, .. }, _) => Self::Vector(Scalar::Float, rows).contains(wanted),
            (Self::Array(element, _), _) => element.contains(wanted),
            (Self::Struct(_, members), _) => members.iter().any(|member| member.contains(wanted)),
        }
    }

    /// Whether ESSL 1.00 has values of it.
    pub fn is_legacy(&self) -> bool {
        !matches!(self, Self::Array(..) | Self::Vector(Scalar::Uint, _)) && self.parts().iter().all(Self::is_legacy)
    }

    pub fn scalar_count(&self) -> usize {
        self.parts().iter().map(Self::scalar_count).sum::<usize>().max(1)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Vector(scalar, 1) => f.write_str(["int", "uint", "float", "bool"][scalar as usize]),
            &Self::Vector(scalar, size) => write!(f, "{}vec{size}", ["i", "u", "", "b"][scalar as usize]),
            Self::Matrix { columns, rows } => write!(f, "mat{columns}x{rows}"),
            Self::Array(element, length) => {
                // The outermost length comes first.
                let element = element.to_string();
                let (name, inner) = element.split_at(element.find('[').unwrap_or(element.len()));
                write!(f, "{name}[{length}]{inner}")
            }
            Self::Struct(number, _) => write!(f, "S{number}"),
        }
    }
}
