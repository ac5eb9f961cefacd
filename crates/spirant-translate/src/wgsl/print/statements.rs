//! The statements that WGSL spells in its own way.

use spirant_ir::Id;
use spirant_ir::view::Store;
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Printer;
use super::expressions::fits;
use crate::Result;
use crate::print::Precedence::{self, Any};
use crate::print::{Syntax, Text, Update};
use crate::regions::Case;
use crate::wgsl::builtins::{Builtin, Kind};

impl Syntax for Printer<'_> {
    fn text(&mut self) -> &mut Text {
        &mut self.text
    }

    fn expression(&mut self, value: Id, least: Precedence) -> Result<()> {
        self.value(value, least)
    }

    fn bracketed(
        &mut self,
        own: Precedence,
        least: Precedence,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if fits(own, least) { write(self) } else { self.enclosed(write) }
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

impl Printer<'_> {
    fn store(&mut self, Store { pointer, value, .. }: Store<'_>) -> Result<()> {
        self.check_scalar(self.module[value].ty)?;
        let update = Update::of(self.program, pointer, value);
        // `*p++` means the same, but would mislead a reader of C.
        let is_step = update.is_some_and(|update| self.module.index(update.operand) == Some(1));
        self.reference(pointer, if is_step { Precedence::Primary } else { Any })?;
        if let Some(update) = update {
            return update.write(self);
        }
        self.push(" = ");
        self.value(value, Any)
    }
}
