//! Expressions.

mod access;
mod assignment;
mod construction;
mod constructor;
mod conversion;
mod length;
mod operands;
mod operators;
mod pinning;
mod places;
mod precision;
mod primary;
mod references;
mod specialization;

pub use access::INHERITED_MEMORY;

pub(super) use conversion::EXPLICIT_TYPES;
