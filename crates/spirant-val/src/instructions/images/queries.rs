//! Queries of an image's size, levels, samples and level of detail.

use spirant_spirv::decode::ImageUsage;
use spirant_spirv::{Dim, Op};

use super::{Image, image_of};
use crate::error::Check;
use crate::index::Inst;

pub fn check(inst: &Inst<'_>) -> Check {
    let op = inst.op();
    let image = image_of(inst, inst.type_of(3))?;
    if is!(op, Op: ImageQuerySizeLod ImageQueryLod ImageQueryLevels) {
        ensure!(inst, image.has_levels(), "a {:?} image has no levels", image.dim);
        vulkan!(
            inst,
            "OpImageQuerySizeLod-04659",
            image.usage == ImageUsage::Sampled,
            "only a sampled image has levels"
        );
    }
    match op {
        Op::ImageQuerySizeLod => {
            ensure!(inst, !image.is_multisampled, "a multisampled image has no levels");
            check_size(inst, &image)?;
        }
        Op::ImageQuerySize => {
            let has_size = !is!(image.dim, Dim: SubpassData TileImageDataEXT);
            ensure!(inst, has_size, "a {:?} image has no size", image.dim);
            let has_levels = image.has_levels() && !image.is_multisampled && image.usage == ImageUsage::Sampled;
            ensure!(inst, !has_levels, "the size of an image with levels takes OpImageQuerySizeLod");
            check_size(inst, &image)?;
        }
        Op::ImageQueryLod => {
            let (coordinate, wanted) = (inst.type_of(4), image.plane_size());
            ensure!(inst, !coordinate.has_ints() || has!(inst.index, Kernel), "the coordinate must be floating-point");
            ensure!(inst, coordinate.count >= wanted, "the coordinate needs at least {wanted} components");
        }
        Op::ImageQuerySamples => {
            ensure!(inst, image.dim == Dim::Dim2D && image.is_multisampled, "the image must be 2D and multisampled");
        }
        _ => {}
    }
    Ok(())
}

fn check_size(inst: &Inst<'_>, image: &Image) -> Check {
    let wanted = if image.dim == Dim::Cube { 2 } else { image.plane_size() } + u32::from(image.is_arrayed);
    ensure!(inst, inst.result_type().count == wanted, "the result must have {wanted} components");
    Ok(())
}
