//! The ways of reaching a texel that Metal's textures lack.

use spirant_ir::view::{ImageArguments, ImageTexelPointer, SampledImage, View};
use spirant_ir::{Attribute, Build, Draft, Id, Image, Module, Section};
use spirant_spirv::{BuiltIn, Dim, ImageOperands, Op, StorageClass};

use super::built_ins::AddedInputs;
use crate::legalize::{Code, ImageUses, part_of, rewrite_ops, try_rewrite_ops};
use crate::msl::Options;
use crate::msl::slots::{Companions, table_of};
use crate::{Refusal, Result};

/// Each instruction that divides by the last component, and that which does not.
const PROJECTING: [(Op, Op); 4] = [
    (Op::ImageSampleProjImplicitLod, Op::ImageSampleImplicitLod),
    (Op::ImageSampleProjExplicitLod, Op::ImageSampleExplicitLod),
    (Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleDrefImplicitLod),
    (Op::ImageSampleProjDrefExplicitLod, Op::ImageSampleDrefExplicitLod),
];

/// The operands that all instructions with a coordinate have.
struct Access<'m> {
    image: Id,
    ty: Image,
    coordinate: Id,
    arguments: ImageArguments<'m>,
}

fn access(module: &Module, id: Id) -> Option<Access<'_>> {
    let (handle, coordinate, arguments) = match module.view(id) {
        View::ImageSample(it) => (it.sampled_image, it.coordinate, it.arguments),
        View::ImageCompare(it) => (it.sampled_image, it.coordinate, it.arguments),
        View::ImageGather(it) => (it.sampled_image, it.coordinate, it.arguments),
        View::ImageRead(it) => (it.image, it.coordinate, it.arguments),
        _ => return None,
    };
    let image = module.get(handle).map_or(handle, |SampledImage { image, .. }| image);
    Some(Access { image, ty: module.image(module[image].ty)?, coordinate, arguments })
}

/// Afterwards nothing projects, a rectangle's coordinates are normalized, an attachment's are those of the fragment, a
/// gather has one offset, and the offsets of reads and of 1D textures are in their coordinates, to be ignored.
pub(super) fn simplify(module: &mut Module, added: &mut AddedInputs, uses: &ImageUses, options: &Options) {
    let rewrite = |code: &mut Code<'_>, id: Id| {
        project(code, id);
        move_coordinate(code, id, added, uses, options);
        gather_each(code, id).unwrap_or(id)
    };
    rewrite_ops(module, |op| op.class() == spirant_spirv::Class::Image, rewrite);
}

fn set_operand(module: &mut Module, id: Id, position: usize, value: Id) {
    let used = module.uses(id).nth(position);
    used.into_iter().for_each(|used| module.redirect(used, value));
}

/// The first components of a vector.
fn leading(code: &mut Code<'_>, vector: Id, count: u32) -> Id {
    let ty = code.type_of(vector);
    match count {
        _ if code.module.component_count(ty) == count => vector,
        1 => code.part(vector, 0),
        _ => {
            let component = code.module.component_type(ty);
            let ty = code.module.vector_type(component, count);
            code.add(ty, Draft::shuffle(vector, vector, 0..count))
        }
    }
}

fn project(code: &mut Code<'_>, id: Id) -> Option<()> {
    let &(_, plain) = PROJECTING.iter().find(|row| row.0 == code.module[id].op)?;
    let Access { ty, coordinate, .. } = access(code.module, id)?;
    let divisor = code.part(coordinate, ty.plane_size());
    let position = leading(code, coordinate, ty.plane_size());
    let divisors = code.spread(code.module[position].ty, divisor);
    let projected = code.binary(Op::FDiv, position, divisors);
    set_operand(code.module, id, 1, projected);
    code.module.set_op(id, plain);
    let View::ImageCompare(compare) = code.module.view(id) else { return None };
    let reference = compare.reference;
    let reference = code.binary(Op::FDiv, reference, divisor);
    set_operand(code.module, id, 2, reference);
    Some(())
}

/// The width, height and layers of an image, as far as `shape` has components, each a 32-bit `int`.
fn size(code: &mut Code<'_>, image: Id, shape: Id) -> Id {
    let int = code.module.int_type(32, true);
    let ty = code.shaped(shape, int);
    code.emit(Op::ImageQuerySize, ty, &[image])
}

fn move_coordinate(
    code: &mut Code<'_>,
    id: Id,
    added: &mut AddedInputs,
    uses: &ImageUses,
    options: &Options,
) -> Option<()> {
    let Access { image, ty, coordinate, arguments } = access(code.module, id)?;
    let offset = arguments.get(ImageOperands::ConstOffset).or(arguments.get(ImageOperands::Offset));
    let gradients = arguments.gradients();
    let is_read = matches!(code.module.view(id), View::ImageRead(_));
    let moved = match (ty.dim, offset) {
        (Dim::SubpassData, _) if !options.framebuffer_fetch => fragment(code, added, options),
        (_, Some(offset)) if is_read => add_to_leading(code, Op::IAdd, coordinate, offset),
        (Dim::Dim1D, Some(offset)) if !options.textures_1d_as_2d && !uses.of(code.module, image).compares => {
            let float = code.module.component_type(code.type_of(coordinate));
            let width = size(code, image, float);
            let [offset, width] = [offset, width].map(|whole| code.emit(Op::ConvertSToF, float, &[whole]));
            let fraction = code.binary(Op::FDiv, offset, width);
            add_to_leading(code, Op::FAdd, coordinate, fraction)
        }
        (Dim::Rect, _) if !is_read => {
            let position = leading(code, coordinate, 2);
            let shape = code.type_of(position);
            let size = size(code, image, shape);
            let size = code.emit(Op::ConvertSToF, shape, &[size]);
            for gradient in gradients.into_iter().flatten() {
                let scaled = code.binary(Op::FDiv, gradient, size);
                code.module.replace_arg(id, gradient, scaled);
            }
            code.binary(Op::FDiv, position, size)
        }
        _ => return None,
    };
    set_operand(code.module, id, 1, moved);
    Some(())
}

