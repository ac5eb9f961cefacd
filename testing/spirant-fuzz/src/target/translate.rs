//! The translators, on the valid modules that mutants of GLSL and of assembly give.

use spirant::spirv::translation::{Family, Language};
use spirant::spirv::{self, Module, TranslateError, TranslateOptions};

use super::spirv::{GOALS, TEXT, optimize};
use super::{MOST_OPTIMIZED_WORDS, Target, glsl};
use crate::case::{Choices, Fault, Outcome};

pub static FROM_GLSL: Target = Target {
    name: "translate-glsl",
    run: |case, choices| translate((glsl::TARGET.run)(case, choices)?, choices),
    ..glsl::TARGET
};

pub static FROM_TEXT: Target =
    Target { name: "translate-spirv", run: |case, choices| translate((TEXT.run)(case, choices)?, choices), ..TEXT };

/// A language with its newest version, which plain options take.
const FAMILIES: [(Family, Language); 4] = [
    (Family::Wgsl, Language::Wgsl),
    (Family::Glsl, Language::VulkanGlsl(460)),
    (Family::Hlsl, Language::Hlsl(68)),
    (Family::Msl, Language::Msl(32)),
];

type Switch = (&'static str, fn(&mut TranslateOptions));

const SWITCHES: &[Switch] = &[
    ("flip y", |options| options.flip_y = true),
    ("fix clip space", |options| options.fix_clip_space = true),
    ("immediates", |options| options.wgsl.immediates = true),
    ("flat blocks", |options| options.glsl.flatten_io_blocks = true),
    ("separable", |options| options.glsl.separate_shader_objects = true),
    ("SPIRV-Cross's HLSL", |options| options.hlsl = spirv::translation::hlsl::Options::spirv_cross()),
    ("16-bit HLSL", |options| options.hlsl.native_16bit_types = true),
    ("argument buffers", |options| options.msl.argument_buffers = true),
];

/// Translates an accepted module into one version of each language. A refusal is as good as a text.
fn translate(outcome: Outcome, choices: &mut Choices) -> Result<Outcome, Fault> {
    let Outcome::Accepted(mut words) = outcome else { return Ok(outcome) };
    if words.is_empty() || words.len() > MOST_OPTIMIZED_WORDS {
        return Ok(Outcome::Refused);
    }
    let is_valid = |module| spirv::validate(&module, &spirv::OptimizeOptions::default().validation).is_ok();
    if !Module::from_words(&words).is_ok_and(is_valid) {
        return Ok(Outcome::Refused);
    }
    if let Some(goal) = choices.one_of(3, &GOALS) {
        words = optimize(&words, &goal.into())?.unwrap_or(words);
    }
    let module = Module::from_words(&words).map_err(|error| Fault::new("unreadable module", error))?;
    let mut options = TranslateOptions::default();
    SWITCHES.iter().filter(|(name, _)| choices.flag(8, name)).for_each(|(_, set)| set(&mut options));
    for (family, newest) in FAMILIES {
        let versions: Vec<_> = Language::all().filter(|language| language.family() == family).collect();
        options.language = choices.one_of(1, &versions).unwrap_or(newest);
        match spirv::translate(&module, &options) {
            Ok(translation) if translation.text.is_empty() => return Err(Fault::new("no text", options.language)),
            Err(TranslateError::Invalid(error)) => return Err(Fault::new("valid, but not translated", error)),
            Ok(_) => {}
            Err(refusal) => _ = refusal.to_string(),
        }
    }
    Ok(Outcome::Accepted(words))
}
