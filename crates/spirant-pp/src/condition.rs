//! The integer expressions of `#if` and `#line`, in numbers that wrap around: of 32 bits in GLSL, and 64 in C.

use spirant_source::recorder::Role;
use spirant_source::{Pos, limits};

use crate::problems::*;
use crate::{Host, IntegerLiteral, Preprocessor, Token, TokenKind, Usage, lexer};

impl Preprocessor {
    /// Evaluates the expression that starts with `token`, and leaves in `token` the first one after it.
    /// A value of more than 32 bits becomes the largest that fits.
    pub(crate) fn evaluate(&mut self, token: &mut Token, host: &mut impl Host) -> Option<i32> {
        let mut evaluator = Evaluator { preprocessor: self, host, token: *token, depth: 0 };
        let number = evaluator.conditional(true);
        *token = evaluator.token;
        number.map(|number| number.value.try_into().unwrap_or(i32::MAX))
    }
}

#[derive(Clone, Copy)]
struct Number {
    value: i128,
    is_unsigned: bool,
}

impl Number {
    fn signed(value: impl Into<i128>) -> Self {
        Self { value: value.into(), is_unsigned: false }
    }
}

struct Evaluator<'a, H> {
    preprocessor: &'a mut Preprocessor,
    host: &'a mut H,
    token: Token,
    depth: u32,
}

