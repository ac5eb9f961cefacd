//! Extended instructions: which set's rules apply, and what the rows of `GLSL.std.450` leave unsaid.

use spirant_spirv::{
    AmdGcnShader, AmdShaderBallot, AmdTrinaryMinMax, ExtSet, Op, OpenClStd, Std450, StorageClass, Version,
};

use super::pattern::{INTS, POINTER};
use super::signatures::extended as rows;
use super::signatures::kernels::library;
use super::{debug_info, kernels, non_semantic, reflection};
use crate::error::Check;
use crate::index::{Inst, Stages, Type};

/// The word of the first operand.
pub const FIRST: usize = 5;

pub fn check(inst: &Inst<'_>) -> Check {
    let (index, number) = (inst.index, inst.word(4));
    let Some(set) = index.import(inst.word(3)) else { return Ok(()) };
    if inst.op() == Op::ExtInstWithForwardRefsKHR {
        ensure!(inst, set.is_non_semantic(), "only non-semantic instructions may have forward references");
        let looks_ahead = (FIRST..inst.len()).any(|at| inst.definer(at).offset() >= inst.offset());
        ensure!(inst, looks_ahead, "without a forward reference, this must be OpExtInst");
    }
    let row = match set {
        ExtSet::Std450 => rows::glsl(Std450(number)),
        ExtSet::AmdTrinaryMinMax => rows::amd_trinary(AmdTrinaryMinMax(number)),
        ExtSet::AmdGcnShader => rows::amd_gcn(AmdGcnShader(number)),
        ExtSet::AmdShaderBallot => rows::amd_ballot(AmdShaderBallot(number)),
        ExtSet::OpenClStd => library(OpenClStd(number)),
        ExtSet::ShaderDebugInfo | ExtSet::OpenClDebugInfo => return debug_info::check(inst, set),
        ExtSet::ClspvReflection => return reflection::check(inst),
        ExtSet::DebugPrintf => return non_semantic::check_row(inst, &[non_semantic::Operand::Text]),
        _ => return Ok(()),
    };
    inst.check_row(row, true, FIRST)?;
    match set {
        ExtSet::Std450 => check_glsl(inst, Std450(number)),
        ExtSet::OpenClStd => kernels::check_library(inst, OpenClStd(number)),
        _ => Ok(()),
    }
}

pub fn check_import(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    let is_enabled = index.version >= Version::V1_6 || index.features.has_extension("SPV_KHR_non_semantic_info");
    let is_non_semantic = index.import(inst.word(1)).is_some_and(ExtSet::is_non_semantic);
    ensure!(inst, is_enabled || !is_non_semantic, "a non-semantic set needs SPIR-V 1.6 or SPV_KHR_non_semantic_info");
    let known = match index.import(inst.word(1)) {
        // Later versions only add to this set.
        Some(ExtSet::ShaderDebugInfo) => 100..=u32::MAX,
        Some(ExtSet::ClspvReflection) => 1..=7,
        Some(ExtSet::ArmMlOperations) => 1..=1,
        _ => return Ok(()),
    };
    let is_known = version(inst).is_some_and(|version| known.contains(&version));
    ensure!(inst, is_known, "the name must end in a known version of the set");
    Ok(())
}

/// The number that ends the name of an import.
pub fn version(import: &Inst<'_>) -> Option<u32> {
    import.string(2).rsplit('.').next()?.parse().ok()
}

fn check_glsl(inst: &Inst<'_>, function: Std450) -> Check {
    let (index, result, first) = (inst.index, inst.result_type(), inst.type_of(FIRST));
    let pointee = || Some(index.ty(inst.type_of(FIRST + 1).element)).filter(|ty| ty.exists());
    match function {
        Std450::IMix => fail!(inst, "IMix is reserved"),
        any![Std450: Determinant MatrixInverse] => {
            ensure!(inst, first.count == index.ty(first.element).count, "the matrix must be square");
        }
        Std450::Modf => {
            ensure!(inst, pointee().is_none_or(|whole| whole == result), "the pointer must point to %{}", result.id)
        }
        Std450::Frexp => pointee().map_or(Ok(()), |exponent| check_exponent(inst, exponent))?,
        any![Std450: ModfStruct FrexpStruct] => match *index.members(result) {
            [part, exponent] if part == first.id && function == Std450::FrexpStruct => {
                check_exponent(inst, index.ty(exponent))?
            }
            [part, whole] if part == first.id && whole == first.id => {}
            _ => fail!(inst, "the result type must be a structure of the two parts of a %{}", first.id),
        },
        any![Std450: InterpolateAtCentroid InterpolateAtSample InterpolateAtOffset] => check_interpolation(inst)?,
        _ => {}
    }
    Ok(())
}

fn check_exponent(inst: &Inst<'_>, exponent: &Type) -> Check {
    let widths = if inst.index.features.has_extension("SPV_AMD_gpu_shader_int16") { 16 | 32 } else { 32 };
    let (pattern, count) = (INTS.bits(widths), inst.type_of(FIRST).count);
    ensure!(inst, pattern.matches(exponent, inst), "the exponent must be {pattern}");
    ensure!(inst, exponent.count == count, "the exponent must have {count} components");
    Ok(())
}

fn check_interpolation(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    ensure!(inst, has!(index, InterpolationFunction), "this needs the capability InterpolationFunction");
    let takes_half = index.features.has_extension("SPV_AMD_gpu_shader_half_float");
    ensure!(inst, inst.result_type().width == 32 || takes_half, "the result must have 32-bit components");
    // Before legalization, HLSL front ends pass the loaded value.
    let load = Some(inst.definer(FIRST)).filter(|load| index.options.before_hlsl_legalization && load.op() == Op::Load);
    let pointer = load.map_or_else(|| inst.expect(FIRST, POINTER), |load| Ok(load.type_of(3)))?;
    ensure!(inst, pointer.storage == StorageClass::Input, "the interpolant must point into Input");
    inst.expect_result(pointer.element)?;
    inst.only_in(Stages::FRAGMENT, "", "interpolation")
}
