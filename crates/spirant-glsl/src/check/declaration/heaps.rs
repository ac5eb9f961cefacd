//! Resources that live in descriptor heaps (`GL_EXT_descriptor_heap`, `GL_EXT_structured_descriptor_heap`).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Block;
use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, Rules, Symbol};

impl Checker {
    /// Whether a member of this type, even within a struct, may carry the qualifiers of a resource.
    pub(super) fn is_heap_member_type(&self, ty: Type) -> bool {
        self.context.enabled(Ext::EXT_structured_descriptor_heap)
            && (self.tree.is_opaque(ty) || self.buffer_type(ty).is_some())
    }

    /// The qualifier that a buffer type was declared with.
    fn buffer_type(&self, ty: Type) -> Option<Qualifier> {
        let qualifier = self.tree[self.tree.struct_of(ty)?].qualifier;
        self.tree[qualifier.layout].has(LayoutFlags::BUFFER_TYPE).then_some(qualifier)
    }

    /// A member of a buffer type has that type's storage and layout.
    pub(super) fn inherit_buffer_type(&mut self, ty: Type, qualifier: &mut Qualifier) {
        if let Some(declared) = self.buffer_type(ty) {
            let mut layout = self.tree[declared.layout];
            layout.merge(&self.tree[qualifier.layout]);
            layout.flags |= LayoutFlags::DESCRIPTOR_HEAP;
            *qualifier = Qualifier {
                layout: self.tree.add_layout(&layout),
                flags: qualifier.flags | declared.flags,
                ..declared
            };
        }
    }

    pub(super) fn check_heap_member(&mut self, block: Qualifier, member: &mut Member) {
        if self.buffer_type(member.ty).is_none() {
            member.qualifier.storage = block.storage;
            let matrix = self.tree[block.layout].matrix;
            self.edit_layout(&mut member.qualifier, |layout| layout.matrix = layout.matrix.or(matrix));
        }
    }

    /// `layout(buffer_type) buffer Name { ... };`
    pub(super) fn declare_buffer_type(&mut self, at: Pos, id: StructId, has_instance: bool) {
        if has_instance {
            self.report(at, BufferTypeInstance);
        }
        self.tree[id].is_block = false;
        let name = self.tree[id].name;
        if !self.declare_name(name, Symbol::Type(Type::Struct(id))) {
            self.report(at, BlockRedefined { name });
        }
    }

    /// `layout(buffer_reference) buffer { ... }` as the type of a member of a heap block.
    pub fn inline_block_type(&mut self, mut block: Block) -> Type {
        self.context.need_extension(block.at, Ext::EXT_structured_descriptor_heap, "descriptor heap member");
        for member in &mut block.members {
            member.qualifier.storage = block.qualifier.storage;
        }
        self.lay_out_block(&mut block, Type::Void);
        let Block { at, mut qualifier, name, members } = block;
        let is_reference = self.tree[qualifier.layout].has(LayoutFlags::BUFFER_REFERENCE);
        if !is_reference {
            self.edit_layout(&mut qualifier, |layout| layout.flags |= LayoutFlags::BUFFER_TYPE);
        }
        let id = self.tree.structs.push(Struct { name, at, members, is_block: is_reference, qualifier });
        if is_reference { Type::Reference(id) } else { Type::Struct(id) }
    }
}

impl Rules<'_> {
    /// A variable in a heap is an unsized array of separate resources, and a heap block is no array.
    pub(super) fn check_heap_variable(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        if qualifier.storage.is_heap() && ty.is_array() {
            self.report(at, HeapBlockArray { name });
        }
        if !self.tree[qualifier.layout].has(LayoutFlags::DESCRIPTOR_HEAP) {
            return;
        }
        if self.tree.texture_of(ty).is_some_and(|texture| texture.kind == TextureKind::Combined) {
            self.report(at, CombinedSamplerInHeap { name });
        } else if !ty.is_array() {
            self.report(
                at,
                if self.tree.is_block(ty) { HeapBlockNotArray { name } } else { HeapVariableNotArray { name } },
            );
        }
    }
}
