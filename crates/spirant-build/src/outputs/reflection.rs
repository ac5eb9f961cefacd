//! Reflection as JSON.

use spirant::Module;
#[cfg(feature = "reflection")]
use spirant::spirv::pipeline::{Pipeline, Target};
#[cfg(feature = "reflection")]
use spirant::spirv::reflection::Report;
use spirant::spirv::translation::Translation;

#[cfg(feature = "reflection")]
use super::json::indented;

/// What `spirant reflect --json` prints: the reflection of a module, and where its translations have their resources.
/// It needs this crate's feature `reflection`.
#[cfg(feature = "reflection")]
pub fn reflection_json(module: &Module<'_>, translations: &[Translation]) -> Result<String, String> {
    let module = &spirant::spirv::reflect(module).map_err(|error| error.to_string())?;
    indented(&Report::of_module(module, &Vec::from_iter(translations)))
}

/// It needs this crate's feature `reflection`.
#[cfg(not(feature = "reflection"))]
pub fn reflection_json(_: &Module<'_>, _: &[Translation]) -> Result<String, String> {
    Err("reflection needs the feature `reflection` of spirant-build".into())
}

/// What `spirant reflect --json` prints for a pipeline. It comes with this crate's feature `reflection`.
#[cfg(feature = "reflection")]
pub fn pipeline_json(pipeline: &Pipeline, translations: &[&Translation], targets: &[Target]) -> Result<String, String> {
    indented(&Report::of_pipeline(pipeline, translations, targets))
}
