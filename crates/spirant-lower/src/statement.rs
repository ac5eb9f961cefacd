//! Statements and structured control flow.

use smallvec::SmallVec;
use spirant_source::Pos;
use spirant_spirv::build::{Id, NO_OPERANDS, Word};
use spirant_spirv::{Capability, LoopControl, Op, SelectionControl, Version};
use spirant_tree::{Jump, Loop, NodeId, NodeKind, Precision, Scalar, Type};

use crate::constant::literal_words;
use crate::debug;
use crate::lowerer::Lowerer;
use crate::operands::Words;

#[derive(Default)]
pub(crate) struct Statements {
    exits: Exits,
    /// See [`Tree::read_ahead`](spirant_tree::Tree::read_ahead).
    read_ahead: usize,
}

/// The blocks that `break` and `continue` go to.
#[derive(Clone, Copy, Default)]
struct Exits {
    merge: Id,
    continuing: Id,
}

impl<'a> Lowerer<'a> {
    pub fn statement(&mut self, id: NodeId) {
        self.tree.read_ahead(id, &mut self.statements.read_ahead);
        let node = &self.tree[id];
        self.advance_to(node.at);
        self.nested(|this| match node.kind {
            NodeKind::Block { statements, scope } => this.in_lexical_block(scope, node.at, |this| {
                this.tree[statements].iter().for_each(|&inner| this.statement(inner));
            }),
            NodeKind::If { .. } => this.if_chain(id),
            NodeKind::Switch { selector, body, control } => this.switch(selector, body, selection_control(control)),
            NodeKind::Loop(repeated) => this.repeat(&this.tree[repeated], node.at),
            NodeKind::Jump(jump, ref value) => this.jump(jump, value, node.at),
            NodeKind::Case(_) | NodeKind::Definition(_) => {}
            NodeKind::Assign(..) => _ = this.value(id),
            _ => drop(this.place(id)),
        });
    }

    /// An `if` with all of its `else if`s, which nest as deeply as there are many.
    #[inline(never)]
    fn if_chain(&mut self, first: NodeId) {
        let mut merges = SmallVec::<[Id; 8]>::new();
        let mut next = Some(first);
        while let Some(id) = next {
            let NodeKind::If { condition, accept, reject, control } = self.tree[id].kind else {
                self.statement(id);
                break;
            };
            let condition = self.value(condition);
            let (accepting, merge) = (self.module.reserve(), self.module.reserve());
            let rejecting = if reject.is_some() { self.module.reserve() } else { merge };
            self.module.selection_merge(merge, selection_control(control));
            self.module.branch_if(condition, accepting, rejecting);
            self.module.begin_block(accepting);
            accept.into_iter().for_each(|body| self.statement(body));
            if reject.is_some() {
                self.module.branch(merge);
                self.module.begin_block(rejecting);
            }
            merges.push(merge);
            next = reject;
        }
        merges.into_iter().rev().for_each(|merge| self.module.begin_block(merge));
    }

    #[inline(never)]
    fn switch(&mut self, selector: NodeId, body: NodeId, control: SelectionControl) {
        let tree = self.tree;
        let NodeKind::Block { statements, .. } = tree[body].kind else { return };
        let (value, scalar) = (self.value(selector), self.component(tree[selector].ty));
        let merge = self.module.reserve();

        // Labels that follow one another share a block.
        let (mut default, mut cases, mut blocks) = (merge, Vec::new(), Vec::new());
        let is_label = |node: NodeId| matches!(tree[node].kind, NodeKind::Case(_));
        for run in tree[statements].chunk_by(|&earlier, &later| is_label(earlier) || !is_label(later)) {
            let label = self.module.reserve();
            blocks.push((label, run));
            for &node in run {
                match tree[node].kind {
                    NodeKind::Case(None) => default = label,
                    NodeKind::Case(Some(case)) => {
                        if let Some(case) = tree.scalar_constant(case) {
                            cases.extend_from_slice(&literal_words(case.convert(scalar)));
                            cases.push(label.word());
                        }
                    }
                    _ => {}
                }
            }
        }
        self.module.selection_merge(merge, control);
        self.module.switch(value, default, &cases);

        let outer = self.statements.exits;
        self.statements.exits.merge = merge;
        for (label, run) in blocks {
            self.module.begin_block(label);
            run.iter().for_each(|&node| self.statement(node));
        }
        self.statements.exits = outer;
        self.module.begin_block(merge);
    }

    #[inline(never)]
    fn repeat(&mut self, repeated: &Loop, at: Pos) {
        let [header, body, merge, continuing] = [(); 4].map(|()| self.module.reserve());
        let (control, parameters) = self.loop_control(repeated.control);
        self.module.begin_block(header);
        self.locate(at);
        self.module.loop_merge(merge, continuing, control, &parameters);
        if let Some(condition) = repeated.condition.filter(|_| repeated.tests_first) {
            let test = self.module.reserve();
            self.module.begin_block(test);
            let condition = self.value(condition);
            self.module.branch_if(condition, body, merge);
        }

        self.module.begin_block(body);
        let outer = std::mem::replace(&mut self.statements.exits, Exits { merge, continuing });
        repeated.body.into_iter().for_each(|body| self.statement(body));
        self.statements.exits = outer;

        self.module.begin_block(continuing);
        repeated.step.into_iter().for_each(|step| self.statement(step));
        match repeated.condition.filter(|_| !repeated.tests_first) {
            Some(condition) => {
                let condition = self.value(condition);
                self.module.branch_if(condition, header, merge);
            }
            None => self.module.branch(header),
        }
        self.module.begin_block(merge);
    }

