//! Numbers the ids of a text, in the order of their first mention.

use hashbrown::HashMap;

use super::lexer::Lexer;
use crate::read::IdMap;
use crate::text::number::read_u32;

pub struct Ids<'a> {
    /// The id of each name that is a plain decimal number, or 0.
    numerals: IdMap<u32>,
    names: HashMap<&'a [u8], u32>,
    preserve_numbers: bool,
    counter: Counter,
}

/// Hands out ids from 1 up.
struct Counter {
    last: u32,
    /// The ids to skip, highest first.
    reserved: Vec<u32>,
}

impl Counter {
    /// The id in `slot`, which gets a new one if it holds 0.
    #[inline]
    fn assign(&mut self, slot: &mut u32) -> u32 {
        if *slot == 0 {
            self.last += 1;
            while let Some(taken) = self.reserved.pop_if(|next| *next <= self.last) {
                self.last += u32::from(taken == self.last);
            }
            *slot = self.last;
        }
        *slot
    }
}

impl<'a> Ids<'a> {
    /// `expected` is about how many ids `text` has.
    pub fn new(text: &[u8], expected: usize, preserve_numbers: bool) -> Self {
        let mut reserved = Vec::new();
        if preserve_numbers {
            let mut lexer = Lexer::new(text);
            let tokens = std::iter::repeat_with(|| lexer.take().text).take_while(|token| !token.is_empty());
            reserved.extend(tokens.filter_map(|token| read_u32(token.strip_prefix(b"%")?)));
            reserved.sort_unstable_by(|a, b| b.cmp(a));
        }
        Self {
            numerals: IdMap::new(2 * expected),
            names: HashMap::new(),
            preserve_numbers,
            counter: Counter { last: 0, reserved },
        }
    }

    pub fn bound(&self) -> u32 {
        self.counter.reserved.first().unwrap_or(&self.counter.last).saturating_add(1)
    }

    /// The id that a token such as `%main` or `%12` stands for, or `None` if it is not well formed.
    #[inline(always)]
    pub fn get(&mut self, token: &'a [u8]) -> Option<u32> {
        let name = token.strip_prefix(b"%")?;
        match numeral(name) {
            Some(number) if !self.preserve_numbers => Some(self.counter.assign(&mut self.numerals[number])),
            _ => self.get_by_text(name),
        }
    }

    fn get_by_text(&mut self, name: &'a [u8]) -> Option<u32> {
        if name.is_empty() || !name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return None;
        }
        let preserved = if self.preserve_numbers { read_u32(name) } else { None };
        Some(preserved.unwrap_or_else(|| self.counter.assign(self.names.entry(name).or_default())))
    }
}

/// The value of a name that is the usual way to write a small number. `%07` and `%7` are different names.
#[inline]
fn numeral(name: &[u8]) -> Option<u32> {
    if !matches!(name, [b'1'..=b'9', ..]) || name.len() > 9 {
        return None;
    }
    name.iter().try_fold(0, |value, &digit| digit.is_ascii_digit().then(|| value * 10 + u32::from(digit - b'0')))
}
