//! The rules of the language: what is accepted, what is said about what is not, and what constants come to.

use spirant::{Options, Source, Stage};

use crate::{instructions, messages_of};

fn shader(stage: Stage, head: &str, text: &str) -> Source {
    Source::new(stage, "a", &*format!("#version {head}\n{text}"))
}

/// Each case is a shader after its `#version` line, and its messages without their places.
#[track_caller]
fn check(stage: Stage, head: &str, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let main = if text.contains("main(") { "" } else { "\nvoid main() {}" };
        let all = messages_of(Options::default(), &shader(stage, head, &format!("{text}{main}")));
        let found: Vec<_> = all.lines().map(|line| line.splitn(3, ": ").last().unwrap()).collect();
        assert_eq!(found.join("\n"), expected, "in {text}");
    }
}

#[track_caller]
fn check_statements(cases: &[(&str, &str)]) {
    for &(statements, expected) in cases {
        let text = format!("int i; uint u; float f; bool b; vec3 v; mat2x3 m; void main() {{ {statements} }}");
        check(Stage::Fragment, "460", &[(&text, expected)]);
    }
}

#[test]
fn operators_take_the_types_that_fit() {
    check_statements(&[
        ("f = i + u; u = i; v = m * vec2(1); v.xy = v * m; v *= i; u <<= i; i = ~i % 3;", ""),
        ("i = f;", "expected `int`, found `float`"),
        ("v = v * m;", "expected `vec3`, found `vec2`"),
        ("m * v;", "`*` cannot be applied to `mat2x3` and `vec3`"),
        ("v < v;", "`<` cannot be applied to `vec3` and `vec3`"),
        ("f % 2;", "`%` cannot be applied to `float` and `int`"),
        ("b = !i;", "`!` cannot be applied to `int`"),
        ("f *= v;", "`*=` cannot be applied to `float` and `vec3`"),
        ("b ? v : f;", "`?:` cannot be applied to `vec3` and `float`"),
    ]);
}

#[test]
fn only_places_are_written() {
    check_statements(&[
        ("v.zx = vec2(1); m[1].y++; v.yx.x = 1;", ""),
        ("v.xx = vec2(1);", "a swizzle that repeats a component cannot be written to"),
        ("(i + 1)++;", "this expression cannot be written to"),
        ("gl_FragCoord.x = 1;", "cannot write to `gl_FragCoord`: it is an input"),
        ("const float c = f; c = 1;", "cannot write to `c`: it is constant"),
    ]);
}

#[test]
fn parts_exist() {
    check_statements(&[
        ("v[3];", "index 3 is out of range: the vector has length 3"),
        ("m[-1];", "index -1 is negative"),
        ("v[f];", "expected an integer, found `float`"),
        ("v.w;", "`w` names a component past the 3 that the value has"),
        ("v.xg;", "`xg` mixes names from `xyzw`, `rgba` and `stpq`"),
        ("i = v.length;", "`length` is a method: write `length()`"),
        ("struct S { int length; } s; i = s.length + m.length();", ""),
    ]);
}

#[test]
fn constructors_use_all_their_arguments() {
    check_statements(&[
        ("vec4(v, i); vec2(v); mat3(m); ivec4(mat2(f)); int[](i, 2); float[][2](float[](f, i));", ""),
        ("vec4(v);", "too few components for `vec4`"),
        ("vec3(v, f);", "too many arguments for `vec3`"),
        ("int[3](1, 2);", "`int[3]` takes one argument for each element"),
        ("struct S { int a; }; S(f);", "argument 1 should be `int`, but is `float`"),
        ("vec2 w = { 1, 2, 3 };", "`vec2` has 2 components, but the list has 3 values"),
    ]);
}

