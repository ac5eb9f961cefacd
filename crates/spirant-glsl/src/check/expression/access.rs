//! Parts of values: elements, members and swizzles (GLSL 4.60, 5.5 to 5.7).

use spirant_source::{Name, Pos, did_you_mean, respelt_swizzle};
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;
use crate::dialect::families::{GPU_SHADER5, GPU_SHADER5_ES};

/// The memory qualifiers that a part takes from its whole.
pub const INHERITED_MEMORY: Flags = Flags::READ_ONLY
    .union(Flags::WRITE_ONLY)
    .union(Flags::COHERENT)
    .union(Flags::VOLATILE)
    .union(Flags::NON_TEMPORAL)
    .union(Flags::RESTRICT);

/// What a character means in a swizzle. `set` is one bit for each of `xyzw`, `rgba` and `stpq`, or all bits.
#[derive(Clone, Copy)]
struct Letter {
    lane: u8,
    set: u8,
}

static LETTERS: [Letter; 256] = {
    let (mut letters, mut index) = ([Letter { lane: 0, set: u8::MAX }; 256], 0);
    while index < 12 {
        letters[b"xyzwrgbastpq"[index as usize] as usize] = Letter { lane: index % 4, set: 1 << (index / 4) };
        index += 1;
    }
    letters
};

impl Checker {
    /// `base[index]`.
    #[inline(never)]
    pub fn index(&mut self, at: Pos, base: NodeId, index: NodeId) -> NodeId {
        let Node { ty, qualifier, .. } = self.tree[base];
        if ty.is_reference() {
            return self.index_reference(at, base, index);
        }
        let Some(element) = self.tree.element(ty) else {
            let name = self.tree[base].variable().map_or("expression".into(), |id| self.tree[id].name.into());
            self.report(at, NotIndexable { classic_name: name, ty: self.spell_node(base) });
            return self.placeholder(at);
        };
        if ty.is_vector() {
            self.rules()
                .need_arithmetic(at, ty, |narrow| format!("[: does not operate on types containing {}", narrow.name()));
        }
        if self.tree.is_unsized_array(ty) {
            self.adopt_layout_size(base);
        }
        match self.tree.scalar_constant(index).map(Value::as_i64) {
            Some(position) => {
                // SPIR-V takes an index as signed.
                let is_signed = self.tree[index].ty == Type::UINT
                    && !self.shader.modes.flags.contains(ModeFlags::PROMOTE_UINT32_INDICES);
                let position = self.check_index(at, base, if is_signed { (position as i32).into() } else { position });
                if let Some(folded) = self.fold_part(
                    at,
                    base,
                    position.saturating_mul(self.tree.scalar_count(element)),
                    element,
                    qualifier,
                ) {
                    return folded;
                }
            }
            None => self.check_variable_index(at, base),
        }
        self.check_index_limitations(base, index);
        let node = self.add_index(at, base, index, element);
        self.resolve_opaque_member(node)
    }

    fn add_index(&mut self, at: Pos, base: NodeId, index: NodeId, element: Type) -> NodeId {
        let (mut qualifier, selector) = (self.tree[base].qualifier, self.tree[index].qualifier);
        let is_constant = qualifier.is_constant() && selector.is_constant();
        qualifier.flags -= Flags::OWN_STORAGE;
        qualifier.flags |= selector.flags & (Flags::NON_UNIFORM | Flags::SPECIALIZATION);
        qualifier.flags.set(Flags::SPECIALIZATION, is_constant && qualifier.is_specialization());
        qualifier.storage = if is_constant { Storage::Const } else { Storage::Temporary };
        self.tree.add(NodeKind::Index { base, index }, element, qualifier, at)
    }

