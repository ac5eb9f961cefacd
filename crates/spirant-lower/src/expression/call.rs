//! Calls of the shader's own functions.

use smallvec::SmallVec;
use spirant_spirv::Op;
use spirant_spirv::build::Id;
use spirant_tree::{Flags, FunctionId, Node, NodeId, Precision, SpirvInstruction, Type, Variable};

use crate::lowerer::{Ids, Lowerer, is_relaxed};
use crate::place::Place;

impl Lowerer<'_> {
    #[inline(never)]
    pub(super) fn call(&mut self, node: &Node, function: FunctionId, arguments: &[NodeId]) -> Id {
        let tree = self.tree;
        if let Some(instruction) = tree[function].instruction {
            return self.spelt_instruction(node, instruction, function, arguments);
        }
        let pairs = || {
            tree[function].parameters.iter().zip(arguments).map(|(&parameter, &argument)| (&tree[parameter], argument))
        };
        let evaluate = |(parameter, argument)| match self.is_passed_by_value(parameter) {
            true => Place::of_value(self.value(argument)),
            false => self.place(argument),
        };
        let mut places: SmallVec<[Place; 4]> = pairs().map(evaluate).collect();

        self.locate(node.at);
        let (mut operands, mut indices) = (Ids::from_slice(&[0]), Ids::new());
        for ((parameter, argument), place) in pairs().zip(&places) {
            operands.push(self.pass(parameter, &tree[argument], place.clone(), &mut indices));
        }
        operands.append(&mut indices);
        operands[0] = self.callee(function, &operands[1..]);
        let ty = self.qualified_type(tree[function].result, tree[function].result_qualifier);
        let result = self.module.emit(Op::FunctionCall, ty, &operands);

        for (((parameter, argument), place), &copy) in pairs().zip(&mut places).zip(&operands[1..]) {
            if parameter.qualifier.storage.is_written_parameter() && !self.is_passed_in_place(parameter) {
                let value = self.module.emit(Op::Load, self.module.pointee(copy), &[copy]);
                self.mark_non_uniform(value, tree[argument].qualifier.flags);
                self.store(place, &tree[argument], value);
            }
        }
        self.mark(result, node.qualifier)
    }

    /// What a call hands over for one parameter. Where that is a whole array, `indices` gets those of the element.
    fn pass(&mut self, parameter: &Variable, argument: &Node, mut place: Place, indices: &mut Ids) -> Id {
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
            let value = self.load(&mut place, argument);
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
                let mut place = self.place(argument);
                operands.push(self.pointer(&mut place));
            } else {
                operands.push(self.value(argument));
            }
        }
        let (ty, set, op) = (self.type_id(node.ty), &self.names[spelt.set], Op(spelt.opcode as u16));
        if !set.is_empty() {
            let set = self.module.import(set);
            self.module.extended(ty, set, spelt.opcode, &operands)
        } else if node.ty == Type::Void {
            self.module.emit_void(op, &operands);
            0
        } else {
            self.module.emit(op, ty, &operands)
        }
    }
}
