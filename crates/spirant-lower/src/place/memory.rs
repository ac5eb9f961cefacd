//! Reading and writing places.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, MemoryAccess, Op, Scope, StorageClass, Version, words};
use spirant_tree::{
    BuiltIn, Features, Flags, ModeFlags, Node, Precision, Qualifier, Scalar, Stage, Swizzle, Type, Value,
};

use super::{Place, access_flags};
use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};
use crate::problem::Problem;

impl Lowerer<'_> {
    /// The value in a place, which is that of the expression `node`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(&mut self, place: &mut Place, node: &Node) -> Id {
        let value = if place.in_memory {
            self.load_from_memory(place, node)
        } else {
            self.extract_indexed(place, node.qualifier.precision)
        };
        match node.ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..)
                if scalar != Scalar::Bool && place.lanes.is_empty() && place.lane.is_none() =>
            {
                value
            }
            _ => self.refine(value, place, node),
        }
    }

    /// Picks the components of what was loaded, and makes booleans of those that were stored as integers.
    #[inline(never)]
    fn refine(&mut self, mut value: Id, place: &Place, node: &Node) -> Id {
        if self.tree.is_unsized_array(node.ty)
            || self.tree.is_block(node.ty) && self.tree.contains(node.ty, |part| self.tree.is_unsized_array(part))
        {
            return self.fail(Problem::Inexpressible { what: "the value of a whole run-time array" });
        }
        let qualifier = node.qualifier;
        if !place.lanes.is_empty() {
            value = self.shuffle(value, &place.lanes);
            self.mark(value, qualifier);
        }
        if let Some(lane) = place.lane {
            let component = self.module.scalar_type(self.module.type_of(value));
            value = match self.specializes(&[value, lane]) {
                true => self.specialized_part(value, lane),
                false => self.module.emit(Op::VectorExtractDynamic, component, &[value, lane]),
            };
            self.mark(value, qualifier);
        }
        if self.tree.component(node.ty) == Some(Scalar::Bool) {
            let ty = self.type_id(node.ty);
            value = self.reshape(value, ty);
        }
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_from_memory(&mut self, place: &mut Place, node: &Node) -> Id {
        let pointer = self.pointer(place);
        self.mark_non_uniform(pointer, place.flags);
        let stored = if place.heap.is_some() { self.indexed_type(place) } else { self.module.pointee(pointer) };
        let value = match self.has_memory_operands() {
            true => {
                let operands =
                    self.with_access(&[pointer], place, node.ty, node.qualifier, MemoryAccess::MakePointerVisible);
                self.module.emit(Op::Load, stored, &operands)
            }
            false => self.module.emit(Op::Load, stored, &[pointer]),
        };
        self.mark(value, node.qualifier)
    }

    /// Follows the indices of a place that is not in memory.
    #[inline(never)]
    fn extract_indexed(&mut self, place: &mut Place, precision: Precision) -> Id {
        self.index_single_lane(place);
        if place.indices.is_empty() {
            return place.base;
        }
        let ty = self.indexed_type(place);
        let mut literals = Words::of(&[place.base]);
        literals.extend(place.indices.iter().map_while(|&index| self.module.constant_word(index)));
        let value = if literals.len() > place.indices.len() {
            self.op_on(&[place.base], Op::CompositeExtract, ty, &literals)
        } else if self.specializes(&[place.base]) && self.specializes(&place.indices) {
            place.indices.iter().fold(place.base, |whole, &index| self.specialized_part(whole, index))
        } else if matches!(self.module.type_op(place.base), Op::TypeVector | Op::TypeVectorIdEXT) {
            self.module.emit(Op::VectorExtractDynamic, ty, &[place.base, place.indices[0]])
        } else {
            self.spill(place);
            let pointer = self.pointer(place);
            self.module.emit(Op::Load, self.module.pointee(pointer), &[pointer])
        };
        self.relax(value, precision)
    }

    /// Moves a value to memory, since only memory can be indexed at run time.
    #[inline(never)]
    fn spill(&mut self, place: &mut Place) {
        let (value, ty) = (place.base, self.module.type_of(place.base));
        if self.since(Version::V1_4) && self.module.is_constant(value) {
            place.base = self.module.local(ty, Some(value));
            self.name(place.base, "indexable");
            self.module.decorate(place.base, Decoration::NonWritable, &[]);
        } else {
            place.base = self.temporary(ty, Precision::None, Some("indexable"));
            self.module.emit_void(Op::Store, &[place.base, value]);
        }
        place.in_memory = true;
    }

    /// Makes a swizzle of one component the last index.
    #[inline(always)]
    fn index_single_lane(&mut self, place: &mut Place) {
        if let [lane] = *place.lanes {
            place.indices.push(self.index_number(Value::uint(lane.into())));
            place.lanes = Swizzle::default();
        }
    }

    /// A pointer to a place. Where several components are picked, it points to their whole vector.
    #[inline(always)]
    pub fn pointer(&mut self, place: &mut Place) -> Id {
        if let Some(chain) = place.chain {
            return chain;
        }
        let is_whole =
            place.indices.is_empty() && place.lanes.len() != 1 && place.lane.is_none() && place.heap.is_none();
        if is_whole && place.in_memory { place.base } else { self.access_chain(place) }
    }

    #[inline(never)]
    fn access_chain(&mut self, place: &mut Place) -> Id {
        if !place.in_memory {
            self.spill(place);
        }
        self.index_single_lane(place);
        if let Some(mut lane) = place.lane.take() {
            if !place.lanes.is_empty() {
                lane = self.unswizzle(std::mem::take(&mut place.lanes), lane);
            }
            place.indices.push(lane);
        }
        if place.heap.is_some() {
            self.leave_heap(place);
        }
        if place.indices.is_empty() || place.chain.is_some() {
            return place.chain.unwrap_or(place.base);
        }
        let ty = self.module.pointer_type(self.module.storage_class(place.base), self.indexed_type(place));
        *place.chain.insert(self.module.access_chain(ty, place.base, &place.indices))
    }

    /// Which component of the whole vector is number `lane` of the swizzle.
    #[inline(never)]
    fn unswizzle(&mut self, lanes: Swizzle, lane: Id) -> Id {
        let numbers: Ids = lanes.iter().map(|&number| self.uint(number.into())).collect();
        let table_type = self.type_id(Type::Vector(Scalar::U32, lanes.len() as u8));
        let table = self.composite_constant(table_type, &numbers);
        let uint = self.scalar_type(Scalar::U32);
        self.module.emit(Op::VectorExtractDynamic, uint, &[table, lane])
    }

    /// Writes a value that has exactly the type of the place.
    pub(super) fn write(&mut self, place: &mut Place, ty: Type, qualifier: Qualifier, mut value: Id) {
        let is_swizzled = place.lanes.len() > 1 && place.lane.is_none();
        if is_swizzled && self.writes_lanes_apart(place) {
            return self.write_lanes(place, ty, qualifier, value);
        }
        let pointer = self.pointer(place);
        self.mark_non_uniform(pointer, place.flags);
        if is_swizzled {
            value = self.merge_lanes(place, pointer, value);
        }
        if self.has_memory_operands() {
            let operands =
                self.with_access(&[pointer, value], place, ty, qualifier, MemoryAccess::MakePointerAvailable);
            return self.module.emit_void(Op::Store, &operands);
        }
        self.module.emit_void(Op::Store, &[pointer, value]);
    }

    #[inline(never)]
    fn write_lanes(&mut self, place: &mut Place, ty: Type, qualifier: Qualifier, value: Id) {
        let (lanes, depth, chain) = (place.lanes, place.indices.len(), place.chain);
        let heap = place.heap.is_some().then(|| place.clone());
        for (&lane, index) in lanes.iter().zip(0..) {
            (place.lanes, place.chain) = (Swizzle::of(lane), None);
            self.pointer(place);
            let value = self.extract(value, index);
            self.write(place, ty, qualifier, value);
            place.indices.truncate(depth);
            heap.iter().for_each(|whole| place.clone_from(whole));
        }
        (place.lanes, place.chain) = (lanes, chain);
    }

    /// Other invocations may own the components that are not written, and a mesh's outputs cannot be read.
    fn writes_lanes_apart(&self, place: &Place) -> bool {
        let is_mesh = self.shader.stage == Stage::Mesh && self.has_feature(Features::MESH_SHADER);
        self.module.part_count(self.indexed_type(place)) != place.lanes.len() as u32
            || is_mesh && self.module.storage_class(place.base) == StorageClass::Output
    }

    /// The vector behind `pointer` with each of its components replaced by one of `value`.
    #[inline(never)]
    fn merge_lanes(&mut self, place: &Place, pointer: Id, value: Id) -> Id {
        let ty = self.module.pointee(pointer);
        let mut operands = Words::of(&[pointer]);
        self.push_physical_access(&mut operands, place);
        let old = self.module.emit(Op::Load, ty, &operands);
        let size = place.lanes.len();
        let mut operands = words![old, value, 0u32, 0u32, 0u32, 0u32];
        for (index, &lane) in place.lanes.iter().enumerate() {
            operands[2 + usize::from(lane)] = (size + index) as u32;
        }
        self.module.emit(Op::VectorShuffle, ty, &operands[..2 + size])
    }

    fn push_physical_access(&self, operands: &mut Words, place: &Place) {
        if let Some(alignment) = self.physical_alignment(place, 0) {
            operands.extend([MemoryAccess::Aligned.0, alignment]);
        }
    }

    #[inline(always)]
    fn has_memory_operands(&self) -> bool {
        self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL | ModeFlags::PHYSICAL_ADDRESSES)
    }

    /// The operands of a load or store with its memory operands after them; `direction` is what makes it coherent.
    #[inline(never)]
    fn with_access(
        &mut self,
        ids: &[Id],
        place: &Place,
        ty: Type,
        qualifier: Qualifier,
        direction: MemoryAccess,
    ) -> Words {
        let mut operands = Words::of(ids);
        let flags = place.flags | access_flags(qualifier);
        let mut access = MemoryAccess::None;
        if self.tree.texture_of(ty).is_none() {
            access = self.memory_access(flags, self.module.storage_class(place.base), direction);
        }
        if qualifier.built_in == Some(BuiltIn::HelperInvocation)
            && self.since(Version::V1_6)
            && self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL)
        {
            access |= MemoryAccess::Volatile;
        }
        let scope = self.memory_scope(flags).filter(|_| access.contains(direction));
        let alignment = self.physical_alignment(place, if self.tree.innermost(ty).is_reference() { 8 } else { 0 });
        if alignment.is_some() {
            access |= MemoryAccess::Aligned;
        }
        if !access.is_empty() {
            operands.push(access.0);
            operands.extend(alignment);
            operands.extend(scope.map(|scope| self.uint(scope.0)));
        }
        operands
    }

    /// The operands that the Vulkan memory model asks of an access with these qualifiers.
    pub fn memory_access(&self, flags: Flags, class: StorageClass, direction: MemoryAccess) -> MemoryAccess {
        let is_shared = matches!(
            class,
            StorageClass::Uniform
                | StorageClass::Workgroup
                | StorageClass::StorageBuffer
                | StorageClass::PhysicalStorageBuffer
        );
        let coherent = is_shared && flags.intersects(Flags::ANY_COHERENT | Flags::VOLATILE);
        let bits = [
            (coherent, direction),
            (coherent || is_shared && flags.contains(Flags::NON_PRIVATE), MemoryAccess::NonPrivatePointer),
            (flags.contains(Flags::VOLATILE), MemoryAccess::Volatile),
            (flags.contains(Flags::NON_TEMPORAL), MemoryAccess::Nontemporal),
        ];
        let applies = |&(applies, _): &(bool, _)| applies && self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL);
        bits.into_iter().filter(applies).fold(MemoryAccess::None, |all, (_, bit)| all | bit)
    }

    /// The invocations that an access with these qualifiers is coherent with.
    pub fn memory_scope(&mut self, flags: Flags) -> Option<Scope> {
        let has_model = self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL);
        let scopes = [
            (Flags::COHERENT | Flags::VOLATILE, if has_model { Scope::QueueFamily } else { Scope::Device }),
            (Flags::DEVICE_COHERENT, Scope::Device),
            (Flags::QUEUE_FAMILY_COHERENT, Scope::QueueFamily),
            (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
            (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
            (Flags::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
        ];
        let (_, scope) = scopes.into_iter().find(|&(qualifiers, _)| flags.intersects(qualifiers))?;
        if has_model && scope == Scope::Device {
            self.module.capability(Capability::VulkanMemoryModelDeviceScope);
        }
        Some(scope)
    }

    /// Makes later accesses declare only the alignment that the offsets on the path give.
    pub fn forget_alignment(&self, place: &mut Place) {
        place.alignment_bound = self.known_alignment(place);
        place.alignment = 0;
    }
}
