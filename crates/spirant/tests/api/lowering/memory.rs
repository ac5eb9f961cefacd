//! Access paths, layouts and memory operands.

use super::shader;

#[test]
fn a_partial_swizzle_is_stored_lane_by_lane() {
    shader("vec4 v; vec2 w;", "v.zx = w;")
        .runs("Load AccessChain CompositeExtract Store AccessChain CompositeExtract Store Return");
    shader("vec2 v, w;", "v.yx = w;").has(&["Shuffle"], &["OpVectorShuffle %v2float % % 3 2"]);
    shader("vec4 v; int i;", "v.zyx[i] = 1.0;").runs("Load VectorExtractDynamic AccessChain Store Return");
}

#[test]
fn a_constant_is_indexed_through_a_variable() {
    let lookup = || shader("const int T[2] = {4, 5}; int i;", "i = T[i];");
    lookup().runs("Load Store AccessChain Load Store Return");
    lookup().on("vulkan1.2").runs("Load AccessChain Load Store Return");
}

#[test]
fn booleans_in_blocks_are_integers() {
    shader("layout(binding = 0) buffer B { bvec2 v; bool b; };", "b = v.y;")
        .runs("AccessChain Load INotEqual Select AccessChain Store Return");
}

#[test]
fn copies_between_layouts_are_logical_where_they_can_be() {
    let copy = |members| {
        shader(&format!("struct S {{ {members} }}; layout(binding = 0) uniform U {{ S u; }}; S s;"), "s = u;")
    };
    copy("int i;").runs("AccessChain Load CompositeExtract AccessChain Store Return");
    copy("int i;").on("vulkan1.2").runs("AccessChain Load CopyLogical Store Return");
    copy("bool b;").on("vulkan1.2").runs("AccessChain Load CompositeExtract INotEqual AccessChain Store Return");
    shader("layout(binding = 0) uniform U { bool u[1]; }; bool b[1];", "b = u;")
        .on("vulkan1.2")
        .runs("AccessChain Load CompositeExtract INotEqual CompositeConstruct Store Return");
}

#[test]
fn members_get_offsets_and_strides() {
    shader("layout(binding = 0) uniform U { float f; layout(row_major) mat2x3 m; float a[2]; };", "").has(
        &["Offset", "Stride", "Major"],
        &[
            "OpDecorate %_arr_float_uint_2 ArrayStride 16",
            "OpMemberDecorate %U 0 Offset 0",
            "OpMemberDecorate %U 1 RowMajor",
            "OpMemberDecorate %U 1 MatrixStride 16",
            "OpMemberDecorate %U 1 Offset 16",
            "OpMemberDecorate %U 2 Offset 64",
        ],
    );
}

#[test]
fn physical_accesses_declare_their_alignment() {
    let globals = "layout(buffer_reference) buffer R { int a, b; int c; } ; R r;";
    shader(globals, "r.a = r.b + r.c;")
        .with("EXT_buffer_reference")
        .has(&["Aligned"], &["OpLoad %int % Aligned 4", "OpLoad %int % Aligned 8", "OpStore % % Aligned 16"]);
}

#[test]
fn a_copy_by_members_claims_no_more_alignment_than_there_is() {
    let globals = "struct S { int a[4], b; } s; layout(buffer_reference) buffer R { int pad; S s; }; R r;";
    shader(globals, "r.s = s;").with("EXT_buffer_reference").has(&["Aligned"], &["OpStore % % Aligned 4"; 5]);
}

#[test]
fn the_memory_model_moves_coherence_to_each_access() {
    let globals = "layout(binding = 0) coherent buffer B { int i; };";
    shader(globals, "i = 1;").has(&["Coherent"], &["OpMemberDecorate %B 0 Coherent", "OpDecorate %_ Coherent"]);
    shader(&format!("#pragma use_vulkan_memory_model\n{globals}"), "i = 1;")
        .on("vulkan1.2")
        .has(&["Coherent", "OpStore"], &["OpStore % %int_1 MakePointerAvailable|NonPrivatePointer %uint_5"]);
}

#[test]
fn a_non_uniform_index_marks_the_pointer_and_the_value() {
    shader("layout(binding = 0) buffer B { int i; } b[]; int j;", "j = b[nonuniformEXT(j)].i;")
        .with("EXT_nonuniform_qualifier")
        .has(&[" NonUniform"], &["OpDecorate % NonUniform"; 3]);
}

#[test]
fn a_buffer_in_a_heap_is_reached_through_its_descriptor() {
    shader("layout(descriptor_heap) buffer B { int i; } b[];", "b[3].i = 1;")
        .with("EXT_descriptor_heap")
        .on("vulkan1.3")
        .runs("UntypedAccessChainKHR BufferPointerEXT AccessChain Store Return");
}

#[test]
fn a_heap_block_is_laid_out_by_the_size_of_descriptors() {
    shader("resourceheap H { texture2D t; uint n; } h; uint i;", "i = h.n;")
        .with("EXT_descriptor_heap EXT_structured_descriptor_heap")
        .on("vulkan1.3")
        .has(
            &["OffsetIdEXT", "SizeOf"],
            &[
                "OpMemberDecorateIdEXT %H 0 OffsetIdEXT %uint_0",
                "OpMemberDecorateIdEXT %H 1 OffsetIdEXT %",
                "OpConstantSizeOfEXT %uint %",
            ],
        );
}

#[test]
fn a_heap_block_of_plain_data_has_plain_offsets() {
    shader("resourceheap H { uint a; vec3 v; layout(offset = 32) uint rest[]; } h; uint i;", "i = h.rest[h.a];")
        .with("EXT_descriptor_heap EXT_structured_descriptor_heap")
        .on("vulkan1.3")
        .has(
            &["Offset"],
            &["OpMemberDecorate %H 0 Offset 0", "OpMemberDecorate %H 1 Offset 4", "OpMemberDecorate %H 2 Offset 32"],
        );
}

#[test]
fn images_that_are_only_written_sit_in_a_block_of_their_heap() {
    shader("layout(descriptor_heap, r32f) writeonly uniform image2D all[];", "imageStore(all[1], ivec2(2), vec4(3));")
        .with("EXT_descriptor_heap")
        .on("vulkan1.3")
        .has(&["OffsetIdEXT"], &["OpMemberDecorateIdEXT %all_heap 0 OffsetIdEXT %uint_0"]);
}
