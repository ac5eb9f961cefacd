//! Problems with versions, extensions, pragmas and the use of the preprocessor.

spirant_source::catalogue! {
    line BARE_LINE: "{0}", "";
    line ERROR_COUNT: "ERROR: {0} compilation errors.  No code generated.\n", "";
    /// glslang calls this an error, and then renames the function all the same.
    line SOURCE_ENTRY_POINT: "ERROR: Source entry point must be \"main\"", "";
    error SOURCE_SIZE: "'' : source too large ", "the source is larger than {0} bytes";
    error TOO_MANY_ERRORS: "'' : too many errors ", "giving up after {0} errors";

    error WRONG_PROFILE: "'{0}' : not supported with this profile: {1}", "`{0}` is not available in the profile `{1}`";
    error WRONG_STAGE: "'{0}' : not supported in this stage: {1}", "`{0}` is not available in {1} shaders";
    error WRONG_VERSION: "'{0}' : not supported for this version or the enabled extensions ", "`{0}` is not available in `#version {1}`";
    error REMOVED: "'{0}' : no longer supported in {1} profile; removed in version {2}", "`{0}` was removed from the profile `{1}` in version {2}";
    warning DEPRECATED: "{0} deprecated in version {1}; may be removed in future release", "`{0}` is deprecated since version {1}";
    error ONLY_VULKAN: "'{0}' : only allowed when using GLSL for Vulkan ", "`{0}` is only available for Vulkan";
    error ONLY_SPIRV: "'{0}' : only allowed when generating SPIR-V ", "`{0}` is only available when compiling to SPIR-V";
    error NOT_VULKAN: "'{0}' : not allowed when using GLSL for Vulkan ", "`{0}` is not available for Vulkan";
    error NOT_SPIRV: "'{0}' : not allowed when generating SPIR-V ", "`{0}` is not available when compiling to SPIR-V";
    error SPIRV_TOO_OLD: "'{0}' : not supported for current targeted SPIR-V version ", "`{0}` needs SPIR-V {1}: choose a later target environment";

    error EXTENSION_OFF: "'{0}' : required extension not requested: {1}", "`{0}` needs an extension";
    error FILE_CHANGE: "'filename-based #line' : required extension not requested: GL_GOOGLE_cpp_style_line_directive", "";
    warning EXTENSION_ASSUMED: "The following extension must be enabled to use this feature:", "";
    warning EXTENSION_USED: "extension {0} is being used for {1}", "`{1}` uses the extension {0}";
    error UNKNOWN_BEHAVIOR: "'#extension' : behavior not supported: {0}", "expected `require`, `enable`, `warn` or `disable`";
    error UNKNOWN_EXTENSION: "'#extension' : extension not supported: {0}", "unknown extension `{0}`";
    error ALL_ENABLED: "'#extension' : extension 'all' cannot have 'require' or 'enable' behavior ", "`all` takes only `warn` or `disable`";
    error RIVAL_EXTENSIONS: "'#extension' : {0} is already turned on, and not allowed with {1}", "{1} cannot be used together with {0}";
    error EXTENSION_WITHOUT_SPIRV: "'{0}' : not allowed when using generating SPIR-V codes ", "{0} is not available when compiling to SPIR-V";

    error VERSION_NOT_FIRST: "'#version' : must occur first in shader ", "`#version` must come first in the shader, and only once";
    warning TOKENS_BEFORE_VERSION: "0:0: '#version' : Illegal to have non-comment, non-whitespace tokens before #version ", "`#version` should come first in the shader";
    warning VERSION_FORCED: "(version, profile) forced to be {0}, while in source code it is {1}", "the version is forced to be {0}, but the shader states {1}";
    error ES_VERSION_LATE: "#version: statement must appear first in es-profile shader; before comments or newlines", "in ESSL, `#version` must be on the first line";
    error ES_PROFILE_MISSING: "#version: versions 300, 310, and 320 require specifying the 'es' profile", "this version needs `es` after its number";
    error ES_PROFILE_ONLY: "#version: versions 300, 310, and 320 support only the es profile", "this version has only the profile `es`";
    error NOT_ES_VERSION: "#version: only version 300, 310, and 320 support the es profile", "only versions 300, 310 and 320 take the profile `es`";
    error PROFILE_TOO_EARLY: "#version: versions before 150 do not allow a profile token", "versions before 150 take no profile";
    error UNKNOWN_VERSION: "version not supported", "there is no such version of GLSL";
    error GEOMETRY_VERSION: "#version: geometry shaders require es profile with version 310 or non-es profile with version 150 or above", "{0} shaders need at least version 150 or 310 es";
    error TESSELLATION_VERSION: "#version: tessellation shaders require es profile with version 310 or non-es profile with version 150 or above", "{0} shaders need at least version 150 or 310 es";
    error COMPUTE_VERSION: "#version: compute shaders require es profile with version 310 or above, or non-es profile with version 420 or above", "{0} shaders need at least version 420 or 310 es";
    error RAY_TRACING_VERSION: "#version: ray tracing shaders require non-es profile with version 460 or above", "{0} shaders need version 460";
    error MESH_VERSION: "#version: mesh/task shaders require es profile with version 320 or above, or non-es profile with version 450 or above", "{0} shaders need at least version 450 or 320 es";
    error ES_SPIRV_VERSION: "#version: ES shaders for SPIR-V require version 310 or higher", "SPIR-V needs at least version 140 or 310 es";
    error VULKAN_VERSION: "#version: Desktop shaders for Vulkan SPIR-V require version 140 or higher", "Vulkan needs at least version 140";
    error OPENGL_VERSION: "#version: Desktop shaders for OpenGL SPIR-V require version 330 or higher", "SPIR-V for OpenGL needs at least version 330";
    /// glslang calls this an error, and then compiles the shader.
    line COMPATIBILITY_SPIRV: "ERROR: #version: compilation for SPIR-V does not support the compatibility profile", "SPIR-V has no compatibility profile";

    error SWITCH_SYNTAX: "'#pragma' : {0} pragma syntax is incorrect ", "expected `{0}(on)` or `{0}(off)`";
    error SWITCH_OPEN: "'#pragma' : \"(\" expected after '{0}' keyword ", "expected `{0}(on)` or `{0}(off)`";
    error SWITCH_CLOSE: "'#pragma' : \")\" expected to end '{0}' pragma ", "expected `{0}(on)` or `{0}(off)`";
    warning SWITCH_VALUE: "'#pragma' : \"on\" or \"off\" expected after '(' for '{0}' pragma ", "expected `{0}(on)` or `{0}(off)`";
    error AFTER_PRAGMA: "'#pragma' : extra tokens ", "expected the line to end after `{0}`";
    error VARIABLE_POINTERS_VERSION: "'#pragma use_variable_pointers' : requires SPIR-V 1.3 ", "variable pointers need SPIR-V 1.3: choose a later target environment";
    warning ONCE_IN_SHADER: "'#pragma once' : not implemented ", "`#pragma once` has no effect outside an included file";

    error TOKENS_AFTER: "'{0}' : unexpected tokens following directive ", "expected the `{0}` line to end here";
    error UNDEFINED_IN_CONDITION: "'preprocessor evaluation' : undefined macro in expression not allowed in es profile {0}", "`{0}` is not a macro, and ESSL does not read it as 0";
    error DEFINED_FROM_MACRO: "'defined' : cannot use in preprocessor expression when expanded from macros ", "`defined` cannot come out of a macro";
    warning DEFINED_NOT_PORTABLE: "'defined' : nonportable when expanded from macros for preprocessor expression ", "`defined` out of a macro is not portable";
    error GL_MACRO: "'{0}' : names beginning with \"GL_\" can't be (un)defined: {1}", "macro names that start with `GL_` are reserved";
    error DEFINED_MACRO: "'{0}' : \"defined\" can't be (un)defined: {1}", "`defined` cannot be the name of a macro";
    warning DEFINED_MACRO_TOLERATED: "'{0}' : \"defined\" is (un)defined: {1}", "`defined` should not be the name of a macro";
    error PREDEFINED_MACRO: "'{0}' : predefined names can't be (un)defined: {1}", "`{1}` is predefined, and cannot be changed";
    error UNDERSCORES_FORBIDDEN: "'{0}' : names containing consecutive underscores are reserved, and an error if version < 300: {1}", "macro names that contain `__` are reserved";
    warning UNDERSCORES_RESERVED: "'{0}' : names containing consecutive underscores are reserved: {1}", "macro names that contain `__` are reserved";
    warning CONTINUATION_TOLERATED: "'line continuation' : not allowed in this version ", "this version has no line continuation";
    warning COMMENT_CONTINUES: "'line continuation' : used at end of comment; the following line is still part of the comment ", "this backslash makes the next line part of the comment";
    warning COMMENT_ENDS: "'line continuation' : used at end of comment, but this version does not provide line continuation ", "in later versions this backslash would make the next line part of the comment";
    error MEMORY_MODEL_TOO_NEW: "", "this needs the Vulkan memory model of SPIR-V 1.3, so the target must be Vulkan 1.1 or later";
    warning TOO_MANY_WARNINGS: "'' : too many warnings ", "no more than {0} warnings are shown";
}
