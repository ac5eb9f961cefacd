//! Relaxed Vulkan rules, and textures that are combined with their samplers.

use spirant::glsl::Backing;
use spirant::{Options, Target};

use crate::{fragment, instructions, messages};

fn relaxed() -> Options {
    let mut options = Options::default().target(Target::default().relaxed(true)).clone();
    options.link.mapping.auto_bindings = true;
    options
}

fn shader(globals: &str, value: &str) -> String {
    format!("#version 460\nlayout(location = 0) out vec4 color; {globals}\nvoid main() {{ color = vec4({value}); }}")
}

#[track_caller]
fn check(options: Options, globals: &str, value: &str, words: &[&str], expected: &[&str]) {
    let found = instructions(options, &fragment(&shader(globals, value)), words);
    let mut found = Vec::from_iter(found.lines());
    found.sort_unstable();
    assert_eq!(found, expected);
}

#[test]
fn loose_uniforms_share_a_block() {
    let members = [r#"OpMemberName %gl_DefaultUniformBlock 0 "a""#, r#"OpMemberName %gl_DefaultUniformBlock 1 "b""#];
    check(relaxed(), "uniform float a; uniform vec3 b; uniform float a;", "a, b", &["OpMemberName"], &members);
    let conflict = shader("uniform float a; uniform int a;", "0");
    assert_eq!(messages(relaxed(), &conflict), "a.frag:2:67: error: `a` has been declared with type `float`\n");
}

#[test]
fn options_name_and_place_the_block() {
    let mut options = relaxed();
    options.glsl.relaxed_blocks.uniforms = Some(("Globals".into(), 2, 3));
    let place = ["OpDecorate %_ Binding 3", "OpDecorate %_ DescriptorSet 2"];
    check(options.clone(), "uniform float a;", "a", &["OpDecorate %_ "], &place);
    options.glsl.relaxed_blocks.backings.push(("Globals".into(), Backing::PushConstant));
    check(options, "uniform float a;", "a", &["%_ = "], &["%_ = OpVariable %_ptr_PushConstant_Globals PushConstant"]);
}

#[test]
fn counters_are_integers_in_a_buffer_for_each_binding() {
    let counters = "layout(binding = 0) uniform atomic_uint a; layout(binding = 4) uniform atomic_uint b;";
    let members = [r#"OpMemberName %gl_AtomicCounterBlock_0 0 "a""#, r#"OpMemberName %gl_AtomicCounterBlock_4 0 "b""#];
    check(relaxed(), counters, "atomicCounterIncrement(a) + atomicCounterDecrement(b)", &["OpMemberName"], &members);
}

const LIGHTS: &str = "struct Light { float power; sampler2D maps[2]; }; uniform Light lights[1]; uniform int i;";

#[test]
fn samplers_leave_their_structs() {
    let globals = format!("{LIGHTS} vec4 lit(Light light) {{ return texture(light.maps[1], vec2(light.power)); }}");
    let names = [r#"OpName %light_maps_1_ "light.maps[1]""#, r#"OpName %lights_0__maps_1_ "lights[0].maps[1]""#];
    check(relaxed(), &globals, "lit(lights[0]) + texture(lights[0].maps[1], vec2(0))", &["maps[1]"], &names);
}

#[test]
fn a_sampler_in_a_struct_takes_only_constant_indices() {
    let message = messages(relaxed(), &shader(LIGHTS, "texture(lights[0].maps[i], vec2(0))"));
    assert!(message.ends_with("`lights[0].maps[...]` can be reached only through constant indices\n"), "{message}");
}

#[test]
fn textures_take_the_place_of_samplers() {
    let mut options = Options::default();
    options.glsl.auto_sampled_textures = true;
    let globals = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;
        vec4 f(texture2D a, sampler b) { return texture(sampler2D(a, b), vec2(0)); }";
    check(options, globals, "f(t, s)", &["Binding", "OpTypeSampler", "OpSampledImage"], &["OpDecorate %t Binding 0"]);
}
