//! Operators that may skip an operand: `?:`, `&&` and `||`.
//!
//! An operand that is cheap and has no effects is evaluated regardless, which saves a branch.

use spirant_spirv::build::Id;
use spirant_spirv::{Op, SelectionControl, Version};
use spirant_tree::{BinaryOp, Flags, Node, NodeId, NodeKind, Precision, Scalar, Storage, Type, UnaryOp};

use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::place::Place;

impl Lowerer<'_> {
    #[inline(never)]
    pub fn select(&mut self, id: NodeId) -> Place {
        let node = &self.tree[id];
        let NodeKind::Select { condition, accept, reject } = node.kind else { return Place::of_value(Id::NONE) };
        let is_at_hand = |arm: NodeId| self.tree[arm].variable().is_some() || self.tree[arm].qualifier.is_constant();
        let fits = matches!(node.ty, Type::Scalar(_) | Type::Vector(..) | Type::Reference(_))
            || node.ty != Type::Void && self.since(Version::V1_4);
        let is_eager = self.specializing || fits && is_at_hand(accept) && is_at_hand(reject);

        let condition = self.value(condition);
        if is_eager {
            return Place::of_value(self.within(node, |this| this.select_eagerly(node, condition, [accept, reject])));
        }
        let result = (node.ty != Type::Void).then(|| {
            let ty = self.qualified_type(node.ty, node.qualifier);
            self.temporary(ty, node.qualifier.precision, None)
        });
        let [accepting, rejecting, merge] = [(); 3].map(|()| self.module.reserve());
        self.module.selection_merge(merge, SelectionControl::None);
        self.module.branch_if(condition, accepting, rejecting);
        for (label, arm) in [(accepting, accept), (rejecting, reject)] {
            self.module.begin_block(label);
            let value = self.value(arm);
            if let Some(result) = result {
                self.store(&mut Place::behind(result), node, value);
            }
            self.module.branch(merge);
        }
        self.module.begin_block(merge);
        result.map_or(Place::of_value(Id::NONE), Place::behind)
    }

    fn select_eagerly(&mut self, node: &Node, condition: Id, arms: [NodeId; 2]) -> Id {
        let ty = self.qualified_type(node.ty, node.qualifier);
        let values = arms.map(|arm| self.value(arm));
        self.locate(node.at);
        let values = values.map(|value| self.reshape(value, ty));
        self.choose(condition, values)
    }

    /// One of two values of the same type. Before SPIR-V 1.4, `OpSelect` works component by component.
    fn choose(&mut self, mut condition: Id, values: [Id; 2]) -> Id {
        let ty = self.module.type_of(values[0]);
        if !self.since(Version::V1_4) {
            if matches!(self.module.op_of(ty), Op::TypeStruct | Op::TypeArray | Op::TypeMatrix) {
                let indices = self.parts_of(ty);
                let part = |index| {
                    let parts = values.map(|value| self.extract(value, index));
                    self.choose(condition, parts)
                };
                let parts: Ids = indices.map(part).collect();
                return self.composite(ty, &parts);
            }
            let lanes = self.with_component(ty, self.module.type_of(condition));
            condition = self.splat(condition, lanes, Precision::None);
        }
        self.op(Op::Select, ty, &[condition, values[0], values[1]])
    }

    /// A part of a constant. Specialization cannot index, so it compares the index with each number in turn.
    pub fn specialized_part(&mut self, whole: Id, index: Id) -> Id {
        if let Some(index) = self.module.constant_word(index) {
            return self.extract(whole, index);
        }
        let (boolean, bits) = (self.scalar_type(Scalar::Bool), self.module.operand(self.module.type_of(index), 0));
        let first = self.extract(whole, 0);
        self.parts_of(self.module.type_of(whole)).skip(1).fold(first, |earlier, position| {
            let number = self.number(Scalar::integer(bits, false), position as i32);
            let (is_wanted, part) = (self.op(Op::IEqual, boolean, &[index, number]), self.extract(whole, position));
            self.choose(is_wanted, [part, earlier])
        })
    }

    /// Whether `right` is evaluated only if the left operand of `op` does not decide the result.
    #[inline]
    pub(super) fn is_conditional(&self, op: BinaryOp, right: NodeId) -> bool {
        matches!(op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr) && !self.is_cheap(right)
    }

    /// Whether a boolean is at most one test on operands that are at hand.
    fn is_cheap(&self, id: NodeId) -> bool {
        use BinaryOp::*;
        let tree = self.tree;
        let is_leaf = |id: NodeId| {
            use Storage::*;
            let Node { kind, qualifier, .. } = tree[id];
            let is_plain = matches!(
                qualifier.storage,
                Temporary | Global | ParameterIn | ParameterInOut | Const | ReadOnly | Uniform
            );
            tree[id].is_folded()
                || matches!(kind, NodeKind::Variable(_)) && is_plain && !qualifier.has(Flags::OWN_STORAGE)
        };
        match tree[id].kind {
            NodeKind::Binary(
                Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual | LogicalXor,
                left,
                right,
            ) => is_leaf(left) && is_leaf(right),
            NodeKind::Unary(UnaryOp::LogicalNot | UnaryOp::Convert, operand)
            | NodeKind::Member { base: operand, .. } => is_leaf(operand),
            NodeKind::Index { base, index } => is_leaf(base) && tree[index].is_folded(),
            NodeKind::Intrinsic { intrinsic, arguments, .. } => {
                matches!(&self.names[tree[intrinsic].name], "any" | "all")
                    && tree[arguments].iter().all(|&argument| is_leaf(argument))
            }
            _ => is_leaf(id),
        }
    }

    #[inline(never)]
    pub(super) fn short_circuit(&mut self, op: BinaryOp, left: Id, right: NodeId) -> Id {
        let boolean = self.scalar_type(Scalar::Bool);
        let undecided = if op == BinaryOp::LogicalOr { self.op(Op::LogicalNot, boolean, &[left]) } else { left };
        let [left_block, evaluate, merge] = [self.module.current_block(), self.module.reserve(), self.module.reserve()];
        self.module.selection_merge(merge, SelectionControl::None);
        self.module.branch_if(undecided, evaluate, merge);
        self.module.begin_block(evaluate);
        // Nothing here has to be a constant, so a short circuit within this one branches too.
        if matches!(self.tree[right].kind, NodeKind::Binary(op, _, last) if self.is_conditional(op, last)) {
            self.specializing = false;
        }
        let right = self.value(right);
        let right_block = self.module.current_block();
        self.module.begin_block(merge);
        self.module.emit(Op::Phi, boolean, &[left, left_block, right, right_block])
    }
}
