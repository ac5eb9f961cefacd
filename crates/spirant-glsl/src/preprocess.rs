//! The preprocessed text of a shader, laid out as glslang's `-E` does it: each token stays on its line.

use std::fmt::Write;
use std::ops::Range;

use spirant_pp::{Directive, Token, TokenKind};
use spirant_source::{Place, Pos, SourceName};

use crate::{Context, Source};

/// Preprocesses a shader. Only the preprocessor's own errors are reported.
pub fn preprocess(context: &mut Context, source: &Source) -> String {
    context.listing = Some(Listing { text: String::with_capacity(source.text.len()), ..Listing::default() });
    let mut tokens = context.open(source);
    let mut token = Token::new(TokenKind::End, Pos::NONE);
    loop {
        let previous = token;
        tokens.read(&mut token, context);
        if token.kind == TokenKind::End {
            return context.listing.take().unwrap_or_default().text + "\n";
        }
        context.list_token(token, previous);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    text: String,
    /// The line that the text has reached.
    line: i32,
    /// Whether that line is in the shader, not in the preamble.
    is_in_shader: bool,
    /// Tokens that are anchored here are on a line that has been reached.
    reached: Range<Pos>,
}

impl Listing {
    /// Goes on to a line, and tells whether it is a new one.
    fn reach(&mut self, line: i32) -> bool {
        if line <= self.line {
            return false;
        }
        // A `#line` is listed, so the gaps to fill are real lines of the source.
        let gap = i64::from(line) - i64::from(self.line.max(1));
        (0..gap).for_each(|_| self.text.push('\n'));
        self.line = line;
        true
    }
}

impl Context {
    /// The listing, once it has moved on to the shader if `at` is past the preamble.
    fn listing_at(&mut self, at: Pos) -> Option<&mut Listing> {
        let listing = self.listing.as_mut()?;
        if !listing.is_in_shader && self.sources.anchor(at) >= self.sources[self.file?].start {
            if !listing.text.is_empty() {
                listing.text.push('\n');
            }
            (listing.is_in_shader, listing.line) = (true, 0);
        }
        Some(listing)
    }

    /// Before the first token, `previous` is the end.
    #[inline]
    fn list_token(&mut self, token: Token, previous: Token) {
        let anchor = self.sources.anchor(token.at);
        let is_reached = self.listing.as_ref().is_some_and(|listing| listing.reached.contains(&anchor));
        let starts_line = !is_reached && self.reach_line_of(token.at);
        let is_spaced = !starts_line && self.needs_space(previous, token);
        let Some(Listing { text, .. }) = &mut self.listing else { return };
        if is_spaced {
            text.push(' ');
        }
        match token.kind {
            TokenKind::Identifier => text.push_str(&self.names[token.name()]),
            TokenKind::String => push_quoted(&self.names[token.name()], text),
            kind if let &[sign @ ..0x80] = kind.text().as_bytes() => text.push(sign.into()),
            _ => text.push_str(&token.spelling(&self.names, &self.sources)),
        }
    }

    /// Goes on to the line and the column of a token, if that is on a new line.
    #[inline(never)]
    fn reach_line_of(&mut self, at: Pos) -> bool {
        const SPACES: &str = "                                ";
        let Place { line, column, .. } = self.sources.place(at);
        let reached = self.sources.rest_of_line(at);
        let Some(listing) = self.listing_at(at) else { return false };
        listing.reached = reached;
        let is_new = listing.reach(line);
        let indent = if is_new { column.saturating_sub(1) as usize } else { 0 };
        (0..indent / SPACES.len()).for_each(|_| listing.text.push_str(SPACES));
        listing.text.push_str(&SPACES[..indent % SPACES.len()]);
        is_new
    }

    #[inline]
    fn needs_space(&self, previous: Token, token: Token) -> bool {
        use TokenKind::*;
        match (previous.kind, token.kind) {
            (End, _) => false,
            (Identifier, LeftParen) => {
                matches!(self.names.bytes(previous.name()), b"if" | b"for" | b"while" | b"switch")
            }
            (_, LeftParen) => true,
            (Dot | LeftParen | LeftBracket, _) => false,
            (_, Semicolon | RightParen | LeftBracket | RightBracket | Dot | Comma) => false,
            _ => true,
        }
    }

    /// Copies a directive into the listing, if one is being made.
    pub(crate) fn list_directive(&mut self, at: Pos, directive: Directive<'_>) {
        if self.listing.is_none() {
            return;
        }
        let place = self.sources.place(at);
        let shift = i32::from(self.line_numbers_itself());
        let (own_line, text, next_line) = match directive {
            Directive::Line { own_line, line, source } => (own_line, line_directive(line, source), Some(line)),
            Directive::Enter { path } => {
                let source = SourceName::Path(path.into());
                (place.line, line_directive(1 - shift, Some(&source)), Some(1 - shift))
            }
            Directive::Leave { end } => {
                let line = place.line.wrapping_sub(shift);
                (end.line(&self.sources), line_directive(line, Some(place.source)), Some(line))
            }
            Directive::Version { number, profile } => {
                let profile = profile.map_or(String::new(), |name| format!(" {}", &self.names[name]));
                (place.line, format!("#version {number}{profile}"), None)
            }
            Directive::Extension { name, behavior } => (
                place.line,
                format!("#extension {} : {}", &self.names[name.name()], &self.names[behavior.name()]),
                None,
            ),
            Directive::Pragma(tokens) => {
                let words: String = tokens.iter().map(|token| token.spelling(&self.names, &self.sources)).collect();
                (place.line, format!("#pragma {words}"), None)
            }
        };
        let Some(listing) = self.listing_at(at) else { return };
        listing.reach(own_line);
        listing.reached = Range::default();
        if matches!(directive, Directive::Leave { .. }) && !listing.text.ends_with('\n') {
            listing.text.push('\n');
        }
        listing.text.push_str(&text);
        if let Some(line) = next_line {
            listing.text.push('\n');
            listing.line = line.wrapping_add(shift);
        }
    }
}

fn line_directive(line: i32, source: Option<&SourceName>) -> String {
    match source {
        None => format!("#line {line}"),
        Some(SourceName::Number(number)) => format!("#line {line} {number}"),
        Some(SourceName::Path(path)) => format!("#line {line} \"{path}\""),
    }
}

fn push_quoted(text: &str, quoted: &mut String) {
    quoted.push('"');
    for character in text.chars() {
        match "\"\\\x07\x08\x0c\n\r\t\x0b".find(character) {
            Some(index) => quoted.extend(['\\', char::from(b"\"\\abfnrtv"[index])]),
            None if character.is_ascii_control() => _ = write!(quoted, "\\{:03o}", u32::from(character)),
            None => quoted.push(character),
        }
    }
    quoted.push('"');
}
