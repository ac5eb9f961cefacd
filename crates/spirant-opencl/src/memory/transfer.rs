//! Loads, stores and atomic operations on one object, in the units of its view.

use spirant_ir::{Build, Draft, Id};
use spirant_spirv::{MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

use super::view::View;
use super::{Access, Action, Memory, Storage, Tag};

use crate::code::{Code, Lanes};
use crate::types::Scalar;

struct Transfer<'a> {
    code: &'a mut Code,
    view: View,
    access: &'a Access,
}

impl Memory {
    /// Does what a placeholder stands for. `ids` are its offset and its values.
    pub(super) fn perform(&mut self, code: &mut Code, tag: Tag, access: &Access, ids: &[Id], ty: Id) -> Id {
        let (mut view, offset) = match self.object(tag).storage {
            Storage::Physical => (self.view_of_device_memory(code, access), ids[0]),
            ref storage => {
                let start = if let Storage::Variable(start) | Storage::Uploaded(start) = *storage { start } else { 0 };
                let offset = code.low_word(ids[0]);
                (self.view(code, tag), code.with(Op::IAdd, offset, start))
            }
        };
        if matches!(access.action, Action::LoadTag | Action::StoreTag) {
            (view.variable, view.scalar, view.lanes, view.is_exact) = (view.tags, Scalar::U32, 1, true);
        }
        let mut transfer = Transfer { code, view, access };
        match access.action {
            Action::Load | Action::LoadTag => return transfer.load(offset),
            Action::Store | Action::StoreTag => transfer.store(offset, ids[1]),
            Action::Atomic(op, is_ordered) => return transfer.atomic(op, is_ordered, offset, &ids[1..], ty),
            _ => {
                for variable in [view.variable, view.tags] {
                    let Some(ty) = code.module.held_type(variable) else { continue };
                    let zero = code.module.zero(ty);
                    code.store(variable, zero);
                }
            }
        }
        Id::NONE
    }
}

