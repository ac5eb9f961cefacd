//! Functions and their statements, and what regions must know of how they are written.

use spirant_ir::view::{AccessChain, LoopMerge, Select, Store, Unary, View};
use spirant_ir::{Flags, Id, Module};
use spirant_numeric::Value;
use spirant_spirv::{Class, LoopControl, Op, StorageClass};

use super::Printer;
use super::intrinsics::intrinsic;
use super::memory::first_unaddressable;
use crate::hlsl::Options;
use crate::legalize::table_in;
use crate::print::{self, Precedence, Syntax, Text};
use crate::regions::{Case, Dialect, Form, Function, Loop};
use crate::{Refusal, Result};

pub fn dialect(own: &Options) -> Dialect {
    let is_dxc = own.is_dxc();
    Dialect {
        has_switch: true,
        has_fall_through: is_dxc,
        continues_in_switch: is_dxc,
        has_do_while: true,
        most_steps: usize::MAX,
        short_circuits: true,
        has_conditional: |module, ty| !module.is_aggregate(ty),
        form: if is_dxc { form } else { form_for_fxc },
    }
}

fn form_for_fxc(module: &Module, id: Id) -> Form {
    let has_free_index = |chain: AccessChain<'_>| chain.indices.iter().any(|index| !module.is_constant(index));
    let pointer = || module.args(id).next().unwrap_or_default();
    match module[id].op {
        Op::Store if first_unaddressable(module, pointer()).is_some() => Form::Statements,
        // FXC skips no operand. A call might not end, and it refuses an index that it finds to be out of range.
        Op::FunctionCall if !module[id].flags.contains(Flags::PRECISE) => Form::Eager,
        Op::Load if module.get(pointer()).is_some_and(has_free_index) => Form::Eager,
        _ => form(module, id),
    }
}

fn form(module: &Module, id: Id) -> Form {
    let ty = module[id].ty;
    let repeating_if = |repeats| if repeats { Form::Repeating } else { Form::Expression };
    match module[id].op {
        _ if module[id].flags.contains(Flags::PRECISE) => Form::Statements,
        Op::Load | Op::Store | Op::CompositeExtract | Op::FunctionCall => Form::Expression,
        Op::CopyObject => Form::Nameless,
        Op::CompositeConstruct if module[ty].op == Op::TypeArray => Form::Statements,
        Op::Select if module.is_aggregate(ty) => Form::Statements,
        Op::Bitcast if let Some(Unary { operand, .. }) = module.get(id) => {
            repeating_if(module.is_float(ty) && module.width(ty) > module.width(module[operand].ty))
        }
        Op::ImageQueryLod => Form::Repeating,
        op => match op.class() {
            Class::Atomic => Form::Statements,
            Class::Arithmetic if op != Op::Dot => Form::Expression,
            Class::Composite | Class::Bit | Class::RelationalAndLogical => Form::Expression,
            _ => repeating_if(intrinsic(module, id).is_some_and(|template| template.repeats())),
        },
    }
}

impl Printer<'_> {
    pub(super) fn function(&mut self, function: &Function) -> Result<()> {
        let module = self.module;
        let result = module[function.id].ty;
        self.function = function.id;
        self.paragraph(&[]);
        if module[result].op == Op::TypeArray {
            let name = self.names.name_global(module, function.id).to_owned();
            let alias = self.names.fresh_global(&format!("{name}_result"));
            self.push("typedef ");
            self.declarator_named(result, &alias)?;
            self.push(";");
            self.line(&[&alias]);
        } else {
            self.type_name(result)?;
        }
        self.push(" ");
        self.name(function.id);
        self.enclosed(|printer| {
            printer.list(&function.parameters, |printer, &parameter| {
                let is_written = module.storage_class(parameter).is_some_and(|it| it != StorageClass::UniformConstant);
                printer.push(if is_written { "inout " } else { "" });
                printer.local(parameter)
            })?;
            printer.stage_argument(function.id, function.parameters.is_empty(), true);
            Ok(())
        })?;
        print::block(self, &function.body)?;
        self.names.leave_function();
        Ok(())
    }

    /// Names something, and writes its type and that name.
    fn local(&mut self, id: Id) -> Result<()> {
        // Its type may get a name here, which must not be the same.
        let ty = self.module.innermost(self.module.held_type(id).unwrap_or(self.module[id].ty));
        if self.module[ty].op == Op::TypeStruct {
            self.name_struct(ty);
        }
        self.names.name_local(self.module, id);
        // FXC refuses it on `min16float`.
        let part = self.module.element_type(ty, 0).unwrap_or(ty);
        if self.module[id].flags.contains(Flags::PRECISE) && (self.own.is_dxc() || self.module.width(part) != 16) {
            self.push("precise ");
        }
        self.declarator(id)
    }

    fn next_statement(&mut self) {
        self.push(";");
        self.text.line();
    }

    /// Whether it is written as statements that assign to its name.
    fn assigns_itself(&self, id: Id) -> bool {
        let op = self.module[id].op;
        op == Op::Select && self.module.is_aggregate(self.module[id].ty) || op.class() == Class::Atomic
    }
}

