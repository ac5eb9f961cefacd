//! Buffers of encoded instructions.

use super::Word;
use crate::{Op, words};

const LONGEST: usize = u16::MAX as usize;

#[derive(Default)]
pub(super) struct Words {
    pub words: Vec<u32>,
    /// The first instruction that could not be encoded. An `OpNop` stands in its place.
    pub too_long: Option<Op>,
}

impl Words {
    pub fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), too_long: None }
    }

    #[inline]
    pub fn end(&self) -> u32 {
        self.words.len() as u32
    }

    #[inline(always)]
    pub fn push<const HEAD: usize>(&mut self, op: Op, head: [u32; HEAD], operands: &[impl Word]) {
        // Operands are few, and with their number known there is one check for room and no call to copy them.
        match *operands {
            [] => self.push_exactly(op, head, []),
            [a] => self.push_exactly(op, head, [a.word()]),
            [a, b] => self.push_exactly(op, head, words![a, b]),
            [a, b, c] => self.push_exactly(op, head, words![a, b, c]),
            [a, b, c, d] => self.push_exactly(op, head, words![a, b, c, d]),
            _ => self.push_many(op, head, operands),
        }
    }

    #[inline(always)]
    fn push_exactly<const HEAD: usize, const N: usize>(&mut self, op: Op, head: [u32; HEAD], operands: [u32; N]) {
        let word = |index: usize| match index {
            0 => first_word(op, 1 + HEAD + N),
            _ if index <= HEAD => head[index - 1],
            _ => operands[index - 1 - HEAD],
        };
        self.words.extend((0..1 + HEAD + N).map(word));
    }

    #[inline(never)]
    fn push_many<const HEAD: usize>(&mut self, op: Op, head: [u32; HEAD], operands: &[impl Word]) {
        self.push_parts(op, &head, operands.iter().map(|operand| operand.word()), &[]);
    }

    pub fn push_text(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) {
        self.push_parts(op, before, pack_string(text), after);
    }

    #[inline(always)]
    pub fn push_parts(&mut self, op: Op, before: &[u32], middle: impl Iterator<Item = u32>, after: &[u32]) {
        let start = self.words.len();
        self.words.push(0);
        before.iter().for_each(|&word| self.words.push(word));
        self.words.extend(middle);
        after.iter().for_each(|&word| self.words.push(word));
        let count = self.words.len() - start;
        self.words[start] = first_word(op, count);
        if count > LONGEST {
            self.refuse(op, start);
        }
    }

    /// Puts `parts` in at `at`, moving what follows only once.
    pub fn insert<'a>(&mut self, at: usize, parts: impl Iterator<Item = &'a [u32]> + Clone) {
        let (end, length) = (self.words.len(), parts.clone().map(<[u32]>::len).sum::<usize>());
        self.words.resize(end + length, 0);
        self.words.copy_within(at..end, at + length);
        parts.fold(&mut self.words[at..], |free, part| {
            let (place, after) = free.split_at_mut(part.len());
            place.copy_from_slice(part);
            after
        });
    }

    /// Leaves the first three words, since a definition may point past them.
    #[cold]
    fn refuse(&mut self, op: Op, start: usize) {
        self.too_long.get_or_insert(op);
        self.words.truncate(start + 3);
        self.words[start] = first_word(Op::Nop, 3);
    }

    /// The words from `offset` to the end of the instruction that starts `before` words earlier.
    #[inline]
    pub fn operands(&self, offset: u32, before: usize) -> &[u32] {
        let rest = &self.words[offset as usize - before..];
        &rest[before..(rest[0] >> 16) as usize]
    }
}

#[inline(always)]
fn first_word(op: Op, count: usize) -> u32 {
    (count as u32) << 16 | u32::from(op)
}

/// A literal string as words, with its terminating zero.
pub fn pack_string(text: &str) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_bytes().as_chunks::<4>();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().copied().map(u32::from_le_bytes).chain([last])
}

pub(super) fn instructions(mut words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    std::iter::from_fn(move || {
        let first = *words.first()?;
        Some((Op(first as u16), words.split_off(..(first >> 16) as usize)?))
    })
}
