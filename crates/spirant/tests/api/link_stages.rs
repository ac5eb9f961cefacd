//! How the stages of a program are numbered together, and where they must meet.

use spirant::Stage::{Fragment, Geometry, Mesh, TessControl, TessEvaluation, Vertex};
use spirant::glsl::Compatibility;
use spirant::{Compiler, Options, Target};

use crate::link::{Units, check_numbers, mapped, sources};

const MESH: &str = "#extension GL_EXT_mesh_shader : require
    layout(points, max_vertices = 1, max_primitives = 1) out;";

const CROSSED: Units = &[
    (Vertex, "out vec3 n; out vec2 uv; uniform Camera { vec4 p; } c; void main() { gl_Position = c.p; }"),
    (Fragment, "in vec2 uv; in vec3 n; uniform sampler2D t; void main() { texture(t, uv); }"),
];

fn like_glslang(across_stages: bool) -> Options {
    let mut options = mapped();
    options.glsl.compatibility = Compatibility::Glslang;
    options.link.mapping.across_stages = across_stages;
    options
}

#[test]
fn stages_are_numbered_together_unless_glslang_is_imitated() {
    for options in [mapped(), like_glslang(true)] {
        check_numbers(options.clone(), CROSSED, "Location", "n=0 n=0 uv=1 uv=1");
        check_numbers(options, CROSSED, "Binding", "c=0 t=1");
    }
    check_numbers(like_glslang(false), CROSSED, "Location", "n=0 n=1 uv=0 uv=1");
    check_numbers(like_glslang(false), CROSSED, "Binding", "c=0 t=0");
}

#[test]
fn a_place_that_either_side_states_holds_for_both() {
    let units = [
        (Vertex, "out mat2 m; out vec4 a; layout(location = 1, component = 2) out vec2 b; out float c; void main() {}"),
        (Fragment, "in float c; in vec2 b; layout(location = 4) in vec4 a; in mat2 m; void main() {}"),
    ];
    check_numbers(mapped(), &units, "Location", "a=4 a=4 b=1 b=1 c=5 c=5 m=2 m=2");
    check_numbers(mapped(), &units, "Component", "b=2 b=2");
}

#[test]
fn the_resolver_fills_gaps() {
    let units = [(Vertex, "layout(location = 1) out vec4 a; out mat2 m; out vec4 b; void main() {}")];
    check_numbers(like_glslang(true), &units, "Location", "a=1 b=0 m=2");
}

#[test]
fn five_stages_meet_in_blocks_arrays_and_patches() {
    let units = [
        (Vertex, "out A { vec4 x, y; } a; out float b[2]; void main() {}"),
        (
            TessControl,
            "layout(vertices = 3) out; in float b[][2]; in A { vec4 x, y; } a[]; patch out mat2 c; out vec4 d[];
            void main() {}",
        ),
        (TessEvaluation, "layout(quads) in; in vec4 d[]; patch in mat2 c; out dvec4 e; out int f; void main() {}"),
        (
            Geometry,
            "layout(points) in; layout(points, max_vertices = 1) out; in int f[]; in dvec4 e[]; out vec2 g, h;
            void main() {}",
        ),
        (Fragment, "in vec2 h; void main() {}"),
    ];
    check_numbers(mapped(), &units, "Location", "a=0 a=0 b=2 b=2 c=0 c=0 d=2 d=2 e=0 e=0 f=2 f=2 g=0 h=1 h=1");
}

#[test]
fn a_mesh_shader_feeds_the_fragment_shader() {
    let mesh = format!("{MESH} out mat2 a[]; out vec4 b[]; void main() {{}}");
    let units = [(Fragment, "in vec4 b; in mat2 a; void main() {}"), (Mesh, &mesh)];
    check_numbers(mapped(), &units, "Location", "a=0 a=0 b=2 b=2");
    let mesh = format!("{MESH} layout(location = 0) out vec2 a[]; void main() {{}}");
    let units = [(Fragment, "layout(location = 0) in vec4 b; void main() {}"), (Mesh, &mesh)];
    assert_eq!(findings(&units), ["`b` reads `vec4` from location 0, where the mesh stage writes `vec2`"]);
}

#[test]
fn a_resource_has_one_set_and_binding_in_every_stage() {
    let geometry =
        "layout(points) in; layout(points, max_vertices = 1) out; uniform sampler2D s, g; void main() { g; }";
    let units = [
        (Vertex, "uniform sampler2D unused, s, both; void main() { s; }"),
        (Geometry, geometry),
        (Fragment, "layout(set = 1, binding = 4) uniform sampler2D s; uniform sampler2D both; void main() { both; }"),
    ];
    check_numbers(mapped(), &units, "Binding", "both=1 both=1 g=0 s=4 s=4 s=4 unused=2");
    check_numbers(mapped(), &units, "DescriptorSet", "both=0 both=0 g=0 s=1 s=1 s=1 unused=0");
}

