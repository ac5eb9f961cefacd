//! Finds the arguments that a macro may turn into a string, in which the spacing counts (C11 6.10.3.2).

use hashbrown::HashSet;
use spirant_pp::TokenKind;

use crate::lines::Line;
use crate::tokens::Token;

pub struct Macros<'a> {
    defined: HashSet<&'a str>,
    /// One of them has a `#`, or calls a macro from elsewhere. Any other may lead to that one.
    may_quote: bool,
    /// How many parentheses are open in the arguments of such a macro.
    depth: usize,
    /// A parenthesis would open such arguments.
    is_at_call: bool,
}

impl<'a> Macros<'a> {
    pub fn of(lines: &[Line<'a>]) -> Self {
        let definitions = lines.iter().filter(|line| line.directive() == "define").map(|line| line.code().skip(2));
        let names = definitions.clone().filter_map(|mut definition| Some(definition.next()?.text));
        let mut macros = Self { defined: names.collect(), may_quote: false, depth: 0, is_at_call: false };
        macros.may_quote = definitions.clone().any(|definition| macros.quotes(definition));
        // A definition that leaves a call open may take anything for its arguments.
        if macros.may_quote && definitions.into_iter().any(leaves_open) {
            macros.depth = usize::MAX / 2;
        }
        macros
    }

    fn quotes(&self, definition: impl Iterator<Item = &'a Token<'a>> + Clone) -> bool {
        let mut pairs = definition.clone().zip(definition.skip(1).chain([&Token::END]));
        pairs.any(|(token, next)| match next.code() {
            TokenKind::Hash => true,
            TokenKind::LeftParen | TokenKind::End => self.is_foreign(token),
            _ => false,
        })
    }

    /// Whether it is named like a macro, and so may be one out of a header or from the command line.
    fn is_foreign(&self, token: &Token) -> bool {
        let name = token.text;
        let is_in_capitals = name.len() > 1 && !name.contains(|letter: char| letter.is_ascii_lowercase());
        token.code() == TokenKind::Identifier
            && (is_in_capitals || name.contains("assert") || name.contains("Assert"))
            && !self.defined.contains(name)
    }

    /// Whether the spacing before the next token counts.
    pub fn is_in_arguments(&self) -> bool {
        self.depth > 0
    }

    pub fn pass(&mut self, token: &Token) {
        let was_at_call = std::mem::take(&mut self.is_at_call);
        match token.code() {
            TokenKind::LeftParen if was_at_call || self.depth > 0 => self.depth += 1,
            TokenKind::RightParen if self.depth > 0 => {
                self.depth -= 1;
                // The call may give the name of another macro.
                self.is_at_call = true;
            }
            _ => self.is_at_call = self.may_quote && self.defined.contains(token.text) || self.is_foreign(token),
        }
    }
}

fn leaves_open<'a>(definition: impl Iterator<Item = &'a Token<'a>> + Clone) -> bool {
    let count = |kind| definition.clone().filter(|token| token.code() == kind).count();
    count(TokenKind::LeftParen) > count(TokenKind::RightParen)
}
