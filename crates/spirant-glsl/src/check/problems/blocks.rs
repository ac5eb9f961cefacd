//! Problems with interface blocks and heaps.

use spirant_source::Name;

use super::Speller;

spirant_source::messages! {
    pub enum BlockProblem<'a> in "glsl" with Speller<'_>;

    error BlockStorage { name: Name }
        covers Declaration
        classic "'{name}' : only uniform, buffer, in, or out blocks are supported "
        ours "a block needs a storage qualifier such as `uniform`, `buffer`, `in` or `out`"
        example "const B { int a; };";
    error NoSuchBlocks { direction: &'a str, stage: &'a str }
        covers Declaration
        classic "'out' : {direction} blocks cannot be used in a {stage} shader "
        ours "a {stage} shader has no {direction} blocks"
        example "mesh GL_EXT_mesh_shader | in B { float a; };";
    error TaskMemoryOutput
        covers Declaration
        classic "'taskNV' : can only use on input blocks in mesh shader "
        ours "a mesh shader only reads `taskNV` memory"
        example "mesh GL_NV_mesh_shader | taskNV out B { float a; };";
    error QualifiedBlock { word: &'a str, kind: &'a str }
        covers Declaration
        classic "'{word}' : cannot use {kind} on an interface block "
        ours "`{word}` goes on members, not on their block"
        example "layout(location = 0) flat in B { float a; };";
    error BlockNameReused { name: Name, storage: &'a str }
        covers Declaration
        classic "'{name}' : Cannot reuse block name within the same interface: {storage}"
        ours "there is already a `{storage}` block called `{name}`"
        example "layout(binding = 0) uniform B { int a; }; layout(binding = 1) uniform B { int b; };";
    error BlockNameTaken { name: Name }
        covers Declaration
        classic "'{name}' : block name cannot redefine a non-block name "
        ours "`{name}` is already declared, so no block can have that name"
        example "int B; layout(binding = 0) uniform B { int a; };";
    error BlockRedefined { name: Name }
        covers Declaration
        classic "'{name}' : block name cannot be redefined "
        ours "`{name}` is already declared"
        example "GL_EXT_buffer_reference | int B; layout(buffer_reference) buffer B { int a; };";
    error InstanceRedefined { name: Name }
        covers Declaration
        classic "'{name}' : block instance name redefinition "
        ours "`{name}` is already declared"
        example "int b; layout(binding = 0) uniform B { int a; } b;";
    error MemberNameTaken { name: Name }
        covers Declaration
        classic "'{name}' : nameless block contains a member that already has a name at global scope "
        ours "`{name}` has no instance name, and one of its members has a name that is already declared"
        example "int a; layout(binding = 0) uniform B { int a; };";

    error MemberStorage { name: Name }
        covers Declaration
        classic "'{name}' : member storage qualifier cannot contradict block storage qualifier "
        ours "`{name}` cannot have another storage than its block"
        example "layout(binding = 0) uniform B { in int a; };";
    error MemberSpirvQualifier { name: Name, word: &'a str }
        covers Declaration
        classic "'{name}' : member cannot have a {word} qualifier "
        ours "a member takes no `{word}`"
        example "GL_EXT_spirv_intrinsics | layout(binding = 0) uniform B { spirv_decorate_id(6, 4) int a; };";
    error InterpolatedMemory { name: Name }
        covers Declaration
        classic "'{name}' : member of uniform or buffer block cannot have an auxiliary or interpolation qualifier "
        ours "`{name}` is in memory, so it is not interpolated"
        example "layout(binding = 0) uniform B { flat int a; };";
    error MemberType { name: Name, kind: &'a str }
        covers Declaration
        classic "'{name}' : member of block cannot be or contain a {kind} type "
        ours "`{name}` is in a block, which cannot hold a {kind} type"
        example "layout(binding = 0) uniform B { sampler2D a; };";
    error MemberContradicts { id: &'a str, classic_detail: &'a str }
        covers Declaration
        classic "'{id}' : member cannot contradict block{classic_detail} "
        ours "a member cannot have another `{id}` than its block"
        example "vert | layout(location = 0, xfb_buffer = 0) out B { layout(xfb_buffer = 1) float a; };";
    error MemberPacking { name: Name }
        covers Declaration
        classic "'{name}' : member of block cannot have a packing layout qualifier "
        ours "the packing goes on the block, not on `{name}`"
        example "layout(binding = 0) uniform B { layout(std140) int a; };";
    error MemberLocation
        covers Declaration
        classic "'location on block member' : can only use in an in/out block "
        ours "only members of input and output blocks take a `location`"
        example "layout(binding = 0) uniform B { layout(location = 0) int a; };";
    error SomeMembersLocated
        covers Declaration
        classic "'location' : either the block needs a location, or all members need a location, or no members have a \
            location "
        ours "give a `location` to the block, to all of its members, or to none"
        example "in B { layout(location = 0) float a; float b; };";
    error LocationsInBlockArray
        covers Declaration
        classic "'location' : cannot use in a block array where new locations are needed for each block element "
        ours "members of an array of blocks take no `location`"
        example "in B { layout(location = 0) float a; } b[2];";
    error NotForBlock { id: &'a str }
        covers Declaration
        classic "'{id}' : cannot apply to a block "
        ours "a block takes no `{id}`"
        example "layout(location = 0, component = 1) in B { layout(location = 1) float a; };";
    error OffsetWithoutPacking { id: &'a str }
        covers Declaration
        classic "'{id}' : can only be used with std140, std430, or scalar layout packing "
        ours "`{id}` needs the packing `std140`, `std430` or `scalar`"
        example "no-target | layout(packed) uniform B { layout(offset = 4) int a; };";
    error OffsetMisaligned { offset: u32, alignment: u32 }
        covers Declaration
        classic "'offset' : must be a multiple of the member's alignment (layout offset = {offset} | member alignment \
            = {alignment})"
        ours "offset {offset} is not a multiple of this member's alignment, {alignment}"
        example "layout(std140, binding = 0) uniform B { layout(offset = 4) vec4 a; };";
    error OffsetInEarlierMember { end: u32 }
        covers Declaration
        classic "'offset' : cannot lie in previous members "
        ours "the members before this one reach to offset {end}"
        example "no-target | layout(std140) uniform B { vec4 a; layout(offset = 4) int b; };";
    error MembersOverlap { name: Name, other: Name, offset: u32 }
        covers Declaration
        classic "'offset' : cannot lie in previous members "
        ours "`{name}` at offset {offset} lies within `{other}`"
        example "layout(binding = 0) uniform B { vec4 a; layout(offset = 4) int b; };";

    error ReferenceStorage
        covers Declaration
        classic "'buffer_reference' : can only be used with buffer "
        ours "only a `buffer` block can be a `buffer_reference`"
        example "GL_EXT_buffer_reference | layout(buffer_reference) uniform B { int a; };";
    error ReferenceUnderaligned { alignment: u32 }
        covers Declaration
        classic "'buffer_reference_align' : must be at least the size of the largest component in the block "
        ours "an alignment of {alignment} is less than the size of this block's widest component"
        example "GL_EXT_buffer_reference | layout(buffer_reference, buffer_reference_align = 2) buffer B { int a; };";
    warning IgnoredAhead { name: Name, layout: &'a str }
        covers Declaration
        classic "'{name}' : the {layout} is ignored when defined in forward declaration "
        ours "the {layout} belongs on the definition of `{name}`, and is ignored here"
        example "GL_EXT_buffer_reference | layout(buffer_reference, std430) buffer B;";

    error HeapBlockArray { name: Name }
        covers Declaration
        classic "'{name}' : resourceheap / samplerheap block cannot itself be an array. "
        ours "a heap block cannot be an array"
        example "GL_EXT_descriptor_heap GL_EXT_structured_descriptor_heap | resourceheap B { texture2D a; } b[2];";
    error HeapBlockNotArray { name: Name }
        covers Declaration
        classic "'{name}' : layout(descriptor_heap) decorated block should be explicitly declared with a run-time \
            sized array type. "
        ours "a block in a descriptor heap is an unsized array"
        example "GL_EXT_descriptor_heap | layout(descriptor_heap) uniform B { int a; } b;";
    error HeapVariableNotArray { name: Name }
        covers Declaration
        classic "'{name}' : layout(descriptor_heap) decorated variable could only be declared as an array. "
        ours "a resource in a descriptor heap is an unsized array"
        example "GL_EXT_descriptor_heap | layout(descriptor_heap) uniform texture2D a;";
    error CombinedSamplerInHeap { name: Name }
        covers Declaration
        classic "'{name}' : layout(descriptor_heap) cannot be used with combined image samplers. "
        ours "a descriptor heap holds textures and samplers separately"
        example "GL_EXT_descriptor_heap | layout(descriptor_heap) uniform sampler2D a[];";
    error HeapOnlyLayout { id: &'a str }
        covers Declaration
        classic "'{id}' : can only be used on resourceheap or samplerheap block members "
        ours "only members of heap blocks take `{id}`"
        example "GL_EXT_structured_descriptor_heap | layout(binding = 0) uniform B { layout(descriptor_size = 16) int \
            a; };";
    error BufferTypeInstance
        covers Declaration
        classic "'buffer_type' : cannot have an instance name "
        ours "a `buffer_type` block declares a type, so it has no instance name"
        example "GL_EXT_descriptor_heap GL_EXT_structured_descriptor_heap | layout(buffer_type) buffer B { int a; } b;";
}
