//! The finer choices for GLSL, and its phases one by one.

pub use spirant_glsl::dialect::{StageNames, stage_names};
pub use spirant_glsl::link::{BindingShift, Mapping, ResourceKind};
pub use spirant_glsl::reflect::ReflectionOptions;
pub use spirant_glsl::{
    AssumedVersion, Backing, ConfigurationFault, Limit, Options, Profile, Recovery, RelaxedBlocks, Resources, Stages,
};
pub use spirant_source::Compatibility;

pub use crate::diagnostic::ClassicStyle;
pub use crate::source::{stage_of_path, stage_of_suffix};
use crate::{Api, Compiled, Error, Program, Source};

/// Runs all phases.
pub(crate) fn translate(sources: &[Source], options: &crate::Options) -> Result<Compiled, Error> {
    let mut program = Program::new(options);
    // Every unit is read, so that one run reports the errors of all.
    let faulty_units = sources.iter().filter(|source| !program.add(source)).count();
    let modules = match faulty_units == 0 && program.link(None) {
        true if options.glsl.target.api == Api::None => Some(Vec::new()),
        true => program.modules(),
        false => None,
    };
    Compiled::of(modules, program.take_diagnostics(), program.included_files().cloned())
}
