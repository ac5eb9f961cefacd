//! Works out instructions whose operands are constants, rounding at every step as the device would.
//!
//! It leaves alone whatever devices may differ on: undefined results, NaNs, denormals and transcendental functions.

use std::cmp::Ordering;

use smallvec::SmallVec;
use spirant_ir::view::{Glsl, Unary};
use spirant_ir::{Flags, Id, Module};
use spirant_numeric::{Arithmetic, Scalar, Value};
use spirant_spirv::{Op, Std450};

/// The constant that a scalar or component-wise instruction gives.
pub fn fold(module: &mut Module, id: Id) -> Option<Id> {
    let ty = module[id].ty;
    if !module.is_plain(ty) || !inputs(module, id).all(|used| module.is_constant(used)) {
        return None;
    }
    let count = module.component_count(ty);
    let width_of = |value: Id| module.component_count(module[value].ty);
    match module.get(id) {
        Some(Unary { op: op @ (Op::Any | Op::All), operand }) => {
            let mut components = (0..width_of(operand)).map(|index| module.component(operand, index));
            let decisive = Value::bool(op == Op::Any);
            let found = components.try_fold(false, |found, component| Some(found || component? == decisive))?;
            return Some(module.bool(found == (op == Op::Any)));
        }
        Some(Unary { op: Op::Bitcast, operand }) if width_of(operand) != count => return None,
        _ => {}
    }
    let component_type = module.component_type(ty);
    let component = |index: u32| {
        let values: Option<SmallVec<[Value; 3]>> =
            inputs(module, id).map(|used| module.component(used, index)).collect();
        scalar(module, id, module.scalar(component_type)?, &values?)
    };
    let values: SmallVec<[Value; 4]> = (0..count).map(component).collect::<Option<_>>()?;
    let constants: SmallVec<[Id; 4]> = values.iter().map(|&value| module.constant(component_type, value)).collect();
    Some(if module.is_vector(ty) { module.constant_composite(ty, constants) } else { constants[0] })
}

/// The values that an instruction works on: all that it uses but the set of an extended one.
#[inline]
fn inputs(module: &Module, id: Id) -> impl Iterator<Item = Id> {
    module.args(id).skip(usize::from(module[id].op == Op::ExtInst))
}

/// One component of an instruction's result, from those of its operands.
pub fn scalar(module: &Module, id: Id, result: Scalar, values: &[Value]) -> Option<Value> {
    let has_floats = result.is_float() || values.iter().any(|value| value.scalar().is_float());
    let has_other_rules = module[id].flags.contains(Flags::DECORATED) || !module.has_default_floats();
    if has_floats && has_other_rules || !values.iter().copied().all(is_ordinary) {
        return None;
    }
    let value = match module.get(id) {
        Some(Glsl { function, .. }) => extended(function, values)?,
        None => operation(module[id].op, result, values)?,
    };
    // A float is checked before it is rounded too, so that an underflow to zero is left to the device.
    Some(Value::from_encoding(result, value.encoding())).filter(|&rounded| is_ordinary(value) && is_ordinary(rounded))
}

/// What an opcode gives for scalars, before it is rounded to `result`, if that is defined.
#[inline]
pub fn operation(op: Op, result: Scalar, values: &[Value]) -> Option<Value> {
    match *values {
        [operand] => unary(op, result, operand),
        [left, right] => binary(op, left, right).or_else(|| comparison(op, left, right)),
        [condition, if_true, if_false] if op == Op::Select => {
            Some(if condition.as_bool() { if_true } else { if_false })
        }
        _ => None,
    }
}

/// Whether a value is neither a NaN nor a denormal.
fn is_ordinary(value: Value) -> bool {
    let least_normal = match value.scalar() {
        Scalar::F16 => 1.0 / 16384.0,
        Scalar::F32 => f32::MIN_POSITIVE.into(),
        Scalar::F64 => f64::MIN_POSITIVE,
        _ => return true,
    };
    value.as_f64() == 0.0 || value.as_f64().abs() >= least_normal
}

/// It is the opcode, not the type, that says whether an integer has a sign.
fn with_sign(value: Value, signed: bool) -> Value {
    Value::integer(Scalar::integer(value.scalar().bits(), signed), value.as_u64())
}

fn unary(op: Op, result: Scalar, value: Value) -> Option<Value> {
    // Integers up to this size pass through an `f64` unrounded.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    Some(match op {
        Op::SNegate | Op::FNegate => value.negate(),
        Op::Not | Op::LogicalNot => value.complement(),
        Op::SConvert | Op::UConvert => with_sign(value, op == Op::SConvert).convert(result),
        Op::FConvert => value.convert(result),
        Op::ConvertSToF | Op::ConvertUToF => Some(with_sign(value, op == Op::ConvertSToF).convert(result))
            .filter(|float| float.as_f64().abs() < EXACT)?,
        Op::ConvertFToS | Op::ConvertFToU => {
            let integer = value.convert(Scalar::integer(result.bits(), op == Op::ConvertFToS));
            (integer.as_f64() == value.as_f64().trunc() && value.as_f64().abs() < EXACT).then_some(integer)?
        }
        Op::Bitcast => Value::from_encoding(result, value.encoding()),
        Op::BitCount => Value::uint(with_sign(value, false).as_u64().count_ones()),
        Op::IsNan => Value::bool(false),
        Op::IsInf => Value::bool(value.as_f64().is_infinite()),
        _ => return None,
    })
}

