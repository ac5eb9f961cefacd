//! Shaders of which glslang makes an invalid module. Each gets a valid one, or an error at its line.

use spirant::{Compiler, DebugLevel, Options, Source, Stage, Target};

use crate::{fragment, instructions, messages_of};

fn options(target: &str) -> Options {
    let mut options = Options::default();
    options.target(Target::parse(target).unwrap());
    options.module.validate = true;
    options
}

/// The text is line 2 onwards, and has an empty `main` after it unless it has one of its own.
fn shader(stage: Stage, text: &str) -> Source {
    let main = if text.contains("main(") { "" } else { "\nvoid main() {}" };
    Source::new(stage, "a", format!("#version 460\n{}{main}", text.replace('@', "#extension GL_")))
}

#[test]
fn what_means_nothing_is_left_out() {
    for (stage, text) in [
        (Stage::Fragment, "layout(set = 1) const int a = 2; layout(set = 0, location = 0) in vec4 b;"),
        (Stage::Fragment, "flat layout(constant_id = 0) const int c = 8; flat layout(binding = 0) uniform sampler s;"),
        (Stage::Fragment, "layout(binding = 0, location = 0) uniform sampler2D s;"),
        (
            Stage::Fragment,
            "layout(constant_id = 0) const int a = 1; void main() { coherent const int b = a + 1; int c = b; }",
        ),
        (Stage::Fragment, "layout(push_constant) writeonly uniform A { int a; }; void main() { writeonly int b; }"),
        (Stage::Fragment, "void f(readonly float a, const coherent float b) {} void main() { f(1., 2.); }"),
        (Stage::Vertex, "@ARB_shader_draw_parameters : enable\nvoid main() { gl_DrawID + gl_DrawIDARB; }"),
        (Stage::Fragment, "@EXT_control_flow_attributes : enable\nvoid main() { [[unroll, loop]] for (;;) {} }"),
        (Stage::Fragment, "@EXT_control_flow_attributes : enable\nvoid main() { [[loop, peel_count(2)]] for (;;) {} }"),
        (Stage::Fragment, "@ARB_shader_stencil_export : enable\nvoid uncalled() { gl_FragStencilRefARB = 1; }"),
        (Stage::Fragment, "@EXT_debug_printf : enable\nvoid main() { debugPrintfEXT(\"a\\0 and more\"); }"),
        (
            Stage::TessControl,
            "@NV_viewport_array2 : enable\nlayout(vertices = 4) out; out gl_PerVertex { int gl_ViewportMask[]; } gl_out[];",
        ),
        (
            Stage::Fragment,
            "#pragma use_replicated_composites\nlayout(binding = 0, input_attachment_index = 0) uniform subpassInput s; void main() { subpassLoad(s); }",
        ),
        (
            Stage::Compute,
            "@EXT_buffer_reference : enable
            layout(buffer_reference) buffer Queue { int items[]; int tail; };
            layout(push_constant) uniform Arguments { Queue queue; };",
        ),
    ] {
        assert_eq!(messages_of(options("vulkan1.3"), &shader(stage, text)), "", "{text}");
    }
}

#[test]
fn what_cannot_be_written_is_an_error_at_its_line() {
    let mesh = "@EXT_mesh_shader : enable\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;\nvoid main() {";
    let reads_output = format!("{mesh}\nSetMeshOutputsEXT(3, 1);\ngl_MeshVerticesEXT[0].gl_Position *= 2; }}");
    let sets_too_many = format!("{mesh}\nint a = 1;\nSetMeshOutputsEXT(4, 1);\na++; }}");
    for (stage, text, line, words) in [
        (Stage::Mesh, &*reads_output, 6, "reading an output"),
        (Stage::Mesh, &sets_too_many, 6, "more than OutputVertices"),
        (Stage::ClosestHit, "layout(location = 0) out int a;\nvoid main() { a = 1; }", 2, "Output"),
        (
            Stage::Compute,
            "@EXT_spirv_intrinsics : enable\nspirv_instruction(id = 5) void f();\nvoid main() {\nf(); }",
            5,
            "invalid",
        ),
        (
            Stage::Compute,
            "layout(constant_id = 0) const int a = 1;\nlayout(constant_id = 1) const int b = a;",
            3,
            "default",
        ),
        (
            Stage::Compute,
            "struct S { int a, b; };\nlayout(binding = 0) uniform U { layout(offset = 4) int a; layout(offset = 0) S s; };",
            3,
            "lies within",
        ),
        (Stage::Compute, "layout(binding = 0) buffer B { int a[]; };\nvoid main() { a = a; }", 3, "run-time array"),
        (
            Stage::TessControl,
            "layout(vertices = 4) out; patch out P { layout(location = 0) int a[2]; };\nlayout(location = 1) out int b[];",
            3,
            "location 1",
        ),
        (Stage::Fragment, "void main() { float a = gl_FragDepth; }", 2, "DepthReplacing"),
        (Stage::Fragment, "void main() { uint a = gl_HitKindBackFacingMicroTriangleNV; }", 2, "Flat"),
        (Stage::Compute, "layout(binding = 0, r64ui) uniform uimage2D image;", 2, "does not go with `uimage2D`"),
        (Stage::Compute, "@EXT_ray_query : enable\nvoid main() { rayQueryEXT q; q == q; }", 3, "cannot be applied"),
        (Stage::Compute, "int a[];\nvoid main() { a[4294967295u] = 1; }", 3, "-1"),
        (Stage::Compute, "float a[][7];\nvoid main() { a[1e999]; }", 3, "integer"),
        (Stage::Compute, "layout(binding = 0) buffer B { vec4 a[2000000000]; int b; };", 2, "4 GiB"),
        (
            Stage::Compute,
            "layout(binding = 0, std430) buffer B { int a[], b; };\nvoid main() { a[1]; }",
            2,
            "reaches into `b`",
        ),
        (
            Stage::Vertex,
            "layout(location = 0) in vec4 a[];\nlayout(location = 1) in vec4 b;\nvoid main() { a[1]; }",
            3,
            "taken twice",
        ),
        (
            Stage::Vertex,
            "@ARB_gpu_shader_int64 : enable\nlayout(location = 0) out i64vec4 a;\nlayout(location = 1) out int b;",
            4,
            "location 1",
        ),
    ] {
        let said = messages_of(options("vulkan1.3"), &shader(stage, text));
        assert!(said.starts_with(&format!("a:{line}:")) && said.contains(words), "{text}\n{said}");
    }
}

