//! Entry points, execution modes and capabilities.

use spirant::Stage;

use super::{Shader, shader};

#[track_caller]
fn check_capabilities(shader: Shader, expected: &str) {
    assert_eq!(shader.lines(&["OpCapability"]).join(" ").replace("OpCapability ", ""), expected);
}

#[test]
fn the_entry_point_lists_all_globals_from_version_1_4() {
    let reads = || shader("uint i;", "i = gl_LocalInvocationIndex;");
    reads().has(&["OpEntryPoint"], &["OpEntryPoint GLCompute %main \"main\" %gl_LocalInvocationIndex"]);
    reads()
        .on("vulkan1.2")
        .has(&["OpEntryPoint"], &["OpEntryPoint GLCompute %main \"main\" %i %gl_LocalInvocationIndex"]);
}

#[test]
fn layouts_become_modes() {
    shader("layout(lines, invocations = 2) in; layout(line_strip, max_vertices = 4) out;", "")
        .stage(Stage::Geometry)
        .has(
            &["OpExecutionMode"],
            &[
                "OpExecutionMode %main InputLines",
                "OpExecutionMode %main Invocations 2",
                "OpExecutionMode %main OutputLineStrip",
                "OpExecutionMode %main OutputVertices 4",
            ],
        );
}

#[test]
fn a_member_of_a_built_in_block_costs_nothing_until_it_is_used() {
    check_capabilities(shader("", "gl_Position = vec4(0);").stage(Stage::Vertex), "Shader");
    check_capabilities(shader("", "gl_ClipDistance[0] = 0.0;").stage(Stage::Vertex), "Shader ClipDistance");
}

#[test]
fn storing_narrow_numbers_needs_less_than_computing_with_them() {
    let narrow = |body| {
        shader("layout(binding = 0) buffer B { float16_t h, g; float f; };", body)
            .with("EXT_shader_explicit_arithmetic_types")
    };
    check_capabilities(narrow("h = g; f = float(h);"), "Shader StorageBuffer16BitAccess");
    check_capabilities(narrow("h = -g;"), "Shader Float16 StorageBuffer16BitAccess");
    check_capabilities(narrow("h = 1.0hf;"), "Shader Float16 StorageBuffer16BitAccess");
}

#[test]
fn only_lengths_that_ordinary_vectors_lack_need_long_ones() {
    let long = |body| shader("", body).with("EXT_long_vector").on("vulkan1.3");
    check_capabilities(long("vector<float, 4> v = vec4(1.0);"), "Shader");
    check_capabilities(long("vector<float, 5> v; v = v * 2.0;"), "Shader LongVectorEXT");
}

#[test]
fn a_transform_and_its_transpose_are_one_variable() {
    shader("", "mat4x3 a = gl_ObjectToWorldEXT; mat3x4 b = gl_ObjectToWorld3x4EXT;")
        .stage(Stage::ClosestHit)
        .with("EXT_ray_tracing")
        .on("vulkan1.2")
        .has(
            &["BuiltIn", "Transpose"],
            &["OpDecorate %gl_ObjectToWorldEXT BuiltIn ObjectToWorldKHR", "OpTranspose %mat3v4float %"],
        );
}

#[test]
fn a_texture_first_used_for_comparison_has_a_depth_type() {
    let globals = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform samplerShadow s;";
    shader(globals, "textureLod(sampler2DShadow(t, s), vec3(0), 0.0);")
        .has(&["OpTypeImage"], &["OpTypeImage %float 2D 1 0 0 1 Unknown"]);
}

#[test]
fn a_global_without_storage_is_shared_between_functions() {
    shader("nonuniformEXT int i; void set() { i = 1; }", "set(); i++;")
        .with("EXT_nonuniform_qualifier")
        .has(&["OpVariable"], &["OpVariable %_ptr_Private_int Private"]);
}
