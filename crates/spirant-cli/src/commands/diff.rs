//! `spirant diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spirant::spirv::{Comparand, Module};

use super::{Result, in_file, read_module, write};

/// The statuses are those of `diff` and `cmp`.
const DIFFERENT: u8 = 1;
pub const TROUBLE: u8 = 2;

#[derive(clap::Args)]
#[command(after_help = "The status is 0 if the modules are the same, 1 if they differ, and 2 if one cannot be read.

Example:
  glslang -V blur.comp -o theirs.spv
  spirant glslang -V blur.comp -o ours.spv
  spirant diff theirs.spv ours.spv")]
pub struct Arguments {
    /// A module, or - for standard input
    first: PathBuf,
    /// The module to compare it with
    second: PathBuf,
    /// Print nothing; only set the status
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(Arguments { first, second, quiet }: Arguments) -> Result {
    let bytes = [read_module(&first)?, read_module(&second)?];
    let modules = [
        Module::from_bytes(&bytes[0]).map_err(in_file(&first))?,
        Module::from_bytes(&bytes[1]).map_err(in_file(&second))?,
    ];
    let mut comparand = Comparand::new(&modules[0]).map_err(in_file(&first))?;
    let differences = comparand.differences(&mut Comparand::new(&modules[1]).map_err(in_file(&second))?);
    let (first, second) = (first.display(), second.display());
    let (report, status) = if differences.is_empty() {
        (format!("{first} and {second} are the same up to numbering\n"), ExitCode::SUCCESS)
    } else {
        let details: String = differences.iter().map(ToString::to_string).collect();
        (format!("--- {first}\n+++ {second}\n{details}"), ExitCode::from(DIFFERENT))
    };
    if !quiet {
        write(Path::new("-"), report.as_bytes())?;
    }
    Ok(status)
}
