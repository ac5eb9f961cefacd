//! The variables that each entry point lists and uses.

use hashbrown::HashSet;
use spirant_spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass, Version};

use super::locations;
use crate::error::Check;
use crate::index::{CallWalk, EntryPoint, Global, Holds, Index, Inst, Scalar, Stages};

/// The models that may use a storage class, and Vulkan's rule that says so.
#[rustfmt::skip]
fn models_for(class: StorageClass, index: &Index<'_>) -> (Stages, &'static str) {
    match class {
        StorageClass::Output if index.vulkan => (!stages![COMPUTE RAY], "None-04644"),
        StorageClass::Workgroup if index.vulkan => (Stages::GROUPED, "None-04645"),
        StorageClass::TileImageEXT => (Stages::FRAGMENT, "None-08720"),
        StorageClass::RayPayloadKHR => (Stages::TRACING, "RayPayloadKHR-04698"),
        StorageClass::IncomingRayPayloadKHR => (stages![HIT MISS], "IncomingRayPayloadKHR-04699"),
        StorageClass::HitAttributeKHR => (stages![HIT INTERSECTION], "HitAttributeKHR-04701"),
        StorageClass::CallableDataKHR => (stages![TRACING CALLABLE], "CallableDataKHR-04704"),
        StorageClass::IncomingCallableDataKHR => (Stages::CALLABLE, "IncomingCallableDataKHR-04705"),
        StorageClass::ShaderRecordBufferKHR => (Stages::RAY, "ShaderRecordBufferKHR-07119"),
        StorageClass::TaskPayloadWorkgroupEXT => (stages![TASK_EXT MESH_EXT], ""),
        StorageClass::HitObjectAttributeNV | StorageClass::HitObjectAttributeEXT => (Stages::TRACING, ""),
        _ => (Stages::all(), ""),
    }
}

/// The classes of which Vulkan lets an entry point list only one variable.
#[rustfmt::skip]
const SINGLE: [(StorageClass, &str); 5] = [
    (StorageClass::PushConstant, "OpVariable-06673"),
    (StorageClass::IncomingRayPayloadKHR, "IncomingRayPayloadKHR-04700"),
    (StorageClass::HitAttributeKHR, "HitAttributeKHR-04702"),
    (StorageClass::IncomingCallableDataKHR, "IncomingCallableDataKHR-04706"),
    (StorageClass::TaskPayloadWorkgroupEXT, ""),
];

pub fn check(index: &Index<'_>) -> Check {
    for global in &index.globals {
        let (class, (allowed, rule)) = (global.storage, models_for(global.storage, index));
        let others = global.reach.stages.difference(allowed);
        ensure!(index.inst(global.id), others.is_empty(), rule rule, "{class:?} cannot be used in {others}");
    }
    let mut walk = CallWalk::new(index);
    for entry in &index.entry_points {
        let inst = index.at(entry.offset);
        let listed = list(&inst, entry)?;
        check_used(&inst, entry, &listed, &mut walk)?;
        check_counts(&inst, &listed)?;
        check_built_ins(&inst, entry)?;
        check_shared_blocks(&inst, &listed)?;
        for global in listed.iter().filter(|global| is!(global.storage, StorageClass: Input Output)) {
            check_varying(&index.inst(global.id), entry, global)?;
        }
        if index.vulkan {
            locations::check(index, entry, &listed)?;
        }
    }
    Ok(())
}

/// Before SPIR-V 1.4, only inputs and outputs are in an interface.
fn belongs(index: &Index<'_>, global: &Global) -> bool {
    index.version >= Version::V1_4 || is!(global.storage, StorageClass: Input Output)
}

/// The variables that an entry point lists, once each and in order of id.
fn list<'a>(inst: &Inst<'a>, entry: &EntryPoint) -> Check<Vec<&'a Global>> {
    let (index, mut listed) = (inst.index, Vec::new());
    for &id in index.interface(entry) {
        let Some(global) = index.global(id) else { fail!(inst, "%{id} is not a global variable") };
        ensure!(inst, belongs(index, global), "before SPIR-V 1.4, %{id} must be an Input or an Output to be listed");
        listed.push(global);
    }
    listed.sort_by_key(|global| global.id);
    if let Some(pair) = listed.windows(2).find(|pair| pair[0].id == pair[1].id) {
        ensure!(inst, index.version < Version::V1_4, "%{} is listed more than once", pair[0].id);
        listed.dedup_by_key(|global| global.id);
    }
    Ok(listed)
}

fn check_used(inst: &Inst<'_>, entry: &EntryPoint, listed: &[&Global], walk: &mut CallWalk) -> Check {
    let (index, mut push_constant) = (inst.index, None);
    for global in walk.under(entry, index)?.flat_map(|function| index.used_globals(function)) {
        let is_listed = || listed.binary_search_by_key(&global.id, |one| one.id).is_ok();
        ensure!(
            inst,
            !belongs(index, global) || is_listed(),
            "the entry point uses %{}, but does not list it",
            global.id
        );
        if global.storage == StorageClass::PushConstant && !has!(index, PushConstantBanksNV) {
            let is_only = *push_constant.get_or_insert(global.id) == global.id;
            vulkan!(inst, "OpEntryPoint-06674", is_only, "the entry point uses more than one PushConstant variable");
        }
    }
    Ok(())
}

fn check_counts(inst: &Inst<'_>, listed: &[&Global]) -> Check {
    let index = inst.index;
    for (class, rule) in SINGLE {
        let is_exempt = class == StorageClass::PushConstant && has!(index, PushConstantBanksNV);
        let count = listed.iter().filter(|global| global.storage == class).count();
        let applies = !is_exempt && (index.vulkan || rule.is_empty());
        ensure!(inst, count <= 1 || !applies, rule rule, "the entry point lists more than one {class:?} variable");
    }
    Ok(())
}

