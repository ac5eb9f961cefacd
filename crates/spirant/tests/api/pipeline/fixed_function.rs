use super::{errors, rows};

#[track_caller]
fn attributes(text: &str) -> Vec<String> {
    rows("Vertex attributes", &[("a.vert", text)])
}

#[test]
fn an_attribute_has_the_format_of_its_type() {
    for (ty, format) in [
        ("float", "R32_SFLOAT 4"),
        ("ivec2", "R32G32_SINT 8"),
        ("uvec4", "R32G32B32A32_UINT 16"),
        ("f16vec3", "R16G16B16_SFLOAT 6"),
        ("i64vec2", "R64G64_SINT 16"),
    ] {
        let text = format!("layout(location = 3) in {ty} a; | int i = gl_VertexIndex;");
        assert_eq!(attributes(&text), [format!("3 {format} a")]);
    }
}

#[test]
fn matrices_and_arrays_take_several_attributes() {
    assert_eq!(
        attributes("layout(location = 1) in mat2x3 m[2];"),
        ["1 m[0][0]", "2 m[0][1]", "3 m[1][0]", "4 m[1][1]"].map(|row| row.replace(' ', " R32G32B32_SFLOAT 12 "))
    );
    assert_eq!(
        attributes("layout(location = 0) in dvec3 d[2];"),
        ["0 R64G64B64_SFLOAT 24 d[0]", "2 R64G64B64_SFLOAT 24 d[1]"]
    );
}

#[test]
fn components_share_an_attribute() {
    let packed = "layout(location = 0, component = 2) in float b; layout(location = 0) in vec2 a;";
    assert_eq!(attributes(packed), ["0 R32G32B32_SFLOAT 12 a, b"]);
    assert_eq!(attributes("layout(location = 0, component = 2) in double d;"), ["0 R64G64_SFLOAT 16 d"]);
}

#[test]
fn attributes_must_be_countable() {
    let text = "layout(constant_id = 0) const int n = 1; layout(location = 0) in vec4 a[n + 1];";
    assert_eq!(
        errors(&[("a.vert", text)]),
        "a.vert: `a[0]` is in an array whose length is unknown before specialization"
    );
}

#[test]
fn color_outputs_have_their_channels() {
    let outputs = |text| rows("Color outputs", &[("a.frag", text)]);
    assert_eq!(
        outputs(
            "layout(location = 1) out uvec2 ids[2]; layout(location = 0, component = 3) out float a; | gl_FragDepth = 0;"
        ),
        ["0 float32 A a", "1 uint32 RG ids[0]", "2 uint32 RG ids[1]"]
    );
    assert_eq!(
        outputs("layout(location = 0, index = 1) out vec4 b; layout(location = 0) out vec3 a;"),
        ["0 float32 RGB a", "0 1 float32 RGBA b"]
    );
}
