//! The table of forms. A row is a name, opcodes, and the operands that follow the result.
//!
//! A field of the type `Op` takes no operand: it tells the opcodes of its row apart.

use spirant_spirv::{
    self as spirv, AddressingModel, ExecutionModel, ExtSet, FunctionControl, GroupOperation, LoopControl, Op,
    SelectionControl, Std450, StorageClass,
};

use super::fields::{Field, Reader};
use super::{
    Cases, CopyOperands, Embedded, Form, Ids, ImageArguments, Incoming, Literals, MemoryOperands, Text, define_forms,
};
use crate::{Id, Module, Operand};

define_forms! {
    // Values.
    Unary [
        SNegate FNegate Not LogicalNot BitReverse BitCount Any All IsNan IsInf Transpose
        ConvertFToU ConvertFToS ConvertSToF ConvertUToF UConvert SConvert FConvert QuantizeToF16 Bitcast
        ConvertPtrToU ConvertUToPtr CopyLogical
    ] { op: Op, operand: Id }
    Binary [
        IAdd ISub IMul UDiv SDiv UMod SRem SMod IAddCarry ISubBorrow UMulExtended SMulExtended
        FAdd FSub FMul FDiv FRem FMod
        VectorTimesScalar MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix OuterProduct Dot
        ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic BitwiseAnd BitwiseOr BitwiseXor
        LogicalAnd LogicalOr LogicalEqual LogicalNotEqual
        IEqual INotEqual ULessThan ULessThanEqual UGreaterThan UGreaterThanEqual
        SLessThan SLessThanEqual SGreaterThan SGreaterThanEqual
        FOrdEqual FOrdNotEqual FOrdLessThan FOrdLessThanEqual FOrdGreaterThan FOrdGreaterThanEqual
        FUnordEqual FUnordNotEqual FUnordLessThan FUnordLessThanEqual FUnordGreaterThan FUnordGreaterThanEqual
    ] { op: Op, left: Id, right: Id }
    Select [Select] { condition: Id, if_true: Id, if_false: Id }
    CopyObject [CopyObject] { value: Id }
    BitFieldInsert [BitFieldInsert] { base: Id, insert: Id, offset: Id, count: Id }
    BitFieldExtract [BitFieldSExtract BitFieldUExtract] { op: Op, base: Id, offset: Id, count: Id }
    Derivative [
        DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse
    ] { op: Op, operand: Id }
    /// An instruction of `GLSL.std.450`.
    Glsl<'m> [ExtInst] { function: Std450, arguments: Ids<'m> }
    /// An instruction of any set that is known.
    ExtInst<'m> [ExtInst ExtInstWithForwardRefsKHR] { set: ExtSet, number: u32, operands: &'m [Operand] }

    // Composites.
    CompositeConstruct<'m> [CompositeConstruct] { parts: Ids<'m> }
    CompositeExtract<'m> [CompositeExtract] { composite: Id, indices: Literals<'m> }
    CompositeInsert<'m> [CompositeInsert] { object: Id, composite: Id, indices: Literals<'m> }
    VectorShuffle<'m> [VectorShuffle] { first: Id, second: Id, components: Literals<'m> }
    VectorExtractDynamic [VectorExtractDynamic] { vector: Id, index: Id }
    VectorInsertDynamic [VectorInsertDynamic] { vector: Id, component: Id, index: Id }

    // Constants.
    Constant<'m> [Constant] { bits: Literals<'m> }
    ConstantComposite<'m> [ConstantComposite] { parts: Ids<'m> }
    SpecConstant<'m> [SpecConstant] { default: Literals<'m> }
    SpecConstantComposite<'m> [SpecConstantComposite] { parts: Ids<'m> }
    SpecConstantOp<'m> [SpecConstantOp] { operation: Embedded<'m> }

    // Memory.
    Variable [Variable] { class: StorageClass, initializer: Option<Id> }
    UntypedVariable [UntypedVariableKHR] { class: StorageClass, data_type: Option<Id>, initializer: Option<Id> }
    Load<'m> [Load] { pointer: Id, access: MemoryOperands<'m> }
    Store<'m> [Store] { pointer: Id, value: Id, access: MemoryOperands<'m> }
    CopyMemory<'m> [CopyMemory] { target: Id, source: Id, access: CopyOperands<'m> }
    AccessChain<'m> [AccessChain InBoundsAccessChain] { op: Op, base: Id, indices: Ids<'m> }
    PtrAccessChain<'m> [PtrAccessChain InBoundsPtrAccessChain] { op: Op, base: Id, element: Id, indices: Ids<'m> }
    ArrayLength [ArrayLength] { structure: Id, member: u32 }

    // Synchronization.
    Atomic [
        AtomicLoad AtomicIIncrement AtomicIDecrement AtomicStore AtomicExchange AtomicIAdd AtomicISub
        AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor
        AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT
    ] { op: Op, pointer: Id, scope: Id, semantics: Id, value: Option<Id> }
    AtomicCompareExchange [AtomicCompareExchange AtomicCompareExchangeWeak] {
        pointer: Id, scope: Id, if_equal: Id, if_unequal: Id, value: Id, comparator: Id,
    }
    ControlBarrier [ControlBarrier] { execution: Id, memory: Id, semantics: Id }
    MemoryBarrier [MemoryBarrier] { memory: Id, semantics: Id }
    Subgroup<'m> [
        GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny GroupNonUniformAllEqual
        GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap
        GroupNonUniformBallot GroupNonUniformInverseBallot GroupNonUniformBallotBitExtract
        GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB
        GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp GroupNonUniformShuffleDown
    ] { op: Op, scope: Id, arguments: Ids<'m> }
    SubgroupScan [
        GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul GroupNonUniformBallotBitCount
        GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin
        GroupNonUniformSMax GroupNonUniformUMax GroupNonUniformFMax
        GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor
        GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
    ] { op: Op, scope: Id, operation: GroupOperation, value: Id, cluster_size: Option<Id> }

    // Images.
    SampledImage [SampledImage] { image: Id, sampler: Id }
    ImageOf [Image] { sampled_image: Id }
    ImageSample<'m> [
        ImageSampleImplicitLod ImageSampleExplicitLod ImageSampleProjImplicitLod ImageSampleProjExplicitLod
        ImageSparseSampleImplicitLod ImageSparseSampleExplicitLod
    ] { op: Op, sampled_image: Id, coordinate: Id, arguments: ImageArguments<'m> }
    /// A sampling or a gather that compares each texel with a reference.
    ImageCompare<'m> [
        ImageSampleDrefImplicitLod ImageSampleDrefExplicitLod
        ImageSampleProjDrefImplicitLod ImageSampleProjDrefExplicitLod
        ImageSparseSampleDrefImplicitLod ImageSparseSampleDrefExplicitLod ImageDrefGather ImageSparseDrefGather
    ] { op: Op, sampled_image: Id, coordinate: Id, reference: Id, arguments: ImageArguments<'m> }
    ImageGather<'m> [ImageGather ImageSparseGather] {
        op: Op, sampled_image: Id, coordinate: Id, component: Id, arguments: ImageArguments<'m>,
    }
    ImageRead<'m> [ImageFetch ImageSparseFetch ImageRead ImageSparseRead] {
        op: Op, image: Id, coordinate: Id, arguments: ImageArguments<'m>,
    }
    ImageWrite<'m> [ImageWrite] { image: Id, coordinate: Id, texel: Id, arguments: ImageArguments<'m> }
    ImageTexelPointer [ImageTexelPointer] { image: Id, coordinate: Id, sample: Id }
    ImageQuery [ImageQuerySize ImageQuerySizeLod ImageQueryLevels ImageQuerySamples] {
        op: Op, image: Id, level: Option<Id>,
    }
    ImageQueryLod [ImageQueryLod] { sampled_image: Id, coordinate: Id }

    // Control flow.
    Phi<'m> [Phi] { incoming: Incoming<'m> }
    SelectionMerge [SelectionMerge] { merge: Id, control: SelectionControl }
    LoopMerge<'m> [LoopMerge] { merge: Id, continue_target: Id, control: LoopControl, parameters: Literals<'m> }
    Branch [Branch] { target: Id }
    BranchConditional<'m> [BranchConditional] { condition: Id, if_true: Id, if_false: Id, weights: Literals<'m> }
    Switch<'m> [Switch] { selector: Id, default: Id, cases: Cases<'m> }
    Return [Return ReturnValue] { value: Option<Id> }
    Call<'m> [FunctionCall] { function: Id, arguments: Ids<'m> }
    FunctionHeader [Function] { control: FunctionControl, signature: Id }

    // What is outside functions.
    Capability [Capability] { capability: spirv::Capability }
    Extension<'m> [Extension] { name: Text<'m> }
    Import<'m> [ExtInstImport] { name: Text<'m> }
    MemoryModel [MemoryModel] { addressing: AddressingModel, memory: spirv::MemoryModel }
    EntryPoint<'m> [EntryPoint] { model: ExecutionModel, function: Id, name: Text<'m>, interface: Ids<'m> }
    ExecutionMode<'m> [ExecutionMode] { function: Id, mode: spirv::ExecutionMode, parameters: Literals<'m> }
    ExecutionModeId<'m> [ExecutionModeId] { function: Id, mode: spirv::ExecutionMode, parameters: Ids<'m> }
    Opaque<'m> [TypeOpaque] { name: Text<'m> }
    ForwardPointer [TypeForwardPointer] { pointer: Id, class: StorageClass }
    DebugString<'m> [String] { text: Text<'m> }
    Line [Line] { file: Id, line: u32, column: u32 }
}
