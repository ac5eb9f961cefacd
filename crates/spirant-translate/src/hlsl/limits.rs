//! The limits of Direct3D that its compilers enforce.

use spirant_ir::view::SpecConstant;
use spirant_ir::{Id, Module, Section, Table, Type};
use spirant_spirv::{ExecutionModel as Stage, Op, StorageClass};

use super::facts::{default_length, location_count, weigh_locations};
use super::interface::{Group, Slot};
use super::print::Plan;
use super::{Options, RegisterKind};
use crate::legalize::Entry;
use crate::{Refusal, Result};

pub fn check_stage(entry: &Entry, own: &Options) -> Result<()> {
    match entry.stage {
        Stage::Vertex | Stage::Fragment | Stage::GLCompute | Stage::Geometry => Ok(()),
        Stage::TessellationControl | Stage::TessellationEvaluation => Ok(()),
        Stage::MeshEXT | Stage::TaskEXT if own.shader_model >= 65 => Ok(()),
        other => Err(Refusal::new(entry.function, format!("{other:?} stage"))),
    }
}

pub fn check(module: &Module, entry: &Entry, plan: &Plan, own: &Options) -> Result<()> {
    check_signatures(module, entry, plan, own)?;
    let (most_threads, most_kilobytes) = match entry.stage {
        Stage::GLCompute => (1024, 32),
        Stage::TaskEXT => (128, 32),
        Stage::MeshEXT => (128, 28),
        Stage::TessellationControl => return check_hull(plan),
        Stage::Geometry => return check_geometry(module, entry),
        _ => return Ok(()),
    };
    let default = |size: Id| module.index(size).or_else(|| module.get::<SpecConstant<'_>>(size)?.default.get(0));
    let [x, y, z] = plan.workgroup_size.map(|size| u64::from(default(size).unwrap_or(1)));
    if !(1..=most_threads).contains(&(x * y).saturating_mul(z)) || z > 64 && entry.stage == Stage::GLCompute {
        return Err(Refusal::new(entry.function, format!("workgroups of {x} by {y} by {z}")));
    }
    let sizes = sizes(module);
    let mut total = 0u32;
    for variable in module.variables().into_iter().filter(|&variable| plan.is_used[variable]) {
        if matches!(module.storage_class(variable), Some(StorageClass::Workgroup | StorageClass::Output)) {
            total = total.saturating_add(sizes[module.held_type(variable).unwrap_or_default()]);
        }
        if total > most_kilobytes * 1024 {
            return Err(Refusal::new(variable, format!("more than {most_kilobytes} KiB of shared memory")));
        }
    }
    Ok(())
}

/// For FXC they become pairs of words, which neither the host nor another stage would expect.
pub fn check_long_integers(module: &Module) -> Result<()> {
    use StorageClass as Class;
    let is_shown = |&variable: &Id| {
        matches!(module.storage_class(variable), Some(Class::Input | Class::Output | Class::UniformConstant))
            && module.width(module.innermost_held(variable)) == 64
            && !module.is_float(module.innermost_held(variable))
    };
    let shown = module.variables().into_iter().find(is_shown);
    shown.map_or(Ok(()), |variable| Err(Refusal::new(variable, "64-bit integers outside buffers")))
}

/// Each has 32 registers, in which scalars and pairs can share one. DXC packs the members of structs too.
fn check_signatures(module: &Module, entry: &Entry, plan: &Plan, own: &Options) -> Result<()> {
    for group in Group::ALL {
        let can_share = entry.stage != Stage::Vertex || group != Group::Input;
        let components = |slot: &Slot| match module.component_count(slot.ty) {
            count @ ..=2 if can_share && module.width(slot.ty) > 0 => count,
            _ if can_share && own.is_dxc() && module[module.innermost(slot.ty)].op == Op::TypeStruct => {
                weigh_locations(module, slot.ty, |leaf| module.component_count(leaf))
            }
            _ => 4 * location_count(module, slot.ty),
        };
        let takes_room = |slot: &&Slot| !slot.semantic.starts_with("SV_") || slot.semantic == "SV_Position";
        if plan.interface[group].slots.iter().filter(takes_room).map(components).sum::<u32>() > 32 * 4 {
            return Err(Refusal::new(entry.function, "more than 32 registers of inputs or outputs"));
        }
    }
    Ok(())
}

fn check_geometry(module: &Module, entry: &Entry) -> Result<()> {
    let mut code = module.code();
    match code.any(|id| matches!(module[id].op, Op::EmitVertex | Op::EmitStreamVertex)) {
        true => Ok(()),
        false => Err(Refusal::new(entry.function, "geometry shaders that emit no vertex")),
    }
}

/// Each invocation runs twice: once for its control point, and once for the patch.
fn check_hull(plan: &Plan) -> Result<()> {
    match plan.bindings.iter().find(|it| it.is_used && it.register == Some(RegisterKind::UnorderedAccess)) {
        Some(binding) => Err(Refusal::new(binding.variable(), "writable resources in a hull shader")),
        None => Ok(()),
    }
}

/// The bytes of each type, without padding.
fn sizes(module: &Module) -> Table<u32> {
    let mut sizes = Table::<u32>::new(module);
    for &ty in module.section(Section::Globals) {
        sizes[ty] = match module.ty(ty) {
            Type::Bool => 4,
            Type::Int { .. } | Type::Float { .. } => module.width(ty) / 8,
            Type::Vector { component: part, count } | Type::Matrix { column: part, count } => {
                sizes[part].saturating_mul(count)
            }
            Type::Array { element, .. } => sizes[element].saturating_mul(default_length(module, ty).unwrap_or(1)),
            Type::Struct { members } => members.iter().fold(0, |sum, member| sizes[member].saturating_add(sum)),
            _ => continue,
        };
    }
    sizes
}
