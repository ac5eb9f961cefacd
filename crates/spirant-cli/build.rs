//! Gives the program its stack on Windows. Links release builds of it statically on GNU/Linux, where loading shared
//! libraries takes longer than compiling a small shader does.
//!
//! Cargo cannot turn `crt-static` on for one package, and for all it rules out procedural macros and C libraries. So
//! each system library that rustc asks for is answered by a linker script that names its archive. Where an archive is
//! not installed, or `SPIRANT_DYNAMIC` is set, the program is linked as usual.
//!
//! The static program is laid out by `layout.ld`, or by the script that `SPIRANT_LAYOUT` names, if the linker takes it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What the first thread has on Linux and macOS. Windows gives it an eighth of that.
const STACK_BYTES: usize = 8 << 20;

/// What rustc asks for, and the archives that stand in for it.
const LIBRARIES: [(&str, &[&str]); 3] = [
    ("libc.so", &["libc.a", "libgcc_eh.a", "libgcc.a"]),
    ("libgcc_s.so", &["libgcc_eh.a", "libgcc.a"]),
    ("libm.so", &["libm.a"]),
];

/// Parts of the C library that were libraries of their own before glibc 2.34.
const MERGED: [&str; 4] = ["libdl", "libpthread", "librt", "libutil"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=SPIRANT_DYNAMIC");
    println!("cargo::rerun-if-env-changed=SPIRANT_LAYOUT");
    println!("cargo::rerun-if-changed=layout.ld");
    if variable("CARGO_CFG_TARGET_OS") == "windows" {
        let flag = if variable("CARGO_CFG_TARGET_ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
    // For another machine, only a linker that was chosen for it knows where its archives are.
    let knows_archives = variable("TARGET") == variable("HOST") || env::var_os("RUSTC_LINKER").is_some();
    let is_wanted = variable("PROFILE") == "release"
        && variable("TARGET").ends_with("-linux-gnu")
        && knows_archives
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && env::var_os("SPIRANT_DYNAMIC").is_none();
    let has_merged_libc = || MERGED.iter().all(|name| find(&format!("{name}.so")).is_none());
    if !is_wanted || !has_merged_libc() {
        return Ok(());
    }
    let Some(scripts) = LIBRARIES.iter().map(|(_, archives)| script(archives)).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    let folder = PathBuf::from(variable("OUT_DIR"));
    for ((name, _), script) in LIBRARIES.iter().zip(scripts) {
        fs::write(folder.join(name), script)?;
    }
    for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    let script = env::var("SPIRANT_LAYOUT").unwrap_or_else(|_| variable("CARGO_MANIFEST_DIR") + "/layout.ld");
    let layout = format!("-T{script}");
    if links_with(&layout, &folder)? {
        println!("cargo::rustc-link-arg-bins={layout}");
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Whether an empty program links with this argument, by the linker that the user has chosen.
fn links_with(argument: &str, folder: &Path) -> io::Result<bool> {
    fs::write(folder.join("probe.rs"), "fn main() {}")?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.current_dir(folder).args(["probe.rs", "--target", &variable("TARGET"), &format!("-Clink-arg={argument}")]);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Ok(rustc.output()?.status.success())
}

fn script(archives: &[&str]) -> Option<String> {
    let paths = archives.iter().map(|archive| Some(format!("\"{}\"", find(archive)?))).collect::<Option<Vec<_>>>()?;
    Some(format!("GROUP({})\n", paths.join(" ")))
}

/// The path of a library that the C compiler would link.
fn find(library: &str) -> Option<String> {
    let compiler = env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let output = Command::new(compiler).arg(format!("-print-file-name={library}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then_some(path)
}
