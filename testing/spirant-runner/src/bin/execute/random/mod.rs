//! Runs generated compute programs from glslang's module, ours, and ours optimized.

mod blocks;
mod expressions;
mod form;
mod program;
mod reduce;
mod statements;
mod translated;
mod types;

use std::fs;
use std::process::Command;

use spirant_runner::{Runner, Shader};
use spirant_spirv::diff::Comparand;
use spirant_spirv::read::Module;

pub use self::form::Form;
use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::{LEVELS, Tools, take_module};
use crate::translate::Trial;
use crate::{Options, Result};

/// How many programs one `glslc` process compiles, since it takes long to start.
const BATCH: usize = 100;

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    if let Some(trial) = Trial::if_asked(options, tools)? {
        return translated::run(options, tools, runner, trial);
    }
    let mut checker = Checker { options, tools, runner };
    let seeds: Vec<u64> = (options.first..options.first + options.count).collect();
    let mut tally = Tally::new(options);
    for batch in seeds.chunks(BATCH) {
        let texts: Vec<String> = batch.iter().map(|&seed| program::generate(seed, Form::Plain)).collect();
        for ((&seed, text), theirs) in batch.iter().zip(&texts).zip(checker.compile_with_peer(&texts)?) {
            tally.case(&format!("seed {seed}"), || {
                checker.check(seed, text, &theirs).or_else(|fault| {
                    checker.report(seed, text, &fault).map_err(failure("cannot be reported"))?;
                    Err(fault)
                })
            });
        }
    }
    tally.finish()
}

struct Checker<'a> {
    options: &'a Options,
    tools: &'a Tools,
    runner: &'a mut Runner,
}

impl Checker<'_> {
    /// glslang's module of each program.
    fn compile_with_peer(&self, texts: &[String]) -> Result<Vec<Vec<u32>>> {
        let (folder, files) = (self.tools.scratch(), (0..texts.len()).map(|index| format!("{index}.comp")));
        files.clone().zip(texts).try_for_each(|(file, text)| fs::write(folder.join(file), text))?;
        self.tools.call(Command::new(&self.options.glslc).current_dir(folder).arg("-c").args(files.clone()))?;
        files.map(|file| take_module(&folder.join(file + ".spv"))).collect()
    }

    fn compile(&self, text: &str) -> Result<Vec<u32>> {
        fs::write(self.tools.scratch().join("program.comp"), text)?;
        self.tools.module(self.tools.scratch(), &["glslang", "-V", "program.comp"])
    }

    fn check(&mut self, seed: u64, text: &str, theirs: &[u32]) -> Step<Verdict> {
        let ours = self.compile(text).map_err(failure("it does not compile"))?;
        let (theirs, difference, how) = match difference(theirs, &ours).unwrap_or_else(|error| Some(error.to_string()))
        {
            Some(_) if self.tools.validate(theirs).is_err() => {
                (&ours[..], None, "from ours alone, as glslang's module is invalid")
            }
            difference => (theirs, difference, "from glslang's module, ours and ours optimized"),
        };
        let (inputs, spec_constants) = (Form::Plain.inputs(seed), program::spec_constants(seed));
        let mut run = |words: &[u32]| {
            let shader = Shader {
                words: words.to_vec(),
                interface: Some(theirs.to_vec()),
                spec_constants: spec_constants.clone(),
                ..Shader::default()
            };
            self.runner.run(&shader, &inputs)
        };
        let expected = run(theirs).map_err(failure("the unoptimized module does not run"))?;
        let mut check = |words: &[u32], name: &str| {
            self.tools.validate(words).map_err(failure(format!("{name} is invalid")))?;
            match compare(&expected, &run(words).map_err(failure(format!("{name} does not run")))?) {
                Agreement::Different(how) => Err(failure(format!("{name} gives other results"))(how)),
                _ => Ok(()),
            }
        };
        // The driver's compiler takes most of the time, so it is not given the same module twice.
        if difference.is_some() {
            check(&ours, "our module")?;
        }
        let mut previous = Vec::new();
        for level in LEVELS {
            let words = self.tools.optimize(&ours, level).map_err(failure(format!("{level} gives no module")))?;
            if words != previous {
                check(&words, &format!("the module after {level}"))?;
            }
            previous = words;
        }
        difference.map(failure("our module is not glslang's")).map_or(Ok(Outcome::Passed.because(how, "")), Err)
    }

    fn report(&mut self, seed: u64, text: &str, fault: &Verdict) -> Result {
        self.tools.keep(&format!("{seed}.comp"), text.as_bytes())?;
        if self.options.reduce {
            let reduced = reduce::reduce(text, |text| {
                // Our compiler is much quicker to refuse a text. If it refuses the original, glslang decides.
                let is_worth_trying = fault.category == "it does not compile" || self.compile(text).is_ok();
                let theirs = is_worth_trying.then(|| self.compile_with_peer(&[text.into()]).ok()).flatten();
                theirs.is_some_and(|theirs| {
                    self.check(seed, text, &theirs[0]).is_err_and(|other| other.category == fault.category)
                })
            });
            println!("{reduced}");
            self.tools.keep(&format!("{seed}.reduced.comp"), reduced.as_bytes())?;
        }
        Ok(())
    }
}

/// The first way in which two modules are not the same.
fn difference(theirs: &[u32], ours: &[u32]) -> Result<Option<String>> {
    let (theirs, ours) = (Module::from_words(theirs)?, Module::from_words(ours)?);
    Ok(Comparand::new(&theirs)?.differences(&mut Comparand::new(&ours)?).first().map(ToString::to_string))
}
