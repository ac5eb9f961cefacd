//! Puts the blocks of a function in order and leaves out those that cannot run.
//!
//! The order is depth first, except that a construct's continue target and merge block wait until all else in it is
//! placed. Those two must exist even when nothing reaches them, so they then stay as stubs.

use super::{Builder, Home, Id, Limit, Section};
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

impl Builder {
    pub(super) fn write_blocks(&mut self) {
        let mut states = vec![State::default(); self.body.blocks.len()];
        let mut steps: Vec<Step> =
            self.body.blocks.first().map(|entry| Step::Successor(entry.label)).into_iter().collect();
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
            self.append(Section::Functions, Op::Label, &[label]);
            match step {
                _ if state.reached => {
                    self.count(Limit::NESTING, depth);
                    depth += usize::from(self.body.blocks[number].merge.is_some());
                    self.write_block(number, &mut states, &mut steps);
                }
                Step::Continuing { header, .. } => self.append(Section::Functions, Op::Branch, &[header]),
                _ => self.append(Section::Functions, Op::Unreachable, &[]),
            }
        }
        let kept = self.body.blocks.iter().zip(&states).filter(|(_, state)| state.reached);
        if kept.map(|(block, _)| block.words.len()).sum::<usize>() < self.body.words.words.len() {
            self.remove_ids(&states);
        }
    }

    fn block_number(&self, label: Id) -> usize {
        self.definitions[label as usize].offset as usize
    }

    fn write_block(&mut self, number: usize, states: &mut [State], steps: &mut Vec<Step>) {
        let block = &self.body.blocks[number];
        let functions = &mut self.sections[Section::Functions as usize].words;
        if number == 0 {
            functions.extend_from_slice(&self.body.variables.words);
        }
        functions.extend_from_slice(&self.body.words.words[block.words.start as usize..block.words.end as usize]);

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
        for definition in &mut self.definitions[self.body.first_id as usize..] {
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
