//! What the rows of subgroup instructions leave unsaid.

use spirant_spirv::{GroupOperation, Op, Version};

use super::pattern::{INT, UINT};
use crate::error::Check;
use crate::index::Inst;

pub fn check(inst: &Inst<'_>) -> Check {
    let operation = GroupOperation(inst.word(4));
    match inst.op() {
        ops![GroupNonUniformBroadcast GroupNonUniformQuadBroadcast] if inst.index.version < Version::V1_5 => {
            ensure!(inst, inst.is_constant(5), "before SPIR-V 1.5, %{} must be a constant", inst.word(5));
        }
        Op::GroupNonUniformBallotBitCount => {
            let fits = is!(operation, GroupOperation: Reduce InclusiveScan ExclusiveScan);
            vulkan!(inst, "OpGroupNonUniformBallotBitCount-04685", fits, "bits cannot be counted by {operation:?}");
        }
        Op::GroupNonUniformRotateKHR => check_cluster(inst)?,
        op if (Op::GroupNonUniformIAdd.0..=Op::GroupNonUniformLogicalXor.0).contains(&op.0) => {
            let is_plain = is!(operation, GroupOperation: Reduce InclusiveScan ExclusiveScan);
            ensure!(inst, is_plain || inst.len() > 6, "{operation:?} needs one more operand");
            if is_plain || operation == GroupOperation::ClusteredReduce {
                check_cluster(inst)?;
            } else {
                inst.expect(6, INT.vector(4))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn check_cluster(inst: &Inst<'_>) -> Check {
    if inst.len() > 6 {
        inst.expect(6, UINT.constant())?;
        let is_checked = inst.op() == Op::GroupNonUniformRotateKHR;
        let fits = !is_checked || inst.constant(6).is_none_or(u64::is_power_of_two);
        ensure!(inst, fits, "the cluster size must be a power of two");
    }
    Ok(())
}
