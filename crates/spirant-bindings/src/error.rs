//! Why a module has no host types.

use std::fmt;

use spirant_spirv::Limit;
use spirant_spirv::read::ReadError;

/// Why a module has no [`Interface`](crate::Interface).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// It cannot be reflected.
    Unreadable(ReadError),
    /// Its structs are nested too deeply, or hold themselves.
    TooDeep,
    /// A member of a block has no place that a host type could give it.
    #[non_exhaustive]
    Layout {
        /// The name of the block or struct.
        structure: String,
        /// The name of the member, or its number.
        member: String,
        /// What is wrong, such as `has no offset`.
        fault: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::TooDeep => Limit::STRUCT_NESTING.fmt(f),
            Self::Layout { structure, member, fault } => {
                write!(f, "the member `{}` of `{}` {fault}", member.escape_debug(), structure.escape_debug())
            }
        }
    }
}

impl std::error::Error for Error {}
