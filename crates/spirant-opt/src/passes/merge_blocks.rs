//! Joins blocks that always follow one another, and bypasses the empty arms of selections.

use spirant_ir::flow::{Cfg, Constructs};
use spirant_ir::view::{Branch, BranchConditional, SelectionMerge};
use spirant_ir::{Block, Function, Id, Module};
use spirant_spirv::Op;

use crate::context::Context;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Merge,
    /// The continue target of the loop with this header.
    Continue(usize),
}

pub fn merge_blocks(module: &mut Module, context: &mut Context) -> bool {
    context.progress.edit_functions(module, |module, function| {
        if function.blocks.len() == 1 {
            return false;
        }
        let cfg = Cfg::new(module, function);
        let constructs = function.constructs(module);
        let roles = (0..function.blocks.len()).map(|block| role(&constructs, block)).collect();
        let mut merger = Merger { module, function, cfg, constructs, roles };
        let mut changed = false;
        for position in 0..merger.function.blocks.len() {
            while merger.absorb_successor(position) {
                changed = true;
            }
        }
        for position in 0..merger.function.blocks.len() {
            changed |= merger.bypass_empty_arm(position);
        }
        if changed {
            function.blocks.retain(|block| block.label.is_some());
            function.sweep(module);
            function.normalize(module);
        }
        changed
    })
}

fn role(constructs: &Constructs, block: usize) -> Role {
    match (constructs.merge_of(block), constructs.continue_target_of(block)) {
        (None, None) => Role::Plain,
        // A loop that is one block may be where the construct before it ends.
        (merged, Some(header)) if merged < Some(header) => Role::Continue(header),
        _ => Role::Merge,
    }
}

/// A block that has been absorbed is left without a label.
struct Merger<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    cfg: Cfg,
    constructs: Constructs,
    roles: Vec<Role>,
}

impl Merger<'_> {
    fn absorb_successor(&mut self, position: usize) -> bool {
        let module = &mut *self.module;
        let blocks = &mut self.function.blocks;
        let block = &blocks[position];
        let Some(Branch { target }) = module.get(block.end) else { return false };
        let next = module.position(target);
        let successor = &blocks[next];
        let is_header = block.merge.is_some();
        let fits_role = match self.roles[next] {
            Role::Plain => true,
            Role::Merge => false,
            Role::Continue(header) if is_header => header == position,
            Role::Continue(header) => {
                self.roles[position] == Role::Plain && self.constructs.around(position).header == Some(header)
            }
        };
        // A loop header must end in a branch, and can head only one construct.
        let fits_header =
            !successor.merge.is_some() && matches!(module[successor.end].op, Op::Branch | Op::BranchConditional);
        // A loop that continues at its header must be all in that block.
        let is_whole =
            self.roles[next] == Role::Plain || module.targets(successor.end).any(|label| label == block.label);
        if self.cfg.only_predecessor(next).is_none() || !fits_role || is_header && !(fits_header && is_whole) {
            return false;
        }
        let successor = std::mem::take(&mut blocks[next]);
        let block = &mut blocks[position];
        for &phi in &successor.phis {
            let (value, _) = module.incoming(phi).next().expect("the block has a predecessor");
            module.replace(phi, value);
        }
        block.body.extend(successor.phis);
        module.replace(successor.label, block.label);
        block.body.extend(successor.body);
        block.end = successor.end;
        if !is_header {
            block.merge = successor.merge;
        }
        if self.roles[next] != Role::Plain {
            self.roles[position] = self.roles[next];
        }
        true
    }

    fn bypass_empty_arm(&mut self, position: usize) -> bool {
        let module = &mut *self.module;
        let blocks = &mut self.function.blocks;
        let header = &blocks[position];
        let Some(SelectionMerge { merge, .. }) = module.get(header.merge) else { return false };
        let Some(BranchConditional { if_true, if_false, .. }) = module.get(header.end) else { return false };
        if if_true == if_false || if_true == merge || if_false == merge {
            return false;
        }
        let is_empty = |&label: &Id| {
            let arm = module.position(label);
            self.roles[arm] == Role::Plain
                && self.cfg.only_predecessor(arm).is_some()
                && blocks[arm].size() == 2
                && module.get(blocks[arm].end).is_some_and(|Branch { target }| target == merge)
        };
        let Some(empty) = [if_false, if_true].into_iter().find(is_empty) else { return false };
        let arm = module.position(empty);
        module.replace_arg(header.end, empty, merge);
        module.replace(empty, header.label);
        blocks[arm] = Block::default();
        true
    }
}
