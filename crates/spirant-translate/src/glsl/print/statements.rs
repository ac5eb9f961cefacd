//! The statements that GLSL spells in its own way.

use spirant_ir::view::{LoopMerge, Select, Store, View};
use spirant_ir::{Flags, Id};
use spirant_numeric::Value;
use spirant_spirv::{LoopControl, Op, StorageClass};

use super::Printer;
use super::expressions::sign;
use super::{is_sparse, needs_exchange_loop};
use crate::Result;
use crate::glsl::dialect::function_of;
use crate::glsl::tables::features;

use crate::print::{Precedence, Syntax, Text, Update};
use crate::regions::{Case, Loop};

impl Printer<'_> {
    /// The type of a value, or of what a logical pointer points to.
    fn declared_type(&self, id: Id) -> Id {
        let is_logical =
            self.module.storage_class(id).is_some_and(|class| class != StorageClass::PhysicalStorageBuffer);
        self.module.held_type(id).filter(|_| is_logical).unwrap_or(self.module[id].ty)
    }

    /// Names and declares a parameter, a variable or a value.
    pub fn local(&mut self, id: Id) -> Result<()> {
        let ty = self.declared_type(id);
        self.at = id;
        if self.module[id].op == Op::Variable && self.module[id].flags.contains(Flags::PRECISE) {
            self.require(&features::PRECISE)?;
            self.push("precise ");
        }
        self.require_arithmetic(ty)?;
        self.names.name_local(self.module, id);
        self.declarator(id, ty)
    }

    /// Ends one statement, and starts the next.
    pub fn then(&mut self) {
        self.push(";");
        self.out.line();
    }

    fn store(&mut self, pointer: Id, value: Id) -> Result<()> {
        if self.copies_by_elements(self.module[value].ty) {
            let target = self.spelt(|printer| printer.pointer(pointer))?;
            return self.assign(&target, value);
        }
        let root = self.module.root(pointer);
        self.pointer(pointer)?;
        if let Some(scalar) = self.spellings[root].scalar {
            self.push(" = ");
            return self.converted(value, scalar, Precedence::Any);
        }
        match self.update(pointer, value) {
            Some(update) => update.write(self),
            None => {
                self.push(" = ");
                self.expression(value, Precedence::Any)
            }
        }
    }

    /// A store as `x += y`, if its operator needs neither a cast nor a helper.
    fn update(&self, pointer: Id, value: Id) -> Option<Update> {
        let update = Update::of(self.program, pointer, value)?;
        let scalar = self.scalars[self.module[value].ty]?;
        let is_plain = |operand: Id| {
            self.scalar(operand)
                .is_ok_and(|own| self.spelt_scalar(own) == self.spelt_scalar(sign(update.op).of(scalar)))
        };
        let has_operator = !self.target.is_legacy() || self.helper_of(value).is_none();
        (has_operator && self.module.args(value).chain([value]).all(is_plain)).then_some(update)
    }

    /// `target = value`, by elements if it must be.
    fn assign(&mut self, target: &str, value: Id) -> Result<()> {
        let source = self.spelt(|printer| printer.expression(value, Precedence::Any))?;
        self.copy(target, &source, self.module[value].ty)
    }

    /// Whether a value is computed by statements that set its name, and not by an expression.
    fn is_computed_by_statements(&self, id: Id) -> bool {
        let module = self.module;
        match module[id].op {
            _ if self.copies_by_elements(module[id].ty) => true,
            Op::Select => module.is_aggregate(module[id].ty),
            op => {
                is_sparse(op)
                    || needs_exchange_loop(module, id)
                    || function_of(module, id).is_some_and(|it| !it.result.is_returned())
            }
        }
    }

    fn compute_by_statements(&mut self, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        let name = self.names.get(id).to_owned();
        self.at = id;
        match self.module.view(id) {
            View::Select(Select { condition, if_true, if_false }) => {
                self.assign(&name, if_false)?;
                self.then();
                self.push("if ");
                self.enclosed(|printer| printer.expression(condition, Precedence::Any))?;
                self.push(" ");
                self.assign(&name, if_true)
            }
            View::CompositeConstruct(it) => it.parts.iter().zip(0..).try_for_each(|(part, index)| {
                if index > 0 {
                    self.then();
                }
                let suffix = self.suffix(ty, index, &index.to_string())?;
                self.assign(&[name.as_str(), &suffix].concat(), part)
            }),
            View::Atomic(atomic) => self.exchange_loop(id, atomic),
            _ if self.copies_by_elements(ty) => {
                let source = self.spelt(|printer| printer.instruction(id, Precedence::Primary))?;
                self.copy(&name, &source, ty)
            }
            _ => self.instruction(id, Precedence::Any),
        }
    }
}

