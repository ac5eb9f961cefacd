//! The scalar types.

/// The type of one component of a number, vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    BFloat16,
    E5M2,
    E4M3,
    E2M1,
    E3M2,
    E2M3,
    UE8M0,
    MxInt8,
}

use Scalar::*;

impl Scalar {
    #[rustfmt::skip]
    pub const ALL: [Self; 20] =
        [Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BFloat16, E5M2, E4M3, E2M1, E3M2, E2M3, UE8M0, MxInt8];

    /// The width of a value. A boolean counts as 32 bits, which is what it takes in memory.
    pub const fn bits(self) -> u32 {
        match self {
            E2M1 => 4,
            E3M2 | E2M3 => 6,
            I8 | U8 | E5M2 | E4M3 | UE8M0 | MxInt8 => 8,
            I16 | U16 | F16 | BFloat16 => 16,
            Bool | I32 | U32 | F32 => 32,
            I64 | U64 | F64 => 64,
        }
    }

    pub const fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    pub const fn is_unsigned(self) -> bool {
        matches!(self, U8 | U16 | U32 | U64)
    }

    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    pub const fn is_float(self) -> bool {
        self as u8 >= F16 as u8
    }

    /// Whether this is one of the floating-point encodings that can be stored and converted but have no arithmetic.
    pub const fn is_storage_float(self) -> bool {
        self as u8 >= BFloat16 as u8
    }

    /// The integer type of this width and signedness.
    pub const fn integer(bits: u32, signed: bool) -> Self {
        match (bits, signed) {
            (8, true) => I8,
            (8, false) => U8,
            (16, true) => I16,
            (16, false) => U16,
            (64, true) => I64,
            (64, false) => U64,
            (_, true) => I32,
            (_, false) => U32,
        }
    }
}
