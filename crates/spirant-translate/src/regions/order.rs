//! The order of functions.

use spirant_ir::view::Call;
use spirant_ir::{Function, Id, Module, Table};
use spirant_spirv::Op;

use crate::{Refusal, Result};

/// Takes `entry_point` and all that it calls out of the module, each after those that it calls.
pub(super) fn callees_first(module: &mut Module, entry_point: Id) -> Result<Vec<Function>> {
    let mut unvisited: Vec<Option<Function>> = std::mem::take(&mut module.functions).into_iter().map(Some).collect();
    let mut numbers = Table::<usize>::new(module);
    for (number, function) in unvisited.iter().flatten().enumerate() {
        numbers[function.id] = number;
    }
    let mut is_done = vec![false; unvisited.len()];
    let has_calls = module.has_any(|op| op == Op::FunctionCall);
    let mut ordered = Vec::new();
    let mut open: Vec<(Function, Vec<Id>)> = Vec::new();
    let mut next = Some(entry_point);
    loop {
        if let Some(id) = next.filter(|&id| !is_done[numbers[id]]) {
            let function = unvisited[numbers[id]].take().ok_or_else(|| Refusal::new(id, "recursion"))?;
            if function.blocks.is_empty() {
                return Err(Refusal::new(id, "imported functions"));
            }
            let mut callees = Vec::new();
            if has_calls {
                function.body().filter_map(|id| module.get::<Call>(id)).for_each(|call| callees.push(call.function));
            }
            callees.reverse();
            open.push((function, callees));
        }
        let Some((_, callees)) = open.last_mut() else { return Ok(ordered) };
        next = callees.pop();
        if let Some((function, _)) = open.pop_if(|_| next.is_none()) {
            is_done[numbers[function.id]] = true;
            ordered.push(function);
        }
    }
}
