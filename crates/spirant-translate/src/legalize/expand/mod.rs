//! Writes the instructions and functions that a target lacks in simpler ones, each from its definition.

mod bits;
mod copies;
mod floats;
mod geometry;
mod integers;
mod matrices;
mod packing;

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::Glsl;
use spirant_ir::{Build, Draft, Id, Module};
use spirant_spirv::{Op, Std450};

pub use self::copies::expand_copies;
use super::{Code, rewrite_each};

/// Writes the code that gives a result of some type from some operands.
type Formula = fn(&mut Code<'_>, Id, &[Id]) -> Id;

#[derive(Clone, Copy)]
enum Recipe {
    InPlace(Formula),
    /// A long formula goes in a function with this name, once for each list of types.
    Function(&'static str, Formula),
}

#[inline]
fn instruction_recipe(op: Op) -> Option<Recipe> {
    use Recipe::{Function, InPlace};
    Some(match op {
        Op::FMod => InPlace(floats::modulo),
        Op::FRem => Function("truncated_remainder", floats::remainder),
        Op::IsNan => InPlace(floats::is_nan),
        Op::IsInf => InPlace(floats::is_infinite),
        Op::QuantizeToF16 => Function("quantize", floats::quantize),
        Op::SRem => InPlace(integers::remainder::<true>),
        Op::UMod => InPlace(integers::remainder::<false>),
        Op::SMod => Function("floored_remainder", integers::modulo),
        Op::IAddCarry => InPlace(integers::add_with_carry),
        Op::ISubBorrow => InPlace(integers::subtract_with_borrow),
        Op::UMulExtended => Function("multiply_wide", integers::multiply_wide::<false>),
        Op::SMulExtended => Function("multiply_wide_signed", integers::multiply_wide::<true>),
        Op::SDot | Op::SDotAccSat => InPlace(integers::dot::<true, true>),
        Op::UDot | Op::UDotAccSat => InPlace(integers::dot::<false, false>),
        Op::SUDot | Op::SUDotAccSat => InPlace(integers::dot::<true, false>),
        Op::BitFieldInsert => InPlace(bits::insert_field),
        Op::BitFieldUExtract => InPlace(bits::extract_field),
        Op::BitFieldSExtract => InPlace(bits::extract_signed_field),
        Op::BitCount => Function("count_bits", bits::count),
        Op::BitReverse => Function("mirror_bits", bits::reverse),
        Op::OuterProduct => InPlace(matrices::outer_product),
        Op::Transpose => Function("transposed", matrices::transpose),
        _ => return None,
    })
}

fn function_recipe(function: Std450) -> Option<Recipe> {
    use Recipe::{Function, InPlace};
    Some(match function {
        Std450::Determinant => Function("matrix_determinant", matrices::determinant),
        Std450::MatrixInverse => Function("matrix_inverse", matrices::inverse),
        Std450::Modf => InPlace(floats::split_to_pointer),
        Std450::ModfStruct => InPlace(floats::split),
        Std450::Frexp => InPlace(floats::exponent_to_pointer),
        Std450::FrexpStruct => Function("split_exponent", floats::split_exponent),
        Std450::Ldexp => Function("scale_by_power", floats::scale),
        Std450::Sinh => InPlace(floats::sinh),
        Std450::Cosh => InPlace(floats::cosh),
        Std450::Tanh => Function("hyperbolic_tangent", floats::tanh),
        Std450::Asinh => InPlace(floats::asinh),
        Std450::Acosh => InPlace(floats::acosh),
        Std450::Atanh => InPlace(floats::atanh),
        Std450::Trunc => InPlace(floats::truncate),
        Std450::Round => InPlace(|code, _, x| code.math(Std450::RoundEven, x)),
        Std450::RoundEven => Function("round_to_even", floats::round_to_even),
        Std450::NMin => Function("least_number", |code, _, x| floats::unless_nan(code, Std450::FMin, x)),
        Std450::NMax => Function("greatest_number", |code, _, x| floats::unless_nan(code, Std450::FMax, x)),
        Std450::NClamp => InPlace(floats::clamp_number),
        Std450::Radians => InPlace(|code, _, x| code.by(Op::FMul, x[0], 1f64.to_radians())),
        Std450::Degrees => InPlace(|code, _, x| code.by(Op::FMul, x[0], 1f64.to_degrees())),
        Std450::FindUMsb => Function("highest_bit", bits::highest::<false>),
        Std450::FindSMsb => Function("highest_bit_signed", bits::highest::<true>),
        Std450::FindILsb => InPlace(bits::lowest),
        Std450::PackSnorm4x8 => Function("pack_signed_bytes", packing::pack::<true>),
        Std450::PackUnorm4x8 => Function("pack_bytes", packing::pack::<false>),
        Std450::PackSnorm2x16 => Function("pack_signed_shorts", packing::pack::<true>),
        Std450::PackUnorm2x16 => Function("pack_shorts", packing::pack::<false>),
        Std450::UnpackSnorm4x8 => Function("unpack_signed_bytes", packing::unpack::<true>),
        Std450::UnpackUnorm4x8 => Function("unpack_bytes", packing::unpack::<false>),
        Std450::UnpackSnorm2x16 => Function("unpack_signed_shorts", packing::unpack::<true>),
        Std450::UnpackUnorm2x16 => Function("unpack_shorts", packing::unpack::<false>),
        _ => return None,
    })
}

/// These are expanded only for scalars, for which some languages do not define them.
fn scalar_recipe(function: Std450) -> Option<Recipe> {
    use Recipe::{Function, InPlace};
    Some(match function {
        Std450::Length => InPlace(|code, _, x| code.math(Std450::FAbs, x)),
        Std450::Normalize => InPlace(|code, _, x| code.math(Std450::FSign, x)),
        Std450::Distance => InPlace(geometry::distance),
        Std450::FaceForward => InPlace(geometry::face_forward),
        Std450::Reflect => InPlace(geometry::reflect),
        Std450::Refract => Function("refract_scalar", geometry::refract),
        _ => return None,
    })
}

/// Expands the instructions with these opcodes. It adds no function that [`expand_functions`] takes.
pub fn expand(module: &mut Module, lacked: &[Op]) {
    let is_lacked = |op| instruction_recipe(op).is_some() && lacked.contains(&op);
    expand_where(module, is_lacked, |module, id| instruction_recipe(module[id].op));
}

/// Expands these functions of `GLSL.std.450`. It may add instructions that [`expand`] takes.
pub fn expand_functions(module: &mut Module, lacked: &[Std450]) {
    expand_where(
        module,
        |op| op == Op::ExtInst,
        |module, id| {
            let Glsl { function, arguments } =
                module.get(id).filter(|call: &Glsl<'_>| lacked.contains(&call.function))?;
            let is_scalar = !module.is_vector(module[arguments.get(0)?].ty);
            function_recipe(function).or_else(|| scalar_recipe(function).filter(|_| is_scalar))
        },
    );
}

/// A formula may use what is lacked too, but never itself, so this ends after a few rounds.
fn expand_where(
    module: &mut Module,
    may_have_recipe: impl Fn(Op) -> bool,
    recipe: impl Fn(&Module, Id) -> Option<Recipe>,
) {
    if !module.has_any(&may_have_recipe) {
        return;
    }
    let mut functions = HashMap::new();
    let mut rewrite = |code: &mut Code<'_>, id: Id| {
        let ty = code.type_of(id);
        let import = usize::from(code.module[id].op == Op::ExtInst);
        let operands: SmallVec<[Id; 4]> = code.module.args(id).skip(import).collect();
        match recipe(code.module, id) {
            Some(Recipe::InPlace(formula)) => formula(code, ty, &operands),
            Some(Recipe::Function(name, formula)) => {
                let types: SmallVec<[Id; 4]> = operands.iter().map(|&operand| code.type_of(operand)).collect();
                let known = functions.entry((name, ty, types.clone()));
                let define = || code.define_function(name, ty, &types, |code, x| Some(formula(code, ty, x)));
                let function = *known.or_insert_with(define);
                code.add(ty, Draft::call(function, operands))
            }
            None => id,
        }
    };
    // No formula is for the vectors and matrices of extensions, which a printer then takes or refuses.
    let is_ordinary = |module: &Module, value: Id| {
        !matches!(module[module[value].ty].op, Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR)
    };
    let is_wanted = |module: &Module, id: Id| {
        may_have_recipe(module[id].op)
            && recipe(module, id).is_some()
            && module.args(id).all(|it| is_ordinary(module, it))
    };
    while rewrite_each(module, is_wanted, &mut rewrite) {}
}
