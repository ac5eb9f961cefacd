//! Sets and freezes specialization constants.

use spirant_ir::view::{SpecConstantComposite, SpecConstantOp};
use spirant_ir::{Draft, Id, Module, Operand, Section, Type};
use spirant_spirv::read::NumberType;
use spirant_spirv::text::read_literal;
use spirant_spirv::{Decoration, Op};

use super::simplify::constant_composite;
use crate::context::Context;
use crate::fold::fold;

/// An expression takes a copy of the constant that it comes to, unless that has more elements than this.
const MOST_COPIED: usize = 64;

/// A new default for the specialization constant with this `SpecId`, as the assembler would read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecDefault {
    /// The `SpecId`.
    pub id: u32,
    /// A number, or `true` or `false`.
    pub value: String,
}

/// Ids that the module lacks are ignored. The error is a default that does not suit its constant's type.
pub fn set_spec_defaults<'d>(module: &mut Module, defaults: &'d [SpecDefault]) -> Result<(), &'d SpecDefault> {
    for id in module.section(Section::Globals).to_vec() {
        let number = module.spec_id(id);
        if let Some(default) = defaults.iter().find(|default| Some(default.id) == number) {
            let draft = with_default(module, module[id].ty, &default.value).ok_or(default)?;
            module.rewrite(id, draft);
        }
    }
    Ok(())
}

fn with_default(module: &Module, ty: Id, text: &str) -> Option<Draft> {
    let number_type = match (module.ty(ty), text) {
        (Type::Bool, "true") => return Some(Draft::bare(Op::SpecConstantTrue)),
        (Type::Bool, "false") => return Some(Draft::bare(Op::SpecConstantFalse)),
        (Type::Int { width, signed }, _) => NumberType::Integer { width, signed },
        (Type::Float { width, encoding }, _) => NumberType::Float { width, encoding },
        _ => return None,
    };
    Some(Draft::new(Op::SpecConstant, Operand::number(read_literal(text, number_type)?, number_type.width())))
}

/// Gives every specialization constant its default for good, and works out the expressions that use them.
pub fn freeze_spec_constants(module: &mut Module, context: &mut Context) -> bool {
    module.remove_decorations(&[Decoration::SpecId]);
    for id in module.section(Section::Globals).to_vec() {
        let op = match module[id].op {
            Op::SpecConstantTrue => Op::ConstantTrue,
            Op::SpecConstantFalse => Op::ConstantFalse,
            Op::SpecConstant => Op::Constant,
            other => other,
        };
        module.set_op(id, op);
    }
    fold_spec_constants(module, context)
}

/// Works out the composites and expressions that depend on no specialization constant.
pub fn fold_spec_constants(module: &mut Module, _: &mut Context) -> bool {
    // The constants that folding makes must come before the ones that they make up, so the list is built anew.
    for id in module.take_globals() {
        if let Some(SpecConstantOp { operation }) = module.get(id) {
            evaluate(module, id, operation.draft());
        } else if let Some(SpecConstantComposite { parts }) = module.get(id)
            && parts.iter().all(|part| module.is_constant(part))
        {
            module.set_op(id, Op::ConstantComposite);
        }
        module.append(Section::Globals, id);
    }
    true
}

fn evaluate(module: &mut Module, id: Id, operation: Draft) {
    let plain = module.create(module[id].ty, operation);
    let value = fold(module, plain).or_else(|| constant_composite(module, plain));
    if let Some(value) = value.filter(|&value| module.operands(value).len() <= MOST_COPIED) {
        module.rewrite(id, module.draft_of(value));
    }
}