#[test]
fn units_may_not_share_a_location() {
    let first = fragment("#version 460\nlayout(location = 0) in vec2 a;\nvoid main() {}");
    let link = |layout: &str| {
        let second = fragment(&format!("#version 460\nlayout({layout}) in vec2 b;"));
        Compiler::new(options("vulkan1.0")).link(&[first.clone(), second]).map(drop).map_err(|error| error.to_string())
    };
    assert!(link("location = 0, component = 1").unwrap_err().contains("location 0 is taken twice"));
    assert_eq!(link("location = 0, component = 2"), Ok(()));
}

#[test]
fn units_share_their_built_in_outputs() {
    let unit = |function| {
        shader(
            Stage::Vertex,
            &format!("#pragma STDGL invariant(all)\nvoid {function}() {{ gl_Position.x = 1; }} // main("),
        )
    };
    let mut options = options("vulkan1.0");
    options.link.keep_uncalled = true;
    Compiler::new(options).link(&[unit("main"), unit("other")]).unwrap();
}

#[test]
fn the_old_fragment_output_takes_its_location() {
    let text = "#version 330\nlayout(location = 0) out vec4 unused;\nvoid main() { gl_FragColor.x = 1; }";
    let said = messages_of(options("vulkan1.0"), &fragment(text));
    assert!(said.starts_with("a.frag:2:") && said.contains("taken twice"), "{said}");
}

#[test]
fn the_memory_model_is_asked_for_at_a_place() {
    let matrix = "@KHR_cooperative_matrix : enable\nvoid main() {\ncoopmat<float, 3, 8, 8, 0> m; }";
    for (text, line) in [("\n#pragma use_vulkan_memory_model", 3), (matrix, 4)] {
        let said = messages_of(options("vulkan1.0"), &shader(Stage::Compute, text));
        assert!(said.starts_with(&format!("a:{line}:")) && said.contains("Vulkan 1.1"), "{said}");
    }
}

#[test]
fn an_array_is_copied_at_its_specialized_length() {
    let array =
        "layout(constant_id = 0) const int N = 2;\nlayout(binding = 0) buffer B { int a[N]; };\nint b[N], c[N];";
    let passed = shader(Stage::Compute, &format!("{array}\nvoid f(int p[N]) {{}}\nvoid main() {{ f(a); }}"));
    let tests = instructions(options("vulkan1.0"), &passed, &["OpULessThan", "OpCompositeExtract"]);
    assert!(tests.lines().count() == 1 && tests.ends_with(" %N\n"), "{tests}");

    let built = "struct S { int d[N]; }; void f(S s) {}\nvoid main() { f(S(a)); }";
    let said = messages_of(options("vulkan1.0"), &shader(Stage::Compute, &format!("{array}\n{built}")));
    assert!(said.starts_with("a:6:") && said.contains("as a loop"), "{said}");
}

#[test]
fn lines_are_those_of_the_text_that_the_module_holds() {
    let mut options = options("vulkan1.3");
    options.module.debug = Some(DebugLevel::SymbolsAndText);
    let lines = instructions(options, &shader(Stage::Compute, "#line 70\nvoid main() { int a = 1; }"), &["DebugLine"]);
    assert!(!lines.is_empty() && lines.lines().all(|line| line.contains("%uint_3 %uint_3")), "{lines}");
}
