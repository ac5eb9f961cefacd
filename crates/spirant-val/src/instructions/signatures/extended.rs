//! Rows for the extended instruction sets that compute something.

use crate::instructions::pattern::*;

const HALF_OR_SINGLE: Pattern = FLOATS.bits(16 | 32);

signatures!(glsl(Std450) {
    Round RoundEven Trunc FAbs FSign Floor Ceil Fract Sqrt InverseSqrt FMin FMax FClamp FMix Step SmoothStep Fma
        Normalize FaceForward Reflect NMin NMax NClamp => [FLOATS, RESULT.repeated()],
    Radians Degrees Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Atan2 Pow Exp Log Exp2 Log2
        => [HALF_OR_SINGLE, RESULT.repeated()],
    SAbs SSign UMin SMin UMax SMax UClamp SClamp FindILsb => [INTS, INTS.shape_of(0).repeated()],
    FindSMsb FindUMsb => [INTS.bits(32), INTS.shape_of(0)],
    Determinant => [FLOAT, FLOAT.any_matrix().component_of(0)],
    MatrixInverse => [FLOAT.any_matrix(), RESULT],
    Modf Frexp => [FLOATS, RESULT, POINTER],
    ModfStruct FrexpStruct => [ANY, FLOATS],
    Ldexp => [FLOATS, RESULT, INTS.count_of(0)],
    PackSnorm4x8 PackUnorm4x8 => [I32, F32.vector(4)],
    PackSnorm2x16 PackUnorm2x16 PackHalf2x16 => [I32, F32.vector(2)],
    PackDouble2x32 => [FLOAT.bits(64), I32.vector(2)],
    UnpackSnorm4x8 UnpackUnorm4x8 => [F32.vector(4), I32],
    UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16 => [F32.vector(2), I32],
    UnpackDouble2x32 => [I32.vector(2), FLOAT.bits(64)],
    Length Distance => [FLOAT, FLOATS.component_of(0), FLOATS.component_of(1).count_of(1)],
    Cross => [FLOAT.vector(3), RESULT, RESULT],
    Refract => [FLOATS, RESULT, RESULT, FLOAT],
    InterpolateAtCentroid InterpolateAtSample => [HALF_OR_SINGLE, ANY, I32],
    InterpolateAtOffset => [HALF_OR_SINGLE, ANY, FLOAT.bits(16 | 32).vector(2)],
});

signatures!(amd_trinary(AmdTrinaryMinMax) {
    FMin3AMD FMax3AMD FMid3AMD => [FLOATS, RESULT.repeated()],
    UMin3AMD SMin3AMD UMax3AMD SMax3AMD UMid3AMD SMid3AMD => [INTS, INTS.shape_of(0).repeated()],
});

signatures!(amd_gcn(AmdGcnShader) {
    CubeFaceIndexAMD => [F32, F32.vector(3)],
    CubeFaceCoordAMD => [F32.vector(2), F32.vector(3)],
    TimeAMD => [INT.bits(64)],
});

signatures!(amd_ballot(AmdShaderBallot) {
    SwizzleInvocationsAMD => [SCALARS, RESULT, I32.vector(4)],
    SwizzleInvocationsMaskedAMD => [SCALARS, RESULT, I32.vector(3)],
    WriteInvocationAMD => [SCALARS, RESULT, RESULT, I32],
    MbcntAMD => [I32, INT],
});
