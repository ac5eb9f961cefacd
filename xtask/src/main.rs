//! Development tasks, run as `cargo xtask TASK`. Each task is one row of [`TASKS`].

mod bench;
mod clients;
mod dist;
mod editor;
mod extremes;
mod format;
mod grammar;
mod launchers;
mod layout;
mod package;
mod platforms;
mod process;
mod python;
mod template;
mod web;
mod workload;

use std::path::Path;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Task {
    name: &'static str,
    usage: &'static str,
    run: fn(&[String]) -> Result,
}

#[rustfmt::skip]
const TASKS: &[Task] = &[
    Task { name: "bench", usage: "[OPTION]... [NAME]...  time each feature beside its peers; --help tells more", run: bench::run },
    Task { name: "clients", usage: "[--debug] PEERS [NAME]...  try the distribution with CMake, C, C++ and Rust programs, and install the program", run: clients::run },
    Task { name: "dist", usage: "[--debug|--guided]  lay out the program, the C libraries and their headers in target/dist", run: dist::run },
    Task { name: "editor", usage: "neovim|rename|prefixes|speed ...  try the language server", run: editor::run },
    Task { name: "endurance", usage: " compile 100,000 shaders on 8 threads with small stacks, and watch the memory", run: launchers::endurance },
    Task { name: "execute", usage: "suite|random|twins|flags|link|effects|speed|sksl|opencl|bindings-random ...  run shaders on a Vulkan device, before and after optimization", run: launchers::execute },
    Task { name: "extremes", usage: "[OPTION]... [NAME]...  show how time and memory grow on very long, wide and deep inputs", run: extremes::run },
    Task { name: "format", usage: "[--spirant PROGRAM] FOLDER...  show that formatting changes no module, and settles at once", run: format::run },
    Task { name: "fuzz", usage: "TARGET... [--count N] [--seed S] [FOLDER]...  look for panics, hangs and invalid modules", run: launchers::fuzz },
    Task { name: "grammar", usage: "FOLDER [--check]  generate the SPIR-V tables from Khronos's grammar", run: grammar::run },
    Task { name: "layout", usage: " order the program's functions anew, after many have been renamed", run: layout::run },
    Task { name: "metal", usage: "[FILE.metal | FOLDER]...  check MSL with clang; with no paths, check the checker", run: launchers::metal },
    Task { name: "package", usage: "[--debug] [linux|arm|windows|macos|python|npm]...  make the files of a release in target/package", run: package::run },
    Task { name: "platforms", usage: "check|test|same ...  build for Windows, Arm and macOS, and run under Wine and qemu", run: platforms::run },
    Task { name: "porting", usage: "[--spirant PROGRAM] piglit|pictures ...  try --from-opengl beside Mesa", run: launchers::porting },
    Task { name: "python", usage: "[--without-device] [WHEEL]  install a wheel afresh and test it; by default, one built from the last commit", run: python::run },
    Task { name: "web", usage: "[--debug] [check|package|playground|size|speed|build]...  try the npm package and the playground", run: web::run },
];

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(task) = TASKS.iter().find(|task| arguments.first().is_some_and(|name| name == task.name)) else {
        eprintln!("usage:");
        for task in TASKS {
            eprintln!("  cargo xtask {} {}", task.name, task.usage);
        }
        return ExitCode::FAILURE;
    };
    match (task.run)(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
