//! Operators and conversions on one lane.

use spirant_ir::view::Binary;
use spirant_ir::{Build, Flags, Id};
use spirant_numeric::{Arithmetic, Value};
use spirant_spirv::{Op, Std450};

use crate::code::{Code, Lanes};
use crate::tree::Comparison;
use crate::types::Scalar;

/// Picks from the instructions for floats, signed integers and unsigned ones.
fn by_class(scalar: Scalar, [float, signed, unsigned]: [Op; 3]) -> Op {
    if scalar.is_float() {
        float
    } else if scalar.is_signed() {
        signed
    } else {
        unsigned
    }
}

impl Code {
    pub(super) fn arithmetic(&mut self, operation: Arithmetic, scalar: Scalar, a: Id, mut b: Id) -> Id {
        let ty = self.module[a].ty;
        let op = match operation {
            Arithmetic::And if scalar == Scalar::Bool => Op::LogicalAnd,
            Arithmetic::Or if scalar == Scalar::Bool => Op::LogicalOr,
            Arithmetic::Add => by_class(scalar, [Op::FAdd, Op::IAdd, Op::IAdd]),
            Arithmetic::Subtract => by_class(scalar, [Op::FSub, Op::ISub, Op::ISub]),
            Arithmetic::Multiply => by_class(scalar, [Op::FMul, Op::IMul, Op::IMul]),
            Arithmetic::Divide => by_class(scalar, [Op::FDiv, Op::SDiv, Op::UDiv]),
            // Vulkan leaves the remainder of negative numbers undefined.
            Arithmetic::Remainder if scalar.is_signed() => {
                let quotient = self.emit(Op::SDiv, ty, &[a, b]);
                b = self.emit(Op::IMul, ty, &[quotient, b]);
                Op::ISub
            }
            Arithmetic::Remainder => Op::UMod,
            Arithmetic::ShiftLeft => Op::ShiftLeftLogical,
            Arithmetic::ShiftRight if scalar.is_signed() => Op::ShiftRightArithmetic,
            Arithmetic::ShiftRight => Op::ShiftRightLogical,
            Arithmetic::And => Op::BitwiseAnd,
            Arithmetic::Or => Op::BitwiseOr,
            Arithmetic::Xor => Op::BitwiseXor,
        };
        if matches!(operation, Arithmetic::ShiftLeft | Arithmetic::ShiftRight) {
            let mask = self.constant(Value::integer(scalar, (scalar.bits() - 1).into()));
            b = self.arithmetic(Arithmetic::And, scalar, b, mask);
        }
        let result = if ty == self.uint { self.integer(op, a, b) } else { self.emit(op, ty, &[a, b]) };
        self.narrow(result, scalar)
    }

    /// A sum or a difference of floats, as one operation with the first of them that is written as a product.
    pub(super) fn contracted(
        &mut self,
        operation: Arithmetic,
        scalar: Scalar,
        terms: [Id; 2],
        products: [bool; 2],
    ) -> Id {
        let product = |side: usize| Some((side, self.module.get::<Binary>(terms[side]).filter(|_| products[side])?));
        let Some((side, Binary { left, right, .. })) = (0..2).find_map(product) else {
            return self.arithmetic(operation, scalar, terms[0], terms[1]);
        };
        let mut operands = [left, right, terms[1 - side]];
        if operation == Arithmetic::Subtract {
            // Of two factors, a constant takes the sign for nothing.
            let negated = if side == 0 { 2 } else { usize::from(!self.module.is_constant(left)) };
            operands[negated] = self.unary(true, scalar, operands[negated]);
        }
        self.extended(Std450::Fma.0, self.module[left].ty, &operands)
    }

    pub(super) fn compare(&mut self, comparison: Comparison, scalar: Scalar, a: Id, b: Id) -> Id {
        let ops = match comparison {
            Comparison::Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
            Comparison::NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
            Comparison::Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
            Comparison::Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
            Comparison::LessEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
            Comparison::GreaterEqual => [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual],
        };
        self.emit(by_class(scalar, ops), self.bool, &[a, b])
    }

    pub(super) fn unary(&mut self, negates: bool, scalar: Scalar, value: Id) -> Id {
        let op = match scalar {
            Scalar::Bool => Op::LogicalNot,
            _ if negates => by_class(scalar, [Op::FNegate, Op::SNegate, Op::SNegate]),
            _ => Op::Not,
        };
        let result = self.emit(op, self.module[value].ty, &[value]);
        self.narrow(result, scalar)
    }

    pub(super) fn convert(&mut self, value: Id, from: Scalar, to: Scalar) -> Id {
        let ty = self.ty(to);
        let op = match (from, to) {
            _ if from == to => return value,
            (Scalar::Bool, _) => {
                let [one, zero] = [true, false].map(|it| self.constant(Value::bool(it).convert(to)));
                return self.select(value, one, zero);
            }
            (_, Scalar::Bool) => {
                let zero = self.constant(Value::zero(from));
                return self.compare(Comparison::NotEqual, from, value, zero);
            }
            _ if to.is_float() => by_class(from, [Op::FConvert, Op::ConvertSToF, Op::ConvertUToF]),
            _ if from.is_float() => by_class(to, [Op::FConvert, Op::ConvertFToS, Op::ConvertFToU]),
            _ if self.module[value].ty == ty => return self.narrow(value, to),
            _ => by_class(from, [Op::FConvert, Op::SConvert, Op::UConvert]),
        };
        let result = self.emit(op, ty, &[value]);
        // A driver may otherwise take `(double)(float)x` for `x`, and never round.
        if self.cursor.is_precise && to.is_float() && to.bits() <= from.bits() {
            self.module[result].flags |= Flags::PRECISE;
        }
        self.narrow(result, to)
    }

    /// The same bits as `count` lanes of another type.
    pub(super) fn reinterpret(&mut self, lanes: &[Id], from: Scalar, to: Scalar, count: usize) -> Lanes {
        let ty = self.ty(to);
        if from.bits() == to.bits() && from.bits() >= 32 && lanes.len() == count {
            let cast = |&lane: &Id| if self.module[lane].ty == ty { lane } else { self.emit(Op::Bitcast, ty, &[lane]) };
            return lanes.iter().map(cast).collect();
        }
        let width = from.bits().min(to.bits()).min(32);
        let mut pieces: Lanes = lanes.iter().flat_map(|&lane| self.split(lane, from, width)).collect();
        let each = (to.bits() / width) as usize;
        pieces.resize(each * count, self.word(0));
        pieces.chunks(each).map(|pieces| self.join(pieces, width, to)).collect()
    }
}