pub fn binary(op: Op, left: Value, right: Value) -> Option<Value> {
    let operation = match op {
        Op::IAdd | Op::FAdd => Arithmetic::Add,
        Op::ISub | Op::FSub => Arithmetic::Subtract,
        Op::IMul | Op::FMul | Op::VectorTimesScalar => Arithmetic::Multiply,
        Op::FDiv if right.as_f64() != 0.0 => Arithmetic::Divide,
        Op::BitwiseAnd | Op::LogicalAnd => Arithmetic::And,
        Op::BitwiseOr | Op::LogicalOr => Arithmetic::Or,
        Op::BitwiseXor => Arithmetic::Xor,
        Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => return division(op, left, right),
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
            let direction = if op == Op::ShiftLeftLogical { Arithmetic::ShiftLeft } else { Arithmetic::ShiftRight };
            let is_defined = with_sign(right, false).as_u64() < left.scalar().bits().into();
            return is_defined.then(|| with_sign(left, op == Op::ShiftRightArithmetic).apply(direction, right));
        }
        _ => return None,
    };
    Some(left.apply(operation, right))
}

fn division(op: Op, left: Value, right: Value) -> Option<Value> {
    let signed = !matches!(op, Op::UDiv | Op::UMod);
    let (left, right) = (with_sign(left, signed), with_sign(right, signed));
    let overflows = signed && right.as_i64() == -1 && left.as_bool() && left.negate() == left;
    if !right.as_bool() || overflows {
        return None;
    }
    let remainder = left.apply(Arithmetic::Remainder, right);
    Some(match op {
        Op::UDiv | Op::SDiv => left.apply(Arithmetic::Divide, right),
        Op::SMod if remainder.as_bool() && (remainder.as_i64() < 0) != (right.as_i64() < 0) => {
            remainder.apply(Arithmetic::Add, right)
        }
        _ => remainder,
    })
}

type Test = fn(Ordering) -> bool;

/// The comparisons of unsigned integers, signed integers, and ordered and unordered floats. Each pair of rows is a
/// test and its opposite.
pub const COMPARISONS: [([Op; 4], Test); 6] = [
    ([Op::IEqual, Op::IEqual, Op::FOrdEqual, Op::FUnordEqual], Ordering::is_eq),
    ([Op::INotEqual, Op::INotEqual, Op::FOrdNotEqual, Op::FUnordNotEqual], Ordering::is_ne),
    ([Op::ULessThan, Op::SLessThan, Op::FOrdLessThan, Op::FUnordLessThan], Ordering::is_lt),
    (
        [Op::UGreaterThanEqual, Op::SGreaterThanEqual, Op::FOrdGreaterThanEqual, Op::FUnordGreaterThanEqual],
        Ordering::is_ge,
    ),
    ([Op::UGreaterThan, Op::SGreaterThan, Op::FOrdGreaterThan, Op::FUnordGreaterThan], Ordering::is_gt),
    ([Op::ULessThanEqual, Op::SLessThanEqual, Op::FOrdLessThanEqual, Op::FUnordLessThanEqual], Ordering::is_le),
];

fn comparison(op: Op, left: Value, right: Value) -> Option<Value> {
    if matches!(op, Op::LogicalEqual | Op::LogicalNotEqual) {
        return Some(Value::bool((left == right) == (op == Op::LogicalEqual)));
    }
    let (ops, test) = COMPARISONS.iter().find(|row| row.0.contains(&op))?;
    let prepare = |value: Value| if value.scalar().is_float() { value } else { with_sign(value, op == ops[1]) };
    Some(Value::bool(test(prepare(left).compare(prepare(right))?)))
}

fn extended(function: Std450, values: &[Value]) -> Option<Value> {
    use Std450 as F;
    let prepare = |value: Value| match function {
        F::SMin | F::SMax | F::SClamp | F::SAbs | F::SSign => with_sign(value, true),
        F::UMin | F::UMax | F::UClamp => with_sign(value, false),
        _ => value,
    };
    let operand = |index: usize| values.get(index).copied().map(prepare);
    let x = operand(0)?;
    let scalar = x.scalar();
    let float = |function: fn(f64) -> f64| Some(Value::float(scalar, function(x.as_f64())));
    // Which of two zeros is the lesser is up to the device.
    let pick = |first: Value, second: Value, wanted: Ordering| match first.compare(second)? {
        Ordering::Equal if first != second => None,
        order => Some(if order == wanted { first } else { second }),
    };
    match function {
        F::FAbs => float(f64::abs),
        F::Floor => float(f64::floor),
        F::Ceil => float(f64::ceil),
        F::Trunc => float(f64::trunc),
        F::RoundEven => float(f64::round_ties_even),
        F::Fract if x.as_f64() >= 0.0 => float(|x| x - x.floor()),
        F::FSign if x.as_bool() => float(f64::signum),
        F::SAbs => Some(if x.as_i64() < 0 { x.negate() } else { x }),
        F::SSign => Some(Value::integer(scalar, x.as_i64().signum() as u64)),
        F::Step => Some(Value::bool(operand(1)?.compare(x)?.is_ge()).convert(scalar)),
        F::FMin | F::NMin | F::UMin | F::SMin => pick(x, operand(1)?, Ordering::Less),
        F::FMax | F::NMax | F::UMax | F::SMax => pick(x, operand(1)?, Ordering::Greater),
        F::FClamp | F::NClamp | F::UClamp | F::SClamp if operand(1)?.compare(operand(2)?)?.is_le() => {
            pick(pick(x, operand(1)?, Ordering::Greater)?, operand(2)?, Ordering::Less)
        }
        _ => None,
    }
}
