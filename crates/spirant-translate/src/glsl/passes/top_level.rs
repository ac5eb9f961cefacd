//! GLSL allows interlocks, and the `barrier` of a control shader, only in `main`, outside all control flow and before
//! any `return` (GLSL 4.60, 8.16).

use spirant_ir::{Id, Module};
use spirant_spirv::{ExecutionModel, Op};

use crate::legalize::{Entry, rewrite_ops};
use crate::{Refusal, Result};

/// The instructions that every invocation reaches, with nothing around them.
fn top_level(module: &Module, entry: &Entry) -> Vec<Id> {
    let Some(function) = module.functions.iter().find(|function| function.id == entry.function) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    let mut next = 0;
    for (position, block) in function.blocks.iter().enumerate() {
        if position == next {
            found.extend(block.body.iter().filter(|_| module.continue_target(block).is_none()));
            let after = module.merge_target(block).or_else(|| module.sure_target(block.end));
            next = after.map_or(usize::MAX, |label| module.position(label));
        }
        if module[block.end].op == Op::Return {
            break;
        }
    }
    found
}

pub fn check_barriers(module: &Module, entry: &Entry) -> Result<()> {
    if entry.stage != ExecutionModel::TessellationControl {
        return Ok(());
    }
    let allowed: hashbrown::HashSet<Id> = top_level(module, entry).into_iter().collect();
    match module.code_with(|op| op == Op::ControlBarrier).find(|id| !allowed.contains(id)) {
        Some(barrier) => Err(Refusal::new(barrier, "`barrier` within a function or control flow of a control shader")),
        None => Ok(()),
    }
}

/// Drops the interlocks, unless they are one pair in its place. Says whether the whole shader must be interlocked.
pub fn widen_interlock(module: &mut Module, entry: &Entry) -> bool {
    let is_interlock = |op| matches!(op, Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT);
    if entry.stage != ExecutionModel::Fragment {
        return false;
    }
    let interlocks: Vec<Id> = module.code_with(is_interlock).collect();
    let is_in_place = match interlocks[..] {
        [] => true,
        [begin, end] => {
            let allowed = top_level(module, entry);
            module[begin].op == Op::BeginInvocationInterlockEXT
                && module[end].op != module[begin].op
                && allowed.contains(&begin)
                && allowed.contains(&end)
        }
        _ => false,
    };
    !is_in_place && rewrite_ops(module, is_interlock, |_, _| Id::NONE)
}
