//! Unary, binary and conditional operators ("Operators").

use spirant_numeric::{Arithmetic, Value};
use spirant_pp::TokenKind;
use spirant_source::Pos;

use super::Checker;
use super::convert::{common, promoted};
use crate::problems::*;
use crate::tree::{Comparison, ExprId, ExprKind};
use crate::types::{Scalar, Type};

fn arithmetic(operator: TokenKind) -> Option<Arithmetic> {
    use TokenKind::*;
    Some(match operator {
        Plus | PlusEqual | PlusPlus => Arithmetic::Add,
        Minus | MinusEqual | MinusMinus => Arithmetic::Subtract,
        Star | StarEqual => Arithmetic::Multiply,
        Slash | SlashEqual => Arithmetic::Divide,
        Percent | PercentEqual => Arithmetic::Remainder,
        ShiftLeft | ShiftLeftEqual => Arithmetic::ShiftLeft,
        ShiftRight | ShiftRightEqual => Arithmetic::ShiftRight,
        Ampersand | AmpersandEqual | AndAnd => Arithmetic::And,
        Bar | BarEqual | OrOr => Arithmetic::Or,
        Caret | CaretEqual => Arithmetic::Xor,
        _ => return None,
    })
}

fn comparison(operator: TokenKind) -> Comparison {
    match operator {
        TokenKind::EqualEqual => Comparison::Equal,
        TokenKind::Less => Comparison::Less,
        TokenKind::Greater => Comparison::Greater,
        TokenKind::LessEqual => Comparison::LessEqual,
        TokenKind::GreaterEqual => Comparison::GreaterEqual,
        _ => Comparison::NotEqual,
    }
}

/// The type in which two numbers meet ("Usual Arithmetic Conversions").
///
/// A scalar takes the type of a vector, if that loses no fraction. The specification also refuses one of a greater
/// rank.
fn meeting_type(a: Type, b: Type) -> Option<Type> {
    match (a, b) {
        (Type::Number(a, 1), Type::Number(b, 1)) => Some(Type::Number(common(a, b), 1)),
        (Type::Number(scalar, 1), vector @ Type::Number(..)) | (vector @ Type::Number(..), Type::Number(scalar, 1)) => {
            (vector.scalar().is_float() || !scalar.is_float()).then_some(vector)
        }
        _ => (a == b && a.is_number()).then_some(a),
    }
}

fn promoted_type(ty: Type) -> Type {
    if let Type::Number(scalar, 1) = ty { Type::Number(promoted(scalar), 1) } else { ty }
}

/// The type that both operands of a binary operator get, if it takes them. A test has no `operation`.
fn operand_type(operation: Option<Arithmetic>, a: Type, b: Type) -> Option<Type> {
    use Arithmetic::*;
    match operation {
        None | Some(Add | Subtract | Multiply | Divide) => meeting_type(a, b),
        _ if a.scalar().is_float() || b.scalar().is_float() => None,
        // The count has no say in the type ("Shift Operators").
        Some(ShiftLeft | ShiftRight) => {
            let count_suits = b.is_number() && [1, a.lanes()].contains(&b.lanes());
            (a.is_number() && count_suits).then(|| promoted_type(a))
        }
        Some(Remainder | And | Or | Xor) => meeting_type(a, b),
    }
}

