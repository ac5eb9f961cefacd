//! Runs generated compute programs from glslang's module, ours, and ours optimized.

mod expressions;
mod program;
mod reduce;
mod statements;
mod types;

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use spirant_runner::{Runner, Shader};
use spirant_spirv::diff::Comparand;
use spirant_spirv::read::Module;

use crate::compare::{Agreement, compare};
use crate::tools::{LEVELS, Tools, take_module};
use crate::{Options, Result};

/// How many programs one `glslc` process compiles, since it takes long to start.
const BATCH: usize = 100;

/// What is wrong with one program.
struct Fault {
    kind: String,
    detail: String,
}

fn fault<E: ToString>(kind: impl ToString) -> impl FnOnce(E) -> Fault {
    move |detail| Fault { kind: kind.to_string(), detail: detail.to_string() }
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut checker = Checker { options, tools, runner };
    let seeds: Vec<u64> = (options.first..options.first + options.count).collect();
    let (mut passes, mut faults) = (BTreeMap::new(), BTreeMap::new());
    for batch in seeds.chunks(BATCH) {
        let texts: Vec<String> = batch.iter().map(|&seed| program::generate(seed)).collect();
        for ((&seed, text), theirs) in batch.iter().zip(&texts).zip(checker.compile_with_peer(&texts)?) {
            match checker.check(seed, text, &theirs) {
                Ok(how) => {
                    if options.verbose {
                        println!("same: seed {seed}: {how}");
                    }
                    *passes.entry(how).or_insert(0) += 1;
                }
                Err(fault) => {
                    println!("FAILED: seed {seed}: {}. {}", fault.kind, fault.detail);
                    checker.report(seed, text, &fault)?;
                    *faults.entry(fault.kind).or_insert(0) += 1;
                }
            }
        }
    }
    passes.iter().for_each(|(how, count)| println!("{count:5}  same: {how}"));
    faults.iter().for_each(|(kind, count)| println!("{count:5}  FAILED: {kind}"));
    println!("{} give the same results, {} fail", passes.values().sum::<usize>(), faults.values().sum::<usize>());
    if faults.is_empty() { Ok(()) } else { Err("a program was miscompiled".into()) }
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

    fn check(&mut self, seed: u64, text: &str, theirs: &[u32]) -> std::result::Result<&'static str, Fault> {
        let ours = self.compile(text).map_err(fault("it does not compile"))?;
        let (theirs, difference, how) = match difference(theirs, &ours).unwrap_or_else(|error| Some(error.to_string()))
        {
            Some(_) if self.tools.validate(theirs).is_err() => {
                (&ours[..], None, "from ours alone, as glslang's module is invalid")
            }
            difference => (theirs, difference, "from glslang's module, ours and ours optimized"),
        };
        let (inputs, spec_constants) = (program::inputs(seed), program::spec_constants(seed));
        let mut run = |words: &[u32]| {
            let shader = Shader {
                words: words.to_vec(),
                interface: Some(theirs.to_vec()),
                spec_constants: spec_constants.clone(),
                entry_point: None,
            };
            self.runner.run(&shader, &inputs)
        };
        let expected = run(theirs).map_err(fault("the unoptimized module does not run"))?;
        let mut check = |words: &[u32], name: &str| {
            self.tools.validate(words).map_err(fault(format!("{name} is invalid")))?;
            match compare(&expected, &run(words).map_err(fault(format!("{name} does not run")))?) {
                Agreement::Different(how) => Err(fault(format!("{name} gives other results"))(how)),
                _ => Ok(()),
            }
        };
        // The driver's compiler takes most of the time, so it is not given the same module twice.
        if difference.is_some() {
            check(&ours, "our module")?;
        }
        let mut previous = Vec::new();
        for level in LEVELS {
            let words = self.tools.optimize(&ours, level).map_err(fault(format!("{level} gives no module")))?;
            if words != previous {
                check(&words, &format!("the module after {level}"))?;
            }
            previous = words;
        }
        difference.map(fault("our module is not glslang's")).map_or(Ok(how), Err)
    }

    fn report(&mut self, seed: u64, text: &str, fault: &Fault) -> Result {
        self.tools.keep(&format!("{seed}.comp"), text.as_bytes())?;
        if self.options.reduce {
            let reduced = reduce::reduce(text, |text| {
                // Our compiler is much quicker to refuse a text. If it refuses the original, glslang decides.
                let is_worth_trying = fault.kind == "it does not compile" || self.compile(text).is_ok();
                let theirs = is_worth_trying.then(|| self.compile_with_peer(&[text.into()]).ok()).flatten();
                theirs.is_some_and(|theirs| {
                    self.check(seed, text, &theirs[0]).is_err_and(|other| other.kind == fault.kind)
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
