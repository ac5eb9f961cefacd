//! Each file in `cases` is formatted, and compared with its `.expected`. `SPIRANT_BLESS=1` rewrites those.

use std::fs;

use proptest::prelude::*;
use spirant_fmt::{Indent, Language, Options, format, format_file};

fn options(language: Language, indent: Indent) -> Options {
    let mut options = Options::default();
    options.language = language;
    options.indent = indent;
    options
}

#[track_caller]
fn check(name: &str, language: Language) {
    let path = format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    let options = options(language, Indent::default());
    let formatted = format(&fs::read_to_string(&path).unwrap(), &options);
    if std::env::var_os("SPIRANT_BLESS").is_some() {
        fs::write(format!("{path}.expected"), &formatted).unwrap();
    }
    assert_eq!(formatted, fs::read_to_string(format!("{path}.expected")).unwrap());
    assert_eq!(format(&formatted, &options), formatted);
}

#[test]
fn statements_and_expressions() {
    check("layout.frag", Language::Glsl);
}

#[test]
fn what_macros_can_see_stays() {
    check("macros.comp", Language::Glsl);
}

#[test]
fn pointers_and_casts() {
    check("pointers.cl", Language::OpenCl);
}

#[test]
fn code_that_does_not_compile() {
    check("unfinished.rts", Language::Sksl);
}

#[test]
fn each_line_keeps_its_end() {
    let formatted = |text| format(text, &Options::default());
    assert_eq!(formatted("{\r\na=b; \r\n\r\n\r\nc;\r\n}"), "{\r\n    a = b;\r\n\r\n    c;\r\n}\r\n");
    assert_eq!(formatted("{\r/*\r*/\r}"), "{\r    /*\r    */\r}\r");
    assert_eq!(formatted("a;\nb;\r\nc;\n"), "a;\nb;\r\nc;\n");
    assert_eq!(formatted(""), "");
}

#[test]
fn a_file_keeps_its_encoding_and_its_mark() {
    let formatted = |bytes: &[u8]| format_file(bytes, &Options::default()).ok();
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let [old, new] = ["\u{feff}a=b; // é𝛑\n", "\u{feff}a = b; // é𝛑\n"];
    assert_eq!(format(old, &Options::default()), new);
    assert_eq!(formatted(old.as_bytes()).unwrap(), new.as_bytes());
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(formatted(&utf16(old, order)).unwrap(), utf16(new, order));
    }
    assert_eq!(formatted(b"a=b; // \xe9\x85\xa0\n").unwrap(), b"a = b; // \xe9\x85\xa0\n");
    assert_eq!(formatted(b"a=b;\n\0").unwrap(), b"a = b;\n\0");
    assert_eq!(formatted(b"\xff\xfea\0=\0\x00\xd8"), None);
    assert_eq!(formatted(b"a\0=\0b\0"), None);
}

#[test]
fn tabs_do_not_line_a_comment_up_with_as_many_other_characters() {
    let text = "{ case {\n} // a\n\t\t// b\n";
    assert_eq!(format(text, &options(Language::Glsl, Indent::Tab)), text);
}

#[test]
fn nothing_becomes_a_byte_order_mark() {
    assert_eq!(format("\n\n\u{feff}\n", &Options::default()), "\n\u{feff}\n");
    assert_eq!(format_file(b"\n\n\xff\xfe\n", &Options::default()).unwrap(), b"\n\xff\xfe\n");
}

#[test]
fn the_output_is_linear_in_the_input() {
    for piece in ["{\n", "f(a,\n", "if (a)\n", "#if A\n{\n", "a; /**/ "] {
        let text = piece.repeat(5000);
        assert!(format(&text, &Options::default()).len() < 1000 * 5000, "{piece}");
    }
}

const PIECES: &str = "a|B_C|1|1.|.5|0xe|e|if|else|do|while|for|case|return|vector|(|)|[|]|{|}|;|,|.|:|?|=|+|-|++|*|/|&|<|>|!\
    |#|#if 0|#if A|#else|#endif|#define m(x) #x|m|\"|'|\\|//|/*|*/|é|$| | | |  |\t|\n|\n|\n|\r\n|\r";

/// A text without its blanks, but for those that keep two tokens apart.
fn essence(text: &str, language: Language) -> Vec<&str> {
    let mut tokens = Vec::new();
    for mut word in text.split_ascii_whitespace() {
        while !word.is_empty() {
            let is_c = language == Language::OpenCl && !word.starts_with('\'');
            let (token, rest) = word.split_at(spirant_pp::first_token(word, is_c).1);
            tokens.push(token);
            word = rest;
        }
    }
    tokens
}

proptest! {
    #[test]
    fn any_text_keeps_its_tokens_and_settles_at_once(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..40),
        language in prop::sample::select(&[Language::Glsl, Language::Sksl, Language::OpenCl][..]),
        indent in prop::sample::select(&[Indent::Spaces(2), Indent::Tab][..]),
    ) {
        let text = pieces.concat();
        let options = options(language, indent);
        let formatted = format(&text, &options);
        prop_assert_eq!(essence(&formatted, language), essence(&text, language));
        prop_assert_eq!(format(&formatted, &options), formatted);
    }
}
