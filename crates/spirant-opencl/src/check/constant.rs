//! Constant expressions.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};
use spirant_numeric::{Arithmetic, Value};

use super::Checker;
use crate::problems::*;
use crate::tree::{Comparison, ExprId, ExprKind, Tree};
use crate::types::{Scalar, Type};

type Lanes = SmallVec<[Value; 4]>;

/// A value with no more precision than its type has.
pub fn rounded(value: Value) -> Value {
    Value::from_encoding(value.scalar(), value.encoding())
}

impl Tree {
    /// The lanes of a number that is known now.
    pub fn evaluate(&self, id: ExprId) -> Option<Lanes> {
        Some(self.unrounded(id)?.into_iter().map(rounded).collect())
    }

    fn unrounded(&self, id: ExprId) -> Option<Lanes> {
        let Type::Number(scalar, lanes) = self.type_of(id) else { return None };
        let map = |id, apply: &dyn Fn(Value) -> Value| Some(self.evaluate(id)?.into_iter().map(apply).collect());
        let zip = |a, b, apply: &dyn Fn(Value, Value) -> Option<Value>| {
            self.evaluate(a)?.into_iter().zip(self.evaluate(b)?).map(|(a, b)| apply(a, b)).collect()
        };
        match self[id].kind {
            ExprKind::Constant(value) => Some(smallvec![value]),
            ExprKind::Variable(variable) => {
                let variable = &self.variables[variable];
                let is_fixed = (variable.ty.is_const || variable.is_static) && !variable.ty.is_volatile;
                let &[(_, value)] = variable.initializer.as_deref().filter(|_| is_fixed)? else { return None };
                // The initializer of such a variable was folded, so a chain of them is not followed.
                let is_literal = |id: &ExprId| matches!(self[*id].kind, ExprKind::Constant(_));
                let is_folded =
                    matches!(self[value].kind, ExprKind::Vector(list) if self.list(list).iter().all(is_literal));
                self.evaluate(Some(value).filter(|_| is_folded || is_literal(&value))?)
            }
            ExprKind::Vector(list) => self.list(list).iter().try_fold(Lanes::new(), |mut all, &part| {
                all.extend(self.evaluate(part)?);
                Some(all)
            }),
            ExprKind::Swizzle(vector, picks) => {
                let values = self.evaluate(vector)?;
                (0..lanes).map(|lane| values.get((picks >> (4 * lane)) as usize & 15).copied()).collect()
            }
            ExprKind::Convert(from) => {
                Some(self.evaluate(from)?.into_iter().cycle().take(lanes.into()).map(|it| it.convert(scalar)).collect())
            }
            ExprKind::Reinterpret(from) if self.type_of(from).lanes() == lanes => {
                map(from, &|value| Value::from_encoding(scalar, value.encoding()))
            }
            ExprKind::Negate(operand) => map(operand, &Value::negate),
            ExprKind::Complement(operand) if scalar == Scalar::Bool => map(operand, &|it| Value::bool(!it.as_bool())),
            ExprKind::Complement(operand) => map(operand, &Value::complement),
            ExprKind::Arithmetic(operation, a, b) if scalar != Scalar::Bool => zip(a, b, &|a, b| {
                let divides = matches!(operation, Arithmetic::Divide | Arithmetic::Remainder) && !scalar.is_float();
                (!divides || b.as_bool()).then(|| a.apply(operation, b))
            }),
            ExprKind::Compare(comparison, a, b) => {
                zip(a, b, &|a, b| Some(Value::bool(holds(comparison, a.compare(b)))))
            }
            ExprKind::Conditional(test, a, b) => self.evaluate(if self.evaluate(test)?[0].as_bool() { a } else { b }),
            _ => None,
        }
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
        self.known_integer(id).map_or_else(|| fail(self.tree[id].at, NOT_CONSTANT, []), Ok)
    }

    /// The same value as literals, if it is known.
    pub fn folded(&mut self, id: ExprId) -> Result<ExprId> {
        let (Some(values), at) = (self.tree.evaluate(id), self.tree[id].at) else { return Ok(id) };
        let lanes = values.into_iter().map(|value| self.constant(value, at)).collect::<Result<Vec<_>>>()?;
        if let [only] = lanes[..] {
            return Ok(only);
        }
        let list = self.list(&lanes);
        self.node(ExprKind::Vector(list), self.tree.type_of(id), at)
    }
}
