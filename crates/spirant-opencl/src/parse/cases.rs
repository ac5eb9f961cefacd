//! The cases of a `switch`, with GNU C's ranges.

use std::collections::BTreeMap;

use spirant_numeric::Value;
use spirant_source::Pos;

use crate::limits;
use crate::problems::*;
use crate::tree::{Case, Label};
use crate::types::Scalar;

pub struct OpenSwitch {
    selector: Scalar,
    pub cases: Vec<(Case, Label)>,
    has_default: bool,
    /// The last value of each case, by its first.
    taken: BTreeMap<i128, i128>,
}

fn exact(value: Value) -> i128 {
    if value.scalar().is_unsigned() { value.as_u64().into() } else { value.as_i64().into() }
}

impl OpenSwitch {
    pub fn new(selector: Scalar) -> Self {
        Self { selector, cases: Vec::new(), has_default: false, taken: BTreeMap::new() }
    }

    /// Adds the case for a first and a last value, or without them the default. No two may overlap (C99 6.8.4.2).
    pub fn add(&mut self, bounds: Option<[Value; 2]>, label: Label, at: Pos) -> Result<()> {
        let case = match bounds.map(|bounds| bounds.map(|value| value.convert(self.selector))) {
            None if std::mem::replace(&mut self.has_default, true) => return fail(at, RepeatedCase),
            None => Case::Default,
            Some([first, last]) if exact(first) > exact(last) => Case::Empty,
            Some([first, last]) if !self.take(exact(first), exact(last)) => return fail(at, RepeatedCase),
            Some([first, last]) if exact(first) == exact(last) => Case::Value(first),
            Some([first, last]) => Case::Range(first, last),
        };
        self.cases.push((case, label));
        limits::CASES.check(self.cases.len(), at)
    }

    /// Says whether the values were free.
    fn take(&mut self, first: i128, last: i128) -> bool {
        let is_free = self.taken.range(..=last).next_back().is_none_or(|(_, &end)| end < first);
        self.taken.extend(is_free.then_some((first, last)));
        is_free
    }
}
