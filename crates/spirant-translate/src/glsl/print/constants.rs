//! Literals and composite constants.

use std::fmt::Write;

use spirant_ir::view::{Constant, SpecConstant};
use spirant_ir::{Id, Type};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::{Class, Op};

use super::Printer;
use crate::Result;
use crate::glsl::tables::features;
use crate::print::{Precedence, Syntax};

impl Printer<'_> {
    /// The value of a scalar constant, or the default of a specialization constant.
    fn number(&self, id: Id) -> Option<Value> {
        let scalar = self.scalars[self.module[id].ty]?;
        let bits = match self.module[id].op {
            _ if let Some(Constant { bits }) = self.module.get(id) => bits.as_u64(),
            _ if let Some(SpecConstant { default }) = self.module.get(id) => default.as_u64(),
            op => matches!(op, Op::ConstantTrue | Op::SpecConstantTrue).into(),
        };
        Some(Value::from_encoding(scalar, bits))
    }

    pub fn is_constant_expression(&self, id: Id) -> bool {
        self.module[id].op.class() == Class::ConstantCreation || self.facts.legal.specialized.contains(&id)
    }

    pub fn literal(&mut self, value: Value, least: Precedence) -> Result<()> {
        let scalar = self.spelt_scalar(value.scalar());
        let value = if scalar == value.scalar() { value } else { value.convert(scalar) };
        self.require_scalar(scalar, true)?;
        if scalar.is_float() && !value.as_f64().is_finite() {
            return self.non_finite(value, least);
        }
        let is_negative = if scalar.is_float() {
            value.as_f64().is_sign_negative()
        } else {
            scalar.is_signed() && value.as_i64() < 0
        };
        self.bracketed(if is_negative { Precedence::Prefix } else { Precedence::Primary }, least, |printer| {
            match scalar {
                Scalar::Bool => printer.push(if value.as_bool() { "true" } else { "false" }),
                Scalar::I32 if value.as_i64() == i32::MIN.into() => printer.push("(-2147483647 - 1)"),
                Scalar::I64 if value.as_i64() == i64::MIN => printer.push("(-9223372036854775807l - 1l)"),
                Scalar::I32 | Scalar::I64 => printer.out.integer(value.as_i64()),
                Scalar::U32 | Scalar::U64 if value.as_u64() < 1 << 20 => printer.out.integer(value.as_u64()),
                Scalar::U32 | Scalar::U64 => _ = write!(printer.out, "{:#x}", value.as_u64()),
                _ if scalar.is_float() => printer.out.float(value),
                _ => {
                    printer.vector_name(scalar, 1)?;
                    _ = write!(printer.out, "({})", value.as_i64());
                }
            }
            printer.push(match scalar {
                Scalar::U32 => "u",
                Scalar::I64 if value.as_i64() != i64::MIN => "l",
                Scalar::U64 => "ul",
                Scalar::F16 => "hf",
                Scalar::F64 => "lf",
                _ => "",
            });
            Ok(())
        })
    }

    fn non_finite(&mut self, value: Value, least: Precedence) -> Result<()> {
        let number = value.as_f64();
        if value.scalar() != Scalar::F32 {
            self.vector_name(value.scalar(), 1)?;
            return self.enclosed(|printer| printer.non_finite(Value::float(Scalar::F32, number), Precedence::Any));
        }
        if self.target.has_core(&features::BIT_CASTS) {
            _ = write!(self.out, "uintBitsToFloat({:#x}u)", value.encoding());
            return Ok(());
        }
        let quotient = if number.is_nan() {
            "0.0 / 0.0"
        } else if number < 0.0 {
            "-1.0 / 0.0"
        } else {
            "1.0 / 0.0"
        };
        self.bracketed(Precedence::Multiplicative, least, |printer| printer.put(quotient))
    }

    /// A constant or an undefined value that has no name yet.
    pub fn constant(&mut self, id: Id, least: Precedence) -> Result<()> {
        let ty = self.module[id].ty;
        if self.scalars[ty].is_some() {
            self.numeric_constant(id, None, least)
        } else if self.module.is_undef(id) || self.module.is_aggregate(ty) && self.facts.survey.uses[id] > 1 {
            self.shared_constant(id)
        } else {
            self.composite(id)
        }
    }

    /// The name of a constant, which is declared once. An undefined value is a variable that is never set.
    pub fn shared_constant(&mut self, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        if self.names.get(id).is_empty() && self.module.is_undef(id) {
            self.names.name_global(self.module, id);
            self.require_arithmetic(ty)?;
            self.define_first(|printer| printer.declarator(id, ty).and_then(|()| printer.put(";")))?;
        } else if self.names.get(id).is_empty() {
            self.named_constant(id, |_| Ok(()), |printer| printer.composite(id))?;
        }
        self.name(id);
        Ok(())
    }

    /// A scalar, a vector or a matrix, made of `wanted` if that is given.
    pub fn numeric_constant(&mut self, id: Id, wanted: Option<Scalar>, least: Precedence) -> Result<()> {
        let ty = self.module[id].ty;
        let scalar = wanted.map_or_else(|| self.scalar(id), Ok)?;
        let parts = || self.module.args(id);
        match self.module.ty(ty) {
            Type::Matrix { .. } => self.composite(id),
            Type::Vector { count, .. } => {
                let operands = self.module.operands(id);
                let is_uniform = operands.iter().all(|part| *part == operands[0]);
                let listed = parts().take(if is_uniform { 1 } else { usize::MAX });
                self.vector_name(scalar, count)?;
                if parts().next().is_none() {
                    return self.enclosed(|printer| printer.literal(Value::zero(scalar), Precedence::Any));
                }
                self.arguments(listed, |printer, part| printer.converted(part, scalar, Precedence::Any))
            }
            _ => {
                let value = self.number(id).unwrap_or(Value::zero(scalar));
                self.literal(if value.scalar() == scalar { value } else { value.convert(scalar) }, least)
            }
        }
    }

    fn composite(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        match module[id].op {
            Op::ConstantNull | Op::Undef => self.zero(ty),
            Op::ConstantComposite | Op::SpecConstantComposite => self.constructor(ty, module.args(id)),
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                let count = self.listed_length(ty)?;
                self.constructor(ty, module.args(id).flat_map(|part| std::iter::repeat_n(part, count as usize)))
            }
            op => self.refuse(format!("counterpart of Op{op:?}")),
        }
    }

    fn listed_length(&self, ty: Id) -> Result<u32> {
        let count = self.module.element_count(ty).filter(|&count| count <= 1 << 20);
        count.map_or_else(|| self.refuse("constants whose length is not fixed"), Ok)
    }

    fn zero(&mut self, ty: Id) -> Result<()> {
        if let Some(scalar) = self.scalars[ty] {
            let literal = |printer: &mut Self| printer.literal(Value::zero(scalar), Precedence::Any);
            if self.module.element_count(ty).is_none() {
                return literal(self);
            }
            self.type_name(ty)?;
            return self.enclosed(literal);
        }
        self.type_name(ty)?;
        if self.module[ty].op == Op::TypePointer {
            self.require(&features::REFERENCE_VECTORS)?;
            return self.put("(uvec2(0u))");
        }
        match self.listed_length(ty)? {
            0 => self.put("(false)"),
            count => self.arguments(0..count, |printer, index| {
                let part = printer.module.element_type(ty, index).unwrap_or_default();
                printer.as_element(ty, |printer| printer.zero(part))
            }),
        }
    }

    pub fn named_constant(
        &mut self,
        id: Id,
        before: impl FnOnce(&mut Self) -> Result<()>,
        value: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.names.name_global(self.module, id);
        self.define_first(|printer| {
            before(printer)?;
            printer.push("const ");
            printer.declarator(id, printer.module[id].ty)?;
            printer.push(" = ");
            value(printer)?;
            printer.put(";")
        })
    }

    /// `T(a, b, c)`. A long array has a few elements on each line.
    pub fn constructor(&mut self, ty: Id, parts: impl IntoIterator<Item = Id>) -> Result<()> {
        const SCALARS_IN_LINE: usize = 8;
        self.require_arithmetic(ty)?;
        self.type_name(ty)?;
        let count = self.module.element_count(ty).unwrap_or(0) as usize;
        if count == 0 && self.module[ty].op == Op::TypeStruct {
            return self.put("(false)");
        }
        let is_long = count > SCALARS_IN_LINE && self.module[ty].op == Op::TypeArray;
        let element = self.module.element_type(ty, 0).unwrap_or_default();
        let in_line = if self.module.element_count(element).is_none() { SCALARS_IN_LINE } else { 1 };
        self.enclosed(|printer| {
            for (number, part) in parts.into_iter().enumerate() {
                printer.push(if number == 0 { "" } else { "," });
                match is_long && number % in_line == 0 {
                    true => printer.line("    "),
                    false => printer.push(if number == 0 { "" } else { " " }),
                }
                printer.as_element(ty, |printer| printer.expression(part, Precedence::Any))?;
            }
            Ok(())
        })
    }

    /// Writes a part of a `whole`, within its struct if it is an array that has one.
    fn as_element(&mut self, whole: Id, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if !self.wraps_elements(whole) {
            return write(self);
        }
        self.element_name(whole, Id::NONE)?;
        self.enclosed(write)
    }
}
