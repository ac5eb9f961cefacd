//! Reflection: what a program needs to know in order to use a module from any producer.

mod index;
mod interface;
mod kernels;
mod model;
pub mod pipeline;
mod table;
mod types;

use self::index::{Index, Users};
pub use self::model::*;
use self::types::Types;
use crate::read::{Module, ReadError};

/// Describes a module's interface. The module need not be valid: what makes no sense is left out or called opaque.
pub fn reflect(module: &Module<'_>) -> Result<Reflection, ReadError> {
    let index = Index::new(module)?;
    describe(&index, Types::new(&index), &index.users(module))
}

fn describe(index: &Index<'_>, mut types: Types<'_, '_>, users: &Users) -> Result<Reflection, ReadError> {
    let entry_points = index.entry_points.iter();
    let reflection = Reflection {
        entry_points: entry_points.map(|&entry| interface::entry_point(index, &mut types, entry)).collect(),
        bindings: interface::bindings(index, &mut types, users),
        push_constants: interface::push_constants(index, &mut types, users),
        spec_constants: interface::spec_constants(index, &mut types),
        structs: types.into_structs(),
        kernel_arguments: kernels::arguments(index),
    };
    index.check_size()?;
    Ok(reflection)
}

/// What a reflection calls each of some types, without its arrays.
#[doc(hidden)]
pub fn type_names(module: &Module<'_>, ids: &[u32]) -> Result<Vec<String>, ReadError> {
    let index = Index::without_code(module)?;
    let mut types = Types::new(&index);
    let names = ids.iter().map(|&id| types.describe(id).name).collect();
    index.check_size()?;
    Ok(names)
}

/// A reflection, and the types of the shader records of ray tracing, which are blocks without a binding.
#[doc(hidden)]
pub fn reflect_with_records(module: &Module<'_>) -> Result<(Reflection, Vec<Type>), ReadError> {
    let index = Index::new(module)?;
    let mut types = Types::new(&index);
    let records = interface::shader_records(&index, &mut types);
    Ok((describe(&index, types, &index.users(module))?, records))
}
