//! Shows that every platform makes the same bytes of a sample of shaders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::table::{PLATFORMS, Profile};
use crate::process::target_folder;
use crate::{Result, web};

const SAMPLE: usize = 300;
const SUFFIXES: [&str; 9] = ["vert", "tesc", "tese", "geom", "frag", "comp", "rts", "sksl", "cl"];
const TARGETS: [&str; 5] = ["spirv", "glsl", "hlsl", "msl", "wgsl"];

/// The bytes of each file that was written, by its name.
type Outputs = BTreeMap<String, Vec<u8>>;

/// A copy's name and its original.
type Sample = Vec<(String, PathBuf)>;

pub fn run(program: &Path, folders: &[&str]) -> Result {
    let program = program.canonicalize()?;
    let native = |folder: &Path, names: &[&str]| compile(&|| Ok(Command::new(&program)), folder, names);
    let sample = choose(&program, folders)?;
    let expected = outputs(&sample, &native)?;
    println!("{} shaders give {} files on Linux", sample.len(), expected.len());
    for platform in &PLATFORMS {
        let Some(machine) = platform.machine else { continue };
        super::build_with_tests(platform)?;
        let start = || machine.command(&platform.program(Profile::DEBUG));
        let found = outputs(&sample, &|folder, names| compile(&start, folder, names))?;
        compare(platform.name, &sample, &expected, &found)?;
    }
    let found = outputs(&sample, &|folder, names| web::compile_each(folder, names, &TARGETS))?;
    compare("WebAssembly", &sample, &expected, &found)
}

/// Shaders that compile alone and without options, taken evenly from the folders.
fn choose(program: &Path, folders: &[&str]) -> Result<Sample> {
    let entries = folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
    let paths: Vec<_> =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<std::result::Result<_, _>>()?;
    let mut shaders: Vec<_> = paths.iter().filter_map(|path| Some((path, suffix(path)?))).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut shaders);
    let scratch = tempfile::tempdir()?;
    let mut sample = Vec::new();
    for (path, suffix) in shaders {
        let name = format!("{}.{suffix}", sample.len());
        fs::copy(path, scratch.path().join(&name))?;
        if Command::new(program).arg(&name).current_dir(&scratch).output()?.status.success() {
            sample.push((name, path.clone()));
        }
        if sample.len() == SAMPLE {
            break;
        }
    }
    if sample.is_empty() { Err("no shader there compiles".into()) } else { Ok(sample) }
}

fn suffix(path: &Path) -> Option<&'static str> {
    SUFFIXES.into_iter().find(|&suffix| path.extension().is_some_and(|its| its == suffix))
}

/// What `make` writes beside copies of the shaders.
fn outputs(sample: &Sample, make: &dyn Fn(&Path, &[&str]) -> Result) -> Result<Outputs> {
    let folder = tempfile::tempdir_in(target_folder())?;
    let names: Vec<_> = sample.iter().map(|(name, _)| name.as_str()).collect();
    sample.iter().try_for_each(|(name, path)| fs::copy(path, folder.path().join(name)).map(drop))?;
    make(folder.path(), &names)?;
    names.iter().try_for_each(|name| fs::remove_file(folder.path().join(name)))?;
    let read = |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into(), fs::read(entry.path())?));
    fs::read_dir(&folder)?.map(|entry| read(entry?)).collect()
}

fn compile(start: &dyn Fn() -> Result<Command>, folder: &Path, names: &[&str]) -> Result {
    for target in TARGETS {
        let flags = if target == "spirv" { &[][..] } else { &["--to", target] };
        let status = start()?.args(flags).args(names).current_dir(folder).output()?.status;
        // What a target cannot express is refused, and must then be missing everywhere.
        if !matches!(status.code(), Some(0 | 1)) {
            return Err(format!("the run for {target} ended with {status}").into());
        }
    }
    Ok(())
}

fn compare(platform: &str, sample: &Sample, expected: &Outputs, found: &Outputs) -> Result {
    let added = found.keys().filter(|name| !expected.contains_key(*name));
    let differing = expected.keys().filter(|name| expected.get(*name) != found.get(*name)).chain(added);
    let describe = |output: &String| {
        let original = sample.iter().find(|(name, _)| output.starts_with(name));
        format!("\n  {output}, from {}", original.map_or(Path::new("nothing"), |(_, path)| path).display())
    };
    let list: String = differing.map(describe).collect();
    if !list.is_empty() {
        return Err(format!("these differ on {platform}:{list}").into());
    }
    println!("{platform}: the same");
    Ok(())
}
