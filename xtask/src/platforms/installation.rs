//! Builds and lays out the installation of any platform.

use std::fs;
use std::path::Path;

use super::machine::Machine;
use super::{PRODUCT, Platform, Profile};
use crate::dist::names::{LIBRARIES, spell};
use crate::process::{command, output, run_visibly};
use crate::{Result, dist, root};

pub fn install(platform: &Platform, profile: Profile, to: &Path) -> Result {
    // Only this machine's own build can be trained.
    if platform.name == "linux" && profile == Profile::RELEASE {
        dist::guided::build(platform)?;
    } else {
        run_visibly(&mut platform.cargo(&format!("build --profile {} {PRODUCT}", profile.name))?)?;
    }
    lay_out(platform, profile, to)
}

fn lay_out(platform: &Platform, profile: Profile, to: &Path) -> Result {
    let layout = platform.layout;
    dist::lay_out(&platform.built(profile), layout, to)?;
    let Some(pattern) = layout.import else { return Ok(()) };
    for name in LIBRARIES.iter().flat_map(|library| layout.names(library)) {
        let library = to.join(layout.shared_folder).join(spell(layout.shared, name.stem));
        write_import_library(&library, &to.join("lib").join(spell(pattern, name.stem)))?;
    }
    Ok(())
}

/// An import library holds the name of its DLL, so each name needs its own. MinGW's tool writes a form that Microsoft's
/// linker takes only in part, and Zig's writes Microsoft's own, which both take.
fn write_import_library(library: &Path, to: &Path) -> Result {
    let headers = output(command(root(), "x86_64-w64-mingw32-objdump --private-headers").arg(library))?;
    let (_, table) = headers.split_once("[Ordinal/Name Pointer] Table").ok_or("the DLL exports nothing")?;
    let rows = table.lines().skip(1).take_while(|row| !row.trim().is_empty());
    let exports: Vec<_> = rows.filter_map(|row| row.split_whitespace().last()).collect();
    let definition = tempfile::NamedTempFile::with_suffix(".def")?;
    let name = library.file_name().unwrap_or_default().display();
    fs::write(&definition, format!("LIBRARY \"{name}\"\nEXPORTS\n{}\n", exports.join("\n")))?;
    output(command(root(), "zig dlltool -m i386:x86-64 -d").arg(definition.path()).arg("-l").arg(to)).map(drop)
}

/// Links a C program against the DLLs of the debug build, under the originals' names, and runs it.
pub fn try_libraries(windows: &Platform) -> Result {
    let folder = tempfile::tempdir()?;
    lay_out(windows, Profile::DEBUG, folder.path())?;
    let libraries = ["glslang-default-resource-limits", "glslang", "shaderc_shared", "spirv-cross-c-shared"];
    let mut compiler = command(folder.path(), "x86_64-w64-mingw32-gcc -Wall -Werror -Iinclude -o bin/client.exe");
    compiler.arg(root().join("xtask/platforms/libraries.c"));
    output(compiler.args(libraries.map(|name| format!("lib/{name}.lib"))))?;
    output(&mut Machine::Wine.command(&folder.path().join("bin/client.exe"))?)?;
    println!("a C program runs on the DLLs");
    Ok(())
}
