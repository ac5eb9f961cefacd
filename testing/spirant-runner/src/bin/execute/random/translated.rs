//! Runs generated programs in other languages.

use std::fs;

use spirant_runner::{Runner, Shader};

use super::form::Form;
use super::{program, reduce};
use crate::tally::{Outcome, Step, failure};
use crate::tools::Tools;
use crate::translate::{Subject, Trial};
use crate::{Options, Result};

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner, mut trial: Trial<'_>) -> Result {
    let form = options.form.or(options.to.iter().map(|language| Form::of(language)).max()).unwrap_or(Form::Buffers);
    for seed in options.first..options.first + options.count {
        let mut text = program::generate(seed, form);
        let mut subject = |text: &str| subject(tools, runner, form, seed, text);
        if options.reduce {
            let mut verdict = |text: &str| subject(text).map(|subject| trial.try_one(&subject));
            if let Ok(fault) = verdict(&text)
                && fault.outcome == Outcome::Failed
            {
                text = reduce::reduce(&text, |text| verdict(text).is_ok_and(|other| other.category == fault.category));
                println!("{text}");
            }
        }
        trial.case(&format!("seed {seed}"), || Ok(vec![subject(&text)?]));
    }
    trial.finish()
}

fn subject(tools: &Tools, runner: &mut Runner, form: Form, seed: u64, text: &str) -> Step<Subject> {
    let file = format!("program.{}", form.extension());
    fs::write(tools.scratch().join(&file), text).map_err(failure("cannot be written"))?;
    // The later version copies between layouts and selects among structures in single instructions.
    let environment = ["vulkan1.0", "vulkan1.3"][(seed / 2 % 2) as usize];
    let compiled = tools.module(tools.scratch(), &["glslang", "-V", "--target-env", environment, &file]);
    let words = compiled.map_err(failure("it does not compile"))?;
    let shader = Shader { spec_constants: program::spec_constants(seed), ..Shader::new(words) };
    let inputs = form.inputs(seed);
    let expected =
        runner.run(&shader, &inputs).map_err(|error| Outcome::LeftOut.because("does not run as SPIR-V", error))?;
    Ok(Subject { name: format!("seed {seed}"), source: Some(text.into()), shader, inputs, expected })
}
