//! Functions and their blocks.

use spirant_spirv::Op;

use crate::{Id, Module, Operand, Table};

/// Between passes the blocks are in the form that normalizing gives them.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Its `OpFunction`.
    pub id: Id,
    pub parameters: Vec<Id>,
    pub variables: Vec<Id>,
    /// The entry comes first. An imported function has none.
    pub blocks: Vec<Block>,
    /// How many passes in a row have left it as it was.
    pub idle_passes: usize,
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

    /// Every instruction but the label.
    #[inline]
    pub fn insts(&self) -> impl Iterator<Item = Id> {
        let merge = self.merge.is_some().then_some(self.merge);
        self.phis.iter().chain(&self.body).copied().chain(merge).chain([self.end])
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
        module.rewrite(self.end, Op::Branch, &[target.into()]);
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
        self.blocks.iter().flat_map(Block::insts)
    }

    /// The instructions of all blocks, less their phis and ways out.
    #[inline]
    pub fn body(&self) -> impl Iterator<Item = Id> {
        self.blocks.iter().flat_map(|block| &block.body).copied()
    }

    pub fn size(&self) -> usize {
        self.variables.len() + self.blocks.iter().map(Block::size).sum::<usize>()
    }

    /// Drops removed instructions, and points all uses at the replacements.
    pub fn sweep(&mut self, module: &mut Module) {
        let mut keep = |id: &Id| {
            module.resolve_operands(*id);
            !module[*id].is_removed()
        };
        self.variables.retain(&mut keep);
        for block in &mut self.blocks {
            block.phis.retain(&mut keep);
            block.body.retain(&mut keep);
            keep(&block.merge);
            keep(&block.end);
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

    /// Records where each block is, for [`Module::position`].
    pub fn number_blocks(&self, module: &mut Module) {
        for (position, block) in (0..).zip(&self.blocks) {
            module[block.label].start = position;
        }
    }
}

impl Module {
    pub fn label(&mut self) -> Id {
        self.create(Op::Label, Id::NONE, &[])
    }

    pub fn branch(&mut self, target: Id) -> Id {
        self.create(Op::Branch, Id::NONE, &[target.into()])
    }

    /// Where a label's block was when its function's blocks were last numbered.
    #[inline]
    pub fn position(&self, label: Id) -> usize {
        self[label].start as usize
    }

    /// The labels that a terminator names, perhaps with repeats.
    #[inline]
    pub fn targets(&self, end: Id) -> impl DoubleEndedIterator<Item = Id> {
        let operands = match self[end].op {
            Op::Branch => self.operands(end),
            Op::BranchConditional | Op::Switch => &self.operands(end)[1..],
            _ => &[],
        };
        operands.iter().filter_map(|operand| operand.id())
    }

    /// The label to which a terminator is sure to go.
    pub fn sure_target(&self, end: Id) -> Option<Id> {
        let first = self.targets(end).next()?;
        if self.targets(end).all(|target| target == first) {
            return Some(first);
        }
        let selector = self.number(self.arg(end, 0))?;
        if self[end].op == Op::BranchConditional {
            return Some(self.arg(end, if selector.as_bool() { 1 } else { 2 }));
        }
        let (bits, mask) = (selector.scalar().bits(), u64::MAX >> (64 - selector.scalar().bits()));
        let mut cases = self.operands(end)[2..].chunks_exact(bits.div_ceil(32) as usize + 1);
        let taken = cases.find(|case| (wide_literal(&case[..case.len() - 1]) ^ selector.as_u64()) & mask == 0);
        taken.map_or(Some(first), |case| case.last()?.id())
    }

    /// The label at which the construct that a block heads ends.
    #[inline]
    pub fn merge_target(&self, block: &Block) -> Option<Id> {
        block.merge.is_some().then(|| self.arg(block.merge, 0))
    }

    /// The continue target of the loop that a block heads.
    #[inline]
    pub fn continue_target(&self, block: &Block) -> Option<Id> {
        (self[block.merge].op == Op::LoopMerge).then(|| self.arg(block.merge, 1))
    }

    /// The values of a phi, each with the label of the block that it comes from.
    #[inline]
    pub fn incoming(&self, phi: Id) -> impl Iterator<Item = (Id, Id)> + Clone {
        self.operands(phi).as_chunks().0.iter().map(|[value, label]| (Id(value.word()), Id(label.word())))
    }

    /// The value that a phi takes after the block with this label.
    pub fn incoming_from(&self, phi: Id, label: Id) -> Id {
        self.incoming(phi).find(|&(_, from)| from == label).map_or(Id::NONE, |(value, _)| value)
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
        blocks.iter().flat_map(Block::insts).for_each(|id| {
            for operand in self.operands_mut(id) {
                if let Operand::Id(used) = operand {
                    *used = copies.or_same(*used);
                }
            }
        });
        blocks
    }
}

/// A number of one or two words.
pub(crate) fn wide_literal(words: &[Operand]) -> u64 {
    words.iter().rev().fold(0, |high, operand| high << 32 | u64::from(operand.word()))
}
