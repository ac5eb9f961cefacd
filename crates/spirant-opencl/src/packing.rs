//! `#pragma pack`, which bounds the alignment of the members of the structs that follow it.

/// No bound.
const NATURAL: u32 = u32::MAX;

#[derive(Default)]
pub struct Packing {
    /// Each bound, after the number of the first token that it holds for.
    changes: Vec<(usize, u32)>,
    pushed: Vec<u32>,
}

impl Packing {
    /// Obeys the words between the parentheses. It fails for a form that it does not know.
    pub fn apply(&mut self, words: &[&str], position: usize) -> Option<()> {
        let bound = |digits: &str| digits.parse().ok().filter(|bound: &u32| bound.is_power_of_two());
        let current = self.at(position);
        let new = match *words {
            [] => NATURAL,
            ["pop"] => self.pushed.pop().unwrap_or(current),
            ["push"] => *self.pushed.push_mut(current),
            ["push", ",", digits] => bound(digits).inspect(|_| self.pushed.push(current))?,
            [digits] => bound(digits)?,
            _ => return None,
        };
        self.changes.push((position, new));
        Some(())
    }

    /// The bound at a token.
    pub fn at(&self, position: usize) -> u32 {
        let count = self.changes.partition_point(|change| change.0 <= position);
        self.changes[..count].last().map_or(NATURAL, |change| change.1)
    }
}
