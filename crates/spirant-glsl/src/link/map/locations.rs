//! Locations of inputs, outputs and loose uniforms.

use std::ops::Range;

use spirant_tree::{Flags, Opaque, Shader, Stage, Storage, Tree, Type, Variable, VariableId};

use super::bindings::Slots;
use crate::Api;
use crate::link::Linker;

/// Whether an input or output has an outer dimension for the vertices or primitives that its stage handles at once.
pub fn is_per_vertex(variable: &Variable, stage: Stage) -> bool {
    variable.qualifier.is_arrayed_io(stage) && variable.ty.is_array()
}

/// The type of an input or output for one vertex.
pub fn vertex_type(tree: &Tree, variable: &Variable, stage: Stage) -> Type {
    tree.array(variable.ty).filter(|_| is_per_vertex(variable, stage)).map_or(variable.ty, |array| array.element)
}

/// Whether this is a built-in variable or a block of them.
pub fn is_built_in(tree: &Tree, variable: &Variable) -> bool {
    let first_member = tree.struct_of(variable.ty).and_then(|id| tree[id].members.first());
    variable.qualifier.built_in.is_some() || first_member.is_some_and(|member| member.qualifier.built_in.is_some())
}

/// Whether its locations are numbered apart, as those of a patch. In a block only the members are marked so.
pub fn is_patch(tree: &Tree, variable: &Variable) -> bool {
    variable.qualifier.has(Flags::PATCH) && !tree.is_block(variable.ty)
}

/// The locations that an input or output states for itself or for its members.
pub fn stated_locations(tree: &Tree, variable: &Variable, stage: Stage) -> Vec<Range<u32>> {
    let members = tree.struct_of(variable.ty).map_or(&[][..], |id| &tree[id].members);
    let parts = members.iter().map(|member| (member.ty, member.qualifier));
    let ranges =
        parts.chain([(vertex_type(tree, variable, stage), variable.qualifier)]).filter_map(|(ty, qualifier)| {
            let start = tree[qualifier.layout].location?;
            Some(start..start.saturating_add(tree.location_count(ty, qualifier, stage)))
        });
    ranges.collect()
}

impl Linker<'_> {
    /// Numbers inputs and outputs from zero, in the order of their declarations.
    pub(super) fn place_varyings(&mut self, shader: &Shader) {
        let avoids_overlaps = !self.options.compatibility.ignores_stated_locations();
        for storage in [Storage::In, Storage::Out] {
            let mut varyings = shader.interface.clone();
            varyings
                .retain(|&id| self.tree[id].qualifier.storage == storage && !is_built_in(self.tree, &self.tree[id]));
            varyings.sort_unstable();
            // Patches are numbered apart.
            let mut taken = [Slots::default(), Slots::default()];
            varyings.retain(|&id| {
                let variable = &self.tree[id];
                let layout = &self.tree[variable.qualifier.layout];
                let stated = stated_locations(self.tree, variable, shader.stage);
                if avoids_overlaps && layout.index.unwrap_or(0) == 0 {
                    let slots = &mut taken[usize::from(is_patch(self.tree, variable))];
                    stated.iter().for_each(|range| slots.reserve(range.start, range.end - range.start));
                }
                let is_placed = layout.location.is_some() || avoids_overlaps && !stated.is_empty();
                !is_placed && layout.decorations.is_none()
            });
            let mut next = 0;
            for id in varyings {
                let variable = &self.tree[id];
                let ty = vertex_type(self.tree, variable, shader.stage);
                // Only OpenGL's API gives a wide vertex input one location. SPIR-V gives it two, as in any stage.
                let stage = if avoids_overlaps { Stage::Fragment } else { shader.stage };
                let count = self.tree.location_count(ty, variable.qualifier, stage);
                let location = taken[usize::from(is_patch(self.tree, variable))].find(next, count);
                next = location.saturating_add(count);
                self.edit_layout(id, |layout| layout.location = Some(location));
            }
        }
    }

    pub(super) fn place_uniforms(&mut self, uniforms: &[VariableId]) {
        let mapping = self.options.mapping;
        let mut next = mapping.uniform_base;
        for &id in uniforms {
            let variable = &self.tree[id];
            let has_no_place = self.tree.is_block(variable.ty)
                || matches!(self.tree.innermost(variable.ty), Type::Opaque(Opaque::AtomicCounter) | Type::Spirv(_))
                || self.options.api != Api::OpenGl && self.tree.contains_opaque(variable.ty)
                || is_built_in(self.tree, variable);
            if has_no_place || self.tree[variable.qualifier.layout].location.is_some() {
                continue;
            }
            let chosen = mapping.uniform_locations.iter().rfind(|(name, _)| *name == self.names[variable.name]);
            let location = chosen.map_or(next, |&(_, location)| location);
            if chosen.is_none() {
                next = next.saturating_add(self.tree.uniform_location_count(variable.ty));
            }
            self.edit_layout(id, |layout| layout.location = Some(location));
        }
    }
}
