//! Holds 8- and 16-bit integers in 32 bits, extended as the signedness of their type says.

use spirant_ir::{Build, Draft, Id, Module, Table, Type};
use spirant_spirv::{Class, Op};

use super::rewrite_each;

/// Makes each integer type of fewer than `least` bits one of 32, and wraps each result that may not fit its old width.
///
/// Signs must have been matched, and no such type may be left in a buffer. Several ids are then the same type, so no
/// pass can follow.
pub fn widen_integers(module: &mut Module, least: u32) {
    let mut widths = Table::<u32>::new(module);
    let mut has_any = false;
    for ty in Vec::from_iter(module.globals_with(|op| op == Op::TypeInt)) {
        if let Type::Int { width, signed } = module.ty(ty)
            && width < least
        {
            widths[ty] = width;
            has_any = true;
            module.rewrite(ty, Draft::new(Op::TypeInt, [32, u32::from(signed)]));
        }
    }
    if !has_any {
        return;
    }
    let width_of = |module: &Module, value: Id| widths[module.component_type(module[value].ty)];
    let may_overflow = |module: &Module, id| width_of(module, id) > 0 && !keeps_range(module[id].op);
    rewrite_each(module, may_overflow, |code, id| {
        let width = u64::from(width_of(code.module, id));
        let ty = code.type_of(id);
        let operation = code.module.draft_of(id);
        let wide = code.add(ty, operation);
        if let Type::Int { signed: false, .. } = code.module.ty(code.module.component_type(ty)) {
            return code.by(Op::BitwiseAnd, wide, (1u64 << width) - 1);
        }
        // WGSL shifts only by unsigned amounts.
        let unsigned = code.signed_type(ty, false);
        let unused = code.number(unsigned, 32 - width);
        let raised = code.binary(Op::ShiftLeftLogical, wide, unused);
        code.binary(Op::ShiftRightArithmetic, raised, unused)
    });
}

/// Whether the result fits if the operands do, or is undefined where it does not.
fn keeps_range(op: Op) -> bool {
    op.class() == Class::Composite
        || matches!(op, Op::Load | Op::Select | Op::FunctionCall | Op::ConvertFToS | Op::ConvertFToU)
        || matches!(op, Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor | Op::UDiv | Op::SDiv | Op::UMod)
        || matches!(op, Op::ShiftRightLogical | Op::ShiftRightArithmetic)
}
