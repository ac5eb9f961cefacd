//! Formatted messages to the host.

use spirant_spirv::build::{Id, pack_string};
use spirant_spirv::{Capability, DebugPrintf, Decoration, ExtSet, Op};
use spirant_tree::{NodeId, NodeKind, Packing, Precision, Qualifier, Scalar, Type, round_up};

use super::Call;
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::problem::Problem;
use crate::types::Setting;

impl Lowerer<'_> {
    pub(super) fn printf(&mut self, call: Call) -> Id {
        let operands = self.values(call.arguments);
        self.module.extension("SPV_KHR_non_semantic_info");
        let void = self.type_id(Type::Void);
        self.extended(ExtSet::DebugPrintf, DebugPrintf::DebugPrintf.0, void, &operands)
    }

    /// The message is a struct of the text and the values, once as it is built and once as the host finds it.
    pub(super) fn abort(&mut self, call: Call) -> Id {
        let (text, arguments) = match call.arguments {
            [first, rest @ ..] if let NodeKind::String(text) = self.tree[*first].kind => (&self.names[text], rest),
            _ => ("", &[][..]),
        };
        let words: Vec<u32> = pack_string(text).collect();
        let text_size = 4 * words.len() as u32;
        let plain_text = self.text_type(text_size);
        let mut values = Ids::from_slice(&[self.module.declare(Op::ConstantDataKHR, plain_text, &words)]);
        values.extend(arguments.iter().map(|&argument| self.message_part(argument)));

        let members: Ids = values.iter().map(|&value| self.module.type_of(value)).collect();
        let value_type = self.module.declare(Op::TypeStruct, Id::NONE, &members);
        self.name(value_type, "abortMessageValueType");
        let message_type = self.message_type(text_size, arguments);
        for capability in [Capability::AbortKHR, Capability::ConstantDataKHR, Capability::Int8] {
            self.require_capability(capability);
        }
        let message = self.module.emit(Op::CompositeConstruct, value_type, &values);
        self.module.terminate(Op::AbortKHR, &[message_type, message]);
        Id::NONE
    }

    fn text_type(&mut self, size: u32) -> Id {
        let operands = [self.scalar_type(Scalar::I8), self.uint(size)];
        let array = self.module.declare(Op::TypeArray, Id::NONE, &operands);
        self.module.decorate(array, Decoration::UTFEncodedKHR, &[]);
        array
    }

    /// A value as a message holds it: a boolean is a number there.
    fn message_part(&mut self, argument: NodeId) -> Id {
        let (value, ty) = (self.value(argument), self.tree[argument].ty);
        if ty.scalar() == Some(Scalar::Bool) {
            let numbers = self.type_id(ty.with_scalar(Scalar::U32));
            let [one, zero] = [1, 0].map(|number| {
                let number = self.uint(number);
                self.splat(number, numbers, Precision::None)
            });
            return self.module.emit(Op::Select, numbers, &[value, one, zero]);
        }
        if ty == Type::String
            || self.tree.contains_opaque(ty)
            || self.tree.contains_scalar(ty, |part| part == Scalar::Bool)
        {
            return self.fail(Problem::Inexpressible {
                what: "a message with a string, a handle or a nested boolean among its values",
            });
        }
        value
    }

    /// The struct that the host reads, in scalar layout.
    fn message_type(&mut self, text_size: u32, arguments: &[NodeId]) -> Id {
        let text = self.text_type(text_size);
        self.module.decorate(text, Decoration::ArrayStride, &[1]);
        let setting = Setting { packing: Some(Packing::Scalar), ..self.setting(Type::Void, Qualifier::TEMPORARY) };
        let mut members = Ids::from_slice(&[text]);
        members.extend(arguments.iter().map(|&argument| self.type_in(self.tree[argument].ty, setting)));
        let ty = self.module.declare(Op::TypeStruct, Id::NONE, &members);
        self.name(ty, "abortMessageLoadType");
        self.module.decorate_member(ty, 0, Decoration::Offset, &[0]);
        let mut end = text_size;
        for (&argument, member) in arguments.iter().zip(1..) {
            let extent = self.tree.extent(self.tree[argument].ty, Packing::Scalar, false);
            let offset = round_up(end, extent.align);
            self.module.decorate_member(ty, member, Decoration::Offset, &[offset]);
            let innermost = self.tree.innermost(self.tree[argument].ty);
            if innermost.is_matrix() {
                let stride = self.tree.extent(innermost, Packing::Scalar, false).stride;
                self.module.decorate_member(ty, member, Decoration::ColMajor, &[]);
                self.module.decorate_member(ty, member, Decoration::MatrixStride, &[stride]);
            }
            end = offset.saturating_add(extent.size);
        }
        ty
    }
}
