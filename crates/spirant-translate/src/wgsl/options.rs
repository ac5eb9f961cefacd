//! What can be chosen about WGSL.

use spirant_spirv::ImageFormat;

use super::texture::format_named;
use crate::{Descriptor, Origin};

/// How to write WGSL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Declares the push constants in the `immediate` address space, which not every browser has. Otherwise they are a
    /// buffer.
    pub immediates: bool,
    /// Leaves out `enable subgroups;`. Browsers require that line, and naga 30 refuses it.
    pub implicit_subgroups: bool,
    /// Promises that depth textures and integer textures have one level. WGSL can compare or gather only at the first,
    /// so sampling that may reach another is otherwise refused.
    pub single_level_textures: bool,
    /// The formats of storage images that are written and state none. By default each has four channels of 32 bits.
    pub texel_formats: Vec<(Descriptor, ImageFormat)>,
}

impl Options {
    /// Takes a setting as the command line spells it, such as `immediates` or `format:0:1=rgba8unorm`.
    /// Says whether there is such a setting.
    #[must_use]
    pub fn set(&mut self, setting: &str) -> bool {
        match setting {
            "immediates" => self.immediates = true,
            "implicit-subgroups" => self.implicit_subgroups = true,
            "single-level-textures" => self.single_level_textures = true,
            _ if let Some((origin, name)) = setting.strip_prefix("format:").and_then(|rest| rest.split_once('='))
                && let Some(Origin::Descriptor(descriptor)) = Origin::parse(origin)
                && let Some(format) = format_named(name) =>
            {
                self.texel_formats.push((descriptor, format));
            }
            _ => return false,
        }
        true
    }
}
