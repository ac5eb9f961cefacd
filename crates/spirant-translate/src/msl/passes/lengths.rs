//! Metal does not know the size of a buffer, so the host supplies a table of sizes, by index.

use spirant_ir::view::{AccessChain, ArrayLength};
use spirant_ir::{Build, Id, Module};
use spirant_spirv::Op;

use crate::legalize::{Code, try_rewrite_ops};
use crate::msl::Options;
use crate::msl::slots::Slots;
use crate::{Refusal, Result};

pub(super) fn read_from_sizes(module: &mut Module, slots: &mut Slots, options: &Options) -> Result<()> {
    let measure = |code: &mut Code<'_>, id: Id| {
        length(code, id, slots, options).ok_or_else(|| Refusal::new(id, "way to measure this array"))
    };
    try_rewrite_ops(module, |op| op == Op::ArrayLength, measure).map(drop)
}

fn length(code: &mut Code<'_>, id: Id, slots: &mut Slots, options: &Options) -> Option<Id> {
    let ArrayLength { structure, member } = code.module.get(id)?;
    let array = *code.module.members(code.module.held_type(structure)?)?.get(member as usize)?;
    let offset = array.offset?;
    let stride = code.module.array_stride(array.ty).filter(|&stride| stride > 0)?;
    let slot = slots.of(code.module.root(structure))?;
    let set = slot.set;
    let mut index = code.module.uint(slot.index);
    if let Some(element) = code.module.get::<AccessChain>(structure).and_then(|chain| chain.indices.get(0)) {
        let element = code.with_sign(element, false);
        index = code.binary(Op::IAdd, index, element);
    }
    let sizes = slots.sizes(code.module, set, options);
    let pointer = code.chain(sizes, &[index]);
    let size = code.load(pointer);
    let bytes = if offset > 0 { code.by(Op::ISub, size, u64::from(offset)) } else { size };
    let count = code.by(Op::UDiv, bytes, u64::from(stride));
    let ty = code.type_of(id);
    Some(if code.width(ty) == 32 { count } else { code.emit(Op::UConvert, ty, &[count]) })
}
