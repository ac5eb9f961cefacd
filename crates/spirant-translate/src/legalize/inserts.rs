//! No language has an expression for a composite with one part changed.

use spirant_ir::view::{CompositeInsert, VectorInsertDynamic, View};
use spirant_ir::{Build, Id, Module, Table};
use spirant_spirv::Op;

use super::{Code, count_uses, rewrite_ops};

/// The variable that an insertion has left its result in.
#[derive(Clone, Copy, Default)]
struct Holder {
    variable: Id,
    /// The label of its block.
    block: Id,
}

fn is_insertion(op: Op) -> bool {
    matches!(op, Op::CompositeInsert | Op::VectorInsertDynamic)
}

/// Makes each `OpCompositeInsert` and `OpVectorInsertDynamic` a store to part of a variable. A run of them shares one.
pub fn insert_through_variables(module: &mut Module) {
    if !module.has_any(is_insertion) {
        return;
    }
    let uses = count_uses(module);
    let mut holders = Table::<Holder>::new(module);
    rewrite_ops(module, is_insertion, |code, id| {
        let Some((composite, part, indices)) = operands(code, id) else { return id };
        let block = code.block().label;
        let mut holder = holders[composite];
        if holder.block != block || uses[composite] > 1 {
            let ty = code.type_of(id);
            holder = Holder { variable: code.variable(ty), block };
            code.module.share_precision(id, holder.variable);
            if !code.module.is_undef(composite) {
                code.store(holder.variable, composite);
            }
        }
        holders[id] = holder;
        let pointer = code.chain(holder.variable, &indices);
        code.store(pointer, part);
        code.load(holder.variable)
    });
}

/// The composite, its new part, and the indices of that.
fn operands(code: &mut Code<'_>, id: Id) -> Option<(Id, Id, Vec<Id>)> {
    match code.module.view(id) {
        View::VectorInsertDynamic(VectorInsertDynamic { vector, component, index }) => {
            Some((vector, component, vec![index]))
        }
        View::CompositeInsert(CompositeInsert { object, composite, indices }) => {
            let path: Vec<u32> = indices.iter().collect();
            Some((composite, object, code.indices(&path)))
        }
        _ => None,
    }
}
