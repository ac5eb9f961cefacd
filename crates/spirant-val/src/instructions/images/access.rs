//! The instructions that sample, fetch, gather, read and write texels. Their rules follow from a few traits.

use spirant_spirv::decode::ImageUsage;
use spirant_spirv::{Capability, Dim, ImageFormat, Op};

use super::{Image, check_texel, image_of, operands};
use crate::error::Check;
use crate::index::{Inst, Stages, Type};
use crate::instructions::pattern::{F32, FLOATS, I32, INTS, NUMBER, NUMBERS, declared};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct Access: u16 {
        const IMPLICIT = 1;
        const EXPLICIT = 1 << 1;
        const GATHER = 1 << 2;
        const FETCH = 1 << 3;
        const READ = 1 << 4;
        const WRITE = 1 << 5;
        const DREF = 1 << 6;
        const PROJ = 1 << 7;
        const SPARSE = 1 << 8;

        const SAMPLES = Self::IMPLICIT.bits() | Self::EXPLICIT.bits() | Self::GATHER.bits();
        const STORAGE = Self::READ.bits() | Self::WRITE.bits();
    }
}

#[rustfmt::skip]
fn traits(op: Op) -> Option<Access> {
    use Access as A;
    Some(match op {
        Op::ImageSampleImplicitLod => A::IMPLICIT,
        Op::ImageSampleExplicitLod => A::EXPLICIT,
        Op::ImageSampleDrefImplicitLod => A::IMPLICIT | A::DREF,
        Op::ImageSampleDrefExplicitLod => A::EXPLICIT | A::DREF,
        Op::ImageSampleProjImplicitLod => A::IMPLICIT | A::PROJ,
        Op::ImageSampleProjExplicitLod => A::EXPLICIT | A::PROJ,
        Op::ImageSampleProjDrefImplicitLod => A::IMPLICIT | A::PROJ | A::DREF,
        Op::ImageSampleProjDrefExplicitLod => A::EXPLICIT | A::PROJ | A::DREF,
        Op::ImageFetch => A::FETCH,
        Op::ImageGather | Op::ImageGatherQCOM => A::GATHER,
        Op::ImageDrefGather => A::GATHER | A::DREF,
        Op::ImageRead => A::READ,
        Op::ImageWrite => A::WRITE,
        Op::ImageSparseSampleImplicitLod => A::SPARSE | A::IMPLICIT,
        Op::ImageSparseSampleExplicitLod => A::SPARSE | A::EXPLICIT,
        Op::ImageSparseSampleDrefImplicitLod => A::SPARSE | A::IMPLICIT | A::DREF,
        Op::ImageSparseSampleDrefExplicitLod => A::SPARSE | A::EXPLICIT | A::DREF,
        Op::ImageSparseFetch => A::SPARSE | A::FETCH,
        Op::ImageSparseGather => A::SPARSE | A::GATHER,
        Op::ImageSparseDrefGather => A::SPARSE | A::GATHER | A::DREF,
        Op::ImageSparseRead => A::SPARSE | A::READ,
        _ => return None,
    })
}

pub fn check(inst: &Inst<'_>) -> Check {
    let op = inst.op();
    let is_reserved = is!(op, Op: ImageSparseSampleProjImplicitLod ImageSparseSampleProjExplicitLod
        ImageSparseSampleProjDrefImplicitLod ImageSparseSampleProjDrefExplicitLod);
    ensure!(inst, !is_reserved, "Op{op:?} is reserved");
    let Some(access) = traits(op) else { return Ok(()) };
    let at = if access.contains(Access::WRITE) { 1 } else { 3 };
    let kind = if access.intersects(Access::SAMPLES) { Op::TypeSampledImage } else { Op::TypeImage };
    let image = image_of(inst, inst.expect(at, declared(kind))?)?;
    let texel = texel_type(inst, access)?;
    check_texel(inst, &image, texel)?;
    check_image(inst, access, &image)?;
    check_coordinate(inst, at + 1, access, &image)?;

    let mut next = at + 2;
    if access.contains(Access::DREF) {
        inst.expect(next, F32)?;
        vulkan!(inst, "OpImage-04777", image.dim != Dim::Dim3D, "a 3D image cannot be compared with a depth");
    } else if access.contains(Access::GATHER) {
        inst.expect(next, I32)?;
        vulkan!(inst, "OpImageGather-04664", inst.is_constant(next), "the component must be a constant");
    }
    next += usize::from(access.intersects(Access::DREF | Access::GATHER | Access::WRITE));
    if op == Op::ImageGatherQCOM {
        inst.expect(next, I32)?;
        let needed = inst.constant(next).map(|mode| match mode {
            0 => Capability::ImageGatherLinearQCOM,
            _ => Capability::ImageGatherExtendedModesQCOM,
        });
        ensure!(inst, needed.is_none_or(|needed| inst.index.features.has(needed)), "this mode lacks its capability");
        next += 1;
    }
    operands::check(inst, next, access, &image, texel)
}

