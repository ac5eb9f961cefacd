//! Bounds on input, each well above real use. Input past one is refused with an error that names it.

/// How deeply parentheses, blocks, types and initializer lists may nest.
pub const NESTING: u32 = 256;

/// How many dimensions an array may have.
pub const DIMENSIONS: u32 = 32;

/// How many members a struct may have, counting those of each struct within it.
pub const STRUCT_MEMBERS: u64 = 1 << 16;

/// How many samplers and images one struct uniform or parameter may hold under relaxed Vulkan rules.
pub const OPAQUE_MEMBERS: usize = 1 << 12;

/// How many scalars one constructed value may hold, and all constants of a program together.
pub const CONSTANT_SCALARS: u64 = 1 << 24;

/// How many bytes of a tree dump are printed.
pub const DUMP_BYTES: usize = 1 << 28;

/// How many variables, blocks and parts of them the reflection of one stage goes through.
pub const REFLECTED_PARTS: u32 = 1 << 20;

/// How many overloads of its own functions one shader may have tried, in the calls that match none exactly.
pub const OVERLOAD_TRIALS: usize = 1 << 23;

/// How many times one function may be written, for the types of the handles that it is called with.
pub const FUNCTION_INSTANCES: u32 = 256;

/// How many bytes of source one program may have, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 1 << 30;

/// How many bytes a name, a number or a string may have.
pub const TOKEN_BYTES: usize = 1024;

/// How deeply files may include each other.
pub const INCLUDE_DEPTH: usize = 200;

/// How many times one shader may include a file.
pub const INCLUDES: u32 = 1 << 18;

/// How deeply `#if` groups may nest.
pub const CONDITIONAL_DEPTH: usize = 65;

/// How deeply macro calls may nest in each other's arguments.
pub const MACRO_DEPTH: u32 = 200;

/// How many parameters a macro may have.
pub const MACRO_PARAMETERS: usize = 1024;

/// How many tokens the macros of one shader may produce.
pub const EXPANDED_TOKENS: usize = 1 << 24;

/// How many errors are reported for one shader before the rest of it is given up.
pub const ERRORS: u32 = 100;

/// The same, where errors are reported as the original tool does.
pub const CLASSIC_ERRORS: u32 = 10_000;
