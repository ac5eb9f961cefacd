//! The jobs that take shaders.

use std::sync::Arc;

use spirant::spirv::translation::Translation;
use spirant::{CompiledStage, Compiler, Includer, Level, Lints, Source, Target};

use crate::{CompileOptions, Error, Input, Message, Result, words};

/// What a compilation without errors gives.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// In pipeline order. There is one unless several stages were linked, and none after [`check`].
    pub stages: Vec<CompiledStage>,
    /// In the order in which they were found.
    pub warnings: Vec<Message>,
    /// The files that `#include` read, in the order of their paths.
    pub included_files: Vec<Arc<str>>,
}

impl Compiled {
    /// The module of the first stage.
    pub fn spirv(&self) -> &[u8] {
        self.stages.first().map_or(&[], |first| first.module.bytes())
    }

    /// What `to` asked for, of the first stage: one for each entry point. Only OpenCL C has several of those.
    pub fn translations(&self) -> &[Translation] {
        self.stages.first().map_or(&[], |first| &first.translations)
    }
}

impl From<spirant::Compiled> for Compiled {
    fn from(spirant::Compiled { modules, warnings, included_files, .. }: spirant::Compiled) -> Self {
        Self { stages: modules, warnings: Message::all(warnings), included_files }
    }
}

/// Compiles a shader in any language to SPIR-V, and on to the language that `to` names. Several inputs are linked as
/// one program in GLSL. Without an `includer`, no file can be included.
pub fn compile(
    inputs: &[Input<'_>],
    options: &CompileOptions,
    includer: Option<Arc<dyn Includer>>,
) -> Result<Compiled> {
    let (sources, options) = prepare(inputs, options, includer)?;
    if options.glsl.target == Target::NONE {
        return Err(Error::in_options("there is no SPIR-V for the target `none`; use `check`"));
    }
    Ok(Compiler::new(options).link(&sources)?.into())
}

/// Only reports, as `spirant check` does: it warns of all the likely bugs that `lints` does not allow.
pub fn check(inputs: &[Input<'_>], options: &CompileOptions, includer: Option<Arc<dyn Includer>>) -> Result<Compiled> {
    let (sources, mut options) = prepare(inputs, options, includer)?;
    options.lints = options.lints.or(Lints::all(Level::Warn));
    Ok(Compiled { stages: Vec::new(), ..Compiler::new(options).link(&sources)?.into() })
}

/// The text of a shader in GLSL after preprocessing.
pub fn preprocess(input: Input<'_>, options: &CompileOptions, includer: Option<Arc<dyn Includer>>) -> Result<String> {
    let (sources, options) = prepare(&[input], options, includer)?;
    Ok(Compiler::new(options).preprocess(&sources[0])?)
}

fn prepare(
    inputs: &[Input<'_>],
    given: &CompileOptions,
    includer: Option<Arc<dyn Includer>>,
) -> Result<(Vec<Source>, spirant::Options)> {
    if inputs.is_empty() {
        return Err(Error::in_options("there is no shader"));
    }
    let mut options = given.resolve().map_err(Error::in_options)?;
    options.glsl.includer = Some(includer.unwrap_or_else(|| given.includer(|_| None)));
    options.link.validate_io |= inputs.len() > 1;
    Ok((inputs.iter().map(|input| source(input, given.stage.as_deref())).collect::<Result<_>>()?, options))
}

fn source(input: &Input<'_>, stage: Option<&str>) -> Result<Source> {
    let text = spirant::decode(input.bytes);
    let stated = stage.map(words::source_kind).transpose().map_err(Error::in_options)?;
    let named = || spirant::SourceKind::of_name(input.name.as_ref());
    let shadertoy = || spirant::glsl::is_shadertoy(&text).then(|| spirant::Stage::Fragment.into());
    let kind = stated.or_else(named).or_else(shadertoy).ok_or_else(|| {
        Error::in_options(format!("`{}` does not tell the stage: give a name like sky.frag, or `stage`", input.name))
    })?;
    let mut source = Source::decoded(kind, input.name, text);
    source.is_trusted = input.is_trusted;
    Ok(source)
}
