//! Lays out the program, the C libraries, their headers and their packages as an installation.

pub mod guided;
pub mod names;
mod packages;

use std::fs;
use std::path::{Path, PathBuf};

pub use names::Platform;
use names::{COMMANDS, COMPILER, LIBRARIES, SHARED_WITH_DRIVERS, spell};

use crate::process::{self, command, output};
use crate::{Result, platforms, root};

pub fn run(arguments: &[String]) -> Result {
    let dist = match arguments {
        [] => make()?,
        [flag] if flag == "--debug" => make_debug()?,
        [flag] if flag == "--guided" => lay_out_here(&guided::build(platforms::Platform::named("linux")?)?, "dist")?,
        _ => return Err("the options are --debug and --guided".into()),
    };
    println!("{}", dist.display());
    Ok(())
}

/// Makes the release build, and lays it out for this system.
pub fn make() -> Result<PathBuf> {
    let dist = lay_out_here(&process::release()?, "dist")?;
    if cfg!(target_os = "linux") && output(&mut command(&dist, "readelf -l bin/spirant"))?.contains("INTERP") {
        let advice = "install the C library's archives, and unset SPIRANT_DYNAMIC";
        return Err(format!("bin/spirant is not linked statically: {advice}").into());
    }
    Ok(dist)
}

/// The same for a debug build, which is much quicker to make.
pub fn make_debug() -> Result<PathBuf> {
    output(&mut command(root(), "cargo build"))?;
    lay_out_here(&process::target_folder().join("debug"), "dist-debug")
}

fn lay_out_here(built: &Path, name: &str) -> Result<PathBuf> {
    let platform = Platform::ALL.into_iter().find(|platform| platform.system == std::env::consts::OS);
    let dist = process::target_folder().canonicalize()?.join(name);
    lay_out(built, platform.ok_or("this system has no layout")?, &dist)?;
    Ok(dist)
}

/// Fills `dist` anew from the folder in which Cargo has `built` the program and the libraries for `platform`.
pub fn lay_out(built: &Path, platform: Platform, dist: &Path) -> Result {
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    let programs: Vec<_> = ["spirant"].iter().chain(COMMANDS).map(|name| spell(platform.program, name)).collect();
    install(&built.join(&programs[0]), &dist.join("bin"), &programs, platform)?;
    for library in &LIBRARIES {
        let file = built.join(spell(platform.shared, library.built));
        install(&file, &dist.join(platform.shared_folder), &platform.files(library), platform)?;
        copy(&root().join(library.headers), &dist.join("include"))?;
    }
    if platform.has_links {
        hide_from_drivers(platform, &dist.join("lib"))?;
    }
    copy(&built.join("libshaderc_shared.a"), &dist.join("lib/libshaderc_combined.a"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        copy(&root().join(licence), &dist.join("share/doc/spirant").join(licence))?;
    }
    packages::write(platform, &dist.join("lib"))
}

/// A driver that found our library under one of these names would not load. So in `lib` they end in `.a`, which only a
/// linker looks for, and it goes by the contents. A program that was linked against the originals adds a subfolder.
fn hide_from_drivers(platform: Platform, lib: &Path) -> Result {
    let real = &platform.files(&COMPILER)[0];
    fs::create_dir(lib.join("spirv-tools"))?;
    for stem in SHARED_WITH_DRIVERS {
        output(command(lib, "ln -s").arg(real).arg(format!("lib{stem}.a")))?;
        output(command(&lib.join("spirv-tools"), "ln -s").args([format!("../{real}"), spell(platform.shared, stem)]))?;
    }
    Ok(())
}

/// Puts a file into a folder under the first of `names`, and makes the others stand for it.
fn install(file: &Path, folder: &Path, names: &[String], platform: Platform) -> Result {
    copy(file, &folder.join(&names[0]))?;
    names[1..].iter().try_for_each(|alias| match platform.has_links {
        true => output(command(folder, "ln -s").args([&names[0], alias])).map(drop),
        false => copy(file, &folder.join(alias)),
    })
}

/// Copies a file, or a folder and all that it holds.
pub fn copy(from: &Path, to: &Path) -> Result {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))
        });
    }
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::copy(from, to).map_err(|error| format!("{}: {error}", from.display()))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_copies_and_packages_that_name_them() {
        let (built, dist) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for file in ["spirant.exe", "shaderc_shared.dll", "spirv_cross_c_shared.dll", "libshaderc_shared.a"] {
            fs::write(built.path().join(file), file).unwrap();
        }
        lay_out(built.path(), Platform::WINDOWS, dist.path()).unwrap();
        let read = |path| fs::read_to_string(dist.path().join(path)).unwrap();
        assert_eq!(read("bin/glslc.exe"), "spirant.exe");
        assert_eq!(read("bin/glslang.dll"), "shaderc_shared.dll");
        assert!(read("lib/cmake/glslang/glslangConfig.cmake").contains("/lib/shaderc_shared.lib"));
    }

    #[test]
    fn the_real_file_has_the_name_that_the_library_carries() {
        assert_eq!(Platform::LINUX.files(&COMPILER)[..2], ["libshaderc_shared.so.1", "libshaderc_shared.so"]);
        assert_eq!(Platform::MACOS.files(&names::CROSS)[0], "libspirv-cross-c-shared.0.dylib");
    }
}
