//! Locations of inputs, outputs and loose uniforms.

use std::ops::Range;

use hashbrown::HashMap;
use spirant_source::Name;
use spirant_tree::{Flags, Opaque, Shader, Stage, Storage, Tree, Type, Variable, VariableId};

use super::bindings::Uniform;
use super::slots::Slots;
use super::{Numbering, interface_name};
use crate::Api;
use crate::link::stages::{declared, hand_overs};
use crate::link::{Linker, Unit};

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
    /// Numbers the outputs of each stage together with the inputs of the next, and other inputs and outputs alone.
    pub(super) fn place_varyings(&mut self, stages: &[Unit]) {
        let pairs = hand_overs(stages);
        for Unit { shader, .. } in stages {
            if !pairs.iter().any(|[_, next]| next.stage == shader.stage) {
                self.place_interface(&[(shader, Storage::In)]);
            }
            match pairs.iter().find(|[first, _]| first.stage == shader.stage) {
                Some([_, next]) => self.place_interface(&[(shader, Storage::Out), (next, Storage::In)]),
                None => self.place_interface(&[(shader, Storage::Out)]),
            }
        }
    }

    /// Numbers from zero, in the order of the declarations. Those of one name share a location.
    fn place_interface(&mut self, sides: &[(&Shader, Storage)]) {
        let numbering = self.numbering();
        let heeds_stated = numbering == Numbering::Resolver || !self.options.compatibility.ignores_stated_locations();
        let mut taken = Slots::default();
        let mut named = HashMap::new();
        let mut open = Vec::new();
        for &(shader, storage) in sides {
            let mut varyings = declared(self.tree, shader, |other| other == storage);
            varyings.sort_unstable();
            for id in varyings.into_iter().filter(|&id| !is_built_in(self.tree, &self.tree[id])) {
                let layout = &self.tree[self.tree[id].qualifier.layout];
                let stated =
                    if heeds_stated { stated_locations(self.tree, &self.tree[id], shader.stage) } else { Vec::new() };
                if layout.index.unwrap_or(0) == 0 {
                    stated.iter().for_each(|range| taken.reserve(range.start, range.end - range.start));
                }
                if let Some(location) = layout.location {
                    named.insert(varying_name(self.tree, id), location);
                } else if stated.is_empty() && layout.decorations.is_none() {
                    open.push((shader.stage, id));
                }
            }
        }
        if self.is_from_opengl {
            self.order_varyings_for_opengl(&mut open);
        }
        let mut next = 0;
        for (stage, id) in open {
            let variable = &self.tree[id];
            let location = *named.entry(varying_name(self.tree, id)).or_insert_with(|| {
                let ty = vertex_type(self.tree, variable, stage);
                // Only OpenGL's API gives a wide vertex input one location. SPIR-V gives it two, as in any stage.
                let count = self.tree.location_count(
                    ty,
                    variable.qualifier,
                    if heeds_stated { Stage::Fragment } else { stage },
                );
                let location = taken.find(if numbering == Numbering::Resolver { 0 } else { next }, count);
                taken.reserve(location, count);
                next = location.saturating_add(count);
                location
            });
            self.edit_layout(id, |layout| layout.location = Some(location));
        }
    }

    pub(super) fn place_uniforms(&mut self, uniforms: &[Uniform]) {
        let (mapping, numbering) = (self.options.mapping, self.numbering());
        let mut taken = Slots::default();
        let mut named = HashMap::new();
        let mut open = Vec::new();
        for &Uniform { id, .. } in uniforms.iter().filter(|uniform| self.takes_location(&self.tree[uniform.id])) {
            let variable = &self.tree[id];
            let chosen = mapping.uniform_locations.iter().rfind(|(name, _)| *name == self.names[variable.name]);
            if let Some(location) = self.tree[variable.qualifier.layout].location.or(chosen.map(|chosen| chosen.1)) {
                named.insert(variable.name, location);
                if numbering != Numbering::EachStage {
                    taken.reserve(location, self.tree.uniform_location_count(variable.ty));
                }
            }
            open.push(id);
        }
        for id in open {
            let variable = &self.tree[id];
            let location = *named.entry(variable.name).or_insert_with(|| {
                let count = self.tree.uniform_location_count(variable.ty);
                let location = taken.find(mapping.uniform_base, count);
                taken.reserve(location, count);
                location
            });
            self.edit_layout(id, |layout| layout.location = layout.location.or(Some(location)));
        }
    }

    fn takes_location(&self, uniform: &Variable) -> bool {
        !(self.tree.is_block(uniform.ty)
            || matches!(self.tree.innermost(uniform.ty), Type::Opaque(Opaque::AtomicCounter) | Type::Spirv(_))
            || self.options.api != Api::OpenGl && self.tree.contains_opaque(uniform.ty)
            || is_built_in(self.tree, uniform))
    }
}

/// Blocks meet only blocks.
fn varying_name(tree: &Tree, id: VariableId) -> (Name, bool) {
    (interface_name(tree, id), tree.is_block(tree[id].ty))
}
