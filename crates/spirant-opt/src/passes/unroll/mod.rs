//! Unrolls loops that the header alone ends after a known number of rounds: those that are marked `Unroll`, and small
//! ones that keep a local array in memory.

mod arrays;

use smallvec::SmallVec;
use spirant_ir::flow::{Cfg, Constructs, Header};
use spirant_ir::view::{BranchConditional, LoopMerge};
use spirant_ir::{Block, Draft, Function, Id, Module, Table};
use spirant_numeric::Value;
use spirant_spirv::{LoopControl, Op};

use self::arrays::Arrays;
use crate::allowance::Allowance;
use crate::context::Context;
use crate::fold;

const MOST_ROUNDS: usize = 1024;
/// How deep an expression may be that steps or tests a counter.
const DEEPEST_EXPRESSION: u32 = 4;
/// How many steps of a counter take as long as an instruction does to copy and optimize.
const STEPS_PER_INST: usize = 4;

/// Of nested loops, only one is unrolled at a time.
pub fn unroll(module: &mut Module, context: &mut Context) -> bool {
    let allowance = &mut context.unrolling;
    let mut copies = Table::new(module);
    let mut arrays = None;
    context.progress.edit_functions(module, |module, function| {
        let has_arrays = arrays::has_any(module, function);
        if !function.blocks.iter().any(|block| most_rounds(module, block, has_arrays).is_some()) {
            return false;
        }
        let mut loops = counted_loops(module, function, has_arrays, allowance);
        if loops.iter().any(|found| !found.is_marked) {
            arrays.get_or_insert_with(|| Arrays::new(module)).choose(module, function, &mut loops);
        }
        let mut end = 0;
        loops.retain(|found| {
            let is_taken = found.header >= end && allowance.take(found.bulk * found.rounds);
            end = if is_taken { found.end } else { end };
            is_taken
        });
        loops.iter().for_each(|found| found.unroll(module, function, &mut copies));
        if !loops.is_empty() {
            function.normalize(module);
        }
        !loops.is_empty()
    })
}

/// How many rounds of the loop that a block heads may be unrolled, if any may.
fn most_rounds(module: &Module, block: &Block, has_arrays: bool) -> Option<usize> {
    let LoopMerge { control, .. } = module.get(block.merge)?;
    match control.contains(LoopControl::Unroll) {
        true => Some(MOST_ROUNDS),
        false => (has_arrays && !control.contains(LoopControl::DontUnroll)).then_some(arrays::MOST_ROUNDS),
    }
}

/// The loops that could be unrolled, in the order of their headers.
fn counted_loops(module: &Module, function: &Function, has_arrays: bool, allowance: &mut Allowance) -> Vec<Loop> {
    let cfg = Cfg::new(module, function);
    let constructs = function.constructs(module);
    let mut bulk_before = vec![0];
    for (position, block) in function.blocks.iter().enumerate() {
        bulk_before.push(bulk_before[position] + block.bulk(module));
    }
    let count = |header: usize| {
        let most = most_rounds(module, &function.blocks[header], has_arrays)?;
        let found = Loop::recognize(module, function, &cfg, &constructs, header)?;
        let bulk = bulk_before[found.end] - bulk_before[header];
        let (rounds, counters) = found.count_rounds(module, function, most.min(allowance.0 / bulk), allowance)?;
        Some(Loop { rounds, counters, bulk, is_marked: most == MOST_ROUNDS, ..found })
    };
    (0..function.blocks.len()).filter_map(count).collect()
}

/// The loop is the blocks from `header` up to `end`, which is its merge block.
#[derive(Default)]
struct Loop {
    header: usize,
    end: usize,
    /// The blocks that branch to the header, from outside and from within.
    before: usize,
    latch: usize,
    /// How many times the header goes on into the loop.
    rounds: usize,
    /// The phis that are constants in every round.
    counters: Vec<Id>,
    /// What a copy of one round costs.
    bulk: usize,
    is_marked: bool,
}

