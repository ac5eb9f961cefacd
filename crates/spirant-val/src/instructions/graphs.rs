//! The graphs of `SPV_ARM_graph`: their types, their entry points, and their inputs and outputs.

use hashbrown::HashSet;
use spirant_spirv::{Op, StorageClass};

use crate::error::Check;
use crate::index::{Inst, Type};

/// The ids of the types of a graph's inputs, and those of its outputs.
fn signature<'a>(ty: Inst<'a>) -> (&'a [u32], &'a [u32]) {
    ty.words_from(3).split_at_checked(ty.word(2) as usize).unwrap_or_default()
}

pub fn check_type(inst: &Inst<'_>) -> Check {
    let (_, outputs) = signature(*inst);
    ensure!(inst, !outputs.is_empty(), "a graph needs a type for each of its {} inputs, and an output", inst.word(2));
    for at in 3..inst.len() {
        let is_tensor = inst.index.without_array(inst.ty(at)).op == Op::TypeTensorARM;
        ensure!(inst, is_tensor, "%{} must be a tensor type or an array of one", inst.word(at));
    }
    Ok(())
}

/// The interface has a variable for each input and output.
pub fn check_entry_point(inst: &Inst<'_>) -> Check {
    let (index, graph) = (inst.index, inst.definer(1));
    ensure!(inst, graph.op() == Op::GraphARM, "%{} is not a graph", inst.word(1));
    let types = graph.definer(1).words_from(3);
    let interface = inst.words_from(2 + spirant_spirv::read::string_len(inst.words_from(2)).unwrap_or(0));
    ensure!(inst, interface.len() == types.len(), "the graph has {} inputs and outputs", types.len());
    for (&id, &ty) in interface.iter().zip(types) {
        let variable = index.global(id).filter(|global| global.storage == StorageClass::UniformConstant);
        let fits = variable.is_some_and(|variable| variable.data == ty);
        ensure!(inst, fits, "%{id} must be a UniformConstant variable of type %{ty}");
    }
    Ok(())
}

/// A body takes its inputs, then computes, then sets its outputs.
pub fn check_body(graph: &Inst<'_>) -> Check {
    let (inputs, outputs) = signature(graph.definer(1));
    let mut seen = HashSet::new();
    let mut previous = *graph;
    loop {
        let inst = previous.next();
        match inst.op() {
            Op::GraphInputARM => {
                ensure!(inst, is!(previous.op(), Op: GraphARM GraphInputARM), "the inputs must start a graph");
                check_port(&inst, 3, inputs, inst.result_type(), &mut seen)?;
            }
            Op::GraphSetOutputARM => check_port(&inst, 2, outputs, inst.type_of(1), &mut seen)?,
            Op::GraphEndARM => {
                ensure!(inst, previous.op() == Op::GraphSetOutputARM, "a graph must end by setting an output");
                return Ok(());
            }
            _ => ensure!(inst, previous.op() != Op::GraphSetOutputARM, "the outputs must end a graph"),
        }
        previous = inst;
    }
}

/// An input or an output, and the element of it, that a body has named.
type Port = (Op, u64, Option<u64>);

/// Checks the number of an input or an output at word `at`, and the optional element after it.
fn check_port(inst: &Inst<'_>, at: usize, types: &[u32], value: &Type, seen: &mut HashSet<Port>) -> Check {
    let rule = if inst.op() == Op::GraphInputARM { "OpGraphInputARM-09931" } else { "OpGraphSetOutputARM-09932" };
    vulkan!(inst, rule, (at..inst.len()).all(|at| inst.is_constant(at)), "the indexes must be constants");
    let Some(number) = inst.constant(at) else { return Ok(()) };
    let Some(&ty) = types.get(number as usize) else { fail!(inst, "the graph's type has no number {number}") };
    let (mut ty, element) = (inst.index.ty(ty), inst.constant(at + 1));
    if at + 1 < inst.len() {
        let is_within = ty.count == 0 || element.is_none_or(|element| element < ty.count.into());
        ensure!(inst, ty.is_array() && is_within, "%{} has no such element", ty.id);
        ty = inst.index.ty(ty.element);
    }
    ensure!(inst, value == ty, "the graph's type says %{}, not %{}", ty.id, value.id);
    let is_known = element.is_some() || at + 1 == inst.len();
    ensure!(inst, !is_known || seen.insert((inst.op(), number, element)), "number {number} is named twice");
    Ok(())
}
