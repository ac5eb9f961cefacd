//! `spirant install-links` and `spirant completions`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use clap::CommandFactory;

use super::links::link;
use super::{Result, in_file, write};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant install-links ~/.local/bin")]
pub struct Links {
    /// Where to make them; a file that is not Spirant's is never replaced
    folder: PathBuf,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant completions bash > ~/.local/share/bash-completion/completions/spirant")]
pub struct Completions {
    shell: clap_complete::Shell,
}

pub fn links(Links { folder }: Links) -> Result {
    let program =
        env::current_exe().and_then(fs::canonicalize).map_err(|error| format!("cannot find this program: {error}"))?;
    fs::create_dir_all(&folder).map_err(in_file(&folder))?;
    let paths = crate::personalities::names().map(|name| folder.join(name).with_extension(env::consts::EXE_EXTENSION));
    let faults: Vec<_> = paths.filter_map(|path| link(&program, &path).map_err(in_file(&path)).err()).collect();
    if faults.is_empty() { Ok(ExitCode::SUCCESS) } else { Err(faults.join("\nerror: ")) }
}

pub fn completions(Completions { shell }: Completions) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "spirant", &mut script);
    write("-".as_ref(), &script)
}
