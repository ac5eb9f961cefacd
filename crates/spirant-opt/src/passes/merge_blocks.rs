//! Joins blocks that always follow one another, and bypasses the empty arms of selections.

use spirant_spirv::Op;

use super::normalize;
use crate::analysis::{Cfg, Structure};
use spirant_ir::{Function, Module};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Merge,
    /// The continue target of the loop with this header.
    Continue(usize),
}

pub fn merge_blocks(module: &mut Module) -> bool {
    module.edit_functions(|module, function| {
        if function.blocks.len() == 1 {
            return false;
        }
        let (cfg, structure) = (Cfg::new(module, function), Structure::new(module, function));
        let roles = roles(module, function);
        let mut merger = Merger { module, function, cfg, structure, roles };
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
            normalize(module, function);
        }
        changed
    })
}

fn roles(module: &Module, function: &Function) -> Vec<Role> {
    let mut roles = vec![Role::Plain; function.blocks.len()];
    for (position, block) in function.blocks.iter().enumerate() {
        if let Some(target) = module.continue_target(block) {
            roles[module.position(target)] = Role::Continue(position);
        }
        if let Some(merge) = module.merge_target(block) {
            roles[module.position(merge)] = Role::Merge;
        }
    }
    roles
}

/// A block that has been absorbed is left without a label.
struct Merger<'a> {
    module: &'a mut Module,
    function: &'a mut Function,
    cfg: Cfg,
    structure: Structure,
    roles: Vec<Role>,
}

impl Merger<'_> {
    fn absorb_successor(&mut self, position: usize) -> bool {
        let (module, blocks) = (&mut *self.module, &mut self.function.blocks);
        let block = &blocks[position];
        if module[block.end].op != Op::Branch {
            return false;
        }
        let next = module.position(module.arg(block.end, 0));
        let (is_header, successor) = (block.merge.is_some(), &blocks[next]);
        let fits_role = match self.roles[next] {
            Role::Plain => true,
            Role::Merge => false,
            Role::Continue(header) if is_header => header == position,
            Role::Continue(header) => {
                self.roles[position] == Role::Plain && self.structure[position].construct == Some(header)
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
        successor.phis.iter().for_each(|&phi| module.replace(phi, module.arg(phi, 0)));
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
        let (module, blocks) = (&mut *self.module, &mut self.function.blocks);
        let (label, merge, end) = (blocks[position].label, blocks[position].merge, blocks[position].end);
        let exit = module.arg(merge, 0);
        let is_selection = module[merge].op == Op::SelectionMerge && module[end].op == Op::BranchConditional;
        if !is_selection || module.targets(end).any(|target| target == exit) {
            return false;
        }
        let is_empty = |&side: &usize| {
            let arm = module.position(module.arg(end, side));
            let block = &blocks[arm];
            self.roles[arm] == Role::Plain
                && self.cfg.only_predecessor(arm).is_some()
                && block.size() == 2
                && module[block.end].op == Op::Branch
                && module.arg(block.end, 0) == exit
        };
        let Some(side) = [2, 1].into_iter().find(is_empty).filter(|_| module.arg(end, 1) != module.arg(end, 2)) else {
            return false;
        };
        let arm = std::mem::take(&mut blocks[module.position(module.arg(end, side))]);
        module.operands_mut(end)[side] = exit.into();
        module.replace(arm.label, label);
        true
    }
}
