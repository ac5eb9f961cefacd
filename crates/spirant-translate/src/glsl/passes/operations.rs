//! Writes the operations that a version lacks in those that it has.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, CompositeConstruct, Glsl, Select, Unary, View};
use spirant_ir::{Build, Draft, Id, Module, Type, Use};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, Std450};

use crate::glsl::Target;
use crate::glsl::tables::features::{self, Feature};
use crate::glsl::tables::helpers;
use crate::legalize::{self, Code, part_of, rewrite_each};

/// What is expanded where it is not in the core of the version: an extension may be missing at run time.
const FUNCTIONS: [(&Feature, &[Std450]); 11] = [
    (&features::MODERN, &[Std450::Modf, Std450::ModfStruct, Std450::Trunc, Std450::Round, Std450::RoundEven]),
    (&features::MODERN, &[Std450::Sinh, Std450::Cosh, Std450::Tanh, Std450::Asinh, Std450::Acosh, Std450::Atanh]),
    (&features::INVERSE, &[Std450::MatrixInverse]),
    (&features::DETERMINANT, &[Std450::Determinant]),
    (&features::BIT_FIELDS, &[Std450::FindILsb, Std450::FindSMsb, Std450::FindUMsb]),
    (&features::PACK_UNORM, &[Std450::PackUnorm2x16, Std450::UnpackUnorm2x16]),
    (&features::PACK_HALVES, &[Std450::PackSnorm2x16, Std450::UnpackSnorm2x16]),
    (&features::PACK_BYTES, &[Std450::PackUnorm4x8, Std450::UnpackUnorm4x8]),
    (&features::PACK_BYTES, &[Std450::PackSnorm4x8, Std450::UnpackSnorm4x8]),
    (&features::FREXP, &[Std450::Frexp, Std450::FrexpStruct, Std450::Ldexp]),
    (&features::NOWHERE, &[Std450::NMin, Std450::NMax, Std450::NClamp]),
];

const INSTRUCTIONS: [(&Feature, &[Op]); 4] = [
    (&features::TRANSPOSE, &[Op::Transpose, Op::OuterProduct]),
    (&features::BIT_FIELDS, &[Op::IAddCarry, Op::ISubBorrow, Op::UMulExtended, Op::SMulExtended, Op::BitCount]),
    (&features::BIT_FIELDS, &[Op::BitFieldInsert, Op::BitFieldSExtract, Op::BitFieldUExtract, Op::BitReverse]),
    // GLSL's `%` is undefined for negative operands.
    (&features::NOWHERE, &[Op::FRem, Op::SRem, Op::QuantizeToF16]),
];

fn lacked<T: Copy>(rows: &[(&Feature, &[T])], target: Target) -> Vec<T> {
    rows.iter().filter(|row| !target.has_core(row.0)).flat_map(|row| row.1).copied().collect()
}

pub fn expand(module: &mut Module, target: Target) {
    let mut functions = lacked(&FUNCTIONS, target);
    let mut instructions = lacked(&INSTRUCTIONS, target);
    let may_write =
        |op| matches!(op, Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended | Op::ExtInst);
    module.code_with(may_write).filter(|&id| writes_other_integers(module, id)).for_each(|id| match module.get(id) {
        Some(Glsl { function, .. }) if !functions.contains(&function) => functions.push(function),
        None if !instructions.contains(&module[id].op) => instructions.push(module[id].op),
        _ => {}
    });
    legalize::expand_functions(module, &functions);
    legalize::expand(module, &instructions);
    legalize::order_comparisons(module);
    // A rule may leave work for another, but never for itself.
    let apply = |code: &mut Code<'_>, id| rule(code.module, id, target).and_then(|rule| rule(code, id)).unwrap_or(id);
    while rewrite_each(module, |module, id| rule(module, id, target).is_some(), apply) {}
}

