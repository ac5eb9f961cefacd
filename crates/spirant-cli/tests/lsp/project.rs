use serde_json::json;
use spirant_editor::full_capabilities;

use crate::glsl;
use crate::session::Session;

const NONE: [&str; 0] = [];

#[test]
fn the_manifest_gives_the_macros_the_target_and_the_search_path() {
    let shader = glsl("#extension GL_EXT_ray_tracing : require\n#include <size.h>\nint a[SIZE + MORE]; void main() {}");
    let manifest = "target-env = 'vulkan1.2'\ninclude = ['lib']\ndefines = { MORE = 1 }";
    let files = [("rays/a.rgen", &*shader), ("lib/size.h", "#define SIZE 2\n"), ("spirant.toml", manifest)];
    assert_eq!(Session::with(&files).errors(), NONE);
    assert_ne!(Session::with(&files[..2]).errors(), NONE);
}

#[test]
fn flags_add_to_the_manifest() {
    let files = [("a.frag", "#version 120\nvoid main() { gl_FragColor = vec4(ONE); }")];
    assert_eq!(Session::start(&files, &["--target-env=none", "-DONE", "--stdio"], full_capabilities()).errors(), NONE);
}

#[test]
fn a_change_of_the_manifest_counts_at_once() {
    let mut session = Session::with(&[("a.cl", "constant int a = N;"), ("spirant.toml", "")]);
    assert_eq!(session.errors(), ["N"]);
    session.write("spirant.toml", "defines = { N = 1 }");
    session.edit(";", "; ");
    assert_eq!(session.errors(), NONE);
    session.write("spirant.toml", "define = 1");
    let change = json!({ "uri": session.uri_of("spirant.toml"), "type": 2 });
    session.editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [change] })).unwrap();
    assert!(session.diagnostics()[0]["message"].as_str().unwrap().contains("spirant.toml:1:1: unknown field"));
}

#[test]
fn each_variant_is_checked() {
    let shader = glsl("#if FAST\nint a = one;\n#else\nint ‸b;\n#endif\n#if FAST == 2\nnever\n#endif\nvoid main() {}");
    let manifest =
        "[[shader]]\nsource = 'a.glsl'\nstage = 'comp'\nvariants = { fast = { FAST = 1 }, slow = { FAST = 0 } }";
    let files = [("a.glsl", &*shader), ("spirant.toml", manifest)];
    let mut session = Session::with(&files);
    let diagnostics = session.diagnostics();
    assert!(diagnostics[0]["message"].as_str().unwrap().ends_with("while building a.glsl.fast"));
    assert_eq!(Session::with(&files).dimmed(), ["never\n"]);
    assert!(session.ask("hover")["contents"]["value"].as_str().unwrap().contains("int b"));
}

#[test]
fn an_unsaved_header_takes_the_place_of_its_file() {
    let mut session =
        Session::with(&[("a.frag", &glsl("#include \"n.glsl\"\nint a = n; void main() {}")), ("n.glsl", "")]);
    assert_eq!(session.errors(), ["n"]);
    let header = session.uri_of("n.glsl");
    session.editor.open(&header, "glsl", "int n;").unwrap();
    assert_eq!(session.errors(), NONE);
    session.editor.change(&header, None, "int n = m;").unwrap();
    assert_eq!(session.errors(), ["\"n.glsl\""]);
    session.editor.close(&header).unwrap();
    assert_eq!(session.errors(), ["n"]);
}

#[test]
fn a_missing_header_may_come_as_a_buffer() {
    let mut session = Session::of("a.cl", "#include \"new.h\"\n");
    assert_eq!(session.errors(), ["\"new.h\""]);
    session.editor.open(&session.uri_of("new.h"), "c", "").unwrap();
    assert_eq!(session.errors(), NONE);
}

#[test]
fn a_header_is_checked_as_a_part_of_a_shader() {
    let shader = glsl("int outer;\n#include \"../lib/middle.glsl\"\nvoid main() { unrelated; }");
    let header = ("lib/inner.glsl", "uint f() { return outer + gl_LocalInvocationIndex + missing; }");
    let files = [header, ("lib/middle.glsl", "#include \"inner.glsl\"\n"), ("passes/a.comp", &shader)];
    assert_eq!(Session::with(&files).errors(), ["missing"]);
    let kernel = ("a.cl", "typedef int T;\n#include \"b.h\"\n");
    assert_eq!(Session::with(&[("b.h", "T f() { return missing; }"), kernel]).errors(), ["missing"]);
    let kernel = ("a.cl", "typedef int T;\n#include \"b.cl\"\nkernel void k() {}");
    assert_eq!(Session::with(&[("b.cl", "T f() { return 1; }"), kernel]).errors(), NONE);
}

#[test]
fn any_other_header_is_checked_on_its_own() {
    assert_eq!(
        Session::of("a.glsl", "#pragma once\nfloat f() { return dFdx(gl_FragCoord.x); }").diagnostics().len(),
        0
    );
    assert_eq!(Session::of("a.glsl", "shared int s; uint f() { return gl_LocalInvocationIndex; }").errors(), NONE);
    assert_eq!(Session::of("a.glsl", "int f() { return missing; }").errors(), ["missing"]);
    assert_eq!(Session::of("a.h", "int f(global int *p) { return *p; }").errors(), NONE);
    let unread = glsl("#if 0\n#include \"a.glsl\"\n#endif\n");
    assert_eq!(Session::with(&[("a.glsl", "int a = missing;"), ("b.frag", &unread)]).errors(), ["missing"]);
}

#[test]
fn the_editor_can_tell_the_language() {
    let mut session = Session::of("a.cl", "");
    let sources = [
        ("untitled:1".into(), "opencl", "kernel void k(global int *p) { *p = 1; }"),
        (session.uri_of("b.frag"), "sksl", "void main() { sk_FragColor = half4(1); }"),
    ];
    for (uri, language, text) in sources {
        session.editor.open(&uri, language, text).unwrap();
        assert_eq!(session.editor.diagnostics(&uri).unwrap().len(), 0, "{language}");
    }
}
