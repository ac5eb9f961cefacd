//! Problems with bindings, atomic counters, image formats and transform feedback.

use super::Speller;

spirant_source::messages! {
    pub enum ResourceProblem<'a> in "glsl" with Speller<'_>;

    error BindingType
        covers Declaration
        classic "'binding' : requires block, or sampler/image, or atomic-counter type "
        ours "only blocks and opaque types take a `binding`"
        example "no-target | layout(binding = 0) uniform int a;";
    warning UnsizedBinding
        covers Type
        classic "'[]' : assuming binding count of one for compile-time checking of binding numbers for unsized array "
        ours "this unsized array is assumed to take one binding"
        example "opengl | layout(binding = 0) uniform sampler2D a[];";
    error SamplerBindingTooLarge { classic_detail: &'a str, units: i32 }
        covers Declaration
        classic "'binding' : sampler binding not less than gl_MaxCombinedTextureImageUnits {classic_detail}"
        ours "there are only {units} texture units"
        example "opengl | layout(binding = 999) uniform sampler2D a;";
    error BlockUnbound
        covers Declaration
        classic "'binding' : uniform/buffer blocks require layout(binding=X) "
        ours "this block needs `layout(binding = ...)`"
        example "uniform B { int a; };";
    error TextureUnbound
        covers Declaration
        classic "'binding' : sampler/texture/image requires layout(binding=X) "
        ours "a sampler, texture or image needs `layout(binding = ...)`"
        example "uniform sampler2D a;";
    warning ResourceArrayOfArrays
        classic "'[][]' : Generating SPIR-V array-of-arrays, but Vulkan only supports single array level for this \
            resource "
        example "layout(binding = 0) uniform sampler2D a[2][2];";
    error CounterUnbound
        covers Declaration
        classic "'atomic_uint' : layout(binding=X) is required "
        ours "an atomic counter needs `layout(binding = ...)`"
        example "opengl | uniform atomic_uint a;";
    error CounterBindingTooLarge { classic_detail: &'a str, bindings: i32 }
        covers Declaration
        classic "'binding' : atomic_uint binding is too large{classic_detail} "
        ours "the binding of an atomic counter must be less than {bindings}"
        example "opengl | layout(binding = 99) uniform atomic_uint a;";
    error CounterMisaligned { offset: u32 }
        covers Declaration
        classic "'offset' : atomic counters offset should align based on 4: {offset}"
        ours "the offset of an atomic counter is a multiple of 4, not {offset}"
        example "opengl | layout(binding = 0, offset = 2) uniform atomic_uint a;";
    error CounterArrayUnsized
        covers Type
        classic "'atomic_uint' : array must be explicitly sized "
        ours "an array of atomic counters needs a size"
        example "opengl | layout(binding = 0) uniform atomic_uint a[];";
    error CounterOverlap { offset: u32 }
        classic "'offset' : atomic counters sharing the same offset: {offset}"
        ours "another atomic counter has offset {offset}"
        example "opengl | layout(binding = 0, offset = 0) uniform atomic_uint a, b;";

    error FormatWithoutImage { format: &'a str }
        covers Declaration
        classic "'{format}' : only apply to images "
        ours "only an image takes the format `{format}`"
        example "layout(binding = 0, r8) uniform sampler2D a;";
    error FormatMismatch { format: &'a str, kind: &'a str }
        covers Declaration
        classic "'{format}' : does not apply to {kind} images "
        ours "`{format}` is not a format for {kind} images"
        example "layout(binding = 0, r8) uniform iimage2D a;";
    error FormatNeedsDirection { format: &'a str }
        covers Declaration
        classic "'{format}' : format requires readonly or writeonly memory qualifier "
        ours "in ESSL an `{format}` image must be `readonly` or `writeonly`"
        example "310es | layout(binding = 0, rgba8) uniform highp image2D a;";

    error XfbBufferTooLarge { buffers: i32 }
        covers Item
        classic "'xfb_buffer' : buffer is too large: gl_MaxTransformFeedbackBuffers is {buffers}"
        ours "there are only {buffers} transform feedback buffers"
        example "vert | layout(xfb_buffer = 9) out;";
    error XfbStrideTooLarge { components: i32 }
        classic "'xfb_stride' : 1/4 stride is too large: gl_MaxTransformFeedbackInterleavedComponents is {components}"
        ours "a stride holds at most {components} components"
        example "vert | layout(xfb_stride = 1024) out;";
    error XfbValueTooLarge { id: &'a str, classic_what: &'a str, most: u32 }
        covers Item
        classic "'{id}' : {classic_what} is too large: internal max is {most}"
        ours "`{id}` is at most {most}"
        example "vert | layout(location = 0, xfb_offset = 99999996) out float a;";
    error XfbUnsized { buffer: u32 }
        covers Declaration
        classic "'xfb_offset' : unsized array in buffer {buffer}"
        ours "an array without a size cannot be captured"
        example "vert | layout(location = 0, xfb_offset = 0) out float a[];";
    error XfbOverlap { offset: u32, buffer: u32 }
        covers Declaration
        classic "'xfb_offset' : overlapping offsets at offset {offset} in buffer {buffer}"
        ours "offset {offset} of transform feedback buffer {buffer} is already taken"
        example "vert | `2*layout(location = $, xfb_offset = 0) out float a$;`";
    error XfbMisaligned { classic_rule: &'a str, alignment: u32 }
        covers Declaration
        classic "'xfb_offset' : {classic_rule} "
        ours "`xfb_offset` must be a multiple of {alignment} for this type"
        example "vert | layout(location = 0, xfb_offset = 2) out float a;"
        example "vert | layout(location = 0, xfb_offset = 4) out double a;";
    error XfbStridesDiffer { buffer: u32 }
        covers Declaration
        classic "'xfb_stride' : all stride settings must match for xfb buffer {buffer}"
        ours "transform feedback buffer {buffer} already has another stride"
        example "vert | layout(xfb_stride = 4) out; layout(xfb_stride = 8) out;";
}
