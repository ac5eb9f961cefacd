//! Problems with interface blocks and heaps.

spirant_source::catalogue! {
    error BLOCK_STORAGE: "'{0}' : only uniform, buffer, in, or out blocks are supported ", "a block needs a storage qualifier such as `uniform`, `buffer`, `in` or `out`";
    error NO_SUCH_BLOCKS: "'out' : {0} blocks cannot be used in a {1} shader ", "a {1} shader has no {0} blocks";
    error TASK_MEMORY_OUTPUT: "'taskNV' : can only use on input blocks in mesh shader ", "a mesh shader only reads `taskNV` memory";
    error QUALIFIED_BLOCK: "'{0}' : cannot use {1} on an interface block ", "`{0}` goes on members, not on their block";
    error BLOCK_NAME_REUSED: "'{0}' : Cannot reuse block name within the same interface: {1}", "there is already a `{1}` block called `{0}`";
    error BLOCK_NAME_TAKEN: "'{0}' : block name cannot redefine a non-block name ", "`{0}` is already declared, so no block can have that name";
    error BLOCK_REDEFINED: "'{0}' : block name cannot be redefined ", "`{0}` is already declared";
    error INSTANCE_REDEFINED: "'{0}' : block instance name redefinition ", "`{0}` is already declared";
    error MEMBER_NAME_TAKEN: "'{0}' : nameless block contains a member that already has a name at global scope ", "`{0}` has no instance name, and one of its members has a name that is already declared";

    error MEMBER_STORAGE: "'{0}' : member storage qualifier cannot contradict block storage qualifier ", "`{0}` cannot have another storage than its block";
    error MEMBER_SPIRV_QUALIFIER: "'{0}' : member cannot have a {1} qualifier ", "a member takes no `{1}`";
    error INTERPOLATED_MEMORY: "'{0}' : member of uniform or buffer block cannot have an auxiliary or interpolation qualifier ", "`{0}` is in memory, so it is not interpolated";
    error MEMBER_TYPE: "'{0}' : member of block cannot be or contain a {1} type ", "`{0}` is in a block, which cannot hold a {1} type";
    error MEMBER_CONTRADICTS: "'{0}' : member cannot contradict block{1} ", "a member cannot have another `{0}` than its block";
    error MEMBER_PACKING: "'{0}' : member of block cannot have a packing layout qualifier ", "the packing goes on the block, not on `{0}`";
    error MEMBER_LOCATION: "'location on block member' : can only use in an in/out block ", "only members of input and output blocks take a `location`";
    error SOME_MEMBERS_LOCATED: "'location' : either the block needs a location, or all members need a location, or no members have a location ", "give a `location` to the block, to all of its members, or to none";
    error LOCATIONS_IN_BLOCK_ARRAY: "'location' : cannot use in a block array where new locations are needed for each block element ", "members of an array of blocks take no `location`";
    error NOT_FOR_BLOCK: "'{0}' : cannot apply to a block ", "a block takes no `{0}`";
    error OFFSET_WITHOUT_PACKING: "'{0}' : can only be used with std140, std430, or scalar layout packing ", "`{0}` needs the packing `std140`, `std430` or `scalar`";
    error OFFSET_MISALIGNED: "'offset' : must be a multiple of the member's alignment (layout offset = {0} | member alignment = {1})", "offset {0} is not a multiple of this member's alignment, {1}";
    error OFFSET_IN_EARLIER_MEMBER: "'offset' : cannot lie in previous members ", "the members before this one reach to offset {0}";

    error REFERENCE_STORAGE: "'buffer_reference' : can only be used with buffer ", "only a `buffer` block can be a `buffer_reference`";
    error REFERENCE_UNDERALIGNED: "'buffer_reference_align' : must be at least the size of the largest component in the block ", "an alignment of {0} is less than the size of this block's widest component";
    warning IGNORED_AHEAD: "'{0}' : the {1} is ignored when defined in forward declaration ", "the {1} belongs on the definition of `{0}`, and is ignored here";

    error HEAP_BLOCK_ARRAY: "'{0}' : resourceheap / samplerheap block cannot itself be an array. ", "a heap block cannot be an array";
    error HEAP_BLOCK_NOT_ARRAY: "'{0}' : layout(descriptor_heap) decorated block should be explicitly declared with a run-time sized array type. ", "a block in a descriptor heap is an unsized array";
    error HEAP_VARIABLE_NOT_ARRAY: "'{0}' : layout(descriptor_heap) decorated variable could only be declared as an array. ", "a resource in a descriptor heap is an unsized array";
    error COMBINED_SAMPLER_IN_HEAP: "'{0}' : layout(descriptor_heap) cannot be used with combined image samplers. ", "a descriptor heap holds textures and samplers separately";
    error HEAP_ONLY_LAYOUT: "'{0}' : can only be used on resourceheap or samplerheap block members ", "only members of heap blocks take `{0}`";
    error BUFFER_TYPE_INSTANCE: "'buffer_type' : cannot have an instance name ", "a `buffer_type` block declares a type, so it has no instance name";
    error MEMBERS_OVERLAP: "'offset' : cannot lie in previous members ", "`{0}` at offset {2} lies within `{1}`";
}
