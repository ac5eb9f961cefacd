//! Builds and tests for other platforms, from x86-64 Linux. See docs/platforms.md.

mod installation;
mod machine;
mod same;
mod table;

use std::path::PathBuf;

pub use installation::install;
use machine::Machine;
pub use table::{Platform, Profile};

use crate::Result;
use crate::process::{run_visibly, target_folder};

/// What a user builds. The rest of the workspace tests it.
pub const PRODUCT: &str = "--package spirant-cli --package spirant-capi --package spirant-cross-capi";

/// The crates under it that have tests of files and paths. The others compute the same everywhere, which `same` shows.
const PLUMBING: &str = "--package spirant-build --package spirant-lsp";

pub fn run(arguments: &[String]) -> Result {
    let words: Vec<_> = arguments.iter().map(String::as_str).collect();
    match words[..] {
        ["check", ref names @ ..] => names.iter().try_for_each(|name| check(Platform::named(name)?)),
        ["test", name, ref filters @ ..] => test(Platform::named(name)?, filters),
        ["same", "--spirant", program, ref folders @ ..] => same::run(program.as_ref(), folders),
        _ => {
            Err("expected `check PLATFORM...`, `test PLATFORM [FILTER]...` or `same --spirant PROGRAM FOLDER...`"
                .into())
        }
    }
}

/// Another toolchain may be in use, which would have all in `target` built again.
fn folder() -> PathBuf {
    target_folder().join("platforms")
}

fn check(platform: &Platform) -> Result {
    run_visibly(&mut platform.cargo(&format!("check {PRODUCT}"))?)
}

/// The tests' dependencies turn features on, so a build without them would share nothing with one that has them.
fn build_with_tests(platform: &Platform) -> Result {
    run_visibly(&mut platform.cargo(&format!("build {PRODUCT} {PLUMBING} --lib --bins --tests"))?)
}

fn test(platform: &Platform, filters: &[&str]) -> Result {
    let machine = platform.machine.ok_or_else(|| format!("nothing here emulates `{}`", platform.name))?;
    build_with_tests(platform)?;
    let mut cargo = platform.cargo(&format!("test {PRODUCT} {PLUMBING} --tests --no-fail-fast"))?;
    machine.prepare(cargo.env(platform.setting("RUNNER"), machine.launcher()))?;
    run_visibly(cargo.args(["--", "--quiet"]).args(filters))?;
    if machine == Machine::Wine { installation::try_libraries(platform) } else { Ok(()) }
}
