//! Literals, tables of constants, and specialization constants.

use std::fmt::Write;

use hashbrown::HashMap;
use spirant_ir::view::{Constant, ConstantComposite, SpecConstant, SpecConstantOp};
use spirant_ir::{Id, Module, Operand, Section, Table, Type};
use spirant_numeric::{Scalar, Value};
use spirant_spirv::Op;

use super::Printer;
use super::types::Shape;
use crate::legalize::table_in;
use crate::print::{Precedence, Syntax, binary_operator, unary_operator};
use crate::{Refusal, Result};

/// The constant that a specialization takes out of a list of them.
fn extracted(module: &Module, id: Id) -> Option<Id> {
    module.get::<SpecConstantOp>(id).filter(|it| it.operation.op == Op::CompositeExtract)?;
    let &[_, Operand::Id(whole), Operand::Literal(index)] = module.operands(id) else { return None };
    let is_listed = matches!(module[whole].op, Op::SpecConstantComposite | Op::ConstantComposite);
    module.args(whole).nth(index as usize).filter(|_| is_listed)
}

fn is_specializable(op: Op) -> bool {
    matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse)
}

impl Printer<'_> {
    /// What is not computed where it stands: a name or a literal. A literal may start with a minus sign.
    #[inline]
    pub fn atom(&mut self, id: Id) -> Result<()> {
        if self.names.get(id).is_empty() {
            return self.constant(table_in(self.module, id).unwrap_or(id));
        }
        self.name(id);
        Ok(())
    }

    /// An array gets a name, so that it is in the `constant` address space, and written once.
    fn constant(&mut self, id: Id) -> Result<()> {
        let ty = self.module[id].ty;
        if self.module[id].op != Op::ConstantComposite || self.module[ty].op != Op::TypeArray {
            return self.literal(id);
        }
        if self.names.get(id).is_empty() {
            let ty = self.type_name(ty, id)?;
            let elements = self.capture(|printer| printer.elements(id))?;
            self.name_at_top(id, "table");
            self.declare_line(&format!("constant {ty} {} = {{{elements}}};", self.names.get(id)));
        }
        self.name(id);
        Ok(())
    }

    /// A long list has a line for each element.
    fn elements(&mut self, array: Id) -> Result<()> {
        let is_long = self.module.operands(array).len() > 4;
        if !is_long {
            return self.list(self.module.args(array), Self::literal);
        }
        for element in self.module.args(array) {
            self.enclose("\n    ", ",", |printer| printer.literal(element))?;
        }
        self.push("\n");
        Ok(())
    }

    fn literal(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        match (module[id].op, module.ty(ty)) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => self.push("true"),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => self.push("false"),
            (Op::Constant | Op::SpecConstant, _) => {
                let bits = module
                    .get(id)
                    .map(|Constant { bits }| bits)
                    .or(module.get(id).map(|SpecConstant { default }| default));
                self.number(Value::from_encoding(self.shape(id)?.scalar, bits.map_or(0, |bits| bits.as_u64())));
            }
            (Op::ConstantComposite, Type::Vector { .. }) if let Some(ConstantComposite { parts }) = module.get(id) => {
                let count = if parts.iter().all(|part| Some(part) == parts.get(0)) { 1 } else { parts.len() };
                self.convert(self.shape(id)?, |printer| printer.list(parts.iter().take(count), Self::literal))?;
            }
            (Op::ConstantComposite, _) => self.aggregate(id, Self::literal)?,
            (Op::ConstantNull | Op::Undef, Type::Struct { .. } | Type::Array { .. }) => {
                self.write_type(ty, id)?;
                self.push("{}");
            }
            (Op::ConstantNull | Op::Undef, Type::Pointer { .. }) => {
                self.enclose("reinterpret_cast<", ">(0ul)", |printer| printer.write_type(ty, id))?;
            }
            (Op::ConstantNull | Op::Undef, Type::Matrix { .. } | Type::Vector { .. }) => {
                let column = module.element_type(ty, 0).and_then(|part| Shape::of(module, part));
                self.write_type(ty, id)?;
                self.push("(");
                self.number(Value::zero(column.map_or(Scalar::F32, |column| column.scalar)));
                self.push(")");
            }
            (Op::ConstantNull | Op::Undef, _) => self.number(Value::zero(self.shape(id)?.scalar)),
            (op, _) => return Err(self.lacked_value(id, op)),
        }
        Ok(())
    }

    #[cold]
    fn lacked_value(&self, id: Id, op: Op) -> Refusal {
        match self.module.storage_class(id) {
            Some(class) => Refusal::new(id, format!("variables of the storage class {class:?}")),
            None => Refusal::new(id, format!("Op{op:?}")),
        }
    }

    /// A matrix, an array or a struct, made of the operands of `id`.
    pub fn aggregate(&mut self, id: Id, mut part: impl FnMut(&mut Self, Id) -> Result<()>) -> Result<()> {
        let ty = self.module[id].ty;
        self.write_type(ty, id)?;
        let [open, close] = if self.module[ty].op == Op::TypeMatrix { ["(", ")"] } else { ["{", "}"] };
        self.enclose(open, close, |printer| {
            printer.list(printer.module.args(id).enumerate(), |printer, (index, value)| {
                if printer.structure_of[ty].is_some_and(|it| printer.structures[it].follows_padding[index]) {
                    printer.push("{}, ");
                }
                part(printer, value)
            })
        })
    }

    pub fn number(&mut self, value: Value) {
        let text = &mut self.text;
        let name = Shape { scalar: value.scalar(), count: 1 };
        _ = match value.scalar() {
            Scalar::Bool => write!(text, "{}", value.as_bool()),
            Scalar::F32 if !value.as_f64().is_finite() => write!(text, "as_type<float>({:#x}u)", value.encoding()),
            Scalar::F16 if !value.as_f64().is_finite() => {
                write!(text, "as_type<half>(ushort({:#x}))", value.encoding())
            }
            Scalar::F32 | Scalar::F16 => {
                text.float(value);
                text.write_str(if value.scalar() == Scalar::F16 { "h" } else { "" })
            }
            // The digits of the least integer do not fit its type.
            Scalar::I32 if value.as_i64() == i32::MIN.into() => text.write_str("int(0x80000000u)"),
            Scalar::I64 if value.as_i64() == i64::MIN => text.write_str("long(0x8000000000000000ul)"),
            Scalar::I32 | Scalar::U32 => {
                text.integer(value.as_i64());
                text.write_str(if value.scalar() == Scalar::U32 { "u" } else { "" })
            }
            Scalar::I64 => write!(text, "{}l", value.as_i64()),
            Scalar::U64 => write!(text, "{}ul", value.as_u64()),
            _ => write!(text, "{name}({})", value.as_i64()),
        };
    }

    /// Each becomes a function constant, but for those that a length depends on, which become macros.
    pub fn specialization_constants(&mut self) -> Result<()> {
        let module = self.module;
        if !module.has_any(|op| is_specializable(op) || op == Op::SpecConstantOp) {
            return Ok(());
        }
        let globals = module.section(Section::Globals);
        let mut is_fixed = Table::<bool>::new(module);
        self.plan.workgroup_size.iter().for_each(|&size| is_fixed[size] = module[size].op == Op::SpecConstantOp);
        for &id in globals.iter().rev() {
            match module.ty(id) {
                Type::Array { length, .. } => is_fixed[length] = true,
                _ if is_fixed[id]
                    && let Some(part) = extracted(module, id) =>
                {
                    is_fixed[part] = true
                }
                _ if is_fixed[id] => module.args(id).for_each(|operand| is_fixed[operand] = true),
                _ => {}
            }
        }
        let mut overrides = HashMap::new();
        for &id in globals {
            let value = match (module[id].op, module.spec_id(id)) {
                (Op::SpecConstantOp, _) if is_fixed[id] => self.capture(|printer| printer.fixed_operation(id))?,
                (op, _) if is_specializable(op) => self.capture(|it| it.literal(id))?,
                _ => continue,
            };
            let ty = self.type_name(module[id].ty, id)?;
            self.name_at_top(id, "");
            let value = match module.spec_id(id) {
                None => value,
                Some(number) if is_fixed[id] => {
                    let name = format!("SPIRV_CROSS_CONSTANT_ID_{number}");
                    self.declare_line(&format!("#ifndef {name}\n#define {name} {value}\n#endif"));
                    name
                }
                Some(number @ ..=0xffff) => {
                    let (given, given_type) = overrides.entry(number).or_insert_with(|| {
                        let given = self.names.fresh_global(&format!("{}_tmp", self.names.get(id)));
                        self.declare_line(&format!("constant {ty} {given} [[function_constant({number})]];"));
                        (given, ty.clone())
                    });
                    let cast = if *given_type == ty { given.clone() } else { format!("{ty}({given})") };
                    format!("is_function_constant_defined({given}) ? {cast} : {value}")
                }
                Some(_) => return Err(Refusal::new(id, "function constants past 65535")),
            };
            self.declare_line(&format!("constant {ty} {} = {value};", self.names.get(id)));
        }
        self.declarations.blank_line();
        Ok(())
    }

    /// An operation on scalars that the compiler must work out, and so can call no function.
    fn fixed_operation(&mut self, id: Id) -> Result<()> {
        let module = self.module;
        let lacked = || Refusal::new(id, "lengths of arrays that are computed in this way");
        let SpecConstantOp { operation } = module.get(id).ok_or_else(lacked)?;
        let op = operation.op;
        let is_signed = matches!(op, Op::SDiv | Op::SRem | Op::SMod | Op::SConvert | Op::ShiftRightArithmetic)
            || matches!(op, Op::SLessThan | Op::SLessThanEqual | Op::SGreaterThan | Op::SGreaterThanEqual);
        let operand = |printer: &mut Self, value: Id| match printer.shape(value)? {
            Shape { count: 2.., .. } => Err(lacked()),
            Shape { scalar: Scalar::Bool, .. } => printer.atom(value),
            shape => {
                printer.cast(shape.with(Scalar::integer(shape.scalar.bits(), is_signed)), value, Precedence::Primary)
            }
        };
        let operands: Vec<Id> = module.args(id).collect();
        let infix = binary_operator(op).map(|row| row.0);
        self.convert(self.shape(id)?, |printer| match operands[..] {
            _ if let Some(part) = extracted(module, id) => printer.atom(part),
            [only] if matches!(op, Op::SConvert | Op::UConvert) || unary_operator(op).is_some() => {
                printer.enclose(unary_operator(op).unwrap_or(""), "", |printer| operand(printer, only))
            }
            [left, right] if op == Op::SMod => {
                operand(printer, left)?;
                [" % ", " + "].into_iter().try_for_each(|infix| printer.enclose(infix, "", |it| operand(it, right)))?;
                printer.enclose(") % (", "", |printer| operand(printer, right))
            }
            [left, right] if let Some(infix) = infix => {
                operand(printer, left)?;
                printer.enclose(infix, "", |printer| operand(printer, right))
            }
            [condition, if_true, if_false] if op == Op::Select => {
                printer.enclose("", " ? ", |printer| printer.atom(condition))?;
                printer.enclose("", " : ", |printer| printer.atom(if_true))?;
                printer.atom(if_false)
            }
            _ => Err(lacked()),
        })
    }
}
