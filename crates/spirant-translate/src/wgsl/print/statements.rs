//! The statements that WGSL spells in its own way.

use spirant_ir::view::{AccessChain, Binary, Load, Store};
use spirant_ir::{Id, Module};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Printer;
use crate::Result;
use crate::print::Precedence::{self, Any};
use crate::print::{Syntax, Text};
use crate::regions::Case;
use crate::wgsl::builtins::{Builtin, Kind};

impl Syntax for Printer<'_> {
    fn text(&mut self) -> &mut Text {
        &mut self.text
    }

    fn expression(&mut self, value: Id, least: Precedence) -> Result<()> {
        self.value(value, least)
    }

    fn perform(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        self.at = id;
        if let Some(store) = module.get(id) {
            return self.store(store);
        }
        if matches!(module[id].op, Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation) {
            self.push("discard");
            return Ok(());
        }
        let is_call = module[id].op == Op::FunctionCall
            || Builtin::of(module, id)
                .is_some_and(|it| matches!(it.kind(), Kind::Atomic | Kind::Barrier | Kind::Write));
        self.push(if is_call { "" } else { "_ = " });
        self.instruction(id, Any)
    }

    fn define(&mut self, value: Id, is_new: bool) -> Result<()> {
        if is_new {
            self.push("let ");
            self.names.name_local(self.module, value);
        }
        self.name(value);
        self.push(" = ");
        self.instruction(value, Any)
    }

    fn declare(&mut self, name: Id, value: Option<Id>) -> Result<()> {
        if Some(name) == self.lowered.interface.output {
            self.text.push(&format!("var {}: {}", self.names.get(name), self.output_type));
            return Ok(());
        }
        let is_fixed = value.is_some() && self.lowered.writes.is_fixed(self.module, name);
        self.push(if is_fixed { "let " } else { "var " });
        self.text.push(self.names.name_local(self.module, name));
        let Some(value) = value else {
            self.push(": ");
            return self.type_of(name);
        };
        self.push(" = ");
        self.value(value, Any)
    }

    fn case_labels(&mut self, selector: Id, case: &Case) -> Result<()> {
        // The default takes any other value too.
        if case.is_default {
            self.push("default:");
            return Ok(());
        }
        let scalar = self.module.scalar(self.module[selector].ty).unwrap_or(Scalar::I32);
        self.push("case ");
        self.list(&case.values, |printer, &bits| {
            printer.number(Value::integer(scalar, bits), Any);
            Ok(())
        })?;
        self.push(":");
        Ok(())
    }
}

fn is_same_pointer(module: &Module, one: Id, other: Id) -> bool {
    one == other || module.get::<AccessChain<'_>>(one).is_some() && module.is_same(other, &module.draft_of(one))
}

impl Printer<'_> {
    fn store(&mut self, Store { pointer, value, .. }: Store<'_>) -> Result<()> {
        let Some((spelling, operand)) = self.update(pointer, value) else {
            self.reference(pointer, Any)?;
            self.push(" = ");
            return self.value(value, Any);
        };
        self.check_scalar(self.module[value].ty)?;
        let is_one = self.module.number(operand).is_some_and(|it| it.scalar().is_integer() && it.as_u64() == 1);
        if is_one && matches!(spelling, " + " | " - ") && !self.module.is_vector(self.module[value].ty) {
            self.reference(pointer, Precedence::Primary)?;
            self.push(if spelling == " + " { "++" } else { "--" });
            return Ok(());
        }
        self.reference(pointer, Any)?;
        self.push(spelling.trim_end());
        self.push("= ");
        self.value(operand, Any)
    }

    /// The operator and its right operand, if a value is made from what it is about to replace.
    fn update(&self, pointer: Id, value: Id) -> Option<(&'static str, Id)> {
        let module = self.module;
        let Binary { left, right, .. } = module.get(value).filter(|_| self.program.is_inline(value))?;
        let old: Load<'_> = module.get(left).filter(|_| self.program.is_inline(left))?;
        let (spelling, own) = self.operator(value)?;
        let can_assign = !matches!(
            own,
            Precedence::LogicalAnd | Precedence::LogicalOr | Precedence::Equality | Precedence::Relational
        );
        (can_assign && is_same_pointer(module, old.pointer, pointer)).then_some((spelling, right))
    }
}
