//! Drops branches that are never taken, and then the constructs that no longer choose or repeat anything.

use spirant_ir::flow::{Cfg, Constructs, Header};
use spirant_ir::{Block, Draft, Function, Id, Module};
use spirant_spirv::Op;

use crate::context::Context;

pub fn prune(module: &mut Module, context: &mut Context) -> bool {
    context.progress.edit_functions(module, |module, function| {
        let mut changed = false;
        for step in [fold_branches, dissolve_constructs] {
            if step(module, function) {
                function.normalize(module);
                changed = true;
            }
        }
        changed
    })
}

/// Whether a terminator names a choice that it does not have.
fn is_decided(module: &Module, end: Id) -> bool {
    module.targets(end).nth(1).is_some() && module.sure_target(end).is_some()
}

fn fold_branches(module: &mut Module, function: &mut Function) -> bool {
    if !function.blocks.iter().any(|block| is_decided(module, block.end)) {
        return false;
    }
    let cfg = Cfg::new(module, function);
    let constructs = function.constructs(module);
    let is_needed = needed_constructs(module, function, &constructs);
    let mut changed = false;
    for (position, is_needed) in is_needed.into_iter().enumerate() {
        let Block { merge, end, .. } = function.blocks[position];
        let Some(target) = module.sure_target(end).filter(|_| is_decided(module, end)) else { continue };
        match (module[merge].op, module[end].op) {
            (Op::SelectionMerge, _) if is_needed => continue,
            // Nested code may break from a switch, so that stays for now.
            (Op::SelectionMerge, Op::Switch) => {
                let zero = module.uint(0);
                module.rewrite(end, Draft::switch(zero, target, 32, []));
            }
            (Op::SelectionMerge, _) => function.blocks[position].jump(module, target),
            _ => {
                let is_lost_back_edge = |&label: &Id| label != target && module.position(label) <= position;
                let header = module.targets(end).find(is_lost_back_edge).map(|label| module.position(label));
                if header.is_some_and(|header| !detach_continue(module, function, &cfg, &constructs, header)) {
                    continue;
                }
                module.rewrite(end, Draft::branch(target));
            }
        }
        changed = true;
    }
    changed
}

/// Finds the constructs in which a choice without a header of its own goes to their merge block or to a case.
fn needed_constructs(module: &Module, function: &Function, constructs: &Constructs) -> Vec<bool> {
    let mut is_needed = vec![false; function.blocks.len()];
    for (position, block) in function.blocks.iter().enumerate() {
        if let Some(construct) = constructs.around(position).header
            && module[block.end].op == Op::BranchConditional
            && !block.merge.is_some()
        {
            let is_jump = |label| constructs.jumped(position, module.position(label)).is_some();
            is_needed[construct] |= !module.targets(block.end).any(is_jump);
        }
    }
    is_needed
}

/// Makes a loop's continue construct part of its body, so that it can do without the back edge. A stub takes over.
fn detach_continue(
    module: &mut Module,
    function: &mut Function,
    cfg: &Cfg,
    constructs: &Constructs,
    header: usize,
) -> bool {
    let block = &function.blocks[header];
    let (Some(merge), Some(target)) = (module.merge_target(block), module.continue_target(block)) else { return true };
    let is_plain_entry = |from: usize| {
        constructs.of_terminator(from).header == Some(header)
            && module.targets(function.blocks[from].end).all(|label| label == target || label == merge)
    };
    if target != block.label && !cfg.only_predecessor(module.position(target)).is_some_and(is_plain_entry) {
        return false;
    }
    let stub = Block::new(module.label(), module.branch(block.label));
    module.replace_arg(block.merge, target, stub.label);
    function.blocks.push(stub);
    true
}

/// A construct with one way in and at most one plain way out is straight-line code.
fn dissolve_constructs(module: &mut Module, function: &mut Function) -> bool {
    let is_candidate = |block: &Block| block.merge.is_some() && module.targets(block.end).nth(1).is_none();
    if !function.blocks.iter().any(is_candidate) {
        return false;
    }
    let cfg = Cfg::new(module, function);
    let constructs = function.constructs(module);
    let is_straight = |header: usize| {
        let is_plain_exit = |from: usize| {
            let is_sure = module.targets(function.blocks[from].end).nth(1).is_none();
            is_sure && constructs.of_terminator(from).header == Some(header)
        };
        let ends_plainly = |merge: usize| match cfg.predecessors[merge] {
            [] => true,
            [only] => is_plain_exit(only),
            _ => false,
        };
        match constructs.header(header) {
            Header::None => false,
            Header::Selection { merge } | Header::Switch { merge } => ends_plainly(merge),
            Header::Loop { merge, continue_target } => {
                cfg.predecessors[continue_target].is_empty() && ends_plainly(merge)
            }
        }
    };
    let straight: Vec<(usize, Id)> = (function.blocks.iter().enumerate())
        .filter(|&(header, block)| is_candidate(block) && is_straight(header))
        .filter_map(|(header, block)| Some((header, module.sure_target(block.end)?)))
        .collect();
    straight.iter().for_each(|&(header, target)| function.blocks[header].jump(module, target));
    !straight.is_empty()
}
