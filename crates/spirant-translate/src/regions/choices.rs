//! Finds `&&`, `||` and `?:` again: an `if` whose arms only compute a value, which is then read once.

use spirant_ir::view::{Load, Store, Unary};
use spirant_ir::{Draft, Id, Module};
use spirant_spirv::Op;

use super::memory::has_effects;
use super::structure::Structurer;
use super::{Block, Form, Statement};

/// A longer arm reads better as statements.
pub(super) const LONGEST_ARM: usize = 48;

/// The variable of a load, if that is a local without a name.
pub(super) fn read_temporary(module: &Module, read: Id) -> Option<Id> {
    let Load { pointer, .. } = module.get(read)?;
    (super::memory::is_local(module, pointer) && module.name_of(pointer).is_none()).then_some(pointer)
}

impl Structurer<'_> {
    /// Makes `read` an operator, if it reads what the last statement has chosen. `phi_variable` is its variable, if it
    /// is the only phi of its block.
    #[inline]
    pub fn recover_choice(&mut self, read: Id, phi_variable: Option<Id>, block: &mut Block) {
        let Some(Statement::If { condition, accept, reject }) = block.last() else { return };
        let Some(variable) = phi_variable.or_else(|| self.temporary_read_by(read)) else { return };
        let (Some(if_true), Some(if_false)) = (self.arm_value(accept, variable), self.arm_value(reject, variable))
        else {
            return;
        };
        // Both arms of an empty `if` are one edge, and so the phi has another that is still to come.
        if if_true == if_false {
            return;
        }
        let Some(draft) = self.operator(*condition, [if_true, if_false], [accept.len(), reject.len()]) else { return };
        let Some(Statement::If { accept, reject, .. }) = block.pop() else { return };
        for mut arm in [accept, reject] {
            arm.pop();
            for statement in &arm {
                if let Statement::Do(id) = *statement {
                    self.facts.marks[id].is_guarded = true;
                }
            }
            block.append(&mut arm);
        }
        self.module.rewrite(read, draft);
        self.facts.marks[read].is_guard = true;
    }

    /// The temporary of a load, if that has no use but this one and two others.
    fn temporary_read_by(&self, read: Id) -> Option<Id> {
        read_temporary(self.module, read).filter(|&variable| self.facts.uses[variable] == 3)
    }

    /// The value that an arm ends by storing to `variable`, if all else in it can be one expression.
    fn arm_value(&self, arm: &[Statement], variable: Id) -> Option<Id> {
        let (&Statement::Do(last), before) = arm.split_last().filter(|_| arm.len() <= LONGEST_ARM)? else {
            return None;
        };
        let Store { pointer, value, .. } = self.module.get(last)?;
        let fits = |statement: &Statement| match *statement {
            Statement::Do(id) if self.module[id].op == Op::CompositeExtract && self.facts.uses[id] == 0 => true,
            Statement::Do(id) => {
                matches!(self.dialect.form_of(self.module, id), Form::Expression | Form::Nameless)
                    && self.facts.uses[id] == 1
                    && (self.module[id].op != Op::Phi || self.facts.marks[id].is_guard)
                    && !has_effects(self.module, self.facts, id, self.module.purity(id))
            }
            _ => false,
        };
        (pointer == variable && before.iter().all(fits)).then_some(value)
    }

    fn operator(&self, condition: Id, [if_true, if_false]: [Id; 2], lengths: [usize; 2]) -> Option<Draft> {
        let truth =
            |value: Id| self.module.number(value).filter(|_| self.module[self.module[value].ty].op == Op::TypeBool);
        let is = |value, wanted: bool| truth(value).is_some_and(|truth| truth.as_bool() == wanted);
        let negated = self.module.get::<Unary>(condition).filter(|unary| unary.op == Op::LogicalNot);
        let (op, left, right) = match lengths {
            [_, 1] if if_false == condition || is(if_false, false) => (Op::LogicalAnd, condition, if_true),
            [_, 1] if negated.is_some_and(|not| not.operand == if_false) => (Op::LogicalOr, if_false, if_true),
            [1, _] if if_true == condition || is(if_true, true) => (Op::LogicalOr, condition, if_false),
            _ => {
                let has_conditional = (self.dialect.has_conditional)(self.module, self.module[if_true].ty);
                return has_conditional.then(|| Draft::select(condition, if_true, if_false));
            }
        };
        self.dialect.short_circuits.then(|| Draft::binary(op, left, right))
    }
}
