//! Operators.

use spirant_tree::{BinaryOp, NodeId, NodeKind, UnaryOp, Value};

use super::{Checker, Expr, Nature, nature_of};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Numeric, Type};

/// The types that the operands of a binary operator are converted to, and what comes of them.
struct Typing {
    op: BinaryOp,
    operands: [Type; 2],
    result: Type,
}

fn takes_integers(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Remainder | ShiftLeft | ShiftRight | BitwiseAnd | BitwiseOr | BitwiseXor)
}

/// The operation and the shape of its result.
fn arithmetic_shape(op: BinaryOp, left: Numeric, right: Numeric) -> Option<(BinaryOp, (u8, u8))> {
    use BinaryOp::*;
    if left.is_scalar() || right.is_scalar() {
        let larger = if left.is_scalar() { right } else { left };
        let scaling = if larger.is_matrix() { MatrixTimesScalar } else { VectorTimesScalar };
        return Some((if op == Multiply && !larger.is_scalar() { scaling } else { op }, larger.shape()));
    }
    match (op, left.is_matrix(), right.is_matrix()) {
        (Multiply, false, true) => (left.rows == right.rows).then_some((VectorTimesMatrix, (1, right.columns))),
        (Multiply, true, is_matrix) => {
            let product = if is_matrix { MatrixTimesMatrix } else { MatrixTimesVector };
            (left.columns == right.rows).then_some((product, (right.columns, left.rows)))
        }
        _ => (left.shape() == right.shape()).then_some((op, left.shape())),
    }
}

impl Checker {
    fn typing(&self, op: BinaryOp, left: Type, right: Type, is_assignment: bool) -> Option<Typing> {
        use BinaryOp::*;
        let comparison = |ty| Typing { op, operands: [ty; 2], result: Type::BOOL };
        match op {
            Equal | NotEqual => {
                let is_comparable =
                    |&ty: &Type| ty != Type::Void && !self.is_opaque(ty) && !self.contents(ty).has_unsized_array;
                return self.common_type(left, right).filter(is_comparable).map(comparison);
            }
            LogicalAnd | LogicalOr | LogicalXor => return ([left, right] == [Type::BOOL; 2]).then(|| comparison(left)),
            _ => {}
        }
        let (left, right) = (left.numeric()?, right.numeric()?);
        let base = match is_assignment {
            true => self.base_cost(right.base, left.base).map(|_| left.base)?,
            false => self.common_type(left.base.vector(1), right.base.vector(1))?.numeric()?.base,
        };
        if base == Base::Bool || takes_integers(op) && !base.is_integer() {
            return None;
        }
        if matches!(op, Less | Greater | LessOrEqual | GreaterOrEqual) {
            return (left.is_scalar() && right.is_scalar()).then(|| comparison(base.vector(1)));
        }
        let (op, (columns, rows)) = arithmetic_shape(op, left, right)?;
        let typing = Typing { op, operands: [left.with(base), right.with(base)], result: base.matrix(columns, rows) };
        (!is_assignment || (columns, rows) == left.shape()).then_some(typing)
    }

    fn mismatch<T>(&mut self, symbol: &str, left: Expr, right: Expr) -> Option<T> {
        self.complete(left)?;
        self.complete(right)?;
        self.refuse(left.span.to(right.span), BinaryOperands { operator: symbol, left: left.ty, right: right.ty })
    }

    /// Checks and converts the operands of an operator, or of a plain assignment if there is none.
    fn operands(
        &mut self,
        op: Option<BinaryOp>,
        symbol: &str,
        types: [Type; 2],
        [left, right]: [Expr; 2],
    ) -> Option<[Expr; 2]> {
        let span = left.span.to(right.span);
        if self.rules.is_es2 {
            self.forbid(op.is_some_and(takes_integers), span, Es3Operator { operator: symbol })?;
            self.forbid(self.contents(left.ty).has_array, span, ArrayOperand { operator: symbol })?;
        }
        let operands = [self.coerce(left, types[0])?, self.coerce(right, types[1])?];
        let divides = matches!(op, Some(BinaryOp::Divide | BinaryOp::Remainder));
        self.forbid(divides && self.has_zero(operands[1].node), span, DivisionByZero)?;
        Some(operands)
    }

    /// Whether a value is known to have a component that is zero.
    fn has_zero(&self, node: NodeId) -> bool {
        match self.tree[node].kind {
            NodeKind::Constant { values, .. } => self.tree[values].iter().any(|value| value.as_f64() == 0.0),
            NodeKind::Construct(parts) => self.tree[parts].iter().any(|&part| self.has_zero(part)),
            _ => false,
        }
    }

    pub fn binary(&mut self, op: BinaryOp, symbol: &str, left: Expr, right: Expr) -> Option<Expr> {
        let Some(typing) = self.typing(op, left.ty, right.ty, false) else { return self.mismatch(symbol, left, right) };
        let [mut left, mut right] = self.operands(Some(op), symbol, typing.operands, [left, right])?;
        let span = left.span.to(right.span);
        if self.is_wide(left) || self.is_wide(right) {
            [left, right] = [left, right].map(|operand| self.cast(operand, Base::UInt));
            return self.binary(op, symbol, left, right);
        }
        if self.tree[left.node].is_folded() && self.tree[right.node].is_folded() {
            self.visit(left.ty, span)?;
        }
        let folded = self.tree.fold_binary(typing.op, left.node, right.node);
        folded.and_then(|values| self.folded(values, typing.result, span)).or_else(|| {
            let kind = NodeKind::Binary(typing.op, left.node, right.node);
            Some(self.add(kind, typing.result, nature_of(&[left, right]), span))
        })
    }

