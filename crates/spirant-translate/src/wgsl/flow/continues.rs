//! To WGSL's analysis, invocations that part at a `continue` never meet again, so the next round can have no barrier.
//!
//! They do meet after an `if`. So what follows `if (c) { continue; }` goes under `if (!c)`.

use spirant_ir::Draft;
use spirant_spirv::Op;

use crate::regions::{Block, Program, Statement};

/// Each one that goes nests the rest more deeply.
const MOST_REMOVED: usize = 8;

pub fn remove_continues(program: &mut Program, block: &mut Block) {
    for statement in block {
        statement.blocks_mut().for_each(|inner| remove_continues(program, inner));
        if let Statement::Loop(repeated) = statement {
            at_end_of_round(program, &mut repeated.body, MOST_REMOVED);
        }
    }
}

fn ends_in_continue(block: &Block) -> bool {
    matches!(block.last(), Some(Statement::Continue))
}

/// The next round comes after `block`.
fn at_end_of_round(program: &mut Program, block: &mut Block, allowance: usize) {
    block.pop_if(|last| matches!(last, Statement::Continue));
    let skips = |statement: &Statement| match statement {
        Statement::If { accept, reject, .. } => ends_in_continue(accept) || ends_in_continue(reject),
        _ => false,
    };
    let rest = block.iter().position(skips).filter(|_| allowance > 0).map(|position| block.split_off(position + 1));
    let Some(Statement::If { condition, accept, reject }) = block.last_mut() else { return };
    let allowance = allowance - usize::from(rest.is_some());
    let onward = if ends_in_continue(accept) { &mut *reject } else { &mut *accept };
    if !ends_in_continue(onward) {
        onward.extend(rest.into_iter().flatten());
    }
    at_end_of_round(program, accept, allowance);
    at_end_of_round(program, reject, allowance);
    if accept.is_empty() {
        std::mem::swap(accept, reject);
        *condition = program.add_inline(program.module[*condition].ty, Draft::unary(Op::LogicalNot, *condition));
    }
}
