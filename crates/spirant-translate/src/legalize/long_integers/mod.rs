//! Holds each 64-bit integer as a vector of two words, the low one first. A vector of them becomes an array.
//!
//! First all arithmetic is written on words, in valid SPIR-V, with bit casts around. Then the types change.

mod floats;
mod formulas;
mod recipes;

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, Constant, Glsl, Unary, View};
use spirant_ir::{Build, Draft, Id, Module, Section, Table, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, Std450};

use self::recipes::Arithmetic;
use super::{Code, expand, match_signs, part_of, rewrite_each};
use crate::{Refusal, Result};

/// Signs must have been matched and insertions removed, and no such type may be left in a buffer or an
/// interface. Several ids are then the same type, so later passes may add casts that change nothing.
pub fn split_long_integers(module: &mut Module) -> Result<()> {
    if !module.section(Section::Globals).iter().any(|&ty| is_long(module, ty)) {
        return Ok(());
    }
    rewrite_each(module, changes_shape, cast_through_words);
    rewrite_each(module, works_on_vectors, by_component);
    let mut functions = HashMap::new();
    let mut lower = |code: &mut Code<'_>, id| Arithmetic { code, functions: &mut functions }.lower(id);
    while rewrite_each(module, recipes::is_known, &mut lower) {}
    rewrite_each(module, has_long_index, shorten_indices);
    expand(module, &[Op::UMulExtended]);
    match_signs(module);
    let mut is_cast = Table::<bool>::new(module);
    for id in module.instructions().filter(|&id| touches_long(module, id)) {
        if !only_moves(module, id) {
            let has_double =
                module.args(id).chain([id]).any(|it| module.component_scalar(module[it].ty) == Some(Scalar::F64));
            return Err(Refusal::new(
                id,
                if has_double { "64-bit floats" } else { "64-bit integers for this operation" },
            ));
        }
        is_cast[id] = module[id].op == Op::Bitcast;
    }
    rewrite_each(module, |_, id| is_cast[id], |code, id| code.module.args(id).next().unwrap_or(id));
    change_types(module);
    Ok(())
}

/// Whether a type is a 64-bit integer, or a vector of them.
fn is_long(module: &Module, ty: Id) -> bool {
    matches!(module.ty(module.component_type(ty)), Type::Int { width: 64, .. })
}

fn touches_long(module: &Module, id: Id) -> bool {
    module.args(id).chain([id]).any(|value| module[value].op != Op::Function && is_long(module, module[value].ty))
}

/// Whether it is right for any type of the same size.
fn only_moves(module: &Module, id: Id) -> bool {
    let is_integer = |value: Id| !module.is_float(module[value].ty);
    let moves = match module[id].op {
        Op::Bitcast => module.args(id).chain([id]).all(is_integer),
        op => {
            matches!(op, Op::Load | Op::Store | Op::Phi | Op::Select | Op::FunctionCall | Op::ReturnValue)
                || matches!(op, Op::CompositeConstruct | Op::CompositeExtract | Op::VectorExtractDynamic)
        }
    };
    moves && module.args(id).all(|value| module[value].op != Op::SpecConstant || !is_long(module, module[value].ty))
}

/// Whether it casts between 64-bit integers and more components that are narrower.
fn changes_shape(module: &Module, id: Id) -> bool {
    let Some(Unary { op: Op::Bitcast, operand }) = module.get(id) else { return false };
    module.width(module[id].ty) != module.width(module[operand].ty) && touches_long(module, id)
}

/// Leaves only casts between one 64-bit integer and two words.
fn cast_through_words(code: &mut Code<'_>, id: Id) -> Id {
    let ty = code.type_of(id);
    let operand = code.module.args(id).next().unwrap_or_default();
    let uint = code.module.int_type(32, false);
    let pair = code.module.vector_type(uint, 2);
    if !is_long(code.module, ty) {
        let pairs: SmallVec<[Id; 2]> = code.parts(operand).into_iter().map(|long| code.cast(pair, long)).collect();
        let words = code.module.vector_type(uint, 2 * pairs.len() as u32);
        let words = if words == pair { pairs[0] } else { code.add(words, Draft::construct(pairs)) };
        return code.cast(ty, words);
    }
    let count = code.module.component_count(ty);
    let words = code.module.vector_type(uint, 2 * count);
    let words = code.cast(words, operand);
    let long = |index: u32| {
        let own =
            if count == 1 { words } else { code.add(pair, Draft::shuffle(words, words, 2 * index..2 * index + 2)) };
        code.cast(code.module.component_type(ty), own)
    };
    let longs: SmallVec<[Id; 2]> = (0..count).map(long).collect();
    code.compose(&longs)
}