impl Syntax for Printer<'_> {
    #[inline]
    fn text(&mut self) -> &mut Text {
        &mut self.out
    }

    #[inline]
    fn expression(&mut self, value: Id, least: Precedence) -> Result<()> {
        if self.program.is_inline(value) {
            let user = self.at;
            self.instruction(value, least)?;
            self.at = user;
        } else if matches!(self.module[value].op, Op::Variable) {
            self.pointer(value)?;
        } else if self.names.get(value).is_empty() {
            self.constant(value, least)?;
        } else {
            self.name(value);
        }
        Ok(())
    }

    fn perform(&mut self, id: Id) -> Result<()> {
        self.at = id;
        match self.module.view(id) {
            View::Store(Store { pointer, value, .. }) => {
                self.store_at(pointer, |printer| printer.store(pointer, value))
            }
            View::ControlBarrier(barrier) => self.control_barrier(barrier),
            View::MemoryBarrier(barrier) => self.memory_barrier(barrier),
            _ if self.is_computed_by_statements(id) => self.define(id, true),
            _ => self.instruction(id, Precedence::Any),
        }
    }

    fn define(&mut self, value: Id, is_new: bool) -> Result<()> {
        let is_long = self.is_computed_by_statements(value);
        match (is_new, is_long) {
            (true, _) => self.local(value)?,
            (false, false) => self.name(value),
            (false, true) => {}
        }
        if !is_long {
            self.push(" = ");
            return self.instruction(value, Precedence::Any);
        }
        if is_new {
            self.then();
        }
        self.compute_by_statements(value)
    }

    fn declare(&mut self, name: Id, value: Option<Id>) -> Result<()> {
        self.local(name)?;
        match value.filter(|&value| !self.module.is_undef(value)) {
            Some(value) if self.copies_by_elements(self.module[value].ty) => {
                self.then();
                let target = self.names.get(name).to_owned();
                self.assign(&target, value)
            }
            Some(value) => {
                self.push(" = ");
                self.expression(value, Precedence::Any)
            }
            None => Ok(()),
        }
    }

    fn case_labels(&mut self, selector: Id, case: &Case) -> Result<()> {
        let scalar = self.scalar(selector)?;
        for (number, &bits) in case.values.iter().enumerate() {
            self.push(if number == 0 { "case " } else { " case " });
            self.literal(Value::from_encoding(scalar, bits), Precedence::Any)?;
            self.push(":");
        }
        if case.is_default {
            self.push(if case.values.is_empty() { "default:" } else { " default:" });
        }
        Ok(())
    }

    fn before_loop(&mut self, repeated: &Loop) {
        let hint = match self.module.get(repeated.merge) {
            Some(LoopMerge { control, .. }) if control.contains(LoopControl::Unroll) => "[[unroll]] ",
            Some(LoopMerge { control, .. }) if control.contains(LoopControl::DontUnroll) => "[[dont_unroll]] ",
            _ => return,
        };
        if self.target.has(&features::LOOP_HINTS) && self.require(&features::LOOP_HINTS).is_ok() {
            self.push(hint);
        }
    }
}
