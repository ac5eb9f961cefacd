//! GLSL that was written for OpenGL, as programs of one or more stages, and what a host asks about their modules.

use std::sync::Arc;

use spirant::glsl::{Surface, stage_names, stage_of_path};
use spirant::{Compiler, Level, Lints, Options, VulkanVersion};

use super::{Target, check_compiled, glsl, host};
use crate::case::{Case, Choices, Fault, Outcome};

pub static TARGET: Target = Target {
    name: "porting",
    run,
    forms: |path| Vec::from_iter(stage_of_path(path).map(|stage| format!("ported.{}", stage_names(stage).suffix))),
    ..glsl::TARGET
};

fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let target = spirant::Target::vulkan(choices.one_of(2, &VulkanVersion::ALL).unwrap_or_default());
    let mut options = Options::default();
    options.target(target);
    options.glsl.from_opengl = Some(choices.one_of(2, &[Surface::Texture]).unwrap_or_default());
    options.glsl.includer = Some(Arc::new(glsl::Header));
    options.module.validate = false;
    if choices.flag(4, "warnings") {
        options.lints = Lints::all(Level::Warn);
    }
    let suffix = case.form.rsplit('.').next().unwrap_or_default();
    let result = Compiler::new(options).link(&glsl::units(suffix, &case.bytes));
    if let Ok(compiled) = &result
        && (compiled.modules.len() > 1 || choices.flag(4, "host"))
    {
        host::describe(&Vec::from_iter(compiled.modules.iter().map(|stage| &stage.module)), choices)?;
    }
    check_compiled(result, target, choices)
}
