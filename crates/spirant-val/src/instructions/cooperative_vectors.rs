//! Cooperative vectors.

use spirant_spirv::{ComponentType, Op};

use super::cooperative::check_pointer;
use super::memory::{self, Direction};
use super::pattern::{BOOL, I32, INT, NUMBER, Pattern};
use crate::error::Check;
use crate::index::{Inst, Type};

const VECTOR: Pattern = NUMBER.vector(0);

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        Op::CooperativeVectorLoadNV => {
            let (vector, pointer) = (inst.expect_result_like(VECTOR)?, check_place(inst, 3)?);
            check_access(inst, 5, pointer, vector, Direction::Read)
        }
        Op::CooperativeVectorStoreNV => {
            check_access(inst, 4, check_place(inst, 1)?, inst.expect(3, VECTOR)?, Direction::Write)
        }
        Op::CooperativeVectorReduceSumAccumulateNV => check_place(inst, 1).and(inst.expect(3, VECTOR)).map(drop),
        Op::CooperativeVectorOuterProductAccumulateNV => {
            check_place(inst, 1)?;
            inst.check_row(&[VECTOR, VECTOR.component_of(0), I32.constant(), I32.constant(), I32], false, 3)
        }
        _ => check_multiplication(inst),
    }
}

fn check_access(inst: &Inst<'_>, at: usize, pointer: &Type, vector: &Type, direction: Direction) -> Check {
    if at < inst.len() { memory::check_access(inst, at, pointer, vector, direction).map(drop) } else { Ok(()) }
}

/// Checks a pointer to an array and the offset after it, and returns the pointer's type.
fn check_place<'a>(inst: &Inst<'a>, at: usize) -> Check<&'a Type> {
    let (index, pointer) = (inst.index, check_pointer(inst, at)?);
    let array = index.ty(pointer.element);
    let fits = !array.exists() || array.is_array() && index.ty(array.element).is_numeric();
    ensure!(inst, fits, "%{} must point to an array of scalars or vectors", inst.word(at));
    inst.expect(at + 1, INT.bits(32 | 64)).map(|_| pointer)
}

fn check_multiplication(inst: &Inst<'_>) -> Check {
    let (result, input) = (inst.expect_result_like(VECTOR)?, inst.expect(3, VECTOR)?);
    inst.expect(4, I32.constant())?;
    // The matrix, and the bias if there is one: each a pointer, an offset and an interpretation.
    let rows_at = if inst.op() == Op::CooperativeVectorMatrixMulAddNV { 11 } else { 8 };
    for at in (5..rows_at).step_by(3) {
        check_place(inst, at)?;
        inst.expect(at + 2, I32.constant())?;
    }
    inst.check_row(&[I32.constant(), I32.constant(), I32.constant(), BOOL.constant(), I32], false, rows_at)?;
    let fits = |vector: &Type, at| inst.constant(at).is_none_or(|count| vector.may_count(count as u32));
    ensure!(inst, fits(result, rows_at), "the result must have M components");
    let interpretation = inst.constant(4).map(|value| ComponentType(value as u32));
    let is_packed = interpretation.is_none_or(|one| is!(one, ComponentType: SignedInt8PackedNV UnsignedInt8PackedNV));
    ensure!(inst, is_packed || fits(input, rows_at + 1), "the input must have K components");
    Ok(())
}
