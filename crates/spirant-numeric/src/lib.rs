//! Scalar types, and arithmetic on their values that gives the same answer on every host.

mod scalar;
mod value;

pub use scalar::Scalar;
pub use value::{Arithmetic, Value};
