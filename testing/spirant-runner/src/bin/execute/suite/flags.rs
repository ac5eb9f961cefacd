//! Gives each flag of `spirv-opt` to the modules of a list of cases. Each result must be valid, and compute the same.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use spirant_runner::{Runner, Shader};
use spirant_spirv::Version;
use spirant_spirv::read::Module;
use spirant_spirv::reflect::reflect;

use super::{Case, GROUPS, OPTIMIZED_LIMIT, Reference, fill, inputs, sample, separate_bindings};
use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::{Tools, bytes};
use crate::{Options, Result};

/// Examples of the flags that need an argument. A second flag undoes what would keep a shader from its resources.
const WITH_ARGUMENTS: &[&[&str]] = &[
    &["--set-spec-const-default-value=4000000:1"],
    &["--split-combined-image-sampler", "--convert-to-sampled-image=0:0 0:1 0:2 0:3"],
    &["--switch-descriptorset=0:30", "--switch-descriptorset=30:0"],
    &["--modify-maximal-reconvergence=add", "--modify-maximal-reconvergence=remove"],
];

/// The flags whose purpose is to change some results, and which results. `execute effects` checks how they change.
const CHANGE_RESULTS: &[(&str, &str)] = &[
    ("--convert-relaxed-to-half", "has less precision"),
    ("--relax-float-ops", "has less precision"),
    ("--graphics-robust-access", "clamps an index that was out of bounds"),
];

/// The project's promise about SPIRV-Tools' list of flags.
const MOST_REFUSED: usize = 10;

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    let help = tools.call(tools.ours("spirv-opt").arg("--help"))?;
    let (_, passes) = help.split_once("and so are these:").ok_or("the usage has no list of passes")?;
    let plain: Vec<[&str; 1]> = listed_flags(passes).filter(|it| !it.1.starts_with('=')).map(|it| [it.0]).collect();
    let mut trials: Vec<&[&str]> = plain.iter().map(|it| &it[..]).chain(WITH_ARGUMENTS.iter().copied()).collect();
    trials.retain(|flags| options.flags.is_empty() || options.flags.iter().any(|it| flags[0].starts_with(it)));
    if let Some(mut peer) = tools.peer("spirv-opt") {
        check_list(tools, &tools.call(peer.arg("--help"))?, &mut tally)?;
    }
    for (folder, line) in sample(options, |line| is_case(line).then(|| line.to_owned()))? {
        let (_, name) = line.split_once('\t').unwrap_or_default();
        let Some(words) = tally.attempt(name, || module(tools, &folder, &line)) else { continue };
        let mut case = Case { name, tools, runner };
        // Whether a shader can run, and gives the same each time, is decided on its unchanged module.
        let is_runnable = fill::loads_unset_reference(&words).is_ok_and(|it| !it) && tools.validate(&words).is_ok();
        let bound = separate_bindings(words.clone()).ok().filter(|_| is_runnable);
        let reference = bound.and_then(|words| case.reference(Shader::new(words)).ok());
        let words = reference.as_ref().map_or(words, |it| it.shader.words.clone());
        let mut seen = HashSet::new();
        for flags in &trials {
            let verdict = case.try_flags(&words, flags, reference.as_ref(), &mut seen).unwrap_or_else(|it| it);
            tally.record(&format!("{name} with {}", flags.join(" ")), verdict);
        }
    }
    tally.finish()
}

/// Each flag that starts a line of a usage, and what follows it.
fn listed_flags(usage: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = usage.lines().filter_map(|line| line.strip_prefix("  ")).filter(|line| line.starts_with('-'));
    lines.map(|line| line.split_at(line.find([' ', '=', '[', ',']).unwrap_or(line.len())))
}

/// Spirant must know every flag in the usage of the original.
fn check_list(tools: &Tools, usage: &str, tally: &mut Tally<'_>) -> Result {
    let mut refused = Vec::new();
    for (flag, rest) in listed_flags(usage) {
        let given = if rest.starts_with('=') { format!("{flag}=1") } else { flag.to_owned() };
        let answer = tools.call(tools.ours("spirv-opt").arg(given)).unwrap_or_else(|error| error.to_string());
        let verdict = if answer.contains("Unknown flag") {
            Outcome::Failed.because("a flag of the original is unknown", answer)
        } else if answer.contains("is not supported") {
            refused.push(flag);
            Outcome::LeftOut.because("a flag of the original is refused by name", "")
        } else {
            Outcome::Passed.because("a flag of the original is taken", "")
        };
        tally.record(flag, verdict);
    }
    if refused.len() > MOST_REFUSED { Err(format!("too many flags are refused: {refused:?}").into()) } else { Ok(()) }
}

