//! The declarations of resources.

use std::fmt::Write;

use spirant_ir::Id;
use spirant_ir::view::Variable;
use spirant_spirv::Decoration;

use super::Printer;
use crate::hlsl::RegisterKind;
use crate::hlsl::bindings::{Binding, Declared};
use crate::print::{Precedence, Syntax};
use crate::{Origin, Refusal, Resource, ResourceKind, Result};

impl Printer<'_> {
    /// They are named first, since hosts may find them by name. There is a resource for each binding.
    pub(super) fn name_bindings(&mut self) -> Vec<Resource> {
        let bindings = &self.plan.bindings;
        let resource =
            |it: &Binding| Resource { name: String::new(), origin: it.origin, kind: it.kind, place: it.place };
        let mut resources: Vec<Resource> = bindings.iter().map(resource).collect();
        let mut order: Vec<usize> = (0..bindings.len()).collect();
        order.sort_by_key(|&number| bindings[number].origin != Origin::Named);
        let is_kept: Vec<bool> = bindings.iter().map(|binding| self.keep_odd_name(binding)).collect();
        for number in order {
            resources[number].name = match &bindings[number].declared {
                Declared::Variable(variable) if is_kept[number] => self.names.get(*variable).into(),
                Declared::Variable(variable) => self.names.name_global(self.module, *variable).into(),
                Declared::Block { name, members } => {
                    let name = self.names.fresh_global(name);
                    members.iter().for_each(|&(member, _)| _ = self.names.name_global(self.module, member));
                    name
                }
            };
        }
        resources
    }

    /// Lets a resource keep a name that SPIRV-Cross gives, in a form that the namer avoids: `_12`, or `__Tex_sampler`.
    fn keep_odd_name(&mut self, binding: &Binding) -> bool {
        let Declared::Variable(variable) = binding.declared else { return false };
        let name = self.module.stated_name(variable);
        let is_word = name.len() < 256 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_number = name.strip_prefix('_').is_some_and(|digits| digits.parse::<u16>().is_ok());
        let is_odd = is_number || name.starts_with("__") && name.ends_with("_sampler");
        let is_kept = is_word && is_odd && self.names.reserve(&name);
        if is_kept {
            self.names.set(variable, &name);
        }
        is_kept
    }

    pub(super) fn bindings(&mut self, resources: &[Resource]) -> Result<()> {
        for (binding, resource) in self.plan.bindings.iter().zip(resources) {
            let declaration = self.aside(|printer| match &binding.declared {
                Declared::Variable(variable) => printer.resource(binding, *variable),
                Declared::Block { members, .. } => printer.cbuffer(binding, &resource.name, members),
            });
            match declaration {
                Ok(text) if matches!(binding.declared, Declared::Block { .. }) => {
                    self.text.append(&text);
                    self.text.blank_line();
                }
                Ok(text) => self.line(&[text.finish().trim_end()]),
                Err(refusal) if binding.is_used => return Err(refusal),
                // It may be of a type that HLSL lacks, and yet do no harm.
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn cbuffer(&mut self, binding: &Binding, name: &str, members: &[(Id, u32)]) -> Result<()> {
        self.line(&["cbuffer ", name]);
        self.register(binding);
        self.text.open();
        for &(member, offset) in members {
            self.text.line();
            let is_row_major = self.module.has_decoration(member, Decoration::RowMajor);
            self.matrix_order(self.module.innermost_held(member), is_row_major);
            self.declarator(member)?;
            let component = ["", ".y", ".z", ".w"][offset as usize / 4 % 4];
            _ = write!(self.text, " : packoffset(c{}{component});", offset / 16);
        }
        self.text.close();
        self.push(";");
        Ok(())
    }

    fn resource(&mut self, binding: &Binding, variable: Id) -> Result<()> {
        let held = self.module.held_type(variable).unwrap_or_default();
        match binding.register {
            Some(RegisterKind::ConstantBuffer) => {
                self.require(51, variable, "arrays of constant buffers")?;
                self.push("ConstantBuffer<");
                self.type_name(held)?;
                self.push("> ");
                self.name(variable);
                self.lengths(held)?;
            }
            Some(RegisterKind::UnorderedAccess) if self.module.has_decoration(variable, Decoration::Coherent) => {
                self.push("globallycoherent ");
                self.declarator(variable)?;
            }
            _ if binding.kind == ResourceKind::Uniform => {
                if !self.module.is_plain(held) {
                    return Err(Refusal::new(variable, "resources within structs"));
                }
                self.push("uniform ");
                self.matrix_order(held, false);
                self.declarator(variable)?;
                if let Some(Variable { initializer: Some(value), .. }) = self.module.get(variable) {
                    self.push(" = ");
                    self.expression(value, Precedence::Any)?;
                }
            }
            _ => self.declarator(variable)?,
        }
        self.register(binding);
        self.push(";");
        Ok(())
    }

    fn register(&mut self, binding: &Binding) {
        let Some((kind, place)) = binding.register.zip(binding.place) else { return };
        _ = write!(self.text, " : register({}{}", kind.letter(), place.binding);
        if self.own.shader_model > 50 {
            _ = write!(self.text, ", space{}", place.group);
        }
        self.push(")");
    }
}
