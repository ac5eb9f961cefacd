//! Cooperative matrices and vectors, tensor addressing and tensors.

use spirant_tree::{Flags, GenericKind};

use super::*;

const ARRAY_ELEMENTS: Domain = Domain::of(&[F16, F32, I32, U32]);
const ROW_ELEMENTS: Domain = ARRAY_ELEMENTS.and(Domain::of(&[I8, U8]));
const TENSOR_ELEMENTS: Domain = INTEGERS.and(FLOATS).and(Domain::of(&[Bool, BFloat16, E5M2, E4M3]));

const MATRIX: Parameter = generic(GenericKind::CooperativeMatrix);
const NV_MATRIX: Parameter = generic(GenericKind::CooperativeMatrixNv);
const VECTOR: Parameter = generic(GenericKind::CooperativeVector);
const LAYOUT: Parameter = generic(GenericKind::TensorLayout);
const VIEW: Parameter = generic(GenericKind::TensorView);
const TENSOR: Parameter = generic(GenericKind::Tensor);
const READ_TENSOR: Parameter = TENSOR.allowing(Flags::READ_ONLY);
const WRITTEN_TENSOR: Parameter = TENSOR.allowing(Flags::WRITE_ONLY);
const BUFFER: Parameter = Parameter::new(Pattern::Buffer).memory();
const ELEMENTS: Parameter = Parameter::new(Pattern::Array(Component::Same, 1, 0));
const INDICES: Parameter = array(U32, 1, 0);
const FUNCTION: Parameter = Parameter::fixed(Type::Function);
const DECODER: Parameter = FUNCTION.optional();
const MORE: Parameter = UINT.optional();
const WORD: Parameter = Parameter::new(Pattern::Word);
const NEXT: Parameter = WORD.optional();
const FIRST: Parameter = Parameter::new(Pattern::Argument(0));
const THIRD: Parameter = Parameter::new(Pattern::Argument(2));

const KHR: Availability = feature(Ext::KHR_cooperative_matrix);
const NV: Availability =
    desktop(450).stages(Stages::COMPUTE).needs(&[Ext::NV_cooperative_matrix, Ext::NV_integer_cooperative_matrix]);
const NV2: Availability = feature(Ext::NV_cooperative_matrix2);
const MAINTENANCE: Availability = feature(Ext::EXT_cooperative_matrix_maintenance1);
const VECTORS: Availability = feature(Ext::NV_cooperative_vector);
const WIDE_INDICES: Availability = feature(Ext::EXT_shader_64bit_indexing);
const QCOM: Availability = feature(Ext::QCOM_cooperative_matrix_conversion);
const ARM: Availability = feature(Ext::ARM_tensors);

const fn feature(extension: Ext) -> Availability {
    desktop(450).needs(&[extension])
}

const fn generic(kind: GenericKind) -> Parameter {
    Parameter::new(Pattern::Generic(kind))
}

const fn cooperative(op: Op) -> Operation {
    Operation::Cooperative(op)
}

