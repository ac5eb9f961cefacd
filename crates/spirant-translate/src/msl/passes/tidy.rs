//! Small rewrites that make the text shorter.

use spirant_ir::view::{AccessChain, CompositeConstruct, ExtInst, Load, Store, Variable, View};
use spirant_ir::{Draft, Id, Module, Section, Table};
use spirant_spirv::{ExtSet, Op, StorageClass};

use crate::legalize::rewrite_each;

/// Drops what changes no result. The entry point's attributes do the job of interlocks.
pub(super) fn drop_hints(module: &mut Module) {
    let is_hint = |module: &Module, id: Id| match module[id].op {
        Op::AssumeTrueKHR | Op::ExpectKHR | Op::CopyObject => true,
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => true,
        _ => matches!(module.get(id), Some(ExtInst { set: ExtSet::DebugPrintf, .. })),
    };
    rewrite_each(module, is_hint, |code, id| match code.module[id].op {
        Op::ExpectKHR | Op::CopyObject => {
            code.module[id].flags = spirant_ir::Flags::empty();
            code.module.args(id).next().unwrap_or_default()
        }
        _ => Id::NONE,
    });
}

/// How a variable is written.
#[derive(Clone, Copy, Default, PartialEq)]
enum Writes {
    #[default]
    Never,
    Always(Id),
    Variously,
}

/// Moves a variable that only ever holds one constant array to the `constant` address space, so that no thread copies it.
///
/// Such a variable becomes `UniformConstant`, and is the only kind there that has an initializer.
pub(super) fn read_tables_in_place(module: &mut Module) {
    // The initializer of one of OpenGL's uniforms is for the host to apply.
    for variable in module.section(Section::Globals).to_vec() {
        module.take_initializer(variable);
    }
    let mut writes = Table::<Writes>::new(module);
    let mut note = |variable: Id, value: Id| {
        let is_same = [Writes::Never, Writes::Always(value)].contains(&writes[variable]);
        let is_table = module[value].op == Op::ConstantComposite && module[module[value].ty].op == Op::TypeArray;
        writes[variable] = if is_same && is_table { Writes::Always(value) } else { Writes::Variously };
    };
    for id in module.functions.iter().flat_map(|function| function.variables.iter().copied().chain(function.body())) {
        match module.view(id) {
            View::Variable(Variable { initializer: Some(value), .. }) => note(id, value),
            View::Store(Store { pointer, value, .. }) if module[pointer].op == Op::Variable => note(pointer, value),
            View::Load(Load { .. }) | View::AccessChain(AccessChain { .. }) => {}
            _ => module.args(id).filter(|&it| module.held_type(it).is_some()).for_each(|it| note(module.root(it), id)),
        }
    }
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
pub(in crate::msl) fn table_in(module: &Module, variable: Id) -> Option<Id> {
    module.get::<Variable>(variable).filter(|it| it.class == StorageClass::UniformConstant)?.initializer
}

/// Leaves one operand to a vector whose components are all the same, so that it can be inline.
pub(super) fn shorten_splats(module: &mut Module) {
    let repeated = |module: &Module, id: Id| {
        let CompositeConstruct { parts } = module.get(id).filter(|_| module.is_vector(module[id].ty))?;
        parts.get(0).filter(|&first| !module.is_vector(module[first].ty) && parts.iter().all(|part| part == first))
    };
    let splats = module.functions.iter().flat_map(|function| function.body());
    for (id, scalar) in splats.filter_map(|id| Some((id, repeated(module, id)?))).collect::<Vec<_>>() {
        module.rewrite(id, Draft::construct([scalar]));
    }
}
