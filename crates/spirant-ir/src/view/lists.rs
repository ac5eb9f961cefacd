//! Fields that take any number of operands.

use std::borrow::Cow;
use std::fmt;

use smallvec::SmallVec;
use spirant_spirv::Op;
use spirant_spirv::decode::{self, Word};

use super::fields::{Field, Reader};
use crate::{Draft, Id, Operand};

pub type Ids<'m> = decode::Ids<'m, Operand>;

impl<'m> Field<'m> for Ids<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        debug_assert!(reader.rest.iter().all(|operand| operand.id().is_some()));
        Some(Self::new(reader.take_all()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literals<'m>(pub(crate) &'m [Operand]);

impl<'m> Literals<'m> {
    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u32> {
        self.0.get(index).map(|word| word.as_literal())
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + use<'m> {
        self.0.iter().map(|word| word.as_literal())
    }

    /// The first two words as one number, the lower first.
    #[inline]
    pub fn as_u64(self) -> u64 {
        let word = |index| u64::from(self.get(index).unwrap_or(0));
        word(1) << 32 | word(0)
    }
}

impl<'m> Field<'m> for Literals<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        debug_assert!(reader.rest.iter().all(|operand| operand.id().is_none()));
        Some(Self(reader.take_all()))
    }
}

/// A string, with its terminator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'m>(pub(crate) &'m [Operand]);

impl Text<'_> {
    pub fn to_bytes(self) -> Vec<u8> {
        self.bytes().to_vec()
    }

    fn bytes(self) -> SmallVec<[u8; 64]> {
        let mut bytes = SmallVec::from_elem(0, 4 * self.0.len());
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(Literals(self.0).iter()).for_each(|(slot, word)| *slot = word.to_le_bytes());
        let last = bytes.len().saturating_sub(4);
        bytes.truncate(last + bytes[last..].iter().take_while(|&&byte| byte != 0).count());
        bytes
    }

    /// Lends it to `read`. Bytes that are not UTF-8 become replacement characters.
    pub fn lend<T>(self, read: impl FnOnce(&str) -> T) -> T {
        let bytes = self.bytes();
        read(&str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Cow::Borrowed))
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lend(|text| f.write_str(text))
    }
}

impl<'m> Field<'m> for Text<'m> {
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        let last = reader.rest.iter().position(|word| word.as_literal().to_le_bytes().contains(&0))?;
        reader.rest.split_off(..=last).map(Self)
    }
}

/// The operands of a phi.
#[derive(Clone, Copy, Debug)]
pub struct Incoming<'m>(pub(crate) &'m [Operand]);

impl<'m> Incoming<'m> {
    /// Each value, with the label of the block that it comes from.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (Id, Id)> + Clone + use<'m> {
        self.0.as_chunks().0.iter().map(|[value, label]| (value.as_id(), label.as_id()))
    }
}

impl<'m> Field<'m> for Incoming<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        Some(Self(reader.take_all()))
    }
}

/// The cases of a switch.
#[derive(Clone, Copy, Debug)]
pub struct Cases<'m>(&'m [Operand]);

impl<'m> Cases<'m> {
    /// The bits of each value, with its label.
    pub fn iter(self) -> impl Iterator<Item = (u64, Id)> + use<'m> {
        let cases = self.0.split_inclusive(|operand| operand.id().is_some()).filter_map(<[_]>::split_last);
        cases.map(|(label, value)| (Literals(value).as_u64(), label.as_id()))
    }
}

impl<'m> Field<'m> for Cases<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        Some(Self(reader.take_all()))
    }
}

/// The instruction within an `OpSpecConstantOp`.
#[derive(Clone, Copy, Debug)]
pub struct Embedded<'m> {
    pub op: Op,
    operands: &'m [Operand],
}

impl Embedded<'_> {
    /// The same as an ordinary instruction, which can be created and then viewed.
    pub fn draft(self) -> Draft {
        Draft::of(self.op, self.operands)
    }
}

impl<'m> Field<'m> for Embedded<'m> {
    #[inline]
    fn read(reader: &mut Reader<'m>) -> Option<Self> {
        Some(Self { op: Op(u32::read(reader)? as u16), operands: reader.take_all() })
    }
}
