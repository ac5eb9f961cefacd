use serde_json::json;

use crate::glsl;
use crate::session::{Session, each};

/// Each word of `expected` is offered, or with a `!` before it is not.
#[track_caller]
fn check(name: &str, text: &str, expected: &str) {
    let labels = all(name, text);
    for word in expected.split(' ') {
        assert_eq!(labels.iter().any(|label| label == word.trim_start_matches('!')), !word.starts_with('!'), "{word}");
    }
}

fn all(name: &str, text: &str) -> Vec<String> {
    each(&Session::of(name, text).ask("completion"), "label")
}

#[test]
fn names_are_those_in_scope() {
    let text = "int early(int a) { return a; }
        int f(int p) { { int gone; } for (int i = 0; i < 2; i++) { max(1, ‸\n int late;";
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", text)] {
        check(name, text, "early f p i min float return !a !gone !late !spirantCursor0");
    }
}

#[test]
fn types_are_offered_outside_functions() {
    check("a.frag", &glsl("struct Light { int a; }; ‸"), "Light vec3 sampler2D uniform !f16vec2");
    check("a.rts", "struct Light { int a; }; void f(‸", "Light half3 shader !sampler2D !uint");
    check("a.cl", "typedef int Light; ‸", "Light float16 image2d_t kernel M_PI_F");
}

#[test]
fn nothing_is_offered_where_no_name_is_known() {
    for text in ["void f() { // ‸", "/* ‸ */", "void f() { float a = 1.‸", "void f() { int na‸"] {
        for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", text)] {
            assert_eq!(all(name, text).len(), 0, "{name}: {text}");
        }
    }
    let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": ">" } });
    assert_eq!(Session::of("a.cl", "int f(int a) { return a >‸").ask_with("completion", context).unwrap(), json!([]));
}

#[test]
fn a_long_comment_or_macro_is_still_one() {
    let lines = "a / b // c \\\n".repeat(3000);
    assert_eq!(all("a.cl", &format!("// /*\n/* {lines}‸")).len(), 0);
    check("a.cl", &format!("/* {lines} */ typedef int Early; ‸"), "Early");
    check("a.cl", &format!("typedef int Early;\n#define LONG {}‸", lines.replace("//", "")), "Early");
}

#[test]
fn built_ins_are_those_of_the_version_and_the_stage() {
    let main = "void main() { ‸ }";
    check("a.frag", &glsl(main), "gl_FragCoord dFdx fma !gl_VertexIndex !barrier !subgroupAdd !gl_SubgroupSize");
    check("a.comp", &glsl(main), "gl_GlobalInvocationID barrier !gl_FragCoord");
    check("a.vert", &format!("#version 310 es\n{main}"), "gl_Position gl_VertexIndex !double !dFdx");
    let extended = glsl(&format!("#extension GL_EXT_debug_printf : require\n{main}"));
    check("a.frag", &extended, "debugPrintfEXT");
    check("a.rts", "half4 main(float2 p) { ‸ }", "unpremul mix !dFdx !sk_FragColor !while");
    check("a.rts", "#version 300\nhalf4 main(float2 p) { ‸ }", "dFdx while uint");
    check("a.compute", main, "sk_GlobalInvocationID workgroupBarrier !sk_FragCoord");
    check("a.cl", main, "get_global_id convert_int4 vload4 read_imagef !strided_copy");
}

#[test]
fn members_and_swizzles() {
    let text = "struct S { int first; VECTOR second; }; int f(struct S s) { return s.‸";
    let sources = [
        ("a.frag", glsl(&text.replace("VECTOR", "vec2").replace("(struct", "("))),
        ("a.rts", text.replace("VECTOR", "half2").replace("(struct", "(")),
        ("a.cl", text.replace("VECTOR", "float2")),
    ];
    for (name, text) in sources {
        assert_eq!(all(name, &text), ["first", "second"]);
        assert_eq!(all(name, &text.replace('‸', "se‸ + 1; }")), ["first", "second"]);
        check(name, &text.replace('‸', "second.‸"), "x y xy !z !first");
    }
    assert_eq!(all("a.frag", &glsl("#define ID(x) x\nint a[2]; int b = ID(a.‸")), ["length"]);
    assert_eq!(all("a.rts", "uniform shader s; void f() { s.‸"), ["eval"]);
    assert_eq!(all("a.cl", "struct S { int a; }; void f(struct S *p) { p->‸"), ["a"]);
    check("a.cl", "void f(int8 v) { v.‸", "lo s7 !s8 !x");
}

#[test]
fn inactive_text_is_completed_too() {
    let text = "int f(int p) {\n#ifdef X\nint inner;\n#if 1\n#else\n‸\n#endif\n#endif\n}";
    check("a.frag", &glsl(text), "p inner");
    check("a.cl", text, "p inner");
}

#[test]
fn directives() {
    check("a.frag", "#‸", "version include");
    check("a.frag", &glsl("#extension GL_EXT_‸"), "GL_EXT_buffer_reference GL_KHR_shader_subgroup_basic");
    check("a.frag", &glsl("#extension GL_EXT_buffer_reference : ‸"), "require");
    check("a.sksl", "#extension ‸", "GL_OES_EGL_image_external");
    check("a.cl", "#pragma OPENCL EXTENSION ‸", "cl_khr_fp16 cl_khr_byte_addressable_store !M_PI");
    assert_eq!(all("a.frag", &glsl("#define A\n#define B\n#undef A\n#ifdef ‸\n#define C\n")), ["B"]);
    check("a.frag", &glsl("int early;\n#define A(x) x + ‸"), "early sin");
    check("a.comp", &glsl("layout(set = 0, ‸"), "binding local_size_x rgba8 !sin");
    check("a.sksl", "layout(‸", "binding !sin");
}

#[test]
fn include_paths() {
    for name in ["a.frag", "a.cl"] {
        let paths = |line| {
            let files = [
                (name, line),
                ("b.h", ""),
                ("lib/c.glsl", ""),
                ("lib/d.png", ""),
                ("spirant.toml", "include = ['lib']"),
            ];
            let mut session = Session::with(&files);
            let items = session.ask("completion");
            format!("{}: {}", session.excerpt(&items[0]["textEdit"]["range"]), each(&items, "label").join(" "))
        };
        assert_eq!(paths("#include \"‸\""), ": b.h c.glsl lib/");
        assert_eq!(paths("#include \"lib/c.g‸"), "c.g: c.glsl");
        assert_eq!(paths("#include <‸"), ": c.glsl");
    }
}

/// Each signature, and `«»` around the parameter that is being given to the likeliest.
fn signatures(name: &str, text: &str) -> Vec<String> {
    let help = Session::of(name, text).ask("signatureHelp");
    let mut labels = each(&help["signatures"], "label");
    let index = |key: &str| Some(help[key].as_u64()? as usize);
    if let Some((signature, parameter)) = index("activeSignature").zip(index("activeParameter")) {
        let active = help["signatures"][signature]["parameters"][parameter]["label"].as_str().unwrap();
        labels[signature] = labels[signature].replacen(active, &format!("«{active}»"), 1);
    }
    labels
}

#[test]
fn signatures_of_own_functions() {
    let text = "int f(int a, float b) { return a; } void g() { f(f(1, 2.0), (3 + ‸";
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", text)] {
        assert_eq!(signatures(name, text), ["int f(int a, «float b»)"]);
        assert_eq!(signatures(name, &text.replace("(3 + ", "3);")), [""; 0]);
    }
    let text = "void f(int a) {} void f(int b, int c) {} void g() { f(1, vec2(‸";
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text)] {
        assert_eq!(signatures(name, text), ["void f(int a)", "void f(int b, «int c»)"]);
    }
}

#[test]
fn signatures_of_built_ins_structs_and_macros() {
    let lookup = glsl("layout(binding = 0) uniform sampler2D t; void main() { texture(t, ‸");
    assert_eq!(signatures("a.frag", &lookup), ["vec4 texture(sampler2D, «vec2», [float])"]);
    assert_eq!(signatures("a.frag", &glsl("struct S { int a; }; S s = S(‸")), ["S(«int a»)"]);
    assert_eq!(
        signatures("a.cl", "#define ADD(left, right) left + right\nconstant int a = ADD(1, ‸"),
        ["#define ADD(left, «right»)"]
    );
    assert_eq!(signatures("a.cl", "void f() { vload4(‸"), ["T4 vload4(«size_t index», const T *from)"]);
    assert_eq!(signatures("a.cl", "void f() { acos(‸"), ["T acos(«T x»)"]);
    assert_eq!(signatures("a.rts", "void f() { length(‸"), ["S length(«T»)"]);
    assert_eq!(signatures("a.rts", "uniform shader s; void f() { s.eval(‸"), ["half4 eval(«float2 position»)"]);
}
