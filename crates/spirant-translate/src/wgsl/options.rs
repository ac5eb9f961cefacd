//! What can be chosen about WGSL.

use spirant_spirv::ImageFormat;

use crate::Descriptor;

/// How to write WGSL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Declares the push constants in the `immediate` address space, which not every browser has. Otherwise they are a
    /// buffer.
    pub immediates: bool,
    /// Leaves out `enable subgroups;`. Browsers require that line, and naga 30 refuses it.
    pub implicit_subgroups: bool,
    /// The formats of storage images that are written and state none. By default each has four channels of 32 bits.
    pub texel_formats: Vec<(Descriptor, ImageFormat)>,
}
