//! Images: their types, and the instructions that sample, read, write and query them.

mod access;
mod operands;
mod queries;

use spirant_spirv::decode::{self, ImageUsage};
use spirant_spirv::{Decoration, Dim, ImageFormat, Op, StorageClass, Version};

use super::pattern::{INT, INTS, POINTER};
use crate::error::Check;
use crate::index::{Inst, Scalar, Type};

type Image = decode::Image<u32>;

/// Reads an image type, or the image within a sampled image type.
fn image_of(inst: &Inst<'_>, ty: &Type) -> Check<Image> {
    let Some(image) = inst.index.image(ty) else { fail!(inst, "%{} is not an image type", ty.id) };
    Ok(image)
}

/// Checks that values of a type may be read from an image or written to it.
fn check_texel(inst: &Inst<'_>, image: &Image, ty: &Type) -> Check {
    let fits = inst.index.ty(image.texel).op == Op::TypeVoid || image.texel == ty.component;
    ensure!(inst, fits, "the components of %{} must be %{}, the image's sampled type", ty.id, image.texel);
    Ok(())
}

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        Op::TypeImage => check_type(inst),
        Op::TypeSampledImage => {
            ensure!(inst, inst.ty(2).op == Op::TypeImage, "%{} is not an image type", inst.word(2));
            let image = image_of(inst, inst.ty(2))?;
            let is_storage = image.usage == ImageUsage::Storage;
            ensure!(inst, !is_storage, rule "OpTypeImage-04657", "a storage image cannot be sampled");
            let is_old = inst.index.version < Version::V1_6;
            ensure!(inst, is_old || image.dim != Dim::Buffer, "from SPIR-V 1.6 on, a buffer cannot be sampled");
            Ok(())
        }
        Op::SampledImage => {
            let (wanted, given) = (inst.definer(1).definer(2), inst.index.inst(inst.type_of(3).id));
            let agree = (2..10).all(|at| at == 4 || wanted.word(at) == given.word(at));
            ensure!(inst, agree, "apart from its depth, the image must be the one that the result type names");
            ensure!(inst, Dim(given.word(3)) != Dim::SubpassData, "a subpass input cannot be sampled");
            Ok(())
        }
        Op::Image => inst.expect_result(inst.index.inst(inst.type_of(3).id).word(2)),
        ops![ImageTexelPointer UntypedImageTexelPointerEXT] => check_texel_pointer(inst),
        Op::ColorAttachmentReadEXT => {
            let image = image_of(inst, inst.type_of(3))?;
            ensure!(inst, image.dim == Dim::TileImageDataEXT, "the attachment must be a tile image");
            check_texel(inst, &image, inst.result_type())
        }
        ops![ImageQuerySizeLod ImageQuerySize ImageQueryLod ImageQueryLevels ImageQuerySamples] => queries::check(inst),
        ops![ImageSampleWeightedQCOM ImageBlockMatchSSDQCOM ImageBlockMatchSADQCOM ImageBlockMatchWindowSSDQCOM
            ImageBlockMatchWindowSADQCOM ImageBlockMatchGatherSSDQCOM ImageBlockMatchGatherSADQCOM] => {
            check_processing(inst)
        }
        _ => access::check(inst),
    }
}

fn check_type(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    let image = image_of(inst, inst.ty(1))?;
    let texel = index.ty(image.texel);
    let is_number = texel.is_scalar() && texel.has_numbers();
    ensure!(inst, is_number || texel.op == Op::TypeVoid, "the sampled type must be a numerical scalar or void");
    let is_long = texel.has_ints() && texel.width == 64;
    ensure!(inst, !is_long || has!(index, Int64ImageEXT), "64-bit texels need the capability Int64ImageEXT");
    vulkan!(
        inst,
        "OpTypeImage-04656",
        texel.width == 32 || is_long,
        "texels must be 32-bit numbers or 64-bit integers"
    );
    for (at, most, name) in [(4, 2, "Depth"), (5, 1, "Arrayed"), (6, 1, "MS"), (7, 2, "Sampled")] {
        ensure!(inst, inst.word(at) <= most, "{name} cannot be more than {most}");
    }
    vulkan!(inst, "OpTypeImage-04657", image.usage != ImageUsage::Unknown, "Sampled must be 1 or 2");
    vulkan!(inst, "OpTypeImage-09638", image.dim != Dim::Rect, "Vulkan does not have Rect images");
    if is!(image.dim, Dim: SubpassData TileImageDataEXT) {
        let fits = image.usage == ImageUsage::Storage && image.format == ImageFormat::Unknown;
        ensure!(inst, fits, rule "OpTypeImage-06214", "a {:?} image has Sampled 2 and the format Unknown", image.dim);
        vulkan!(inst, "OpTypeImage-06214", !image.is_arrayed, "a {:?} image cannot be arrayed", image.dim);
    } else if image.is_multisampled && image.usage == ImageUsage::Storage {
        ensure!(inst, has!(index, StorageImageMultisample), "this needs the capability StorageImageMultisample");
    }
    let (scalar, width) = format_components(image.format);
    let agrees =
        image.format == ImageFormat::Unknown || (scalar == Scalar::Float, width) == (!texel.has_ints(), texel.width);
    vulkan!(inst, "Image-04965", agrees, "the format {:?} does not match the sampled type", image.format);
    if image.dim == Dim::TileImageDataEXT {
        let fits = is_number && inst.word(4) == 0 && !image.is_arrayed;
        ensure!(inst, fits, "a tile image has a sampled type, Depth 0 and Arrayed 0");
    }
    Ok(())
}

