//! Operations that WGSL has with other types, or in other parts.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_ir::view::{ArrayLength, CompositeExtract, Derivative, ExtInst, Glsl, Select, View};
use spirant_ir::{Build, Draft, Id, Module};
use spirant_numeric::Scalar;
use spirant_spirv::{ExecutionModel, ExtSet, Op, Std450};

use crate::legalize::{Code, Entry, try_rewrite_each};
use crate::wgsl::builtins::Builtin;
use crate::{Refusal, Result};

type Operands = SmallVec<[Id; 4]>;

fn is_on_bits(op: Op) -> bool {
    matches!(op, Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitCount | Op::BitReverse)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_wanted(module: &Module, id: Id) -> bool {
    match module[id].op {
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => module
            .args(id)
            .next_back()
            .and_then(|amount| module.component_scalar(module[amount].ty))
            .is_some_and(Scalar::is_signed),
        Op::ExtInst => module.get(id).is_none_or(|Glsl { function, .. }| has_other_types(function)),
        op if is_on_bits(op) => true,
        Op::ArrayLength | Op::CompositeConstructReplicateEXT | Op::ExpectKHR | Op::AssumeTrueKHR => true,
        Op::SDot | Op::UDot | Op::SUDot | Op::FmaKHR => true,
        Op::CompositeExtract => known_part(module, id).is_some(),
        Op::Select => matches!(module[module[id].ty].op, Op::TypeMatrix | Op::TypeArray | Op::TypeStruct),
        _ => module.get::<Derivative>(id).is_some(),
    }
}

pub fn lower(module: &mut Module, entry: &Entry) -> Result<()> {
    let mut choosers = HashMap::new();
    try_rewrite_each(module, is_wanted, |code, id| {
        let ty = code.type_of(id);
        let op = code.module[id].op;
        let operands: Operands = code.module.args(id).collect();
        Ok(match code.module.view(id) {
            View::Derivative(_) if entry.stage != ExecutionModel::Fragment => {
                return Err(Refusal::new(id, "derivatives outside fragment shaders"));
            }
            _ if is_on_bits(op) && code.width(code.type_of(operands[0])) < 32 => {
                return Err(Refusal::new(id, "bit fields or counts of 8-bit or 16-bit integers"));
            }
            View::Derivative(derivative) => derive_in_f32(code, id, derivative),
            View::Select(Select { .. }) => {
                let function = *choosers.entry(ty).or_insert_with(|| define_chooser(code, ty));
                code.add(ty, Draft::call(function, operands))
            }
            View::ArrayLength(ArrayLength { structure, member }) => {
                let array = code.part_pointer(structure, &[member]);
                Builtin::ArrayLength.call(code, ty, &[array])
            }
            View::BitFieldInsert(_) | View::BitFieldExtract(_) => count_without_sign(code, id, 2),
            View::Binary(_) => count_without_sign(code, id, 1),
            View::Glsl(Glsl { function, .. }) => extended(code, id, function, &operands[1..]),
            View::ExtInst(ExtInst { set: ExtSet::DebugPrintf, .. }) => Id::NONE,
            View::ExtInst(ExtInst { set: ExtSet::AmdTrinaryMinMax, number, .. }) => {
                spirant_transform::amd::of_three(code, ty, number, &operands[1..])
            }
            _ if op == Op::BitCount => with_type_of_operand(code, id, operands[0]),
            View::CompositeExtract(_) => known_part(code.module, id).unwrap_or(id),
            _ if op == Op::FmaKHR => code.math(Std450::Fma, &operands),
            _ if op == Op::ExpectKHR => operands[0],
            _ if op == Op::AssumeTrueKHR => Id::NONE,
            _ if op == Op::CompositeConstructReplicateEXT => replicate(code, id, operands[0]),
            _ if matches!(op, Op::SDot | Op::UDot | Op::SUDot) => dot(code, id, op, &operands),
            _ => id,
        })
    })?;
    Ok(())
}

/// What an extraction takes, if the composite was made of that. The passes before take many such composites apart.
fn known_part(module: &Module, id: Id) -> Option<Id> {
    let CompositeExtract { composite, indices } = module.get(id)?;
    indices.iter().try_fold(composite, |whole, index| {
        if !matches!(module[whole].op, Op::CompositeConstruct | Op::ConstantComposite) {
            return None;
        }
        if !module.is_vector(module[whole].ty) {
            return module.operands(whole).get(index as usize)?.id();
        }
        let repeated = |part: Id| std::iter::repeat_n(part, module.component_count(module[part].ty) as usize);
        module.args(whole).flat_map(repeated).nth(index as usize).filter(|&part| !module.is_vector(module[part].ty))
    })
}

/// The last operands are numbers of bits, which are unsigned in WGSL.
fn count_without_sign(code: &mut Code<'_>, id: Id, count: usize) -> Id {
    let uses: SmallVec<[_; 4]> = code.module.uses(id).collect();
    for &used in uses.iter().rev().take(count) {
        let unsigned = code.with_sign(used.value, false);
        code.module.redirect(used, unsigned);
    }
    id
}

/// A count of bits has the type of what is counted in.
fn with_type_of_operand(code: &mut Code<'_>, id: Id, operand: Id) -> Id {
    let [ty, operand_type] = [id, operand].map(|value| code.type_of(value));
    if ty == operand_type {
        return id;
    }
    let draft = code.module.draft_of(id);
    let count = code.add(operand_type, draft);
    code.cast(ty, count)
}

const SEARCHES: [Std450; 3] = [Std450::FindILsb, Std450::FindSMsb, Std450::FindUMsb];
const PACKS: [Std450; 5] =
    [Std450::PackSnorm4x8, Std450::PackUnorm4x8, Std450::PackSnorm2x16, Std450::PackUnorm2x16, Std450::PackHalf2x16];
const UNPACKS: [Std450; 5] = {
    use Std450 as F;
    [F::UnpackSnorm4x8, F::UnpackUnorm4x8, F::UnpackSnorm2x16, F::UnpackUnorm2x16, F::UnpackHalf2x16]
};

fn has_other_types(function: Std450) -> bool {
    function == Std450::FrexpStruct || [&SEARCHES[..], &PACKS, &UNPACKS].iter().any(|kind| kind.contains(&function))
}

fn extended(code: &mut Code<'_>, id: Id, function: Std450, arguments: &[Id]) -> Id {
    if SEARCHES.contains(&function) {
        with_type_of_operand(code, id, arguments[0])
    } else if UNPACKS.contains(&function) {
        count_without_sign(code, id, 1)
    } else if PACKS.contains(&function) {
        let word = code.module.uint(0);
        with_type_of_operand(code, id, word)
    } else {
        split_float(code, code.type_of(id), arguments[0])
    }
}

/// What `frexp` returns has a type that cannot be named.
fn split_float(code: &mut Code<'_>, ty: Id, value: Id) -> Id {
    let fraction = Builtin::Fraction.call(code, code.type_of(value), &[value]);
    let exponent_type = code.module.element_type(ty, 1).unwrap_or_default();
    let signed = code.signed_type(exponent_type, true);
    let exponent = Builtin::Exponent.call(code, signed, &[value]);
    let exponent = code.cast(exponent_type, exponent);
    code.add(ty, Draft::construct([fraction, exponent]))
}

fn derive_in_f32(code: &mut Code<'_>, id: Id, Derivative { op, operand }: Derivative) -> Id {
    let ty = code.type_of(id);
    if code.width(ty) != 16 {
        return id;
    }
    let float = code.module.float_type(32);
    let wide = code.shaped(ty, float);
    let operand = code.emit(Op::FConvert, wide, &[operand]);
    let derivative = code.emit(op, wide, &[operand]);
    code.emit(Op::FConvert, ty, &[derivative])
}

/// `select` takes only scalars and vectors.
fn define_chooser(code: &mut Code<'_>, ty: Id) -> Id {
    let boolean = code.module.bool_type();
    code.define_function("choose", ty, &[boolean, ty, ty], |code, parameters| {
        let [chosen, otherwise] = code.labels();
        code.head_selection(otherwise);
        code.branch_if(parameters[0], chosen, otherwise);
        code.begin(chosen);
        code.leave(Some(parameters[1]));
        code.begin(otherwise);
        Some(parameters[2])
    })
}

fn replicate(code: &mut Code<'_>, id: Id, part: Id) -> Id {
    const MOST_PARTS: u32 = 1 << 12;
    let ty = code.type_of(id);
    let count = code.module.element_count(ty).filter(|&count| count <= MOST_PARTS);
    count.map_or(id, |count| code.add(ty, Draft::construct(std::iter::repeat_n(part, count as usize))))
}

/// A product of vectors of integers, or of words that each hold four bytes.
fn dot(code: &mut Code<'_>, id: Id, op: Op, operands: &[Id]) -> Id {
    let ty = code.type_of(id);
    if code.width(ty) > 32 {
        return id;
    }
    let signs = [op != Op::UDot, op == Op::SDot];
    let is_packed = !code.module.is_vector(code.type_of(operands[0]));
    let builtin = match op {
        Op::SDot if is_packed => Builtin::DotOfSigned,
        Op::UDot if is_packed => Builtin::DotOfUnsigned,
        _ => Builtin::Dot,
    };
    let arguments = [0, 1].map(|index| {
        let operand =
            if builtin == Builtin::Dot { extend(code, operands[index], signs[index]) } else { operands[index] };
        code.with_sign(operand, false)
    });
    let word = code.module.int_type(32, builtin == Builtin::DotOfSigned);
    let product = builtin.call(code, word, &arguments);
    if code.width(ty) == 32 { code.cast(ty, product) } else { code.emit(Op::SConvert, ty, &[product]) }
}

/// A vector of integers, or the bytes of a word, with 32 bits each.
fn extend(code: &mut Code<'_>, value: Id, is_signed: bool) -> Id {
    let [byte, word] = [8, 32].map(|width| code.module.int_type(width, is_signed));
    let ty = code.type_of(value);
    let narrow =
        if code.module.is_vector(ty) { code.signed_type(ty, is_signed) } else { code.module.vector_type(byte, 4) };
    let components = code.cast(narrow, value);
    let wide = code.shaped(narrow, word);
    if wide == narrow { components } else { code.emit(Op::SConvert, wide, &[components]) }
}
