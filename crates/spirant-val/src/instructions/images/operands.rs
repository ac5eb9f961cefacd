//! The optional operands of image instructions.

use spirant_spirv::grammar::bits;
use spirant_spirv::{Dim, ImageFormat, ImageOperands as Operands, Op};

use super::access::Access;
use super::{Image, format_components};
use crate::error::Check;
use crate::index::{Inst, Scalar, Type};
use crate::instructions::pattern::{F32, FLOATS, I32, INTS, Pattern};
use crate::instructions::scopes;

const OFFSETS: Operands =
    Operands::ConstOffset.union(Operands::Offset).union(Operands::ConstOffsets).union(Operands::Offsets);

/// Checks the mask at word `at`, which may be absent, and the operands after it.
pub fn check(inst: &Inst<'_>, at: usize, access: Access, image: &Image, texel: &Type) -> Check {
    let mask = Operands(inst.word(at));
    ensure!(
        inst,
        mask.contains(Operands::Sample) == image.is_multisampled,
        "a multisampled image needs Sample, and no other takes it"
    );
    ensure!(inst, (mask & OFFSETS).0.count_ones() <= 1, "there can be only one kind of offset");
    ensure!(inst, !mask.contains(Operands::Lod | Operands::Grad), "Lod and Grad exclude each other");
    let mut next = at + 1;
    for operand in bits(mask.0).map(Operands) {
        ensure!(inst, applies(inst, operand, mask, access), "{operand:?} does not apply to this instruction");
        if is!(operand, ImageOperands: Bias Lod MinLod) {
            ensure!(inst, image.has_levels() && !image.is_multisampled, "{operand:?} needs an image with levels");
        }
        ensure!(inst, !OFFSETS.contains(operand) || image.dim != Dim::Cube, "a cube takes no offset");
        check_value(inst, next, operand, access, image)?;
        next += operand.entry().map_or(0, |entry| entry.operands().len());
    }
    let is_shared = mask.contains(Operands::NonPrivateTexel);
    let synchronizes = mask.intersects(Operands::MakeTexelAvailable | Operands::MakeTexelVisible);
    ensure!(inst, is_shared || !synchronizes, "making a texel available or visible needs NonPrivateTexel");
    check_signedness(inst, mask, image, texel)
}

fn applies(inst: &Inst<'_>, operand: Operands, mask: Operands, access: Access) -> bool {
    let index = inst.index;
    let is_amd_gather = is!(inst.op(), Op: ImageGather ImageSparseGather) && has!(index, ImageGatherBiasLodAMD);
    match operand {
        Operands::Bias => access.contains(Access::IMPLICIT) || is_amd_gather,
        Operands::Lod => {
            access.intersects(Access::EXPLICIT | Access::FETCH)
                || is_amd_gather
                || access.intersects(Access::STORAGE) && has!(index, ImageReadWriteLodAMD ImageMipmap)
        }
        Operands::Grad => access.contains(Access::EXPLICIT),
        Operands::ConstOffsets => access.contains(Access::GATHER),
        Operands::MinLod => access.contains(Access::IMPLICIT) || mask.contains(Operands::Grad),
        Operands::MakeTexelAvailable => access.contains(Access::WRITE),
        Operands::MakeTexelVisible => access.contains(Access::READ),
        _ => true,
    }
}

fn check_value(inst: &Inst<'_>, at: usize, operand: Operands, access: Access, image: &Image) -> Check {
    let in_plane = |at, pattern: Pattern| {
        let wanted = image.plane_size();
        ensure!(inst, inst.expect(at, pattern.bits(32))?.count == wanted, "{operand:?} must have {wanted} components");
        Ok(())
    };
    let single = |pattern| inst.expect(at, pattern).map(drop);
    match operand {
        Operands::Lod if !access.intersects(Access::SAMPLES) => single(I32),
        any![ImageOperands: Bias Lod MinLod] => single(F32),
        Operands::Sample => single(I32),
        Operands::Grad => in_plane(at, FLOATS).and_then(|()| in_plane(at + 1, FLOATS)),
        Operands::ConstOffset => in_plane(at, INTS.constant()),
        Operands::Offset => {
            let options = inst.index.options;
            let fits = access.contains(Access::GATHER)
                || options.allow_offset_texture_operand
                || options.before_hlsl_legalization;
            vulkan!(inst, "VUID-RuntimeSpirv-Offset-10213", fits, "without maintenance8, only gathers take Offset");
            in_plane(at, INTS)
        }
        Operands::ConstOffsets => single(I32.vector(2).array(4).constant()),
        Operands::Offsets => single(I32.vector(2).array(4)),
        any![ImageOperands: MakeTexelAvailable MakeTexelVisible] => scopes::check_memory(inst, at),
        _ => Ok(()),
    }
}

/// The format must agree with the sampled type, whose signedness `SignExtend` and `ZeroExtend` override.
fn check_signedness(inst: &Inst<'_>, mask: Operands, image: &Image, texel: &Type) -> Check {
    let (signs, zeroes) = (mask.contains(Operands::SignExtend), mask.contains(Operands::ZeroExtend));
    let is_extended = (signs || zeroes) && inst.op() != Op::ImageWrite;
    ensure!(inst, !is_extended || texel.has_ints(), "only integer texels can be extended");
    ensure!(inst, !(is_extended && zeroes) || texel.scalar != Scalar::Signed, "ZeroExtend needs unsigned texels");
    let accessed = match () {
        () if signs => Scalar::Signed,
        () if zeroes => Scalar::Unsigned,
        () => inst.index.ty(image.texel).scalar,
    };
    let agrees = image.format == ImageFormat::Unknown
        || format_components(image.format) == (accessed, inst.index.ty(image.texel).width);
    vulkan!(inst, "Image-04965", agrees, "the format {:?} does not match how the texels are accessed", image.format);
    Ok(())
}
