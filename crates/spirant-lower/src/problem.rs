//! The few ways in which a correct tree can fail to become a module.

use std::fmt::Display;

use spirant_source::{Examples, Names};

spirant_source::messages! {
    pub enum Problem<'a> in "spirv" with Names;

    error TooDeep { most: u32 }
        both "this is nested past the limit of {most} levels"
        example "{ int a; `200*a|a^a&a<<a+a*(`a`200*)`; }";
    error TooLarge { most: u32 }
        covers Operation
        both "this works on each element in turn, which is past SPIR-V's limit of {most} ids"
        example "{ int a[5000000]; bool b = a == a; }";
    error TooFar
        covers Operation
        both "this is past SPIR-V's limit of 4 GiB for an offset or a stride"
        example "layout(binding = 0) buffer B { vec4 a[1 << 29]; int b; }; void main() { b = 1; }";
    error SpecializedLength
        covers Operation
        both "this works on each element of an array whose length is a specialization constant, so it must be \
            written as a loop"
        example "layout(constant_id = 0) const int N = 2; layout(binding = 0) uniform B { bool a[N]; }; \
            void f(bool b[N]) {} void main() { f(a); }";
    error TooLong { op: &'a str }
        both "the shader needs an Op{op} longer than the 65535 words that SPIR-V allows"
        example "{ int a[] = int[](`65535*1,` 1); }";
    error TooMany { most: u32, what: &'a str }
        covers Operation
        both "the shader is past SPIR-V's limit of {most} {what}"
        example "void f(`255*int a$,` int b) {} void main() { f(`255*1,` 1); }"
        example "bool b; void main() { `1024*if (b) b = false; else `; }";
    error TooManyInstances { most: u32 }
        covers Operation
        both "this function is past the limit of {most} combinations of image formats and heaps among its arguments"
        example "layout(binding = 0, r8) uniform image2D a; layout(binding = 1, r16) uniform image2D b;\n\
            #define P `8*writeonly image2D p$,` writeonly image2D q\n\
            void f0(P) {} `9*void f@(P) { f$(a, p0, p1, p2, p3, p4, p5, p6, p7); \
            f$(b, p0, p1, p2, p3, p4, p5, p6, p7); }` void main() { f9(`8*a,` a); }";
    error TooNew { feature: &'a str, first: &'a dyn Display, vulkan: usize }
        covers Operation
        both "`{feature}` needs SPIR-V {first}, so the target must be Vulkan 1.{vulkan} or later"
        example "comp vulkan1.0 GL_KHR_shader_subgroup_basic | { uint a = gl_SubgroupSize; }";
    error Inexpressible { what: &'a str }
        covers Operation
        both "SPIR-V cannot express {what}"
        example "layout(location = 0) flat in double a; void main() { interpolateAtCentroid(a); }"
        example "layout(binding = 0) buffer B { int a[]; }; void main() { a; a == a; }";
}

/// What provokes each message.
pub const EXAMPLES: &[&[Examples]] = &[Problem::EXAMPLES];
