//! Cuts text into tokens, and loses none of it.

use spirant_pp::{TokenKind, continuation, first_token, spliced};

use crate::Language;

pub const BLANKS: [char; 4] = [' ', '\t', '\x0b', '\x0c'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code(TokenKind),
    Comment,
    /// A backslash with the end of its line, or the end of a line after a `//` comment that ends in one.
    Splice,
    /// It is empty at the end of the text.
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// The blanks before it.
    pub gap: &'a str,
    pub text: &'a str,
}

impl Token<'_> {
    pub const END: Self = Self { kind: Kind::Code(TokenKind::End), gap: "", text: "" };

    /// Its kind, or `End` if it is no code.
    pub fn code(&self) -> TokenKind {
        if let Kind::Code(kind) = self.kind { kind } else { TokenKind::End }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.code(), TokenKind::Integer | TokenKind::Float | TokenKind::Literal)
    }
}

/// The last token is an empty [`Kind::LineEnd`].
pub fn read(mut rest: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens = Vec::<Token>::with_capacity(rest.len() / 3);
    loop {
        let (gap, ahead) = rest.split_at(rest.len() - rest.trim_start_matches(BLANKS).len());
        let (mut kind, length) = token(ahead, language);
        // Whether this continues the comment depends on the version and the encoding. So the next line is read as code,
        // and left as it is.
        if kind == Kind::LineEnd && length > 0 && gap.is_empty() && tokens.last().is_some_and(is_open_comment) {
            kind = Kind::Splice;
        }
        tokens.push(Token { kind, gap, text: &ahead[..length] });
        if length == 0 {
            return tokens;
        }
        rest = &ahead[length..];
    }
}

fn is_open_comment(token: &Token) -> bool {
    token.kind == Kind::Comment && token.text.ends_with('\\')
}

fn token(text: &str, language: Language) -> (Kind, usize) {
    match text.as_bytes() {
        [] => (Kind::LineEnd, 0),
        [b'\r', b'\n', ..] => (Kind::LineEnd, 2),
        [b'\r' | b'\n', ..] => (Kind::LineEnd, 1),
        bytes if let Some(length) = continuation(bytes) => (Kind::Splice, length),
        [b'/', ..] if let Some(length) = comment(text, language) => (Kind::Comment, length),
        [b'"', ..] => (Kind::Code(TokenKind::String), string(text)),
        _ => {
            let (kind, length) = first_token(text, language == Language::OpenCl);
            (Kind::Code(kind), length)
        }
    }
}

/// The first character, and where it ends. SkSL has no line continuations to pass.
fn first(text: &str, language: Language) -> Option<(char, usize)> {
    match language {
        Language::Sksl => text.chars().next().map(|first| (first, first.len_utf8())),
        _ => spliced(text).next(),
    }
}

/// The length of the comment that the slash ahead opens, if it does. Blanks at the end of its line are no part of it.
fn comment(text: &str, language: Language) -> Option<usize> {
    let (second, length) = first(&text[1..], language)?;
    let start = 1 + length;
    let body = &text[start..];
    let length = match second {
        '/' => body[..body.find(['\r', '\n']).unwrap_or(body.len())].trim_end_matches(BLANKS).len(),
        '*' => {
            let end = |(star, _)| match first(&body[star + 1..], language)? {
                ('/', length) => Some(star + 1 + length),
                _ => None,
            };
            body.match_indices('*').find_map(end).unwrap_or(body.len())
        }
        _ => return None,
    };
    Some(start + length)
}

/// One without its closing quote ends with its line.
fn string(text: &str) -> usize {
    let mut is_escaped = false;
    let mut length = 1;
    for (character, end) in spliced(&text[1..]) {
        match character {
            '\r' | '\n' => return end,
            '"' if !is_escaped => return 1 + end,
            _ => is_escaped = character == '\\' && !is_escaped,
        }
        length = 1 + end;
    }
    length
}