impl Checker<'_> {
    /// "Unary Operators", "Unary Logical Operator", "Indirection Operator", "Address Operator", and `~`.
    pub fn unary(&mut self, operator: TokenKind, operand: ExprId, at: Pos) -> Result<ExprId> {
        let ty = promoted_type(self.tree.type_of(operand));
        match operator {
            TokenKind::Star => self.dereference(operand, at),
            TokenKind::Ampersand => self.address_as(operand, self.tree[operand].ty, at),
            TokenKind::Bang => {
                let truth = self.truth(operand)?;
                let opposite = self.node(ExprKind::Complement(truth), self.tree.type_of(truth), at)?;
                self.verdict(opposite, ty)
            }
            _ if !ty.is_number() || (operator == TokenKind::Tilde && ty.scalar().is_float()) => {
                self.fail(at, BadOperand { operator: operator.text(), ty })
            }
            _ => {
                let operand = self.coerce(operand, ty)?;
                let kind = match operator {
                    TokenKind::Minus => ExprKind::Negate(operand),
                    TokenKind::Tilde => ExprKind::Complement(operand),
                    _ => ExprKind::Convert(operand),
                };
                self.node(kind, ty, at)
            }
        }
    }

    /// The operators of "Arithmetic Operators" to "Shift Operators" that have two operands.
    pub fn binary(&mut self, operator: TokenKind, left: ExprId, right: ExprId, at: Pos) -> Result<ExprId> {
        let left = self.value(left)?;
        let right = self.value(right)?;
        let a = self.tree.type_of(left);
        let b = self.tree.type_of(right);
        let is_logical = matches!(operator, TokenKind::AndAnd | TokenKind::OrOr);
        let operation = arithmetic(operator);
        if is_logical && a.lanes() == 1 && b.lanes() == 1 {
            return self.short_circuit(operator == TokenKind::OrOr, left, right, at);
        }
        if (a.is_pointer() || b.is_pointer())
            && let Some(result) = self.pointer_operation(operator, left, right, at)?
        {
            return Ok(result);
        }
        let Some(ty) = operand_type(operation.filter(|_| !is_logical), a, b) else {
            let problem = BadOperands { operator: operator.text(), left: a, right: b };
            return self.fail(at, problem);
        };
        let left = self.coerce(left, ty)?;
        let right = self.coerce(right, ty)?;
        let truths = Type::Number(Scalar::Bool, ty.lanes());
        let truth = match operation {
            Some(operation) if is_logical => ExprKind::Arithmetic(operation, self.truth(left)?, self.truth(right)?),
            Some(Arithmetic::Divide)
                if self.rounds_division(ty) && [left, right].iter().any(|&it| self.tree.evaluate(it).is_none()) =>
            {
                return self.required_call("rounded_quotient", &[left, right], None, at);
            }
            Some(operation) => return self.node(ExprKind::Arithmetic(operation, left, right), ty, at),
            None => ExprKind::Compare(comparison(operator), left, right),
        };
        let truth = self.node(truth, truths, at)?;
        self.verdict(truth, ty)
    }

    /// Only between scalars may the right operand go unevaluated ("Logical Operators").
    fn short_circuit(&mut self, is_or: bool, left: ExprId, right: ExprId, at: Pos) -> Result<ExprId> {
        let left = self.truth(left)?;
        let right = self.truth(right)?;
        let early = self.constant(Value::bool(is_or), at)?;
        let (accept, reject) = if is_or { (early, right) } else { (right, early) };
        let truth = self.node(ExprKind::Conditional(left, accept, reject), Type::BOOL, at)?;
        self.coerce(truth, Type::INT)
    }

    fn pointer_operation(
        &mut self,
        operator: TokenKind,
        left: ExprId,
        right: ExprId,
        at: Pos,
    ) -> Result<Option<ExprId>> {
        let a = self.tree.type_of(left);
        let b = self.tree.type_of(right);
        Ok(Some(match arithmetic(operator) {
            Some(Arithmetic::Add) if a.is_integer() => self.advance(right, left, false, at)?,
            Some(it @ (Arithmetic::Add | Arithmetic::Subtract)) if b.is_integer() => {
                self.advance(left, right, it == Arithmetic::Subtract, at)?
            }
            Some(Arithmetic::Subtract) if a.is_pointer() && b.is_pointer() => {
                let stride = self.stride(a, at)?;
                let scalar = Scalar::integer(self.tree.types.address.bits(), true);
                let bytes = self.node(ExprKind::Distance(left, right), Type::Number(scalar, 1), at)?;
                let stride = self.integer(scalar, stride.max(1).into(), at)?;
                self.node(ExprKind::Arithmetic(Arithmetic::Divide, bytes, stride), Type::Number(scalar, 1), at)?
            }
            None if [left, right].iter().all(|&it| self.tree.type_of(it).is_pointer() || self.is_null(it)) => {
                let ty = if a.is_pointer() { a } else { b };
                let left = self.coerce(left, ty)?;
                let right = self.coerce(right, ty)?;
                let truth = self.node(ExprKind::Compare(comparison(operator), left, right), Type::BOOL, at)?;
                self.coerce(truth, Type::INT)?
            }
            _ => return Ok(None),
        }))
    }

    fn stride(&self, pointer: Type, at: Pos) -> Result<u32> {
        match self.tree.types.inner(pointer).map(|inner| inner.ty) {
            Some(Type::Void) | None => Ok(1),
            Some(ty) => self.size_of(ty, at),
        }
    }

    /// The product of an integer and a factor, as a `size_t`.
    pub fn scaled(&mut self, count: ExprId, factor: u64, at: Pos) -> Result<ExprId> {
        let ty = Type::Number(self.tree.types.address, 1);
        let count = self.implicit(count, ty)?;
        let factor = self.integer(ty.scalar(), factor, at)?;
        self.node(ExprKind::Arithmetic(Arithmetic::Multiply, count, factor), ty, at)
    }

    /// A pointer moved by a number of elements.
    pub fn advance(&mut self, pointer: ExprId, count: ExprId, backwards: bool, at: Pos) -> Result<ExprId> {
        let ty = self.tree.type_of(pointer);
        let stride = u64::from(self.stride(ty, at)?);
        let bytes = self.scaled(count, if backwards { stride.wrapping_neg() } else { stride }, at)?;
        self.node(ExprKind::Offset(pointer, bytes), ty, at)
    }

    /// "Ternary Selection Operator". With a vector for its test it is `select`, and evaluates both arms.
    pub fn conditional(&mut self, test: ExprId, accept: ExprId, reject: ExprId, at: Pos) -> Result<ExprId> {
        let accept = self.value(accept)?;
        let reject = self.value(reject)?;
        let [mask, a, b] = [test, accept, reject].map(|id| self.tree.type_of(id));
        let ty = match (a, b) {
            (Type::Number(..), Type::Number(..)) if a == b && mask.lanes() > 1 => Some(a),
            (Type::Number(..), Type::Number(..)) => meeting_type(a, b),
            (Type::Void, _) | (_, Type::Void) => Some(Type::Void),
            (Type::Pointer(_), Type::Pointer(_)) if self.is_null(accept) => Some(b),
            (Type::Pointer(_), Type::Pointer(_)) if self.is_generic(b) && !self.is_null(reject) => Some(b),
            (Type::Pointer(_), _) => Some(a),
            (_, Type::Pointer(_)) => Some(b),
            _ => (a == b).then_some(a),
        };
        let suits_mask = |ty: &Type| match mask.lanes() {
            1 => true,
            lanes => ty.is_number() && !mask.scalar().is_float() && [1, lanes].contains(&ty.lanes()),
        };
        let Some(ty) = ty.filter(suits_mask) else {
            return self.fail(at, BadOperands { operator: "?:", left: a, right: b });
        };
        if mask.lanes() > 1 {
            let ty = Type::Number(ty.scalar(), mask.lanes());
            let kind = ExprKind::Select(self.top_bits(test)?, self.coerce(accept, ty)?, self.coerce(reject, ty)?);
            return self.node(kind, ty, at);
        }
        let test = self.truth(test)?;
        let mut arm = |id| if ty == Type::Void { self.coerce(id, ty) } else { self.implicit(id, ty) };
        let kind = ExprKind::Conditional(test, arm(accept)?, arm(reject)?);
        self.node(kind, ty, at)
    }

    /// "Assignment Operator" and "Pre- and Post-Operators". `++` and `--` have no `value`.
    pub fn assign(
        &mut self,
        operator: TokenKind,
        place: ExprId,
        value: Option<ExprId>,
        gives_old: bool,
        at: Pos,
    ) -> Result<ExprId> {
        self.mark_assigned(place)?;
        let ty = self.tree.type_of(place);
        let value = value.map_or_else(|| self.integer(Scalar::I32, 1, at), Ok)?;
        if operator == TokenKind::Equal {
            let value = self.implicit(value, ty)?;
            return self.node(ExprKind::Assign(place, value), ty, at);
        }
        let current = self.node(ExprKind::Current, ty, at)?;
        let value = self.binary(operator, current, value, at)?;
        let value = self.implicit(value, ty)?;
        self.node(ExprKind::Update { place, value, gives_old }, ty, at)
    }
}
