//! Access paths such as `a.b[i].xy`.
//!
//! A [`Place`] gathers the steps of a path without emitting them, since the instructions depend on what is done with
//! it in the end: a whole path becomes one access chain or one extraction.

mod alignment;
mod copy;
mod heap;
mod memory;

use smallvec::SmallVec;
use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Op};
use spirant_tree::{
    Dim, Flags, ModeFlags, Node, NodeId, NodeKind, Precision, Qualifier, Scalar, Storage, Swizzle, TextureKind, Type,
    Value, VariableId,
};

use self::heap::{HeapPath, Heaps};
use crate::lowerer::Lowerer;

#[derive(Default)]
pub(crate) struct Places {
    /// The steps that the paths being lowered have yet to take, innermost last.
    steps: Vec<NodeId>,
    heaps: Heaps,
}

impl Places {
    /// The variables of the descriptor heaps that are in use.
    pub fn heaps(&self) -> impl Iterator<Item = Id> {
        self.heaps.variables.into_iter().flatten()
    }
}

/// A part of a variable or of a value.
#[derive(Clone)]
pub(crate) struct Place {
    /// A pointer if `in_memory`, and otherwise a value.
    pub base: Id,
    pub in_memory: bool,
    pub indices: SmallVec<[Id; 4]>,
    /// The components that are picked from the vector that `indices` lead to; empty for all of them, in order.
    pub lanes: Swizzle,
    /// A component, of what `lanes` leave, that is picked at run time.
    pub lane: Option<Id>,
    /// The memory qualifiers of everything on the path, and whether the path is non-uniform.
    pub flags: Flags,
    /// Its lowest set bit is the alignment of the base in physical storage.
    pub alignment: u32,
    /// Where `alignment` has been forgotten, what is known of it all the same.
    alignment_bound: u32,
    heap: Option<Box<HeapPath>>,
    /// The access chain, once there is one.
    chain: Option<Id>,
}

impl Place {
    #[inline]
    pub fn of_value(value: Id) -> Self {
        Self {
            base: value,
            in_memory: false,
            indices: SmallVec::new(),
            lanes: Swizzle::default(),
            lane: None,
            flags: Flags::empty(),
            alignment: 0,
            alignment_bound: 0,
            heap: None,
            chain: None,
        }
    }

    #[inline]
    pub fn behind(pointer: Id) -> Self {
        Self { in_memory: true, ..Self::of_value(pointer) }
    }

    /// Picks components from the `size` that the place has now.
    #[inline(always)]
    fn pick(&mut self, picked: Swizzle, size: u32) {
        let lanes = self.lanes.then(picked);
        self.lanes = if lanes.is_identity(size) { Swizzle::default() } else { lanes };
    }
}

/// The qualifiers that bear on how memory is accessed.
pub(crate) fn access_flags(qualifier: Qualifier) -> Flags {
    let shared = if qualifier.storage == Storage::Shared { Flags::WORKGROUP_COHERENT } else { Flags::empty() };
    qualifier.flags & (Flags::MEMORY | Flags::NON_UNIFORM) | shared
}

