//! Operators, constructors and calls.

use spirant::Compiler;

use super::shader;

const TYPES: &str = "EXT_shader_explicit_arithmetic_types";

#[test]
fn a_scalar_is_widened_unless_an_instruction_takes_it() {
    let globals = "vec2 v; ivec2 n; mat2 m; float f;";
    shader(globals, "v = f * v;").runs("Load Load VectorTimesScalar Store Return");
    shader(globals, "n = n * 2;").runs("Load CompositeConstruct IMul Store Return");
    shader(globals, "m = m / f;").runs("Load Load FDiv MatrixTimesScalar Store Return");
    shader(globals, "m = -m;")
        .runs("Load CompositeExtract FNegate CompositeExtract FNegate CompositeConstruct Store Return");
}

#[test]
fn aggregates_are_compared_part_by_part() {
    shader("struct S { vec2 v; bool b; } s, t; bool b;", "b = s != t;").runs(
        "Load Load CompositeExtract CompositeExtract FUnordNotEqual Any \
         CompositeExtract CompositeExtract LogicalNotEqual LogicalOr Store Return",
    );
}

#[test]
fn an_integer_changes_width_by_its_own_sign() {
    shader("int16_t s; uint u;", "u = uint(s);")
        .with(TYPES)
        .has(&["Convert", "Bitcast"], &["OpSConvert %int %", "OpBitcast %uint %"]);
}

#[test]
fn narrow_floats_round_toward_zero() {
    shader("float16_t h;", "h = float16_t(1.0009); h = float16_t(1e6); h = float16_t(1e-7);").with(TYPES).has(
        &["OpConstant %half"],
        &["OpConstant %half 0x1p+0", "OpConstant %half 0x1p+16", "OpConstant %half 0x1p-24"],
    );
}

#[test]
fn a_repeated_argument_is_loaded_once() {
    shader("vec2 v; mat2 m;", "m = mat2(v, v);").runs("Load CompositeConstruct Store Return");
}

#[test]
fn a_comma_reads_only_what_is_used() {
    shader("vec4 v; float f;", "f = (f, v).y; f, v;").runs("AccessChain Load Store Return");
}

#[test]
fn arguments_are_copied_in_and_out() {
    shader("void f(int a, out int b, const int c) {} int i;", "f(i, i, i);")
        .runs("Load Load Store FunctionCall Load Store Return");
}

#[test]
fn a_change_of_precision_goes_through_a_variable() {
    shader("void f(const mediump float x) {} float y;", "f(y);").runs("Load Store Load FunctionCall Return");
}

#[test]
fn a_function_is_written_for_each_format_of_image() {
    let globals = "layout(binding = 0, rgba8) uniform image2D a, b; layout(binding = 1, r32f) uniform image2D c;
        void wipe(writeonly image2D target) { imageStore(target, ivec2(0), vec4(0)); }";
    shader(globals, "wipe(a); wipe(b); wipe(c);").has(&["OpImageWrite"], &["OpImageWrite % % %"; 2]);
}

#[test]
fn an_element_of_an_array_of_ray_queries_is_passed_as_an_index() {
    shader("rayQueryEXT all[2]; void step(rayQueryEXT one) { rayQueryProceedEXT(one); }", "step(all[1]);")
        .with("EXT_ray_query")
        .on("vulkan1.2")
        .has(&["OpFunctionCall"], &["OpFunctionCall %void %step_rq1_ %all %int_1"]);
}

#[test]
fn an_operation_on_too_many_elements_is_refused() {
    let (options, source) = shader("float a[5000000], b[5000000];", "a == b;").input();
    let error = Compiler::new(options).compile(&source).unwrap_err();
    assert!(error.to_string().contains("limit of 4194303 ids"), "{error}");
}
