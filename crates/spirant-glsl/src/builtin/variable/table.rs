//! Lists of names, each with a row.

use super::Row;

/// It holds no pointers, so a process pays nothing for the rows that it leaves unread.
#[derive(Clone, Copy)]
pub(super) struct Table {
    /// All names, end to end.
    pub text: &'static str,
    /// Where each starts in `text`, and then where the last one ends.
    pub starts: &'static [u16],
    /// The [`fingerprint`] of each.
    pub fingerprints: &'static [u8],
    pub rows: &'static [Row],
}

impl Table {
    pub fn entries(self) -> impl Iterator<Item = (&'static str, &'static Row)> {
        self.rows.iter().enumerate().map(move |(index, row)| (self.name(index), row))
    }

    /// The first row of this name that is `wanted`.
    pub fn find(self, name: &str, is_wanted: impl Fn(&Row) -> bool) -> Option<&'static Row> {
        let fingerprint = fingerprint(name);
        let mut alike = (0..self.fingerprints.len()).filter(|&index| self.fingerprints[index] == fingerprint);
        alike.find(|&index| self.name(index) == name && is_wanted(&self.rows[index])).map(|index| &self.rows[index])
    }

    fn name(self, index: usize) -> &'static str {
        &self.text[self.starts[index].into()..self.starts[index + 1].into()]
    }
}

/// A byte that tells most names apart. They all start alike.
pub(super) const fn fingerprint(name: &str) -> u8 {
    let bytes = name.as_bytes();
    (bytes.len() as u8).wrapping_mul(37).wrapping_add(bytes[bytes.len() / 2])
}

/// The sum of the lengths before each one.
pub(super) const fn starts<const N: usize>(mut lengths: [u16; N]) -> [u16; N] {
    let (mut index, mut sum) = (0, 0);
    while index < N {
        sum += std::mem::replace(&mut lengths[index], sum);
        index += 1;
    }
    lengths
}

macro_rules! table {
    ($($name:ident: $row:expr,)*) => {
        Table {
            text: concat!($(stringify!($name),)*),
            starts: const { &super::table::starts([$(stringify!($name).len() as u16,)* 0]) },
            fingerprints: const { &[$(super::table::fingerprint(stringify!($name)),)*] },
            rows: const { &[$($row,)*] },
        }
    };
}
pub(super) use table;
