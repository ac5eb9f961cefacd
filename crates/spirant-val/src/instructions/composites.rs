//! Making composites, taking them apart, and copying and selecting them.

use spirant_spirv::{Limit, Op, Version};

use crate::error::Check;
use crate::index::{Holds, Inst, Type};

pub fn check(inst: &Inst<'_>) -> Check {
    let (index, result) = (inst.index, inst.result_type());
    match inst.op() {
        Op::CompositeConstruct if result.is_vector() => check_vector_parts(inst)?,
        Op::CompositeConstruct => check_parts(inst)?,
        Op::CompositeConstructReplicateEXT => check_replicate(inst)?,
        Op::CompositeExtract => inst.expect_result(walk(inst, inst.type_of(3), 4)?)?,
        Op::CompositeInsert => inst.expect_type(3, walk(inst, result, 5)?)?,
        Op::VectorShuffle => check_shuffle(inst)?,
        Op::Transpose => {
            let (matrix, rows) = (inst.type_of(3), |ty: &Type| index.ty(ty.element).count);
            let is_transposed = (result.count, rows(result)) == (rows(matrix), matrix.count);
            ensure!(inst, is_transposed, "the result's columns and rows must be the operand's rows and columns");
        }
        Op::CopyObject => {
            ensure!(inst, result.op != Op::TypeVoid, "a value cannot be void");
            return Ok(());
        }
        Op::CopyLogical => {
            let operand = inst.type_of(3);
            ensure!(inst, result != operand, "the result type must differ from the operand's");
            ensure!(
                inst,
                index.logically_match(result, operand),
                "%{} does not logically match %{}",
                result.id,
                operand.id
            );
        }
        Op::Select => check_select(inst)?,
        _ => {}
    }
    let is_storage_only = result.holds.intersects(Holds::STORAGE_ONLY);
    ensure!(inst, !is_storage_only, "the capabilities allow %{} only in storage", result.id);
    Ok(())
}

/// Whether the type's `element` is the type of each of its parts.
pub fn is_homogeneous(ty: &Type) -> bool {
    ty.is_vector() || ty.is_array() || ty.is_cooperative_matrix() || is!(ty.op, Op: TypeMatrix TypeNodePayloadArrayAMDX)
}

/// Checks that there is an operand for each member, element, column or component of the result.
pub fn check_parts(inst: &Inst<'_>) -> Check {
    let (ty, given) = (inst.result_type(), inst.len() as u32 - 3);
    if ty.op == Op::TypeTensorARM {
        return super::tensors::check_parts(inst);
    }
    if ty.op == Op::TypeStruct {
        ensure!(inst, given == ty.count, "%{} has {} members, not {given}", ty.id, ty.count);
        return (3..).zip(inst.index.members(ty)).try_for_each(|(at, &member)| inst.expect_type(at, member));
    }
    ensure!(inst, is_homogeneous(ty) && ty.op != Op::TypeRuntimeArray, "%{} is not a composite of a known size", ty.id);
    let wanted = if ty.is_cooperative_matrix() { 1 } else { ty.count };
    ensure!(inst, given == wanted || wanted == 0, "%{} is made of {wanted} values, not {given}", ty.id);
    (3..inst.len()).try_for_each(|at| inst.expect_type(at, ty.element))
}

pub fn check_replicate(inst: &Inst<'_>) -> Check {
    let ty = inst.result_type();
    match ty.op {
        Op::TypeStruct => {
            inst.index.revisit(ty.count as usize)?;
            inst.index.members(ty).iter().try_for_each(|&member| inst.expect_type(3, member))
        }
        Op::TypeTensorARM => Ok(()),
        _ if is_homogeneous(ty) && ty.op != Op::TypeRuntimeArray => inst.expect_type(3, ty.element),
        _ => fail!(inst, "%{} is not a composite of a known size", ty.id),
    }
}

fn check_vector_parts(inst: &Inst<'_>) -> Check {
    let ty = inst.result_type();
    let may_be_one = ty.op == Op::TypeVectorIdEXT || has!(inst.index, LongVectorEXT);
    ensure!(inst, inst.len() >= 5 || may_be_one, "a vector is made of at least two values");
    let mut total = Some(0u64);
    for at in 3..inst.len() {
        let part = inst.type_of(at);
        let fits = part.is_scalar_or_vector() && part.component == ty.component;
        ensure!(inst, fits, "%{} must be a scalar or vector of %{}", inst.word(at), ty.component);
        total = total.filter(|_| part.count != 0).map(|total| total + u64::from(part.count));
    }
    if let Some(total) = total.filter(|_| ty.count != 0) {
        ensure!(inst, total == ty.count.into(), "%{} has {} components, not {total}", ty.id, ty.count);
    }
    Ok(())
}

/// Follows the literal indexes from word `first` on, and returns the id of the type that they reach.
fn walk(inst: &Inst<'_>, composite: &Type, first: usize) -> Check<u32> {
    let indexes = inst.words_from(first);
    let most = Limit::INDEXES.most as usize;
    ensure!(inst, (1..=most).contains(&indexes.len()), "there must be from 1 to {most} indexes");
    indexes.iter().try_fold(composite.id, |id, &position| {
        let ty = inst.index.ty(id);
        let is_struct = ty.op == Op::TypeStruct;
        ensure!(inst, is_struct || is_homogeneous(ty), "%{id} is not a composite, but there are indexes left");
        let is_unknown = ty.count == 0 && !is_struct;
        ensure!(inst, position < ty.count || is_unknown, "index {position} is out of bounds for %{id}");
        Ok(if is_struct { inst.index.members(ty)[position as usize] } else { ty.element })
    })
}

fn check_shuffle(inst: &Inst<'_>) -> Check {
    let (components, result) = (inst.words_from(5), inst.result_type());
    ensure!(inst, result.may_count(components.len() as u32), "the result needs {} components", result.count);
    let counts = [3, 4].map(|at| u64::from(inst.type_of(at).count));
    for &component in components.iter().filter(|&&component| component != u32::MAX && !counts.contains(&0)) {
        let total = counts[0] + counts[1];
        ensure!(
            inst,
            u64::from(component) < total,
            "the two vectors have {total} components, so no number {component}"
        );
    }
    Ok(())
}

fn check_select(inst: &Inst<'_>) -> Check {
    let (index, result, condition) = (inst.index, inst.result_type(), inst.type_of(3));
    let takes_composites = index.version >= Version::V1_4;
    let allowed = match result.op {
        _ if result.is_pointer() => return super::memory::check_variable_pointer(inst, result),
        ops![TypeMatrix TypeArray TypeStruct] => takes_composites,
        ops![TypeImage TypeSampler TypeSampledImage] => has!(index, BindlessTextureNV),
        _ => result.is_scalar_or_vector(),
    };
    ensure!(inst, allowed, "values of type %{} cannot be selected", result.id);
    let matches =
        condition.is_vector() == result.is_vector() && (!result.is_vector() || condition.count == result.count);
    ensure!(inst, matches || takes_composites && condition.is_scalar(), "the condition needs the result's components");
    Ok(())
}
