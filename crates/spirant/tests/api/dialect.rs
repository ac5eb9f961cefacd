use spirant::{Compiler, Options, Target, VulkanVersion};

use crate::{fragment, messages};

fn options(target: Target) -> Options {
    Options::default().target(target).clone()
}

/// Checks the messages for a shader that starts with `head`.
#[track_caller]
fn check(target: Target, head: &str, expected: &str) {
    assert_eq!(messages(options(target), &format!("{head}\nvoid main() {{}}")).trim_end(), expected);
}

#[test]
fn versions() {
    let (plain, vulkan) = (Target::NONE, Target::default());
    check(plain, "", "");
    check(plain, "#version 310", "a.frag:1:1: error: this version needs `es` after its number");
    check(plain, "#version 123", "a.frag:1:1: error: there is no such version of GLSL");
    check(plain, "int a;\n#version 450", "a.frag:2:1: error: `#version` must come first in the shader, and only once");
    check(vulkan, "#version 130", "a.frag:1:1: error: Vulkan needs at least version 140");
    check(vulkan, "#version 450 compatibility", "a.frag:1:1: error: SPIR-V has no compatibility profile");
}

#[test]
fn extensions() {
    let (old, new) = (Target::default(), Target::vulkan(VulkanVersion::V1_2));
    let tracing = "#version 460\n#extension GL_EXT_ray_tracing : require";
    check(new, tracing, "");
    check(old, tracing, "a.frag:2:12: error: `GL_EXT_ray_tracing` needs SPIR-V 1.4: choose a later target environment");
    check(old, "#version 460\n#extension GL_none : enable", "a.frag:2:12: warning: unknown extension `GL_none`");
    check(old, "#version 460\n#extension GL_none : require", "a.frag:2:12: error: unknown extension `GL_none`");
    check(old, "#version 460\n#extension all : enable", "a.frag:2:18: error: `all` takes only `warn` or `disable`");
    check(old, "#version 460\n#extension GL_GOOGLE_include_directive : enable\n#line 1 \"implied\"", "");
    let warned = "#version 460\n#extension GL_ARB_gpu_shader_int64 : warn\n#define BIG 1l";
    check(old, warned, "a.frag:3:13: warning: `64-bit literal` uses the extension GL_ARB_gpu_shader_int64");
}

#[test]
fn predefined_macros() {
    let expand = |target, version: &str| {
        let text = format!("#version {version}\n__VERSION__ VULKAN GL_SPIRV GL_ES GL_core_profile GL_EXT_ray_query");
        let listing = Compiler::new(options(target)).preprocess(&fragment(&text)).unwrap();
        listing.lines().nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(expand(Target::default(), "460"), "460 100 GL_SPIRV GL_ES 1 1");
    assert_eq!(expand(Target::OPENGL, "330"), "330 VULKAN 100 GL_ES 1 1");
    assert_eq!(expand(Target::NONE, "300 es"), "300 VULKAN GL_SPIRV 1 GL_core_profile GL_EXT_ray_query");
}

#[test]
fn what_the_preprocessor_allows_depends_on_the_version() {
    let plain = Target::NONE;
    check(plain, "#version 450\n#if UNKNOWN\n#endif", "");
    check(
        plain,
        "#version 300 es\n#if UNKNOWN\n#endif",
        "a.frag:2:5: error: `UNKNOWN` is not a macro, and ESSL does not read it as 0",
    );
    check(
        plain,
        "#version 110\n#define A \\\n 1",
        "a.frag:2:11: error: `line continuation` is not available in `#version 110`",
    );
    check(plain, "#version 450\n#define GL_MINE", "a.frag:2:9: error: macro names that start with `GL_` are reserved");
}

#[test]
fn the_caller_may_define_reserved_names() {
    let options = Options::default().define("GL_MINE", "__A").define("__A", "main").clone();
    assert_eq!(messages(options, "#version 450\nvoid GL_MINE() {}"), "");
}

#[test]
fn a_continued_comment_may_come_before_the_version() {
    let warning = "a.frag:1:6: warning: this backslash makes the next line part of the comment";
    check(Target::NONE, "// a \\\n b\n  # version 450", warning);
}