fn check_built_ins(inst: &Inst<'_>, entry: &EntryPoint) -> Check {
    let index = inst.index;
    for (class, rule) in [(StorageClass::Input, "OpEntryPoint-09658"), (StorageClass::Output, "OpEntryPoint-09659")] {
        let (mut seen, mut block) = (HashSet::new(), None);
        for global in
            index.interface(entry).iter().filter_map(|&id| index.global(id)).filter(|global| global.storage == class)
        {
            let data = index.ty(global.data);
            let is_block = data.op == Op::TypeStruct && data.holds.contains(Holds::BUILT_IN);
            let lacks_block = is_block && !index.decorations.has(data.id, Decoration::Block);
            ensure!(inst, !lacks_block, rule "Location-04919",
                "%{} has built-in members, and so must be a Block", data.id);
            let is_second = is_block && *block.get_or_insert(global.id) != global.id;
            ensure!(inst, !is_second, "the entry point lists more than one {class:?} block of built-ins");
            let built_ins = index.decorations.of_kind(if is_block { data.id } else { global.id }, Decoration::BuiltIn);
            for one in built_ins.iter().take_while(|_| index.vulkan) {
                let built_in = BuiltIn(one.value);
                ensure!(inst, seen.insert(built_in), rule rule, "the interface has the {class:?} {built_in:?} twice");
            }
        }
    }
    Ok(())
}

/// Workgroup blocks all start at the same address. With untyped pointers, they need not say so.
fn check_shared_blocks(inst: &Inst<'_>, listed: &[&Global]) -> Check {
    let index = inst.index;
    let shared = || listed.iter().filter(|global| global.storage == StorageClass::Workgroup);
    let blocks = shared().filter(|global| index.decorations.has(global.data, Decoration::Block)).count();
    if blocks != 0 {
        let is_enabled = has!(index, WorkgroupMemoryExplicitLayoutKHR);
        ensure!(inst, is_enabled, "a Workgroup block needs the capability WorkgroupMemoryExplicitLayoutKHR");
        if has!(index, UntypedPointersKHR) {
            return Ok(());
        }
        ensure!(inst, blocks == shared().count(), "either all Workgroup variables are blocks or none is");
        let are_aliased = blocks == 1 || shared().all(|global| index.decorations.has(global.id, Decoration::Aliased));
        ensure!(inst, are_aliased, "with more than one Workgroup block, each must be Aliased");
    }
    Ok(())
}

/// Checks an input or an output against the stage that has it.
fn check_varying(inst: &Inst<'_>, entry: &EntryPoint, global: &Global) -> Check {
    let (index, data, stage) = (inst.index, inst.index.ty(global.data), entry.stage);
    let (has, is_input) =
        (|decoration| index.decorations.has(global.id, decoration), global.storage == StorageClass::Input);
    if stage == Stages::MESH_EXT {
        ensure!(inst, is_input || data.is_array(), "the outputs of a mesh shader must be arrays");
        ensure!(
            inst,
            !is_input || !has(Decoration::PerPrimitiveEXT),
            "a mesh shader's inputs cannot be PerPrimitiveEXT"
        );
    }
    let is_fragment = stage == Stages::FRAGMENT;
    ensure!(
        inst,
        !is_fragment || is_input || !has(Decoration::PerPrimitiveEXT),
        "a fragment output cannot be PerPrimitiveEXT"
    );
    let block = index.without_arrays(data).id;
    // NVIDIA's task memory is an input or an output with the layout of a buffer.
    let is_task_memory = || has(Decoration::PerTaskNV) || index.decorations.any_part_has(block, Decoration::PerTaskNV);
    if index.decorations.any_part_has(block, Decoration::Offset) && !is_task_memory() {
        ensure!(inst, !is_input, rule "Offset-12509", "the members of an input cannot have an Offset");
        let captures = index.mode(entry, ExecutionMode::Xfb).is_some() || has!(index, TransformFeedback);
        ensure!(inst, captures, rule "Offset-04716", "only transform feedback gives an output's members an Offset");
    }
    if !index.vulkan {
        return Ok(());
    }
    for decoration in [Decoration::Flat, Decoration::NoPerspective, Decoration::Sample, Decoration::Centroid] {
        ensure!(inst, !(is_fragment && !is_input && has(decoration)), rule "Flat-06201",
            "a fragment output cannot be {decoration:?}");
        let is_attribute = stage == Stages::VERTEX && is_input;
        ensure!(inst, !(is_attribute && has(decoration)), rule "Flat-06202", "a vertex input cannot be {decoration:?}");
    }
    if has(Decoration::PerVertexKHR) {
        ensure!(inst, is_fragment, rule "PerVertexKHR-06777", "only fragment inputs can be PerVertexKHR");
        ensure!(inst, data.is_array() || has(Decoration::BuiltIn), rule "Input-06778",
            "a PerVertexKHR input must be an array");
    } else if is_fragment && is_input {
        let is_stepped = data.has_ints() || data.scalar == Scalar::Float && data.width == 64;
        ensure!(inst, !is_stepped || has(Decoration::Flat), rule "Flat-04744",
            "an integer or 64-bit input must be Flat");
    }

    let has_address = data.holds.contains(Holds::PHYSICAL_POINTER);
    ensure!(inst, !has_address, rule "Input-09557", "an input or output cannot hold a PhysicalStorageBuffer pointer");
    Ok(())
}
