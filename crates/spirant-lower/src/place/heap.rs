//! Paths that start in a descriptor heap.
//!
//! A variable that lives in a heap has no declaration of its own: it is a type through which the heap is seen. A path
//! goes through that type to plain data or to a descriptor, and from a buffer's descriptor on into the buffer.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_spirv::build::Id;
use spirant_spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};
use spirant_tree::{Flags, LayoutFlags, Node, Storage, TextureKind, Variable, VariableId};

use super::Place;
use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::variable::Target;

#[derive(Default)]
pub(super) struct Heaps {
    /// The heaps of resources and of samplers, once they are declared.
    pub variables: [Option<Id>; 2],
    /// For each view, the last block that applied its offset, and the result.
    starts: HashMap<VariableId, (Id, Id)>,
}

#[derive(Clone)]
pub(super) struct HeapPath {
    view: VariableId,
    ty: Id,
    buffer: Option<Buffer>,
}

/// The buffer that a path has entered.
#[derive(Clone)]
struct Buffer {
    /// The way through the view to its descriptor.
    indices: SmallVec<[Id; 4]>,
    pointer_type: Id,
    flags: Flags,
}

impl Place {
    /// What an untyped pointer points to, seen as the variable `view` of type `ty`.
    pub(super) fn in_heap(pointer: Id, view: VariableId, ty: Id) -> Self {
        Self { heap: Some(Box::new(HeapPath { view, ty, buffer: None })), ..Self::behind(pointer) }
    }
}

impl Lowerer<'_> {
    #[inline]
    pub fn is_heap_view(&self, variable: &Variable) -> bool {
        variable.qualifier.storage.is_heap() || self.tree[variable.qualifier.layout].has(LayoutFlags::DESCRIPTOR_HEAP)
    }

    /// Declares the heap that a variable is a view of.
    pub fn heap_variable(&mut self, view: &Variable) -> Id {
        let is_sampler = self.tree.texture_of(view.ty).is_some_and(|texture| texture.kind == TextureKind::Sampler);
        let (slot, name, built_in) = match is_sampler || view.qualifier.storage == Storage::SamplerHeap {
            false => (0, "resource_heap", BuiltIn::ResourceHeapEXT),
            true => (1, "sampler_heap", BuiltIn::SamplerHeapEXT),
        };
        if let Some(heap) = self.places.heaps.variables[slot] {
            return heap;
        }
        self.require(Capability::DescriptorHeapEXT, "SPV_EXT_descriptor_heap");
        self.require(Capability::UntypedPointersKHR, "SPV_KHR_untyped_pointers");
        let class = StorageClass::UniformConstant.0;
        let ty = self.module.intern(Op::TypeUntypedPointerKHR, Id::NONE, &[class]);
        let heap = self.module.declare(Op::UntypedVariableKHR, ty, &[class]);
        self.name(heap, name);
        self.module.decorate(heap, Decoration::BuiltIn, &[built_in.0]);
        *self.places.heaps.variables[slot].insert(heap)
    }

    pub(super) fn heap_place(&mut self, view: VariableId) -> Place {
        let variable = &self.tree[view];
        if self.variables.id(view).is_none() {
            let declared = self.view_type(variable);
            self.variables.bind(view, declared);
        }
        let mut place = Place::in_heap(self.heap_variable(variable), view, self.variables.id(view));
        if self.is_wrapped_view(variable) {
            place.indices.push(self.int(0));
        }
        place
    }

    /// The type that the indices of a path start from.
    pub(super) fn heap_root_type(&self, path: &HeapPath) -> Id {
        path.buffer.as_ref().map_or(path.ty, |buffer| self.module.operand_id(buffer.pointer_type, 1))
    }

    /// Goes on into a buffer, if the place is the descriptor of one.
    pub(super) fn enter_buffer(&mut self, place: &mut Place, buffer: &Node) {
        let descriptor = self.indexed_type(place);
        if self.module.op_of(descriptor) == Op::TypeBufferEXT
            && let Some(path) = &mut place.heap
        {
            let class = StorageClass(self.module.operand(descriptor, 0));
            let pointer_type = self.buffer_pointer_type(buffer.ty, buffer.qualifier, class);
            let indices = std::mem::take(&mut place.indices);
            path.buffer = Some(Buffer { indices, pointer_type, flags: buffer.qualifier.flags });
        }
    }

    /// Emits the part of a path that is in the heap. That is all of it, or else the buffer becomes the place's base.
    pub(super) fn leave_heap(&mut self, place: &mut Place) {
        let Some(path) = place.heap.take() else { return };
        let start = self.view_start(path.view, place.base);
        let indices = path.buffer.as_ref().map_or(&place.indices, |buffer| &buffer.indices);
        let operands: Ids = [path.ty, start].into_iter().chain(indices.iter().copied()).collect();
        let pointer = self.module.emit(Op::UntypedAccessChainKHR, self.module.type_of(start), &operands);
        let Some(buffer) = &path.buffer else {
            (place.chain, place.heap) = (Some(pointer), Some(path));
            return;
        };
        place.base = self.module.emit(Op::BufferPointerEXT, buffer.pointer_type, &[pointer]);
        self.decorate_memory(Target::Id(place.base), buffer.flags & (Flags::READ_ONLY | Flags::WRITE_ONLY));
    }

    fn view_start(&mut self, view: VariableId, heap: Id) -> Id {
        let Some(offset) = self.tree[self.tree[view].qualifier.layout].heap_offset else { return heap };
        let block = self.module.current_block();
        if let Some(&(_, start)) = self.places.heaps.starts.get(&view).filter(|&&(known, _)| known == block) {
            return start;
        }
        let offset = match self.tree.scalar_constant(offset) {
            Some(bytes) => self.uint(bytes.as_u64() as u32),
            None => self.value(offset),
        };
        let bytes = self.heap_bytes();
        let start = self.module.emit(Op::UntypedAccessChainKHR, self.module.type_of(heap), &[bytes, heap, offset]);
        self.places.heaps.starts.insert(view, (block, start));
        start
    }
}