#[test]
fn loose_uniforms_have_one_location_in_every_stage() {
    let mut options = mapped();
    options.target(Target::OPENGL);
    let units = [
        (Vertex, "uniform vec4 a, both; void main() {}"),
        (Fragment, "uniform vec4 both, b; layout(location = 0) uniform vec4 stated; void main() {}"),
    ];
    check_numbers(options, &units, "Location", "a=1 b=3 both=2 both=2 stated=0");
}

/// The errors of a program, or else its warnings.
fn findings(units: Units) -> Vec<String> {
    let mut options = mapped();
    options.link.validate_io = true;
    let outcome = Compiler::new(options).link(&sources(units));
    let diagnostics = outcome.map_or_else(|error| error.diagnostics, |compiled| compiled.warnings);
    diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
}

/// Each side declares and uses `x`, or in the fragment shader `y`. `@0` stands for the location or binding 0.
#[track_caller]
fn check_pair(place: &str, vertex: &str, fragment: &str, expected: &[&str]) {
    let shader = |text: &str, used: &str| {
        let placed =
            (0..3).fold(text.to_owned(), |text, n| text.replace(&format!("@{n}"), &format!("layout({place} = {n})")));
        format!("{placed} void main() {{ {used}; }}")
    };
    assert_eq!(findings(&[(Vertex, &shader(vertex, "x")), (Fragment, &shader(fragment, "y"))]), expected);
}

#[test]
fn varyings_meet_by_location() {
    let check = |output, input, expected: &[&str]| check_pair("location", output, input, expected);
    check("@0 out vec4 x;", "@0 flat in vec4 y;", &[]);
    check("@0 out vec4 x; @1 out vec4 y;", "@1 in vec2 y;", &[]);
    check("@0 out B { vec2 p; mat2 q; } x;", "@1 in mat2 y;", &[]);
    check("struct S { vec2 p; }; @0 out S x[2];", "struct T { vec2 q; }; @0 in T y[2];", &[]);
    check(
        "@0 out ivec2 x;",
        "@0 in vec2 y;",
        &["`y` reads `vec2` from location 0, where the vertex stage writes `ivec2`"],
    );
    check(
        "@0 out B { vec2 p, q; } x;",
        "@0 in C { vec2 r; vec3 s; } y;",
        &["`s` reads `vec3` from location 1, where the vertex stage writes `vec2`"],
    );
    check("@0 out vec2 x;", "@0 layout(component = 2) in vec2 y;", &["the vertex stage has no output for `y`"]);
    check("@0 out vec2 x;", "@0 in B { vec2 p, q; } y;", &["the vertex stage has no output for `B`"]);
    check(
        "@0 out vec2 y; @1 out vec2 x;",
        "@1 in vec2 y;",
        &["`y` is not fed by the output of that name, which is in another place"],
    );
}

#[test]
fn resources_meet_by_binding() {
    let check = |vertex, fragment, expected: &[&str]| check_pair("binding", vertex, fragment, expected);
    check("@0 uniform U { mat4 x; };", "@1 uniform U { vec2 y; };", &[]);
    check("@0 uniform U { mat4 x; int n; };", "@0 uniform V { mat4 y; };", &[]);
    check("@0 uniform U { int x; };", "@1 uniform V { int x, y; };", &[]);
    check("@0 uniform U { int x; };", "@0 layout(set = 1) uniform sampler2D y;", &[]);
    check("@0 uniform U { int unused; }; int x;", "@0 uniform sampler2D y;", &[]);
    check("@0 uniform sampler2D x;", "@0 uniform texture2D y;", &[]);
    check("@0 uniform sampler2D x[4];", "@0 uniform samplerCube y[4];", &[]);
    check("@0 readonly buffer A { int x; };", "@0 buffer B { float y; };", &[]);
    let shared = |other| {
        format!("`y` and another stage's `{other}` need different descriptors, but both have binding 0 of set 0")
    };
    check("@0 uniform U { int x; };", "@0 uniform sampler2D y;", &[&shared("U")]);
    check("@0 uniform sampler2D x;", "@0 uniform samplerCube y;", &[&shared("x")]);
    check("@0 uniform samplerBuffer x;", "@0 uniform sampler y;", &[&shared("x")]);
}

#[test]
fn blocks_in_one_place_agree_on_their_bytes() {
    let check = |vertex, fragment, expected: &[&str]| check_pair("binding", vertex, fragment, expected);
    let clash = |other| {
        format!("`y` of `U` differs in its type or offset from `{other}`, which another stage has in the same memory")
    };
    check("@0 uniform V { mat4 x; };", "@0 uniform U { vec4 y; };", &[&clash("x")]);
    check("@0 uniform U { mat4 x; };", "@0 uniform U { layout(row_major) mat4 y; };", &[&clash("x")]);
    check("@0 uniform U { vec4 x, y; };", "@0 uniform U { vec4 y, x; };", &[&clash("y")]);
    let pushed = "layout(push_constant) uniform U { mat4 x; };";
    check(pushed, "layout(push_constant) uniform U { layout(offset = 64) int y; };", &[]);
    check(pushed, "layout(push_constant) uniform U { int y; };", &[&clash("x")]);
}
