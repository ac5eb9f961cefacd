//! Bounds on a program, each well above real use. `docs/opencl.md` lists them.

use spirant_source::Pos;
pub use spirant_source::limits::{ERRORS, NESTING};

use spirant_spirv::Limit;

use crate::problems::{PastLimit, Result, fail};

const fn limit(most: u32, what: &'static str) -> Limit {
    Limit { most, what }
}

pub const DEPTH: Limit = limit(NESTING, "levels of nesting");
/// Operands of operands. The first of an operator does not count, so `a + b + c` is flat.
pub const OPERAND_DEPTH: Limit = limit(2 * NESTING, "levels of operands");
pub const EXPRESSIONS: Limit = limit(1 << 24, "expressions in a program");
pub const TYPE_BYTES: Limit = limit(1 << 30, "bytes in a type");
pub const MEMBERS: Limit = limit(1 << 20, "members of structs and unions in a program");
pub const PARAMETERS: Limit = limit(1024, "parameters");
pub const OVERLOADS: Limit = limit(1024, "overloads of a function");
pub const ATTRIBUTE_BYTES: Limit = limit(1024, "bytes in the attributes of a kernel");
pub const STATIC_BYTES: Limit = limit(1 << 26, "bytes of program-scope data");
/// Each kernel counts the functions that it calls, and each access the objects that it may reach.
pub const INSTRUCTIONS: Limit = limit(1 << 21, "instructions before optimization");
pub const ADDRESSED_BYTES: Limit = limit(1 << 31, "bytes of objects that need a 32-bit address");

// SPIR-V sets these.
/// What one `OpConstantComposite` of words can hold.
pub const TABLE_BYTES: Limit = limit(260_000, "bytes in a constant");
/// What one `OpString` can hold in hexadecimal.
pub const VARIABLE_BYTES: Limit = limit(131_000, "bytes of program-scope variables");
pub const CASES: Limit = Limit::CASES;
pub const PARAMETER_LANES: Limit = limit(Limit::PARAMETERS.most, "scalars in the parameters of a function");
/// SPIR-V allows 1,023, and an access may add one.
pub const CONSTRUCTS: Limit = limit(1000, "levels of control flow");

pub trait Bound: Sized {
    fn check(self, count: impl TryInto<usize>, at: Pos) -> Result<()>;
    fn fail<T>(self, at: Pos) -> Result<T>;
}

impl Bound for Limit {
    fn check(self, count: impl TryInto<usize>, at: Pos) -> Result<()> {
        self.admit(count.try_into().unwrap_or(usize::MAX)).or_else(|limit| limit.fail(at))
    }

    fn fail<T>(self, at: Pos) -> Result<T> {
        fail(at, PastLimit { most: self.most, what: self.what })
    }
}
