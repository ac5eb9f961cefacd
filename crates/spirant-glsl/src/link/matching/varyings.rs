//! Outputs and the inputs that they feed: Vulkan, "Interface Matching".

use hashbrown::{HashMap, HashSet};
use spirant_source::{Name, Pos, Reach};
use spirant_tree::{Flags, Qualifier, Shader, Stage, Storage, Tree, Type, VariableId};

use super::are_equivalent;
use crate::link::map::{interface_name, is_built_in, vertex_type};
use crate::link::stages::declared;
use crate::link::{Linker, Subject, problems::*};
use crate::spelling::{glsl_type, stage_name};

/// Where a part starts. Those of a patch are numbered apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    location: u32,
    component: u32,
    is_patch: bool,
}

/// An input or an output that is not a struct or a block, or such a member of one that is.
struct Part {
    variable: VariableId,
    name: Name,
    at: Pos,
    ty: Type,
    place: Place,
    is_per_primitive: bool,
}

/// The parts of a stage's inputs or outputs, for one vertex.
fn parts(tree: &Tree, shader: &Shader, storage: Storage) -> Vec<Part> {
    let mut parts = Vec::new();
    for id in declared(tree, shader, |other| other == storage) {
        let variable = &tree[id];
        if is_built_in(tree, variable) || variable.qualifier.has(Flags::PER_TASK) {
            continue;
        }
        let mut next = None;
        let mut pending =
            vec![(variable.name, variable.at, vertex_type(tree, variable, shader.stage), variable.qualifier)];
        while let Some((name, at, ty, qualifier)) = pending.pop() {
            let layout = &tree[qualifier.layout];
            next = layout.location.or(next);
            if let Type::Struct(of) = ty {
                pending.extend(tree[of].members.iter().rev().map(|member| {
                    let flags = member.qualifier.flags | qualifier.flags;
                    (member.name, member.at, member.ty, Qualifier { flags, ..member.qualifier })
                }));
            } else if let Some(location) = next {
                let place =
                    Place { location, component: layout.component.unwrap_or(0), is_patch: qualifier.has(Flags::PATCH) };
                next = Some(location.saturating_add(tree.location_count(ty, qualifier, Stage::Fragment)));
                let ty = tree.array(ty).filter(|_| qualifier.has(Flags::PER_VIEW)).map_or(ty, |views| views.element);
                parts.push(Part {
                    variable: id,
                    name,
                    at,
                    ty,
                    place,
                    is_per_primitive: qualifier.has(Flags::PER_PRIMITIVE),
                });
            }
        }
    }
    parts
}

/// With `maintenance4`, an input may leave out the last components of a vector.
fn feeds(tree: &Tree, output: Type, input: Type) -> bool {
    match (output, input) {
        (Type::Vector(written, count), Type::Vector(read, wanted)) => written == read && count >= wanted,
        _ => are_equivalent(tree, output, input),
    }
}

impl Linker<'_> {
    pub(super) fn match_varyings(&mut self, first: &Shader, second: &Shader) {
        let subject = Subject::Stages(first.stage, second.stage);
        let outputs = parts(self.tree, first, Storage::Out);
        let by_place: HashMap<_, _> = outputs.iter().map(|output| (output.place, output)).collect();
        let full_name = |tree: &Tree, part: &Part| (interface_name(tree, part.variable), part.name);
        let by_name: HashMap<_, _> =
            outputs.iter().rev().map(|output| (full_name(self.tree, output), output)).collect();
        let mut unfed = HashSet::new();
        for input in parts(self.tree, second, Storage::In) {
            let (name, location) = (input.name, input.place.location);
            let output = by_place.get(&input.place);
            let is_own = output.is_some_and(|output| full_name(self.tree, output) == full_name(self.tree, &input));
            let namesake = by_name.get(&full_name(self.tree, &input)).filter(|_| !is_own);
            if let Some(namesake) = namesake {
                self.report(subject, input.at, NamesakeElsewhere { name })
                    .label(namesake.at.reaching(Reach::Declaration), "the output of that name");
            }
            let Some(output) = output else {
                unfed.insert(input.variable);
                continue;
            };
            if !feeds(self.tree, output.ty, input.ty) {
                let [read, written] = [input.ty, output.ty].map(|ty| glsl_type(self.tree, self.names, ty));
                let problem = VaryingTypesDiffer {
                    name,
                    read: &read,
                    written: &written,
                    before: stage_name(first.stage),
                    location,
                };
                self.report(subject, input.at, problem).label(output.at.reaching(Reach::Declaration), "the output");
            } else if output.is_per_primitive != input.is_per_primitive {
                self.report(subject, input.at, VaryingRatesDiffer { name, location })
                    .label(output.at.reaching(Reach::Declaration), "the output");
            }
        }
        if self.options.validate_io {
            self.check_inputs_are_fed(first.stage, second, |_, id| !unfed.contains(&id));
        }
    }
}
