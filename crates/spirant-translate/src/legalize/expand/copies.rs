//! The three instructions that copy.

use spirant_ir::view::{CopyMemory, CopyObject};
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::Op;

use super::{Recipe, expand_where};
use crate::legalize::Code;

/// A longer array is copied by a loop.
const MOST_LISTED: u32 = 16;

/// Leaves no `OpCopyMemory` or `OpCopyLogical`, and an `OpCopyObject` only where it marks a value as `NonUniform`.
pub fn expand_copies(module: &mut Module) {
    let is_copy = |op| matches!(op, Op::CopyObject | Op::CopyMemory | Op::CopyLogical);
    expand_where(module, is_copy, |module, id| match module[id].op {
        Op::CopyObject => {
            let CopyObject { value } = module.get(id)?;
            (!module.loses_non_uniform(id, value)).then_some(Recipe::InPlace(|_, _, x| x[0]))
        }
        Op::CopyMemory => {
            let CopyMemory { source, .. } = module.get(id)?;
            module.held_type(source).map(|_| Recipe::InPlace(copy_memory))
        }
        Op::CopyLogical => Some(Recipe::Function("convert", copy_parts)),
        _ => None,
    });
}

fn copy_memory(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let value = code.load(x[1]);
    code.store(x[0], value);
    Id::NONE
}

fn converted(code: &mut Code<'_>, ty: Id, value: Id) -> Id {
    if code.type_of(value) == ty { value } else { code.add(ty, Draft::unary(Op::CopyLogical, value)) }
}

fn copy_parts(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let count = code.module.element_count(ty);
    if let Type::Array { element, length } = code.module.ty(ty)
        && count.is_none_or(|count| count > MOST_LISTED)
    {
        let [source, target] = [code.type_of(x[0]), ty].map(|ty| code.variable(ty));
        code.store(source, x[0]);
        code.count_to(length, |code, index| {
            let [from, to] = [source, target].map(|array| code.chain(array, &[index]));
            let value = code.load(from);
            let value = converted(code, element, value);
            code.store(to, value);
        });
        return code.load(target);
    }
    let part = |index| {
        let value = code.part(x[0], index);
        converted(code, code.module.element_type(ty, index).expect("the types have one shape"), value)
    };
    let parts: Vec<Id> = (0..count.unwrap_or(0)).map(part).collect();
    code.add(ty, Draft::construct(parts))
}
