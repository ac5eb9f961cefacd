//! No language can keep a logical pointer or a handle in a variable, or return one, and each can pass only some.

mod parameters;

use spirant_ir::view::Call;
use spirant_ir::{Block, Function, Id, Module, Table};
use spirant_opt::{Pass, Preserved, Step};
use spirant_spirv::{Op, StorageClass};
use spirant_transform::rewrite::join_chains;

use crate::regions::is_nameless;
use crate::{Refusal, Result};

/// Whether a target can give a function this argument, which is a pointer or a handle.
pub type CanPass = fn(&Module, Id) -> bool;

/// Afterwards each logical pointer is a variable, a parameter, or one access chain on one of those or on an address.
///
/// A function is inlined if it returns a pointer or a handle, or is given one that the target cannot pass, or memory
/// that it could reach in two ways. A parameter that only carries a value in becomes that value.
pub fn resolve_pointers(module: &mut Module, can_pass: CanPass) -> Result<()> {
    promote_handles(module);
    join_chains(module);
    if let Some(inlined) = functions_to_inline(module, can_pass) {
        spirant_opt::inline_functions(module, &inlined);
        promote_handles(module);
        join_chains(module);
        if let Some(call) = calls(module).find(|&id| needs_inlining(module, id, can_pass)) {
            return Err(Refusal::new(call, "such pointers as arguments, and this function cannot be inlined"));
        }
    }
    parameters::drop_temporaries(module, can_pass);
    match module.functions.iter().find_map(|function| chosen_at_run_time(module, function)) {
        Some(id) => Err(Refusal::new(id, "choice between pointers or resources at run time")),
        None => Ok(()),
    }
}

fn holds_handle(module: &Module, variable: Id) -> bool {
    module.held_type(variable).is_some_and(|ty| is_nameless(module, ty))
}

/// The pass takes all other locals too, and their names with them, so it runs only for modules that need it.
fn promote_handles(module: &mut Module) {
    if module.functions.iter().flat_map(|function| &function.variables).any(|&id| holds_handle(module, id)) {
        for pass in [Pass::Promote, Pass::Simplify] {
            _ = Step::Pass(pass).run(module, Preserved::default(), &mut |_, _| {});
        }
    }
}

fn calls(module: &Module) -> impl Iterator<Item = Id> {
    module.code_with(|op| op == Op::FunctionCall)
}

fn nameless_arguments(module: &Module, call: Id) -> impl Iterator<Item = Id> {
    module.args(call).skip(1).filter(|&argument| is_nameless(module, module[argument].ty))
}

fn needs_inlining(module: &Module, call: Id, can_pass: CanPass) -> bool {
    let mut roots = smallvec::SmallVec::<[Id; 8]>::new();
    for argument in nameless_arguments(module, call) {
        let root = module.root(argument);
        // A language may copy in and out, or forbid two names for what is written.
        let may_alias = match module.storage_class(argument) {
            Some(StorageClass::Function) => {
                roots.push(root);
                !matches!(module[root].op, Op::Variable | Op::FunctionParameter)
            }
            Some(StorageClass::Private | StorageClass::Output) => true,
            _ => false,
        };
        if may_alias || !can_pass(module, argument) {
            return true;
        }
    }
    roots.sort_unstable();
    is_nameless(module, module[call].ty) || roots.windows(2).any(|pair| pair[0] == pair[1])
}

/// None if there is no such function.
fn functions_to_inline(module: &Module, can_pass: CanPass) -> Option<Table<bool>> {
    let callee = |call: Id| module.get::<Call<'_>>(call).map(|call| call.function);
    let needy = calls(module).filter(|&call| needs_inlining(module, call, can_pass));
    let mut pending = Vec::new();
    needy.for_each(|call| pending.extend(callee(call)));
    pending.first()?;
    let mut numbers = Table::<usize>::new(module);
    module.functions.iter().enumerate().for_each(|(number, function)| numbers[function.id] = number);
    let mut inlined = Table::<bool>::new(module);
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut inlined[function], true) {
            // What it hands on will be what it was given.
            let is_given = |argument: Id| module[module.root(argument)].op != Op::Variable;
            let own_calls = module.functions[numbers[function]].body().filter(|&id| module[id].op == Op::FunctionCall);
            pending.extend(own_calls.filter(|&call| nameless_arguments(module, call).any(is_given)).filter_map(callee));
        }
    }
    Some(inlined)
}

fn chosen_at_run_time(module: &Module, function: &Function) -> Option<Id> {
    let is_chosen = |&id: &Id| match module[id].op {
        Op::Phi | Op::Select | Op::PtrAccessChain | Op::InBoundsPtrAccessChain => is_nameless(module, module[id].ty),
        Op::Load => module[module[id].ty].op == Op::TypePointer && is_nameless(module, module[id].ty),
        _ => false,
    };
    let in_block = |block: &Block| {
        block.phis.iter().copied().find(is_chosen).or_else(|| block.body.iter().copied().find(is_chosen))
    };
    function
        .variables
        .iter()
        .copied()
        .find(|&id| holds_handle(module, id))
        .or_else(|| function.blocks.iter().find_map(in_block))
}
