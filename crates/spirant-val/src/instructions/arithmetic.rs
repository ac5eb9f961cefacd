//! What the rows of arithmetic and bit instructions leave unsaid.

use spirant_spirv::{Capability, Op};

use super::pattern::{INTS, UINTS};
use crate::error::Check;
use crate::index::{Holds, Inst, Scalar, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let index = inst.index;
    match inst.op() {
        ops![VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix OuterProduct] => check_product(inst)?,
        ops![IAddCarry ISubBorrow UMulExtended SMulExtended] => {
            let pattern = if inst.op() == Op::SMulExtended { INTS } else { UINTS };
            match *index.members(inst.result_type()) {
                [low, high] if low == high && pattern.matches(index.ty(low), inst) => {
                    (3..5).try_for_each(|at| inst.expect_type(at, low))?;
                }
                _ => fail!(inst, "the result type must be a structure of two like members, each {pattern}"),
            }
        }
        Op::Dot if inst.result_type().holds.contains(Holds::BFLOAT16) => {
            ensure!(inst, has!(index, BFloat16DotProductKHR), "this type needs the capability BFloat16DotProductKHR");
        }
        ops![FDot2MixAcc32VALVE FDot2MixAcc16VALVE] => {
            let needed = match (inst.type_of(3).holds.contains(Holds::BFLOAT16), inst.op()) {
                (true, _) => Capability::DotProductBFloat16AccVALVE,
                (false, Op::FDot2MixAcc16VALVE) => Capability::DotProductFloat16AccFloat16VALVE,
                (false, _) => Capability::DotProductFloat16AccFloat32VALVE,
            };
            ensure!(inst, index.features.has(needed), "this type needs the capability {needed:?}");
        }
        ops![SDot UDot SUDot] => check_integer_dot(inst, 5)?,
        ops![SDotAccSat UDotAccSat SUDotAccSat] => {
            inst.expect_type(5, inst.word(1))?;
            check_integer_dot(inst, 6)?;
        }
        ops![BitFieldInsert BitFieldSExtract BitFieldUExtract BitReverse BitCount] => {
            let fits = inst.type_of(3).width == 32 || index.options.allow_any_width_bitwise;
            vulkan!(inst, "VUID-RuntimeSpirv-None-10824", fits, "without maintenance9, the base must have 32 bits");
        }
        _ => {}
    }
    Ok(())
}

fn check_product(inst: &Inst<'_>) -> Check {
    let op = inst.op();
    // Rows and columns, where a vector is a row or a column.
    let size = |ty: &Type, is_row: bool| match ty.op {
        Op::TypeMatrix => (inst.index.ty(ty.element).count, ty.count),
        _ if is_row => (1, ty.count),
        _ => (ty.count, 1),
    };
    let result = size(inst.result_type(), op == Op::VectorTimesMatrix);
    let left = size(inst.type_of(3), op == Op::VectorTimesMatrix);
    let right = size(inst.type_of(4), op == Op::OuterProduct);
    ensure!(inst, left.1 == right.0, "the left operand has {} columns, but the right has {} rows", left.1, right.0);
    ensure!(inst, result == (left.0, right.1), "the result must have {} rows and {} columns", left.0, right.1);
    Ok(())
}

/// `format` is the word of the optional packed format.
fn check_integer_dot(inst: &Inst<'_>, format: usize) -> Check {
    let (index, left, right) = (inst.index, inst.type_of(3), inst.type_of(4));
    let is_unsigned = is!(inst.op(), Op: UDot UDotAccSat);
    ensure!(inst, !is_unsigned || left.is_scalar() || left == right, "the two vectors must have the same type");
    if left.is_scalar() {
        ensure!(inst, left.width == 32, "packed vectors must be 32-bit integers");
        ensure!(inst, inst.len() > format, "packed vectors need a format");
        ensure!(
            inst,
            has!(index, DotProductInput4x8BitPacked),
            "this needs the capability DotProductInput4x8BitPacked"
        );
        return Ok(());
    }
    let is_enabled =
        has!(index, DotProductInputAll) || (left.count, left.width) == (4, 8) && has!(index, DotProductInput4x8Bit);
    ensure!(inst, is_enabled, "these vectors need the capability DotProductInputAll");
    let is_signed = is!(inst.op(), Op: SDot SDotAccSat);
    ensure!(inst, is_signed || right.scalar == Scalar::Unsigned, "%{} must be unsigned", inst.word(4));
    ensure!(inst, inst.result_type().width >= left.width, "the result cannot be narrower than the components");
    Ok(())
}
