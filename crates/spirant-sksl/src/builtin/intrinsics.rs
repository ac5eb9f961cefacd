//! Built-in functions that are instructions, or nearly so.
//!
//! A row reads `(parameters) -> result, bases, shapes, availability, action`. `T` is a type of one of the bases and
//! shapes, and `S` is its component.

use spirant_spirv::{ExtSet, MemorySemantics as Memory, Op, Scope, Std450 as X};
use spirant_tree::intrinsic::{Barrier, Opcodes, Operation, Sampling};

use self::Pattern::*;
use self::Shapes::*;
use super::Availability::{self, *};
use crate::types::{Base, Numeric, Opaque, Type};

pub struct Row {
    pub parameters: &'static [Pattern],
    pub result: Pattern,
    pub bases: &'static [Base],
    pub shapes: Shapes,
    pub availability: Availability,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    T,
    S,
    /// The shape of `T`, with another base.
    Like(Base),
    Is(Type),
    /// A vector of the base of `T`, of any size.
    AnyVector,
    Transposed,
    /// The matrix with a column like `T` for each component of the second argument.
    Outer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shapes {
    /// Scalars and vectors.
    Lanes,
    Vectors,
    Three,
    Square,
    Matrices,
}

impl Shapes {
    pub fn admits(self, ty: Numeric) -> bool {
        match self {
            Lanes => !ty.is_matrix(),
            Vectors => ty.is_vector(),
            Three => ty.shape() == (1, 3),
            Square => ty.is_matrix() && ty.columns == ty.rows,
            Matrices => ty.is_matrix(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Pure(Operation),
    /// One whose result depends on more than its arguments, or that has effects.
    Impure(Operation),
    /// One that writes its second argument.
    Splitting(Operation),
    Saturate,
    /// A derivative that changes sign with the target's direction.
    Vertical(Operation),
    /// A lookup that the setting `Sharpen` gives a bias.
    Sharpened(Operation),
    Atomic(Operation),
    /// One component of a texture's size.
    Extent(u8),
}

const fn std_by_class(float: X, signed: X, unsigned: X) -> Operation {
    let [float, signed, unsigned] = [float.0 as u16, signed.0 as u16, unsigned.0 as u16];
    Operation::Extended(ExtSet::Std450, Opcodes { float, signed, unsigned, boolean: unsigned })
}

const fn std(instruction: X) -> Action {
    Action::Pure(std_by_class(instruction, instruction, instruction))
}

const fn core(op: Op) -> Operation {
    Operation::Core(Opcodes::same(op.0))
}

const fn pure(op: Op) -> Action {
    Action::Pure(core(op))
}

const fn compare([float, signed, unsigned, boolean]: [Op; 4]) -> Action {
    Action::Pure(Operation::Core(Opcodes {
        float: float.0,
        signed: signed.0,
        unsigned: unsigned.0,
        boolean: boolean.0,
    }))
}

const fn order(float: Op, signed: Op, unsigned: Op) -> Action {
    compare([float, signed, unsigned, unsigned])
}

const fn split(instruction: X) -> Action {
    Action::Splitting(std_by_class(instruction, instruction, instruction))
}

const fn lookup(sampling: Sampling) -> Action {
    Action::Impure(Operation::Sample(sampling))
}

const fn sharpened(sampling: Sampling) -> Action {
    Action::Sharpened(Operation::Sample(sampling))
}

const fn image(op: Op) -> Action {
    Action::Impure(Operation::Image(op, Sampling::empty()))
}

const fn atomic(op: Op) -> Action {
    Action::Atomic(Operation::Atomic(Opcodes::same(op.0)))
}

const fn barrier(memory: Memory) -> Action {
    let semantics = memory.union(Memory::AcquireRelease);
    Action::Impure(Operation::Barrier(Op::ControlBarrier, Barrier { scope: Scope::Workgroup, semantics }))
}

pub const CLAMP: Operation = std_by_class(X::FClamp, X::SClamp, X::UClamp);
pub const SIZE: Operation = Operation::Image(Op::ImageQuerySize, Sampling::empty());
const MIN: Action = Action::Pure(std_by_class(X::FMin, X::SMin, X::UMin));
const MAX: Action = Action::Pure(std_by_class(X::FMax, X::SMax, X::UMax));
const HIGHEST_BIT: Action = Action::Pure(std_by_class(X::FindSMsb, X::FindSMsb, X::FindUMsb));
const COMPONENT_PRODUCT: Action = Action::Pure(Operation::MultiplyComponents);
const PROJECTIVE_LOD: Sampling = Sampling::LOD.union(Sampling::PROJECTIVE);
const LESS: Action = order(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan);
const AT_MOST: Action = order(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual);
const GREATER: Action = order(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan);
const AT_LEAST: Action = order(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual);
const EQUAL: Action = compare([Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual]);
const UNEQUAL: Action = compare([Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual]);

const NONE: &[Base] = &[];
const FLOATS: &[Base] = &[Base::Float, Base::Half];
const SINGLE: &[Base] = &[Base::Float];
const SIGNED: &[Base] = &[Base::Int];
const UNSIGNED: &[Base] = &[Base::UInt];
const INTEGERS: &[Base] = &[Base::Int, Base::UInt];
const BOOLEAN: &[Base] = &[Base::Bool];
const DISCRETE: &[Base] = &[Base::Int, Base::Bool];
const NUMBERS: &[Base] = &[Base::Float, Base::Half, Base::Int, Base::Short, Base::UInt, Base::UShort];

const BOOLS: Pattern = Like(Base::Bool);
const INTS: Pattern = Like(Base::Int);
const VOID: Pattern = Is(Type::Void);
const BOOL: Pattern = Is(Type::BOOL);
const INT: Pattern = Is(Type::INT);
const UINT: Pattern = Is(Type::UINT);
const UINT2: Pattern = Is(Base::UInt.vector(2));
const FLOAT: Pattern = Is(Type::FLOAT);
const FLOAT2: Pattern = Is(Type::FLOAT2);
const FLOAT3: Pattern = Is(Base::Float.vector(3));
const FLOAT4: Pattern = Is(Type::FLOAT4);
const HALF4: Pattern = Is(Type::HALF4);
const SAMPLER: Pattern = Is(Type::Opaque(Opaque::Sampler2D));
const CHILD: Pattern = Is(Type::Opaque(Opaque::Shader));
const READABLE: Pattern = Is(Type::Opaque(Opaque::ReadOnlyTexture));
const WRITABLE: Pattern = Is(Type::Opaque(Opaque::WriteOnlyTexture));
const ATOMIC: Pattern = Is(Type::Opaque(Opaque::Atomic));

macro_rules! intrinsics {
    ($($name:literal => $(($($parameter:expr),*) -> $result:expr,
        $bases:expr, $shapes:expr, $availability:expr, $action:expr)=>+;)*) => {
        pub const NAMES: &[&str] = &[$($name),*];

        /// The forms of the intrinsic of this name, if there is one.
        pub fn named(name: &str) -> &'static [Row] {
            match name {
                $($name => const { &[$(Row {
                    parameters: &[$($parameter),*],
                    result: $result,
                    bases: $bases,
                    shapes: $shapes,
                    availability: $availability,
                    action: $action,
                }),+] },)*
                _ => &[],
            }
        }
    };
}

intrinsics! {
    "radians"           => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Radians);
    "degrees"           => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Degrees);
    "sin"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Sin);
    "cos"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Cos);
    "tan"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Tan);
    "asin"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Asin);
    "acos"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Acos);
    "exp"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Exp);
    "log"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Log);
    "exp2"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Exp2);
    "log2"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Log2);
    "sqrt"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Sqrt);
    "inversesqrt"       => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::InverseSqrt);
    "floor"             => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Floor);
    "ceil"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Ceil);
    "fract"             => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Fract);
    "normalize"         => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Normalize);
    "sinh"              => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Sinh);
    "cosh"              => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Cosh);
    "tanh"              => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Tanh);
    "asinh"             => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Asinh);
    "acosh"             => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Acosh);
    "atanh"             => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Atanh);
    "trunc"             => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Trunc);
    "round"             => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::Round);
    "roundEven"         => (T) -> T,              FLOATS,   Lanes,    Es3,        std(X::RoundEven);
    "atan"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::Atan)
                        => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, std(X::Atan2);
    "pow"               => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, std(X::Pow);
    "abs"               => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::FAbs)
                        => (T) -> T,              SIGNED,   Lanes,    Es3,        std(X::SAbs);
    "sign"              => (T) -> T,              FLOATS,   Lanes,    Everywhere, std(X::FSign)
                        => (T) -> T,              SIGNED,   Lanes,    Es3,        std(X::SSign);
    "mod"               => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, pure(Op::FMod)
                        => (T, S) -> T,           FLOATS,   Lanes,    Everywhere, pure(Op::FMod);
    "min"               => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, MIN
                        => (T, S) -> T,           FLOATS,   Lanes,    Everywhere, MIN
                        => (T, T) -> T,           INTEGERS, Lanes,    Es3,        MIN
                        => (T, S) -> T,           INTEGERS, Lanes,    Es3,        MIN;
    "max"               => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, MAX
                        => (T, S) -> T,           FLOATS,   Lanes,    Everywhere, MAX
                        => (T, T) -> T,           INTEGERS, Lanes,    Es3,        MAX
                        => (T, S) -> T,           INTEGERS, Lanes,    Es3,        MAX;
    "clamp"             => (T, T, T) -> T,        FLOATS,   Lanes,    Everywhere, Action::Pure(CLAMP)
                        => (T, S, S) -> T,        FLOATS,   Lanes,    Everywhere, Action::Pure(CLAMP)
                        => (T, T, T) -> T,        INTEGERS, Lanes,    Es3,        Action::Pure(CLAMP)
                        => (T, S, S) -> T,        INTEGERS, Lanes,    Es3,        Action::Pure(CLAMP);
    "saturate"          => (T) -> T,              FLOATS,   Lanes,    Everywhere, Action::Saturate;
    "mix"               => (T, T, T) -> T,        FLOATS,   Lanes,    Everywhere, std(X::FMix)
                        => (T, T, S) -> T,        FLOATS,   Lanes,    Everywhere, std(X::FMix)
                        => (T, T, BOOLS) -> T,    FLOATS,   Lanes,    Es3,        Action::Pure(Operation::Select)
                        => (T, T, BOOLS) -> T,    DISCRETE, Lanes,    Gpu,        Action::Pure(Operation::Select);
    "step"              => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, std(X::Step)
                        => (S, T) -> T,           FLOATS,   Lanes,    Everywhere, std(X::Step);
    "smoothstep"        => (T, T, T) -> T,        FLOATS,   Lanes,    Everywhere, std(X::SmoothStep)
                        => (S, S, T) -> T,        FLOATS,   Lanes,    Everywhere, std(X::SmoothStep);
    "fma"               => (T, T, T) -> T,        FLOATS,   Lanes,    Gpu,        std(X::Fma);
    "modf"              => (T, T) -> T,           FLOATS,   Lanes,    Es3,        split(X::ModfStruct);
    "frexp"             => (T, INTS) -> T,        FLOATS,   Lanes,    Gpu,        split(X::FrexpStruct);
    "ldexp"             => (T, INTS) -> T,        FLOATS,   Lanes,    Gpu,        std(X::Ldexp);
    "isnan"             => (T) -> BOOLS,          FLOATS,   Lanes,    Es3,        pure(Op::IsNan);
    "isinf"             => (T) -> BOOLS,          FLOATS,   Lanes,    Es3,        pure(Op::IsInf);
    "length"            => (T) -> S,              FLOATS,   Lanes,    Everywhere, std(X::Length);
    "distance"          => (T, T) -> S,           FLOATS,   Lanes,    Everywhere, std(X::Distance);
    "dot"               => (T, T) -> S,           FLOATS,   Lanes,    Everywhere, pure(Op::Dot);
    "cross"             => (T, T) -> T,           FLOATS,   Three,    Everywhere, std(X::Cross);
    "faceforward"       => (T, T, T) -> T,        FLOATS,   Lanes,    Everywhere, std(X::FaceForward);
    "reflect"           => (T, T) -> T,           FLOATS,   Lanes,    Everywhere, std(X::Reflect);
    "refract"           => (T, T, S) -> T,        FLOATS,   Lanes,    Everywhere, std(X::Refract);
    "matrixCompMult"    => (T, T) -> T,           FLOATS,   Matrices, Everywhere, COMPONENT_PRODUCT;
    "inverse"           => (T) -> T,              FLOATS,   Square,   Everywhere, std(X::MatrixInverse);
    "determinant"       => (T) -> S,              FLOATS,   Square,   Es3,        std(X::Determinant);
    "transpose"         => (T) -> Transposed,     FLOATS,   Matrices, Es3,        pure(Op::Transpose);
    "outerProduct"      => (T, AnyVector) -> Outer,
                                                  FLOATS,   Vectors,  Es3,        pure(Op::OuterProduct);
    "lessThan"          => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, LESS;
    "lessThanEqual"     => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, AT_MOST;
    "greaterThan"       => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, GREATER;
    "greaterThanEqual"  => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, AT_LEAST;
    "equal"             => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, EQUAL
                        => (T, T) -> BOOLS,       BOOLEAN,  Vectors,  Everywhere, EQUAL;
    "notEqual"          => (T, T) -> BOOLS,       NUMBERS,  Vectors,  Everywhere, UNEQUAL
                        => (T, T) -> BOOLS,       BOOLEAN,  Vectors,  Everywhere, UNEQUAL;
    "any"               => (T) -> BOOL,           BOOLEAN,  Vectors,  Everywhere, pure(Op::Any);
    "all"               => (T) -> BOOL,           BOOLEAN,  Vectors,  Everywhere, pure(Op::All);
    "not"               => (T) -> T,              BOOLEAN,  Vectors,  Everywhere, pure(Op::LogicalNot);
    "floatBitsToInt"    => (T) -> INTS,           SINGLE,   Lanes,    Es3,        pure(Op::Bitcast);
    "floatBitsToUint"   => (T) -> Like(Base::UInt),
                                                  SINGLE,   Lanes,    Es3,        pure(Op::Bitcast);
    "intBitsToFloat"    => (T) -> Like(Base::Float),
                                                  SIGNED,   Lanes,    Es3,        pure(Op::Bitcast);
    "uintBitsToFloat"   => (T) -> Like(Base::Float),
                                                  UNSIGNED, Lanes,    Es3,        pure(Op::Bitcast);
    "bitCount"          => (T) -> INTS,           INTEGERS, Lanes,    Gpu,        pure(Op::BitCount);
    "findLSB"           => (T) -> INTS,           INTEGERS, Lanes,    Gpu,        std(X::FindILsb);
    "findMSB"           => (T) -> INTS,           INTEGERS, Lanes,    Gpu,        HIGHEST_BIT;
    "packUnorm2x16"     => (FLOAT2) -> UINT,      NONE,     Lanes,    Es3,        std(X::PackUnorm2x16);
    "unpackUnorm2x16"   => (UINT) -> FLOAT2,      NONE,     Lanes,    Es3,        std(X::UnpackUnorm2x16);
    "packSnorm2x16"     => (FLOAT2) -> UINT,      NONE,     Lanes,    Gpu,        std(X::PackSnorm2x16);
    "unpackSnorm2x16"   => (UINT) -> FLOAT2,      NONE,     Lanes,    Gpu,        std(X::UnpackSnorm2x16);
    "packHalf2x16"      => (FLOAT2) -> UINT,      NONE,     Lanes,    Gpu,        std(X::PackHalf2x16);
    "unpackHalf2x16"    => (UINT) -> FLOAT2,      NONE,     Lanes,    Gpu,        std(X::UnpackHalf2x16);
    "packUnorm4x8"      => (FLOAT4) -> UINT,      NONE,     Lanes,    Gpu,        std(X::PackUnorm4x8);
    "unpackUnorm4x8"    => (UINT) -> FLOAT4,      NONE,     Lanes,    Gpu,        std(X::UnpackUnorm4x8);
    "packSnorm4x8"      => (FLOAT4) -> UINT,      NONE,     Lanes,    Gpu,        std(X::PackSnorm4x8);
    "unpackSnorm4x8"    => (UINT) -> FLOAT4,      NONE,     Lanes,    Gpu,        std(X::UnpackSnorm4x8);
    "dFdx"              => (T) -> T,              FLOATS,   Lanes,    Es3,        Action::Impure(core(Op::DPdx));
    "dFdy"              => (T) -> T,              FLOATS,   Lanes,    Es3,        Action::Vertical(core(Op::DPdy));
    "fwidth"            => (T) -> T,              FLOATS,   Lanes,    Es3,        Action::Impure(core(Op::Fwidth));
    "sample"            => (SAMPLER, FLOAT2) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        sharpened(Sampling::empty())
                        => (SAMPLER, FLOAT2, FLOAT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(Sampling::empty())
                        => (SAMPLER, FLOAT3) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        sharpened(Sampling::PROJECTIVE)
                        => (SAMPLER, FLOAT3, FLOAT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(Sampling::PROJECTIVE);
    "sampleLod"         => (SAMPLER, FLOAT2, FLOAT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(Sampling::LOD)
                        => (SAMPLER, FLOAT3, FLOAT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(PROJECTIVE_LOD);
    "sampleGrad"        => (SAMPLER, FLOAT2, FLOAT2, FLOAT2) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(Sampling::GRADIENT);
    "subpassLoad"       => (Is(Type::Opaque(Opaque::Subpass))) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        image(Op::ImageRead)
                        => (Is(Type::Opaque(Opaque::SubpassMs)), INT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        image(Op::ImageRead);
    "$childSize"        => (CHILD, INT) -> Is(Base::Int.vector(2)),
                                                  NONE,     Lanes,    Gpu,        Action::Impure(SIZE);
    "$childSample"      => (CHILD, FLOAT2, FLOAT) -> HALF4,
                                                  NONE,     Lanes,    Gpu,        lookup(Sampling::LOD);
    "textureRead"       => (READABLE, UINT2) -> HALF4,
                                                  NONE,     Lanes,    Compute,    image(Op::ImageRead);
    "textureWrite"      => (WRITABLE, UINT2, HALF4) -> VOID,
                                                  NONE,     Lanes,    Compute,    image(Op::ImageWrite);
    "textureWidth"      => (READABLE) -> UINT,    NONE,     Lanes,    Compute,    Action::Extent(0)
                        => (WRITABLE) -> UINT,    NONE,     Lanes,    Compute,    Action::Extent(0);
    "textureHeight"     => (READABLE) -> UINT,    NONE,     Lanes,    Compute,    Action::Extent(1)
                        => (WRITABLE) -> UINT,    NONE,     Lanes,    Compute,    Action::Extent(1);
    "atomicLoad"        => (ATOMIC) -> UINT,      NONE,     Lanes,    Gpu,        atomic(Op::AtomicLoad);
    "atomicStore"       => (ATOMIC, UINT) -> VOID,
                                                  NONE,     Lanes,    Gpu,        atomic(Op::AtomicStore);
    "atomicAdd"         => (ATOMIC, UINT) -> UINT,
                                                  NONE,     Lanes,    Gpu,        atomic(Op::AtomicIAdd);
    "workgroupBarrier"  => () -> VOID,            NONE,     Lanes,    Compute,    barrier(Memory::WorkgroupMemory);
    "storageBarrier"    => () -> VOID,            NONE,     Lanes,    Compute,    barrier(Memory::UniformMemory);
}
