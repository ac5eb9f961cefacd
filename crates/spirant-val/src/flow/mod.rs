//! Control flow: branch targets, the order of blocks, dominance of definitions, and `OpPhi`'s parents.
//!
//! Blocks are numbered from 0 within their function. The vectors are kept from one function to the next.

mod structure;

use spirant_spirv::graph::{Dominators, Graph, Lists};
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
    fn label(&self, block: usize) -> u32 {
        self.blocks[block].label
    }

    fn start(&self, block: usize) -> Inst<'a> {
        self.index.at(self.blocks[block].start as usize)
    }

    /// An `OpNop` if the block is not a header.
    fn merge(&self, block: usize) -> Inst<'a> {
        self.index.at(self.blocks[block].merge as usize)
    }

    fn end(&self, block: usize) -> Inst<'a> {
        self.index.at(self.blocks[block].end as usize)
    }

    /// The block of this function in which an id is defined.
    fn block_of(&self, id: u32) -> Option<usize> {
        let place = self.index.local_block(id)?;
        self.function.blocks.contains(&place).then(|| place - self.function.blocks.start)
    }

    /// The block that a label starts.
    fn target(&self, user: &Inst<'_>, label: u32) -> Check<usize> {
        match self.block_of(label) {
            Some(block) if self.label(block) == label => Ok(block),
            _ => fail!(user, "%{label} is not a block of this function"),
        }
    }
}

/// A graph of blocks, and what follows from it.
#[derive(Default)]
struct Flow {
    graph: Graph,
    dominators: Dominators,
}

impl Flow {
    fn analyze(&mut self) {
        self.graph.find_predecessors();
        self.dominators.compute(&self.graph);
    }

    fn distinct_predecessors(&self, block: usize) -> usize {
        self.graph.predecessors[block].chunk_by(|a, b| a == b).count()
    }
}

pub fn check(index: &Index<'_>) -> Check {
    let (mut flow, mut structure) = (Flow::default(), structure::Structure::default());
    let reconverging = maximally_reconverging(index)?;
    for function in index.functions.iter().filter(|function| has_flow(index, function)) {
        let body = Body { index, function, blocks: &index.blocks[function.blocks.clone()] };
        connect(&body, &mut flow.graph.successors)?;
        flow.analyze();
        check_dominance(&body, &flow)?;
        (0..body.blocks.len()).try_for_each(|block| check_phis(&body, &flow, block))?;
        if has!(index, Shader) {
            structure.check(&body, &flow.graph.successors)?;
        }
        if reconverging.binary_search(&function.offset).is_ok() {
            structure.check_reconvergence(&body, &flow)?;
        }
    }
    Ok(())
}

/// A block that stands alone and only leaves can break no rule here.
fn has_flow(index: &Index<'_>, function: &Function) -> bool {
    match &index.blocks[function.blocks.clone()] {
        [] => false,
        [only] => !only.targets.is_empty() || !function.distant_uses.is_empty(),
        _ => true,
    }
}

/// The offsets, in order, of the functions that run under `MaximallyReconvergesKHR`.
fn maximally_reconverging(index: &Index<'_>) -> Check<Vec<usize>> {
    let (mut walk, mut offsets) = (CallWalk::new(index), std::collections::BTreeSet::new());
    for entry in &index.entry_points {
        if has!(index, Shader) && index.mode(entry, ExecutionMode::MaximallyReconvergesKHR).is_some() {
            offsets.extend(walk.under(entry, index)?.map(|function| function.offset));
        }
    }
    Ok(offsets.into_iter().collect())
}

fn connect(body: &Body<'_>, successors: &mut Lists) -> Check {
    successors.restart(body.blocks.len());
    for (number, block) in body.blocks.iter().enumerate() {
        let end = body.end(number);
        for &label in &body.index.targets[block.targets.start as usize..block.targets.end as usize] {
            let target = body.target(&end, label)?;
            ensure!(end, target != 0, "nothing may branch to %{label}, the first block of its function");
            successors.push(target);
        }
        successors.end_list();
    }
    Ok(())
}

fn check_dominance(body: &Body<'_>, flow: &Flow) -> Check {
    for &block in flow.dominators.order() {
        let dominator = flow.dominators.parent(block);
        let label = body.label(dominator);
        ensure!(body.start(block), dominator <= block, "this block must come after %{label}, which dominates it");
    }
    for used in &body.index.distant_uses[body.function.distant_uses.clone()] {
        let block = (used.block as usize).saturating_sub(body.function.blocks.start);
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
fn is_available(body: &Body<'_>, flow: &Flow, id: u32, block: usize) -> bool {
    let dominates = |home| flow.dominators.dominates(home, block) || !flow.dominators.is_reachable(block);
    body.index.local_block(id).is_none() || body.block_of(id).is_some_and(dominates)
}

fn check_phis(body: &Body<'_>, flow: &Flow, block: usize) -> Check {
    let mut phi = body.start(block).next();
    let mut parents = smallvec::SmallVec::<[usize; 8]>::new();
    let mut predecessor_count = None;
    while is!(phi.op(), Op: Phi Line NoLine ExtInst) {
        if phi.op() == Op::Phi {
            parents.clear();
            for pair in phi.words_from(3).chunks_exact(2) {
                let (value, label, parent) = (pair[0], pair[1], body.target(&phi, pair[1])?);
                let branches_here = flow.graph.predecessors[block].binary_search(&parent).is_ok();
                ensure!(phi, branches_here, "%{label} does not branch to this block");
                ensure!(phi, is_available(body, flow, value, parent), "%{value} does not dominate its parent %{label}");
                parents.push(parent);
            }
            parents.sort_unstable();
            let wanted = *predecessor_count.get_or_insert_with(|| flow.distinct_predecessors(block));
            let is_complete = parents.len() == wanted && parents.is_sorted_by(|a, b| a < b);
            ensure!(phi, is_complete, "OpPhi needs one value for each of the {wanted} blocks that branch here");
        }
        phi = phi.next();
    }
    Ok(())
}
