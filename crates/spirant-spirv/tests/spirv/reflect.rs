use spirant_spirv::Limit;
use spirant_spirv::read::Module;
use spirant_spirv::reflect::{DescriptorKind, Element, Reflection, reflect};

use crate::{RESOURCES, words};

fn reflection(source: &str) -> Reflection {
    reflect(&Module::from_words(&words(source)).unwrap()).unwrap()
}

#[test]
fn table() {
    insta::assert_snapshot!(reflection(RESOURCES));
}

#[test]
fn images_get_their_descriptor_kind() {
    for (image, name, kind) in [
        ("2D 0 0 0 2 Rgba8", "image2D", DescriptorKind::StorageImage),
        ("Cube 0 1 0 1 Unknown", "textureCubeArray", DescriptorKind::SampledImage),
        ("Buffer 0 0 0 1 Unknown", "textureBuffer", DescriptorKind::UniformTexelBuffer),
        ("Buffer 0 0 0 2 R32f", "imageBuffer", DescriptorKind::StorageTexelBuffer),
        ("SubpassData 0 0 1 2 Unknown", "subpassInputMS", DescriptorKind::InputAttachment),
    ] {
        let reflection = reflection(&format!(
            "OpDecorate %v Binding 0 %f = OpTypeFloat 32 %i = OpTypeImage %f {image} %all = OpTypeRuntimeArray %i
             %p = OpTypePointer UniformConstant %all %v = OpVariable %p UniformConstant"
        ));
        let binding = &reflection.bindings[0];
        assert_eq!((binding.ty.name.as_str(), binding.kind, binding.count), (name, kind, None));
    }
}

#[test]
fn an_array_of_itself_is_opaque() {
    let source =
        "OpDecorate %v Binding 0 %a = OpTypeRuntimeArray %a %p = OpTypePointer Uniform %a %v = OpVariable %p Uniform";
    assert_eq!(reflection(source).bindings[0].ty.element, Element::Opaque);
}

#[test]
fn a_reflection_has_a_limit() {
    let block = |member: &str| {
        format!(
            "OpDecorate %v Binding 0 {member} %s = OpTypeStruct{} %p = OpTypePointer Uniform %s %v = OpVariable %p Uniform",
            " %member".repeat(5000)
        )
    };
    let long_name = format!("OpName %member \"{}\" %member = OpTypeStruct", "n".repeat(100_000));
    for member in [&long_name, "%member = OpTypeRuntimeArray %member"] {
        assert_eq!(reflect(&Module::from_words(&words(&block(member))).unwrap()), Err(Limit::REFLECTION_BYTES.into()));
    }
}

#[test]
fn a_literal_with_a_variables_number_does_not_use_it() {
    // Ids are numbered as they are first mentioned, so %unused is 2.
    let reflection = reflection(
        r#"OpEntryPoint GLCompute %main "main" OpDecorate %unused Binding 0 OpDecorate %used Binding 1
        %void = OpTypeVoid %function = OpTypeFunction %void %int = OpTypeInt 32 0 %four = OpTypeVector %int 4
        %pointer = OpTypePointer Uniform %four %unused = OpVariable %pointer Uniform %used = OpVariable %pointer Uniform
        %main = OpFunction %void None %function %start = OpLabel
        %all = OpLoad %four %used %third = OpCompositeExtract %int %all 2 OpSwitch %third %end 2 %end
        %end = OpLabel OpReturn OpFunctionEnd"#,
    );
    assert_eq!(reflection.bindings.iter().map(|binding| binding.used_by.len()).collect::<Vec<_>>(), [0, 1]);
}
