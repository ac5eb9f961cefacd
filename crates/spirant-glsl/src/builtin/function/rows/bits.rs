//! Functions on the bits of numbers: casts, packing, bit fields and integer arithmetic.

use spirant_tree::Precision;

use super::*;

const UINT_ONLY: Domain = Domain::of(&[U32]);
const INT_ONLY: Domain = Domain::of(&[I32]);
/// Long vectors have the functions of 32-bit integers at every width.
const LONG_UNSIGNED: Domain = Domain::of(&[U8, U16, U64]).shaped(Shapes::LONG_VECTOR);
const LONG_SIGNED: Domain = Domain::of(&[I8, I16, I64]).shaped(Shapes::LONG_VECTOR);
const LONG_INTEGERS: Domain = LONG_UNSIGNED.and(LONG_SIGNED);
const SHORT_INTEGERS: Domain = Domain::of(&[I8, U8, I16, U16]).without(Shapes::LONG_VECTOR);
const OTHER_INTEGERS: Domain = Domain::of(&[I64, U64]).and(SHORT_INTEGERS);
const WIDTH_8: Domain = Domain::of(&[I8, U8]);
const WIDTH_16: Domain = Domain::of(&[I16, U16]);
const WIDTH_64: Domain = Domain::of(&[I64, U64]);
const INTEL_INTEGERS: Domain = WIDTH_16.and(WORDS).and(WIDTH_64).without(Shapes::LONG_VECTOR);
const INTEGER_VECTORS: Domain = INTEGERS.shaped(Shapes::VECTOR);
const SIGNED_VECTORS: Domain = Domain::of(&[I8, I16, I32, I64]).shaped(Shapes::VECTOR);

const HIGH: Parameter = T.high();
const SIGNED: Parameter = Parameter::new(Pattern::Shaped(Component::Signed));
const UNSIGNED: Parameter = Parameter::new(Pattern::Shaped(Component::Unsigned));
const COUNTS: Parameter = SIGNED.in_es(Precision::Low);
/// The offset or the width of a bit field.
const FIELD: Parameter = Parameter::new(Pattern::Sized(Component::Signed, 1));
const SUM: Parameter = Parameter::new(Pattern::Sized(Component::Widened, 1));
const PACKED: Parameter = UINT.high();
const HALVES: Parameter = VEC2.in_es(Precision::Medium);
const BYTES: Parameter = VEC4.in_es(Precision::Medium);

const BIT_CASTS: Availability =
    since(150, 300).needs(&[Ext::ARB_shader_bit_encoding, Ext::ARB_gpu_shader5, Ext::NV_gpu_shader5]).core(330, 0);
const WIDE: Availability = since(150, 310).needs(&[Ext::NV_gpu_shader5]).core(450, 0);
const FIELDS: Availability = since(150, 310).needs(GPU_SHADER5).core(400, 0);
const NORMALIZED_EXTENSIONS: &[Ext] = &[Ext::ARB_shading_language_packing, Ext::ARB_gpu_shader5, Ext::NV_gpu_shader5];
const PACK_400: Availability = since(150, 300).needs(NORMALIZED_EXTENSIONS).core(400, 0);
const PACK_420: Availability = since(150, 300).needs(&[Ext::ARB_shading_language_packing]).core(420, 0);
const PACK_BYTES: Availability = since(150, 310).needs(NORMALIZED_EXTENSIONS).core(400, 0);
const INTEL: Availability = since(130, 300).needs(&[Ext::INTEL_shader_integer_functions2]).es_vertex_gate();
const DOT: Availability = since(450, 300).needs(&[Ext::EXT_integer_dot_product]).gated_since(0, 310).es_vertex_gate();
const BFLOAT16: Availability = encoding(&[Ext::EXT_bfloat16]);
const E5M2_FLOATS: Availability = encoding(&[Ext::EXT_float_e5m2]);
const E4M3_FLOATS: Availability = encoding(&[Ext::EXT_float_e4m3]);
const E3M2_FLOATS: Availability = encoding(&[Ext::EXT_float_e3m2]);
const E2M3_FLOATS: Availability = encoding(&[Ext::EXT_float_e2m3]);
const E2M1_FLOATS: Availability = encoding(&[Ext::EXT_float_e2m1]);
const UE8M0_FLOATS: Availability = encoding(&[Ext::EXT_float_ue8m0]);
const MXINT8_FLOATS: Availability = encoding(&[Ext::EXT_float_mxint8]);
const BYTE_FLOATS: Availability = encoding(&[Ext::EXT_float_e5m2, Ext::EXT_float_e4m3]);

