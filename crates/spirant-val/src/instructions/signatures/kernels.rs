//! Rows for what only OpenCL's kernels have: pipes, asynchronous copies, and the set `OpenCL.std`.

use spirant_spirv::Op;

use crate::instructions::pattern::*;

const PIPE: Pattern = declared(Op::TypePipe);
const RESERVATION: Pattern = declared(Op::TypeReserveId);
const EVENT: Pattern = declared(Op::TypeEvent);
const SCOPE: Pattern = I32;
/// A `size_t`, whose width the addressing model decides.
const SIZE: Pattern = INT.bits(32 | 64);
const FULL_FLOATS: Pattern = FLOATS.bits(32 | 64);

// A pipe's instructions end in the size and the alignment of a packet.
signatures!(row(Op) {
    ReadPipe WritePipe => [I32, PIPE, POINTER, I32, I32],
    ReservedReadPipe ReservedWritePipe => [I32, PIPE, RESERVATION, I32, POINTER, I32, I32],
    ReserveReadPipePackets ReserveWritePipePackets => [RESERVATION, PIPE, I32, I32, I32],
    GroupReserveReadPipePackets GroupReserveWritePipePackets => [RESERVATION, SCOPE, PIPE, I32, I32, I32],
    CommitReadPipe CommitWritePipe => [PIPE, RESERVATION, I32, I32],
    GroupCommitReadPipe GroupCommitWritePipe => [SCOPE, PIPE, RESERVATION, I32, I32],
    IsValidReserveId => [BOOL, RESERVATION],
    GetNumPipePackets GetMaxPipePackets => [I32, PIPE, I32, I32],
    ConstantPipeStorage => [declared(Op::TypePipeStorage)],
    CreatePipeFromPipeStorage => [PIPE, declared(Op::TypePipeStorage)],

    GroupAsyncCopy => [EVENT, SCOPE, POINTER, POINTER, SIZE, SIZE, EVENT],
    GroupWaitEvents => [SCOPE, I32, POINTER],
});

signatures!(library(OpenClStd) {
    acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi erfc erf exp
        exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod hypot lgamma log log2 log10 log1p logb mad maxmag minmag
        nextafter pow powr remainder rint round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc
        half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip
        half_rsqrt half_sin half_sqrt half_tan native_cos native_divide native_exp native_exp2 native_exp10 native_log
        native_log2 native_log10 native_powr native_recip native_rsqrt native_sin native_sqrt native_tan
        fclamp degrees fmax_common fmin_common mix radians step smoothstep sign normalize fast_normalize
        => [FLOATS, RESULT.repeated()],
    fract modf sincos frexp lgamma_r => [FLOATS, RESULT, POINTER],
    remquo => [FLOATS, RESULT, RESULT, POINTER],
    ilogb => [INTS.bits(32), FLOATS.count_of(0)],
    ldexp pown rootn => [FLOATS, RESULT, INTS.bits(32).count_of(0)],
    nan => [FLOATS, INTS.shape_of(0)],
    cross => [FLOAT.vector(0), RESULT, RESULT],
    distance fast_distance length fast_length => [FLOAT, FLOATS.component_of(0), ANY.like(1)],

    s_abs s_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_clamp u_clamp clz ctz s_mad_hi u_mad_sat
        s_mad_sat s_max u_max s_min u_min s_mul_hi rotate s_sub_sat u_sub_sat popcount u_abs u_abs_diff u_mul_hi
        u_mad_hi => [INTS, RESULT.repeated()],
    s_mad24 u_mad24 s_mul24 u_mul24 => [INTS.bits(32), RESULT.repeated()],
    u_upsample s_upsample => [INTS.bits(16 | 32 | 64), INTS.count_of(0), ANY.like(1)],

    bitselect => [NUMBERS, RESULT.repeated()],
    select => [NUMBERS, RESULT, RESULT, INTS.shape_of(0)],
    shuffle => [NUMBER.vector(0), NUMBER.vector(0).component_of(0), INT.vector(0).shape_of(0)],
    shuffle2 => [NUMBER.vector(0), NUMBER.vector(0).component_of(0), ANY.like(1), INT.vector(0).shape_of(0)],

    vloadn => [NUMBER.vector(0), SIZE, POINTER],
    vload_half => [FLOAT, SIZE, POINTER],
    vload_halfn vloada_halfn => [FLOAT.vector(0), SIZE, POINTER],
    vstoren => [VOID, NUMBER.vector(0), SIZE, POINTER],
    vstore_half vstore_half_r => [VOID, FLOAT.bits(32 | 64), SIZE, POINTER],
    vstore_halfn vstore_halfn_r vstorea_halfn vstorea_halfn_r => [VOID, FULL_FLOATS.vector(0), SIZE, POINTER],
    printf => [I32, POINTER],
    prefetch => [VOID, POINTER, SIZE],
});
