use crate::{check, run};

#[test]
fn conditions() {
    for condition in [
        "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9",
        "-1 < 0 && ~0 == -1 && !0 && 7 / 2 == 3 && 7 % 4 == 3",
        "(6 & 3 | 8 ^ 1) == 11 && 1 << 4 >> 2 == 4",
        "1 << 100 == 0 && -1 >> 100 == -1 && 2147483647 + 1 < 0",
        "defined SEVEN && defined(SEVEN) && !defined OTHER && OTHER == 0 && SEVEN == 7u",
        "1 || 1 / 0",
    ] {
        check(&format!("#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
}

#[test]
fn only_the_first_true_branch_is_read() {
    check("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif", "b");
    check("#ifdef NO\n#if 1\na\n#else\nb\n#endif\n#else\nc\n#endif", "c");
}

#[test]
fn only_a_hash_that_starts_a_line_ends_inactive_text() {
    check("#if 0\na /*\n*/ #endif\n\"\" #endif\n/ #endif\n\t\\\n #endif\nx", "x");
    check("#if 0\n\"open \\\n#endif\n\"\\\" /*\n#endif\nx", "x");
    check("#if 0\n/*/\n#endif\n*\\\n/ #endif\nx", "x");
}

#[test]
fn inactive_text_need_not_be_tokens() {
    check("#if 0\n#define S(a) #b it's 09 \"/*\"\n#unknown\n/*\n#endif\n*/ y \\\n#endif\n  /**/ # endif\nx", "x");
}

#[test]
fn a_run_of_hashes_starts_a_directive_in_inactive_text_alone() {
    check("#if 0\na\n##else\nb\n#endif", "b");
    check("#if 0\na\n# ## elif 1\nb\n#else\nc\n###endif\nd", "b d");
    check("#if 0\n##if 1\n#else\na\n#endif\nb ##else\n#endif\nc", "c");
    check("#if 1\n##else\n#endif", "2: expected the name of a directive after `#`");
}

#[test]
fn bad_directives() {
    check("#if 1 / 0\n#endif", "1: division by zero");
    check("#if (1\n#endif", "1: this parenthesis is never closed");
    check("#if 1\n#else\n#else\n#endif", "3: `#else` after `#else`");
    check("#endif", "1: `#endif` without `#if`");
    check("#if 0\n", "2: expected `#endif` before the end of the file");
    check("#warn", "1: unknown directive `#warn`");
    check("a #define B", "1: `#` must be the first thing on its line");
    check("#error needs  a+b", "1: #error needs a+b");
    check(&format!("#if {}1", "(".repeat(9999)), "1: this expression nests more than 256 deep");
    check(&"#if 1\n".repeat(99), "66: `#if` groups nest more than 65 deep");
}

#[test]
fn line_renumbers_what_follows() {
    check("#line 10\n__LINE__\n#line 2 * 10 3\n\n__LINE__ __FILE__\n#line 5 \"b\"\n__FILE__", "10 21 3 \"b\"");
    check("#line 1 \"C:\\my\\new.h\"\n__FILE__", r#""C:\my\new.h""#);
}

const HEADERS: &[(&str, &str)] = &[
    ("plain", "__FILE__ __LINE__"),
    ("once", "#pragma once\no"),
    ("guarded", "// note\n#ifndef G\n#define G\ng\n#endif\n"),
    ("tail", "#ifndef T\n#define T\n#endif\nt"),
    ("head", "h\n#ifndef H\n#define H\n#endif"),
    ("else", "#ifndef E\n#define E\n#else\ne\n#endif"),
    ("itself", "#include \"itself\""),
];

#[track_caller]
fn check_includes(text: &str, expected: &str, readings: usize) {
    let session = run(text, HEADERS);
    assert_eq!((session.outcome().as_str(), session.sources.files().count() - 1), (expected, readings));
}

#[test]
fn includes() {
    check_includes("#include \"plain\"\n__FILE__ __LINE__\n#include <plain>", r#""plain" 1 "main" 2 "plain" 1"#, 2);
    check_includes("#include \"none\"", "1: cannot find the file `none` to include", 0);
    check_includes("#include \"itself\"", "1: files include each other more than 200 deep", 200);
}

#[test]
fn a_file_that_shields_itself_is_read_once() {
    check_includes("#include \"once\"\n#include \"./once\"", "o", 1);
    check_includes("#include \"guarded\"\n#include \"guarded\"", "g", 1);
    check_includes("#include \"guarded\"\n#undef G\n#include \"guarded\"", "g g", 2);
}

#[test]
fn a_group_that_leaves_something_out_is_no_guard() {
    for (header, expected) in [("tail", "t t"), ("head", "h h"), ("else", "e")] {
        check_includes(&format!("#include <{header}>\n#include <{header}>"), expected, 2);
    }
}
