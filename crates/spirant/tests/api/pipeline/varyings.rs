use super::{MESH, errors};

/// The errors of a vertex shader's output and a fragment shader's input `v` at location 0.
#[track_caller]
fn between(output: &str, input: &str) -> String {
    let vertex = format!("layout(location = 0) out {output};");
    errors(&[("a.vert", &vertex), ("a.frag", &format!("layout(location = 0) in {input};"))])
}

#[test]
fn an_input_has_the_type_of_its_output() {
    assert_eq!(
        between("vec2 uv", "vec3 v"),
        "stages disagree about location 0: a.vert has the output `vec2 uv`, and a.frag has the input `vec3 v`"
    );
    for (output, input) in
        [("int o", "flat uint v"), ("vec2 o", "float v"), ("mat2 o", "vec2 v"), ("vec2 o[3]", "vec2 v[2]")]
    {
        assert_eq!(between(output, input).lines().count(), 1, "{output}");
    }
}

#[test]
fn names_may_differ_and_a_vector_may_be_shorter() {
    assert_eq!(between("vec4 o", "vec2 v"), "");
    assert_eq!(between("O { mat2 a; int b; } o", "I { mat2 c; flat int d; } v"), "");
}

#[test]
fn members_follow_one_another() {
    assert_eq!(
        between("B { dvec4 a; int b; } o", "B { flat dvec4 a; float b; } v"),
        "stages disagree about location 2: a.vert has the output `int o.b`, and a.frag has the input `float v.b`"
    );
}

#[test]
fn an_input_that_is_used_needs_an_output() {
    let input = "layout(location = 1, component = 2) in float f;";
    assert_eq!(errors(&[("a.vert", ""), ("a.frag", input)]), "");
    assert_eq!(
        errors(&[("a.vert", ""), ("a.frag", &format!("{input} | float x = f;"))]),
        "stages disagree about location 1, component 2: a.vert has no output there, and a.frag has the input `float f`"
    );
}

#[test]
fn arrays_of_vertices_are_disregarded() {
    let control = "layout(vertices = 4) out; layout(location = 0) in vec2 a[]; layout(location = 0) out vec3 b[];
        layout(location = 1) patch out P { float p; } ps[2];";
    let evaluation = "layout(quads) in; layout(location = 0) in vec3 b[]; layout(location = 0) out int c;
        layout(location = 1) patch in P { float p; } ps[2]; | c = int(ps[1].p);";
    let geometry = "layout(triangles) in; layout(points, max_vertices = 1) out;
        layout(location = 0) in int c[]; layout(location = 0) out vec4 d;";
    let fragment = "#extension GL_EXT_fragment_shader_barycentric : require
        layout(location = 0) pervertexEXT in vec4 d[3];";
    let mut files = [
        ("a.vert", "layout(location = 0) out vec2 a;"),
        ("a.tesc", control),
        ("a.tese", evaluation),
        ("a.geom", geometry),
        ("a.frag", fragment),
    ];
    assert_eq!(errors(&files), "");
    files[2].1 = "layout(quads) in; layout(location = 0) patch in vec3 b; layout(location = 0) out int c;";
    assert!(errors(&files).ends_with("a.tese has the per-patch input `vec3 b`"));
}

#[test]
fn a_mesh_feeds_the_fragments() {
    let mesh = format!("{MESH} layout(location = 0) perprimitiveEXT out vec4 c[];");
    let with_input = |rate| {
        let fragment = format!("#extension GL_EXT_mesh_shader : require\nlayout(location = 0) {rate} in vec4 c;");
        errors(&[("a.mesh", &mesh), ("a.frag", &fragment)])
    };
    assert_eq!(with_input("perprimitiveEXT"), "");
    assert!(with_input("").contains("per-primitive output"));
}

#[test]
fn stages_with_one_missing_between_them_are_not_compared() {
    let input = "layout(location = 0) in vec3 b[]; | vec3 x = b[0];";
    assert_eq!(errors(&[("a.vert", ""), ("a.tese", &format!("layout(quads) in; {input}"))]), "");
}

#[test]
fn a_geometry_shader_may_pass_its_inputs_through() {
    let geometry = "#extension GL_NV_geometry_shader_passthrough : require
        layout(triangles) in; layout(location = 0, passthrough) in vec2 uv[];";
    assert_eq!(errors(&[("a.geom", geometry), ("a.frag", "layout(location = 0) in vec2 uv; | vec2 x = uv;")]), "");
}
