//! Widens a token to the type or the declaration that it is part of.

use std::ops::Range;

use super::excerpt::Excerpt;

impl Excerpt<'_> {
    pub fn ty(&self, index: usize) -> Range<usize> {
        let mut end = index + 1;
        if self.word(end) == "<" {
            while !matches!(self.word(end), ">" | ";" | ")" | "]" | "") {
                end = self.group(end).end;
            }
            end += usize::from(self.word(end) == ">");
        }
        while self.word(end) == "[" {
            end = self.group(end).end;
        }
        index..end
    }

    pub fn declaration(&self, index: usize) -> Range<usize> {
        let layout = self.opener(index).filter(|&opener| self.before(opener) == "layout");
        let Range { mut start, mut end } = self.group(layout.unwrap_or(index));
        loop {
            start = match self.before(start) {
                ")" | "]" => self.group_ending(start - 1),
                ">" if let Some(opener) = self.type_arguments_ending(start - 1) => opener,
                word if is_word(word) => start - 1,
                _ => break,
            };
        }
        loop {
            end = match self.word(end) {
                "(" | "[" => self.group(end).end,
                "<" => self.ty(end - 1).end.max(end + 1),
                word if is_word(word) => end + 1,
                _ => return start..end,
            };
        }
    }

    /// The `<` of a `>` that is known to end the arguments of a type.
    pub fn type_arguments_ending(&self, index: usize) -> Option<usize> {
        (0..index).rev().take_while(|&before| self.word(before) != ";").find(|&before| self.word(before) == "<")
    }
}

fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || "_$".contains(first))
}
