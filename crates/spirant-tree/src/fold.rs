//! Operators and constructors on constants. Each function appends its result to the tree's values.

use std::cmp::Ordering;

use spirant_numeric::Arithmetic;

use crate::*;

impl Tree {
    /// A copy of `values` with `change` applied to each.
    #[inline]
    pub fn map_values(&mut self, values: Values, change: impl Fn(Value) -> Value) -> Values {
        let start = self.values.len();
        values.range().for_each(|index| self.values.push(change(self.values[index])));
        self.values_since(start)
    }

    /// Applies `change` in place, to values that nothing else refers to.
    #[inline]
    pub fn change_values(&mut self, values: Values, change: impl Fn(Value) -> Value) -> Values {
        self.values[values.range()].iter_mut().for_each(|value| *value = change(*value));
        values
    }

    /// The runs one after another.
    pub fn join_values(&mut self, runs: &[Values]) -> Values {
        let start = self.values.len();
        runs.iter().flat_map(|run| run.range()).for_each(|index| self.values.push(self.values[index]));
        self.values_since(start)
    }

    /// The components of a vector that a swizzle selects, if it has them all.
    pub fn fold_swizzle(&mut self, vector: Values, lanes: Swizzle) -> Option<Values> {
        let start = self.values.len();
        for &lane in lanes.iter() {
            self.values.push(*self[vector].get(usize::from(lane))?);
        }
        Some(self.values_since(start))
    }

    /// `left op right`, for two folded nodes whose types suit the operator.
    pub fn fold_binary(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> Option<Values> {
        use BinaryOp::*;
        let (left_values, right_values) = (self[left].values()?, self[right].values()?);
        let arithmetic = match op {
            Add => Arithmetic::Add,
            Subtract => Arithmetic::Subtract,
            Multiply | VectorTimesScalar | MatrixTimesScalar => Arithmetic::Multiply,
            Divide => Arithmetic::Divide,
            Remainder => Arithmetic::Remainder,
            ShiftLeft => Arithmetic::ShiftLeft,
            ShiftRight => Arithmetic::ShiftRight,
            BitwiseAnd | LogicalAnd => Arithmetic::And,
            BitwiseOr | LogicalOr => Arithmetic::Or,
            BitwiseXor | LogicalXor => Arithmetic::Xor,
            VectorTimesMatrix => return self.fold_product(left_values, right_values, left_values.len()),
            MatrixTimesVector | MatrixTimesMatrix => {
                let Type::Matrix(_, columns, _) = self[left].ty else { return None };
                return self.fold_product(left_values, right_values, columns.into());
            }
            Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual => {
                let holds = comparison_holds(op, &self[left_values], &self[right_values]);
                return Some(self.add_values([Value::bool(holds)]));
            }
        };
        let start = self.values.len();
        for index in 0..left_values.len().max(right_values.len()) {
            // A scalar stands for each component.
            let operand = |values: Values| self[values].get(if values.len() == 1 { 0 } else { index }).copied();
            self.values.push(operand(left_values)?.apply(arithmetic, operand(right_values)?));
        }
        Some(self.values_since(start))
    }

    /// The product of two matrices stored by column, where the left has `inner` columns and the right as many rows.
    fn fold_product(&mut self, left: Values, right: Values, inner: usize) -> Option<Values> {
        let scalar = self[left].first()?.scalar();
        let (rows, columns) = (left.len() / inner, right.len() / inner);
        let start = self.values.len();
        for column in 0..columns {
            for row in 0..rows {
                let term = |k: usize| self[left][k * rows + row].as_f64() * self[right][column * inner + k].as_f64();
                self.values.push(Value::float(scalar, (0..inner).fold(0.0, |sum, k| sum + term(k))));
            }
        }
        Some(self.values_since(start))
    }

    /// A value of type `ty` made of folded arguments that have its component type.
    pub fn fold_constructor(&mut self, ty: Type, arguments: &[NodeId]) -> Option<Values> {
        let runs = arguments.iter().map(|&node| self[node].values());
        let adjoining = runs.clone().reduce(|earlier, later| earlier?.joined(later?))?;
        let joined = match adjoining {
            Some(joined) => joined,
            None => self.join_values(&runs.collect::<Option<smallvec::SmallVec<[_; 16]>>>()?),
        };
        let first = *self[joined].first()?;
        let count = self.scalar_count(ty);
        match (ty, self[arguments[0]].ty) {
            (Type::Array(_) | Type::Struct(_), _) => Some(joined),
            (Type::Matrix(scalar, columns, rows), from @ (Type::Matrix(..) | Type::Scalar(_)))
                if arguments.len() == 1 =>
            {
                let (diagonal, from_columns, from_rows) = match from {
                    Type::Matrix(_, columns, rows) => (Value::float(scalar, 1.0), columns, rows),
                    _ => (first, 0, 0),
                };
                let start = self.values.len();
                for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
                    self.values.push(match column < from_columns && row < from_rows {
                        true => *self[joined].get(usize::from(column * from_rows + row))?,
                        false if column == row => diagonal,
                        false => Value::zero(scalar),
                    });
                }
                Some(self.values_since(start))
            }
            _ if joined.len() == 1 && count > 1 => Some(self.add_values(std::iter::repeat_n(first, count as usize))),
            _ => joined.slice(0, count),
        }
    }
}

fn comparison_holds(op: BinaryOp, left: &[Value], right: &[Value]) -> bool {
    let mut orders = left.iter().zip(right).map(|(left, right)| left.rounded().compare(right.rounded()));
    match op {
        BinaryOp::Equal => orders.all(|order| order == Some(Ordering::Equal)),
        BinaryOp::NotEqual => orders.any(|order| order != Some(Ordering::Equal)),
        BinaryOp::Less => orders.all(|order| order.is_some_and(Ordering::is_lt)),
        BinaryOp::Greater => orders.all(|order| order.is_some_and(Ordering::is_gt)),
        BinaryOp::LessOrEqual => orders.all(|order| order.is_some_and(Ordering::is_le)),
        _ => orders.all(|order| order.is_some_and(Ordering::is_ge)),
    }
}
