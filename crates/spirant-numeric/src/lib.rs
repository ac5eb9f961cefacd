//! Scalar types, and arithmetic on their values that gives the same answer on every host.

mod hex_float;
mod rounding;
mod scalar;
mod value;

pub use hex_float::{FloatLayout, HexFloat, Rounding};
pub use scalar::Scalar;
pub use value::{Arithmetic, Value};
