//! Typed `u32` indices and the vectors that they address.

use std::marker::PhantomData;

/// A typed position in an [`IndexVec`]. Declare one with [`index!`](crate::index).
pub trait Index: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares an [`Index`] type. Its top bit is always set, so an `Option` of it takes four bytes too.
#[macro_export]
macro_rules! index {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $name {
            /// The index of a vector's first element.
            pub const FIRST: Self = Self(::std::num::NonZeroU32::new(1 << 31).unwrap());
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                write!(formatter, "{}({})", stringify!($name), $crate::Index::index(*self))
            }
        }

        impl $crate::Index for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(Self::FIRST.0 | index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                (self.0.get() & !Self::FIRST.0.get()) as usize
            }
        }
    };
}

/// A vector that only its own index type can address.
#[derive(Clone, Debug)]
pub struct IndexVec<I, T> {
    items: Vec<T>,
    index: PhantomData<I>,
}

impl<I: Index, T> IndexVec<I, T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) -> I {
        let index = self.items.len();
        if index == self.items.capacity() {
            self.grow(1);
        }
        self.items.push(item);
        I::new(index)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn get(&self, index: I) -> Option<&T> {
        self.items.get(index.index())
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    pub fn reserve(&mut self, additional: usize) {
        self.items.reserve(additional);
    }

    /// Starts with a block that allocators still keep at hand, since a small shader would otherwise spend much of its
    /// time on growing tables from four entries. Then it grows fourfold while that is cheap, since each copy touches
    /// fresh pages.
    #[cold]
    fn grow(&mut self, additional: usize) {
        const FIRST_BYTES: usize = 1024;
        const LONGEST_STRIDE_BYTES: usize = 12 << 20;
        let stride = (3 * size_of_val(self.as_slice())).clamp(FIRST_BYTES, LONGEST_STRIDE_BYTES);
        self.items.reserve(additional.max(stride / size_of::<T>().max(1)));
    }

    /// Drops the last element if `index` names it.
    #[inline]
    pub fn release(&mut self, index: I) {
        if index.index() + 1 == self.items.len() {
            self.items.pop();
        }
    }
}

impl<I: Index, T: Clone + Default> IndexVec<I, T> {
    /// A side table with a default entry for each of `len` indices.
    pub fn filled(len: usize) -> Self {
        Self { items: vec![T::default(); len], index: PhantomData }
    }

    /// The entry at `index`, after growing the table to hold it. The table may then have default entries after it.
    #[inline]
    pub fn entry(&mut self, index: I) -> &mut T {
        if index.index() >= self.items.len() {
            self.fill_past(index);
        }
        &mut self.items[index.index()]
    }

    /// Indices mostly come in order, so this adds some entries for those that will follow.
    #[inline(never)]
    fn fill_past(&mut self, index: I) {
        const AHEAD: usize = 16;
        let len = index.index() + AHEAD;
        if len > self.items.capacity() {
            self.grow(len - self.items.len());
        }
        self.items.resize(len, T::default());
    }
}

impl<I, T> Default for IndexVec<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: PhantomData }
    }
}

impl<I: Index, T> std::ops::Index<I> for IndexVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        &self.items[index.index()]
    }
}

impl<I: Index, T> std::ops::IndexMut<I> for IndexVec<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.items[index.index()]
    }
}
