//! The numbers that expressions start from. Each is there twice: `c7` is a constant, and `r7` is read at run time.

use fastrand::Rng;
use spirant_numeric::{Scalar, Value};

use crate::opencl::number::{constant, name, runs_of_bits};

/// All but `half`, which pocl lacks.
pub const TYPES: [Scalar; 10] = {
    use Scalar::*;
    [I8, U8, I16, U16, I32, U32, I64, U64, F32, F64]
};
pub const INTEGERS: &[Scalar] = TYPES.split_at(8).0;

/// A float is between two to the minus this and two to this.
pub const FLOAT_EXPONENT: u32 = 10;
const EACH_TYPE: usize = 6;

/// The bits of each variable. Their types go round [`TYPES`].
pub struct Variables(Vec<u64>);

impl Variables {
    pub fn new(rng: &mut Rng) -> Self {
        let value = |&scalar: &Scalar| {
            if !scalar.is_float() {
                return runs_of_bits(rng, scalar.bits());
            }
            let significand = f64::from_bits(1f64.to_bits() | runs_of_bits(rng, 52));
            let power = 2f64.powi(rng.i32(-(FLOAT_EXPONENT as i32)..FLOAT_EXPONENT as i32));
            Value::float(scalar, significand * if rng.bool() { power } else { -power }).encoding()
        };
        Self(TYPES.iter().cycle().take(EACH_TYPE * TYPES.len()).map(value).collect())
    }

    /// One of the variables of a type, with `$` for its first letter.
    pub fn any(rng: &mut Rng, scalar: Scalar) -> String {
        let first = TYPES.iter().position(|&it| it == scalar).unwrap_or_default();
        format!("${}", first + TYPES.len() * rng.usize(..EACH_TYPE))
    }

    pub fn declarations(&self) -> String {
        let declare = |(index, (&scalar, &bits)): (usize, (&Scalar, &u64))| {
            let (ty, value) = (name(scalar), constant(scalar, bits));
            format!("{ty} r{index} = *(global {ty} *)&in[{index}]; const {ty} c{index} = KNOWN({value}, r{index});\n")
        };
        TYPES.iter().cycle().zip(&self.0).enumerate().map(declare).collect()
    }

    pub fn input(&self) -> Vec<u8> {
        self.0.iter().flat_map(|bits| bits.to_le_bytes()).collect()
    }
}

/// Statements, first on constants and then on the same values at run time.
pub fn both_ways(statements: &str) -> String {
    ["c", "r"].map(|letter| format!("{{ {} }}\n", statements.replace('$', letter))).concat()
}

/// The statement that gives a number as a result.
pub fn put(scalar: Scalar, text: &str) -> String {
    if scalar.is_float() { format!("PUT(float_bits({text}));") } else { format!("PUT({text});") }
}
