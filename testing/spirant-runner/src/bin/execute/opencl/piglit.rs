//! Runs kernels that state their own results.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use spirant_runner::{Failure, Runner};

use super::admission::admit;
use super::argument::Argument;
use super::call::{Call, Range, Results};
use super::reflection::Kernel;
use super::script::{Script, Test};
use super::{compile, host, link, platform, sources};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

/// What an argument holds before a kernel writes it.
const UNWRITTEN: u8 = 0xcd;
/// Like other hosts, this one makes a single work-group of a range that is no larger.
const SMALL_RANGE: u128 = 256;

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for path in sources(options)? {
        let script = Script::parse(&String::from_utf8_lossy(&fs::read(&path)?));
        let source = script.config("program_source_file").map_or(path.clone(), |name| path.with_file_name(name));
        let (file, mut program) = (path.file_name().unwrap_or_default().display(), None);
        for test in script.tests() {
            tally.case(&format!("{file}, {}", test.get("name").unwrap_or("")), || {
                if test.get("device_regex").is_some() {
                    return Err(Outcome::LeftOut.because("is for another device", ""));
                }
                let program = program.get_or_insert_with(|| Program::build(&source, &script, options, tools));
                Ok(program.as_ref().map_err(Verdict::clone)?.check(test, options, tools, runner))
            });
        }
    }
    tally.finish()
}

struct Program<'a> {
    source: &'a Path,
    words: Vec<u32>,
    kernels: Vec<Kernel>,
}

impl<'a> Program<'a> {
    fn build(source: &'a Path, script: &Script, options: &Options, tools: &Tools) -> Step<Self> {
        let lines = ["build_options", "clspv_options"].into_iter().filter_map(|key| script.config(key));
        let flags: Vec<_> = lines.flat_map(str::split_whitespace).collect();
        let words = match script.config("link_with") {
            Some(names) => {
                let others = names.split_whitespace().map(|name| source.with_file_name(name));
                link(&others.chain([source.into()]).collect::<Vec<_>>(), &flags, options, tools)
            }
            None => compile(source, &flags, options, tools),
        };
        let words = words.map_err(failure("does not compile"))?;
        let kernels = admit(&words, script.config("require_device_extensions").unwrap_or(""), tools);
        Ok(Self { source, kernels: kernels.map_err(failure("is invalid"))?, words })
    }

    fn check(&self, test: Test<'_>, options: &Options, tools: &Tools, runner: &mut Runner) -> Verdict {
        let launch = |kernel: &Kernel, call| match options.on_platform {
            true => {
                Ok(platform::launch(self.source, test.get("build_options").unwrap_or(""), vec![call], tools)?.remove(0))
            }
            false => host::launch(&self.words, kernel, call, runner),
        };
        match self.run(test, launch) {
            Ok(()) => Outcome::Passed.because("gives what it states", ""),
            Err(error) if matches!(error.downcast_ref(), Some(Failure::Unsupported(_))) => {
                Outcome::LeftOut.because("needs what the device lacks", error)
            }
            Err(error) => Outcome::Failed.because("does not give what it states", error),
        }
    }

    fn run(&self, test: Test<'_>, launch: impl FnOnce(&Kernel, Call) -> Result<Results>) -> Result {
        let (kernel, call, wanted) = prepare(test, &self.kernels)?;
        let results = launch(kernel, call.clone())?;
        let call = call.after(&results);
        wanted.iter().try_for_each(|it| it.compare(&call.arguments[&it.ordinal].bytes))?;

        // Work-items print in any order.
        let mut lines = [results.printed.lines().collect::<Vec<_>>(), test.all("prints").collect()];
        lines.iter_mut().for_each(|lines| lines.sort_unstable());
        if lines[0] == lines[1] { Ok(()) } else { Err(format!("it prints {:?}", results.printed).into()) }
    }
}

/// The kernel that a test names, its call, and what it is to leave.
pub fn prepare<'a>(test: Test<'_>, kernels: &'a [Kernel]) -> Result<(&'a Kernel, Call, Vec<Argument>)> {
    let name = test.get("kernel_name").ok_or("no kernel is named")?;
    let kernel = kernels.iter().find(|it| it.name == name).ok_or(format!("there is no kernel {name}"))?;
    let parse = |key| test.all(key).map(Argument::parse).collect::<Result<Vec<_>>>();
    let (given, wanted) = (parse("arg_in")?, parse("arg_out")?);
    let mut arguments: BTreeMap<_, _> = wanted.iter().map(Argument::passed).collect();
    arguments.values_mut().for_each(|argument| argument.bytes.fill(UNWRITTEN));
    arguments.extend(given.iter().map(Argument::passed));
    let call = Call { kernel: name.into(), range: range(test, kernel)?, arguments };
    Ok((kernel, call, wanted))
}

fn range(test: Test<'_>, kernel: &Kernel) -> Result<Range> {
    let dimensions = test.get("dimensions").unwrap_or("1").parse()?;
    let triple = |key, unused: u32| {
        let mut numbers =
            test.get(key)?.split_whitespace().take(dimensions as usize).filter_map(|word| word.parse().ok());
        Some([(); 3].map(|()| numbers.next().unwrap_or(unused)))
    };
    let (global, offset) = (triple("global_size", 1).unwrap_or([1; 3]), triple("global_offset", 0).unwrap_or([0; 3]));
    let whole = Some(global).filter(|size| size.map(u128::from).iter().product::<u128>() <= SMALL_RANGE);
    let local = triple("local_size", 1).or(kernel.required_size()).or(whole).unwrap_or([1; 3]);
    Ok(Range { dimensions, global, local, offset })
}
