//! MSL. Beside those of [`Options::set`], the settings are `spirv-cross` for that tool's defaults, and a few that only
//! its flags have.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::Descriptor;
use spirant::spirv::translation::msl::{Binding, Options};

fn set(word: &str, options: &mut TranslateOptions) -> bool {
    let first = Descriptor { set: 0, binding: 0 };
    match word {
        "spirv-cross" => options.msl = Options::spirv_cross(),
        "dispatch-base" => options.msl.dispatch_base = true,
        "sample-mask" => options.msl.sample_mask = 0x5,
        "first-is-dynamic" => options.msl.dynamic_buffers.push((first, 2)),
        "first-is-inline" => options.msl.inline_blocks.push(first),
        "first-is-bound" => {
            let mut binding = Binding::default();
            binding.descriptor = Some(first);
            binding.count = 3;
            binding.texture = 4;
            binding.sampler = 6;
            options.msl.bindings.push(binding);
        }
        _ => return options.msl.set(word),
    }
    true
}

#[test]
fn cases() {
    crate::cases::check("msl", set);
}
