//! Makes the files of a release in `target/package`. See docs/platforms.md.

use std::fs;
use std::path::Path;

use crate::platforms::{self, Platform, Profile};
use crate::process::{command, output, target_folder};
use crate::{Result, python, web};

const PARTS: [&str; 6] = ["linux", "arm", "windows", "macos", "python", "npm"];

pub fn run(arguments: &[String]) -> Result {
    let (flags, parts): (Vec<_>, Vec<_>) = arguments.iter().map(String::as_str).partition(|word| *word == "--debug");
    let profile = if flags.is_empty() { Profile::RELEASE } else { Profile::DEBUG };
    let folder = std::path::absolute(target_folder().join("package"))?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    for &part in if parts.is_empty() { &PARTS[..] } else { &parts } {
        match part {
            "python" => python::package(profile, &folder)?,
            "npm" => web::package(profile, &folder)?,
            name => archive(Platform::named(name)?, profile, &folder)?,
        }
    }
    for entry in walkdir::WalkDir::new(&folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        println!("{:>7.1} MB  {}", entry.metadata()?.len() as f64 / 1e6, entry.path().display());
    }
    Ok(())
}

fn archive(platform: &Platform, profile: Profile, folder: &Path) -> Result {
    let name = format!("spirant-{}-{}", env!("CARGO_PKG_VERSION"), platform.triple);
    let staging = tempfile::tempdir_in(target_folder())?;
    platforms::install(platform, profile, &staging.path().join(&name))?;
    let (packer, suffix) = match platform.layout.has_links {
        true => ("tar --create --gzip --owner=0 --group=0 --sort=name --file", "tar.gz"),
        false => ("zip --quiet --recurse-paths", "zip"),
    };
    output(command(staging.path(), packer).arg(folder.join(format!("{name}.{suffix}"))).arg(name)).map(drop)
}
