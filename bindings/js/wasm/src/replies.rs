//! Results, in the shapes that `../src/results.ts` declares.

use serde::Serialize;
use spirant_bridge::spirant::Diagnostic;
use spirant_bridge::spirant::spirv::reflection::ExecutionModel;
use spirant_bridge::spirant::spirv::translation::Translation;
use spirant_bridge::{Compiled, Message, Result};

use crate::host;

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
    #[serde(flatten)]
    translation: &'a Translation,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Stage<'a> {
    Module { stage: ExecutionModel },
    Translated(Text<'a>),
}

#[derive(Serialize)]
struct Program<'a> {
    stages: Vec<Stage<'a>>,
    warnings: &'a [Message],
    included_files: Vec<&'a str>,
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}

#[cfg(feature = "full")]
pub fn module(words: &[u32]) -> String {
    host::send(bytemuck::cast_slice(words));
    json(&())
}

pub fn compiled(compiled: &Compiled) -> Result<String> {
    let mut stages = Vec::new();
    for made in &compiled.stages {
        host::send(made.module.bytes());
        let module = Stage::Module { stage: made.stage.execution_model() };
        stages.push(only(&made.translations)?.map_or(module, Stage::Translated));
    }
    let included_files = compiled.included_files.iter().map(|path| &**path).collect();
    Ok(json(&Program { stages, warnings: &compiled.warnings, included_files }))
}

pub fn translated(translations: &[Translation]) -> Result<String> {
    Ok(json(&only(translations)?))
}

/// A result holds one text, as a file does after the program's `-o`.
fn only(translations: &[Translation]) -> Result<Option<Text<'_>>> {
    if translations.len() > 1 {
        let names = Vec::from_iter(translations.iter().map(|one| format!("`{}`", one.module_entry_point)));
        let mut error = Diagnostic::error("there are several entry points");
        error.notes.push(format!("choose one of {} with `entry_point`", names.join(", ")));
        return Err(vec![error].into());
    }
    Ok(translations.first().map(|translation| Text { text: &translation.text, translation }))
}
