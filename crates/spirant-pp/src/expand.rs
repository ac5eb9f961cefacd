//! Macro calls: finding them, and collecting and expanding their arguments (C11 6.10.3).

use std::mem::take;
use std::ops::Range;

use spirant_source::{Expansion, Index, Reach, SourceName, limits};

use crate::macros::{MacroId, Meaning};
use crate::problems::*;
use crate::{Host, Preprocessor, Token, TokenKind, Usage, c};

/// The arguments of all calls that are being expanded. Each call adds to the end, and cuts back when it is done.
#[derive(Debug, Default)]
pub(crate) struct Calls {
    pub tokens: Vec<Token>,
    pub arguments: Vec<Argument>,
    depth: u32,
    /// How many tokens all calls have taken and produced.
    work: usize,
}

/// Parts of [`Calls::tokens`].
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub written: Range<usize>,
    pub expanded: Range<usize>,
    /// Without one, expanding it would change nothing.
    has_macro: bool,
}

impl Argument {
    fn new(written: Range<usize>, has_macro: bool) -> Self {
        Self { expanded: written.clone(), written, has_macro }
    }
}

impl Preprocessor {
    /// If `identifier` calls a macro, puts the replacement ahead in the stream and returns true.
    #[inline(always)]
    pub(crate) fn expand(&mut self, identifier: &mut Token, host: &mut impl Host) -> bool {
        match self.macros.meaning(*identifier, host) {
            Meaning::None => false,
            meaning => self.expand_meaning(identifier, meaning, host),
        }
    }

    #[inline(never)]
    fn expand_meaning(&mut self, identifier: &mut Token, meaning: Meaning, host: &mut impl Host) -> bool {
        let at = identifier.at;
        let mut token = match meaning {
            Meaning::Unseen | Meaning::None => return false,
            Meaning::Macro(id) => return self.call(identifier, id, host),
            // In an argument, it waits until that has been put in its place.
            Meaning::Pragma if self.calls.depth > 0 => return false,
            Meaning::Pragma => {
                self.calls.depth += 1;
                self.pragma_operator(at, host);
                self.calls.depth -= 1;
                return true;
            }
            Meaning::Number(number) => Token::computed(number, at),
            Meaning::Line => Token::computed(host.tables().1.place(self.here()).line, at),
            Meaning::File => match host.tables().1.place(self.here()).source.clone() {
                SourceName::Number(number) => Token::computed(number, at),
                SourceName::Path(path) if self.dialect.is_c => {
                    Token::named(TokenKind::String, host.tables().0.intern(&c::escape(&path)), at)
                }
                SourceName::Path(path) => {
                    host.check(at, Usage::NamedFile);
                    Token {
                        flags: Token::FILE_NAME,
                        ..Token::named(TokenKind::Integer, host.tables().0.intern(&path), at)
                    }
                }
            },
        };
        token.set(Token::SPACED, identifier.has(Token::SPACED));
        self.pending.push(token);
        true
    }

    fn call(&mut self, identifier: &mut Token, id: MacroId, host: &mut impl Host) -> bool {
        let definition = &self.macros.definitions[id];
        let parameters = definition.parameters.as_ref().map(Range::len);
        if definition.is_expanding || identifier.has(Token::INERT) {
            identifier.set(Token::INERT, true);
            return false;
        }
        if self.calls.depth >= limits::MACRO_DEPTH {
            host.report(self.here(), &MacroDepth { name: identifier.name(), most: limits::MACRO_DEPTH });
            identifier.set(Token::INERT, true);
            return false;
        }
        if parameters.is_some() && !self.take_parenthesis(host) {
            return false;
        }
        let (first_token, first_argument) = (self.calls.tokens.len(), self.calls.arguments.len());
        if parameters.is_none_or(|count| self.collect_arguments(*identifier, id, count, host))
            && self.afford(self.calls.tokens.len() - first_token, *identifier, host)
        {
            self.replace(*identifier, id, first_argument, host);
        }
        self.calls.tokens.truncate(first_token);
        self.calls.arguments.truncate(first_argument);
        true
    }

    fn replace(&mut self, identifier: Token, id: MacroId, first_argument: usize, host: &mut impl Host) {
        for index in first_argument..self.calls.arguments.len() {
            if self.calls.arguments[index].has_macro {
                self.expand_argument(index, host);
            }
        }
        let definition = &self.macros.definitions[id];
        let size_of = |&parameter: &usize| {
            let Argument { written, expanded, .. } = &self.calls.arguments[first_argument + parameter];
            written.len().max(expanded.len())
        };
        let uses = &self.macros.uses[definition.uses.clone()];
        let size = definition.body.len() - uses.len() + uses.iter().map(size_of).sum::<usize>();
        if !self.afford(1 + size, identifier, host) {
            return;
        }
        self.macros.definitions[id].is_expanding = true;
        self.pending.push(Token { value: id.index() as u64, ..Token::new(TokenKind::MacroEnd, identifier.at) });
        let expansion = Expansion { name: identifier.name(), call: identifier.at, end: self.here() };
        let expansion = host.tables().1.add_expansion(expansion);
        let start = self.pending.len();
        self.substitute(id, first_argument, identifier.has(Token::SPACED), expansion, host);
        if self.is_recording {
            self.record_call(identifier, id, start, host);
        }
    }

