//! The entry point, its parameters, and the struct that it returns.

use std::fmt::Write;

use spirant_ir::Id;
use spirant_spirv::{BuiltIn, ExecutionModel, Op};

use super::Printer;
use crate::Result;
use crate::interface::Qualifiers;
use crate::names::Taken;
use crate::print::{self, Syntax};
use crate::regions::Function;
use crate::wgsl::passes::{Attachment, Slot};

/// What follows the kind of interpolation, by the first qualifier that a varying has.
const SAMPLINGS: [(Qualifiers, &str); 3] =
    [(Qualifiers::SAMPLE, ", sample"), (Qualifiers::CENTROID, ", centroid"), (Qualifiers::NO_PERSPECTIVE, "")];

impl Printer<'_> {
    /// Each output is named as a member of one variable.
    pub(super) fn output_struct(&mut self) -> Result<()> {
        let interface = &self.lowered.interface;
        let Some(output) = interface.output else { return Ok(()) };
        let whole = self.names.name_global_after(output, "output").to_owned();
        self.output_type = self.names.fresh_global("Output");
        _ = write!(self.text, "struct {}", self.output_type);
        self.text.open();
        let mut taken = Taken::new();
        for (index, slot) in interface.slots.iter().filter(|slot| !slot.is_input).enumerate() {
            let member = self.structs.namer.member(&slot.name, index, &mut taken);
            self.names.set(slot.variable, &format!("{whole}.{member}"));
            self.text.line();
            self.attributes(slot)?;
            _ = write!(self.text, "{member}: ");
            self.type_of(slot.variable)?;
            self.push(",");
        }
        self.text.close();
        if interface.shares_output {
            self.paragraph();
            _ = write!(self.text, "var<private> {whole}: {};", self.output_type);
        }
        Ok(())
    }

    pub(super) fn entry_point(&mut self, function: &Function) -> Result<()> {
        let interface = &self.lowered.interface;
        self.stage()?;
        self.text.line();
        self.push("fn ");
        self.name(function.id);
        self.push("(");
        let inputs = interface.slots.iter().filter(|slot| slot.is_input);
        let count = inputs.clone().count();
        self.check_parameters(count)?;
        let is_listed = count > 1;
        for slot in inputs {
            self.push(if is_listed { "\n    " } else { "" });
            self.attributes(slot)?;
            let suffix = if slot.is_copied { "_in" } else { "" };
            self.names.name_global_after(slot.variable, &[&slot.name, suffix].concat());
            self.typed_name("", slot.variable)?;
            self.push(if is_listed { "," } else { "" });
        }
        self.push(if is_listed { "\n)" } else { ")" });
        if interface.output.is_some() {
            _ = write!(self.text, " -> {}", self.output_type);
        }
        print::block(self, &function.body)
    }

    fn stage(&mut self) -> Result<()> {
        match self.entry.stage {
            ExecutionModel::Vertex => self.push("@vertex"),
            ExecutionModel::Fragment => self.push("@fragment"),
            _ => {
                let sizes = self.lowered.workgroup_size;
                let stated = sizes.iter().rposition(|&size| self.module.index(size) != Some(1)).unwrap_or(0);
                self.push("@compute @workgroup_size(");
                self.list(&sizes[..=stated], |printer, &size| printer.side_of_workgroup(size))?;
                self.push(")");
            }
        }
        Ok(())
    }

    /// All three must have one type.
    fn side_of_workgroup(&mut self, size: Id) -> Result<()> {
        let is_signed = self.module.scalar(self.module[size].ty).is_some_and(|scalar| scalar.is_signed());
        match self.module.index(size) {
            Some(0) => return Err(self.refusal("empty workgroups")),
            None if is_signed => {
                self.push("u32(");
                self.count(size)?;
                self.push(")");
            }
            _ => self.count(size)?,
        }
        Ok(())
    }

    fn attributes(&mut self, slot: &Slot) -> Result<()> {
        self.at = slot.variable;
        match slot.attachment {
            Attachment::BuiltIn(row) => {
                row.extension.into_iter().for_each(|extension| self.enable(extension));
                _ = write!(self.text, "@builtin({}) ", row.name);
                if row.built_in == BuiltIn::Position && slot.qualifiers.contains(Qualifiers::INVARIANT) {
                    self.push("@invariant ");
                }
            }
            Attachment::Location(location, index) => {
                _ = write!(self.text, "@location({location}) ");
                if slot.is_input == (self.entry.stage == ExecutionModel::Fragment) {
                    self.interpolation(slot);
                } else if !slot.is_input && self.blends_two_sources()? {
                    self.enable("dual_source_blending");
                    _ = write!(self.text, "@blend_src({index}) ");
                }
            }
        }
        Ok(())
    }

    /// WGSL, "Input-output Locations".
    fn blends_two_sources(&self) -> Result<bool> {
        let colors = self.lowered.interface.slots.iter().filter_map(|slot| match slot.attachment {
            Attachment::Location(location, index) if !slot.is_input => {
                Some((location, index, self.module[slot.variable].ty))
            }
            _ => None,
        });
        match colors.collect::<Vec<_>>()[..] {
            [(0, 0, one), (0, 1, other)] | [(0, 1, one), (0, 0, other)] if one == other => Ok(true),
            ref colors if colors.iter().all(|color| color.1 == 0) => Ok(false),
            _ => Err(self.refusal("blending of other sources than two of one type at location 0")),
        }
    }

    fn interpolation(&mut self, slot: &Slot) {
        let ty = self.module.held_type(slot.variable).unwrap_or_default();
        let has = |qualifier| slot.qualifiers.contains(qualifier);
        let kind = if has(Qualifiers::NO_PERSPECTIVE) { "linear" } else { "perspective" };
        let sampling = SAMPLINGS.iter().find(|row| has(row.0)).map(|row| row.1);
        let is_flat = has(Qualifiers::FLAT) || self.module[self.module.component_type(ty)].op == Op::TypeInt;
        let Some(arguments) = (if is_flat { Some(["flat", ""]) } else { sampling.map(|sampling| [kind, sampling]) })
        else {
            return;
        };
        _ = write!(self.text, "@interpolate({}) ", arguments.concat());
    }
}
