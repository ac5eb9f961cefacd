//! Expressions.

use spirant_pp::Token;
use spirant_pp::TokenKind::{self, *};
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos, limits};
use spirant_tree::{BinaryOp, Flags, NodeId, Type, UnaryOp, Value};

use super::keywords::Keyword;
use super::syntax_errors::Expected;
use super::tokens::Next;
use super::{Parsed, Parser};
use crate::check::{Checker, QualifierWord};

/// A binary operator and how tightly it binds.
fn binary_operator(kind: TokenKind) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        OrOr => (BinaryOp::LogicalOr, 1),
        CaretCaret => (BinaryOp::LogicalXor, 2),
        AndAnd => (BinaryOp::LogicalAnd, 3),
        Bar => (BinaryOp::BitwiseOr, 4),
        Caret => (BinaryOp::BitwiseXor, 5),
        Ampersand => (BinaryOp::BitwiseAnd, 6),
        EqualEqual => (BinaryOp::Equal, 7),
        BangEqual => (BinaryOp::NotEqual, 7),
        Less => (BinaryOp::Less, 8),
        Greater => (BinaryOp::Greater, 8),
        LessEqual => (BinaryOp::LessOrEqual, 8),
        GreaterEqual => (BinaryOp::GreaterOrEqual, 8),
        ShiftLeft => (BinaryOp::ShiftLeft, 9),
        ShiftRight => (BinaryOp::ShiftRight, 9),
        Plus => (BinaryOp::Add, 10),
        Minus => (BinaryOp::Subtract, 10),
        Star => (BinaryOp::Multiply, 11),
        Slash => (BinaryOp::Divide, 11),
        Percent => (BinaryOp::Remainder, 11),
        _ => return None,
    })
}

/// An assignment operator, with the operation that it includes.
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOp>> {
    Some(Some(match kind {
        Equal => return Some(None),
        PlusEqual => BinaryOp::Add,
        MinusEqual => BinaryOp::Subtract,
        StarEqual => BinaryOp::Multiply,
        SlashEqual => BinaryOp::Divide,
        PercentEqual => BinaryOp::Remainder,
        ShiftLeftEqual => BinaryOp::ShiftLeft,
        ShiftRightEqual => BinaryOp::ShiftRight,
        AmpersandEqual => BinaryOp::BitwiseAnd,
        CaretEqual => BinaryOp::BitwiseXor,
        BarEqual => BinaryOp::BitwiseOr,
        _ => return None,
    }))
}

pub(super) const NON_UNIFORM: Keyword = Keyword::Qualifier(QualifierWord::Flag(Flags::NON_UNIFORM));