fn add_to_leading(code: &mut Code<'_>, add: Op, vector: Id, offset: Id) -> Id {
    let [count, all] = [offset, vector].map(|value| code.module.component_count(code.type_of(value)));
    let first = leading(code, vector, count);
    let sum = code.binary(add, first, offset);
    if count == all {
        return sum;
    }
    let rest: Vec<Id> = (count..all).map(|index| code.part(vector, index)).collect();
    code.add(code.module[vector].ty, Draft::construct([sum]).with(rest))
}

/// The texel of an attachment that the fragment covers.
fn fragment(code: &mut Code<'_>, added: &mut AddedInputs, options: &Options) -> Id {
    let float = code.module.float_type(32);
    let uint = code.module.int_type(32, false);
    let float4 = code.module.vector_type(float, 4);
    let [uint2, uint3] = [2, 3].map(|count| code.module.vector_type(uint, count));
    let position = added.load(code, BuiltIn::FragCoord, float4);
    let position = leading(code, position, 2);
    let texel = code.emit(Op::ConvertFToU, uint2, &[position]);
    if !options.layered_attachments {
        return texel;
    }
    let layer = added.load(code, BuiltIn::Layer, uint);
    code.add(uint3, Draft::construct([texel, layer]))
}

/// A gather with four offsets takes the last texel of four gathers (Vulkan, "Texel Gathering").
fn gather_each(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let Access { arguments, .. } = access(code.module, id)?;
    let offsets = arguments.get(ImageOperands::ConstOffsets).or(arguments.get(ImageOperands::Offsets))?;
    // One that tells of residency is refused when it is printed.
    let ty = Some(code.type_of(id)).filter(|&ty| code.module.is_vector(ty))?;
    let head = Draft::new(code.module[id].op, code.module.args(id).take(3)).with([ImageOperands::Offset.0]);
    let texels = [0, 1, 2, 3].map(|corner| {
        let offset = part_of(code, offsets, corner);
        let gathered = code.add(ty, head.clone().with([offset]));
        code.part(gathered, 3)
    });
    Some(code.compose(&texels))
}

/// Has the atomics on an image work on the buffer that the host has made it from, and binds beside it.
pub(super) fn emulate_atomics(module: &mut Module, companions: &mut Companions, options: &Options) -> Result<()> {
    let mut alignment = None;
    let rewrite = |code: &mut Code<'_>, id: Id| {
        let Some(ImageTexelPointer { image, coordinate, .. }) = code.module.get(id) else { return Ok(id) };
        let ty = code.module.held_type(image).and_then(|ty| code.module.image(ty));
        let is_linear = |ty: &Image| !ty.is_arrayed && !ty.is_multisampled && ty.plane_size() <= 2;
        let Some(ty) = ty.filter(|ty| is_linear(ty) && code.module[image].op == Op::Variable) else {
            return Err(Refusal::new(
                id,
                "translation of atomics on arrays of images, or on layers, depths or samples",
            ));
        };
        if !companions.texels[image].is_some() {
            let table = table_of(code.module, ty.texel);
            companions.texels[image] = code.module.global_variable(StorageClass::StorageBuffer, table, None);
        }
        let index = match ty.plane_size() {
            1 => coordinate,
            _ => {
                let alignment = *alignment.get_or_insert_with(|| row_alignment(code.module, options));
                linear_index(code, image, coordinate, alignment)
            }
        };
        let pointer = code.chain(companions.texels[image], &[index]);
        code.module[id].ty = code.type_of(pointer);
        Ok(pointer)
    };
    try_rewrite_ops(module, |op| op == Op::ImageTexelPointer, rewrite).map(drop)
}

fn row_alignment(module: &mut Module, options: &Options) -> Id {
    let uint = module.int_type(32, false);
    let constant = module.create(uint, Draft::new(Op::SpecConstant, [options.row_alignment]));
    module.name(constant, "spvLinearTextureAlignment");
    module.decorate(constant, Attribute::SpecId(options.row_alignment_constant));
    module.append(Section::Globals, constant);
    constant
}

/// `alignment` is that of rows, in bytes. A texel has four.
fn linear_index(code: &mut Code<'_>, variable: Id, coordinate: Id, alignment: Id) -> Id {
    let uint = code.type_of(alignment);
    let coordinate = code.with_sign(coordinate, false);
    let image = code.load(variable);
    let width = code.emit(Op::ImageQuerySize, uint, &[image]);
    let texels = code.by(Op::UDiv, alignment, 4);
    let slack = code.by(Op::ISub, texels, 1);
    let padded = code.binary(Op::IAdd, width, slack);
    let mask = code.unary(Op::Not, slack);
    let pitch = code.binary(Op::BitwiseAnd, padded, mask);
    let [x, y] = [0, 1].map(|axis| code.part(coordinate, axis));
    let row = code.binary(Op::IMul, y, pitch);
    code.binary(Op::IAdd, row, x)
}
