//! The order in which arguments are evaluated.

use super::shader;

const GLOBALS: &str = "
struct S { int a, b; };
layout(binding = 0) buffer B { int p, q; };
layout(binding = 0) buffer Alias { int same; };
layout(binding = 1) buffer Other { int apart; };
layout(buffer_reference) buffer R { int n; };
shared int common_int;
int g, h, table[2];
void two(int a, int b) {}
void updates(inout int a, int b) {}
int late();
int bump() { return ++g; }
int indirect() { return bump(); }
int own(int k) { int t = k; t++; k++; return t; }
int gives(out int k) { k = 1; return 1; }
int waits() { barrier(); return 0; }
int late() { return h++; }";

/// Whether the first argument of a call is read before the second is evaluated.
fn is_read_first(function: &str, first: &str, second: &str) -> bool {
    // The negation marks where the second argument ends, and the `param`s are stored after that.
    let body = format!("int x, y; S s; ivec3 v; R r, t; {function}({first}, -({second}));");
    let lines = shader(GLOBALS, &body).with("EXT_buffer_reference").lines(&["Op"]);
    let after = lines.iter().skip_while(|line| !line.starts_with("OpSNegate")).skip(1);
    !after.take_while(|line| !line.starts_with("OpStore")).any(|line| line.starts_with("OpLoad"))
}

#[test]
fn an_argument_is_read_before_a_later_one_writes_it() {
    for (first, second) in [
        ("x", "++x"),
        ("x", "x = 2"),
        ("x", "gives(x)"),
        ("(y, x)", "x++"),
        ("s.a", "s.a++"),
        ("s.a", "(s = S(1, 2)).b"),
        ("v.y", "(v.zy += 1).x"),
        ("table[x]", "table[1]++"),
        ("g", "bump()"),
        ("g", "indirect()"),
        ("h", "late()"),
        ("p", "atomicAdd(p, 1)"),
        ("p", "same++"),
        ("p", "r.n++"),
        ("r.n", "t.n++"),
        ("common_int", "waits()"),
    ] {
        assert!(is_read_first("two", first, second), "{first}, {second}");
        assert!(first.starts_with('(') || is_read_first("updates", first, second), "inout {first}, {second}");
    }
}

#[test]
fn other_arguments_are_read_at_the_call() {
    for (first, second) in [
        ("x", "++y"),
        ("x", "own(x)"),
        ("x", "bump()"),
        ("s.a", "s.b++"),
        ("v.x", "(v.zy += 1).x"),
        ("table[0]", "table[1]++"),
        ("g", "own(g)"),
        ("h", "indirect()"),
        ("p", "q++"),
        ("p", "apart++"),
        ("g", "waits()"),
    ] {
        assert!(!is_read_first("two", first, second), "{first}, {second}");
    }
}

#[test]
fn a_converted_output_goes_where_its_argument_pointed() {
    let globals = "float a[2]; int i; void f(out int k, int j) { k = j; }";
    shader(globals, "f(a[i], ++i);").runs(
        "Load Store Load IAdd Store Store FunctionCall Load Store Load Load ConvertSToF AccessChain Store Return",
    );
    shader(globals, "f(a[i], 1);").has(&["tempPath"], &[]);
}

#[test]
fn advancing_a_reference_evaluates_its_place_once() {
    shader("layout(buffer_reference) buffer R { int n; }; R all[2]; int i;", "all[i++] += 1;")
        .with("EXT_buffer_reference2")
        .has(&["OpIAdd %int"], &["OpIAdd %int % %int_1"]);
}