    pub fn assign(&mut self, op: Option<BinaryOp>, symbol: &str, left: Expr, right: Expr) -> Option<Expr> {
        let span = left.span.to(right.span);
        self.complete(left)?;
        self.write(left)?;
        let typing = match op {
            Some(op) => self.typing(op, left.ty, right.ty, true).map(|typing| (Some(typing.op), typing.operands)),
            None => self.cost(right.ty, left.ty).map(|_| (None, [left.ty; 2])),
        };
        let Some((typed, types)) = typing else { return self.mismatch(symbol, left, right) };
        self.forbid(self.is_opaque(left.ty), span, OpaqueAssignment { ty: left.ty })?;
        self.forbid(self.contents(left.ty).has_unsized_array, span, UnsizedArray)?;
        let [_, value] = self.operands(op, symbol, types, [left, right])?;
        Some(self.add(NodeKind::Assign(typed, left.node, value.node), left.ty, Nature::Effectful, span))
    }

    pub fn comma(&mut self, left: Expr, right: Expr) -> Option<Expr> {
        let span = left.span.to(right.span);
        if [left, right].iter().any(|operand| matches!(operand.ty, Type::Opaque(_) | Type::Incomplete(_))) {
            return self.mismatch(",", left, right);
        }
        self.forbid(
            self.contents(left.ty).has_array || self.contents(right.ty).has_array,
            span,
            ArrayOperand { operator: "," },
        )?;
        let [left, right] = [left, right].map(|operand| self.narrowed(operand));
        Some(self.add(
            NodeKind::Comma(left.node, right.node),
            right.ty,
            nature_of(&[left, right]).max(Nature::Varying),
            span,
        ))
    }

    /// A value that can be the operand of an instruction: a literal that no `int` holds is a `uint`.
    fn narrowed(&mut self, value: Expr) -> Expr {
        if self.is_wide(value) { self.cast(value, Base::UInt) } else { value }
    }

    pub fn select(&mut self, condition: Expr, accept: Expr, reject: Expr) -> Option<Expr> {
        let span = condition.span.to(reject.span);
        let condition = self.coerce(condition, Type::BOOL)?;
        let [accept, reject] = [self.complete(accept)?, self.complete(reject)?].map(|arm| self.narrowed(arm));
        self.forbid(self.is_opaque(accept.ty), span, OpaqueArms { ty: accept.ty })?;
        let Some(ty) = self.common_type(accept.ty, reject.ty) else {
            return self.refuse(accept.span.to(reject.span), ArmsDiffer { accept: accept.ty, reject: reject.ty });
        };
        self.forbid(ty == Type::Void, span, VoidArms)?;
        self.forbid(self.contents(ty).has_unsized_array, span, UnsizedArray)?;
        self.forbid(self.rules.is_es2 && self.contents(ty).has_array, span, ArrayArms)?;
        let (accept, reject) = (self.coerce(accept, ty)?, self.coerce(reject, ty)?);
        if let Some(known) = self.tree.scalar_constant(condition.node) {
            return Some(Expr { span, ..if known.as_bool() { accept } else { reject } });
        }
        let kind = NodeKind::Select { condition: condition.node, accept: accept.node, reject: reject.node };
        Some(self.add(kind, ty, nature_of(&[condition, accept, reject]), span))
    }

    /// Unary plus is [`UnaryOp::Copy`].
    pub fn unary(&mut self, op: UnaryOp, symbol: &str, operand: Expr, span: Span) -> Option<Expr> {
        let is_suited = self.complete(operand)?.ty.numeric().is_some_and(|ty| match op {
            UnaryOp::LogicalNot => operand.ty == Type::BOOL,
            UnaryOp::BitwiseNot => ty.base.is_integer(),
            _ => ty.base != Base::Bool,
        });
        self.forbid(op == UnaryOp::BitwiseNot && self.rules.is_es2, span, Es3Operator { operator: symbol })?;
        self.forbid(!is_suited, span, UnaryOperand { operator: symbol, ty: operand.ty })?;
        let (fold, operand): (fn(Value) -> Value, _) = match op {
            UnaryOp::Copy => return Some(Expr { span, ..operand }),
            UnaryOp::Negate
                if operand.ty == Base::IntLiteral.vector(1)
                    && let Some(value) = self.constant_integer(operand) =>
            {
                return Some(self.exact_literal(-value, span));
            }
            UnaryOp::Negate => (Value::negate, operand),
            UnaryOp::LogicalNot => (Value::complement, operand),
            UnaryOp::BitwiseNot => (Value::complement, self.narrowed(operand)),
            _ => {
                self.write(operand)?;
                return Some(self.add(NodeKind::Unary(op, operand.node), operand.ty, Nature::Effectful, span));
            }
        };
        Some(match self.tree[operand.node].values().map(|values| self.tree.map_values(values, fold)) {
            Some(values) => self.constant(values, operand.ty, span),
            None => self.add(NodeKind::Unary(op, operand.node), operand.ty, operand.nature, span),
        })
    }
}
