//! Runs other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Result, root};

/// A command in a folder. `line` is split at spaces.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(folder);
    command
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| format!("{command:?}: {error}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        Ok(stdout.into())
    } else {
        Err(format!("{command:?} failed\n{stdout}{stderr}").into())
    }
}

/// Runs a command that must succeed, and shows its output as it comes.
pub fn run_visibly(command: &mut Command) -> Result {
    let status = command.status().map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

pub fn timed(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    output(command).map(|_| start.elapsed())
}

/// The flags with which a C compiler takes headers from one installation, and libraries from another.
pub fn prefix_flags(headers: &Path, libraries: &Path) -> [String; 3] {
    let (include, lib) = (headers.join("include"), libraries.join("lib"));
    [("-I", &include), ("-L", &lib), ("-Wl,-rpath,", &lib)].map(|(flag, path)| format!("{flag}{}", path.display()))
}

pub fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Makes the release build, and tells where it is.
pub fn release() -> Result<PathBuf> {
    output(&mut command(root(), "cargo build --release"))?;
    Ok(target_folder().join("release"))
}
