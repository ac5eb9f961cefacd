//! Starts the fuzzer. It lives in `spirant-fuzz`, so that it can be built with optimization and assertions.

use crate::process::command;
use crate::{Result, root};

pub fn run(arguments: &[String]) -> Result {
    let mut cargo = command(&std::env::current_dir()?, "cargo run --quiet --profile checked --package spirant-fuzz");
    cargo.arg("--manifest-path").arg(root().join("Cargo.toml")).arg("--").args(arguments);
    if cargo.status()?.success() { Ok(()) } else { Err("the fuzzer failed".into()) }
}
