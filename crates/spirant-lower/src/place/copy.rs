//! Copies between the several SPIR-V types that one type of the source has, in and out of blocks.

use spirant_spirv::build::Id;
use spirant_spirv::{Op, Version};
use spirant_tree::{Node, Qualifier, Scalar, Type, Value};

use super::{Place, access_flags};
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::problem::Problem;

impl Lowerer<'_> {
    /// Writes a value to a place, which is that of the expression `node`.
    #[inline]
    pub fn store(&mut self, place: &mut Place, node: &Node, value: Id) {
        self.store_as(place, node.ty, node.qualifier, value);
    }

    pub fn store_as(&mut self, place: &mut Place, ty: Type, qualifier: Qualifier, mut value: Id) {
        if matches!(ty, Type::Array(_) | Type::Struct(_)) {
            let pointer = self.pointer(place);
            let (from, to) = (self.module.type_of(value), self.module.pointee(pointer));
            if from != to && !self.copies_logically(from, to) {
                return self.store_parts(place, ty, qualifier, value);
            }
            value = self.reshape(value, to);
        } else if self.tree.component(ty) == Some(Scalar::Bool) {
            let is_integer = self.module.op_of(self.module.scalar_type(self.indexed_type(place))) == Op::TypeInt;
            let to = self.type_id(ty.with_scalar(if is_integer { Scalar::U32 } else { Scalar::Bool }));
            value = self.reshape(value, to);
        }
        self.write(place, ty, qualifier, value);
    }

    fn store_parts(&mut self, whole: &mut Place, ty: Type, qualifier: Qualifier, value: Id) {
        let (tree, pointer) = (self.tree, self.pointer(whole));
        let alignment_bound = self.known_alignment(whole);
        let flags = whole.flags | access_flags(qualifier);
        if let Some(array) = tree.array(ty).filter(|array| array.length.node.is_some()) {
            let place = Place { flags, alignment_bound, ..Place::behind(pointer) };
            return self.store_in_loop(&place, array.element, qualifier, value);
        }
        let count = if let Type::Struct(of) = ty { tree[of].members.len() as u32 } else { self.element_count(ty) };
        for index in self.unrolled(count) {
            let (part_type, part_qualifier) = match ty {
                Type::Struct(of) => (tree[of].members[index as usize].ty, tree[of].members[index as usize].qualifier),
                _ => (tree.element(ty).unwrap_or(ty), qualifier),
            };
            let part = self.extract(value, index);
            let mut place = Place { flags, alignment_bound, ..Place::behind(pointer) };
            place.indices.push(self.int(index as i32));
            self.store_as(&mut place, part_type, part_qualifier, part);
        }
    }

    /// Copies an array whose length is not known until the module is specialized.
    fn store_in_loop(&mut self, whole: &Place, element: Type, qualifier: Qualifier, array: Id) {
        if self.since(Version::V1_5) {
            // The array would have to be in a variable, whose type may have no strides there.
            _ = self.fail(Problem::SpecializedLength);
            return;
        }
        let length = self.module.operand_id(self.module.type_of(array), 1);
        let mut source = Place::of_value(array);
        let source = self.pointer(&mut source);
        self.count_up_to(length, |this, index| {
            let [mut from, mut to] = [Place::behind(source), whole.clone()];
            from.indices.push(index);
            to.indices.push(index);
            let from = this.pointer(&mut from);
            let part = this.module.emit(Op::Load, this.module.pointee(from), &[from]);
            this.store_as(&mut to, element, qualifier, part);
        });
    }

    /// Whether `OpCopyLogical` can go from one type to the other. It cannot turn booleans into integers.
    fn copies_logically(&self, from: Id, to: Id) -> bool {
        self.since(Version::V1_4) && self.match_logically(from, to)
    }

    fn match_logically(&self, from: Id, to: Id) -> bool {
        let mut parts = self.module.operand_ids(from).zip(self.module.operand_ids(to));
        match self.module.op_of(from) {
            _ if from == to => true,
            Op::TypeArray => {
                let [ours, theirs] = [from, to].map(|ty| self.module.operand_id(ty, 1));
                ours == theirs && parts.next().is_some_and(|(from, to)| self.match_logically(from, to))
            }
            Op::TypeStruct => parts.all(|(from, to)| self.match_logically(from, to)),
            _ => false,
        }
    }

    /// The same value as another of the types that its type in the source has.
    #[inline]
    pub fn reshape(&mut self, value: Id, to: Id) -> Id {
        if self.module.type_of(value) == to { value } else { self.rebuild(value, to) }
    }

    fn rebuild(&mut self, value: Id, to: Id) -> Id {
        let from = self.module.type_of(value);
        let count = self.module.part_count(to);
        match self.module.op_of(to) {
            Op::TypeArray | Op::TypeStruct if self.copies_logically(from, to) => {
                self.module.emit(Op::CopyLogical, to, &[value])
            }
            Op::TypeArray if self.module.op_of(self.module.scalar_type(to)) == Op::TypeBool => {
                let element = self.module.part_type(to, 0);
                let indices = self.parts_of(to);
                let reshaped = |index| {
                    let part = self.extract(value, index);
                    self.reshape(part, element)
                };
                let parts: Ids = indices.map(reshaped).collect();
                self.composite(to, &parts)
            }
            Op::TypeArray | Op::TypeStruct => {
                let mut parts: Ids = self.parts_of(to).map(|index| self.extract(value, index)).collect();
                self.reshape_parts(to, &mut parts);
                self.composite(to, &parts)
            }
            _ if self.module.op_of(self.module.scalar_type(to)) == Op::TypeBool => {
                let zero = self.splat_constant(Value::uint(0), count as u8);
                self.op(Op::INotEqual, to, &[value, zero])
            }
            _ if self.module.op_of(self.module.scalar_type(from)) == Op::TypeBool => {
                let [one, zero] = [1, 0].map(|number| self.splat_constant(Value::uint(number), count as u8));
                self.op(Op::Select, to, &[value, one, zero])
            }
            _ => value,
        }
    }

    /// Gives each of the parts of a composite the type that it must have there.
    pub fn reshape_parts(&mut self, whole: Id, parts: &mut [Id]) {
        for (part, index) in parts.iter_mut().zip(0..) {
            *part = self.reshape(*part, self.module.part_type(whole, index));
        }
    }
}
