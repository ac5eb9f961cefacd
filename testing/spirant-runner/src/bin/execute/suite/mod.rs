//! Runs the compute and fragment shaders of a list of cases before and after optimization.
//!
//! Each line of the list is a group, a tab and a command line. Whether a shader is deterministic is decided by
//! experiments on its unoptimized module alone, so a fault of the optimizer cannot excuse itself.

mod edit;
mod fill;
pub mod flags;
pub mod link;
mod loops;
mod rebind;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use spirant_runner::{Failure, Inputs, Outputs, Runner, Shader};
use spirant_spirv::read::Module;
use spirant_spirv::reflect::{Element, ScalarKind, reflect};

pub use self::rebind::separate_bindings;
use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict};
use crate::tools::{LEVELS, Tools, bytes};
use crate::translate::{Subject, Trial, writes};
use crate::{Options, Result};

const GROUPS: [&str; 2] = ["core", "extensions"];
const SEEDS: u64 = 4;

/// Some shaders never end. The first limit finds those; the second is generous, since passing it is a failure.
const REFERENCE_LIMIT: Duration = Duration::from_secs(10);
const OPTIMIZED_LIMIT: Duration = Duration::from_secs(60);

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    let mut trial = Trial::if_asked(options, tools)?;
    for listing in &options.paths {
        let text = fs::read_to_string(listing).map_err(|error| format!("{}: {error}", listing.display()))?;
        let listing = std::path::absolute(listing)?;
        for (name, command) in text.lines().filter_map(case) {
            let mut case = Case { name, tools, runner };
            let folder = listing.parent().unwrap_or(&listing);
            match &mut trial {
                Some(trial) => trial.case(name, || case.subjects(folder, &command)),
                None => tally.case(name, || case.check(folder, &command)),
            }
        }
    }
    trial.map_or_else(|| tally.finish(), Trial::finish)
}

/// Every Nth of the cases that `choose` finds in the lines of the lists, each with the folder of its list.
fn sample<T>(options: &Options, choose: impl Fn(&str) -> Option<T>) -> Result<Vec<(PathBuf, T)>> {
    let mut cases = Vec::new();
    for listing in &options.paths {
        let text = fs::read_to_string(listing).map_err(|error| format!("{}: {error}", listing.display()))?;
        let folder = std::path::absolute(listing)?.with_file_name("");
        cases.extend(text.lines().filter_map(&choose).map(|case| (folder.clone(), case)));
    }
    Ok(cases.into_iter().step_by(options.sample).collect())
}

/// The shader and the command of a line that compiles a compute or fragment shader.
fn case(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut fields = line.split('\t');
    fields.next().filter(|group| GROUPS.contains(group))?;
    let command: Vec<&str> = fields.next()?.split_whitespace().collect();
    let name = command
        .iter()
        .find(|word| [".comp", ".frag"].iter().any(|stage| word.trim_end_matches(".glsl").ends_with(stage)))?;
    Some((name, command))
}

struct Case<'a> {
    name: &'a str,
    tools: &'a Tools,
    runner: &'a mut Runner,
}

/// A shader whose results are known to be defined.
struct Reference {
    shader: Shader,
    outputs: Vec<Outputs>,
    is_initialized: bool,
}

