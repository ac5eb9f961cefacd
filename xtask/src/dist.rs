//! Lays out the program, the C libraries and their headers as an installation.

use std::env::consts::{DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{self, command, output};
use crate::{Result, root};

struct Library {
    /// What Cargo calls it, and what it is installed as, without the suffix.
    built: &'static str,
    installed: &'static str,
    /// The other names that clients link or load.
    aliases: &'static [&'static str],
    headers: &'static str,
}

const LIBRARIES: [Library; 2] = [
    Library {
        built: "libshaderc_shared",
        installed: "libshaderc_shared",
        aliases: &[
            "libshaderc_shared.so.1",
            "libshaderc.so",
            "libshaderc.so.1",
            "libglslang.so",
            "libglslang-default-resource-limits.so",
        ],
        headers: "crates/spirant-capi/include",
    },
    Library {
        built: "libspirv_cross_c_shared",
        installed: "libspirv-cross-c-shared",
        aliases: &["libspirv-cross-c-shared.so.0"],
        headers: "crates/spirant-cross-capi/include",
    },
];

/// Each pkg-config package, the version of its interface, which is what clients ask for, what it links, and the folder
/// of its headers.
const PACKAGES: [[&str; 4]; 3] = [
    ["shaderc", "2026.3", "-lshaderc_shared", "include"],
    ["shaderc_combined", "2026.3", "-lshaderc_combined -lm -lpthread -ldl", "include"],
    ["spirv-cross-c-shared", "0.68.0", "-lspirv-cross-c-shared", "include/spirv_cross"],
];

pub fn run(_: &[String]) -> Result {
    println!("{}", make()?.display());
    Ok(())
}

pub fn make() -> Result<PathBuf> {
    let (release, dist) = (process::release()?, process::target_folder().canonicalize()?.join("dist"));
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    let program = format!("spirant{EXE_SUFFIX}");
    copy(&release.join(&program), &dist.join("bin").join(&program))?;
    for Library { built, installed, aliases, headers } in LIBRARIES {
        let installed = format!("{installed}{DLL_SUFFIX}");
        copy(&release.join(format!("{built}{DLL_SUFFIX}")), &dist.join("lib").join(&installed))?;
        copy(&root().join(headers), &dist.join("include"))?;
        for alias in aliases.iter().filter(|_| cfg!(target_os = "linux")) {
            output(command(&dist.join("lib"), "ln -s").args([&installed, *alias]))?;
        }
    }
    copy(&release.join("libshaderc_shared.a"), &dist.join("lib/libshaderc_combined.a"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        copy(&root().join(licence), &dist.join("share/doc/spirant").join(licence))?;
    }
    output(std::process::Command::new(dist.join("bin").join(&program)).arg("install-links").arg(dist.join("bin")))?;
    if cfg!(target_os = "linux") && output(&mut command(&dist, "readelf -l bin/spirant"))?.contains("INTERP") {
        let advice = "install the C library's archives, and unset SPIRANT_DYNAMIC";
        return Err(format!("bin/spirant is not linked statically: {advice}").into());
    }
    fs::create_dir(dist.join("lib/pkgconfig"))?;
    for [name, version, libraries, headers] in PACKAGES {
        let text = format!(
            "prefix=${{pcfiledir}}/../..\n\nName: {name}\nDescription: Spirant, behind the C interface of {name}\n\
             Version: {version}\nLibs: -L${{prefix}}/lib {libraries}\nCflags: -I${{prefix}}/{headers}\n"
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
