use serde_json::json;
use spirant_editor::{at, position};

use crate::glsl;
use crate::session::Session;

#[test]
fn columns_are_counted_as_the_editor_asks() {
    for (offered, chosen, column) in [("utf-8", "utf-8", 28), ("utf-32", "utf-32", 24), ("other", "utf-16", 25)] {
        let capabilities = json!({ "general": { "positionEncodings": [offered, "utf-16"] } });
        let mut session = Session::start(&[("a.cl", "/*é🙂*/ constant int a = b;")], &[], capabilities);
        assert_eq!(session.editor.capabilities["positionEncoding"], chosen);
        let range = session.diagnostics()[0]["range"].clone();
        assert_eq!(range["start"]["character"], column);
        session.editor.change(&session.uri, Some([range["start"].clone(), range["end"].clone()]), "1").unwrap();
        assert_eq!(session.diagnostics().len(), 0);
    }
}

#[test]
fn wrong_messages_are_refused_and_the_session_goes_on() {
    let mut session = Session::of("a.cl", "constant int a = 1;");
    let mut code = |method, parameters| session.editor.request(method, parameters).unwrap().unwrap_err().code;
    assert_eq!(code("textDocument/unheardOf", json!({})), -32601);
    assert_eq!(code("textDocument/hover", json!({})), -32602);
    assert_eq!(code("textDocument/hover", at("file:///closed.cl", position("", 0))), -32602);
    session.editor.notify("textDocument/didChange", json!(1)).unwrap();
    let far = json!({ "line": 99, "character": 99 });
    session.editor.change(&session.uri, Some([far, position("", 0)]), " x").unwrap();
    assert_eq!(session.diagnostics().len(), 1);
    assert!(session.editor.quit().unwrap().success());
}

#[test]
fn every_prefix_of_a_shader_has_answers() {
    let sources = [
        ("a.frag", &*glsl("#define F(x) x.é\n#if 1\nstruct S{int a;};int f(S s){/*é*/return F(s)[0].a;}\r\n#endif")),
        ("a.rts", "#version 300\nstruct S{int a;};int f(S s){if(s.a>0){return f(S(1));}}"),
        ("a.cl", "#include \"a.cl\ntypedef struct{int a;}S;int f(S*s){l:return'}'+s->a;}"),
    ];
    for (name, text) in sources {
        let mut session = Session::of(name, "");
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            session.editor.change(&session.uri, None, &text[..end]).unwrap();
            session.diagnostics();
            for method in ["hover", "definition", "references", "completion", "signatureHelp", "documentSymbol"] {
                session
                    .editor
                    .result(&format!("textDocument/{method}"), at(&session.uri, position(text, end)))
                    .unwrap();
            }
        }
    }
}