impl Case<'_> {
    fn module(&self, folder: &Path, command: &[&str]) -> Step<Vec<u32>> {
        let words =
            self.tools.module(folder, command).map_err(|error| Outcome::LeftOut.because("does not compile", error))?;
        self.tools.validate(&words).map_err(|error| Outcome::LeftOut.because("is not valid for Vulkan", error))?;
        if fill::loads_unset_reference(&words).map_err(unreadable)? {
            return Err(Outcome::LeftOut.because("uses a buffer reference that it never sets", ""));
        }
        separate_bindings(words).map_err(unreadable)
    }

    /// The shader for a translator, and again with other specialization constants where those have 32 bits.
    fn subjects(&mut self, folder: &Path, command: &[&str]) -> Step<Vec<Subject>> {
        let words = self.module(folder, command)?;
        let subject = |name, Reference { shader, outputs, .. }| Subject {
            name,
            source: None,
            shader,
            inputs: inputs(),
            expected: outputs,
        };
        let mut subjects = vec![subject(self.name.into(), self.reference(Shader::new(words.clone()))?)];
        let spec_constants = other_spec_constants(&words, |bits| bits == 32).map_err(unreadable)?;
        if !spec_constants.is_empty()
            && let Ok(specialized) = self.reference(Shader { spec_constants, ..Shader::new(words) })
        {
            subjects.push(subject(format!("{} specialized", self.name), specialized));
        }
        Ok(subjects)
    }

    fn check(&mut self, folder: &Path, command: &[&str]) -> Step<Verdict> {
        let words = self.module(folder, command)?;
        let reference = self.reference(Shader::new(words.clone()))?;
        let mut agreement = self.check_optimized(&reference)?;

        // The defaults of specialization constants must not have been folded in.
        let spec_constants = other_spec_constants(&words, |_| true).map_err(unreadable)?;
        let mut detail = String::new();
        if !spec_constants.is_empty() {
            match self.reference(Shader { spec_constants, ..Shader::new(words) }) {
                Ok(specialized) => agreement = agreement.max(self.check_optimized(&specialized)?),
                Err(verdict) => detail = format!("With other specialization constants it {}.", verdict.category),
            }
        }
        let how = match (writes(&reference.outputs), agreement) {
            (false, _) => "writes nothing",
            (true, Agreement::Exact) => "bit for bit",
            (true, _) => "up to rounding",
        };
        let subject = if reference.is_initialized { ", once its variables are initialized" } else { "" };
        Ok(Outcome::Passed.because(&format!("{how}{subject}"), detail))
    }

    /// The shader itself, or if it reads undefined values, the shader with its variables initialized.
    fn reference(&mut self, shader: Shader) -> Step<Reference> {
        let plain = self.repeat(&shader)?;
        let filled =
            |value| Ok(Shader { words: fill::fill(&shader.words, value).map_err(unreadable)?, ..shader.clone() });
        let (with_zeros, with_ones) = (filled(false)?, filled(true)?);
        let (zeros, ones) = (self.repeat(&with_zeros)?, self.repeat(&with_ones)?);
        let agree = |first: &Option<Vec<Outputs>>, second: &Option<Vec<Outputs>>| {
            first
                .as_ref()
                .zip(second.as_ref())
                .is_some_and(|(first, second)| compare(first, second) <= Agreement::Rounded)
        };
        let is_initialized = !(agree(&plain, &zeros) && agree(&plain, &ones));
        let (shader, outputs) = if is_initialized { (with_ones, ones) } else { (shader, plain) };
        let outputs = outputs.ok_or_else(|| Outcome::LeftOut.because("differs from run to run", ""))?;
        if let Some(words) = loops::count_rounds(&shader.words).map_err(unreadable)? {
            self.run(&Shader { words, ..shader.clone() }, &inputs())?;
        }
        Ok(Reference { shader, outputs, is_initialized })
    }

    /// The outputs for each seed, if a second run gives the same.
    fn repeat(&mut self, shader: &Shader) -> Step<Option<Vec<Outputs>>> {
        let mut first = self.run(shader, &[inputs(), inputs()].concat())?;
        let second = first.split_off(SEEDS as usize);
        Ok((first == second).then_some(first))
    }

    /// Runs a module that the optimizer has not touched.
    fn run(&mut self, shader: &Shader, inputs: &[Inputs]) -> Step<Vec<Outputs>> {
        self.runner.time_limit = REFERENCE_LIMIT;
        self.runner.run(shader, inputs).map_err(|failure| {
            let category = match failure {
                Failure::Unsupported(_) => "needs what the device or the runner lacks",
                Failure::Driver(_) => "is refused by the driver",
                Failure::Crash(_) => "crashes the driver",
                Failure::Timeout => "runs past the time limit",
            };
            Outcome::LeftOut.because(category, failure)
        })
    }

    fn check_optimized(&mut self, reference: &Reference) -> Step<Agreement> {
        self.runner.time_limit = OPTIMIZED_LIMIT;
        let original = &reference.shader.words;
        let (mut worst, mut previous) = (Agreement::Exact, Vec::new());
        for level in LEVELS {
            let fail = |category: &str, detail: String| {
                let kept = self.tools.keep(&format!("{}.spv", self.name), &bytes(original));
                Outcome::Failed.because(
                    &format!("after {level}, {category}"),
                    kept.map_or_else(|error| error.to_string(), |()| detail),
                )
            };
            let words =
                self.tools.optimize(original, level).map_err(|error| fail("there is no module", error.to_string()))?;
            if words == previous {
                continue;
            }
            previous.clone_from(&words);
            self.tools.validate(&words).map_err(|error| fail("the module is invalid", error.to_string()))?;
            let shader = Shader { words, interface: Some(original.clone()), ..reference.shader.clone() };
            let outputs =
                self.runner.run(&shader, &inputs()).map_err(|failure| fail("it does not run", failure.to_string()))?;
            match compare(&reference.outputs, &outputs) {
                Agreement::Different(how) => return Err(fail("the results differ", how)),
                agreement => worst = worst.max(agreement),
            }
        }
        Ok(worst)
    }
}

fn unreadable(error: impl ToString) -> Verdict {
    Outcome::Failed.because("a valid module cannot be read", error)
}

pub fn inputs() -> Vec<Inputs> {
    (0..SEEDS).map(|seed| Inputs { seed, groups: [2, 1, 1], ..Inputs::default() }).collect()
}

/// For each specialization constant with a wanted width, a value that is near its default.
fn other_spec_constants(words: &[u32], is_wanted: fn(u32) -> bool) -> Result<BTreeMap<u32, u64>> {
    let mut constants = reflect(&Module::from_words(words)?)?.spec_constants;
    constants.retain(|constant| matches!(constant.ty.element, Element::Numeric { bits, .. } if is_wanted(bits)));
    let others = constants.iter().map(|constant| match constant.ty.element {
        Element::Numeric { scalar: ScalarKind::Bool, .. } => (constant.id, constant.default_bits ^ 1),
        // The highest bit of the fraction, or nearly.
        Element::Numeric { scalar: ScalarKind::Float, bits, .. } => {
            (constant.id, constant.default_bits ^ 1 << (bits * 5 / 8))
        }
        _ => (constant.id, constant.default_bits.wrapping_add(1)),
    });
    Ok(others.collect())
}
