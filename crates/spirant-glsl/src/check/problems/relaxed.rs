//! Problems under relaxed Vulkan rules.

use spirant_source::{Name, Text};

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum RelaxedProblem<'a> in "glsl" with Speller<'_>;

    warning LocationIgnored { name: Name }
        classic "'{name}' : ignoring layout qualifier for uniform location"
        ours "the location of `{name}` is ignored, as it becomes a member of a block"
        example "relaxed-vulkan auto-map | layout(location = 0) uniform int a;";
    warning InitializerIgnored { name: Name }
        classic "'{name}' : Ignoring initializer for uniform "
        ours "the initializer of `{name}` is ignored, as it becomes a member of a block"
        example "relaxed-vulkan auto-map | uniform int a = 1;";
    error UniformOfOtherType { name: Name, ty: Spelt }
        classic "'{name}' :  Redeclaration: already declared as \"{ty}\""
        ours "`{name}` has been declared with type `{ty}`"
        example "relaxed-vulkan auto-map | uniform int a; uniform float a;";
    error OpaqueIndex { path: Text<'a> }
        covers Operation
        classic "'{path}' : an opaque member of a struct can only be reached through constant indices "
        ours "under relaxed Vulkan rules, `{path}` can be reached only through constant indices"
        example "relaxed-vulkan auto-map | struct S { sampler2D t; int i; }; uniform S a[2]; void main() { int i; \
            texture(a[i].t, vec2(0)); }";
    error TooManyOpaque { name: Name, most: usize }
        classic "'{name}' : too many opaque members "
        ours "`{name}` holds more than {most} samplers and images"
        example "relaxed-vulkan auto-map | struct S { sampler2D t; int i; }; uniform S a[5000];";
}
