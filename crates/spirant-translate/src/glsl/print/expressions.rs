//! Values: operators and composites here, and the rest by their kinds.

use spirant_ir::Id;
use spirant_ir::view::{Binary, CompositeConstruct, CopyObject, Load, Select, Unary, VectorExtractDynamic, View};
use spirant_spirv::Op;

use super::Printer;
use super::access::{Base, Step};
use crate::Result;
use crate::glsl::dialect::function_of;
use crate::glsl::tables::functions::Kind;
use crate::print::{Precedence, Syntax, Vector, binary_operator, run, unary_operator};

/// The operator of an opcode that GLSL has one for. Its `%` is defined only where every remainder is the same.
fn operator(op: Op) -> Option<(&'static str, Precedence)> {
    binary_operator(if op == Op::SMod { Op::UMod } else { op })
}

/// The function that compares vectors.
fn comparison(op: Op) -> Option<&'static str> {
    Some(match operator(op)?.0 {
        " < " => "lessThan",
        " <= " => "lessThanEqual",
        " > " => "greaterThan",
        " >= " => "greaterThanEqual",
        " == " => "equal",
        " != " => "notEqual",
        _ => return None,
    })
}

/// The sign that the operands of an operator must have.
pub(super) fn sign(op: Op) -> Kind {
    match op {
        Op::SDiv | Op::SMod | Op::SRem | Op::ShiftRightArithmetic | Op::SNegate => Kind::Signed,
        Op::SLessThan | Op::SLessThanEqual | Op::SGreaterThan | Op::SGreaterThanEqual => Kind::Signed,
        Op::UDiv | Op::UMod | Op::ShiftRightLogical => Kind::Unsigned,
        Op::ULessThan | Op::ULessThanEqual | Op::UGreaterThan | Op::UGreaterThanEqual => Kind::Unsigned,
        _ => Kind::Any,
    }
}

