//! SkSL: what is accepted, what is said about the rest, and the interface of the modules.

use spirant::spirv::{self, Goal};
use spirant::{Compiler, Options, Source, Target};

use crate::{instructions, messages_of};

fn source(extension: &str, text: &str) -> Source {
    Source::named(&format!("a.{extension}"), text).unwrap()
}

/// Checks the messages about a program, without their places.
#[track_caller]
fn check(extension: &str, text: &str, expected: &[&str]) {
    let mut options = Options::default();
    options.module.validate = true;
    let messages = messages_of(options, &source(extension, text));
    let messages: Vec<_> = messages.lines().map(|line| line.split_once("error: ").unwrap().1).collect();
    assert_eq!(messages, expected, "{text}");
}

/// The set, binding and name of each descriptor, and the offsets of its members.
fn interface(extension: &str, text: &str) -> Vec<String> {
    let compiled = Compiler::default().compile(&source(extension, text)).unwrap();
    let reflection = spirv::reflect(&spirv::Module::from_words(compiled.words()).unwrap()).unwrap();
    let describe = |binding: &spirv::reflection::Binding| {
        let what = match binding.ty.element {
            spirv::reflection::Element::Struct { index } => {
                let members = reflection.structs[index].members.iter();
                members.map(|member| format!(" {}@{}", member.name, member.offset.unwrap())).collect()
            }
            _ => format!(" {}", binding.name),
        };
        format!("{}.{}{what}", binding.set, binding.binding)
    };
    reflection.bindings.iter().map(describe).collect()
}

#[test]
fn the_example_effects_compile_with_and_without_optimization() {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/effects")).unwrap();
    let sources: Vec<_> = entries.map(|entry| Source::read(entry.unwrap().path()).unwrap()).collect();
    assert!(sources.len() >= 10);
    for (source, goal) in sources.iter().flat_map(|source| [(source, None), (source, Some(Goal::Speed))]) {
        let mut options = Options::default();
        (options.module.validate, options.module.optimize) = (true, goal.map(Into::into));
        options.module.debug = Some(spirant::DebugLevel::SymbolsAndText);
        assert_eq!(messages_of(options, source), "");
    }
}

#[test]
fn constants_are_folded() {
    for truth in [
        "float(7 / 2) == 3",
        "half2(1, 2).0y1x == half4(0, 2, 1, 1)",
        "float4(float2x2(1, 2, 3, 4) * float2x2(2)) == float4(2, 4, 6, 8)",
        "int[3](4, 5, 6)[2] == 6",
        "saturate(float2(-1, 3)) == float2(0, 1)",
        "uint(4294967295) == ~uint(0) && -2147483648 < 0x10 - 020",
        "sk_Caps.integerSupport",
    ] {
        check("sksl", &format!("void main() {{ int holds[({truth}) ? 1 : 0]; }}"), &[]);
    }
}

#[test]
fn the_rules_of_gpu_programs() {
    for (body, expected) in [
        ("half h = 1; float f = h; h = f;", "`=` does not take `half` and `float`"),
        ("int i; float f = i;", "expected `float`, found `int`"),
        ("short s = 32768;", "32768 does not fit in `short`"),
        ("half3 v = half3(half4(1));", "`half3` cannot be made from `half4`; use '.xyz' instead"),
        ("half4 v; v.xx = half2(1);", "this writes a component twice"),
        ("half4 v; v.xg;", "`xg` mixes sets of component names"),
        ("float x; float2(x) / float2(x, 0);", "this divides by zero"),
        ("int a[2]; a[2];", "`int[2]` has no element 2"),
        ("sin(true);", "no form of `sin` takes (bool)"),
        ("for (;;) switch (1) { default: continue; }", "`continue` cannot leave a `switch`"),
        ("const int x = missing; x + x;", "cannot find `missing` in this scope"),
        ("int double;", "the name `double` is reserved"),
        ("int x = 1 1;", "expected `;`, found `1`"),
    ] {
        check("sksl", &format!("void main() {{ {body} }}"), &[expected]);
    }
    check("sksl", "int f(bool b) { if (b) return 1; } void main() {}", &["`f` may end without returning a value"]);
    check("sksl", "int f() { switch (1) { case 0: break; case 1: return 1; } } void main() {}", &[]);
    check("sksl", "void f() { f(); } void main() {}", &["`void f()` calls itself"]);
    check("sksl", "uniform Missing m; void main() {}", &["cannot find the type `Missing`"]);
    check(
        "sksl",
        "struct S { int x; layout(offset = 0) int y; }; void main() {}",
        &["the offset of `y` must be at least 4"],
    );
    check(
        "sksl",
        "layout(offset = 4) uniform float2 v; void main() {}",
        &["the offset of `v` must be a multiple of 8"],
    );
    check("compute", "void main() {}", &["the program lacks `layout(local_size_x = N) in;`"]);
}

