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
        lists.regroup(count, pairs.iter().copied());
        lists
    }

    pub(super) fn regroup(&mut self, count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) {
        let Self { starts, items } = self;
        starts.clear();
        starts.resize(count + 2, 0);
        pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
        (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        items.resize(starts.pop().unwrap_or(0) as usize, T::default());
        pairs.for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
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

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
