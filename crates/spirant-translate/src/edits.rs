//! Changes that a user can ask for before a module is translated.

use spirant_ir::view::{Binary, Glsl, Variable};
use spirant_ir::{Attribute, Draft, Id, Module, Section, Table};
use spirant_spirv::{ExecutionModel, Op, Std450, StorageClass};

use crate::Descriptor;
use crate::legalize::Entry;

/// A change to the module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives the entry point another name, in the languages that let it have one.
    RenameEntryPoint {
        /// The name that it must have, or nothing is done.
        old: String,
        /// Its new name.
        new: String,
        /// The stage that it must have.
        stage: ExecutionModel,
    },
    /// Names the input at a location. It does nothing if there is none.
    RenameInput(u32, String),
    /// Names the output at a location. It does nothing if there is none.
    RenameOutput(u32, String),
    /// Names the variables of a descriptor.
    RenameResource(Descriptor, String),
    /// Leaves out the inputs, outputs and resources that the entry point does not use, but for outputs that a later
    /// stage may read.
    RemoveUnusedVariables,
    /// Starts each local and private variable that has no initializer at zero, and makes undefined values zero.
    ZeroVariables,
    /// Lets comparisons, `min`, `max` and `clamp` do with a NaN whatever the target's plain operator or function does.
    RelaxNanChecks,
}

/// Edits a module that has one entry point.
pub(crate) fn apply(module: &mut Module, entry: &mut Entry, edits: &[Edit]) {
    for edit in edits {
        match edit {
            Edit::RenameEntryPoint { old, new, stage } => {
                if entry.name == *old && entry.stage == *stage {
                    entry.name.clone_from(new);
                }
            }
            Edit::RenameInput(location, name) => rename(module, StorageClass::Input, *location, name),
            Edit::RenameOutput(location, name) => rename(module, StorageClass::Output, *location, name),
            Edit::RenameResource(descriptor, name) => rename_resource(module, *descriptor, name),
            Edit::RemoveUnusedVariables => remove_unused_variables(module, entry.stage),
            Edit::ZeroVariables => zero_variables(module),
            Edit::RelaxNanChecks => relax_nan_checks(module),
        }
    }
}

fn instructions(module: &Module) -> Vec<Id> {
    module.instructions().collect()
}

fn rename(module: &mut Module, class: StorageClass, location: u32, name: &str) {
    for id in module.section(Section::Globals).to_vec() {
        let is_of_class = module.get::<Variable>(id).is_some_and(|variable| variable.class == class);
        if is_of_class && module.attributes(id).any(|attribute| attribute == Attribute::Location(location)) {
            module.name(id, name);
        }
    }
}

fn rename_resource(module: &mut Module, descriptor: Descriptor, name: &str) {
    for id in module.section(Section::Globals).to_vec() {
        if Descriptor::of(module, id) == Some(descriptor) {
            module.name(id, name);
        }
    }
}

fn remove_unused_variables(module: &mut Module, stage: ExecutionModel) {
    let mut is_used = Table::<bool>::new(module);
    for user in instructions(module).into_iter().chain(module.section(Section::Globals).iter().copied()) {
        module.args(user).for_each(|id| is_used[id] = true);
    }
    let mut is_dropped = Table::<bool>::new(module);
    for &id in module.section(Section::Globals) {
        let Some(Variable { class, initializer }) = module.get(id) else { continue };
        // The initializer of an output is a write to it.
        let is_needed = class == StorageClass::Output && (initializer.is_some() || stage != ExecutionModel::Fragment);
        is_dropped[id] = !is_used[id] && !is_needed;
    }
    module.drop_from_interfaces(|id| is_dropped[id]);
    module.retain(Section::Globals, |_, id| !is_dropped[id]);
}

fn zero_variables(module: &mut Module) {
    for id in module.take_globals() {
        // A new zero is appended now, and so comes before the variable that needs it.
        start_at_zero(module, id);
        if module.is_undef(id) && module.is_plain(module[id].ty) {
            module.rewrite(id, Draft::bare(Op::ConstantNull));
        }
        module.append(Section::Globals, id);
    }
    let locals: Vec<_> = module.functions.iter().flat_map(|function| &function.variables).copied().collect();
    locals.into_iter().for_each(|id| start_at_zero(module, id));
}

fn start_at_zero(module: &mut Module, id: Id) {
    if let Some(Variable { class, initializer: None }) = module.get(id)
        && matches!(class, StorageClass::Function | StorageClass::Private)
        && let Some(ty) = module.held_type(id).filter(|&ty| module.is_plain(ty))
    {
        let zero = module.zero(ty);
        module.rewrite(id, Draft::variable(class, Some(zero)));
    }
}

fn relax_nan_checks(module: &mut Module) {
    for id in instructions(module) {
        if let Some(draft) = relaxed_comparison(module, id).or_else(|| relaxed_function(module, id)) {
            module.rewrite(id, draft);
        }
    }
}

fn relaxed_comparison(module: &Module, id: Id) -> Option<Draft> {
    let Binary { op, left, right } = module.get(id)?;
    let plain = match op {
        Op::FUnordEqual => Op::FOrdEqual,
        Op::FOrdNotEqual => Op::FUnordNotEqual,
        Op::FUnordLessThan => Op::FOrdLessThan,
        Op::FUnordLessThanEqual => Op::FOrdLessThanEqual,
        Op::FUnordGreaterThan => Op::FOrdGreaterThan,
        Op::FUnordGreaterThanEqual => Op::FOrdGreaterThanEqual,
        _ => return None,
    };
    Some(Draft::binary(plain, left, right))
}

fn relaxed_function(module: &Module, id: Id) -> Option<Draft> {
    let Glsl { function, arguments } = module.get(id)?;
    let plain = match function {
        Std450::NMin => Std450::FMin,
        Std450::NMax => Std450::FMax,
        Std450::NClamp => Std450::FClamp,
        _ => return None,
    };
    Some(Draft::extended(module.args(id).next()?, plain.0, arguments.iter()))
}
