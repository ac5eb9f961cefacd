//! Many short lists in one vector.

use std::ops::Index;

/// A list for each of a run of numbers. Filling it anew reuses its memory.
#[derive(Default)]
pub struct Lists<T = usize> {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into `count` lists by their keys, keeping their order.
    pub fn grouped(count: usize, pairs: &[(usize, T)]) -> Self {
        let mut lists = Self::default();
        lists.make_room(count, pairs.iter().map(|pair| pair.0));
        pairs.iter().for_each(|&(key, item)| lists.place(key, item));
        lists
    }

    /// Makes `count` lists with room for an item under each of `keys`.
    /// Until they are placed, a list's end is its start.
    fn make_room(&mut self, count: usize, keys: impl ExactSizeIterator<Item = usize>) {
        self.items.resize(keys.len(), T::default());
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        keys.for_each(|key| self.starts[key + 1] += 1);
        self.starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
    }

    #[inline]
    fn place(&mut self, key: usize, item: T) {
        let end = &mut self.starts[key + 1];
        self.items[*end as usize] = item;
        *end += 1;
    }

    /// Starts over, with room for about `count` lists.
    pub fn restart(&mut self, count: usize) {
        self.starts.clear();
        self.starts.reserve(count + 1);
        self.starts.push(0);
        self.items.clear();
        self.items.reserve(2 * count);
    }

    /// Adds to the list that the next [`end_list`](Self::end_list) completes.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    /// How many lists there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }
}

impl Lists {
    /// Becomes, for each list of `other`, the numbers of the lists that hold its number.
    pub(super) fn transpose(&mut self, other: &Self) {
        self.make_room(other.count(), other.items.iter().copied());
        for (from, bounds) in other.starts.windows(2).enumerate() {
            other.items[bounds[0] as usize..bounds[1] as usize].iter().for_each(|&to| self.place(to, from));
        }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
