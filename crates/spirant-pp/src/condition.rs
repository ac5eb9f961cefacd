//! The integer expressions of `#if` and `#line`, evaluated in 32 bits that wrap around.

use spirant_source::{Argument, Pos, Problem, limits};

use crate::problems::*;
use crate::{Host, IntegerLiteral, Preprocessor, Token, TokenKind, Usage, lexer};

impl Preprocessor {
    /// Evaluates the expression that starts with `token`, and leaves in `token` the first one after it.
    pub(crate) fn evaluate(&mut self, token: &mut Token, host: &mut dyn Host) -> Option<i32> {
        let mut evaluator = Evaluator { preprocessor: self, host, token: *token, depth: 0 };
        let value = evaluator.binary(0, true);
        *token = evaluator.token;
        value
    }
}

struct Evaluator<'a> {
    preprocessor: &'a mut Preprocessor,
    host: &'a mut dyn Host,
    token: Token,
    depth: u32,
}

impl Evaluator<'_> {
    fn advance(&mut self) {
        self.token = self.preprocessor.expanded(self.host);
    }

    fn fail(&mut self, at: Pos, problem: &Problem, arguments: &[Argument]) -> Option<i32> {
        self.host.report(at, problem, arguments);
        None
    }

    /// Reads operators that bind tighter than `floor`. A value that is not `needed` is one that `&&` or `||` skips.
    fn binary(&mut self, floor: u8, needed: bool) -> Option<i32> {
        let at = self.token.at;
        let mut left = self.unary(needed)?;
        while precedence(self.token.kind) > floor {
            let operator = self.token.kind;
            let is_decided = operator == TokenKind::AndAnd && left == 0 || operator == TokenKind::OrOr && left != 0;
            self.advance();
            let mut right = self.binary(precedence(operator), needed && !is_decided);
            if right.unwrap_or(0) == 0 && matches!(operator, TokenKind::Slash | TokenKind::Percent) {
                if needed {
                    self.host.report(at, DIVISION_BY_ZERO, &[]);
                }
                right = right.and(Some(1));
            }
            left = apply(operator, left, right?);
        }
        Some(left)
    }

    fn unary(&mut self, needed: bool) -> Option<i32> {
        if self.depth == limits::NESTING {
            return self.fail(self.token.at, CONDITION_DEPTH, &[limits::NESTING.into()]);
        }
        self.depth += 1;
        let value = self.operand(needed);
        self.depth -= 1;
        value
    }

    fn operand(&mut self, needed: bool) -> Option<i32> {
        let mut token = self.token;
        let value = match token.kind {
            TokenKind::Integer => {
                if token.has(Token::FLAWED) {
                    lexer::report_flaw(&mut token, self.host);
                }
                token.integer() as i32
            }
            TokenKind::Literal => {
                let literal = IntegerLiteral::parse(&self.host.tables().0[token.name()]);
                match literal.and_then(|literal| i32::try_from(literal.value as i64).ok()) {
                    Some(value) => value,
                    None => return self.fail(token.at, CONDITION_LITERAL, &[token.name().into()]),
                }
            }
            TokenKind::Identifier if &self.host.tables().0[token.name()] == "defined" => self.defined()?,
            TokenKind::Identifier if self.preprocessor.macros.is_defined(token, self.host) => {
                self.host.report(token.at, UNEXPANDED, &[token.name().into()]);
                self.advance();
                return self.unary(needed).and(None);
            }
            TokenKind::Identifier => {
                if needed {
                    self.host.check(token.at, Usage::UndefinedInCondition(token.name()));
                }
                0
            }
            TokenKind::LeftParen => {
                self.advance();
                let value = self.binary(0, needed)?;
                self.closing_parenthesis(token.at, value)?
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                self.advance();
                let value = self.unary(needed)?;
                return Some(match token.kind {
                    TokenKind::Minus => value.wrapping_neg(),
                    TokenKind::Tilde => !value,
                    TokenKind::Bang => i32::from(value == 0),
                    _ => value,
                });
            }
            _ => return self.fail(token.at, NO_OPERAND, &[]),
        };
        self.advance();
        Some(value)
    }

    fn defined(&mut self) -> Option<i32> {
        let at = self.token.at;
        if at.is_expanded() {
            self.host.check(at, Usage::DefinedFromMacro);
        }
        self.token = self.preprocessor.unexpanded(self.host);
        let is_parenthesized = self.token.kind == TokenKind::LeftParen;
        if is_parenthesized {
            self.token = self.preprocessor.unexpanded(self.host);
        }
        if self.token.kind != TokenKind::Identifier {
            return self.fail(at, DEFINED_NAME, &[]);
        }
        let value = i32::from(self.preprocessor.macros.is_defined(self.token, self.host));
        if !is_parenthesized {
            return Some(value);
        }
        self.token = self.preprocessor.unexpanded(self.host);
        self.closing_parenthesis(at, value)
    }

    fn closing_parenthesis(&mut self, opened: Pos, value: i32) -> Option<i32> {
        if self.token.kind == TokenKind::RightParen { Some(value) } else { self.fail(opened, OPEN_PARENTHESIS, &[]) }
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

fn apply(operator: TokenKind, left: i32, right: i32) -> i32 {
    use TokenKind::*;
    match operator {
        OrOr => i32::from(left != 0 || right != 0),
        AndAnd => i32::from(left != 0 && right != 0),
        Bar => left | right,
        Caret => left ^ right,
        Ampersand => left & right,
        EqualEqual => i32::from(left == right),
        BangEqual => i32::from(left != right),
        Less => i32::from(left < right),
        Greater => i32::from(left > right),
        LessEqual => i32::from(left <= right),
        GreaterEqual => i32::from(left >= right),
        ShiftLeft => left.unbounded_shl(right as u32),
        ShiftRight => left.unbounded_shr(right as u32),
        Plus => left.wrapping_add(right),
        Minus => left.wrapping_sub(right),
        Star => left.wrapping_mul(right),
        Slash => left.checked_div(right).unwrap_or(0),
        _ => left.wrapping_rem(right),
    }
}
