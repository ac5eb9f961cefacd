//! Which selections, switches and loops are around each block. A construct is named by its header.

use std::ops::Index;

use spirant_spirv::Op;

use spirant_ir::{Function, Module};

#[derive(Clone, Copy, Debug, Default)]
pub struct Nesting {
    /// The innermost construct.
    pub construct: Option<usize>,
    pub innermost_loop: Option<usize>,
    /// The innermost loop or switch.
    pub breakable: Option<usize>,
    /// Whether this is in the continue construct of any loop.
    pub in_continue: bool,
    /// Whether the innermost construct is a loop, and this is in its continue construct.
    pub directly_in_continue: bool,
    /// Whether the block is a merge block or a continue target.
    pub is_named: bool,
    pub depth: u32,
}

/// Indexing gives what is around a block, not counting the construct that it heads.
pub struct Structure {
    around: Vec<Nesting>,
}

impl Structure {
    /// The blocks must be numbered and in order, as they are between passes.
    pub fn new(module: &Module, function: &Function) -> Self {
        let mut around: Vec<Option<Nesting>> = vec![None; function.blocks.len()];
        // A header comes before all that leaves its construct, so the first word on each block is the right one.
        for (position, block) in function.blocks.iter().enumerate() {
            let outer = *around[position].get_or_insert_default();
            let mut inner = Nesting { is_named: false, ..outer };
            if let Some(merge) = module.merge_target(block) {
                around[module.position(merge)].get_or_insert(outer).is_named = true;
                inner =
                    Nesting { construct: Some(position), directly_in_continue: false, depth: outer.depth + 1, ..inner };
                if module[block.end].op == Op::Switch {
                    inner.breakable = Some(position);
                }
            }
            if let Some(target) = module.continue_target(block) {
                (inner.innermost_loop, inner.breakable) = (Some(position), Some(position));
                around[module.position(target)]
                    .get_or_insert(Nesting { in_continue: true, directly_in_continue: true, ..inner })
                    .is_named = true;
            }
            for target in module.targets(block.end) {
                around[module.position(target)].get_or_insert(inner);
            }
        }
        Self { around: around.into_iter().map(Option::unwrap_or_default).collect() }
    }

    /// The construct that a block's terminator is in: the one that it heads, or else the one around it.
    #[inline]
    pub fn of_terminator(&self, function: &Function, block: usize) -> Option<usize> {
        if function.blocks[block].merge.is_some() { Some(block) } else { self[block].construct }
    }

    /// The loop or switch around `block` that a branch from it to `target` breaks from or continues.
    pub fn jumped(&self, module: &Module, function: &Function, block: usize, target: usize) -> Option<usize> {
        let label = Some(function.blocks[target].label);
        [self[block].breakable, self[block].innermost_loop].into_iter().flatten().find(|&header| {
            let header = &function.blocks[header];
            module.merge_target(header) == label || module.continue_target(header) == label
        })
    }

    pub fn depth(&self) -> u32 {
        self.around.iter().map(|nesting| nesting.depth).max().unwrap_or(0)
    }
}

impl Index<usize> for Structure {
    type Output = Nesting;

    #[inline]
    fn index(&self, block: usize) -> &Nesting {
        &self.around[block]
    }
}
