//! Gives each instruction on an image the operands that HLSL's methods take.

use spirant_ir::view::{
    ImageArguments, ImageCompare, ImageGather, ImageQueryLod, ImageRead, ImageSample, ImageTexelPointer, ImageWrite,
    View,
};
use spirant_ir::{Build, Draft, Id, Image, ImageUsage, Module};
use spirant_spirv::{Dim, ImageOperands, Op};

use crate::hlsl::facts::shaped;
use crate::hlsl::formats::texel_of;
use crate::legalize::{Code, part_of};

/// How many coordinates lie within one layer.
pub fn dimensions(image: Image) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D | Dim::Cube => 3,
        _ => 2,
    }
}

fn coordinate_count(image: Image) -> u32 {
    // The faces of a cube for storage are its layers.
    let has_layer = image.is_arrayed && (image.dim != Dim::Cube || image.usage == ImageUsage::Sampled);
    dimensions(image) + u32::from(has_layer)
}

/// `position` gives the variable that holds the position of the fragment.
pub fn lower(code: &mut Code<'_>, id: Id, position: &mut impl FnMut(&mut Module) -> Id) {
    let module = &*code.module;
    let handle = module.args(id).next().unwrap_or_default();
    let Some(image) = module.image(module.held_type(handle).unwrap_or(module[handle].ty)) else { return };
    let count = coordinate_count(image);
    let (coordinate, new) = match module.view(id) {
        View::ImageSample(ImageSample { op, coordinate, .. })
        | View::ImageCompare(ImageCompare { op, coordinate, .. })
            if is_projective(op) =>
        {
            (coordinate, project(code, id, coordinate, count))
        }
        View::ImageRead(ImageRead { coordinate, .. }) if image.dim == Dim::SubpassData => {
            (coordinate, pixel(code, position))
        }
        View::ImageRead(ImageRead { coordinate, arguments, .. }) => {
            let offset = arguments.get(ImageOperands::Offset);
            let texel = first(code, coordinate, count);
            (coordinate, offset.map_or(texel, |offset| shifted(code, texel, offset)))
        }
        View::ImageWrite(ImageWrite { coordinate, texel, .. }) => {
            let fitted = first(code, texel, texel_of(image.format).count);
            set_operand(code.module, id, 2, fitted);
            (coordinate, first(code, coordinate, count))
        }
        View::ImageQueryLod(ImageQueryLod { coordinate, .. }) => {
            (coordinate, first(code, coordinate, dimensions(image)))
        }
        View::ImageSample(ImageSample { coordinate, .. })
        | View::ImageCompare(ImageCompare { coordinate, .. })
        | View::ImageGather(ImageGather { coordinate, .. })
        | View::ImageTexelPointer(ImageTexelPointer { coordinate, .. }) => (coordinate, first(code, coordinate, count)),
        _ => return,
    };
    if new != coordinate {
        set_operand(code.module, id, 1, new);
    }
    if let Some(offsets) = arguments(code.module, id).and_then(|it| it.get(ImageOperands::ConstOffsets)) {
        gather_each(code, id, offsets);
    }
}

/// Those of a gather with four offsets. A sparse one is left for the printer to refuse.
fn arguments(module: &Module, id: Id) -> Option<ImageArguments<'_>> {
    match module.view(id) {
        View::ImageGather(ImageGather { op: Op::ImageGather, arguments, .. })
        | View::ImageCompare(ImageCompare { op: Op::ImageDrefGather, arguments, .. }) => {
            Some(arguments).filter(|arguments| arguments.mask == ImageOperands::ConstOffsets)
        }
        _ => None,
    }
}

/// By position, since one value may be several operands. The image is the first, and the coordinate the second.
fn set_operand(module: &mut Module, id: Id, position: usize, value: Id) {
    let used = module.uses(id).nth(position).expect("its form has that operand");
    module.redirect(used, value);
}

fn is_projective(op: Op) -> bool {
    matches!(
        op,
        Op::ImageSampleProjImplicitLod
            | Op::ImageSampleProjExplicitLod
            | Op::ImageSampleProjDrefImplicitLod
            | Op::ImageSampleProjDrefExplicitLod
    )
}

/// The first components of a value. The last is repeated if there are too few.
fn first(code: &mut Code<'_>, value: Id, count: u32) -> Id {
    let module = &mut *code.module;
    let present = module.component_count(module[value].ty);
    let ty = shaped(module, module.component_type(module[value].ty), count);
    match count {
        _ if present == count => value,
        1 => part_of(code, value, 0),
        _ if present == 1 => code.compose(&vec![value; count as usize]),
        _ => code.value(ty, Draft::shuffle(value, value, (0..count).map(|index| index.min(present - 1)))),
    }
}

/// Divides the coordinate, and any reference, by the component that follows it.
fn project(code: &mut Code<'_>, id: Id, coordinate: Id, count: u32) -> Id {
    let divisor = part_of(code, coordinate, count);
    if let Some(ImageCompare { reference, .. }) = code.module.get(id) {
        let reference = code.emit(Op::FDiv, code.module[reference].ty, &[reference, divisor]);
        set_operand(code.module, id, 2, reference);
    }
    let [dividend, divisor] = [coordinate, divisor].map(|value| first(code, value, count));
    code.emit(Op::FDiv, code.module[dividend].ty, &[dividend, divisor])
}

/// `Load` takes only an offset that is constant.
fn shifted(code: &mut Code<'_>, texel: Id, offset: Id) -> Id {
    let ty = code.module[texel].ty;
    let scalar = code.module.component_type(ty);
    let mut parts: Vec<Id> = code.parts(offset).into_iter().map(|it| code.cast(scalar, it)).collect();
    parts.resize(code.module.component_count(ty) as usize, code.module.zero(scalar));
    let offset = code.compose(&parts);
    code.emit(Op::IAdd, ty, &[texel, offset])
}

/// An input attachment is a texture that is read where the fragment is.
fn pixel(code: &mut Code<'_>, position: &mut impl FnMut(&mut Module) -> Id) -> Id {
    let variable = position(code.module);
    let position = code.load(variable);
    let position = first(code, position, 2);
    let int = code.module.int_type(32, true);
    let pair = code.module.vector_type(int, 2);
    code.emit(Op::ConvertFToS, pair, &[position])
}

/// With four offsets, Vulkan takes the texel i0 j0 of each footprint, where Direct3D takes another of each.
fn gather_each(code: &mut Code<'_>, id: Id, offsets: Id) {
    const I0_J0: u32 = 3;
    let operands: Vec<Id> = code.module.args(id).take(3).collect();
    let texels = [0, 1, 2, 3].map(|index| {
        let offset = part_of(code, offsets, index);
        let draft = Draft::new(code.module[id].op, operands.iter().copied());
        let gathered = code.add(code.module[id].ty, draft.with([ImageOperands::ConstOffset.0]).with([offset]));
        part_of(code, gathered, I0_J0)
    });
    code.module.rewrite(id, Draft::construct(texels));
}
