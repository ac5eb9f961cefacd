//! Expressions. Operands are evaluated from left to right, and the target of an assignment before its value.

mod arithmetic;
mod call;
mod composite;
mod construct;
mod convert;
mod select;

use smallvec::SmallVec;
use spirant_spirv::build::Id;
use spirant_spirv::{Decoration, Op, words};
use spirant_tree::{BinaryOp, Flags, GenericKind, Node, NodeId, NodeKind, Qualifier, Scalar, Type, UnaryOp};

use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::place::Place;
use crate::problem::Problem;

/// The chains such as `a + b + c` that are being lowered.
#[derive(Default)]
pub(crate) struct Chains {
    /// Innermost last, each with whether what holds it is left to specialization.
    links: Vec<(NodeId, bool)>,
}

impl Lowerer<'_> {
    /// Evaluates an expression. One of type `void` may give none.
    pub fn value(&mut self, id: NodeId) -> Id {
        let node = &self.tree[id];
        if let NodeKind::Constant { values, .. } = node.kind {
            self.resume_call(id);
            return self.folded(node.ty, values);
        }
        // What was computed from a part that failed may have no type.
        let value = self.nested(|this| this.compute(id, node)).filter(|_| !self.progress.has_failed());
        let value = value.unwrap_or_else(|| self.stand_in());
        self.resume_call(id);
        value
    }

    pub fn values(&mut self, nodes: &[NodeId]) -> Ids {
        nodes.iter().map(|&node| self.value(node)).collect()
    }

    /// The arguments of a constructor or of an access to an image. A variable that is repeated is loaded once.
    pub fn arguments(&mut self, nodes: &[NodeId]) -> Ids {
        let tree = self.tree;
        let mut values = Ids::new();
        for run in
            nodes.chunk_by(|&one, &next| tree[one].variable().is_some_and(|one| tree[next].variable() == Some(one)))
        {
            let value = self.value(run[0]);
            run.iter().for_each(|_| values.push(value));
        }
        values.iter_mut().for_each(|value| *value = self.in_current_block(*value));
        values
    }

    /// A sampled image may be used only in its own block, so it is made again if a later argument has branched.
    fn in_current_block(&mut self, value: Id) -> Id {
        let op = self.module.op_of(value);
        if !matches!(op, Op::SampledImage | Op::CopyObject)
            || self.module.type_op(value) != Op::TypeSampledImage
            || self.module.is_in_current_block(value)
        {
            return value;
        }
        let operands: Ids = self.module.operand_ids(value).collect();
        let operands: Ids = operands.into_iter().map(|operand| self.in_current_block(operand)).collect();
        let again = self.module.emit(op, self.module.type_of(value), &operands);
        if self.module.has_decoration(value, Decoration::NonUniform) {
            self.module.decorate(again, Decoration::NonUniform, &[]);
        }
        again
    }

    /// Runs a step of `node`, whose operations are left to specialization if it is a specialization constant.
    #[inline]
    fn within<T>(&mut self, node: &Node, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.specializing;
        self.specializing |= node.qualifier.is_specialization();
        let result = step(self);
        self.specializing = outer;
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute(&mut self, id: NodeId, node: &Node) -> Id {
        self.locate_node(node);
        match node.kind {
            NodeKind::Variable(_)
            | NodeKind::Index { .. }
            | NodeKind::Member { .. }
            | NodeKind::Swizzle { .. }
            | NodeKind::Select { .. }
            | NodeKind::Comma(..) => {
                let mut place = Place::of_value(Id::NONE);
                self.reach(&mut place, node, id);
                self.resume_call_to_read(id);
                self.load(&mut place, node)
            }
            NodeKind::Binary(..) => self.chain(id),
            NodeKind::Assign(op, target, source) => self.assign(node, op, target, source),
            NodeKind::Unary(op, operand) => self.within(node, |this| this.unary(node, op, operand)),
            NodeKind::Construct(arguments) => self.within(node, |this| this.construct(node, &this.tree[arguments])),
            NodeKind::Intrinsic { .. } => self.within(node, |this| this.intrinsic(id)),
            NodeKind::Call(function, arguments) => self.call(node, function, &self.tree[arguments]),
            NodeKind::Function(function) => self.function_id(function),
            NodeKind::String(text) => self.module.string(self.names[text].split('\0').next().unwrap_or_default()),
            _ => {
                self.statement(id);
                Id::NONE
            }
        }
    }

    /// Evaluates `a, b, c ...` in a loop. Only the last operand may be read, and that is for the caller to do.
    pub fn sequence(&mut self, last: NodeId) -> Place {
        let (mut later, mut first) = (SmallVec::<[NodeId; 8]>::new(), last);
        while let NodeKind::Comma(left, right) = self.tree[first].kind {
            later.push(right);
            first = left;
        }
        let places =
            [first].into_iter().chain(later.into_iter().rev()).map(|operand| self.nested(|this| this.place(operand)));
        places.last().flatten().unwrap_or(Place::of_value(Id::NONE))
    }

    /// Evaluates `a + b + c ...`, which nests to the left as deeply as it is long, in a loop.
    #[inline(never)]
    fn chain(&mut self, last: NodeId) -> Id {
        let (tree, outer) = (self.tree, self.specializing);
        let (mut first, mut in_constant, open) = (last, outer, self.chains.links.len());
        while let NodeKind::Binary(op, left, right) = tree[first].kind {
            self.locate(tree[first].at);
            self.chains.links.push((first, in_constant));
            self.specializing |= tree[first].qualifier.is_specialization();
            in_constant |= self.specializing && !self.is_conditional(op, right);
            first = left;
        }

        let mut value = self.value(first);
        while self.chains.links.len() > open
            && let Some((link, in_constant)) = self.chains.links.pop()
        {
            let node = &tree[link];
            let NodeKind::Binary(op, left, right) = node.kind else { continue };
            self.specializing = in_constant || node.qualifier.is_specialization();
            value = if in_constant || !self.is_conditional(op, right) {
                let (operands, ty) = ([value, self.value(right)], self.type_id(node.ty));
                self.binary(op, ty, operands, self.component(tree[left].ty), node.qualifier)
            } else {
                self.short_circuit(op, value, right)
            };
        }
        self.specializing = outer;
        value
    }

    /// The component type that decides which instruction an operation on this type is.
    #[inline]
    pub fn component(&self, ty: Type) -> Scalar {
        self.tree.component(ty).unwrap_or(Scalar::U32)
    }

    #[inline(never)]
    fn assign(&mut self, node: &Node, op: Option<BinaryOp>, target: NodeId, source: NodeId) -> Id {
        let mut place = Place::of_value(Id::NONE);
        self.reach(&mut place, &self.tree[target], target);
        let mut value = self.value(source);
        self.locate(node.at);
        let target = &self.tree[target];
        if let Some(op) = op {
            let old = self.load(&mut place.clone(), target);
            let non_uniform = (target.qualifier.flags | self.tree[source].qualifier.flags) & Flags::NON_UNIFORM;
            let flags = node.qualifier.flags & Flags::PRECISE | non_uniform;
            let ty = self.type_id(node.ty);
            value = self.binary(op, ty, [old, value], self.component(node.ty), Qualifier { flags, ..node.qualifier });
        }
        self.store(&mut place, target, value);
        value
    }

    #[inline(never)]
    fn unary(&mut self, node: &Node, op: UnaryOp, operand: NodeId) -> Id {
        let simple = match op {
            UnaryOp::PreIncrement => return self.step_by_one(node, operand, BinaryOp::Add).1,
            UnaryOp::PreDecrement => return self.step_by_one(node, operand, BinaryOp::Subtract).1,
            UnaryOp::PostIncrement => return self.step_by_one(node, operand, BinaryOp::Add).0,
            UnaryOp::PostDecrement => return self.step_by_one(node, operand, BinaryOp::Subtract).0,
            UnaryOp::Length if !self.tree[operand].ty.is_scalar() => return self.length(node, operand),
            UnaryOp::Convert | UnaryOp::Length => {
                let value = self.value(operand);
                return self.convert(value, self.tree[operand].ty, node.ty, node.qualifier);
            }
            UnaryOp::Resize => {
                let value = self.value(operand);
                return self.resize(value, node.ty, node.qualifier);
            }
            UnaryOp::Negate if self.component(node.ty).is_float() => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::LogicalNot => Op::LogicalNot,
            UnaryOp::BitwiseNot => Op::Not,
            UnaryOp::Copy => Op::CopyObject,
        };
        let value = self.value(operand);
        let ty = self.module.type_of(value);
        if node.ty.is_matrix() && op == UnaryOp::Negate {
            return self.by_column(simple, ty, &[value], node.qualifier);
        }
        let result = self.op(simple, ty, &[value]);
        self.mark_operation(result, node.qualifier)
    }

    /// Adds or subtracts one in place. Returns the values before and after.
    fn step_by_one(&mut self, node: &Node, operand: NodeId, op: BinaryOp) -> (Id, Id) {
        let mut place = self.place(operand);
        let operand = &self.tree[operand];
        let before = self.load(&mut place, operand);
        let scalar = self.component(node.ty);
        let one = self.number(if scalar.is_float() { scalar } else { Scalar::integer(scalar.bits(), true) }, 1);
        let after = self.binary(op, self.module.type_of(before), [before, one], scalar, node.qualifier);
        self.forget_alignment(&mut place);
        self.store_as(&mut place, operand.ty, operand.qualifier, after);
        (before, after)
    }

    #[inline(never)]
    fn length(&mut self, node: &Node, operand: NodeId) -> Id {
        let (tree, scalar) = (self.tree, self.component(node.ty));
        let ty = self.scalar_type(Scalar::integer(scalar.bits(), false));
        let length = match (tree.generic_kind(tree[operand].ty), tree[operand].kind) {
            (Some(kind), _) => {
                let of = self.node_type(operand);
                self.specializing |= kind == GenericKind::CooperativeMatrixNv;
                match kind {
                    GenericKind::CooperativeMatrix => self.op(Op::CooperativeMatrixLengthKHR, ty, &[of]),
                    GenericKind::CooperativeMatrixNv => self.op(Op::CooperativeMatrixLengthNV, ty, &[of]),
                    _ if self.module.op_of(of) == Op::TypeVector => self.int(self.module.part_count(of) as i32),
                    _ => self.module.operand_id(of, 1),
                }
            }
            (None, NodeKind::Member { base, index }) => {
                let mut place = self.place(base);
                self.dereference(&mut place, &tree[base]);
                let block = self.pointer(&mut place);
                self.mark_non_uniform(block, place.flags);
                self.module.emit(Op::ArrayLength, ty, &words![block, index])
            }
            _ => return self.fail(Problem::Inexpressible { what: "the length of an array of descriptors" }),
        };
        let ty = self.scalar_type(scalar);
        if scalar.is_unsigned() {
            length
        } else if self.specializes(&[length]) {
            let zero = self.number(scalar, 0);
            self.op(Op::IAdd, ty, &[length, zero])
        } else {
            self.module.emit(Op::Bitcast, ty, &[length])
        }
    }
}
