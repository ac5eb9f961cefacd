//! The control-flow graph.

use std::ops::Index;

use crate::ir::{Function, Module};

/// A list for each of a run of numbers, all in one vector.
pub struct Lists<T = usize> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into `count` lists by their keys, keeping their order.
    pub fn new(count: usize, pairs: &[(usize, T)]) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.iter().for_each(|&(key, _)| starts[key + 2] += 1);
        (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = vec![T::default(); pairs.len()];
        for &(key, item) in pairs {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        }
        Self { starts, items }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

pub struct Cfg {
    /// The blocks that branch to each block, in order and without repeats.
    pub predecessors: Lists,
}

impl Cfg {
    /// The blocks must be numbered, as they are between passes.
    pub fn new(module: &Module, function: &Function) -> Self {
        let count = function.blocks.len();
        let mut edges = Vec::with_capacity(count * 2);
        let mut latest = vec![usize::MAX; count];
        for (from, block) in function.blocks.iter().enumerate() {
            for to in module.targets(block.end).map(|label| module.position(label)) {
                if std::mem::replace(&mut latest[to], from) != from {
                    edges.push((to, from));
                }
            }
        }
        Self { predecessors: Lists::new(count, &edges) }
    }

    /// For each of the `count` blocks, a position before which no path from it leads.
    pub fn earliest_reachable(&self, count: usize) -> Vec<usize> {
        let (mut start, mut last_back_edge) = (0, None);
        let earliest = |block: usize| {
            if last_back_edge < Some(block) {
                start = block;
            }
            last_back_edge = last_back_edge.max(self.predecessors[block].last().copied());
            start
        };
        (0..count).map(earliest).collect()
    }

    /// The block that branches to this one, if there is exactly one.
    #[inline]
    pub fn only_predecessor(&self, block: usize) -> Option<usize> {
        if let [only] = self.predecessors[block] { Some(only) } else { None }
    }
}
