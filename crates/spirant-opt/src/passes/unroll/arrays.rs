//! Finds the loops that keep a local array in memory: those whose counters are all that its indices depend on.
//!
//! Once they are unrolled, each element is a value. Where that cannot be had for the whole array, unrolling would only
//! make the code longer.

use spirant_ir::view::AccessChain;
use spirant_ir::{Flags, Function, Id, Module, Table};
use spirant_spirv::Op;

use super::Loop;
use crate::passes::split::MOST_ELEMENTS;
use crate::variables::Variables;

/// The most rounds, and the most instructions that a loop may come to with the loops within it.
pub(super) const MOST_ROUNDS: usize = 64;
const MOST_BULK: usize = 4096;

/// What is known of a value within loops that have a known count.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Index {
    #[default]
    Free,
    /// It is a constant once the loops are unrolled whose counters it depends on.
    Counted,
    /// The same, and an array is waiting for that.
    Wanted,
}

pub(super) struct Arrays {
    variables: Variables,
    indices: Table<Index>,
    /// For a variable, whether it stays in memory whatever is unrolled.
    is_stuck: Table<bool>,
}

/// Whether a function has an array for which it may be worth looking at its loops.
pub(super) fn has_any(module: &Module, function: &Function) -> bool {
    function.variables.iter().any(|&variable| is_small_array(module, variable))
}

fn is_small_array(module: &Module, variable: Id) -> bool {
    module.held_type(variable).is_some_and(|ty| {
        module[ty].flags.contains(Flags::HOLDS_ARRAY | Flags::PLAIN)
            && module.element_count(ty).is_some_and(|count| count <= MOST_ELEMENTS)
    })
}

impl Arrays {
    pub fn new(module: &Module) -> Self {
        Self { variables: Variables::new(module), indices: Table::new(module), is_stuck: Table::new(module) }
    }

    /// Keeps those of `loops`, which are in the order of their headers, that are marked or that an array waits for.
    pub fn choose(&mut self, module: &Module, function: &Function, loops: &mut Vec<Loop>) {
        function.insts().for_each(|id| self.indices[id] = Index::Free);
        for counted in affordable(loops) {
            counted.counters.iter().for_each(|&phi| self.indices[phi] = Index::Counted);
        }
        self.variables.scan(module, function);
        for &variable in &function.variables {
            let usage = self.variables[variable];
            self.is_stuck[variable] = !is_small_array(module, variable) || usage.escapes;
        }
        let chains: Vec<Id> = function.body().filter(|&id| self.follow(module, id)).collect();
        for &chain in chains.iter().filter(|&&chain| !self.is_stuck[module.root(chain)]) {
            module.args(chain).for_each(|index| want(&mut self.indices, index));
        }
        for &id in function.blocks.iter().rev().flat_map(|block| block.body.iter().rev()) {
            if self.indices[id] == Index::Wanted {
                module.args(id).for_each(|operand| want(&mut self.indices, operand));
            }
        }
        loops.retain(|it| it.is_marked || it.counters.iter().any(|&phi| self.indices[phi] == Index::Wanted));
    }

    /// Takes note of an instruction, and says whether it is an access chain on a local variable.
    fn follow(&mut self, module: &Module, id: Id) -> bool {
        let is_known = |value: Id| module.is_constant(value) || self.indices[value] != Index::Free;
        if let Some(AccessChain { indices, .. }) = module.get(id) {
            let is_local = module.storage_class(id) == Some(spirant_spirv::StorageClass::Function);
            let root = module.root(id);
            self.is_stuck[root] |= module[root].op != Op::Variable || !indices.iter().all(is_known);
            return is_local;
        }
        if is_folded(module[id].op) && module.args(id).all(is_known) {
            self.indices[id] = Index::Counted;
        }
        false
    }
}

fn want(indices: &mut Table<Index>, value: Id) {
    if indices[value] == Index::Counted {
        indices[value] = Index::Wanted;
    }
}

/// Whether an operation on integers is a constant if its operands are.
fn is_folded(op: Op) -> bool {
    use Op as O;
    matches!(op, O::IAdd | O::ISub | O::IMul | O::SNegate | O::UDiv | O::SDiv | O::UMod | O::SMod | O::SRem)
        || matches!(op, O::ShiftLeftLogical | O::ShiftRightLogical | O::ShiftRightArithmetic | O::Not)
        || matches!(op, O::BitwiseAnd | O::BitwiseOr | O::BitwiseXor | O::Bitcast | O::SConvert | O::UConvert)
}

/// The loops that stay small enough when they and the counted loops within them are unrolled.
fn affordable(loops: &[Loop]) -> Vec<&Loop> {
    let mut affordable = Vec::new();
    // The header of each later loop that no other one encloses, and what unrolling it adds.
    let mut later: Vec<(usize, usize)> = Vec::new();
    for counted in loops.iter().rev() {
        let within = std::iter::from_fn(|| later.pop_if(|inner| inner.0 < counted.end));
        let round = within.fold(counted.bulk, |bulk, inner| bulk + inner.1);
        let whole = round.saturating_mul(counted.rounds);
        let is_affordable = whole <= MOST_BULK || counted.is_marked;
        affordable.extend(is_affordable.then_some(counted));
        let grown = if is_affordable { whole.max(round) } else { round };
        later.push((counted.header, (grown - counted.bulk).min(MOST_BULK)));
    }
    affordable
}