#[test]
fn version_300_lifts_the_rules_of_es2() {
    for (body, expected) in [
        ("while (p.x > 0) p.x--;", "a while loop needs `#version 300`"),
        ("int(p.x) % 2;", "`%` needs `#version 300`"),
        ("uint u;", "the type `uint` needs `#version 300`"),
        ("p[int(p.x)];", "an index that is not made of constants and loop indices needs `#version 300`"),
        ("for (int i = 0; i < 2; i++) i++;", "without `#version 300`, the body of a loop cannot write its index"),
        ("for (int i = 0; i != 3; i += 2) {}", "without `#version 300`, a loop must end in fewer than 100000 rounds"),
    ] {
        let text = format!("half4 main(float2 p) {{ {body} return p.xy01; }}");
        check("rts", &text, &[expected]);
        check("rts", &format!("#version 300\n{text}"), &[]);
    }
}

#[test]
fn every_blend_function_compiles() {
    let calls = "blend_hue(c, c) + blend_soft_light(c, c) + blend_color_dodge(c, c) + blend_color_burn(c, c) \
        + blend_overlay(1, c, c) + blend_lighten(c, c) + blend_porter_duff(c, c, c) + unpremul(c) \
        + half(coverage_bias(cross_length_2d(perp(c.xy), proj(c.xyz))))";
    // The program's own names do not reach into the library.
    check("sksl", &format!("uniform half4 c, s, d; half4 main() {{ half min; return {calls}; }}"), &[]);
    check("sksl", "half4 blend_src(half4 a, half4 b) { return a; }", &["`blend_src` is built in for these parameters"]);
}

#[test]
fn a_runtime_effect_has_a_block_and_a_texture_for_each_child() {
    let text = "uniform shader a; uniform float t; uniform shader b; uniform half3 c;
        half4 main(float2 p) { return a.eval(p) * b.eval(p * t) * fromLinearSrgb(toLinearSrgb(c)).rgb1; }";
    assert_eq!(interface("rts", text), ["0.0 t@0 c@16", "0.1 a", "0.2 b"]);
    assert_eq!(
        interface("rtb", "half4 main(half4 s, half4 d) { return s * d; }"),
        ["0.1 sk_Source", "0.2 sk_Destination"]
    );
}

#[test]
fn the_flip_uniform_is_there_only_if_it_is_read() {
    let reads = "half4 f() { return half4(sk_FragCoord) + dFdy(sk_Clockwise ? 1 : half(0)); }";
    let program = |head: &str, body: &str| interface("sksl", &format!("{head} {reads} void main() {{ {body} }}"));
    assert_eq!(program("uniform half u;", ""), ["0.0 u@0"]);
    assert_eq!(program("uniform half u;", "f();"), ["0.0 u@0 u_skRTFlip@16384"]);
    assert_eq!(program("layout(binding = 3) uniform B { half u; };", "f();"), ["0.3 u@0 u_skRTFlip@16384"]);
    assert_eq!(program("/*#pragma settings NoRTFlip*/", "f();"), [""; 0]);
}

#[test]
fn samplers_are_split_for_webgpu() {
    let text = "layout(webgpu, set = 1, texture = 2, sampler = 3) sampler2D s;
        half4 f(sampler2D from) { return sample(from, float2(0)); } half4 main() { return f(s); }";
    assert_eq!(interface("sksl", text), ["1.2 s_texture", "1.3 s_sampler"]);
}

#[test]
fn compute_programs_have_atomics_and_work_group_memory() {
    let text = "layout(local_size_x = 16, local_size_y = 2) in;
        layout(binding = 0) buffer B { IndirectDispatchArgs next; uint rest[]; };
        workgroup atomicUint count;
        uint first(uint[] array) { return array[0]; }
        void main() { next = IndirectDispatchArgs(int(atomicAdd(count, first(rest))), 1, 1); }";
    let found = instructions(Options::default(), &source("compute", text), &["LocalSize", "OpAtomic"]);
    assert!(found.contains("LocalSize 16 2 1") && found.contains("%count %int_2 %uint_0"), "{found}");
}

