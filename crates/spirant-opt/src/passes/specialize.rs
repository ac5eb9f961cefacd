//! Sets and freezes specialization constants.

use spirant_spirv::read::NumberType;
use spirant_spirv::text::read_literal;
use spirant_spirv::{Decoration, FPEncoding, Op};

use super::fold::fold;
use super::simplify::constant_composite;
use spirant_ir::{Id, Module, Operand, Operands, Section};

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
        let number = module.decoration(id, Decoration::SpecId).map(|note| module.word(note, 1));
        if let Some(default) = defaults.iter().find(|default| Some(default.id) == number) {
            let (op, operands) = with_default(module, module[id].ty, &default.value).ok_or(default)?;
            module.rewrite(id, op, &operands);
        }
    }
    Ok(())
}

fn with_default(module: &Module, ty: Id, text: &str) -> Option<(Op, Operands)> {
    let (width, last) = (module.word(ty, 0), module.operands(ty).get(1).map(|operand| operand.word()));
    let number_type = match (module[ty].op, text) {
        (Op::TypeBool, "true") => return Some((Op::SpecConstantTrue, Operands::new())),
        (Op::TypeBool, "false") => return Some((Op::SpecConstantFalse, Operands::new())),
        (Op::TypeInt, _) => NumberType::Integer { width, signed: last? != 0 },
        (Op::TypeFloat, _) => NumberType::Float { width, encoding: last.map(FPEncoding) },
        _ => return None,
    };
    Some((Op::SpecConstant, Operand::number(read_literal(text, number_type)?, width)))
}

/// Gives every specialization constant its default for good, and works out the expressions that use them.
pub fn freeze_spec_constants(module: &mut Module) -> bool {
    module.retain_notes(|module, note| module[note].op != Op::Decorate || module.word(note, 0) != Decoration::SpecId.0);
    for id in module.section(Section::Globals).to_vec() {
        module[id].op = match module[id].op {
            Op::SpecConstantTrue => Op::ConstantTrue,
            Op::SpecConstantFalse => Op::ConstantFalse,
            Op::SpecConstant => Op::Constant,
            other => other,
        };
    }
    fold_spec_constants(module)
}

/// Works out the composites and expressions that depend on no specialization constant.
pub fn fold_spec_constants(module: &mut Module) -> bool {
    // The constants that folding makes must come before the ones that they make up, so the list is built anew.
    for id in module.take_globals() {
        match module[id].op {
            Op::SpecConstantComposite if module.args(id).all(|part| module.is_constant(part)) => {
                module[id].op = Op::ConstantComposite;
            }
            Op::SpecConstantOp => evaluate(module, id),
            _ => {}
        }
        module.append(Section::Globals, id);
    }
    true
}

fn evaluate(module: &mut Module, id: Id) {
    let (op, operands) = (Op(module.word(id, 0) as u16), Operands::from(&module.operands(id)[1..]));
    let plain = module.create(op, module[id].ty, &operands);
    let value = fold(module, plain).or_else(|| constant_composite(module, plain));
    if let Some(value) = value.filter(|&value| module.operands(value).len() <= MOST_COPIED) {
        let operands = Operands::from(module.operands(value));
        module.rewrite(id, module[value].op, &operands);
    }
}
