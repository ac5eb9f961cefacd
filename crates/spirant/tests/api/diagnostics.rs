use spirant::{Compiler, Diagnostic, Format};

use crate::fragment;

fn only_error(text: &str) -> Diagnostic {
    let [diagnostic] = Compiler::default().compile(&fragment(text)).unwrap_err().diagnostics.try_into().unwrap();
    diagnostic
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(only_error(text).render(Format::Human { color: false }), expected.trim_start_matches('\n'));
}

#[test]
fn the_source_is_marked_and_a_near_name_is_suggested() {
    check(
        "#version 460\n#extension GL_EXT_ray_qeury : require\nvoid main() {}",
        "
error: unknown extension `GL_EXT_ray_qeury` [glsl-unknown-extension]
 --> a.frag:2:12
  |
2 | #extension GL_EXT_ray_qeury : require
  |            ^^^^^^^^^^^^^^^^
  |
  = note: did you mean `GL_EXT_ray_query`?",
    );
}

#[test]
fn a_token_out_of_macros_is_shown_at_the_call_and_in_each_definition() {
    let error =
        only_error("#version 460\n#define INNER missing\n#define OUTER(x) x + INNER\nvoid main() { OUTER(1); }");
    let chain: Vec<_> = error.expansions.iter().map(|label| format!("{} {}", label.location, label.text)).collect();
    assert_eq!(error.location.unwrap().to_string(), "a.frag:4:15");
    assert_eq!(chain, ["a.frag:3:22 in the macro `OUTER`", "a.frag:2:15 in the macro `INNER`"]);
}

#[test]
fn an_argument_of_a_macro_is_shown_where_it_is_written() {
    let error = only_error("#version 460\n#define SAME(x) x\nvoid main() { SAME(\n  missing\n); }");
    assert_eq!((error.location.unwrap().to_string(), error.expansions), ("a.frag:4:3".into(), vec![]));
}

#[test]
fn places_are_real_and_count_characters() {
    let error = only_error("#version 460\n#line 70\n/* é */ #error stop\nvoid main() {}");
    assert_eq!(error.to_string(), "a.frag:3:9: error: #error stop");
    assert_eq!(error.notes, ["by `#line`, this is line 70"]);
}

#[test]
fn json_has_one_object_for_a_diagnostic() {
    let json = only_error("#version 460\n#warn\nvoid main() {}").render(Format::Json);
    let value: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(value["message"], "unknown directive `#warn`");
    assert_eq!(
        value["location"],
        serde_json::json!({ "file": "a.frag", "line": 2, "column": 2, "end_line": 2, "end_column": 6, "start": 14, "end": 18 })
    );
}

#[test]
fn a_range_is_underlined_over_all_its_lines() {
    let text = "#version 460\nvoid main() {\n    vec2(0) *\n        vec3(1); // é\n}";
    let location = only_error(text).location.unwrap();
    assert_eq!([location.line, location.column, location.end_line, location.end_column], [3, 5, 4, 16]);
    check(
        text,
        "
error: `*` cannot be applied to `vec2` and `vec3` [glsl-wrong-operands]
 --> a.frag:3:5
  |
3 | /     vec2(0) *
4 | |         vec3(1); // é
  | |_______________^",
    );
}

#[test]
fn a_suggestion_from_json_mends_the_source() {
    let mut text = "#version 460\n#define TINT colour\nvec4 color; void main() { TINT; }".to_owned();
    let value: serde_json::Value = serde_json::from_str(&only_error(&text).render(Format::Json)).unwrap();
    assert_eq!(value["code"], "glsl-undeclared");
    let suggestion = &value["suggestions"][0];
    let [start, end] = ["start", "end"].map(|key| suggestion["location"][key].as_u64().unwrap() as usize);
    text.replace_range(start..end, suggestion["replacement"].as_str().unwrap());
    assert!(Compiler::default().compile(&fragment(&text)).is_ok(), "{text}");
}

#[test]
fn a_missing_include_is_the_only_error() {
    let text = "#version 460
#extension GL_GOOGLE_include_directive : require
void main() {
#include \"none.h\"
    declared_there();
}";
    assert_eq!(only_error(text).to_string(), "a.frag:4:10: error: cannot find the file `none.h` to include");
}

#[test]
fn a_bad_directive_gives_one_error_and_hides_none() {
    let error =
        Compiler::default().compile(&fragment("#version 460\nvoid main() {\n#if ) )\n#endif\nmissing; }")).unwrap_err();
    let lines: Vec<_> = error.diagnostics.iter().map(|error| error.location.as_ref().unwrap().line).collect();
    assert_eq!(lines, [3, 5]);
}

#[test]
fn errors_are_limited_and_printable() {
    let error = Compiler::default().compile(&fragment(&"#error \u{1b}\n".repeat(9999))).unwrap_err();
    assert_eq!(error.diagnostics.last().unwrap().message, "giving up after 100 errors");
    assert!(!error.to_string().contains('\u{1b}'));
}

#[test]
fn of_a_long_line_only_a_stretch_is_shown() {
    let filler = format!("/*{}*/", "é".repeat(9000));
    let error = only_error(&format!("#version 460\n#define A {filler} missing\nvoid main() {{ {filler} A; }}"));
    let text = error.render(Format::Human { color: false });
    assert!(text.len() < 600 && text.contains("--> a.frag:3:9020") && text.contains("a.frag:2:9016"), "{text}");
    assert!(
        text.contains("reads `A; }`") && text.contains("in the macro `A`; from there it reads `missing`"),
        "{text}"
    );
}

#[test]
#[cfg(all(feature = "sksl", feature = "opencl"))]
fn an_invisible_character_is_named_wherever_it_stands_for_a_space() {
    let programs = [
        ("a.frag", "#version 450 core\n #define A 1\n#if A\n#endif\nvoid main() { int x = A ; }"),
        ("a.rts", "#version 300\nhalf4 main(float2 p) { return half4(1) ; }"),
        ("a.cl", " #define A 1\nkernel void k(global int *p) { *p = A ; }"),
    ];
    for (character, name) in [("\u{a0}", "U+00A0, a no-break space"), ("\u{200b}", "U+200B, a zero-width space")] {
        for (path, text) in programs {
            for (at, _) in text.match_indices(' ') {
                let text = [&text[..at], character, &text[at + 1..]].concat();
                let messages = crate::messages_of(Default::default(), &spirant::Source::named(path, &text).unwrap());
                assert!(messages.contains(name), "{text:?}: {messages}");
            }
        }
    }
}
