//! Unrolls loops that are marked `Unroll`, when the header alone ends them after a known number of rounds.

use smallvec::SmallVec;
use spirant_numeric::Value;
use spirant_spirv::{LoopControl, Op};

use super::{Allowance, fold, normalize};
use crate::analysis::{Cfg, Structure};
use spirant_ir::{Block, Function, Id, Module, Table};

const MOST_ROUNDS: usize = 1024;
/// How deep an expression may be that steps or tests a counter.
const DEEPEST_EXPRESSION: u32 = 4;
/// How many steps of a counter take as long as an instruction does to copy and optimize.
const STEPS_PER_INST: usize = 4;

/// Of nested loops, only one is unrolled at a time.
pub fn unroll(module: &mut Module, allowance: &mut Allowance) -> bool {
    let mut copies = Table::new(module);
    module.edit_functions(|module, function| {
        if !function.blocks.iter().any(|block| is_marked(module, block)) {
            return false;
        }
        let (cfg, structure) = (Cfg::new(module, function), Structure::new(module, function));
        let mut bulk_before = vec![0];
        function
            .blocks
            .iter()
            .for_each(|block| bulk_before.push(bulk_before[bulk_before.len() - 1] + block.bulk(module)));
        let (mut loops, mut header) = (Vec::new(), 0);
        while header < function.blocks.len() {
            let found = Loop::recognize(module, function, &cfg, &structure, header).and_then(|found| {
                let bulk = bulk_before[found.end] - bulk_before[header];
                let rounds = found.count_rounds(module, function, MOST_ROUNDS.min(allowance.0 / bulk), allowance)?;
                allowance.drain(bulk * rounds);
                Some(Loop { rounds, ..found })
            });
            header = found.as_ref().map_or(header + 1, |found| found.end);
            loops.extend(found);
        }
        loops.iter().for_each(|found| found.unroll(module, function, &mut copies));
        if !loops.is_empty() {
            normalize(module, function);
        }
        !loops.is_empty()
    })
}

fn is_marked(module: &Module, block: &Block) -> bool {
    module[block.merge].op == Op::LoopMerge && LoopControl(module.word(block.merge, 2)).contains(LoopControl::Unroll)
}

/// The loop is the blocks from `header` up to `end`, which is its merge block.
struct Loop {
    header: usize,
    end: usize,
    /// The blocks that branch to the header, from outside and from within.
    before: usize,
    latch: usize,
    /// How many times the header goes on into the loop.
    rounds: usize,
}

impl Loop {
    fn recognize(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        structure: &Structure,
        header: usize,
    ) -> Option<Self> {
        let block = Some(&function.blocks[header]).filter(|block| is_marked(module, block))?;
        let (end, next) =
            (module.position(module.merge_target(block)?), module.position(module.continue_target(block)?));
        let &[before, latch] = &cfg.predecessors[header] else { return None };
        // Without the loop there would be nothing for a `break` or a `continue` to refer to.
        let is_plain = |from: usize| {
            let is_sure = module[function.blocks[from].end].op == Op::Branch;
            from == header || is_sure && structure[from].construct == Some(header)
        };
        // The copies come between the header and what precedes it, so no other header may name it.
        if cfg.only_predecessor(end) != Some(header)
            || next != header && !cfg.only_predecessor(next).is_some_and(is_plain)
            || structure[header].is_named
        {
            return None;
        }
        Some(Self { header, end, before, latch, rounds: 0 })
    }

    /// Runs the loop's counters until its test fails, for `most` rounds at most. Failing takes its time off `allowance`.
    fn count_rounds(
        &self,
        module: &Module,
        function: &Function,
        most: usize,
        allowance: &mut Allowance,
    ) -> Option<usize> {
        let block = &function.blocks[self.header];
        let [before, latch, exit] = [self.before, self.latch, self.end].map(|position| function.blocks[position].label);
        let start = |&phi: &Id| Some((phi, module.number(module.incoming_from(phi, before))?));
        let mut counters: Vec<(Id, Value)> = block.phis.iter().filter_map(start).collect();
        counters.sort_by_key(|counter| counter.0);
        let mut steps = 0;
        for round in 0..=most {
            let Some(test) = evaluate(module, &counters, module.arg(block.end, 0), DEEPEST_EXPRESSION) else { break };
            if module.arg(block.end, if test.as_bool() { 1 } else { 2 }) == exit {
                return Some(round);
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
        let (phis, end) = (function.blocks[self.header].phis.clone(), function.blocks[self.header].end);
        let inside = module.targets(end).find(|&target| target != exit).unwrap_or(exit);
        function.blocks[self.header].jump(module, inside);

        // The branch that leads to the next round, the label of its block, and what it gives the phis.
        let (mut branch, mut from, mut old_target) = (function.blocks[self.before].end, before, header);
        let mut values: Vec<Id> = phis.iter().map(|&phi| module.incoming_from(phi, before)).collect();
        for round in 0..=self.rounds {
            let is_last = round == self.rounds;
            let blocks = if is_last {
                Vec::new()
            } else {
                module.duplicate_blocks(&function.blocks[self.header..self.end], copies)
            };
            let current = |id: Id| if is_last { id } else { copies.or_same(id) };
            let target = module.operands_mut(branch).iter_mut().filter(|operand| operand.id() == Some(old_target));
            target.for_each(|operand| *operand = current(header).into());
            for (&phi, value) in phis.iter().zip(&mut values) {
                let next = current(module.incoming_from(phi, latch));
                module.set_operands(current(phi), &[std::mem::replace(value, next).into(), from.into()]);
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
