//! Operations across the invocations of a subgroup.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, GroupOperation, Op, Scope, words};
use spirant_tree::{Scalar, Type};

use super::Call;
use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};

impl Lowerer<'_> {
    /// `direction` is the last operand of a swap within a quad.
    pub(super) fn subgroup(&mut self, call: Call, op: Op, how: Option<GroupOperation>, direction: Option<u8>) -> Id {
        let values = self.values(call.arguments);
        let is_quad_vote = matches!(op, Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR);
        let has_scope = !is_quad_vote && op != Op::GroupNonUniformPartitionNV;
        let mut operands = Words::default();
        operands.extend(has_scope.then(|| self.uint(Scope::Subgroup.0)));
        operands.extend(how.map(|how| how.0));
        operands.extend(values);
        operands.extend(direction.map(|direction| self.uint(direction.into())));

        if op == Op::GroupNonUniformPartitionNV {
            return self.finish_call(call, op, &operands);
        }
        let is_partitioned = how.is_some_and(|how| how.0 >= GroupOperation::PartitionedReduceNV.0);
        match how {
            Some(GroupOperation::ClusteredReduce) => self.require_capability(Capability::GroupNonUniformClustered),
            _ if is_partitioned => self.require_capability(Capability::GroupNonUniformPartitionedNV),
            _ => self.require_instruction(op),
        }
        if is_quad_vote {
            self.module.capability(Capability::GroupNonUniformVote);
        }
        if !is_partitioned && op != Op::GroupNonUniformRotateKHR {
            self.module.capability(Capability::GroupNonUniform);
        }
        let ty = self.type_id(call.node.ty);
        self.module.emit(op, ty, &operands)
    }

    pub(super) fn invocations(&mut self, call: Call, op: Op, how: Option<GroupOperation>) -> Id {
        let values = self.values(call.arguments);
        let mut operands = how.map_or(Words::default(), |how| Words::of(&words![self.uint(Scope::Subgroup.0), how.0]));
        let place = operands.len();
        operands.extend(values.iter().copied());
        self.require_instruction(op);
        if let Some(extension) = op.entry().and_then(|entry| entry.extensions().next()) {
            self.module.extension(extension);
        }
        let ty = self.type_id(call.node.ty);
        if call.node.ty.is_scalar() {
            return self.module.emit(op, ty, &operands);
        }
        let each = |lane| {
            operands.set(place, self.extract(values[0], lane));
            self.module.emit(op, self.module.scalar_type(ty), &operands)
        };
        let components: Ids = (0..call.node.ty.lanes().into()).map(each).collect();
        self.composite(ty, &components)
    }

    pub(super) fn ballot_64(&mut self, call: Call) -> Id {
        let vote = self.values(call.arguments);
        self.require_instruction(Op::SubgroupBallotKHR);
        let [pair, four] = [2, 4].map(|size| self.type_id(Type::Vector(Scalar::U32, size)));
        let ballot = self.module.emit(Op::SubgroupBallotKHR, four, &vote);
        let words = [0, 1].map(|word| self.extract(ballot, word));
        let low = self.composite(pair, &words);
        let ty = self.type_id(call.node.ty);
        self.module.emit(Op::Bitcast, ty, &[low])
    }
}
