//! Structs, and the member lists that they share with blocks (GLSL 4.60, 4.1.8).

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_source::{Index, IndexVec, Name, Pos, limits};
use spirant_tree::*;

use super::Declarator;
use crate::check::problems::*;
use crate::check::{Checker, Qualifiers, Symbol};

/// Up to this many members are searched one by one; longer lists get an index.
const SHORT_LIST: usize = 32;

#[derive(Default)]
pub struct Aggregates {
    open_structs: u32,
    open_blocks: u32,
    pub has_blocks: bool,
    indices: HashMap<StructId, HashMap<Name, u32>>,
    /// How deeply each struct nests, and how many members it has with those of the structs within it.
    sizes: IndexVec<StructId, (u32, u64)>,
    /// The copies of each struct that carry a block's matrix order or packing.
    pub(super) laid_out: HashMap<(StructId, Option<MatrixOrder>, Option<Packing>), StructId>,
}

impl Aggregates {
    #[inline]
    pub fn member_index(&mut self, tree: &Tree, id: StructId, name: Name) -> Option<u32> {
        let members = &tree[id].members;
        if members.len() <= SHORT_LIST {
            return members.iter().position(|member| member.name == name).map(|index| index as u32);
        }
        let index =
            self.indices.entry(id).or_insert_with(|| members.iter().map(|member| member.name).zip(0..).collect());
        index.get(&name).copied()
    }
}

impl Checker {
    /// Whether the parser is among the members of a struct or a block.
    pub fn is_in_definition(&self) -> bool {
        self.aggregates.open_structs + self.aggregates.open_blocks > 0
    }

    pub fn check_not_nested(&mut self, at: Pos, is_block: bool) {
        if self.is_in_definition() {
            self.report(at, NestedDefinition { kind: if is_block { "block" } else { "structure" } });
        }
    }

    /// How many blocks, or how many structs, the parser is inside.
    pub fn open_definitions(&mut self, is_block: bool) -> &mut u32 {
        if is_block { &mut self.aggregates.open_blocks } else { &mut self.aggregates.open_structs }
    }

    /// One line of a member list. `at` is its type.
    pub fn declare_members(
        &mut self,
        qualifiers: Option<Qualifiers>,
        at: Pos,
        ty: Type,
        declarators: &[Declarator],
        members: &mut Vec<Member>,
    ) {
        if ty.is_array() {
            self.check_arrayed_type(at, ty);
            if self.context.is_es() {
                self.check_sized(at, ty);
            }
        }
        let mut qualifier = qualifiers.map_or(self.plain_qualifier(), |qualifiers| self.member_qualifier(qualifiers));
        declarators.iter().for_each(|declarator| self.check_dimension_count(declarator.at, declarator.sizes.len()));
        self.check_not_void(at, declarators[0].name, ty);
        self.settle_precision(at, ty, &mut qualifier);
        self.inherit_buffer_type(ty, &mut qualifier);
        for declarator in declarators {
            let ty = self.arrayed(declarator.at, ty, &declarator.sizes);
            members.push(Member { name: declarator.name, ty, qualifier, at: declarator.at, hidden: false });
        }
    }

    fn member_qualifier(&mut self, Qualifiers { at, mut qualifier, modes }: Qualifiers) -> Qualifier {
        self.settle_storage(at, &mut qualifier, self.aggregates.open_structs > 0);
        self.check_no_modes(at, modes.as_deref());
        for (flag, word) in [(Flags::NON_UNIFORM, "nonuniformEXT"), (Flags::PATCH, "patch")] {
            if qualifier.has(flag) {
                self.report(at, NotOnMembers { word });
            }
        }
        qualifier.flags -= Flags::NON_UNIFORM;
        qualifier
    }

    pub fn check_member_names(&mut self, members: &[Member]) {
        let mut by_name: SmallVec<[_; 16]> = members.iter().map(|member| member.name).zip(0..).collect();
        by_name.sort_unstable();
        let mut repeats: Vec<(usize, usize)> =
            by_name.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[1].1, pair[0].1)).collect();
        repeats.sort_unstable();
        for (again, first) in repeats {
            self.report(members[again].at, DuplicateMember { name: members[again].name })
                .label(members[first].at, "first declared here");
        }
    }

    /// `struct name { members }`, where `start` is the keyword and `at` the name.
    pub fn declare_struct(&mut self, start: Pos, at: Pos, name: Name, members: Vec<Member>) -> Type {
        let id = self.tree.structs.push(Struct { name, at, members, is_block: false, qualifier: Qualifier::TEMPORARY });
        if name != Name::EMPTY {
            for index in 0..self.tree[id].members.len() {
                let Member { at, ty, .. } = self.tree[id].members[index];
                self.check_sized(at, ty);
            }
            if !self.declare_name(name, Symbol::Type(Type::Struct(id))) {
                self.report_redefinition(at, name, "struct");
            }
        }
        for index in 0..self.tree[id].members.len() {
            self.check_struct_member(id, index);
        }
        self.check_type_depth(start, id);
        // A member without a length may still be given one.
        if !self.tree[id]
            .members
            .iter()
            .any(|member| self.tree.contains(member.ty, |part| self.tree.is_unsized_array(part)))
        {
            self.tree.seal(id);
        }
        if self.is_recording() {
            self.record_aggregate(at, id.index());
        }
        Type::Struct(id)
    }

    fn check_struct_member(&mut self, id: StructId, index: usize) {
        let Member { at, name, ty, qualifier, .. } = self.tree[id].members[index];
        let has_storage = !matches!(qualifier.storage, Storage::Temporary | Storage::Global);
        let in_heap = self.is_heap_member_type(ty);
        let kinds = [
            (
                has_storage && !in_heap || qualifier.has(Flags::AUXILIARY | Flags::INTERPOLATION),
                "storage or interpolation qualifiers",
            ),
            (qualifier.has(Flags::MEMORY) && !in_heap, "memory qualifiers"),
            (self.tree.has_layout(qualifier) && !in_heap, "layout qualifiers"),
            (qualifier.has(Flags::INVARIANT), "invariant qualifier"),
        ];
        for (_, kind) in kinds.into_iter().filter(|&(is_present, _)| is_present) {
            self.report(at, QualifiedStructMember { name, kind });
        }
        if !in_heap {
            self.tree[id].members[index].qualifier.layout = LayoutId::NONE;
        }
    }

    /// Walks over a type are recursive and visit a struct as often as it occurs, so both are bounded here.
    fn check_type_depth(&mut self, at: Pos, id: StructId) {
        let (mut depth, mut parts) = (0, 1u64);
        for member in &self.tree[id].members {
            let (inner_depth, inner_parts) = self
                .tree
                .struct_of(member.ty)
                .and_then(|inner| self.aggregates.sizes.get(inner).copied())
                .unwrap_or_default();
            depth = depth.max(inner_depth + 1 + self.tree.dimensions(member.ty).count() as u32);
            parts += inner_parts.max(1);
        }
        if depth > limits::NESTING || parts > limits::STRUCT_MEMBERS {
            self.report(at, StructTooLarge { levels: limits::NESTING, members: limits::STRUCT_MEMBERS });
            self.tree[id].members.iter_mut().for_each(|member| member.ty = Type::FLOAT);
            (depth, parts) = (1, 1);
        }
        *self.aggregates.sizes.entry(id) = (depth, parts);
    }
}