fn works_on_vectors(module: &Module, id: Id) -> bool {
    let is_by_component = match module.view(id) {
        View::Unary(unary) => unary.op != Op::Bitcast,
        View::CompositeConstruct(construct) => construct.parts.iter().any(|part| module.is_vector(module[part].ty)),
        View::Binary(_) | View::Select(_) | View::Glsl(_) | View::VectorShuffle(_) => true,
        _ => false,
    };
    is_by_component && module.is_vector(module[id].ty) && touches_long(module, id)
}

fn by_component(code: &mut Code<'_>, id: Id) -> Id {
    let ty = code.type_of(id);
    let operands: SmallVec<[Id; 4]> = code.module.args(id).collect();
    let components: SmallVec<[Id; 4]> = match code.module.view(id) {
        View::CompositeConstruct(_) => operands.into_iter().flat_map(|part| code.parts(part)).collect(),
        View::VectorShuffle(shuffle) => {
            let indices: SmallVec<[u32; 4]> = shuffle.components.iter().collect();
            let all: SmallVec<[Id; 8]> = operands.into_iter().flat_map(|vector| code.parts(vector)).collect();
            indices.into_iter().map(|index| *all.get(index as usize).unwrap_or(&all[0])).collect()
        }
        _ => (0..code.module.component_count(ty)).map(|index| one_component(code, id, index)).collect(),
    };
    code.add(ty, Draft::construct(components))
}

fn one_component(code: &mut Code<'_>, id: Id, index: u32) -> Id {
    let copy = code.module.duplicate(id);
    code.module[copy].ty = code.module.component_type(code.type_of(id));
    for used in code.module.uses(copy).collect::<SmallVec<[_; 4]>>() {
        if code.module.is_vector(code.type_of(used.value)) {
            let component = part_of(code, used.value, index);
            code.module.redirect(used, component);
        }
    }
    code.keep(copy);
    copy
}

/// An index, or a number of bits, is small or else means nothing.
fn has_long_index(module: &Module, id: Id) -> bool {
    let takes_index = module.get::<AccessChain<'_>>(id).is_some()
        || matches!(module[id].op, Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic)
        || matches!(module[id].op, Op::BitFieldSExtract | Op::BitFieldUExtract | Op::VectorExtractDynamic)
        || module.get(id).is_some_and(|Glsl { function, .. }| function == Std450::Ldexp);
    takes_index && module.args(id).skip(1).any(|value| is_long(module, module[value].ty))
}

fn shorten_indices(code: &mut Code<'_>, id: Id) -> Id {
    for used in code.module.uses(id).skip(1).collect::<SmallVec<[_; 4]>>() {
        if is_long(code.module, code.type_of(used.value)) {
            let [low, _] = formulas::words(code, used.value);
            code.module.redirect(used, low);
        }
    }
    id
}

fn change_types(module: &mut Module) {
    let uint = module.int_type(32, false);
    let mut was_long = Table::<bool>::new(module);
    let globals = module.section(Section::Globals).to_vec();
    for &id in &globals {
        was_long[id] = is_long(module, id);
        if let Type::Array { element, length } = module.ty(id)
            && let Some(count) = module.index(length).filter(|_| was_long[module[length].ty])
        {
            let length = module.uint(count);
            module.rewrite(id, Draft::new(Op::TypeArray, [element, length]));
        }
    }
    for id in globals {
        let draft = match (module.ty(id), module.get(id)) {
            (Type::Int { .. }, _) if was_long[id] => Draft::new(Op::TypeVector, [uint]).with([2u32]),
            (Type::Vector { component, count }, _) if was_long[id] => {
                Draft::new(Op::TypeArray, [component, module.uint(count)])
            }
            (_, Some(Constant { bits })) if was_long[module[id].ty] => {
                let bits = bits.as_u64();
                Draft::new(Op::ConstantComposite, [bits as u32, (bits >> 32) as u32].map(|word| module.uint(word)))
            }
            _ => continue,
        };
        module.rewrite(id, draft);
    }
}
