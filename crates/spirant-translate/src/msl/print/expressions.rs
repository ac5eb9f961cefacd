//! Values, by the kind of instruction that computes them.

use spirant_ir::Id;
use spirant_ir::view::{Call, CompositeExtract, Load, Select, Unary, VectorExtractDynamic, View};
use spirant_numeric::Scalar;
use spirant_spirv::{Class, Op};

use super::Printer;
use super::types::Shape;
use crate::Result;
use crate::msl::passes::is_address;
use crate::print::{Precedence, Syntax, binary_operator, run};
use crate::regions::Vector;

impl Printer<'_> {
    #[inline]
    pub fn value(&mut self, id: Id) -> Result<()> {
        self.expression(id, Precedence::Any)
    }

    /// Writes what an instruction computes, whether or not it has a name.
    pub fn compute(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        match module.view(id) {
            View::Load(Load { pointer, .. }) => self.load(id, pointer),
            View::AccessChain(_) => self.place(id),
            View::Binary(binary) if binary_operator(binary.op).is_some() => self.binary(id, binary, least),
            View::Unary(unary) => self.unary(id, unary, least),
            View::Select(select) => self.select(id, select, least),
            View::CompositeExtract(extract) => self.extract(extract),
            View::VectorExtractDynamic(VectorExtractDynamic { vector, index }) => {
                self.expression(vector, Precedence::Primary)?;
                self.enclose("[", "]", |printer| printer.value(index))
            }
            _ if let Some(vector) = Vector::of(module, id) => self.vector(id, vector, least),
            View::CompositeConstruct(_) => self.aggregate(id, Self::value),
            View::CopyObject(copy) => self.expression(copy.value, least),
            View::Call(call) => self.call(call),
            View::Atomic(_) | View::AtomicCompareExchange(_) => self.atomic(id),
            _ if module[id].op.class() == Class::Image => self.image_instruction(id),
            _ => self.library_call(id),
        }
    }

    fn unary(&mut self, id: Id, Unary { op, operand }: Unary, least: Precedence) -> Result<()> {
        match op {
            Op::SNegate | Op::FNegate | Op::Not | Op::LogicalNot => self.prefix(id, op, operand, least),
            Op::Bitcast | Op::ConvertPtrToU | Op::ConvertUToPtr if is_address(self.module, id) => {
                self.new_address(id, operand)
            }
            Op::Bitcast | Op::ConvertPtrToU if is_address(self.module, operand) => self.address_bits(id, operand),
            Op::Bitcast => {
                let [to, from] = [self.shape(id)?, self.shape(operand)?];
                if to.count == from.count && to.scalar.is_integer() && from.scalar.is_integer() {
                    return self.cast(to, operand, least);
                }
                self.push("as_type<");
                self.write_shape(to);
                self.enclose(">(", ")", |printer| printer.value(operand))
            }
            _ if op.class() == Class::Conversion => self.cast(self.shape(id)?, operand, least),
            _ => self.library_call(id),
        }
    }

    fn select(&mut self, id: Id, Select { condition, if_true, if_false }: Select, least: Precedence) -> Result<()> {
        if self.module.is_vector(self.module[condition].ty) {
            let is_number = |value, number| self.module.uniform_number(value).is_some_and(|it| it.encoding() == number);
            let one = if self.shape(id)?.scalar == Scalar::F32 { 1f32.to_bits().into() } else { 1 };
            return match self.shape(id)? {
                to if to.scalar != Scalar::F16 && is_number(if_true, one) && is_number(if_false, 0) => {
                    self.cast(to, condition, least)
                }
                _ => self.enclose("select(", ")", |printer| printer.list([if_false, if_true, condition], Self::value)),
            };
        }
        // The arms may be in different address spaces, from which only a copy makes one type.
        let ty = self.module[id].ty;
        let arm = |printer: &mut Self, value: Id, least| match printer.module[ty].op {
            Op::TypeStruct | Op::TypeArray | Op::TypeMatrix => {
                printer.write_type(ty, id)?;
                printer.enclose("(", ")", |printer| printer.value(value))
            }
            _ => printer.expression(value, least),
        };
        self.bracketed(Precedence::Conditional, least, |printer| {
            printer.expression(condition, Precedence::LogicalOr)?;
            printer.enclose(" ? ", " : ", |printer| arm(printer, if_true, Precedence::LogicalOr))?;
            arm(printer, if_false, Precedence::Conditional)
        })
    }

    fn extract(&mut self, CompositeExtract { composite, indices }: CompositeExtract<'_>) -> Result<()> {
        self.expression(composite, Precedence::Primary)?;
        let mut ty = self.module[composite].ty;
        for index in indices.iter() {
            ty = self.fixed_step(ty, index, ".", composite)?;
        }
        Ok(())
    }

    fn vector(&mut self, id: Id, vector: Vector, least: Precedence) -> Result<()> {
        match vector {
            Vector::Swizzle(only) => run(self, &only, least),
            Vector::Splat(scalar) => self.convert(self.shape(id)?, |printer| printer.value(scalar)),
            Vector::Parts(parts) => self.convert(self.shape(id)?, |printer| {
                printer.list(&parts, |printer, part| run(printer, part, Precedence::Any))
            }),
        }
    }

    /// Some consecutive components of a scalar or a vector.
    pub fn components(&mut self, value: Id, start: u32, count: u32) -> Result<()> {
        if self.shape(value)?.count == count {
            return self.value(value);
        }
        self.expression(value, Precedence::Primary)?;
        self.text.swizzle(&[0, 1, 2, 3][start as usize..][..count as usize]);
        Ok(())
    }

    /// The same, as another kind of scalar.
    pub fn components_as(&mut self, scalar: Scalar, value: Id, start: u32, count: u32) -> Result<()> {
        match self.shape(value)? {
            shape if shape.count == count => self.cast(shape.with(scalar), value, Precedence::Any),
            shape if shape.scalar == scalar => self.components(value, start, count),
            _ => self.convert(Shape { scalar, count }, |printer| printer.components(value, start, count)),
        }
    }

    fn call(&mut self, Call { function, arguments }: Call<'_>) -> Result<()> {
        self.name(function);
        self.enclose("(", ")", |printer| {
            printer.list(arguments.iter(), Self::value)?;
            let handed = printer.frame.arguments_of(function);
            printer.text.push(if arguments.is_empty() || handed.is_empty() { "" } else { ", " });
            printer.text.push(handed);
            Ok(())
        })
    }
}
