//! The list of inputs and outputs, and the code around them.

use spirant_spirv::Op;
use spirant_translate::interface::{Qualifiers, Varying, varyings};
use spirant_translate::{Options, legalize};

use crate::harness::{assert_valid, compile, count};

fn list(stage: &str, text: &str) -> Vec<Varying> {
    let (module, entry) = compile(stage, text);
    varyings(&module, &entry).unwrap()
}

#[test]
fn locations_run_through_arrays_matrices_and_members() {
    let text =
        "layout(location = 1) out B { dvec3 d; flat mat2 m[1]; layout(location = 9) float f; } b; void main() {}";
    let leaves = list("vert", text);
    let places: Vec<_> = leaves.iter().map(|it| (it.name.as_str(), it.location.unwrap())).collect();
    assert_eq!(places, [("b_d", 1), ("b_m_0_0", 3), ("b_m_0_1", 4), ("b_f", 9)]);
    assert_eq!(leaves[2].qualifiers, Qualifiers::FLAT);
}

#[test]
fn only_the_built_in_members_that_code_names_are_used() {
    let text = "layout(vertices = 3) out; void main() { gl_out[gl_InvocationID].gl_PointSize = 1; }";
    let leaves = list("tesc", text);
    let used: Vec<_> = leaves.iter().filter(|it| it.is_used).map(|it| (it.name.as_str(), it.is_arrayed)).collect();
    assert_eq!(used, [("gl_out_gl_PointSize", true), ("gl_InvocationID", false)]);
}

#[test]
fn the_position_is_adjusted_before_each_return() {
    let (mut module, entry) = compile("vert", "void main() { gl_Position = vec4(1); if (gl_VertexIndex > 0) return; }");
    let mut options = Options::default();
    options.language = spirant_translate::Language::Glsl(330);
    options.flip_y = true;
    options.fix_clip_space = true;
    legalize::adjust_position(&mut module, &entry, &options).unwrap();
    assert_valid(&module);
    assert_eq!([Op::FNegate, Op::FSub].map(|op| count(&module, op)), [2, 2]);
}
