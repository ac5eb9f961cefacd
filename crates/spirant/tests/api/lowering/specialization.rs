//! Expressions that are evaluated when a module is specialized.

use super::{Shader, shader};

fn with_constants(globals: &str, body: &str) -> Shader {
    shader(
        &format!("layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const uint U = 3;\n{globals}"),
        body,
    )
}

/// Checks the operations that a declaration is left to.
#[track_caller]
fn check(shader: Shader, expected: &str) {
    let lines = shader.lines(&["OpSpecConstantOp"]);
    assert_eq!(lines.iter().filter_map(|line| line.split(' ').nth(2)).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn integer_arithmetic_needs_no_code() {
    with_constants("int i;", "i = N * 2 + int(U);").runs("Store Return");
    check(with_constants("float a[N * 2 + int(U)];", ""), "IMul IAdd IAdd");
}

#[test]
fn logic_does_not_branch() {
    check(with_constants("const bool B = N < 2 || N * 3 < 10;", ""), "SLessThan IMul SLessThan LogicalOr");
}

#[test]
fn vectors_are_compared_lane_by_lane() {
    check(
        with_constants("const bool B = ivec2(N) == ivec2(1);", ""),
        "CompositeExtract CompositeExtract IEqual CompositeExtract CompositeExtract IEqual LogicalAnd",
    );
}

#[test]
fn an_index_becomes_a_choice() {
    check(
        with_constants("const int T[2] = {4, 8}; float a[T[N]];", ""),
        "CompositeExtract IEqual CompositeExtract Select",
    );
}

#[test]
fn an_unsigned_number_is_widened_with_what_the_version_has() {
    let widened = || with_constants("const uint64_t W = U;", "").with("EXT_shader_explicit_arithmetic_types");
    check(widened(), "SConvert BitwiseAnd");
    check(widened().on("vulkan1.2"), "UConvert");
}

#[test]
fn the_size_of_a_work_group_is_a_constant_or_a_mode() {
    let sized = || shader("layout(local_size_x_id = 4) in;", "");
    let words = ["WorkgroupSize", "LocalSize"];
    sized()
        .has(&words, &["OpExecutionMode %main LocalSize 1 1 1", "OpDecorate %gl_WorkGroupSize BuiltIn WorkgroupSize"]);
    sized().on("vulkan1.3").has(&words, &["OpExecutionModeId %main LocalSizeId % %uint_1 %uint_1"]);
}
