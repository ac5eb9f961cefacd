//! Trigonometric, exponential, common, geometric, matrix and relational functions.

use spirant_spirv::AmdTrinaryMinMax as Amd;

use super::*;

const SHORT_FLOATS: Domain = Domain::of(&[F16, F32]).staged();
/// Cooperative vectors have the functions that neural networks activate with.
const ACTIVATIONS: Domain = SHORT_FLOATS.with(Shapes::COOPERATIVE_VECTOR);
const FLOAT_LAYERS: Domain = FLOATS.with(Shapes::COOPERATIVE_VECTOR);
const CLASSIFIED: Domain = FLOATS.doubles_on_desktop();
const NUMBERS: Domain = FLOATS.and(INTEGERS);
const DOUBLE_LAYERS: Domain = DOUBLE_ONLY.with(Shapes::COOPERATIVE_VECTOR);
const NUMBER_LAYERS: Domain = NUMBERS.with(Shapes::COOPERATIVE_VECTOR);
const SIGNED: Domain = FLOATS.and(Domain::of(&[I8, I16, I32, I64]));
const INTEGERS_OR_BOOLEANS: Domain = INTEGERS.and(BOOLEANS).staged();
const BFLOAT16_ONLY: Domain = Domain::of(&[BFloat16]);
const TRINARY: Domain = Domain::of(&[F16, F32, I16, U16, I32, U32]).without(Shapes::LONG_VECTOR);
const SQUARE_MATRICES: Domain = FLOATS.shaped(Shapes::SQUARE_MATRIX);
const OBLONG_MATRICES: Domain = FLOATS.shaped(Shapes::OBLONG_MATRIX);
const MATRICES: Domain = SQUARE_MATRICES.with(Shapes::OBLONG_MATRIX);
const BOOLEAN_VECTORS: Domain = BOOLEANS.without(Shapes::SCALAR);
const INT_VECTORS: Domain = Domain::of(&[I32]).without(Shapes::SCALAR);
const ORDERED: Domain = NUMBERS.doubles_on_desktop().without(Shapes::SCALAR);
const COMPARABLE: Domain = ORDERED.and(BOOLEANS);
/// `GL_NV_gpu_shader5` compares these before their arithmetic arrives.
const EARLY_VECTORS: Domain = Domain::of(&[F16, I64, U64]).without(Shapes::SCALAR);

const BOOLS: Parameter = shaped(Bool);
const ANY_VECTOR: Parameter = Parameter::new(Pattern::AnyVector);
const OUTER: Parameter = Parameter::new(Pattern::Outer);
const TRANSPOSED: Parameter = Parameter::new(Pattern::Transposed);

const MODERN: Availability = since(130, 300);
const FUSED: Availability = desktop(150).needs(GPU_SHADER5).core(400, 0);
const ES_FUSED: Availability = since(NEVER, 310).needs(&[Ext::EXT_gpu_shader5, Ext::OES_gpu_shader5]).core(0, 320);
const EXPONENTS: Availability = since(150, 310).needs(GPU_SHADER5).core(400, 0);
const THREE_WAY: Availability = desktop(430).needs(&[Ext::AMD_shader_trinary_minmax]);
const INVERSE: Availability = since(140, 300).targets(Targets::VALIDATION.union(Targets::RELAXED_VULKAN));
/// glslang lacks it in GLSL 1.40, so shaders for SPIR-V define their own there.
const LATE_INVERSE: Availability = since(150, 300).targets(Targets::OPENGL.union(Targets::VULKAN));
const NOISE: Availability = desktop(110).targets(Targets::VALIDATION);
const BEFORE_UINT: Availability = ALWAYS.removed(130, 300);
const BEFORE_EXPLICIT: Availability = desktop(150).removed(450, 0);

const MIN: Operation = std_by_number(Std450::FMin, Std450::SMin, Std450::UMin);
const MAX: Operation = std_by_number(Std450::FMax, Std450::SMax, Std450::UMax);
const CLAMP: Operation = std_by_number(Std450::FClamp, Std450::SClamp, Std450::UClamp);
const LESS: Operation = compare(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan);
const GREATER: Operation = compare(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan);
const AT_MOST: Operation = compare(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual);
const AT_LEAST: Operation = compare(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual);
const EQUAL: Operation = Operation::Core(by_class(Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual));
const UNEQUAL: Operation =
    Operation::Core(by_class(Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual));

