//! Names the characters that come along with text copied from a web page, and that no snippet can show.

use super::Diagnostic;

/// How many characters are looked at on each side of a place.
const REACH: usize = 64;

/// What to call a character that looks like a space, or like nothing.
pub(super) fn name(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{a0}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' => "a zero-width space",
        '\u{200c}' => "a zero-width non-joiner",
        '\u{200d}' => "a zero-width joiner",
        '\u{2028}' => "a line separator",
        '\u{2029}' => "a paragraph separator",
        '\u{202f}' => "a narrow no-break space",
        '\u{2060}' => "a word joiner",
        '\u{3000}' => "an ideographic space",
        '\u{feff}' => "a byte-order mark",
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a mark of direction"
        }
        '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{205f}' => "a typographic space",
        '\u{85}' | '\u{180e}' | '\u{2061}'..='\u{2064}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' => {
            "an invisible character"
        }
        _ => return None,
    })
}

impl Diagnostic {
    /// Adds to the message what the reader cannot see in the word at offset `at`, or in the gap before it.
    pub(super) fn name_invisible(&mut self, text: &str, at: usize) {
        // A slash may start a comment, where any character is welcome.
        let word = text[at..].chars().take_while(|&character| !character.is_ascii_whitespace() && character != '/');
        let gap =
            text[..at].chars().rev().take_while(|&character| matches!(character, ' ' | '\t') || !character.is_ascii());
        let mut near = word.take(REACH).chain(gap.take(REACH));
        if let Some((character, name)) = near.find_map(|character| Some((character, name(character)?))) {
            self.message += &format!(" (the text here holds U+{:04X}, {name})", u32::from(character));
        }
    }
}
