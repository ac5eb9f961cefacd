use super::{errors, rows};

const TABLE: &str = "Set layouts";
const SAMPLED: &str = "layout(binding = 0) uniform sampler2D t; | textureSize(t, 0);";

fn block(storage: &str, members: &str) -> String {
    format!("layout(binding = 0) {storage} {{ {members} }} b; | float x = float(b.m);")
}

/// The errors of a vertex and a fragment shader that each use a block with a member `m`.
#[track_caller]
fn block_errors(first: [&str; 2], second: [&str; 2]) -> String {
    errors(&[("a.vert", &block(first[0], first[1])), ("a.frag", &block(second[0], second[1]))])
}

#[test]
fn a_binding_has_the_stages_that_use_it() {
    let all = "layout(set = 2, binding = 1) uniform Camera { vec4 eye; };
        layout(binding = 3) uniform sampler2D maps[6];
        layout(binding = 4) uniform sampler idle;";
    let vertex = format!("{all} | gl_Position = eye;");
    let fragment = format!("{all} | texture(maps[0], eye.xy);");
    assert_eq!(
        rows(TABLE, &[("a.vert", &vertex), ("a.frag", &fragment)]),
        [
            "0 3 CombinedImageSampler 6 Fragment maps",
            "0 4 Sampler 1 none idle",
            "2 1 UniformBuffer 1 Vertex, Fragment Camera"
        ]
    );
}

#[test]
fn the_count_is_that_of_the_longest_array() {
    let array = |length| format!("layout(binding = 0) uniform texture2D t[{length}]; | int i; textureSize(t[i], 0);");
    let layout = |length| rows(TABLE, &[("a.vert", &array("2")), ("a.frag", &array(length))]);
    assert_eq!(layout("5"), ["0 0 SampledImage 5 Vertex, Fragment t"]);
    assert_eq!(layout(""), ["0 0 SampledImage unknown Vertex, Fragment t"]);
}

#[test]
fn an_image_and_a_sampler_share_a_combined_descriptor() {
    let image = "layout(binding = 0) uniform texture2D i; | textureSize(i, 0);";
    assert_eq!(
        rows(TABLE, &[("a.vert", image), ("a.frag", SAMPLED)]),
        ["0 0 CombinedImageSampler 1 Vertex, Fragment i, t"]
    );
    let both = "layout(binding = 0) uniform texture2D i; layout(binding = 0) uniform sampler s;
         | texture(sampler2D(i, s), vec2(0));";
    assert_eq!(rows(TABLE, &[("a.frag", both)]), ["0 0 CombinedImageSampler 1 Fragment i, s"]);
}

#[test]
fn a_stage_that_uses_two_kinds_needs_a_mutable_descriptor() {
    let both = "layout(binding = 0) uniform sampler2D t; layout(binding = 0, r8) uniform image2D i;
         | textureSize(t, 0); imageSize(i);";
    assert_eq!(
        rows(TABLE, &[("a.vert", SAMPLED), ("a.frag", both)]),
        ["0 0 Mutable [CombinedImageSampler, StorageImage] 1 Vertex, Fragment i, t"]
    );
}

#[test]
fn stages_need_the_same_kind() {
    assert_eq!(
        errors(&[("a.vert", &block("uniform B", "float m;")), ("a.frag", SAMPLED)]),
        "stages disagree about set 0, binding 0: a.vert has the UniformBuffer `B b`, \
         and a.frag has the CombinedImageSampler `sampler2D t`"
    );
    let aliases = "layout(binding = 0) buffer A { int a; }; layout(binding = 0) buffer B { uint b; }; | b = a;";
    assert!(errors(&[("a.vert", SAMPLED), ("a.frag", aliases)]).contains("a.frag has the StorageBuffer"));
}

#[test]
fn stages_need_the_same_view() {
    let cube = "layout(binding = 0) uniform samplerCube t; | textureSize(t, 0);";
    assert!(errors(&[("a.vert", cube), ("a.frag", SAMPLED)]).contains("`samplerCube t`"));
}

#[test]
fn what_is_not_used_does_not_count() {
    let idle = "layout(binding = 0) uniform B { float m; };";
    assert_eq!(rows(TABLE, &[("a.vert", idle), ("a.frag", SAMPLED)]), ["0 0 CombinedImageSampler 1 Fragment t"]);
}

#[test]
fn blocks_agree_on_the_bytes_that_they_share() {
    let uniform = |first, second| block_errors(["uniform B", first], ["uniform B", second]);
    assert_eq!(
        uniform("float m;", "int m;"),
        "stages disagree about set 0, binding 0: a.vert has `float m` at offset 0, and a.frag has `int m` at offset 0"
    );
    assert!(uniform("float a, m;", "float m, a;").contains("`float m` at offset 4"));
    assert!(uniform("mat4 m;", "layout(row_major) mat4 m;").ends_with("with stride 16 by rows"));
    let packed = block_errors(["uniform B", "float m, a[2];"], ["layout(scalar) uniform B", "float m, a[8];"]);
    assert!(packed.ends_with("`float[8] a` at offset 4 with stride 4"));
}

#[test]
fn a_block_may_see_less() {
    let uniform = |first, second| block_errors(["uniform B", first], ["uniform B", second]);
    assert_eq!(uniform("vec4 m; int a;", "vec2 m;"), "");
    assert_eq!(uniform("ivec4 a; float m;", "layout(offset = 16) float m;"), "");
    assert_eq!(uniform("float m; vec4 a[2];", "float m; vec4 other[9];"), "");
}

#[test]
fn structures_are_compared_by_their_parts() {
    let nested =
        |name, part| format!("struct {name} {{ {part} x; }}; {}", block("uniform B", &format!("int m; {name} s;")));
    assert_eq!(errors(&[("a.vert", &nested("S", "int")), ("a.frag", &nested("T", "int"))]), "");
    assert!(
        errors(&[("a.vert", &nested("S", "int")), ("a.frag", &nested("S", "float"))]).contains("`S s` at offset 16")
    );
}

#[test]
fn storage_buffers_of_different_names_are_views() {
    assert_eq!(block_errors(["buffer Floats", "float m;"], ["buffer Words", "uint m;"]), "");
    assert_ne!(block_errors(["buffer Data", "float m;"], ["buffer Data", "uint m;"]), "");
}
