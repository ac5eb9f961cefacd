//! Runs generated programs beside twins that must compute the same by plainer means. No other compiler takes part.
//!
//! One text is both: with `PLAIN` defined, no constant is folded, and each argument is a statement of its own.

mod calls;
mod constants;

use std::fmt::Write;

use fastrand::Rng;
use spirant_runner::{Inputs, Place, Runner, Shader};

use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

const PRELUDE: &str = include_str!("prelude.glsl");
const RESULTS: Place = Place::Binding { set: 0, binding: 0, element: 0 };

/// The bytes of the prelude's buffer that come before its results, and that each result takes.
const HEADER_BYTES: usize = 64;
const RESULT_BYTES: usize = 8;

/// A program in the making. Each of its checks has one result.
#[derive(Default)]
struct Program {
    globals: String,
    body: String,
    /// The source of each check, for the report.
    checks: Vec<String>,
}

impl Program {
    fn generate(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut program = Self::default();
        match seed % 3 {
            0 => calls::generate(&mut rng, &mut program),
            1 => constants::generate(&mut rng, &mut program, constants::Leaves::Literals),
            _ => constants::generate(&mut rng, &mut program, constants::Leaves::Specialized),
        }
        program
    }

    /// Adds `statements`, after which `result` is stored.
    fn check(&mut self, description: &str, statements: &str, result: &str) {
        _ = writeln!(self.body, "{{\n{statements}\nresults[{}] = bits({result});\n}}", self.checks.len());
        self.checks.push(description.to_owned());
    }

    fn text(&self) -> String {
        format!("{PRELUDE}{}void main() {{\n{}}}\n", self.globals, self.body)
    }
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for seed in options.first..options.first + options.count {
        let program = Program::generate(seed);
        tally.case(&format!("seed {seed}"), || {
            check(&program, tools, runner).or_else(|fault| {
                tools.keep(&format!("{seed}.comp"), program.text().as_bytes()).map_err(failure("cannot be kept"))?;
                Err(fault)
            })
        });
    }
    tally.finish()
}

fn check(program: &Program, tools: &Tools, runner: &mut Runner) -> Step<Verdict> {
    std::fs::write(tools.scratch().join("twins.comp"), program.text()).map_err(failure("cannot be written"))?;
    let zeros = vec![0; HEADER_BYTES + RESULT_BYTES * program.checks.len()];
    let inputs = [Inputs { contents: [(RESULTS, zeros)].into(), ..Inputs::default() }];
    let mut results = |flag: &str| -> Step<Vec<u8>> {
        let arguments = ["--target-env", "vulkan1.2", flag, "twins.comp"];
        let words = tools.module(tools.scratch(), &arguments).map_err(failure(format!("{flag} does not compile")))?;
        tools.validate(&words).map_err(failure(format!("{flag} gives an invalid module")))?;
        let outputs = runner.run(&Shader::new(words), &inputs).map_err(failure(format!("{flag} does not run")))?;
        Ok(outputs[0][&RESULTS].bytes[HEADER_BYTES..].to_vec())
    };
    let expected = results("-DPLAIN")?;
    for flag in ["-DDIRECT", "-O"] {
        let actual = results(flag)?;
        let pairs = expected.chunks(RESULT_BYTES).zip(actual.chunks(RESULT_BYTES));
        if let Some(((wanted, found), source)) = pairs.zip(&program.checks).find(|((wanted, found), _)| wanted != found)
        {
            let [wanted, found] = [wanted, found].map(crate::compare::bits);
            return Err(failure(format!("{flag} gives another result"))(format!(
                "{found:#x}, not {wanted:#x}: {source}"
            )));
        }
    }
    Ok(Outcome::Passed.because("as its plain twin, with and without -O", ""))
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

#[test]
fn programs_compile_and_depend_on_the_seed_alone() {
    let mut options = spirant::Options::default();
    options.target(spirant::Target::vulkan(spirant::VulkanVersion::V1_2));
    let compiler = spirant::Compiler::new(options);
    for seed in 0..12 {
        let text = Program::generate(seed).text();
        assert_eq!(text, Program::generate(seed).text());
        let compiled = compiler.compile(&spirant::Source::new(spirant::Stage::Compute, "twins.comp", &text));
        assert!(compiled.is_ok(), "seed {seed}: {compiled:?}\n{text}");
    }
}
