//! Finds types that a target lays out as the module's decorations say.

use hashbrown::{HashMap, HashSet};
use spirant_ir::{Attribute, Draft, Id, MatrixLayout, Module, Section, Table, Type};
use spirant_spirv::{Op, StorageClass};

use super::{Extent, LayoutRules, Layouts, Role, holds_matrices, transposed_type};

/// That of the widest vector of the widest scalar.
const MOST_ALIGNED: u32 = 32;
/// No sum or product of sizes below this overflows when it is rounded up.
const LARGEST: u32 = 1 << 31;

/// A type, and what its place asks of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Request {
    ty: Id,
    matrix_stride: Option<u32>,
    is_row_major: bool,
    granule: u32,
    most_align: u32,
    /// A struct is padded to this.
    least_size: u32,
}

pub(super) struct Planner {
    rules: LayoutRules,
    pub layouts: Layouts,
    /// The members that hold the transposes of their matrices.
    pub transposed: HashSet<(Id, u32)>,
    /// By what they hold, and their size.
    pub wrappers: HashMap<(Id, u32), Id>,
    packed: HashMap<Id, Id>,
    answers: HashMap<Request, Option<Id>>,
}

/// The most that something at a multiple of `bytes` can be aligned to.
fn alignment_of(bytes: u32) -> u32 {
    1 << (bytes | MOST_ALIGNED).trailing_zeros()
}

impl Planner {
    pub fn new(module: &Module, rules: LayoutRules) -> Self {
        Self {
            rules,
            layouts: Layouts { extents: Table::new(module), roles: Table::new(module), unstated: Vec::new() },
            transposed: HashSet::new(),
            wrappers: HashMap::new(),
            packed: HashMap::new(),
            answers: HashMap::new(),
        }
    }

    /// The type in memory of a block, or of arrays of blocks. `align` is that of its start, if it may be less than any.
    pub fn block(&mut self, module: &mut Module, ty: Id, granule: u32, align: Option<u32>) -> Option<Id> {
        let most_align = alignment_of(align.unwrap_or(0));
        self.state(module, Request { ty, matrix_stride: None, is_row_major: false, granule, most_align, least_size: 0 })
    }

    /// The least changed type that is aligned no more than the request allows, and takes no more than `room`.
    fn fit(&mut self, module: &mut Module, request: Request, room: u32) -> Option<Id> {
        let mut alignments = std::iter::successors(Some(MOST_ALIGNED), |&align| (align > 1).then_some(align / 2));
        alignments.find_map(|most_align| {
            let stored = self.state(module, Request { most_align, ..request })?;
            let Extent { size, align } = self.layouts.extents[stored];
            (align <= request.most_align && size <= room).then_some(stored)
        })
    }

    fn state(&mut self, module: &mut Module, request: Request) -> Option<Id> {
        if let Some(&answer) = self.answers.get(&request) {
            return answer;
        }
        let answer = self.work_out(module, request);
        let answer = answer.filter(|(_, extent)| extent.align <= request.most_align && extent.size < LARGEST);
        let answer = answer.map(|(stored, extent)| self.record(stored, extent));
        self.answers.insert(request, answer);
        answer
    }

    fn record(&mut self, stored: Id, extent: Extent) -> Id {
        self.layouts.extents[stored] = extent;
        stored
    }

    fn work_out(&mut self, module: &mut Module, request: Request) -> Option<(Id, Extent)> {
        let ty = request.ty;
        let scalar = |bytes| Some((ty, Extent { size: bytes, align: bytes }));
        match module.ty(ty) {
            Type::Int { width: width @ 8.., .. } | Type::Float { width: width @ 8.., .. } => scalar(width / 8),
            Type::Pointer { class: StorageClass::PhysicalStorageBuffer, .. } => scalar(8),
            Type::Vector { component, count: count @ ..=4 } => self.vector(module, request, component, count),
            Type::Matrix { .. } if request.is_row_major => {
                let ty = transposed_type(module, ty)?;
                self.work_out(module, Request { ty, is_row_major: false, ..request })
            }
            Type::Matrix { column, count } => self.matrix(module, request, column, count),
            Type::Array { element, .. } | Type::RuntimeArray { element } => self.array(module, request, element),
            Type::Struct { .. } => self.structure(module, request),
            _ => None,
        }
    }

    fn vector(&mut self, module: &mut Module, request: Request, component: Id, count: u32) -> Option<(Id, Extent)> {
        let scalar = self.state(module, Request { ty: component, ..request })?;
        let bytes = self.layouts.extents[scalar].size;
        let align = bytes * count.next_power_of_two();
        if align <= request.most_align {
            let size = if self.rules.pads_three_components { align } else { bytes * count };
            return Some((request.ty, Extent { size, align }));
        }
        if !self.rules.has_packed_vectors {
            return self.new_array(module, Request { ty: component, ..request }, count, bytes);
        }
        let packed = *self.packed.entry(request.ty).or_insert_with(|| module.duplicate(request.ty));
        self.layouts.roles[packed] = Role::Packed;
        Some((packed, Extent { size: bytes * count, align: bytes }))
    }

