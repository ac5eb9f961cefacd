//! Extreme programs give a valid module, or an error that names a limit. They are compiled on a small stack.

use crate::{Options, compile, kernel};

const VALID: &str = "OpEntryPoint";

#[track_caller]
fn check(text: String, expected: &str) {
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || compile(&text, &Options::default()));
    let outcome = thread.unwrap().join().unwrap().unwrap_or_else(|errors| errors);
    assert!(outcome.contains(expected), "{outcome:.500}");
}

/// A copy of `text` for each number from 1, in which `$` is that number and `@` the one before.
fn numbered(count: usize, text: &str) -> String {
    (1..=count).map(|it| text.replace('$', &it.to_string()).replace('@', &(it - 1).to_string())).collect()
}

#[test]
fn nesting_works_up_to_its_limit() {
    #[rustfmt::skip]
    let shapes = [
        ("*p = ", "(", "*p", ")", ";"), ("*p = ", "- ", "*p", "", ";"), ("*p = ", "(long)", "*p", "", ";"),
        ("*p = ", "abs(", "*p", ")", ";"), ("*p = ", "p[", "0", "]", ";"), ("", "*p = ", "1", "", ";"),
        ("*p = ", "*l ? 1 : ", "2", "", ";"), ("*p = ", "(int){ ", "*p", " }", ";"), ("", "({ ", "*p", "; })", ";"),
        ("*p = ", "*l || *p && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * (", "*l", ")", ";"),
        ("*p = ", "sizeof(char[", "1", "])", ";"), ("*p = ", "(int2)(1, ", "*p", ").y", ";"),
        ("", "{", "", "}", ""), ("", "if (*p) ", "*l = 1;", "", ""), ("", "for (; *p;) ", "*l = 1;", "", ""),
        ("goto in; ", "while (*p) { ", "in: *l = 1;", "}", ""), ("", "switch (*p) case 1: ", "*l = 1;", "", ""),
        ("int ", "*", "q", "", ";"), ("int ", "(", "q", ")", ";"), ("int q", "[1]", "", "", " = { 1 };"),
        ("int q = ", "{", "1", "}", ";"), ("", "struct { ", "int *a;", "} a;", " a = a;"),
    ];
    for (before, open, middle, close, after) in shapes {
        let nest = |depth| kernel(&[before, &open.repeat(depth), middle, &close.repeat(depth), after].concat());
        check(nest(40), VALID);
        // However many levels each step counts for, one of these is just within the limit.
        [62, 83, 125, 250].into_iter().for_each(|depth| check(nest(depth), ""));
        check(nest(2000), "passes the limit of 256 levels of nesting");
    }
    check(numbered(2000, "typedef T@ *T$[1];").replacen("T0", "int", 1), "256 levels of nesting");
    check(kernel(&format!("struct S {{ struct S *n; }} *s; *p = !s{};", "->n".repeat(2000))), "512 levels of operands");
}

#[test]
fn chains_are_not_nesting() {
    for (before, link, after) in [
        ("*p = *l", " + p[$]", ";"),
        ("*p = *l", " && *p != $", ";"),
        ("*p = *(p", " + 1", ");"),
        ("*p = *l", ", *p *= *l", ";"),
        ("", "if (*l == $) *p = @; else ", ";"),
        ("*p = vload4(0, p)", ".yzwx", ".x;"),
        ("constant int c0 = 1;", "constant int c$ = c@;", "*p = c1500;"),
        ("constant struct S { constant struct S *n; } c0 = {};", "constant struct S c$ = { &c@ };", "*p = !c1500.n;"),
    ] {
        check(kernel(&[before, &numbered(1500, link), after].concat()), VALID);
    }
    check(
        format!(
            "void f0(global int *p) {{}} {} {}",
            numbered(1500, "void f$(global int *p) { f@(p + 1); ++*p; }"),
            kernel("f1500(p);")
        ),
        VALID,
    );
}

#[test]
fn doubling_does_not_explode() {
    let doubled = |first: &str| {
        format!("typedef {first} S0; {} {}", numbered(60, "typedef struct { S@ a, b; } S$;"), kernel("S60 a, b = a;"))
    };
    check(doubled("struct {}"), VALID);
    check(doubled("int"), "1073741824 bytes in a type");
    check(kernel("struct { char a[1000000000]; } a = {}, b; a.a[*p] = 1; b = a; *p = b.a[*l];"), VALID);
    check(kernel("constant char a[1000000000] = { 1 };"), "67108864 bytes of program-scope data");
}

#[test]
fn counts_are_bounded() {
    check(kernel(&format!("switch (*p) {{ {}; }}", numbered(16_384, "case $:"))), "16383 cases");
    check(format!("kernel void k({} int last) {{}}", numbered(1024, "int a$,")), "1024 parameters");
    check(kernel("constant int a[70000] = { 1 }; *p = a[*p];"), "260000 bytes in a constant");
    let ladder = format!("{} {{", "if (*p) *l = 1; else ".repeat(30));
    check(kernel(&(ladder.repeat(40) + &"}".repeat(40))), "1000 levels of control flow");
    let errors = compile(&kernel(&"missing;".repeat(500)), &Options::default()).unwrap_err();
    assert_eq!(errors.lines().filter(|error| error.contains("missing")).count(), 100);
}
