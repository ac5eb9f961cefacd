//! Formatted messages to the host.

use spirant_spirv::build::{Id, pack_string};
use spirant_spirv::{Capability, DebugPrintf, Decoration, ExtSet, Op};
use spirant_tree::{NodeKind, Scalar, Type};

use super::Call;
use crate::lowerer::{Ids, Lowerer};

impl Lowerer<'_> {
    pub(super) fn printf(&mut self, call: Call) -> Id {
        let operands = self.values(call.arguments);
        self.module.extension("SPV_KHR_non_semantic_info");
        let void = self.type_id(Type::Void);
        self.extended(ExtSet::DebugPrintf.import_name(), DebugPrintf::DebugPrintf.0, void, &operands)
    }

    /// The message is a struct of the text and the values, once as it is built and once as the host finds it.
    pub(super) fn abort(&mut self, call: Call) -> Id {
        let text = match call.arguments.first().map(|&first| self.tree[first].kind) {
            Some(NodeKind::String(text)) => &self.names[text],
            _ => "",
        };
        let arguments = call.arguments.get(1..).unwrap_or_default();
        let words: Vec<u32> = pack_string(text).collect();
        let (byte, mut size) = (self.scalar_type(Scalar::I8), 4 * words.len() as u32);
        let length = self.uint(size);
        let [plain, laid_out] = [(); 2].map(|()| {
            let array = self.module.declare(Op::TypeArray, 0, &[byte, length]);
            self.module.decorate(array, Decoration::UTFEncodedKHR, &[]);
            array
        });
        self.module.decorate(laid_out, Decoration::ArrayStride, &[1]);
        let mut values = Ids::from_slice(&[self.module.declare(Op::ConstantDataKHR, plain, &words)]);
        values.extend(self.values(arguments));

        let mut members: Ids = values.iter().map(|&value| self.module.type_of(value)).collect();
        let value_type = self.module.declare(Op::TypeStruct, 0, &members);
        members[0] = laid_out;
        let message_type = self.module.declare(Op::TypeStruct, 0, &members);
        self.name(value_type, "abortMessageValueType");
        self.name(message_type, "abortMessageLoadType");
        self.module.decorate_member(message_type, 0, Decoration::Offset, &[0]);
        for (&argument, member) in arguments.iter().zip(1..) {
            let ty = self.tree[argument].ty;
            let bytes = self.component(ty).bytes();
            size = size.next_multiple_of(bytes);
            self.module.decorate_member(message_type, member, Decoration::Offset, &[size]);
            size = size.saturating_add(bytes.saturating_mul(self.tree.scalar_count(ty) as u32));
        }
        [Capability::AbortKHR, Capability::ConstantDataKHR, Capability::Int8]
            .into_iter()
            .for_each(|one| self.require_capability(one));
        let message = self.module.emit(Op::CompositeConstruct, value_type, &values);
        self.module.terminate(Op::AbortKHR, &[message_type, message]);
        0
    }
}