impl<H: Host> Evaluator<'_, H> {
    fn advance(&mut self) {
        self.preprocessor.read_expanded(&mut self.token, self.host);
    }

    fn fail<T>(&mut self, at: Pos, problem: MacroProblem) -> Option<T> {
        self.host.report(at, &problem);
        None
    }

    fn wrap(&self, value: i128, is_unsigned: bool) -> Number {
        match is_unsigned {
            true => Number { value: (value as u64).into(), is_unsigned },
            false if self.preprocessor.dialect.is_c => Number::signed(value as i64),
            false => Number::signed(value as i32),
        }
    }

    fn nested(&mut self, read: fn(&mut Self, bool) -> Option<Number>, needed: bool) -> Option<Number> {
        if self.depth == limits::NESTING {
            return self.fail(self.token.at, ConditionDepth { most: limits::NESTING });
        }
        self.depth += 1;
        let number = read(self, needed);
        self.depth -= 1;
        number
    }

    /// A value that is not `needed` is one that `&&`, `||` or `?:` skips. Only C has the last.
    fn conditional(&mut self, needed: bool) -> Option<Number> {
        let test = self.binary(0, needed)?;
        if self.token.kind != TokenKind::Question || !self.preprocessor.dialect.is_c {
            return Some(test);
        }
        let (at, holds) = (self.token.at, test.value != 0);
        self.advance();
        let accept = self.nested(Self::conditional, needed && holds)?;
        if self.token.kind != TokenKind::Colon {
            return self.fail(at, ConditionColon);
        }
        self.advance();
        let reject = self.nested(Self::conditional, needed && !holds)?;
        Some(self.wrap(if holds { accept } else { reject }.value, accept.is_unsigned || reject.is_unsigned))
    }

    /// Reads operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8, needed: bool) -> Option<Number> {
        let at = self.token.at;
        let mut left = self.nested(Self::operand, needed)?;
        while precedence(self.token.kind) > floor {
            let operator = self.token.kind;
            let is_decided = operator == if left.value == 0 { TokenKind::AndAnd } else { TokenKind::OrOr };
            self.advance();
            let mut right = self.binary(precedence(operator), needed && !is_decided);
            if right.is_none_or(|it| it.value == 0) && matches!(operator, TokenKind::Slash | TokenKind::Percent) {
                if needed {
                    self.host.report(at, &DivisionByZero);
                }
                right = right.map(|it| Number { value: 1, ..it });
            }
            left = self.apply(operator, left, right?);
        }
        Some(left)
    }

    fn apply(&self, operator: TokenKind, left: Number, right: Number) -> Number {
        use TokenKind::*;
        let is_unsigned = left.is_unsigned || right.is_unsigned && !matches!(operator, ShiftLeft | ShiftRight);
        let [a, b] = [left, right].map(|it| self.wrap(it.value, is_unsigned).value);
        let value = match operator {
            OrOr => return Number::signed(a != 0 || b != 0),
            AndAnd => return Number::signed(a != 0 && b != 0),
            EqualEqual => return Number::signed(a == b),
            BangEqual => return Number::signed(a != b),
            Less => return Number::signed(a < b),
            Greater => return Number::signed(a > b),
            LessEqual => return Number::signed(a <= b),
            GreaterEqual => return Number::signed(a >= b),
            Bar => a | b,
            Caret => a ^ b,
            Ampersand => a & b,
            ShiftLeft => a.unbounded_shl(b as u32),
            ShiftRight => a.unbounded_shr(b as u32),
            Plus => a + b,
            Minus => a - b,
            Star => a.wrapping_mul(b),
            // As in glslang, a quotient that overflows is 0.
            Slash if self.wrap(a / b, is_unsigned).value != a / b => 0,
            Slash => a / b,
            _ => a % b,
        };
        self.wrap(value, is_unsigned)
    }

    fn operand(&mut self, needed: bool) -> Option<Number> {
        let mut token = self.token;
        let number = match token.kind {
            TokenKind::Integer => {
                if token.has(Token::FLAWED) {
                    lexer::report_flaw(&mut token, self.host);
                }
                Number::signed(token.integer() as i32)
            }
            TokenKind::Literal => match IntegerLiteral::parse(&self.host.tables().0[token.name()]) {
                Some(it) => self.wrap(it.value.into(), it.is_unsigned || !it.is_character && it.value >> 63 != 0),
                None => return self.fail(token.at, ConditionLiteral { literal: token.name() }),
            },
            TokenKind::Identifier if self.host.tables().0.bytes(token.name()) == b"defined" => self.defined()?,
            TokenKind::Identifier if self.preprocessor.macros.is_defined(token, self.host) => {
                self.host.report(token.at, &MacroWithoutValue { name: token.name() });
                self.advance();
                return self.nested(Self::operand, needed).and(None);
            }
            TokenKind::Identifier if self.is_query(token, needed) => self.query()?,
            TokenKind::Identifier => {
                if self.preprocessor.is_recording {
                    self.preprocessor.record_macro(token, Role::Use, self.host);
                }
                if needed {
                    self.host.check(token.at, Usage::UndefinedInCondition(token.name()));
                }
                Number::signed(self.preprocessor.dialect.is_c && &self.host.tables().0[token.name()] == "true")
            }
            TokenKind::LeftParen => {
                self.advance();
                let number = self.conditional(needed)?;
                self.closing_parenthesis(token.at, number)?
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                self.advance();
                let number @ Number { value, is_unsigned } = self.nested(Self::operand, needed)?;
                return Some(match token.kind {
                    TokenKind::Minus => self.wrap(-value, is_unsigned),
                    TokenKind::Tilde => self.wrap(!value, is_unsigned),
                    TokenKind::Bang => Number::signed(value == 0),
                    _ => number,
                });
            }
            _ => return self.fail(token.at, NoOperand),
        };
        self.advance();
        Some(number)
    }

    /// Clang's `__has_builtin` and its kin. To deny that a file exists could be wrong, so that must not be asked.
    fn is_query(&mut self, name: Token, needed: bool) -> bool {
        let name = self.host.tables().0.bytes(name.name());
        self.preprocessor.dialect.is_c && name.starts_with(b"__has_") && !(needed && name.starts_with(b"__has_include"))
    }

    /// Passes the operand of a query, whose answer is always no.
    fn query(&mut self) -> Option<Number> {
        let (at, mut depth) = (self.token.at, 0);
        loop {
            self.preprocessor.read_unexpanded(&mut self.token, self.host);
            depth += i32::from(self.token.kind == TokenKind::LeftParen);
            if depth == 0 {
                self.preprocessor.pending.push(self.token);
                return Some(Number::signed(0));
            }
            depth -= i32::from(self.token.kind == TokenKind::RightParen);
            if depth == 0 || self.token.ends_line() {
                return self.closing_parenthesis(at, Number::signed(0));
            }
        }
    }

    fn defined(&mut self) -> Option<Number> {
        let at = self.token.at;
        if at.is_expanded() {
            self.host.check(at, Usage::DefinedFromMacro);
        }
        self.preprocessor.read_unexpanded(&mut self.token, self.host);
        let is_parenthesized = self.token.kind == TokenKind::LeftParen;
        if is_parenthesized {
            self.preprocessor.read_unexpanded(&mut self.token, self.host);
        }
        if self.token.kind != TokenKind::Identifier {
            return self.fail(at, DefinedName);
        }
        if self.preprocessor.is_recording {
            self.preprocessor.record_macro(self.token, Role::Use, self.host);
        }
        let preprocessor = &mut *self.preprocessor;
        let value = Number::signed(preprocessor.macros.counts_as_defined(self.token, &preprocessor.dialect, self.host));
        if !is_parenthesized {
            return Some(value);
        }
        self.preprocessor.read_unexpanded(&mut self.token, self.host);
        self.closing_parenthesis(at, value)
    }

    fn closing_parenthesis(&mut self, opened: Pos, value: Number) -> Option<Number> {
        if self.token.kind == TokenKind::RightParen { Some(value) } else { self.fail(opened, OpenParenthesis) }
    }
}

/// How tightly a binary operator binds; 0 for any other token.
fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        OrOr => 1,
        AndAnd => 2,
        Bar => 3,
        Caret => 4,
        Ampersand => 5,
        EqualEqual | BangEqual => 6,
        Less | Greater | LessEqual | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => 0,
    }
}
