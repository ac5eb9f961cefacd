//! Projects that find Spirant through CMake.

use std::fs;
use std::path::Path;

use super::{Prefixes, ensure};
use crate::Result;
use crate::process::{command, output};

/// The folder of each project, and the variable that it is configured with: a path within our prefix.
const PACKAGES: [[&str; 3]; 5] = [
    ["glslang", "CMAKE_PREFIX_PATH", ""],
    ["spirv-tools", "CMAKE_PREFIX_PATH", ""],
    ["spirv-cross", "CMAKE_PREFIX_PATH", ""],
    ["vulkan", "CMAKE_MODULE_PATH", "lib/cmake/Spirant"],
    ["spirant", "CMAKE_PREFIX_PATH", ""],
];

fn configure(project: &Path, variable: &str, value: &Path) -> Result {
    output(command(project, "cmake -G Ninja -B build").arg(format!("-D{variable}={}", value.display()))).map(drop)
}

fn build(project: &Path) -> Result<String> {
    output(&mut command(project, "ninja -C build"))
}

fn run(project: &Path) -> Result<String> {
    output(command(project, "env build/client").env_remove("LD_LIBRARY_PATH"))
}

pub fn glslc(prefixes: &Prefixes, folder: &Path) -> Result {
    let ours = prefixes.ours()?;
    configure(folder, "CMAKE_PREFIX_PATH", ours)?;
    let found = format!("Vulkan_GLSLC_EXECUTABLE:FILEPATH={}/bin/glslc", ours.display());
    ensure(fs::read_to_string(folder.join("build/CMakeCache.txt"))?.contains(&found), "CMake found another glslc")?;
    build(folder)?;
    follows_header(folder, "tint color.glsl", "tint.spv")
}

pub fn packages(prefixes: &Prefixes, folder: &Path) -> Result {
    let ours = prefixes.ours()?;
    for [name, variable, path] in PACKAGES {
        let project = folder.join(name);
        configure(&project, variable, &ours.join(path))?;
        let rules = fs::read_to_string(project.join("build/build.ninja"))?;
        ensure(rules.contains(&format!("{}/lib/lib", ours.display())), &format!("{name} links another library"))?;
        build(&project)?;
        run(&project)?;
    }
    let project = folder.join("spirant");
    follows_header(&project, "lib/tint.glsl", "out put/tint.frag.spv")?;
    ensure(run(&project)?.contains("OpConstant %float 0.5"), "the embedded module stayed the same")
}

/// A project that has been built is built again only when a header changes, and then its module changes too.
fn follows_header(project: &Path, header: &str, module: &str) -> Result {
    let module = || fs::read(project.join("build").join(module));
    let before = module()?;
    ensure(build(project)?.contains("no work to do"), "Ninja built again although nothing had changed")?;
    fs::write(project.join(header), "const vec4 tint = vec4(0.25);\n")?;
    build(project)?;
    ensure(module()? != before, "the module stayed the same when its header changed")
}
