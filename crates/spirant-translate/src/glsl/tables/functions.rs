//! The instructions that are calls of a built-in function (GLSL 4.60, 8).

use spirant_numeric::Scalar;
use spirant_spirv::{AmdExplicitVertexParameter, AmdGcnShader, AmdShaderBallot, AmdTrinaryMinMax, ExtSet, Op, Std450};

use super::features::*;

pub struct Function {
    pub name: &'static str,
    /// Those after the last are taken as they are.
    pub operands: &'static [Kind],
    pub result: Kind,
    pub needs: &'static Feature,
}

/// What GLSL wants an operand or a result to be made of, where SPIR-V leaves a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Any,
    Signed,
    Unsigned,
    Int,
    Uint,
    Bool,
    /// An operand that GLSL lacks, such as a scope.
    Omitted,
    /// A variable that GLSL knows by its location.
    Located,
    /// A result that GLSL writes to a last argument.
    Written,
    /// A result with two members. The first is returned, and the second is written to a last argument.
    Pair,
    /// A result with two members, which are written to the last two arguments, the second first.
    HighAndLow,
}

impl Kind {
    /// What to make of something that consists of `scalar`s.
    pub fn of(self, scalar: Scalar) -> Scalar {
        match self {
            Self::Signed => Scalar::integer(scalar.bits(), true),
            Self::Unsigned => Scalar::integer(scalar.bits(), false),
            Self::Int => Scalar::I32,
            Self::Uint => Scalar::U32,
            Self::Bool => Scalar::Bool,
            _ => scalar,
        }
    }

    pub fn is_returned(self) -> bool {
        !matches!(self, Self::Written | Self::Pair | Self::HighAndLow)
    }
}

macro_rules! functions {
    ($($lookup:ident($set:ident) {
        $($($key:ident)|+ => $name:ident($($operand:ident)*) $result:ident $needs:ident;)*
    })*) => {
        $(pub fn $lookup(key: $set) -> Option<&'static Function> {
            match key {
                $($($set::$key)|+ => Some(&Function {
                    name: stringify!($name),
                    operands: &[$(Kind::$operand),*],
                    result: Kind::$result,
                    needs: &$needs,
                }),)*
                _ => None,
            }
        })*
    };
}

pub fn of_extended(set: ExtSet, number: u32) -> Option<&'static Function> {
    match set {
        ExtSet::Std450 => of_standard(Std450(number)),
        ExtSet::AmdTrinaryMinMax => of_trinary(AmdTrinaryMinMax(number)),
        ExtSet::AmdGcnShader => of_gcn(AmdGcnShader(number)),
        ExtSet::AmdShaderBallot => of_amd_ballot(AmdShaderBallot(number)),
        ExtSet::AmdExplicitVertexParameter => of_vertex_parameter(AmdExplicitVertexParameter(number)),
        _ => None,
    }
}

