//! What the text alone tells, in all three languages and however faulty it is.

mod comments;
mod tokens;

use std::ops::Range;

pub use self::comments::comment_above;
pub use self::tokens::Tokens;

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_word_character)
}

/// Where the word that ends at `offset` starts.
pub fn word_start(text: &str, offset: usize) -> usize {
    text[..offset].trim_end_matches(is_word_character).len()
}

/// The name that holds an offset, or ends there.
pub fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let end = text.len() - text.get(offset..)?.trim_start_matches(is_word_character).len();
    Some(word_start(text, offset)..end).filter(|word| is_name(&text[word.clone()]))
}

/// The line that holds an offset, without its newline.
pub fn line_at(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// The name of the directive on a line, and the rest of the line.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    let words = line.trim_start().strip_prefix('#')?.trim_start();
    Some(words.split_at(words.len() - words.trim_start_matches(is_word_character).len()))
}

/// An `#include` line, which may be unfinished.
pub struct Include<'a> {
    pub header: &'a str,
    pub is_system: bool,
    pub is_closed: bool,
}

impl<'a> Include<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let operand = directive(line).filter(|&(name, _)| name == "include")?.1.trim_start();
        let rest = operand.strip_prefix(['"', '<'])?;
        let header = rest.split(['"', '>']).next()?;
        Some(Self { header, is_system: operand.starts_with('<'), is_closed: header.len() < rest.len() })
    }
}
