//! What can be chosen about WGSL.

/// How to write WGSL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Declares the push constants in the `immediate` address space, which not every browser has. Otherwise they are a
    /// buffer.
    pub immediates: bool,
}
