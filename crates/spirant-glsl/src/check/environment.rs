//! What GLSL has and Vulkan does not (`GL_KHR_vulkan_glsl`). glslang lets these through, for tools that translate its
//! modules further.

use spirant_source::Pos;
use spirant_tree::Format;
use spirant_tree::*;

use super::problems::*;
use super::{Checker, Rules};
use crate::report::problems::MemoryModelTooNew;

impl Checker {
    /// Makes the module use the Vulkan memory model, for the sake of what is at `at`.
    pub fn need_memory_model(&mut self, at: Pos) {
        let is_first = !self.shader.modes.flags.contains(ModeFlags::VULKAN_MEMORY_MODEL);
        if is_first && self.context.lacks_memory_model() {
            self.context.report(at, MemoryModelTooNew);
        }
        self.shader.modes.flags |= ModeFlags::VULKAN_MEMORY_MODEL;
    }
}

impl Rules<'_> {
    fn enforces_vulkan(&self) -> bool {
        self.context.options.enforces_environment && self.context.is_vulkan()
    }

    pub fn check_texture_in_environment(&mut self, at: Pos, texture: Texture) {
        if texture.dim == Dim::Rect && self.enforces_vulkan() {
            self.report(at, RectangleTexture { ty: Spelt::Basic(Type::Texture(texture)) })
                .note("use a 2D one, with `texelFetch` or a sampler that has unnormalized coordinates");
        }
    }

    /// For a uniform or a buffer.
    pub fn check_resource_in_environment(&mut self, at: Pos, ty: Type) {
        if !self.enforces_vulkan() {
            return;
        }
        if self.tree.dimensions(ty).count() > 1 {
            self.report(at, ResourceDimensions).note("declare one dimension, and compute the index");
        } else if self.tree.struct_of(ty).is_some()
            && !self.context.is_relaxed_vulkan()
            && self.tree.contains_opaque(ty)
        {
            self.report(at, OpaqueInStruct).note("declare each as a uniform of its own");
        }
    }

    /// Texels of 64 bits go with formats of 64 bits, and with no others.
    pub fn check_format_in_environment(&mut self, at: Pos, image: Texture, format: Format) {
        if (image.sampled.bits() == 64) != matches!(format, Format::R64i | Format::R64ui) && self.enforces_vulkan() {
            self.report(at, FormatWidth { format: format.name(), ty: Spelt::Basic(Type::Texture(image)) });
        }
    }

    pub fn check_modes_in_environment(&mut self, at: Pos, modes: &Modes) {
        if modes.flags.contains(ModeFlags::PIXEL_CENTER_INTEGER) && self.enforces_vulkan() {
            self.report(at, IntegerPixelCenter).note("subtract 0.5 from `gl_FragCoord.xy`");
        }
    }
}
