//! A hash table of all names and aliases, which the Rust compiler fills in.

use super::OperandKind;
use super::rows::{Span, Spelling};
use crate::generated::tables::{KINDS, SPELLINGS, TEXT};

const SLOT_BITS: u32 = 13;
const SLOT_COUNT: usize = 1 << SLOT_BITS;
const EMPTY: u16 = u16::MAX;
const _: () = assert!(2 * SPELLINGS.len() < SLOT_COUNT);

/// Indices into `SPELLINGS`, with linear probing.
static SLOTS: [u16; SLOT_COUNT] = {
    let mut slots = [EMPTY; SLOT_COUNT];
    let mut kind = 0;
    while kind < KINDS.len() {
        let Span(mut index, count) = KINDS[kind].spellings;
        let end = index + count;
        while index < end {
            let Span(start, len) = SPELLINGS[index as usize].0;
            let mut slot = first_slot(kind as u8, TEXT.as_bytes(), start as usize, len as usize);
            while slots[slot] != EMPTY {
                slot = (slot + 1) % SLOT_COUNT;
            }
            slots[slot] = index;
            index += 1;
        }
        kind += 1;
    }
    slots
};

/// Hashes a name of at least one byte. A few bytes tell names apart well enough, and keep the table quick to compile.
#[inline]
const fn first_slot(kind: u8, text: &[u8], start: usize, len: usize) -> usize {
    let last = len - 1;
    let sample = [
        kind,
        len as u8,
        text[start],
        text[start + last / 3],
        text[start + last / 2],
        text[start + last * 2 / 3],
        text[start + last * 5 / 6],
        text[start + last],
    ];
    (u64::from_le_bytes(sample).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The index, among the entries of its kind, of the one with this name.
#[inline]
pub fn find(kind: OperandKind, name: &[u8]) -> Option<usize> {
    if name.is_empty() {
        return None;
    }
    let Span(first, count) = kind.row().spellings;
    let slots = (first_slot(kind.0, name, 0, name.len())..).map(|slot| SLOTS[slot % SLOT_COUNT]);
    let candidates = slots.take_while(|&index| index != EMPTY).filter(|index| (first..first + count).contains(index));
    let Spelling(_, entry) =
        candidates.map(|index| &SPELLINGS[usize::from(index)]).find(|spelling| spelling.0.bytes() == name)?;
    Some(usize::from(*entry))
}