    /// The part of a folded constant that starts `offset` scalars in.
    fn fold_part(&mut self, at: Pos, base: NodeId, offset: u64, ty: Type, qualifier: Qualifier) -> Option<NodeId> {
        let whole = self.tree[base].values()?;
        // One scalar stands for all the components of a cooperative matrix.
        let values = whole.slice(if whole.len() == 1 { 0 } else { offset }, self.tree.scalar_count(ty))?;
        let qualifier = Qualifier { storage: Storage::Const, ..qualifier };
        Some(self.tree.add(NodeKind::Constant { values, origin: Origin::Computed }, ty, qualifier, at))
    }

    /// An array that the stage's layout sizes takes that size as soon as it is indexed.
    fn adopt_layout_size(&mut self, base: NodeId) {
        let Node { ty: ty @ Type::Array(id), qualifier, kind: NodeKind::Variable(_), .. } = self.tree[base] else {
            return;
        };
        if self.is_sized_by_layout(ty, qualifier)
            && let Some(size) = self.layout_array_size(qualifier)
        {
            self.tree[id].length = Size::fixed(size);
        }
    }

    /// Checks a constant index, and returns the nearest one that is in range.
    fn check_index(&mut self, at: Pos, base: NodeId, index: i64) -> u64 {
        let Node { ty, qualifier, .. } = self.tree[base];
        if index < 0 {
            self.report(at, NegativeIndex { index });
            return 0;
        }
        let (kind, length) = match ty {
            Type::Array(id) if self.tree[id].is_unsized() => {
                let array = &mut self.tree[id];
                array.implicit_length = array.implicit_length.max(index.min(i32::MAX.into()) as u32 + 1);
                if qualifier.built_in.is_some() || qualifier.has(Flags::PER_VIEW) {
                    self.check_built_in_index(at, base, index);
                }
                return index as u64;
            }
            Type::Array(id) => ("array", self.tree[id].length),
            Type::Vector(_, size) => ("vector", Size::fixed(size.into())),
            Type::Matrix(_, columns, _) => ("matrix", Size::fixed(columns.into())),
            Type::Generic(id) if self.tree[id].kind.is_vector() => match self.tree[id].arguments.first() {
                Some(&size) if size.node.is_none() => {
                    (if self.tree[id].kind == GenericKind::LongVector { "vector" } else { "cooperative vector" }, size)
                }
                _ => return index as u64,
            },
            _ => return index as u64,
        };
        // A length that is computed from specialization constants has no known default to check against.
        let is_known = length.node.is_none_or(|node| self.tree[node].variable().is_some());
        if is_known && index >= length.value.into() {
            self.report(at, IndexOutOfRange { kind, index, length: length.value });
            return u64::from(length.value.saturating_sub(1));
        }
        index as u64
    }

    fn check_variable_index(&mut self, at: Pos, base: NodeId) {
        let Node { ty, qualifier, at: base_at, .. } = self.tree[base];
        if let Type::Array(id) = ty
            && self.tree[id].is_unsized()
        {
            if self.tree[base].variable().is_some() && self.is_sized_by_layout(ty, qualifier) {
                self.report(at, LayoutArrayIndexedEarly);
            } else if qualifier.built_in != Some(BuiltIn::SampleMask) {
                self.check_run_time_sizable(at, base);
            }
            self.tree[id].variably_indexed = true;
        }
        if self.tree.is_block(ty) {
            if qualifier.storage == Storage::Buffer {
                self.context.forbid_es(base_at, "variable indexing buffer block array");
            } else if qualifier.storage == Storage::Uniform {
                self.context.need_es(base_at, 320, GPU_SHADER5_ES, "variable indexing uniform block array");
                self.context.require_version(
                    base_at,
                    crate::Profiles::CORE,
                    400,
                    GPU_SHADER5,
                    "variable indexing uniform block array",
                );
            }
        } else if self.stage() == Stage::Fragment && qualifier.storage == Storage::Out {
            if qualifier.built_in != Some(BuiltIn::SampleMask) {
                self.context.forbid_es(base_at, "variable indexing fragment shader output array");
            }
        } else if self.tree.texture_of(ty).is_some() && self.context.version >= 130 {
            let feature = "variable indexing sampler array";
            self.context.forbid_early(base_at, feature);
            self.context.need_es(base_at, 320, GPU_SHADER5_ES, feature);
            self.context.need_profiled(base_at, 400, GPU_SHADER5, feature);
        }
    }

