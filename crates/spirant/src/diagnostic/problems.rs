//! What can be wrong with a module that a front end has made.

use std::fmt::Display;

use spirant_source::Names;

spirant_source::messages! {
    pub(crate) enum ModuleProblem<'a> in "spirv" with Names;

    error InvalidStatement { reason: &'a str }
        covers Operation
        classic "SPIR-V validation error: {reason}"
        ours "this would make the module invalid: {reason}"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(id = 128) float add(float a, float b); \
            void main() { add(1.0, 2.0); }";
    error InvalidModule { stage: &'a str, reason: &'a str }
        ours "the {stage} module is not valid: {reason}"
        example "lenient validate | layout(binding = 0) uniform sampler2DRect a; void main() { textureSize(a); }";
    error NotOptimized { reason: &'a dyn Display }
        both "the module cannot be optimized: {reason}"
        example "lenient optimize GL_EXT_spirv_intrinsics | spirv_instruction(id = 65000) void f(); \
            void main() { f(); }";
    error Untranslatable { language: &'a dyn Display, lacked: &'a str }
        covers Operation
        ours "{language} has no {lacked}"
        example "to-essl300 | layout(binding = 0) buffer B { float a; }; void main() { a = 1.0; }";
}
