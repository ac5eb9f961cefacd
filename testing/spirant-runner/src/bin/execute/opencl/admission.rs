//! What clvk, the runtime that most users of clspv run, asks of a module beyond being valid.

use std::collections::BTreeSet;

use spirant_spirv::read::Module;
use spirant_spirv::{Capability as C, ClspvReflection as R, Op, StorageClass};

use super::reflection::{Kernel, Record, kernels};
use crate::Result;
use crate::tools::Tools;

#[rustfmt::skip]
const CAPABILITIES: &[C] = &[
    C::Shader, C::Sampled1D, C::Image1D, C::ImageQuery, C::ImageBuffer, C::SampledBuffer, C::Float16, C::Float64,
    C::Int8, C::Int16, C::Int64, C::StorageImageReadWithoutFormat, C::StorageImageWriteWithoutFormat,
    C::VariablePointers, C::VariablePointersStorageBuffer, C::GroupNonUniform, C::GroupNonUniformVote,
    C::GroupNonUniformArithmetic, C::GroupNonUniformBallot, C::GroupNonUniformShuffle, C::GroupNonUniformRotateKHR,
    C::VulkanMemoryModel, C::ShaderNonUniform, C::PhysicalStorageBufferAddresses, C::RoundingModeRTE,
    C::DenormPreserve, C::DenormFlushToZero, C::DotProduct, C::DotProductInput4x8Bit, C::DotProductInput4x8BitPacked,
    C::DotProductInputAll,
];

/// The kernels of a module that is valid, and that clvk would take.
///
/// `required` are the extensions and features that its test asks for. Two that clvk lacks are allowed only then.
pub fn admit(words: &[u32], required: &str, tools: &Tools) -> Result<Vec<Kernel>> {
    tools.validate(words)?;
    let kernels = kernels(words)?;
    let records = || kernels.iter().flat_map(|kernel| &kernel.records);
    for it in Module::from_words(words)?.instructions() {
        match it.op() {
            Op::Capability if C(it.word(1)) == C::Int64Atomics && required.contains("cl_khr_int64_") => {}
            Op::Capability if !CAPABILITIES.contains(&C(it.word(1))) => {
                return Err(format!("clvk refuses the capability {}", C(it.word(1)).name()).into());
            }
            _ => {}
        }
    }
    let has_variables = records().any(|record| record.kind == R::ProgramScopeVariablesStorageBuffer);
    if has_variables && !required.contains("__opencl_c_program_scope_global_variables") {
        return Err("clvk cannot provide program-scope variables".into());
    }
    let sets: BTreeSet<u32> = records().filter_map(descriptor_set).collect();
    if !sets.iter().copied().eq(0..sets.len() as u32) {
        return Err(format!("clvk cannot leave a gap in the descriptor sets {sets:?}").into());
    }
    let reported = kernels.first().map_or(0, |kernel| kernel.records(R::WorkgroupVariableSize).count());
    if reported != fixed_local_variables(words)? {
        return Err("clvk is not told the size of each variable in local memory".into());
    }
    Ok(kernels)
}

fn descriptor_set(record: &Record) -> Option<u32> {
    let position = match record.kind {
        R::ArgumentStorageBuffer
        | R::ArgumentUniform
        | R::ArgumentPodStorageBuffer
        | R::ArgumentPodUniform
        | R::ArgumentPointerUniform
        | R::ArgumentSampledImage
        | R::ArgumentStorageImage
        | R::ArgumentStorageTexelBuffer
        | R::ArgumentUniformTexelBuffer
        | R::ArgumentSampler => 1,
        R::LiteralSampler
        | R::ConstantDataStorageBuffer
        | R::ConstantDataUniform
        | R::PrintfBufferStorageBuffer
        | R::ProgramScopeVariablesStorageBuffer => 0,
        _ => return None,
    };
    record.numbers.get(position).copied()
}

/// How many variables in local memory have a size that the host does not decide.
fn fixed_local_variables(words: &[u32]) -> Result<usize> {
    let mut specialized = BTreeSet::new();
    let mut count = 0;
    for it in Module::from_words(words)?.instructions() {
        match it.op() {
            Op::SpecConstant | Op::SpecConstantOp => _ = specialized.insert(it.word(2)),
            Op::TypeArray | Op::TypePointer if specialized.contains(&it.word(3)) => _ = specialized.insert(it.word(1)),
            Op::Variable if StorageClass(it.word(3)) == StorageClass::Workgroup => {
                count += usize::from(!specialized.contains(&it.word(1)));
            }
            _ => {}
        }
    }
    Ok(count)
}