/// Whether the function for an instruction would write to an argument of another type than the one that it has.
fn writes_other_integers(module: &Module, id: Id) -> bool {
    let second = || module.element_type(module[id].ty, 1);
    let (written, wanted) = match module[id].op {
        Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended => (second(), Scalar::U32),
        Op::SMulExtended => (second(), Scalar::I32),
        Op::ExtInst => match module.get(id) {
            Some(Glsl { function: Std450::FrexpStruct, .. }) => (second(), Scalar::I32),
            Some(Glsl { function: Std450::Frexp, arguments }) => {
                (arguments.get(1).and_then(|it| module.held_type(it)), Scalar::I32)
            }
            _ => return false,
        },
        _ => return false,
    };
    written.and_then(|ty| module.component_scalar(ty)) != Some(wanted)
}

type Rule = fn(&mut Code<'_>, Id) -> Option<Id>;

#[cfg_attr(not(debug_assertions), inline(always))]
fn rule(module: &Module, id: Id, target: Target) -> Option<Rule> {
    let ty = module[id].ty;
    let is_vector = |value: Id| module.is_vector(module[value].ty);
    Some(match module[id].op {
        Op::Load | Op::Store | Op::AccessChain => return None,
        Op::AssumeTrueKHR => |_, _| Some(Id::NONE),
        Op::ExpectKHR => |code, id| code.module.args(id).next(),
        Op::CompositeConstructReplicateEXT => replicate,
        Op::FmaKHR => |code, id| Some(code.math(Std450::Fma, &operands(code, id))),
        Op::DPdxCoarse | Op::DPdyCoarse | Op::FwidthCoarse if !target.has_core(&features::FINE_DERIVATIVES) => {
            any_derivative
        }
        Op::IsNan | Op::IsInf if target.is_legacy() => classify,
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic
            if module.args(id).last().is_some_and(|count| module.width(module[count].ty) == 64) =>
        {
            shift_by_word
        }
        Op::LogicalAnd | Op::LogicalOr if is_vector(id) => by_components,
        Op::Select => {
            let condition = module.args(id).next().filter(|&condition| is_vector(condition))?;
            let has_mix = match module.ty(module.component_type(ty)) {
                Type::Float { .. } => !target.is_legacy(),
                _ => target.has_core(&features::INTEGER_MIX),
            };
            match repeated_part(module, condition) {
                Some(_) => select_whole,
                None if has_mix => return None,
                None => by_components,
            }
        }
        Op::Bitcast if is_vector(id) => {
            let from = module[module.args(id).next()?].ty;
            (module.is_vector(from) && module.component_count(from) != module.component_count(ty))
                .then_some(cast_by_pieces)?
        }
        Op::ExtInst => match module.get::<Glsl<'_>>(id)?.function {
            Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset => {
                interpolated_component(module, id).map(|_| interpolate_whole)?
            }
            Std450::Fma if !target.has_core(&features::FMA) => multiply_and_add,
            function if target.is_legacy() && is_vector(id) && helpers::of_standard(function).is_some() => {
                by_components
            }
            _ => return None,
        },
        op if target.is_legacy() && is_vector(id) && helpers::of_core(op).is_some() => by_components,
        _ => return None,
    })
}

fn operands(code: &Code<'_>, id: Id) -> SmallVec<[Id; 4]> {
    code.module.args(id).skip(usize::from(code.module[id].op == Op::ExtInst)).collect()
}

fn replicate(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let ty = code.type_of(id);
    let part = code.module.args(id).next()?;
    let count = code.module.element_count(ty).filter(|&count| count <= 1 << 16).unwrap_or(1);
    Some(code.add(ty, Draft::construct(std::iter::repeat_n(part, count as usize))))
}

fn any_derivative(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let op = match code.module[id].op {
        Op::DPdxCoarse => Op::DPdx,
        Op::DPdyCoarse => Op::DPdy,
        _ => Op::Fwidth,
    };
    Some(code.unary(op, operands(code, id)[0]))
}

/// Without bit casts. Compilers drop `x != x`.
fn classify(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let Unary { op, operand } = code.module.get(id)?;
    if op == Op::IsInf {
        let size = code.math(Std450::FAbs, &[operand]);
        return Some(code.compare_to(Op::FOrdGreaterThan, size, f64::from(f32::MAX)));
    }
    let is_low = code.compare_to(Op::FOrdLessThan, operand, 1.0);
    let is_high = code.compare_to(Op::FOrdGreaterThan, operand, 0.0);
    let is_number = code.binary(Op::LogicalOr, is_low, is_high);
    Some(code.unary(Op::LogicalNot, is_number))
}

