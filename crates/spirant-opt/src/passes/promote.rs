//! Turns local variables into values and phis, after Cytron and others' "Efficiently Computing Static Single
//! Assignment Form". A store to part of a variable becomes an insertion, and a load from part of one an extraction.

use spirant_spirv::{Op, ShaderDebugInfo};

use super::split::MOST_ELEMENTS;
use super::{Allowance, handles};
use crate::analysis::{Cfg, Dominators, Lists, Variables, frontiers};
use spirant_ir::{Function, Id, MOST_PHI_VALUES, Module, Operand, Operands, Table};

/// How many steps the search for the places of phis may take in one function.
const FREE_STEPS: usize = 1 << 16;
const STEPS_PER_INST: usize = 16;

/// A variable stays in memory if its phis would have more values than `allowance` has left.
pub fn promote(module: &mut Module, allowance: &mut Allowance) -> bool {
    let (mut variables, mut slot_of) = (Variables::new(module), Table::new(module));
    let mut dominators = Dominators::default();
    module.edit_functions(|module, function| {
        if function.variables.is_empty() {
            return false;
        }
        variables.scan(module, function);
        let mut slots = Vec::new();
        for &variable in function.variables.iter().filter(|&&variable| is_promotable(module, &variables, variable)) {
            slot_of[variable] = Some(slots.len() as u32);
            slots.push(Slot::new(module, variable));
        }
        if slots.is_empty() {
            return false;
        }
        let cfg = Cfg::new(module, function);
        dominators.compute(&cfg);
        Promoter { module, slot_of: &mut slot_of, slots, cfg, dominators: &dominators, undo: Vec::new() }
            .run(function, allowance)
    })
}

fn is_promotable(module: &Module, variables: &Variables, variable: Id) -> bool {
    let (usage, ty) = (variables[variable], module.pointee(module[variable].ty));
    let fits = match module.is_plain(ty) {
        true => !usage.has_partial_store || module.element_count(ty) <= Some(MOST_ELEMENTS),
        false => !usage.is_indexed,
    };
    module[variable].op == Op::Variable && fits && !usage.escapes && !usage.has_unknown_index
}

/// A variable that is being promoted.
struct Slot {
    variable: Id,
    ty: Id,
    /// What it holds at the point that the walk has reached, if anything.
    value: Id,
    /// A block that sets all of it before any use, and dominates all uses. No phi is needed outside that scope.
    scope: Scope,
    /// The last block that needs its value. No phi is needed where there is no way back to that.
    last_use: usize,
    /// Its `DebugDeclare`.
    description: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Unused,
    Block(usize),
    Function,
}

impl Slot {
    fn new(module: &Module, variable: Id) -> Self {
        let (ty, value) = (module.pointee(module[variable].ty), module.arg(variable, 1));
        let scope = if value.is_some() { Scope::Block(0) } else { Scope::Unused };
        Self { variable, ty, value, scope, last_use: 0, description: Id::NONE }
    }
}

struct Promoter<'a> {
    module: &'a mut Module,
    slot_of: &'a mut Table<Option<u32>>,
    slots: Vec<Slot>,
    cfg: Cfg,
    dominators: &'a Dominators,
    /// For each assignment on the way down the dominator tree: its block, its slot, and the value before.
    undo: Vec<(usize, usize, Id)>,
}

