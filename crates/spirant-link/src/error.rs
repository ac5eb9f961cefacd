//! Why modules do not link.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

use spirant_spirv::read::ReadError;
use spirant_spirv::{Limit, Version};

/// How modules fail to fit together. Modules are numbered from 0, and a message counts them from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The list is empty.
    NoModules,
    /// A module cannot be read.
    Unreadable(ReadError),
    /// This module has the second version, and the first module the other.
    Versions(usize, [Version; 2]),
    /// This module has another memory model or addressing model than those before it.
    Models(usize),
    /// Two entry points of one stage have this name.
    RepeatedEntryPoint(String),
    /// Specialization sets the workgroup size of this module, and would then set that of the others' entry points.
    SharedWorkgroupSize(usize),
    /// Nothing is exported under the name of this import.
    Unresolved(String),
    /// What is exported under this name has another type than the import.
    Mismatched(String),
    /// Several exports have this name and one type.
    Ambiguous(String),
    /// The result would pass one of the limits on a module.
    OverLimit(Limit),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoModules => f.write_str("there is no module to link"),
            Self::Unreadable(error) => error.fmt(f),
            Self::Versions(index, [first, other]) => {
                write!(f, "module {} is SPIR-V {other}, and the first is SPIR-V {first}", index + 1)
            }
            Self::Models(index) => write!(f, "module {} has another memory or addressing model", index + 1),
            Self::RepeatedEntryPoint(name) => write!(f, "two entry points of one stage are named `{name}`"),
            Self::SharedWorkgroupSize(index) => {
                write!(f, "the workgroup size that module {} leaves to specialization would hold for all", index + 1)
            }
            Self::Unresolved(name) => write!(f, "`{name}` is imported, and no module exports it"),
            Self::Mismatched(name) => write!(f, "`{name}` is imported with another type than it is exported with"),
            Self::Ambiguous(name) => write!(f, "`{name}` is exported more than once"),
            Self::OverLimit(limit) => limit.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
