//! Numbers the ids of a text, in the order of their first mention.

use hashbrown::HashMap;

use super::lexer::Lexer;
use crate::read::IdMap;
use crate::text::number::read_u32;

pub struct Ids<'a> {
    /// The id of each name that is a plain decimal number, or 0.
    numerals: IdMap<u32>,
    names: HashMap<&'a [u8], u32>,
    /// Where numeric names keep their values, all of those values, highest first.
    reserved: Option<Vec<u32>>,
    last: u32,
    highest: u32,
}

impl<'a> Ids<'a> {
    /// `expected` is about how many ids `text` has.
    pub fn new(text: &[u8], expected: usize, preserve_numbers: bool) -> Self {
        let reserved = preserve_numbers.then(|| {
            let mut lexer = Lexer::new(text);
            let tokens = std::iter::repeat_with(|| lexer.take().text).take_while(|token| !token.is_empty());
            let mut numbers: Vec<u32> = tokens.filter_map(|token| read_u32(token.strip_prefix(b"%")?)).collect();
            numbers.sort_unstable_by(|a, b| b.cmp(a));
            numbers
        });
        Self { numerals: IdMap::new(2 * expected), names: HashMap::new(), reserved, last: 0, highest: 0 }
    }

    pub fn bound(&self) -> u32 {
        self.highest.max(self.last) + 1
    }

    /// The id that a token such as `%main` or `%12` stands for, or `None` if it is not well formed.
    #[inline]
    pub fn get(&mut self, token: &'a [u8]) -> Option<u32> {
        let name = token.strip_prefix(b"%")?;
        let id = match (numeral(name), &self.reserved) {
            (Some(number), None) => &mut self.numerals[number],
            _ if name.is_empty() || !name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                return None;
            }
            (_, Some(_)) if let Some(number) = read_u32(name) => {
                self.highest = self.highest.max(number);
                return (number < u32::MAX).then_some(number);
            }
            _ => self.names.entry(name).or_default(),
        };
        if *id == 0 {
            self.last += 1;
            while let Some(taken) = self.reserved.as_mut().and_then(|numbers| numbers.pop_if(|next| *next <= self.last))
            {
                self.last += u32::from(taken == self.last);
            }
            *id = self.last;
        }
        Some(*id)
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
