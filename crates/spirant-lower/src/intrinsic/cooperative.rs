//! Cooperative matrices and vectors, and tensors. A call's first argument is often what SPIR-V has as a result.

use spirant_spirv::build::{Id, NO_OPERANDS, Word};
use spirant_spirv::{
    Capability, CooperativeMatrixOperands as Signed, Decoration, MemoryAccess, Op, TensorAddressingOperands,
};
use spirant_tree::{Features, NodeId, Type};

use super::Call;
use super::output::Output;
use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};
use crate::place::access_flags;

/// A pointer into a buffer, and the memory operands of an access through it.
struct Access {
    pointer: Id,
    operands: Words,
}

impl Lowerer<'_> {
    pub(super) fn cooperative(&mut self, call: Call, op: Op) -> Id {
        match op {
            Op::CreateTensorLayoutNV | Op::CreateTensorViewNV => self.finish_call(call, op, NO_OPERANDS),
            Op::CooperativeMatrixMulAddKHR => self.multiply_add(call),
            Op::TensorReadARM | Op::TensorWriteARM => self.access_tensor(call, op),
            Op::CooperativeVectorMatrixMulNV | Op::CooperativeVectorMatrixMulAddNV => self.multiply_vector(call, op),
            Op::CooperativeVectorOuterProductAccumulateNV | Op::CooperativeVectorReduceSumAccumulateNV => {
                self.accumulate(call, op)
            }
            _ => self.transfer(call, op),
        }
    }

    /// A load or a store. Its arguments are the matrix or vector, an array, a place in that, and details of layout.
    fn transfer(&mut self, call: Call, op: Op) -> Id {
        let &[object, array, element, ref details @ ..] = call.arguments else { return Id::NONE };
        let output = op.has_result().then(|| self.output(object));
        let stored = output.is_none().then(|| self.value(object));
        let direction =
            if output.is_some() { MemoryAccess::MakePointerVisible } else { MemoryAccess::MakePointerAvailable };
        let is_vector = matches!(op, Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV);
        let access = self.access(array, Some(element).filter(|_| !is_vector), direction);
        // glslang evaluates the place in the array a second time, and so repeats any effects that it has. We do not.
        if !is_vector && self.effects.of(self.tree, element).is_empty() {
            self.place(element);
        }
        let mut operands = Words::of(&[access.pointer]);
        operands.extend(is_vector.then(|| self.value(element)));
        operands.extend(stored);
        let mut values = self.values(details);
        let mut addressing = Words::default();
        match op {
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => {
                values.swap(0, 1);
                self.require_matrix_layout(values[0]);
            }
            Op::CooperativeMatrixLoadTensorNV | Op::CooperativeMatrixStoreTensorNV => {
                addressing.push(self.tensor_addressing(&details[1..]).0);
                addressing.extend(values.drain(1..));
                // What lies outside the tensor keeps the value that it had.
                let old = output.as_ref().map(Self::output_pointer);
                operands.extend(old.map(|old| self.module.emit(Op::Load, self.module.pointee(old), &[old])));
            }
            _ => {}
        }
        operands.extend(values);
        operands.extend(access.operands.iter().chain(addressing.iter()).copied());
        self.finish_into(output, op, &operands)
    }

    fn access(&mut self, array: NodeId, element: Option<NodeId>, direction: MemoryAccess) -> Access {
        let mut place = self.place(array);
        let alignment = self.physical_alignment(&place, 0);
        place.indices.extend(element.map(|element| self.value(element)));
        let pointer = self.pointer(&mut place);
        self.mark_non_uniform(pointer, place.flags);
        let flags = place.flags | access_flags(self.tree[array].qualifier);
        let mut mask = self.memory_access(flags, self.module.storage_class(pointer), direction);
        let scope = self.memory_scope(flags).filter(|_| mask.contains(direction));
        if alignment.is_some() {
            mask |= MemoryAccess::Aligned;
        }
        let mut operands = Words::of(&[mask.0]);
        operands.extend(alignment);
        operands.extend(scope.map(|scope| self.uint(scope.0)));
        Access { pointer, operands }
    }

    fn require_matrix_layout(&mut self, layout: Id) {
        use spirant_spirv::CooperativeMatrixLayout as Layout;
        if let Some(Layout::RowBlockedInterleavedARM | Layout::ColumnBlockedInterleavedARM) =
            self.module.constant_word(layout).map(Layout)
        {
            self.require_capability(Capability::CooperativeMatrixLayoutsARM);
        }
    }

    /// Which of a view, a decoder and a decoder of vectors follow the layout.
    fn tensor_addressing(&mut self, arguments: &[NodeId]) -> TensorAddressingOperands {
        let decoders = arguments.iter().filter(|&&argument| self.tree[argument].ty == Type::Function).count();
        let parts = [
            (arguments.len() > decoders, TensorAddressingOperands::TensorView, Capability::TensorAddressingNV),
            (decoders > 0, TensorAddressingOperands::DecodeFunc, Capability::CooperativeMatrixBlockLoadsNV),
            (decoders > 1, TensorAddressingOperands::DecodeVectorFunc, Capability::CooperativeMatrixDecodeVectorNV),
        ];
        parts.into_iter().filter(|part| part.0).fold(TensorAddressingOperands::None, |mask, (_, bit, capability)| {
            self.require_capability(capability);
            mask | bit
        })
    }

    /// Writes an instruction, and stores its result if it has one.
    fn finish_into(&mut self, output: Option<Output>, op: Op, operands: &[impl Word]) -> Id {
        self.require_instruction(op);
        let Some(output) = output else {
            self.module.emit_void(op, operands);
            return Id::NONE;
        };
        let ty = self.output_type(&output);
        let result = self.module.emit(op, ty, operands);
        self.write_output(&output, result);
        self.release_output(output);
        result
    }

    /// The bits of those arguments whose components are signed integers.
    fn signedness(&self, call: Call, bits: &[(usize, Signed)]) -> u32 {
        bits.iter()
            .filter(|&&(index, _)| self.argument_component(call, index).is_signed())
            .fold(0, |mask, (_, bit)| mask | bit.0)
    }

    fn multiply_add(&mut self, call: Call) -> Id {
        let mut operands = Words::of(&self.values(&call.arguments[..3]));
        let of_sum = Signed::MatrixCSignedComponentsKHR | Signed::MatrixResultSignedComponentsKHR;
        let signs = self.signedness(
            call,
            &[(0, Signed::MatrixASignedComponentsKHR), (1, Signed::MatrixBSignedComponentsKHR), (2, of_sum)],
        );
        operands.extend(Some(signs | self.literal_argument(call, 3).unwrap_or(0)).filter(|&mask| mask != 0));
        self.finish_call(call, Op::CooperativeMatrixMulAddKHR, &operands)
    }

    /// The values of arguments, and pointers to those that are arrays.
    fn values_and_buffers(&mut self, arguments: &[NodeId]) -> Ids {
        let evaluate = |&argument: &NodeId| {
            if self.tree[argument].ty.is_array() { self.address(argument) } else { self.value(argument) }
        };
        arguments.iter().map(evaluate).collect()
    }

    fn multiply_vector(&mut self, call: Call, op: Op) -> Id {
        let output = self.output(call.arguments[0]);
        let mut operands = Words::of(&self.values_and_buffers(&call.arguments[1..]));
        let signs = self
            .signedness(call, &[(0, Signed::MatrixResultSignedComponentsKHR), (1, Signed::MatrixBSignedComponentsKHR)]);
        operands.extend(Some(signs).filter(|&mask| mask != 0));
        self.finish_into(Some(output), op, &operands)
    }

    /// GLSL has the vectors before the buffer and its offset, and a stride before the layout. SPIR-V has both after.
    fn accumulate(&mut self, call: Call, op: Op) -> Id {
        let mut operands = self.values_and_buffers(call.arguments);
        if op == Op::CooperativeVectorOuterProductAccumulateNV {
            operands[..4].rotate_left(2);
            operands[4..].rotate_left(1);
        } else {
            operands.rotate_left(1);
        }
        self.finish_into(None, op, &operands)
    }

    fn access_tensor(&mut self, call: Call, op: Op) -> Id {
        let mut operands = Words::of(&self.values(&call.arguments[..2]));
        let data = call.arguments[2];
        let place = op.has_result().then(|| self.place(data));
        operands.extend(place.is_none().then(|| self.value(data)));
        if let Some(mask @ 1..) = self.literal_argument(call, 3) {
            operands.push(mask);
            operands.extend(self.values(&call.arguments[4..]));
        }
        let Some(mut place) = place else { return self.finish_into(None, op, &operands) };
        let ty = self.node_type(data);
        let value = self.module.emit(op, ty, &operands);
        self.store(&mut place, &self.tree[data], value);
        Id::NONE
    }

    pub(super) fn matrix_function(&mut self, call: Call, op: Op) -> Id {
        let is_nv = !self.has_feature(Features::MATRIX_MAINTENANCE);
        let output = self.output(call.arguments[0]);
        let mut operands = Words::of(&self.values(&call.arguments[1..]));
        let (op, capability) = match op {
            Op::CooperativeMatrixReduceEXT => (op, Capability::CooperativeMatrixReductionsEXT),
            Op::CooperativeMatrixPerElementOpEXT => (op, Capability::CooperativeMatrixPerElementOperationsEXT),
            _ if is_nv => (Op::CooperativeMatrixTransposeNV, Capability::CooperativeMatrixConversionsNV),
            _ => (op, Capability::CooperativeMatrixConversionsEXT),
        };
        if op == Op::CooperativeMatrixReduceEXT {
            operands.set(1, self.literal_argument(call, 2).unwrap_or(0));
        }
        self.require(
            capability,
            if is_nv { "SPV_NV_cooperative_matrix2" } else { "SPV_EXT_cooperative_matrix_maintenance1" },
        );
        let result = self.finish_into(Some(output), op, &operands);
        if op == Op::CooperativeMatrixConvertUseEXT {
            self.module.decorate(result, Decoration::CooperativeMatrixTransposeEXT, &[]);
        }
        Id::NONE
    }
}
