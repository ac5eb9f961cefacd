//! Starts the tests that treat the libraries as an engine does. They live in `spirant-capi`, which reaches both.

use crate::process::command;
use crate::{Result, root};

pub fn run(_: &[String]) -> Result {
    let line = "cargo test --quiet --profile checked --package spirant-capi -- --ignored --nocapture --test-threads=1";
    if command(root(), line).status()?.success() { Ok(()) } else { Err("the endurance tests failed".into()) }
}
