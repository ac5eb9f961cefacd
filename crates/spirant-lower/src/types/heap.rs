//! The layout of a descriptor heap.
//!
//! The size of a descriptor is known only to the driver, so offsets and strides are specialization constants.
//! Plain data in a heap is packed by the scalar rules.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, Op, StorageClass, Version};
use spirant_tree::{Array, Flags, LayoutFlags, Packing, Qualifier, Scalar, Storage, StructId, Type, Variable};

use super::Setting;
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::variable::Target;

/// A type in a heap, with constants for its size and alignment.
#[derive(Clone, Copy)]
struct HeapType {
    ty: Id,
    size: Id,
    align: Id,
}

impl Lowerer<'_> {
    /// Whether a struct or block with this qualifier is a descriptor of a buffer, rather than data in the heap.
    fn is_buffer_descriptor(&self, ty: Type, qualifier: Qualifier) -> bool {
        let is_buffer = self.tree.is_block(ty) || self.tree[qualifier.layout].has(LayoutFlags::BUFFER_TYPE);
        is_buffer && self.tree.struct_of(ty).is_some() && !qualifier.storage.is_heap()
    }

    fn holds_descriptors(&self, ty: Type, qualifier: Qualifier) -> bool {
        let in_members = |of: StructId| {
            self.tree[of].members.iter().any(|member| self.holds_descriptors(member.ty, member.qualifier))
        };
        self.tree.is_opaque(ty)
            || self.is_buffer_descriptor(ty, qualifier)
            || self.tree.struct_of(ty).is_some_and(in_members)
    }

    /// The type through which a variable sees its heap.
    pub fn view_type(&mut self, view: &Variable) -> Id {
        let ty = self.heap_type(view.ty, self.setting(view.ty, view.qualifier)).ty;
        self.complete_references();
        if !self.is_wrapped_view(view) {
            return ty;
        }
        // An offset must be declared before the struct that it decorates.
        let start = self.uint(0);
        let wrapper = self.module.declare(Op::TypeStruct, Id::NONE, &[ty]);
        let name = &self.names[view.name];
        self.name(wrapper, &format!("{name}_heap"));
        self.member_name(wrapper, 0, name);
        self.module.decorate(wrapper, Decoration::Block, &[]);
        self.module.decorate_member_by_id(wrapper, 0, Decoration::OffsetIdEXT, start);
        self.decorate_memory(Target::Member(wrapper, 0), view.qualifier.flags & (Flags::READ_ONLY | Flags::WRITE_ONLY));
        wrapper
    }

    /// Images that are only read or only written sit in a block, whose member can be decorated to say so.
    pub fn is_wrapped_view(&self, view: &Variable) -> bool {
        view.qualifier.has(Flags::READ_ONLY | Flags::WRITE_ONLY) && self.tree.texture_of(view.ty).is_some()
    }

    fn heap_type(&mut self, ty: Type, setting: Setting) -> HeapType {
        let (tree, qualifier) = (self.tree, setting.qualifier);
        match ty {
            _ if !self.holds_descriptors(ty, qualifier) => {
                let extent = tree.extent(ty, Packing::Scalar, setting.is_row_major());
                let ty = self.type_in(ty, Setting { packing: Some(Packing::Scalar), ends_buffer: true, ..setting });
                HeapType { ty, size: self.uint(extent.size), align: self.uint(extent.align) }
            }
            Type::Array(array) => {
                let element = self.heap_type(tree[array].element, setting);
                let stated = tree[qualifier.layout].descriptor_stride.filter(|_| !tree[array].element.is_array());
                let stride = stated.map_or(element.size, |stride| self.uint(stride));
                let (ty, size) = if is_open(&tree[array]) {
                    (self.module.declare(Op::TypeRuntimeArray, Id::NONE, &[element.ty]), stride)
                } else {
                    let length = self.size(tree[array].length, Scalar::U32);
                    (
                        self.module.declare(Op::TypeArray, Id::NONE, &[element.ty, length]),
                        self.reckon(Op::IMul, [stride, length]),
                    )
                };
                self.module.needs_version(Version::V1_2, "OpDecorateId");
                self.module.decorate_by_id(ty, Decoration::ArrayStrideIdEXT, stride);
                HeapType { ty, size, ..element }
            }
            Type::Struct(of) if !self.is_buffer_descriptor(ty, qualifier) => self.heap_struct(of, setting),
            _ => self.descriptor(ty, setting),
        }
    }

    fn descriptor(&mut self, ty: Type, setting: Setting) -> HeapType {
        let ty = match ty {
            Type::Struct(_) => self.module.intern(Op::TypeBufferEXT, Id::NONE, &[buffer_class(setting.qualifier).0]),
            _ => self.type_in(ty, setting),
        };
        let uint = self.scalar_type(Scalar::U32);
        let size = match self.tree[setting.qualifier.layout].descriptor_size {
            Some(size) => self.uint(size),
            None => self.module.intern(Op::ConstantSizeOfEXT, uint, &[ty]),
        };
        HeapType { ty, size, align: size }
    }

    fn heap_struct(&mut self, of: StructId, setting: Setting) -> HeapType {
        let (tree, of) = (self.tree, &self.tree[of]);
        let (id, mut types) = (self.module.reserve(), Ids::new());
        let (mut end, mut align) = (self.uint(0), None);
        for (member, index) in of.members.iter().zip(0..) {
            let inner = self.member_setting(member, setting, false);
            let laid_out = self.heap_type(member.ty, inner);
            let offset = match tree[member.qualifier.layout].offset {
                Some(offset) => self.uint(offset),
                None if index == 0 => end,
                None => self.round_up(end, laid_out.align),
            };
            self.module.decorate_member_by_id(id, index, Decoration::OffsetIdEXT, offset);
            self.decorate_matrix(
                Target::Member(id, index),
                member.ty,
                Setting { packing: Some(Packing::Scalar), ..inner },
            );
            end = self.reckon(Op::IAdd, [offset, laid_out.size]);
            align = Some(align.map_or(laid_out.align, |align| self.larger(align, laid_out.align)));
            types.push(laid_out.ty);
        }
        let align = align.unwrap_or_else(|| self.uint(1));
        let size = self.round_up(end, align);
        self.module.declare_as(id, Op::TypeStruct, Id::NONE, &types);
        self.name(id, &self.names[of.name]);
        if of.members.last().is_some_and(|member| tree.array(member.ty).is_some_and(is_open)) {
            self.module.decorate(id, Decoration::Block, &[]);
        }
        HeapType { ty: id, size, align }
    }

    fn reckon(&mut self, op: Op, operands: [Id; 2]) -> Id {
        self.specialization_op(op, self.module.type_of(operands[0]), &operands)
    }

    fn round_up(&mut self, offset: Id, align: Id) -> Id {
        let excess = self.reckon(Op::UMod, [offset, align]);
        let missing = self.reckon(Op::ISub, [align, excess]);
        let padding = self.reckon(Op::UMod, [missing, align]);
        self.reckon(Op::IAdd, [offset, padding])
    }

    fn larger(&mut self, one: Id, other: Id) -> Id {
        let boolean = self.scalar_type(Scalar::Bool);
        let is_larger = self.specialization_op(Op::UGreaterThan, boolean, &[one, other]);
        self.specialization_op(Op::Select, self.module.type_of(one), &[is_larger, one, other])
    }

    /// The heap as bytes, by which an offset is applied.
    pub fn heap_bytes(&mut self) -> Id {
        self.module.capability(Capability::Int8);
        let byte = self.scalar_type(Scalar::U8);
        let bytes = self.module.intern(Op::TypeRuntimeArray, Id::NONE, &[byte]);
        self.module.decorate(bytes, Decoration::ArrayStride, &[1]);
        bytes
    }

    /// The type of a pointer to the buffer that a descriptor stands for.
    pub fn buffer_pointer_type(&mut self, ty: Type, mut qualifier: Qualifier, class: StorageClass) -> Id {
        qualifier.storage = if class == StorageClass::StorageBuffer { Storage::Buffer } else { Storage::Uniform };
        let packing = self.tree[qualifier.layout].packing;
        let block = self.type_in(ty, Setting { packing, ..self.setting(ty, qualifier) });
        self.complete_references();
        self.module.decorate(block, Decoration::Block, &[]);
        self.require_storage(self.narrow_parts(block), class, qualifier.storage, true);
        self.module.pointer_type(class, block)
    }
}

/// Whether an array was declared without a length. In a heap, its uses do not give it one.
fn is_open(array: &Array) -> bool {
    array.is_unsized() || array.implicit_length != 0
}

fn buffer_class(qualifier: Qualifier) -> StorageClass {
    if qualifier.storage == Storage::Buffer { StorageClass::StorageBuffer } else { StorageClass::Uniform }
}
