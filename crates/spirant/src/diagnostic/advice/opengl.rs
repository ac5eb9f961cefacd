//! The errors that a shader for OpenGL meets when it is read by Vulkan's rules.

use spirant_source::{Diagnostic, Sources};

pub const ADVICE: &str =
    "a shader for OpenGL or WebGL is taken as it is with `--from-opengl`, or with `from-opengl = true` in spirant.toml";

/// None of these can come up under OpenGL's rules.
const KINDS: [&str; 12] = [
    "es-spirv-version",
    "vulkan-version",
    "opengl-version",
    "compatibility-spirv",
    "loose-uniform",
    "location-missing",
    "block-unbound",
    "texture-unbound",
    "not-vulkan",
    "rectangle-texture",
    "opaque-in-struct",
    "integer-pixel-center",
];

pub fn gives_away(kind: &str, problem: &Diagnostic, sources: &Sources) -> bool {
    let is_index = |text: &str| text.starts_with("gl_VertexID") || text.starts_with("gl_InstanceID");
    // The checker offers Vulkan's name for those.
    let is_renamed = || !problem.suggestions.is_empty() && is_index(sources.text_from(problem.focus.at));
    KINDS.contains(&kind) || kind == "undeclared" && is_renamed()
}
