//! Rows for arithmetic, logic, conversions and the other common instructions.

use spirant_spirv::{Op, StorageClass};

use crate::instructions::pattern::*;

const ANY_FLOATS: Pattern = FLOATS.or_cooperative();
const ANY_INTS: Pattern = INTS.or_cooperative();
const ANY_UINTS: Pattern = UINTS.or_cooperative();
const VECTOR: Pattern = SCALAR.vector(0);
const IMAGE: Pattern = declared(Op::TypeImage);
const SAMPLER: Pattern = declared(Op::TypeSampler);
const SAMPLED_IMAGE: Pattern = declared(Op::TypeSampledImage);
const LAYOUT: Pattern = declared(Op::TypeTensorLayoutNV);
const VIEW: Pattern = declared(Op::TypeTensorViewNV);
const LITERAL: Pattern = ANY;
const TASK_PAYLOAD: StorageClass = StorageClass::TaskPayloadWorkgroupEXT;

signatures!(row(Op) {
    FNegate FAdd FSub FMul FDiv => [ANY_FLOATS, FLOATS.or_cooperative().shape_of(0).component_of(0).repeated()],
    FRem FMod FmaKHR => [FLOATS, RESULT.repeated()],
    SNegate IAdd ISub IMul SDiv => [ANY_INTS, ANY_INTS.shape_of(0).repeated()],
    SRem SMod Not BitwiseOr BitwiseXor BitwiseAnd => [INTS, INTS.shape_of(0).repeated()],
    UDiv => [ANY_UINTS, ANY_UINTS.shape_of(0).repeated()],
    UMod => [UINTS, RESULT, RESULT],
    Dot => [FLOAT, FLOAT.vector(0).component_of(0), FLOAT.vector(0).component_of(1).count_of(1)],
    VectorTimesScalar => [FLOAT.vector(0), RESULT, FLOAT.component_of(0)],
    MatrixTimesScalar => [NUMBER.any_matrix().or_cooperative(), RESULT, NUMBER.component_of(0)],
    VectorTimesMatrix => [FLOAT.vector(0), FLOAT.vector(0).component_of(0), FLOAT.any_matrix().component_of(0)],
    MatrixTimesVector => [FLOAT.vector(0), FLOAT.any_matrix().component_of(0), FLOAT.vector(0).component_of(0)],
    MatrixTimesMatrix Transpose => [FLOAT.any_matrix(), FLOAT.any_matrix().component_of(0).repeated()],
    OuterProduct => [FLOAT.any_matrix(), FLOAT.vector(0).component_of(0).repeated()],
    SDot SUDot SDotAccSat SUDotAccSat => [INT, INTS, INTS.shape_of(1)],
    UDot UDotAccSat => [UINT, INTS, INTS.shape_of(1)],
    FDot2MixAcc32VALVE => [F32, FLOAT.bits(16).vector(2), ANY.like(1), RESULT],
    FDot2MixAcc16VALVE => [FLOAT.bits(16), FLOAT.vector(2).component_of(0), ANY.like(1), RESULT],
    FDot4MixAcc32VALVE => [F32, FLOAT.bits(8).vector(4), FLOAT.bits(8).vector(4), RESULT],

    ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical => [INTS, INTS.shape_of(0), INTS.count_of(0)],
    BitFieldInsert => [INTS, RESULT, RESULT, INT, INT],
    BitFieldSExtract BitFieldUExtract => [INTS, RESULT, INT, INT],
    BitReverse => [INTS, RESULT],
    BitCount => [INTS, INTS.count_of(0)],

    Any All => [BOOL, BOOL.vector(0)],
    IsNan IsInf IsFinite IsNormal SignBitSet => [BOOLS, FLOATS.count_of(0)],
    LogicalEqual LogicalNotEqual LogicalOr LogicalAnd LogicalNot => [BOOLS, RESULT.repeated()],
    IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual
        ULessThan SLessThan ULessThanEqual SLessThanEqual => [BOOLS, INTS.count_of(0), INTS.shape_of(1)],
    FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan FOrdGreaterThan FUnordGreaterThan
        FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual
        LessOrGreater Ordered Unordered => [BOOLS, FLOATS.count_of(0), ANY.like(1)],
    Select => [ANY, BOOLS, RESULT, RESULT],

    ConvertFToU => [ANY_UINTS, ANY_FLOATS.count_of(0)],
    ConvertFToS => [ANY_INTS, ANY_FLOATS.count_of(0)],
    ConvertSToF ConvertUToF => [ANY_FLOATS, ANY_INTS.count_of(0)],
    UConvert => [ANY_UINTS, ANY_INTS.count_of(0).other_width_than(0)],
    SConvert => [ANY_INTS, ANY_INTS.count_of(0).other_width_than(0)],
    FConvert => [ANY_FLOATS, ANY_FLOATS.count_of(0).other_width_than(0)],
    QuantizeToF16 => [FLOATS.bits(32), RESULT],
    SatConvertSToU SatConvertUToS => [INTS, INTS.count_of(0)],
    ConvertPtrToU => [UINTS],
    ConvertUToPtr => [ANY, INTS],
    PtrCastToGeneric GenericCastToPtr GenericCastToPtrExplicit => [POINTER, POINTER],
    BitcastExtractEXT => [NUMBERS, NUMBERS.count_of(0), INT],
    ConvertUToImageNV => [IMAGE, INTS],
    ConvertUToSamplerNV => [SAMPLER, INTS],
    ConvertUToSampledImageNV => [SAMPLED_IMAGE, INTS],
    ConvertImageToUNV => [INTS, IMAGE],
    ConvertSamplerToUNV => [INTS, SAMPLER],
    ConvertSampledImageToUNV => [INTS, SAMPLED_IMAGE],

    VectorExtractDynamic => [SCALAR, VECTOR.component_of(0), INT],
    VectorInsertDynamic => [VECTOR, RESULT, SCALAR.component_of(0), INT],
    VectorShuffle => [VECTOR, VECTOR.component_of(0), VECTOR.component_of(0)],
    CompositeInsert => [ANY, ANY, RESULT],
    CopyObject FreezeKHR ArithmeticFenceEXT => [ANY, RESULT],
    ExpectKHR => [INTS.or(BOOL), RESULT, RESULT],
    AssumeTrueKHR BranchConditional => [BOOL],
    Switch => [INT],

    ConstantTrue ConstantFalse SpecConstantTrue SpecConstantFalse IsHelperInvocationEXT
        SpecConstantTargetINTEL SpecConstantArchitectureINTEL SpecConstantCapabilitiesINTEL => [BOOL],
    ConstantSampler => [SAMPLER],
    ConstantSizeOfEXT => [INT.bits(32 | 64)],
    ConstantDataKHR SpecConstantDataKHR => [INT.array(0)],
    ArrayLength UntypedArrayLengthKHR => [UINT.bits(32 | 64)],
    PtrEqual PtrNotEqual => [BOOL, POINTER, POINTER],
    LifetimeStart LifetimeStop => [POINTER],
    PredicatedLoadINTEL => [NUMBERS, POINTER, BOOL, RESULT],
    PredicatedStoreINTEL => [POINTER, NUMBERS, BOOL],
    MaskedGatherINTEL => [NUMBER.vector(0), ANY, LITERAL, BOOL.vector(0).count_of(0), NUMBERS.component_of(0)],
    MaskedScatterINTEL => [NUMBER.vector(0), ANY, LITERAL, BOOL.vector(0).count_of(0)],
    PtrDiff => [INT, POINTER, POINTER],
    RawAccessChainNV => [POINTER, POINTER, I32.constant(), I32, I32],

    DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse => [FLOATS.bits(16 | 32), RESULT],
    EmitStreamVertex EndStreamPrimitive => [INT.constant()],
    EmitMeshTasksEXT => [U32, U32, U32, variable_in(TASK_PAYLOAD, TASK_PAYLOAD)],
    SetMeshOutputsEXT => [U32, U32],
    WritePackedPrimitiveIndices4x8NV => [I32, I32],
    NamedBarrierInitialize => [declared(Op::TypeNamedBarrier), I32],
    MemoryNamedBarrier => [declared(Op::TypeNamedBarrier)],

    SampledImage => [SAMPLED_IMAGE, IMAGE, SAMPLER],
    Image => [IMAGE, SAMPLED_IMAGE],
    ImageSparseTexelsResident => [BOOL, INT],
    ImageQueryFormat ImageQueryOrder ImageQueryLevels ImageQuerySamples => [INT, IMAGE],
    ImageQuerySizeLod => [INTS, IMAGE, I32],
    ImageQuerySize => [INTS, IMAGE],
    ImageQueryLod => [FLOAT.vector(2), SAMPLED_IMAGE, NUMBERS.bits(32)],
    FragmentMaskFetchAMD FragmentFetchAMD => [NUMBERS, ANY, INTS, I32],
    ImageSampleWeightedQCOM => [NUMBER.vector(4), SAMPLED_IMAGE, FLOATS, SAMPLED_IMAGE],
    ImageBoxFilterQCOM => [NUMBER.vector(4), SAMPLED_IMAGE, FLOATS, FLOATS],
    ImageBlockMatchSSDQCOM ImageBlockMatchSADQCOM ImageBlockMatchWindowSSDQCOM ImageBlockMatchWindowSADQCOM
        ImageBlockMatchGatherSSDQCOM ImageBlockMatchGatherSADQCOM
        => [NUMBER.vector(4), SAMPLED_IMAGE, INTS, SAMPLED_IMAGE, INTS, INTS],
    ColorAttachmentReadEXT => [NUMBERS, IMAGE, I32],
    DepthAttachmentReadEXT => [F32, I32],
    StencilAttachmentReadEXT => [I32, I32],

    CooperativeMatrixLengthKHR CooperativeMatrixLengthNV => [U32],
    CooperativeMatrixGetCoordinateEXT => [I32.vector(2), declared(Op::TypeCooperativeMatrixKHR), I32],
    CreateTensorLayoutNV => [LAYOUT],
    CreateTensorViewNV => [VIEW],
    TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV TensorLayoutSetClampValueNV
        TensorLayoutSetBlockSizeNV => [LAYOUT, RESULT, I32.repeated()],
    TensorViewSetDimensionNV TensorViewSetStrideNV TensorViewSetClipNV => [VIEW, RESULT, I32.repeated()],
    TensorQuerySizeARM => [INT, declared(Op::TypeTensorARM), INT.constant()],
    GraphInputARM GraphSetOutputARM => [ANY, I32.repeated()],
    GraphARM => [declared(Op::TypeGraphARM)],
    GraphConstantARM => [declared(Op::TypeTensorARM)],
});
