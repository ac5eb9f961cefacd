//! The finer choices for GLSL, and its phases one by one.

pub use spirant_glsl::dialect::{StageNames, stage_names};
pub use spirant_glsl::link::{BindingShift, Mapping, ResourceKind};
pub use spirant_glsl::opengl::shadertoy::is_shadertoy;
pub use spirant_glsl::reflect::ReflectionOptions;
pub use spirant_glsl::{
    AssumedVersion, Backing, ConfigurationFault, Limit, Options, Profile, Recovery, RelaxedBlocks, Resources, Surface,
};
pub use spirant_source::Compatibility;

pub use crate::diagnostic::ClassicStyle;
pub use crate::source::{stage_of_path, stage_of_suffix};
use crate::{Api, Compiled, Error, Program, Source, Stage, Target};

/// All stages, in the order in which [`Stage`] has them.
pub fn stages() -> impl Iterator<Item = Stage> {
    spirant_glsl::Stages::all().names().map(|names| names.stage)
}

/// Runs all phases.
pub(crate) fn translate(sources: &[Source], options: &crate::Options) -> Result<Compiled, Error> {
    let mut program = Program::new(options);
    // Every unit is read, so that one run reports the errors of all.
    let fragments = sources.iter().filter(|source| source.stage == Stage::Fragment).count();
    let is_whole = fragments == 1 && !options.glsl.compile_only;
    let added = sources.iter().map(|source| program.add_unit(source, is_whole)).fold(Ok(()), Result::and);
    let linked = added.and_then(|()| program.link(None));
    let modules =
        linked.and_then(|()| if options.glsl.target.api == Api::None { Ok(Vec::new()) } else { program.modules() });
    let compiled = Compiled::of(modules.ok(), program.take_diagnostics(), program.included_files().cloned())?;
    Ok(Compiled { is_from_opengl: program.is_from_opengl(), ..compiled })
}

/// The target for which a module must be valid. No API takes a library as it is.
pub(crate) fn validation_target(options: &Options) -> Target {
    if options.compile_only { Target::NONE.with_spirv(options.target.spirv) } else { options.target }
}
