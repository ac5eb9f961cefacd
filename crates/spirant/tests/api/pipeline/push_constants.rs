use super::{errors, rows};

const TABLE: &str = "Push-constant ranges";

fn pushed(members: &str) -> String {
    format!("layout(push_constant) uniform P {{ {members} }}; | float x = float(m);")
}

#[test]
fn stages_with_one_range_share_it() {
    let both = pushed("mat4 m; float f;");
    assert_eq!(rows(TABLE, &[("a.vert", &both), ("a.frag", &both)]), ["0 68 Vertex, Fragment"]);
}

#[test]
fn no_stage_is_in_two_ranges() {
    let ranges = |fragment| rows(TABLE, &[("a.vert", &pushed("vec4 m, n;")), ("a.frag", &pushed(fragment))]);
    assert_eq!(ranges("vec4 m;"), ["0 32 Vertex", "0 16 Fragment"]);
    let missing = |members| format!("#extension GL_EXT_ray_tracing : require\n{}", pushed(members));
    let [first, second] = ["vec4 m;", "layout(offset = 0) float m; layout(offset = 20) float n;"].map(missing);
    assert_eq!(rows(TABLE, &[("a.rmiss", &first), ("b.rmiss", &second)]), ["0 24 MissKHR"]);
}

#[test]
fn ranges_are_multiples_of_four() {
    assert_eq!(rows(TABLE, &[("a.comp", &pushed("layout(offset = 6) uint16_t m; uint8_t n;"))]), ["4 8 GLCompute"]);
}

#[test]
fn a_block_that_is_not_used_has_no_range() {
    let idle = "layout(push_constant) uniform P { int m; };";
    assert_eq!(rows(TABLE, &[("a.vert", idle), ("a.frag", &pushed("float m;"))]), ["0 4 Fragment"]);
}

#[test]
fn stages_agree_on_the_bytes_that_they_share() {
    assert_eq!(
        errors(&[("a.vert", &pushed("vec4 m;")), ("a.frag", &pushed("int m;"))]),
        "stages disagree about the push constants: a.vert has `vec4 m` at offset 0, and a.frag has `int m` at offset 0"
    );
}
