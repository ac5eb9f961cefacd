//! Which operations `precise` reaches.

use spirant::Options;

use crate::{fragment, instructions};

/// Checks the opcodes of the instructions that are `NoContraction`, in order.
#[track_caller]
fn check(globals: &str, body: &str, expected: &str) {
    let text = format!("#version 450\nlayout(location = 0) in vec4 v; {globals}\nvoid main() {{ {body} }}");
    let listing = instructions(Options::default(), &fragment(&text), &["NoContraction", " = Op"]);
    let marked = listing.lines().filter_map(|line| {
        let (id, rest) = line.split_once(" = Op")?;
        listing.contains(&format!("OpDecorate {id} NoContraction")).then(|| rest.split(' ').next())?
    });
    assert_eq!(marked.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn it_reaches_back_through_variables() {
    check("", "float a = v.x * v.y; float b = v.x / v.y; precise float c = a + v.z;", "FMul FAdd");
    check("", "float a = v.x; precise float c = a; a -= v.y; c = dot(v, v);", "FSub Dot");
    check("", "float a = v.x * v.y + v.z;", "");
}

#[test]
fn it_tells_members_apart() {
    let pair = "struct Pair { float a, b; };";
    check(pair, "Pair p; p.a = v.x * v.y; p.b = v.x / v.y; Pair q = p; precise float c = q.b;", "FDiv");
    check(pair, "Pair p = Pair(v.x * v.y, v.x / v.y); precise float c = p.a;", "FMul");
}

#[test]
fn results_and_members_are_precise_by_declaration() {
    check("precise float f(float x) { return x * x; }", "float a = f(v.x + v.y);", "FMul");
    check("struct S { precise float a; float b; };", "float h = v.x * v.y; S s = S(h, v.x / v.y);", "FMul");
}

#[test]
fn it_enters_a_selected_value_but_not_an_index() {
    check("", "precise float c = (v + v).x;", "FAdd");
    check("", "precise float c = v[int(v.x * v.y)];", "");
}

#[test]
fn a_member_of_itself_ends_the_search() {
    check(
        "struct S { float a; }; S f(float x) { return S(x); }",
        "S s; s = f(s.a * v.x); precise float c = s.a;",
        "FMul",
    );
}
