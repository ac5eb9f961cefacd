//! A seeded mutation fuzzer. `docs/fuzzing.md` tells how to use it.
//!
//! A [`campaign`] takes [`seeds`], has [`mutate`] change them, and gives the mutants to a [`worker`], which is a second
//! process of this program that runs a [`target`] on them. So an abort or a hang is a [`finding`] like any other.

mod campaign;
mod case;
mod finding;
mod mutate;
mod seeds;
mod target;
mod worker;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::prelude::*;

use crate::campaign::Plan;
use crate::target::Target;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str =
    "usage: cargo xtask fuzz TARGET... [--count N] [--seed S] [--only INDEX] [--export FOLDER] [--modules FOLDER]
                        [FOLDER...]
       cargo xtask fuzz TARGET... --replay
targets: glsl sksl opencl opencl-objects spirv-text spirv-binary spirv-link translate-glsl translate-spirv
         editor-glsl editor-sksl editor-opencl host porting all";

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in `crates`")
}

/// Whether nothing was found.
fn run() -> Result<bool> {
    let mut plan = Plan { seed: 1, indices: 0..10_000, folders: Vec::new(), export: None, modules: None };
    let (mut targets, mut replays) = (Vec::new(), false);
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("worker") => return worker::serve(Target::named(&arguments.value()?.string()?).ok_or(USAGE)?),
            Long("count") => plan.indices = 0..arguments.value()?.parse()?,
            Long("seed") => plan.seed = arguments.value()?.parse()?,
            Long("only") => plan.indices = arguments.value()?.parse().map(|index| index..index + 1)?,
            Long("export") => plan.export = Some(arguments.value()?.into()),
            Long("modules") => plan.modules = Some(arguments.value()?.into()),
            Long("replay") => replays = true,
            Value(word) if word == "all" => targets.extend(target::ALL),
            Value(word) if let Some(target) = word.to_str().and_then(Target::named) => targets.push(target),
            Value(word) if Path::new(&word).is_dir() => plan.folders.push(PathBuf::from(word)),
            other => return Err(format!("{}\n{USAGE}", other.unexpected()).into()),
        }
    }
    if targets.is_empty() {
        return Err(USAGE.into());
    }
    let mut is_clean = true;
    for target in targets {
        is_clean &= if replays { finding::replay(target)? } else { campaign::run(target, &plan)? };
    }
    Ok(is_clean)
}

fn main() -> ExitCode {
    match run().inspect_err(|error| eprintln!("error: {error}")) {
        Ok(true) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
