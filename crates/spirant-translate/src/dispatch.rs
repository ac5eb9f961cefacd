//! Hands a module to the translator for a language.

use spirant_ir::Module;

use crate::legalize::{self, Entry};
use crate::{Family, Language, Options, Result, Translation, collisions, edits};

type Translator = fn(&mut Module, &Entry, &Options) -> Result<Translation>;

const TRANSLATORS: &[(Family, Translator)] = &[
    #[cfg(feature = "wgsl")]
    (Family::Wgsl, wgsl),
    #[cfg(feature = "glsl")]
    (Family::Glsl, glsl),
    #[cfg(feature = "hlsl")]
    (Family::Hlsl, hlsl),
    #[cfg(feature = "msl")]
    (Family::Msl, msl),
];

impl Language {
    /// Whether there is such a version, and the cargo feature for it is on.
    pub fn is_available(self) -> bool {
        self.translator().is_some()
    }

    fn translator(self) -> Option<Translator> {
        TRANSLATORS.iter().find(|row| row.0 == self.family() && self.exists()).map(|row| row.1)
    }
}

/// Translates one entry point of a valid module, which is then of no further use. There is no outcome if the language
/// is not [available](Language::is_available).
pub fn translate(module: &mut Module, options: &Options) -> Option<Result<Translation>> {
    let outcome = run(options.language.translator()?, module, options);
    Some(outcome.map_err(|refusal| refusal.traced(module)))
}

fn run(translator: Translator, module: &mut Module, options: &Options) -> Result<Translation> {
    let mut entry = legalize::isolate_entry_point(module, options)?;
    let module_entry_point = entry.name.clone();
    edits::apply(module, &mut entry, &options.edits);
    let translation = translator(module, &entry, options)?;
    collisions::check(&translation.resources, options)?;
    Ok(Translation { language: options.language, stage: entry.stage, module_entry_point, ..translation })
}

#[cfg(feature = "wgsl")]
fn wgsl(module: &mut Module, entry: &Entry, options: &Options) -> Result<Translation> {
    crate::wgsl::translate(module, entry, options, &options.wgsl)
}

#[cfg(feature = "glsl")]
fn glsl(module: &mut Module, entry: &Entry, options: &Options) -> Result<Translation> {
    let mut own = options.glsl.clone();
    (own.version, own.es, own.vulkan_semantics) = match options.language {
        Language::Glsl(version) => (Some(version), Some(false), false),
        Language::Essl(version) => (Some(version), Some(true), false),
        Language::VulkanGlsl(version) => (Some(version), Some(false), true),
        Language::VulkanEssl(version) => (Some(version), Some(true), true),
        _ => (own.version, own.es, own.vulkan_semantics),
    };
    crate::glsl::translate(module, entry, options, &own)
}

#[cfg(feature = "hlsl")]
fn hlsl(module: &mut Module, entry: &Entry, options: &Options) -> Result<Translation> {
    let mut own = options.hlsl.clone();
    if let Language::Hlsl(model) = options.language {
        own.shader_model = model;
    }
    crate::hlsl::translate(module, entry, options, &own)
}

#[cfg(feature = "msl")]
fn msl(module: &mut Module, entry: &Entry, options: &Options) -> Result<Translation> {
    let mut own = options.msl.clone();
    if let Language::Msl(version) | Language::IosMsl(version) = options.language {
        own.version = version / 10 * 10000 + version % 10 * 100;
        own.ios = matches!(options.language, Language::IosMsl(_));
    }
    crate::msl::translate(module, entry, options, &own)
}
