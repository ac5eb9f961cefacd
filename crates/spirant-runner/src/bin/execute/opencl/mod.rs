//! Runs OpenCL C kernels that state their own results.

mod host;
mod script;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use spirant_runner::{Runner, Shader};

use self::host::{Kernel, Range};
use self::script::{Argument, Section};
use crate::tools::Tools;
use crate::{Options, Result};

#[derive(Debug, Default)]
struct Tally {
    passed: usize,
    failed: usize,
    /// The compiler reported an error.
    refused: usize,
    /// They need images, which are not bound here.
    skipped: usize,
}

fn files(path: &Path, found: &mut Vec<PathBuf>) -> Result {
    if path.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| files(&entry?.path(), found))?;
    } else if path.extension().is_some_and(|it| it == "cl" || it == "program_test") {
        found.push(std::path::absolute(path)?);
    }
    Ok(())
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let (mut paths, mut tally) = (Vec::new(), Tally::default());
    options.listings.iter().try_for_each(|path| files(path, &mut paths))?;
    paths.sort();
    for path in paths {
        let name = path.to_string_lossy();
        if name.contains(&options.only) && !options.except.iter().any(|text| name.contains(text)) {
            run_file(&path, tools, runner, &mut tally)?;
        }
    }
    println!("{tally:?}");
    if tally.failed > 0 || tally.passed < options.at_least { Err("too few tests pass".into()) } else { Ok(()) }
}

fn value<'a>(section: &'a Section, key: &str) -> Option<&'a str> {
    section.iter().find(|entry| entry.0 == key).map(|entry| &*entry.1)
}

fn run_file(path: &Path, tools: &Tools, runner: &mut Runner, tally: &mut Tally) -> Result {
    let sections = script::sections(&String::from_utf8_lossy(&fs::read(path)?));
    let (config, tests, name) = (&sections[0], &sections[1..], path.file_name().unwrap_or_default().to_string_lossy());
    if value(config, "need_image_support").is_some() {
        tally.skipped += tests.len();
        return Ok(());
    }
    let mut arguments =
        vec!["clspv", "-w", "-global-offset", "-long-vector", value(config, "program_source_file").unwrap_or(&name)];
    arguments.extend(value(config, "build_options").unwrap_or("").split_whitespace());
    let words = match tools.module(path.parent().unwrap_or(path), &arguments) {
        Ok(words) => words,
        Err(error) => {
            println!("REFUSED {name}: {error}");
            tally.refused += tests.len();
            return Ok(());
        }
    };
    let validity = tools.validate(&words).map_err(|error| error.to_string());
    for test in tests {
        match validity.clone().map_err(Into::into).and_then(|()| run_test(&words, config, test, runner)) {
            Ok(()) => tally.passed += 1,
            Err(error) => {
                println!("FAIL {name}, {}: {error}", value(test, "name").unwrap_or(""));
                tally.failed += 1;
            }
        }
    }
    Ok(())
}

fn run_test(words: &[u32], config: &Section, test: &Section, runner: &mut Runner) -> Result {
    let setting = |key| value(test, key).or(value(config, key));
    let name = setting("kernel_name").ok_or("no kernel is named")?;
    let kernel = Kernel::find(words, name)?;
    let dimensions = setting("dimensions").unwrap_or("1").parse()?;
    let triple = |key, unused: u32| {
        let mut numbers =
            setting(key)?.split_whitespace().take(dimensions as usize).filter_map(|word| word.parse().ok());
        Some([(); 3].map(|()| numbers.next().unwrap_or(unused)))
    };
    let (global, offset) = (triple("global_size", 1).unwrap_or([1; 3]), triple("global_offset", 0).unwrap_or([0; 3]));
    // Like other hosts, this one makes a single work-group of a small range.
    let whole = Some(global).filter(|size| size.iter().map(|&it| u128::from(it)).product::<u128>() <= 256);
    let local = triple("local_size", 1).or(kernel.required_size).or(whole).unwrap_or([1; 3]);
    let arguments = |key: &str| {
        test.iter().filter(|entry| entry.0 == key).map(|entry| Argument::parse(&entry.1)).collect::<Result<Vec<_>>>()
    };
    let (given, wanted) = (arguments("arg_in")?, arguments("arg_out")?);
    let mut contents: BTreeMap<_, _> = wanted.iter().map(|it| (it.ordinal, vec![0xcd; it.size()])).collect();
    contents.extend(given.iter().map(|it| (it.ordinal, it.bytes())));
    let mut shader = Shader { entry_point: Some(name.into()), ..Shader::new(words.to_vec()) };
    let inputs = kernel.bind(&mut shader, &Range { global, local, offset, dimensions }, &contents)?;
    let outputs = runner.run(&shader, &[inputs])?.remove(0);
    wanted.iter().try_for_each(|it| {
        let written = kernel.buffer(it.ordinal).and_then(|place| outputs.get(&place));
        it.compare(written.map_or(&contents[&it.ordinal], |contents| &contents.bytes))
    })
}
