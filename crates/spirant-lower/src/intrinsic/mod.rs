//! Calls of built-in functions. Each [`Operation`] has one lowering, whatever function it came from.

mod atomic;
mod cooperative;
mod image;
mod lookup;
mod math;
mod message;
mod needs;
mod output;
mod ray;
mod subgroup;

use spirant_spirv::build::{Id, Word};
use spirant_spirv::{Class, Op};
use spirant_tree::intrinsic::{Operation, is_derivative};
use spirant_tree::{Intrinsic, Node, NodeId, NodeKind, Opaque, Precision, Qualifier, Scalar, Type};

use self::output::Outputs;
use crate::debug;
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::problem::Problem;

/// One call, as its lowering sees it.
#[derive(Clone, Copy)]
struct Call<'a> {
    node: &'a Node,
    intrinsic: &'a Intrinsic,
    arguments: &'a [NodeId],
    /// The node's qualifier, with the precision that the operation is carried out at.
    qualifier: Qualifier,
}

impl<'a> Lowerer<'a> {
    /// The result of a call, if it has one.
    #[inline(never)]
    pub fn intrinsic(&mut self, id: NodeId) -> Id {
        let (tree, node) = (self.tree, &self.tree[id]);
        let NodeKind::Intrinsic { intrinsic, arguments, precision } = node.kind else { return Id::NONE };
        let precision = if precision == Precision::None { node.qualifier.precision } else { precision };
        let qualifier = node.qualifier.with_precision(precision);
        let call = Call { node, intrinsic: &tree[intrinsic], arguments: &tree[arguments], qualifier };
        self.in_call(|this| this.lines_of(call), |this| this.dispatch(call))
    }

