//! Moves private variables into the entry point that alone uses them, where they can become values.

use spirant_ir::view::{AccessChain, Description, EntryPoint, Variable};
use spirant_ir::{Draft, Flags, Id, Module, Section, Table};
use spirant_spirv::{Op, StorageClass};

use crate::context::Context;
use crate::variables::Variables;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum User {
    #[default]
    None,
    Function(usize),
    Many,
}

pub fn localize(module: &mut Module, context: &mut Context) -> bool {
    let is_private = |&id: &Id| matches!(module.get(id), Some(Variable { class: StorageClass::Private, .. }));
    let privates: Vec<Id> = module.section(Section::Globals).iter().copied().filter(is_private).collect();
    if privates.is_empty() {
        return false;
    }
    let mut users = users(module);
    let mut variables = Variables::new(module);
    module.functions.iter().for_each(|function| variables.scan(module, function));

    // A function that something calls could run twice, and must then find the variable as it left it.
    let mut runs_once = Table::<bool>::new(module);
    for &entry in module.section(Section::EntryPoints) {
        let Some(EntryPoint { function, interface, .. }) = module.get(entry) else { continue };
        runs_once[function] = users[function] == User::None;
        if context.preserved.interface {
            interface.iter().for_each(|listed| users[listed] = User::Many);
        }
    }
    let mut is_moved = Table::<bool>::new(module);
    let mut moved = Vec::new();
    for variable in privates {
        if let User::Function(user) = users[variable]
            && runs_once[module.functions[user].id]
            && !variables[variable].escapes
            && !module[variable].flags.contains(Flags::DECORATED)
        {
            is_moved[variable] = true;
            moved.push((variable, user));
        }
    }
    if moved.is_empty() {
        return false;
    }
    module.drop_from_interfaces(|id| is_moved[id]);
    for (variable, user) in moved {
        let local = module.duplicate(variable);
        make_local(module, local);
        let initializer = module.take_initializer(local);
        module.rewrite(local, Draft::variable(StorageClass::Function, initializer));
        module.replace(variable, local);
        module.functions[user].variables.push(local);
    }
    module.retain(Section::Globals, |_, _| true);
    module.edit_functions(|module, function| {
        function.sweep(module);
        for id in function.body() {
            if let Some(AccessChain { base, .. }) = module.get(id)
                && module.storage_class(base) == Some(StorageClass::Function)
            {
                make_local(module, id);
            }
        }
        true
    })
}

fn make_local(module: &mut Module, pointer: Id) {
    if module.storage_class(pointer) == Some(StorageClass::Private)
        && let Some(ty) = module.held_type(pointer)
    {
        module[pointer].ty = module.pointer_type(StorageClass::Function, ty);
    }
}

/// Who mentions each variable and function. Debug information counts, and the lists of entry points do not.
fn users(module: &Module) -> Table<User> {
    let mut users = Table::<User>::new(module);
    let mut note = |id: Id, user: User| {
        for used in module.args(id).filter(|&used| matches!(module[used].op, Op::Variable | Op::Function)) {
            users[used] = if users[used] == User::None || users[used] == user { user } else { User::Many };
        }
    };
    [Section::Globals, Section::Trailer]
        .iter()
        .flat_map(|&section| module.section(section))
        .for_each(|&id| note(id, User::Many));
    for (index, function) in module.functions.iter().enumerate() {
        let insts = function.variables.iter().copied().chain(function.insts());
        insts
            .filter(|&id| module.debug_op(id).is_none() || module.get::<Description>(id).is_some())
            .for_each(|id| note(id, User::Function(index)));
    }
    users
}