#[test]
fn a_vertex_program_ends_by_adjusting_its_position() {
    let text = "uniform float4 sk_RTAdjust; void main() { sk_Position = float4(sk_VertexID); }";
    assert_eq!(instructions(Options::default(), &source("vert.sksl", text), &["OpFMul"]).lines().count(), 2);
}

#[test]
fn what_has_no_spirv_is_refused_by_name_but_can_be_checked() {
    for (extension, text, what) in [
        ("mfrag", "struct Varyings { float2 p; }; float2 main(const Varyings v) { return v.p; }", "a mesh program"),
        (
            "rtcf",
            "uniform colorFilter f; half4 main(half4 c) { return f.eval(c); }",
            "a call of a child of type 'colorFilter'",
        ),
        ("sksl", "in float x; void main() {}", "an input or output without a location"),
    ] {
        check(extension, text, &[&format!("{what} cannot be compiled to SPIR-V")]);
        let mut options = Options::default();
        options.target(Target::NONE);
        assert_eq!(messages_of(options, &source(extension, text)), "");
    }
}

#[test]
fn an_interface_that_vulkan_forbids_is_refused_even_without_validation() {
    let mut options = Options::default();
    options.module.validate = false;
    let messages =
        messages_of(options, &source("sksl", "layout(location = 0) out half4 z; half4 main() { return z; }"));
    assert!(messages.contains("location 0 is taken twice"), "{messages}");
}

#[test]
fn an_index_that_turns_out_constant_and_out_of_range_leaves_the_module_valid() {
    for value in ["a[(i, -1)]", "a[i = -1]", "(m + m)[i = 5][0]"] {
        check("sksl", &format!("half a[4]; half2x2 m; half4 main() {{ int i; return half4({value}); }}"), &[]);
    }
}

#[test]
fn a_loop_to_a_float_stops_when_it_is_past_it() {
    let text = "half4 main(float2 p) { for (float i = 0; i != 1; i += 0.1) p++; return p.xy01; }";
    assert_eq!(instructions(Options::default(), &source("rts", text), &["OpFOrdLessThan"]).lines().count(), 1);
}

#[test]
fn the_signature_of_main_makes_an_effect_of_a_file_whose_name_leaves_that_open() {
    let words = |extension, text| Compiler::default().compile(&source(extension, text)).unwrap().words().to_vec();
    for (kind, text) in [
        ("rts", "uniform float2 size; half4 main(float2 p) { return half4(p / size, 0, 1); }"),
        ("rts", "// void main() {}\nstruct S { half4 main; }; vec4 main(in vec2 p) { return p.xy01; }"),
        ("rtcf", "half4 main(half4 color) { return color.bgra; }"),
        ("rtb", "float4 main(half4 source, float4 destination) { return source * destination; }"),
    ] {
        assert_eq!(words("sksl", text), words(kind, text), "{text}");
        assert_eq!(words("AGSL", text), words(kind, text), "{text}");
    }
    let reads_position = |extension, text| instructions(Options::default(), &source(extension, text), &["BuiltIn"]);
    assert!(reads_position("sksl", "half4 main(float2 p) { return half4(p.xy01); }").contains("FragCoord"));
    assert_eq!(reads_position("frag.sksl", "half4 main(float2 p) { return half4(p.xy01); }"), "");
    check("sksl", "/* half4 main(float2 p) */ half4 main() { while (true) discard; return half4(1); }", &[]);
}

#[test]
fn an_output_has_an_index_only_for_dual_source_blending() {
    let indices = |extension, text| instructions(Options::default(), &source(extension, text), &["Index"]);
    assert_eq!(indices("rts", "half4 main(float2 p) { return p.xy01; }"), "");
    assert_eq!(indices("sksl", "void main() { sk_FragColor = half4(1); }"), "");
    let both =
        "/*#pragma settings DualSourceBlending*/ void main() { sk_FragColor = sk_SecondaryFragColor = half4(1); }";
    assert_eq!(indices("sksl", both), "OpDecorate %sk_FragColor Index 0\nOpDecorate %sk_SecondaryFragColor Index 1\n");
}
