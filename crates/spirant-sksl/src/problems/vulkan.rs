//! What SkSL allows, and SPIR-V for Vulkan does not.

use spirant_source::Name;

use crate::check::Checker;

spirant_source::messages! {
    pub enum VulkanProblem<'a> in "sksl" with Checker;

    error UnalignedOffset { field: Name, alignment: u32 }
        classic "offset of field '{field}' must be a multiple of {alignment}"
        ours "the offset of `{field}` must be a multiple of {alignment}"
        example "uniform B { layout(offset = 2) int a; };";
    error OverlappingOffset { field: Name, least: u32 }
        classic "offset of field '{field}' must be at least {least}"
        ours "the offset of `{field}` must be at least {least}"
        example "uniform B { int a; layout(offset = 0) int b; };";
    error HugeBlock { field: Name, most: u32 }
        classic "interface block is too large"
        ours "with `{field}`, the block has more than {most} bytes"
        example "uniform B { layout(offset = 2147483644) int a; };";
    error MixedSamplers
        classic "programs cannot contain a mixture of sampler types"
        ours "samplers must be all combined or all split, and split ones must come before the functions that take them"
        example "layout(binding = 0) sampler2D a; layout(webgpu, texture = 1, sampler = 2) sampler2D b;";
    error UnsplitSampler
        classic "selected backend requires separate texture and sampler indices"
        ours "this back end needs `texture` and `sampler` numbers"
        example "layout(webgpu, binding = 0) sampler2D a;";
    error ForeignBackEnd
        classic "incompatible backend flag in SPIR-V codegen"
        ours "`layout(metal)` has no SPIR-V form"
        example "layout(metal, binding = 0) sampler2D a;";
    error NoSpirv { construct: &'a str }
        both "{construct} cannot be compiled to SPIR-V"
        example "{ sk_LastFragColor; }"
        example "half4 uncalled() { return sk_LastFragColor; } void main() { sk_FragColor = sk_LastFragColor; }";
}
