//! Reflection as JSON.

use spirant::Module;
#[cfg(feature = "reflection")]
use spirant::spirv::pipeline::{Pipeline, Target};
#[cfg(feature = "reflection")]
use spirant::spirv::reflection::Reflection;
use spirant::spirv::translation::Translation;

#[cfg(feature = "reflection")]
#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    module: &'a Reflection,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    translations: &'a [&'a Translation],
    #[serde(skip_serializing_if = "Option::is_none")]
    pipeline: Option<PipelineReport<'a>>,
}

#[cfg(feature = "reflection")]
#[derive(serde::Serialize)]
struct PipelineReport<'a> {
    #[serde(flatten)]
    pipeline: &'a Pipeline,
    targets: &'a [Target],
}

#[cfg(feature = "reflection")]
impl Report<'_> {
    fn json(&self) -> Result<String, String> {
        Ok(serde_json::to_string_pretty(self).map_err(|error| error.to_string())? + "\n")
    }
}

/// What `spirant reflect --json` prints: the reflection of a module, and where its translations have their resources.
/// It needs this crate's feature `reflection`.
#[cfg(feature = "reflection")]
pub fn reflection_json(module: &Module<'_>, translations: &[Translation]) -> Result<String, String> {
    let module = &spirant::spirv::reflect(module).map_err(|error| error.to_string())?;
    Report { module, translations: &Vec::from_iter(translations), pipeline: None }.json()
}

/// It needs this crate's feature `reflection`.
#[cfg(not(feature = "reflection"))]
pub fn reflection_json(_: &Module<'_>, _: &[Translation]) -> Result<String, String> {
    Err("reflection needs the feature `reflection` of spirant-build".into())
}

/// What `spirant reflect --json` prints for a pipeline. It comes with this crate's feature `reflection`.
#[cfg(feature = "reflection")]
pub fn pipeline_json(pipeline: &Pipeline, translations: &[&Translation], targets: &[Target]) -> Result<String, String> {
    Report { module: &pipeline.reflection, translations, pipeline: Some(PipelineReport { pipeline, targets }) }.json()
}
