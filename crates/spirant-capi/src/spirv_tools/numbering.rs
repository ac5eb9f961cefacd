//! The numbers by which `libspirv_enums.h` knows the grammar's kinds of operand, sets and encodings.

use spirant_spirv::grammar::Category;
use spirant_spirv::{ExtSet, FPEncoding, OperandKind as K};

/// `spv_operand_type_t`. The numbers that are missing stand for optional and repeated operands.
#[rustfmt::skip]
const OPERAND_TYPES: &[(u32, K)] = &[
    (1, K::IdRef), (2, K::IdResultType), (3, K::IdResult), (4, K::IdMemorySemantics), (5, K::IdScope),
    (6, K::LiteralInteger), (7, K::LiteralExtInstInteger), (8, K::LiteralSpecConstantOpInteger),
    (9, K::LiteralContextDependentNumber), (10, K::LiteralFloat), (11, K::LiteralString), (12, K::SourceLanguage),
    (13, K::ExecutionModel), (14, K::AddressingModel), (15, K::MemoryModel), (16, K::ExecutionMode),
    (17, K::StorageClass), (18, K::Dim), (19, K::SamplerAddressingMode), (20, K::SamplerFilterMode),
    (21, K::ImageFormat), (22, K::ImageChannelOrder), (23, K::ImageChannelDataType), (24, K::FPRoundingMode),
    (25, K::LinkageType), (26, K::AccessQualifier), (27, K::FunctionParameterAttribute), (28, K::Decoration),
    (29, K::BuiltIn), (30, K::GroupOperation), (31, K::KernelEnqueueFlags), (32, K::KernelProfilingInfo),
    (33, K::Capability), (34, K::FPEncoding), (35, K::ImageOperands), (36, K::FPFastMathMode),
    (37, K::SelectionControl), (38, K::LoopControl), (39, K::FunctionControl), (40, K::MemoryAccess),
    (41, K::FragmentShadingRate), (56, K::LegacyDebugInfoFlags), (57, K::LegacyDebugBaseTypeAttributeEncoding),
    (58, K::LegacyDebugCompositeType), (59, K::LegacyDebugTypeQualifier), (60, K::LegacyDebugOperation),
    (61, K::OpenClDebugInfoFlags), (62, K::OpenClDebugBaseTypeAttributeEncoding), (63, K::OpenClDebugCompositeType),
    (64, K::OpenClDebugTypeQualifier), (65, K::OpenClDebugOperation), (66, K::OpenClDebugImportedEntity),
    (67, K::FPDenormMode), (68, K::FPOperationMode), (69, K::QuantizationModes), (70, K::OverflowModes),
    (71, K::RayFlags), (72, K::RayQueryIntersection), (73, K::RayQueryCommittedIntersectionType),
    (74, K::RayQueryCandidateIntersectionType), (75, K::PackedVectorFormat), (77, K::CooperativeMatrixOperands),
    (79, K::CooperativeMatrixLayout), (80, K::CooperativeMatrixUse), (81, K::InitializationModeQualifier),
    (82, K::HostAccessQualifier), (83, K::LoadCacheControl), (84, K::StoreCacheControl),
    (85, K::NamedMaximumNumberOfRegisters), (86, K::RawAccessChainOperands), (88, K::TensorClampMode),
    (89, K::CooperativeMatrixReduce), (90, K::TensorAddressingOperands), (91, K::MatrixMultiplyAccumulateOperands),
    (93, K::CooperativeVectorMatrixLayout), (94, K::ComponentType), (95, K::KernelPropertyFlags),
    (96, K::BuildIdentifierFlags), (97, K::DebugBaseTypeAttributeEncoding), (98, K::DebugCompositeType),
    (99, K::DebugImportedEntity), (100, K::DebugInfoFlags), (101, K::DebugOperation), (102, K::DebugTypeQualifier),
    (103, K::TensorOperands), (107, K::GatherModes),
];

/// The masks that the original does not count as such: `KernelProfilingInfo`, `RayFlags`, and the flags of the
/// non-semantic sets.
const UNLISTED_MASKS: [u32; 5] = [32, 71, 95, 96, 100];

/// `spv_ext_inst_type_t`, from 1. All other sets come next.
const SETS: [ExtSet; 16] = {
    use ExtSet::*;
    [
        Std450,
        OpenClStd,
        AmdExplicitVertexParameter,
        AmdTrinaryMinMax,
        AmdGcnShader,
        AmdShaderBallot,
        DebugInfo,
        OpenClDebugInfo,
        ClspvReflection,
        GraphDebugInfo,
        ShaderDebugInfo,
        VkspReflection,
        Tosa,
        ArmMotionEngine,
        ArmMlOperations,
        DebugPrintf,
    ]
};

/// `spv_fp_encoding_t`, from 4.
const ENCODINGS: [FPEncoding; 8] = [
    FPEncoding::BFloat16KHR,
    FPEncoding::Float8E4M3EXT,
    FPEncoding::Float8E5M2EXT,
    FPEncoding::Float6E2M3EXT,
    FPEncoding::Float6E3M2EXT,
    FPEncoding::Float4E2M1EXT,
    FPEncoding::Float8UnsignedE8M0EXT,
    FPEncoding::MXInt8EXT,
];

/// The most common kinds come first, so the search is short.
pub fn operand_type(kind: K) -> u32 {
    OPERAND_TYPES.iter().find(|row| row.1 == kind).map_or(0, |row| row.0)
}

pub fn set_type(set: ExtSet) -> u32 {
    SETS.iter().position(|&known| known == set).unwrap_or(SETS.len()) as u32 + 1
}

/// As in the original, a type that names no encoding has none, and not one of IEEE 754's.
pub fn float_encoding(encoding: Option<FPEncoding>) -> u32 {
    (4..).zip(ENCODINGS).find(|row| Some(row.1) == encoding).map_or(0, |row| row.0)
}

#[unsafe(no_mangle)]
extern "C" fn spvOperandIsConcrete(number: u32) -> bool {
    OPERAND_TYPES.iter().any(|row| row.0 == number)
}

#[unsafe(no_mangle)]
extern "C" fn spvOperandIsConcreteMask(number: u32) -> bool {
    let is_mask = OPERAND_TYPES.iter().any(|row| row.0 == number && row.1.category() == Category::BitEnum);
    is_mask && !UNLISTED_MASKS.contains(&number)
}
