//! The linker, on a module beside itself and beside one that imports what it exports.

use spirant::spirv::{self, LinkError, LinkOptions, Module};

use super::{Medium, Target, spirv as tools};
use crate::case::{Case, Choices, Fault, Outcome};

pub static TARGET: Target = Target {
    name: "spirv-link",
    medium: Medium::Binary,
    run,
    forms: tools::BINARY.forms,
    tests: &[],
    frames: |_| Vec::new(),
    producers: tools::BINARY.producers,
};

const OTHER: &str = r#"
    OpCapability Shader
    OpCapability Linkage
    OpMemoryModel Logical GLSL450
    OpDecorate %foo LinkageAttributes "foo" Import
    OpDecorate %bar LinkageAttributes "bar" Export
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %foo = OpFunction %void None %action
    OpFunctionEnd
    %bar = OpFunction %void None %action
    %start = OpLabel
    %call = OpFunctionCall %void %foo
    OpReturn
    OpFunctionEnd
"#;

/// A module is accepted if it links. Alone, one that is valid must not become invalid.
fn run(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let Ok(module) = Module::from_bytes(&case.bytes) else { return Ok(Outcome::Refused) };
    let mut options = LinkOptions::default();
    options.makes_library = choices.flag(2, "library");
    options.allows_unresolved = choices.flag(2, "unresolved");
    options.allows_pointer_mismatch = choices.flag(4, "pointer mismatch");
    options.allows_mixed_versions = true;
    let mut modules = vec![module.clone()];
    if choices.flag(2, "twice") {
        modules.push(module.clone());
    }
    if choices.flag(2, "another") {
        let mut assembling = spirv::AssembleOptions::default();
        assembling.version = Some(module.version());
        let words = spirv::assemble(OTHER.as_bytes(), assembling).map_err(|error| Fault::new("no partner", error))?;
        modules.extend(Module::from_vec(words));
    }
    match spirv::link(&modules, options) {
        Ok(_) => Ok(Outcome::Accepted(module.words().to_vec())),
        Err(LinkError::InvalidResult(error)) if modules.len() == 1 && !options.allows_pointer_mismatch => {
            Err(Fault::new("invalid once linked", error))
        }
        Err(error) => {
            _ = error.to_string();
            Ok(Outcome::Refused)
        }
    }
}
