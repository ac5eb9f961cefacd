//! Puts the blocks of a function in order and leaves out those that cannot run.
//!
//! The order is depth first, except that a construct's continue target and merge block wait until all else in it is
//! placed. Those two must exist even when nothing reaches them, so they then stay as stubs.

use std::ops::Range;

use super::words::Words;
use super::{Builder, Home, Id, Limit, NO_OPERANDS};
use crate::Op;

#[derive(Clone, Copy, Default)]
struct State {
    reached: bool,
    waiting: bool,
    placed: bool,
}

enum Step {
    Successor(Id),
    Continuing { label: Id, header: Id },
    Merge(Id),
}

/// Blocks are mostly written in their order, and stay where they are up to the first that is not.
struct Order {
    /// Where the words that have stayed end.
    settled: u32,
    /// Those that followed them, once they have been moved out of the way.
    rest: Option<Vec<u32>>,
}

impl Order {
    fn displace(&mut self, words: &mut Words) -> &[u32] {
        self.rest.get_or_insert_with(|| words.words.drain(self.settled as usize..).collect())
    }

    fn place(&mut self, words: &mut Words, block: Range<u32>) {
        if self.rest.is_none() && block.start == self.settled {
            self.settled = block.end;
            return;
        }
        let start = (block.start - self.settled) as usize;
        let block = &self.displace(words)[start..][..block.len()];
        words.words.extend_from_slice(block);
    }

    fn stub(&mut self, words: &mut Words, label: Id, terminator: Op, operands: &[Id]) {
        self.displace(words);
        words.push(Op::Label, [label.0], NO_OPERANDS);
        words.push(terminator, [], operands);
    }
}

impl Builder {
    pub(super) fn order_blocks(&mut self) {
        let (end, mut order) = (self.body.words.end(), Order { settled: self.body.start, rest: None });
        let mut states = vec![State::default(); self.body.blocks.len()];
        let mut steps = Vec::with_capacity(16);
        steps.extend(self.body.blocks.first().map(|entry| Step::Successor(entry.label)));
        let mut depth = 0;
        while let Some(step) = steps.pop() {
            depth -= usize::from(matches!(step, Step::Merge(_)));
            let (Step::Successor(label) | Step::Continuing { label, .. } | Step::Merge(label)) = step;
            let number = self.block_number(label);
            let state = &mut states[number];
            match step {
                Step::Successor(_) => state.reached = true,
                _ => state.waiting = false,
            }
            if state.placed || state.waiting {
                continue;
            }
            state.placed = true;
            match step {
                _ if state.reached => {
                    self.count(Limit::NESTING, depth);
                    depth += usize::from(self.body.blocks[number].merge.is_some());
                    order.place(&mut self.body.words, self.body.blocks[number].words.clone());
                    self.follow(number, &mut states, &mut steps);
                }
                Step::Continuing { header, .. } => order.stub(&mut self.body.words, label, Op::Branch, &[header]),
                _ => order.stub(&mut self.body.words, label, Op::Unreachable, &[]),
            }
        }
        order.displace(&mut self.body.words);
        let kept = self.body.blocks.iter().zip(&states).filter(|(_, state)| state.reached);
        if kept.map(|(block, _)| block.words.len() as u32).sum::<u32>() < end - self.body.start {
            self.remove_ids(&states);
        }
    }

    fn block_number(&self, label: Id) -> usize {
        self.definitions[label].offset as usize
    }

    /// Adds the steps that come after a block.
    fn follow(&self, number: usize, states: &mut [State], steps: &mut Vec<Step>) {
        let block = &self.body.blocks[number];
        for label in [block.merge, block.continuing].into_iter().flatten() {
            states[self.block_number(label)].waiting = true;
        }
        steps.extend(block.merge.map(Step::Merge));
        steps.extend(block.continuing.map(|label| Step::Continuing { label, header: block.label }));
        let successors = &self.body.successors[block.successors.start as usize..block.successors.end as usize];
        steps.extend(successors.iter().rev().map(|&label| Step::Successor(label)));
    }

    /// Notes which results were left out. Ids and blocks are both in the order of the body's words.
    fn remove_ids(&mut self, states: &[State]) {
        let mut kept = self.body.blocks.iter().zip(states).filter(|(_, state)| state.reached);
        let mut block = 0..0;
        for definition in &mut self.definitions.0[self.body.first_id.0 as usize..] {
            if definition.home == Home::Body {
                // An instruction's operands may start where its block ends.
                let offset = definition.offset - 1;
                while block.end <= offset {
                    block = kept.next().map_or(u32::MAX..u32::MAX, |(block, _)| block.words.clone());
                }
                if offset < block.start {
                    (definition.home, self.removed_code) = (Home::Removed, true);
                }
            }
        }
    }
}
