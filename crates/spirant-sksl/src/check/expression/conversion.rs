//! Conversions, implicit and explicit.

use spirant_tree::{NodeKind, Scalar, UnaryOp, Value};

use super::{Checker, Expr};
use crate::problems::*;
use crate::types::{Base, Cost, Numeric, Opaque, Type};

impl Checker {
    /// What it costs to convert without a cast, if that is allowed.
    #[inline]
    pub(super) fn cost(&self, from: Type, to: Type) -> Option<Cost> {
        match (from, to) {
            (Type::Numeric(from), Type::Numeric(to)) => {
                (from.shape() == to.shape()).then(|| self.base_cost(from.base, to.base))?
            }
            _ => self.other_cost(from, to),
        }
    }

    fn other_cost(&self, from: Type, to: Type) -> Option<Cost> {
        match (from, to) {
            (Type::Incomplete(_), _) => None,
            _ if from == to => Some(Cost::default()),
            (Type::Array(one), Type::Array(other)) if self.tree[one].length == self.tree[other].length => {
                self.cost(self.innermost(from), self.innermost(to))
            }
            (Type::Opaque(Opaque::Texture), Type::Opaque(Opaque::ReadOnlyTexture | Opaque::WriteOnlyTexture))
            | (Type::Opaque(Opaque::SamplerExternal | Opaque::Sampler2DRect), Type::Opaque(Opaque::Sampler2D)) => {
                Some(Cost { narrowing: 0, widening: 1 })
            }
            _ => None,
        }
    }

    pub(super) fn base_cost(&self, from: Base, to: Base) -> Option<Cost> {
        from.cost(to).filter(|cost| cost.narrowing == 0 || self.rules.allows_narrowing)
    }

    /// Whichever of two types the other converts to more cheaply.
    pub(super) fn common_type(&self, left: Type, right: Type) -> Option<Type> {
        let choices = [(self.cost(left, right), right), (self.cost(right, left), left)];
        choices.into_iter().filter_map(|(cost, ty)| Some((cost?, ty))).min_by_key(|&(cost, _)| cost).map(|(_, ty)| ty)
    }

    pub(in crate::check) fn coerce(&mut self, value: Expr, to: Type) -> Option<Expr> {
        self.complete(value)?;
        self.forbid(self.cost(value.ty, to).is_none(), value.span, WrongType { wanted: to, found: value.ty })?;
        Some(match to {
            Type::Numeric(numeric) => Expr { ty: to, ..self.cast(value, numeric.base) },
            _ => Expr { ty: to, ..value },
        })
    }

    /// Gives a literal the type that it has by itself.
    pub(super) fn settle(&mut self, value: Expr) -> Expr {
        value.ty.numeric().map_or(value, |ty| self.cast(value, ty.base.concrete()))
    }

    /// Changes the base of a scalar, vector or matrix. A change of precision alone needs no instruction.
    #[inline]
    pub(super) fn cast(&mut self, value: Expr, base: Base) -> Expr {
        value.ty.numeric().filter(|from| from.base != base).map_or(value, |from| self.change_base(value, from, base))
    }

    fn change_base(&mut self, value: Expr, from: Numeric, base: Base) -> Expr {
        let (ty, scalar) = (from.with(base), base.scalar());
        let Some(values) = self.tree[value.node].values() else {
            if from.base.scalar() == scalar {
                return Expr { ty, place: None, ..value };
            }
            return self.add(NodeKind::Unary(UnaryOp::Convert, value.node), ty, value.nature, value.span);
        };
        if let Some((lowest, highest)) = base.bounds()
            && let Some(stray) = self.tree[values]
                .iter()
                .map(|value| value.as_f64())
                .find(|value| !(lowest..=highest).contains(&value.trunc()))
        {
            self.report(value.span, OutOfRange { ty: base.vector(1), value: &format!("{stray:.0}") });
            let zeros = self.tree.map_values(values, |_| Value::zero(scalar));
            return self.constant(zeros, ty, value.span);
        }
        if self.tree[values].iter().all(|value| value.scalar() == scalar) {
            return Expr { ty, place: None, ..value };
        }
        let values = self.tree.map_values(values, |value| value.convert(scalar));
        self.folded(values, ty, value.span).unwrap_or(value)
    }

    /// Whether this is an integer literal that no `int` holds.
    pub(super) fn is_wide(&self, value: Expr) -> bool {
        value.ty == Base::IntLiteral.vector(1)
            && self.tree.scalar_constant(value.node).is_some_and(|value| value.scalar() == Scalar::I64)
    }
}