impl Loop {
    fn recognize(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        constructs: &Constructs,
        header: usize,
    ) -> Option<Self> {
        let Header::Loop { merge: end, continue_target: next } = constructs.header(header) else { return None };
        let &[before, latch] = &cfg.predecessors[header] else { return None };
        // Without the loop there would be nothing for a `break` or a `continue` to refer to.
        let is_plain = |from: usize| {
            let is_sure = module[function.blocks[from].end].op == Op::Branch;
            from == header || is_sure && constructs.around(from).header == Some(header)
        };
        // The copies come between the header and what precedes it, so no other header may name it.
        if cfg.only_predecessor(end) != Some(header)
            || next != header && !cfg.only_predecessor(next).is_some_and(is_plain)
            || constructs.is_named(header)
        {
            return None;
        }
        Some(Self { header, end, before, latch, ..Self::default() })
    }

    /// Runs the loop's counters until its test fails, for `most` rounds at most, and gives the count and the counters.
    /// Giving up takes the time spent off `allowance`.
    fn count_rounds(
        &self,
        module: &Module,
        function: &Function,
        most: usize,
        allowance: &mut Allowance,
    ) -> Option<(usize, Vec<Id>)> {
        let block = &function.blocks[self.header];
        let [before, latch, exit] = [self.before, self.latch, self.end].map(|position| function.blocks[position].label);
        let start = |&phi: &Id| Some((phi, module.number(module.incoming_from(phi, before))?));
        let mut counters: Vec<(Id, Value)> = block.phis.iter().filter_map(start).collect();
        counters.sort_by_key(|counter| counter.0);
        let BranchConditional { condition, if_true, if_false, .. } = module.get(block.end)?;
        let mut steps = 0;
        for round in 0..=most {
            let Some(test) = evaluate(module, &counters, condition, DEEPEST_EXPRESSION) else { break };
            let target = if test.as_bool() { if_true } else { if_false };
            if target == exit {
                return Some((round, counters.iter().map(|counter| counter.0).collect()));
            }
            let step = |&(phi, _): &(Id, Value)| {
                Some((phi, evaluate(module, &counters, module.incoming_from(phi, latch), DEEPEST_EXPRESSION)?))
            };
            steps += 1 + counters.len();
            counters = counters.iter().filter_map(step).collect();
        }
        allowance.drain(steps / STEPS_PER_INST);
        None
    }

    /// The copies come first and the original header last, so that code after the loop sees the final values.
    fn unroll(&self, module: &mut Module, function: &mut Function, copies: &mut Table<Id>) {
        let [header, before, latch, exit] =
            [self.header, self.before, self.latch, self.end].map(|position| function.blocks[position].label);
        let phis = function.blocks[self.header].phis.clone();
        let end = function.blocks[self.header].end;
        let inside = module.targets(end).find(|&target| target != exit).unwrap_or(exit);
        function.blocks[self.header].jump(module, inside);

        // The branch that leads to the next round, the label of its block, and what it gives the phis.
        let mut branch = function.blocks[self.before].end;
        let mut from = before;
        let mut old_target = header;
        let mut values: Vec<Id> = phis.iter().map(|&phi| module.incoming_from(phi, before)).collect();
        for round in 0..=self.rounds {
            let is_last = round == self.rounds;
            let blocks = if is_last {
                Vec::new()
            } else {
                module.duplicate_blocks(&function.blocks[self.header..self.end], copies)
            };
            let current = |id: Id| if is_last { id } else { copies.or_same(id) };
            module.replace_arg(branch, old_target, current(header));
            for (&phi, value) in phis.iter().zip(&mut values) {
                let next = current(module.incoming_from(phi, latch));
                module.rewrite(current(phi), Draft::phi([(std::mem::replace(value, next), from)]));
            }
            (branch, from, old_target) = (current(function.blocks[self.latch].end), current(latch), current(header));
            function.blocks.extend(blocks);
        }
        function.blocks[self.header].jump(module, exit);
        for block in &function.blocks[self.header..self.end] {
            block.insts().chain([block.label]).for_each(|id| copies[id] = Id::NONE);
        }
    }
}

/// `counters` is sorted by id.
fn evaluate(module: &Module, counters: &[(Id, Value)], id: Id, depth: u32) -> Option<Value> {
    if let Ok(index) = counters.binary_search_by_key(&id, |counter| counter.0) {
        return Some(counters[index].1);
    }
    module.number(id).or_else(|| {
        let depth = depth.checked_sub(1).filter(|_| module.operands(id).len() <= 2)?;
        let values: Option<SmallVec<[Value; 3]>> =
            module.args(id).map(|used| evaluate(module, counters, used, depth)).collect();
        fold::scalar(module, id, module.scalar(module[id].ty)?, &values?)
    })
}
