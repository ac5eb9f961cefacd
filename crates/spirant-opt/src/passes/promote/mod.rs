//! Turns local variables into values and phis, after Cytron and others' "Efficiently Computing Static Single
//! Assignment Form". A store to part of a variable becomes an insertion, and a load from part of one an extraction.

mod frontiers;
mod rename;

use spirant_ir::flow::{Cfg, Dominators, Lists};
use spirant_ir::view::{AccessChain, Description, Load, Store, Variable};
use spirant_ir::{Builder, Draft, Function, Id, MOST_PHI_VALUES, Module, Table};

use self::frontiers::frontiers;
use super::split::MOST_ELEMENTS;
use crate::allowance::Allowance;
use crate::context::Context;
use crate::handles;
use crate::variables::Variables;

/// How many steps the search for the places of phis may take in one function.
const FREE_STEPS: usize = 1 << 16;
const STEPS_PER_INST: usize = 16;

/// A variable stays in memory if its phis would have more values than are still allowed.
pub fn promote(module: &mut Module, context: &mut Context) -> bool {
    let mut variables = Variables::new(module);
    let mut slot_of = Table::new(module);
    let mut dominators = Dominators::default();
    context.progress.edit_functions(module, |module, function| {
        if function.variables.is_empty() {
            return false;
        }
        variables.scan(module, function);
        let slots: Vec<Slot> = function.variables.iter().filter_map(|&id| Slot::new(module, &variables, id)).collect();
        if slots.is_empty() {
            return false;
        }
        (0..).zip(&slots).for_each(|(index, slot)| slot_of[slot.variable] = Some(index));
        let cfg = Cfg::new(module, function);
        dominators.compute(&cfg);
        let promoter = Promoter { slot_of: &mut slot_of, slots, cfg, dominators: &dominators };
        promoter.run(module, function, &mut context.phis)
    })
}

/// A variable that is being promoted.
struct Slot {
    variable: Id,
    ty: Id,
    /// What it holds at the point that the walk has reached, if anything.
    value: Option<Id>,
    /// A block that sets all of it before any use, and dominates all uses. No phi is needed outside that scope.
    scope: Scope,
    /// The last block that needs its value. No phi is needed where there is no way back to that.
    last_use: usize,
    /// Its `DebugDeclare`.
    declaration: Option<Id>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Unused,
    Block(usize),
    Function,
}

impl Slot {
    /// `None` if the variable must stay in memory.
    fn new(module: &Module, variables: &Variables, variable: Id) -> Option<Self> {
        let Variable { initializer: value, .. } = module.get(variable)?;
        let ty = module.held_type(variable)?;
        let usage = variables[variable];
        let fits = match module.is_plain(ty) {
            true => !usage.has_partial_store || module.element_count(ty) <= Some(MOST_ELEMENTS),
            false => !usage.is_indexed,
        };
        let is_promotable = fits && !usage.escapes && !usage.has_unknown_index;
        let scope = if value.is_some() { Scope::Block(0) } else { Scope::Unused };
        is_promotable.then_some(Self { variable, ty, value, scope, last_use: 0, declaration: None })
    }
}

/// What an instruction does with a pointer.
#[derive(Clone, Copy)]
enum Action {
    Load,
    Store(Id),
    Index,
    Describe,
}

#[derive(Clone, Copy)]
struct Access {
    slot: usize,
    pointer: Id,
    action: Action,
}

struct Promoter<'a> {
    slot_of: &'a mut Table<Option<u32>>,
    slots: Vec<Slot>,
    cfg: Cfg,
    dominators: &'a Dominators,
}

impl Promoter<'_> {
    fn run(mut self, module: &mut Module, function: &mut Function, allowance: &mut Allowance) -> bool {
        let stores = self.survey(module, function);
        let phis = self.place_phis(module, function, &stores, allowance);
        if self.slots.iter().all(|slot| self.slot_of[slot.variable].is_none()) {
            return false;
        }
        self.rename(&mut Builder::new(module, function), &phis);
        function.variables.retain(|&variable| self.slot_of[variable].is_none());
        function.sweep(module);
        if self.slots.iter().any(|slot| module.is_handle(slot.ty)) {
            handles::keep_near_uses(module, function);
        }
        true
    }

    /// What an instruction does to a slot, if anything.
    #[inline]
    fn access(&self, module: &Module, id: Id) -> Option<Access> {
        let (pointer, action) = if let Some(Load { pointer, .. }) = module.get(id) {
            (pointer, Action::Load)
        } else if let Some(Store { pointer, value, .. }) = module.get(id) {
            (pointer, Action::Store(value))
        } else if let Some(AccessChain { base, .. }) = module.get(id) {
            (base, Action::Index)
        } else {
            (module.get::<Description>(id)?.subject, Action::Describe)
        };
        Some(Access { slot: self.slot_of[module.root(pointer)]? as usize, pointer, action })
    }

    /// Finds each slot's scope and declaration, and the blocks that store to it.
    fn survey(&mut self, module: &Module, function: &Function) -> Lists {
        let mut stores = Vec::new();
        for &block in self.dominators.order() {
            for &id in &function.blocks[block].body {
                let Some(access) = self.access(module, id) else { continue };
                let slot = &mut self.slots[access.slot];
                let sets_all = match access.action {
                    Action::Load => false,
                    Action::Store(_) => {
                        stores.push((access.slot, block));
                        access.pointer == slot.variable
                    }
                    Action::Index => continue,
                    Action::Describe => {
                        slot.declaration = Some(id);
                        continue;
                    }
                };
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
    fn place_phis(
        &mut self,
        module: &mut Module,
        function: &Function,
        stores: &Lists,
        allowance: &mut Allowance,
    ) -> Lists<(usize, Id)> {
        // With deep nesting or many joins, the search for each variable could cover most of the function.
        let mut steps = Allowance(FREE_STEPS + STEPS_PER_INST * function.size());
        let frontiers = frontiers(&self.cfg, self.dominators, steps.0 / 4);
        let earliest = self.cfg.earliest_reachable();
        let mut phis = Vec::new();
        let mut pending = Vec::new();
        let mut joins = Vec::new();
        let mut latest = vec![usize::MAX; function.blocks.len()];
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
            let is_opaque = !module.is_plain(slot.ty) && (!joins.is_empty() || slot.scope == Scope::Function);
            let values = joins.iter().map(|&join| self.cfg.predecessors[join].len());
            let fits = values.clone().all(|count| count <= MOST_PHI_VALUES);
            if !is_complete || is_opaque || !fits || !allowance.take(values.sum()) {
                self.slot_of[slot.variable] = None;
                continue;
            }
            for &join in &joins {
                let phi = module.create(slot.ty, Draft::phi([]));
                module.share_precision(slot.variable, phi);
                phis.push((join, (index, phi)));
            }
        }
        Lists::grouped(function.blocks.len(), &phis)
    }
}
