//! Instructions as slices of words, and the strings within them.

use std::borrow::Cow;

use crate::Op;

/// One instruction of a module. Its operands may not be those that its opcode needs.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    /// Never empty.
    words: &'a [u32],
    offset: usize,
    op: Op,
}

impl<'a> Instruction<'a> {
    /// The instruction that starts at `offset` in a module's words, if a whole one does.
    #[inline(always)]
    pub fn at(module: &'a [u32], offset: usize) -> Option<Self> {
        let first = *module.get(offset)?;
        match module[offset..].get(..(first >> 16) as usize) {
            Some(words @ [_, ..]) => Some(Self { words, offset, op: Op(first as u16) }),
            _ => None,
        }
    }

    #[inline]
    pub fn op(self) -> Op {
        self.op
    }

    /// Where the instruction starts, in words from the start of the module.
    #[inline]
    pub fn offset(self) -> usize {
        self.offset
    }

    /// All words, starting with the one that holds the opcode.
    #[inline]
    pub fn words(self) -> &'a [u32] {
        self.words
    }

    /// The word at `index`, counting the opcode's as 0. Past the end it is 0, which is never an id.
    #[inline]
    pub fn word(self, index: usize) -> u32 {
        self.words.get(index).copied().unwrap_or(0)
    }

    /// The words from `index` on, if there are any.
    #[inline]
    pub fn words_from(self, index: usize) -> &'a [u32] {
        self.words.get(index..).unwrap_or_default()
    }

    #[inline]
    pub fn result_type(self) -> Option<u32> {
        self.op().has_result_type().then(|| self.word(1))
    }

    #[inline]
    pub fn result(self) -> Option<u32> {
        let op = self.op();
        op.has_result().then(|| self.word(1 + usize::from(op.has_result_type())))
    }

    /// The string that starts at the word at `index`.
    pub fn string(self, index: usize) -> Cow<'a, str> {
        string(self.words_from(index))
    }
}

/// An iterator over a module's instructions.
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    module: &'a [u32],
    offset: usize,
}

impl<'a> Instructions<'a> {
    #[inline]
    pub(crate) fn new(module: &'a [u32], offset: usize) -> Self {
        Self { module, offset }
    }
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Instruction<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Instruction<'a>> {
        let Instruction { words, offset, op } = Instruction::at(self.module, self.offset)?;
        self.offset += words.len();
        Some(Instruction { words, offset, op })
    }
}

/// How many words the string at the start of `words` takes, or `None` if nothing ends it.
#[inline]
pub fn string_len(words: &[u32]) -> Option<usize> {
    // Only a byte that is zero, or one above such, sets its high bit by the subtraction.
    let has_zero = |&word: &u32| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0;
    words.iter().position(has_zero).map(|last| last + 1)
}

/// The bytes of the string at the start of `words`, without its terminator.
pub fn string_bytes(words: &[u32]) -> Cow<'_, [u8]> {
    if cfg!(target_endian = "big") {
        return words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    }
    let bytes: &[u8] = bytemuck::cast_slice(words);
    Cow::Borrowed(&bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())])
}

/// The string at the start of `words`. Bytes that are not UTF-8 become replacement characters.
pub fn string(words: &[u32]) -> Cow<'_, str> {
    match string_bytes(words) {
        // The lossy conversion is much the slower, even where it changes nothing.
        Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed),
        Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
    }
}
