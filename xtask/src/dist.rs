//! Lays out the program, the C libraries and their headers as an installation.

use std::env::consts::{DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{self, command, output};
use crate::{Result, root};

/// The other names that clients link or load.
const SHARED_ALIASES: [&str; 5] = [
    "libshaderc_shared.so.1",
    "libshaderc.so",
    "libshaderc.so.1",
    "libglslang.so",
    "libglslang-default-resource-limits.so",
];

/// Each pkg-config package, and what it links.
const PACKAGES: [(&str, &str); 2] =
    [("shaderc", "-lshaderc_shared"), ("shaderc_combined", "-lshaderc_combined -lm -lpthread -ldl")];

pub fn run(_: &[String]) -> Result {
    println!("{}", make()?.display());
    Ok(())
}

pub fn make() -> Result<PathBuf> {
    let (release, dist) = (process::release()?, process::target_folder().canonicalize()?.join("dist"));
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    let (program, shared) = (format!("spirant{EXE_SUFFIX}"), format!("libshaderc_shared{DLL_SUFFIX}"));
    copy(&release.join(&program), &dist.join("bin").join(&program))?;
    copy(&release.join(&shared), &dist.join("lib").join(&shared))?;
    copy(&release.join("libshaderc_shared.a"), &dist.join("lib/libshaderc_combined.a"))?;
    copy(&root().join("crates/spirant-capi/include"), &dist.join("include"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        copy(&root().join(licence), &dist.join("share/doc/spirant").join(licence))?;
    }
    output(std::process::Command::new(dist.join("bin").join(&program)).arg("install-links").arg(dist.join("bin")))?;
    if cfg!(target_os = "linux") {
        if output(&mut command(&dist, "readelf --program-headers bin/spirant"))?.contains("INTERP") {
            return Err(
                "bin/spirant is not linked statically: install the C library's archives, and unset SPIRANT_DYNAMIC"
                    .into(),
            );
        }
        for alias in SHARED_ALIASES {
            output(command(&dist.join("lib"), "ln -s").args([&shared, alias]))?;
        }
    }
    fs::create_dir(dist.join("lib/pkgconfig"))?;
    for (name, libraries) in PACKAGES {
        // The version is that of the interface, which is what clients ask for.
        let text = format!(
            "prefix=${{pcfiledir}}/../..\n\nName: {name}\nDescription: Spirant, behind the C interfaces of shaderc and glslang\n\
             Version: 2026.3\nLibs: -L${{prefix}}/lib {libraries}\nCflags: -I${{prefix}}/include\n"
        );
        fs::write(dist.join(format!("lib/pkgconfig/{name}.pc")), text)?;
    }
    Ok(dist)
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
