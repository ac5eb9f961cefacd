//! Conversions between component types, and to and from addresses.

use spirant_spirv::build::Id;
use spirant_spirv::{Capability, Op, Version};
use spirant_tree::{Flags, Opaque, Precision, Qualifier, Scalar, Type, Value};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Converts a value to another type of the same shape.
    pub fn convert(&mut self, value: Id, from: Type, to: Type, qualifier: Qualifier) -> Id {
        let ty = self.type_id(to);
        self.require_change_of_use(self.module.type_of(value), ty);
        let result = match (from, to) {
            (_, Type::Opaque(Opaque::AccelerationStructure)) => {
                self.module.emit(Op::ConvertUToAccelerationStructureKHR, ty, &[value])
            }
            (Type::Scalar(_), Type::Reference(_)) => self.module.emit(Op::ConvertUToPtr, ty, &[value]),
            (Type::Reference(_), Type::Scalar(_)) => self.module.emit(Op::ConvertPtrToU, ty, &[value]),
            (Type::Reference(_) | Type::Texture(_), _) | (_, Type::Reference(_) | Type::Texture(_)) => {
                self.module.emit(Op::Bitcast, ty, &[value])
            }
            (Type::Matrix(..), _) => {
                let qualifier = Qualifier { flags: qualifier.flags - Flags::PRECISE, ..qualifier };
                return self.by_column(Op::FConvert, ty, &[value], qualifier);
            }
            _ => {
                let (from, to) = (self.component(from), self.component(to));
                let result = self.convert_components(value, from, to, ty);
                if from.is_integer() && to.is_integer() && self.module.is_global(result) {
                    return result;
                }
                result
            }
        };
        self.mark(result, qualifier)
    }

    pub(super) fn resize(&mut self, value: Id, to: Type, qualifier: Qualifier) -> Id {
        let op = match self.component(to) {
            scalar if scalar.is_float() => Op::FConvert,
            scalar if scalar.is_signed() => Op::SConvert,
            _ => Op::UConvert,
        };
        let ty = self.type_id(to);
        let resized = self.module.emit(op, ty, &[value]);
        self.mark(resized, qualifier)
    }

    /// Declares what it takes to turn a cooperative matrix into one for another use.
    pub(super) fn require_change_of_use(&mut self, from: Id, to: Id) {
        const USE: usize = 4;
        if self.module.op_of(to) == Op::TypeCooperativeMatrixKHR
            && self.module.operand(from, USE) != self.module.operand(to, USE)
        {
            self.require(Capability::CooperativeMatrixConversionsNV, "SPV_NV_cooperative_matrix2");
        }
    }

    fn convert_components(&mut self, value: Id, from: Scalar, to: Scalar, ty: Id) -> Id {
        let op = match (from, to) {
            (Scalar::Bool, Scalar::Bool) => return value,
            (Scalar::Bool, _) => {
                let [zero, one] = [0, 1].map(|number| self.constant_like(ty, Value::int(number).convert(to)));
                return self.op(Op::Select, ty, &[value, one, zero]);
            }
            (_, Scalar::Bool) => {
                let (op, zero) =
                    if from.is_float() { (Op::FUnordNotEqual, from) } else { (Op::INotEqual, unsigned(from)) };
                let zero = self.constant_like(ty, Value::zero(zero));
                return self.op(op, ty, &[value, zero]);
            }
            _ if from.is_integer() && to.is_integer() => return self.convert_integer(value, from, to, ty),
            _ if from.is_signed() => Op::ConvertSToF,
            _ if from.is_unsigned() => Op::ConvertUToF,
            _ if to.is_signed() => Op::ConvertFToS,
            _ if to.is_unsigned() => Op::ConvertFToU,
            _ => Op::FConvert,
        };
        self.op(op, ty, &[value])
    }

    /// Changes the width first, by the sign that the value has, and then the sign.
    fn convert_integer(&mut self, mut value: Id, from: Scalar, to: Scalar, ty: Id) -> Id {
        if from.bits() != to.bits() {
            let component = self.scalar_type(Scalar::integer(to.bits(), from.is_signed()));
            let resized = self.with_component(ty, component);
            value = if from.is_signed() {
                self.op(Op::SConvert, resized, &[value])
            } else if self.specializes(&[value]) && !self.since(Version::V1_4) {
                // Specialization has no `OpUConvert` yet, so the copies of the sign bit are masked off.
                let extended = self.op(Op::SConvert, resized, &[value]);
                let mask = self.constant_like(resized, Value::integer(from, u64::MAX).convert(unsigned(to)));
                self.op(Op::BitwiseAnd, resized, &[extended, mask])
            } else {
                self.op(Op::UConvert, resized, &[value])
            };
        }
        if from.is_signed() == to.is_signed() {
            value
        } else if self.specializes(&[value]) {
            // Specialization has no bit casts.
            let zero = self.constant_like(ty, Value::zero(unsigned(to)));
            self.op(Op::IAdd, ty, &[value, zero])
        } else {
            self.module.emit(Op::Bitcast, ty, &[value])
        }
    }

    /// A constant in the shape of `ty` that has `value` in every component.
    fn constant_like(&mut self, ty: Id, value: Value) -> Id {
        let scalar = self.scalar(value);
        let ty = self.with_component(ty, self.module.type_of(scalar));
        let outer = std::mem::replace(&mut self.specializing, true);
        let constant = self.splat(scalar, ty, Precision::None);
        self.specializing = outer;
        constant
    }
}

fn unsigned(scalar: Scalar) -> Scalar {
    Scalar::integer(scalar.bits(), false)
}