const BITCAST: Operation = core(Op::Bitcast);
const EXTRACT: Operation = by_sign(Op::BitFieldSExtract, Op::BitFieldUExtract);
const FIND_MSB: Operation = std_by_number(Std450::FindSMsb, Std450::FindSMsb, Std450::FindUMsb);

const fn encoding(extensions: &[Ext]) -> Availability {
    EXPLICIT.needs(extensions).es_vertex_gate()
}

const fn long(scalar: Scalar, length: u8) -> Parameter {
    Parameter::new(Pattern::LongVector(scalar, length))
}

/// An integer of this width that is signed if `T` is.
const fn resized(bits: u8, size: u8) -> Parameter {
    Parameter::new(Pattern::Sized(Component::Resized(bits), size))
}

const fn by_sign(signed: Op, unsigned: Op) -> Operation {
    Operation::Core(by_number(signed, signed, unsigned))
}

functions! {
    floatBitsToInt(shaped(F32).high()) -> shaped(I32),  BIT_CASTS, SAME,                  BITCAST;
    floatBitsToUint(shaped(F32).high()) -> shaped(U32), BIT_CASTS, SAME,                  BITCAST;
    intBitsToFloat(shaped(I32).high()) -> shaped(F32),  BIT_CASTS, SAME,                  BITCAST;
    uintBitsToFloat(shaped(U32).high()) -> shaped(F32), BIT_CASTS, SAME,                  BITCAST;
    doubleBitsToInt64(shaped(F64)) -> shaped(I64),      WIDE,      SAME,                  BITCAST;
    doubleBitsToUint64(shaped(F64)) -> shaped(U64),     WIDE,      SAME,                  BITCAST;
    int64BitsToDouble(shaped(I64)) -> shaped(F64),      WIDE,      SAME,                  BITCAST;
    uint64BitsToDouble(shaped(U64)) -> shaped(F64),     WIDE,      SAME,                  BITCAST;
    float16BitsToInt16(shaped(F16)) -> shaped(I16),     EXPLICIT,  SAME,                  BITCAST;
    float16BitsToUint16(shaped(F16)) -> shaped(U16),    EXPLICIT,  SAME,                  BITCAST;
    int16BitsToFloat16(shaped(I16)) -> shaped(F16),     EXPLICIT,  SAME,                  BITCAST;
    uint16BitsToFloat16(shaped(U16)) -> shaped(F16),    EXPLICIT,  SAME,                  BITCAST;
    halfBitsToInt16(shaped(F16)) -> shaped(I16),        EXPLICIT,  "float16BitsToInt16",  BITCAST;
    halfBitsToUint16(shaped(F16)) -> shaped(U16),       EXPLICIT,  "float16BitsToUint16", BITCAST;
    int16BitsToHalf(shaped(I16)) -> shaped(F16),        EXPLICIT,  "int16BitsToFloat16",  BITCAST;
    uint16BitsToHalf(shaped(U16)) -> shaped(F16),       EXPLICIT,  "uint16BitsToFloat16", BITCAST;

    packUnorm2x16(VEC2) -> PACKED,             PACK_400,     SAME,               std(Std450::PackUnorm2x16);
    packSnorm2x16(VEC2) -> PACKED,             PACK_420,     SAME,               std(Std450::PackSnorm2x16);
    packHalf2x16(VEC2) -> PACKED,              PACK_420,     SAME,               std(Std450::PackHalf2x16);
    packUnorm4x8(VEC4) -> PACKED,              PACK_BYTES,   "PackUnorm4x8",     std(Std450::PackUnorm4x8);
    packSnorm4x8(VEC4) -> PACKED,              PACK_BYTES,   "PackSnorm4x8",     std(Std450::PackSnorm4x8);
    packDouble2x32(UVEC2) -> vector(F64, 1),   desktop(150), "PackDouble2x32",   std(Std450::PackDouble2x32);
    unpackUnorm2x16(PACKED) -> VEC2,           PACK_400,     SAME,               std(Std450::UnpackUnorm2x16);
    unpackSnorm2x16(PACKED) -> VEC2,           PACK_420,     SAME,               std(Std450::UnpackSnorm2x16);
    unpackHalf2x16(PACKED) -> HALVES,          PACK_420,     SAME,               std(Std450::UnpackHalf2x16);
    unpackUnorm4x8(PACKED) -> BYTES,           PACK_BYTES,   "UnpackUnorm4x8",   std(Std450::UnpackUnorm4x8);
    unpackSnorm4x8(PACKED) -> BYTES,           PACK_BYTES,   "UnpackSnorm4x8",   std(Std450::UnpackSnorm4x8);
    unpackDouble2x32(vector(F64, 1)) -> UVEC2, desktop(150), "UnpackDouble2x32", std(Std450::UnpackDouble2x32);

    packFloat2x16(vector(F16, 2)) -> UINT,           WIDE,     SAME, BITCAST;
    unpackFloat2x16(UINT) -> vector(F16, 2),         WIDE,     SAME, BITCAST;
    packInt2x32(IVEC2) -> vector(I64, 1),            WIDE,     SAME, BITCAST;
    unpackInt2x32(vector(I64, 1)) -> IVEC2,          WIDE,     SAME, BITCAST;
    packUint2x32(UVEC2) -> UINT64,                   WIDE,     SAME, BITCAST;
    unpackUint2x32(UINT64) -> UVEC2,                 WIDE,     SAME, BITCAST;
    packInt2x16(vector(I16, 2)) -> INT,              EXPLICIT, SAME, BITCAST;
    unpackInt2x16(INT) -> vector(I16, 2),            EXPLICIT, SAME, BITCAST;
    packUint2x16(vector(U16, 2)) -> UINT,            EXPLICIT, SAME, BITCAST;
    unpackUint2x16(UINT) -> vector(U16, 2),          EXPLICIT, SAME, BITCAST;
    packInt4x16(vector(I16, 4)) -> vector(I64, 1),   EXPLICIT, SAME, BITCAST;
    unpackInt4x16(vector(I64, 1)) -> vector(I16, 4), EXPLICIT, SAME, BITCAST;
    packUint4x16(vector(U16, 4)) -> UINT64,          EXPLICIT, SAME, BITCAST;
    unpackUint4x16(UINT64) -> vector(U16, 4),        EXPLICIT, SAME, BITCAST;
    pack16<WIDTH_8>(sized(2)) -> resized(16, 1),     EXPLICIT, SAME, BITCAST;
    pack32<WIDTH_8>(sized(4)) -> resized(32, 1),     EXPLICIT, SAME, BITCAST;
    pack32<WIDTH_16>(sized(2)) -> resized(32, 1),    EXPLICIT, SAME, BITCAST;
    pack64<WIDTH_16>(sized(4)) -> resized(64, 1),    EXPLICIT, SAME, BITCAST;
    pack64<WORDS>(sized(2)) -> resized(64, 1),       EXPLICIT, SAME, BITCAST;
    unpack8<WIDTH_16>(S) -> resized(8, 2),           EXPLICIT, SAME, BITCAST;
    unpack8<WORDS>(S) -> resized(8, 4),              EXPLICIT, SAME, BITCAST;
    unpack16<WORDS>(S) -> resized(16, 2),            EXPLICIT, SAME, BITCAST;
    unpack16<WIDTH_64>(S) -> resized(16, 4),         EXPLICIT, SAME, BITCAST;
    unpack32<WIDTH_64>(S) -> resized(32, 2),         EXPLICIT, SAME, BITCAST;

    bitfieldExtract<WORDS>(T, INT, INT) -> T,                FIELDS,   SAME,              EXTRACT;
    bitfieldExtract<LONG_INTEGERS>(T, INT, INT) -> T,        EXPLICIT, SAME,              EXTRACT;
    bitfieldExtract<SHORT_INTEGERS>(T, FIELD, FIELD) -> T,   EXPLICIT, SAME,              EXTRACT;
    bitfieldInsert<WORDS>(T, T, INT, INT) -> T,              FIELDS,   SAME,              core(Op::BitFieldInsert);
    bitfieldInsert<LONG_INTEGERS>(T, T, INT, INT) -> T,      EXPLICIT, SAME,              core(Op::BitFieldInsert);
    bitfieldInsert<SHORT_INTEGERS>(T, T, FIELD, FIELD) -> T, EXPLICIT, SAME,              core(Op::BitFieldInsert);
    bitfieldReverse<WORDS>(HIGH) -> T,                       FIELDS,   "bitFieldReverse", core(Op::BitReverse);
    bitfieldReverse<LONG_INTEGERS>(HIGH) -> T,               EXPLICIT, "bitFieldReverse", core(Op::BitReverse);
    bitfieldReverse<SHORT_INTEGERS>(HIGH) -> T,              EXPLICIT, "bitFieldReverse", core(Op::BitReverse);
    bitCount<WORDS>(T) -> COUNTS,                            FIELDS,   SAME,              core(Op::BitCount);
    bitCount<OTHER_INTEGERS>(T) -> SIGNED,                   EXPLICIT, SAME,              core(Op::BitCount);
    findLSB<WORDS>(T) -> COUNTS,                             FIELDS,   SAME,              std(Std450::FindILsb);
    findLSB<OTHER_INTEGERS>(T) -> SIGNED,                    EXPLICIT, SAME,              std(Std450::FindILsb);
    findMSB<WORDS>(HIGH) -> COUNTS,                          FIELDS,   SAME,              FIND_MSB;
    findMSB<OTHER_INTEGERS>(T) -> SIGNED,                    EXPLICIT, SAME,              FIND_MSB;

    uaddCarry<UINT_ONLY>(HIGH, HIGH, T.low().out()) -> T, FIELDS, "addCarry", core(Op::IAddCarry);
    uaddCarry<LONG_UNSIGNED>(HIGH, HIGH, T.low().out()) -> T, EXPLICIT, "addCarry", core(Op::IAddCarry);
    usubBorrow<UINT_ONLY>(HIGH, HIGH, T.low().out()) -> T, FIELDS, "subBorrow", core(Op::ISubBorrow);
    usubBorrow<LONG_UNSIGNED>(HIGH, HIGH, T.low().out()) -> T, EXPLICIT, "subBorrow", core(Op::ISubBorrow);
    umulExtended<UINT_ONLY>(HIGH, HIGH, HIGH.out(), HIGH.out()) -> VOID, FIELDS, "uMulExtended", core(Op::UMulExtended);
    umulExtended<LONG_UNSIGNED>(HIGH, HIGH, HIGH.out(), HIGH.out()) -> VOID,
        EXPLICIT, "uMulExtended", core(Op::UMulExtended);
    imulExtended<INT_ONLY>(HIGH, HIGH, HIGH.out(), HIGH.out()) -> VOID, FIELDS, "iMulExtended", core(Op::SMulExtended);
    imulExtended<LONG_SIGNED>(HIGH, HIGH, HIGH.out(), HIGH.out()) -> VOID,
        EXPLICIT, "iMulExtended", core(Op::SMulExtended);

    dotEXT<INTEGER_VECTORS>(T, T) -> SUM, DOT, "dot-product", Operation::IntegerDot;
    dotEXT<SIGNED_VECTORS>(T, UNSIGNED) -> SUM, DOT, "dot-product", Operation::IntegerDot;
    dotEXT<SIGNED_VECTORS>(UNSIGNED, T) -> SUM, DOT, "dot-product", Operation::IntegerDot;
    dotAccSatEXT<INTEGER_VECTORS>(T, T, SUM) -> SUM, DOT, "dot-product-accumulate-saturate", Operation::IntegerDot;
    dotAccSatEXT<SIGNED_VECTORS>(T, UNSIGNED, SUM) -> SUM,
        DOT, "dot-product-accumulate-saturate", Operation::IntegerDot;
    dotAccSatEXT<SIGNED_VECTORS>(UNSIGNED, T, SUM) -> SUM,
        DOT, "dot-product-accumulate-saturate", Operation::IntegerDot;
    dotPacked4x8EXT<WORDS>(S, S) -> S, DOT, "dot-product-packed", Operation::IntegerDot;
    dotPacked4x8EXT(INT, UINT) -> INT, DOT, "dot-product-packed", Operation::IntegerDot;
    dotPacked4x8EXT(UINT, INT) -> INT, DOT, "dot-product-packed", Operation::IntegerDot;
    dotPacked4x8AccSatEXT<WORDS>(S, S, S) -> S, DOT, "dot-product-packed-accumulate-saturate", Operation::IntegerDot;
    dotPacked4x8AccSatEXT(INT, UINT, INT) -> INT, DOT, "dot-product-packed-accumulate-saturate", Operation::IntegerDot;
    dotPacked4x8AccSatEXT(UINT, INT, INT) -> INT, DOT, "dot-product-packed-accumulate-saturate", Operation::IntegerDot;

    countLeadingZeros<UINT_ONLY>(T) -> T, INTEL, SAME, core(Op::UCountLeadingZerosINTEL);
    countTrailingZeros<UINT_ONLY>(T) -> T, INTEL, SAME, core(Op::UCountTrailingZerosINTEL);
    absoluteDifference<INTEL_INTEGERS>(T, T) -> UNSIGNED,
        INTEL, UNLABELLED, by_sign(Op::AbsISubINTEL, Op::AbsUSubINTEL);
    addSaturate<INTEL_INTEGERS>(T, T) -> T, INTEL, UNLABELLED, by_sign(Op::IAddSatINTEL, Op::UAddSatINTEL);
    subtractSaturate<INTEL_INTEGERS>(T, T) -> T, INTEL, UNLABELLED, by_sign(Op::ISubSatINTEL, Op::USubSatINTEL);
    average<INTEL_INTEGERS>(T, T) -> T, INTEL, UNLABELLED, by_sign(Op::IAverageINTEL, Op::UAverageINTEL);
    averageRounded<INTEL_INTEGERS>(T, T) -> T,
        INTEL, UNLABELLED, by_sign(Op::IAverageRoundedINTEL, Op::UAverageRoundedINTEL);
    multiply32x16<WORDS>(T, T) -> T, INTEL, UNLABELLED, by_sign(Op::IMul32x16INTEL, Op::UMul32x16INTEL);

    bfloat16BitsToIntEXT(shaped(BFloat16)) -> shaped(I16),  BFLOAT16,      "floatBitsToInt",  BITCAST;
    bfloat16BitsToUintEXT(shaped(BFloat16)) -> shaped(U16), BFLOAT16,      "floatBitsToUint", BITCAST;
    intBitsToBFloat16EXT(shaped(I16)) -> shaped(BFloat16),  BFLOAT16,      "intBitsToFloat",  BITCAST;
    uintBitsToBFloat16EXT(shaped(U16)) -> shaped(BFloat16), BFLOAT16,      "uintBitsToFloat", BITCAST;
    floate5m2BitsToIntEXT(shaped(E5M2)) -> shaped(I8),      E5M2_FLOATS,   "floatBitsToInt",  BITCAST;
    floate5m2BitsToUintEXT(shaped(E5M2)) -> shaped(U8),     E5M2_FLOATS,   "floatBitsToUint", BITCAST;
    intBitsToFloate5m2EXT(shaped(I8)) -> shaped(E5M2),      E5M2_FLOATS,   "intBitsToFloat",  BITCAST;
    uintBitsToFloate5m2EXT(shaped(U8)) -> shaped(E5M2),     E5M2_FLOATS,   "uintBitsToFloat", BITCAST;
    floate4m3BitsToIntEXT(shaped(E4M3)) -> shaped(I8),      E4M3_FLOATS,   "floatBitsToInt",  BITCAST;
    floate4m3BitsToUintEXT(shaped(E4M3)) -> shaped(U8),     E4M3_FLOATS,   "floatBitsToUint", BITCAST;
    intBitsToFloate4m3EXT(shaped(I8)) -> shaped(E4M3),      E4M3_FLOATS,   "intBitsToFloat",  BITCAST;
    uintBitsToFloate4m3EXT(shaped(U8)) -> shaped(E4M3),     E4M3_FLOATS,   "uintBitsToFloat", BITCAST;
    floatue8m0BitsToIntEXT(shaped(UE8M0)) -> shaped(I8),    UE8M0_FLOATS,  "floatBitsToInt",  BITCAST;
    floatue8m0BitsToUintEXT(shaped(UE8M0)) -> shaped(U8),   UE8M0_FLOATS,  "floatBitsToUint", BITCAST;
    intBitsToFloatue8m0EXT(shaped(I8)) -> shaped(UE8M0),    UE8M0_FLOATS,  "intBitsToFloat",  BITCAST;
    uintBitsToFloatue8m0EXT(shaped(U8)) -> shaped(UE8M0),   UE8M0_FLOATS,  "uintBitsToFloat", BITCAST;
    floatmxint8BitsToIntEXT(shaped(MxInt8)) -> shaped(I8),  MXINT8_FLOATS, "floatBitsToInt",  BITCAST;
    floatmxint8BitsToUintEXT(shaped(MxInt8)) -> shaped(U8), MXINT8_FLOATS, "floatBitsToUint", BITCAST;
    intBitsToFloatmxint8EXT(shaped(I8)) -> shaped(MxInt8),  MXINT8_FLOATS, "intBitsToFloat",  BITCAST;
    uintBitsToFloatmxint8EXT(shaped(U8)) -> shaped(MxInt8), MXINT8_FLOATS, "uintBitsToFloat", BITCAST;

    saturatedConvertEXT(REST) -> VOID, BYTE_FLOATS, UNLABELLED, Operation::SaturatedConvert;

    packFloat2xfe2m1EXT(vector(E2M1, 2)) -> vector(U8, 1),    E2M1_FLOATS, SAME,       BITCAST;
    unpackFloat2xfe2m1EXT(vector(U8, 1)) -> vector(E2M1, 2),  E2M1_FLOATS, SAME,       BITCAST;
    packFloat4xfe2m1EXT(vector(E2M1, 4)) -> vector(U16, 1),   E2M1_FLOATS, SAME,       BITCAST;
    unpackFloat4xfe2m1EXT(vector(U16, 1)) -> vector(E2M1, 4), E2M1_FLOATS, SAME,       BITCAST;
    packFloat8xfe2m1EXT(long(E2M1, 8)) -> UINT,               E2M1_FLOATS, SAME,       BITCAST;
    unpackFloat8xfe2m1EXT(UINT) -> long(E2M1, 8),             E2M1_FLOATS, SAME,       BITCAST;
    packFloat16xfe2m1EXT(long(E2M1, 16)) -> UVEC2,            E2M1_FLOATS, SAME,       BITCAST;
    unpackFloat16xfe2m1EXT(UVEC2) -> long(E2M1, 16),          E2M1_FLOATS, SAME,       BITCAST;
    bitcastExtractfe2m1EXT(shaped(U8), UINT) -> shaped(E2M1), E2M1_FLOATS, UNLABELLED, core(Op::BitcastExtractEXT);
    packFloat4xfe3m2EXT(vector(E3M2, 4)) -> vector(U8, 3),    E3M2_FLOATS, SAME,       BITCAST;
    unpackFloat4xfe3m2EXT(vector(U8, 3)) -> vector(E3M2, 4),  E3M2_FLOATS, SAME,       BITCAST;
    packFloat8xfe3m2EXT(long(E3M2, 8)) -> vector(U16, 3),     E3M2_FLOATS, SAME,       BITCAST;
    unpackFloat8xfe3m2EXT(vector(U16, 3)) -> long(E3M2, 8),   E3M2_FLOATS, SAME,       BITCAST;
    packFloat16xfe3m2EXT(long(E3M2, 16)) -> vector(U32, 3),   E3M2_FLOATS, SAME,       BITCAST;
    unpackFloat16xfe3m2EXT(vector(U32, 3)) -> long(E3M2, 16), E3M2_FLOATS, SAME,       BITCAST;
    bitcastExtractfe3m2EXT(shaped(U8), UINT) -> shaped(E3M2), E3M2_FLOATS, UNLABELLED, core(Op::BitcastExtractEXT);
    packFloat4xfe2m3EXT(vector(E2M3, 4)) -> vector(U8, 3),    E2M3_FLOATS, SAME,       BITCAST;
    unpackFloat4xfe2m3EXT(vector(U8, 3)) -> vector(E2M3, 4),  E2M3_FLOATS, SAME,       BITCAST;
    packFloat8xfe2m3EXT(long(E2M3, 8)) -> vector(U16, 3),     E2M3_FLOATS, SAME,       BITCAST;
    unpackFloat8xfe2m3EXT(vector(U16, 3)) -> long(E2M3, 8),   E2M3_FLOATS, SAME,       BITCAST;
    packFloat16xfe2m3EXT(long(E2M3, 16)) -> vector(U32, 3),   E2M3_FLOATS, SAME,       BITCAST;
    unpackFloat16xfe2m3EXT(vector(U32, 3)) -> long(E2M3, 16), E2M3_FLOATS, SAME,       BITCAST;
    bitcastExtractfe2m3EXT(shaped(U8), UINT) -> shaped(E2M3), E2M3_FLOATS, UNLABELLED, core(Op::BitcastExtractEXT);
}
