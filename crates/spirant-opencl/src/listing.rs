//! The text of a unit after preprocessing. It gives the same tokens, on the same lines, when it is read again.

use std::fmt::Write;

use spirant_pp::{Token, TokenKind};
use spirant_source::{Place, Pos, SourceName};

use crate::host::{PRELUDE_PATH, Session};

/// A longer gap is bridged by a `#line`.
const MOST_BLANK_LINES: i64 = 8;
const MOST_INDENTATION: usize = 120;

struct Listing<'a> {
    session: &'a Session<'a>,
    text: String,
    /// The file and the number of the last line of the text.
    place: Option<(&'a SourceName, i64)>,
    /// The last token on that line, and where it ends in its file unless it is out of a macro.
    last: Option<(TokenKind, Option<Pos>)>,
}

/// Whether a token belongs to the declarations that every program starts with.
pub fn is_of_prelude(session: &Session<'_>, token: Token) -> bool {
    let sources = &session.sources;
    sources.locate(sources.anchor(token.at)).is_some_and(|(file, _)| &*sources[file].path == PRELUDE_PATH)
}

/// Lists `tokens` from the one with the number `first` on, with the pragmas between them.
pub fn list(session: &Session<'_>, tokens: &[Token], first: usize) -> String {
    let mut listing = Listing { session, text: String::new(), place: None, last: None };
    let mut pragmas = session.pragmas.iter().peekable();
    for (number, &token) in tokens.iter().enumerate().skip(first) {
        while let Some((_, at, words)) = pragmas.next_if(|pragma| pragma.0 <= number) {
            listing.pragma(*at, words);
        }
        if token.kind != TokenKind::End {
            listing.go_to(token.at);
            listing.token(token);
        }
    }
    listing.end_line();
    listing.text
}

impl Listing<'_> {
    fn end_line(&mut self) {
        if self.last.take().is_some() {
            self.text.push('\n');
            self.place = self.place.map(|(source, line)| (source, line + 1));
        }
    }

    fn go_to(&mut self, at: Pos) {
        let Place { source, line, .. } = self.session.sources.place(at);
        let line = i64::from(line.max(0));
        if self.place == Some((source, line)) {
            return;
        }
        self.end_line();
        match self.place.replace((source, line)) {
            Some((same, here)) if same == source && (0..=MOST_BLANK_LINES).contains(&(line - here)) => {
                self.text.extend((here..line).map(|_| '\n'));
            }
            _ => _ = writeln!(self.text, "#line {line} \"{}\"", escaped(&source.to_string())),
        }
    }

    fn pragma(&mut self, at: Pos, words: &[Token]) {
        self.end_line();
        self.go_to(at);
        self.text += "#pragma";
        self.last = Some((TokenKind::Identifier, None));
        words.iter().for_each(|&word| self.token(word));
        self.end_line();
    }

    fn token(&mut self, token: Token) {
        use TokenKind::*;
        let Session { names, sources, .. } = self.session;
        let spaces = match (self.last, token.kind) {
            (None, _) if token.at.is_expanded() => 0,
            (None, _) => (sources.place(token.at).column as usize).saturating_sub(1).min(MOST_INDENTATION),
            (Some((LeftParen | LeftBracket, _)), _) | (_, RightParen | RightBracket | Comma | Semicolon) => 0,
            (Some((_, end)), _) => usize::from(end != Some(token.at)),
        };
        self.text.extend(std::iter::repeat_n(' ', spaces));
        let start = self.text.len();
        let quote = if token.kind == String { "\"" } else { "" };
        self.text.extend([quote, &token.spelling(names, sources), quote]);
        // What a predefined macro gives is not what stands at its place.
        let spelt = &self.text[start..];
        let is_as_written = !token.at.is_expanded() && sources.text_from(token.at).starts_with(spelt);
        self.last = Some((token.kind, is_as_written.then(|| token.at.advanced(spelt.len()))));
    }
}

fn escaped(path: &str) -> String {
    path.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n").replace('\r', r"\r")
}
