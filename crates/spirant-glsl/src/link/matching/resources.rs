//! The resources that stages have at one binding, and their push constants: Vulkan, "Shader Resource Interface".

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashMap;
use spirant_source::Reach;
use spirant_tree::{Dim, LayoutFlags, Member, Packing, Stage, Storage, TextureFlags, TextureKind, Tree, Type};
use spirant_tree::{VariableId, round_up};

use super::are_equivalent;
use crate::link::live::live_variables;
use crate::link::map::{ResourceKind, interface_name, kind_of};
use crate::link::stages::declared;
use crate::link::{Linker, Subject, Unit, problems::*};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Descriptor { set: u32, binding: u32 },
    PushConstants,
}

#[derive(Clone, Copy)]
struct Resource {
    stage: Stage,
    id: VariableId,
    is_live: bool,
}

fn place_of(tree: &Tree, id: VariableId) -> Option<Place> {
    let layout = &tree[tree[id].qualifier.layout];
    if layout.has(LayoutFlags::PUSH_CONSTANT) {
        return Some(Place::PushConstants);
    }
    Some(Place::Descriptor { set: layout.set.unwrap_or(0), binding: layout.binding? })
}

/// Whether one descriptor can serve both. A combined sampler also serves as a texture and as a sampler.
fn share_descriptor(tree: &Tree, ids: [VariableId; 2]) -> bool {
    let [Some(first), Some(second)] = ids.map(|id| tree.texture_of(tree[id].ty)) else {
        return kind_of(tree, &tree[ids[0]]) == kind_of(tree, &tree[ids[1]]);
    };
    let [first_kind, second_kind] = [first, second].map(|texture| match texture.kind {
        TextureKind::Separate | TextureKind::Sampler => (TextureKind::Combined, texture.dim == Dim::Buffer),
        kind => (kind, texture.dim == Dim::Buffer),
    });
    // The elements of an array may be views of different types, of which each stage picks its own.
    let is_one_view =
        ids.iter().all(|&id| !tree[id].ty.is_array()) && ![first.kind, second.kind].contains(&TextureKind::Sampler);
    let [first_view, second_view] = [first, second].map(|texture| {
        (texture.dim, texture.sampled.is_float(), texture.flags & (TextureFlags::ARRAYED | TextureFlags::MULTISAMPLED))
    });
    first_kind == second_kind && (first_view == second_view || !is_one_view)
}

/// A member of a block, as it lies in memory.
struct Field {
    member: Member,
    bytes: Range<u32>,
    stride: u32,
    is_row_major: bool,
}

/// In the order of their offsets. What is not a block has none.
fn fields(tree: &Tree, id: VariableId) -> Vec<Field> {
    let Some(block) = tree.struct_of(tree[id].ty) else { return Vec::new() };
    let layout = &tree[tree[block].qualifier.layout];
    let mut end = 0;
    let field = |&member: &Member| {
        let own = &tree[member.qualifier.layout];
        let extent = tree.member_extent(&member, layout.packing.unwrap_or(Packing::Std430), layout.is_row_major());
        let start = own.offset.unwrap_or(round_up(end, extent.align));
        end = start.saturating_add(extent.size);
        let is_matrix = matches!(tree.innermost(member.ty), Type::Matrix(..));
        let is_row_major = is_matrix && if own.matrix.is_some() { own.is_row_major() } else { layout.is_row_major() };
        Field { member, bytes: start..end, stride: extent.stride, is_row_major }
    };
    let mut fields: Vec<_> = tree[block].members.iter().map(field).collect();
    fields.sort_by_key(|field| field.bytes.start);
    fields
}

/// Whether two fields that share bytes take them for the same values. One may see fewer of them than the other.
fn read_alike(tree: &Tree, first: &Field, second: &Field) -> bool {
    let lies_alike = (first.bytes.start, first.stride, first.is_row_major)
        == (second.bytes.start, second.stride, second.is_row_major);
    match (first.member.ty, second.member.ty) {
        (Type::Scalar(ours) | Type::Vector(ours, _), Type::Scalar(theirs) | Type::Vector(theirs, _)) => ours == theirs,
        (Type::Array(ours), Type::Array(theirs)) => {
            lies_alike && are_equivalent(tree, tree[ours].element, tree[theirs].element)
        }
        (ours, theirs) => lies_alike && are_equivalent(tree, ours, theirs),
    }
}

/// Two members that disagree about the bytes that they share.
fn overlapping<'a>(tree: &Tree, mut ours: &'a [Field], mut theirs: &'a [Field]) -> Option<[&'a Field; 2]> {
    while let ([first, ..], [second, ..]) = (ours, theirs) {
        let overlap = first.bytes.start < second.bytes.end && second.bytes.start < first.bytes.end;
        if overlap && !read_alike(tree, first, second) {
            return Some([first, second]);
        }
        let earlier = if first.bytes.end <= second.bytes.end { &mut ours } else { &mut theirs };
        earlier.split_off_first();
    }
    None
}

/// Two members of one name at different offsets.
fn moved<'a>(ours: &'a [Field], theirs: &'a [Field]) -> Option<[&'a Field; 2]> {
    let by_name: HashMap<_, _> = ours.iter().map(|field| (field.member.name, field)).collect();
    let mut pairs = theirs.iter().filter_map(|second| Some([*by_name.get(&second.member.name)?, second]));
    pairs.find(|[first, second]| first.bytes.start != second.bytes.start)
}

impl Linker<'_> {
    pub(super) fn match_resources(&mut self, stages: &[Unit]) {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for Unit { shader, .. } in stages {
            let live = live_variables(self.tree, shader);
            for id in declared(self.tree, shader, Storage::is_uniform_or_buffer) {
                if let Some(place) = place_of(self.tree, id) {
                    places.entry(place).or_default().push(Resource { stage: shader.stage, id, is_live: live[id] });
                }
            }
        }
        for (place, resources) in places {
            // A stage that has several resources in one place means them as aliases.
            let is_aliased = resources.array_windows().any(|[first, second]| first.stage == second.stage);
            for (position, &second) in resources.iter().enumerate().filter(|_| !is_aliased) {
                resources[..position].iter().all(|&first| self.check_agree(place, first, second));
            }
        }
    }

    /// Returns whether they do.
    fn check_agree(&mut self, place: Place, first: Resource, second: Resource) -> bool {
        let (tree, ids) = (&*self.tree, [first.id, second.id]);
        let subject = Subject::Stages(first.stage, second.stage);
        let [other, name] = ids.map(|id| interface_name(tree, id));
        if name != other && !(first.is_live && second.is_live) {
            return true;
        }
        if let Place::Descriptor { set, binding } = place
            && !share_descriptor(tree, ids)
        {
            let [other_at, at] = ids.map(|id| tree[id].at);
            self.report(subject, at, BindingShared { name, other, set, binding })
                .label(other_at.reaching(Reach::Declaration), "the other resource");
            return false;
        }
        // It is usual to see one storage buffer as several types, under several names.
        if name != other && kind_of(tree, &tree[first.id]) == Some(ResourceKind::StorageBuffer) {
            return true;
        }
        let [ours, theirs] = ids.map(|id| fields(tree, id));
        let clash = overlapping(tree, &ours, &theirs).or_else(|| moved(&ours, &theirs).filter(|_| name == other));
        let Some([other, member]) = clash.map(|fields| fields.map(|field| field.member)) else { return true };
        let problem = BlocksDisagree { block: name, member: member.name, other: other.name };
        self.report(subject, member.at, problem)
            .label(other.at.reaching(Reach::Declaration), "the other stage's member");
        false
    }
}