    /// A loop that the source does not have. `body` gets each number from 0 to below `count`.
    pub fn count_up_to(&mut self, count: Id, body: impl FnOnce(&mut Self, Id)) {
        let (ty, boolean) = (self.module.type_of(count), self.scalar_type(Scalar::Bool));
        let [zero, one] = [0u32, 1].map(|number| self.module.intern(Op::Constant, ty, &[number]));
        let counter = self.temporary(ty, Precision::None, None);
        self.module.emit_void(Op::Store, &[counter, zero]);
        let [header, first, merge, continuing] = [(); 4].map(|()| self.module.reserve());
        self.module.begin_block(header);
        let index = self.module.emit(Op::Load, ty, &[counter]);
        let goes_on = self.module.emit(Op::ULessThan, boolean, &[index, count]);
        self.module.loop_merge(merge, continuing, LoopControl::None, &[]);
        self.module.branch_if(goes_on, first, merge);
        self.module.begin_block(first);
        body(self, index);
        self.module.begin_block(continuing);
        let next = self.module.emit(Op::IAdd, ty, &[index, one]);
        self.module.emit_void(Op::Store, &[counter, next]);
        self.module.branch(header);
        self.module.begin_block(merge);
    }

    fn loop_control(&mut self, hints: spirant_tree::LoopControl) -> (LoopControl, Words) {
        let mut control = LoopControl::None;
        let mut parameters = Words::default();
        let has_dependencies = self.since(Version::V1_1);
        // SPIR-V takes no hints that contradict each other.
        let may_unroll = hints.unroll || !hints.dont_unroll;
        let flags = [
            (hints.unroll, LoopControl::Unroll),
            (!may_unroll, LoopControl::DontUnroll),
            (hints.dependency_infinite && has_dependencies, LoopControl::DependencyInfinite),
        ];
        flags.into_iter().filter(|&(given, _)| given).for_each(|(_, bit)| control |= bit);

        // A count that says nothing is left out.
        let count = |count: Option<u32>, neutral| count.filter(|&count| count != neutral && self.since(Version::V1_4));
        let counts = [
            (
                hints.dependency_length.filter(|_| has_dependencies && !hints.dependency_infinite),
                LoopControl::DependencyLength,
            ),
            (count(hints.min_iterations, 0), LoopControl::MinIterations),
            (count(hints.max_iterations, u32::MAX), LoopControl::MaxIterations),
            (count(hints.iteration_multiple, 1), LoopControl::IterationMultiple),
            (count(hints.peel_count, 0).filter(|_| may_unroll), LoopControl::PeelCount),
            (count(hints.partial_count, 0).filter(|_| may_unroll), LoopControl::PartialCount),
            (hints.wait_queues, LoopControl::MultipleWaitQueuesQCOM),
        ];
        for (count, bit) in counts {
            if let Some(count) = count {
                control |= bit;
                parameters.push(count);
            }
        }
        (control, parameters)
    }

    #[inline(never)]
    fn jump(&mut self, jump: Jump, value: &'a Option<NodeId>, at: Pos) {
        self.locate(at);
        if value.is_none() {
            self.module.mark_code();
        }
        match jump {
            Jump::Break => self.module.branch(self.statements.exits.merge),
            Jump::Continue => self.module.branch(self.statements.exits.continuing),
            Jump::Return => self.leave(value, at),
            Jump::Discard if !self.since(Version::V1_6) => self.module.terminate(Op::Kill, &[]),
            Jump::Discard if self.options.discard_is_terminate => self.module.terminate(Op::TerminateInvocation, &[]),
            Jump::Discard => {
                self.module.capability(Capability::DemoteToHelperInvocation);
                self.module.emit_void(Op::DemoteToHelperInvocation, NO_OPERANDS);
            }
            Jump::Demote => {
                self.require(Capability::DemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation");
                self.module.emit_void(Op::DemoteToHelperInvocation, NO_OPERANDS);
            }
            Jump::TerminateInvocation => {
                self.module.extension("SPV_KHR_terminate_invocation");
                self.module.terminate(Op::TerminateInvocation, &[]);
            }
            Jump::TerminateRay => self.module.terminate(Op::TerminateRayKHR, &[]),
            Jump::IgnoreIntersection => self.module.terminate(Op::IgnoreIntersectionKHR, &[]),
        }
    }

    fn leave(&mut self, result: &'a Option<NodeId>, at: Pos) {
        let lines = debug::Call { arguments: result.as_slice(), at, is_operator: false };
        let result = result.map(|node| (self.in_call(|_| lines, |this| this.value(node)), &self.tree[node]));
        self.locate(at);
        match result {
            Some((value, node)) if node.ty != Type::Void => {
                let (ty, precision) = self.functions.result();
                let value = self.hand_over(value, node, ty, precision, None);
                self.module.terminate(Op::ReturnValue, &[value]);
            }
            _ => self.module.terminate(Op::Return, &[]),
        }
    }
}

fn selection_control(hints: spirant_tree::SelectionControl) -> SelectionControl {
    match (hints.flatten, hints.dont_flatten) {
        (true, _) => SelectionControl::Flatten,
        (_, true) => SelectionControl::DontFlatten,
        _ => SelectionControl::None,
    }
}
