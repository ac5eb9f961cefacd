//! Buffers of encoded instructions.

use crate::Op;

const LONGEST: usize = u16::MAX as usize;

#[derive(Default)]
pub(super) struct Words {
    pub words: Vec<u32>,
    /// The first instruction that could not be encoded. An `OpNop` stands in its place.
    pub too_long: Option<Op>,
}

impl Words {
    /// Has room for what most sections of most modules hold.
    pub fn for_small_module() -> Self {
        Self { words: Vec::with_capacity(256), too_long: None }
    }

    #[inline]
    pub fn end(&self) -> u32 {
        self.words.len() as u32
    }

    #[inline(always)]
    pub fn push(&mut self, op: Op, head: &[u32], operands: &[u32]) {
        let count = 1 + head.len() + operands.len();
        if count > LONGEST {
            return self.refuse(op);
        }
        self.words.push((count as u32) << 16 | u32::from(op));
        self.words.extend_from_slice(head);
        // Operands are few, and a bulk copy takes longer to set up than this takes to run.
        match *operands {
            [] => {}
            [a] => self.words.push(a),
            [a, b] => self.words.extend([a, b]),
            [a, b, c] => self.words.extend([a, b, c]),
            _ => self.words.extend_from_slice(operands),
        }
    }

    pub fn push_text(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) {
        let start = self.words.len();
        self.push(op, &[], before);
        self.words.extend(pack_string(text));
        self.words.extend_from_slice(after);
        let count = self.words.len() - start;
        if count > LONGEST {
            self.words.truncate(start);
            return self.refuse(op);
        }
        self.words[start] = (count as u32) << 16 | u32::from(op);
    }

    #[cold]
    fn refuse(&mut self, op: Op) {
        self.too_long.get_or_insert(op);
        self.words.push(1 << 16 | u32::from(Op::Nop));
    }

    /// All words of the instruction that starts at `offset`.
    #[inline]
    pub fn instruction(&self, offset: u32) -> &[u32] {
        let rest = &self.words[offset as usize..];
        &rest[..(rest[0] >> 16) as usize]
    }
}

/// A literal string as words, with its terminating zero.
pub fn pack_string(text: &str) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_bytes().as_chunks::<4>();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    whole.iter().copied().chain([last]).map(u32::from_le_bytes)
}

pub(super) fn instructions(mut words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    std::iter::from_fn(move || {
        let first = *words.first()?;
        Some((Op(first as u16), words.split_off(..(first >> 16) as usize)?))
    })
}
