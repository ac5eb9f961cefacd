//! What a program can use without declaring it. All of it is static data, found by name.

pub mod intrinsics;
pub mod library;
pub mod variables;

/// Which programs have a built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    Everywhere,
    /// Runtime effects need `#version 300`.
    Es3,
    Gpu,
    Compute,
    Effects,
}
