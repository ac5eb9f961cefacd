//! Asks about a small module, changes it, and damages it.

use spirant::spirv::translation::Language;
use spirant::spirv::{self, Module};
use spirant::{Compiler, Source, Stage};
use spirant_cross::{Category, Resource, Shader, default_options};
use spirant_spirv::{Decoration, ExecutionMode};

const GROUPED: &str = r#"
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %Block "Block"
    OpName %first "first"
    OpName %second "second"
    OpDecorate %group DescriptorSet 3
    %group = OpDecorationGroup
    OpGroupDecorate %group %first %second
    OpDecorate %first Binding 0
    OpDecorate %second Binding 1
    OpDecorate %Block BufferBlock
    OpMemberDecorate %Block 0 Offset 8
    OpDecorate %array ArrayStride 4
    OpDecorate %count SpecId 5
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %int = OpTypeInt 32 1
    %count = OpSpecConstant %int 3
    %square = OpSpecConstantOp %int IMul %count %count
    %array = OpTypeArray %int %square
    %Block = OpTypeStruct %array
    %pointer = OpTypePointer Uniform %Block
    %first = OpVariable %pointer Uniform
    %second = OpVariable %pointer Uniform
    %main = OpFunction %void None %action
    %start = OpLabel
    OpReturn
    OpFunctionEnd
"#;

const SEPARATE: &str = "#version 450
    #extension GL_EXT_samplerless_texture_functions : require
    struct Lamp { mat2 turn; vec3 tint; };
    layout(binding = 0) uniform texture2D image;
    layout(binding = 1) uniform sampler taps;
    layout(binding = 2) uniform Scene { vec4 unused; Lamp lamps[2]; };
    layout(location = 1) in vec2 uv[2];
    layout(location = 0) out vec4 color;
    vec4 tap(texture2D from) { return texture(sampler2D(from, taps), lamps[1].turn * uv[0]); }
    void main() { color = tap(image) + texelFetch(image, ivec2(gl_FragCoord.xy), 0); }";

fn assembled() -> Vec<u32> {
    let mut options = spirv::AssembleOptions::default();
    options.version = Some(spirv::Version::V1_0);
    spirv::assemble(GROUPED.as_bytes(), options).unwrap()
}

fn compiled() -> Vec<u32> {
    Compiler::default().compile(&Source::new(Stage::Fragment, "a.frag", SEPARATE)).unwrap().words().into()
}

fn shader(words: Vec<u32>) -> Shader {
    Shader::new(Module::from_vec(words).unwrap()).unwrap()
}

#[test]
fn buffers_that_share_a_type_go_by_their_variables() {
    let names: Vec<_> = shader(assembled()).resources(None).into_iter().map(|resource| resource.name).collect();
    assert_eq!(names, ["first", "second"]);
}

#[test]
fn a_size_follows_a_constant_that_is_set() {
    let mut shader = shader(assembled());
    let block = shader.resources(None)[0].element;
    assert_eq!(shader.struct_size(block), Some(8 + 4 * 9));
    let count = shader.specializations().next().unwrap().id;
    assert!(shader.set_bits(count, 5));
    assert_eq!(shader.struct_size(block), Some(8 + 4 * 25));
}

#[test]
fn changes_reach_the_translation_and_not_a_copy() {
    let original = shader(assembled());
    let mut shader = original.clone();
    let second = shader.resources(None)[1].id;
    shader.decorate(second, Decoration::DescriptorSet, 4);
    shader.set_name(second, "other");
    shader.set_execution_mode(ExecutionMode::LocalSize, Some([8, 2, 1]));
    let text = shader.translate(default_options(Language::VulkanGlsl(450))).unwrap().text;
    for expected in ["set = 3, binding = 0", "set = 4, binding = 1", "buffer other", "local_size_x = 8"] {
        assert!(text.contains(expected), "{text}");
    }
    assert_eq!(original.decoration(second, Decoration::DescriptorSet), Some(3));
}

#[test]
fn each_pair_becomes_a_resource_that_can_be_named_and_bound() {
    let mut shader = shader(compiled());
    shader.add_dummy_sampler().unwrap();
    shader.combine_samplers().unwrap();
    let [sampled, fetched] = shader.combined_samplers().try_into().unwrap();
    let spirant_cross::CombinedSampler { id, image, sampler } = sampled;
    assert_eq!([shader.name(image), shader.name(sampler.unwrap())], ["image", "taps"]);
    assert_eq!((fetched.image, fetched.sampler), (image, None));
    assert_eq!(shader.category_of(id), Some(Category::SampledImage));

    shader.set_name(id, "both");
    shader.decorate(id, Decoration::Binding, 6);
    let text = shader.translate_joined(default_options(Language::Glsl(450))).unwrap().text;
    assert!(text.contains("layout(binding = 6) uniform sampler2D both;"), "{text}");
}

#[test]
fn uses_are_found_through_calls() {
    let shader = shader(compiled());
    let block = shader.resources(None).into_iter().find(|resource| resource.name == "Scene").unwrap();
    let ranges: Vec<_> = shader.active_ranges(block.id).unwrap().iter().map(|one| (one.offset, one.size)).collect();
    assert_eq!(ranges, [(16, 96)]);
    let are_active = [0, 1, 2, 3].map(|location| shader.is_location_active(Category::Input, location).unwrap());
    assert_eq!(are_active, [false, true, true, false]);
}

/// Each operand in turn becomes each of a few numbers, among which are the instruction's other words.
#[test]
fn no_question_about_a_damaged_module_panics() {
    let mut answered = 0;
    for words in [assembled(), compiled()] {
        for at in 5..words.len() {
            for value in [0, 2, u32::MAX, words[at - 1], words[at - 2], words[at] + 1] {
                let mut damaged = words.clone();
                damaged[at] = value;
                let Ok(shader) = Module::from_vec(damaged).and_then(Shader::new) else { continue };
                answered += usize::from(shader.reflection_json().is_ok());
                _ = (shader.built_in_resources(None), shader.active_built_ins(), shader.execution_modes());
                _ = shader.is_location_active(Category::Input, 0);
                for Resource { id, element, .. } in shader.resources(None) {
                    _ = (shader.active_ranges(id), shader.struct_size_with(element, 2));
                }
            }
        }
    }
    assert!(answered > 1000);
}
