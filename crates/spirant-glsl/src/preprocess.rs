//! The preprocessed text of a shader, laid out as glslang's `-E` does it: each token stays on its line.

use std::fmt::Write;
use std::ops::Range;

use spirant_pp::{Directive, Token, TokenKind};
use spirant_source::{Name, Place, Pos, SourceName};

use crate::{Context, Source};

/// Preprocesses a shader. Only the preprocessor's own errors are reported.
pub fn preprocess(context: &mut Context, source: &Source) -> String {
    context.listing = Some(Listing { text: Vec::with_capacity(source.text.len() + 64), ..Listing::default() });
    let mut tokens = context.open(source);
    let mut token = Token::new(TokenKind::End, Pos::NONE);
    let mut previous = Previous::of(&token);
    loop {
        tokens.read(&mut token, context);
        if token.kind == TokenKind::End {
            break;
        }
        context.list_token(&token, previous);
        previous = Previous::of(&token);
    }
    let mut text = context.listing.take().unwrap_or_default().text;
    text.push(b'\n');
    String::from_utf8(text).expect("a listing is made of whole strings")
}

/// What the spacing needs to know of the token before. Before the first, that is the end.
#[derive(Clone, Copy)]
struct Previous {
    kind: TokenKind,
    name: Name,
}

impl Previous {
    fn of(token: &Token) -> Self {
        Self { kind: token.kind, name: token.name() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    text: Vec<u8>,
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
        (0..gap).for_each(|_| self.text.push(b'\n'));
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
                listing.text.push(b'\n');
            }
            (listing.is_in_shader, listing.line) = (true, 0);
        }
        Some(listing)
    }

    #[inline]
    fn list_token(&mut self, token: &Token, previous: Previous) {
        let anchor = self.sources.anchor(token.at);
        let is_reached = self.listing.as_ref().is_some_and(|listing| listing.reached.contains(&anchor));
        let starts_line = !is_reached && self.reach_line_of(token.at);
        let is_spaced = !starts_line & self.needs_space(previous, token.kind);
        let Some(Listing { text, .. }) = &mut self.listing else { return };
        // No processor foresees where spaces go, so this takes no branch.
        let start = text.len() + usize::from(is_spaced);
        text.push(b' ');
        text.truncate(start);
        match token.kind {
            TokenKind::Identifier => self.names.append(token.name(), text),
            kind if let &[sign] = kind.text().as_bytes() => text.push(sign),
            TokenKind::String => text.extend(quoted(&self.names[token.name()]).as_bytes()),
            _ => text.extend(token.spelling(&self.names, &self.sources).as_bytes()),
        }
    }

    /// Goes on to the line and the column of a token, if that is on a new line.
    #[inline(never)]
    fn reach_line_of(&mut self, at: Pos) -> bool {
        let Place { line, column, .. } = self.sources.place(at);
        let reached = self.sources.rest_of_line(at);
        let Some(listing) = self.listing_at(at) else { return false };
        listing.reached = reached;
        let is_new = listing.reach(line);
        let indent = if is_new { column.saturating_sub(1) as usize } else { 0 };
        listing.text.resize(listing.text.len() + indent, b' ');
        is_new
    }

    #[inline]
    fn needs_space(&self, previous: Previous, next: TokenKind) -> bool {
        use TokenKind::*;
        if next == LeftParen {
            return match previous.kind {
                Identifier => matches!(self.names.bytes(previous.name), b"if" | b"for" | b"while" | b"switch"),
                kind => kind != End,
            };
        }
        let clings_forward = matches!(previous.kind, End | Dot | LeftParen | LeftBracket);
        let clings_back = matches!(next, Semicolon | RightParen | LeftBracket | RightBracket | Dot | Comma);
        !(clings_forward | clings_back)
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
        if matches!(directive, Directive::Leave { .. }) && !listing.text.ends_with(b"\n") {
            listing.text.push(b'\n');
        }
        listing.text.extend(text.as_bytes());
        if let Some(line) = next_line {
            listing.text.push(b'\n');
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

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match "\"\\\x07\x08\x0c\n\r\t\x0b".find(character) {
            Some(index) => quoted.extend(['\\', char::from(b"\"\\abfnrtv"[index])]),
            None if character.is_ascii_control() => _ = write!(quoted, "\\{:03o}", u32::from(character)),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}
