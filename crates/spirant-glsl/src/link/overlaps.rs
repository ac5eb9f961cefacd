//! Overlaps that no declaration shows: those between units, and those of arrays that took their length from their uses.

use std::ops::Range;

use spirant_source::Reach;
use spirant_tree::{Member, Qualifier, Shader, Stage, Storage, Tree, Type, Variable, round_up};

use super::map::{is_patch, vertex_type};
use super::{Linker, Subject, problems::*};

/// Some locations, of which the same components are taken.
struct Area {
    locations: Range<u32>,
    components: Range<u32>,
}

/// What a variable or a member takes. A vector of more than four words is counted as all of its first location, and as
/// what is left of it in the others.
fn areas(tree: &Tree, ty: Type, qualifier: Qualifier) -> Option<[Area; 2]> {
    let layout = &tree[qualifier.layout];
    let (first, start) = (layout.location?, layout.component.unwrap_or(0));
    let words = match tree.innermost(ty) {
        element @ (Type::Scalar(scalar) | Type::Vector(scalar, _)) => {
            u32::from(element.lanes()) * scalar.bits().div_ceil(32)
        }
        _ => 4,
    };
    // Only OpenGL's API gives a wide vertex input one location.
    let end = first.saturating_add(tree.location_count(ty, qualifier, Stage::Fragment));
    Some([
        Area { locations: first..first.saturating_add(1), components: start..(start + words).min(4) },
        Area { locations: first.saturating_add(1)..end, components: start..(start + (words - 1) % 4 + 1).min(4) },
    ])
}

impl Linker<'_> {
    /// Vulkan lets no two inputs, and no two outputs, share a component.
    pub(super) fn check_locations_apart(&mut self, shader: &Shader) {
        let (tree, mut taken) = (&*self.tree, Vec::new());
        for &id in shader.interface.iter().filter(|&&id| tree[id].qualifier.storage.is_varying()) {
            let Variable { ty, qualifier, .. } = tree[id];
            let index = tree[qualifier.layout].index.unwrap_or(0);
            let space = (qualifier.storage == Storage::In, is_patch(tree, &tree[id]), index);
            let members = tree.struct_of(ty).into_iter().flat_map(|of| &tree[of].members);
            let whole = (vertex_type(tree, &tree[id], shader.stage), qualifier);
            let parts = members.map(|member| (member.ty, member.qualifier)).chain([whole]);
            let parts = parts.filter_map(|(ty, qualifier)| areas(tree, ty, qualifier)).flatten();
            taken.extend(parts.filter(|area| !area.locations.is_empty()).map(|area| (space, area, id)));
        }
        taken.sort_by_key(|(space, area, _)| (*space, area.locations.start));
        for in_space in taken.chunk_by(|one, next| one.0 == next.0) {
            let mut owners = [None; 4];
            for &(_, Area { ref locations, ref components }, id) in in_space {
                for component in components.clone() {
                    match owners[component as usize].replace((locations.end, id)) {
                        Some((end, other)) if end > locations.start => {
                            let [ours, theirs] = [id, other].map(|id| self.tree[id].at);
                            self.report(
                                Subject::Stage(shader.stage),
                                ours,
                                LocationShared { location: locations.start },
                            )
                            .label(theirs.reaching(Reach::Declaration), "also taken here");
                            return;
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// The offsets in a block were settled when an unsized member counted as one element.
    pub(super) fn check_arrays_fit(&mut self, stage: Stage) {
        let tree = &*self.tree;
        let overrun = tree.structs.iter().filter(|(_, block)| block.is_block).find_map(|(_, block)| {
            let packing = tree[block.qualifier.layout].packing?;
            let offset_of = |member: &Member| tree[member.qualifier.layout].offset;
            let has_grown = |ty| tree.array(ty).is_some_and(|array| array.implicit_length > 1 && !array.is_unsized());
            let mut end = 0;
            block.members.iter().find_map(|member| {
                let extent = tree.member_extent(member, packing, false);
                let start = offset_of(member).unwrap_or(round_up(end, extent.align));
                end = start.saturating_add(extent.size);
                let is_within = |other: &&_| offset_of(other).is_some_and(|offset| start < offset && offset < end);
                has_grown(member.ty).then(|| block.members.iter().find(is_within))?.map(|other| (*member, other.name))
            })
        });
        if let Some((array, other)) = overrun {
            self.report(Subject::Stage(stage), array.at, ArrayOverruns { array: array.name, other });
        }
    }
}
