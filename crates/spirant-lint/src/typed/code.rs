//! What each node of the typed tree does.

use spirant_source::{Index, Name, Pos};
use spirant_spirv::Op;
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

use crate::{Code, Exit, Plan};

pub struct Typed<'a>(pub &'a Tree);

#[derive(Clone, Copy)]
pub enum Part {
    Statement(NodeId),
    Value(NodeId),
    /// The indices of a place, which are evaluated whatever is done to it.
    Path(NodeId),
}

impl Code for Typed<'_> {
    type Node = Part;

    #[inline]
    fn expand(&self, part: Part, plan: &mut Plan<Part>) {
        match part {
            Part::Statement(node) => self.statement(node, plan),
            Part::Value(node) => self.value(node, plan),
            Part::Path(node) => self.path(node, plan),
        }
    }

    fn variable(&self, number: usize) -> (Name, Pos) {
        let Variable { name, at, .. } = self.0[VariableId::new(number)];
        (name, at)
    }
}

impl Typed<'_> {
    fn known(&self, condition: NodeId) -> Option<bool> {
        self.0.scalar_constant(condition).map(Value::as_bool)
    }

    fn statement(&self, node: NodeId, plan: &mut Plan<Part>) {
        let tree = self.0;
        match tree[node].kind {
            NodeKind::Block { statements, .. } => plan.nodes(tree[statements].iter().copied().map(Part::Statement)),
            NodeKind::If { condition, accept, reject, .. } => {
                let arm = (Part::Value(condition), self.known(condition), accept.map(Part::Statement));
                plan.choice([arm], reject.map(Part::Statement));
            }
            NodeKind::Switch { selector, body, .. } => {
                // A constant is taken to have its case.
                let mut has_default = tree[selector].is_folded();
                tree.for_each_child(body, |part| has_default |= matches!(tree[part].kind, NodeKind::Case(None)));
                plan.switch(Part::Value(selector), Part::Statement(body), has_default);
            }
            NodeKind::Case(_) => plan.label(),
            NodeKind::Loop(id) => {
                let Loop { condition, body, step, tests_first, .. } = tree[id];
                let test = condition.map(|condition| (Part::Value(condition), self.known(condition)));
                plan.repeat(test, tests_first, [body, step].map(|part| part.map(Part::Statement)));
            }
            NodeKind::Jump(Jump::Break, _) => plan.jump(Exit::Break),
            NodeKind::Jump(Jump::Continue, _) => plan.jump(Exit::Continue),
            // What a demoted invocation goes on to return is never seen.
            NodeKind::Jump(_, value) => {
                plan.nodes(value.map(Part::Value));
                plan.jump(Exit::Function);
            }
            // A name alone is how a variable is marked as used.
            NodeKind::Variable(_) => {}
            NodeKind::Constant { .. } if !tree[node].is_literal() => {}
            NodeKind::Comma(left, right) if tree[left].variable().is_some() => plan.node(Part::Value(right)),
            NodeKind::Assign(..) => self.value(node, plan),
            _ => plan.dropped(Part::Value(node), tree[node].at),
        }
    }

    fn value(&self, node: NodeId, plan: &mut Plan<Part>) {
        let tree = self.0;
        match tree[node].kind {
            NodeKind::Constant { .. } | NodeKind::String(_) | NodeKind::Function(_) => {}
            // Debug information has a variable named where it is declared.
            NodeKind::Variable(variable) if self.starts_unset(variable) && tree[node].at != tree[variable].at => {
                plan.read(variable.index(), tree[node].at);
            }
            NodeKind::Variable(_) => {}
            NodeKind::Assign(op, place, value) => {
                plan.node(Part::Value(value));
                self.store(place, op.is_some(), plan);
            }
            NodeKind::Unary(op, place) if is_update(op) => self.store(place, true, plan),
            NodeKind::Unary(UnaryOp::Length, operand) => plan.node(Part::Path(operand)),
            NodeKind::Binary(BinaryOp::LogicalAnd, left, right) => self.select(left, [Some(right), None], plan),
            NodeKind::Binary(BinaryOp::LogicalOr, left, right) => self.select(left, [None, Some(right)], plan),
            NodeKind::Select { condition, accept, reject } => self.select(condition, [accept, reject].map(Some), plan),
            NodeKind::Unary(_, only) | NodeKind::Member { base: only, .. } | NodeKind::Swizzle { base: only, .. } => {
                plan.node(Part::Value(only));
            }
            NodeKind::Binary(_, left, right)
            | NodeKind::Comma(left, right)
            | NodeKind::Index { base: left, index: right } => plan.nodes([left, right].map(Part::Value)),
            NodeKind::Construct(parts) => plan.nodes(tree[parts].iter().copied().map(Part::Value)),
            NodeKind::Call(_, arguments) | NodeKind::Intrinsic { arguments, .. } => self.call(node, arguments, plan),
            _ => {
                plan.effect();
                self.statement(node, plan);
            }
        }
    }

    fn select(&self, condition: NodeId, arms: [Option<NodeId>; 2], plan: &mut Plan<Part>) {
        let [accept, reject] = arms.map(|arm| arm.map(Part::Value));
        plan.choice([(Part::Value(condition), self.known(condition), accept)], reject);
    }

    fn starts_unset(&self, variable: VariableId) -> bool {
        let Variable { name, ty, qualifier, at, .. } = self.0[variable];
        // A global that is declared only `nonuniformEXT` has the storage of a local.
        matches!(qualifier.storage, Storage::Temporary | Storage::ParameterOut)
            && !qualifier.has(Flags::NULL_INITIALIZED | Flags::NON_UNIFORM)
            && (ty.scalar().is_some() || !self.0.is_opaque(ty) && !matches!(self.0.innermost(ty), Type::Spirv(_)))
            && name != Name::EMPTY
            && at != Pos::NONE
    }

    fn path(&self, node: NodeId, plan: &mut Plan<Part>) {
        match self.0[node].kind {
            NodeKind::Variable(_) => {}
            NodeKind::Member { base, .. } if self.0[base].ty.is_reference() => plan.node(Part::Value(base)),
            NodeKind::Index { base, index } => plan.nodes([Part::Path(base), Part::Value(index)]),
            NodeKind::Member { base, .. } | NodeKind::Swizzle { base, .. } => plan.node(Part::Path(base)),
            _ => self.value(node, plan),
        }
    }

    fn store(&self, place: NodeId, reads: bool, plan: &mut Plan<Part>) {
        plan.effect();
        plan.node(if reads { Part::Value(place) } else { Part::Path(place) });
        if let Some(variable) = self.0.root_variable(place) {
            plan.write(variable.index());
        }
    }

    /// An `inout` argument is no read, as the function may only write it.
    fn call(&self, call: NodeId, arguments: List, plan: &mut Plan<Part>) {
        let tree = self.0;
        if !is_pure(tree, call) {
            plan.effect();
        }
        for (index, &argument) in tree[arguments].iter().enumerate() {
            if may_write(tree, call, index) {
                self.store(argument, false, plan);
            } else {
                plan.node(Part::Value(argument));
            }
        }
        if matches!(tree[call].kind, NodeKind::Call(function, _) if ends_in_discard(tree, function)) {
            plan.jump(Exit::Function);
        }
    }
}