functions! {
    coopMatLoad(MATRIX.out(), BUFFER, UINT, UINT, INT) -> VOID,
        KHR, "Load cooperative matrix KHR", cooperative(Op::CooperativeMatrixLoadKHR);
    coopMatLoad(MATRIX.out(), BUFFER, UINT64, UINT, INT) -> VOID,
        WIDE_INDICES, "Load cooperative matrix KHR", cooperative(Op::CooperativeMatrixLoadKHR);
    coopMatStore(MATRIX, BUFFER, UINT, UINT, INT) -> VOID,
        KHR, "Store cooperative matrix KHR", cooperative(Op::CooperativeMatrixStoreKHR);
    coopMatStore(MATRIX, BUFFER, UINT64, UINT, INT) -> VOID,
        WIDE_INDICES, "Store cooperative matrix KHR", cooperative(Op::CooperativeMatrixStoreKHR);
    coopMatMulAdd(MATRIX, MATRIX, MATRIX, INT.optional()) -> THIRD,
        KHR, "MulAdd cooperative matrices KHR", cooperative(Op::CooperativeMatrixMulAddKHR);
    coopMatLoadNV(NV_MATRIX.out(), BUFFER, UINT, UINT, BOOL) -> VOID,
        NV, "Load cooperative matrix NV", cooperative(Op::CooperativeMatrixLoadNV);
    coopMatStoreNV(NV_MATRIX, BUFFER, UINT, UINT, BOOL) -> VOID,
        NV, "Store cooperative matrix NV", cooperative(Op::CooperativeMatrixStoreNV);
    coopMatMulAddNV(NV_MATRIX, NV_MATRIX, NV_MATRIX) -> THIRD,
        NV, "MulAdd cooperative matrices NV", core(Op::CooperativeMatrixMulAddNV);

    coopMatLoadTensorNV(MATRIX.inout(), BUFFER, UINT, LAYOUT, DECODER, DECODER) -> VOID,
        NV2, "Load cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixLoadTensorNV);
    coopMatLoadTensorNV(MATRIX.inout(), BUFFER, UINT64, LAYOUT, DECODER, DECODER) -> VOID,
        WIDE_INDICES, "Load cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixLoadTensorNV);
    coopMatLoadTensorNV(MATRIX.inout(), BUFFER, UINT, LAYOUT, VIEW, DECODER, DECODER) -> VOID,
        NV2, "Load cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixLoadTensorNV);
    coopMatLoadTensorNV(MATRIX.inout(), BUFFER, UINT64, LAYOUT, VIEW, DECODER, DECODER) -> VOID,
        WIDE_INDICES, "Load cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixLoadTensorNV);
    coopMatStoreTensorNV(MATRIX, BUFFER, UINT, LAYOUT, VIEW.optional()) -> VOID,
        NV2, "Store cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixStoreTensorNV);
    coopMatStoreTensorNV(MATRIX, BUFFER, UINT64, LAYOUT, VIEW.optional()) -> VOID,
        WIDE_INDICES, "Store cooperative matrix tensor NV", cooperative(Op::CooperativeMatrixStoreTensorNV);
    coopMatReduceNV(MATRIX.out(), MATRIX, INT, FUNCTION) -> VOID,
        NV2, "Reduce cooperative matrices", Operation::MatrixFunction(Op::CooperativeMatrixReduceEXT);
    coopMatReduceEXT(MATRIX.out(), MATRIX, INT, FUNCTION) -> VOID,
        MAINTENANCE, "Reduce cooperative matrices", Operation::MatrixFunction(Op::CooperativeMatrixReduceEXT);
    coopMatPerElementNV(REST) -> VOID,
        NV2, "cooperative matrix per element op", Operation::MatrixFunction(Op::CooperativeMatrixPerElementOpEXT);
    coopMatPerElementEXT(REST) -> VOID,
        MAINTENANCE, "cooperative matrix per element op",
        Operation::MatrixFunction(Op::CooperativeMatrixPerElementOpEXT);
    coopMatTransposeNV(MATRIX.out(), MATRIX) -> VOID,
        NV2, "Transpose cooperative matrix", Operation::MatrixFunction(Op::CooperativeMatrixConvertUseEXT);
    coopMatTransposeEXT(MATRIX.out(), MATRIX) -> VOID,
        MAINTENANCE, "Transpose cooperative matrix", Operation::MatrixFunction(Op::CooperativeMatrixConvertUseEXT);
    coopMatGetCoordinateEXT(MATRIX, UINT) -> UVEC2,
        MAINTENANCE, "Cooperative matrix get coordinate", core(Op::CooperativeMatrixGetCoordinateEXT);

    createTensorLayoutNV(WORD) -> LAYOUT, NV2, SAME, cooperative(Op::CreateTensorLayoutNV);
    createTensorLayoutNV(WORD, WORD) -> LAYOUT, NV2, "createTensorLayout", cooperative(Op::CreateTensorLayoutNV);
    createTensorViewNV(WORD) -> VIEW, NV2, SAME, cooperative(Op::CreateTensorViewNV);
    createTensorViewNV(WORD, BOOL, NEXT, NEXT, NEXT, NEXT, NEXT) -> VIEW,
        NV2, "createTensorView", cooperative(Op::CreateTensorViewNV);
    setTensorLayoutBlockSizeNV(LAYOUT, UINT, MORE, MORE, MORE, MORE) -> FIRST,
        NV2, "setBlockSize", core(Op::TensorLayoutSetBlockSizeNV);
    setTensorLayoutDimensionNV(LAYOUT, UINT, MORE, MORE, MORE, MORE) -> FIRST,
        NV2, "setDimension", core(Op::TensorLayoutSetDimensionNV);
    setTensorLayoutStrideNV(LAYOUT, UINT, MORE, MORE, MORE, MORE) -> FIRST,
        NV2, "setStride", core(Op::TensorLayoutSetStrideNV);
    setTensorLayoutClampValueNV(LAYOUT, UINT) -> FIRST, NV2, "setClampValue", core(Op::TensorLayoutSetClampValueNV);
    sliceTensorLayoutNV(LAYOUT, UINT, UINT, MORE, UINT, MORE, UINT, MORE, UINT, MORE, UINT) -> FIRST,
        NV2, "slice", core(Op::TensorLayoutSliceNV);
    setTensorViewDimensionsNV(VIEW, UINT, MORE, MORE, MORE, MORE) -> FIRST,
        NV2, "setTensorViewDimensions", core(Op::TensorViewSetDimensionNV);
    setTensorViewStrideNV(VIEW, UINT, MORE, MORE, MORE, MORE) -> FIRST,
        NV2, "setTensorViewStride", core(Op::TensorViewSetStrideNV);
    setTensorViewClipNV(VIEW, UINT, UINT, UINT, UINT) -> FIRST, NV2, "clipTensorView", core(Op::TensorViewSetClipNV);

    coopVecLoadNV(VECTOR.out(), BUFFER, UINT) -> VOID,
        VECTORS, "Load cooperative vector NV", cooperative(Op::CooperativeVectorLoadNV);
    coopVecLoadNV(VECTOR.out(), BUFFER, UINT64) -> VOID,
        WIDE_INDICES, "Load cooperative vector NV", cooperative(Op::CooperativeVectorLoadNV);
    coopVecStoreNV(VECTOR, BUFFER, UINT) -> VOID,
        VECTORS, "Store cooperative vector NV", cooperative(Op::CooperativeVectorStoreNV);
    coopVecStoreNV(VECTOR, BUFFER, UINT64) -> VOID,
        WIDE_INDICES, "Store cooperative vector NV", cooperative(Op::CooperativeVectorStoreNV);
    coopVecMatMulNV(VECTOR.out(), VECTOR, INT, BUFFER, UINT, INT, UINT, UINT, INT, BOOL, UINT) -> VOID,
        VECTORS, "Cooperative vector matrix multiply NV", cooperative(Op::CooperativeVectorMatrixMulNV);
    coopVecMatMulNV(VECTOR.out(), VECTOR, INT, BUFFER, UINT64, INT, UINT, UINT, INT, BOOL, UINT) -> VOID,
        WIDE_INDICES, "Cooperative vector matrix multiply NV", cooperative(Op::CooperativeVectorMatrixMulNV);
    coopVecMatMulAddNV(VECTOR.out(), VECTOR, INT, BUFFER, UINT, INT, BUFFER, UINT, INT, UINT, UINT, INT, BOOL, UINT)
        -> VOID, VECTORS, "Cooperative vector matrix multiply add NV", cooperative(Op::CooperativeVectorMatrixMulAddNV);
    coopVecMatMulAddNV(VECTOR.out(), VECTOR, INT, BUFFER, UINT64, INT, BUFFER, UINT64, INT, UINT, UINT, INT, BOOL, UINT)
        -> VOID, WIDE_INDICES, "Cooperative vector matrix multiply add NV", cooperative(Op::CooperativeVectorMatrixMulAddNV);
    coopVecOuterProductAccumulateNV(VECTOR, VECTOR, BUFFER, UINT, UINT, INT, INT) -> VOID,
        VECTORS, "Cooperative vector outer product accumulate NV",
        cooperative(Op::CooperativeVectorOuterProductAccumulateNV);
    coopVecOuterProductAccumulateNV(VECTOR, VECTOR, BUFFER, UINT64, UINT, INT, INT) -> VOID,
        WIDE_INDICES, "Cooperative vector outer product accumulate NV",
        cooperative(Op::CooperativeVectorOuterProductAccumulateNV);
    coopVecReduceSumAccumulateNV(VECTOR, BUFFER, UINT) -> VOID,
        VECTORS, "Cooperative vector reduce sum accumulate NV", cooperative(Op::CooperativeVectorReduceSumAccumulateNV);
    coopVecReduceSumAccumulateNV(VECTOR, BUFFER, UINT64) -> VOID,
        WIDE_INDICES, "Cooperative vector reduce sum accumulate NV",
        cooperative(Op::CooperativeVectorReduceSumAccumulateNV);

    vectorToCoopmatQCOM<ROW_ELEMENTS>(ELEMENTS, MATRIX) -> VOID,
        QCOM, "Construct Cooperative Matrix QCOM", core(Op::CompositeConstructCoopMatQCOM);
    coopmatToVectorQCOM<ROW_ELEMENTS>(MATRIX, ELEMENTS) -> VOID,
        QCOM, "Extract Cooperative Matrix QCOM", core(Op::CompositeExtractCoopMatQCOM);
    bitcastQCOM<ARRAY_ELEMENTS>(ELEMENTS, BUFFER) -> VOID, QCOM, "Bitcast To Array QCOM", core(Op::BitCastArrayQCOM);
    extractSubArrayQCOM<ARRAY_ELEMENTS>(ELEMENTS, UINT, ELEMENTS) -> VOID,
        QCOM, "Extract Subarray QCOM", core(Op::ExtractSubArrayQCOM);

    tensorReadARM<TENSOR_ELEMENTS>(READ_TENSOR, INDICES, S.out(), MORE, REST) -> VOID,
        ARM, "Read from tensor", cooperative(Op::TensorReadARM);
    tensorReadARM<TENSOR_ELEMENTS>(READ_TENSOR, INDICES, ELEMENTS, MORE, REST) -> VOID,
        ARM, "Read from tensor", cooperative(Op::TensorReadARM);
    tensorWriteARM<TENSOR_ELEMENTS>(WRITTEN_TENSOR, INDICES, S, MORE, REST) -> VOID,
        ARM, "Write to tensor", cooperative(Op::TensorWriteARM);
    tensorWriteARM<TENSOR_ELEMENTS>(WRITTEN_TENSOR, INDICES, ELEMENTS, MORE, REST) -> VOID,
        ARM, "Write to tensor", cooperative(Op::TensorWriteARM);
    tensorSizeARM(READ_TENSOR.allowing(Flags::WRITE_ONLY), UINT) -> UINT,
        ARM, "Get tensor size", core(Op::TensorQuerySizeARM);
}