    /// An unsized array takes a variable index only if it can have its size at run time.
    fn check_run_time_sizable(&mut self, at: Pos, base: NodeId) {
        let Node { ty, qualifier, .. } = self.tree[base];
        let in_heap = self.tree[self.tree.access_root(base)].qualifier.storage.is_heap();
        if self.ends_its_block(base) || in_heap {
            return;
        }
        let is_resource = self.tree.is_opaque(ty) && self.tree.innermost(ty) != Type::Opaque(Opaque::AtomicCounter);
        if !(is_resource || self.tree.is_block(ty) && qualifier.storage.is_uniform_or_buffer()) {
            self.report(at, UnsizedArrayIndexed);
        } else if !self.tree[qualifier.layout].has(LayoutFlags::DESCRIPTOR_HEAP) {
            self.context.need_extension(at, Ext::EXT_nonuniform_qualifier, "variable index");
        }
    }

    /// Whether `node` is the last member of a block whose size may be open.
    pub(super) fn ends_its_block(&self, node: NodeId) -> bool {
        let NodeKind::Member { base, index } = self.tree[node].kind else { return false };
        let (Type::Struct(id) | Type::Reference(id)) = self.tree[base].ty else { return false };
        let may_be_open = match self.tree[node].qualifier.storage {
            Storage::Uniform => self.context.enabled(Ext::EXT_uniform_buffer_unsized_array),
            storage => storage == Storage::Buffer,
        };
        may_be_open && index as usize + 1 == self.tree[id].members.len()
    }

