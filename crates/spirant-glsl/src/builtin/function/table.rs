//! The rows of all families, packed and indexed while Spirant itself is compiled.
//!
//! A packed row holds offsets where a written one holds slices, so the table needs no relocation at start-up.

use spirant_tree::intrinsic::Operation;

use super::availability::Availability;
use super::rows::FAMILIES;
use super::signature::{Domain, Parameter, Pattern};

/// A generic signature as a family's file gives it. Rows of one name are neighbours.
#[derive(Clone, Copy)]
pub struct Written {
    pub name: &'static str,
    pub label: &'static str,
    pub parameters: &'static [Parameter],
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub domain: Domain,
    pub result: Parameter,
    pub availability: Availability,
    pub operation: Operation,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub facts: Facts,
    pub number: u16,
    /// The name, and after it the label.
    text: u16,
    name_length: u8,
    label_length: u8,
    parameters: u16,
    parameter_count: u8,
    /// How many rows of this name follow.
    siblings: u8,
}

impl Row {
    pub fn numbered(number: u16) -> &'static Self {
        &TABLE.rows[usize::from(number)]
    }

    pub fn all() -> &'static [Self] {
        &TABLE.rows
    }

    /// The rows of a name, wherever they are available.
    #[inline]
    pub fn named(name: &str) -> &'static [Self] {
        let mut slot = first_slot(name.as_bytes());
        while let Some(row) = TABLE.rows.get(usize::from(TABLE.index[slot])) {
            if row.name_bytes() == name.as_bytes() {
                return &TABLE.rows[row.number.into()..][..=row.siblings.into()];
            }
            slot = (slot + 1) % SLOTS;
        }
        &[]
    }

    fn name_bytes(&self) -> &'static [u8] {
        &TABLE.text[self.text.into()..][..self.name_length.into()]
    }

    pub fn name(&self) -> &'static str {
        str::from_utf8(self.name_bytes()).unwrap_or_default()
    }

    /// What the `-i` dump calls the function.
    pub fn label(&self) -> &'static str {
        let start = usize::from(self.text) + usize::from(self.name_length);
        match str::from_utf8(&TABLE.text[start..][..self.label_length.into()]) {
            Ok("") | Err(_) => self.name(),
            Ok(label) => label,
        }
    }

    #[inline]
    pub fn parameters(&self) -> &'static [Parameter] {
        &TABLE.parameters[self.parameters.into()..][..self.parameter_count.into()]
    }
}

const SLOTS: usize = 2048;

/// How many rows, bytes of text and parameters there are.
const SIZES: (usize, usize, usize) = {
    let (mut sizes, mut families) = ((0, 0, 0), FAMILIES);
    while let [mut rows, ref later @ ..] = *families {
        while let [row, rest @ ..] = rows {
            sizes = (sizes.0 + 1, sizes.1 + row.name.len() + row.label.len(), sizes.2 + row.parameters.len());
            rows = rest;
        }
        families = later;
    }
    assert!(sizes.0 < SLOTS / 2 && sizes.1 <= u16::MAX as usize && sizes.2 <= u16::MAX as usize);
    sizes
};

struct Table {
    /// Open addressing: the first row of each name, or a number past the last row.
    index: [u16; SLOTS],
    rows: [Row; SIZES.0],
    text: [u8; SIZES.1],
    parameters: [Parameter; SIZES.2],
}

static TABLE: Table = Table::pack();

impl Table {
    const fn pack() -> Self {
        let facts = FAMILIES[0][0].facts;
        let mut next = Row {
            facts,
            number: 0,
            text: 0,
            name_length: 0,
            label_length: 0,
            parameters: 0,
            parameter_count: 0,
            siblings: 0,
        };
        let mut table = Self {
            index: [u16::MAX; SLOTS],
            rows: [next; SIZES.0],
            text: [0; SIZES.1],
            parameters: [Parameter::new(Pattern::Rest); SIZES.2],
        };
        let (mut families, mut first) = (FAMILIES, (0, ""));
        while let [mut rows, ref later @ ..] = *families {
            while let [written, rest @ ..] = rows {
                if same_bytes(first.1.as_bytes(), written.name.as_bytes()) {
                    table.rows[first.0].siblings += 1;
                } else {
                    first = (next.number as usize, written.name);
                    table.enter(written.name, next.number);
                }
                table.append(written, &mut next);
                rows = rest;
            }
            families = later;
        }
        table
    }

    const fn enter(&mut self, name: &str, number: u16) {
        let mut slot = first_slot(name.as_bytes());
        while self.index[slot] != u16::MAX {
            slot = (slot + 1) % SLOTS;
        }
        self.index[slot] = number;
    }

    /// Stores a row at the places that `next` gives, and moves them on.
    const fn append(&mut self, written: &Written, next: &mut Row) {
        let Written { name, label, parameters, facts } = *written;
        let (name_length, label_length, parameter_count) =
            (name.len() as u8, label.len() as u8, parameters.len() as u8);
        self.rows[next.number as usize] = Row { facts, name_length, label_length, parameter_count, ..*next };
        copy(&mut self.text, &mut next.text, name.as_bytes());
        copy(&mut self.text, &mut next.text, label.as_bytes());
        copy(&mut self.parameters, &mut next.parameters, parameters);
        next.number += 1;
    }
}

const fn copy<T: Copy>(store: &mut [T], at: &mut u16, items: &[T]) {
    store.split_at_mut(*at as usize).1.split_at_mut(items.len()).0.copy_from_slice(items);
    *at += items.len() as u16;
}

const fn same_bytes(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([left_first, left_rest @ ..], [right_first, right_rest @ ..]) = (left, right)
        && *left_first == *right_first
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// FNV-1a.
#[inline]
const fn first_slot(mut name: &[u8]) -> usize {
    let mut hash = 0x811C_9DC5_u32;
    while let [byte, rest @ ..] = name {
        (hash, name) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
    }
    (hash ^ hash >> 16) as usize % SLOTS
}

#[cfg(test)]
mod tests {
    use super::Row;

    #[test]
    fn every_row_is_found_by_its_name() {
        for row in Row::all() {
            assert!(Row::named(row.name()).iter().any(|found| found.number == row.number), "{}", row.name());
        }
        assert!(Row::named("sine").is_empty());
    }
}
