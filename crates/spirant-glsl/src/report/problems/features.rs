//! Problems with what a version, a stage or a target has, and with extensions.

use spirant_source::{Name, Names, Text};

spirant_source::messages! {
    pub enum FeatureProblem<'a> in "glsl" with Names;

    error WrongProfile { feature: Text<'a>, profile: &'a str }
        classic "'{feature}' : not supported with this profile: {profile}"
        ours "`{feature}` is not available in the profile `{profile}`"
        example "310es | { highp vec2 a; a.length(); }";
    error WrongStage { feature: Text<'a>, stage: &'a str }
        classic "'{feature}' : not supported in this stage: {stage}"
        ours "`{feature}` is not available in {stage} shaders"
        example "vert | { discard; }";
    error WrongVersion { feature: Text<'a>, version: &'a str }
        classic "'{feature}' : not supported for this version or the enabled extensions "
        ours "`{feature}` is not available in `#version {version}`"
        example "330 | { float a = 1.0; a.xx; }";
    error RemovedFeature { feature: Text<'a>, profile: &'a str, version: u16 }
        classic "'{feature}' : no longer supported in {profile} profile; removed in version {version}"
        ours "`{feature}` was removed from the profile `{profile}` in version {version}"
        example "vert | attribute vec4 a;";
    warning DeprecatedFeature { feature: Text<'a>, version: u16 }
        classic "{feature} deprecated in version {version}; may be removed in future release"
        ours "`{feature}` is deprecated since version {version}"
        example "vert no-target 130 | attribute vec4 a;";
    error OnlyVulkan { feature: Text<'a> }
        classic "'{feature}' : only allowed when using GLSL for Vulkan "
        ours "`{feature}` is only available for Vulkan"
        example "opengl | layout(push_constant) uniform B { int a; };";
    error OnlySpirv { feature: Text<'a> }
        classic "'{feature}' : only allowed when generating SPIR-V "
        ours "`{feature}` is only available when compiling to SPIR-V"
        example "no-target | layout(constant_id = 0) const int a = 1;";
    error NotVulkan { feature: Text<'a> }
        classic "'{feature}' : not allowed when using GLSL for Vulkan "
        ours "`{feature}` is not available for Vulkan"
        example "layout(binding = 0) uniform atomic_uint a;";
    error NotSpirv { feature: Text<'a> }
        classic "'{feature}' : not allowed when generating SPIR-V "
        ours "`{feature}` is not available when compiling to SPIR-V"
        example "layout(packed, binding = 0) uniform B { int a; };";
    error SpirvTooOld { feature: Text<'a>, first: &'a str }
        classic "'{feature}' : not supported for current targeted SPIR-V version "
        ours "`{feature}` needs SPIR-V {first}: choose a later target environment"
        example "rgen vulkan1.0 GL_EXT_ray_tracing | int a;";
    error MemoryModelTooNew
        ours "this needs the Vulkan memory model of SPIR-V 1.3, so the target must be Vulkan 1.1 or later"
        example "vulkan1.0 | #pragma use_vulkan_memory_model";

    error ExtensionOff { feature: Text<'a>, extensions: &'a str }
        classic "'{feature}' : required extension not requested: {extensions}"
        ours "`{feature}` needs an extension"
        example "{ [[unroll]] for (;;) {} }"
        example "GL_EXT_shader_16bit_storage | layout(binding = 0) buffer B { f16vec2 a; }; void main() { a.yx; }";
    line PossibleExtension { extension: &'a str }
        classic "{extension}"
        example "{ [[unroll]] for (;;) {} }";
    error FileChange
        classic "'filename-based #line' : required extension not requested: GL_GOOGLE_cpp_style_line_directive"
        example "GL_GOOGLE_include_directive | #extension GL_GOOGLE_cpp_style_line_directive : disable\n\
            #include \"blank.h\"";
    warning ExtensionAssumed
        classic "The following extension must be enabled to use this feature:"
        example "relaxed-errors | { [[unroll]] for (;;) {} }";
    warning ExtensionUsed { extension: &'a str, feature: Text<'a> }
        classic "extension {extension} is being used for {feature}"
        ours "`{feature}` uses the extension {extension}"
        example "#extension GL_EXT_control_flow_attributes : warn\nvoid main() { [[unroll]] for (;;) {} }";
    error UnknownBehavior { behavior: Name }
        classic "'#extension' : behavior not supported: {behavior}"
        ours "expected `require`, `enable`, `warn` or `disable`"
        example "#extension GL_EXT_multiview : enabled";
    error UnknownExtension { extension: Name }
        classic "'#extension' : extension not supported: {extension}"
        ours "unknown extension `{extension}`"
        example "#extension GL_EXT_ray_qeury : require"
        example "#extension GL_EXT_unheard_of : enable";
    error AllEnabled
        classic "'#extension' : extension 'all' cannot have 'require' or 'enable' behavior "
        ours "`all` takes only `warn` or `disable`"
        example "#extension all : enable";
    error RivalExtensions { rival: &'a str, extension: &'a str }
        classic "'#extension' : {rival} is already turned on, and not allowed with {extension}"
        ours "{extension} cannot be used together with {rival}"
        example "GL_NV_mesh_shader GL_EXT_mesh_shader | int a;";
    error ExtensionWithoutSpirv { extension: &'a str }
        classic "'{extension}' : not allowed when using generating SPIR-V codes "
        ours "{extension} is not available when compiling to SPIR-V"
        example "GL_ARB_bindless_texture | int a;";

    line ErrorCount { count: u32 }
        classic "ERROR: {count} compilation errors.  No code generated.\n"
        example "int a = b;";
    /// glslang calls this an error, and then renames the function all the same.
    line SourceEntryPoint
        classic "ERROR: Source entry point must be \"main\""
        example "source-entry | int a;";
}
