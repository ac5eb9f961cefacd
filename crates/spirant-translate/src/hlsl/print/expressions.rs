//! Values.

use std::fmt::Write;

use spirant_ir::view::{
    AccessChain, ArrayLength, Binary, Call, CompositeExtract, ConstantComposite, CopyObject, Glsl, Load, Select, Unary,
    VectorExtractDynamic, View,
};
use spirant_ir::{Id, Module, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Class, ExecutionModel, Op, Std450};

use super::Printer;
use super::constants::value_of;
use super::intrinsics::intrinsic;
use crate::hlsl::facts::default_length;
use crate::print::{Precedence, Syntax, binary_operator, run, unary_operator};
use crate::regions::Vector;
use crate::{Refusal, Result};

fn is_unpacked_half(module: &Module, value: Id) -> bool {
    let source = module.get(value).and_then(|CompositeExtract { composite, .. }| module.get::<Glsl<'_>>(composite));
    source.is_some_and(|call| call.function == Std450::UnpackHalf2x16)
}

fn interpolates_element(module: &Module, Glsl { function, arguments }: Glsl<'_>) -> bool {
    use Std450 as F;
    let is_within_array = |AccessChain { base, indices, .. }| {
        let step = |ty, index| module.element_type(ty, module.index(index)?).filter(|_| module[ty].op != Op::TypeArray);
        module.held_type(base).is_some_and(|whole| indices.iter().try_fold(whole, step).is_none())
    };
    matches!(function, F::InterpolateAtCentroid | F::InterpolateAtSample | F::InterpolateAtOffset)
        && arguments.get(0).and_then(|pointer| module.get(pointer)).is_some_and(is_within_array)
}

impl Printer<'_> {
    /// Writes what an instruction computes, whether or not it has a name.
    pub(super) fn compute(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        match module.view(id) {
            View::Load(Load { pointer, .. }) => self.load(id, pointer),
            View::AccessChain(_) => self.chain(id, usize::MAX),
            View::Binary(binary) if let Some(operator) = self.operator(id, binary.op) => {
                self.binary(binary, operator, least)
            }
            View::Unary(Unary { op, operand }) if let Some(operator) = unary_operator(op) => {
                self.bracketed(Precedence::Prefix, least, |printer| {
                    printer.push(operator);
                    printer.expression(operand, Precedence::Primary)
                })
            }
            View::Unary(Unary { op: Op::Bitcast, operand }) => self.bitcast(id, operand, least),
            // Between types that have been widened to the same.
            View::Unary(Unary { op: Op::UConvert | Op::SConvert, operand })
                if module.component_scalar(module[operand].ty) == module.component_scalar(module[id].ty) =>
            {
                self.expression(operand, least)
            }
            // A `min16float` may have more bits.
            View::Unary(Unary { op: Op::FConvert, operand })
                if !self.own.has_16bit_types()
                    && module.width(module[id].ty) == 16
                    && !is_unpacked_half(module, operand) =>
            {
                self.expand("{T}(f16tof32(f32tof16({0})))", id, &[operand], "")
            }
            View::Select(select) => self.select(id, select, least),
            View::CompositeConstruct(_) | View::VectorShuffle(_) | View::SpecConstantComposite(_) => {
                self.construct(id, least)
            }
            View::CompositeExtract(CompositeExtract { composite, indices }) => {
                self.expression(composite, Precedence::Primary)?;
                indices.iter().fold(module[composite].ty, |ty, index| self.fixed_part(ty, index));
                Ok(())
            }
            View::VectorExtractDynamic(VectorExtractDynamic { vector, index }) => {
                self.expression(vector, Precedence::Primary)?;
                self.part(module[vector].ty, index).map(drop)
            }
            View::CopyObject(CopyObject { value }) => self.expression(value, least),
            View::ArrayLength(ArrayLength { structure, .. }) => self.buffer_size(structure),
            View::SubgroupScan(scan) if intrinsic(module, id).is_none() => self.scan_by_lanes(id, scan),
            View::Glsl(call) if self.own.is_dxc() && interpolates_element(module, call) => {
                Err(Refusal::new(id, "way to interpolate an element of an array anew"))
            }
            View::Call(Call { function, arguments }) => {
                self.name(function);
                self.enclosed(|printer| {
                    printer
                        .list(arguments.iter(), |printer, argument| printer.expression(argument, Precedence::Any))?;
                    printer.stage_argument(function, arguments.is_empty(), false);
                    Ok(())
                })
            }
            _ if module.is_constant(id) || module.is_undef(id) => self.constant(id, least),
            _ if module[id].op.class() == Class::Image => self.image_operation(id),
            _ if module[id].op == Op::ImageTexelPointer => self.texel_pointer(id),
            _ if module[id].op.class() == Class::Derivative => {
                self.require_derivatives(id)?;
                self.intrinsic(id)
            }
            _ => self.intrinsic(id),
        }
    }

    pub(super) fn require_derivatives(&mut self, at: Id) -> Result<()> {
        match self.entry.stage {
            ExecutionModel::Fragment => Ok(()),
            _ => self.require(66, at, "derivatives in this stage"),
        }
    }

    pub(super) fn intrinsic(&mut self, id: Id) -> Result<()> {
        let what = || match self.module.get::<Glsl<'_>>(id) {
            Some(call) => format!("function {:?} for this type", call.function),
            None => format!("Op{:?}", self.module[id].op),
        };
        let template = intrinsic(self.module, id).ok_or_else(|| Refusal::new(id, what()))?;
        if template.since > self.own.shader_model {
            self.require(template.since, id, what())?;
        }
        self.instantiate(template, id)
    }

    /// Products of matrices are calls, and from HLSL 2021 on so are `&&` and `||` on vectors.
    #[inline]
    pub(super) fn operator(&self, id: Id, op: Op) -> Option<(&'static str, Precedence)> {
        match op {
            Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => None,
            Op::LogicalAnd | Op::LogicalOr if self.own.is_dxc() && self.module.is_vector(self.module[id].ty) => None,
            _ => binary_operator(op),
        }
    }

    fn binary(&mut self, binary: Binary, (operator, own): (&str, Precedence), least: Precedence) -> Result<()> {
        let Binary { left, right, .. } = binary;
        self.bracketed(own, least, |printer| {
            let scalar_right =
                printer.spread_scalar(right).filter(|_| printer.module.is_vector(printer.module[left].ty));
            let is_right_a_vector = scalar_right.is_none() && printer.module.is_vector(printer.module[right].ty);
            let scalar_left = printer.spread_scalar(left).filter(|_| is_right_a_vector && own != Precedence::Shift);
            if own == Precedence::Shift && printer.is_untyped(left) {
                printer.push("int");
                printer.enclosed(|printer| printer.expression(left, Precedence::Any))?;
            } else {
                printer.expression(scalar_left.unwrap_or(left), own)?;
            }
            printer.push(operator);
            printer.expression(scalar_right.unwrap_or(right), own.tighter())
        })
    }

    /// DXC gives a literal `int` the width of what it meets, and 64 bits if that does not decide.
    fn is_untyped(&self, value: Id) -> bool {
        let module = self.module;
        let is_literal = module.is_constant(value) || module[value].op == Op::Select && self.program.is_inline(value);
        self.own.is_dxc() && is_literal && module.scalar(module[value].ty) == Some(Scalar::I32)
    }

    /// The scalar that is every component of a vector which would be written in place. An operator spreads it itself.
    pub(super) fn spread_scalar(&self, value: Id) -> Option<Id> {
        let module = self.module;
        match Vector::splat(module, value) {
            Some(scalar) if self.program.is_inline(value) => Some(scalar),
            _ => {
                let ConstantComposite { parts } = module.get(value).filter(|_| module.is_vector(module[value].ty))?;
                parts.get(0).filter(|&first| parts.iter().all(|part| part == first))
            }
        }
    }

    fn select(&mut self, id: Id, Select { condition, if_true, if_false }: Select, least: Precedence) -> Result<()> {
        if self.own.is_dxc() && self.module.is_vector(self.module[condition].ty) {
            return self.intrinsic(id);
        }
        self.bracketed(Precedence::Conditional, least, |printer| {
            printer.expression(condition, Precedence::LogicalOr)?;
            printer.push(" ? ");
            printer.expression(if_true, Precedence::LogicalOr)?;
            printer.push(" : ");
            printer.expression(if_false, Precedence::Conditional)
        })
    }

    fn bitcast(&mut self, id: Id, operand: Id, least: Precedence) -> Result<()> {
        use Scalar::{F32, F64, I16, I32, U16};
        let [from, to] = [operand, id].map(|value| self.module.component_scalar(self.module[value].ty));
        // There and back again.
        if let Some(Unary { op: Op::Bitcast, operand: first }) = self.module.get(operand)
            && self.program.is_inline(operand)
            && self.module[first].ty == self.module[id].ty
        {
            return self.expression(first, least);
        }
        let template = match from.zip(to).ok_or_else(|| Refusal::new(id, "casts of the bits of this type"))? {
            _ if from == to => return self.expression(operand, least),
            (from, to) if from.is_integer() && to.is_integer() => "{T}({0})",
            (_, F32) => "asfloat({0})",
            (F32, I32) => "asint({0})",
            (F32, _) => "asuint({0})",
            (_, F64) => "asdouble({0.}.x, {0.}.y)",
            (F64, _) => "{@double_words}({0})",
            (_, I16) => "asint16({0})",
            (_, U16) => "asuint16({0})",
            _ => "asfloat16({0})",
        };
        self.expand(template, id, &[operand], "")
    }

    /// A vector, a matrix or a struct. An array is made only by an initializer.
    pub(super) fn construct(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let ty = module[id].ty;
        match Vector::of(module, id).or_else(|| self.spread_scalar(id).map(Vector::Splat)) {
            Some(Vector::Splat(scalar)) => self.bracketed(Precedence::Prefix, least, |printer| {
                printer.enclosed(|printer| printer.type_name(ty))?;
                printer.expression(scalar, Precedence::Prefix)
            }),
            Some(Vector::Swizzle(only)) => run(self, &only, least),
            Some(Vector::Parts(runs)) => {
                self.type_name(ty)?;
                self.enclosed(|printer| printer.list(&runs, |printer, part| run(printer, part, Precedence::Any)))
            }
            None => {
                if module[ty].op == Op::TypeStruct {
                    self.constructor(ty)?
                } else {
                    self.type_name(ty)?
                }
                self.enclosed(|it| it.list(module.args(id), |it, part| it.expression(part, Precedence::Any)))
            }
        }
    }

    /// Writes the step to a part, and returns its type.
    pub(super) fn part(&mut self, ty: Id, index: Id) -> Result<Id> {
        if let Some(index) = value_of(self.module, index).filter(|_| self.module.is_constant(index)) {
            return Ok(self.fixed_part(ty, index.as_u64().try_into().unwrap_or(u32::MAX)));
        }
        // The compilers see the value of a specialization constant, as they do that of any other.
        if let Some(count) = self.module.element_count(ty).filter(|_| self.module[index].op == Op::SpecConstant) {
            self.expand(&format!("[min({{0u}}, {}u)]", count - 1), index, &[index], "")?;
            return Ok(self.module.element_type(ty, 0).unwrap_or_default());
        }
        self.push("[");
        self.expression(index, Precedence::Any)?;
        self.push("]");
        Ok(self.module.element_type(ty, 0).unwrap_or_default())
    }

    /// An index that is out of range is valid in code that never runs, but the compilers refuse it.
    pub(super) fn fixed_part(&mut self, ty: Id, index: u32) -> Id {
        let index = index.min(self.module.element_count(ty).map_or(i32::MAX as u32, |count| count - 1));
        match self.module.ty(ty) {
            Type::Struct { .. } => self.member(ty, index),
            Type::Vector { .. } => self.text.swizzle(&[index as u8]),
            Type::Array { length, .. }
                if !self.module.is_constant(length) && default_length(self.module, ty).unwrap_or(1) <= index =>
            {
                _ = write!(self.text, "[min({index}u, ");
                self.name(length);
                self.push(" - 1u)]");
            }
            _ => {
                self.push("[");
                self.text.integer(index);
                self.push("]");
            }
        }
        self.module.element_type(ty, index).unwrap_or_default()
    }
}
