//! Runs generated programs that have one defined result, beside the first OpenCL platform.
//!
//! A program is many small checks of one topic, which do not depend on each other. So a difference names its check,
//! and there is nothing to reduce.

mod effects;
mod initializers;
mod literals;
mod scalars;
mod variables;
mod vectors;

use fastrand::Rng;
use spirant_runner::Runner;

use self::variables::Variables;
use super::generated::Generated;
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

/// What a program tests: its name, how many checks it has, and what makes one.
type Topic = (&'static str, usize, fn(&mut Generator) -> Check);

const TOPICS: [Topic; 6] = [
    ("initializers", 30, Generator::initializer_check),
    ("scalars", 100, Generator::scalar_check),
    ("vectors", 30, Generator::vector_check),
    ("numbers", 200, Generator::number_check),
    ("strings", 40, Generator::string_check),
    ("effects", 40, Generator::effect_check),
];

/// The platform has every value at run time, so what we fold is compared with what is computed. The sign of a zero is
/// left out, as Vulkan need not keep it.
const PREAMBLE: &str = "#pragma OPENCL FP_CONTRACT OFF
#ifdef VULKAN
#define KNOWN(constant, variable) constant
#else
#define KNOWN(constant, variable) variable
#endif
#define PUT(...) *out++ = (__VA_ARGS__)
#define FIRST(a, ...) (a)
constant int PRIMES[] = { 2, 3, 5, 7, 11 };
ulong float_bits(double x) { return x == 0 ? 0 : as_ulong(x); }
long mixed(char a, ushort b, long c) { return a * 3 + b * 5 + (c & 0xffff) * 7; }
int bump(int *counter) { return ++*counter; }
";

#[derive(Default)]
struct Check {
    /// What it adds at program scope.
    declarations: String,
    /// Statements, in which each `PUT` gives one result.
    body: String,
}

struct Generator {
    rng: Rng,
    variables: Variables,
    /// How many names have been made up.
    names: usize,
}

impl Generator {
    fn fresh_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        super::number::pick(&mut self.rng, choices)
    }
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for seed in options.first..options.first + options.count {
        let topic = TOPICS[seed as usize % TOPICS.len()];
        tally.case(&format!("seed {seed}, {}", topic.0), || {
            let (program, checks) = generate(seed, topic);
            compare(&program, &checks, options, tools, runner).or_else(|fault| {
                tools.keep(&format!("{seed}.cl"), program.text.as_bytes()).map_err(failure("cannot be kept"))?;
                Err(fault)
            })
        });
    }
    tally.finish()
}

fn generate(seed: u64, (_, count, make_check): Topic) -> (Generated, Vec<Check>) {
    let mut rng = Rng::with_seed(seed);
    let mut generator = Generator { variables: Variables::new(&mut rng), rng, names: 0 };
    let checks: Vec<Check> = (0..count).map(|_| make_check(&mut generator)).collect();
    let mut text = PREAMBLE.to_owned();
    text.extend(checks.iter().map(|check| &*check.declarations));
    text += "kernel void k(global ulong *out, global ulong *in) {\n";
    text += &generator.variables.declarations();
    text.extend(checks.iter().flat_map(|check| ["{\n", &check.body, "}\n"]));
    text += "}\n";
    let outputs = checks.iter().map(Check::outputs).sum();
    (Generated { text, input: generator.variables.input(), outputs, work_items: 1 }, checks)
}

impl Check {
    fn outputs(&self) -> usize {
        self.body.matches("PUT(").count()
    }
}

fn compare(
    program: &Generated,
    checks: &[Check],
    options: &Options,
    tools: &Tools,
    runner: &mut Runner,
) -> Step<Verdict> {
    let expected = program.run_on_platform(tools)?;
    let found = program.run(options, tools, runner)?;
    let sources = checks.iter().flat_map(|check| (1..=check.outputs()).map(move |number| (check, number)));
    match sources.zip(found.iter().zip(&expected)).find(|(_, (found, expected))| found != expected) {
        None => Ok(Outcome::Passed.because("gives the platform's results", "")),
        Some(((Check { declarations, body }, number), (found, expected))) => {
            let detail = format!("PUT {number} gives {found:#x}, not {expected:#x}, in\n{declarations}{body}");
            Err(failure("gives other results")(detail))
        }
    }
}