#[test]
fn control_flow_is_well_placed() {
    check_statements(&[
        ("switch (i) { case 1: case 2: break; default: f = 1; } for (;;) { continue; } while (bool c = b) {}", ""),
        ("break;", "`break` is outside any loop or `switch`"),
        ("if (i) {}", "expected `bool`, found `int`"),
        ("switch (i) { case 1: break; case 1: break; }", "this value already has a `case`"),
        ("switch (i) { case 1: { case 2: break; } }", "`case` must stand directly in the body of its `switch`"),
        ("for (int k;;) { int k; }", "`k` is already declared in this scope"),
        ("return 1;", "a `void` function returns no value"),
    ]);
}

#[test]
fn declarations_follow_their_storage() {
    #[rustfmt::skip]
    check(Stage::Fragment, "460", &[
        ("float a[]; float a[3]; const int n[] = { 1, 2 }; float b[n[1]];", ""),
        ("in vec2 uv;", "`uv` needs `layout(location = ...)`"),
        ("layout(location = 0) in int id;", "`int` cannot be interpolated, so it must be `flat`"),
        ("layout(location = 0) in mat2 a; layout(location = 1) in float b;", "location 1 is already taken"),
        ("layout(location = 0) in vec2 a; layout(location = 0, component = 2) in vec2 b;", ""),
        ("uniform float time;", "in Vulkan the uniform `time` must be a member of a block"),
        ("sampler2D s;", "`s` is of type `sampler2D`, so it must be a uniform or a parameter"),
        ("const int c;", "the constant `c` needs a value"),
        ("float z[0];", "the size of an array must be at least 1"),
        ("flat float unused; void main() { unused = 1; }", ""),
        ("int f(); float f();", "`f` was declared with these parameters and another result"),
        ("void[2] f() {}", "`f` cannot be of type `void`"),
    ]);
}

#[test]
fn members_of_blocks_have_room() {
    #[rustfmt::skip]
    check(Stage::Compute, "460", &[
        ("layout(binding = 0, std430) buffer B { layout(offset = 16) vec4 a; layout(offset = 0) float b; };", ""),
        ("layout(binding = 0, std430) buffer B { layout(offset = 4) vec2 a; };", "offset 4 is not a multiple of this member's alignment, 8"),
        ("layout(binding = 0) buffer B { vec4 a; layout(offset = 12) float b; };", "`b` at offset 12 lies within `a`"),
        ("layout(binding = 0) uniform U { sampler2D s; };", "`s` is in a block, which cannot hold a sampler, image, or atomic_uint type"),
    ]);
}

#[test]
fn essl_is_stricter() {
    #[rustfmt::skip]
    check(Stage::Fragment, "310 es", &[
        ("float f;", "`float` needs a precision: qualify it, or declare `precision mediump float;`"),
        ("precision lowp float; float f = 1;", "expected `float`, found `int`"),
        ("int a[];", "this array needs a size"),
        ("int filter;", "`filter` is a reserved word in this version"),
    ]);
}

#[test]
fn what_vulkan_lacks_is_an_error() {
    #[rustfmt::skip]
    check(Stage::Fragment, "460", &[
        ("layout(binding = 0) uniform sampler2DRect s;", "Vulkan has no rectangle textures, so no `sampler2DRect`"),
        ("layout(binding = 0) uniform sampler2D s[2][2];", "Vulkan binds arrays of resources, but no arrays of arrays"),
        ("layout(pixel_center_integer) in vec4 gl_FragCoord;", "in Vulkan the centre of a pixel is always at a half, so there is no `pixel_center_integer`"),
    ]);
}

#[test]
fn each_mistake_is_reported_once() {
    #[rustfmt::skip]
    check(Stage::Fragment, "460", &[
        ("void main() { int a = lost + 1.0; a = lost * a; a = gone; }", "cannot find `lost` in this scope\ncannot find `gone` in this scope"),
        ("void main() { vec2 a = 1 +; a.x = 1; a.z; }", "expected an expression, found `;`\n`z` names a component past the 2 that the value has"),
        ("void main() { Vec3 a = vec3(1); a.z = 2; }", "cannot find the type `Vec3` in this scope"),
        ("struct S { int a }; void main() { S s; s.a = 1; }", "expected `,` or `;`, found `}`"),
        ("void main() { if (true {} else {} int i = 1.5; }", "expected `)` or `,`, found `{`\nexpected `int`, found `float`"),
    ]);
}

