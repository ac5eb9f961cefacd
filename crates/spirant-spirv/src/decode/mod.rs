//! What the operands of types and decorations mean, said once for the validator, reflection and the IR.
//!
//! Those hold their instructions in different ways, so the decoders take the operands as any kind of [`Word`].

mod annotation;
mod decorations;
mod image;
mod types;

use std::fmt::Debug;

pub use annotation::Annotation;
pub use decorations::{Decorated, Decorations};
pub use image::{Image, ImageUsage};
pub use types::Type;

/// One word of an instruction's operands.
pub trait Word: Copy + Debug {
    type Id: Copy + Debug;

    fn as_id(self) -> Self::Id;
    fn as_literal(self) -> u32;
}

impl Word for u32 {
    type Id = u32;

    #[inline]
    fn as_id(self) -> u32 {
        self
    }

    #[inline]
    fn as_literal(self) -> u32 {
        self
    }
}

/// A run of operands that are all ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ids<'a, W>(&'a [W]);

impl<'a, W: Word> Ids<'a, W> {
    #[inline]
    pub fn new(words: &'a [W]) -> Self {
        Self(words)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<W::Id> {
        self.0.get(index).map(|word| word.as_id())
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = W::Id> + ExactSizeIterator + Clone + use<'a, W> {
        self.0.iter().map(|word| word.as_id())
    }
}
