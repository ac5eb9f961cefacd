//! Tests of sixteen bytes at a time, so that finding the end of a run takes no branch for each byte.
//!
//! `memchr` would first ask the processor what it has, which in a virtual machine takes longer than lexing a small shader.

use wide::u8x16;

/// Sixteen bytes. A test gives all ones in each byte that passes.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub(crate) fn between(self, first: u8, last: u8) -> u8x16 {
        (self.0 - u8x16::splat(first)).saturating_sub(u8x16::splat(last - first)).simd_eq(u8x16::ZERO)
    }

    #[inline(always)]
    pub(crate) fn equal(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub(crate) fn blank(self) -> u8x16 {
        self.equal(b' ') | self.equal(b'\t')
    }

    /// Letters, digits and underscores.
    #[inline(always)]
    pub(crate) fn word(self) -> u8x16 {
        Self(self.0 | u8x16::splat(0x20)).between(b'a', b'z') | self.between(b'0', b'9') | self.equal(b'_')
    }
}

/// How many of the first bytes pass `test`.
#[inline(always)]
pub(crate) fn run(bytes: &[u8], test: impl Fn(Lanes) -> u8x16) -> usize {
    let count = |chunk| (test(Lanes(u8x16::from_array(chunk))).to_bitmask() as u16).trailing_ones() as usize;
    let ((chunks, rest), mut length) = (bytes.as_chunks(), 0);
    for &chunk in chunks {
        let passed = count(chunk);
        length += passed;
        if passed < chunk.len() {
            return length;
        }
    }
    length + count(padded(rest)).min(rest.len())
}

#[inline]
fn padded(bytes: &[u8]) -> [u8; 16] {
    let mut chunk = [0; 16];
    chunk[..bytes.len()].copy_from_slice(bytes);
    chunk
}

#[test]
fn each_byte_is_tested_on_its_own() {
    for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..40).map(move |place| (byte, place))) {
        let mut bytes = b"az_AZ09_".repeat(5);
        bytes[place] = byte;
        assert_eq!(run(&bytes, Lanes::word), if crate::scan::is_word_byte(byte) { 40 } else { place });
    }
}
