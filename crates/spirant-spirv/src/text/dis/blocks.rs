//! Finds how deeply each block of a function is nested, and the order in which structured control flow reads best.

use std::ops::Range;

use hashbrown::HashMap;

use crate::Op;
use crate::graph::reverse_postorder;
use crate::read::{Instruction, Parsed};

/// A label that a block refers to.
#[derive(Clone, Copy)]
struct Edge {
    label: u32,
    /// How much deeper the target is, if this is the first edge to reach it.
    step: usize,
}

struct Block {
    instructions: Range<usize>,
    /// The merge block, then the continue target.
    exits: Range<usize>,
    /// The targets of the branch, in the order to list them.
    targets: Range<usize>,
}

/// The blocks of one function.
#[derive(Default)]
pub struct Blocks<'a> {
    instructions: Vec<Instruction<'a>>,
    edges: Vec<Edge>,
    blocks: Vec<Block>,
    by_label: HashMap<u32, usize>,
}

impl<'a> Blocks<'a> {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn clear(&mut self) {
        // Clearing a hash map takes as long as the largest function so far, so start a new one.
        *self = Self::default();
    }

    /// Adds the next instruction. The first is a label.
    pub fn push(&mut self, instruction: Instruction<'a>, parsed: Option<&Parsed<'_, '_>>) {
        let (op, index, first_edge) = (instruction.op(), self.instructions.len(), self.edges.len());
        let previous = self.instructions.last().map(|previous| previous.op());
        if op == Op::Label {
            self.by_label.insert(instruction.word(1), self.blocks.len());
            self.blocks.push(Block { instructions: index..index, exits: 0..0, targets: 0..0 });
        }
        let Some(block) = self.blocks.last_mut() else { return };
        self.instructions.push(instruction);
        block.instructions.end += 1;
        let labels = parsed.into_iter().flat_map(Parsed::used_ids);
        match op {
            Op::SelectionMerge | Op::LoopMerge => {
                self.edges.extend(labels.enumerate().map(|(step, label)| Edge { label, step }));
                block.exits = first_edge..self.edges.len();
            }
            Op::Branch | Op::BranchConditional | Op::Switch => {
                let step = if op == Op::Branch && previous != Some(Op::LoopMerge) { 0 } else { 2 };
                self.edges.extend(labels.skip(usize::from(op != Op::Branch)).map(|label| Edge { label, step }));
                block.targets = first_edge..self.edges.len();
            }
            _ => {}
        }
    }

    /// Each block's depth and instructions, in structured order or in that of the module.
    pub fn arrange(&self, reorder: bool) -> impl Iterator<Item = (usize, &[Instruction<'a>])> {
        let (mut order, depths) = self.walk();
        order.extend((0..self.blocks.len()).filter(|&index| depths[index].is_none()));
        if !reorder {
            order.sort_unstable();
        }
        let instructions = |index: usize| &self.instructions[self.blocks[index].instructions.clone()];
        order.into_iter().map(move |index| (depths[index].unwrap_or(0), instructions(index)))
    }

    /// The reachable blocks, with the exits of each after all that is nested within it, and the depths of those.
    fn walk(&self) -> (Vec<usize>, Vec<Option<usize>>) {
        let mut depths = vec![None; self.blocks.len()];
        let resolve = |edge: &Edge| Some((*self.by_label.get(&edge.label)?, edge.step));
        let order = reverse_postorder(self.blocks.len(), |index| {
            let (block, depth) = (&self.blocks[index], *depths[index].get_or_insert(0));
            let (exits, targets) = (&self.edges[block.exits.clone()], &self.edges[block.targets.clone()]);
            for (target, step) in exits.iter().chain(targets).filter_map(resolve) {
                depths[target].get_or_insert(depth + step);
            }
            targets.iter().chain(exits.iter().rev()).filter_map(resolve).map(|(target, _)| target)
        });
        (order, depths)
    }
}
