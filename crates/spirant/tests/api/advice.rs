//! What errors say about other languages, later declarations and missing punctuation.

use std::fmt::Write;

use spirant::{Compiler, Source};

/// Compares the line, the notes and the labels of the first error.
#[track_caller]
fn check(path: &str, text: &str, expected: &str) {
    let head = if path.ends_with("frag") { "#version 460\n" } else { "\n" };
    let source = Source::named(path, format!("{head}{text}")).unwrap();
    let error = Compiler::default().compile(&source).unwrap_err().diagnostics.swap_remove(0);
    let mut said = format!("{}: {}", error.location.unwrap().line - 1, error.notes.join("; "));
    for label in error.labels {
        _ = write!(said, " [{}: {}]", label.location.line - 1, label.text);
    }
    assert_eq!(said, expected, "{}", error.message);
}

#[test]
fn the_names_of_other_languages_get_their_forms() {
    for (statement, advice) in [
        ("float3 a;", "did you mean `vec3`?"),
        ("uint2 a;", "did you mean `uvec2`?"),
        ("f32 a;", "did you mean `float`?"),
        ("float4x4 a;", "did you mean `mat4`?"),
        ("vec2 a = float2(x);", "did you mean `vec2`?"),
        ("lerp(x, x, x);", "did you mean `mix`?"),
        ("atan2(x, x);", "did you mean `atan`?"),
        ("saturate(x);", "in GLSL, write `clamp(x, 0.0, 1.0)`"),
        ("x % 2.0;", "`%` takes integers; write `mod(x, y)`, whose result has the sign of `y`"),
        ("x %= 2.0;", "`%` takes integers; write `mod(x, y)`, whose result has the sign of `y`"),
        ("true % 2;", ""),
    ] {
        check("a.frag", &format!("void f(float x) {{ {statement} }}"), &format!("1: {advice}"));
    }
    check("a.rts", "half f(half x) { return lerp(x, x, x); }", "1: did you mean `mix`?");
    check("a.cl", "void f() { vec3 a; }", "1: did you mean `float3`?");
    check("a.cl", "void f(float x) { x % 2.0f; }", "1: `%` takes integers; write `fmod(x, y)`");
}

#[test]
fn what_is_defined_further_down_is_said_to_be() {
    for path in ["a.frag", "a.rts", "a.cl"] {
        check(
            path,
            "float f() { return lerp(); }\nfloat lerp() { return 1.0; }",
            "1: move it up, or put a prototype before this [2: it is defined further down]",
        );
        check(path, "int f() { return N; }\nconst int N = 1;", "1: move it up [2: it is defined further down]");
        check(path, "int f() { return absent; }\nint g(int absent) { return absent; }", "1: ");
    }
    check("a.frag", "int a = N;\n#define N 1", "1: move it up [2: it is defined further down]");
}

#[test]
fn a_missing_semicolon_is_shown_on_its_line() {
    for path in ["a.frag", "a.rts", "a.cl"] {
        check(path, "int f() {\nint a = 1 // one\n\nreturn a;\n}", "2: did you mean `;`?");
        check(path, "int f() {\nreturn 1\n}", "2: did you mean `;`?");
        check(path, "int f() {\nreturn 1 2;\n}", "2: ");
    }
    check("a.frag", "int a = 1\n#define B int b\nB;", "1: did you mean `;`?");
}

#[test]
fn a_missing_brace_names_the_one_that_is_open() {
    for path in ["a.frag", "a.rts", "a.cl"] {
        let inner = "void f(bool a) {\n  if (a) {\n    a = false;\n}\n";
        check(path, inner, "5:  [2: this brace is not closed]");
        check(path, &format!("{inner}int g() {{\n}}\n"), "5:  [2: this brace is not closed]");
        check(path, "void f(bool a) {\n  if (a) {\n  }\n", "4:  [1: this brace is not closed]");
    }
}
