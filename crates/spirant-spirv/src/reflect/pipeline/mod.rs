//! The stages of one pipeline together: what a host creates for them, and whether they agree.
//!
//! The sections that rules cite are those of the Vulkan specification. Only what a stage's code uses can disagree,
//! except at inputs, whose declarations Vulkan matches too.

mod blocks;
mod constants;
mod error;
mod fixed_function;
mod locations;
mod merge;
mod model;
mod push_constants;
mod sets;
mod stages;
mod table;
mod varyings;

use self::blocks::Blocks;
pub use self::error::*;
use self::locations::Interface;
pub use self::model::*;
use super::index::Index;
use super::types::Types;
use super::{Reflection, describe};
use crate::ExecutionModel;
use crate::read::{Module, ReadError};

/// A module that has stages of a pipeline.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// What errors and reports call it.
    pub file: &'a str,
    /// It need not be valid.
    pub module: &'a Module<'a>,
    /// Takes only the entry points of this name.
    pub entry_point: Option<&'a str>,
    /// Takes only the entry points of this stage.
    pub stage: Option<ExecutionModel>,
}

impl<'a> Shader<'a> {
    /// All the entry points of a module.
    pub fn new(file: &'a str, module: &'a Module<'a>) -> Self {
        Self { file, module, entry_point: None, stage: None }
    }

    fn allows(&self, name: &str, stage: ExecutionModel) -> bool {
        self.entry_point.is_none_or(|wanted| wanted == name) && self.stage.is_none_or(|wanted| wanted == stage)
    }
}

/// An entry point that is a stage of the pipeline.
struct Entry<'a> {
    file: &'a str,
    stage: ExecutionModel,
    /// Its index in the merged reflection.
    index: usize,
    interface: Interface,
}

impl Entry<'_> {
    fn has(&self, what: impl Into<String>) -> Claim {
        Claim { file: self.file.into(), has: what.into() }
    }
}

/// The stages, in their order, and all that their modules declare.
struct Program<'a> {
    reflection: Reflection,
    entries: Vec<Entry<'a>>,
    /// For each entry point of the reflection, its index in `entries` if it is a stage.
    positions: Vec<Option<usize>>,
}

impl<'a> Program<'a> {
    /// The stages among some entry points.
    fn users(&self, used_by: &[usize]) -> impl Iterator<Item = &Entry<'a>> {
        used_by.iter().filter_map(|&index| Some(&self.entries[self.positions[index]?]))
    }
}

/// Describes the pipeline that some modules make, in whatever order they are given. There is at least one error if they
/// make none.
pub fn reflect_pipeline(shaders: &[Shader<'_>]) -> Result<Pipeline, Vec<PipelineError>> {
    let mut merger = merge::Merger::default();
    let mut entries = Vec::new();
    let mut constants = constants::Constants::default();
    let mut errors = Vec::new();
    for shader in shaders {
        let file = || shader.file.to_owned();
        let (reflection, own) = read(shader, merger.entry_point_count())
            .map_err(|error| vec![PipelineError::Unreadable { file: file(), error }])?;
        if own.is_empty() {
            return Err(vec![PipelineError::NoEntryPoint { file: file() }]);
        }
        constants.add(&reflection.spec_constants, &own, &mut errors);
        merger.add(reflection);
        entries.extend(own);
    }
    let reflection = merger.finish();
    stages::order(&mut entries, &reflection).map_err(|error| vec![error])?;

    let mut positions = vec![None; reflection.entry_points.len()];
    for (position, entry) in entries.iter().enumerate() {
        positions[entry.index] = Some(position);
    }
    let program = Program { reflection, entries, positions };
    let mut blocks = Blocks::new(&program.reflection.structs);
    varyings::check(&program.entries, &mut errors);
    let stage = |entry: &Entry<'_>| Stage { stage: entry.stage, file: entry.file.into(), entry_point: entry.index };
    let pipeline = Pipeline {
        stages: program.entries.iter().map(stage).collect(),
        set_layouts: sets::layouts(&program, &mut blocks, &mut errors),
        push_constant_ranges: push_constants::ranges(&program, &mut blocks, &mut errors),
        vertex_attributes: fixed_function::vertex_attributes(&program.entries, &mut errors),
        color_outputs: fixed_function::color_outputs(&program.entries, &mut errors),
        specialization: constants.finish(),
        reflection: Reflection::default(),
    };
    errors.extend(blocks.check_work().err().map(PipelineError::TooLarge));
    if errors.is_empty() { Ok(Pipeline { reflection: program.reflection, ..pipeline }) } else { Err(errors) }
}

/// A module's reflection and its stages. Its first entry point will have the index `first`.
fn read<'a>(shader: &Shader<'a>, first: usize) -> Result<(Reflection, Vec<Entry<'a>>), ReadError> {
    let index = Index::new(shader.module)?;
    let mut types = Types::new(&index);
    let users = index.users(shader.module);
    let mut entries = Vec::new();
    for (number, &entry) in index.entry_points.iter().enumerate() {
        let stage = ExecutionModel(entry.word(1));
        if shader.allows(&entry.string(3), stage) {
            let is_used = |id| users.get(&id).is_some_and(|users| users.binary_search(&number).is_ok());
            let interface = Interface::of(&index, &mut types, entry, is_used);
            entries.push(Entry { file: shader.file, stage, index: first + number, interface });
        }
    }
    Ok((describe(&index, types, &users)?, entries))
}
