//! The built-in functions, a file to a family, and the vocabulary that their rows are written in.
//!
//! A row reads `name<Domain>(parameters) -> result, availability, label, operation;`. The domain says what `T` may
//! be, and the label is what the `-i` dump calls the function.

use spirant_spirv::{ExtSet, Op, Std450};
use spirant_tree::intrinsic::{Opcodes, Operation};
use spirant_tree::{Opaque, Scalar, Scalar::*, Type};

use super::availability::{ALWAYS, Availability, NEVER, Targets, desktop, since};
use super::signature::{Component, Domain, Parameter, Pattern, Shapes};
use super::table::Written;
use crate::dialect::families::GPU_SHADER5;
use crate::{Ext, Stages};

macro_rules! functions {
    ($($name:ident $(<$domain:ident>)? ($($parameter:expr),*) -> $result:expr,
        $availability:expr, $label:expr, $operation:expr;)*) => {
        pub const ROWS: &[Written] = &[$(Written {
            name: stringify!($name),
            label: $label,
            parameters: &[$($parameter),*],
            facts: $crate::builtin::function::table::Facts {
                domain: [$($domain,)? Domain::NONE][0],
                result: $result,
                availability: $availability,
                operation: $operation,
            },
        }),*];
    };
}

mod atomic;
mod bits;
mod cooperative;
mod hit_object;
mod image;
mod legacy_texture;
mod math;
mod ray;
mod stage;
mod subgroup;
mod texture;
mod vendor_subgroup;

/// The most used come first, so that a shader touches few pages of the table.
pub const FAMILIES: &[&[Written]] = &[
    math::ROWS,
    texture::ROWS,
    stage::ROWS,
    image::ROWS,
    atomic::ROWS,
    bits::ROWS,
    subgroup::ROWS,
    cooperative::ROWS,
    ray::ROWS,
    hit_object::ROWS,
    vendor_subgroup::ROWS,
    legacy_texture::ROWS,
];

/// The label is the function's name.
const SAME: &str = "";
/// glslang's dump has no label for the function, and says so.
pub const UNLABELLED: &str = "?";

const FLOAT_ONLY: Domain = Domain::of(&[F32]);
const DOUBLE_ONLY: Domain = Domain::of(&[F64]);
const HALF_ONLY: Domain = Domain::of(&[F16]);
const WORDS: Domain = Domain::of(&[I32, U32]);
const INTEGERS: Domain = Domain::of(&[I8, U8, I16, U16, I32, U32, I64, U64]);
const FLOATS: Domain = Domain::of(&[F16, F32, F64]).staged();
const BOOLEANS: Domain = Domain::of(&[Bool]);

const T: Parameter = Parameter::new(Pattern::Shaped(Component::Same));
/// One component of `T`.
const S: Parameter = sized(1);

/// The shape of `T`, with another component type.
const fn shaped(scalar: Scalar) -> Parameter {
    Parameter::new(Pattern::Shaped(Component::Is(scalar)))
}

/// The component type of `T`, in a vector of this size.
const fn sized(size: u8) -> Parameter {
    Parameter::new(Pattern::Sized(Component::Same, size))
}

const fn vector(scalar: Scalar, size: u8) -> Parameter {
    Parameter::vector(scalar, size)
}

const fn array(scalar: Scalar, size: u8, length: u8) -> Parameter {
    Parameter::new(Pattern::Array(Component::Is(scalar), size, length))
}

const fn opaque(opaque: Opaque) -> Parameter {
    Parameter::fixed(Type::Opaque(opaque))
}

const VOID: Parameter = Parameter::fixed(Type::Void);
const BOOL: Parameter = vector(Bool, 1);
const INT: Parameter = vector(I32, 1);
const UINT: Parameter = vector(U32, 1);
const UINT64: Parameter = vector(U64, 1);
const FLOAT: Parameter = vector(F32, 1);
const VEC2: Parameter = vector(F32, 2);
const VEC3: Parameter = vector(F32, 3);
const VEC4: Parameter = vector(F32, 4);
const IVEC2: Parameter = vector(I32, 2);
const UVEC2: Parameter = vector(U32, 2);
const UVEC4: Parameter = vector(U32, 4);
const MAT4X3: Parameter = Parameter::fixed(Type::Matrix(F32, 4, 3));
const SCENE: Parameter = opaque(Opaque::AccelerationStructure);
const QUERY: Parameter = opaque(Opaque::RayQuery);
const REST: Parameter = Parameter::new(Pattern::Rest);

const FRAGMENT: Stages = Stages::FRAGMENT;
const ANY_VULKAN: Targets = Targets::VULKAN.union(Targets::RELAXED_VULKAN);

/// Where the explicit arithmetic types have their functions.
const EXPLICIT: Availability = since(450, 310);

const fn core(op: Op) -> Operation {
    Operation::Core(Opcodes::same(op.0))
}

const fn by_class(float: Op, signed: Op, unsigned: Op, boolean: Op) -> Opcodes {
    Opcodes { float: float.0, signed: signed.0, unsigned: unsigned.0, boolean: boolean.0 }
}

const fn by_number(float: Op, signed: Op, unsigned: Op) -> Opcodes {
    by_class(float, signed, unsigned, unsigned)
}

const fn extended(set: ExtSet, [float, signed, unsigned]: [u32; 3]) -> Operation {
    let (float, signed, unsigned) = (float as u16, signed as u16, unsigned as u16);
    Operation::Extended(set, Opcodes { float, signed, unsigned, boolean: unsigned })
}

const fn std(instruction: Std450) -> Operation {
    extended(ExtSet::Std450, [instruction.0; 3])
}

const fn std_by_number(float: Std450, signed: Std450, unsigned: Std450) -> Operation {
    extended(ExtSet::Std450, [float.0, signed.0, unsigned.0])
}
