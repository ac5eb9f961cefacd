//! What a pass learns about ids.

use std::ops::{Index, IndexMut};

use crate::{Id, Module};

/// A value for every id, the default until it is set. One table serves all functions, as they share no ids.
#[derive(Default)]
pub struct Table<T> {
    values: Vec<T>,
    default: T,
}

impl<T: Copy + Default> Table<T> {
    pub fn new(module: &Module) -> Self {
        Self { values: Vec::with_capacity(module.bound()), default: T::default() }
    }

    #[cold]
    fn grow(&mut self, id: Id) -> &mut T {
        const STEP: usize = 256;
        self.values.resize((id.index() + STEP).min(self.values.capacity()).max(id.index() + 1), self.default);
        &mut self.values[id.index()]
    }
}

impl Table<Id> {
    /// The id that this one is mapped to, or itself.
    #[inline]
    pub fn or_same(&self, id: Id) -> Id {
        if self[id].is_some() { self[id] } else { id }
    }
}

impl<T> Index<Id> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        self.values.get(id.index()).unwrap_or(&self.default)
    }
}

impl<T: Copy + Default> IndexMut<Id> for Table<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        if id.index() >= self.values.len() {
            return self.grow(id);
        }
        &mut self.values[id.index()]
    }
}