    /// `base.field`, where the field is not a method.
    #[inline(never)]
    pub fn field(&mut self, at: Pos, base: NodeId, field: Name) -> NodeId {
        let node = match self.tree[base].ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => self.swizzle(at, base, scalar, field),
            Type::Struct(id) | Type::Reference(id) => self.member(at, base, id, field),
            ty => self.no_fields(at, base, field, ty),
        };
        let kept = self.tree[base].qualifier.flags & (Flags::PRECISE | Flags::NON_UNIFORM);
        self.tree[node].qualifier.flags |= kept;
        self.resolve_opaque_member(node)
    }

    #[inline(never)]
    fn member(&mut self, at: Pos, base: NodeId, id: StructId, field: Name) -> NodeId {
        let found = self.aggregates.member_index(&self.tree, id, field);
        let Some(index) = found.filter(|&index| !self.tree[id].members[index as usize].hidden) else {
            return self.no_such_member(at, base, id, field);
        };
        let Member { ty, mut qualifier, .. } = self.tree[id].members[index as usize];
        if self.tree[base].is_folded() {
            let before = self.tree[id].members[..index as usize].iter().map(|member| self.tree.scalar_count(member.ty));
            if let Some(folded) = self.fold_part(at, base, before.sum(), ty, qualifier) {
                return folded;
            }
        }
        if qualifier.built_in.is_some() {
            self.use_built_in_member(at, id, index);
        }
        if qualifier.storage.is_varying() {
            self.claims.note_access(field);
        }
        qualifier.flags |= self.tree[base].qualifier.flags & INHERITED_MEMORY;
        self.tree.add(NodeKind::Member { base, index }, ty, qualifier, at)
    }

    #[cold]
    fn no_fields(&mut self, at: Pos, base: NodeId, field: Name, of: Type) -> NodeId {
        let ty = self.spell_node(base);
        let problem = match of {
            Type::Array(_) => FieldOfArray { field, ty },
            _ if self.tree.is_cooperative_matrix(of) => FieldOfCooperativeMatrix { field },
            _ => NoFields { field, ty },
        };
        let meant = self.tree.element(of).and_then(|_| did_you_mean(&self.context.names[field], ["length"]));
        self.report(at, problem).suggest(meant);
        base
    }

    #[cold]
    fn no_such_member(&mut self, at: Pos, base: NodeId, id: StructId, field: Name) -> NodeId {
        let owner = self
            .tree
            .root_variable(base)
            .map(|variable| format!(" '{}'", &self.context.names[self.tree[variable].name]));
        let meant = self.nearest(field, self.tree[id].members.iter().map(|member| member.name));
        self.report(at, NoSuchMember { field, classic_owner: &owner.unwrap_or_default(), ty: self.tree[id].name })
            .suggest(meant);
        base
    }

    fn swizzle(&mut self, at: Pos, base: NodeId, scalar: Scalar, field: Name) -> NodeId {
        let Node { ty: whole, qualifier: of_whole, .. } = self.tree[base];
        if whole.is_scalar() {
            self.context.need_420pack(at, "scalar swizzle");
        }
        if of_whole.built_in == Some(BuiltIn::WorkGroupSize) {
            self.check_readable(at, ".", base);
        }
        let lanes = self.lanes(at, field, whole.lanes());
        let ty = Type::vector(scalar, lanes.len() as u8);
        let mut qualifier = Qualifier::TEMPORARY;
        if of_whole.is_specialization() {
            qualifier.make_specialization();
        }
        if whole.is_scalar() {
            return if ty == whole { base } else { self.assemble(at, ty, qualifier, &mut [base]).unwrap_or(base) };
        }
        if lanes.len() > 1 {
            self.rules()
                .need_arithmetic(at, whole, |narrow| format!(".: can't swizzle types containing {}", narrow.name()));
        }
        if let Some(values) = self.tree[base].values().and_then(|values| self.tree.fold_swizzle(values, lanes)) {
            return self.tree.add_constant(values, ty, at);
        }
        let kind = match *lanes {
            [lane] => NodeKind::Index { base, index: self.tree.add_scalar(Value::int(lane.into()), at) },
            _ => NodeKind::Swizzle { base, lanes },
        };
        self.tree.add(kind, ty, qualifier.with_precision(of_whole.precision), at)
    }

    /// The components that a swizzle names, up to the first mistake; never none.
    fn lanes(&mut self, at: Pos, field: Name, size: u8) -> Swizzle {
        let (mut lanes, mut sets) = (Swizzle::default(), 0);
        let text = self.context.names.bytes(field);
        for letter in text.iter().map(|&character| LETTERS[usize::from(character)]) {
            lanes.push(letter.lane);
            sets |= if letter.lane < size { letter.set } else { u8::MAX };
        }
        if sets.is_power_of_two() && text.len() <= 4 { lanes } else { self.faulty_lanes(at, field, size) }
    }

    #[cold]
    fn faulty_lanes(&mut self, at: Pos, field: Name, size: u8) -> Swizzle {
        let text = self.context.names.bytes(field);
        let length = text.len();
        let letters = text.iter().take(4).map(|&character| LETTERS[usize::from(character)]);
        let letters: Vec<_> = letters.filter(|letter| letter.set != u8::MAX).collect();
        let word = &self.context.names[field];
        let meant =
            respelt_swizzle(word, &["xyzw", "rgba", "stpq"], size.into()).or_else(|| did_you_mean(word, ["length"]));
        if length > 4 {
            self.report(at, SwizzleTooLong { swizzle: field }).suggest(meant.clone());
        }
        for _ in letters.len()..length.min(4) {
            self.report(at, UnknownSwizzle { swizzle: field }).suggest(meant.clone());
        }
        let (mut lanes, mut set) = (Swizzle::default(), None);
        for letter in letters {
            if letter.lane >= size {
                self.report(at, SwizzleOutOfRange { swizzle: field, size });
                break;
            }
            if *set.get_or_insert(letter.set) != letter.set {
                self.report(at, MixedSwizzle { swizzle: field }).suggest(meant.clone());
                break;
            }
            lanes.push(letter.lane);
        }
        if lanes.is_empty() {
            lanes.push(0);
        }
        lanes
    }
}
