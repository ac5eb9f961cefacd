//! All that can be wrong with a program.

use spirant_source::{Argument, Pos, Problem};

pub use crate::limits::Bound;

pub type Result<T> = std::result::Result<T, Fault>;

/// An error on its way to being reported. It is empty if that has been done, and the compilation is to end.
pub struct Fault(pub Option<Box<Details>>);

pub struct Details {
    pub at: Pos,
    pub problem: &'static Problem,
    pub arguments: Vec<Argument>,
}

#[cold]
pub fn fail<T, const N: usize>(at: Pos, problem: &'static Problem, arguments: [Argument; N]) -> Result<T> {
    Err(Fault(Some(Box::new(Details { at, problem, arguments: arguments.into() }))))
}

spirant_source::catalogue! {
    error EXPECTED: "", "expected {0}";
    error PAST_LIMIT: "", "this passes the limit of {0} {1}";
    error LONG_SOURCE: "", "the source passes the limit of 1 GiB";
    error UNSUPPORTED: "", "Spirant does not support {0}";
    error INEXPRESSIBLE: "", "Vulkan cannot express {0}";
    error POINTER_IN_BUFFER: "", "Vulkan cannot express a pointer that is kept in a buffer or an argument, without -physical-storage-buffers";
    error FORGED_POINTER: "", "Vulkan cannot express a pointer that is made from an integer, unless the kernel has made that from a pointer";
    error FORBIDDEN: "", "OpenCL C does not allow {0}";
    error NEEDS_OPTION: "", "{0} needs {1}";
    error BAD_LITERAL: "", "`{0}` is not a valid literal";
    error UNDECLARED: "", "cannot find `{0}` in this scope";
    error REDEFINED: "", "`{0}` is already defined";
    error CONFLICTING: "", "`{0}` was declared with another type";
    error UNDEFINED: "", "`{0}` is used but never defined";
    error RECURSIVE: "", "`{0}` calls itself, which OpenCL C does not allow";
    error INCOMPLETE: "", "the size of `{0}` is not known";
    error NOT_CONSTANT: "", "this is not a constant";
    error FALSE_ASSERTION: "", "this assertion does not hold";
    error CANNOT_CONVERT: "", "cannot convert `{0}` to `{1}`";
    error BAD_OPERAND: "", "`{0}` cannot be applied to `{1}`";
    error BAD_OPERANDS: "", "`{0}` cannot be applied to `{1}` and `{2}`";
    error NOT_ASSIGNABLE: "", "this cannot be changed";
    error NO_ADDRESS: "", "this has no address";
    error NO_MEMBER: "", "`{0}` has no member `{1}`";
    error LANE_COUNT: "", "`{0}` needs {1} components, but has {2}";
    error ARGUMENT_COUNT: "", "`{0}` takes {1} arguments, but has {2}";
    error NO_OVERLOAD: "", "there is no `{0}` that takes ({1})";
    error EXCESS_INITIALIZER: "", "`{0}` has no room for this initializer";
    error MISPLACED: "", "`{0}` is outside {1}";
    error REPEATED_CASE: "", "the switch already has this case";
    error PODS_DO_NOT_FIT: "", "the by-value arguments need {0} bytes of push constants, but the limit is {1}";
    warning UNUSED_VARIABLE: "", "`{0}` is never used";
}
