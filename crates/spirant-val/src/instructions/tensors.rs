//! Arm's tensors, and NVIDIA's tensor layouts and views.

use spirant_spirv::{Op, TensorClampMode, TensorOperands};

use super::pattern::{BOOL, I32, INT};
use crate::error::Check;
use crate::index::{Inst, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        Op::TypeTensorARM => check_tensor_type(inst),
        Op::TensorReadARM => check_access(inst, 3, inst.result_type()),
        Op::TensorWriteARM => check_access(inst, 1, inst.type_of(3)),
        Op::TensorQuerySizeARM => {
            let is_within = rank(inst, 3)?.zip(inst.constant(4)).is_none_or(|(rank, dimension)| dimension < rank);
            ensure!(inst, is_within, "the dimension must be less than the tensor's rank");
            Ok(())
        }
        ops![TypeTensorLayoutNV TypeTensorViewNV] => check_layout_type(inst),
        op => {
            let each = if op == Op::TensorLayoutSliceNV { 2 } else { 1 };
            let fits = inst.definer(1).constant(2).is_none_or(|dimensions| dimensions * each == inst.len() as u64 - 4);
            ensure!(inst, fits, "the number of operands must follow the type's dimensions");
            Ok(())
        }
    }
}

fn check_tensor_type(inst: &Inst<'_>) -> Check {
    ensure!(inst, inst.ty(2).is_scalar(), "the elements of a tensor must be scalars");
    inst.check_row(&[INT.constant(), INT.array(0).constant()], false, 3)?;
    ensure!(inst, inst.constant(3) != Some(0), "the rank must be more than 0");
    let fits = inst.len() < 5 || inst.constant(3).is_none_or(|rank| inst.type_of(4).may_count(rank as u32));
    ensure!(inst, fits, "the shape needs an element for each dimension");
    inst.index.revisit(inst.definer(4).len())?;
    let is_empty = shape(*inst).is_some_and(|mut extents| extents.any(|extent| extent == Some(0)));
    ensure!(inst, !is_empty, "each dimension must be more than 0");
    Ok(())
}

/// The extents of a tensor type, outermost first, if it has a shape. One that specialization decides is `None`.
fn shape<'a>(ty: Inst<'a>) -> Option<impl Iterator<Item = Option<u64>> + use<'a>> {
    let shape = ty.definer(4);
    let is_listed = ty.op() == Op::TypeTensorARM && is!(shape.op(), Op: ConstantComposite SpecConstantComposite);
    is_listed.then(|| (3..shape.len()).map(move |at| shape.constant(at)))
}

/// A tensor is made of slices along its outermost dimension, which in the innermost one are elements.
pub fn check_parts(inst: &Inst<'_>) -> Check {
    let (index, ty) = (inst.index, inst.result_type());
    ensure!(inst, inst.definer(1).len() == 5, "%{} must have a shape", ty.id);
    let Some(extents) = shape(inst.definer(1)).map(Vec::from_iter) else { return Ok(()) };
    let Some((outermost, inner)) = extents.split_first() else { return Ok(()) };
    let given = inst.len() as u64 - 3;
    ensure!(inst, outermost.is_none_or(|wanted| wanted == given), "%{} is not made of {given} slices", ty.id);
    index.revisit(extents.len() * inst.len())?;
    for at in 3..inst.len() {
        if inner.is_empty() {
            inst.expect_type(at, ty.element)?;
            continue;
        }
        let slice = inst.type_of(at);
        let agree = |(a, b): (&Option<u64>, Option<u64>)| a.zip(b).is_none_or(|(a, b)| a == b);
        let has_shape = shape(index.inst(slice.id))
            .map(Vec::from_iter)
            .is_some_and(|found| found.len() == inner.len() && inner.iter().zip(found).all(agree));
        ensure!(inst, has_shape && slice.element == ty.element, "%{} is not a slice of %{}", inst.word(at), ty.id);
    }
    Ok(())
}

/// The rank of the tensor at word `at`, which must have one.
fn rank(inst: &Inst<'_>, at: usize) -> Check<Option<u64>> {
    let ty = inst.index.inst(inst.type_of(at).id);
    ensure!(inst, ty.op() == Op::TypeTensorARM && ty.len() > 3, "%{} must be a tensor with a rank", inst.word(at));
    Ok(ty.constant(3))
}

fn check_access(inst: &Inst<'_>, at: usize, data: &Type) -> Check {
    let (rank, element) = (rank(inst, at)?, inst.type_of(at).element);
    let coordinates = inst.expect(at + 1, INT.array(0))?;
    ensure!(inst, rank.is_none_or(|rank| coordinates.may_count(rank as u32)), "each dimension needs a coordinate");
    ensure!(inst, inst.index.without_array(data).id == element, "%{} must be %{element} or an array of it", data.id);
    let is_read = inst.op() == Op::TensorReadARM;
    let operands = TensorOperands(inst.word(if is_read { 5 } else { 4 }));
    let (available, visible) = (TensorOperands::MakeElementAvailableARM, TensorOperands::MakeElementVisibleARM);
    let refused = if is_read { available } else { visible | TensorOperands::OutOfBoundsValueARM };
    ensure!(inst, !operands.intersects(refused), "{:?} does not apply in this direction", operands & refused);
    let is_shared = operands.contains(TensorOperands::NonPrivateElementARM);
    ensure!(inst, is_shared || !operands.intersects(available | visible), "this needs NonPrivateElementARM");
    if operands.contains(TensorOperands::OutOfBoundsValueARM) { inst.expect_type(6, element) } else { Ok(()) }
}

fn check_layout_type(inst: &Inst<'_>) -> Check {
    inst.expect(2, I32)?;
    let dimensions = inst.constant(2);
    ensure!(inst, dimensions.is_none_or(|count| (1..=5).contains(&count)), "there must be from 1 to 5 dimensions");
    if inst.op() == Op::TypeTensorLayoutNV {
        inst.expect(3, I32)?;
        let is_mode = inst.constant(3).is_none_or(|mode| TensorClampMode(mode as u32).entry().is_some());
        ensure!(inst, is_mode, "%{} is not a clamp mode", inst.word(3));
        return Ok(());
    }
    inst.check_row(&[BOOL, I32.repeated()], false, 3)?;
    let count = inst.len() as u64 - 4;
    ensure!(inst, dimensions.is_none_or(|dimensions| dimensions == count), "the permutation must list each dimension");
    let mut order: Vec<_> = (4..inst.len()).filter_map(|at| inst.constant(at)).collect();
    order.sort_unstable();
    let permutes = order.is_sorted_by(|a, b| a < b) && order.last().is_none_or(|&last| last < count);
    ensure!(inst, permutes, "the permutation must list each dimension once");
    Ok(())
}
