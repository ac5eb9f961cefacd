//! Problems with `#version`.

use spirant_source::Names;

spirant_source::messages! {
    pub enum VersionProblem<'a> in "glsl" with Names;

    error VersionNotFirst
        covers Line
        classic "'#version' : must occur first in shader "
        ours "`#version` must come first in the shader, and only once"
        example "#version 460\n#version 460";
    warning TokensBeforeVersion
        classic "0:0: '#version' : Illegal to have non-comment, non-whitespace tokens before #version "
        ours "`#version` should come first in the shader"
        example "relaxed-errors | int a;\n#version 460";
    warning VersionForced { forced: &'a str, stated: &'a str }
        classic "(version, profile) forced to be {forced}, while in source code it is {stated}"
        ours "the version is forced to be {forced}, but the shader states {stated}"
        example "force-450 | int a;";
    error EsVersionLate
        classic "#version: statement must appear first in es-profile shader; before comments or newlines"
        ours "in ESSL, `#version` must be on the first line"
        example "\n#version 310 es";
    error EsProfileMissing
        classic "#version: versions 300, 310, and 320 require specifying the 'es' profile"
        ours "this version needs `es` after its number"
        example "#version 310";
    error EsProfileOnly
        classic "#version: versions 300, 310, and 320 support only the es profile"
        ours "this version has only the profile `es`"
        example "#version 310 core";
    error NotEsVersion
        classic "#version: only version 300, 310, and 320 support the es profile"
        ours "only versions 300, 310 and 320 take the profile `es`"
        example "#version 460 es";
    error ProfileTooEarly
        classic "#version: versions before 150 do not allow a profile token"
        ours "versions before 150 take no profile"
        example "#version 140 core";
    error UnknownVersion
        classic "version not supported"
        ours "there is no such version of GLSL"
        example "#version 470";
    error GeometryVersion { stage: &'a str }
        classic "#version: geometry shaders require es profile with version 310 or non-es profile with version 150 or \
            above"
        ours "{stage} shaders need at least version 150 or 310 es"
        example "geom 140 | int a;";
    error TessellationVersion { stage: &'a str }
        classic "#version: tessellation shaders require es profile with version 310 or non-es profile with version \
            150 or above"
        ours "{stage} shaders need at least version 150 or 310 es"
        example "tesc 140 | int a;";
    error ComputeVersion { stage: &'a str }
        classic "#version: compute shaders require es profile with version 310 or above, or non-es profile with \
            version 420 or above"
        ours "{stage} shaders need at least version 420 or 310 es"
        example "comp 330 | int a;";
    error RayTracingVersion { stage: &'a str }
        classic "#version: ray tracing shaders require non-es profile with version 460 or above"
        ours "{stage} shaders need version 460"
        example "rgen 450 | int a;";
    error MeshVersion { stage: &'a str }
        classic "#version: mesh/task shaders require es profile with version 320 or above, or non-es profile with \
            version 450 or above"
        ours "{stage} shaders need at least version 450 or 320 es"
        example "mesh 440 | int a;";
    error EsSpirvVersion
        classic "#version: ES shaders for SPIR-V require version 310 or higher"
        ours "SPIR-V needs at least version 140 or 310 es"
        example "300es | int a;"
        example "bare | void main() {}";
    error VulkanVersion
        classic "#version: Desktop shaders for Vulkan SPIR-V require version 140 or higher"
        ours "Vulkan needs at least version 140"
        example "130 | int a;";
    error OpenglVersion
        classic "#version: Desktop shaders for OpenGL SPIR-V require version 330 or higher"
        ours "SPIR-V for OpenGL needs at least version 330"
        example "opengl 150 | int a;";
    /// glslang calls this an error, and then compiles the shader.
    line CompatibilitySpirv
        classic "ERROR: #version: compilation for SPIR-V does not support the compatibility profile"
        ours "SPIR-V has no compatibility profile"
        example "#version 460 compatibility";
}
