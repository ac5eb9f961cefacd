//! Intrinsics on constants. Floats are computed in double precision, with `libm` so that every host agrees.

use std::cmp::Ordering;
use std::f64::consts::PI;

use smallvec::SmallVec;
use spirant_spirv::{ExtSet, Op, Std450};

use super::Operation;
use crate::{NodeId, Scalar, Tree, Type, Value, Values};

pub(super) type Components = SmallVec<[Value; 16]>;

impl Tree {
    /// The result of a call whose arguments are all folded, if the operation is one that is computed early.
    /// More are where a constant `is_required`. Elsewhere those are left to the driver, as glslang leaves them.
    pub fn fold_intrinsic(
        &mut self,
        operation: Operation,
        arguments: &[NodeId],
        result: Type,
        is_required: bool,
    ) -> Option<Values> {
        let operands = arguments.iter().map(|&node| self.constant(node)).collect::<Option<SmallVec<[_; 4]>>>()?;
        if operands.is_empty() || operands.iter().any(|operand| operand.is_empty()) {
            return None;
        }
        let call =
            Call { operands: &operands, scalar: self.component(result)?, count: self.scalar_count(result) as usize };
        let components = match operation {
            Operation::Core(opcodes) => call.core(Op(opcodes.float)),
            Operation::Extended(ExtSet::Std450, opcodes) => call.standard(Std450(opcodes.float.into())),
            Operation::Select if call.scalar.is_float() => call.each(|[x, y, a]| if a.as_bool() { y } else { x }),
            Operation::MultiplyComponents => call.each_float(|[x, y]| x * y),
            _ => None,
        };
        let components =
            components.or_else(|| is_required.then(|| call.required(operation, self[arguments[0]].ty))?)?;
        drop(operands);
        Some(self.add_values(components))
    }
}

/// The operands of a call, and the component type and size of its result.
pub(super) struct Call<'a> {
    operands: &'a [&'a [Value]],
    pub scalar: Scalar,
    count: usize,
}

impl Call<'_> {
    fn core(&self, op: Op) -> Option<Components> {
        let compare = |holds: fn(Option<Ordering>) -> bool| {
            self.each(|[x, y]| Value::bool(holds(x.rounded().compare(y.rounded()))))
        };
        let first = self.operands[0];
        match op {
            Op::FOrdEqual => compare(|order| order == Some(Ordering::Equal)),
            Op::FUnordNotEqual => compare(|order| order != Some(Ordering::Equal)),
            Op::FOrdLessThan => compare(|order| order == Some(Ordering::Less)),
            Op::FOrdGreaterThan => compare(|order| order == Some(Ordering::Greater)),
            Op::FOrdLessThanEqual => compare(|order| order.is_some_and(Ordering::is_le)),
            Op::FOrdGreaterThanEqual => compare(|order| order.is_some_and(Ordering::is_ge)),
            Op::LogicalNot => self.each(|[x]| x.complement()),
            Op::Any => self.build(|_| Value::bool(first.iter().any(|x| x.as_bool()))),
            Op::All => self.build(|_| Value::bool(first.iter().all(|x| x.as_bool()))),
            Op::IsNan => self.each(|[x]| Value::bool(x.rounded().as_f64().is_nan())),
            Op::IsInf => self.each(|[x]| Value::bool(x.rounded().as_f64().is_infinite())),
            Op::FMod => self.each_float(|[x, y]| x - y * libm::floor(x / y)),
            Op::Dot => self.build_float(|_| self.dot(0, 1)),
            Op::OuterProduct => self.build_float(|i| self.float(0, i % first.len()) * self.float(1, i / first.len())),
            Op::Bitcast if first.len() == self.count => first.iter().map(|&x| reinterpret(x, self.scalar)).collect(),
            _ if super::is_derivative(op) => self.build_float(|_| 0.0),
            _ => None,
        }
    }

    fn standard(&self, instruction: Std450) -> Option<Components> {
        let less = |x: Value, y| x.compare(y) == Some(Ordering::Less);
        let min = |x, y| if less(y, x) { y } else { x };
        let max = |x, y| if less(x, y) { y } else { x };
        let zero = Value::zero(self.scalar);
        let number = |number| Value::int(number).convert(self.scalar);
        match instruction {
            Std450::FAbs if !self.scalar.is_float() => self.each(|[x]| if less(x, zero) { x.negate() } else { x }),
            Std450::FSign => self.each(|[x]| match x.rounded().compare(zero) {
                Some(Ordering::Equal) => zero,
                Some(Ordering::Less) => number(-1),
                _ => number(1),
            }),
            Std450::FMin => self.each(|[x, y]| min(x, y)),
            Std450::FMax => self.each(|[x, y]| max(x, y)),
            Std450::FClamp => self.each(|[x, low, high]| min(max(x, low), high)),
            Std450::Atan2 => self.each_float(|[y, x]| libm::atan2(y, x)),
            Std450::Pow => self.each_float(|[x, y]| libm::pow(x, y)),
            Std450::FMix => self.each_float(|[x, y, a]| x * (1.0 - a) + y * a),
            Std450::Step => self.each(|[edge, x]| number(if less(x.rounded(), edge.rounded()) { 0 } else { 1 })),
            Std450::SmoothStep => self.each_float(|[low, high, x]| {
                let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            }),
            _ => match unary_function(instruction) {
                Some(function) => self.each_float(|[x]| function(x)),
                None => self.geometric(instruction),
            },
        }
    }

    fn geometric(&self, instruction: Std450) -> Option<Components> {
        let at = |operand, index| self.float(operand, index);
        match instruction {
            Std450::Length => self.build_float(|_| libm::sqrt(self.dot(0, 0))),
            Std450::Distance => {
                let squares = (0..self.operands[0].len()).map(|i| (at(1, i) - at(0, i)) * (at(1, i) - at(0, i)));
                let sum = squares.fold(0.0, |sum, square| sum + square);
                self.build_float(|_| libm::sqrt(sum))
            }
            Std450::Normalize => {
                let length = libm::sqrt(self.dot(0, 0));
                self.build_float(|i| at(0, i) / length)
            }
            Std450::Cross => {
                self.build_float(|i| at(0, (i + 1) % 3) * at(1, (i + 2) % 3) - at(0, (i + 2) % 3) * at(1, (i + 1) % 3))
            }
            Std450::FaceForward => {
                let faces = self.dot(1, 2) < 0.0;
                self.build_float(|i| if faces { at(0, i) } else { -at(0, i) })
            }
            Std450::Reflect => {
                let cosine = self.dot(0, 1);
                self.build_float(|i| at(0, i) - 2.0 * cosine * at(1, i))
            }
            Std450::Refract => {
                let (cosine, eta) = (self.dot(0, 1), at(2, 0));
                let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
                self.build_float(
                    |i| if k < 0.0 { 0.0 } else { eta * at(0, i) - (eta * cosine + libm::sqrt(k)) * at(1, i) },
                )
            }
            _ => None,
        }
    }

    /// A component of an operand. A scalar stands for each.
    pub fn component(&self, operand: usize, index: usize) -> Value {
        let values = self.operands[operand.min(self.operands.len() - 1)];
        values[index.min(values.len() - 1)]
    }

    pub fn float(&self, operand: usize, index: usize) -> f64 {
        self.component(operand, index).as_f64()
    }

    fn dot(&self, left: usize, right: usize) -> f64 {
        (0..self.operands[0].len()).fold(0.0, |sum, i| sum + self.float(left, i) * self.float(right, i))
    }

    pub fn build(&self, component: impl Fn(usize) -> Value) -> Option<Components> {
        Some((0..self.count).map(component).collect())
    }

    pub fn build_float(&self, component: impl Fn(usize) -> f64) -> Option<Components> {
        // The sign of the NaN that hardware makes differs between hosts.
        self.build(|index| {
            Value::float(self.scalar, Some(component(index)).filter(|x| !x.is_nan()).unwrap_or(f64::NAN))
        })
    }

    pub fn each<const N: usize>(&self, function: impl Fn([Value; N]) -> Value) -> Option<Components> {
        self.build(|index| function(std::array::from_fn(|operand| self.component(operand, index))))
    }

    pub fn each_float<const N: usize>(&self, function: impl Fn([f64; N]) -> f64) -> Option<Components> {
        self.build_float(|index| function(std::array::from_fn(|operand| self.float(operand, index))))
    }
}

