//! Front ends of HLSL keep resources in local variables, structures and arguments, and leave it to this to make their
//! modules legal.

use hashbrown::HashMap;
use spirant_ir::view::{CompositeExtract, Glsl, Load, Store, Variable, View};
use spirant_ir::{Flags, Function, Id, Module, Section, Table, Type};
use spirant_opt::{Goal, Pass, Preserved, Step};
use spirant_spirv::{Op, Std450, StorageClass};

use crate::interface::drop_unused_from_interfaces;
use crate::resources::flatten_resource_arrays;
use crate::rewrite::{Code, is_nameless, rewrite_each};
use crate::{Result, calls};

pub(crate) const INTERPOLATIONS: [Std450; 3] =
    [Std450::InterpolateAtCentroid, Std450::InterpolateAtSample, Std450::InterpolateAtOffset];

/// Afterwards each resource is reached from its own variable, unless the module chooses among them at run time.
pub fn legalize(module: &mut Module, preserved: Preserved) -> Result<()> {
    let run = |module: &mut Module, step: Step| _ = step.run(module, preserved, &mut |_, _| {});
    calls::wrap_discards(module);
    run(module, Step::Pass(Pass::Inline(Goal::Speed)));
    fix_storage_classes(module);

    // The optimizer sees through variables and aggregates only for plain values, so for a while resources pass for
    // those.
    let disguised = held_resource_types(module);
    if !disguised.is_empty() {
        disguised.iter().for_each(|&ty| module[ty].flags |= Flags::PLAIN);
        for _ in 0..2 {
            for pass in [Pass::Localize, Pass::Split, Pass::Promote, Pass::Simplify, Pass::Prune] {
                run(module, Step::Pass(pass));
            }
        }
        disguised.iter().for_each(|&ty| module[ty].flags -= Flags::PLAIN);
        settle_phis(module);
    }
    run(module, Step::Optimize(Goal::Speed));
    use_arrays_in_place(module);
    fix_storage_classes(module);
    fix_interpolants(module);
    flatten_resource_arrays(module)?;
    module.sort_globals();
    run(module, Step::Pass(Pass::RemoveDeadCode));
    if !preserved.interface {
        drop_unused_from_interfaces(module);
    }
    Ok(())
}

/// A local array that is only ever a copy of an array of resources gives way to that, since its index may vary.
fn use_arrays_in_place(module: &mut Module) {
    module.edit_functions(|module, function| {
        // For each local variable, what all stores so far have copied into it, or itself if they have not.
        let mut sources = HashMap::<Id, Id>::new();
        for Store { pointer, value, .. } in function.body().filter_map(|id| module.get(id)) {
            let variable = module.root(pointer);
            let source = module.get(value).map_or(variable, |Load { pointer, .. }| pointer);
            let is_copy = pointer == variable
                && module[module[value].ty].op == Op::TypeArray
                && module.binding(source).is_some()
                && module.storage_class(source) == Some(StorageClass::UniformConstant);
            let known = sources.entry(variable).or_insert(source);
            *known = if is_copy && *known == source { source } else { variable };
        }
        let is_local = |id| module.get(id).is_some_and(|Variable { class, .. }| class == StorageClass::Function);
        sources.retain(|variable, source| variable != source && is_local(*variable));
        let is_copying = |id: Id| module.get(id).is_some_and(|Store { pointer, .. }| sources.contains_key(&pointer));
        function.blocks.iter_mut().for_each(|block| block.body.retain(|&id| !is_copying(id)));
        function
            .variables
            .iter()
            .filter_map(|it| sources.get_key_value(it))
            .for_each(|(&it, &source)| module.replace(it, source));
        function.sweep(module);
        true
    });
}

/// The aggregates that have resources or logical pointers within them and could be values if those could, and those
/// parts.
fn held_resource_types(module: &Module) -> Vec<Id> {
    let mut is_held = Table::<bool>::new(module);
    let mut types = Vec::new();
    for &ty in module.section(Section::Globals) {
        let could_be_plain = |part: Id| module.is_plain(part) || is_held[part];
        let is_aggregate = match module.ty(ty) {
            Type::Struct { members } => members.iter().all(could_be_plain),
            Type::Array { element, .. } => could_be_plain(element),
            _ => false,
        };
        is_held[ty] = !module.is_plain(ty) && (is_aggregate || is_nameless(module, ty));
        if is_held[ty] && is_aggregate {
            types.extend(module.args(ty).chain([ty]).filter(|&it| is_held[it]));
        }
    }
    types
}

/// A phi of one resource and of undefined values is that resource, which is loaded again where the phi was.
fn settle_phis(module: &mut Module) {
    let is_global = |module: &Module, id: Id| module[id].op == Op::Variable;
    module.edit_functions(|module, function| {
        for block in &mut function.blocks {
            for phi in block.phis.clone() {
                module.resolve_operands(phi);
                let mut values = module.incoming(phi).map(|it| it.0).filter(|&it| it != phi && !module.is_undef(it));
                let Some(first) = values.next().filter(|_| is_nameless(module, module[phi].ty)) else { continue };
                let source = |value| module.get(value).map_or(value, |Load { pointer, .. }| pointer);
                let is_one = is_global(module, source(first)) && values.all(|value| source(value) == source(first));
                drop(values);
                if is_one && is_global(module, first) {
                    module.replace(phi, first);
                } else if is_one && module.is_block_bound(first) {
                    let load = module.duplicate(first);
                    block.body.insert(0, load);
                    module.replace(phi, load);
                }
            }
        }
        function.sweep(module);
        true
    });
}

/// Gives each pointer the storage class of the one that it is made from. A function that was given a buffer for a local
/// variable leaves the wrong one when it is inlined.
pub fn fix_storage_classes(module: &mut Module) {
    for id in module.functions.iter().flat_map(Function::insts).collect::<Vec<_>>() {
        let is_made = module[id].is_access_chain() || matches!(module[id].op, Op::CopyObject | Op::Select | Op::Phi);
        let Some(held) = module.held_type(id).filter(|_| is_made) else { continue };
        let Some(source) = module.args(id).find(|&it| !module.is_undef(it) && module.held_type(it).is_some()) else {
            continue;
        };
        let class = module.storage_class(source).unwrap_or(StorageClass::Function);
        if module.storage_class(id) != Some(class) {
            module[id].ty = module.pointer_type(class, held);
        }
    }
}

/// The interpolating functions take a pointer to an input (`GLSL.std.450`), where HLSL's take its value.
pub fn fix_interpolants(module: &mut Module) {
    let interpolant = |module: &Module, id| {
        let Glsl { function, arguments } = module.get(id)?;
        arguments.get(0).filter(|_| INTERPOLATIONS.contains(&function))
    };
    let takes_value = |module: &Module, id| interpolant(module, id).is_some_and(|it| module.held_type(it).is_none());
    rewrite_each(module, takes_value, |code, id| {
        if let Some(value) = interpolant(code.module, id)
            && let Some(pointer) = input_of(code, value)
        {
            code.module.replace_arg(id, value, pointer);
        }
        id
    });
}

/// A pointer to the input, or the part of one, that a value was loaded from.
fn input_of(code: &mut Code<'_>, value: Id) -> Option<Id> {
    let (whole, path) = match code.module.view(value) {
        View::CompositeExtract(CompositeExtract { composite, indices }) => (composite, indices.iter().collect()),
        _ => (value, Vec::new()),
    };
    let Load { pointer, .. } = code.module.get(whole)?;
    (code.module.storage_class(pointer) == Some(StorageClass::Input)).then(|| code.part_pointer(pointer, &path))
}