impl Parser {
    /// Whether the next token can begin an expression.
    #[inline(always)]
    pub(super) fn at_expression(&mut self) -> bool {
        match self.peek() {
            Next::Token(kind) => matches!(
                kind,
                Identifier | Integer | Float | String | LeftParen | Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus
            ),
            Next::Keyword(keyword) => matches!(keyword, Keyword::Bool(_) | NON_UNIFORM) || self.at_type(),
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<NodeId> {
        let mut left = self.assignment()?;
        while self.at(Comma) {
            let at = self.take().at;
            let right = self.assignment()?;
            left = self.checker.comma(at, left, right);
        }
        Ok(left)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn assignment(&mut self) -> Parsed<NodeId> {
        self.nested(|parser| {
            let first = parser.unary()?;
            match parser.peek_kind() {
                Comma | RightParen | Semicolon | RightBracket => Ok(first),
                _ => parser.assignment_from(first),
            }
        })
    }

    fn assignment_from(&mut self, first: NodeId) -> Parsed<NodeId> {
        let Some(op) = assignment_operator(self.peek_kind()) else { return self.conditional_from(first) };
        let at = self.take().at;
        op.into_iter().for_each(|op| self.checker.check_assignment_operator(at, op));
        let value = self.assignment()?;
        Ok(self.checker.assign(at, op, first, value))
    }

    /// Parses what must be a constant if `is_required`, in which case the checker folds all that it can.
    #[inline]
    pub(super) fn constant_if<T>(&mut self, is_required: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.checker.require_constants(is_required);
        let parsed = parse(self);
        self.checker.require_constants(outer);
        parsed
    }

    /// An expression without assignments and commas, as sizes and layout values are.
    pub(super) fn conditional(&mut self) -> Parsed<NodeId> {
        self.nested(|parser| {
            let first = parser.unary()?;
            parser.conditional_from(first)
        })
    }

    #[inline(always)]
    pub(super) fn conditional_from(&mut self, first: NodeId) -> Parsed<NodeId> {
        let condition = self.binary_from(first, 1)?;
        if self.at(Question) { self.branches(condition) } else { Ok(condition) }
    }

    #[inline(never)]
    fn branches(&mut self, condition: NodeId) -> Parsed<NodeId> {
        let question = self.take().at;
        self.checker.enter_condition();
        let branches =
            self.expression().and_then(|accept| Ok((accept, self.expect_after_list(Colon)?.at, self.assignment()?)));
        self.checker.leave_condition();
        let (accept, colon, reject) = branches?;
        Ok(self.checker.select([question, colon], condition, accept, reject))
    }

    /// Continues from `left` with the operators that bind at least as tightly as `tightness`.
    #[inline(always)]
    fn binary_from(&mut self, mut left: NodeId, tightness: u8) -> Parsed<NodeId> {
        while let Some((op, own)) = binary_operator(self.peek_kind()).filter(|&(_, own)| own >= tightness) {
            left = self.operation(left, op, own)?;
        }
        Ok(left)
    }

    #[inline(never)]
    fn operation(&mut self, left: NodeId, op: BinaryOp, tightness: u8) -> Parsed<NodeId> {
        let Token { at, kind, .. } = self.take();
        let operand = self.unary()?;
        let right = self.binary_from(operand, tightness + 1)?;
        Ok(self.checker.binary(at, kind.text(), op, left, right))
    }

    pub(super) fn unary(&mut self) -> Parsed<NodeId> {
        let node = match self.peek_kind() {
            _ if let Some((at, ty)) = self.constructor => {
                self.constructor = None;
                self.construction(at, ty)?
            }
            Identifier if self.keyword.is_none() && self.named_type().is_none() => {
                let name = self.take();
                self.named(name)?
            }
            Integer | Float => {
                let token = self.take();
                self.checker.number(token)
            }
            Minus | Bang | Tilde | PlusPlus | MinusMinus | Plus => return self.prefixed(),
            LeftParen => self.parenthesized()?,
            _ => self.other_primary()?,
        };
        match self.peek_kind() {
            LeftBracket | Dot | PlusPlus | MinusMinus | LeftParen => self.postfix(node),
            _ => Ok(node),
        }
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Parsed<NodeId> {
        let op = match self.token.kind {
            Minus => Some(UnaryOp::Negate),
            Bang => Some(UnaryOp::LogicalNot),
            Tilde => Some(UnaryOp::BitwiseNot),
            PlusPlus => Some(UnaryOp::PreIncrement),
            MinusMinus => Some(UnaryOp::PreDecrement),
            _ => None,
        };
        let operator = self.take();
        if operator.kind == Tilde {
            self.checker.context.need_glsl_130(operator.at, "bitwise not");
        }
        let operand = self.nested(Self::unary)?;
        Ok(match op {
            Some(op) => self.checker.unary(operator.at, operator.kind.text(), op, operand),
            None => self.checker.parenthesized(operand),
        })
    }

    #[inline(never)]
    fn postfix(&mut self, mut node: NodeId) -> Parsed<NodeId> {
        let mut length = 0;
        loop {
            node = match self.peek_kind() {
                LeftBracket | Dot if length >= limits::NESTING => return Err(self.too_deep(limits::NESTING)),
                LeftBracket => {
                    let at = self.take().at;
                    let index = self.expression()?;
                    self.checker.check_integer(index, "[]");
                    self.expect(RightBracket)?;
                    self.checker.index(at, node, index)
                }
                Dot => self.selection(node)?,
                kind @ (PlusPlus | MinusMinus) => {
                    let op = if kind == PlusPlus { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
                    let at = self.take().at;
                    self.checker.unary(at, kind.text(), op, node)
                }
                LeftParen => self.arguments(|checker, at, arguments| checker.call_expression(at, node, arguments))?,
                _ => return Ok(node),
            };
            length += 1;
        }
    }

    /// `.member`, `.xyz` or `.length()`.
    fn selection(&mut self, base: NodeId) -> Parsed<NodeId> {
        self.take();
        let field = self.expect(Identifier)?;
        let (at, name) = (field.at, field.name());
        if self.checker.is_recording() {
            self.checker.record_field(base, field);
        }
        let Some(result) = self.checker.method_type(base, name) else { return Ok(self.checker.field(at, base, name)) };
        if !self.checker.check_has_length(at, base, name, result) {
            return Ok(base);
        }
        if !self.at(LeftParen) {
            return Ok(self.checker.incomplete_method(at, name));
        }
        self.arguments(|checker, at, arguments| checker.length(at, base, name, result, arguments))
    }

    /// A variable or a call, from after its name.
    #[inline(always)]
    pub(super) fn named(&mut self, name: Token) -> Parsed<NodeId> {
        if self.at(LeftParen) {
            return self.call(name.at, name.name());
        }
        self.check_not_declaration(name)?;
        if self.checker.is_recording() {
            self.checker.record_name(name.at, name.name(), Role::Use);
        }
        Ok(self.checker.name(name.at, name.name()))
    }

    #[inline(never)]
    fn call(&mut self, start: Pos, name: Name) -> Parsed<NodeId> {
        let call = self.arguments(|checker, at, arguments| match checker.context.gathers_uniforms() {
            true => checker.relaxed_call(at, start, name, arguments),
            false => checker.call(at, start, name, arguments),
        });
        if call.is_err() && self.checker.is_recording() {
            self.checker.record_name(start, name, Role::Use);
        }
        call
    }

    #[inline(never)]
    fn other_primary(&mut self) -> Parsed<NodeId> {
        let at = self.here();
        match self.peek() {
            Next::Keyword(Keyword::Bool(value)) => {
                self.take();
                Ok(self.checker.literal(at, Value::bool(value)))
            }
            Next::Token(String) => {
                let text = self.take().name();
                Ok(self.checker.string(at, text))
            }
            Next::Keyword(NON_UNIFORM) => {
                self.take();
                self.construction(at, Type::Function)
            }
            _ if self.at_type() => {
                let ty = self.type_specifier()?;
                self.construction(at, ty)
            }
            _ => Err(self.unexpected(Expected::Construct("an expression"))),
        }
    }

    /// The arguments of a constructor. `nonuniformEXT` has no type of its own, and passes that of a function.
    #[inline(never)]
    fn construction(&mut self, at: Pos, ty: Type) -> Parsed<NodeId> {
        if ty == Type::Function {
            return self.arguments(|checker, at, arguments| checker.non_uniform(at, arguments));
        }
        let ty = self.checker.rules().constructor_type(at, ty);
        self.arguments(|checker, at, arguments| checker.construct(at, ty, arguments))
    }

    /// `(expression)`, or the cast `(type) operand`.
    #[inline(never)]
    fn parenthesized(&mut self) -> Parsed<NodeId> {
        self.take();
        if self.at_type() {
            let (at, ty) = (self.here(), self.type_specifier()?);
            if self.eat(RightParen) {
                let operand = self.nested(Self::unary)?;
                return Ok(self.checker.cast(at, ty, operand));
            }
            self.constructor = Some((at, ty));
        }
        let node = self.expression()?;
        self.expect_after_list(RightParen)?;
        Ok(self.checker.parenthesized(node))
    }

    /// `(a, b)`, which `apply` gets with the position of the closing parenthesis.
    #[inline]
    fn arguments(&mut self, apply: impl FnOnce(&mut Checker, Pos, &mut [NodeId]) -> NodeId) -> Parsed<NodeId> {
        let first = self.nodes.len();
        let at = self.argument_list()?;
        let node = apply(&mut self.checker, at, &mut self.nodes[first..]);
        self.nodes.truncate(first);
        Ok(node)
    }

    fn argument_list(&mut self) -> Parsed<Pos> {
        self.expect(LeftParen)?;
        if !self.eat_keyword(Keyword::Type(Type::Void)) && self.at_expression() {
            loop {
                let argument = self.assignment()?;
                self.nodes.push(argument);
                if !self.eat(Comma) {
                    return Ok(self.expect_after_list(RightParen)?.at);
                }
            }
        }
        Ok(self.expect(RightParen)?.at)
    }
}
