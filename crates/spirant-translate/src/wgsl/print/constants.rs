//! Literals, and the declarations of overrides and of large constants.

use std::fmt::Write;

use hashbrown::HashMap;
use spirant_ir::Id;
use spirant_ir::view::SpecConstant;
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Printer;
use crate::Result;
use crate::print::{Precedence, Syntax, binary_operator};
use crate::wgsl::passes::{Derived, is_finite};

/// An array or a struct with more parts than this is declared once, and not spelled at each use.
const MOST_INLINE_PARTS: usize = 4;
/// WGSL, "Limits".
const LONGEST_CONSTRUCTOR: usize = 32767;

pub fn is_override(op: Op) -> bool {
    matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse)
}

impl Printer<'_> {
    /// A constant, an undefined value or an override.
    pub(super) fn constant(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        self.check_scalar(ty)?;
        let is_aggregate = |value: Id| module.is_aggregate(module[value].ty);
        let is_large = || {
            module.operands(id).len() > MOST_INLINE_PARTS
                || is_aggregate(id) && (module.name_of(id).is_some() || module.args(id).any(is_aggregate))
        };
        match module[id].op {
            op if is_override(op) || op == Op::SpecConstantOp => self.declared(id, ""),
            Op::ConstantComposite if is_large() => self.declared(id, if is_finite(module, id) { "" } else { "()" }),
            _ => return self.literal(id, least),
        }
        Ok(())
    }

    fn declared(&mut self, id: Id, suffix: &str) {
        if self.need(id) {
            self.needs.constants.push(id);
        }
        if self.names.get(id).is_empty() {
            let fallback = if self.module[id].op == Op::ConstantComposite { "table" } else { "derived" };
            self.names.name_global_after(id, &self.module.name_of(id).map_or(fallback.into(), |name| name.to_string()));
        }
        self.name(id);
        self.push(suffix);
    }

    fn literal(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        self.check_scalar(ty)?;
        if let Some(number) = module.number(id).or_else(|| module.scalar(ty).map(Value::zero)) {
            self.number(number, least);
            return Ok(());
        }
        if !module.is_constant(id) && !module.is_undef(id) || module.operands(id).len() > LONGEST_CONSTRUCTOR {
            return Err(self.refusal("such constants"));
        }
        self.ty(ty)?;
        self.push("(");
        let is_splat = module.is_vector(ty) && module.uniform_number(id).is_some();
        let parts = module.args(id).take(if is_splat { 1 } else { usize::MAX });
        self.list(parts, |printer, part| printer.literal(part, Precedence::Any))?;
        self.push(")");
        Ok(())
    }

    pub(super) fn number(&mut self, value: Value, least: Precedence) {
        let real = value.as_f64();
        let is_bracketed = real.is_sign_negative() && least > Precedence::Prefix;
        if is_bracketed {
            self.push("(");
        }
        match value.scalar() {
            Scalar::Bool => self.push(if value.as_bool() { "true" } else { "false" }),
            Scalar::I32 if value.as_i64() == i32::MIN.into() => self.push("i32(-2147483648)"),
            Scalar::I32 => self.text.integer(value.as_i64()),
            Scalar::U32 if value.as_u64() > 1 << 20 => _ = write!(self.text, "{:#x}u", value.as_u64()),
            Scalar::U32 => {
                self.text.integer(value.as_u64());
                self.push("u");
            }
            scalar if !real.is_finite() => {
                self.needs.float_from_bits = true;
                let call = format!("float_from_bits({:#x}u)", (real as f32).to_bits());
                self.push(&if scalar == Scalar::F16 { format!("f16({call})") } else { call });
            }
            Scalar::F16 => {
                self.text.float(value);
                self.push("h");
            }
            // A literal is read as a double first. For these two, the shortest digits would then not give the float.
            _ if [f32::MAX, 7.038531e-26].contains(&(real.abs() as f32)) => {
                self.text.float(Value::float(Scalar::F64, real))
            }
            _ => self.text.float(value),
        }
        if is_bracketed {
            self.push(")");
        }
    }

    /// Every override that a host can set is declared, since setting one that is not there is an error.
    pub(super) fn constants(&mut self) -> Result<()> {
        let module = self.module;
        let mut by_number = HashMap::new();
        for id in module.globals_with(is_override) {
            if self.is_needed[id] || module.scalar(module[id].ty).is_some_and(|scalar| scalar.bits() == 32) {
                self.at = id;
                self.text.line();
                self.settable(id, &mut by_number)?;
            }
        }
        let mut done = 0;
        while let Some(&id) = self.needs.constants.get(done) {
            done += 1;
            match module[id].op {
                Op::ConstantComposite => self.table(id)?,
                Op::SpecConstantOp => self.derived(id)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn start_override(&mut self, id: Id) -> Result<()> {
        self.push("override ");
        self.name(id);
        self.push(": ");
        self.ty(self.module[id].ty)?;
        self.push(" = ");
        Ok(())
    }

    fn settable(&mut self, id: Id, by_number: &mut HashMap<u32, Id>) -> Result<()> {
        let module = self.module;
        let number = module.spec_id(id);
        // WGSL gives a number to one override alone.
        let first = number.map_or(id, |number| *by_number.entry(number).or_insert(id));
        if let Some(number) = number.filter(|_| first == id) {
            let number = u16::try_from(number).map_err(|_| self.refusal("overrides with ids above 65535"))?;
            _ = write!(self.text, "@id({number}) ");
        }
        self.start_override(id)?;
        let default = match (module.get(id), module.scalar(module[id].ty)) {
            (Some(SpecConstant { default }), Some(scalar)) => Value::from_encoding(scalar, default.as_u64()),
            _ => Value::bool(module[id].op == Op::SpecConstantTrue),
        };
        if first != id {
            self.converted(first, module[id].ty)?;
        } else if default.as_f64().is_finite() {
            self.number(default, Precedence::Any);
        } else {
            return Err(self.refusal("overrides that are infinite"));
        }
        self.push(";");
        Ok(())
    }

    /// The bits of a scalar constant or override, as a `ty`.
    fn converted(&mut self, value: Id, ty: Id) -> Result<()> {
        let module = self.module;
        match (module.number(value), module.scalar(ty)) {
            (Some(number), Some(scalar)) => {
                self.number(Value::from_encoding(scalar, number.encoding()), Precedence::Prefix)
            }
            _ if module[value].ty == ty => self.constant(value, Precedence::Prefix)?,
            _ => self.bit_cast(ty, value)?,
        }
        Ok(())
    }

    fn derived(&mut self, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        self.text.line();
        self.start_override(id)?;
        match Derived::of(self.module, id) {
            Some(Derived::Same(value)) => self.converted(value, ty)?,
            Some(Derived::Binary(op, [left, right])) if let Some((spelling, _)) = binary_operator(op) => {
                self.converted(left, ty)?;
                self.push(spelling);
                self.converted(right, ty)?;
            }
            _ => return Err(self.refusal("lengths that are computed so")),
        }
        self.push(";");
        Ok(())
    }

    fn table(&mut self, id: Id) -> Result<()> {
        if is_finite(self.module, id) {
            self.text.line();
            _ = write!(self.text, "const {} = ", self.names.get(id));
            self.literal(id, Precedence::Any)?;
            self.push(";");
            return Ok(());
        }
        self.paragraph();
        _ = write!(self.text, "fn {}() -> ", self.names.get(id));
        self.ty(self.module[id].ty)?;
        self.text.open();
        self.text.line();
        self.push("return ");
        self.literal(id, Precedence::Any)?;
        self.push(";");
        self.text.close();
        Ok(())
    }
}
