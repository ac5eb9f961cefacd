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

use self::pattern::Pattern;
use crate::error::Check;
use crate::index::{Index, Inst};

pub fn check(index: &Index<'_>) -> Check {
    let rules: Vec<Rules> = index.opcodes.iter().map(Rules::of).collect();
    let highest = index.opcodes.iter().map(|op| usize::from(op.0)).max();
    let mut numbers = vec![0u16; highest.unwrap_or(0) + 1];
    index.opcodes.iter().zip(0..).for_each(|(op, number)| numbers[usize::from(op.0)] = number);
    for inst in index.instructions() {
        rules[usize::from(numbers[usize::from(inst.op().0)])].check(&inst)?;
    }
    types::check_unique(index)
}

type Rule = fn(&Inst<'_>) -> Check;

/// Those of one opcode.
struct Rules {
    row: &'static [Pattern],
    has_result: bool,
    subject: Rule,
}

impl Rules {
    fn of(op: Op) -> Self {
        Self { row: signatures::of(op), has_result: op.has_result_type(), subject: subject(op) }
    }

    #[inline(always)]
    fn check(&self, inst: &Inst<'_>) -> Check {
        if !self.row.is_empty() {
            inst.check_row(self.row, self.has_result, if self.has_result { 3 } else { 1 })?;
        }
        models::check(inst)?;
        (self.subject)(inst)
    }
}

fn check_ray_flags(inst: &Inst<'_>) -> Check {
    let flags = RayFlags(inst.constant(3).unwrap_or(0) as u32);
    let is_enabled =
        !flags.contains(RayFlags::ForceOpacityMicromap2StateKHR) || has!(inst.index, RayTracingOpacityMicromapKHR);
    ensure!(inst, is_enabled, "ForceOpacityMicromap2StateKHR needs the capability RayTracingOpacityMicromapKHR");
    Ok(())
}

fn subject(op: Op) -> Rule {
    match op {
        Op::Load => memory::check_load,
        Op::Store => memory::check_store,
        ops![Variable UntypedVariableKHR] => variables::check,
        ops![AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain UntypedAccessChainKHR
            UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR] => {
            access_chains::check
        }
        Op::ExtInstImport => extended::check_import,
        Op::RawAccessChainNV => access_chains::check_raw,
        ops![ImageTexelPointer UntypedImageTexelPointerEXT ColorAttachmentReadEXT] => images::check,
        ops![Undef PoisonKHR ConstantSizeOfEXT ConstantFunctionPointerINTEL] => constants::check,
        ops![ExtInst ExtInstWithForwardRefsKHR] => extended::check,
        ops![Select CompositeConstructReplicateEXT] => composites::check,
        ops![ConvertUToAccelerationStructureKHR BitcastExtractEXT] => conversions::check,
        ops![BufferPointerEXT AbortKHR] => memory::check,
        Op::RayQueryInitializeKHR => check_ray_flags,
        ops![FDot2MixAcc32VALVE FDot2MixAcc16VALVE] => arithmetic::check,
        Op::GraphEntryPointARM => graphs::check_entry_point,
        Op::GraphARM => graphs::check_body,
        ops![GroupAsyncCopy GroupWaitEvents] => kernels::check_async,
        Op::ReadClockKHR => scopes::check_clock,
        ops![CooperativeMatrixLoadKHR CooperativeMatrixStoreKHR CooperativeMatrixLoadNV CooperativeMatrixStoreNV
            CooperativeMatrixLoadTensorNV CooperativeMatrixStoreTensorNV CooperativeMatrixMulAddKHR
            CooperativeMatrixMulAddNV CooperativeMatrixLengthKHR CooperativeMatrixLengthNV CooperativeMatrixReduceEXT
            CooperativeMatrixConvertUseEXT CooperativeMatrixTransposeNV CooperativeMatrixPerElementOpEXT
            BitCastArrayQCOM CompositeConstructCoopMatQCOM CompositeExtractCoopMatQCOM ExtractSubArrayQCOM] => {
            cooperative::check
        }
        ops![CooperativeVectorLoadNV CooperativeVectorStoreNV CooperativeVectorMatrixMulNV
            CooperativeVectorMatrixMulAddNV CooperativeVectorOuterProductAccumulateNV
            CooperativeVectorReduceSumAccumulateNV] => cooperative_vectors::check,
        ops![TypeTensorARM TensorReadARM TensorWriteARM TensorQuerySizeARM TypeTensorLayoutNV TypeTensorViewNV
            TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV TensorLayoutSetBlockSizeNV
            TensorViewSetDimensionNV TensorViewSetStrideNV] => tensors::check,
        ops![TypeImage TypeSampledImage] => images::check,
        ops![TypeCooperativeMatrixNV TypeNodePayloadArrayAMDX] => types::check,
        op => match op.class() {
            Class::Debug | Class::Annotation => annotations::check,
            Class::TypeDeclaration => types::check,
            Class::ConstantCreation => constants::check,
            Class::Memory => memory::check,
            Class::Function | Class::ControlFlow => functions::check,
            Class::Image => images::check,
            Class::Conversion => conversions::check,
            Class::Composite => composites::check,
            Class::Arithmetic | Class::Bit => arithmetic::check,
            Class::Atomic => atomics::check,
            Class::Pipe => kernels::check_pipe,
            Class::Barrier => scopes::check_barrier,
            Class::NonUniform | Class::Group => groups::check,
            _ => |_| Ok(()),
        },
    }
}
