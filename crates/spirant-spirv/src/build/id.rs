//! Ids, and the words that they become among literals.

use std::ops::{Index, IndexMut};

/// The number of a type, a value, a function or a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) u32);

impl Id {
    /// Never the id of anything. It stands for the result type of a type, and for the value of what has none.
    pub const NONE: Self = Self(0);

    /// The id that a word of an instruction names.
    pub const fn from_word(word: u32) -> Self {
        Self(word)
    }

    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// The id that is handed out after this one.
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// What takes one word of an instruction: an id or a literal.
///
/// A list of operands is all of one kind. Where an instruction has both, [`words!`](crate::words) makes the list.
pub trait Word: Copy {
    fn word(self) -> u32;
}

impl Word for Id {
    #[inline(always)]
    fn word(self) -> u32 {
        self.0
    }
}

impl Word for u32 {
    #[inline(always)]
    fn word(self) -> u32 {
        self
    }
}

pub const NO_OPERANDS: &[Id] = &[];

/// An array of words, from ids and literals.
#[macro_export]
macro_rules! words {
    ($($operand:expr),* $(,)?) => {
        [$($crate::build::Word::word($operand)),*]
    };
}

/// One entry for each id so far, and for [`Id::NONE`].
pub(super) struct ById<T>(pub Vec<T>);

impl<T> Index<Id> for ById<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0[id.0 as usize]
    }
}

impl<T> IndexMut<Id> for ById<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.0 as usize]
    }
}
