//! Shows that `spirant fmt` changes no module, and that a second run changes nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use crate::process::{command, output, target_folder};
use crate::{Result, root};

const SUFFIXES: &str = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall sksl rts rtcf rtb cl";
/// Few enough for any system's command line.
const FILES_IN_A_RUN: usize = 100;

pub fn run(arguments: &[String]) -> Result {
    let (program, folders) = match arguments {
        [flag, program, folders @ ..] if flag == "--spirant" => (fs::canonicalize(program)?, folders),
        folders => {
            output(&mut command(root(), "cargo build --package spirant-cli"))?;
            (target_folder().join("debug/spirant"), folders)
        }
    };
    if folders.is_empty() {
        return Err("name a folder of shaders".into());
    }
    folders.iter().try_for_each(|folder| check(&program, folder.as_ref()))
}

fn check(program: &Path, folder: &Path) -> Result {
    let copy = tempfile::tempdir()?;
    let shaders = copy_folder(folder, copy.path())?;
    let spirant = |line: &str| {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(copy.path());
        command
    };
    let modules = || {
        for shaders in shaders.chunks(FILES_IN_A_RUN) {
            // The shaders that do not compile are formatted too, and must then still not compile.
            spirant("--strip --auto-map --target-env vulkan1.3 --").args(shaders).output()?;
        }
        let take = |shader: &PathBuf| {
            let path = copy.path().join(shader).with_added_extension("spv");
            fs::read(&path).ok().filter(|_| fs::remove_file(&path).is_ok())
        };
        Result::Ok(shaders.iter().map(take).collect::<Vec<_>>())
    };
    let before = modules()?;
    output(&mut spirant("fmt ."))?;
    output(&mut spirant("fmt --check ."))?;
    let after = modules()?;

    let mut changed = 0;
    let mut faults = Vec::new();
    for (shader, (before, after)) in shaders.iter().zip(before.iter().zip(after)) {
        let old = fs::read(folder.join(shader))?;
        let new = fs::read(copy.path().join(shader))?;
        changed += usize::from(old != new);
        if *before != after || !visible(&old).eq(visible(&new)) {
            faults.push(folder.join(shader).display().to_string());
        }
    }
    let compiled = before.iter().flatten().count();
    println!("{}: {} shaders, of which {changed} changed and {compiled} compile", folder.display(), shaders.len());
    match faults.as_slice() {
        [] if compiled == 0 => Err("no shader compiles, so nothing is shown".into()),
        [] => Ok(()),
        _ => Err(format!("formatting has changed more than blanks in\n{}", faults.join("\n")).into()),
    }
}

/// In UTF-16 a blank has a zero with it.
fn visible(bytes: &[u8]) -> impl Iterator<Item = &u8> {
    bytes.iter().filter(|&&byte| byte > b' ')
}

/// Gives the paths of the shaders within it. Modules are left behind, as they could be taken for ours.
fn copy_folder(from: &Path, to: &Path) -> Result<Vec<PathBuf>> {
    let mut shaders = Vec::new();
    for entry in WalkDir::new(from).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(from)?;
        let suffix = path.extension().unwrap_or_default();
        if entry.file_type().is_dir() {
            fs::create_dir_all(to.join(path))?;
        } else if entry.file_type().is_file() && suffix != "spv" {
            // A plain copy would be read-only if the original is.
            fs::write(to.join(path), fs::read(entry.path())?)?;
            shaders.extend(SUFFIXES.split(' ').any(|known| suffix == known).then(|| path.to_owned()));
        }
    }
    Ok(shaders)
}
