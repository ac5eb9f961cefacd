//! The declarations of types, constants, and the variables that the host does not supply.

use spirant_ir::view::Variable;
use spirant_ir::{Id, Module, Section, Table};
use spirant_spirv::{Capability, Class, ExecutionModel, Op, StorageClass};

use super::Printer;
use super::constants::value_of;
use crate::hlsl::facts::has_workgroup;
use crate::legalize::{needs_other_signs, table_in};
use crate::print::{Precedence, Syntax, Text};
use crate::{Refusal, Result};

/// What a host defines to specialize a constant, before its number.
const MACRO: &str = "SPIRV_CROSS_CONSTANT_ID_";

/// The specialization constants that have the id of another. Each keeps its own default, so it has a macro of its own.
pub fn sharing_ids(module: &Module) -> Table<bool> {
    let mut firsts = hashbrown::HashMap::new();
    let mut shares_id = Table::new(module);
    for id in module.globals_with(|op| matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse)) {
        if let Some(first) = module.spec_id(id).and_then(|number| firsts.insert(number, id)) {
            shares_id[first] = true;
            shares_id[id] = true;
        }
    }
    shares_id
}

impl Printer<'_> {
    /// They come before locals, so that it is a local that gives way.
    pub(super) fn name_variables(&mut self) {
        for &(variable, call) in &self.plan.interface.calls {
            self.names.set(variable, call);
        }
        for variable in self.module.variables() {
            if self.plan.is_used[variable] && !self.is_named(variable) && table_in(self.module, variable).is_none() {
                self.names.name_global(self.module, variable);
            }
        }
    }

    pub(super) fn variables(&mut self) -> Result<()> {
        let mut is_elsewhere = Table::<bool>::new(self.module);
        self.plan.bindings.iter().for_each(|binding| is_elsewhere[binding.variable()] = true);
        self.plan.interface.calls.iter().for_each(|&(variable, _)| is_elsewhere[variable] = true);
        self.text.blank_line();
        for variable in self.module.variables() {
            let Some(Variable { class, initializer }) = self.module.get(variable) else { continue };
            let is_shared = match class {
                _ if !self.is_named(variable) || is_elsewhere[variable] => continue,
                StorageClass::Uniform | StorageClass::PushConstant | StorageClass::TaskPayloadWorkgroupEXT => continue,
                StorageClass::Workgroup if self.module.has_capability(Capability::WorkgroupMemoryExplicitLayoutKHR) => {
                    return Err(Refusal::new(variable, "shared memory with an explicit layout"));
                }
                StorageClass::Workgroup if has_workgroup(self.entry.stage) => true,
                StorageClass::Output => self.entry.stage == ExecutionModel::MeshEXT,
                StorageClass::Input | StorageClass::Private => false,
                other => return Err(Refusal::new(variable, format!("storage class {other:?} in this stage"))),
            };
            self.line(&[if is_shared { "groupshared " } else { "static " }]);
            self.declarator(variable)?;
            if let Some(value) = initializer.filter(|_| !is_shared) {
                self.push(" = ");
                self.expression(value, Precedence::Any)?;
            }
            self.push(";");
        }
        Ok(())
    }

    /// They are written from the last to the first, since each may give names to those before it.
    pub(super) fn types_and_constants(&mut self) -> Result<Text> {
        let mut declarations = Vec::new();
        for &id in self.module.section(Section::Globals).iter().rev() {
            if self.is_named(id) && self.module[id].op != Op::Variable {
                declarations.push(self.aside(|printer| printer.declaration(id))?);
            }
        }
        let mut text = Text::default();
        declarations.iter().rev().for_each(|declaration| text.append(declaration));
        Ok(text)
    }

    fn declaration(&mut self, id: Id) -> Result<()> {
        let op = self.module[id].op;
        if op.class() == Class::TypeDeclaration {
            return self.struct_declaration(id);
        }
        if needs_other_signs(self.module, id) {
            return Err(Refusal::new(id, format!("Op{op:?} on constants of the other signedness")));
        }
        let is_specializable = matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
        let default = value_of(self.module, id).filter(|_| is_specializable);
        let name = self.macro_of(id);
        if let Some((name, default)) = name.as_ref().zip(default) {
            match self.module.spec_id(id).filter(|_| self.shares_id[id]) {
                Some(number) => {
                    self.line(&[&format!("#ifdef {MACRO}{number}")]);
                    self.line(&[&format!("#define {name} {MACRO}{number}")]);
                    self.line(&["#else"]);
                }
                None => self.line(&["#ifndef ", name]),
            }
            self.line(&["#define ", name, " "]);
            self.literal(default, id, Precedence::Any)?;
            self.line(&["#endif"]);
        }
        self.line(&["static const "]);
        self.declarator(id)?;
        match (name, default) {
            (Some(name), _) => [" = ", &name].into_iter().for_each(|piece| self.push(piece)),
            (None, Some(default)) => {
                self.push(" = ");
                self.literal(default, id, Precedence::Any)?;
            }
            (None, None) => self.initializer(id)?,
        }
        self.push(";");
        Ok(())
    }

    pub(super) fn macro_of(&self, id: Id) -> Option<String> {
        let number = self.module.spec_id(id)?;
        Some(if self.shares_id[id] {
            format!("{MACRO}{number}_{}", self.names.get(id))
        } else {
            format!("{MACRO}{number}")
        })
    }
}