    fn matrix(&mut self, module: &mut Module, request: Request, column: Id, count: u32) -> Option<(Id, Extent)> {
        let stride = request.matrix_stride?;
        let columns = Request { ty: column, ..request };
        let plain = self.state(module, columns).filter(|&stored| stored == column);
        match plain.map(|column| self.layouts.extents[column]).filter(|extent| extent.stride() == stride) {
            Some(Extent { align, .. }) => Some((request.ty, Extent { size: stride * count, align })),
            None => self.new_array(module, columns, count, stride),
        }
    }

    fn new_array(&mut self, module: &mut Module, elements: Request, count: u32, stride: u32) -> Option<(Id, Extent)> {
        let element = self.element(module, elements, stride)?;
        let length = module.uint(count);
        let extent = Extent { size: stride.checked_mul(count)?, align: self.layouts.extents[element].align };
        Some((module.strided_array_type(element, Some(length), stride), extent))
    }

    fn array(&mut self, module: &mut Module, request: Request, element: Id) -> Option<(Id, Extent)> {
        let elements = Request { ty: element, least_size: 0, ..request };
        // An array of blocks has no stride.
        let stride = module.array_stride(request.ty);
        let stored = match stride {
            Some(stride) => self.element(module, elements, stride)?,
            None => self.state(module, elements)?,
        };
        let size = stride.unwrap_or(0).checked_mul(module.element_count(request.ty).unwrap_or(1))?;
        let extent = Extent { size, align: self.layouts.extents[stored].align };
        if stored == element {
            return Some((request.ty, extent));
        }
        let array = module.duplicate(request.ty);
        module.replace_arg(array, element, stored);
        module.append(Section::Globals, array);
        Some((array, extent))
    }

    /// A type whose own stride is `stride`.
    fn element(&mut self, module: &mut Module, request: Request, stride: u32) -> Option<Id> {
        if !stride.is_multiple_of(request.granule) {
            return None;
        }
        let request = Request { most_align: request.most_align.min(alignment_of(stride)), least_size: 0, ..request };
        let stored = self.fit(module, request, stride)?;
        let extent = self.layouts.extents[stored];
        if extent.stride() == stride {
            return Some(stored);
        }
        if module[request.ty].op == Op::TypeStruct {
            return self.fit(module, Request { least_size: stride, ..request }, stride);
        }
        let wrapper = *self.wrappers.entry((stored, stride)).or_insert_with(|| {
            let wrapper = module.create(Id::NONE, Draft::new(Op::TypeStruct, [stored]));
            module.decorate_member(wrapper, 0, Attribute::Offset(0));
            module.append(Section::Globals, wrapper);
            wrapper
        });
        self.layouts.roles[wrapper] = Role::Wrapper;
        Some(self.record(wrapper, Extent { size: stride, ..extent }))
    }

    fn structure(&mut self, module: &mut Module, request: Request) -> Option<(Id, Extent)> {
        let place = |(index, member): (usize, &spirant_ir::Member<'_>)| {
            let matrix = if holds_matrices(module, member.ty) { member.matrix } else { MatrixLayout::default() };
            Some((member.offset?, index, member.ty, matrix))
        };
        let mut members: Vec<_> = module.members(request.ty)?.iter().enumerate().map(place).collect::<Option<_>>()?;
        let mut is_changed = !members.is_sorted_by_key(|member| member.0) || members.first()?.0 > 0;
        members.sort_by_key(|member| member.0);

        let mut types = vec![Id::NONE; members.len()];
        let mut whole = Extent { size: 0, align: 1 };
        for (position, &(offset, index, ty, matrix)) in members.iter().enumerate() {
            let room = members.get(position + 1).map_or(LARGEST, |next| next.0).checked_sub(offset)?;
            let most_align = request.most_align.min(alignment_of(offset));
            let MatrixLayout { stride: matrix_stride, is_row_major } = matrix;
            let member = Request { ty, matrix_stride, is_row_major, most_align, least_size: 0, ..request };
            let stored = self.fit(module, member, room)?;
            let Extent { size, align } = self.layouts.extents[stored];
            let is_aggregate = matches!(module[stored].op, Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray);
            let is_granular = offset.is_multiple_of(request.granule) && size.next_multiple_of(request.granule) <= room;
            if is_aggregate && !is_granular {
                return None;
            }
            types[index] = stored;
            is_changed |= stored != ty || is_row_major;
            whole = Extent { size: offset + size, align: whole.align.max(align) };
        }
        let extent = Extent { size: whole.stride().max(request.least_size), ..whole };
        if !is_changed && extent.size == whole.stride() {
            return Some((request.ty, extent));
        }
        let stored = module.duplicate(request.ty);
        module.rewrite(stored, Draft::new(Op::TypeStruct, types));
        module.append(Section::Globals, stored);
        let row_major = members.iter().filter(|member| member.3.is_row_major);
        self.transposed.extend(row_major.map(|member| (stored, member.1 as u32)));
        Some((stored, extent))
    }
}
