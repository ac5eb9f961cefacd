//! GLSL and ESSL. The settings are those of `Options::set`, and those here for the other fields.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::Origin;
use spirant::spirv::translation::glsl::{Conventions, Precision};

fn set(word: &str, options: &mut TranslateOptions) -> bool {
    let options = &mut options.glsl;
    let number = |text: &str| text.parse::<u32>().unwrap();
    match word.split(':').collect::<Vec<_>>()[..] {
        ["spirv-cross"] => options.conventions = Conventions::SpirvCross,
        ["mediump-int"] => options.int_precision = Precision::Medium,
        ["flatten", "push-constants"] => options.flattened_blocks.push(Origin::PushConstants),
        ["joined", name] => options.joined_names.push((Origin::parse("0:0+0:1").unwrap(), name.into())),
        ["wrap-arrays"] => options.wrap_inner_arrays = true,
        ["no-samplerless"] => options.samplerless_textures = false,
        ["remap", name, new, count] => options.remapped_variables.push((name.into(), new.into(), number(count))),
        ["local-in", format, name] => options.local_storage_inputs.push((format.into(), name.into())),
        ["local-out", format, name] => options.local_storage_outputs.push((format.into(), name.into())),
        _ => return options.set(word),
    }
    true
}

#[test]
fn cases() {
    crate::cases::check("glsl", set);
}