impl Transfer<'_> {
    /// A pointer to the unit that holds a byte.
    fn pointer(&mut self, offset: Id) -> Id {
        let (code, view) = (&mut *self.code, self.view);
        let ty = view.accessed_type(code);
        let ty = code.module.pointer_type(view.class, ty);
        if view.class == StorageClass::PhysicalStorageBuffer {
            let mask = code.number(code.address, u64::from(view.stride()).wrapping_neg());
            let address = if view.is_exact { offset } else { code.integer(Op::BitwiseAnd, offset, mask) };
            let Some(block) = view.coherent_block else { return code.emit(Op::ConvertUToPtr, ty, &[address]) };
            let block_pointer = code.module.pointer_type(view.class, block);
            let chain = [code.emit(Op::ConvertUToPtr, block_pointer, &[address]), code.word(0)];
            return code.emit(Op::AccessChain, ty, &chain);
        }
        let mut chain = Lanes::from_elem(view.variable, 1);
        chain.extend(view.is_block().then(|| code.word(0)));
        chain.push(code.divide(offset, view.stride()));
        if !view.is_exact && view.lanes > 1 {
            let word = code.divide(offset, 4);
            chain.push(code.with(Op::BitwiseAnd, word, 3));
        }
        code.emit(Op::AccessChain, ty, &chain)
    }

    /// Whether other invocations can see the object.
    fn is_visible(&self) -> bool {
        !matches!(self.view.class, StorageClass::Function | StorageClass::Private)
    }

    /// Adds a load or a store, with the memory operands that it needs.
    fn add_access(&mut self, ty: Id, access: Draft) -> Id {
        let volatile = (self.access.is_volatile && self.is_visible()).then_some(MemoryAccess::Volatile);
        let access = if self.view.class == StorageClass::PhysicalStorageBuffer {
            access.with([(volatile.unwrap_or_default() | MemoryAccess::Aligned).0, self.view.stride()])
        } else {
            access.with(volatile.map(u32::from))
        };
        self.code.add(ty, access)
    }

    fn load_unit(&mut self, offset: Id) -> Id {
        let pointer = self.pointer(offset);
        let ty = self.code.module.held_type(pointer).expect("all pointers are typed");
        let unit = self.add_access(ty, Draft::load(pointer));
        if self.view.scalar.bits() < 32 { self.code.emit(Op::UConvert, self.code.uint, &[unit]) } else { unit }
    }

    fn store_unit(&mut self, offset: Id, mut value: Id) {
        if self.view.scalar.bits() < 32 {
            let ty = self.view.scalar_type(self.code);
            value = self.code.emit(Op::UConvert, ty, &[value]);
        }
        let pointer = self.pointer(offset);
        self.add_access(Id::NONE, Draft::store(pointer, value));
    }

    /// How many bytes are moved at a time.
    fn piece(&self) -> u32 {
        self.access.scalar.bytes().min(self.access.align).min(self.view.scalar.bytes())
    }

    /// Where in its word a byte is, in bits.
    fn shift(&mut self, offset: Id) -> Id {
        let low = self.code.low_word(offset);
        let byte = self.code.with(Op::BitwiseAnd, low, 3);
        self.code.with(Op::IMul, byte, 8)
    }

    fn load(&mut self, offset: Id) -> Id {
        if self.view.is_exact && self.view.lanes == self.access.lanes {
            return self.load_unit(offset);
        }
        let (Access { scalar, lanes, .. }, piece) = (*self.access, self.piece());
        let count = scalar.bytes() / piece;
        let load_piece = |index| {
            let offset = self.code.with(Op::IAdd, offset, index * piece);
            let unit = self.load_unit(offset);
            if piece == self.view.scalar.bytes() {
                return unit;
            }
            let shift = self.shift(offset);
            let shifted = self.code.integer(Op::ShiftRightLogical, unit, shift);
            self.code.narrow(shifted, Scalar::integer(8 * piece, false))
        };
        let mut values: Lanes = (0..count * u32::from(lanes)).map(load_piece).collect();
        if !self.view.is_exact {
            values = values.chunks(count as usize).map(|pieces| self.code.join(pieces, 8 * piece, scalar)).collect();
        }
        self.code.compose(&values)
    }

    fn store(&mut self, offset: Id, value: Id) {
        if self.view.is_exact && self.view.lanes == self.access.lanes {
            return self.store_unit(offset, value);
        }
        let (mut values, piece) = (self.code.decompose(value), self.piece());
        if !self.view.is_exact {
            values = values.into_iter().flat_map(|lane| self.code.split(lane, self.access.scalar, 8 * piece)).collect();
        }
        for (index, value) in (0..).zip(values) {
            let offset = self.code.with(Op::IAdd, offset, index * piece);
            if piece == self.view.scalar.bytes() {
                self.store_unit(offset, value)
            } else {
                self.store_into_word(offset, value, piece)
            }
        }
    }

    fn store_into_word(&mut self, offset: Id, value: Id, bytes: u32) {
        let (shift, ones, uint) = (self.shift(offset), self.code.word((1 << (8 * bytes)) - 1), self.code.uint);
        let [value, mask] = [value, ones].map(|it| self.code.integer(Op::ShiftLeftLogical, it, shift));
        let others = self.code.emit(Op::Not, uint, &[mask]);
        // Another invocation may be writing the rest of the word.
        if self.is_visible() {
            self.atomic(Op::AtomicAnd, false, offset, &[others], uint);
            self.atomic(Op::AtomicOr, false, offset, &[value], uint);
        } else {
            let old = self.load_unit(offset);
            let kept = self.code.integer(Op::BitwiseAnd, old, others);
            let new = self.code.integer(Op::BitwiseOr, kept, value);
            self.store_unit(offset, new);
        }
    }

    fn atomic(&mut self, op: Op, is_ordered: bool, offset: Id, values: &[Id], ty: Id) -> Id {
        use MemorySemantics as Order;
        let scope = if self.view.class == StorageClass::Workgroup { Scope::Workgroup } else { Scope::Device };
        let orders: &[Order] = match op {
            Op::AtomicLoad => &[Order::Acquire],
            Op::AtomicStore => &[Order::Release],
            Op::AtomicCompareExchange => &[Order::AcquireRelease, Order::Acquire],
            _ => &[Order::AcquireRelease],
        };
        let mut ids = vec![self.pointer(offset), self.code.word(scope.0)];
        let semantics =
            |order: &Order| if is_ordered { order.0 | Order::UniformMemory.0 | Order::WorkgroupMemory.0 } else { 0 };
        ids.extend(orders.iter().map(|order| self.code.word(semantics(order))));
        ids.extend(values);
        self.code.emit(op, ty, &ids)
    }
}
