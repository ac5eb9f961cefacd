//! Times the code that the optimizer writes, beside that of the original `spirv-opt`.

use spirant_runner::{Inputs, Outputs, Place, Runner, Shader};

use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

const HEADER: &str = "#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { vec4 data[4096]; };
layout(binding = 1) writeonly buffer Out { vec4 results[64]; };
#define ID gl_LocalInvocationID.x
// Only the first workgroup's results are compared. No compiler can know that the others' are not.
#define RESULT(value) if (gl_WorkGroupID.x == 0u || value.x == -12345.0) results[ID] = value
";

/// Each shader does the same work in every workgroup.
const GROUPS: u32 = 32;
/// The shortest of so many runs counts, in each of so many turns.
const RUNS: usize = 20;
const TURNS: usize = 3;
/// How much longer than theirs our code may take.
const MOST_RATIO: f64 = 1.05;

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    println!("{:24} {:>12} {:>12} {:>12} {:>7}", "µs a workgroup", "unoptimized", "spirv-opt", "spirant", "ratio");
    for (name, source) in include_str!("shaders.txt").split("\n== ").filter_map(|case| case.split_once('\n')) {
        let name = name.trim_start_matches("== ");
        tally.case(name, || measure(tools, runner, name, source));
    }
    tally.finish()
}

fn measure(tools: &Tools, runner: &mut Runner, name: &str, source: &str) -> Step<Verdict> {
    let peer = tools.peer("spirv-opt").ok_or_else(|| Outcome::Failed.because("--peers is missing", ""))?;
    let plain = tools.compile("timed.comp", &format!("{HEADER}{source}\n"), &["glslang", "-V"]);
    let plain = plain.map_err(failure("it does not compile"))?;
    let [theirs, ours] = [peer, tools.ours("spirv-opt")].map(|tool| tools.convert(tool, &["-O"], &[&plain]));
    let modules = [plain.clone(), theirs.map_err(failure("theirs fails"))?, ours.map_err(failure("ours fails"))?];
    let shaders = modules.map(|words| Shader { interface: Some(plain.clone()), ..Shader::new(words) });

    let mut run = |shader: &Shader, inputs: &[Inputs]| runner.run(shader, inputs).map_err(failure("it does not run"));
    let once = [Inputs::default()];
    if let Agreement::Different(how) = compare(&run(&shaders[0], &once)?, &run(&shaders[2], &once)?) {
        return Err(Outcome::Failed.because("the results differ", how));
    }
    let timed = vec![Inputs { groups: [GROUPS, 1, 1], is_timed: true, ..Inputs::default() }; RUNS];
    // The modules take turns, so that a busy moment does not fall on one of them.
    let mut shortest = [u64::MAX; 3];
    for _ in 0..TURNS {
        for (shader, shortest) in shaders.iter().zip(&mut shortest) {
            *shortest = run(shader, &timed)?.iter().filter_map(nanoseconds).fold(*shortest, u64::min);
        }
    }
    let [plain, theirs, ours] = shortest.map(|time| time as f64 / 1000.0 / f64::from(GROUPS));
    println!("{name:24} {plain:12.3} {theirs:12.3} {ours:12.3} {:7.3}", ours / theirs);
    Ok(match ours <= theirs * MOST_RATIO {
        true => Outcome::Passed.because("is at most 5% slower than theirs", ""),
        false => Outcome::Failed.because("is more than 5% slower than theirs", ""),
    })
}

fn nanoseconds(outputs: &Outputs) -> Option<u64> {
    Some(u64::from_le_bytes(*outputs.get(&Place::Clock)?.bytes.first_chunk()?))
}
