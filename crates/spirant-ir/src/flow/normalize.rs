//! Gives a function the form that analyses and passes rely on.

use spirant_spirv::Op;
use spirant_spirv::graph::reverse_postorder;

use super::{Cfg, ConstructKind};
use crate::{Block, Function, Id, Module, Operand};

impl Module {
    /// [Normalizes](Function::normalize) all functions, as a front end must when it has built them.
    pub fn normalize(&mut self) {
        self.edit_functions(|module, function| {
            function.normalize(module);
            true
        });
    }
}

impl Function {
    /// Restores the normal form, after any change to the branches.
    ///
    /// - Blocks are numbered and in *structured order*: reverse postorder, with the body of a construct before its
    ///   continue target and merge block.
    /// - A block that cannot be reached is gone, unless a header names it. Then it is an empty *stub*.
    /// - A phi has one value for each predecessor, in their order. Where an edge is new, that value is undefined.
    pub fn normalize(&mut self, module: &mut Module) {
        self.number_blocks(module);
        if matches!(&self.blocks[..], [only] if only.phis.is_empty()) {
            return;
        }
        let stubs = stub_unreachable(module, self);
        sort(module, self);
        if !stubs.is_empty() {
            lead_stubs_to_back_edges(module, self, &stubs);
        }
        mend_phis(module, self, &stubs);
    }
}

/// Empties the unreachable blocks that headers name, and returns their labels.
fn stub_unreachable(module: &mut Module, function: &mut Function) -> Vec<Id> {
    let mut is_reached = vec![false; function.blocks.len()];
    let mut pending = Vec::with_capacity(function.blocks.len());
    pending.push(0);
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block], true) {
            module.targets(function.blocks[block].end).for_each(|label| pending.push(module.position(label)));
        }
    }
    if !is_reached.contains(&false) {
        return Vec::new();
    }
    // Continue targets come last, so that one that is also a merge block keeps its back edge.
    let headers = || function.blocks.iter().filter(|block| is_reached[module.position(block.label)]);
    let merges = headers().filter_map(|block| Some((module.merge_target(block)?, None)));
    let continues = headers().filter_map(|block| Some((module.continue_target(block)?, Some(block.label))));
    let stubs: Vec<_> = merges.chain(continues).filter(|&(label, _)| !is_reached[module.position(label)]).collect();
    for &(label, back_to) in &stubs {
        let end = match back_to {
            Some(header) => module.branch(header),
            None => module.create_from(Op::Unreachable, Id::NONE, &[]),
        };
        function.blocks[module.position(label)] = Block::new(label, end);
    }
    stubs.into_iter().map(|(label, _)| label).collect()
}

/// Puts the blocks in order, and drops those that neither a branch nor a header leads to.
fn sort(module: &mut Module, function: &mut Function) {
    let order = reverse_postorder(function.blocks.len(), |position| {
        let block = &function.blocks[position];
        let next = module.targets(block.end).chain(module.continue_target(block)).chain(module.merge_target(block));
        next.map(|label| module.position(label))
    });
    if order.iter().copied().eq(0..function.blocks.len()) {
        return;
    }
    let sorted = order.iter().map(|&position| std::mem::take(&mut function.blocks[position]));
    function.blocks = sorted.collect();
    function.number_blocks(module);
}

/// No block of a continue construct may be a dead end, so a stub there leaves the construct around it.
fn lead_stubs_to_back_edges(module: &mut Module, function: &mut Function, stubs: &[Id]) {
    let constructs = function.constructs(module);
    for &label in stubs {
        let position = module.position(label);
        let around = constructs.around(position);
        let is_dead_end = module[function.blocks[position].end].op == Op::Unreachable;
        let way_out = match around.kind {
            ConstructKind::Continue => around.header,
            _ => around.header.and_then(|header| constructs.header(header).merge()),
        };
        if let Some(target) = way_out.filter(|_| around.in_continue && is_dead_end) {
            let target = function.blocks[target].label;
            function.blocks[position].jump(module, target);
        }
    }
}

fn mend_phis(module: &mut Module, function: &Function, stubs: &[Id]) {
    if function.blocks.iter().all(|block| block.phis.is_empty()) {
        return;
    }
    let mut is_stub = vec![false; function.blocks.len()];
    stubs.iter().for_each(|&label| is_stub[module.position(label)] = true);
    let cfg = Cfg::new(module, function);
    let mut values = vec![Id::NONE; function.blocks.len()];
    let mut operands = Vec::new();
    for (position, block) in function.blocks.iter().enumerate() {
        for &phi in &block.phis {
            cfg.predecessors[position].iter().for_each(|&from| values[from] = Id::NONE);
            for (value, label) in module.incoming(phi) {
                let from = module.position(label);
                if function.blocks.get(from).is_some_and(|block| block.label == label) && !is_stub[from] {
                    values[from] = value;
                }
            }
            operands.clear();
            for &from in &cfg.predecessors[position] {
                let value = if values[from].is_some() { values[from] } else { module.undef(module[phi].ty) };
                operands.extend([value, function.blocks[from].label].map(Operand::Id));
            }
            module.set_operands(phi, &operands);
        }
    }
}
