//! `spirant install-links` and `spirant completions`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use clap::CommandFactory;

use super::{Result, in_file, write};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  spirant install-links ~/.local/bin")]
pub struct Links {
    /// Where to make them; a file that is already there is never replaced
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
    // Links beside the program stay good when the folder is moved.
    let is_beside = fs::canonicalize(&folder).is_ok_and(|folder| Some(&*folder) == program.parent());
    let target = program.file_name().filter(|_| is_beside).map_or(&*program, Path::new);
    let paths = crate::personalities::names().map(|name| folder.join(name).with_extension(env::consts::EXE_EXTENSION));
    let faults: Vec<_> = paths.filter_map(|path| link(&program, target, &path).map_err(in_file(&path)).err()).collect();
    if faults.is_empty() { Ok(ExitCode::SUCCESS) } else { Err(faults.join("\nerror: ")) }
}

fn link(program: &Path, target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;

    match symlink(target, path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if fs::canonicalize(path).ok().as_deref() != Some(program) => {
            Err(io::Error::other("it is not a link to this program, so it is left as it is"))
        }
        _ => Ok(()),
    }
}

pub fn completions(Completions { shell }: Completions) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "spirant", &mut script);
    write("-".as_ref(), &script)
}
