//! Asks only whether each language's compiler takes the translations of some modules, such as the fuzzer's.

use std::fs;
use std::path::Path;

use spirant_runner::scene::Scene;
use spirant_runner::{Inputs, Runner, Shader};
use spirant_spirv::read::Module;

use super::{Subject, Trial};
use crate::tally::{Outcome, Step, failure};
use crate::tools::Tools;
use crate::{Options, Result};

pub fn run(options: &Options, tools: &Tools, _: &mut Runner) -> Result {
    let mut trial = Trial::if_asked(options, tools)?.ok_or("accept needs --to")?;
    for folder in &options.paths {
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            trial.case(&name, || Ok(vec![subject(tools, &path, &name)?]));
        }
    }
    trial.finish()
}

fn subject(tools: &Tools, path: &Path, name: &str) -> Step<Subject> {
    let bytes = fs::read(path).map_err(failure("cannot be read"))?;
    let words = Module::from_bytes(&bytes).map_err(failure("is no module"))?.into_words();
    tools.validate(&words).map_err(|error| Outcome::LeftOut.because("is not valid for Vulkan", error))?;
    let shader = Shader::new(crate::suite::separate_bindings(words).map_err(failure("is no module"))?);
    Scene::new(&shader, &Inputs::default())
        .map_err(|error| Outcome::LeftOut.because("needs what hosts lack", error))?;
    Ok(Subject { name: name.into(), source: None, shader, inputs: Vec::new(), expected: Vec::new() })
}
