//! OpenGL ES has no one-dimensional images, so each becomes an image with one row.

use spirant_ir::view::{ImageArguments, View};
use spirant_ir::{Build, Draft, Id, Image, Module, Type, Use};
use spirant_spirv::{Dim, ImageOperands, Op};

use crate::legalize::{Code, part_of, rewrite_each};

pub fn add_second_dimension(module: &mut Module) {
    let is_flat = |module: &Module, ty: Id| module.image(ty).is_some_and(|image| image.dim == Dim::Dim1D);
    let types = Vec::from_iter(module.globals_with(|op| op == Op::TypeImage).filter(|&ty| is_flat(module, ty)));
    if types.is_empty() {
        return;
    }
    let uses_flat = |module: &Module, id: Id| image_of(module, id).is_some_and(|image| image.dim == Dim::Dim1D);
    rewrite_each(module, uses_flat, |code, id| widen(code, id).unwrap_or(id));
    for ty in types {
        if let Some(image) = module.image(ty) {
            module.rewrite(
                ty,
                Draft::new(Op::TypeImage, [image.texel]).with(Image { dim: Dim::Dim2D, ..image }.literals()),
            );
        }
    }
}

fn image_of(module: &Module, id: Id) -> Option<Image> {
    let first = module.args(id).next()?;
    module.image(module.held_type(first).unwrap_or(module[first].ty))
}

fn widen(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let is_arrayed = image_of(code.module, id)?.is_arrayed;
    let arguments = match code.module.view(id) {
        View::ImageSample(it) => Some(it.arguments),
        View::ImageCompare(it) => Some(it.arguments),
        View::ImageRead(it) => Some(it.arguments),
        View::ImageWrite(it) => Some(it.arguments),
        View::ImageTexelPointer(_) | View::ImageQueryLod(_) => None,
        View::ImageQuery(it) if matches!(it.op, Op::ImageQuerySize | Op::ImageQuerySizeLod) => {
            return Some(narrow_size(code, id, is_arrayed));
        }
        _ => return None,
    };
    let uses: Vec<Use> = code.module.uses(id).collect();
    let steps = arguments.map(|arguments| step_positions(arguments, uses.len())).unwrap_or_default();
    let coordinate = with_row(code, uses[1].value, true);
    code.module.redirect(uses[1], coordinate);
    for used in steps.into_iter().map(|position| uses[position]) {
        let step = with_row(code, used.value, false);
        code.module.redirect(used, step);
    }
    None
}

/// Where the gradients and the offset are among an instruction's `count` ids. Only `MinLod` and scopes follow them.
fn step_positions(arguments: ImageArguments<'_>, count: usize) -> Vec<usize> {
    use ImageOperands as Operands;
    let present = |bits: &[Operands]| bits.iter().filter(|&&bit| arguments.mask.contains(bit)).count();
    let end = count - present(&[Operands::MinLod, Operands::MakeTexelAvailable, Operands::MakeTexelVisible]);
    (end - present(&[Operands::Grad, Operands::Grad, Operands::ConstOffset, Operands::Offset])..end).collect()
}

/// A coordinate with the middle of the row as its second component, or a step with 0 there.
fn with_row(code: &mut Code<'_>, value: Id, is_coordinate: bool) -> Id {
    let ty = code.type_of(value);
    let component = code.module.component_type(ty);
    let mut parts: Vec<Id> = match code.module.component_count(ty) {
        1 => vec![value],
        count => (0..count.min(3)).map(|index| part_of(code, value, index)).collect(),
    };
    let is_projective = code.module[code.cursor.origin].op.name().contains("Proj");
    let row = match code.module.ty(component) {
        Type::Float { .. } if is_coordinate && is_projective => code.by(Op::FMul, parts[1], 0.5),
        Type::Float { .. } if is_coordinate => code.number(component, 0.5),
        _ => code.module.zero(component),
    };
    parts.insert(1, row);
    if parts.iter().all(|&part| code.module.is_constant(part)) {
        let ty = code.module.vector_type(component, parts.len() as u32);
        return code.module.constant_composite(ty, parts);
    }
    code.compose(&parts)
}

fn narrow_size(code: &mut Code<'_>, id: Id, is_arrayed: bool) -> Id {
    let ty = code.type_of(id);
    let component = code.module.component_type(ty);
    let wide = code.module.vector_type(component, 2 + u32::from(is_arrayed));
    let query = code.module.draft_of(id);
    let size = code.add(wide, query);
    if is_arrayed { code.add(ty, Draft::shuffle(size, size, [0, 2])) } else { code.part(size, 0) }
}
