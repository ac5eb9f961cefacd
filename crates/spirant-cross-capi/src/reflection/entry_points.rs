//! Entry points, their execution modes, and what the module declares that it needs.

use spirant_cross::Shader;
use spirant_spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, StorageClass};

use crate::compiler::Compiler;
use crate::foreign::{Bool, Error, NONE, Out, Status, Text, exports};

#[repr(C)]
pub struct EntryPoint {
    stage: ExecutionModel,
    name: Text,
}

fn missing(name: &str, stage: ExecutionModel) -> Error {
    Error::argument(format!("there is no entry point `{name}` ({stage:?})"))
}

/// The size of workgroups is reported even where ids state it.
fn mode_parameter(shader: &Shader, mode: ExecutionMode, index: usize) -> u32 {
    let size = shader.local_size();
    let parameters = if mode == ExecutionMode::LocalSize { Some(&size[..]) } else { shader.mode_parameters(mode) };
    parameters.and_then(|parameters| parameters.get(index).copied()).unwrap_or(0)
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_get_entry_points(first: Out<'_, *const EntryPoint>, count: Out<'_, usize>) -> Status {
        let all = compiler.shader.entry_points().iter();
        context.list(all.map(|entry| EntryPoint { stage: entry.stage, name: context.name(&entry.name) }), first, count)
    }

    fn spvc_compiler_set_entry_point(name: Text, stage: ExecutionModel) -> Status {
        let name = name.read()?;
        if !compiler.shader.choose_entry_point(|entry| entry.name == name && entry.stage == stage) {
            return Err(missing(&name, stage));
        }
    }

    fn spvc_compiler_rename_entry_point(old: Text, new: Text, stage: ExecutionModel) -> Status {
        if !compiler.shader.rename_entry_point(&old.read()?, &new.read()?, stage) {
            return Err(missing(&old.read()?, stage));
        }
    }

    fn spvc_compiler_get_cleansed_entry_point_name(name: Text, stage: ExecutionModel) -> Text {
        let name = name.read()?;
        let is_meant = |entry: &spirant_cross::EntryPoint| entry.name == name && entry.stage == stage;
        match &compiler.last {
            Some(last) if compiler.shader.entry_point().is_some_and(is_meant) => context.name(&last.entry_point),
            _ if compiler.shader.entry_points().iter().any(is_meant) => context.name(&name),
            _ => return Err(missing(&name, stage)),
        }
    }

    fn spvc_compiler_get_execution_model() -> u32 {
        compiler.shader.entry_point().map_or(NONE, |entry| entry.stage.0)
    }

    fn spvc_compiler_get_execution_modes(first: Out<'_, *const ExecutionMode>, count: Out<'_, usize>) -> Status {
        context.list(compiler.shader.execution_modes(), first, count)
    }

    fn spvc_compiler_get_execution_mode_argument(mode: ExecutionMode) -> u32 {
        mode_parameter(&compiler.shader, mode, 0)
    }

    fn spvc_compiler_get_execution_mode_argument_by_index(mode: ExecutionMode, index: u32) -> u32 {
        mode_parameter(&compiler.shader, mode, index as usize)
    }

    fn spvc_compiler_set_execution_mode(mode: ExecutionMode) {
        compiler.shader.set_execution_mode(mode, Some([0; 3]))
    }

    fn spvc_compiler_set_execution_mode_with_arguments(mode: ExecutionMode, first: u32, second: u32, third: u32) {
        compiler.shader.set_execution_mode(mode, Some([first, second, third]))
    }

    fn spvc_compiler_unset_execution_mode(mode: ExecutionMode) {
        compiler.shader.set_execution_mode(mode, None)
    }

    fn spvc_compiler_update_active_builtins() {
        compiler.active_built_ins = Some(compiler.shader.active_built_ins()?);
    }

    // The original has also looked once it has translated.
    fn spvc_compiler_has_active_builtin(built_in: BuiltIn, class: StorageClass) -> Bool {
        if compiler.active_built_ins.is_none() && compiler.last.is_some() {
            compiler.active_built_ins = Some(compiler.shader.active_built_ins()?);
        }
        compiler.active_built_ins.as_ref().is_some_and(|active| active.contains(&(built_in, class)))
    }

    fn spvc_compiler_get_declared_capabilities(first: Out<'_, *const Capability>, count: Out<'_, usize>) -> Status {
        context.list(compiler.shader.capabilities(), first, count)
    }

    fn spvc_compiler_get_declared_extensions(first: Out<'_, *const Text>, count: Out<'_, usize>) -> Status {
        context.list(compiler.shader.extensions().map(|name| context.name(&name)), first, count)
    }
}
