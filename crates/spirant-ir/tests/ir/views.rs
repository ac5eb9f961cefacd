//! The views whose operands are not in fixed places.

use spirant_ir::view::{CopyMemory, EntryPoint, Glsl, ImageSample, Switch, View};
use spirant_ir::{Attribute, ImageUsage, MatrixLayout, Section};
use spirant_spirv::{Decoration, Dim, ImageOperands, MemoryAccess, Std450};

use crate::{module, named};

#[test]
fn members_have_their_layouts_and_groups_are_spelt_out() {
    let annotations = r#"OpMemberName %Block 1 "bones"
        OpDecorate %rows RowMajor
        OpDecorate %rows MatrixStride 16
        %rows = OpDecorationGroup
        OpGroupMemberDecorate %rows %Block 1
        OpDecorate %mats ArrayStride 32
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 4
        OpMemberDecorate %Block 1 Offset 16"#;
    let declarations = "%float = OpTypeFloat 32
        %vec2 = OpTypeVector %float 2
        %mat2 = OpTypeMatrix %vec2 2
        %mats = OpTypeRuntimeArray %mat2
        %Block = OpTypeStruct %float %mats";
    let module = module(annotations, declarations, "%entry = OpLabel\nOpReturn");
    let block = named(&module, "Block");
    let [scalar, bones] = module.members(block).unwrap()[..] else { panic!() };
    assert_eq!((scalar.offset, scalar.matrix, scalar.name.is_none()), (Some(4), MatrixLayout::default(), true));
    assert_eq!((bones.offset, bones.matrix), (Some(16), MatrixLayout { stride: Some(16), is_row_major: true }));
    assert_eq!(bones.name.unwrap().to_bytes(), b"bones");
    assert_eq!(module.array_stride(bones.ty), Some(32));
    assert_eq!(module.attributes(block).collect::<Vec<_>>(), [Attribute::Other(Decoration::Block)]);
    assert!(module.members(bones.ty).is_none());
}

#[test]
fn the_arguments_of_an_image_instruction_are_found_by_their_bits() {
    let declarations = "%float = OpTypeFloat 32
        %int = OpTypeInt 32 1
        %vec4 = OpTypeVector %float 4
        %image = OpTypeImage %float 1D 2 1 0 1 Unknown
        %both = OpTypeSampledImage %image
        %texture = OpUndef %both
        %at = OpUndef %vec4
        %dx = OpConstant %float 1
        %dy = OpConstant %float 2
        %shift = OpConstant %int 3";
    let body = "%entry = OpLabel
        %texel = OpImageSampleExplicitLod %vec4 %texture %at Grad|ConstOffset %dx %dy %shift
        %root = OpExtInst %vec4 %std Sqrt %texel
        OpReturn";
    let module = module("", declarations, body);
    let id = |name| named(&module, name);
    let ImageSample { sampled_image, arguments, .. } = module.get(id("texel")).unwrap();
    assert_eq!(arguments.gradients(), Some([id("dx"), id("dy")]));
    assert_eq!(arguments.get(ImageOperands::ConstOffset), Some(id("shift")));
    assert_eq!(arguments.get(ImageOperands::Lod), None);

    let image = module.image(module[sampled_image].ty).unwrap();
    assert_eq!((image.texel, image.dim, image.usage), (id("float"), Dim::Dim1D, ImageUsage::Sampled));
    assert_eq!((image.is_depth, image.is_arrayed, image.is_multisampled), (None, true, false));

    let View::Glsl(Glsl { function: Std450::Sqrt, arguments }) = module.view(id("root")) else { panic!() };
    assert!(arguments.iter().eq([id("texel")]));
}

#[test]
fn masks_strings_and_wide_cases_end_where_they_should() {
    let declarations = "%long = OpTypeInt 64 0
        %pointer = OpTypePointer Private %long
        %a = OpVariable %pointer Private
        %b = OpVariable %pointer Private
        %selector = OpConstant %long 0";
    let body = "%entry = OpLabel
        OpCopyMemory %a %b Aligned 8 Volatile|Aligned 16
        OpCopyMemory %a %b Aligned 8
        OpSelectionMerge %end None
        OpSwitch %selector %end 0x100000002 %far 3 %end
        %far = OpLabel
        OpBranch %end
        %end = OpLabel
        OpReturn";
    let module = module("", declarations, body);
    let entry = &module.functions[0].blocks[0];
    let [two, one] = [0, 1].map(|index| module.get::<CopyMemory>(entry.body[index]).unwrap().access);
    assert_eq!((two.target.mask, two.target.alignment()), (MemoryAccess::Aligned, Some(8)));
    assert_eq!((two.source.mask, two.source.alignment()), (MemoryAccess::Volatile | MemoryAccess::Aligned, Some(16)));
    assert_eq!(one.source.alignment(), Some(8));

    let Switch { cases, .. } = module.get(entry.end).unwrap();
    assert!(cases.iter().eq([(0x1_0000_0002, named(&module, "far")), (3, named(&module, "end"))]));

    let EntryPoint { name, interface, .. } = module.get(module.section(Section::EntryPoints)[0]).unwrap();
    assert_eq!((name.to_bytes(), interface.len()), (b"main".to_vec(), 0));
}
