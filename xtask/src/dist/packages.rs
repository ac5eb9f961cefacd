//! The files by which pkg-config and CMake find an installation. All their paths start from their own folder, so it
//! can be moved. The templates are in `xtask/dist`.

use std::fs;
use std::path::Path;

use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::copy;
use super::names::{COMPILER, CROSS, Library, Platform, spell};
use crate::{Result, root};

/// The versions of the interfaces, which is what clients ask for.
const SPIRANT: &str = env!("CARGO_PKG_VERSION");
const SHADERC: &str = "2026.3";
const GLSLANG: &str = "16.6.0";
const SPIRV_TOOLS: &str = "2026.4";
const SPIRV_CROSS: &str = "0.68.0";

const STATIC: &str = "shaderc_combined";

/// The name of each, its version, what it links, and the folder of its headers.
const PKG_CONFIG: [[&str; 4]; 8] = [
    ["spirant", SPIRANT, "spirant", "include"],
    ["shaderc", SHADERC, "shaderc_shared", "include"],
    ["shaderc_combined", SHADERC, STATIC, "include"],
    ["glslang", GLSLANG, "glslang", "include"],
    ["spirv", GLSLANG, "glslang", "include"],
    ["SPIRV-Tools", SPIRV_TOOLS, "SPIRV-Tools-shared", "include"],
    ["SPIRV-Tools-shared", SPIRV_TOOLS, "SPIRV-Tools-shared", "include"],
    ["spirv-cross-c-shared", SPIRV_CROSS, "spirv-cross-c-shared", "include/spirv_cross"],
];

struct CMakePackage {
    name: &'static str,
    version: &'static str,
    library: &'static Library,
    headers: &'static str,
    /// The targets that stand for the library.
    libraries: &'static [&'static str],
    /// Each target that stands for the program, and the command that it is.
    programs: &'static [[&'static str; 2]],
    /// Files that it includes.
    scripts: &'static [&'static str],
}

const PLAIN: CMakePackage = CMakePackage {
    name: "",
    version: SPIRV_TOOLS,
    library: &COMPILER,
    headers: "include",
    libraries: &[],
    programs: &[],
    scripts: &[],
};

const CMAKE: [CMakePackage; 5] = [
    CMakePackage {
        name: "Spirant",
        version: SPIRANT,
        libraries: &["Spirant::library"],
        programs: &[["Spirant::spirant", "spirant"]],
        scripts: &["SpirantAddShaders.cmake"],
        ..PLAIN
    },
    CMakePackage {
        name: "glslang",
        version: GLSLANG,
        libraries: &["glslang::glslang", "glslang::SPIRV", "glslang::glslang-default-resource-limits"],
        programs: &[["glslang::glslang-standalone", "glslang"]],
        ..PLAIN
    },
    CMakePackage { name: "SPIRV-Tools", libraries: &["SPIRV-Tools", "SPIRV-Tools-shared"], ..PLAIN },
    CMakePackage { name: "SPIRV-Tools-opt", libraries: &["SPIRV-Tools-opt"], ..PLAIN },
    CMakePackage {
        name: "spirv_cross_c_shared",
        version: SPIRV_CROSS,
        library: &CROSS,
        headers: "include/spirv_cross",
        libraries: &["spirv-cross-c-shared"],
        ..PLAIN
    },
];

pub fn write(platform: Platform, lib: &Path) -> Result {
    for [name, version, library, headers] in PKG_CONFIG {
        let system = if library == STATIC { platform.system_libraries } else { &[] };
        let values = context! { name, version, headers, libraries => [&[library], system].concat() };
        render("package.pc", &values, &lib.join(format!("pkgconfig/{name}.pc")))?;
    }
    for CMakePackage { name, version, library, headers, libraries, programs, scripts } in CMAKE {
        let folder = lib.join("cmake").join(name);
        let values = context! {
            name, version, headers, libraries, scripts,
            programs => Vec::from_iter(programs.iter().map(|[target, name]| (target, spell(platform.program, name)))),
            shared => format!("{}/{}", platform.shared_folder, platform.files(library)[0]),
            import => platform.import.map(|pattern| spell(pattern, library.names[0].stem)),
        };
        render("Config.cmake", &values, &folder.join(format!("{name}Config.cmake")))?;
        render("ConfigVersion.cmake", &values, &folder.join(format!("{name}ConfigVersion.cmake")))?;
        scripts.iter().try_for_each(|script| copy(&root().join("xtask/dist").join(script), &folder.join(script)))?;
    }
    let values = context! { system_libraries => platform.system_libraries };
    render("FindVulkan.cmake", &values, &lib.join("cmake/Spirant/FindVulkan.cmake"))
}

fn render(template: &str, values: &Value, to: &Path) -> Result {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    let text = environment.render_str(&fs::read_to_string(root().join("xtask/dist").join(template))?, values)?;
    to.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(to, text)?)
}
