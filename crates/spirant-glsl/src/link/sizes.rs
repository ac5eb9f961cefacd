//! The lengths of arrays that were declared without one.

use spirant_source::IndexVec;
use spirant_tree::{Array, ArrayId, BuiltIn, Flags, LayoutFlags, Qualifier, Size, Storage, StructId, Tree, Type};

/// Gives each unsized array the length that its uses imply, unless it is one whose length is known only at run time.
pub(super) fn adopt_implicit_lengths(tree: &mut Tree) {
    let mut seen = IndexVec::<StructId, bool>::filled(tree.structs.len());
    let mut pending = Vec::new();
    for variable in tree.variables.ids() {
        if matches!(tree[variable].ty, Type::Array(_) | Type::Struct(_)) {
            pending.push((tree[variable].ty, tree[variable].qualifier, false));
        }
    }
    // A block that references point to need not be the type of any variable.
    let referents =
        tree.structs.iter().filter(|(_, block)| tree[block.qualifier.layout].has(LayoutFlags::BUFFER_REFERENCE));
    pending.extend(referents.map(|(id, block)| (Type::Struct(id), block.qualifier, false)));
    while let Some((ty, qualifier, ends_buffer)) = pending.pop() {
        if let Type::Array(id) = ty {
            adopt(tree, id, qualifier, ends_buffer);
        }
        if let Some(id) = tree.struct_of(ty).filter(|&id| !std::mem::replace(&mut seen[id], true)) {
            let count = tree[id].members.len();
            pending.extend((1..).zip(&tree[id].members).map(|(number, member)| {
                (member.ty, member.qualifier, number == count && qualifier.storage == Storage::Buffer)
            }));
        }
    }
}

fn adopt(tree: &mut Tree, id: ArrayId, qualifier: Qualifier, ends_buffer: bool) {
    let array = &mut tree[id];
    let is_run_time = ends_buffer || array.variably_indexed && qualifier.built_in != Some(BuiltIn::SampleMask);
    if array.is_unsized() && !is_run_time {
        array.length = Size::fixed(array.implicit_length.max(1));
    }
    if let Type::Array(views) = array.element
        && qualifier.has(Flags::PER_VIEW)
        && tree[views].is_unsized()
    {
        tree[views].length = Size::fixed(1);
    }
}

/// Whether one of two declarations is indexed beyond the length that the other states.
pub(super) fn overruns(first: &Array, second: &Array) -> bool {
    let beyond = |open: &Array, sized: &Array| {
        open.is_unsized() && !sized.is_unsized() && open.implicit_length > sized.length.value
    };
    beyond(first, second) || beyond(second, first)
}

/// Teaches the unsized arrays within `ty` what is known of their counterparts in another declaration.
/// Returns whether one was indexed beyond its counterpart's length.
pub(super) fn learn_lengths(tree: &mut Tree, ty: Type, other: Type) -> bool {
    let mut is_overrun = false;
    let mut seen = hashbrown::HashSet::new();
    let mut pending = vec![(ty, other)];
    while let Some((ty, other)) = pending.pop() {
        if let (Type::Array(ours), Type::Array(theirs)) = (ty, other) {
            let theirs = tree[theirs];
            let ours = &mut tree[ours];
            is_overrun |= overruns(ours, &theirs);
            if ours.is_unsized() {
                ours.implicit_length = ours.implicit_length.max(theirs.implicit_length);
                ours.variably_indexed |= theirs.variably_indexed;
                ours.length = theirs.length;
            }
        }
        if let Some((ours, theirs)) = tree.struct_of(ty).zip(tree.struct_of(other))
            && seen.insert(ours)
        {
            pending.extend(
                tree[ours].members.iter().zip(&tree[theirs].members).map(|(ours, theirs)| (ours.ty, theirs.ty)),
            );
        }
    }
    is_overrun
}
