use serde_json::json;
use spirant_editor::apply;

use crate::glsl;
use crate::session::{Session, each};

/// The text after the fix whose title has `word`.
#[track_caller]
fn fixed(name: &str, text: &str, word: &str) -> String {
    let mut session = Session::of(name, text);
    let range = session.diagnostics()[0]["range"].clone();
    let actions = session.ask_with("codeAction", json!({ "range": range, "context": { "diagnostics": [] } })).unwrap();
    let index = each(&actions, "title").iter().position(|title| title.contains(word));
    session.edited(&actions[index.unwrap_or_else(|| panic!("{actions}"))]["edit"]).remove(0).1
}

#[test]
fn errors_come_and_go_with_edits() {
    let sources = [
        ("a.frag", &*glsl("layout(location = 0) out float o; void main() { float one = 1; o = one; }")),
        ("a.rts", "half4 main(float2 p) { half one = 1; return half4(0) + one; }"),
        ("a.cl", "kernel void k(global int *o) { int one = 1; *o = one; }"),
    ];
    for (name, text) in sources {
        let mut session = Session::of(name, text);
        assert_eq!(session.errors(), [""; 0]);
        session.edit("one;", "/* 🙂 */ two;");
        assert_eq!(session.errors(), ["two"], "{name}");
        session.edit("two", "one");
        assert_eq!(session.errors(), [""; 0]);
    }
}

#[test]
fn a_diagnostic_has_its_code_and_its_other_places() {
    let mut session = Session::of("a.frag", &glsl("int a;\nint a;\nvoid main() {}"));
    let diagnostic = session.diagnostics().remove(0);
    assert_eq!(diagnostic["code"], "glsl-redefinition");
    assert_eq!(diagnostic["relatedInformation"][0]["location"]["range"]["start"]["line"], 1);
}

#[test]
fn warnings_are_shown() {
    let text = "float f() { float unset; return unset; }";
    let sources = [
        ("a.frag", glsl(&format!("{text} void main() {{ f(); }}"))),
        ("a.rts", format!("{text} half4 main(float2 p) {{ return half4(f()); }}")),
        ("a.cl", format!("{text} kernel void k(global float *o) {{ *o = f(); }}")),
    ];
    for (name, text) in sources {
        let mut session = Session::of(name, &text);
        let diagnostics = session.diagnostics();
        assert!(diagnostics.iter().any(|it| it["severity"] == 2 && session.excerpt(&it["range"]) == "unset"), "{name}");
    }
}

#[test]
fn a_misspelling_has_a_fix() {
    let sources = [
        ("a.frag", &*glsl("float scale; void main() { scael = 1; }")),
        ("a.rts", "uniform half scale; half4 main(float2 p) { return half4(scael); }"),
        ("a.cl", "kernel void k(global int *scale) { *scael = 1; }"),
    ];
    for (name, text) in sources {
        assert_eq!(fixed(name, text, "scale"), text.replace("scael", "scale"));
    }
}

#[test]
fn a_missing_directive_has_a_fix() {
    let body = "void main() { int a[2]; [[unroll]] for (int i = 0; i < 2; i++) a[i] = 0; }";
    let expected = format!("#version 460\r\n#extension GL_EXT_control_flow_attributes : require\r\n{body}");
    assert_eq!(fixed("a.frag", &format!("#version 460\r\n{body}"), "#extension"), expected);
    assert_eq!(
        fixed("a.frag", "#version 330 // old\nint a[2][2]; void main() {}", "#version"),
        "#version 430 // old\nint a[2][2]; void main() {}"
    );
}

#[test]
fn inactive_text_is_dimmed() {
    let text = "#if 0\na\n#if 1\nb\n#endif\n#else\n#endif\n#ifndef X\n#else\nc\n  #endif\n";
    let expected = ["a\n#if 1\nb\n#endif\n", "c\n"];
    assert_eq!(Session::of("a.frag", &glsl(&format!("{text}void main() {{}}"))).dimmed(), expected);
    assert_eq!(Session::of("a.cl", text).dimmed(), expected);
    assert_eq!(Session::of("a.cl", "#ifdef X\na\nb").dimmed(), ["a\nb"]);
    assert_eq!(Session::start(&[("a.cl", text)], &[], json!({})).dimmed(), [""; 0]);
}

#[test]
fn what_only_the_making_of_code_finds_is_shown_after_a_save() {
    let text = "half4 main(float2 p) { return half4(1); }";
    let mut session = Session::of("a.rts", text);
    assert_eq!(session.errors(), [""; 0]);
    session.edit(text, "uniform colorFilter c; half4 main(float2 p) { return c.eval(half4(1)); }");
    assert_eq!(session.errors(), [""; 0]);
    session.editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": session.uri } })).unwrap();
    assert_eq!(session.errors(), ["c.eval(half4(1))"]);
}

#[test]
fn formatting_follows_the_editors_indentation() {
    for name in ["a.frag", "a.rts", "a.cl"] {
        let mut session = Session::of(name, "void f(){\r\n/*é*/ int a=-1;  \r\n\r\n\r\n\r\n\r\nf( );\r\n}\r\n");
        let mut format = |options| apply(&session.text.clone(), &session.ask_with("formatting", options).unwrap());
        let spaces = format(json!({ "options": { "tabSize": 2, "insertSpaces": true } }));
        assert!(
            spaces.starts_with("void f() {\r\n  /*é*/ int a = -1;\r\n\r\n") && spaces.ends_with("\n  f();\r\n}\r\n"),
            "{spaces:?}"
        );
        assert_eq!(format(json!({ "options": { "tabSize": 8, "insertSpaces": false } })), spaces.replace("  ", "\t"));
    }
}
