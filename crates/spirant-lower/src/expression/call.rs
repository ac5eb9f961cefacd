//! Calls of the shader's own functions.

use smallvec::SmallVec;
use spirant_spirv::Op;
use spirant_spirv::build::{Id, Word};
use spirant_tree::{Flags, FunctionId, Node, NodeId, Precision, Reach, SpirvInstruction, Type, Variable, Writes};

use crate::debug;
use crate::lowerer::Lowerer;
use crate::mark::is_relaxed;
use crate::operands::Ids;
use crate::place::Place;

struct Argument {
    place: Place,
    /// What is in the place, if it has been read already.
    value: Option<Id>,
}

impl<'a> Lowerer<'a> {
    #[inline(never)]
    pub(super) fn call(&mut self, node: &Node, function: FunctionId, arguments: &'a [NodeId]) -> Id {
        let tree = self.tree;
        if let Some(instruction) = tree[function].instruction {
            let lines = debug::Call { arguments, at: node.at, is_operator: false };
            return self.in_call(|_| lines, |this| this.spelt_instruction(node, instruction, function, arguments));
        }
        let pairs = || {
            tree[function].parameters.iter().zip(arguments).map(|(&parameter, &argument)| (&tree[parameter], argument))
        };
        let overwritten = self.overwritten_arguments(arguments);
        let evaluate =
            |(index, (parameter, argument))| self.evaluate(parameter, argument, overwritten.contains(&index));
        let mut evaluated: SmallVec<[Argument; 4]> = pairs().enumerate().map(evaluate).collect();

        self.locate(node.at);
        let mut operands = Ids::from_slice(&[Id::NONE]);
        let mut indices = Ids::new();
        for ((parameter, argument), evaluated) in pairs().zip(&evaluated) {
            operands.push(self.pass(parameter, &tree[argument], evaluated, &mut indices));
        }
        operands.append(&mut indices);
        operands[0] = self.callee(function, &operands[1..]);
        let ty = self.qualified_type(tree[function].result, tree[function].result_qualifier);
        let result = self.module.emit(Op::FunctionCall, ty, &operands);

        for (((parameter, argument), Argument { place, .. }), &copy) in pairs().zip(&mut evaluated).zip(&operands[1..])
        {
            if parameter.qualifier.storage.is_written_parameter() && !self.is_passed_in_place(parameter) {
                let value = self.module.emit(Op::Load, self.module.pointee(copy), &[copy]);
                self.mark_non_uniform(value, tree[argument].qualifier.flags);
                self.store(place, &tree[argument], value);
            }
        }
        self.mark(result, node.qualifier)
    }

    /// The positions of the arguments that a later one may write.
    #[inline(never)]
    fn overwritten_arguments(&mut self, arguments: &[NodeId]) -> SmallVec<[usize; 2]> {
        let tree = self.tree;
        let mut positions = SmallVec::new();
        let reaches = arguments.iter().rev().skip(1).map(|&argument| tree.reach(argument));
        let Some(reach @ (Reach::Function | Reach::Shader)) = reaches.max() else { return positions };
        let mut later = Writes::default();
        for (position, pair) in arguments.windows(2).enumerate().rev() {
            self.effects.gather(tree, pair[1], reach, &mut later);
            if later.may_change(tree, pair[0]) {
                positions.push(position);
            }
        }
        positions
    }

    /// Arguments are evaluated from left to right (GLSL 4.60, 6.1.1). Reading one can wait for the call, unless it
    /// `is_overwritten` by then.
    fn evaluate(&mut self, parameter: &Variable, argument: NodeId, is_overwritten: bool) -> Argument {
        if self.is_passed_by_value(parameter) {
            return Argument { place: Place::of_value(self.value(argument)), value: None };
        }
        let place = self.place(argument);
        let is_read_now =
            is_overwritten && parameter.qualifier.storage.is_read_parameter() && !self.is_passed_in_place(parameter);
        let value = is_read_now.then(|| self.load(&mut place.clone(), &self.tree[argument]));
        Argument { place, value }
    }

    /// What a call hands over for one parameter. Where that is a whole array, `indices` gets those of the element.
    fn pass(&mut self, parameter: &Variable, argument: &Node, evaluated: &Argument, indices: &mut Ids) -> Id {
        let mut place = evaluated.place.clone();
        if self.is_passed_in_place(parameter) {
            if self.indexes_in_callee(parameter, place.base) {
                indices.extend(place.indices);
                return place.base;
            }
            return self.pointer(&mut place);
        }
        let (ty, precision) = (self.qualified_type(parameter.ty, parameter.qualifier), parameter.qualifier.precision);
        if self.is_passed_by_value(parameter) {
            return self.hand_over(place.base, argument, ty, precision, Some("arg"));
        }
        let copy = self.temporary(ty, precision, Some("param"));
        if parameter.qualifier.storage.is_read_parameter() {
            let value = evaluated.value.unwrap_or_else(|| self.load(&mut place, argument));
            self.store(&mut Place::behind(copy), argument, value);
        }
        copy
    }

    /// Gives the value of `node` the type and precision of a parameter or result, through a variable if it must.
    pub fn hand_over(&mut self, value: Id, node: &Node, ty: Id, precision: Precision, name: Option<&str>) -> Id {
        if self.module.type_of(value) == ty && is_relaxed(node.qualifier.precision) == is_relaxed(precision) {
            return value;
        }
        let copy = self.temporary(ty, precision, name);
        self.store(&mut Place::behind(copy), node, value);
        let value = self.module.emit(Op::Load, ty, &[copy]);
        self.relax(value, precision)
    }

    /// A call of a function that the shader declares to be one SPIR-V instruction.
    fn spelt_instruction(
        &mut self,
        node: &Node,
        spelt: SpirvInstruction,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> Id {
        let tree = self.tree;
        let mut operands = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let flags = tree[function]
                .parameters
                .get(index)
                .map_or(Flags::empty(), |&parameter| tree[parameter].qualifier.flags);
            if flags.contains(Flags::LITERAL) {
                self.push_literal(argument, &mut operands);
            } else if flags.contains(Flags::BY_REFERENCE) {
                operands.push(self.address(argument).word());
            } else {
                operands.push(self.value(argument).word());
            }
        }
        let (ty, set, op) = (self.type_id(node.ty), &self.names[spelt.set], Op(spelt.opcode as u16));
        if !set.is_empty() {
            let set = self.module.import(set);
            self.module.extended(ty, set, spelt.opcode, &operands)
        } else if node.ty == Type::Void {
            self.module.emit_void(op, &operands);
            Id::NONE
        } else {
            self.module.emit(op, ty, &operands)
        }
    }
}
