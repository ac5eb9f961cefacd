//! `glslc`.

mod arguments;
mod drive;
mod flags;
mod response;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::Stage;
use spirant::shaderc::Settings;
use spirant_build::WriteError;

use crate::files::{self, log};

/// All that a command line asks for.
#[derive(Default)]
struct Invocation {
    settings: Settings,
    files: Vec<File>,
    /// What the files that follow are taken as.
    stage: Option<Stage>,
    is_hlsl: Option<bool>,
    search_path: Vec<PathBuf>,
    compiles_apart: bool,
    disassembles: bool,
    preprocesses: bool,
    output: Option<PathBuf>,
    format: Option<Format>,
    prints_rules: bool,
    writes_rules: bool,
    rule_file: Option<PathBuf>,
    rule_target: Option<String>,
    /// What `--help` and its kin print, in place of compiling.
    answer: Option<String>,
}

struct File {
    path: PathBuf,
    stage: Option<Stage>,
    is_hlsl: bool,
}

/// How the words of a module are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Binary,
    Numbers,
    Initializer,
}

/// The error is a message for the user.
type Result<T = ()> = std::result::Result<T, String>;

pub fn run(mut parser: lexopt::Parser) -> ExitCode {
    let words = parser.raw_args().map(Iterator::collect).unwrap_or_default();
    match arguments::parse(words).and_then(Invocation::run) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(message) => complain(&message),
    }
    ExitCode::FAILURE
}

fn complain(message: &str) {
    log(format!("glslc: error: {message}\n"));
}

fn read(path: &Path) -> Result<Vec<u8>> {
    files::read(path).map_err(|error| cannot_open("input", path, &error))
}

fn cannot_write(error: WriteError) -> String {
    cannot_open("output", &error.path, &error.reason)
}

fn cannot_open(role: &str, path: &Path, error: &io::Error) -> String {
    let reason = error.to_string();
    format!("cannot open {role} file: '{}': {}", path.display(), reason.split(" (os error").next().unwrap_or_default())
}
