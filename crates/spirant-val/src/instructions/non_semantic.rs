//! The language of the rows of the sets that only describe a module, whose operands are mostly each other.

use spirant_spirv::{ExtSet, Op, ShaderDebugInfo};

use super::extended::FIRST;
use super::pattern::{U32, VOID};
use crate::error::Check;
use crate::index::Inst;

/// What an operand must be the result of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Any,
    Text,
    /// A constant, where `OpenCL.DebugInfo.100` has a literal.
    Number,
    /// An integer constant, or debug information that stands for one.
    Size,
    Function,
    /// A variable or a parameter.
    Memory,
    /// This instruction of the same set.
    Of(u32),
    DebugType,
    DebugScope,
}

/// Operands beyond the row may be anything.
pub fn check_row(inst: &Inst<'_>, row: &[Operand]) -> Check {
    inst.expect_result_like(VOID)?;
    (FIRST..inst.len()).zip(row).try_for_each(|(at, &operand)| check_operand(inst, at, operand))
}

/// The number of the instruction that defines an operand, if that is of the same set.
pub fn sibling(inst: &Inst<'_>, at: usize) -> Option<u32> {
    let definer = inst.definer(at);
    let is_extended = is!(definer.op(), Op: ExtInst ExtInstWithForwardRefsKHR);
    (is_extended && inst.index.import(definer.word(3)) == inst.index.import(inst.word(3))).then(|| definer.word(4))
}

pub fn check_operand(inst: &Inst<'_>, at: usize, operand: Operand) -> Check {
    let set = inst.index.import(inst.word(3));
    let (op, sibling) = (inst.definer(at).op(), sibling(inst, at));
    let debug = sibling.map(ShaderDebugInfo);
    let (fits, wanted) = match operand {
        Operand::Any => return Ok(()),
        Operand::Number if set == Some(ExtSet::OpenClDebugInfo) => return Ok(()),
        Operand::Number => (op == Op::Constant && U32.matches(inst.type_of(at), inst), "a 32-bit unsigned OpConstant"),
        Operand::Text => (op == Op::String, "an OpString"),
        Operand::Size => {
            (sibling.is_some() || inst.is_constant(at) && inst.type_of(at).op == Op::TypeInt, "an integer constant")
        }
        Operand::Function => (op == Op::Function, "a function"),
        Operand::Memory => (is!(op, Op: Variable UntypedVariableKHR FunctionParameter), "a variable or a parameter"),
        Operand::Of(number) => {
            let entry = set.and_then(|set| set.instruction(number));
            (sibling == Some(number), entry.map_or("", |entry| entry.name()))
        }
        Operand::DebugType => {
            let is_type = |one: ShaderDebugInfo| one.name().starts_with("DebugType");
            (debug.is_some_and(|one| is_type(one) || one == ShaderDebugInfo::DebugInfoNone), "a debug type")
        }
        Operand::DebugScope => {
            let is_scope = |one| {
                is!(one, ShaderDebugInfo: DebugCompilationUnit DebugFunction DebugLexicalBlock
                    DebugLexicalBlockDiscriminator DebugTypeComposite)
            };
            (debug.is_some_and(is_scope), "a lexical scope")
        }
    };
    ensure!(inst, fits, "%{} must be {wanted}", inst.word(at));
    Ok(())
}