const fn compare(float: Op, signed: Op, unsigned: Op) -> Operation {
    Operation::Core(by_number(float, signed, unsigned))
}

const fn trinary(float: Amd, signed: Amd, unsigned: Amd) -> Operation {
    extended(ExtSet::AmdTrinaryMinMax, [float.0, signed.0, unsigned.0])
}

functions! {
    radians<SHORT_FLOATS>(T) -> T, ALWAYS, SAME,               std(Std450::Radians);
    degrees<SHORT_FLOATS>(T) -> T, ALWAYS, SAME,               std(Std450::Degrees);
    sin<SHORT_FLOATS>(T) -> T,     ALWAYS, "sine",             std(Std450::Sin);
    cos<SHORT_FLOATS>(T) -> T,     ALWAYS, "cosine",           std(Std450::Cos);
    tan<SHORT_FLOATS>(T) -> T,     ALWAYS, "tangent",          std(Std450::Tan);
    asin<SHORT_FLOATS>(T) -> T,    ALWAYS, "arc sine",         std(Std450::Asin);
    acos<SHORT_FLOATS>(T) -> T,    ALWAYS, "arc cosine",       std(Std450::Acos);
    atan<ACTIVATIONS>(T) -> T,     ALWAYS, "arc tangent",      std(Std450::Atan);
    atan<SHORT_FLOATS>(T, T) -> T, ALWAYS, "arc tangent",      std(Std450::Atan2);
    sinh<SHORT_FLOATS>(T) -> T,    MODERN, "hyp. sine",        std(Std450::Sinh);
    cosh<SHORT_FLOATS>(T) -> T,    MODERN, "hyp. cosine",      std(Std450::Cosh);
    tanh<ACTIVATIONS>(T) -> T,     MODERN, "hyp. tangent",     std(Std450::Tanh);
    asinh<SHORT_FLOATS>(T) -> T,   MODERN, "arc hyp. sine",    std(Std450::Asinh);
    acosh<SHORT_FLOATS>(T) -> T,   MODERN, "arc hyp. cosine",  std(Std450::Acosh);
    atanh<SHORT_FLOATS>(T) -> T,   MODERN, "arc hyp. tangent", std(Std450::Atanh);

    pow<SHORT_FLOATS>(T, T) -> T, ALWAYS, SAME,           std(Std450::Pow);
    exp<ACTIVATIONS>(T) -> T,     ALWAYS, SAME,           std(Std450::Exp);
    log<ACTIVATIONS>(T) -> T,     ALWAYS, SAME,           std(Std450::Log);
    exp2<SHORT_FLOATS>(T) -> T,   ALWAYS, SAME,           std(Std450::Exp2);
    log2<SHORT_FLOATS>(T) -> T,   ALWAYS, SAME,           std(Std450::Log2);
    sqrt<FLOATS>(T) -> T,         ALWAYS, SAME,           std(Std450::Sqrt);
    inversesqrt<FLOATS>(T) -> T,  ALWAYS, "inverse sqrt", std(Std450::InverseSqrt);

    abs<SIGNED>(T) -> T,       ALWAYS, "Absolute value", std_by_number(Std450::FAbs, Std450::SAbs, Std450::SAbs);
    sign<SIGNED>(T) -> T,      ALWAYS, "Sign",           std_by_number(Std450::FSign, Std450::SSign, Std450::SSign);
    floor<FLOATS>(T) -> T,     ALWAYS, "Floor",          std(Std450::Floor);
    trunc<FLOATS>(T) -> T,     MODERN, SAME,             std(Std450::Trunc);
    round<FLOATS>(T) -> T,     MODERN, SAME,             std(Std450::Round);
    roundEven<FLOATS>(T) -> T, MODERN, SAME,             std(Std450::RoundEven);
    ceil<FLOATS>(T) -> T,      ALWAYS, "Ceiling",        std(Std450::Ceil);
    fract<FLOATS>(T) -> T,     ALWAYS, "Fraction",       std(Std450::Fract);

    mod<FLOATS>(T, T) -> T,                      ALWAYS,          SAME, core(Op::FMod);
    mod<FLOATS>(T, S) -> T,                      ALWAYS,          SAME, core(Op::FMod);
    modf<FLOATS>(T, T.out()) -> T,               MODERN,          SAME, std(Std450::ModfStruct);
    min<NUMBER_LAYERS>(T, T) -> T,               ALWAYS,          SAME, MIN;
    min<NUMBERS>(T, S) -> T,                     ALWAYS,          SAME, MIN;
    max<NUMBER_LAYERS>(T, T) -> T,               ALWAYS,          SAME, MAX;
    max<NUMBERS>(T, S) -> T,                     ALWAYS,          SAME, MAX;
    clamp<NUMBER_LAYERS>(T, T, T) -> T,          ALWAYS,          SAME, CLAMP;
    clamp<NUMBERS>(T, S, S) -> T,                ALWAYS,          SAME, CLAMP;
    mix<FLOATS>(T, T, T) -> T,                   ALWAYS,          SAME, std(Std450::FMix);
    mix<FLOATS>(T, T, S) -> T,                   ALWAYS,          SAME, std(Std450::FMix);
    mix<FLOATS>(T, T, BOOLS) -> T,               MODERN,          SAME, Operation::Select;
    mix<INTEGERS_OR_BOOLEANS>(T, T, BOOLS) -> T, since(150, 300), SAME, Operation::Select;
    step<FLOAT_LAYERS>(T, T) -> T,               ALWAYS,          SAME, std(Std450::Step);
    step<FLOATS>(S, T) -> T,                     ALWAYS,          SAME, std(Std450::Step);
    smoothstep<FLOATS>(T, T, T) -> T,            ALWAYS,          SAME, std(Std450::SmoothStep);
    smoothstep<FLOATS>(S, S, T) -> T,            ALWAYS,          SAME, std(Std450::SmoothStep);
    isnan<CLASSIFIED>(T) -> BOOLS,               MODERN,          SAME, core(Op::IsNan);
    isinf<CLASSIFIED>(T) -> BOOLS,               MODERN,          SAME, core(Op::IsInf);
    fma<ACTIVATIONS>(T, T, T) -> T,              FUSED,           SAME, std(Std450::Fma);
    fma<DOUBLE_LAYERS>(T, T, T) -> T,            desktop(150),    SAME, std(Std450::Fma);
    fma<FLOATS>(T, T, T) -> T,                   ES_FUSED,        SAME, std(Std450::Fma);

    frexp<FLOAT_ONLY>(T.high(), shaped(I32).high().out()) -> T, EXPONENTS,       SAME, std(Std450::FrexpStruct);
    frexp<DOUBLE_ONLY>(T, shaped(I32).out()) -> T,              since(150, 310), SAME, std(Std450::FrexpStruct);
    frexp<HALF_ONLY>(T, shaped(I16).out()) -> T,                EXPLICIT,        SAME, std(Std450::FrexpStruct);
    frexp<HALF_ONLY>(T, shaped(I32).out()) -> T,                EXPLICIT,        SAME, std(Std450::FrexpStruct);
    ldexp<FLOAT_ONLY>(T.high(), shaped(I32).high()) -> T,       EXPONENTS,       SAME, std(Std450::Ldexp);
    ldexp<DOUBLE_ONLY>(T, shaped(I32)) -> T,                    since(150, 310), SAME, std(Std450::Ldexp);
    ldexp<HALF_ONLY>(T, shaped(I16)) -> T,                      EXPLICIT,        SAME, std(Std450::Ldexp);
    ldexp<HALF_ONLY>(T, shaped(I32)) -> T,                      EXPLICIT,        SAME, std(Std450::Ldexp);

    length<FLOATS>(T) -> S,                        ALWAYS,   SAME,            std(Std450::Length);
    distance<FLOATS>(T, T) -> S,                   ALWAYS,   SAME,            std(Std450::Distance);
    dot<FLOATS>(T, T) -> S,                        ALWAYS,   "dot-product",   core(Op::Dot);
    dot<BFLOAT16_ONLY>(T, T) -> S,                 EXPLICIT, "dot-product",   core(Op::Dot);
    cross<FLOATS>(sized(3), sized(3)) -> sized(3), ALWAYS,   "cross-product", std(Std450::Cross);
    normalize<FLOATS>(T) -> T,                     ALWAYS,   SAME,            std(Std450::Normalize);
    faceforward<FLOATS>(T, T, T) -> T,             ALWAYS,   "face-forward",  std(Std450::FaceForward);
    reflect<FLOATS>(T, T) -> T,                    ALWAYS,   SAME,            std(Std450::Reflect);
    refract<FLOATS>(T, T, S) -> T,                 ALWAYS,   SAME,            std(Std450::Refract);

    matrixCompMult<SQUARE_MATRICES>(T, T) -> T, ALWAYS, "component-wise multiply", Operation::MultiplyComponents;
    matrixCompMult<OBLONG_MATRICES>(T, T) -> T,
        since(120, 300), "component-wise multiply", Operation::MultiplyComponents;
    outerProduct<FLOATS>(ANY_VECTOR, ANY_VECTOR) -> OUTER, since(120, 300), "outer product", core(Op::OuterProduct);
    transpose<MATRICES>(T) -> TRANSPOSED, since(120, 300), SAME, core(Op::Transpose);
    determinant<SQUARE_MATRICES>(T) -> S, since(150, 300), SAME, std(Std450::Determinant);
    inverse<SQUARE_MATRICES>(T) -> T, INVERSE, SAME, std(Std450::MatrixInverse);
    inverse<SQUARE_MATRICES>(T) -> T, LATE_INVERSE, SAME, std(Std450::MatrixInverse);

    lessThan<ORDERED>(T, T) -> BOOLS, ALWAYS, "Compare Less Than", LESS;
    lessThan<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "Compare Less Than", LESS;
    lessThan<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "Compare Less Than", LESS;
    lessThanEqual<ORDERED>(T, T) -> BOOLS, ALWAYS, "Compare Less Than or Equal", AT_MOST;
    lessThanEqual<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "Compare Less Than or Equal", AT_MOST;
    lessThanEqual<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "Compare Less Than or Equal", AT_MOST;
    greaterThan<ORDERED>(T, T) -> BOOLS, ALWAYS, "Compare Greater Than", GREATER;
    greaterThan<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "Compare Greater Than", GREATER;
    greaterThan<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "Compare Greater Than", GREATER;
    greaterThanEqual<ORDERED>(T, T) -> BOOLS, ALWAYS, "Compare Greater Than or Equal", AT_LEAST;
    greaterThanEqual<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "Compare Greater Than or Equal", AT_LEAST;
    greaterThanEqual<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "Compare Greater Than or Equal", AT_LEAST;
    equal<COMPARABLE>(T, T) -> BOOLS, ALWAYS, "Equal", EQUAL;
    equal<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "Equal", EQUAL;
    equal<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "Equal", EQUAL;
    notEqual<COMPARABLE>(T, T) -> BOOLS, ALWAYS, "NotEqual", UNEQUAL;
    notEqual<INT_VECTORS>(T, T) -> BOOLS, BEFORE_UINT, "NotEqual", UNEQUAL;
    notEqual<EARLY_VECTORS>(T, T) -> BOOLS, BEFORE_EXPLICIT, "NotEqual", UNEQUAL;
    any<BOOLEAN_VECTORS>(T) -> BOOL, ALWAYS, SAME, core(Op::Any);
    all<BOOLEAN_VECTORS>(T) -> BOOL, ALWAYS, SAME, core(Op::All);
    not<BOOLEAN_VECTORS>(T) -> T, ALWAYS, "Negate conditional", core(Op::LogicalNot);

    min3<TRINARY>(T, T, T) -> T, THREE_WAY, SAME, trinary(Amd::FMin3AMD, Amd::SMin3AMD, Amd::UMin3AMD);
    mid3<TRINARY>(T, T, T) -> T, THREE_WAY, SAME, trinary(Amd::FMid3AMD, Amd::SMid3AMD, Amd::UMid3AMD);
    max3<TRINARY>(T, T, T) -> T, THREE_WAY, SAME, trinary(Amd::FMax3AMD, Amd::SMax3AMD, Amd::UMax3AMD);

    noise1<FLOAT_ONLY>(T) -> FLOAT, NOISE, "noise", Operation::Unsupported;
    noise2<FLOAT_ONLY>(T) -> VEC2,  NOISE, "noise", Operation::Unsupported;
    noise3<FLOAT_ONLY>(T) -> VEC3,  NOISE, "noise", Operation::Unsupported;
    noise4<FLOAT_ONLY>(T) -> VEC4,  NOISE, "noise", Operation::Unsupported;
}