fn unary_function(instruction: Std450) -> Option<fn(f64) -> f64> {
    Some(match instruction {
        Std450::Radians => |x| x * PI / 180.0,
        Std450::Degrees => |x| x * 180.0 / PI,
        Std450::Sin => libm::sin,
        Std450::Cos => libm::cos,
        Std450::Tan => libm::tan,
        Std450::Asin => libm::asin,
        Std450::Acos => libm::acos,
        Std450::Atan => libm::atan,
        Std450::Sinh => libm::sinh,
        Std450::Cosh => libm::cosh,
        Std450::Tanh => libm::tanh,
        Std450::Asinh => libm::asinh,
        Std450::Acosh => libm::acosh,
        Std450::Atanh => libm::atanh,
        Std450::Exp => libm::exp,
        Std450::Log => libm::log,
        Std450::Exp2 => libm::exp2,
        Std450::Log2 => libm::log2,
        Std450::Sqrt => libm::sqrt,
        Std450::InverseSqrt => |x| 1.0 / libm::sqrt(x),
        Std450::FAbs => libm::fabs,
        Std450::Floor => libm::floor,
        Std450::Ceil => libm::ceil,
        Std450::Trunc => libm::trunc,
        Std450::Round => |x| libm::floor(0.5 + x),
        // GLSL leaves the sign of a zero open, and these are glslang's.
        Std450::RoundEven => |x| match libm::rint(x) {
            0.0 if (0.0..0.5).contains(&x) => -0.0,
            0.0 => 0.0,
            rounded => rounded,
        },
        Std450::Fract => |x| x - libm::floor(x),
        _ => return None,
    })
}

/// The bits of a float as an integer, or the reverse. Other casts are left to the driver.
fn reinterpret(value: Value, to: Scalar) -> Option<Value> {
    let single = |bits: u64| f64::from(f32::from_bits(bits as u32));
    let single_bits = u64::from((value.rounded().as_f64() as f32).to_bits());
    Some(match (value.scalar(), to) {
        (Scalar::F32, _) => Value::integer(to, single_bits),
        (Scalar::F64, _) => Value::integer(to, value.as_f64().to_bits()),
        (Scalar::BFloat16, _) => Value::integer(to, single_bits >> 16),
        (_, Scalar::F32) => Value::float(to, single(value.as_u64())),
        (_, Scalar::F64) => Value::float(to, f64::from_bits(value.as_u64())),
        (_, Scalar::BFloat16) => Value::float(to, single(value.as_u64() << 16)),
        _ => return None,
    })
}
