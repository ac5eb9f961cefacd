//! Control flow. Blocks are named by their positions in a function, which must be [normal](Function::normalize).

mod branches;
mod cfg;
mod normalize;

pub use cfg::Cfg;
pub use spirant_spirv::graph::{Construct, ConstructKind, Constructs, Dominators, Header, Lists};

use spirant_spirv::Op;

use crate::{Block, Function, Module};

impl Function {
    /// Which selections, switches and loops are around each block.
    pub fn constructs(&self, module: &Module) -> Constructs {
        let mut constructs = Constructs::default();
        constructs.restart(self.blocks.len());
        for (position, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.merge.is_some()) {
            constructs.set_header(position, header(module, block));
        }
        // A header comes before all that leaves its construct, so the first word on each block is the right one.
        for (position, block) in self.blocks.iter().enumerate() {
            constructs.place(position, position);
            let header = constructs.header(position);
            for named in [header.merge(), header.continue_target()].into_iter().flatten() {
                constructs.place(named, position);
            }
            module.targets(block.end).for_each(|label| constructs.place(module.position(label), position));
        }
        constructs
    }
}

#[inline]
fn header(module: &Module, block: &Block) -> Header {
    let Some(merge) = module.merge_target(block).map(|label| module.position(label)) else { return Header::None };
    match module.continue_target(block) {
        Some(target) => Header::Loop { merge, continue_target: module.position(target) },
        None if module[block.end].op == Op::Switch => Header::Switch { merge },
        None => Header::Selection { merge },
    }
}
