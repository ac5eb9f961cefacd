//! clspv's reflection: "NonSemantic.ClspvReflection", version 7.

use spirant_spirv::ClspvReflection;
use spirant_spirv::read::string_bytes;

use super::extended::{self, FIRST};
use super::non_semantic::Operand::{self, Function, Memory, Number, Of, Text};
use super::non_semantic::{check_operand, check_row};
use crate::error::Check;
use crate::index::{Inst, Stages};

const KERNEL: Operand = Of(ClspvReflection::Kernel.0);
const ARGUMENT: Operand = Of(ClspvReflection::ArgumentInfo.0);

fn row(instruction: ClspvReflection) -> &'static [Operand] {
    match instruction {
        ClspvReflection::Kernel => &[Function, Text, Number, Number, Text],
        ClspvReflection::ArgumentInfo => &[Text, Text, Number, Number, Number],
        any![ClspvReflection: ArgumentStorageBuffer ArgumentUniform ArgumentPodPushConstant ArgumentSampledImage
            ArgumentStorageImage ArgumentSampler ArgumentWorkgroup ArgumentPointerPushConstant
            ArgumentUniformTexelBuffer ArgumentStorageTexelBuffer] => &[KERNEL, Number, Number, Number, ARGUMENT],
        any![ClspvReflection: ArgumentPodStorageBuffer ArgumentPodUniform ArgumentPointerUniform
            PropertyRequiredWorkgroupSize NormalizedSamplerMaskPushConstant ImageArgumentInfoChannelOrderPushConstant
            ImageArgumentInfoChannelDataTypePushConstant ImageArgumentInfoChannelOrderUniform
            ImageArgumentInfoChannelDataTypeUniform] => &[KERNEL, Number, Number, Number, Number, Number, ARGUMENT],
        any![ClspvReflection: ConstantDataStorageBuffer ConstantDataUniform ProgramScopeVariablesStorageBuffer
            ConstantDataPointerPushConstant ProgramScopeVariablePointerPushConstant] => &[Number, Number, Text],
        ClspvReflection::PrintfInfo => &[Number, Text],
        ClspvReflection::WorkgroupVariableSize => &[Memory, Number],
        _ if instruction.entry().is_some() => &[Number, Number, Number],
        _ => &[],
    }
}

/// The first instruction that each version after the first added. Instructions are numbered in the order they came.
///
/// Those of versions 6 and 7 count as version 5, which is what clspv names when it writes them.
const ADDITIONS: [ClspvReflection; 4] = [
    ClspvReflection::SpecConstantSubgroupMaxSize,
    ClspvReflection::ArgumentPointerPushConstant,
    ClspvReflection::ArgumentStorageTexelBuffer,
    ClspvReflection::ConstantDataPointerPushConstant,
];

pub fn check(inst: &Inst<'_>) -> Check {
    let instruction = ClspvReflection(inst.word(4));
    check_row(inst, row(instruction))?;
    let needed = match instruction {
        ClspvReflection::Kernel if inst.len() > FIRST + 2 => 5,
        _ => 1 + ADDITIONS.partition_point(|first| first.0 <= instruction.0) as u32,
    };
    let import = inst.definer(3);
    inst.index.revisit(import.len())?;
    ensure!(inst, extended::version(&import) >= Some(needed), "this needs version {needed} of the set");
    match instruction {
        ClspvReflection::Kernel => check_kernel(inst),
        ClspvReflection::PrintfInfo => (FIRST + 2..inst.len()).try_for_each(|at| check_operand(inst, at, Number)),
        _ => Ok(()),
    }
}

fn check_kernel(inst: &Inst<'_>) -> Check {
    let (index, name) = (inst.index, inst.definer(FIRST + 1).words_from(2));
    let stages = index.function(inst.word(FIRST)).map(|function| function.reach.stages);
    ensure!(inst, stages == Some(Stages::COMPUTE), "a kernel must be a GLCompute entry point");
    for entry in index.entry_points_of(inst.word(FIRST)) {
        index.revisit(entry.interface + name.len())?;
        if string_bytes(index.at(entry.offset).words_from(entry.name)) == string_bytes(name) {
            return Ok(());
        }
    }
    fail!(inst, "no entry point has the kernel's name")
}
