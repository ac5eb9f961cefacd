//! Reads a constant array where it is, so that no invocation copies it into a variable.

use spirant_ir::view::{Store, Variable};
use spirant_ir::{Draft, Id, Module, Section, Table};
use spirant_spirv::{Op, StorageClass};

use super::rewrite_each;

/// How a variable is written.
#[derive(Clone, Copy, Default, PartialEq)]
enum Writes {
    #[default]
    Never,
    Always(Id),
    Variously,
}

/// Makes each variable that only ever holds one constant array `UniformConstant`, with that as its initializer.
///
/// The pointers into it keep their types, so only a printer can follow.
pub fn read_tables_in_place(module: &mut Module) {
    let is_table =
        |value: Id| module[value].op == Op::ConstantComposite && module[module[value].ty].op == Op::TypeArray;
    if !(module.has_any(|op| op == Op::TypeArray) && module.section(Section::Globals).iter().copied().any(is_table)) {
        return;
    }
    let mut writes = Table::<Writes>::new(module);
    let mut note = |variable: Id, value: Id| {
        let is_same = [Writes::Never, Writes::Always(value)].contains(&writes[variable]);
        writes[variable] = if is_same && is_table(value) { Writes::Always(value) } else { Writes::Variously };
    };
    let globals = module.section(Section::Globals).iter().copied().filter(|&id| module[id].op == Op::Variable);
    let code = module.functions.iter().flat_map(|function| function.variables.iter().copied().chain(function.body()));
    globals.chain(code).for_each(|id| match module[id].op {
        Op::Load | Op::AccessChain | Op::InBoundsAccessChain => {}
        _ if let Some(Variable { initializer: Some(value), .. }) = module.get(id) => note(id, value),
        _ if let Some(Store { pointer, value, .. }) = module.get(id)
            && module[pointer].op == Op::Variable =>
        {
            note(pointer, value);
        }
        _ => module.args(id).filter(|&it| module.held_type(it).is_some()).for_each(|it| note(module.root(it), id)),
    });
    let held_by = |module: &Module, variable: Id| match (writes[variable], module.storage_class(variable)) {
        (Writes::Always(value), Some(StorageClass::Function | StorageClass::Private)) => Some(value),
        _ => None,
    };
    let locals = module.functions.iter().flat_map(|function| &function.variables);
    let variables = module.section(Section::Globals).iter().chain(locals);
    let tables: Vec<(Id, Id)> = variables.filter_map(|&id| Some((id, held_by(module, id)?))).collect();
    if tables.is_empty() {
        return;
    }
    let fills_table =
        |module: &Module, id| module.get::<Store>(id).is_some_and(|it| held_by(module, it.pointer).is_some());
    rewrite_each(module, fills_table, |_, _| Id::NONE);
    for (variable, value) in tables {
        let ty = module.pointer_type(StorageClass::UniformConstant, module[value].ty);
        module.define(variable, ty, Draft::variable(StorageClass::UniformConstant, Some(value)));
        if let Some(name) = module.name_of(variable).map(|name| name.to_string()).filter(|name| name != "indexable") {
            module.name(value, &name);
        }
    }
    // The printer finds a table through the instructions that read it, so it need be on no list.
    module.edit_functions(|module, function| {
        function.variables.retain(|&id| module.storage_class(id) == Some(StorageClass::Function));
        true
    });
}

/// The constant array that a variable stands for, after [`read_tables_in_place`].
#[inline]
pub fn table_in(module: &Module, variable: Id) -> Option<Id> {
    module.get::<Variable>(variable).filter(|it| it.class == StorageClass::UniformConstant)?.initializer
}
