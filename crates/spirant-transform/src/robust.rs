//! Clamps the indices of access chains, so that none leaves its array, matrix or vector.

use spirant_ir::view::AccessChain;
use spirant_ir::{Build, Draft, Flags, Function, Id, Module, Type};
use spirant_spirv::{Op, Std450, StorageClass};

use crate::rewrite::{Code, index_as, join_chains, try_rewrite_each};
use crate::{Refusal, Result};

/// What has no length that a shader can know stays as it is: an unbounded array of descriptors, or one that is reached
/// by its address. `robustBufferAccess` covers neither.
pub fn clamp_indices(module: &mut Module) -> Result<()> {
    if !module.is_structured() {
        return Err(Refusal::new(Id::NONE, "kernels of OpenCL, whose pointers have no bounds"));
    }
    join_chains(module);
    if let Some(id) = module.functions.iter().flat_map(Function::body).find(|&id| is_unbounded(module, id)) {
        return Err(Refusal::new(id, format!("Op{:?}, whose bounds are not known", module[id].op)));
    }
    try_rewrite_each(module, |module, id| module[id].is_access_chain(), clamp_chain).map(drop)
}

fn is_unbounded(module: &Module, id: Id) -> bool {
    const STEPS: [Op; 7] = [
        Op::PtrAccessChain,
        Op::InBoundsPtrAccessChain,
        Op::RawAccessChainNV,
        Op::UntypedAccessChainKHR,
        Op::UntypedInBoundsAccessChainKHR,
        Op::UntypedPtrAccessChainKHR,
        Op::UntypedInBoundsPtrAccessChainKHR,
    ];
    STEPS.contains(&module[id].op) && module.storage_class(id) != Some(StorageClass::PhysicalStorageBuffer)
}

fn clamp_chain(code: &mut Code<'_>, id: Id) -> Result<Id> {
    let Some(AccessChain { op, base, indices }) = code.module.get(id) else { return Ok(id) };
    let mut indices: Vec<Id> = indices.iter().collect();
    let mut ty = code.module.held_type(base).unwrap_or_default();
    for position in 0..indices.len() {
        let index = indices[position];
        if let Some(length) = length_of(code, ty, base, &indices[..position])? {
            indices[position] = clamp(code, index, length);
        }
        ty = code.module.element_type(ty, code.module.index(index).unwrap_or(0)).unwrap_or_default();
    }
    code.module.rewrite(id, Draft::access_chain(op, base, indices));
    Ok(id)
}

/// How many elements there are in the `ty` that `path` leads to from `base`.
fn length_of(code: &mut Code<'_>, ty: Id, base: Id, path: &[Id]) -> Result<Option<Id>> {
    Ok(match code.module.ty(ty) {
        Type::Vector { count, .. } | Type::Matrix { count, .. } => Some(code.module.uint(count)),
        Type::Array { length, .. } => Some(length),
        _ if code.module.storage_class(base) == Some(StorageClass::PhysicalStorageBuffer) => None,
        Type::RuntimeArray { .. } => match path.split_last() {
            Some((&member, to_block)) => {
                let block = code.chain(base, to_block);
                let mark = code.module[code.cursor.origin].flags & Flags::NON_UNIFORM;
                if block != base {
                    code.module[block].flags |= mark;
                }
                let is_member = code.module.held_type(block).is_some_and(|ty| code.module[ty].op == Op::TypeStruct);
                let member = code.module.index(member).filter(|_| is_member);
                let uint = code.module.int_type(32, false);
                member.map(|member| code.add(uint, Draft::array_length(block, member)))
            }
            None if code.module[base].op == Op::Variable => None,
            None => return Err(Refusal::new(base, "a pointer to a run-time array that comes without its block")),
        },
        _ => None,
    })
}

/// Indices are signed (SPIR-V 1.6, `OpAccessChain`), and lengths are not.
fn clamp(code: &mut Code<'_>, index: Id, length: Id) -> Id {
    let width = code.width(code.type_of(index)).max(code.width(code.type_of(length)));
    let greatest = u64::MAX >> (65 - width);
    let known_last = code.module.number(length).map(|length| (length.as_u64() - 1).min(greatest));
    let int = code.module.int_type(width, true);
    if let Some((known, last)) = code.module.number(index).zip(known_last) {
        let shift = 64 - known.scalar().bits();
        let signed = known.as_i64() << shift >> shift;
        let clamped = signed.clamp(0, last as i64);
        return if clamped == signed { index } else { code.number(int, clamped as u64) };
    }
    let last = match known_last {
        Some(last) => code.number(int, last),
        None => last_index(code, int, length, greatest),
    };
    let wide = index_as(code, int, index);
    let zero = code.number(int, 0);
    let clamped = code.math(Std450::SClamp, &[wide, zero, last]);
    let mark = code.module[index].flags & Flags::NON_UNIFORM;
    code.module[clamped].flags = mark;
    clamped
}

/// One less than a length, as an `int` that is not negative.
fn last_index(code: &mut Code<'_>, int: Id, length: Id, greatest: u64) -> Id {
    let length = code.with_sign(length, false);
    let uint = code.signed_type(int, false);
    let length = code.resize(uint, length);
    let [one, greatest] = [1, greatest].map(|bits| code.number(uint, bits));
    let length = code.math(Std450::UMax, &[length, one]);
    let last = code.binary(Op::ISub, length, one);
    let last = code.math(Std450::UMin, &[last, greatest]);
    code.cast(int, last)
}
