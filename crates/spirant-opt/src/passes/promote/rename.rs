//! The walk down the dominator tree that gives each load and phi the value that its variable has there.

use smallvec::SmallVec;
use spirant_ir::flow::Lists;
use spirant_ir::view::AccessChain;
use spirant_ir::{Build, Builder, Draft, Id, Module};

use super::{Access, Action, Promoter, Slot};

impl Promoter<'_> {
    /// `phis` has those of each block, with their slots.
    pub(super) fn rename(&mut self, builder: &mut Builder<'_>, phis: &Lists<(usize, Id)>) {
        self.add_phis(builder, phis);
        let mut body = Vec::new();
        // For each assignment on the way down: its block, its slot, and the value before.
        let mut undo: Vec<(usize, usize, Option<Id>)> = Vec::new();
        for &position in self.dominators.order() {
            while let Some((_, slot, value)) = undo.pop_if(|entry| !self.dominators.dominates(entry.0, position)) {
                self.slots[slot].value = value;
            }
            builder.reopen(position, &mut body);
            for &(index, phi) in &phis[position] {
                let slot = &mut self.slots[index];
                undo.push((position, index, slot.value.replace(phi)));
                slot.describe(builder, phi, None);
            }
            for &id in &body {
                let Some(Access { slot: index, pointer, action }) = self.access(builder.module, id) else {
                    builder.keep(id);
                    continue;
                };
                let slot = &mut self.slots[index];
                match action {
                    Action::Load => slot.load(builder, id, pointer),
                    Action::Store(stored) => {
                        let value = slot.store(builder, id, pointer, stored);
                        undo.push((position, index, slot.value.replace(value)));
                        slot.describe(builder, value, Some(id));
                    }
                    Action::Index | Action::Describe => {}
                }
            }
            for &target in &self.cfg.successors[position] {
                let Ok(edge) = self.cfg.predecessors[target].binary_search(&position) else { continue };
                for &(index, phi) in &phis[target] {
                    let value = self.slots[index].current(builder.module);
                    builder.module.set_incoming(phi, edge, value);
                }
            }
        }
    }

    /// Puts the phis in their blocks, with a value for each predecessor that is undefined for now.
    fn add_phis(&self, Builder { module, function, .. }: &mut Builder<'_>, phis: &Lists<(usize, Id)>) {
        for position in 0..function.blocks.len() {
            for &(slot, phi) in &phis[position] {
                let undefined = module.undef(self.slots[slot].ty);
                let labels = self.cfg.predecessors[position].iter().map(|&from| function.blocks[from].label);
                module.rewrite(phi, Draft::phi(labels.map(|label| (undefined, label))));
                function.blocks[position].phis.push(phi);
            }
        }
    }
}

impl Slot {
    fn current(&self, module: &mut Module) -> Id {
        self.value.unwrap_or_else(|| module.undef(self.ty))
    }

    fn load(&self, builder: &mut Builder<'_>, load: Id, pointer: Id) {
        let value = self.current(builder.module);
        if pointer == self.variable {
            builder.module.replace(load, value);
        } else {
            builder.module.rewrite(load, Draft::extract(value, path(builder.module, pointer)));
        }
        if !builder.module[load].is_removed() {
            builder.keep(load);
        }
    }

    /// What the whole variable holds after a store.
    fn store(&self, builder: &mut Builder<'_>, store: Id, pointer: Id, stored: Id) -> Id {
        let stored = builder.module.resolve(stored);
        if pointer == self.variable {
            return stored;
        }
        let before = self.current(builder.module);
        let after = builder.add(self.ty, Draft::insert(stored, before, path(builder.module, pointer)));
        builder.module.share_precision(self.variable, after);
        builder.module[after].place = builder.module[store].place;
        after
    }

    /// Tells a debugger what a declared variable now holds, at the place of a store or else of the declaration.
    fn describe(&self, builder: &mut Builder<'_>, value: Id, store: Option<Id>) {
        let Some(declaration) = self.declaration else { return };
        let description = builder.module.debug_value(declaration, value);
        builder.module[description].place = builder.module[store.unwrap_or(declaration)].place;
        builder.keep(description);
    }
}

/// The indices that lead from a variable to a pointer into it. All are constants.
fn path(module: &Module, mut pointer: Id) -> SmallVec<[u32; 8]> {
    let mut path = SmallVec::new();
    while let Some(AccessChain { base, indices, .. }) = module.get(pointer) {
        path.extend(indices.iter().rev().filter_map(|index| module.index(index)));
        pointer = base;
    }
    path.reverse();
    path
}
