//! Problems with the units of one stage, and with the stage once it is whole.

use spirant_source::{Name, Names, Text};

spirant_source::messages! {
    pub enum StageProblem<'a> in "link" with Names;

    line StageHeading { stage: &'a str }
        classic "\nLinked {stage} stage:\n"
        example "int a;";
    error MixedProfiles
        classic "Cannot mix ES profile with non-ES profile shaders"
        ours "one stage cannot mix ES and desktop shaders"
        example "int a; |+| 310es bare | #version 310 es\nint b;";
    error SeveralEsUnits
        classic "Cannot attach multiple ES shaders of the same type to a single program"
        ours "an ES program has one shader for each stage"
        example "310es | int a; |+| bare | #version 310 es\nint b;";
    error SeveralEntryPoints
        classic "can't handle multiple entry points per stage"
        example "int a; |+| int b;";
    error SeveralBodies { name: Name, symbol: Name }
        classic "Multiple function bodies in multiple compilation units for the same signature in the same \
            stage:\n    {symbol}"
        ours "`{name}` is defined in more than one file"
        example "int a; |+| int b;";
    error Contradiction { subject: Text<'a> }
        classic "{subject}"
        ours "the files of this stage disagree on {subject}"
        example "comp | layout(local_size_x = 1) in; |+| comp bare | #version 460\nlayout(local_size_x = 2) in;"
        example "geom | layout(invocations = 1) in; |+| geom bare | #version 460\nlayout(invocations = 2) in;"
        example "tesc | layout(vertices = 1) out; |+| tesc bare | #version 460\nlayout(vertices = 2) out;"
        example "geom | layout(points) in; |+| geom bare | #version 460\nlayout(lines) in;"
        example "geom | layout(points) out; |+| geom bare | #version 460\nlayout(line_strip) out;"
        example "frag no-target | layout(origin_upper_left) in vec4 gl_FragCoord; |+| frag bare | #version 460\n\
            in vec4 gl_FragCoord;"
        example "tese | layout(equal_spacing) in; |+| tese bare | #version 460\nlayout(fractional_odd_spacing) in;"
        example "tese | layout(cw) in; |+| tese bare | #version 460\nlayout(ccw) in;"
        example "comp | layout(local_size_x_id = 1) in; |+| comp bare | #version 460\nlayout(local_size_x_id = 2) in;"
        example "frag | layout(depth_less) out float gl_FragDepth; |+| frag bare | #version 460\n\
            layout(depth_greater) out float gl_FragDepth;"
        example "vert | layout(xfb_stride = 4) out; |+| vert bare | #version 460\nlayout(xfb_stride = 8) out;";

    error NoEntryPoint { stage: &'a str }
        classic "Missing entry point: Each stage requires one entry point"
        ours "the {stage} shader has no entry point, such as `void main()`"
        example "bare | #version 460\nint a;";
    error Recursion { caller_symbol: Name, callee_symbol: Name, caller: Name, callee: Name }
        classic "Recursion detected:\n    {caller_symbol} calling {callee_symbol}"
        ours "`{caller}` calls `{callee}` recursively, which GLSL does not allow"
        example "void f() { f(); }";
    error NoBody { name: Name, symbol: Name, caller: Name }
        classic "No function definition (body) found: \n    {symbol}"
        ours "`{name}` is never defined, but `{caller}` calls it"
        example "void f(); void main() { f(); }";
    error OutputWithoutLocation { name: Name }
        covers Declaration
        classic "when more than one fragment shader output, all must have location qualifiers"
        ours "`{name}` needs a `layout(location = ...)`, because the shader has several outputs"
        example "no-target 300es | out highp float a, b;";
    error SeveralPushConstants
        covers Declaration
        classic "Only one push_constant block is allowed per stage"
        ours "a stage can have only one `push_constant` block"
        example "`2*layout(push_constant) uniform B$ { int a$; };`";
    error SeveralShaderRecords
        covers Declaration
        classic "Only one shaderRecordNV buffer block is allowed per stage"
        ours "a stage can have only one shader record block"
        example "rgen GL_EXT_ray_tracing | `2*layout(shaderRecordEXT) buffer B$ { int a$; };`";
    error SeveralTaskBlocks
        covers Declaration
        classic "Only one taskNV interface block is allowed per shader"
        ours "a stage can have only one `taskNV` block"
        example "task GL_NV_mesh_shader | `2*taskNV out B$ { int a$; };`";
    error SeveralTaskPayloads
        classic "Only single variable of type taskPayloadSharedEXT is allowed per shader"
        ours "a stage can have only one `taskPayloadSharedEXT` variable"
        example "task GL_EXT_mesh_shader | taskPayloadSharedEXT int a, b;";
    error MixedShared
        covers Declaration
        classic "cannot mix use of shared variables inside and outside blocks"
        ours "`shared` variables must all be in blocks, or none of them"
        example "comp GL_EXT_shared_memory_block | shared int a; shared B { int b; };";
    error WithClipVertex { first: &'a str, second: &'a str }
        covers Operation
        classic "Can only use one of {first} or {second} (gl_ClipDistance is preferred)"
        ours "a shader cannot use both `{first}` and `{second}`"
        example "vert no-target 130 | { gl_ClipDistance[0] = 0.0; gl_ClipVertex = vec4(0); }";
    error BothFragmentOutputs { first: &'a str, second: &'a str }
        covers Operation
        classic "Cannot use both {first} and {second}"
        ours "a shader cannot use both `{first}` and `{second}`"
        example "no-target 130 | { gl_FragColor = vec4(0); gl_FragData[0] = vec4(0); }";
    error WithPerView { first: &'a str, second: &'a str }
        covers Operation
        classic "Can only use one of {first} or {second}"
        ours "a shader cannot use both `{first}` and `{second}`"
        example "mesh GL_NV_mesh_shader | layout(points, max_vertices = 1, max_primitives = 1) out; \
            void main() { gl_MeshVerticesNV[0].gl_Position = gl_MeshVerticesNV[0].gl_PositionPerViewNV[0]; }";
    error OldAndNewOutputs { name: Name }
        covers Operation
        classic "Cannot use gl_FragColor or gl_FragData when using user-defined outputs"
        ours "a shader that uses `gl_FragColor` or `gl_FragData` cannot also use the output `{name}`"
        example "no-target 130 | out vec4 a; void main() { a = gl_FragColor = vec4(0); }";
    error MissingLayout { layout: Text<'a>, stage: &'a str }
        classic "At least one shader must specify {layout}"
        ours "the {stage} shader must declare {layout}"
        example "tesc | int a;"
        example "tese | int a;"
        example "geom | layout(points) in; layout(points) out;"
        example "geom | layout(points) in; layout(max_vertices = 1) out;"
        example "mesh GL_EXT_mesh_shader | layout(points, max_vertices = 1) out;";
    error CoverageWithoutEarlyTests
        classic "post_depth_coverage requires early_fragment_tests"
        ours "`post_depth_coverage` needs `layout(early_fragment_tests) in;`"
        example "GL_EXT_post_depth_coverage | layout(post_depth_coverage) in;";
    error XfbStrideTooSmall { buffer: usize, stride: u32, needed: u32 }
        classic "xfb_stride is too small to hold all buffer entries:\nERROR:     xfb_buffer {buffer}, xfb_stride \
            {stride}, minimum stride needed: {needed}"
        ours "transform feedback buffer {buffer} has a stride of {stride} bytes, but its outputs take {needed}"
        example "vert | layout(location = 0, xfb_offset = 0, xfb_stride = 4) out vec2 a;";
    error XfbStrideMisaligned { buffer: usize, stride: u32, alignment: u32, classic_reason: &'a str }
        classic "xfb_stride must be multiple of {alignment}{classic_reason}:\nERROR:     xfb_buffer {buffer}, \
            xfb_stride {stride}"
        ours "transform feedback buffer {buffer} has a stride of {stride} bytes, which is not a multiple of \
            {alignment}"
        example "vert | layout(location = 0, xfb_offset = 0, xfb_stride = 6) out float a;";
    error XfbStrideTooLarge { buffer: usize, components: u32, limit: u32 }
        covers Item
        classic "xfb_stride is too large:\nERROR:     xfb_buffer {buffer}, components (1/4 stride) needed are \
            {components}, gl_MaxTransformFeedbackInterleavedComponents is {limit}"
        ours "transform feedback buffer {buffer} takes {components} components, but the limit is {limit}"
        example "vert | layout(location = 0, xfb_offset = 1024) out float a;";

    error LocationShared { location: u32 }
        covers Declaration
        classic "overlapping use of location {location}"
        ours "location {location} is taken twice"
        example "layout(location = 0) in float a; |+| bare | #version 460\nlayout(location = 0) in float b;";
    error ArrayOverruns { array: Name, other: Name }
        classic "implicitly sized array {array} overlaps the member {other}"
        ours "as it is indexed, `{array}` reaches into `{other}`, so it must be declared with its size"
        example "layout(binding = 0) uniform B { vec4 a[]; layout(offset = 16) vec4 b; }; void main() { a[1]; }";
    line MappedOutOfRange { what: &'a str, name: Name }
        classic "INTERNAL ERROR: mapped {what} out of range: {name}"
        example "shift-bindings | layout(binding = 9) uniform sampler2D a;";
    error AssignedOutOfRange { what: &'a str, name: Name }
        covers Declaration
        ours "the {what} assigned to `{name}` is too large"
        example "shift-bindings | layout(binding = 9) uniform sampler2D a;";
}
