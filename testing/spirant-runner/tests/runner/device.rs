//! Shaders whose results are known, which show that each kind of resource is really bound and read back.

use std::process::Command;

use spirant::{Compiler, Options, Source, Stage};
use spirant_runner::{Failure, Inputs, Outputs, Place, Runner, Shader};

const fn binding(binding: u32) -> Place {
    Place::Binding { set: 0, binding, element: 0 }
}

fn shader(stage: Stage, text: &str) -> Shader {
    let source = Source::new(stage, "test", format!("#version 460\n{text}"));
    Shader::new(Compiler::new(Options::default()).compile(&source).unwrap().words().to_vec())
}

fn run(shader: &Shader, inputs: &[Inputs]) -> Result<Vec<Outputs>, Failure> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_execute"));
    command.arg("serve");
    Runner::new(command).unwrap().run(shader, inputs)
}

/// Runs a shader on images of 2 by 1 pixels, and returns the floats that it leaves at `place`.
fn check(shader: &Shader, contents: &[(Place, &[f32])], place: Place) -> Vec<f32> {
    let bytes =
        |&(place, floats): &(Place, &[f32])| (place, floats.iter().flat_map(|float| float.to_le_bytes()).collect());
    let inputs = Inputs {
        contents: contents.iter().map(bytes).collect(),
        groups: [2, 1, 1],
        image_size: [2, 1],
        ..Inputs::default()
    };
    let outputs = run(shader, &[inputs]).unwrap();
    outputs[0][&place].bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

const TEXELS: &[f32] = &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];

#[test]
#[ignore = "needs a Vulkan driver"]
fn buffers_and_constants() {
    let mut shader = shader(
        Stage::Compute,
        "layout(binding = 0) buffer Out { float results[]; };
        layout(set = 2, binding = 5) uniform In { float scale; } ins[2];
        layout(push_constant) uniform Push { float offset; };
        layout(constant_id = 4) const int STEP = 1;
        void main() { results[gl_WorkGroupID.x * STEP] = ins[1].scale * results.length() + offset; }",
    );
    shader.spec_constants.insert(4, 2);
    let uniform = Place::Binding { set: 2, binding: 5, element: 1 };
    let contents: [(Place, &[f32]); 3] = [(binding(0), &[0.0; 3]), (uniform, &[10.0]), (Place::PushConstants, &[0.5])];
    assert_eq!(check(&shader, &contents, binding(0)), [30.5, 0.0, 30.5]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn images_and_texel_buffers() {
    let shader = shader(
        Stage::Compute,
        "layout(binding = 0, r32f) uniform image1D result;
        layout(binding = 1) uniform texture2D image;
        layout(binding = 2) uniform sampler nearest;
        layout(binding = 3) uniform samplerBuffer texels;
        void main() {
            int x = int(gl_WorkGroupID.x);
            vec4 sampled = textureLod(sampler2D(image, nearest), vec2(0.25 + 0.5 * x), 0);
            imageStore(result, x, sampled * texelFetch(texels, x).y);
        }",
    );
    assert_eq!(check(&shader, &[(binding(1), TEXELS), (binding(3), TEXELS)], binding(0)), [2.0, 30.0]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn attachments_and_discard() {
    let shader = shader(
        Stage::Fragment,
        "layout(binding = 0, input_attachment_index = 1) uniform subpassInput before;
        layout(location = 2) out vec2 color;
        void main() {
            if (gl_FragCoord.x < 1) discard;
            color = subpassLoad(before).zw;
            gl_FragDepth = 0.25;
        }",
    );
    let contents = [(binding(0), TEXELS), (Place::Color(2), &[0.0; 8]), (Place::Depth, &[1.0; 2])];
    assert_eq!(check(&shader, &contents, Place::Color(2)), [0.0, 0.0, 0.0, 0.0, 7.0, 8.0, 0.0, 0.0]);
    assert_eq!(check(&shader, &contents, Place::Depth), [1.0, 0.25]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn buffer_references_point_to_memory_that_comes_back() {
    let shader = shader(
        Stage::Compute,
        "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { float value; Node next; };
        layout(push_constant) uniform Push { Node first; };
        void main() { first.next.value = 100; }",
    );
    assert_eq!(check(&shader, &[], Place::Pointee(1))[0], 100.0);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_seed_decides_every_input() {
    let cases = [
        ("layout(location = 1) in Block { mat2 m; flat ivec2 i; };", "m[1].xyxy"),
        ("layout(location = 3, component = 2) flat in double d;", "vec4(d)"),
        ("layout(binding = 0) uniform U { layout(row_major) mat2x4 m[2]; };", "m[1][1]"),
        ("layout(binding = 0) uniform samplerCubeArray s;", "textureLod(s, vec4(1, 2, 3, 1), 1)"),
        ("layout(binding = 0) uniform isampler3D s;", "texelFetch(s, ivec3(1), 1)"),
        ("layout(binding = 0) uniform sampler2DMS s;", "texelFetch(s, ivec2(1), 3)"),
        ("layout(binding = 0) uniform sampler2DShadow s;", "vec4(texture(s, vec3(gl_FragCoord.xy / 8, 0.5)))"),
    ];
    for (declaration, value) in cases {
        let text = format!("{declaration} layout(location = 0) out vec4 color; void main() {{ color = {value}; }}");
        let inputs = [1, 1, 2].map(|seed| Inputs { seed, ..Inputs::default() });
        let outputs = run(&shader(Stage::Fragment, &text), &inputs).unwrap();
        assert!(outputs[0] == outputs[1] && outputs[0] != outputs[2], "{declaration}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn what_cannot_be_bound_is_named() {
    let shader = shader(Stage::Vertex, "void main() {}");
    assert_eq!(run(&shader, &[]), Err(Failure::Unsupported("the Vertex stage".into())));
}
