//! Code that an entry point gains at its start and at its ends.

use spirant_ir::view::Variable;
use spirant_ir::{Build, Builder, Draft, Id, Module};
use spirant_spirv::{BuiltIn, ExecutionModel, MemorySemantics, Op, Scope, StorageClass};

use super::{Code, Entry, rewrite_each};
use crate::interface::{Varying, varyings};
use crate::{Family, Options, Refusal, Result};

/// Turns the initializers of the global variables in some storage classes into stores at the start of the entry point.
pub fn initialize_in_entry_point(module: &mut Module, entry: &Entry, is_moved: impl Fn(StorageClass) -> bool) {
    let mut stores = Vec::new();
    let mut is_shared = false;
    for variable in module.variables() {
        if module.get(variable).is_some_and(|Variable { class, .. }| is_moved(class))
            && let Some(value) = module.take_initializer(variable)
        {
            stores.push(module.derive(variable, Id::NONE, Draft::store(variable, value)));
            is_shared |= module.storage_class(variable) == Some(StorageClass::Workgroup);
        }
    }
    // Every invocation stores, so none may go on before the last has.
    if is_shared {
        let semantics = MemorySemantics::AcquireRelease.union(MemorySemantics::WorkgroupMemory);
        let operands = [Scope::Workgroup.0, Scope::Workgroup.0, semantics.0].map(|number| module.uint(number));
        stores.push(module.create(Id::NONE, Draft::new(Op::ControlBarrier, operands)));
    }
    if let Some(function) = module.functions.iter_mut().find(|function| function.id == entry.function) {
        function.blocks[0].body.splice(..0, stores);
    }
}

/// Applies [`Options::flip_y`] and [`Options::fix_clip_space`] wherever a vertex is complete.
pub fn adjust_position(module: &mut Module, entry: &Entry, options: &Options) -> Result<()> {
    if !options.flip_y && !options.fix_clip_space {
        return Ok(());
    }
    let is_position = |it: &Varying| !it.is_input && it.is_used && it.built_in == Some(BuiltIn::Position);
    let Some(position) = varyings(module, entry)?.into_iter().find(is_position) else { return Ok(()) };
    match entry.stage {
        ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation => {
            before_returns(module, entry, |code| adjust(code, &position, options));
        }
        ExecutionModel::Geometry => {
            let emits = |module: &Module, id: Id| matches!(module[id].op, Op::EmitVertex | Op::EmitStreamVertex);
            rewrite_each(module, emits, |code, emit| {
                adjust(code, &position, options);
                emit
            });
        }
        // Its positions go to the next stage, and never to the rasterizer.
        ExecutionModel::TessellationControl => {}
        _ => return Err(Refusal::new(position.variable, "way to adjust the positions of a mesh")),
    }
    Ok(())
}

/// Adds code before each return of the entry point.
pub fn before_returns(module: &mut Module, entry: &Entry, mut add: impl FnMut(&mut Code<'_>)) {
    module.edit_functions(|module, function| {
        if function.id != entry.function {
            return false;
        }
        let mut code = Code(Builder::new(module, function));
        for position in 0..code.function.blocks.len() {
            if code.module[code.function.blocks[position].end].op == Op::Return {
                code.enter(position);
                add(&mut code);
            }
        }
        true
    });
}

fn adjust(code: &mut Code<'_>, position: &Varying, options: &Options) {
    let component = |code: &mut Code<'_>, index| {
        let pointer = code.part_pointer(position.variable, &[&position.path[..], &[index]].concat());
        (pointer, code.load(pointer))
    };
    if options.flip_y {
        let (pointer, y) = component(code, 1);
        let flipped = code.unary(Op::FNegate, y);
        code.store(pointer, flipped);
    }
    if options.fix_clip_space {
        let (pointer, z) = component(code, 2);
        let (_, w) = component(code, 3);
        // WebGPU, Direct3D and Metal have the range of Vulkan, so there the source must have been written for it.
        let moved = if options.language.family() == Family::Glsl {
            let doubled = code.by(Op::FMul, z, 2.0);
            code.binary(Op::FSub, doubled, w)
        } else {
            let raised = code.binary(Op::FAdd, z, w);
            code.by(Op::FMul, raised, 0.5)
        };
        code.store(pointer, moved);
    }
}
