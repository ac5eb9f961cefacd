//! The resources of a linked program, as `glslang -q` lists them.

use spirant::glsl::ReflectionOptions;
use spirant::{Options, Program, Source, Stage, Target};

fn plain() -> ReflectionOptions {
    ReflectionOptions::default()
}

/// Checks the entries, without the headings, for a shader whose `main` is `body`.
#[track_caller]
fn check(stage: Stage, reflect: ReflectionOptions, globals: &str, body: &str, expected: &[&str]) {
    let options = Options::default().target(Target::NONE).clone();
    let mut program = Program::new(&options);
    let source = Source::new(stage, "a", format!("#version 450\n{globals}\nvoid main() {{ int i; {body} }}"));
    assert!(program.add(&source).is_ok() && program.link(None).is_ok());
    let text = program.reflection(reflect);
    assert_eq!(Vec::from_iter(text.lines().filter(|line| line.contains(": "))), expected);
}

#[test]
fn only_what_is_used_is_listed() {
    let globals = "uniform float unused, list[8]; layout(binding = 3) uniform sampler2DShadow map;";
    let expected = [
        "list: offset -1, type 1406, size 3, index -1, binding -1, stages 1, arrayStride 4, topLevelArrayStride 4",
        "map: offset -1, type 8b62, size 1, index -1, binding 3, stages 1",
    ];
    check(Stage::Vertex, plain(), globals, "list[2]; map;", &expected);
}

#[test]
fn members_have_offsets_in_their_block() {
    let globals = "layout(std140, binding = 1) uniform Block { float a; vec3 b; } block;";
    let [unused, used, block] = [
        "Block.a: offset 0, type 1406, size 1, index 0, binding -1, stages 0",
        "Block.b: offset 16, type 8b51, size 1, index 0, binding -1, stages 16",
        "Block: offset -1, type ffffffff, size 28, index 0, binding 1, stages 16, numMembers 2",
    ];
    check(Stage::Fragment, plain(), globals, "block.b.x;", &[used, block]);
    let mut all = plain();
    all.all_block_variables = true;
    check(Stage::Fragment, all, globals, "block.b.x;", &[unused, used, block]);
}

#[test]
fn a_variable_index_reaches_every_element() {
    let expected = [
        "s[0].b: offset -1, type 1404, size 1, index -1, binding -1, stages 1, topLevelArrayStride 8",
        "s[1].b: offset -1, type 1404, size 1, index -1, binding -1, stages 1, topLevelArrayStride 8",
    ];
    check(Stage::Vertex, plain(), "struct S { int a, b; }; uniform S s[2];", "s[i].b;", &expected);
}

#[test]
fn strict_names_list_the_first_element_of_a_buffer_array() {
    let mut strict = plain();
    strict.strict_array_suffix = true;
    let expected = [
        "s[0].a: offset 0, type 1404, size 1, index 0, binding -1, stages 1, topLevelArrayStride 4",
        "B: offset -1, type ffffffff, size 12, index 0, binding -1, stages 1, numMembers 1",
    ];
    check(Stage::Vertex, strict, "struct S { int a; }; buffer B { S s[3]; };", "s[2].a;", &expected);
}

#[test]
fn the_pipeline_ends_at_the_first_and_last_stage_on_request() {
    let globals = "in vec2 place; out Data { float weights[2]; } data;";
    let place = "place: offset 0, type 8b50, size 1, index 0, binding -1, stages 1";
    check(Stage::Vertex, plain(), globals, "place; data;", &[place]);
    let mut inner = plain();
    inner.intermediate_io = true;
    inner.unwrap_io_blocks = true;
    inner.basic_array_suffix = true;
    let weights = "Data.weights[0]: offset 0, type 1406, size 2, index 0, binding -1, stages 1";
    check(Stage::Vertex, inner, globals, "place; data;", &[place, weights]);
}

#[test]
fn a_compute_shader_has_its_local_size() {
    check(
        Stage::Compute,
        plain(),
        "layout(local_size_x = 2, local_size_z = 4) in;",
        "",
        &["Local size X: 2", "Local size Z: 4"],
    );
}
