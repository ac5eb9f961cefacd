//! Groups tokens into lines, and finds those that must stay as they are.

use spirant_pp::TokenKind;

use crate::tokens::{Kind, Token};

/// The tools whose `off` and `on` comments are obeyed.
const SWITCHES: [&str; 2] = ["spirant-fmt", "clang-format"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Blank,
    /// Code or comments.
    Plain,
    /// Code that is continued with a backslash, or for which formatting is off.
    Kept,
    Directive,
    /// Under `#if 0`, where it need not be code.
    Inactive,
}

/// With all that block comments and backslashes join to it.
pub struct Line<'a> {
    pub form: Form,
    pub tokens: &'a [Token<'a>],
    pub end: Token<'a>,
}

impl<'a> Line<'a> {
    pub fn code(&self) -> impl Iterator<Item = &'a Token<'a>> + Clone + use<'a> {
        self.tokens.iter().filter(|token| token.is_code())
    }

    /// The word after `#`, or else nothing.
    pub fn directive(&self) -> &'a str {
        self.code().nth(1).filter(|_| self.form == Form::Directive).map_or("", |word| word.text)
    }

    /// Whether it is a comment that turns formatting off, or on.
    fn switch(&self) -> Option<bool> {
        let [Token { kind: Kind::Comment, text, .. }] = self.tokens else { return None };
        let mut words = text.trim_matches(['/', '*']).split_ascii_whitespace();
        words.next().filter(|tool| SWITCHES.contains(tool))?;
        match words.next()?.trim_end_matches(':') {
            "off" => Some(false),
            "on" => Some(true),
            _ => None,
        }
    }
}

pub fn split<'a>(tokens: &'a [Token<'a>]) -> Vec<Line<'a>> {
    let mut is_on = true;
    // How many conditionals are open since an `#if 0`, that one included.
    let mut inactive = 0;
    let lines = tokens.split_inclusive(|token| token.kind == Kind::LineEnd).filter_map(<[_]>::split_last);
    let classified = lines.map(|(&end, tokens)| {
        let mut line = Line { form: Form::Plain, tokens, end };
        is_on |= line.switch() == Some(true);
        line.form = match line.code().next().map(Token::code) {
            Some(TokenKind::Hash | TokenKind::HashHash) => Form::Directive,
            _ if inactive > 0 => Form::Inactive,
            _ if !is_on || tokens.iter().any(|token| token.kind == Kind::Splice) => Form::Kept,
            _ if tokens.is_empty() => Form::Blank,
            _ => Form::Plain,
        };
        is_on &= line.switch() != Some(false);
        inactive = match line.directive() {
            "if" | "ifdef" | "ifndef" if inactive > 0 => inactive + 1,
            "if" => line.code().skip(2).map(|token| token.text).eq(["0"]).into(),
            "else" | "elif" if inactive == 1 => 0,
            "endif" if inactive > 0 => inactive - 1,
            _ => inactive,
        };
        line
    });
    classified.collect()
}