/// What a format says of the components that a shader sees.
fn format_components(format: ImageFormat) -> (Scalar, u32) {
    let name = format.name();
    let scalar = match name {
        _ if name.ends_with("ui") => Scalar::Unsigned,
        _ if name.ends_with('i') => Scalar::Signed,
        _ => Scalar::Float,
    };
    (scalar, if is!(format, ImageFormat: R64i R64ui) { 64 } else { 32 })
}

fn check_texel_pointer(inst: &Inst<'_>) -> Check {
    let (index, result) = (inst.index, inst.expect_result_like(POINTER)?);
    ensure!(inst, result.storage == StorageClass::Image, "the result must point into Image");
    let at = if inst.op() == Op::ImageTexelPointer { 3 } else { 4 };
    let pointer = inst.expect(at, POINTER)?;
    let ty = if at == 3 { index.ty(pointer.element) } else { inst.ty(3) };
    ensure!(inst, ty.op == Op::TypeImage, "%{} must point to an image", inst.word(at));
    let image = image_of(inst, ty)?;
    let pointee = index.ty(result.element);
    let is_half_vector = pointee.is_vector()
        && pointee.width == 16
        && image.format == (if pointee.count == 2 { ImageFormat::Rg16f } else { ImageFormat::Rgba16f })
        && has!(index, AtomicFloat16VectorNV);
    let fits = !pointee.exists() || pointee.id == image.texel || is_half_vector;
    ensure!(inst, fits, "the result must point to %{}, the image's sampled type", image.texel);
    ensure!(inst, !is!(image.dim, Dim: SubpassData TileImageDataEXT), "a {:?} image has no texel pointers", image.dim);
    ensure!(
        inst,
        !image.is_arrayed || is!(image.dim, Dim: Dim1D Dim2D Cube),
        "a {:?} image cannot be arrayed",
        image.dim
    );
    let (coordinate, wanted) = (inst.expect(at + 1, INTS)?, image.texel_coordinates());
    ensure!(inst, coordinate.count == wanted, "the coordinate must have {wanted} components");
    inst.expect(at + 2, INT)?;
    ensure!(
        inst,
        image.is_multisampled || inst.constant(at + 2) == Some(0),
        "without multisampling, the sample must be 0"
    );
    let is_atomic = is!(image.format, ImageFormat: R64i R64ui R32f R32i R32ui) || is_half_vector;
    vulkan!(inst, "OpImageTexelPointer-04658", is_atomic, "atomics do not work on the format {:?}", image.format);
    Ok(())
}

/// Qualcomm's image processing takes textures and samplers that are decorated for it.
fn check_processing(inst: &Inst<'_>) -> Check {
    let (operands, texture): (&[usize], _) = match inst.op() {
        Op::ImageSampleWeightedQCOM => (&[5], Decoration::WeightTextureQCOM),
        _ => (&[3, 5], Decoration::BlockMatchTextureQCOM),
    };
    let sampler = is!(inst.op(), Op: ImageBlockMatchWindowSSDQCOM ImageBlockMatchWindowSADQCOM)
        .then_some(Decoration::BlockMatchSamplerQCOM);
    for &at in operands {
        let source = inst.definer(at);
        for (part, decoration) in [(3, Some(texture)), (4, sampler)] {
            let Some(decoration) = decoration else { continue };
            let load = if source.op() == Op::SampledImage { source.definer(part) } else { source };
            let is_marked = load.op() == Op::Load && inst.index.decorations.has(load.word(3), decoration);
            ensure!(inst, is_marked, "%{} must be loaded from a variable decorated {decoration:?}", inst.word(at));
        }
    }
    Ok(())
}
