//! Where a constant is rounded to its type.

use super::shader;

/// Checks what is stored when `expression` is assigned to a variable of type `ty`.
#[track_caller]
fn folds(ty: &str, expression: &str, expected: &str) {
    shader(&format!("const float TENTH = 0.1; {ty} result;"), &format!("result = {expression};"))
        .with("EXT_shader_explicit_arithmetic_types EXT_bfloat16")
        .has(&["OpStore"], &[&format!("OpStore %result %{expected}")]);
}

#[test]
fn a_conversion_rounds_first() {
    folds("int", "int(float(16777217))", "int_16777216");
    folds("int", "int(16777217.0)", "int_16777216");
    folds("int", "int(0.99999999)", "int_1");
    folds("int", "ivec2(vec2(16777216.0) + 1.0).y", "int_16777216");
    folds("float", "float(16777217) - 16777216.0", "float_0");
    folds("float", "float16_t(2049.0)", "float_2048");
    folds("float", "float16_t(2051)", "float_2052");
    folds("float", "bfloat16_t(257.0)", "float_256");
    folds("bool", "bool(1e-50)", "false");
    folds("uint", "uint(4294967295.0)", "uint_4294967295");
}

#[test]
fn a_comparison_rounds_first() {
    folds("bool", "16777217.0 == 16777216.0", "true");
    folds("bool", "2049.0hf > 2048.0hf", "false");
    folds("bool", "float[1](0.1 + 0.2) == float[1](0.3)", "true");
    folds("bool", "lessThan(vec2(1.0), vec2(1.00000001)).x", "false");
    folds("bool", "isinf(1e39)", "true");
    folds("float", "step(1.00000001, 1.0)", "float_1");
    folds("float", "sign(1e-50)", "float_0");
}

#[test]
fn arithmetic_keeps_double_precision() {
    folds("float", "16777217.0 - 16777216.0", "float_1");
}

#[test]
fn only_a_literal_keeps_its_digits_as_a_double() {
    for literal in ["0.1", "-(-0.1)", "dvec2(0.1).x", "double(0.1)"] {
        folds("bool", &format!("{literal} == 0.1lf"), "true");
    }
    for computed in ["TENTH", "float(0.1)", "1.0 / 10.0", "vec2(0.1).x"] {
        folds("bool", &format!("{computed} == 0.1lf"), "false");
    }
}

#[test]
fn a_specialized_length_is_signed() {
    let with =
        |body| shader("layout(constant_id = 0) const uint N = 2u; shared int a[N]; int i; uint u; bool b;", body);
    with("b = a.length() - 5 < 0;").has(&["LessThan"], &["OpSpecConstantOp %bool SLessThan % %int_0"]);
    with("i = a.length();").has(&["OpSpecConstantOp"], &["OpSpecConstantOp %int IAdd %N %uint_0"]);
    with("u = a.length(); int again[a.length()];").has(&["OpSpecConstantOp", "OpStore"], &["OpStore %u %N"]);
}
