//! The flags for GLSL and ESSL.

use spirant::spirv::translation::glsl::UniformBlocks;

use super::Flag;
use crate::personalities::table::flags;

flags! {
    pub static FLAGS = |to, from| {
        /// the number after #version; the default is the source's
        "--version", "<number>" => to.options.glsl.version = Some(from.number()?);
        /// write ESSL
        "--es" => to.options.glsl.es = Some(true);
        /// write desktop GLSL
        "--no-es" => to.options.glsl.es = Some(false);
        /// write Vulkan's dialect
        "-V --vulkan-semantics" => to.options.glsl.vulkan_semantics = true;
        /// require another extension
        "--extension", "<name>" => to.options.glsl.extensions.push(from.text()?);
        /// declare each uniform block as an array of vectors
        "--flatten-ubo" => to.options.glsl.uniform_blocks = UniformBlocks::Flattened;
        /// declare each uniform block as a uniform that is a struct
        "--glsl-emit-ubo-as-plain-uniforms" => to.options.glsl.uniform_blocks = UniformBlocks::Structs;
        /// declare the push constants as a uniform block
        "--glsl-emit-push-constant-as-ubo" => to.options.glsl.push_constants_as_block = true;
        /// declare the members of blocks between stages as variables
        "--glsl-force-flattened-io-blocks" => to.options.glsl.flatten_io_blocks = true;
        /// declare no arrays of arrays
        "--flatten-multidimensional-arrays" => to.options.glsl.wrap_inner_arrays = true;
        /// write another name, such as gl_LastFragDepthARM, for an input attachment, and do not declare it
        "--remap", "<name> <new> <components>" =>
            to.options.glsl.remapped_variables.push((from.text()?, from.text()?, from.number()?));
        /// read an input or an input attachment from pixel local storage
        "--pls-in", "<format> <name>" => to.options.glsl.local_storage_inputs.push((from.text()?, from.text()?));
        /// write an output to pixel local storage
        "--pls-out", "<format> <name>" => to.options.glsl.local_storage_outputs.push((from.text()?, from.text()?));
        /// declare gl_PerVertex
        "--separate-shader-objects" => to.options.glsl.separate_shader_objects = true;
        /// read an input attachment from the framebuffer
        "--glsl-remap-ext-framebuffer-fetch", "<attachment> <location>" =>
            to.options.glsl.framebuffer_fetch.push((from.number()?, from.number()?));
        /// make those reads noncoherent
        "--glsl-ext-framebuffer-fetch-noncoherent" => to.options.glsl.noncoherent_fetch = true;
        /// how many views GL_OVR_multiview2 draws
        "--glsl-ovr-multiview-view-count", "<count>" => to.options.glsl.view_count = Some(from.number()?);
        /// in Vulkan's dialect, add a sampler for images that are fetched from
        "--vulkan-glsl-disable-ext-samplerless-texture-functions" => to.options.glsl.samplerless_textures = false;
        /// give an image that is joined with a sampler the binding of that image
        "--combined-samplers-inherit-bindings" => to.options.glsl.inherit_bindings = true;
        /// take the base instance as 0
        "--no-support-nonzero-baseinstance" => to.options.glsl.base_instance = false;
        /// state no bindings before GLSL 4.20
        "--no-420pack-extension" => to.options.glsl.use_420pack = false;
        /// declare a resource with another type, such as samplerExternalOES
        "--remap-variable-type", "<name> <type>" => to.options.glsl.variable_types.push((from.text()?, from.text()?));
        /// give storage images only the qualifiers that the module has, which is always so
        "--disable-storage-image-qualifier-deduction" => ();
    }
}
