//! The flags for MSL.

use spirant::spirv::translation::msl::{Input, Options};
use spirant::spirv::translation::{Descriptor, Language};

use super::{Arguments, Flag, Result};
use crate::personalities::table::flags;

flags! {
    pub static FLAGS = |to, from| {
        /// write MSL
        "--msl --metal" => to.options.language = Language::AnyMsl;
        /// the version, from 20000 for 2.0 to 30200
        "--msl-version", "<MMmmpp>" => to.options.msl.version = version(from)?;
        /// write for iOS
        "--msl-ios" => to.options.msl.ios = true;
        /// use each binding as the index
        "--msl-decoration-binding" => to.options.msl.bindings_as_indices = true;
        /// what the sampler of a combined image and sampler is named with
        "--msl-combined-sampler-suffix", "<suffix>" => to.options.msl.sampler_suffix = from.text()?;
        /// make an argument buffer of each set
        "--msl-argument-buffers" => to.options.msl.argument_buffers = true;
        /// the same; the text is the same for both tiers
        "--msl-argument-buffers-tier", "<tier>" => to.options.msl.argument_buffers = tier(from)?;
        /// keep a set out of argument buffers
        "--msl-discrete-descriptor-set", "<set>" => to.options.msl.discrete_sets.push(from.number()?);
        /// put an argument buffer in the device address space
        "--msl-device-argument-buffer", "<set>" => to.options.msl.device_sets.push(from.number()?);
        /// declare unused resources in argument buffers
        "--msl-force-active-argument-buffer-resources" => to.options.msl.keeps_unused_arguments = true;
        /// put a uniform block within its argument buffer
        "--msl-inline-uniform-block", "<set> <binding>" => to.options.msl.inline_blocks.push(descriptor(from)?);
        /// add a dynamic offset to a buffer in an argument buffer
        "--msl-dynamic-buffer", "<set> <binding>" => add_dynamic_buffer(&mut to.options.msl, descriptor(from)?);
        /// declare texel buffers as texture_buffer
        "--msl-texture-buffer-native" => to.options.msl.native_texel_buffers = true;
        /// declare 1D images as 2D textures
        "--msl-texture-1d-as-2d" => to.options.msl.textures_1d_as_2d = true;
        /// fence a texture that is written before each read of it
        "--msl-readwrite-texture-fences" => to.options.msl.texture_fences = true;
        /// the alignment of the rows of images with atomics
        "--msl-r32ui-linear-texture-align", "<bytes>" => to.options.msl.row_alignment = from.number()?;
        /// the function constant that overrides it
        "--msl-r32ui-linear-texture-align-constant-id", "<id>" =>
            to.options.msl.row_alignment_constant = from.number()?;
        /// read input attachments from the framebuffer
        "--msl-framebuffer-fetch" => to.options.msl.framebuffer_fetch = true;
        /// input attachments have layers
        "--msl-arrayed-subpass-input" => to.options.msl.layered_attachments = true;
        /// what is supplied for an input: any32, any16, u16, u8 or other, and its components
        "--msl-shader-input", "<location> <format> <size>" => to.options.msl.inputs.push(input(from)?);
        /// the same, with the rate `vertex`
        "--msl-add-shader-input", "<location> <format> <size> <rate>" => to.options.msl.inputs.push(rated(from)?);
        /// write no varyings for clip distances
        "--msl-no-clip-distance-user-varying" => to.options.msl.clip_distance_varyings = false;
        /// give each color output four components
        "--msl-pad-fragment-output" => to.options.msl.pads_colors = true;
        /// the color outputs to keep
        "--msl-enable-frag-output-mask", "<mask>" => to.options.msl.color_mask = mask(from)?;
        /// write no depth
        "--msl-disable-frag-depth-builtin" => to.options.msl.depth_output = false;
        /// write no stencil reference
        "--msl-disable-frag-stencil-ref-builtin" => to.options.msl.stencil_output = false;
        /// the samples that a fragment may cover
        "--msl-additional-fixed-sample-mask", "<mask>" => to.options.msl.sample_mask = mask(from)?;
        /// shade each sample
        "--msl-force-sample-rate-shading" => to.options.msl.shades_samples = true;
        /// ask Metal whether an invocation is a helper, as is always done
        "--msl-no-manual-helper-invocation-updates" => ();
        /// add the origin of the grid to the number of each workgroup
        "--msl-dispatch-base" => to.options.msl.dispatch_base = true;
        /// the index of the view is that of the device
        "--msl-view-index-from-device-index" => to.options.msl.view_is_device = true;
        /// on iOS, use SIMD-groups and not quad-groups
        "--msl-ios-use-simdgroup-functions" => to.options.msl.ios_simd_groups = true;
        /// make each invocation a subgroup of its own
        "--msl-emulate-subgroups" => to.options.msl.emulates_subgroups = true;
        /// the size of subgroups, or 0 for Metal's
        "--msl-fixed-subgroup-size", "<size>" =>
            to.options.msl.subgroup_size = Some(from.number()?).filter(|&size| size != 0);
    }
}

fn version(from: &mut Arguments) -> Result<u32> {
    from.parsed("a version from 20000 to 30200", |text| text.parse().ok().filter(|it| (20000..30300).contains(it)))
}

fn tier(from: &mut Arguments) -> Result<bool> {
    from.parsed("0 or 1", |text| matches!(text, "0" | "1").then_some(true))
}

fn mask(from: &mut Arguments) -> Result<u32> {
    from.parsed("a hexadecimal mask", |text| u32::from_str_radix(text.trim_start_matches("0x"), 16).ok())
}

fn descriptor(from: &mut Arguments) -> Result<Descriptor> {
    Ok(Descriptor { set: from.number()?, binding: from.number()? })
}

fn add_dynamic_buffer(options: &mut Options, descriptor: Descriptor) {
    options.argument_buffers = true;
    options.dynamic_buffers.push((descriptor, options.dynamic_buffers.len() as u32));
}

fn input(from: &mut Arguments) -> Result<Input> {
    let mut input = Input::default();
    input.location = from.number()?;
    input.is_unsigned = matches!(from.text()?.as_str(), "u8" | "u16");
    input.components = from.number()?;
    Ok(input)
}

fn rated(from: &mut Arguments) -> Result<Input> {
    let input = input(from)?;
    from.parsed("the rate `vertex`", |text| (text == "vertex").then_some(input))
}
