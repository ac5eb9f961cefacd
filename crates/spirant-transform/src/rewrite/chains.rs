//! Makes one access chain of each run of them.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, CopyObject, PtrAccessChain, Select, View};
use spirant_ir::{Draft, Flags, Id, Module, Type};
use spirant_spirv::Op;

use super::{Code, is_nameless, rewrite_each};

/// What a pointer starts from, and its indices.
struct Path {
    base: Id,
    indices: SmallVec<[Id; 8]>,
}

fn path_of(module: &Module, pointer: Id) -> Path {
    match module.get(pointer) {
        Some(AccessChain { base, indices, .. }) => Path { base, indices: indices.iter().collect() },
        None => Path { base: pointer, indices: SmallVec::new() },
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_joinable(module: &Module, id: Id) -> bool {
    match module[id].op {
        Op::AccessChain | Op::InBoundsAccessChain => {
            module.get(id).is_some_and(|it: AccessChain<'_>| it.indices.is_empty() || module[it.base].is_access_chain())
        }
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain | Op::CopyObject | Op::Select => {
            module[module[id].ty].op == Op::TypePointer && is_nameless(module, module[id].ty)
        }
        _ => false,
    }
}

pub fn join_chains(module: &mut Module) {
    rewrite_each(module, is_joinable, |code, id| {
        let Some(Path { base, indices }) = joined(code, id) else { return id };
        if indices.is_empty() {
            code.module[id].flags -= Flags::NON_UNIFORM;
            return base;
        }
        if code.module.args(id).any(|operand| code.module[operand].flags.contains(Flags::NON_UNIFORM)) {
            code.module[id].flags |= Flags::NON_UNIFORM;
        }
        code.module.rewrite(id, Draft::access_chain(Op::AccessChain, base, indices));
        id
    });
}

fn joined(code: &mut Code<'_>, id: Id) -> Option<Path> {
    match code.module.view(id) {
        View::CopyObject(CopyObject { value }) => Some(path_of(code.module, value)),
        View::AccessChain(AccessChain { base, indices, .. }) => {
            let mut path = path_of(code.module, base);
            path.indices.extend(indices.iter());
            Some(path)
        }
        View::PtrAccessChain(PtrAccessChain { base, element, indices, .. }) => {
            let rest: SmallVec<[Id; 8]> = indices.iter().collect();
            let mut path = path_of(code.module, base);
            if code.module.index(element) != Some(0) {
                step_along(code, &mut path, element)?;
            }
            path.indices.extend(rest);
            Some(path)
        }
        View::Select(select) => choose_indices(code, select),
        _ => None,
    }
}

/// Whether the index at a position of a path chooses an element, and not a member.
fn indexes_array(module: &Module, path: &Path, position: usize) -> bool {
    let step = |ty, &index| module.element_type(ty, module.index(index).unwrap_or(0));
    let indexed = module.held_type(path.base).and_then(|whole| path.indices[..position].iter().try_fold(whole, step));
    indexed.is_some_and(|ty| matches!(module.ty(ty), Type::Array { .. } | Type::RuntimeArray { .. }))
}

/// An index as one of type `ty`. Indices are signed (SPIR-V 1.6, `OpAccessChain`).
pub(crate) fn index_as(code: &mut Code<'_>, ty: Id, index: Id) -> Id {
    if code.width(ty) == code.width(code.type_of(index)) {
        code.cast(ty, index)
    } else {
        code.value(ty, Draft::unary(Op::SConvert, index))
    }
}

/// Moves a pointer to an element by some elements.
fn step_along(code: &mut Code<'_>, path: &mut Path, steps: Id) -> Option<()> {
    let last = path.indices.len().checked_sub(1).filter(|&last| indexes_array(code.module, path, last))?;
    let index = index_as(code, code.type_of(steps), path.indices[last]);
    path.indices[last] = code.binary(Op::IAdd, index, steps);
    Some(())
}

/// A choice between elements of the same arrays is a choice between indices.
fn choose_indices(code: &mut Code<'_>, select: Select) -> Option<Path> {
    let [mut path, other] = [select.if_true, select.if_false].map(|pointer| path_of(code.module, pointer));
    if path.base != other.base || path.indices.len() != other.indices.len() {
        return None;
    }
    for (position, &if_false) in other.indices.iter().enumerate() {
        let if_true = path.indices[position];
        if if_true != if_false {
            indexes_array(code.module, &path, position).then_some(())?;
            let if_false = index_as(code, code.type_of(if_true), if_false);
            path.indices[position] = code.choose(select.condition, if_true, if_false);
        }
    }
    Some(path)
}
