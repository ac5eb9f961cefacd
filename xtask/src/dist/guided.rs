//! The profile-guided build: a program that counts its branches is run on the [`Workload`], and the counts guide the
//! compiler in a second build. The program is then linked once more, with a layout of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::layout::{self, Fit};
use crate::platforms::{PRODUCT, Platform, Profile};
use crate::process::{command, output, run_visibly};
use crate::workload::{STAGES, Workload};
use crate::{Result, root};

/// Code that never ran in training is moved out of its function, so that a process maps fewer pages.
const SPLITTING: [&str; 3] = [
    "-Cllvm-args=-enable-split-machine-functions",
    "-Cllvm-args=-mfs-psi-cutoff=0",
    "-Cllvm-args=-mfs-count-threshold=1",
];

/// Run on each file with one of the suffixes, which is `FILE`. The first makes the module that [`ON_MODULES`] takes.
#[rustfmt::skip]
const ON_SOURCES: [(&[&str], &[&str]); 3] = [
    (STAGES, &[
        "glslang -V --target-env vulkan1.2 --aml --amb FILE -o in.spv",
        "glslang -V -C --ku --aml --amb FILE -o out.spv",
        "glslang -V --target-env vulkan1.2 --aml --amb -gVS -i -l -q FILE -o out.spv",
        "glslang -C FILE",
        "glslc --target-env=vulkan1.2 -fauto-map-locations -fauto-bind-uniforms FILE -o out.spv",
        "glslc --target-env=vulkan1.2 -fauto-map-locations -fauto-bind-uniforms -O FILE -o out.spv",
        "glslc --target-env=vulkan1.3 -g -MD FILE -o out.spv",
        "glslc -E FILE",
        "--target-env vulkan1.2 FILE -o out.spv",
        "--target-env vulkan1.2 FILE --to essl320 -o -",
        "check --target-env vulkan1.2 FILE",
        "bindings --target-env vulkan1.2 --format rust FILE",
        "fmt --check FILE",
    ]),
    (&["cl"], &["clspv FILE -o in.spv", "FILE -o out.spv", "fmt --check FILE"]),
    (&["rts"], &["FILE -o in.spv", "check FILE"]),
];

const ON_MODULES: [&str; 12] = [
    "spirv-dis in.spv -o in.spvasm",
    "spirv-as in.spvasm -o out.spv",
    "spirv-val --target-env vulkan1.2 in.spv",
    "spirv-opt -O in.spv -o out.spv",
    "link in.spv -o out.spv",
    "reflect --json in.spv",
    "spirv-cross in.spv --reflect",
    "spirv-cross in.spv --msl --msl-version 20100",
    "in.spv --to wgsl -o -",
    "in.spv --to glsl450 -o -",
    "in.spv --to hlsl51 -o -",
    "in.spv --to msl21 -o -",
];

/// Builds the program and the libraries for a platform that this machine runs, and tells where they are.
pub fn build(platform: &Platform) -> Result<PathBuf> {
    let merger = merger()?;
    let (program, built) = (platform.program(Profile::RELEASE), platform.built(Profile::RELEASE));
    let (counts, profile) = (built.join("counts"), built.join("counts.profdata"));

    // Both builds name the same packages, since their features go into the symbols that the counts are kept under.
    run_visibly(&mut cargo(platform, "--bins", &[&format!("-Cprofile-generate={}", counts.display())])?)?;
    if counts.exists() {
        fs::remove_dir_all(&counts)?;
    }
    let workload = Workload::new(&["small", "tenth"])?;
    let expected = exercise(&program, &workload)?;
    output(Command::new(merger).args(["merge", "--output"]).args([&profile, &counts]))?;

    let guide = format!("-Cprofile-use={}", profile.display());
    let flags = [&[&*guide], &SPLITTING[..]].concat();
    run_visibly(&mut cargo(platform, "--bins --lib", &flags)?)?;

    // Other functions are inlined now, so the layout of the plain build would not fit.
    let script = built.join("layout.ld");
    fs::write(&script, layout::script(&program, Fit::ThisBuild)?)?;
    run_visibly(cargo(platform, "--bins", &flags)?.env("SPIRANT_LAYOUT", script))?;

    match exercise(&program, &workload)?.iter().zip(&expected).find(|(found, expected)| found != expected) {
        Some((run, _)) => Err(format!("the guided program answers otherwise to `spirant {}`", run.line).into()),
        None => Ok(built),
    }
}

/// The toolchain's own `llvm-profdata`, since the format of the counts changes with LLVM.
fn merger() -> Result<PathBuf> {
    let libraries = output(&mut command(root(), "rustc --print target-libdir"))?;
    let merger = Path::new(libraries.trim_end()).with_file_name("bin").join("llvm-profdata");
    if merger.exists() { Ok(merger) } else { Err("this needs `rustup component add llvm-tools`".into()) }
}

fn cargo(platform: &Platform, targets: &str, flags: &[&str]) -> Result<Command> {
    let mut cargo = platform.cargo(&format!("build --release {PRODUCT} {targets}"))?;
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(cargo)
}

/// What came of one command.
#[derive(PartialEq)]
struct Run {
    line: String,
    output: Output,
    module: Option<Vec<u8>>,
}

/// Runs all commands on all files. A command may refuse a file, since errors are part of the work, but not every file.
fn exercise(program: &Path, workload: &Workload) -> Result<Vec<Run>> {
    let (folder, mut runs) = (workload.folder.path(), Vec::new());
    let mut unproven: Vec<_> = ON_SOURCES.iter().flat_map(|(_, lines)| *lines).chain(&ON_MODULES).collect();
    for (suffixes, lines) in ON_SOURCES {
        for file in workload.files(suffixes) {
            fs::write(folder.join("in.spv"), "")?;
            for line in lines.iter().chain(&ON_MODULES) {
                let arguments = line.split(' ').map(|word| if word == "FILE" { file } else { Path::new(word) });
                let output = Command::new(program).args(arguments).current_dir(folder).output()?;
                unproven.retain(|&other| other != line || !output.status.success());
                let written = folder.join("out.spv");
                let module = fs::read(&written).ok();
                if module.is_some() {
                    fs::remove_file(written)?;
                }
                runs.push(Run { line: line.replace("FILE", &file.to_string_lossy()), output, module });
            }
        }
    }
    match unproven.first() {
        Some(line) => Err(format!("`spirant {line}` fails on every file").into()),
        None => Ok(runs),
    }
}
