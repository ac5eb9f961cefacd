//! What the rows of pipes, asynchronous copies and `OpenCL.std` leave unsaid.

use spirant_spirv::{AccessQualifier, AddressingModel, Op, OpenClStd, StorageClass};

use super::extended::FIRST;
use super::pattern::{FLOAT, INT, INTS, NUMBERS, Pattern, SCALARS, declared};
use crate::error::Check;
use crate::index::{Inst, Type};

pub fn check_pipe(inst: &Inst<'_>) -> Check {
    let wanted = match inst.op() {
        ops![ReadPipe ReservedReadPipe ReserveReadPipePackets GroupReserveReadPipePackets CommitReadPipe
            GroupCommitReadPipe] => AccessQualifier::ReadOnly,
        ops![WritePipe ReservedWritePipe ReserveWritePipePackets GroupReserveWritePipePackets CommitWritePipe
            GroupCommitWritePipe] => AccessQualifier::WriteOnly,
        _ => return Ok(()),
    };
    for at in if inst.op().has_result() { 3 } else { 1 }..inst.len() {
        let ty = inst.type_of(at);
        let has_access = ty.op != Op::TypePipe || AccessQualifier(inst.index.inst(ty.id).word(2)) == wanted;
        ensure!(inst, has_access, "the pipe must be {wanted:?}");
        ensure!(inst, !ty.is_pointer() || ty.storage == StorageClass::Generic, "the packet must be in Generic");
    }
    Ok(())
}

pub fn check_async(inst: &Inst<'_>) -> Check {
    if inst.op() == Op::GroupWaitEvents {
        return expect_pointee(inst, 3, declared(Op::TypeEvent));
    }
    let (target, source) = (inst.type_of(4), inst.type_of(5));
    let classes = [target.storage, source.storage];
    let crosses = classes.contains(&StorageClass::Workgroup) && classes.contains(&StorageClass::CrossWorkgroup);
    ensure!(inst, crosses, "a copy goes from Workgroup to CrossWorkgroup, or back");
    ensure!(inst, target.element == source.element, "the target and the source must point to the same type");
    expect_pointee(inst, 4, SCALARS)?;
    expect_size(inst, 6)?;
    expect_size(inst, 7)
}

pub fn check_library(inst: &Inst<'_>, function: OpenClStd) -> Check {
    let (result, first, last) = (inst.result_type(), inst.type_of(FIRST), inst.len() - 1);
    match function {
        any![OpenClStd: fract modf sincos] => {
            expect_writable(inst, last)?;
            ensure!(
                inst,
                pointee(inst, last).is_none_or(|ty| ty == result),
                "the pointer must point to %{}",
                result.id
            );
        }
        any![OpenClStd: frexp lgamma_r remquo] => {
            expect_writable(inst, last)?;
            expect_pointee(inst, last, INTS.bits(32))?;
            let fits = pointee(inst, last).is_none_or(|ty| ty.count == result.count);
            ensure!(inst, fits, "the pointer must point to {} components", result.count);
        }
        OpenClStd::cross => ensure!(inst, matches!(result.count, 3 | 4), "the vectors must have 3 or 4 components"),
        any![OpenClStd: distance fast_distance length fast_length normalize fast_normalize] => {
            ensure!(inst, first.count <= 4, "the vectors cannot have over 4 components");
        }
        any![OpenClStd: u_upsample s_upsample] => {
            ensure!(inst, result.width == 2 * first.width, "the result must be twice as wide as the operands");
        }
        any![OpenClStd: shuffle shuffle2] => {
            ensure!(inst, result.count != 3 && first.count != 3, "vectors of 3 components cannot be shuffled");
        }
        any![OpenClStd: vloadn vload_half vload_halfn vloada_halfn] => {
            let (at, has_count) = (FIRST + 1, function != OpenClStd::vload_half);
            if inst.type_of(at).storage != StorageClass::UniformConstant {
                expect_writable(inst, at)?;
            }
            ensure!(inst, !has_count || inst.word(last) == result.count, "the result must have n components");
            check_elements(inst, at, (function == OpenClStd::vloadn).then_some(result))?;
        }
        any![OpenClStd: vstoren vstore_half vstore_half_r vstore_halfn vstore_halfn_r vstorea_halfn
            vstorea_halfn_r] => {
            expect_writable(inst, FIRST + 2)?;
            check_elements(inst, FIRST + 2, (function == OpenClStd::vstoren).then_some(first))?;
        }
        OpenClStd::printf => {
            let is_anywhere = inst.index.features.has_extension("SPV_EXT_relaxed_printf_string_address_space");
            let is_constant = first.storage == StorageClass::UniformConstant;
            ensure!(inst, is_constant || is_anywhere, "the format must be in UniformConstant");
            let is_text = pointee(inst, FIRST).is_none_or(|ty| INT.bits(8).matches(inst.index.without_array(ty), inst));
            ensure!(inst, is_text, "the format must point to 8-bit integers");
        }
        OpenClStd::prefetch => {
            ensure!(inst, first.storage == StorageClass::CrossWorkgroup, "only CrossWorkgroup can be prefetched");
            expect_pointee(inst, FIRST, NUMBERS)?;
            expect_size(inst, last)?;
        }
        _ => {}
    }
    Ok(())
}

/// Checks the offset before word `at`, and the pointer there: to the components of `vector`, or else to halves.
fn check_elements(inst: &Inst<'_>, at: usize, vector: Option<&Type>) -> Check {
    expect_size(inst, at - 1)?;
    let Some(vector) = vector else { return expect_pointee(inst, at, FLOAT.bits(16)) };
    let fits = pointee(inst, at).is_none_or(|ty| ty.id == vector.component);
    ensure!(inst, fits, "the pointer must point to %{}", vector.component);
    Ok(())
}

/// An untyped pointer has none.
fn pointee<'a>(inst: &Inst<'a>, at: usize) -> Option<&'a Type> {
    Some(inst.index.ty(inst.type_of(at).element)).filter(|ty| ty.exists())
}

fn expect_pointee(inst: &Inst<'_>, at: usize, pattern: Pattern) -> Check {
    let fits = pointee(inst, at).is_none_or(|ty| pattern.matches(ty, inst));
    ensure!(inst, fits, "%{} must point to {pattern}", inst.word(at));
    Ok(())
}

fn expect_writable(inst: &Inst<'_>, at: usize) -> Check {
    let class = inst.type_of(at).storage;
    let fits = is!(class, StorageClass: Generic CrossWorkgroup Workgroup Function);
    ensure!(inst, fits, "%{} cannot point into {class:?}", inst.word(at));
    Ok(())
}

fn expect_size(inst: &Inst<'_>, at: usize) -> Check {
    let width = match inst.index.addressing {
        AddressingModel::Physical32 => 32,
        AddressingModel::Physical64 => 64,
        _ => fail!(inst, "a size needs physical addressing"),
    };
    ensure!(inst, inst.type_of(at).width == width, "%{} must have {width} bits, as an address does", inst.word(at));
    Ok(())
}
