//! Literals, and lists in braces.

use std::fmt::Write;

use spirant_ir::view::{Constant, SpecConstant};
use spirant_ir::{Id, Module};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Printer;
use crate::Result;
use crate::print::{Precedence, Syntax};

/// A longer list has a line for each part.
const LONGEST_ROW: usize = 8;

/// The value of a scalar constant, or the default of a specialization constant. What is undefined is zero.
pub fn value_of(module: &Module, id: Id) -> Option<Value> {
    let ty = module[id].ty;
    let scalar = module.component_scalar(ty).filter(|_| !module.is_vector(ty))?;
    let bits = match module[id].op {
        Op::ConstantTrue | Op::SpecConstantTrue => return Some(Value::bool(true)),
        Op::Constant => module.get::<Constant<'_>>(id)?.bits.as_u64(),
        Op::SpecConstant => module.get::<SpecConstant<'_>>(id)?.default.as_u64(),
        _ => 0,
    };
    Some(Value::from_encoding(scalar, bits))
}

impl Printer<'_> {
    pub(super) fn constant(&mut self, id: Id, least: Precedence) -> Result<()> {
        let ty = self.module[id].ty;
        match self.module[id].op {
            _ if let Some(value) = value_of(self.module, id) => self.literal(value, id, least),
            Op::ConstantComposite if self.module.is_aggregate(ty) => {
                self.name(id);
                Ok(())
            }
            Op::ConstantComposite => self.construct(id, least),
            _ => self.zero(ty, least),
        }
    }

    pub(super) fn zero(&mut self, ty: Id, least: Precedence) -> Result<()> {
        if let Some(scalar) = self.module.component_scalar(ty).filter(|_| !self.module.is_vector(ty)) {
            return self.literal(Value::zero(scalar), ty, least);
        }
        self.bracketed(Precedence::Prefix, least, |printer| {
            printer.enclosed(|printer| printer.type_name(ty).and_then(|()| printer.lengths(ty)))?;
            printer.push("0");
            Ok(())
        })
    }

    pub(super) fn literal(&mut self, value: Value, at: Id, least: Precedence) -> Result<()> {
        let scalar = value.scalar();
        let name = self.scalar_name(scalar, at)?;
        let bits = value.encoding();
        let is_negative = if scalar.is_float() {
            value.as_f64().is_sign_negative()
        } else {
            scalar.is_signed() && value.as_i64() < 0
        };
        // A number that is followed by a dot would take that for its own.
        let own = if is_negative || least == Precedence::Primary && scalar != Scalar::Bool {
            Precedence::Prefix
        } else {
            Precedence::Primary
        };
        _ = match scalar {
            Scalar::Bool => self.text.write_str(if value.as_bool() { "true" } else { "false" }),
            Scalar::F16 | Scalar::I16 | Scalar::U16 => {
                self.push(name);
                let wide = value.convert(if scalar.is_float() { Scalar::F32 } else { Scalar::I32 });
                return self.enclosed(|printer| printer.literal(wide, at, Precedence::Any));
            }
            Scalar::F32 if !value.as_f64().is_finite() => write!(self.text, "asfloat({:#x}u)", bits as u32),
            Scalar::F64 if !value.as_f64().is_finite() => {
                write!(self.text, "asdouble({:#x}u, {:#x}u)", bits as u32, bits >> 32)
            }
            // The least of each type is not the negation of any.
            Scalar::I32 if value.as_i64() == i32::MIN.into() => self.text.write_str("int(0x80000000u)"),
            Scalar::I64 if value.as_i64() == i64::MIN => self.text.write_str("int64_t(0x8000000000000000ul)"),
            _ => {
                return self.bracketed(own, least, |printer| {
                    printer.number(value);
                    Ok(())
                });
            }
        };
        Ok(())
    }

    fn number(&mut self, value: Value) {
        match value.scalar() {
            scalar if scalar.is_float() => self.text.float(value),
            scalar if scalar.is_signed() => self.text.integer(value.as_i64()),
            _ => self.text.integer(value.as_u64()),
        }
        self.push(match value.scalar() {
            Scalar::F32 => "f",
            Scalar::F64 => "L",
            Scalar::U32 => "u",
            Scalar::I64 => "l",
            Scalar::U64 => "ul",
            _ => "",
        });
    }

    /// A length, which is a constant or a specialization constant.
    pub(super) fn count(&mut self, id: Id) {
        match value_of(self.module, id).filter(|_| self.module.is_constant(id)) {
            Some(count) => self.text.integer(count.as_u64()),
            None => self.name(id),
        }
    }

    /// The parts of an array or a struct, with zeros for any padding.
    pub(super) fn braces(
        &mut self,
        ty: Id,
        count: usize,
        mut part: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let is_tall = count > LONGEST_ROW;
        self.push("=");
        if is_tall {
            self.text.open()
        } else {
            self.push(if count == 0 { " { 0" } else { " {" })
        }
        for index in 0..count {
            self.push(if index > 0 { "," } else { "" });
            if is_tall {
                self.text.line()
            } else {
                self.push(" ")
            }
            if self.module[ty].op == Op::TypeStruct {
                (0..self.padding(ty, index as u32)).for_each(|_| self.push("0, "));
            }
            part(self, index)?;
        }
        if is_tall {
            self.text.close()
        } else {
            self.push(" }")
        }
        Ok(())
    }

    /// ` = ` and a value. Only here can an array be written as its parts.
    pub(super) fn initializer(&mut self, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        let is_listed = matches!(self.module[id].op, Op::ConstantComposite | Op::SpecConstantComposite)
            || self.module[id].op == Op::CompositeConstruct;
        if !is_listed || !self.module.is_aggregate(ty) {
            self.push(" = ");
            return self.compute(id, Precedence::Any);
        }
        let parts: Vec<Id> = self.module.args(id).collect();
        self.push(" ");
        self.braces(ty, parts.len(), |printer, index| printer.expression(parts[index], Precedence::Any))
    }
}