impl Promoter<'_> {
    fn run(mut self, function: &mut Function, allowance: &mut Allowance) -> bool {
        let stores = self.survey(function);
        let phis = self.place_phis(function, &stores, allowance);
        if self.slots.iter().all(|slot| self.slot_of[slot.variable].is_none()) {
            return false;
        }
        self.rename(function, &phis);
        function.variables.retain(|&variable| self.slot_of[variable].is_none());
        function.sweep(self.module);
        if self.slots.iter().any(|slot| self.module.is_handle(slot.ty)) {
            handles::keep_near_uses(self.module, function);
        }
        true
    }

    /// The slot that an instruction loads, stores, indexes or describes.
    #[inline]
    fn accessed(&self, id: Id) -> Option<usize> {
        let pointer = match self.module[id].op {
            Op::Load | Op::Store | Op::AccessChain | Op::InBoundsAccessChain => self.module.arg(id, 0),
            _ => self.module.described(id)?,
        };
        self.slot_of[self.module.root(pointer)].map(|slot| slot as usize)
    }

    /// Finds each slot's scope and description, and the blocks that store to it.
    fn survey(&mut self, function: &Function) -> Lists {
        let mut stores = Vec::new();
        for &block in self.dominators.order() {
            for &id in &function.blocks[block].body {
                let Some(index) = self.accessed(id) else { continue };
                let (slot, op) = (&mut self.slots[index], self.module[id].op);
                match op {
                    Op::Store => stores.push((index, block)),
                    Op::Load => {}
                    Op::ExtInst => {
                        slot.description = id;
                        continue;
                    }
                    _ => continue,
                }
                let sets_all = op == Op::Store && self.module.arg(id, 0) == slot.variable;
                if !sets_all {
                    slot.last_use = slot.last_use.max(block);
                }
                slot.scope = match slot.scope {
                    Scope::Unused if sets_all => Scope::Block(block),
                    Scope::Block(scope) if self.dominators.dominates(scope, block) => slot.scope,
                    _ => Scope::Function,
                };
            }
        }
        Lists::grouped(self.slots.len(), &stores)
    }

    /// Makes phis, as yet without operands, and lists those of each block with their slots.
    fn place_phis(&mut self, function: &Function, stores: &Lists, allowance: &mut Allowance) -> Lists<(usize, Id)> {
        // With deep nesting or many joins, the search for each variable could cover most of the function.
        let (block_count, mut steps) =
            (function.blocks.len(), Allowance(FREE_STEPS + STEPS_PER_INST * function.size()));
        let (frontiers, earliest) = (frontiers(&self.cfg, self.dominators, steps.0 / 4), self.cfg.earliest_reachable());
        let (mut phis, mut pending, mut joins) = (Vec::new(), Vec::new(), Vec::new());
        let mut latest = vec![usize::MAX; block_count];
        for (index, slot) in self.slots.iter().enumerate() {
            let is_in_scope = |join: usize| match slot.scope {
                _ if earliest[join] > slot.last_use => false,
                Scope::Block(scope) => scope != join && self.dominators.dominates(scope, join),
                _ => true,
            };
            pending.extend_from_slice(&stores[index]);
            pending.dedup();
            joins.clear();
            let mut is_complete = true;
            while let Some(block) = pending.pop() {
                let frontier = frontiers.as_ref().map(|frontiers| &frontiers[block]);
                let Some(frontier) = frontier.filter(|frontier| steps.take(frontier.len())) else {
                    is_complete = false;
                    continue;
                };
                for &join in frontier {
                    if std::mem::replace(&mut latest[join], index) != index && is_in_scope(join) {
                        joins.push(join);
                        pending.push(join);
                    }
                }
            }
            // An opaque value cannot go through a phi or be undefined.
            let is_opaque = !self.module.is_plain(slot.ty) && (!joins.is_empty() || slot.scope == Scope::Function);
            let values = joins.iter().map(|&join| self.cfg.predecessors[join].len());
            let fits = values.clone().all(|count| count <= MOST_PHI_VALUES);
            if !is_complete || is_opaque || !fits || !allowance.take(values.sum()) {
                self.slot_of[slot.variable] = None;
                continue;
            }
            for &join in &joins {
                let phi = self.module.create(Op::Phi, slot.ty, &[]);
                self.module.share_precision(slot.variable, phi);
                phis.push((join, (index, phi)));
            }
        }
        Lists::grouped(block_count, &phis)
    }

    fn rename(&mut self, function: &mut Function, phis: &Lists<(usize, Id)>) {
        self.add_phis(function, phis);
        let mut body = Vec::new();
        for &position in self.dominators.order() {
            while let Some((_, slot, value)) = self.undo.pop_if(|entry| !self.dominators.dominates(entry.0, position)) {
                self.slots[slot].value = value;
            }
            let block = &mut function.blocks[position];
            body.clear();
            for &(slot, phi) in &phis[position] {
                self.assign(position, slot, phi);
                body.extend(self.describe(slot, self.slots[slot].description));
            }
            for &id in &block.body {
                match self.accessed(id) {
                    Some(slot) => self.rewrite(position, slot, id, &mut body),
                    None => body.push(id),
                }
            }
            block.body.clone_from(&body);
            for successor in 0..self.cfg.successors[position].len() {
                let target = self.cfg.successors[position][successor];
                let Ok(edge) = self.cfg.predecessors[target].binary_search(&position) else { continue };
                for &(slot, phi) in &phis[target] {
                    self.module.operands_mut(phi)[2 * edge] = self.value(slot).into();
                }
            }
        }
    }

    /// Puts the phis in their blocks, with a value for each predecessor that is undefined for now.
    fn add_phis(&mut self, function: &mut Function, phis: &Lists<(usize, Id)>) {
        let mut operands = Vec::new();
        for position in 0..function.blocks.len() {
            for &(slot, phi) in &phis[position] {
                let undefined = Operand::Id(self.module.undef(self.slots[slot].ty));
                let labels = self.cfg.predecessors[position].iter().map(|&from| function.blocks[from].label);
                operands.clear();
                operands.extend(labels.flat_map(|label| [undefined, label.into()]));
                self.module.set_operands(phi, &operands);
                function.blocks[position].phis.push(phi);
            }
        }
    }

    fn assign(&mut self, block: usize, slot: usize, value: Id) {
        self.undo.push((block, slot, std::mem::replace(&mut self.slots[slot].value, value)));
    }

    fn value(&mut self, slot: usize) -> Id {
        let Slot { value, ty, .. } = self.slots[slot];
        if value.is_some() { value } else { self.module.undef(ty) }
    }

    /// Adds to `body` whatever takes the place of an access.
    fn rewrite(&mut self, block: usize, slot: usize, id: Id, body: &mut Vec<Id>) {
        let Slot { variable, ty, .. } = self.slots[slot];
        let pointer = self.module.arg(id, 0);
        match self.module[id].op {
            Op::Load if pointer == variable => {
                let value = self.value(slot);
                self.module.replace(id, value);
                body.extend((!self.module[id].is_removed()).then_some(id));
            }
            Op::Load => {
                let operands = self.with_path(&[], slot, pointer);
                self.module.rewrite(id, Op::CompositeExtract, &operands);
                body.push(id);
            }
            Op::Store => {
                let mut value = self.module.resolve(self.module.arg(id, 1));
                if pointer != variable {
                    let operands = self.with_path(&[value.into()], slot, pointer);
                    value = self.module.derive(variable, Op::CompositeInsert, ty, &operands);
                    self.module[value].place = self.module[id].place;
                    body.push(value);
                }
                self.assign(block, slot, value);
                body.extend(self.describe(slot, id));
            }
            _ => {}
        }
    }

    /// `first`, the slot's value, and the indices that lead from the variable to `pointer`.
    fn with_path(&mut self, first: &[Operand], slot: usize, mut pointer: Id) -> Operands {
        let mut operands = Operands::new();
        while self.module[pointer].is_access_chain() {
            let indices = self.module.operands(pointer)[1..].iter().rev().filter_map(|index| index.id());
            operands.extend(indices.filter_map(|index| self.module.index(index)).map(Operand::Literal));
            pointer = self.module.arg(pointer, 0);
        }
        operands.push(self.value(slot).into());
        operands.extend_from_slice(first);
        operands.reverse();
        operands
    }

    /// A `DebugValue`, at the place of `at`, that tells a debugger what a described variable now holds.
    fn describe(&mut self, slot: usize, at: Id) -> Option<Id> {
        let Slot { description, value, .. } = self.slots[slot];
        description.is_some().then(|| {
            let id = self.module.duplicate(description);
            self.module[id].place = self.module[at].place;
            let operands = self.module.operands_mut(id);
            (operands[1], operands[3]) = (ShaderDebugInfo::DebugValue.0.into(), value.into());
            id
        })
    }
}
