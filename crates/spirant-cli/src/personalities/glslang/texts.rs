//! The usage and the version.

use super::flags;

/// The release of glslang that we stand in for, after the version of its SPIR-V generator.
pub const VERSION: &str = "11:16.6.0";

/// Build systems read the first line, so it keeps glslang's form.
pub fn version() -> String {
    let release = &VERSION[3..];
    format!(
        "Glslang Version: {VERSION}
ESSL Version: OpenGL ES GLSL 3.20 glslang Khronos. {release}
GLSL Version: 4.60 glslang Khronos. {release}
SPIR-V Version 0x00010600, Revision 1
GLSL.std.450 Version 100, Revision 1
GL_KHR_vulkan_glsl version 100
ARB_GL_gl_spirv version 100
This is Spirant {}, which stands in for that release of glslang
",
        env!("CARGO_PKG_VERSION")
    )
}

pub fn usage() -> String {
    let mut text = String::from(
        "Usage: glslang [option]... [file]...

Checks GLSL shaders, or compiles them to SPIR-V. This is Spirant, with glslang's command line.

The name of a file tells its stage: it ends in .vert, .tesc, .tese, .geom, .frag, .comp, .mesh, .task, .rgen, .rint,
.rahit, .rchit, .rmiss or .rcall, and .glsl may follow. A .conf file sets resource limits; -c prints one.

Options:
",
    );
    text.extend(flags::all().filter_map(|flag| flag.usage(ToString::to_string)));
    text
}
