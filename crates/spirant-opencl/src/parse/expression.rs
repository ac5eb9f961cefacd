//! Expressions, whose grammar is C99's but for "Vector Literals".

use smallvec::SmallVec;
use spirant_numeric::Value;
use spirant_pp::{Token, TokenKind};
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos};

use crate::check::{Checker, Symbol};
use crate::problems::*;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Qualified, Scalar, Space};

fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Star | Slash | Percent => 10,
        Plus | Minus => 9,
        ShiftLeft | ShiftRight => 8,
        Less | Greater | LessEqual | GreaterEqual => 7,
        EqualEqual | BangEqual => 6,
        Ampersand => 5,
        Caret => 4,
        Bar => 3,
        AndAnd => 2,
        OrOr => 1,
        _ => 0,
    }
}

impl Checker<'_> {
    /// "Comma Operator".
    pub(super) fn expression(&mut self) -> Result<ExprId> {
        let mut effects = Vec::new();
        let mut last = self.assignment()?;
        while self.accept(TokenKind::Comma) {
            effects.push(std::mem::replace(&mut last, self.assignment()?));
        }
        if effects.is_empty() { Ok(last) } else { self.sequence(&effects, last) }
    }

    pub(super) fn assignment(&mut self) -> Result<ExprId> {
        use TokenKind::*;
        let left = self.operators()?;
        let Token { kind, at, .. } = self.peek();
        match kind {
            Question => self.nested(|this| {
                this.take();
                let accept = this.expression()?;
                this.expect(Colon)?;
                let reject = this.assignment()?;
                this.conditional(left, accept, reject, at)
            }),
            Equal | PlusEqual | MinusEqual | StarEqual | SlashEqual | PercentEqual | AmpersandEqual | BarEqual
            | CaretEqual | ShiftLeftEqual | ShiftRightEqual => {
                self.take();
                let value = self.nested(Self::assignment)?;
                self.assign(kind, left, Some(value), false, at)
            }
            _ => Ok(left),
        }
    }

    /// Reads binary operators. Those that wait for their right operand bind ever tighter.
    fn operators(&mut self) -> Result<ExprId> {
        let mut waiting = SmallVec::<[(ExprId, Token); 2]>::new();
        loop {
            let mut right = self.operand()?;
            let next = precedence(self.peek().kind);
            while let Some(&(left, operator)) = waiting.last().filter(|it| precedence(it.1.kind) >= next) {
                waiting.pop();
                right = self.binary(operator.kind, left, right, operator.at)?;
            }
            if next == 0 {
                return Ok(right);
            }
            waiting.push((right, self.take()));
        }
    }

    fn operand(&mut self) -> Result<ExprId> {
        self.nested(Self::prefixed)
    }

    fn sees_parenthesized_type(&self) -> bool {
        self.sees(TokenKind::LeftParen) && self.starts_type(self.ahead(1))
    }

    pub(super) fn parenthesized_type(&mut self) -> Result<Qualified> {
        self.expect(TokenKind::LeftParen)?;
        let ty = self.nested(Self::type_name)?;
        self.expect(TokenKind::RightParen).map(|()| ty)
    }

    fn prefixed(&mut self) -> Result<ExprId> {
        use TokenKind::*;
        let token @ Token { kind, at, .. } = self.peek();
        match kind {
            Plus | Minus | Bang | Tilde | Star | Ampersand | PlusPlus | MinusMinus => {
                self.take();
                let operand = self.operand()?;
                if matches!(kind, PlusPlus | MinusMinus) {
                    self.assign(kind, operand, None, false, at)
                } else {
                    self.unary(kind, operand, at)
                }
            }
            LeftParen if self.sees_parenthesized_type() => self.cast_or_literal(at),
            Identifier
                if matches!(self.word(token), "sizeof" | "vec_step" | "_Alignof" | "__alignof__" | "__alignof") =>
            {
                self.measure()
            }
            _ => self.primary().and_then(|primary| self.postfix(primary)),
        }
    }

    /// Reads what is never run, so that the functions which it calls need no definition.
    pub(super) fn unevaluated<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let count = self.unit.body.callees.len();
        read(self).inspect(|_| self.unit.body.callees.truncate(count))
    }

    /// What follows `sizeof`.
    fn type_or_operand(&mut self) -> Result<Qualified> {
        let at = self.peek().at;
        let operand = if self.sees_parenthesized_type() {
            let ty = self.parenthesized_type()?;
            if !self.sees(TokenKind::LeftBrace) {
                return Ok(ty);
            }
            self.compound_literal(ty, at).and_then(|literal| self.postfix(literal))?
        } else {
            self.operand()?
        };
        Ok(self.tree[operand].ty)
    }

    /// "Sizeof Operator", with `vec_step` and `_Alignof`.
    fn measure(&mut self) -> Result<ExprId> {
        let token = self.take();
        let ty = self.unevaluated(Self::type_or_operand)?;
        let (scalar, value) = match self.word(token) {
            "sizeof" => (self.tree.types.address, self.size_of(ty.ty, token.at)?),
            "vec_step" => (Scalar::I32, ty.ty.lanes().next_power_of_two().into()),
            _ => (self.tree.types.address, self.tree.types.align(ty)),
        };
        self.integer(scalar, value.into(), token.at)
    }

    fn cast_or_literal(&mut self, at: Pos) -> Result<ExprId> {
        let ty = self.parenthesized_type()?;
        let literal = if self.sees(TokenKind::LeftBrace) {
            self.compound_literal(ty, at)?
        } else if ty.ty.lanes() > 1 && self.sees(TokenKind::LeftParen) && !self.sees_parenthesized_type() {
            let parts = self.nested(Self::arguments)?;
            self.vector_literal(ty.ty, &parts, at)?
        } else {
            let operand = self.operand()?;
            return self.cast(operand, ty.ty, at);
        };
        self.postfix(literal)
    }

    fn compound_literal(&mut self, ty: Qualified, at: Pos) -> Result<ExprId> {
        let id = self.variable(Name::EMPTY, ty, at);
        let is_static = matches!(ty.space, Some(Space::Constant | Space::Global));
        self.tree.variables[id].is_static = is_static;
        self.initialize(id)?;
        let variable = &self.tree.variables[id];
        self.size_of(variable.ty.ty, at)?;
        match variable.initializer.as_deref() {
            _ if is_static => self.node(ExprKind::Variable(id), variable.ty, at),
            Some(&[(_, value)]) if ty.ty.lanes() > 1 => Ok(value),
            _ => self.node(ExprKind::Literal(id), variable.ty, at),
        }
    }

    pub(super) fn postfix(&mut self, mut value: ExprId) -> Result<ExprId> {
        use TokenKind::*;
        while let Token { kind: kind @ (LeftBracket | Dot | Arrow | PlusPlus | MinusMinus), at, .. } = self.peek() {
            self.take();
            value = match kind {
                LeftBracket => {
                    let index = self.expression()?;
                    self.expect(RightBracket)?;
                    self.index(value, index, at)?
                }
                Dot | Arrow => {
                    let whole = if kind == Arrow { self.dereference(value, at)? } else { value };
                    let (name, at) = self.name()?;
                    if self.is_recording() {
                        self.record_member(self.tree.type_of(whole), name, at, Role::Use);
                    }
                    self.member(whole, name, at)?
                }
                _ => self.assign(kind, value, None, true, at)?,
            };
        }
        Ok(value)
    }

    pub(super) fn arguments(&mut self) -> Result<Vec<ExprId>> {
        self.expect(TokenKind::LeftParen)?;
        let mut arguments = Vec::new();
        while !self.accept(TokenKind::RightParen) {
            if !arguments.is_empty() && !self.accept(TokenKind::Comma) {
                return self.expected("`,` or `)`");
            }
            arguments.push(self.assignment()?);
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Result<ExprId> {
        let token @ Token { at, .. } = self.take();
        match token.kind {
            TokenKind::Identifier if self.sees(TokenKind::LeftParen) => {
                if self.unit.is_library()
                    && let Some(primitive) = self.library_primitive(token)?
                {
                    return Ok(primitive);
                }
                if self.word(token).starts_with("__builtin_")
                    && let Some(form) = self.builtin_form(token)?
                {
                    return Ok(form);
                }
                self.named_call(token.name(), at)
            }
            TokenKind::Identifier => self.identifier(token.name(), at),
            TokenKind::Integer => self.integer(Scalar::I32, token.integer(), at),
            TokenKind::Literal => self.number_literal(token),
            TokenKind::String => self.string_literal(token),
            TokenKind::LeftParen if self.accept(TokenKind::LeftBrace) => self.statement_expression(at),
            TokenKind::LeftParen => {
                let inner = self.expression()?;
                self.expect(TokenKind::RightParen).map(|()| inner)
            }
            _ => fail(at, Expected { wanted: "an expression" }),
        }
    }

    fn named_call(&mut self, name: Name, at: Pos) -> Result<ExprId> {
        let call = self.arguments().and_then(|mut arguments| Ok((self.call(name, &mut arguments, at)?, arguments)));
        if self.is_recording() {
            self.record_call(name, at, call.as_ref().ok().map(|(call, arguments)| (*call, &arguments[..])));
        }
        call.map(|(call, _)| call)
    }

    fn identifier(&mut self, name: Name, at: Pos) -> Result<ExprId> {
        if self.is_recording() {
            self.record_name(name, at, Role::Use);
        }
        match self.unit.scopes.find(name, false) {
            Some(Symbol::Variable(id)) => {
                self.tree.variables[id].is_used = true;
                self.unit.body.is_bound |= self.tree.variables[id].ty.space == Some(Space::Global);
                self.node(ExprKind::Variable(id), self.tree.variables[id].ty, at)
            }
            Some(Symbol::Constant(value)) => self.constant(value, at),
            Some(Symbol::Function(_)) => fail(at, Forbidden { what: "pointers to functions" }),
            Some(Symbol::Type(_)) => fail(at, Expected { wanted: "an expression" }),
            None => match &self.session.names[name] {
                word @ ("true" | "false") => self.constant(Value::bool(word == "true"), at),
                "__func__" if let Some(function) = self.unit.function => {
                    self.string_constant(self.session.names.bytes(function).to_vec(), at)
                }
                word if let Some(value) = self.unit.binding.and_then(|binding| binding.constant(word)) => {
                    self.constant(value, at)
                }
                _ => self.undeclared(name, at, false),
            },
        }
    }
}
