//! WGSL limits how deeply statements nest, and Tint counts each `else if` as a level.

use spirant_ir::Id;

use crate::regions::{Block, Case, Program, Statement, leaves};
use crate::{Refusal, Result};

/// WGSL, "Limits". Tint counts a statement and its block apart.
const DEEPEST: usize = 127;
/// A longer chain is flattened.
const LONGEST_CHAIN: usize = 32;

pub fn limit_nesting(program: &mut Program) -> Result<()> {
    let zero = program.module.uint(0);
    for function in &mut program.functions {
        if depth_of(&mut function.body, zero) > DEEPEST {
            return Err(Refusal::new(function.id, "statements that are nested so deeply"));
        }
    }
    Ok(())
}

fn depth_of(block: &mut Block, zero: Id) -> usize {
    1 + block.iter_mut().map(|statement| depth_of_statement(statement, zero)).max().unwrap_or(0)
}

fn depth_of_statement(statement: &mut Statement, zero: Id) -> usize {
    if links(statement).nth(LONGEST_CHAIN).is_some() && !breaks(statement) {
        flatten_chain(statement, zero);
    }
    match statement {
        Statement::If { accept, reject, .. } => {
            let otherwise = match &mut reject[..] {
                [next @ Statement::If { .. }] => depth_of_statement(next, zero),
                _ => depth_of(reject, zero),
            };
            1 + otherwise.max(depth_of(accept, zero))
        }
        Statement::Switch { .. } => 2 + statement.blocks_mut().map(|body| depth_of(body, zero)).max().unwrap_or(0),
        _ => 1 + statement.blocks_mut().map(|body| depth_of(body, zero)).max().unwrap_or(0),
    }
}

/// An `if`, and each that ends the `else` of the one before.
fn links(statement: &Statement) -> impl Iterator<Item = &Statement> {
    let chain = std::iter::successors(Some(statement), |link| match link {
        Statement::If { reject, .. } => reject.last(),
        _ => None,
    });
    chain.take_while(|link| matches!(link, Statement::If { .. }))
}

/// Whether it has a `break` that leaves something around it.
fn breaks(statement: &Statement) -> bool {
    match statement {
        Statement::If { accept, reject, .. } => accept.iter().chain(reject).any(breaks),
        _ => matches!(statement, Statement::Break),
    }
}

/// Has each arm leave a `switch` of one case, so that the next test need not be in an `else`.
fn flatten_chain(statement: &mut Statement, zero: Id) {
    let mut body = vec![std::mem::replace(statement, Statement::Break)];
    while let Some(Statement::If { accept, reject, .. }) = body.last_mut().filter(|last| has_else(last)) {
        if !leaves(accept) {
            accept.push(Statement::Break);
        }
        let mut rest = std::mem::take(reject);
        body.append(&mut rest);
    }
    // Each case ends in a jump, as regions leave them.
    body.extend((!leaves(&body)).then_some(Statement::Break));
    *statement = Statement::Switch { selector: zero, cases: vec![Case { is_default: true, body, ..Case::default() }] };
}

fn has_else(statement: &Statement) -> bool {
    matches!(statement, Statement::If { reject, .. } if !reject.is_empty())
}
