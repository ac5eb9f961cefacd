//! Specialization constants, which in OpenGL are macros.

use spirant_ir::{Id, Section};
use spirant_numeric::Scalar;
use spirant_spirv::{BuiltIn, Op};

use super::Printer;
use crate::Result;
use crate::print::Precedence;

/// In OpenGL a host specializes a constant by defining this, with the constant's id after it. Engines know it so.
pub(super) const SPECIALIZING_MACRO: &str = "SPIRV_CROSS_CONSTANT_ID_";

impl Printer<'_> {
    /// Declares those that have an id, and the expressions of them that are used.
    pub fn specialization_constants(&mut self) -> Result<()> {
        let module = self.module;
        let sizes = self.facts.legal.workgroup_size;
        let mut expressions = self.facts.legal.specialized.iter().peekable();
        for &id in module.section(Section::Globals).iter().filter(|&&id| !module.is_constant(id)) {
            self.at = id;
            let is_expression = expressions.next_if_eq(&&id).is_some();
            let axis = sizes
                .iter()
                .position(|&size| size == id)
                .filter(|_| self.target.is_vulkan || module.name_of(id).is_none());
            match module[id].op {
                Op::SpecConstantComposite
                    if module.built_in(id) == Some(BuiltIn::WorkgroupSize) && self.scalar(id)? == Scalar::U32 =>
                {
                    self.names.set(id, "gl_WorkGroupSize");
                }
                Op::SpecConstant
                    if let Some(axis) = axis
                        && self.scalar(id)? == Scalar::U32 =>
                {
                    self.names.set(id, ["gl_WorkGroupSize.x", "gl_WorkGroupSize.y", "gl_WorkGroupSize.z"][axis]);
                }
                _ if !self.names.get(id).is_empty() => {}
                Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => self.specialization_constant(id)?,
                _ if is_expression && self.facts.survey.uses[id] > 0 => {
                    self.named_constant(id, |_| Ok(()), |printer| printer.instruction(id, Precedence::Any))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn specialization_constant(&mut self, id: Id) -> Result<()> {
        let default = |printer: &mut Self| printer.numeric_constant(id, None, Precedence::Any);
        let number = self.module.spec_id(id);
        let first =
            number.map(|number| *self.preamble.specialized.entry(number).or_insert(id)).filter(|&first| first != id);
        if let Some(first) = first {
            return self.twin(id, first);
        }
        match number {
            Some(number) if self.target.is_vulkan => {
                let layout = |printer: &mut Self| printer.put(&format!("layout(constant_id = {number}) "));
                self.named_constant(id, layout, default)
            }
            Some(number) => {
                let name = format!("{SPECIALIZING_MACRO}{number}");
                let before = |printer: &mut Self| printer.default_of_macro(id, number).map(|()| printer.out.line());
                self.named_constant(id, before, |printer| {
                    let own = printer.spelt(|printer| printer.type_name(printer.module[id].ty))?;
                    // The first constant with this id has chosen the type of the default.
                    let is_alike = printer.preamble.known.get(&name) == Some(&own);
                    printer.put(&if is_alike { name.clone() } else { format!("{own}({name})") })
                })
            }
            None => self.named_constant(id, |_| Ok(()), default),
        }
    }

    pub fn default_of_macro(&mut self, id: Id, number: u32) -> Result<()> {
        let name = format!("{SPECIALIZING_MACRO}{number}");
        if self.names.reserve(&name) {
            self.line(&format!("#ifndef {name}"));
            self.line(&format!("#define {name} "));
            self.numeric_constant(id, None, Precedence::Any)?;
            self.line("#endif");
            let own = self.spelt(|printer| printer.type_name(printer.module[id].ty))?;
            self.preamble.known.insert(name, own);
        }
        Ok(())
    }

    /// GLSL takes each id once, so a second constant with it is a copy of the first.
    fn twin(&mut self, id: Id, first: Id) -> Result<()> {
        let ty = self.module[id].ty;
        if ty != self.module[first].ty && !(self.scalar(id)?.is_integer() && self.scalar(first)?.is_integer()) {
            return self.refuse("two specialization constants with one id, unless their types agree");
        }
        self.named_constant(id, |_| Ok(()), |printer| printer.converted(first, printer.scalar(id)?, Precedence::Any))
    }
}
