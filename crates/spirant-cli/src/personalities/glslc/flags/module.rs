//! The flags that say what goes into the module.

use spirant::glsl::ResourceKind;
use spirant::spirv::Goal;

use super::Value::{self, Attached, Words};
use super::source::stage;
use super::{Arguments, Flag, Invocation, Result, flags};

const BASE: Value = Words("[stage] <base>");

flags! {
    pub static MODULE = |to, from| {
        /// add lines and source
        "-g" => to.settings.has_debug_information = true;
        /// optimize for speed; s: for size; 0: not at all, which is the default
        "-O", Attached("[s | 0]") => to.settings.goal = from.choice(goal)?;
        /// keep unused resources when optimizing
        "-fpreserve-bindings" => to.settings.preserves_bindings = true;
        /// make min, max and clamp prefer the operand that is not a NaN
        "-fnan-clamp" => to.settings.options.module.nan_clamp = true;
        /// negate the y of what is assigned to gl_Position
        "-finvert-y" => to.settings.options.glsl.inverts_y = true;
        /// place vectors in blocks by HLSL's rules
        "-fhlsl-offsets" => to.settings.options.glsl.hlsl_offsets = true;
        /// drop samplers, and make each texture a combined sampler
        "-fauto-combined-image-sampler" => to.settings.options.glsl.auto_sampled_textures = true;
        /// assign the bindings that are left out
        "-fauto-bind-uniforms" => to.settings.options.link.mapping.auto_bindings = true;
        /// assign the locations that are left out
        "-fauto-map-locations" => to.settings.options.link.mapping.auto_locations = true;
        /// add to the bindings of images
        "-fimage-binding-base", BASE => base(to, from, ResourceKind::Image)?;
        /// add to the bindings of samplers
        "-fsampler-binding-base", BASE => base(to, from, ResourceKind::Sampler)?;
        /// add to the bindings of textures
        "-ftexture-binding-base", BASE => base(to, from, ResourceKind::Texture)?;
        /// add to the bindings of uniform blocks
        "-fubo-binding-base -fcbuffer-binding-base", BASE
            => base(to, from, ResourceKind::UniformBuffer)?;
        /// add to the bindings of buffer blocks
        "-fssbo-binding-base", BASE => base(to, from, ResourceKind::StorageBuffer)?;
    }
}

flags! {
    pub static UNLISTED = |to, from| {
        // These are for HLSL, and change no instruction that is made from GLSL.
        "-fuav-binding-base", BASE => base(to, from, ResourceKind::UnorderedAccess)?;
        "-fhlsl-iomap" => to.settings.maps_as_hlsl = true;
        "-fresource-set-binding" => skip_registers(from)?;
        "-fhlsl-16bit-types -fhlsl_functionality1 -fhlsl-functionality1" => ();
        "-fentry-point=", Attached("") => ();
        // Spirant's optimizer needs no room for ids that it drops again.
        "-fmax-id-bound=", Attached("") => _ = from.choice(|text| text.parse::<u32>().ok())?;
    }
}

fn goal(level: &str) -> Option<Option<Goal>> {
    match level {
        "" => Some(Some(Goal::Speed)),
        "s" => Some(Some(Goal::Size)),
        "0" => Some(None),
        _ => None,
    }
}

fn base(invocation: &mut Invocation, arguments: &mut Arguments, kind: ResourceKind) -> Result {
    let only = arguments.optional(stage);
    let word = arguments.word();
    let flag = &arguments.flag;
    let word = word.ok_or_else(|| match only {
        Some(_) => format!("Option {flag} with stage {flag} requires an offset argument"),
        None => format!("Option {flag} requires at least one argument"),
    })?;
    let base = word.parse().map_err(|_| format!("invalid offset value {word} for {flag}"))?;
    invocation.settings.binding_base(kind, only, base);
    Ok(())
}

/// Passes over `[stage] register set binding...`.
fn skip_registers(arguments: &mut Arguments) -> Result {
    arguments.optional(stage);
    let mut is_first = true;
    while is_first || arguments.has_numbered_register() {
        let [Some(_), Some(set), Some(binding)] = [(); 3].map(|()| arguments.word()) else {
            return Err(format!("Option {} requires at least 3 arguments", arguments.flag));
        };
        for (what, word) in [("set", set), ("binding", binding)] {
            word.parse::<u32>().map_err(|_| format!("Invalid {what} number: {word}"))?;
        }
        is_first = false;
    }
    Ok(())
}