fn multiply_and_add(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let x = operands(code, id);
    let product = code.binary(Op::FMul, x[0], x[1]);
    Some(code.binary(Op::FAdd, product, x[2]))
}

/// The one scalar that a vector is made of.
pub fn repeated_part(module: &Module, vector: Id) -> Option<Id> {
    let View::CompositeConstruct(CompositeConstruct { parts }) = module.view(vector) else { return None };
    parts.get(0).filter(|&first| !module.is_vector(module[first].ty) && parts.iter().all(|part| part == first))
}

fn select_whole(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let Select { condition, if_true, if_false } = code.module.get(id)?;
    let condition = repeated_part(code.module, condition)?;
    Some(code.select(condition, if_true, if_false))
}

fn by_components(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let ty = code.type_of(id);
    let mut components = SmallVec::<[Id; 4]>::new();
    for index in 0..code.module.component_count(ty) {
        let copy = code.module.duplicate(id);
        code.module[copy].ty = code.module.component_type(ty);
        let uses: SmallVec<[Use; 4]> = code.module.uses(copy).collect();
        for used in uses {
            if code.module.is_vector(code.type_of(used.value)) {
                let part = part_of(code, used.value, index);
                code.module.redirect(used, part);
            }
        }
        code.keep(copy);
        components.push(copy);
    }
    Some(code.add(ty, Draft::construct(components)))
}

/// GLSL packs a vector only into a scalar, and unpacks only a scalar.
fn cast_by_pieces(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let Unary { operand, .. } = code.module.get(id)?;
    let [from, to] = [operand, id].map(|value| code.type_of(value));
    let [given, wanted] = [from, to].map(|ty| code.module.component_count(ty));
    let count = given.min(wanted);
    let piece_type = |code: &mut Code<'_>, whole: Id, length: u32| {
        let component = code.module.component_type(whole);
        if length == 1 { component } else { code.module.vector_type(component, length) }
    };
    let length = given / count;
    let source = piece_type(code, from, length);
    let result = piece_type(code, to, wanted / count);
    let cast = |index| {
        let piece = match length {
            1 => code.part(operand, index),
            _ => code.add(source, Draft::shuffle(operand, operand, index * length..(index + 1) * length)),
        };
        code.emit(Op::Bitcast, result, &[piece])
    };
    let pieces: Vec<Id> = (0..count).map(cast).collect();
    Some(code.add(to, Draft::construct(pieces)))
}

fn shift_by_word(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let count = code.module.uses(id).last()?;
    let uint = code.module.int_type(32, false);
    let ty = code.type_of(count.value);
    let ty = code.shaped(ty, uint);
    let narrow = code.resize(ty, count.value);
    code.module.redirect(count, narrow);
    None
}

/// The variable and the indices of an interpolant, if that is a component of a vector.
fn interpolated_component(module: &Module, id: Id) -> Option<(Id, SmallVec<[Id; 4]>)> {
    let AccessChain { base, indices, .. } = module.get(module.args(id).nth(1)?)?;
    let step = |ty, index| module.element_type(ty, module.index(index).unwrap_or(0));
    let whole = indices.iter().take(indices.len().checked_sub(1)?).try_fold(module.held_type(base)?, step)?;
    module.is_vector(whole).then(|| (base, indices.iter().collect()))
}

/// ESSL interpolates only whole vectors.
fn interpolate_whole(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let (base, mut indices) = interpolated_component(code.module, id)?;
    let component = indices.pop()?;
    let mut arguments = operands(code, id);
    arguments[0] = code.chain(base, &indices);
    let function = code.module.get::<Glsl<'_>>(id)?.function;
    let [whole_type, ty] = [code.module.held_type(arguments[0])?, code.type_of(id)];
    let whole = code.math_as(whole_type, function, &arguments);
    Some(match code.module.index(component) {
        Some(index) => code.part(whole, index),
        None => code.emit(Op::VectorExtractDynamic, ty, &[whole, component]),
    })
}