    /// Counts tokens against the limit, and ends the input if they pass it.
    fn afford(&mut self, tokens: usize, identifier: Token, host: &mut impl Host) -> bool {
        self.calls.work += tokens;
        if self.calls.work <= limits::EXPANDED_TOKENS {
            return true;
        }
        if !self.has_ended {
            host.report(identifier.at, &MacroSize { name: identifier.name(), most: limits::EXPANDED_TOKENS });
        }
        self.give_up();
        false
    }

    /// Takes the `(` that makes a call of a function-like macro's name, if it is there.
    fn take_parenthesis(&mut self, host: &mut impl Host) -> bool {
        loop {
            let token = self.unexpanded(host);
            match token.kind {
                TokenKind::LeftParen => return true,
                TokenKind::Newline if !self.is_in_directive => {}
                _ => break self.pending.push(token),
            }
        }
        false
    }

    /// Reads up to the closing parenthesis, and leaves exactly `count` arguments. Returns whether there is one.
    fn collect_arguments(&mut self, identifier: Token, id: MacroId, count: usize, host: &mut impl Host) -> bool {
        let first = self.calls.arguments.len();
        let mut start = self.calls.tokens.len();
        let mut has_macro = false;
        let (mut depth, is_variadic) = (0u32, self.macros.definitions[id].is_variadic);
        let mut token = identifier;
        loop {
            self.read_unexpanded(&mut token, host);
            let problem = match token.kind {
                TokenKind::Comma if is_variadic && self.calls.arguments.len() - first + 1 == count => {
                    self.calls.tokens.push(token);
                    continue;
                }
                TokenKind::Comma | TokenKind::RightParen if depth == 0 => {
                    self.calls.arguments.push(Argument::new(start..self.calls.tokens.len(), take(&mut has_macro)));
                    start = self.calls.tokens.len();
                    if token.kind == TokenKind::Comma { continue } else { break }
                }
                TokenKind::Newline if !self.is_in_directive => continue,
                TokenKind::Newline => OpenCallOnLine { name: identifier.name() },
                TokenKind::End => OpenCall { name: identifier.name() },
                TokenKind::Hash | TokenKind::HashHash if !self.dialect.is_c => HashInCall { name: identifier.name() },
                // C leaves this undefined. GCC and Clang obey the directive.
                TokenKind::Hash if token.has(Token::STARTS_LINE) && !self.is_in_directive => {
                    self.progress += 1;
                    self.directives(host);
                    // It may have defined a name in any argument so far.
                    has_macro = true;
                    self.calls.arguments[first..].iter_mut().for_each(|argument| argument.has_macro = true);
                    continue;
                }
                TokenKind::Hash | TokenKind::HashHash => {
                    token.set(Token::STARTS_LINE, false);
                    self.calls.tokens.push(token);
                    continue;
                }
                kind => {
                    depth = depth + u32::from(kind == TokenKind::LeftParen) - u32::from(kind == TokenKind::RightParen);
                    if kind == TokenKind::Identifier {
                        has_macro |= self.note_macro(&mut token, host);
                    }
                    self.calls.tokens.push(token);
                    continue;
                }
            };
            host.report(if token.ends_line() { identifier.at } else { token.at }, &problem);
            if !self.is_in_directive {
                if token.kind == TokenKind::End {
                    self.lexer.skip_to_end();
                }
                self.give_up();
            } else if self.dialect.compatibility.open_call_takes_next_line() && token.kind == TokenKind::Newline {
                host.report(token.at, &MacroWithoutValue { name: identifier.name() });
            } else {
                self.pending.push(token);
            }
            return false;
        }
        let is_empty = matches!(&self.calls.arguments[first..], [only] if only.written.is_empty());
        let has_none = is_empty && (count == 0 || self.dialect.compatibility.empty_call_has_no_argument());
        let given = self.calls.arguments.len() - first - usize::from(has_none);
        if given != count && !(is_variadic && given + 1 == count) {
            let name = identifier.name();
            let problem = match given < count {
                true => TooFewArguments { name, wanted: count, found: given },
                false => TooManyArguments { name, wanted: count, found: given },
            };
            host.report(identifier.at, &problem)
                .cover(Reach::Operation)
                .label(self.macros.definitions[id].at, "the macro is defined here");
        }
        self.calls.arguments.resize(first + count, Argument::new(0..0, false));
        true
    }

    /// Whether an identifier in an argument is a macro. That of one which is being expanded becomes inert.
    #[inline]
    fn note_macro(&mut self, identifier: &mut Token, host: &impl Host) -> bool {
        let meaning = self.macros.meaning(*identifier, host);
        if matches!(meaning, Meaning::Macro(id) if self.macros.definitions[id].is_expanding) {
            identifier.set(Token::INERT, true);
        }
        meaning != Meaning::None
    }

    /// Expands an argument as if nothing followed it.
    fn expand_argument(&mut self, index: usize, host: &mut impl Host) {
        let written = self.calls.arguments[index].written.clone();
        let start = self.calls.tokens.len();
        self.pending.push(Token::new(TokenKind::End, self.here()));
        self.pending.extend(self.calls.tokens[written].iter().rev());
        self.calls.depth += 1;
        let mut token = Token::new(TokenKind::End, self.here());
        loop {
            self.read_expanded(&mut token, host);
            if token.kind == TokenKind::End {
                break;
            }
            self.calls.tokens.push(token);
        }
        self.calls.depth -= 1;
        self.calls.arguments[index].expanded = start..self.calls.tokens.len();
    }
}
