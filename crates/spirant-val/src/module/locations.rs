//! Vulkan, "Location and Component Assignment": every input and output has a place, and no two share one.

use spirant_spirv::{Decoration, Op, StorageClass};

use crate::error::Check;
use crate::index::{EntryPoint, Global, Holds, Index, Inst, SEARCHES, Stages, Type};

/// Locations are numbered apart for each value of this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Space {
    is_output: bool,
    is_patch: bool,
    is_second_source: bool,
    stream: u32,
}

/// A run of locations, and a bit for each component that it takes in all of them.
struct Claim {
    space: Space,
    start: u64,
    end: u64,
    components: u32,
    variable: u32,
}

pub fn check(index: &Index<'_>, entry: &EntryPoint, listed: &[&Global]) -> Check {
    if !entry.stage.intersects(stages![VERTEX TESSELLATION GEOMETRY FRAGMENT]) {
        return Ok(());
    }
    let mut claims = Vec::new();
    for global in listed.iter().filter(|global| is!(global.storage, StorageClass: Input Output)) {
        claim_variable(&index.inst(global.id), entry.stage, global, &mut claims)?;
    }
    claims.sort_by_key(|claim| (claim.space, claim.start));
    for space in claims.chunk_by(|a, b| a.space == b.space) {
        let mut free_from = [0; 4];
        for claim in space {
            for component in (0..4).filter(|component| claim.components >> component & 1 != 0) {
                let rule = if claim.space.is_output { "OpEntryPoint-08722" } else { "OpEntryPoint-08721" };
                let (inst, location) = (index.inst(claim.variable), claim.start);
                ensure!(inst, free_from[component] <= location, rule rule,
                    "component {component} of location {location} is taken twice");
                free_from[component] = claim.end;
            }
        }
    }
    Ok(())
}

/// The type of one vertex's value, where a stage sees those of several.
fn per_vertex_type<'a>(index: &'a Index<'a>, stage: Stages, global: &Global) -> &'a Type {
    let (has, is_input) =
        (|decoration| index.decorations.has(global.id, decoration), global.storage == StorageClass::Input);
    let is_arrayed = match stage {
        Stages::TESS_CONTROL => !has(Decoration::Patch),
        Stages::TESS_EVAL => is_input && !has(Decoration::Patch),
        Stages::GEOMETRY => is_input,
        _ => is_input && has(Decoration::PerVertexKHR),
    };
    if is_arrayed { index.without_array(index.ty(global.data)) } else { index.ty(global.data) }
}

fn claim_variable(inst: &Inst<'_>, stage: Stages, global: &Global, claims: &mut Vec<Claim>) -> Check {
    let (index, id, is_output) = (inst.index, global.id, global.storage == StorageClass::Output);
    let (decorations, ty) = (&index.decorations, per_vertex_type(index, stage, global));
    if decorations.has(id, Decoration::BuiltIn) || ty.op == Op::TypeStruct && ty.holds.contains(Holds::BUILT_IN) {
        return Ok(());
    }
    let source = decorations.value(id, None, Decoration::Index);
    ensure!(inst, source.is_none() || is_output && stage == Stages::FRAGMENT, "only fragment outputs have an Index");
    let space = Space {
        is_output,
        is_patch: decorations.has(id, Decoration::Patch),
        is_second_source: source == Some(1),
        stream: decorations.value(id, None, Decoration::Stream).filter(|_| stage == Stages::GEOMETRY).unwrap_or(0),
    };
    let mut claim = |ty: &Type, owner, member, start: u32| {
        let first = decorations.value(owner, member, Decoration::Component).unwrap_or(0);
        let has_place =
            ty.op != Op::TypeVoid && !ty.holds.intersects(Holds::BOOL | Holds::RUNTIME_ARRAY | Holds::DESCRIPTOR);
        ensure!(inst, has_place, "%{} cannot be given a location", ty.id);
        let (start, end) = (u64::from(start), u64::from(start) + u64::from(ty.locations));
        let components = components(index.without_arrays(ty), first);
        claims.extend((start < end).then_some(Claim { space, start, end, components, variable: id }));
        Ok(())
    };
    if let Some(start) = decorations.value(id, None, Decoration::Location) {
        let is_doubled = decorations.any_part_has(index.without_arrays(ty).id, Decoration::Location);
        ensure!(inst, !is_doubled, rule "Location-04918", "a variable and its members cannot both have a Location");
        return claim(ty, id, None, start);
    }
    let rule = if ty.op == Op::TypeStruct { "Location-04917" } else { "Location-04916" };
    ensure!(inst, decorations.has(ty.id, Decoration::Block), rule rule, "%{id} needs a Location");
    index.revisit(SEARCHES * index.members(ty).len())?;
    for (member, &member_type) in (0..).zip(index.members(ty)) {
        let Some(start) = decorations.value(ty.id, Some(member), Decoration::Location) else {
            fail!(inst, rule "Location-04919", "either %{id} or its member {member} needs a Location");
        };
        claim(index.ty(member_type), ty.id, Some(member), start)?;
    }
    Ok(())
}

/// The components that a type takes in every one of its locations.
fn components(ty: &Type, first: u32) -> u32 {
    let count = match (ty.is_scalar_or_vector(), ty.width, ty.count) {
        // It fills one location and half of the next.
        (true, 64, 3) => 2,
        (true, 64, count) => count.saturating_mul(2),
        (true, _, count) => count,
        (false, ..) => 4,
    };
    ((1 << count.min(4)) - 1) << first.min(4)
}