#[test]
fn constants_are_folded_by_the_specification() {
    let conditions = [
        "(uvec2(1, 2) == uvec2(1, 2)) == true",
        "(1ul << 40) % 1000ul == 776ul",
        "(mat2(1, 2, 3, 4) * vec2(1, 1)).y == 6.0",
        "mat3(mat2(2))[2][2] == 1.0 && mat3(mat2(2))[1][1] == 2.0",
        "-7 / 2 == -3 && 1u - 2u == 0xFFFFFFFFu && int(-1.9) == -1",
        "S(1, vec2[](vec2(2), vec2(3, 4))).b[1].yx.x == 4.0",
        "uint64_t(Pointer(uint64_t(32)) + 2) == 64ul",
    ];
    let head = "460\n#extension GL_ARB_gpu_shader_int64 : enable\n#extension GL_EXT_buffer_reference2 : enable
        struct S { int a; vec2 b[2]; }; layout(buffer_reference) buffer Pointer { int x; };";
    for condition in conditions {
        check(Stage::Compute, head, &[(&format!("int holds[{condition} ? 1 : -1];"), "")]);
    }
}

#[test]
fn precision_flows_up_and_then_down() {
    let text =
        "precision mediump float; layout(location = 0) in highp float wide; layout(location = 1) in float narrow;
        layout(location = 0) out float result; void main() { result = narrow * 2.0; result = wide + narrow; }";
    let source = shader(Stage::Fragment, "320 es", text);
    let code = instructions(Options::default(), &source, &["OpFMul", "OpFAdd"]);
    let relaxed = instructions(Options::default(), &source, &["RelaxedPrecision"]);
    let is_relaxed = |line: &str| relaxed.contains(&format!("{} ", line.split(' ').next().unwrap()));
    assert_eq!(code.lines().map(is_relaxed).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn conditions_on_specialization_constants_branch_as_glslang_does() {
    let text = "#version 450
        layout(constant_id = 0) const bool B = true;
        void main() { bool b = (B && bvec2(B)[1]) && (B && bvec2(B)[0]); }";
    let found = crate::instructions(Default::default(), &crate::fragment(text), &["OpPhi", "LogicalAnd"]);
    assert_eq!((found.matches("OpPhi").count(), found.lines().count()), (3, 3), "{found}");
}

#[test]
fn only_the_khr_extension_asks_for_a_derivative_group() {
    let text = "#extension GL_NV_compute_shader_derivatives : require\nshared float f; void main() { f = dFdx(f); }";
    check(Stage::Compute, "460", &[(text, "")]);
}

#[test]
fn a_library_has_no_entry_point() {
    let mut options = Options::default();
    options.glsl.compile_only = true;
    let messages = messages_of(options, &shader(Stage::Compute, "460", "void main() {}"));
    assert!(messages.contains("a library cannot export the entry point `main`"), "{messages}");
}

#[test]
fn only_glslang_refuses_a_function_that_hides_a_built_in() {
    let text = "float abs(float x) { return x; } void main() { abs(1.0); }";
    check(Stage::Fragment, "460", &[(text, "")]);
    let mut options = Options::default();
    options.glsl.compatibility = spirant::glsl::Compatibility::Glslang;
    assert!(messages_of(options, &shader(Stage::Fragment, "460", text)).contains("precision"));
}

#[test]
fn only_functions_take_attributes_among_the_globals() {
    let enabled = "#extension GL_EXT_maximal_reconvergence : enable\n[[maximally_reconverges]]";
    let refuses = |text| {
        messages_of(Options::default(), &shader(Stage::Compute, "460", &format!("{enabled} {text}")))
            .contains("attributes")
    };
    assert!(refuses("int a; void main() {}") && refuses("layout(local_size_x = 1) in; void main() {}"));
    assert!(!refuses("void main() {}"));
}
