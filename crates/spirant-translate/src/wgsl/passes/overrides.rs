//! An override can be the length only of an array that is a whole workgroup variable (WGSL, "Array Types").
//!
//! A specialization constant that another length depends on keeps its default for good. It is then no override, so a
//! host that tries to set it gets an error.

use spirant_ir::view::{SpecConstantComposite, SpecConstantOp};
use spirant_ir::{Id, Module, Section, Table, Type};
use spirant_opt::{Pass, Preserved, Step};
use spirant_spirv::{Op, StorageClass};

/// An expression of specialization constants that can be an override of its own.
pub enum Derived {
    Same(Id),
    Binary(Op, [Id; 2]),
}

impl Derived {
    pub fn of(module: &Module, id: Id) -> Option<Self> {
        let SpecConstantOp { operation } = module.get(id)?;
        let mut operands = module.args(id);
        let first = operands.next()?;
        let is_signed = module.scalar(module[id].ty)?.is_signed();
        match operation.op {
            Op::CompositeExtract => {
                let SpecConstantComposite { parts } =
                    module.get(first).filter(|_| module.is_vector(module[first].ty))?;
                let spirant_ir::Operand::Literal(index) = *module.operands(id).last()? else { return None };
                parts.get(index as usize).map(Self::Same)
            }
            Op::SDiv if !is_signed => None,
            op @ (Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv | Op::UMod) => {
                Some(Self::Binary(op, [first, operands.next()?]))
            }
            _ => None,
        }
    }
}

pub fn freeze_lengths(module: &mut Module, workgroup_size: [Id; 3]) {
    let is_specialized = |&id: &Id| matches!(module.ty(id), Type::Array { length, .. } if !module.is_constant(length));
    let globals = module.section(Section::Globals).to_vec();
    if !globals.iter().any(is_specialized) && workgroup_size.iter().all(|&size| module[size].op != Op::SpecConstantOp) {
        return;
    }
    let is_frozen = needed_constants(module, &globals, workgroup_size);
    for id in globals.into_iter().filter(|&id| is_frozen[id]) {
        let op = match module[id].op {
            Op::SpecConstantTrue => Op::ConstantTrue,
            Op::SpecConstantFalse => Op::ConstantFalse,
            Op::SpecConstant => Op::Constant,
            other => other,
        };
        module.set_op(id, op);
    }
    _ = Step::Pass(Pass::FoldSpecConstants).run(module, Preserved::default(), &mut |_, _| {});
}

/// Marks all that must be known when the text is written. Each global comes after its operands.
fn needed_constants(module: &Module, globals: &[Id], workgroup_size: [Id; 3]) -> Table<bool> {
    let mut can_override = Table::<bool>::new(module);
    for &id in globals {
        can_override[id] = match Derived::of(module, id) {
            Some(Derived::Same(value)) => can_override[value],
            Some(Derived::Binary(_, operands)) => operands.iter().all(|&operand| can_override[operand]),
            None => module[id].op != Op::SpecConstantOp,
        };
    }
    let mut is_needed = Table::<bool>::new(module);
    for id in module.instructions() {
        module.args(id).chain([id]).for_each(|value| is_needed[module[value].ty] = true);
    }
    workgroup_size.into_iter().for_each(|size| is_needed[size] = !can_override[size]);
    for &id in globals.iter().rev() {
        match module.ty(id) {
            _ if !is_needed[id] => {}
            Type::Pointer { class: StorageClass::Workgroup, pointee: Some(pointee) }
                if let Type::Array { element, length } = module.ty(pointee)
                    && can_override[length] =>
            {
                is_needed[element] = true;
            }
            _ => module.args(id).for_each(|operand| is_needed[operand] = true),
        }
    }
    is_needed
}
