//! Which bindings or locations are taken.

use std::collections::BTreeMap;

/// The numbers that are taken, as disjoint runs: the end of each by its start.
#[derive(Default)]
pub(super) struct Slots(BTreeMap<u32, u32>);

impl Slots {
    pub fn reserve(&mut self, mut start: u32, count: u32) {
        let mut end = start.saturating_add(count);
        while let Some((&other_start, &other_end)) = self.0.range(..=end).next_back().filter(|run| *run.1 >= start) {
            self.0.remove(&other_start);
            (start, end) = (start.min(other_start), end.max(other_end));
        }
        self.0.insert(start, end);
    }

    /// The first run of `count` free numbers from `base` on.
    pub fn find(&self, base: u32, count: u32) -> u32 {
        let mut start = self.0.range(..=base).next_back().map_or(base, |(_, &end)| end.max(base));
        for (&taken, &end) in self.0.range(start..) {
            if taken >= start.saturating_add(count) {
                break;
            }
            start = end;
        }
        start
    }
}
