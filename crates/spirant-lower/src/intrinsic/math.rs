//! Arithmetic: the extended instruction sets, and the functions that take more or less than one instruction.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Decoration, ExtSet, Op, PackedVectorFormat, Std450};
use spirant_tree::{NodeKind, Scalar};

use super::Call;
use crate::lowerer::{Ids, Lowerer};

impl Lowerer<'_> {
    pub(super) fn extended_instruction(&mut self, call: Call, set: ExtSet, mut number: u32) -> Id {
        use Std450 as S;
        self.require_set(set);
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
        let emit = |this: &mut Self, ty| this.extended(set.import_name(), number, ty, &operands);
        if !outputs.is_empty() {
            return self.with_outputs(call, outputs, emit);
        }
        let ty = self.type_id(call.node.ty);
        let result = emit(self, ty);
        self.mark(result, call.qualifier)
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
        self.module.capability(Capability::InterpolationFunction);
        let result = self.extended(set.import_name(), number, self.module.pointee(operands[0]), &operands);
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
        if !is_scalar && self.argument_component(call, 0) == Scalar::BFloat16 {
            self.require_capability(Capability::BFloat16DotProductKHR);
        }
        let result = self.finish_call(call, if is_scalar { Op::FMul } else { Op::Dot }, operands);
        self.mark_operation(result, call.qualifier)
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
        if self.module.is_scalar(operands[0]) {
            operands.push(PackedVectorFormat::PackedVectorFormat4x8Bit.0);
        }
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
