//! Starts the tasks that live in other crates, so that `xtask` builds without the compiler and Vulkan's bindings.

use crate::process::{run_visibly, target_folder};
use crate::{Result, root};

pub fn endurance(_: &[String]) -> Result {
    // Each has a process of its own, as the peak of memory is that of the process.
    ["rust_endures", "c_endures", "any_nesting"].into_iter().try_for_each(|test| {
        cargo("test --profile checked --package spirant-capi", &["--ignored", "--nocapture", test].map(String::from))
    })
}

pub fn execute(arguments: &[String]) -> Result {
    // Unless told otherwise, the tests take the debug build of the program, which validates after each pass.
    if !arguments.iter().any(|argument| argument.starts_with("--spirant")) {
        cargo("build --package spirant-cli", &[])?;
    }
    cargo("run --package spirant-runner", arguments)
}

pub fn fuzz(arguments: &[String]) -> Result {
    cargo("run --profile checked --package spirant-fuzz", arguments)
}

pub fn metal(paths: &[String]) -> Result {
    python(&["metal", "check"], paths)
}

pub fn porting(arguments: &[String]) -> Result {
    if arguments.iter().any(|argument| argument.starts_with("--spirant")) {
        return python(&["porting"], arguments);
    }
    cargo("build --package spirant-cli", &[])?;
    python(&["porting", "--spirant", &target_folder().join("debug/spirant").to_string_lossy()], arguments)
}

/// Runs a package of `xtask/hosts`, which `words` start with.
fn python(words: &[&str], arguments: &[String]) -> Result {
    let mut python = std::process::Command::new("python3");
    python.env("PYTHONPATH", root().join("xtask/hosts")).args(["-B", "-m"]).args(words).args(arguments);
    run_visibly(&mut python)
}

/// Runs in the caller's folder, from which the paths among `arguments` start, and shows its output as it comes.
fn cargo(line: &str, arguments: &[String]) -> Result {
    let mut cargo = std::process::Command::new("cargo");
    cargo.args(line.split(' ')).args(["--quiet", "--manifest-path"]).arg(root().join("Cargo.toml"));
    run_visibly(cargo.arg("--").args(arguments))
}
