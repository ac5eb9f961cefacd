//! Signed overflow is undefined in MSL and for DXC, so their arithmetic is unsigned. This spares the counters of loops.

use spirant_ir::view::{Binary, Branch, BranchConditional, Load, LoopMerge, Store};
use spirant_ir::{Block, Function, Id, Module, Table};
use spirant_numeric::Scalar;
use spirant_spirv::{Decoration, Op, StorageClass};

/// Marks as `NoSignedWrap` each step of a loop whose test keeps its counter from overflowing.
pub fn prove_counters_in_range(module: &mut Module) {
    let mut writes = Table::<Writes>::new(module);
    module.edit_functions(|module, function| {
        if !function.blocks.iter().any(|block| module[block.merge].op == Op::LoopMerge) {
            return false;
        }
        note_writes(module, function, &mut writes);
        for header in 0..function.blocks.len() {
            if let Some(step) = safe_step(module, function, header, &writes) {
                module.decorate(step, Decoration::NoSignedWrap);
            }
        }
        false
    });
}

/// The instructions that may write a variable, in the order of the blocks.
#[derive(Clone, Copy, Default)]
struct Writes {
    count: u32,
    first_block: usize,
}

fn note_writes(module: &Module, function: &Function, writes: &mut Table<Writes>) {
    for (position, block) in function.blocks.iter().enumerate() {
        let users = block.body.iter().filter(|&&id| module[id].op != Op::Load);
        users.flat_map(|&id| module.args(id)).filter(|&id| module[id].op == Op::Variable).for_each(|variable| {
            let Writes { count, first_block } = writes[variable];
            writes[variable] =
                Writes { count: count + 1, first_block: if count == 0 { position } else { first_block } };
        });
    }
}

fn safe_step(module: &Module, function: &Function, header: usize, writes: &Table<Writes>) -> Option<Id> {
    let LoopMerge { merge, continue_target, .. } = module.get(function.blocks[header].merge)?;
    let block = |label| &function.blocks[module.position(label)];
    let tester =
        module.get(function.blocks[header].end).map_or(&function.blocks[header], |Branch { target }| block(target));
    let BranchConditional { condition, if_false, .. } = module.get(tester.end)?;
    let test = module.get::<Binary>(condition).filter(|_| if_false == merge && tester.label != continue_target)?;
    let latch = block(continue_target);
    let step = match module.get(test.left) {
        // The variable is set before the loop, and changed by nothing but the step.
        Some(Load { pointer, .. }) => {
            let Writes { count, first_block } = writes[pointer];
            let is_local = module.storage_class(pointer) == Some(StorageClass::Function);
            let is_tested_anew = tester.body.contains(&test.left);
            step_of_variable(module, latch, pointer)
                .filter(|_| is_local && is_tested_anew && count == 2 && first_block < header)?
        }
        None => latch.body.iter().copied().find(|&id| is_step_of(module, id, |value| value == test.left))?,
    };
    stays_in_range(module, test, module.get(step)?).then_some(step)
}

fn is_step_of(module: &Module, id: Id, is_counter: impl Fn(Id) -> bool) -> bool {
    matches!(module.get(id), Some(Binary { op: Op::IAdd | Op::ISub, left, .. }) if is_counter(left))
}

fn step_of_variable(module: &Module, latch: &Block, variable: Id) -> Option<Id> {
    let mut stores = latch.body.iter().filter_map(|&id| module.get::<Store>(id));
    let value = stores.find(|store| store.pointer == variable)?.value;
    let is_counter =
        |id| module.get::<Load>(id).is_some_and(|load| load.pointer == variable) && latch.body.contains(&id);
    is_step_of(module, value, is_counter).then_some(value)
}

fn stays_in_range(module: &Module, test: Binary, step: Binary) -> bool {
    let Some(amount) = module.number(step.right).filter(|amount| amount.scalar() == Scalar::I32) else { return false };
    let change = if step.op == Op::IAdd { amount.as_i64() } else { -amount.as_i64() };
    let bound = |farthest: i32| module.number(test.right).map_or(farthest.into(), |bound| bound.as_i64());
    let last = match test.op {
        Op::SLessThan if change > 0 => bound(i32::MAX) - 1,
        Op::SLessThanEqual if change > 0 => bound(i32::MAX),
        Op::SGreaterThan if change < 0 => bound(i32::MIN) + 1,
        Op::SGreaterThanEqual if change < 0 => bound(i32::MIN),
        _ => return false,
    };
    i32::try_from(last + change).is_ok()
}
