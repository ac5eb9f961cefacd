//! Most early returns need no switch around the body: `if (c) return a; rest` is `if (c) return a; else rest`.
//!
//! In that form nothing follows a return but merge blocks, and the choice may later become an `OpSelect`.

use spirant_ir::flow::{Cfg, Constructs, Header};
use spirant_ir::{Block, Function, Id, Module};
use spirant_spirv::Op;

/// Each selection that is extended nests the rest of the function one level deeper.
pub(super) const MOST_SELECTIONS: u32 = 8;

/// Moves the merge of each selection around a return to the end of the function, if all of them allow it.
///
/// The result gives for each block the label to go to in place of returning, which leads to `exit`.
pub(super) fn extend(
    module: &mut Module,
    function: &mut Function,
    cfg: &Cfg,
    constructs: &Constructs,
    returning: &[usize],
    exit: Id,
) -> Option<Vec<Id>> {
    let mut selections = Vec::new();
    for mut block in returning.iter().copied() {
        while let Some(header) = constructs.around(block).header.filter(|header| !selections.contains(header)) {
            if selections.len() == MOST_SELECTIONS as usize || !is_extensible(module, function, cfg, constructs, header)
            {
                return None;
            }
            selections.push(header);
            block = header;
        }
    }
    let mut ends = vec![exit; function.blocks.len()];
    for position in 0..ends.len() {
        let block = &function.blocks[position];
        let outer = ends[position];
        let join = selections.contains(&position).then(|| Block::new(module.label(), module.branch(outer)));
        let end = join.as_ref().map_or(outer, |join| join.label);
        module.targets(block.end).chain(module.merge_target(block)).for_each(|next| ends[module.position(next)] = end);
        if let Some((join, merge)) = join.zip(module.merge_target(block)) {
            module.replace_arg(block.merge, merge, end);
            function.blocks.push(join);
        }
    }
    Some(ends)
}

/// Whether the merge block of a selection can become an ordinary block of one of its arms.
fn is_extensible(module: &Module, function: &Function, cfg: &Cfg, constructs: &Constructs, header: usize) -> bool {
    let Header::Selection { merge } = constructs.header(header) else { return false };
    match cfg.predecessors[merge] {
        [] => true,
        [only] => only == header || module[function.blocks[only].end].op == Op::Branch,
        _ => false,
    }
}
