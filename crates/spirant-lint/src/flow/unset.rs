//! Finds the reads that no write can come before.
//!
//! Any earlier write counts, on whatever path and of whatever part, since conditions are often related in ways that
//! cannot be seen. In a loop a later write counts too, unless the only way to it is past such a read, as in `sum += x`.

use spirant_source::Pos;

use super::paths::{Paths, Stretch};

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Untouched,
    MayBeSet,
    Read {
        first: Pos,
        /// The outermost loop around that read.
        repeated_in: Option<Stretch>,
        /// The outermost stretch that has a read and was open at the last one.
        guarded: Option<Stretch>,
    },
}

/// By the number of the variable.
#[derive(Default)]
pub struct Unset(Vec<State>);

impl Unset {
    #[inline]
    fn state(&mut self, variable: usize) -> &mut State {
        if variable >= self.0.len() {
            self.0.resize(2 * variable + 1, State::Untouched);
        }
        &mut self.0[variable]
    }

    #[inline]
    pub fn read(&mut self, variable: usize, at: Pos, paths: &Paths) {
        match self.state(variable) {
            state @ State::Untouched if paths.is_reachable => {
                *state = State::Read { first: at, repeated_in: paths.outermost_loop(), guarded: paths.stretch() };
            }
            State::Read { guarded, .. } if !is_open(*guarded, paths) => *guarded = paths.stretch(),
            _ => {}
        }
    }

    #[inline]
    pub fn write(&mut self, variable: usize, paths: &Paths) {
        match self.state(variable) {
            State::Read { repeated_in, guarded, .. } if !is_open(*repeated_in, paths) || is_open(*guarded, paths) => {}
            state => *state = State::MayBeSet,
        }
    }

    /// The first such read of each variable.
    pub fn reads(self) -> impl Iterator<Item = (usize, Pos)> {
        let read =
            |(variable, state)| if let State::Read { first, .. } = state { Some((variable, first)) } else { None };
        self.0.into_iter().enumerate().filter_map(read)
    }
}

fn is_open(stretch: Option<Stretch>, paths: &Paths) -> bool {
    stretch.is_some_and(|stretch| paths.is_open(stretch))
}
