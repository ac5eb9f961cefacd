//! Brings the operands of instructions on subgroups to what Metal's functions take.

use spirant_ir::view::{Subgroup, SubgroupScan};
use spirant_ir::{Build, Id, Module, Type};
use spirant_spirv::{BuiltIn, Class, GroupOperation, Op};

use super::built_ins::AddedInputs;
use crate::legalize::{Code, rewrite_each};

fn has_subgroups(module: &Module) -> bool {
    module.has_any(|op| op.class() == Class::NonUniform)
}

fn needed_by(module: &Module, id: Id) -> Option<BuiltIn> {
    match module[id].op {
        Op::GroupNonUniformInverseBallot => Some(BuiltIn::SubgroupLocalInvocationId),
        Op::GroupNonUniformBallotFindMSB => Some(BuiltIn::SubgroupSize),
        Op::GroupNonUniformBallotBitCount => Some(match module.get::<SubgroupScan>(id)?.operation {
            GroupOperation::Reduce => BuiltIn::SubgroupSize,
            _ => BuiltIn::SubgroupLocalInvocationId,
        }),
        _ => None,
    }
}

/// Gives the instructions that read ballots one more operand: the size of the subgroup, or the place in it.
pub(super) fn supply_built_ins(module: &mut Module, added: &mut AddedInputs) {
    if !has_subgroups(module) {
        return;
    }
    rewrite_each(
        module,
        |module, id| needed_by(module, id).is_some(),
        |code, id| {
            let uint = code.module.int_type(32, false);
            let value = needed_by(code.module, id).map(|built_in| added.load(code, built_in, uint));
            let draft = code.module.draft_of(id).with(value);
            code.module.rewrite(id, draft);
            id
        },
    );
}

/// Metal moves at most four words at once, so a vector of 64-bit integers goes by components.
pub(super) fn split_wide_vectors(module: &mut Module) {
    if !has_subgroups(module) {
        return;
    }
    let wide_operand = |module: &Module, id: Id| {
        let value = module.get::<Subgroup>(id)?.arguments.get(0)?;
        let Type::Vector { component, .. } = module.ty(module[value].ty) else { return None };
        matches!(module.ty(component), Type::Int { width: 64, .. }).then_some(value)
    };
    let split = |code: &mut Code<'_>, id: Id| {
        let Some(vector) = wide_operand(code.module, id) else { return id };
        let ty = code.module.component_type(code.type_of(id));
        let results = code.decompose(vector).into_iter().map(|component| {
            let draft = code.module.draft_of(id);
            let result = code.add(ty, draft);
            code.module.replace_arg(result, vector, component);
            result
        });
        let results: Vec<Id> = results.collect();
        let whole = code.compose(&results);
        if code.module[id].op == Op::GroupNonUniformAllEqual { code.emit(Op::All, ty, &[whole]) } else { whole }
    };
    rewrite_each(module, |module, id| wide_operand(module, id).is_some(), split);
}
