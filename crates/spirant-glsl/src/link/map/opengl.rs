//! The numbers of a program from OpenGL, whose host and stages know things by name.

use std::borrow::Cow;

use hashbrown::HashMap;
use spirant_tree::{LayoutFlags, Stage, Storage, VariableId};

use super::bindings::Uniform;
use super::{Mapping, interface_name, kind_of};
use crate::link::{Linker, Unit};

/// The set of a stage that is compiled without the rest of its program, so that it takes no binding of theirs.
const SETS_OF_LONE_STAGES: [(Stage, u32); 4] =
    [(Stage::Vertex, 1), (Stage::Geometry, 2), (Stage::TessControl, 3), (Stage::TessEvaluation, 4)];

impl Mapping {
    /// What holds for these units: where any is from OpenGL, all that they leave out is assigned.
    pub(in crate::link) fn for_units(&self, units: &[Unit]) -> Cow<'_, Self> {
        let Some(ported) = units.iter().find(|unit| unit.port.is_some()) else { return Cow::Borrowed(self) };
        let mut mapping = Self { auto_locations: true, auto_bindings: true, ..self.clone() };
        let stage = ported.shader.stage;
        if units.iter().all(|unit| unit.shader.stage == stage) && self.default_set(stage).is_none() {
            mapping.default_sets.extend(SETS_OF_LONE_STAGES.map(|(stage, set)| (Some(stage), set)));
        }
        Cow::Owned(mapping)
    }
}

impl Linker<'_> {
    /// Puts the loose uniforms first and the rest by name, whether they are used or not. OpenGL counts bindings apart
    /// for each kind of resource, so one that another kind has taken is given up.
    pub(super) fn order_for_opengl(&mut self, uniforms: &mut [Uniform]) {
        uniforms.sort_by_key(|uniform| {
            let qualifier = self.tree[uniform.id].qualifier;
            let is_loose = self.tree[qualifier.layout].has(LayoutFlags::DEFAULT_BLOCK);
            (!(is_loose && qualifier.storage == Storage::Uniform), self.name_of(uniform.id))
        });
        let mut owners = HashMap::new();
        for uniform in uniforms {
            uniform.is_live = true;
            let variable = self.tree[uniform.id];
            let Some(binding) = self.tree[variable.qualifier.layout].binding else { continue };
            let kind = kind_of(self.tree, &variable);
            if *owners.entry(binding).or_insert(kind) != kind {
                self.edit_layout(uniform.id, |layout| layout.binding = None);
            }
        }
    }

    /// Stages that are compiled apart then agree if they declare the same varyings, in any order.
    pub(super) fn order_varyings_for_opengl(&self, varyings: &mut [(Stage, VariableId)]) {
        let faces_host = |&(stage, id): &(Stage, VariableId)| {
            matches!(
                (stage, self.tree[id].qualifier.storage),
                (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out)
            )
        };
        if !varyings.iter().any(faces_host) {
            varyings.sort_by_key(|&(_, id)| self.name_of(id));
        }
    }

    fn name_of(&self, variable: VariableId) -> &str {
        &self.names[interface_name(self.tree, variable)]
    }
}
