//! Starts the execution tests. They live in `spirant-runner`, so that other tasks build without Vulkan's bindings.

use std::process::Command;

use crate::{Result, root};

pub fn run(arguments: &[String]) -> Result {
    let cargo = |command: &str, package: &str| {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([command, "--quiet", "--package", package, "--manifest-path"]).arg(root().join("Cargo.toml"));
        cargo
    };
    // Unless told otherwise, the tests take the debug build of the program, which validates after each pass.
    if !arguments.iter().any(|argument| argument.starts_with("--spirant"))
        && !cargo("build", "spirant-cli").status()?.success()
    {
        return Err("the build failed".into());
    }
    if !cargo("run", "spirant-runner").arg("--").args(arguments).status()?.success() {
        return Err("the execution tests failed".into());
    }
    Ok(())
}
