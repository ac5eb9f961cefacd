//! GLSL's pointers point to whole blocks. A pointer to a part of one that is kept or compared, and a step from one to
//! the next, become arithmetic on 64-bit addresses.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, PtrAccessChain, View};
use spirant_ir::{Build, Draft, Id, Module, Table, Type, Use};
use spirant_spirv::{Capability, Class, Op, StorageClass};

use crate::glsl::layout::scalar_size;
use crate::legalize::{Code, try_rewrite_each};
use crate::{Refusal, Result};

pub fn compute(module: &mut Module) -> Result<()> {
    if !module.has_capability(Capability::PhysicalStorageBufferAddresses) {
        return Ok(());
    }
    let mut is_kept = Table::<bool>::new(module);
    for user in module.instructions() {
        let is_access = matches!(module[user].op, Op::Load | Op::Store | Op::ArrayLength)
            || module[user].is_access_chain()
            || module[user].op.class() == Class::Atomic;
        module.args(user).skip(is_access.into()).for_each(|operand| is_kept[operand] = true);
    }
    let is_physical = |module: &Module, id| module.storage_class(id) == Some(StorageClass::PhysicalStorageBuffer);
    let is_wanted = |module: &Module, id: Id| match module[id].op {
        Op::AccessChain | Op::InBoundsAccessChain => is_kept[id] && is_physical(module, id),
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => is_physical(module, id),
        Op::PtrEqual | Op::PtrNotEqual => module.args(id).all(|operand| is_physical(module, operand)),
        _ => false,
    };
    try_rewrite_each(module, is_wanted, |code, id| {
        let ty = code.type_of(id);
        let computed = match code.module[id].op {
            Op::PtrEqual => compare(code, Op::IEqual, id),
            Op::PtrNotEqual => compare(code, Op::INotEqual, id),
            _ => address(code, id).map(|address| code.emit(Op::ConvertUToPtr, ty, &[address])),
        };
        computed.ok_or_else(|| Refusal::new(id, "pointers into a matrix"))
    })?;
    Ok(())
}

fn compare(code: &mut Code<'_>, op: Op, id: Id) -> Option<Id> {
    let operands: SmallVec<[Use; 2]> = code.module.uses(id).collect();
    let [left, right] = [address(code, operands[0].value)?, address(code, operands[1].value)?];
    Some(code.compare(op, left, right))
}

fn address(code: &mut Code<'_>, pointer: Id) -> Option<Id> {
    let wide = code.module.int_type(64, false);
    let (base, element, indices): (Id, _, Vec<Id>) = match code.module.view(pointer) {
        View::AccessChain(AccessChain { base, indices, .. }) => (base, None, indices.iter().collect()),
        View::PtrAccessChain(PtrAccessChain { base, element, indices, .. }) => {
            (base, Some(element), indices.iter().collect())
        }
        _ => return Some(code.emit(Op::ConvertPtrToU, wide, &[pointer])),
    };
    let mut sum = address(code, base)?;
    if let Some(element) = element {
        let stride = code.module.array_stride(code.type_of(base))?;
        sum = advance(code, sum, element, stride.into());
    }
    let mut ty = code.module.held_type(base)?;
    for index in indices {
        let member = code.module.index(index).unwrap_or(0);
        sum = match code.module.ty(ty) {
            Type::Struct { .. } => {
                let offset = code.module.members(ty)?.get(member as usize)?.offset?;
                code.by(Op::IAdd, sum, u64::from(offset))
            }
            Type::Vector { .. } => advance(code, sum, index, scalar_size(code.module, ty)?),
            _ => advance(code, sum, index, code.module.array_stride(ty)?.into()),
        };
        ty = code.module.element_type(ty, member)?;
    }
    Some(sum)
}

/// Indices are signed.
fn advance(code: &mut Code<'_>, address: Id, index: Id, stride: u64) -> Id {
    let wide = code.type_of(address);
    let index = if code.module.width(code.type_of(index)) == 64 {
        code.cast(wide, index)
    } else {
        code.value(wide, Draft::unary(Op::SConvert, index))
    };
    let bytes = code.by(Op::IMul, index, stride);
    code.binary(Op::IAdd, address, bytes)
}