/// The type of what is read or written.
fn texel_type<'a>(inst: &Inst<'a>, access: Access) -> Check<&'a Type> {
    let index = inst.index;
    let texel = match *index.members(inst.result_type()) {
        _ if access.contains(Access::WRITE) => inst.type_of(3),
        _ if !access.contains(Access::SPARSE) => inst.result_type(),
        [residency, texel] if index.ty(residency).op == Op::TypeInt => index.ty(texel),
        _ => fail!(inst, "the result type must be a structure of an integer and a texel"),
    };
    let pattern = match () {
        () if access.intersects(Access::STORAGE) => NUMBERS,
        () if access.contains(Access::DREF) && !access.contains(Access::GATHER) => NUMBER,
        () => NUMBER.vector(4),
    };
    ensure!(inst, pattern.matches(texel, inst), "the texel must be {pattern}");
    vulkan!(
        inst,
        "Result-04780",
        !access.contains(Access::READ) || texel.count == 4,
        "the texel must have 4 components"
    );
    Ok(texel)
}

fn check_image(inst: &Inst<'_>, access: Access, image: &Image) -> Check {
    let dim = image.dim;
    ensure!(
        inst,
        !access.intersects(Access::SAMPLES) || !image.is_multisampled,
        "a multisampled image cannot be sampled"
    );
    if access.contains(Access::PROJ) {
        let projects = is!(dim, Dim: Dim1D Dim2D Dim3D Rect) && !image.is_arrayed;
        ensure!(inst, projects, "projection needs a 1D, 2D, 3D or Rect image without layers");
    }
    if access.contains(Access::GATHER) {
        ensure!(inst, is!(dim, Dim: Dim2D Cube Rect), "gathering needs a 2D, Cube or Rect image");
    }
    if access.contains(Access::FETCH) {
        ensure!(
            inst,
            dim != Dim::Cube && image.usage == ImageUsage::Sampled,
            "fetching needs a sampled image that is not a cube"
        );
    }
    if access.intersects(Access::STORAGE) { check_storage(inst, access, image) } else { Ok(()) }
}

fn check_storage(inst: &Inst<'_>, access: Access, image: &Image) -> Check {
    let index = inst.index;
    ensure!(inst, image.usage != ImageUsage::Sampled, "reading and writing need a storage image");
    ensure!(inst, image.dim != Dim::TileImageDataEXT, "a tile image is read with OpColorAttachmentReadEXT");
    if image.dim == Dim::SubpassData {
        ensure!(inst, inst.op() == Op::ImageRead, "a subpass input is read with OpImageRead");
        let coordinate = inst.definer(4);
        let is_zero = |at| coordinate.constant(at) == Some(0);
        let is_origin =
            coordinate.op() == Op::ConstantNull || coordinate.op() == Op::ConstantComposite && is_zero(3) && is_zero(4);
        vulkan!(inst, "SubpassData-04660", is_origin, "the coordinate of a subpass input must be the constant (0, 0)");
        return inst.only_in(Stages::FRAGMENT, "", "a subpass input");
    }
    let (is_storage, lacks_format) =
        (image.usage == ImageUsage::Storage, image.format == ImageFormat::Unknown && index.vulkan);
    for (applies, needed) in [
        (is_storage && image.dim == Dim::Dim1D, Capability::Image1D),
        (is_storage && image.dim == Dim::Rect, Capability::ImageRect),
        (is_storage && image.dim == Dim::Buffer, Capability::ImageBuffer),
        (is_storage && image.dim == Dim::Cube && image.is_arrayed, Capability::ImageCubeArray),
        (is_storage && image.is_multisampled && image.is_arrayed, Capability::ImageMSArray),
        (lacks_format && access.contains(Access::READ), Capability::StorageImageReadWithoutFormat),
        (lacks_format && access.contains(Access::WRITE), Capability::StorageImageWriteWithoutFormat),
    ] {
        ensure!(inst, !applies || index.features.has(needed), "access to this image needs the capability {needed:?}");
    }
    Ok(())
}

fn check_coordinate(inst: &Inst<'_>, at: usize, access: Access, image: &Image) -> Check {
    let (pattern, wanted) = if access.intersects(Access::SAMPLES) {
        let takes_integers = inst.op() == Op::ImageSampleExplicitLod && has!(inst.index, Kernel);
        let extra = u32::from(image.is_arrayed) + u32::from(access.contains(Access::PROJ));
        (if takes_integers { NUMBERS } else { FLOATS }, image.plane_size() + extra)
    } else {
        (INTS, image.texel_coordinates())
    };
    let coordinate = inst.expect(at, pattern.bits(32))?;
    ensure!(inst, coordinate.count >= wanted, "the coordinate needs at least {wanted} components");
    Ok(())
}
