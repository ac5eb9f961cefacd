//! Gives the library the name by which programs ask for it when they start: that of shaderc's own.

use std::path::Path;
use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let (flag, built, versioned) = match &*variable("CARGO_CFG_TARGET_OS") {
        "linux" => ("-soname,", "libshaderc_shared.so", "libshaderc_shared.so.1"),
        "macos" => ("-install_name,@rpath/", "libshaderc_shared.dylib", "libshaderc_shared.1.dylib"),
        _ => return Ok(()),
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{flag}{versioned}");
    let out = variable("OUT_DIR");
    Path::new(&out).ancestors().nth(3).map_or(Ok(()), |profile| link(built, &profile.join(versioned)))
}

/// Cargo knows no versioned names, and without this one no program could run on the library where it was built.
#[cfg(unix)]
fn link(built: &str, versioned: &Path) -> io::Result<()> {
    if versioned.is_symlink() { Ok(()) } else { std::os::unix::fs::symlink(built, versioned) }
}

#[cfg(not(unix))]
fn link(_: &str, _: &Path) -> io::Result<()> {
    Ok(())
}
