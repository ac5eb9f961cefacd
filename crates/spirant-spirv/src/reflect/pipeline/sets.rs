//! The layouts of descriptor sets: "Descriptor Set Interface" and "DescriptorSet and Binding Assignment".

use hashbrown::HashSet;

use super::blocks::{Blocks, pairs};
use super::stages::in_order;
use super::{Claim, Entry, LayoutBinding, PipelineError, Program, SetLayout, Subject, distinct, quoted};
use crate::reflect::{Binding, DescriptorKind as Kind, Element, ScalarKind};

pub(super) fn layouts(
    program: &Program<'_>,
    blocks: &mut Blocks<'_>,
    errors: &mut Vec<PipelineError>,
) -> Vec<SetLayout> {
    let is_used = |binding: &Binding| program.users(&binding.used_by).next().is_some();
    // What only other entry points use belongs to other pipelines.
    let is_ours = |binding: &&Binding| binding.kind != Kind::Other && (binding.used_by.is_empty() || is_used(binding));
    let bindings = Vec::from_iter(program.reflection.bindings.iter().filter(is_ours));
    let mut layout = |declared: &[&Binding]| {
        let used = Vec::from_iter(declared.iter().copied().filter(|binding| is_used(binding)));
        if let Some(claims) = disagreement(program, &used, blocks) {
            errors.push(Subject::Binding { set: declared[0].set, binding: declared[0].binding }.between(claims));
        }
        if !used.is_empty() {
            return describe(program, &used);
        }
        let is_like_first = |binding: &&Binding| family(binding.kind) == family(declared[0].kind);
        describe(program, &Vec::from_iter(declared.iter().copied().filter(is_like_first)))
    };
    let set = |bindings: &[&Binding]| SetLayout {
        set: bindings[0].set,
        bindings: bindings.chunk_by(|first, second| first.binding == second.binding).map(&mut layout).collect(),
    };
    bindings.chunk_by(|first, second| first.set == second.set).map(set).collect()
}

/// The descriptor that serves some declarations of one binding. There is at least one.
fn describe(program: &Program<'_>, declared: &[&Binding]) -> LayoutBinding {
    let mut kinds = Vec::<Kind>::new();
    for binding in declared {
        match kinds.iter_mut().find(|kind| family(**kind) == family(binding.kind)) {
            Some(kind) if *kind != binding.kind => *kind = family(binding.kind),
            Some(_) => {}
            None => kinds.push(binding.kind),
        }
    }
    let (kind, mutable_kinds) = if let [only] = kinds[..] { (only, Vec::new()) } else { (Kind::Mutable, kinds) };
    let users = declared.iter().flat_map(|binding| program.users(&binding.used_by));
    LayoutBinding {
        binding: declared[0].binding,
        kind,
        mutable_kinds,
        count: declared.iter().try_fold(0, |most, binding| Some(binding.count?.max(most))),
        stages: in_order(users.map(|entry| entry.stage)),
        names: distinct(declared.iter().map(|binding| name(binding))),
    }
}

fn name(binding: &Binding) -> &str {
    let is_anonymous_block = binding.name.is_empty() && matches!(binding.ty.element, Element::Struct { .. });
    if is_anonymous_block { &binding.ty.name } else { &binding.name }
}

/// A combined descriptor also serves an image and a sampler: "Shader Resource and Descriptor Type Correspondence".
fn family(kind: Kind) -> Kind {
    if matches!(kind, Kind::Sampler | Kind::SampledImage) { Kind::CombinedImageSampler } else { kind }
}

/// The first two uses of one binding that no descriptor can serve.
fn disagreement(program: &Program<'_>, used: &[&Binding], blocks: &mut Blocks<'_>) -> Option<[Claim; 2]> {
    // A stage that uses several variables of one binding means them as aliases, and so knows what it is given.
    let mut users = HashSet::new();
    if !used.iter().flat_map(|binding| program.users(&binding.used_by)).all(|entry| users.insert(entry.index)) {
        return foreign_kind(program, used);
    }
    pairs(used).find_map(|[&first, &second]| {
        let stages = [program.users(&first.used_by).next()?, program.users(&second.used_by).next()?];
        if family(first.kind) != family(second.kind) || !share_view(first, second) {
            return Some([claim(stages[0], first), claim(stages[1], second)]);
        }
        // It is usual to see one storage buffer as several types, under several names.
        let is_view = first.kind == Kind::StorageBuffer && first.ty.name != second.ty.name;
        if is_view { None } else { blocks.compare(stages, [&first.ty, &second.ty]) }
    })
}

/// Two stages' uses that need different descriptors, unless one stage asks for a mutable descriptor by needing both.
fn foreign_kind(program: &Program<'_>, used: &[&Binding]) -> Option<[Claim; 2]> {
    let uses = used.iter().flat_map(|&binding| program.users(&binding.used_by).map(move |entry| (entry, binding)));
    let mut uses = Vec::from_iter(uses);
    uses.sort_by_key(|(entry, _)| entry.index);
    let differ = |[(_, first), (_, second)]: &&[(_, &Binding); 2]| family(first.kind) != family(second.kind);
    let changes = Vec::from_iter(uses.array_windows().filter(differ));
    let is_mutable = changes.iter().any(|[(first, _), (second, _)]| first.index == second.index);
    changes.first().filter(|_| !is_mutable).map(|pair| pair.map(|(entry, binding)| claim(entry, binding)))
}

/// Whether one image view can serve both. Those of an array may be of different types, of which each stage has its own.
fn share_view(first: &Binding, second: &Binding) -> bool {
    let view = |binding: &Binding| match binding.ty.element {
        Element::Image { dim, scalar, arrayed, multisampled, .. } if binding.ty.dimensions.is_empty() => {
            Some((dim, scalar == ScalarKind::Float, arrayed, multisampled))
        }
        _ => None,
    };
    view(first).zip(view(second)).is_none_or(|(ours, theirs)| ours == theirs)
}

fn claim(entry: &Entry<'_>, binding: &Binding) -> Claim {
    entry.has(format!("the {:?} {}", binding.kind, quoted(&binding.ty, &binding.name)))
}
