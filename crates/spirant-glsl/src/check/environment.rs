//! What GLSL has and Vulkan does not. glslang lets these through, for tools that translate its modules further.

use spirant_source::Pos;
use spirant_tree::Format;
use spirant_tree::*;

use super::Checker;
use crate::report::problems::MEMORY_MODEL_TOO_NEW;

spirant_source::catalogue! {
    error RECTANGLE: "", "Vulkan has no rectangle textures, so no `{0}`";
    error RESOURCE_DIMENSIONS: "", "Vulkan binds arrays of resources, but no arrays of arrays";
    error OPAQUE_IN_STRUCT: "", "Vulkan has no uniform structs of samplers or images";
    error INTEGER_PIXEL_CENTER: "", "in Vulkan the centre of a pixel is always at a half, so there is no `pixel_center_integer`";
    error FORMAT_WIDTH: "", "in Vulkan the format `{0}` does not go with `{1}`";

}

impl Checker {
    fn enforces_vulkan(&self) -> bool {
        self.context.options.enforces_environment && self.context.is_vulkan()
    }

    pub fn check_texture_in_environment(&mut self, at: Pos, texture: Texture) {
        if texture.dim == Dim::Rect && self.enforces_vulkan() {
            report!(self, at, RECTANGLE, self.spell_basic(Type::Texture(texture)))
                .note("use a 2D one, with `texelFetch` or a sampler that has unnormalized coordinates");
        }
    }

    /// For a uniform or a buffer.
    pub fn check_resource_in_environment(&mut self, at: Pos, ty: Type) {
        if !self.enforces_vulkan() {
            return;
        }
        if self.tree.dimensions(ty).count() > 1 {
            report!(self, at, RESOURCE_DIMENSIONS).note("declare one dimension, and compute the index");
        } else if self.tree.struct_of(ty).is_some()
            && !self.context.is_relaxed_vulkan()
            && self.tree.contains_opaque(ty)
        {
            report!(self, at, OPAQUE_IN_STRUCT).note("declare each as a uniform of its own");
        }
    }

    /// Texels of 64 bits go with formats of 64 bits, and with no others.
    pub fn check_format_in_environment(&mut self, at: Pos, image: Texture, format: Format) {
        if (image.sampled.bits() == 64) != matches!(format, Format::R64i | Format::R64ui) && self.enforces_vulkan() {
            report!(self, at, FORMAT_WIDTH, format.name(), self.spell_basic(Type::Texture(image)));
        }
    }

    /// Makes the module use the Vulkan memory model, for the sake of what is at `at`.
    pub fn need_memory_model(&mut self, at: Pos) {
        let is_first = !self.shader.modes.flags.contains(ModeFlags::VULKAN_MEMORY_MODEL);
        if is_first && self.context.lacks_memory_model() {
            report!(self, at, MEMORY_MODEL_TOO_NEW);
        }
        self.shader.modes.flags |= ModeFlags::VULKAN_MEMORY_MODEL;
    }

    pub fn check_modes_in_environment(&mut self, at: Pos, modes: &Modes) {
        if modes.flags.contains(ModeFlags::PIXEL_CENTER_INTEGER) && self.enforces_vulkan() {
            report!(self, at, INTEGER_PIXEL_CENTER).note("subtract 0.5 from `gl_FragCoord.xy`");
        }
    }
}
