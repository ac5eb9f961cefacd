//! Runs shaders after a flag of `spirv-opt` that has an effect, and after linking.
//!
//! A case in `cases.txt` is `== flags`, and a compute shader that spells the effect out where `TWIN` is defined. One in
//! `programs.txt` is `== title`, and files with `--` between them, which must compute together what they do as one.

use spirant_runner::{Runner, Shader};

use crate::compare::{Agreement, compare};
use crate::suite::{inputs, link};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::translate::writes;
use crate::{Options, Result};

const COMPILE: [&str; 4] = ["glslang", "-V", "--target-env", "vulkan1.1"];

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for (flags, source) in cases(include_str!("cases.txt")) {
        tally.case(flags, || check_effect(tools, runner, flags, source));
    }
    for (title, files) in cases(include_str!("programs.txt")) {
        tally.case(title, || check_program(tools, runner, files));
    }
    tally.finish()
}

fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("\n== ").filter_map(|case| case.trim_start_matches("== ").split_once('\n'))
}

fn compile(tools: &Tools, source: &str, flags: &[&str]) -> Step<Vec<u32>> {
    let text = format!("#version 450\n{source}\n");
    tools.compile("case.comp", &text, &[&COMPILE[..], flags].concat()).map_err(failure("it does not compile"))
}

fn check_effect(tools: &Tools, runner: &mut Runner, flags: &str, source: &str) -> Step<Verdict> {
    let flags: Vec<&str> = flags.split_whitespace().collect();
    let twin = compile(tools, source, &["-DTWIN"])?;
    let original = compile(tools, source, &[])?;
    let words = tools.convert(tools.ours("spirv-opt"), &flags, &[&original]).map_err(failure("there is no module"))?;
    tools.validate(&words).map_err(failure("the module is invalid"))?;
    let expected = runner.run(&Shader::new(twin.clone()), &inputs()).map_err(failure("the twin does not run"))?;
    let shader = Shader { interface: Some(twin), ..Shader::new(words) };
    match compare(&expected, &runner.run(&shader, &inputs()).map_err(failure("it does not run"))?) {
        _ if !writes(&expected) => Err(Outcome::Failed.because("it writes nothing", "")),
        Agreement::Different(how) => Err(Outcome::Failed.because("the results differ", how)),
        _ => Ok(Outcome::Passed.because("computes what its twin does", "")),
    }
}

/// What precedes the first `--` is a header, which every file has.
fn check_program(tools: &Tools, runner: &mut Runner, files: &str) -> Step<Verdict> {
    let whole = compile(tools, &files.replace("\n--", ""), &[])?;
    let (header, files) = files.split_once("\n--").unwrap_or_default();
    let libraries = files.split("\n--").map(|file| compile(tools, &format!("{header}{file}"), &link::AS_LIBRARY));
    let libraries = libraries.collect::<Step<Vec<_>>>()?;
    link::check(tools, runner, &whole, &libraries.iter().map(Vec::as_slice).collect::<Vec<_>>())
}
