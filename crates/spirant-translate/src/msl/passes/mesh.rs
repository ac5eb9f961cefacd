//! Prepares mesh and task shaders for the statements that the printer adds to their entry points.

use spirant_ir::{Build, Builder, Draft, Id, Module};
use spirant_spirv::{ExecutionModel, FunctionControl, Op, StorageClass};

use crate::legalize::{Code, Entry, rewrite_ops};
use crate::{Refusal, Result};

/// For a mesh shader, returns the variable that each invocation keeps its number of primitives in.
pub(super) fn prepare(module: &mut Module, entry: &Entry) -> Result<Id> {
    let mut ends =
        module.functions.iter().filter(|it| it.id != entry.function).flat_map(|it| &it.blocks).map(|it| it.end);
    if let Some(emit) = ends.find(|&end| module[end].op == Op::EmitMeshTasksEXT) {
        return Err(Refusal::new(emit, "way to launch meshes from outside the entry point"));
    }
    if entry.stage != ExecutionModel::MeshEXT {
        return Ok(Id::NONE);
    }
    let uint = module.int_type(32, false);
    let count = module.global_variable(StorageClass::Private, uint, None);
    let keep_count = |code: &mut Code<'_>, id| {
        let primitives = code.module.args(id).next_back().unwrap_or_default();
        code.store(count, primitives);
        Id::NONE
    };
    rewrite_ops(module, |op| op == Op::SetMeshOutputsEXT, keep_count);
    wrap(module, entry);
    Ok(count)
}

/// Moves the body to a function of its own, so that all invocations meet again after it, however they return.
fn wrap(module: &mut Module, entry: &Entry) {
    let body = module.duplicate(entry.function);
    module.name(body, "make_mesh");
    module
        .functions
        .iter_mut()
        .filter(|function| function.id == entry.function)
        .for_each(|function| function.id = body);
    let void = module.void_type();
    let mut unused = spirant_ir::Function::default();
    let mut builder = Builder::new(module, &mut unused);
    let outer = builder.begin_function(entry.function, void, &[], FunctionControl::None);
    builder.add(void, Draft::call(body, []));
    builder.end_function(outer);
    module.normalize();
}
