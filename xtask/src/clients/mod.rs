//! Tries the distribution with programs that were written for the tools that it replaces. Their sources are in
//! `xtask/clients`. `PEERS` is the prefix in which shaderc and glslang are installed.

mod install;
mod wgpu;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::process::{command, output, prefix_flags};
use crate::{Result, dist, root};

const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --leak-check=full";

/// Each takes the peers' prefix, and a folder of its own outside the repository.
type Client = fn(&Path, &Path) -> Result;

const CLIENTS: [(&str, Client); 9] = [
    ("cmake", cmake),
    ("c", c),
    ("spirv-cross", |_, folder| spirv_cross(folder)),
    ("shaderc-crate", shaderc_crate),
    ("cargo", |_, _| install::integrations()),
    ("wgpu", |_, folder| wgpu::example(folder)),
    ("dependent", |_, folder| install::dependent(folder)),
    ("package", |_, folder| install::from_packages(folder)),
    ("git", |_, folder| install::from_git(folder)),
];

pub fn run(arguments: &[String]) -> Result {
    let (peers, names) = arguments.split_first().ok_or("give the prefix in which shaderc and glslang are installed")?;
    if let Some(name) = names.iter().find(|name| CLIENTS.iter().all(|row| row.0 != *name)) {
        return Err(format!("`{name}` is not one of {}", CLIENTS.map(|row| row.0).join(", ")).into());
    }
    let peers = fs::canonicalize(peers)?;
    for (name, client) in CLIENTS.into_iter().filter(|row| names.is_empty() || names.iter().any(|name| name == row.0)) {
        let (folder, sources, start) = (tempfile::tempdir()?, root().join("xtask/clients").join(name), Instant::now());
        if sources.exists() {
            dist::copy(&sources, folder.path())?;
        }
        client(&peers, folder.path()).map_err(|error| format!("{name}: {error}"))?;
        println!("{name}: passed in {:.1?}", start.elapsed());
    }
    Ok(())
}

fn ensure(holds: bool, fault: &str) -> Result {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn cmake(_: &Path, folder: &Path) -> Result {
    let dist = dist::make()?;
    output(command(folder, "cmake -G Ninja -B build").env("CMAKE_PREFIX_PATH", &dist))?;
    let found = format!("Vulkan_GLSLC_EXECUTABLE:FILEPATH={}/bin/glslc", dist.display());
    ensure(fs::read_to_string(folder.join("build/CMakeCache.txt"))?.contains(&found), "CMake found another glslc")?;
    let (build, module) =
        (|| output(&mut command(folder, "ninja -C build")), || fs::read(folder.join("build/tint.spv")));
    build()?;
    let before = module()?;
    ensure(build()?.contains("no work to do"), "Ninja built again although nothing had changed")?;
    fs::write(folder.join("tint color.glsl"), "const vec4 tint = vec4(0.25);\n")?;
    build()?;
    ensure(module()? != before, "the module stayed the same when its header changed")
}

/// Each program prints what it is told, which must be the same from any headers and any library.
fn c(peers: &Path, folder: &Path) -> Result {
    let dist = &*dist::make()?;
    for (program, libraries) in [("shaderc", "-lshaderc"), ("glslang", "-lglslang -lglslang-default-resource-limits")] {
        let transcript = |headers: &Path, prefix: &Path, libraries: &str| {
            let line = format!("cc -Wall -Werror -pthread -o client {program}.c {libraries} -lm");
            output(command(folder, &line).args(prefix_flags(headers, prefix)))?;
            output(Command::new(folder.join("client")).env_remove("LD_LIBRARY_PATH"))
        };
        let expected = transcript(peers, peers, libraries)?;
        for (headers, libraries) in [(dist, libraries), (dist, "-lshaderc_combined"), (peers, libraries)] {
            let found = transcript(headers, dist, libraries)?;
            ensure(found == expected, &format!("{program}.c printed\n{found}\nwhere the original gives\n{expected}"))?;
        }
        output(command(folder, &format!("{VALGRIND} ./client")).env_remove("LD_LIBRARY_PATH"))?;
    }
    Ok(())
}

/// The same for SPIRV-Cross, whose original is the system's.
fn spirv_cross(folder: &Path) -> Result {
    const SHADERS: [&str; 3] = ["skin.vert", "shade.frag", "sum.comp"];
    let dist = &*dist::make()?;
    let system = Path::new("/usr");
    dist::copy(&root().join("xtask/clients/c/threads.h"), &folder.join("threads.h"))?;
    output(Command::new(dist.join("bin/spirant")).args(SHADERS).current_dir(folder))?;
    let modules = SHADERS.map(|shader| format!("{shader}.spv"));
    let transcript = |headers: &Path, prefix: &Path| {
        let line = "cc -Wall -Werror -Wno-unused-function -pthread -o client client.c -lspirv-cross-c-shared";
        output(command(folder, line).args(prefix_flags(headers, prefix)))?;
        output(Command::new(folder.join("client")).args(&modules).current_dir(folder).env_remove("LD_LIBRARY_PATH"))
    };
    let expected = transcript(system, system)?;
    for headers in [dist, system] {
        let found = transcript(headers, dist)?;
        ensure(found == expected, &format!("client.c printed\n{found}\nwhere the original gives\n{expected}"))?;
    }
    output(command(folder, &format!("{VALGRIND} ./client")).args(&modules).env_remove("LD_LIBRARY_PATH")).map(drop)
}

fn shaderc_crate(_: &Path, folder: &Path) -> Result {
    let lib = dist::make()?.join("lib");
    let mut cargo = command(folder, "cargo run --target-dir target");
    let printed = output(cargo.env("SHADERC_LIB_DIR", &lib).env("LD_LIBRARY_PATH", &lib))?;
    ensure(printed == "generator 0\n", "the module was not made by Spirant")
}
