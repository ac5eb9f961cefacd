//! The rules of single instructions.
//!
//! Most are a row in `signatures`. An instruction with further rules also has a function in the file of its subject,
//! which runs after the row and may rely on it. Instructions are checked in order, so earlier types are known good.

mod access_chains;
mod annotations;
mod arithmetic;
mod atomics;
mod composites;
mod constants;
mod conversions;
mod cooperative;
mod cooperative_vectors;
mod debug_info;
mod extended;
mod functions;
mod graphs;
mod groups;
mod images;
mod kernels;
mod memory;
mod models;
mod non_semantic;
pub mod pattern;
mod reflection;
pub mod scopes;
mod signatures;
mod tensors;
mod types;
mod variables;

use spirant_spirv::{Class, Op, RayFlags};

use crate::error::Check;
use crate::index::{Index, Inst};

pub fn check(index: &Index<'_>) -> Check {
    index.instructions().try_for_each(|inst| check_one(&inst))?;
    types::check_unique(index)
}

fn check_one(inst: &Inst<'_>) -> Check {
    let op = inst.op();
    let row = signatures::of(op);
    if !row.is_empty() {
        let has_result = op.has_result_type();
        inst.check_row(row, has_result, if has_result { 3 } else { 1 })?;
    }
    models::check(inst)?;
    check_subject(inst)
}

fn check_ray_flags(inst: &Inst<'_>) -> Check {
    let flags = RayFlags(inst.constant(3).unwrap_or(0) as u32);
    let is_enabled =
        !flags.contains(RayFlags::ForceOpacityMicromap2StateKHR) || has!(inst.index, RayTracingOpacityMicromapKHR);
    ensure!(inst, is_enabled, "ForceOpacityMicromap2StateKHR needs the capability RayTracingOpacityMicromapKHR");
    Ok(())
}

fn check_subject(inst: &Inst<'_>) -> Check {
    match inst.op() {
        ops![Variable UntypedVariableKHR] => variables::check(inst),
        ops![AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain UntypedAccessChainKHR
            UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR] => {
            access_chains::check(inst)
        }
        Op::ExtInstImport => extended::check_import(inst),
        Op::RawAccessChainNV => access_chains::check_raw(inst),
        ops![ImageTexelPointer UntypedImageTexelPointerEXT ColorAttachmentReadEXT] => images::check(inst),
        ops![Undef PoisonKHR ConstantSizeOfEXT ConstantFunctionPointerINTEL] => constants::check(inst),
        ops![ExtInst ExtInstWithForwardRefsKHR] => extended::check(inst),
        ops![Select CompositeConstructReplicateEXT] => composites::check(inst),
        ops![ConvertUToAccelerationStructureKHR BitcastExtractEXT] => conversions::check(inst),
        ops![BufferPointerEXT AbortKHR] => memory::check(inst),
        Op::RayQueryInitializeKHR => check_ray_flags(inst),
        ops![FDot2MixAcc32VALVE FDot2MixAcc16VALVE] => arithmetic::check(inst),
        Op::GraphEntryPointARM => graphs::check_entry_point(inst),
        Op::GraphARM => graphs::check_body(inst),
        ops![GroupAsyncCopy GroupWaitEvents] => kernels::check_async(inst),
        Op::ReadClockKHR => scopes::check_clock(inst),
        ops![CooperativeMatrixLoadKHR CooperativeMatrixStoreKHR CooperativeMatrixLoadNV CooperativeMatrixStoreNV
            CooperativeMatrixLoadTensorNV CooperativeMatrixStoreTensorNV CooperativeMatrixMulAddKHR
            CooperativeMatrixMulAddNV CooperativeMatrixLengthKHR CooperativeMatrixLengthNV CooperativeMatrixReduceEXT
            CooperativeMatrixConvertUseEXT CooperativeMatrixTransposeNV CooperativeMatrixPerElementOpEXT
            BitCastArrayQCOM CompositeConstructCoopMatQCOM CompositeExtractCoopMatQCOM ExtractSubArrayQCOM] => {
            cooperative::check(inst)
        }
        ops![CooperativeVectorLoadNV CooperativeVectorStoreNV CooperativeVectorMatrixMulNV
            CooperativeVectorMatrixMulAddNV CooperativeVectorOuterProductAccumulateNV
            CooperativeVectorReduceSumAccumulateNV] => cooperative_vectors::check(inst),
        ops![TypeTensorARM TensorReadARM TensorWriteARM TensorQuerySizeARM TypeTensorLayoutNV TypeTensorViewNV
            TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV TensorLayoutSetBlockSizeNV
            TensorViewSetDimensionNV TensorViewSetStrideNV] => tensors::check(inst),
        ops![TypeImage TypeSampledImage] => images::check(inst),
        ops![TypeCooperativeMatrixNV TypeNodePayloadArrayAMDX] => types::check(inst),
        op => match op.class() {
            Class::Debug | Class::Annotation => annotations::check(inst),
            Class::TypeDeclaration => types::check(inst),
            Class::ConstantCreation => constants::check(inst),
            Class::Memory => memory::check(inst),
            Class::Function | Class::ControlFlow => functions::check(inst),
            Class::Image => images::check(inst),
            Class::Conversion => conversions::check(inst),
            Class::Composite => composites::check(inst),
            Class::Arithmetic | Class::Bit => arithmetic::check(inst),
            Class::Atomic => atomics::check(inst),
            Class::Pipe => kernels::check_pipe(inst),
            Class::Barrier => scopes::check_barrier(inst),
            Class::NonUniform | Class::Group => groups::check(inst),
            _ => Ok(()),
        },
    }
}
