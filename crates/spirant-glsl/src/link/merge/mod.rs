//! Joining the units of one stage.

mod aliases;
mod compare;
mod declarations;
mod default_blocks;
mod modes;

use super::map::interface_name;
use hashbrown::HashMap;
use spirant_tree::{Shader, VariableId};

pub(super) use aliases::Aliases;
pub(super) use declarations::Pairing;

use super::calls::Definitions;
use super::{Linker, Subject, Unit, problems::*};

impl Linker<'_> {
    pub(super) fn merge_units(&mut self, stage: &mut Unit, others: Vec<Unit>) {
        if others.is_empty() {
            return;
        }
        for other in others {
            self.unit_at = other.at;
            self.merge_unit(stage, other);
        }
        self.join_built_ins(&stage.shader);
        let definitions = Definitions::of(self.tree, &stage.shader);
        for &(_, callee) in &stage.shader.calls {
            if let Some(definition) = definitions.find(self.tree, callee) {
                self.aliases.join_functions(self.tree, definition, callee);
            }
        }
    }

    fn merge_unit(&mut self, stage: &mut Unit, unit: Unit) {
        // One built-in may be a variable in one version, and a member of a block in another.
        stage.needs_validation |= unit.needs_validation || unit.version != stage.version;
        stage.version = stage.version.max(unit.version);
        stage.extensions.extend(unit.extensions);

        let (ours, theirs) = (&mut stage.shader, unit.shader);
        let subject = Subject::Stage(ours.stage);
        if let Some(second) = ours.entry_point.and(theirs.entry_point) {
            self.report(subject, self.tree[second].at, SeveralEntryPoints);
        }
        ours.entry_point = ours.entry_point.or(theirs.entry_point);
        self.merge_modes(ours.stage, &mut ours.modes, &theirs.modes);
        self.check_bodies_differ(ours, &theirs);

        let pairing = Pairing::Units(ours.stage);
        self.merge_default_blocks(pairing, &ours.interface, &theirs.interface);
        for (kept, dropped) in self.merge_declarations(pairing, &mut ours.interface, &theirs.interface) {
            self.aliases.join_variables(self.tree, kept, dropped);
        }
        ours.globals.extend(theirs.globals);
        // Calls are checked from the last to the first, and those of the first unit come first.
        ours.calls.splice(..0, theirs.calls);
        ours.spirv_extensions.extend(theirs.spirv_extensions);
        ours.spirv_capabilities.extend(theirs.spirv_capabilities);
    }

    fn check_bodies_differ(&mut self, ours: &Shader, theirs: &Shader) {
        let definitions = Definitions::of(self.tree, theirs);
        let repeated: Vec<_> = ours
            .definitions(self.tree)
            .filter_map(|first| Some((self.tree[first].name_at, definitions.find(self.tree, first)?)))
            .collect();
        for (first, second) in repeated {
            let second = &self.tree[second];
            let problem = SeveralBodies { name: second.name, symbol: second.symbol };
            self.report(Subject::Stage(ours.stage), second.name_at, problem).label(first, "the other definition");
        }
    }

    /// Each unit has its own copy of the built-in variables that it uses, declared or not.
    fn join_built_ins(&mut self, shader: &Shader) {
        let mut used: Vec<VariableId> = shader.interface.clone();
        for &global in &shader.globals {
            self.tree.walk(global, |node| {
                used.extend(self.tree[node].variable());
                true
            });
        }
        let mut firsts = HashMap::new();
        for id in used {
            let variable = &self.tree[id];
            let name = if variable.anonymous { interface_name(self.tree, id) } else { variable.name };
            if self.names[name].starts_with("gl_") {
                self.aliases.join_variables(self.tree, *firsts.entry(name).or_insert(id), id);
            }
        }
    }
}