impl Lowerer<'_> {
    /// Evaluates an expression, but not the last step: reading the part that it names.
    #[inline(always)]
    pub fn place(&mut self, node: NodeId) -> Place {
        let mut place = Place::of_value(Id::NONE);
        self.reach(&mut place, &self.tree[node], node);
        place
    }

    /// Makes an empty place that of `node`. A place is too large to be moved about.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reach(&mut self, place: &mut Place, node: &Node, id: NodeId) {
        match node.kind {
            NodeKind::Variable(variable) => self.reach_variable(place, node, variable),
            NodeKind::Index { .. } | NodeKind::Member { .. } | NodeKind::Swizzle { .. } => self.reach_part(place, node),
            _ => self.reach_result(place, node, id),
        }
    }

    #[inline(never)]
    fn reach_result(&mut self, place: &mut Place, node: &Node, id: NodeId) {
        self.locate_node(node);
        match node.kind {
            NodeKind::Select { .. } => *place = self.select(id),
            NodeKind::Comma(..) => *place = self.sequence(id),
            _ => place.base = self.value(id),
        }
    }

    #[inline(never)]
    fn reach_part(&mut self, place: &mut Place, last: &Node) {
        let (tree, outer) = (self.tree, self.places.steps.len());
        let mut base = last;
        while let Some(id) = base.kind.access_base() {
            base = &tree[id];
            match base.kind.access_base() {
                Some(_) => self.places.steps.push(id),
                None => self.reach(place, base, id),
            }
        }
        loop {
            let is_last = self.places.steps.len() == outer;
            let part = self.places.steps.pop_if(|_| !is_last).map_or(last, |id| &tree[id]);
            self.step(place, base, part);
            if is_last {
                return;
            }
            base = part;
        }
    }

    #[inline(always)]
    fn reach_variable(&mut self, place: &mut Place, node: &Node, id: VariableId) {
        self.locate(node.at);
        match self.variables.id(id) {
            declared if self.module.op_of(declared) == Op::Variable && node.qualifier.built_in.is_none() => {
                (place.base, place.in_memory) = (declared, true);
            }
            _ => self.reach_any_variable(place, id, node.qualifier.precision),
        }
    }

    /// The same for a variable that is new, or that may be more than a pointer.
    #[inline(never)]
    fn reach_any_variable(&mut self, place: &mut Place, id: VariableId, precision: Precision) {
        let variable = &self.tree[id];
        if self.is_heap_view(variable) {
            return *place = self.heap_place(id);
        }
        let is_new = self.variables.id(id).is_none();
        let declared = self.variable(id);
        // A variable without a precision takes the one that its first use is given.
        if is_new && variable.qualifier.precision == Precision::None {
            self.relax(declared, precision);
        }
        place.base = self.reshaped_input(variable, declared).unwrap_or(declared);
        match self.module.op_of(place.base) {
            Op::FunctionParameter if self.module.type_op(declared) == Op::TypeUntypedPointerKHR => {
                *place = Place::in_heap(declared, id, self.qualified_type(variable.ty, variable.qualifier));
            }
            Op::FunctionParameter if !self.is_passed_by_value(variable) => {
                place.in_memory = true;
                place.indices.extend(self.functions.indices_of(id));
            }
            op => place.in_memory = op == Op::Variable,
        }
    }

    /// Goes from the place of `base` to that of `part`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, place: &mut Place, base: &Node, part: &Node) {
        match part.kind {
            NodeKind::Swizzle { lanes, .. } => {
                self.pick_lanes(place, base.ty, lanes);
                place.flags |= base.qualifier.flags & Flags::NON_UNIFORM;
            }
            NodeKind::Member { index, .. } => self.enter_member(place, base, index),
            NodeKind::Index { index, .. } => match self.tree.scalar_constant(index) {
                Some(lane) if base.ty.is_vector() || base.ty.is_scalar() => {
                    self.pick_lanes(place, base.ty, Swizzle::of(lane.as_u64() as u8));
                }
                Some(number) => {
                    place.indices.push(self.constant_index(number));
                }
                None => {
                    self.enter_element(place, base, index);
                    place.flags |= self.tree[index].qualifier.flags & Flags::NON_UNIFORM;
                }
            },
            _ => {}
        }
        place.flags |= access_flags(base.qualifier) - Flags::NON_UNIFORM;
        place.alignment |= match base.ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar.bytes(),
            other => self.promised_alignment(other),
        };
    }

    #[inline(always)]
    fn pick_lanes(&mut self, place: &mut Place, from: Type, lanes: Swizzle) {
        let size = if place.lanes.is_empty() {
            self.element_count(from)
        } else {
            self.module.part_count(self.indexed_type(place))
        };
        place.pick(lanes, size);
    }

    /// The alignment of what a reference, or an array of references, points to; 0 for other types.
    fn promised_alignment(&self, ty: Type) -> u32 {
        if let Type::Reference(block) = self.tree.innermost(ty) { self.tree.reference_align(block) } else { 0 }
    }

    /// Follows the reference or the buffer descriptor that is in `place`, if `base` is one.
    pub fn dereference(&mut self, place: &mut Place, base: &Node) {
        if let Type::Reference(block) = base.ty {
            *place = Place::behind(self.load(place, base));
            place.flags = access_flags(self.tree[block].qualifier);
        } else if place.heap.is_some() {
            self.enter_buffer(place, base);
        }
    }

    #[inline(never)]
    fn enter_member(&mut self, place: &mut Place, base: &Node, index: u32) {
        let (Type::Struct(of) | Type::Reference(of)) = base.ty else { return };
        let of = &self.tree[of];
        self.dereference(place, base);
        if let Some(built_in) = of.members[index as usize].qualifier.built_in {
            self.use_built_in_member(built_in);
        }
        place.indices.push(self.constant_index(Value::uint(self.member_number(of, index))));
    }

    /// Constant indices are signed, whatever their type in the source.
    #[inline]
    fn constant_index(&mut self, index: Value) -> Id {
        let is_promoted = index.scalar() == Scalar::U32 && self.has_mode(ModeFlags::PROMOTE_UINT32_INDICES);
        let is_wide = is_promoted || index.scalar().bits() == 64;
        self.index_number(index.convert(if is_wide { Scalar::I64 } else { Scalar::I32 }))
    }

    #[inline(never)]
    fn enter_element(&mut self, place: &mut Place, base: &Node, index: NodeId) {
        let mut number = self.value(index);
        self.require_dynamic_indexing(base, self.tree[index].qualifier.has(Flags::NON_UNIFORM));
        // SPIR-V takes an index as signed.
        if matches!(self.tree[index].ty, Type::Scalar(Scalar::U8 | Scalar::U16)) {
            let uint = self.scalar_type(Scalar::U32);
            number = self.op(Op::UConvert, uint, &[number]);
        }
        if base.ty.is_vector() {
            place.lane = Some(number);
            return;
        }
        if self.has_mode(ModeFlags::PROMOTE_UINT32_INDICES) && self.tree[index].ty == Type::UINT {
            let wide = self.scalar_type(Scalar::U64);
            number = self.op(Op::UConvert, wide, &[number]);
        }
        // An index such as `i = -1` is a constant only now. Out of range, it is undefined, but as a constant invalid.
        let end = Some(self.element_count(base.ty)).filter(|&count| count > 0).unwrap_or(1 << 31);
        if self.module.constant_word(number).is_some()
            && !matches!(*self.module.operands(number), [word] | [word, 0] if word < end)
        {
            number = self.module.emit(Op::CopyObject, self.module.type_of(number), &[number]);
        }
        place.indices.push(number);
    }

    /// Declares what it takes to index an array of resources by something other than a constant.
    #[rustfmt::skip]
    fn require_dynamic_indexing(&mut self, array: &Node, non_uniform: bool) {
        use {Capability as C, TextureKind::*};
        let (if_uniform, if_not) = match self.tree.innermost(array.ty) {
            Type::Texture(texture) => match (texture.kind, texture.dim) {
                (Subpass, _) => (Some(C::InputAttachmentArrayDynamicIndexing), C::InputAttachmentArrayNonUniformIndexing),
                (Image, Dim::Buffer) => (Some(C::StorageTexelBufferArrayDynamicIndexing), C::StorageTexelBufferArrayNonUniformIndexing),
                (_, Dim::Buffer) => (Some(C::UniformTexelBufferArrayDynamicIndexing), C::UniformTexelBufferArrayNonUniformIndexing),
                (Image, _) => (None, C::StorageImageArrayNonUniformIndexing),
                (Combined | Separate, _) => (None, C::SampledImageArrayNonUniformIndexing),
                (Sampler | Attachment, _) => return,
            },
            Type::Struct(of) if self.tree[of].is_block => match array.qualifier.storage {
                Storage::Buffer => (None, C::StorageBufferArrayNonUniformIndexing),
                Storage::Uniform => (None, C::UniformBufferArrayNonUniformIndexing),
                _ => return,
            },
            _ => return,
        };
        if let Some(capability) = if non_uniform { Some(if_not) } else { if_uniform } {
            self.require_descriptor_indexing(capability);
        }
    }

    /// The type that the indices of a place lead to, before components are picked.
    #[inline(always)]
    pub fn indexed_type(&self, place: &Place) -> Id {
        let base = match &place.heap {
            Some(path) => self.heap_root_type(path),
            None if place.in_memory => self.module.pointee(place.base),
            None => self.module.type_of(place.base),
        };
        place.indices.iter().fold(base, |ty, &index| self.module.indexed_type(ty, index))
    }
}
