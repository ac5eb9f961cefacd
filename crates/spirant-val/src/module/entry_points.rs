//! The memory model, the entry points and the calls under them.

use hashbrown::HashSet;
use spirant_spirv::{Capability, Decoration, MemoryModel, Op};

use crate::error::{Check, WholeModule};
use crate::index::{EntryPoint, Index, Stages};

pub fn check(index: &Index<'_>) -> Check {
    check_models(index)?;
    let has_entry = !index.entry_points.is_empty() || has!(index, Linkage GraphARM);
    ensure!(WholeModule, has_entry, "without the capability Linkage, a module needs an entry point");
    let mut names = HashSet::new();
    for entry in &index.entry_points {
        let inst = index.at(entry.offset);
        check_function(index, entry)?;
        let is_unique = inst.op() != Op::EntryPoint || names.insert((inst.word(1), inst.string(entry.name)));
        ensure!(inst, is_unique, "another entry point has the same name and model");
    }
    if has!(index, GraphARM) {
        let mut names = HashSet::new();
        for inst in index.instructions().filter(|inst| inst.op() == Op::GraphEntryPointARM) {
            ensure!(inst, names.insert(inst.string(2)), "another graph has the same name");
        }
    }
    let uses = |stages| index.entry_points.iter().any(|entry| entry.stage.intersects(stages));
    let mixes = uses(stages![MESH_NV TASK_NV]) && uses(stages![MESH_EXT TASK_EXT]);
    ensure!(WholeModule, !mixes, rule "MeshEXT-07102", "a module cannot have both NV and EXT mesh or task shaders");
    check_calls(index)
}

fn check_models(index: &Index<'_>) -> Check {
    let declares = |op| index.module.instructions().find(|inst| inst.op() == op);
    let Some(inst) = declares(Op::MemoryModel) else { return Ok(()) };
    let has_model = has!(index, VulkanMemoryModel);
    ensure!(inst, has_model == (index.memory_model == MemoryModel::Vulkan), "VulkanMemoryModel needs the model Vulkan");
    let lacks_model = has!(index, Shader) && has!(index, CooperativeMatrixKHR) && !has_model && names_matrices(index);
    ensure!(inst, !lacks_model, "in shaders, CooperativeMatrixKHR needs the capability VulkanMemoryModel");
    let is_logical = index.has_logical_addressing();
    ensure!(inst, is_logical || !index.vulkan, rule "None-04635",
        "Vulkan does not have {:?} addressing", index.addressing);
    ensure!(
        inst,
        is_logical || !index.options.is_for_opengl(),
        "OpenGL does not have {:?} addressing",
        index.addressing
    );
    if has!(index, BindlessTextureNV) {
        let width = declares(Op::SamplerImageAddressingModeNV).map(|mode| mode.word(1));
        ensure!(
            inst,
            matches!(width, Some(32 | 64)),
            "BindlessTextureNV needs OpSamplerImageAddressingModeNV 32 or 64"
        );
    }
    let lacks_graph = has!(index, GraphARM) && declares(Op::GraphEntryPointARM).is_none();
    ensure!(WholeModule, !lacks_graph, "with the capability GraphARM, a module needs OpGraphEntryPointARM");
    Ok(())
}

/// Whether the module has cooperative matrices or asks for them by name, rather than by implication.
fn names_matrices(index: &Index<'_>) -> bool {
    index.instructions().any(|inst| match inst.op() {
        Op::Capability => Capability(inst.word(1)) == Capability::CooperativeMatrixKHR,
        op => op == Op::TypeCooperativeMatrixKHR,
    })
}

fn check_function(index: &Index<'_>, entry: &EntryPoint) -> Check {
    let (inst, function) = (index.at(entry.offset), index.inst(entry.function));
    ensure!(inst, function.op() == Op::Function, "%{} is not a function", entry.function);
    ensure!(inst, function.result_type().op == Op::TypeVoid, rule "None-04633", "an entry point must return void");
    let takes_none = function.definer(4).len() == 3 || entry.stage == Stages::KERNEL;
    ensure!(inst, takes_none, rule "None-04633", "an entry point cannot have parameters");
    let is_linked = index.decorations.has(entry.function, Decoration::LinkageAttributes);
    ensure!(inst, !is_linked, "an entry point cannot have LinkageAttributes");
    if index.vulkan && has!(index, TileShadingQCOM) {
        let fits = entry.stage.intersects(stages![COMPUTE FRAGMENT]);
        ensure!(inst, fits, rule "TileShadingQCOM-10686", "TileShadingQCOM is for compute and fragment shaders");
    }
    Ok(())
}

/// Looks for recursion by taking away, again and again, the functions that nothing left calls.
fn check_calls(index: &Index<'_>) -> Check {
    let functions = &index.functions;
    let is_live = |number: &usize| !functions[*number].reach.stages.is_empty();
    let mut callers = vec![0u32; functions.len()];
    for number in 0..functions.len() {
        for callee in index.callees(&functions[number]) {
            let inst = index.at(functions[callee].offset);
            ensure!(inst, index.entry_points_of(inst.word(2)).is_empty(), "an entry point cannot be called");
            callers[callee] += u32::from(is_live(&number));
        }
    }
    let mut uncalled: Vec<_> = (0..functions.len()).filter(|number| is_live(number) && callers[*number] == 0).collect();
    while let Some(number) = uncalled.pop() {
        for callee in index.callees(&functions[number]) {
            callers[callee] -= 1;
            uncalled.extend((callers[callee] == 0).then_some(callee));
        }
    }
    if let Some(number) = callers.iter().position(|&count| count != 0) {
        let may_recurse = !index.vulkan && !index.options.is_for_opengl();
        ensure!(index.at(functions[number].offset), may_recurse, rule "None-04634",
            "this function is reached through recursion");
    }
    Ok(())
}
