//! What pointers point to, as variables with members and elements. Only a buffer address is a pointer in the text.

use spirant_ir::view::{AccessChain, Store, Unary};
use spirant_ir::{Flags, Id, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{ExecutionModel, Op, StorageClass};

use super::Printer;
use super::types::Shape;
use crate::msl::passes::{is_address, is_component};
use crate::print::{Precedence, Syntax};
use crate::{Refusal, Result};

impl Printer<'_> {
    pub fn place(&mut self, pointer: Id) -> Result<()> {
        let held = || self.module.held_type(pointer).and_then(|ty| Shape::of(self.module, ty));
        match (self.byte_under(pointer) != pointer).then(held).flatten() {
            Some(shape) => self.enclose("(*", ")", |printer| printer.address(pointer, "", "", shape)),
            _ => self.place_less(pointer, 0),
        }
    }

    /// For a pointer into a buffer that is declared as bytes, that to its first byte. Any other is its own.
    #[inline]
    fn byte_under(&self, pointer: Id) -> Id {
        match self.module.get(pointer) {
            Some(Unary { op: Op::Bitcast, operand }) if !is_address(self.module, pointer) => operand,
            _ => pointer,
        }
    }

    /// The place of a pointer, without some of its last indices.
    fn place_less(&mut self, pointer: Id, dropped: usize) -> Result<()> {
        let module = self.module;
        let base = module.get(pointer).map_or(pointer, |AccessChain { base, .. }| base);
        let count = module.get(pointer).map_or(0, |AccessChain { indices, .. }| indices.len() - dropped);
        let mut ty = module.held_type(base).unwrap_or_default();
        // After this many indices the text is a pointer: an address is one, and an array of buffers holds them.
        let is_buffer_array = self.plan.slots.of(base).is_some_and(|slot| slot.length.is_some());
        let (pointer_at, pointee) = match module.element_type(ty, 0) {
            _ if is_address(module, base) => (Some(0), ty),
            Some(element) if is_buffer_array && module[element].op == Op::TypeStruct => (Some(1), element),
            _ => (None, ty),
        };
        let has_arrow = pointer_at.is_some_and(|at| at < count && module[pointee].op == Op::TypeStruct);
        let star_at = pointer_at.filter(|&at| at <= count && !has_arrow);
        if pointer_at == Some(0) {
            self.need_type(ty, pointer)?;
        }
        if star_at.is_some() {
            self.push("(*");
        }
        self.expression(base, Precedence::Primary)?;
        for (position, index) in module.args(pointer).skip(1).take(count).enumerate() {
            if star_at == Some(position) {
                self.push(")");
            }
            let is_packed = position == 0 && pointer_at == Some(0) && module.is_vector(ty);
            ty = match module.index(index).filter(|_| !is_packed) {
                Some(index) => {
                    self.fixed_step(ty, index, if pointer_at == Some(position) { "->" } else { "." }, pointer)?
                }
                None => {
                    self.enclose("[", "]", |printer| printer.value(index))?;
                    module.element_type(ty, 0).unwrap_or_default()
                }
            };
        }
        if star_at == Some(count) {
            self.push(")");
        }
        Ok(())
    }

    /// Selects a part of a `ty`, and returns the type of that. `dot` is what comes before a member.
    pub fn fixed_step(&mut self, ty: Id, index: u32, dot: &str, at: Id) -> Result<Id> {
        match self.module.ty(ty) {
            Type::Struct { .. } => {
                self.structure(ty, at)?;
                self.text.push(dot);
                self.text.push(&self.structures[self.structure_of[ty].unwrap_or(0)].names[index as usize]);
            }
            Type::Vector { count, .. } if index < count && !self.plan.layouts.is_packed(ty) => {
                self.text.swizzle(&[index as u8])
            }
            _ => {
                self.push("[");
                self.text.integer(index);
                self.push("]");
            }
        }
        Ok(self.module.element_type(ty, index).unwrap_or_default())
    }

    pub fn is_packed(&self, pointer: Id) -> bool {
        let ty = self.module.held_type(pointer).unwrap_or_default();
        let is_at_address = || is_address(self.module, pointer) && !self.module[pointer].is_access_chain();
        self.module.is_vector(ty) && (self.plan.layouts.is_packed(ty) || is_at_address())
    }

    pub fn load(&mut self, id: Id, pointer: Id) -> Result<()> {
        if self.is_packed(pointer) {
            self.convert(self.shape(id)?, |printer| printer.place(pointer))
        } else {
            self.accessed(id, pointer)
        }
    }

    pub fn store(&mut self, id: Id, store: Store<'_>) -> Result<()> {
        if self.space(store.pointer) == "constant" {
            return Err(Refusal::new(id, "stores to uniforms"));
        }
        self.accessed(id, store.pointer)?;
        match self.update(store).filter(|_| self.volatile_shape(id, store.pointer).is_none()) {
            Some(update) => update.write(self),
            None => self.enclose(" = ", "", |printer| printer.value(store.value)),
        }
    }

    /// Coherent and volatile memory is `volatile` at each access, since a struct that is so cannot be copied.
    fn accessed(&mut self, access: Id, pointer: Id) -> Result<()> {
        match self.volatile_shape(access, pointer) {
            Some(shape) => self.enclose("(*", ")", |printer| printer.address(pointer, "volatile ", "", shape)),
            None => self.place(pointer),
        }
    }

    #[inline]
    fn volatile_shape(&self, access: Id, pointer: Id) -> Option<Shape> {
        let is_volatile = self.module.plainly_accessed(access).is_none() && self.space(pointer) == "device";
        (is_volatile && !self.is_packed(pointer)).then(|| Shape::of(self.module, self.module.held_type(pointer)?))?
    }

    /// The address of a place, as a pointer to another type. A component has none of its own.
    pub fn address(&mut self, pointer: Id, qualifier: &str, prefix: &str, shape: Shape) -> Result<()> {
        let component = self.module.args(pointer).next_back().filter(|_| is_component(self.module, pointer));
        self.push(if component.is_some() { "((" } else { "(" });
        [qualifier, self.space(pointer), " ", prefix].into_iter().for_each(|part| self.push(part));
        self.write_shape(shape);
        self.push("*)&");
        self.place_less(self.byte_under(pointer), component.iter().len())?;
        component
            .map_or(Ok(()), |index| self.enclose(" + ", ")", |it| it.expression(index, Precedence::Multiplicative)))
    }

    /// The address space of what a pointer points to.
    pub fn space(&self, pointer: Id) -> &'static str {
        let root = self.module.root(self.byte_under(pointer));
        match self.module.storage_class(root).unwrap_or(StorageClass::Function) {
            StorageClass::Uniform if self.module[self.module[root].ty].flags.contains(Flags::CHANGING) => "device",
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => "device",
            StorageClass::Uniform | StorageClass::UniformConstant | StorageClass::PushConstant => "constant",
            StorageClass::Workgroup => "threadgroup",
            StorageClass::Output if self.entry.stage == ExecutionModel::MeshEXT => "threadgroup",
            StorageClass::TaskPayloadWorkgroupEXT => "object_data",
            _ => "thread",
        }
    }

    /// An address that is made from a number, from a place, or from another address.
    pub fn new_address(&mut self, id: Id, from: Id) -> Result<()> {
        let module = self.module;
        self.need_type(module[id].ty, id)?;
        let is_place = module[from].is_access_chain();
        if is_address(module, from) && !is_place {
            self.need_type(module[from].ty, from)?;
            if self.names.get(module[id].ty) == self.names.get(module[from].ty) {
                return self.expression(from, Precedence::Primary);
            }
        }
        self.enclose("reinterpret_cast<", ">(", |printer| printer.write_type(module[id].ty, id))?;
        self.enclose("", ")", |printer| match module.held_type(from).and_then(|ty| Shape::of(module, ty)) {
            Some(shape) if is_component(module, from) => printer.address(from, "", "", shape),
            _ if is_place => printer.enclose("&", "", |printer| printer.place(from)),
            _ if is_address(module, from) => printer.value(from),
            _ if module.is_vector(module[from].ty) => printer.enclose("as_type<ulong>(", ")", |it| it.value(from)),
            _ => printer.cast(Shape::UINT.with(Scalar::U64), from, Precedence::Any),
        })
    }

    pub fn address_bits(&mut self, id: Id, address: Id) -> Result<()> {
        let bits =
            |printer: &mut Self| printer.enclose("reinterpret_cast<ulong>(", ")", |printer| printer.value(address));
        match self.shape(id)? {
            Shape { scalar: Scalar::U64, .. } => bits(self),
            shape @ Shape { count: 1, .. } => self.convert(shape, bits),
            shape => self.enclose(&format!("as_type<{shape}>("), ")", bits),
        }
    }
}
