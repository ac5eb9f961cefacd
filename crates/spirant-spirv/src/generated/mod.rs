//! The output of `cargo xtask grammar`.

#[rustfmt::skip]
#[allow(non_upper_case_globals, reason = "constants are spelt as in the specification")]
pub mod constants;
#[rustfmt::skip]
pub mod tables;