    /// Which line the arguments of a call belong to. They keep their own if there is but one, and in image accesses.
    #[inline(never)]
    fn lines_of(&self, Call { node, intrinsic, arguments, .. }: Call<'a>) -> debug::Call<'a> {
        let [first, _, ..] = *arguments else { return debug::Call::default() };
        let is_operator = match intrinsic.operation {
            Operation::Core(opcodes) => {
                let op = Op(opcodes.of(self.tree.component(self.tree[first].ty)));
                matches!(op, Op::Dot | Op::OuterProduct | Op::FMod) || op.class() == Class::RelationalAndLogical
            }
            _ if self.tree.texture_of(self.tree[first].ty).is_some() => return debug::Call::default(),
            other => matches!(other, Operation::MultiplyComponents),
        };
        debug::Call { arguments, at: node.at, is_operator }
    }

    fn dispatch(&mut self, call: Call<'a>) -> Id {
        let tree = self.tree;
        let component = call.arguments.first().and_then(|&first| tree.component(tree[first].ty));
        match call.intrinsic.operation {
            Operation::Core(opcodes) => self.core_instruction(call, Op(opcodes.of(component))),
            Operation::Extended(set, opcodes) => self.extended_instruction(call, set, opcodes.of(component).into()),
            Operation::Select => self.select_components(call),
            Operation::MultiplyComponents => self.multiply_components(call),
            Operation::IntegerDot => self.integer_dot(call),
            Operation::SaturatedConvert => self.saturated_convert(call),
            Operation::Clock(scope) => {
                let scope = self.uint(scope.0);
                self.finish_call(call, Op::ReadClockKHR, &[scope])
            }
            Operation::Atomic(opcodes) => self.atomic(call, opcodes),
            Operation::Barrier(op, barrier) => self.barrier(call, op, barrier),
            Operation::Subgroup(opcodes, how) => self.subgroup(call, Op(opcodes.of(component)), how, None),
            Operation::QuadSwap(direction) => self.subgroup(call, Op::GroupNonUniformQuadSwap, None, Some(direction)),
            Operation::Invocations(opcodes, how) => self.invocations(call, Op(opcodes.of(component)), how),
            Operation::Ballot64 => self.ballot_64(call),
            Operation::Sample(sampling) => self.lookup(call, sampling),
            Operation::Footprint(sampling) => self.footprint(call, sampling),
            Operation::GatherPattern(pattern, sampling) => self.gather_pattern(call, pattern, sampling),
            Operation::Image(op, sampling) => self.image_instruction(call, op, sampling),
            Operation::Located(op, _) => self.with_located_variable(call, op),
            Operation::Cooperative(op) => self.cooperative(call, op),
            Operation::MatrixFunction(op) => self.matrix_function(call, op),
            Operation::Printf => self.printf(call),
            Operation::Abort => self.abort(call),
            Operation::Unsupported => self.fail(Problem::Inexpressible { what: "this built-in function" }),
        }
    }

    fn core_instruction(&mut self, call: Call, op: Op) -> Id {
        let (mut operands, outputs) = self.evaluate_arguments(call);
        match op {
            Op::Dot => return self.dot(call, &operands),
            _ if is_derivative(op) => return self.derivative(call, op, &operands),
            Op::FMod => self.widen_scalars(&mut operands, call.qualifier.precision),
            Op::EmitMeshTasksEXT => return self.emit_mesh_tasks(operands),
            Op::ImageSampleWeightedQCOM => self.decorate_weights(&operands),
            _ if (Op::ImageBlockMatchSSDQCOM.0..=Op::ImageBlockMatchGatherSADQCOM.0).contains(&op.0)
                && operands.len() == 5 =>
            {
                self.decorate_block_match(op, &operands);
            }
            _ => {}
        }
        if outputs.is_empty() {
            return self.finish_call(call, op, &operands);
        }
        self.require_instruction(op);
        self.with_outputs(call, outputs, |this, ty| this.module.emit(op, ty, &operands))
    }

    /// The values of the arguments that are read, and the places of those that are written.
    #[inline(always)]
    fn evaluate_arguments(&mut self, call: Call) -> (Ids, Outputs) {
        let (mut operands, mut outputs) = (Ids::new(), Outputs::new());
        for (index, &argument) in call.arguments.iter().enumerate() {
            match self.tree[argument].ty {
                _ if call.intrinsic.writes(index) => outputs.push(self.output(argument)),
                Type::Opaque(Opaque::RayQuery | Opaque::HitObjectNv | Opaque::HitObjectExt) => {
                    operands.push(self.address(argument))
                }
                Type::BOOL if self.tree[call.arguments[0]].ty == Type::Opaque(Opaque::RayQuery) => {
                    let is_committed = self.tree.scalar_constant(argument).is_some_and(|value| value.as_bool());
                    operands.push(self.int(is_committed.into()));
                }
                _ => operands.push(self.value(argument)),
            }
        }
        (operands, outputs)
    }

    /// As [`evaluate_arguments`](Self::evaluate_arguments), for an access to an image, which has one output at most.
    fn evaluate_image_arguments(&mut self, call: Call) -> (Ids, Outputs) {
        let (before, rest) =
            call.arguments.split_at(call.arguments.len().min(call.intrinsic.written.trailing_zeros() as usize));
        let mut operands = self.arguments(before);
        let Some((&written, after)) = rest.split_first() else { return (operands, Outputs::new()) };
        let output = self.output(written);
        operands.extend(self.arguments(after));
        (operands, [output].into_iter().collect())
    }

    /// A pointer to what an argument names.
    pub fn address(&mut self, argument: NodeId) -> Id {
        let mut place = self.place(argument);
        let pointer = self.pointer(&mut place);
        self.resume_call(argument);
        self.mark_non_uniform(pointer, place.flags)
    }

    /// Writes the one instruction that gives a call its value, with what it needs and its decorations.
    #[inline]
    fn finish_call(&mut self, call: Call, op: Op, operands: &[impl Word]) -> Id {
        self.require_instruction(op);
        if !op.has_result() {
            self.module.emit_void(op, operands);
            return Id::NONE;
        }
        let ty = self.type_id(call.node.ty);
        let result = self.module.emit(op, ty, operands);
        self.mark(result, call.qualifier)
    }

    fn argument_component(&self, call: Call, index: usize) -> Scalar {
        self.component(self.tree[call.arguments[index]].ty)
    }

    /// The value of an argument that the front end has found to be a constant.
    fn literal_argument(&self, call: Call, index: usize) -> Option<u32> {
        Some(self.tree.scalar_constant(*call.arguments.get(index)?)?.as_u64() as u32)
    }
}
