//! `#define` and `#undef`. Like all readers of a directive, these return the first token that they did not use.

use std::ops::Range;

use spirant_source::limits;
use spirant_source::recorder::Role;

use crate::macros::{Macro, Meaning};
use crate::problems::*;
use crate::{Host, Preprocessor, Token, TokenKind, Usage, lexer};

impl Preprocessor {
    pub(crate) fn define(&mut self, host: &mut impl Host) -> Token {
        self.definition(host).unwrap_or_else(|token| token)
    }

    fn definition(&mut self, host: &mut impl Host) -> Result<Token, Token> {
        let identifier = self.macro_name("#define", host)?;
        let name = identifier.name();
        host.check(identifier.at, Usage::MacroName { name, directive: "#define" });
        let old = self.macros.meaning(identifier, host);

        let mut token = self.unexpanded(host);
        let (mut parameters, mut is_variadic) = (None, false);
        if token.kind == TokenKind::LeftParen && !token.has(Token::SPACED) {
            parameters = Some(self.parameters(&mut is_variadic, host)?);
            self.read_unexpanded(&mut token, host);
        } else if !token.ends_line() && !token.has(Token::SPACED) {
            host.report(token.at, &NoSpace);
            if token.kind == TokenKind::Hash {
                return Err(token);
            }
        }
        let (start, first_use) = (self.macros.bodies.len(), self.macros.uses.len());
        let end = self.body(token, parameters.clone(), host)?;
        if let Some(first) = self.macros.bodies.get_mut(start) {
            first.set(Token::SPACED, false);
        }
        let body = start..self.macros.bodies.len();
        let new = self.macros.definitions.push(Macro {
            at: identifier.at,
            parameters,
            is_variadic,
            body,
            uses: first_use..self.macros.uses.len(),
            is_expanding: false,
        });

        if let Meaning::Macro(old) = old {
            let is_c = self.dialect.is_c;
            for classic_difference in self.macros.differences(old, new).take(if is_c { 1 } else { usize::MAX }) {
                let problem = if is_c { MacroReplaced { name } } else { MacroRedefined { name, classic_difference } };
                host.report(identifier.at, &problem).label(self.macros.definitions[old].at, "the earlier definition");
            }
        }
        if matches!(old, Meaning::None | Meaning::Macro(_)) {
            self.macros.set(name, Meaning::Macro(new));
        }
        if self.is_recording {
            self.record_macro(identifier, Role::Definition, host);
        }
        Ok(end)
    }

    #[inline(always)]
    pub(crate) fn macro_name(&mut self, directive: &str, host: &mut impl Host) -> Result<Token, Token> {
        let token = self.unexpanded(host);
        if token.kind == TokenKind::Identifier {
            return Ok(token);
        }
        host.report(token.at, &NoMacroName { directive });
        Err(token)
    }

    fn parameters(&mut self, is_variadic: &mut bool, host: &mut impl Host) -> Result<Range<usize>, Token> {
        let start = self.macros.parameters.len();
        let mut token = self.unexpanded(host);
        let mut is_open = token.kind != TokenKind::RightParen;
        while is_open {
            if token.kind == TokenKind::Ellipsis {
                *is_variadic = true;
                token = Token::named(TokenKind::Identifier, host.tables().0.intern("__VA_ARGS__"), token.at);
            }
            let earlier = &self.macros.parameters[start..];
            if token.kind != TokenKind::Identifier {
                host.report(token.at, &ParameterName);
                return Err(token);
            } else if earlier.len() == limits::MACRO_PARAMETERS {
                host.report(token.at, &ParameterCount { most: limits::MACRO_PARAMETERS });
                return Err(token);
            } else if earlier.contains(&token.name()) {
                host.report(token.at, &RepeatedParameter { name: token.name() });
            } else {
                self.macros.parameters.push(token.name());
            }
            if self.is_recording {
                self.record_parameter(token, Role::Definition, host);
            }
            self.read_unexpanded(&mut token, host);
            if token.kind == TokenKind::Ellipsis && !std::mem::replace(is_variadic, true) {
                self.read_unexpanded(&mut token, host);
            }
            match token.kind {
                TokenKind::Comma if !*is_variadic => token = self.unexpanded(host),
                TokenKind::RightParen => is_open = false,
                _ => {
                    host.report(token.at, &OpenParameters);
                    return Err(token);
                }
            }
        }
        Ok(start..self.macros.parameters.len())
    }

    /// Records the rest of the line. Parameters become numbers, and `#` and `##` flags on their operands.
    #[inline(never)]
    fn body(
        &mut self,
        mut token: Token,
        parameters: Option<Range<usize>>,
        host: &mut impl Host,
    ) -> Result<Token, Token> {
        let start = self.macros.bodies.len();
        let parameters = parameters.unwrap_or_default();
        let mut hash: Option<Token> = None;
        while !token.ends_line() {
            if token.kind == TokenKind::Identifier
                && let Some(index) =
                    self.macros.parameters[parameters.clone()].iter().position(|&it| it == token.name())
            {
                if self.is_recording {
                    self.record_parameter(token, Role::Use, host);
                }
                self.macros.uses.push(index);
                token = Token { kind: TokenKind::Parameter, value: index as u64, ..token };
            }
            if let Some(hash) = hash.take() {
                if token.kind != TokenKind::Parameter {
                    host.report(token.at, &QuotedNonParameter);
                    return Err(token);
                }
                token.flags = Token::QUOTED | hash.flags & Token::SPACED;
            }
            let follows_paste = |bodies: &[Token]| {
                bodies[start..].last().is_some_and(|last| last.has(Token::PASTES) || last.kind == TokenKind::HashHash)
            };
            if token.has(Token::FLAWED) && !follows_paste(&self.macros.bodies) {
                lexer::report_flaw(&mut token, host);
            }
            match token.kind {
                TokenKind::Hash if follows_paste(&self.macros.bodies) => {
                    host.report(token.at, &PasteAndQuote);
                    return Err(token);
                }
                TokenKind::Hash => {
                    host.check(token.at, Usage::Stringify);
                    hash = Some(token);
                }
                TokenKind::HashHash if let Some(last) = self.macros.bodies[start..].last_mut() => {
                    host.check(token.at, Usage::Paste);
                    last.set(Token::PASTES, true);
                }
                _ => self.macros.bodies.push(token),
            }
            self.advance(&mut token, host);
        }
        let last = self.macros.bodies[start..].last_mut().filter(|last| last.has(Token::PASTES));
        if hash.is_some() || last.is_some() {
            host.report(token.at, &LastHash);
            last.into_iter().for_each(|last| last.set(Token::PASTES, false));
        }
        Ok(token)
    }

    pub(crate) fn undefine(&mut self, host: &mut impl Host) -> Token {
        let identifier = match self.macro_name("#undef", host) {
            Ok(identifier) => identifier,
            Err(token) => return token,
        };
        host.check(identifier.at, Usage::MacroName { name: identifier.name(), directive: "#undef" });
        if self.is_recording {
            self.record_macro(identifier, Role::Removal, host);
        }
        if self.macros.is_defined(identifier, host) {
            self.macros.set(identifier.name(), Meaning::None);
        }
        self.expect_line_end(AfterUndef, host)
    }
}
