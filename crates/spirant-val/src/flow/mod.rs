//! Control flow: branch targets, the order of blocks, dominance of definitions, and `OpPhi`'s parents.
//!
//! Blocks are numbered from 0 within their function. The vectors are kept from one function to the next.

mod dominators;
mod graph;
mod structure;

use dominators::Dominators;
use graph::Graph;
use spirant_spirv::{ExecutionMode, Op};

use crate::error::Check;
use crate::index::{Block, CallWalk, Function, Index, Inst};

/// One function's blocks.
#[derive(Clone, Copy)]
struct Body<'a> {
    index: &'a Index<'a>,
    function: &'a Function,
    blocks: &'a [Block],
}

impl<'a> Body<'a> {
    fn label(&self, block: u32) -> u32 {
        self.blocks[block as usize].label
    }

    fn start(&self, block: u32) -> Inst<'a> {
        self.index.at(self.blocks[block as usize].start as usize)
    }

    /// An `OpNop` if the block is not a header.
    fn merge(&self, block: u32) -> Inst<'a> {
        self.index.at(self.blocks[block as usize].merge as usize)
    }

    fn end(&self, block: u32) -> Inst<'a> {
        self.index.at(self.blocks[block as usize].end as usize)
    }

    /// The block of this function in which an id is defined.
    fn block_of(&self, id: u32) -> Option<u32> {
        let place = self.index.local_block(id)?;
        self.function.blocks.contains(&place).then(|| (place - self.function.blocks.start) as u32)
    }

    /// The block that a label starts.
    fn target(&self, user: &Inst<'_>, label: u32) -> Check<u32> {
        match self.block_of(label) {
            Some(block) if self.label(block) == label => Ok(block),
            _ => fail!(user, "%{label} is not a block of this function"),
        }
    }
}

/// A graph of blocks, and what follows from it.
#[derive(Default)]
struct Flow {
    successors: Graph,
    predecessors: Graph,
    dominators: Dominators,
}

impl Flow {
    fn analyze(&mut self) {
        self.predecessors.reverse_of(&self.successors);
        self.dominators.compute(&self.successors, &self.predecessors);
    }

    fn distinct_predecessors(&self, block: u32) -> usize {
        self.predecessors.edges(block).chunk_by(|a, b| a == b).count()
    }
}

pub fn check(index: &Index<'_>) -> Check {
    let (mut flow, mut structure) = (Flow::default(), structure::Structure::default());
    let reconverging = maximally_reconverging(index);
    for function in index.functions.iter().filter(|function| !function.blocks.is_empty()) {
        let body = Body { index, function, blocks: &index.blocks[function.blocks.clone()] };
        connect(&body, &mut flow.successors)?;
        flow.analyze();
        check_dominance(&body, &flow)?;
        (0..flow.successors.len()).try_for_each(|block| check_phis(&body, &flow, block))?;
        if has!(index, Shader) {
            structure.check(&body, &flow.successors)?;
        }
        if reconverging.binary_search(&function.offset).is_ok() {
            structure.check_reconvergence(&body, &flow)?;
        }
    }
    Ok(())
}

/// The offsets, in order, of the functions that run under `MaximallyReconvergesKHR`.
fn maximally_reconverging(index: &Index<'_>) -> Vec<usize> {
    let (mut walk, mut offsets) = (CallWalk::new(index), std::collections::BTreeSet::new());
    for entry in &index.entry_points {
        if has!(index, Shader) && index.mode(entry, ExecutionMode::MaximallyReconvergesKHR).is_some() {
            offsets.extend(walk.under(entry, index).map(|function| function.offset));
        }
    }
    offsets.into_iter().collect()
}

fn connect(body: &Body<'_>, successors: &mut Graph) -> Check {
    successors.clear();
    for (number, block) in (0..).zip(body.blocks) {
        let end = body.end(number);
        for &label in &body.index.targets[block.targets.start as usize..block.targets.end as usize] {
            let target = body.target(&end, label)?;
            ensure!(end, target != 0, "nothing may branch to %{label}, the first block of its function");
            successors.add_edge(target);
        }
        successors.end_node();
    }
    Ok(())
}

fn check_dominance(body: &Body<'_>, flow: &Flow) -> Check {
    for (block, dominator) in flow.dominators.tree() {
        let label = body.label(dominator);
        ensure!(body.start(block), dominator <= block, "this block must come after %{label}, which dominates it");
    }
    for used in &body.index.distant_uses[body.function.distant_uses.clone()] {
        let block = used.block.saturating_sub(body.function.blocks.start as u32);
        let at = body.index.at(used.offset as usize);
        ensure!(
            at,
            is_available(body, flow, used.id, block),
            "the definition of %{} does not dominate this use",
            used.id
        );
    }
    Ok(())
}

/// Whether a value is sure to have been computed by the end of a block.
fn is_available(body: &Body<'_>, flow: &Flow, id: u32, block: u32) -> bool {
    let dominates = |home| flow.dominators.dominates(home, block) || !flow.dominators.is_reachable(block);
    body.index.local_block(id).is_none() || body.block_of(id).is_some_and(dominates)
}

fn check_phis(body: &Body<'_>, flow: &Flow, block: u32) -> Check {
    let mut phi = body.start(block).next();
    let mut parents = smallvec::SmallVec::<[u32; 8]>::new();
    while is!(phi.op(), Op: Phi Line NoLine ExtInst) {
        if phi.op() == Op::Phi {
            parents.clear();
            for pair in phi.words_from(3).chunks_exact(2) {
                let (value, label, parent) = (pair[0], pair[1], body.target(&phi, pair[1])?);
                let branches_here = flow.predecessors.edges(block).binary_search(&parent).is_ok();
                ensure!(phi, branches_here, "%{label} does not branch to this block");
                ensure!(phi, is_available(body, flow, value, parent), "%{value} does not dominate its parent %{label}");
                parents.push(parent);
            }
            parents.sort_unstable();
            let wanted = flow.distinct_predecessors(block);
            let is_complete = parents.len() == wanted && parents.is_sorted_by(|a, b| a < b);
            ensure!(phi, is_complete, "OpPhi needs one value for each of the {wanted} blocks that branch here");
        }
        phi = phi.next();
    }
    Ok(())
}
