//! Reads modules in place.
//!
//! [`Module`] checks only the header and the word counts, after which walking its [`Instruction`]s cannot fail.
//! [`Parser`] also checks each instruction against the grammar and says what each operand is.
//! Memory use follows the size of the module, never a bound or a count that the module claims.

mod definitions;
mod error;
mod expected;
mod hex;
mod id_map;
mod instruction;
mod parser;
mod tail;

use std::borrow::Cow;

pub(crate) use definitions::Definitions;
pub use definitions::NumberType;
pub use error::{ReadError, ReadErrorKind};
pub(crate) use expected::Expected;
pub use hex::decode_hex;
pub use id_map::IdMap;
pub use instruction::{Instruction, Instructions, string, string_bytes, string_len};
pub use parser::{Operand, Parsed, Parser};

use crate::Version;
use crate::grammar::MAGIC;

/// How many words precede the first instruction.
pub const HEADER_WORDS: usize = 5;

/// A module whose header is sound and whose words divide into instructions.
///
/// One that is read from a slice borrows it, unless that is in the other byte order or is not aligned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module<'a> {
    words: Cow<'a, [u32]>,
}

impl<'a> Module<'a> {
    /// Reads the contents of a file, in either byte order.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let (words, rest) = bytes.as_chunks();
        if !rest.is_empty() {
            return Err(ReadError { offset: words.len(), kind: ReadErrorKind::PartialWord });
        }
        match bytemuck::try_cast_slice(bytes) {
            Ok(words) => Self::from_words(words),
            Err(_) => Self::new(words.iter().copied().map(u32::from_ne_bytes).collect()),
        }
    }

    /// Reads words in either byte order.
    pub fn from_words(words: &'a [u32]) -> Result<Self, ReadError> {
        Self::new(Cow::Borrowed(words))
    }

    /// The same for words that it is to own.
    pub fn from_vec(words: Vec<u32>) -> Result<Self, ReadError> {
        Self::new(Cow::Owned(words))
    }

    fn new(mut words: Cow<'a, [u32]>) -> Result<Self, ReadError> {
        let fail = |offset, kind| Err(ReadError { offset, kind });
        if words.first() == Some(&MAGIC.swap_bytes()) {
            words.to_mut().iter_mut().for_each(|word| *word = word.swap_bytes());
        }
        match *words {
            [magic, ..] if magic != MAGIC => return fail(0, ReadErrorKind::BadMagic(magic)),
            [_, version, _, _, _, ..] if Version(version).is_known() => {}
            [_, version, _, _, _, ..] => return fail(1, ReadErrorKind::UnknownVersion(version)),
            _ => return fail(words.len(), ReadErrorKind::ShortHeader),
        }
        check_word_counts(&words)?;
        Ok(Self { words })
    }

    /// The builder's words need no checking.
    pub(crate) fn built(words: Vec<u32>) -> Self {
        Self { words: Cow::Owned(words) }
    }

    /// All words, the header included, in the host's byte order.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The same as bytes, as a file holds them.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The words, which are copied only if they were borrowed.
    pub fn into_words(self) -> Vec<u32> {
        self.words.into_owned()
    }

    /// The version of SPIR-V that the header states.
    #[inline]
    pub fn version(&self) -> Version {
        Version(self.words[1])
    }

    /// The producer's registered number in the high half, and its own version in the low half.
    pub fn generator(&self) -> u32 {
        self.words[2]
    }

    /// The number that the module claims is above all its ids.
    #[inline]
    pub fn bound(&self) -> u32 {
        self.words[3]
    }

    /// The header's last word, which is reserved and should be 0.
    pub fn schema(&self) -> u32 {
        self.words[4]
    }

    #[inline]
    #[doc(hidden)]
    pub fn instructions(&self) -> Instructions<'_> {
        self.instructions_from(HEADER_WORDS)
    }

    /// The instructions from the one whose [`offset`](Instruction::offset) this is.
    #[inline]
    #[doc(hidden)]
    pub fn instructions_from(&self, offset: usize) -> Instructions<'_> {
        Instructions::new(&self.words, offset)
    }

    #[doc(hidden)]
    pub fn parser(&self) -> Parser<'_> {
        Parser::new(self)
    }

    /// An empty table for facts about this module's ids.
    #[doc(hidden)]
    pub fn id_map<T: Copy + Default>(&self) -> IdMap<T> {
        IdMap::new(self.expected_ids())
    }

    /// An id takes two words to define, so only a module with wide gaps in its numbering has ids past this.
    fn expected_ids(&self) -> usize {
        self.words.len().min(self.bound() as usize)
    }
}

fn check_word_counts(words: &[u32]) -> Result<(), ReadError> {
    let mut offset = HEADER_WORDS;
    while let Some(first) = words.get(offset) {
        let (claimed, left) = ((first >> 16) as usize, words.len() - offset);
        if claimed == 0 {
            return Err(ReadError { offset, kind: ReadErrorKind::ZeroWordCount });
        }
        if claimed > left {
            return Err(ReadError { offset, kind: ReadErrorKind::Truncated { claimed, left } });
        }
        offset += claimed;
    }
    Ok(())
}
