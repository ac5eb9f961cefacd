//! Shaders for OpenGL, WebGL and Shadertoy. `cargo xtask porting` checks what they draw.

use spirant::glsl::Surface;
use spirant::{Compiler, Options, Source, Stage, spirv};

use crate::{fragment, instructions, messages};

fn ported(surface: Surface) -> Options {
    let mut options = Options::default();
    options.glsl.from_opengl = Some(surface);
    options
}

fn screen() -> Options {
    ported(Surface::Screen)
}

fn vertex(text: &str) -> Source {
    Source::new(Stage::Vertex, "a.vert", text)
}

/// For each stage, its sorted decorations of these kinds, as `%name Kind number`.
#[track_caller]
fn decorations(sources: &[Source], kinds: &[&str]) -> Vec<Vec<String>> {
    let compiled = Compiler::new(screen()).link(sources).unwrap_or_else(|error| panic!("{error}"));
    let of_module = |module: &spirv::Module| {
        let text = spirv::disassemble(module, spirv::DisassembleOptions::default()).unwrap();
        let all = text.lines().filter_map(|line| line.trim().strip_prefix("OpDecorate "));
        let wanted = all.filter(|line| kinds.iter().any(|kind| line.contains(kind)));
        let mut lines: Vec<_> = wanted.map(str::to_owned).collect();
        lines.sort();
        lines
    };
    compiled.modules.iter().map(|stage| of_module(&stage.module)).collect()
}

#[test]
fn stages_agree_by_name() {
    let stages = [
        vertex("attribute vec4 p; varying vec4 b, a; void main() { a = p; b = p; gl_Position = p; }"),
        fragment("varying vec4 b; void main() { gl_FragColor = b; }"),
    ];
    let found = decorations(&stages, &["Location"]);
    assert_eq!(found[0], ["%a Location 0", "%b Location 1", "%p Location 0"]);
    assert_eq!(found[1], ["%b Location 1", "%gl_FragColor Location 0"]);
}

#[test]
fn loose_uniforms_come_first_and_the_rest_by_name() {
    let text = "uniform sampler2D z, a; uniform vec2 uv;
        void main() { gl_FragColor = texture2D(z, uv) + texture2D(a, uv); }";
    assert_eq!(decorations(&[fragment(text)], &["Binding"])[0], ["%_ Binding 0", "%a Binding 1", "%z Binding 2"]);
}

#[test]
fn a_binding_that_two_kinds_share_is_split() {
    let text = "#version 450
        layout(binding = 0) uniform Light { vec2 uv; } light;
        layout(binding = 0) uniform sampler2D image;
        out vec4 color;
        void main() { color = texture(image, light.uv); }";
    assert_eq!(decorations(&[fragment(text)], &["Binding"])[0], ["%image Binding 1", "%light Binding 0"]);
}

#[test]
fn a_vertex_shader_on_its_own_keeps_out_of_the_fragment_shaders_set() {
    let alone = vertex("uniform vec4 p; void main() { gl_Position = p; }");
    assert_eq!(decorations(&[alone], &["DescriptorSet"])[0], ["%_ DescriptorSet 1"]);
}

#[test]
fn only_the_screen_is_turned_over() {
    let source = vertex("attribute vec4 p; void main() { gl_Position = p; }");
    let negations = |surface| instructions(ported(surface), &source, &["OpFNegate"]).lines().count();
    assert_eq!([Surface::Screen, Surface::Texture].map(negations), [1, 0]);
    let source = fragment("void main() { gl_FragColor = gl_FragCoord; }");
    let needs_height = |surface| !instructions(ported(surface), &source, &["gl_TargetHeight"]).is_empty();
    assert_eq!([Surface::Screen, Surface::Texture].map(needs_height), [true, false]);
}

#[test]
fn what_vulkan_lacks_becomes_valid() {
    let cases = [
        (vertex("#version 330\nvoid main() { gl_Position = vec4(gl_VertexID, gl_InstanceID, 0, 1); }"), "VertexIndex"),
        (vertex("void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }"), "ModelViewProjection"),
        (fragment("void main() { gl_FragData[0] = vec4(1); gl_FragData[1] = vec4(0); }"), "Location 0"),
        (fragment("uniform sampler2DShadow s; void main() { gl_FragColor = shadow2D(s, vec3(0)); }"), "SampleDref"),
        (fragment("uniform sampler2DRect s; void main() { gl_FragColor = texture2DRect(s, vec2(3)); }"), " 2D "),
        (fragment("struct M { sampler2D s; vec2 v; }; uniform M m; void main() { texture2D(m.s, m.v); }"), "m.s"),
        (fragment("precision mediump float; void main() { gl_FragColor = vec4(1); }"), "OpSource ESSL 100"),
    ];
    for (source, expected) in cases {
        assert_ne!(instructions(screen(), &source, &[expected]), "", "{expected}");
    }
}

#[test]
fn the_rules_are_opengls() {
    assert!(messages(screen(), "#version 450\nlayout(push_constant) uniform P { int a; };").contains("for Vulkan"));
    assert_eq!(messages(screen(), "#version 120\nfloat texture2DArray, sampler;\nvoid main() {}"), "");
}

#[test]
fn without_the_option_an_error_names_it() {
    let texts = ["void main() { gl_FragColor = vec4(1); }", "#version 330\nuniform float t;\nvoid main() {}"];
    for text in texts {
        let error = Compiler::new(Options::default()).compile(&fragment(text)).unwrap_err();
        let notes = error.diagnostics.iter().flat_map(|diagnostic| &diagnostic.notes);
        assert_eq!(notes.filter(|note| note.contains("--from-opengl")).count(), 1, "{text}");
    }
}

#[test]
fn shadertoy_needs_no_option_and_keeps_its_lines() {
    let toy = |body: &str| format!("void mainImage(out vec4 c, in vec2 p) {{\n{body}\n}}\n");
    let source = fragment(&toy("c = texture(iChannel1, p / iResolution.xy) * iTime;"));
    assert!(instructions(Options::default(), &source, &["Binding"]).contains("%iChannel1 Binding 2"));
    assert!(messages(Options::default(), &toy("c = missing;")).starts_with("a.frag:2:5: "));
}

#[test]
fn a_toy_may_declare_a_channel_itself() {
    let text = "uniform samplerCube iChannel0; void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p.xxy); }";
    assert_ne!(instructions(Options::default(), &fragment(text), &[" Cube "]), "");
}

#[test]
fn glsl_1_40_has_the_inverse_of_a_matrix() {
    let text = "#version 140\nuniform mat2 m; out vec2 color; void main() { color = inverse(m)[0]; }";
    assert_eq!(messages(screen(), text), "");
}

#[test]
fn stages_that_redeclare_the_same_built_ins_agree() {
    let geometry = "#version 150
        layout(points) in;
        layout(points, max_vertices = 1) out;
        in gl_PerVertex { float gl_PointSize; } gl_in[];
        void main() { gl_Position = vec4(gl_in[0].gl_PointSize); EmitVertex(); }";
    let stages = [
        vertex("#version 150\nout gl_PerVertex { float gl_PointSize; }; void main() { gl_PointSize = 1.0; }"),
        Source::new(Stage::Geometry, "a.geom", geometry),
    ];
    assert_eq!(Compiler::new(screen()).link(&stages).unwrap().modules.len(), 2);
}
