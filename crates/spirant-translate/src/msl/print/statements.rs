//! Statements, and functions other than the entry point.

use spirant_ir::view::{ControlBarrier, MemoryBarrier, View};
use spirant_ir::{Id, Module};
use spirant_numeric::Value;
use spirant_spirv::{Op, StorageClass};

use super::Printer;
use crate::Result;
use crate::print::{self, Precedence, Syntax, Text};
use crate::regions::{Block, Case, Function, Statement};

/// After `discard_fragment` a thread may go on as a helper, and so must not stay in a loop that only `OpKill` ends.
pub(super) fn leave_after_discards(module: &mut Module, function: &mut Function) {
    fn visit(module: &mut Module, block: &mut Block, result: Id, is_in_loop: bool) {
        for statement in &mut *block {
            let is_in_loop = is_in_loop || matches!(statement, Statement::Loop(_));
            statement.blocks_mut().for_each(|inner| visit(module, inner, result, is_in_loop));
        }
        if let Some(&Statement::Do(last)) = block.last().filter(|_| is_in_loop)
            && matches!(module[last].op, Op::Kill | Op::TerminateInvocation)
        {
            block.push(Statement::Return((!module.is_void(result)).then(|| module.undef(result))));
        }
    }
    visit(module, &mut function.body, module[function.id].ty, false);
}

impl Printer<'_> {
    pub fn function(&mut self, function: &Function) -> Result<()> {
        self.name_at_top(function.id, "");
        self.text.blank_line();
        self.text.line();
        self.push("static inline ");
        self.write_type(self.module[function.id].ty, function.id)?;
        self.push(" ");
        self.name(function.id);
        let own = function.parameters.iter().map(|&id| self.capture(|printer| printer.parameter(id)));
        let mut parameters = own.collect::<Result<Vec<_>>>()?;
        parameters.extend(self.frame.hand_to(function.id, self.plan.reach.of(function.id)));
        self.parameter_list(&parameters);
        print::block(self, &function.body)?;
        self.names.leave_function();
        Ok(())
    }

    /// A long one has a line for each parameter.
    pub fn parameter_list(&mut self, parameters: &[String]) {
        const LONGEST: usize = 72;
        let is_long =
            parameters.len() > 1 && parameters.iter().map(|it| it.len() + ", ".len()).sum::<usize>() > LONGEST;
        let [open, comma, close] = if is_long { ["(\n    ", ",\n    ", "\n)"] } else { ["(", ", ", ")"] };
        [open, &parameters.join(comma), close].into_iter().for_each(|part| self.push(part));
    }

    fn parameter(&mut self, id: Id) -> Result<()> {
        let held = self.module.held_type(id).unwrap_or(self.module[id].ty);
        match self.module.storage_class(id) {
            None | Some(StorageClass::UniformConstant) if self.module.is_handle(held) => {
                let ty = self.handle_type(id, held)?;
                self.push(&ty);
            }
            Some(StorageClass::PhysicalStorageBuffer) => self.write_type(self.module[id].ty, id)?,
            None | Some(StorageClass::UniformConstant) => self.write_type(held, id)?,
            Some(_) => {
                let ty = self.type_name(held, id)?;
                self.push(&super::entry::reference(self.space(id), &ty));
            }
        }
        self.new_local(id);
        Ok(())
    }

    fn new_local(&mut self, id: Id) {
        self.push(" ");
        self.text.push(self.names.name_local(self.module, id));
    }
}

impl Syntax for Printer<'_> {
    fn text(&mut self) -> &mut Text {
        &mut self.text
    }

    #[inline]
    fn expression(&mut self, value: Id, least: Precedence) -> Result<()> {
        if self.program.is_inline(value) {
            return self.compute(value, least);
        }
        let is_negative =
            least == Precedence::Primary && self.module.number(value).is_some_and(|it| it.as_f64().is_sign_negative());
        self.bracketed(if is_negative { Precedence::Prefix } else { Precedence::Primary }, least, |printer| {
            printer.atom(value)
        })
    }

    fn perform(&mut self, id: Id) -> Result<()> {
        match self.module.view(id) {
            View::Store(store) => return self.store(id, store),
            View::ControlBarrier(ControlBarrier { execution, semantics, .. }) => self.barrier(execution, semantics),
            View::MemoryBarrier(MemoryBarrier { memory, semantics }) => self.barrier(memory, semantics),
            View::Load(_) => return self.enclose("(void)", "", |printer| printer.compute(id, Precedence::Prefix)),
            _ if self.module[id].op == Op::EmitMeshTasksEXT => return self.emit_mesh_tasks(id),
            _ if self.entry_statement(id) => {}
            _ => return self.compute(id, Precedence::Any),
        }
        Ok(())
    }

    fn define(&mut self, value: Id, is_new: bool) -> Result<()> {
        if is_new {
            self.write_type(self.module[value].ty, value)?;
            self.new_local(value);
        } else {
            self.name(value);
        }
        self.push(" = ");
        self.compute(value, Precedence::Any)
    }

    fn declare(&mut self, name: Id, value: Option<Id>) -> Result<()> {
        let held = self.module.held_type(name).filter(|_| self.module[name].op == Op::Variable);
        self.write_type(held.unwrap_or(self.module[name].ty), name)?;
        self.new_local(name);
        value.map_or(Ok(()), |value| self.enclose(" = ", "", |printer| printer.value(value)))
    }

    fn case_labels(&mut self, selector: Id, case: &Case) -> Result<()> {
        let scalar = self.shape(selector)?.scalar;
        for (number, &bits) in case.values.iter().enumerate() {
            self.push(if number == 0 { "case " } else { " case " });
            self.number(Value::from_encoding(scalar, bits));
            self.push(":");
        }
        if case.is_default {
            self.push(if case.values.is_empty() { "default:" } else { " default:" });
        }
        Ok(())
    }
}