impl Syntax for Printer<'_> {
    #[inline]
    fn text(&mut self) -> &mut Text {
        &mut self.text
    }

    fn expression(&mut self, value: Id, least: Precedence) -> Result<()> {
        if self.program.is_inline(value) {
            return self.compute(value, least);
        }
        if self.module.is_constant(value) || self.module.is_undef(value) {
            return self.constant(value, least);
        }
        // A uniform with a default has a name already.
        self.name(if self.is_named(value) { value } else { table_in(self.module, value).unwrap_or(value) });
        Ok(())
    }

    fn perform(&mut self, id: Id) -> Result<()> {
        match self.module[id].op {
            Op::Store if let Some(Store { pointer, value, .. }) = self.module.get(id) => self.store(id, pointer, value),
            Op::ControlBarrier | Op::MemoryBarrier => self.barrier(id),
            Op::EmitVertex | Op::EndPrimitive | Op::SetMeshOutputsEXT | Op::EmitMeshTasksEXT => {
                self.stage_operation(id)
            }
            op if op.class() == Class::Atomic && self.needs_old_value(id) => self.define(id, true),
            op if op.class() == Class::Atomic => self.atomic(id),
            // A volatile load whose value is not used.
            Op::Load | Op::ImageRead => self.define(id, true),
            _ => self.compute(id, Precedence::Any),
        }
    }

    fn define(&mut self, id: Id, is_new: bool) -> Result<()> {
        let ty = self.module[id].ty;
        if is_new {
            self.local(id)?;
            if !self.assigns_itself(id) {
                return self.initializer(id);
            }
            self.next_statement();
        }
        match self.module.view(id) {
            View::Select(Select { condition, if_true, if_false }) if self.assigns_itself(id) => {
                self.expand("if ({0}) {1} = {2}; else {1} = {3}", id, &[condition, id, if_true, if_false], "")
            }
            _ if self.assigns_itself(id) => self.atomic(id),
            View::CompositeConstruct(_) if self.module[ty].op == Op::TypeArray => {
                let parts = self.names.make_up();
                self.declarator_named(ty, &parts)?;
                self.initializer(id)?;
                self.next_statement();
                self.expand("{0} = {$}", id, &[id], &parts)
            }
            _ => {
                self.expand("{0} = ", id, &[id], "")?;
                self.compute(id, Precedence::Any)
            }
        }
    }

    /// The compilers refuse some reads of what may have no value yet, so each variable starts with one.
    fn declare(&mut self, name: Id, value: Option<Id>) -> Result<()> {
        self.local(name)?;
        let ty = self.module.held_type(name).unwrap_or(self.module[name].ty);
        if self.module[self.module.innermost(ty)].op == Op::TypeRayQueryKHR {
            return Ok(());
        }
        self.push(" = ");
        match value {
            Some(value) => self.expression(value, Precedence::Any),
            None => self.zero(ty, Precedence::Any),
        }
    }

    fn case_labels(&mut self, selector: Id, case: &Case) -> Result<()> {
        if case.is_default {
            self.push("default:");
            return Ok(());
        }
        let scalar = self.module.component_scalar(self.module[selector].ty);
        let scalar = scalar.ok_or_else(|| Refusal::new(selector, "switch on this type"))?;
        for (number, &bits) in case.values.iter().enumerate() {
            self.push(if number == 0 { "case " } else { " case " });
            self.literal(Value::from_encoding(scalar, bits), selector, Precedence::Any)?;
            self.push(":");
        }
        Ok(())
    }

    /// `[unroll]` is an order, which the compilers refuse where they cannot follow it, so that hint is dropped.
    fn before_loop(&mut self, repeated: &Loop) {
        let control = self.module.get::<LoopMerge<'_>>(repeated.merge).map(|merge| merge.control);
        if control.is_some_and(|control| control.contains(LoopControl::DontUnroll)) {
            self.push("[loop] ");
        }
    }
}
