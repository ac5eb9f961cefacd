use crate::glsl;
use crate::session::Session;

/// `expected` is without the fences around code, and has ` | ` between paragraphs.
#[track_caller]
fn check(name: &str, text: &str, expected: &str) {
    let hover = Session::of(name, text).ask("hover");
    let shown = hover["contents"]["value"].as_str().unwrap_or_default();
    let lines: Vec<_> = shown.lines().filter(|line| !line.starts_with("```")).map(str::trim).collect();
    assert_eq!(lines.join(" ").replace("  ", " | "), expected);
}

#[track_caller]
fn check_glsl(text: &str, expected: &str) {
    check("a.frag", &glsl(text), expected);
}

#[test]
fn glsl_variables() {
    check_glsl(
        "layout(location = 1) flat in ivec2 cell; void main() { ‸cell; }",
        "layout(location = 1) flat in ivec2 cell",
    );
    check_glsl("// The height.\nconst int H = 3 * 4; int a[H‸];", "const int H = 12 | The height.");
    check_glsl("const vec2 ‸HALF = vec2(0.1) * 5;", "const vec2 HALF = vec2(0.5, 0.5)");
    check_glsl("int a; void f(out float a[2]) { ‸a[0] = 1; }", "out float[2] a");
    check_glsl("void main() { ‸gl_FragCoord; }", "in vec4 gl_FragCoord");
    check_glsl("void main() { gl_FragCoord.‸xy; }", "vec2 xy");
    check_glsl("void main() { ‸missing; }", "");
}

#[test]
fn glsl_functions() {
    let overloads = "int f(int a) { return a; } float f(float b) { return b; }";
    check_glsl(&format!("{overloads} void main() {{ ‸f(1.0); }}"), "float f(float b)");
    check_glsl("void main() { ‸mix(vec3(0), vec3(1), 0.5); }", "vec3 mix(vec3, vec3, float)");
    check_glsl(
        "void main() { ‸cross(); }",
        "vector of 3 S cross(vector of 3 S, vector of 3 S) | S is one of float16_t, float, double",
    );
}

#[test]
fn glsl_members_of_blocks() {
    let block = "layout(binding = 0) uniform U { float a; vec3 b; float c[2]; mat3 d; } u;";
    check_glsl(
        &format!("{block} void main() {{ u.‸b; }}"),
        "uniform vec3 b | offset 16, size 12, alignment 16 (std140)",
    );
    check_glsl(
        &block.replace("c[", "‸c["),
        "uniform float[2] c | offset 32, size 32, alignment 16, stride 16 (std140)",
    );
    check_glsl(&block.replace("u;", "‸u;"), "layout(binding = 0) uniform U u | size 112 (std140)");
    let buffer = "layout(binding = 0) buffer B { layout(offset = 8) int n; vec2 all[]; }; void main() { ‸all[0]; }";
    check_glsl(buffer, "buffer vec2[] all | offset 16, alignment 8, stride 8 (std430)");
    check_glsl("struct S { int a, b; }; ‸S s;", "struct S { int a; int b; }");
}

#[test]
fn macros() {
    let text = "#define TWO 2\n#define TWICE(x) (TWO * x)\nconstant int a = ‸TWICE(TWO + 1);";
    let expected = "#define TWICE(x) (TWO * x) | expands to `(2 * 2 + 1)`";
    check("a.cl", text, expected);
    check_glsl(&text.replace("constant", "const"), expected);
    check_glsl("#define ONE 1\n#if ‸ONE\n#endif", "#define ONE 1");
    check_glsl("#ifdef ‸FAST\n#endif", "FAST | not defined here");
    check("a.cl", "constant int a = ‸CHAR_BIT;", "#define CHAR_BIT 8");
}

#[test]
fn sksl() {
    check("a.rts", "const half2 ‸k = half2(1, 2) * 2;", "const half2 k = half2(2.0, 4.0)");
    check("a.rts", "uniform half a; uniform float2 ‸b;", "uniform float2 b | offset 8, size 8, alignment 8 (std140)");
    check("a.rts", "half f(half a) { return a; } int f(int b) { return b; } void g() { ‸f(1.5); }", "half f(half a)");
    check("a.rts", "void f(half2 a) { ‸dot(a, a); }", "half dot(half2, half2)");
    check("a.rts", "uniform shader s; void f() { s.‸eval(float2(0)); }", "half4 eval(float2 position)");
    let block = "layout(binding = 0) buffer B { int n; float3 v; }; void main() { ‸v; }";
    check("a.sksl", block, "float3 v | offset 16, size 12, alignment 16 (std430)");
}

#[test]
fn opencl() {
    check("a.cl", "kernel void k(global const float *in) { ‸in; }", "global const float* in");
    check("a.cl", "enum { A = 4, B }; constant int n = ‸B;", "int B = 5");
    check("a.cl", "constant float ‸third = 1 / 4.0f;", "constant float third = 0.25");
    let record = "typedef struct { char tag; float4 v; } Cell;";
    check("a.cl", &format!("{record} void f(Cell *c) {{ c->‸v; }}"), "float4 v | offset 16, size 16, alignment 16");
    check("a.cl", &format!("{record} void ‸f(Cell c[2]);"), "void f(Cell* c)");
    check(
        "a.cl",
        &record.replace("Cell", "‸Cell"),
        "typedef struct { char tag; float4 v; } Cell | size 32, alignment 16",
    );
    check("a.cl", "void f(float2 a) { ‸sqrt(a); }", "float2 sqrt(float2)");
}

#[test]
fn mistakes_before_the_place_do_not_matter() {
    check_glsl("#include \"missing.h\"\nvoid main() { int a = ; vec2 b; b. ; ‸b; }", "vec2 b");
    check("a.rts", "int x = ; void f() { int a = ; half2 b; if (b.) { a; } ‸b; }", "half2 b");
    check("a.cl", "#error no\nvoid f() { int a = ; int2 b; b. ; ‸b; }", "int2 b");
}
