//! Constant expressions. Each is folded as it is built, so a constant is always a leaf.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};
use spirant_numeric::{Arithmetic, Value};

use spirant_source::Pos;

use super::Checker;
use crate::problems::*;
use crate::tree::{Comparison, Expr, ExprId, ExprKind, Tree, unpack};
use crate::types::{Scalar, Type};

type Lanes = SmallVec<[Value; 4]>;

/// A value with no more precision than its type has.
pub fn rounded(value: Value) -> Value {
    Value::from_encoding(value.scalar(), value.encoding())
}

fn converted(value: Value, to: Scalar) -> Value {
    // By way of a `double` these would be rounded twice.
    match (value.scalar(), to) {
        (Scalar::I64, Scalar::F32) => Value::float(to, (value.as_i64() as f32).into()),
        (Scalar::U64, Scalar::F32) => Value::float(to, (value.as_u64() as f32).into()),
        _ => value.convert(to),
    }
}

/// The number with the same bits, unless that is a NaN whose bits a [`Value`] would change.
fn reinterpreted(value: Value, to: Scalar) -> Option<Value> {
    let result = Value::from_encoding(to, value.encoding());
    ((result.encoding() ^ value.encoding()) << (64 - to.bits()) == 0).then_some(result)
}

fn arithmetic(operation: Arithmetic, a: Value, b: Value) -> Option<Value> {
    let scalar = a.scalar();
    match operation {
        Arithmetic::Divide | Arithmetic::Remainder if !scalar.is_float() && !b.as_bool() => None,
        // The count is taken modulo the width ("Shift Operators").
        Arithmetic::ShiftLeft | Arithmetic::ShiftRight => {
            Some(a.apply(operation, Value::uint(b.as_u64() as u32 % scalar.bits())))
        }
        Arithmetic::And if scalar == Scalar::Bool => Some(Value::bool(a.as_bool() && b.as_bool())),
        Arithmetic::Or if scalar == Scalar::Bool => Some(Value::bool(a.as_bool() || b.as_bool())),
        _ => Some(a.apply(operation, b)),
    }
}

impl Tree {
    /// The lanes of a number that is known now.
    pub fn evaluate(&self, mut id: ExprId) -> Option<Lanes> {
        if let ExprKind::Variable(variable) = self[id].kind {
            let variable = &self.variables[variable];
            let is_known = variable.is_fixed() && variable.ty.ty.is_number();
            id = variable.initializer.as_deref().filter(|_| is_known)?.first()?.1;
        }
        match self[id].kind {
            ExprKind::Constant(value) => Some(smallvec![value]),
            ExprKind::Constants(start) => Some(self.lanes[start as usize..][..self.type_of(id).lanes().into()].into()),
            _ => None,
        }
    }

    /// The lanes of an operation on constants.
    pub(super) fn fold(&self, kind: ExprKind, ty: Type) -> Option<Lanes> {
        let Type::Number(scalar, lanes) = ty else { return None };
        let map = |id, apply: &dyn Fn(Value) -> Option<Value>| self.evaluate(id)?.into_iter().map(apply).collect();
        let zip = |a, b, apply: &dyn Fn(Value, Value) -> Option<Value>| {
            self.evaluate(a)?.into_iter().zip(self.evaluate(b)?).map(|(a, b)| apply(a, b)).collect()
        };
        match kind {
            ExprKind::Vector(list) => self.list(list).iter().try_fold(Lanes::new(), |mut all, &part| {
                all.extend(self.evaluate(part)?);
                Some(all)
            }),
            ExprKind::Swizzle(vector, picks) => {
                let values = self.evaluate(vector)?;
                unpack(picks, lanes).map(|lane| values.get(usize::from(lane)).copied()).collect()
            }
            // This is how `offsetof` is written.
            ExprKind::Convert(from) if self.type_of(from).is_pointer() => match self.static_pointer(from)? {
                (None, offset) => Some(smallvec![Value::integer(self.types.address, offset).convert(scalar)]),
                _ => None,
            },
            ExprKind::Convert(from) => {
                let values = self.evaluate(from)?;
                Some(values.iter().cycle().take(lanes.into()).map(|&it| converted(it, scalar)).collect())
            }
            ExprKind::Reinterpret(from) if self.type_of(from).lanes() == lanes => {
                map(from, &|value| reinterpreted(value, scalar))
            }
            ExprKind::Negate(operand) => map(operand, &|value| Some(value.negate())),
            ExprKind::Complement(operand) => map(operand, &|value| Some(value.complement())),
            ExprKind::Arithmetic(operation, a, b) => zip(a, b, &|a, b| arithmetic(operation, a, b)),
            ExprKind::Compare(comparison, a, b) => {
                zip(a, b, &|a, b| Some(Value::bool(holds(comparison, a.compare(b)))))
            }
            ExprKind::Conditional(test, a, b) => self.evaluate(if self.evaluate(test)?[0].as_bool() { a } else { b }),
            ExprKind::Select(test, a, b) => {
                let test = self.evaluate(test)?;
                let a = self.evaluate(a)?;
                let b = self.evaluate(b)?;
                Some(test.iter().zip(a).zip(b).map(|((test, a), b)| if test.as_bool() { a } else { b }).collect())
            }
            _ => None,
        }
    }

    pub(super) fn add_constant(&mut self, lanes: &[Value], at: Pos) -> ExprId {
        let kind = if let [only] = *lanes {
            ExprKind::Constant(rounded(only))
        } else {
            self.lanes.extend(lanes.iter().copied().map(rounded));
            ExprKind::Constants((self.lanes.len() - lanes.len()) as u32)
        };
        self.expressions.push(Expr { kind, ty: Type::Number(lanes[0].scalar(), lanes.len() as u8).into(), at })
    }
}

fn holds(comparison: Comparison, order: Option<Ordering>) -> bool {
    order.map_or(comparison == Comparison::NotEqual, |order| match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::Greater => order.is_gt(),
        Comparison::LessEqual => order.is_le(),
        Comparison::GreaterEqual => order.is_ge(),
    })
}

impl Checker<'_> {
    pub fn known_integer(&self, id: ExprId) -> Option<Value> {
        Some(self.tree.evaluate(Some(id).filter(|&id| self.tree.type_of(id).is_integer())?)?[0])
    }

    pub fn required_integer(&self, id: ExprId) -> Result<Value> {
        self.known_integer(id).map_or_else(|| fail(self.tree[id].at, NotConstant), Ok)
    }

    /// The value of a constant variable in place of its name, so that a chain of them need not be followed.
    pub fn folded(&mut self, id: ExprId) -> ExprId {
        match self.tree[id].kind {
            ExprKind::Variable(_) if let Some(lanes) = self.tree.evaluate(id) => {
                self.tree.add_constant(&lanes, self.tree[id].at)
            }
            _ => id,
        }
    }
}
