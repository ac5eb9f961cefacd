use serde_json::{Value, json};

use crate::glsl;
use crate::session::{Session, each, items};

fn found(method: &str, files: &[(&str, &str)]) -> Vec<String> {
    let mut session = Session::with(files);
    let locations = session.ask(method);
    session.lines(&locations)
}

#[test]
fn a_definition_is_the_one_in_scope() {
    let text = "int f(int a) {\n{ int a; }\nreturn ‸a; }";
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", text)] {
        assert_eq!(found("definition", &[(name, text)]), [format!("{name}: int f(int «a») {{")]);
    }
}

#[test]
fn a_call_leads_to_the_body_of_its_overload() {
    let text = "void f(int a);\nvoid f(float a) {}\nvoid g() { ‸f(1); }\nvoid f(int b) {}";
    let overloadable = text.replace("void f", "__attribute__((overloadable)) void f");
    for (name, text) in [("a.frag", &*glsl(text)), ("a.rts", text), ("a.cl", &overloadable)] {
        assert!(
            matches!(&found("definition", &[(name, text)])[..], [only] if only.ends_with("«f»(int b) {}")),
            "{name}"
        );
    }
}

#[test]
fn definitions_are_found_through_includes_and_macros() {
    let header = ("lib/b.h", "#define DECLARE(name) int name\nDECLARE(f)(int x) { return x; }");
    for (name, start) in [("a.frag", &*glsl("")), ("a.cl", "")] {
        let definition = |rest: &str| found("definition", &[(name, &format!("{start}{rest}")), header]);
        assert_eq!(
            definition("#include \"lib/b.h\"\nvoid g() { ‸f(1); }"),
            ["lib/b.h: DECLARE(«f»)(int x) { return x; }"]
        );
        assert_eq!(definition("#include \"lib/b.h\"\n‸DECLARE(h)();"), ["lib/b.h: #define «DECLARE»(name) int name"]);
        assert_eq!(definition("#include \"l‸ib/b.h\"\n"), ["lib/b.h: «»#define DECLARE(name) int name"]);
    }
}

#[test]
fn references_are_those_of_one_entity() {
    let text = "struct A { int ‸m; };\nstruct B { int m; };\nint f(struct A a, struct B b) { return a.m +\nb.m; }";
    let plain = text.replace("(struct A a, struct B b)", "(A a, B b)");
    for (name, text) in [("a.frag", &*glsl(&plain)), ("a.rts", &plain), ("a.cl", text)] {
        let references = found("references", &[(name, text)]);
        assert!(
            matches!(&references[..], [first, second] if first.contains("A { int «m»") && second.contains("a.«m»"))
        );
        let uses =
            Session::of(name, text).ask_with("references", json!({ "context": { "includeDeclaration": false } }));
        assert_eq!(items(&uses.unwrap()).count(), 1);
    }
}

#[test]
fn references_reach_the_other_shaders_of_a_header() {
    let files = [
        ("a.frag", &*glsl("#include \"n.glsl\"\nint a[‸N];")),
        ("more/b.comp", &glsl("#include \"../n.glsl\"\nint b[N + 1];")),
        ("c.vert", &glsl("const int N = 1;")),
        ("n.glsl", "const int N = 2;"),
    ];
    assert_eq!(
        found("references", &files),
        ["a.frag: int a[«N»];", "more/b.comp: int b[«N» + 1];", "n.glsl: const int «N» = 2;"]
    );
}

fn outline(name: &str, text: &str) -> Vec<String> {
    let mut session = Session::of(name, text);
    let symbols = session.ask("documentSymbol");
    let line = |symbol: &Value| {
        assert_eq!(symbol["name"], session.excerpt(&symbol["selectionRange"]));
        format!("{} {:?}", session.excerpt(&symbol["range"]), each(&symbol["children"], "name"))
    };
    items(&symbols).map(line).collect()
}

#[test]
fn symbols_are_what_is_declared_outside_functions() {
    let text = "#define N 2\nlayout(binding = 0) uniform U { int a, b[N]; } u;\nvoid f(int p) { int local; }";
    let expected = [
        "#define N 2 []",
        r#"layout(binding = 0) uniform U { int a, b[N]; } ["a", "b"]"#,
        "u []",
        "void f(int p) { int local; } []",
    ];
    assert_eq!(outline("a.frag", &glsl(text)), expected);
    let expected = [r#"struct S { int a; } ["a"]"#, "const int k = 1 []", "void f() { k +; } []"];
    assert_eq!(outline("a.rts", "struct S { int a; }; const int k = 1; void f() { k +; }"), expected);
    let expected = [r#"typedef struct { int a; } S ["a"]"#, "A = 1 []", "kernel void k(int n) {} []"];
    assert_eq!(outline("a.cl", "typedef struct { int a; } S; enum { A = 1 }; kernel void k(int n) {}"), expected);
}

#[test]
fn symbols_are_flat_for_an_editor_that_cannot_nest_them() {
    let symbols = Session::start(&[("a.rts", "struct S { int a; };")], &[], json!({})).ask("documentSymbol");
    assert_eq!(each(&symbols, "name"), ["S", "a"]);
    assert_eq!(symbols[1]["containerName"], "S");
}
