//! SkSL that is very deep, long or wide gets a valid module or an error that names the limit, on a small stack.

use spirant::spirv::Goal;
use spirant::{Compiler, Options, Source};

use crate::extremes::STACK;

const LONG: usize = 2000;

/// The errors of a program with these declarations, and these statements in `main`.
fn errors(declarations: &str, statements: &str) -> Vec<String> {
    let text = format!("uniform half4 c; {declarations} half4 main() {{ half4 v = c; {statements} return v; }}");
    let compile = move || {
        let mut options = Options::default();
        (options.module.validate, options.module.optimize) = (true, Some(Goal::Speed.into()));
        let error = Compiler::new(options).compile(&Source::named("a.sksl", &text).unwrap()).err();
        error.into_iter().flat_map(|error| error.diagnostics).map(|diagnostic| diagnostic.message).collect()
    };
    std::thread::Builder::new().stack_size(STACK).spawn(compile).unwrap().join().unwrap()
}

/// Copies of `text`, with a count from 1 in place of `#`, and the number before it in place of `@`.
fn numbered(count: usize, text: &str) -> String {
    (1..=count).map(|n| text.replace('#', &n.to_string()).replace('@', &(n - 1).to_string())).collect()
}

fn call_chain(length: usize, body: &str) -> String {
    "half4 f0(half4 v) { return v * v; }".to_owned()
        + &numbered(length, &format!("inline half4 f#(half4 v) {{ {body} }}"))
}

/// Declares `big`, a constant of 90,000 scalars.
fn big_constant() -> String {
    let (zeros, rows) = (", 0".repeat(299), ", row".repeat(299));
    format!("struct R {{ half a[300]; }}; const R row = R(half[300](1{zeros})); const R big[300] = R[300](row{rows});")
}

#[test]
fn what_is_within_the_limits_compiles() {
    let buffers = numbered(1100, "layout(binding = #) buffer B# { half a#[]; };");
    for (declarations, statements) in [
        (String::new(), format!("v = v{};", " + v".repeat(LONG))),
        (String::new(), format!("v++{};", ", v++".repeat(LONG))),
        (String::new(), format!("v = {}v{}{};", "v + v * half4(".repeat(47), ".x01w".repeat(50), ")".repeat(47))),
        (String::new(), format!("v.x = v.y{};", " + c.xy.x".repeat(LONG))),
        (String::new(), numbered(40, "for (int i# = 0; i# < 8; i#++)") + "v *= v;"),
        (call_chain(48, "return f@(v) + f@(-v);"), "v = f48(v);".into()),
        (big_constant(), "v *= half(big == big);".into()),
        (buffers + "half first(half a[]) { return a[0]; }", numbered(1100, "v += first(a#);")),
    ] {
        assert_eq!(errors(&declarations, &statements), [""; 0]);
    }
}

#[test]
fn statements_past_a_limit_are_refused_by_name() {
    let too_deep = "this is nested more than 50 levels deep";
    let too_long = "this takes more than 50 fields and swizzles in a row";
    for (statements, expected) in [
        ("(".repeat(LONG), too_deep),
        ("{".repeat(LONG), too_deep),
        ("- ".repeat(LONG), too_deep),
        ("v = ".repeat(LONG), too_deep),
        ("if (v.x > 0) v++; else ".repeat(LONG), too_deep),
        (format!("v /= v{};", ".x1yz".repeat(LONG)), too_long),
        (format!("{}v{};", "(".repeat(30), ".x1yz.x1yz + v)".repeat(30)), too_long),
        (format!("half {};", "a".repeat(LONG)), "this name is longer than 1024 bytes"),
        ("half a[1000000000], b[1000000000]; a == b; a = b;".into(), "this array holds more than 100000 scalars"),
    ] {
        assert_eq!(errors("", &statements)[0], expected);
    }
}

#[test]
fn declarations_past_a_limit_are_refused_by_name() {
    let too_many = "structs and constant arrays come to more than 16777216 scalars in all";
    let doubling = numbered(60, "struct S# { S@ a, b; }; const S# s# = S#(s@, s@);");
    for (declarations, expected) in [
        (call_chain(LONG, "return f@(v);"), "calls nest more than 50 deep"),
        (format!("struct S0 {{ half a; }}; const S0 s0 = S0(1); {doubling}"), "`S8` nests structs more than 8 deep"),
        (big_constant() + &numbered(200, "const bool b# = big == big;"), too_many),
        ("struct S { half a[90000]; };".to_owned() + &numbered(200, "uniform S s#;"), too_many),
        (numbered(300, "struct S# { half a; }; void f(S# s);"), "`f` has more than 256 overloads"),
        (numbered(LONG, "uniform half a#[100000];"), "with `a1343`, the block has more than 2147483647 bytes"),
    ] {
        assert_eq!(errors(&declarations, "")[0], expected);
    }
}

#[test]
fn messages_stay_few_and_short() {
    for text in ["half h# = missing;", "in half unplaced#;"] {
        assert_eq!(errors(&numbered(LONG, text), "").len(), 101);
    }
    assert!(errors("", &format!("sin(v{});", ", v".repeat(LONG)))[0].ends_with("half4, ...)"));
}
