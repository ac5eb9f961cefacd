//! Bounds on input, each well above real use. Input past one is refused with an error that names it.

/// How deeply parentheses, blocks, types and initializer lists may nest.
pub const NESTING: u32 = 256;

/// How many scalars one constant may hold.
pub const CONSTANT_SCALARS: u64 = 1 << 24;