fn ends_in_discard(tree: &Tree, function: FunctionId) -> bool {
    let Some(NodeKind::Block { statements, .. }) = tree[function].body.map(|body| tree[body].kind) else {
        return false;
    };
    tree[statements]
        .last()
        .is_some_and(|&last| matches!(tree[last].kind, NodeKind::Jump(jump, _) if jump != Jump::Return))
}

pub fn is_update(op: UnaryOp) -> bool {
    matches!(op, UnaryOp::PreIncrement | UnaryOp::PreDecrement | UnaryOp::PostIncrement | UnaryOp::PostDecrement)
}

/// Whether a call may write one of its arguments.
#[inline]
pub fn may_write(tree: &Tree, call: NodeId, index: usize) -> bool {
    match tree[call].kind {
        NodeKind::Call(function, _) => tree[function].parameters.get(index).is_none_or(|&parameter| {
            let qualifier = tree[parameter].qualifier;
            qualifier.storage.is_written_parameter() || qualifier.has(Flags::BY_REFERENCE)
        }),
        NodeKind::Intrinsic { intrinsic, .. } => {
            let intrinsic = &tree[intrinsic];
            intrinsic.writes(index)
                || matches!(intrinsic.operation, Operation::Cooperative(_) | Operation::MatrixFunction(_))
        }
        _ => false,
    }
}

/// Whether it is a built-in function that is sure to do nothing but give a result.
fn is_pure(tree: &Tree, call: NodeId) -> bool {
    let NodeKind::Intrinsic { intrinsic, arguments, .. } = tree[call].kind else { return false };
    let takes_handle = || tree[arguments].iter().any(|&argument| matches!(tree[argument].ty, Type::Opaque(_)));
    tree[call].ty != Type::Void
        && match tree[intrinsic].operation {
            Operation::Core(opcodes) => Op(opcodes.float) != Op::ReportIntersectionKHR && !takes_handle(),
            Operation::Extended(..) | Operation::Select | Operation::MultiplyComponents | Operation::Sample(_) => true,
            _ => false,
        }
}
