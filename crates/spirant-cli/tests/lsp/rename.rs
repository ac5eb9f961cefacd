use serde_json::json;

use crate::glsl;
use crate::session::Session;

/// In the files, `§` stands for the old name `old` wherever it must become `fresh`.
#[track_caller]
fn check(files: &[(&str, &str)]) {
    let before: Vec<_> = files.iter().map(|(_, text)| text.replace('§', "old")).collect();
    let before: Vec<_> = files.iter().zip(&before).map(|((name, _), text)| (*name, &**text)).collect();
    let mut session = Session::with(&before);
    let range = session.ask("prepareRename");
    assert_eq!(session.excerpt(&range), "old");
    let edit = session.ask_with("rename", json!({ "newName": "fresh" })).unwrap();
    let changed = files.iter().filter(|(_, text)| text.contains('§'));
    let mut expected: Vec<_> =
        changed.map(|(name, text)| (name.to_string(), text.replace('§', "fresh").replace('‸', ""))).collect();
    expected.sort();
    let mut edited = session.edited(&edit);
    edited.sort();
    assert_eq!(edited, expected);
}

#[track_caller]
fn check_glsl_and_opencl(text: &str) {
    check(&[("a.frag", &glsl(text))]);
    check(&[("a.cl", text)]);
}

#[track_caller]
fn refusal(files: &[(&str, &str)], new: &str) -> String {
    Session::with(files).ask_with("rename", json!({ "newName": new })).unwrap_err()
}

#[test]
fn only_the_one_entity_changes() {
    let text = "int f(int ‸§) { { int old = 1; old++; } /* old */ return §; } int g(int old) { return old; }";
    check_glsl_and_opencl(text);
    check(&[("a.rts", text)]);
}

#[test]
fn glsl_entities() {
    let check_glsl = |text: &str| check(&[("a.vert", &glsl(text))]);
    check_glsl("struct ‸§ { int a; }; § f(§ s) { return §(s.a); }");
    check_glsl(
        "struct S { mat2 ‸§; }; layout(binding = 0, row_major) uniform U { S s; }; mat2 f(S t) { return s.§ + t.§; }",
    );
    check_glsl("layout(binding = 0) uniform U { int §; }; int f() { return ‸§; }");
    check_glsl("const int ‸§ = 1; layout(location = §) out vec4 a[§ + 1];");
    check_glsl("layout(location = 0) out vec4 ‸§; invariant §;");
    check_glsl(
        "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer ‸§;
        layout(buffer_reference) buffer § { § next; }; void f(§ node) {}",
    );
}

#[test]
fn sksl_entities() {
    check(&[("a.sksl", "struct ‸§ { int a; }; § f(§ s) { return §(s.a); }")]);
    check(&[("a.sksl", "layout(binding = 0) uniform U { int §; }; int f() { return ‸§; }")]);
    check(&[("a.rts", "int §(int a); int old(half a) { return 0; } int ‸§(int a) { return §(old(0.5)); }")]);
}

#[test]
fn opencl_entities() {
    check(&[("a.cl", "struct ‸§; typedef struct § { struct § *next; } old; old *a(void);")]);
    check(&[("a.cl", "struct S { union { int §; float f; }; }; void f() { struct S s = { .‸§ = 1 }; (&s)->§++; }")]);
    check(&[("a.cl", "void f() { goto ‸§; §: ; } void g() { old: ; }")]);
    check(&[("a.cl", "enum { ‸§ }; constant int a[§ + 1] = { § };")]);
}

#[test]
fn macros_and_what_they_name() {
    check_glsl_and_opencl("#ifndef §\n#define ‸§ 1\n#endif\n#if § && defined(§)\n#undef §\n#endif\nint old(void);");
    check_glsl_and_opencl("#define TWICE(‸§) (§ + §)\nint f(int old) { return TWICE(old); }");
    check_glsl_and_opencl(
        "#define NEXT (§ + 1)\nint f(int ‸§) { return NEXT; } int g(int §) { return NEXT; } void h(int old);",
    );
}

#[test]
fn unread_text_goes_by_spelling() {
    check_glsl_and_opencl(
        "int f(int ‸§) {\n#ifdef X\n§++; a.old; old();\n#endif\nreturn 0; }\n#ifdef X\nint old;\n#endif\n",
    );
    check_glsl_and_opencl("int ‸§(void);\n#define UNUSED §()\n#define OTHER(old) old()\n#pragma old()\n");
    check(&[("a.frag", &glsl("const int ‸§ = 1;\n#if 0\nlayout(old = §) in int a;\n#endif\n"))]);
}

#[test]
fn all_shaders_of_a_header_change() {
    for (first, second, start) in [("a.frag", "b.vert", &*glsl("")), ("a.cl", "b.cl", "")] {
        let shader = |body: &str| format!("{start}#include \"lib.h\"\nint f() {{ return {body}; }}");
        let alone = format!("{start}int old(void);");
        check(&[
            (first, &shader("‸§()")),
            (second, &shader("§() + 1")),
            ("lib.h", "int §(void);"),
            (&format!("c{first}"), &alone),
        ]);
        check(&[("lib.h", "int ‸§(void);"), (first, &shader("§()"))]);
    }
}

#[test]
fn a_header_that_a_macro_names_changes_too() {
    let kernel = "#define HEADER \"b.h\"\ntypedef int ‸§;\n#include HEADER\nkernel void k() {}";
    check(&[("a.cl", kernel), ("b.h", "§ f(void);")]);
    check(&[("a.cl", &kernel.replace("typedef int ‸§;", "#define ‸§ int")), ("b.h", "§ f(void);")]);
}

#[test]
fn a_name_that_would_change_a_meaning_is_refused() {
    let text = "int taken(void); int f(int ‸a, int b) { return a + b + taken(); }";
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", text)] {
        for new in ["b", "taken", "float", "return"] {
            assert!(refusal(&[(name, text)], new).contains("is reserved"), "{name} {new}");
        }
        assert!(refusal(&[(name, text)], "1a").contains("not an identifier"));
    }
    assert!(refusal(&[("a.frag", &glsl("int a; int f(int ‸b) { return a + b; }"))], "a").contains("clashes"));
}

#[test]
fn what_no_file_spells_out_is_refused() {
    let reason = |text: &str| refusal(&[("a.frag", &glsl(text)), ("spirant.toml", "defines = { N = 1 }")], "fresh");
    assert!(reason("float a = ‸sin(1.0);").contains("built in"));
    assert!(reason("void ‸main() {}").contains("built in"));
    assert!(reason("#ifndef N\n#define N 2\n#endif\n#undef N\n#define ‸N 3\n").contains("manifest"));
    assert!(reason("#define GET(x) get_##x\nint ‸get_a(); int b = GET(a)();").contains("##"));
    assert!(reason("// ‸a").contains("no declared name"));
}
