//! The tokens around a place, and their brackets.

use std::ops::Range;

use super::lexemes::lexemes;

/// How many bytes are read at most on each side of the token, so that the cost does not grow with the file.
const WINDOW: usize = 2048;

/// The tokens around a place. Its methods take the index of one, and give a range of indices.
pub(super) struct Excerpt<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
}

/// Whether nothing that a message marks can go on past a line.
fn ends_statement(line: &str) -> bool {
    line.ends_with('\n') && line.trim_ascii_end().ends_with(';') && !line.contains("//") && !line.contains("/*")
}

impl<'a> Excerpt<'a> {
    /// The excerpt, and the index of the token at `start`.
    pub fn around(text: &'a str, start: usize) -> Option<(Self, usize)> {
        let first = text.ceil_char_boundary(start.saturating_sub(WINDOW));
        let last = text.floor_char_boundary(start + WINDOW);
        let before = text[first..start].split_inclusive('\n').rev().take_while(|line| !ends_statement(line));
        let after = text[start..last]
            .split_inclusive('\n')
            .scan(false, |has_ended, line| (!std::mem::replace(has_ended, ends_statement(line))).then_some(line));
        let tokens =
            lexemes(text, start - before.map(str::len).sum::<usize>()..start + after.map(str::len).sum::<usize>());
        let index = tokens.iter().position(|token| token.contains(&start))?;
        Some((Self { text, tokens }, index))
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end
    }

    /// The tokens that are on the line of one.
    pub fn line(&self, index: usize) -> Range<usize> {
        let starts_line = |&next: &usize| self.text[self.tokens[next - 1].end..self.tokens[next].start].contains('\n');
        let start = (1..=index).rfind(starts_line).unwrap_or(0);
        let end = (index + 1..self.tokens.len()).find(|next| starts_line(next) || self.word(*next).is_empty());
        start..end.unwrap_or(self.tokens.len())
    }

    /// A bracket with all up to its partner, or any other token alone.
    pub fn group(&self, index: usize) -> Range<usize> {
        let mut depth = 0;
        let closer = (index..self.tokens.len()).find(|&next| {
            depth += self.nesting(next);
            depth <= 0
        });
        self.group_ending(index)..closer.unwrap_or(index) + 1
    }

    pub fn group_ending(&self, index: usize) -> usize {
        if self.nesting(index) < 0 { self.opener(index).unwrap_or(index) } else { index }
    }

    /// The bracket that is open at a token.
    pub fn opener(&self, index: usize) -> Option<usize> {
        let mut depth = 0;
        (0..index).rev().take_while(|&before| self.word(before) != ";").find(|&before| {
            depth += self.nesting(before);
            depth > 0
        })
    }

    fn nesting(&self, index: usize) -> i32 {
        match self.word(index) {
            "(" | "[" => 1,
            ")" | "]" => -1,
            _ => 0,
        }
    }

    /// The text of a token, which is empty outside the excerpt.
    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.clone()])
    }

    pub fn before(&self, index: usize) -> &str {
        self.word(index.wrapping_sub(1))
    }
}
