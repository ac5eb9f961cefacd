//! What stages have to agree on: their uniforms, and what each hands to the next.

use std::ops::Range;

use hashbrown::HashSet;
use spirant_source::{IndexVec, Message, Name};
use spirant_tree::{Flags, LayoutId, Qualifier, Shader, Stage, Storage, Tree, VariableId};

use super::live::{live_variables, walk_live};
use super::map::{interface_name, is_built_in, stated_locations};
use super::merge::Pairing;
use super::sizes::learn_lengths;
use super::{Linker, Unit, problems::*};
use crate::spelling::{TypeStyle, stage_name};

/// The stages of a graphics pipeline, in the order in which data flows through them.
const PIPELINE: [Stage; 7] = [
    Stage::Vertex,
    Stage::TessControl,
    Stage::TessEvaluation,
    Stage::Geometry,
    Stage::Task,
    Stage::Mesh,
    Stage::Fragment,
];

/// Each stage that hands its outputs to another, with that one.
pub(super) fn hand_overs(stages: &[Unit]) -> Vec<[&Shader; 2]> {
    let shader_of = |&stage: &Stage| stages.iter().map(|unit| &unit.shader).find(|shader| shader.stage == stage);
    let shaders: Vec<_> = PIPELINE.iter().filter_map(shader_of).collect();
    shaders.array_windows().copied().collect()
}

pub(super) fn declared(tree: &Tree, shader: &Shader, test: impl Fn(Storage) -> bool) -> Vec<VariableId> {
    shader.interface.iter().copied().filter(|&id| test(tree[id].qualifier.storage)).collect()
}

/// Whether an input or output stays one even if nothing reads it.
fn is_fixed(tree: &Tree, id: VariableId) -> bool {
    tree.is_block(tree[id].ty) || is_built_in(tree, &tree[id])
}

/// The names and locations of some inputs or outputs.
struct Varyings {
    names: HashSet<Name>,
    locations: Vec<Range<u32>>,
}

impl Varyings {
    fn of(tree: &Tree, variables: &[VariableId], stage: Stage) -> Self {
        let names = variables.iter().map(|&id| interface_name(tree, id)).collect();
        Self { names, locations: variables.iter().flat_map(|&id| stated_locations(tree, &tree[id], stage)).collect() }
    }

    /// Whether one of them is the other end of `variable`, which belongs to `stage`.
    fn meet(&self, tree: &Tree, variable: VariableId, stage: Stage) -> bool {
        let overlaps =
            |ours: &Range<u32>| self.locations.iter().any(|theirs| ours.start < theirs.end && theirs.start < ours.end);
        is_built_in(tree, &tree[variable])
            || self.names.contains(&interface_name(tree, variable))
            || stated_locations(tree, &tree[variable], stage).iter().any(overlaps)
    }
}

impl Linker<'_> {
    pub(super) fn link_stages(&mut self, stages: &mut [Unit]) {
        if stages.len() < 2 {
            return;
        }
        self.merge_uniforms(stages);
        // glslang pairs the stages in the order of their numbers, in which a mesh shader feeds nothing.
        let pairs = if self.options.compatibility.matches_stages_by_name() {
            stages.array_windows().map(|[first, second]| [&first.shader, &second.shader]).collect()
        } else {
            hand_overs(stages)
        };
        for [first, second] in pairs {
            let mut outputs = declared(self.tree, first, |storage| storage == Storage::Out);
            let inputs = declared(self.tree, second, |storage| storage == Storage::In);
            let fed = Varyings::of(self.tree, &outputs, first.stage);
            self.merge_declarations(Pairing::Varyings(first.stage, second.stage), &mut outputs, &inputs);
            if self.options.validate_io && !self.matches_by_place() {
                self.check_inputs_are_fed(first.stage, second, |tree, id| fed.meet(tree, id, second.stage));
            }
        }
        if self.options.optimize && !self.has_failed() {
            self.aliases.apply(self.tree, stages);
            for pair in stages.windows(2).filter(|pair| pair[1].shader.stage <= Stage::Fragment) {
                self.drop_unread_varyings(&pair[0].shader, &pair[1].shader);
            }
        }
    }

    fn merge_uniforms(&mut self, stages: &[Unit]) {
        let (mut all, mut pairs) = (Vec::new(), Vec::new());
        for stage in stages {
            let pairing = Pairing::Uniforms(stages[0].shader.stage, stage.shader.stage);
            let uniforms = declared(self.tree, &stage.shader, Storage::is_uniform_or_buffer);
            self.merge_default_blocks(pairing, &all, &uniforms);
            pairs.extend(self.merge_declarations(pairing, &mut all, &uniforms));
        }
        for (first, later) in pairs {
            // The first has by now learnt what any stage states.
            if self.matches_by_place() {
                self.share_place(first, later);
            }
            learn_lengths(self.tree, self.tree[later].ty, self.tree[first].ty);
        }
    }

    pub(super) fn check_inputs_are_fed(
        &mut self,
        before: Stage,
        shader: &Shader,
        is_fed: impl Fn(&Tree, VariableId) -> bool,
    ) {
        let (tree, names) = (&*self.tree, self.names);
        let mut unfed = Vec::new();
        walk_live(tree, shader, |node| {
            let input = tree[node].variable().filter(|&id| tree[id].qualifier.storage == Storage::In);
            unfed.extend(input.filter(|&id| !is_fed(tree, id)).map(|id| (id, tree[node].at)));
        });
        for (id, at) in unfed {
            let (input, name) = (&self.tree[id], &names[interface_name(self.tree, id)]);
            let style = TypeStyle { name, precision: false, ..TypeStyle::ENHANCED };
            let text = style.spell(self.tree, names, input.ty, input.qualifier);
            let problem =
                UnfedInput { stage: stage_name(shader.stage), before: stage_name(before), declaration: &text, name };
            self.sink.add(problem.describe(at.into(), names));
        }
    }

    /// Makes plain globals of the inputs that are never read, and of the outputs that no remaining input meets.
    fn drop_unread_varyings(&mut self, first: &Shader, second: &Shader) {
        let tree = &mut *self.tree;
        let live = live_variables(tree, second);
        let inputs = declared(tree, second, |storage| storage == Storage::In);
        let (read, mut dropped): (Vec<_>, Vec<_>) = inputs.iter().partition(|&&id| live[id] || is_fixed(tree, id));
        let read = Varyings::of(tree, &read, second.stage);
        // Invocations of that stage read each other's outputs, and transform feedback reads those that it captures.
        if first.stage != Stage::TessControl {
            let outputs = declared(tree, first, |storage| storage == Storage::Out);
            let is_needed = |id| {
                is_fixed(tree, id)
                    || read.meet(tree, id, first.stage)
                    || tree[tree[id].qualifier.layout].xfb_offset.is_some()
            };
            dropped.extend(outputs.into_iter().filter(|&id| !is_needed(id)));
        }
        let mut is_dropped = IndexVec::<VariableId, bool>::filled(tree.variables.len());
        for id in dropped {
            is_dropped[id] = true;
            let qualifier = &mut tree[id].qualifier;
            let flags = qualifier.flags & Flags::PRECISE;
            *qualifier = Qualifier { storage: Storage::Global, layout: LayoutId::NONE, flags, ..*qualifier };
        }
        for node in tree.nodes.ids() {
            if let Some(id) = tree[node].variable().filter(|&id| is_dropped[id]) {
                tree[node].qualifier = tree[id].qualifier;
            }
        }
    }
}
