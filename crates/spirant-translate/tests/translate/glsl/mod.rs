//! GLSL and ESSL. The settings are those of `set`, each of which stands for a field of the options.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::Origin;
use spirant::spirv::translation::glsl::{Conventions, Precision, UniformBlocks, VaryingNames};

fn set(word: &str, options: &mut TranslateOptions) -> bool {
    let options = &mut options.glsl;
    let number = |text: &str| text.parse::<u32>().unwrap();
    match word.split(':').collect::<Vec<_>>()[..] {
        ["spirv-cross"] => options.conventions = Conventions::SpirvCross,
        ["mediump"] => options.float_precision = Precision::Medium,
        ["mediump-int"] => options.int_precision = Precision::Medium,
        ["source-names"] => options.varying_names = VaryingNames::FromSource,
        ["flatten-io"] => options.flatten_io_blocks = true,
        ["separable"] => options.separate_shader_objects = true,
        ["structs"] => options.uniform_blocks = UniformBlocks::Structs,
        ["flatten"] => options.uniform_blocks = UniformBlocks::Flattened,
        ["flatten", "push-constants"] => options.flattened_blocks.push(Origin::PushConstants),
        ["push-block"] => options.push_constants_as_block = true,
        ["no-base-instance"] => options.base_instance = false,
        ["420pack"] => options.use_420pack = true,
        ["inherit"] => options.inherit_bindings = true,
        ["joined", name] => options.joined_names.push((Origin::parse("0:0+0:1").unwrap(), name.into())),
        ["wrap-arrays"] => options.wrap_inner_arrays = true,
        ["no-samplerless"] => options.samplerless_textures = false,
        ["fetch", attachment, location] => options.framebuffer_fetch.push((number(attachment), number(location))),
        ["noncoherent"] => options.noncoherent_fetch = true,
        ["views", count] => options.view_count = Some(number(count)),
        ["extension", name] => options.extensions.push(name.into()),
        ["type", name, ty] => options.variable_types.push((name.into(), ty.into())),
        ["remap", name, new, count] => options.remapped_variables.push((name.into(), new.into(), number(count))),
        ["local-in", format, name] => options.local_storage_inputs.push((format.into(), name.into())),
        ["local-out", format, name] => options.local_storage_outputs.push((format.into(), name.into())),
        _ => return false,
    }
    true
}

#[test]
fn cases() {
    crate::cases::check("glsl", set);
}
