//! Arguments that a call writes. SPIR-V returns them, alone or in a struct with the call's own result.

use smallvec::SmallVec;
use spirant_spirv::Op;
use spirant_spirv::build::Id;
use spirant_tree::{Flags, NodeId, Precision, Type};

use super::Call;
use crate::lowerer::Lowerer;
use crate::place::Place;

pub struct Output {
    argument: NodeId,
    pointer: Id,
    /// What the path to `pointer` asks of an access.
    flags: Flags,
    /// A swizzle has no pointer. Then `pointer` is a temporary, which is copied here after the call.
    swizzle: Option<Box<Place>>,
}

pub type Outputs = SmallVec<[Output; 2]>;

impl Lowerer<'_> {
    /// Evaluates an argument that is written.
    pub(super) fn output(&mut self, argument: NodeId) -> Output {
        let mut place = self.place(argument);
        if place.lanes.len() > 1 && place.lane.is_none() {
            let ty = self.node_type(argument);
            let pointer = self.temporary(ty, Precision::None, Some("swizzleTemp"));
            return Output { argument, pointer, flags: Flags::empty(), swizzle: Some(Box::new(place)) };
        }
        let pointer = self.pointer(&mut place);
        self.resume_call(argument);
        Output { argument, pointer, flags: place.flags, swizzle: None }
    }

    pub(super) fn output_type(&mut self, output: &Output) -> Id {
        self.node_type(output.argument)
    }

    pub(super) fn write_output(&mut self, output: &Output, value: Id) {
        let mut place = Place::behind(output.pointer);
        place.flags = output.flags;
        self.store(&mut place, &self.tree[output.argument], value);
    }

    /// Completes an output, once the call has its result.
    pub(super) fn release_output(&mut self, output: Output) {
        if let Some(mut place) = output.swizzle {
            let value = self.module.emit(Op::Load, self.module.pointee(output.pointer), &[output.pointer]);
            self.store(&mut place, &self.tree[output.argument], value);
        }
    }

    pub(super) fn output_pointer(output: &Output) -> Id {
        output.pointer
    }

    /// Lowers a call by one instruction, which `emit` writes with the result type that it is given.
    ///
    /// The instruction's result is the only output; or else the pair of the call's value and its output; or else, for
    /// a call without a value, the pair of its two outputs, last first.
    pub(super) fn with_outputs(&mut self, call: Call, outputs: Outputs, emit: impl FnOnce(&mut Self, Id) -> Id) -> Id {
        let mut value = Id::NONE;
        match (&outputs[..], call.node.ty) {
            ([only], Type::Void) => {
                let ty = self.output_type(only);
                let result = emit(self, ty);
                self.write_output(only, result);
            }
            ([high, low], _) => {
                let ty = self.output_type(low);
                let ty = self.result_struct([ty, ty]);
                let pair = emit(self, ty);
                for (output, index) in [low, high].into_iter().zip(0..) {
                    let part = self.extract(pair, index);
                    self.write_output(output, part);
                }
            }
            ([second, ..], ty) => {
                let members = [self.type_id(ty), self.output_type(second)];
                let ty = self.result_struct(members);
                let pair = emit(self, ty);
                let part = self.extract(pair, 1);
                self.write_output(second, part);
                value = self.extract(pair, 0);
                self.relax(value, call.qualifier.precision);
            }
            ([], _) => {}
        }
        outputs.into_iter().for_each(|output| self.release_output(output));
        value
    }

    fn result_struct(&mut self, members: [Id; 2]) -> Id {
        let newest = self.module.reserve();
        let ty = self.module.intern(Op::TypeStruct, Id::NONE, &members);
        if ty > newest {
            self.name(ty, "ResType");
        }
        ty
    }
}
