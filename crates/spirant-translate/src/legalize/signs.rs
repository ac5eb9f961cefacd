//! In SPIR-V an opcode says whether integers are signed. In the languages, their types do.

use std::ops::Range;

use smallvec::SmallVec;
use spirant_ir::view::Glsl;
use spirant_ir::{Build, Id, Module, Type, Use};
use spirant_spirv::{Op, Std450};

use super::{Code, rewrite_each};

#[derive(Clone, Copy)]
enum Sign {
    Signed,
    Unsigned,
    /// Either, so long as all agree.
    Same,
}

struct Rule {
    sign: Sign,
    /// Those that it holds for, among the operands that are ids.
    operands: Range<usize>,
    holds_for_result: bool,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn rule(module: &Module, id: Id) -> Option<Rule> {
    use Sign::{Same, Signed, Unsigned};
    let (sign, operands, holds_for_result) = match module[id].op {
        Op::IAdd | Op::ISub | Op::IMul | Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor => (Same, 0..2, true),
        Op::Not | Op::ShiftLeftLogical => (Same, 0..1, true),
        Op::IEqual | Op::INotEqual => (Same, 0..2, false),
        Op::SDiv | Op::SRem | Op::SMod => (Signed, 0..2, true),
        Op::SNegate | Op::ShiftRightArithmetic | Op::SConvert | Op::BitFieldSExtract => (Signed, 0..1, true),
        Op::ShiftRightLogical | Op::UConvert | Op::BitFieldUExtract => (Unsigned, 0..1, true),
        Op::SLessThan | Op::SLessThanEqual | Op::SGreaterThan | Op::SGreaterThanEqual => (Signed, 0..2, false),
        Op::ULessThan | Op::ULessThanEqual | Op::UGreaterThan | Op::UGreaterThanEqual => (Unsigned, 0..2, false),
        Op::ConvertSToF => (Signed, 0..1, false),
        Op::ConvertUToF => (Unsigned, 0..1, false),
        Op::ConvertFToS => (Signed, 0..0, true),
        Op::GroupNonUniformSMin | Op::GroupNonUniformSMax => (Signed, 1..2, true),
        Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => (Unsigned, 1..2, true),
        Op::ExtInst => match module.get::<Glsl<'_>>(id)?.function {
            Std450::SAbs | Std450::SSign | Std450::SMin | Std450::SMax | Std450::SClamp => (Signed, 1..4, true),
            Std450::UMin | Std450::UMax | Std450::UClamp => (Unsigned, 1..4, true),
            Std450::FindSMsb => (Signed, 1..2, false),
            Std450::FindUMsb => (Unsigned, 1..2, false),
            Std450::Ldexp => (Signed, 2..3, false),
            _ => return None,
        },
        _ => return None,
    };
    Some(Rule { sign, operands, holds_for_result })
}

#[inline]
fn signedness(module: &Module, value: Id) -> Option<bool> {
    match module.ty(module.component_type(module[value].ty)) {
        Type::Int { signed, .. } => Some(signed),
        _ => None,
    }
}

impl Rule {
    fn uses(&self, module: &Module, id: Id) -> impl Iterator<Item = Use> {
        module.uses(id).take(self.operands.end).skip(self.operands.start)
    }

    /// Whether it only asks for agreement, and the operands have the type of the result, as they mostly do.
    #[inline]
    fn is_met_by_one_type(&self, module: &Module, id: Id) -> bool {
        matches!(self.sign, Sign::Same) && module.args(id).all(|operand| module[operand].ty == module[id].ty)
    }

    /// The signedness that it asks of an instruction, if that has another somewhere.
    fn unmet(&self, module: &Module, id: Id) -> Option<bool> {
        // Which signs there are, and that of the first value which is no constant: one changes its type for nothing.
        let mut is_present = [false; 2];
        let mut first = [None; 2];
        let mut note = |value: Id| {
            let sign = signedness(module, value);
            sign.into_iter().for_each(|sign| is_present[usize::from(sign)] = true);
            first[usize::from(module.is_constant(value))].get_or_insert(sign);
        };
        if self.holds_for_result {
            note(id);
        }
        for (_, value) in module.args(id).enumerate().filter(|(position, _)| self.operands.contains(position)) {
            note(value);
        }
        let is_signed = match self.sign {
            Sign::Signed => true,
            Sign::Unsigned => false,
            Sign::Same => first[0].or(first[1])??,
        };
        is_present[usize::from(!is_signed)].then_some(is_signed)
    }
}

/// Gives the operands and the result of each operation on integers the signedness that it means, with bit casts around.
///
/// The amount of a shift, an index, the result of a search for a bit and atomics are left as they are.
pub fn match_signs(module: &mut Module) {
    let is_unmet = |module: &Module, id| {
        rule(module, id).is_some_and(|rule| !rule.is_met_by_one_type(module, id) && rule.unmet(module, id).is_some())
    };
    rewrite_each(module, is_unmet, |code, id| cast_around(code, id).unwrap_or(id));
}

/// Whether the types of an instruction would give it another meaning, in a language that converts between them freely.
pub fn needs_other_signs(module: &Module, id: Id) -> bool {
    rule(module, id).is_some_and(|rule| !matches!(rule.sign, Sign::Same) && rule.unmet(module, id).is_some())
}

fn cast_around(code: &mut Code<'_>, id: Id) -> Option<Id> {
    let rule = rule(code.module, id)?;
    let is_signed = rule.unmet(code.module, id)?;
    let uses: SmallVec<[Use; 3]> = rule.uses(code.module, id).collect();
    for used in uses {
        let value = code.with_sign(used.value, is_signed);
        code.module.redirect(used, value);
    }
    if !rule.holds_for_result || signedness(code.module, id) == Some(is_signed) {
        return None;
    }
    let ty = code.type_of(id);
    let matched_type = code.signed_type(ty, is_signed);
    let operation = code.module.draft_of(id);
    let matched = code.add(matched_type, operation);
    Some(code.cast(ty, matched))
}
