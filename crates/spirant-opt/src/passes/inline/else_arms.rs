//! Most early returns need no switch around the body: `if (c) return a; rest` is `if (c) return a; else rest`.
//!
//! In that form nothing follows a return but merge blocks, and the choice may later become an `OpSelect`.

use spirant_spirv::Op;

use crate::analysis::{Cfg, Structure};
use spirant_ir::{Block, Function, Id, Module};

/// Each selection that is extended nests the rest of the function one level deeper.
pub(super) const MOST_SELECTIONS: u32 = 8;

/// Moves the merge of each selection around a return to the end of the function, if all of them allow it.
///
/// The result gives for each block the label to go to in place of returning, which leads to `exit`.
pub(super) fn extend(
    module: &mut Module,
    function: &mut Function,
    cfg: &Cfg,
    structure: &Structure,
    returning: &[usize],
    exit: Id,
) -> Option<Vec<Id>> {
    let mut selections = Vec::new();
    for mut block in returning.iter().copied() {
        while let Some(header) = structure[block].construct.filter(|header| !selections.contains(header)) {
            if selections.len() == MOST_SELECTIONS as usize || !is_extensible(module, function, cfg, header) {
                return None;
            }
            selections.push(header);
            block = header;
        }
    }
    let mut ends = vec![exit; function.blocks.len()];
    for position in 0..ends.len() {
        let (block, outer) = (&function.blocks[position], ends[position]);
        let join = selections.contains(&position).then(|| Block::new(module.label(), module.branch(outer)));
        let end = join.as_ref().map_or(outer, |join| join.label);
        module.targets(block.end).chain(module.merge_target(block)).for_each(|next| ends[module.position(next)] = end);
        if let Some(join) = join {
            module.operands_mut(block.merge)[0] = end.into();
            function.blocks.push(join);
        }
    }
    Some(ends)
}

/// Whether the merge block of a selection can become an ordinary block of one of its arms.
fn is_extensible(module: &Module, function: &Function, cfg: &Cfg, header: usize) -> bool {
    let block = &function.blocks[header];
    module[block.merge].op == Op::SelectionMerge
        && module[block.end].op == Op::BranchConditional
        && match cfg.predecessors[module.position(module.arg(block.merge, 0))] {
            [] => true,
            [only] => only == header || module[function.blocks[only].end].op == Op::Branch,
            _ => false,
        }
}
