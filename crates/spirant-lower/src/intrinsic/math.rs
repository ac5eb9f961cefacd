//! Arithmetic: the extended instruction sets, and the functions that take more or less than one instruction.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, ExtSet, Op, PackedVectorFormat, Std450};
use spirant_tree::{NodeKind, Precision, Scalar};

use super::Call;
use crate::lowerer::Lowerer;
use crate::operands::{Ids, Words};
use crate::problem::Problem;

/// It lets derivatives and interpolation take half floats.
const HALF_FLOAT_EXTENSION: &str = "SPV_AMD_gpu_shader_half_float";

impl Lowerer<'_> {
    pub(super) fn extended_instruction(&mut self, call: Call, set: ExtSet, mut number: u32) -> Id {
        use Std450 as S;
        let standard = if set == ExtSet::Std450 { Std450(number) } else { Std450(0) };
        if set == ExtSet::AmdExplicitVertexParameter
            || matches!(standard, S::InterpolateAtCentroid | S::InterpolateAtSample | S::InterpolateAtOffset)
        {
            return self.interpolate(call, set, number);
        }
        let (mut operands, outputs) = self.evaluate_arguments(call);
        if (S::FMin.0..=S::SmoothStep.0).contains(&standard.0) {
            self.widen_scalars(&mut operands, call.qualifier.precision);
        }
        if self.options.nan_clamp {
            let ignoring_nans = [(S::FMin, S::NMin), (S::FMax, S::NMax), (S::FClamp, S::NClamp)];
            number =
                ignoring_nans.into_iter().find(|&(plain, _)| plain == standard).map_or(number, |(_, other)| other.0);
        }
        if matches!(standard, S::FindSMsb | S::FindUMsb) && self.argument_component(call, 0).bits() != 32 {
            return self.most_significant_bit(call, standard, operands[0]);
        }
        if standard == S::FrexpStruct && self.argument_component(call, 1) == Scalar::I16 {
            self.module.extension("SPV_AMD_gpu_shader_int16");
        }
        let emit = |this: &mut Self, ty| this.extended(set, number, ty, &operands);
        if !outputs.is_empty() {
            return self.with_outputs(call, outputs, emit);
        }
        let ty = self.type_id(call.node.ty);
        let result = emit(self, ty);
        self.mark(result, call.qualifier)
    }

    /// The instructions take only words, so a narrower integer is extended and a wider one searched by halves.
    fn most_significant_bit(&mut self, call: Call, instruction: Std450, mut value: Id) -> Id {
        let (scalar, ty) = (self.argument_component(call, 0), self.module.type_of(value));
        let [int, uint, boolean] = [Scalar::I32, Scalar::U32, Scalar::Bool].map(|scalar| {
            let component = self.scalar_type(scalar);
            self.with_component(ty, component)
        });
        let constant = |this: &mut Self, number| {
            let number = this.int(number);
            this.splat(number, int, Precision::None)
        };
        if scalar.bits() < 32 {
            let (op, ty) = if scalar.is_signed() { (Op::SConvert, int) } else { (Op::UConvert, uint) };
            let word = self.module.emit(op, ty, &[value]);
            let place = self.std450(instruction, int, &[word]);
            return self.finish_call(call, Op::SConvert, &[place]);
        }
        let [zero, half, top] = [0, 32, 63].map(|number| constant(self, number));
        if scalar.is_signed() {
            let sign = self.module.emit(Op::ShiftRightArithmetic, ty, &[value, top]);
            value = self.module.emit(Op::BitwiseXor, ty, &[value, sign]);
        }
        let [low, high] = [value, self.module.emit(Op::ShiftRightLogical, ty, &[value, half])].map(|part| {
            let word = self.module.emit(Op::UConvert, uint, &[part]);
            self.std450(Std450::FindUMsb, int, &[word])
        });
        let is_low = self.module.emit(Op::SLessThan, boolean, &[high, zero]);
        let high = self.module.emit(Op::IAdd, int, &[high, half]);
        let place = self.module.emit(Op::Select, int, &[is_low, low, high]);
        self.finish_call(call, Op::SConvert, &[place])
    }

    /// An interpolant is passed by pointer. A swizzle has none, so the whole vector is interpolated and then swizzled.
    fn interpolate(&mut self, call: Call, set: ExtSet, number: u32) -> Id {
        let mut interpolant = call.arguments[0];
        let mut swizzles = Vec::new();
        while let NodeKind::Swizzle { base, lanes } = self.tree[interpolant].kind {
            swizzles.push(lanes);
            interpolant = base;
        }
        let mut operands = Ids::from_slice(&[self.address(interpolant)]);
        operands.extend(self.values(&call.arguments[1..]));
        if set == ExtSet::Std450 {
            self.module.capability(Capability::InterpolationFunction);
        }
        match self.argument_component(call, 0) {
            Scalar::F16 => self.module.extension(HALF_FLOAT_EXTENSION),
            Scalar::F64 => return self.fail(Problem::Inexpressible { what: "the interpolation of a double" }),
            _ => {}
        }
        let result = self.extended(set, number, self.module.pointee(operands[0]), &operands);
        self.mark(result, call.qualifier);
        swizzles.iter().rev().fold(result, |vector, lanes| {
            let part = self.shuffle(vector, lanes);
            self.relax(part, call.qualifier.precision)
        })
    }

    pub(super) fn select_components(&mut self, call: Call) -> Id {
        let mut operands = self.values(call.arguments);
        operands.reverse();
        self.finish_call(call, Op::Select, &operands)
    }

    pub(super) fn multiply_components(&mut self, call: Call) -> Id {
        let (operands, ty) = (self.values(call.arguments), self.type_id(call.node.ty));
        self.by_column(Op::FMul, ty, &operands, call.qualifier)
    }

    pub(super) fn dot(&mut self, call: Call, operands: &[Id]) -> Id {
        let is_scalar = self.module.is_scalar(operands[0]);
        if self.argument_component(call, 0) == Scalar::BFloat16 {
            if is_scalar {
                return self.in_single_precision(call, Op::FMul, operands);
            }
            self.require_capability(Capability::BFloat16DotProductKHR);
        }
        let result = self.finish_call(call, if is_scalar { Op::FMul } else { Op::Dot }, operands);
        self.mark_operation(result, call.qualifier)
    }

    pub(super) fn derivative(&mut self, call: Call, op: Op, operands: &[Id]) -> Id {
        match self.argument_component(call, 0) {
            Scalar::F64 => return self.in_single_precision(call, op, operands),
            Scalar::F16 => self.module.extension(HALF_FLOAT_EXTENSION),
            _ => {}
        }
        self.finish_call(call, op, operands)
    }

    /// An instruction that does not take floats of the call's type.
    fn in_single_precision(&mut self, call: Call, op: Op, operands: &[Id]) -> Id {
        self.require_instruction(op);
        let operands: Ids = operands.iter().map(|&operand| self.single_precision_of(operand)).collect();
        let result = self.module.emit(op, self.module.type_of(operands[0]), &operands);
        self.finish_call(call, Op::FConvert, &[result])
    }

    pub(super) fn single_precision_of(&mut self, value: Id) -> Id {
        let float = self.scalar_type(Scalar::F32);
        let ty = self.with_component(self.module.type_of(value), float);
        self.module.emit(Op::FConvert, ty, &[value])
    }

    pub(super) fn integer_dot(&mut self, call: Call) -> Id {
        let mut operands = self.values(call.arguments);
        let signs = [0, 1].map(|index| self.argument_component(call, index).is_signed());
        let [plain, accumulating] = match signs {
            [true, true] => [Op::SDot, Op::SDotAccSat],
            [false, false] => [Op::UDot, Op::UDotAccSat],
            _ => [Op::SUDot, Op::SUDotAccSat],
        };
        let op = if operands.len() == 3 { accumulating } else { plain };
        if signs == [false, true] {
            operands.swap(0, 1);
        }
        self.require_capability(
            match (self.tree[call.arguments[0]].ty.lanes(), self.argument_component(call, 0).bits()) {
                (1, _) => Capability::DotProductInput4x8BitPacked,
                (4, 8) => Capability::DotProductInput4x8Bit,
                _ => Capability::DotProductInputAll,
            },
        );
        let is_packed = self.module.is_scalar(operands[0]);
        let mut operands = Words::of(&operands);
        if is_packed {
            operands.push(PackedVectorFormat::PackedVectorFormat4x8Bit.0);
        }
        // The sum needs more bits than its factors, so it is never relaxed.
        let call = Call { qualifier: call.qualifier.with_precision(Precision::None), ..call };
        self.finish_call(call, op, &operands)
    }

    pub(super) fn saturated_convert(&mut self, call: Call) -> Id {
        let output = self.output(call.arguments[0]);
        let value = self.value(call.arguments[1]);
        let [to, from] = [0, 1].map(|index| self.tree[call.arguments[index]].ty);
        let result = self.convert(value, from, to, call.qualifier);
        self.module.decorate(result, Decoration::SaturatedToLargestFloat8NormalConversionEXT, &[]);
        self.write_output(&output, result);
        self.release_output(output);
        result
    }
}
