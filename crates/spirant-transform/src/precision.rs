//! `RelaxedPrecision`: marks arithmetic with it, and takes it at its word.

use spirant_ir::view::{Glsl, Unary};
use spirant_ir::{Build, Draft, Flags, Function, Id, Module, Table, Type};
use spirant_spirv::{Capability, Class, Decoration, Op, Std450};

use crate::hlsl::INTERPOLATIONS;
use crate::rewrite::{Code, count_uses, rewrite_each};

/// Marks each operation that gives or compares 32-bit floats. Variables and types stay as they are.
pub fn relax_floats(module: &mut Module) {
    let is_single = |id: Id| is_single(module, module[id].ty);
    let is_relaxable = |&id: &Id| match (module[id].op, module[id].op.class()) {
        (Op::Load | Op::Phi | Op::Select | Op::ConvertSToF | Op::ConvertUToF | Op::FConvert, _) => is_single(id),
        (Op::ExtInst, _) => is_single(id) && module.get::<Glsl>(id).is_some(),
        (_, Class::Arithmetic | Class::Composite | Class::Derivative | Class::Image) => is_single(id),
        (_, Class::RelationalAndLogical) => module.args(id).all(is_single),
        _ => false,
    };
    let relaxable: Vec<Id> = module.functions.iter().flat_map(Function::insts).filter(is_relaxable).collect();
    relaxable.into_iter().for_each(|id| module[id].flags |= Flags::RELAXED);
}

/// Does relaxed arithmetic in 16 bits, and drops all the marks. Memory, phis and calls keep their types.
pub fn convert_relaxed_to_half(module: &mut Module) {
    // The conversions that lead back to 32 bits. An operation that follows another needs none between them.
    let mut is_widened = Table::<bool>::new(module);
    rewrite_each(module, is_convertible, |code, id| {
        code.module.require(Capability::Float16);
        let half = code.module.duplicate(id);
        let ty = code.type_of(id);
        code.module[half].ty = with_width(code.module, ty, 16);
        for used in code.module.uses(half).collect::<Vec<_>>() {
            let narrow = match code.module.get(used.value) {
                Some(Unary { op: Op::FConvert, operand }) if is_widened[used.value] => operand,
                _ if is_single(code.module, code.type_of(used.value)) => convert(code, used.value, 16),
                _ => continue,
            };
            code.module.redirect(used, narrow);
        }
        code.keep(half);
        is_widened[id] = true;
        convert(code, half, 32)
    });
    let uses = count_uses(module);
    rewrite_each(module, |_, id| is_widened[id] && uses[id] == 0, |_, _| Id::NONE);
    module.remove_decorations(&[Decoration::RelaxedPrecision]);
    module.ids().for_each(|id| module[id].flags -= Flags::RELAXED);
}

/// Whether a type is a 32-bit float, or a vector or a matrix of them.
fn is_single(module: &Module, ty: Id) -> bool {
    let column = if let Type::Matrix { column, .. } = module.ty(ty) { column } else { ty };
    module.is_float(column) && module.width(column) == 32
}

fn is_convertible(module: &Module, id: Id) -> bool {
    let has_half_form = || match module[id].op {
        Op::ExtInst => module.get(id).is_some_and(|Glsl { function, .. }| {
            // These take pointers, or are for 32 bits alone.
            !matches!(function, Std450::Modf | Std450::Frexp)
                && !INTERPOLATIONS.contains(&function)
                && !(Std450::UnpackSnorm2x16.0..=Std450::UnpackUnorm4x8.0).contains(&function.0)
        }),
        Op::CompositeExtract => module.args(id).all(|whole| is_single(module, module[whole].ty)),
        Op::Select | Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle | Op::Transpose => true,
        Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod | Op::Dot => true,
        Op::VectorTimesScalar | Op::MatrixTimesScalar | Op::OuterProduct => true,
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => true,
        _ => false,
    };
    module[id].flags.contains(Flags::RELAXED) && is_single(module, module[id].ty) && has_half_form()
}

fn with_width(module: &mut Module, ty: Id, width: u32) -> Id {
    match module.ty(ty) {
        Type::Matrix { column, count } => {
            let column = with_width(module, column, width);
            module.matrix_type(column, count)
        }
        Type::Vector { count, .. } => {
            let component = module.float_type(width);
            module.vector_type(component, count)
        }
        _ => module.float_type(width),
    }
}

/// `OpFConvert` takes no matrix, so that goes by columns.
fn convert(code: &mut Code<'_>, value: Id, width: u32) -> Id {
    let old = code.type_of(value);
    let ty = with_width(code.module, old, width);
    let Type::Matrix { count, .. } = code.module.ty(ty) else {
        return code.value(ty, Draft::unary(Op::FConvert, value));
    };
    let column = |index| {
        let column = code.part(value, index);
        convert(code, column, width)
    };
    let columns: Vec<Id> = (0..count).map(column).collect();
    code.add(ty, Draft::construct(columns))
}
