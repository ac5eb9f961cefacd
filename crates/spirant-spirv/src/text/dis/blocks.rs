//! Finds how deeply each block of a function is nested, and the order in which structured control flow reads best.

use std::ops::Range;

use hashbrown::HashMap;

use crate::Op;
use crate::read::{Instruction, Parsed};

/// Deeper blocks are indented no further, which keeps the text linear in the size of the module.
/// It is what SPIR-V's limit of 1023 nested constructs comes to.
const DEPTH_LIMIT: usize = 2048;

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
    depth: Option<usize>,
    visited: bool,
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
            self.blocks.push(Block {
                instructions: index..index,
                exits: 0..0,
                targets: 0..0,
                depth: None,
                visited: false,
            });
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
    pub fn arrange(&mut self, reorder: bool) -> impl Iterator<Item = (usize, &[Instruction<'a>])> {
        let mut order = self.walk();
        order.extend((0..self.blocks.len()).filter(|&index| !self.blocks[index].visited));
        if !reorder {
            order.sort_unstable();
        }
        let blocks = order.into_iter().map(|index| &self.blocks[index]);
        blocks.map(|block| (block.depth.unwrap_or(0), &self.instructions[block.instructions.clone()]))
    }

    /// Sets depths, and returns the reachable blocks in reverse post-order. The search takes a block's exits first,
    /// which puts them after all that is nested within.
    fn walk(&mut self) -> Vec<usize> {
        enum Step {
            Enter(usize),
            Leave(usize),
        }
        let (mut order, mut stack) = (Vec::new(), vec![Step::Enter(0)]);
        while let Some(step) = stack.pop() {
            match step {
                Step::Leave(index) => order.push(index),
                Step::Enter(index) if self.blocks[index].visited => {}
                Step::Enter(index) => {
                    let block = &mut self.blocks[index];
                    block.visited = true;
                    let depth = *block.depth.get_or_insert(0);
                    let (exits, targets) = (&self.edges[block.exits.clone()], &self.edges[block.targets.clone()]);
                    let resolve = |edge: &Edge| Some((*self.by_label.get(&edge.label)?, edge.step));
                    for (target, step) in exits.iter().chain(targets).filter_map(resolve) {
                        self.blocks[target].depth.get_or_insert((depth + step).min(DEPTH_LIMIT));
                    }
                    stack.push(Step::Leave(index));
                    let next = targets.iter().chain(exits.iter().rev()).filter_map(resolve);
                    stack.extend(next.map(|(target, _)| Step::Enter(target)));
                }
            }
        }
        order.reverse();
        order
    }
}
