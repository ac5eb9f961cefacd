//! The most that a module may hold of each thing.

use std::fmt;

/// A bound on one kind of thing in a module. Displaying it gives the error for passing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What is counted, in the plural.
    pub what: &'static str,
    /// The highest count that is allowed.
    pub most: u32,
}

/// SPIR-V's universal limits.
#[doc(hidden)]
impl Limit {
    pub const IDS: Self = Self { what: "ids", most: (1 << 22) - 1 };
    pub const GLOBALS: Self = Self { what: "global variables", most: 65_535 };
    pub const LOCALS: Self = Self { what: "variables in one function", most: 524_287 };
    pub const NESTING: Self = Self { what: "levels of control flow", most: 1023 };
    pub const CASES: Self = Self { what: "cases in one switch", most: 16_383 };
    pub const MEMBERS: Self = Self { what: "members in one struct", most: 16_383 };
    pub const STRUCT_NESTING: Self = Self { what: "levels of structs", most: 255 };
    pub const PARAMETERS: Self = Self { what: "parameters of one function", most: 255 };
    pub const INDEXES: Self = Self { what: "indexes in one instruction", most: 255 };
    pub const INSTRUCTION_WORDS: Self = Self { what: "words in one instruction", most: 65_535 };
}

/// Spirant's own limits. Each bounds a product of two counts, which a small module could make huge.
#[doc(hidden)]
impl Limit {
    pub const GROUPED_DECORATIONS: Self = Self { what: "decorations applied through groups", most: 1 << 20 };
    pub const REVISITS: Self = Self { what: "visits to shared functions, types and modes", most: 1 << 25 };
    pub const REFLECTION_BYTES: Self = Self { what: "bytes in a reflection", most: 1 << 28 };
    pub const OPTIMIZED_WORDS: Self = Self { what: "words in an optimized module", most: 1 << 26 };
}

#[doc(hidden)]
impl Limit {
    /// Fails if `count` is more than the limit allows.
    #[inline]
    pub fn admit(self, count: usize) -> Result<(), Self> {
        if count <= self.most as usize { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the module needs more than {} {}, which is the limit", self.most, self.what)
    }
}

impl std::error::Error for Limit {}