fn is_case(line: &str) -> bool {
    line.split('\t').next().is_some_and(|group| group == "opt" || GROUPS.contains(&group))
}

/// The module that a line compiles, or that it optimizes.
fn module(tools: &Tools, folder: &Path, line: &str) -> Step<Vec<u32>> {
    let command: Vec<&str> = line.split('\t').nth(1).unwrap_or_default().split_whitespace().collect();
    let words = match command[..] {
        ["spirv-opt", .., input, "-o", _] => read_module(&folder.join(input)),
        _ => tools.module(folder, &command),
    };
    let words = words.map_err(|error| Outcome::LeftOut.because("there is no module to start from", error))?;
    validate(tools, &words).map_err(|error| Outcome::LeftOut.because("the module is not valid for Vulkan", error))?;
    Ok(words)
}

fn read_module(path: &Path) -> Result<Vec<u32>> {
    Ok(Module::from_bytes(&fs::read(path)?)?.words().to_vec())
}

/// Validates for the first version of Vulkan that takes the module, with the original validator if that is at hand.
fn validate(tools: &Tools, words: &[u32]) -> Result {
    let environment = match Module::from_words(words)?.version() {
        Version::V1_0 => "vulkan1.0",
        Version::V1_1 | Version::V1_2 | Version::V1_3 => "vulkan1.1",
        Version::V1_4 => "vulkan1.1spv1.4",
        Version::V1_5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    let path = tools.scratch().join("checked.spv");
    fs::write(&path, bytes(words))?;
    let mut validator = tools.peer("spirv-val").unwrap_or_else(|| tools.ours("spirv-val"));
    tools.call(validator.args(["--scalar-block-layout", "--target-env", environment]).arg(path)).map(drop)
}

/// Whether each binding of a module is one of the original's, with as many descriptors.
fn keeps_bindings(original: &[u32], words: &[u32]) -> Result<bool> {
    let places = |words| -> Result<HashSet<_>> {
        Ok(reflect(&Module::from_words(words)?)?.bindings.iter().map(|it| (it.set, it.binding, it.count)).collect())
    };
    Ok(places(words)?.is_subset(&places(original)?))
}

impl Case<'_> {
    /// `seen` has the modules that have passed already, since many flags give the same.
    fn try_flags(
        &mut self,
        original: &[u32],
        flags: &[&str],
        reference: Option<&Reference>,
        seen: &mut HashSet<Vec<u32>>,
    ) -> Step<Verdict> {
        let words = self.tools.convert(self.tools.ours("spirv-opt"), flags, &[original]).map_err(|error| {
            let is_refusal = error.to_string().contains("cannot handle");
            let outcome = if is_refusal { Outcome::LeftOut } else { Outcome::Failed };
            outcome.because(&format!("{} gives no module", flags[flags.len() - 1]), error)
        })?;
        let passed =
            Outcome::Passed.because(if reference.is_some() { "valid, and computes the same" } else { "valid" }, "");
        if seen.contains(&words) {
            return Ok(passed);
        }
        validate(self.tools, &words).map_err(failure(format!("after {}, the module is invalid", flags[0])))?;
        if let Some(reference) = reference {
            if !keeps_bindings(original, &words).map_err(failure("a module cannot be reflected"))? {
                return Ok(Outcome::Passed.because("valid, with other bindings", ""));
            }
            self.runner.time_limit = OPTIMIZED_LIMIT;
            let shader =
                Shader { words: words.clone(), interface: Some(original.to_vec()), ..reference.shader.clone() };
            let outputs = self.runner.run(&shader, &inputs());
            let outputs = outputs.map_err(failure(format!("after {}, it does not run", flags[0])))?;
            if let Agreement::Different(how) = compare(&reference.outputs, &outputs) {
                return Err(match CHANGE_RESULTS.iter().find(|row| row.0 == flags[0]) {
                    Some((flag, why)) => Outcome::LeftOut.because(&format!("valid, and after {flag} it {why}"), how),
                    None => Outcome::Failed.because(&format!("after {}, the results differ", flags[0]), how),
                });
            }
        }
        seen.insert(words);
        Ok(passed)
    }
}
