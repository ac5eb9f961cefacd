//! What only the text still shows: the operands of a folded division, and the names in inactive code.

use hashbrown::HashMap;
use spirant_source::{Pos, Reach, lexemes};

use crate::Linter;
use crate::problems::*;

const BLANKS: [char; 2] = [' ', '\t'];

/// How often each token is written in some texts, outside comments.
pub struct Words<'a>(HashMap<&'a str, u32>);

impl<'a> Words<'a> {
    pub fn of(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::new();
        for text in texts {
            lexemes(text, 0..text.len()).into_iter().for_each(|bytes| *counts.entry(&text[bytes]).or_default() += 1);
        }
        Self(counts)
    }

    pub fn count(&self, word: &str) -> u32 {
        self.0.get(word).copied().unwrap_or(0)
    }
}

/// The decimal integer that `text` starts with, and what follows it.
fn integer(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.find(|digit: char| !digit.is_ascii_digit())?);
    let rest = rest.strip_prefix(['u', 'U']).unwrap_or(rest);
    let goes_on = rest.starts_with(|next: char| next == '.' || next.is_ascii_alphanumeric());
    Some((digits.parse().ok().filter(|_| !goes_on && !digits.starts_with('0'))?, rest))
}

impl<'a> Linter<'a> {
    /// The text of a file from a position on, where that is the first operand of a division or else its operator.
    fn division_at(&self, at: Pos) -> Option<&'a str> {
        let span = self.sources.span(at)?;
        let text = &*self.sources[span.file].text;
        let (before, rest) = text.split_at(span.bytes.start);
        let is_operand = |part: char| part == '.' || part == '_' || part.is_ascii_alphanumeric();
        Some(match rest.starts_with('/') {
            true => &text[before.trim_end_matches(BLANKS).trim_end_matches(is_operand).len()..],
            false => rest,
        })
    }

    /// Takes a floating-point constant that has been computed. Named constants are often divided for a whole result,
    /// so only two literals count.
    pub fn check_float_constant(&mut self, at: Pos, value: f64) -> Option<()> {
        if value.fract() != 0.0 || at == Pos::NONE {
            return None;
        }
        let text = self.division_at(at)?;
        let (dividend, rest) = integer(text)?;
        let (divisor, rest) = integer(rest.trim_start_matches(BLANKS).strip_prefix('/')?.trim_start_matches(BLANKS))?;
        let is_truncated = !dividend.is_multiple_of(divisor) && (dividend / divisor) as f64 == value.abs();
        is_truncated.then(|| self.report_division(at, &text[..text.len() - rest.len()], dividend))?
    }

    /// Takes the operator of a division of the integer 1, whose result is converted to a floating-point number.
    pub fn check_reciprocal(&mut self, at: Pos) -> Option<()> {
        let (dividend, _) = integer(self.division_at(at)?)?;
        let span = self.sources.span(at.reaching(Reach::Operation))?;
        self.report_division(at, &self.sources[span.file].text[span.bytes], dividend)
    }

    fn report_division(&mut self, at: Pos, division: &str, dividend: u64) -> Option<()> {
        let is_operator = self.sources.text_from(at).starts_with('/');
        let reach = if is_operator { Reach::Operation } else { Reach::Bytes(division.len() as u32) };
        let diagnostic = self.report(at.reaching(reach), IntegerDivision { division })?;
        diagnostic.note(format!("to keep the fraction, write `{dividend}.0`"));
        Some(())
    }
}
