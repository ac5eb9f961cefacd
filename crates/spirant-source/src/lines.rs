//! Finds the line of a byte in constant time. Listings, dumps and debug information ask for that of every token.

use wide::u8x16;

const BLOCK_BYTES: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub struct Lines(Vec<Block>);

#[derive(Clone, Copy, Debug)]
struct Block {
    /// A bit for each of its bytes that is a newline.
    newlines: u64,
    /// The number of the line that holds its first byte, and where that line starts.
    first: (u32, u32),
}

impl Block {
    /// The line that the newlines in `passed` lead to, if the block starts at `offset`.
    #[inline]
    fn line_after(self, passed: u64, offset: usize) -> (u32, u32) {
        match self.newlines & passed {
            0 => self.first,
            newlines => (self.first.0 + newlines.count_ones(), offset as u32 + newlines.ilog2() + 1),
        }
    }
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let (whole, rest) = text.as_bytes().as_chunks::<BLOCK_BYTES>();
        let mut last = [0; BLOCK_BYTES];
        last[..rest.len()].copy_from_slice(rest);
        let mut first = (1, 0);
        let blocks = whole.iter().chain([&last]).enumerate().map(|(index, bytes)| {
            let block = Block { newlines: newlines(bytes), first };
            first = block.line_after(u64::MAX, index * BLOCK_BYTES);
            block
        });
        Self(blocks.collect())
    }

    /// The number of the line that holds an offset, from 1, and where it starts. The end of the text has a line too.
    #[inline]
    pub fn at(&self, offset: usize) -> (u32, usize) {
        let within = offset % BLOCK_BYTES;
        let (line, start) = self.0[offset / BLOCK_BYTES].line_after((1 << within) - 1, offset - within);
        (line, start as usize)
    }

    /// The offset of the first newline from `offset` on.
    pub fn next_newline(&self, offset: usize) -> Option<usize> {
        let mut unread = u64::MAX << (offset % BLOCK_BYTES);
        self.0.iter().enumerate().skip(offset / BLOCK_BYTES).find_map(|(index, block)| {
            let newlines = block.newlines & std::mem::replace(&mut unread, u64::MAX);
            (newlines != 0).then(|| index * BLOCK_BYTES + newlines.trailing_zeros() as usize)
        })
    }
}

#[inline]
fn newlines(bytes: &[u8; BLOCK_BYTES]) -> u64 {
    let of_part = |&part| u64::from(u8x16::from_array(part).simd_eq(u8x16::splat(b'\n')).to_bitmask());
    bytes.as_chunks().0.iter().rev().fold(0, |later, part| later << 16 | of_part(part))
}

#[test]
fn every_offset_is_on_the_line_that_counting_gives() {
    let text: String = (0..3 * BLOCK_BYTES).step_by(5).map(|length| "x".repeat(length) + "\n\n").collect();
    for text in ["", "x", &text, text.trim_end()] {
        let lines = Lines::new(text);
        for offset in 0..=text.len() {
            assert_eq!(lines.next_newline(offset), text[offset..].find('\n').map(|ahead| offset + ahead));
            let before = &text[..offset];
            assert_eq!(
                lines.at(offset),
                (before.split('\n').count() as u32, before.rfind('\n').map_or(0, |at| at + 1))
            );
        }
    }
}