functions! {
    of_standard(Std450) {
        Round => round() Any MODERN;
        RoundEven => roundEven() Any MODERN;
        Trunc => trunc() Any MODERN;
        FAbs => abs() Any ALWAYS;
        SAbs => abs(Signed) Signed MODERN;
        FSign => sign() Any ALWAYS;
        SSign => sign(Signed) Signed MODERN;
        Floor => floor() Any ALWAYS;
        Ceil => ceil() Any ALWAYS;
        Fract => fract() Any ALWAYS;
        Radians => radians() Any ALWAYS;
        Degrees => degrees() Any ALWAYS;
        Sin => sin() Any ALWAYS;
        Cos => cos() Any ALWAYS;
        Tan => tan() Any ALWAYS;
        Asin => asin() Any ALWAYS;
        Acos => acos() Any ALWAYS;
        Atan | Atan2 => atan() Any ALWAYS;
        Sinh => sinh() Any MODERN;
        Cosh => cosh() Any MODERN;
        Tanh => tanh() Any MODERN;
        Asinh => asinh() Any MODERN;
        Acosh => acosh() Any MODERN;
        Atanh => atanh() Any MODERN;
        Pow => pow() Any ALWAYS;
        Exp => exp() Any ALWAYS;
        Log => log() Any ALWAYS;
        Exp2 => exp2() Any ALWAYS;
        Log2 => log2() Any ALWAYS;
        Sqrt => sqrt() Any ALWAYS;
        InverseSqrt => inversesqrt() Any ALWAYS;
        Determinant => determinant() Any DETERMINANT;
        MatrixInverse => inverse() Any INVERSE;
        Modf => modf() Any MODERN;
        ModfStruct => modf() Pair MODERN;
        Frexp => frexp() Any FREXP;
        FrexpStruct => frexp() Pair FREXP;
        Ldexp => ldexp(Any Int) Any FREXP;
        FMin => min() Any ALWAYS;
        SMin => min(Signed Signed) Signed MODERN;
        UMin => min(Unsigned Unsigned) Unsigned MODERN;
        FMax => max() Any ALWAYS;
        SMax => max(Signed Signed) Signed MODERN;
        UMax => max(Unsigned Unsigned) Unsigned MODERN;
        FClamp => clamp() Any ALWAYS;
        SClamp => clamp(Signed Signed Signed) Signed MODERN;
        UClamp => clamp(Unsigned Unsigned Unsigned) Unsigned MODERN;
        FMix => mix() Any ALWAYS;
        Step => step() Any ALWAYS;
        SmoothStep => smoothstep() Any ALWAYS;
        Fma => fma() Any FMA;
        PackSnorm4x8 => packSnorm4x8() Uint PACK_BYTES;
        PackUnorm4x8 => packUnorm4x8() Uint PACK_BYTES;
        PackSnorm2x16 => packSnorm2x16() Uint PACK_HALVES;
        PackUnorm2x16 => packUnorm2x16() Uint PACK_UNORM;
        PackHalf2x16 => packHalf2x16() Uint PACK_HALVES;
        PackDouble2x32 => packDouble2x32(Uint) Any DOUBLES;
        UnpackSnorm4x8 => unpackSnorm4x8(Uint) Any PACK_BYTES;
        UnpackUnorm4x8 => unpackUnorm4x8(Uint) Any PACK_BYTES;
        UnpackSnorm2x16 => unpackSnorm2x16(Uint) Any PACK_HALVES;
        UnpackUnorm2x16 => unpackUnorm2x16(Uint) Any PACK_UNORM;
        UnpackHalf2x16 => unpackHalf2x16(Uint) Any PACK_HALVES;
        UnpackDouble2x32 => unpackDouble2x32() Uint DOUBLES;
        Length => length() Any ALWAYS;
        Distance => distance() Any ALWAYS;
        Cross => cross() Any ALWAYS;
        Normalize => normalize() Any ALWAYS;
        FaceForward => faceforward() Any ALWAYS;
        Reflect => reflect() Any ALWAYS;
        Refract => refract() Any ALWAYS;
        FindILsb => findLSB() Signed BIT_FIELDS;
        FindSMsb => findMSB(Signed) Signed BIT_FIELDS;
        FindUMsb => findMSB(Unsigned) Signed BIT_FIELDS;
        InterpolateAtCentroid => interpolateAtCentroid() Any SAMPLE_INTERPOLATION;
        InterpolateAtSample => interpolateAtSample(Any Int) Any SAMPLE_INTERPOLATION;
        InterpolateAtOffset => interpolateAtOffset() Any SAMPLE_INTERPOLATION;
    }

    of_core(Op) {
        FMod => mod() Any ALWAYS;
        Dot => dot() Any ALWAYS;
        OuterProduct => outerProduct() Any TRANSPOSE;
        Transpose => transpose() Any TRANSPOSE;
        Any => any() Any ALWAYS;
        All => all() Any ALWAYS;
        IsNan => isnan() Any MODERN;
        IsInf => isinf() Any MODERN;
        BitCount => bitCount() Signed BIT_FIELDS;
        BitReverse => bitfieldReverse() Any BIT_FIELDS;
        BitFieldInsert => bitfieldInsert(Any Any Int Int) Any BIT_FIELDS;
        BitFieldSExtract => bitfieldExtract(Signed Int Int) Signed BIT_FIELDS;
        BitFieldUExtract => bitfieldExtract(Unsigned Int Int) Unsigned BIT_FIELDS;
        IAddCarry => uaddCarry() Pair BIT_FIELDS;
        ISubBorrow => usubBorrow() Pair BIT_FIELDS;
        UMulExtended => umulExtended() HighAndLow BIT_FIELDS;
        SMulExtended => imulExtended() HighAndLow BIT_FIELDS;

        DPdx => dFdx() Any DERIVATIVES;
        DPdy => dFdy() Any DERIVATIVES;
        Fwidth => fwidth() Any DERIVATIVES;
        DPdxFine => dFdxFine() Any FINE_DERIVATIVES;
        DPdyFine => dFdyFine() Any FINE_DERIVATIVES;
        FwidthFine => fwidthFine() Any FINE_DERIVATIVES;
        DPdxCoarse => dFdxCoarse() Any FINE_DERIVATIVES;
        DPdyCoarse => dFdyCoarse() Any FINE_DERIVATIVES;
        FwidthCoarse => fwidthCoarse() Any FINE_DERIVATIVES;

        EmitVertex => EmitVertex() Any ALWAYS;
        EndPrimitive => EndPrimitive() Any ALWAYS;
        EmitStreamVertex => EmitStreamVertex(Int) Any STREAMS;
        EndStreamPrimitive => EndStreamPrimitive(Int) Any STREAMS;
        IsHelperInvocationEXT => helperInvocationEXT() Any DEMOTION;
        BeginInvocationInterlockEXT => beginInvocationInterlockARB() Any INTERLOCK;
        EndInvocationInterlockEXT => endInvocationInterlockARB() Any INTERLOCK;
        ImageSparseTexelsResident => sparseTexelsResidentARB(Int) Any SPARSE;
        SetMeshOutputsEXT => SetMeshOutputsEXT(Uint Uint) Any MESH;
        EmitMeshTasksEXT => EmitMeshTasksEXT(Uint Uint Uint Omitted) Any MESH;
        WritePackedPrimitiveIndices4x8NV => writePackedPrimitiveIndices4x8NV(Uint Uint) Any MESH_NV;

        GroupNonUniformElect => subgroupElect(Omitted) Any SUBGROUPS;
        GroupNonUniformAll => subgroupAll(Omitted) Any SUBGROUP_VOTE;
        GroupNonUniformAny => subgroupAny(Omitted) Any SUBGROUP_VOTE;
        GroupNonUniformAllEqual => subgroupAllEqual(Omitted) Any SUBGROUP_VOTE;
        GroupNonUniformBroadcast => subgroupBroadcast(Omitted Any Uint) Any SUBGROUP_BALLOT;
        GroupNonUniformBroadcastFirst => subgroupBroadcastFirst(Omitted) Any SUBGROUP_BALLOT;
        GroupNonUniformBallot => subgroupBallot(Omitted) Uint SUBGROUP_BALLOT;
        GroupNonUniformInverseBallot => subgroupInverseBallot(Omitted Uint) Any SUBGROUP_BALLOT;
        GroupNonUniformBallotBitExtract => subgroupBallotBitExtract(Omitted Uint Uint) Any SUBGROUP_BALLOT;
        GroupNonUniformBallotFindLSB => subgroupBallotFindLSB(Omitted Uint) Uint SUBGROUP_BALLOT;
        GroupNonUniformBallotFindMSB => subgroupBallotFindMSB(Omitted Uint) Uint SUBGROUP_BALLOT;
        GroupNonUniformShuffle => subgroupShuffle(Omitted Any Uint) Any SUBGROUP_SHUFFLE;
        GroupNonUniformShuffleXor => subgroupShuffleXor(Omitted Any Uint) Any SUBGROUP_SHUFFLE;
        GroupNonUniformShuffleUp => subgroupShuffleUp(Omitted Any Uint) Any SUBGROUP_RELATIVE;
        GroupNonUniformShuffleDown => subgroupShuffleDown(Omitted Any Uint) Any SUBGROUP_RELATIVE;
        GroupNonUniformQuadBroadcast => subgroupQuadBroadcast(Omitted Any Uint) Any SUBGROUP_QUAD;
        GroupNonUniformQuadAllKHR => subgroupQuadAll() Any QUAD_CONTROL;
        GroupNonUniformQuadAnyKHR => subgroupQuadAny() Any QUAD_CONTROL;
        GroupNonUniformPartitionNV => subgroupPartitionNV() Uint SUBGROUP_PARTITIONS;
        SubgroupAllKHR => allInvocationsARB() Any VOTES;
        SubgroupAnyKHR => anyInvocationARB() Any VOTES;
        SubgroupAllEqualKHR => allInvocationsEqualARB() Any VOTES;
        SubgroupFirstInvocationKHR => readFirstInvocationARB() Any BALLOT_ARB;
        SubgroupReadInvocationKHR => readInvocationARB(Any Uint) Any BALLOT_ARB;

        TraceRayKHR => traceRayEXT(Any Uint Uint Uint Uint Uint Any Any Any Any Located) Any RAYS;
        TraceRayMotionNV => traceRayMotionNV(Any Uint Uint Uint Uint Uint Any Any Any Any Any Located) Any RAY_MOTION;
        TraceNV => traceNV(Any Uint Uint Uint Uint Uint Any Any Any Any Int) Any RAYS_NV;
        ExecuteCallableKHR => executeCallableEXT(Uint Located) Any RAYS;
        ExecuteCallableNV => executeCallableNV(Uint Int) Any RAYS_NV;
        IgnoreIntersectionNV => ignoreIntersectionNV() Any RAYS_NV;
        TerminateRayNV => terminateRayNV() Any RAYS_NV;
        ConvertUToAccelerationStructureKHR => accelerationStructureEXT(Unsigned) Any ALWAYS;

        RayQueryInitializeKHR => rayQueryInitializeEXT(Any Any Uint Uint) Any RAY_QUERIES;
        RayQueryGenerateIntersectionKHR => rayQueryGenerateIntersectionEXT() Any RAY_QUERIES;
        RayQueryProceedKHR => rayQueryProceedEXT() Any RAY_QUERIES;
        RayQueryTerminateKHR => rayQueryTerminateEXT() Any RAY_QUERIES;
        RayQueryConfirmIntersectionKHR => rayQueryConfirmIntersectionEXT() Any RAY_QUERIES;
        RayQueryGetRayTMinKHR => rayQueryGetRayTMinEXT() Any RAY_QUERIES;
        RayQueryGetRayFlagsKHR => rayQueryGetRayFlagsEXT() Uint RAY_QUERIES;
        RayQueryGetWorldRayOriginKHR => rayQueryGetWorldRayOriginEXT() Any RAY_QUERIES;
        RayQueryGetWorldRayDirectionKHR => rayQueryGetWorldRayDirectionEXT() Any RAY_QUERIES;
        RayQueryGetIntersectionCandidateAABBOpaqueKHR =>
            rayQueryGetIntersectionCandidateAABBOpaqueEXT() Any RAY_QUERIES;
        RayQueryGetIntersectionTypeKHR => rayQueryGetIntersectionTypeEXT(Any Bool) Uint RAY_QUERIES;
        RayQueryGetIntersectionTKHR => rayQueryGetIntersectionTEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionInstanceCustomIndexKHR =>
            rayQueryGetIntersectionInstanceCustomIndexEXT(Any Bool) Int RAY_QUERIES;
        RayQueryGetIntersectionInstanceIdKHR => rayQueryGetIntersectionInstanceIdEXT(Any Bool) Int RAY_QUERIES;
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR =>
            rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(Any Bool) Uint RAY_QUERIES;
        RayQueryGetIntersectionGeometryIndexKHR => rayQueryGetIntersectionGeometryIndexEXT(Any Bool) Int RAY_QUERIES;
        RayQueryGetIntersectionPrimitiveIndexKHR => rayQueryGetIntersectionPrimitiveIndexEXT(Any Bool) Int RAY_QUERIES;
        RayQueryGetIntersectionBarycentricsKHR => rayQueryGetIntersectionBarycentricsEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionFrontFaceKHR => rayQueryGetIntersectionFrontFaceEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionObjectRayDirectionKHR =>
            rayQueryGetIntersectionObjectRayDirectionEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionObjectRayOriginKHR =>
            rayQueryGetIntersectionObjectRayOriginEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionObjectToWorldKHR => rayQueryGetIntersectionObjectToWorldEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionWorldToObjectKHR => rayQueryGetIntersectionWorldToObjectEXT(Any Bool) Any RAY_QUERIES;
        RayQueryGetIntersectionTriangleVertexPositionsKHR =>
            rayQueryGetIntersectionTriangleVertexPositionsEXT(Any Bool) Written RAY_POSITIONS;
        RayQueryGetIntersectionClusterIdNV => rayQueryGetIntersectionClusterIdNV(Any Bool) Int CLUSTERS;
        RayQueryIsSphereHitNV => rayQueryIsSphereHitNV(Any Bool) Any SPHERES;
        RayQueryIsLSSHitNV => rayQueryIsLSSHitNV(Any Bool) Any SPHERES;
        RayQueryGetIntersectionSpherePositionNV => rayQueryGetIntersectionSpherePositionNV(Any Bool) Any SPHERES;
        RayQueryGetIntersectionSphereRadiusNV => rayQueryGetIntersectionSphereRadiusNV(Any Bool) Any SPHERES;
        RayQueryGetIntersectionLSSHitValueNV => rayQueryGetIntersectionLSSHitValueNV(Any Bool) Any SPHERES;
        RayQueryGetIntersectionLSSPositionsNV => rayQueryGetIntersectionLSSPositionsNV(Any Bool) Written SPHERES;
        RayQueryGetIntersectionLSSRadiiNV => rayQueryGetIntersectionLSSRadiiNV(Any Bool) Written SPHERES;
    }

    of_trinary(AmdTrinaryMinMax) {
        FMin3AMD => min3() Any TRINARY;
        SMin3AMD => min3(Signed Signed Signed) Signed TRINARY;
        UMin3AMD => min3(Unsigned Unsigned Unsigned) Unsigned TRINARY;
        FMax3AMD => max3() Any TRINARY;
        SMax3AMD => max3(Signed Signed Signed) Signed TRINARY;
        UMax3AMD => max3(Unsigned Unsigned Unsigned) Unsigned TRINARY;
        FMid3AMD => mid3() Any TRINARY;
        SMid3AMD => mid3(Signed Signed Signed) Signed TRINARY;
        UMid3AMD => mid3(Unsigned Unsigned Unsigned) Unsigned TRINARY;
    }

    of_gcn(AmdGcnShader) {
        CubeFaceIndexAMD => cubeFaceIndexAMD() Any GCN;
        CubeFaceCoordAMD => cubeFaceCoordAMD() Any GCN;
        TimeAMD => timeAMD() Unsigned GCN;
    }

    of_amd_ballot(AmdShaderBallot) {
        SwizzleInvocationsAMD => swizzleInvocationsAMD(Any Uint) Any BALLOT_AMD;
        SwizzleInvocationsMaskedAMD => swizzleInvocationsMaskedAMD(Any Uint) Any BALLOT_AMD;
        WriteInvocationAMD => writeInvocationAMD(Any Any Uint) Any BALLOT_AMD;
        MbcntAMD => mbcntAMD(Unsigned) Uint BALLOT_AMD;
    }

    of_vertex_parameter(AmdExplicitVertexParameter) {
        InterpolateAtVertexAMD => interpolateAtVertexAMD(Any Uint) Any VERTEX_PARAMETERS;
    }

    // A name here is the part after `atomic` or `imageAtomic`, and the result is what the memory must hold.
    of_atomic(Op) {
        AtomicIAdd | AtomicFAddEXT => Add() Any ALWAYS;
        AtomicSMin => Min() Signed ALWAYS;
        AtomicUMin => Min() Unsigned ALWAYS;
        AtomicFMinEXT => Min() Any MORE_ATOMIC_FLOATS;
        AtomicSMax => Max() Signed ALWAYS;
        AtomicUMax => Max() Unsigned ALWAYS;
        AtomicFMaxEXT => Max() Any MORE_ATOMIC_FLOATS;
        AtomicAnd => And() Any ALWAYS;
        AtomicOr => Or() Any ALWAYS;
        AtomicXor => Xor() Any ALWAYS;
        AtomicExchange => Exchange() Any ALWAYS;
        AtomicCompareExchange | AtomicCompareExchangeWeak => CompSwap() Any ALWAYS;
        AtomicLoad => Load() Any MEMORY_SCOPES;
        AtomicStore => Store() Any MEMORY_SCOPES;
    }

    // A name here is the part that says how values are combined.
    of_scan(Op) {
        GroupNonUniformIAdd | GroupNonUniformFAdd => Add() Any SUBGROUPS;
        GroupNonUniformIMul | GroupNonUniformFMul => Mul() Any SUBGROUPS;
        GroupNonUniformSMin => Min() Signed SUBGROUPS;
        GroupNonUniformUMin => Min() Unsigned SUBGROUPS;
        GroupNonUniformFMin => Min() Any SUBGROUPS;
        GroupNonUniformSMax => Max() Signed SUBGROUPS;
        GroupNonUniformUMax => Max() Unsigned SUBGROUPS;
        GroupNonUniformFMax => Max() Any SUBGROUPS;
        GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => And() Any SUBGROUPS;
        GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => Or() Any SUBGROUPS;
        GroupNonUniformBitwiseXor | GroupNonUniformLogicalXor => Xor() Any SUBGROUPS;
        GroupNonUniformBallotBitCount => BitCount() Uint SUBGROUP_BALLOT;
    }

    // A name here lacks its end, which starts with `Invocations`.
    of_amd_scan(Op) {
        GroupIAdd | GroupFAdd | GroupIAddNonUniformAMD | GroupFAddNonUniformAMD => add() Any BALLOT_AMD;
        GroupFMin | GroupFMinNonUniformAMD => min() Any BALLOT_AMD;
        GroupSMin | GroupSMinNonUniformAMD => min() Signed BALLOT_AMD;
        GroupUMin | GroupUMinNonUniformAMD => min() Unsigned BALLOT_AMD;
        GroupFMax | GroupFMaxNonUniformAMD => max() Any BALLOT_AMD;
        GroupSMax | GroupSMaxNonUniformAMD => max() Signed BALLOT_AMD;
        GroupUMax | GroupUMaxNonUniformAMD => max() Unsigned BALLOT_AMD;
    }
}
