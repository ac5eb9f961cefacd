//! Bounds on a program, besides those that all languages share.

pub use spirant_source::limits::{ERRORS, TOKEN_BYTES};

// These four are Skia's.

/// How deeply statements and expressions may nest.
pub const NESTING: u32 = 50;
/// How deeply calls may nest.
pub const CALL_DEPTH: usize = 50;
/// How deeply structs may nest.
pub const STRUCT_DEPTH: u32 = 8;
/// Bounds the scalars of a type, those of a function's variables, and the rounds of a counted loop.
pub const SIZE: u32 = 100_000;

/// How many fields and swizzles may be taken one from the result of another.
pub const SELECTIONS: u32 = 50;
/// How many functions may share a name. A call compares them all.
pub const OVERLOADS: usize = 256;
/// How many bytes a block may have.
pub const BLOCK_BYTES: u32 = i32::MAX as u32;
/// How many scalars may be gone through one by one, which a few words of source can ask for many times over.
pub const VISITED_SCALARS: u64 = spirant_source::limits::CONSTANT_SCALARS;
