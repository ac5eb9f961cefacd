//! Functions and their blocks.

use std::slice::from_ref;

use crate::{Draft, Id, Module, Table};

/// Between passes it is in the form that [`normalize`](Self::normalize) gives it.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Its `OpFunction`.
    pub id: Id,
    pub parameters: Vec<Id>,
    pub variables: Vec<Id>,
    /// The entry comes first. An imported function has none.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub label: Id,
    pub phis: Vec<Id>,
    pub body: Vec<Id>,
    /// Its `OpSelectionMerge` or `OpLoopMerge`, if it heads a construct.
    pub merge: Id,
    /// Its terminator.
    pub end: Id,
}

impl Block {
    /// An empty block that ends in `end`.
    pub fn new(label: Id, end: Id) -> Self {
        Self { label, end, ..Self::default() }
    }

    #[inline]
    fn lists(&self) -> [&[Id]; 4] {
        let merge = &from_ref(&self.merge)[..self.merge.is_some().into()];
        [&self.phis, &self.body, merge, from_ref(&self.end)]
    }

    /// Every instruction but the label.
    #[inline]
    pub fn insts(&self) -> impl Iterator<Item = Id> {
        joined(self.lists().into_iter())
    }

    /// How many instructions it has, the label among them.
    pub fn size(&self) -> usize {
        self.phis.len() + self.body.len() + usize::from(self.merge.is_some()) + 2
    }

    /// What a copy of it costs: its size, with a long instruction counted as several.
    pub fn bulk(&self, module: &Module) -> usize {
        const TYPICAL_OPERANDS: usize = 8;
        self.size() + self.insts().map(|id| module[id].len as usize / TYPICAL_OPERANDS).sum::<usize>()
    }

    /// Makes it end in a plain branch, and head no construct.
    pub fn jump(&mut self, module: &mut Module, target: Id) {
        self.merge = Id::NONE;
        module.rewrite(self.end, Draft::branch(target));
    }

    /// Moves the body from `at` on, and the way out, to a new block. This one is left with a branch to it.
    ///
    /// Phis that name this block as a predecessor are the caller's to mend: see [`Function::rename_predecessors`].
    pub fn split(&mut self, module: &mut Module, at: usize) -> Self {
        let label = module.label();
        let end = std::mem::replace(&mut self.end, module.branch(label));
        Self { label, phis: Vec::new(), body: self.body.split_off(at), merge: std::mem::take(&mut self.merge), end }
    }
}

impl Function {
    /// The instructions of all blocks.
    #[inline]
    pub fn insts(&self) -> impl Iterator<Item = Id> {
        joined(self.blocks.iter().flat_map(Block::lists))
    }

    /// The instructions of all blocks, less their phis and ways out.
    #[inline]
    pub fn body(&self) -> impl Iterator<Item = Id> {
        bodies(from_ref(self))
    }

    pub fn size(&self) -> usize {
        self.variables.len() + self.blocks.iter().map(Block::size).sum::<usize>()
    }

    /// Drops removed instructions, and points all uses at the replacements.
    pub fn sweep(&mut self, module: &mut Module) {
        sweep_list(module, &mut self.variables);
        for block in &mut self.blocks {
            for list in [&mut block.phis, &mut block.body].into_iter().filter(|list| !list.is_empty()) {
                sweep_list(module, list);
            }
            module.resolve_operands(block.merge);
            module.resolve_operands(block.end);
        }
    }

    /// Has each phi name `renamed[label]`, where that is set, in place of a predecessor's `label`.
    pub fn rename_predecessors(&self, module: &mut Module, renamed: &Table<Id>) {
        for &phi in self.blocks.iter().flat_map(|block| &block.phis) {
            for operand in module.operands_mut(phi).iter_mut().skip(1).step_by(2) {
                *operand = operand.id().map_or(*operand, |label| renamed.or_same(label).into());
            }
        }
    }

    /// Adds a block that has no terminator yet, and returns its position.
    pub(crate) fn add_block(&mut self, label: Id) -> usize {
        self.blocks.push(Block::new(label, Id::NONE));
        self.blocks.len() - 1
    }

    /// Records where each block is, for [`Module::position`].
    pub(crate) fn number_blocks(&self, module: &mut Module) {
        for (position, block) in (0..).zip(&self.blocks) {
            module[block.label].start = position;
        }
    }
}

/// `Flatten`, as one loop. That has three, and so the work of a pass is not inlined into it.
struct Joined<'a, L> {
    current: std::slice::Iter<'a, Id>,
    lists: L,
}

impl<'a, L: Iterator<Item = &'a [Id]>> Iterator for Joined<'a, L> {
    type Item = Id;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Id> {
        loop {
            match self.current.next() {
                Some(&id) => return Some(id),
                None => self.current = self.lists.next()?.iter(),
            }
        }
    }
}

#[inline]
fn joined<'a>(lists: impl Iterator<Item = &'a [Id]>) -> impl Iterator<Item = Id> {
    Joined { current: [].iter(), lists }
}

#[inline]
pub(crate) fn bodies(functions: &[Function]) -> impl Iterator<Item = Id> {
    joined(functions.iter().flat_map(|function| &function.blocks).map(|block| &block.body[..]))
}

fn sweep_list(module: &mut Module, list: &mut Vec<Id>) {
    let mut kept = 0;
    for position in 0..list.len() {
        let id = list[position];
        module.resolve_operands(id);
        list[kept] = id;
        kept += usize::from(!module[id].is_removed());
    }
    list.truncate(kept);
}

impl Module {
    /// The [bodies](Function::body) of all functions.
    #[inline]
    pub fn code(&self) -> impl Iterator<Item = Id> {
        bodies(&self.functions)
    }

    /// The [instructions](Function::insts) of all functions.
    #[inline]
    pub fn instructions(&self) -> impl Iterator<Item = Id> {
        joined(self.functions.iter().flat_map(|function| &function.blocks).flat_map(Block::lists))
    }

    /// [Sweeps](Function::sweep) every function.
    pub fn sweep(&mut self) {
        self.edit_functions(|module, function| {
            function.sweep(module);
            true
        });
    }

    /// Copies blocks, recording each copy in `copies`. Operands that `copies` maps are replaced.
    pub fn duplicate_blocks(&mut self, blocks: &[Block], copies: &mut Table<Id>) -> Vec<Block> {
        let mut copy = |id: Id| {
            if id.is_some() {
                copies[id] = self.duplicate(id);
            }
            copies[id]
        };
        let mut copy_block = |block: &Block| Block {
            label: copy(block.label),
            phis: block.phis.iter().map(|&id| copy(id)).collect(),
            body: block.body.iter().map(|&id| copy(id)).collect(),
            merge: copy(block.merge),
            end: copy(block.end),
        };
        let blocks: Vec<Block> = blocks.iter().map(&mut copy_block).collect();
        blocks.iter().flat_map(Block::insts).for_each(|id| self.rename_args(id, copies));
        blocks
    }
}
