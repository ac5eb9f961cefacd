//! What a host program asks about modules, valid or not: their pipeline, their types, and SPIRV-Cross's questions.

use spirant::bindings::{self, Interface, Language};
use spirant::spirv::{self, Module, pipeline};

use super::{Target, cross, spirv as tools};
use crate::case::{Case, Choices, Fault, Outcome};

pub static TARGET: Target = Target { name: "host", run, ..tools::BINARY };

/// A module is accepted if it is valid.
fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let Ok(module) = Module::from_bytes(&case.bytes) else { return Ok(Outcome::Refused) };
    let copies = if choices.flag(4, "twice") { 2 } else { 1 };
    describe(&vec![&module; copies], choices)?;
    cross::ask(&module, choices)?;
    let is_valid = spirv::validate(&module, &spirv::OptimizeOptions::default().validation).is_ok();
    Ok(if is_valid { Outcome::Accepted(Vec::new()) } else { Outcome::Refused })
}

/// Reflects some modules as a pipeline, and writes their types for one host.
pub fn describe(modules: &[&Module<'_>], choices: &mut Choices) -> Result<(), Fault> {
    let shaders: Vec<_> = modules.iter().map(|module| pipeline::Shader::new("a.spv", module)).collect();
    match spirv::reflect_pipeline(&shaders) {
        Ok(_) => {}
        Err(errors) if errors.is_empty() => return Err(Fault::new("no pipeline", "there is no error")),
        Err(errors) => errors.iter().for_each(|error| _ = error.to_string()),
    }
    let interface = |module: &&Module<'_>| Interface::new("a.spv", module, &[]).map_err(|error| error.to_string());
    let interfaces: Vec<_> = modules.iter().flat_map(interface).collect();
    let language = choices.one_of(1, Language::NAMED).map_or(Language::Rust, |(_, language)| language);
    let code = bindings::generate(&interfaces, &language.into());
    // A shader's names may be any text, and must stay names.
    match code.chars().find(|&character| character.is_control() && character != '\n') {
        Some(character) => Err(Fault::new("host types", format!("they have a control character\n{character:?}"))),
        None => Ok(()),
    }
}