impl Printer<'_> {
    /// What an instruction computes.
    pub fn instruction(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        self.at = id;
        if self.target.is_legacy()
            && let Some(helper) = self.helper_of(id)
        {
            return self.call_helper(id, helper);
        }
        match module.view(id) {
            View::Load(Load { pointer, .. }) => self.load(id, pointer, least),
            View::Binary(binary) if let Some(operator) = operator(binary.op) => {
                self.binary(id, binary, operator, least)
            }
            View::CompositeExtract(it) => {
                let steps: smallvec::SmallVec<[Step; 4]> = it.indices.iter().map(Step::Literal).collect();
                self.path(Base::Value(it.composite), &steps)
            }
            View::VectorExtractDynamic(VectorExtractDynamic { vector, index }) => {
                self.path(Base::Value(vector), &[Step::Value(index)])
            }
            _ if let Some(vector) = Vector::of(module, id) => self.vector(module[id].ty, vector, least),
            View::CompositeConstruct(CompositeConstruct { parts }) => self.constructor(module[id].ty, parts.iter()),
            View::Unary(unary) => self.unary(id, unary, least),
            View::Select(select) => self.select(id, select, least),
            View::CopyObject(CopyObject { value }) => self.expression(value, least),
            View::Call(call) => self.call(call),
            View::ArrayLength(it) => self.yielding(id, spirant_numeric::Scalar::I32, least, |printer, _| {
                printer.member_of(it.structure, it.member)?;
                printer.put(".length()")
            }),
            View::AccessChain(_)
                if module.storage_class(id) == Some(spirant_spirv::StorageClass::PhysicalStorageBuffer) =>
            {
                self.refuse("pointers to a part of what a pointer points to")
            }
            View::AccessChain(_) => self.pointer(id),
            View::Atomic(_) | View::AtomicCompareExchange(_) => self.atomic(id, least),
            View::SubgroupScan(scan) => self.scan(id, scan, least),
            _ => self.function_or_image(id, least),
        }
    }

    fn function_or_image(&mut self, id: Id, least: Precedence) -> Result<()> {
        match function_of(self.module, id) {
            Some(function) => self.built_in_call(id, function, least),
            None if self.module[id].op.class() == spirant_spirv::Class::Image => self.image_instruction(id, least),
            None => self.special_call(id, least),
        }
    }

    fn unary(&mut self, id: Id, Unary { op, operand }: Unary, least: Precedence) -> Result<()> {
        match op {
            Op::LogicalNot if self.module.is_vector(self.module[id].ty) => {
                self.push("not");
                self.enclosed(|printer| printer.expression(operand, Precedence::Any))
            }
            _ if let Some(spelling) = unary_operator(op) => self.bracketed(Precedence::Prefix, least, |printer| {
                printer.push(spelling);
                printer.converted(operand, printer.scalar(id)?, Precedence::Primary)
            }),
            Op::Bitcast => self.bit_cast(id, operand, least),
            Op::ConvertPtrToU | Op::ConvertUToPtr => self.pointer_cast(id, operand, least),
            Op::ConvertFToU | Op::ConvertFToS | Op::ConvertSToF | Op::ConvertUToF => {
                self.conversion(id, op, operand, least)
            }
            Op::UConvert | Op::SConvert | Op::FConvert => self.conversion(id, op, operand, least),
            _ => self.function_or_image(id, least),
        }
    }

    fn binary(&mut self, id: Id, binary: Binary, (spelling, own): (&str, Precedence), least: Precedence) -> Result<()> {
        let Binary { op, left, right } = binary;
        let is_comparison = matches!(own, Precedence::Relational | Precedence::Equality);
        // Where either sign would do, a constant changes its type for nothing.
        let model = if !is_comparison {
            id
        } else if self.module.is_constant(left) {
            right
        } else {
            left
        };
        let scalar = sign(op).of(self.scalar(model)?);
        if is_comparison && self.module.is_vector(self.module[id].ty) {
            self.push(comparison(op).unwrap_or_default());
            return self
                .arguments([left, right], |printer, operand| printer.converted(operand, scalar, Precedence::Any));
        }
        let write = |printer: &mut Self, least| {
            printer.bracketed(own, least, |printer| {
                let [left, right] = printer.without_splat(binary);
                printer.converted(left, scalar, readable(own, own))?;
                printer.push(spelling);
                match own {
                    Precedence::Shift => printer.expression(right, Precedence::Prefix),
                    _ => printer.converted(right, scalar, readable(own, own.tighter())),
                }
            })
        };
        if is_comparison { write(self, least) } else { self.yielding(id, scalar, least, write) }
    }

    /// The operands of an operator, with a scalar in place of one vector that only repeats it.
    fn without_splat(&self, Binary { left, right, op }: Binary) -> [Id; 2] {
        let module = self.module;
        let scalar = |vector: Id| {
            let is_listed = match module[vector].op {
                Op::CompositeConstruct => self.program.is_inline(vector),
                op => op == Op::ConstantComposite,
            };
            let first = module.args(vector).next().filter(|_| is_listed && module.is_vector(module[vector].ty))?;
            (!module.is_vector(module[first].ty) && module.args(vector).all(|part| part == first)).then_some(first)
        };
        match op {
            Op::VectorTimesScalar | Op::VectorTimesMatrix | Op::MatrixTimesVector => [left, right],
            _ if let Some(right) = scalar(right) => [left, right],
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => [left, right],
            _ => [scalar(left).unwrap_or(left), right],
        }
    }

    fn select(&mut self, id: Id, select: Select, least: Precedence) -> Result<()> {
        let Select { condition, if_true, if_false } = select;
        let module = self.module;
        let is = |value: Id, wanted: f64| {
            module.uniform_number(value).is_some_and(|it| it.as_f64().to_bits() == wanted.to_bits())
        };
        let [shape, own] = [condition, id].map(|value| module.component_count(module[value].ty));
        if is(if_true, 1.0) && is(if_false, 0.0) && shape == own {
            return self.construct_from(module[id].ty, condition);
        }
        if shape > 1 {
            self.push("mix");
            return self
                .arguments([if_false, if_true, condition], |printer, it| printer.expression(it, Precedence::Any));
        }
        self.bracketed(Precedence::Conditional, least, |printer| {
            printer.expression(condition, Precedence::LogicalOr)?;
            printer.push(" ? ");
            printer.expression(if_true, Precedence::LogicalOr)?;
            printer.push(" : ");
            printer.expression(if_false, Precedence::Conditional)
        })
    }

    fn vector(&mut self, ty: Id, vector: Vector, least: Precedence) -> Result<()> {
        self.require_arithmetic(ty)?;
        if let Vector::Swizzle(only) = &vector {
            return run(self, only, least);
        }
        self.type_name(ty)?;
        self.arguments(&vector.into_runs(), |printer, part| run(printer, part, Precedence::Any))
    }
}

/// What an operand of an operator that binds as `own` needs. Few readers know how those on bits rank.
fn readable(own: Precedence, least: Precedence) -> Precedence {
    match own {
        Precedence::BitwiseOr | Precedence::BitwiseXor | Precedence::BitwiseAnd | Precedence::Shift => {
            Precedence::Prefix
        }
        Precedence::Equality => Precedence::Shift,
        _ => least,
    }
}
