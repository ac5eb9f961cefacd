//! Reflection as one document.

use super::pipeline::{Pipeline, Target};
use super::reflection::Reflection;
use super::translation::Translation;

/// It serializes as `spirant reflect --json` prints it.
#[derive(Debug, serde::Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    module: &'a Reflection,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    translations: &'a [&'a Translation],
    #[serde(skip_serializing_if = "Option::is_none")]
    pipeline: Option<PipelineReport<'a>>,
}

#[derive(Debug, serde::Serialize)]
struct PipelineReport<'a> {
    #[serde(flatten)]
    pipeline: &'a Pipeline,
    targets: &'a [Target],
}

impl<'a> Report<'a> {
    /// What a module declares, and where its translations have their resources.
    pub fn of_module(module: &'a Reflection, translations: &'a [&'a Translation]) -> Self {
        Self { module, translations, pipeline: None }
    }

    /// The same for all the modules of a pipeline, with what a host creates for it.
    pub fn of_pipeline(pipeline: &'a Pipeline, translations: &'a [&'a Translation], targets: &'a [Target]) -> Self {
        Self { module: &pipeline.reflection, translations, pipeline: Some(PipelineReport { pipeline, targets }) }
    }
}
