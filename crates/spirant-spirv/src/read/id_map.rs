//! Facts about ids, in a vector.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;

/// A value for every id, the default until it is set. No id is out of range, and a huge one costs no more than another.
#[derive(Clone, Debug)]
pub struct IdMap<T> {
    dense: Vec<T>,
    sparse: HashMap<u32, T>,
    default: T,
}

impl<T: Copy + Default> IdMap<T> {
    /// Keeps the ids below `dense` in a vector and any others in a hash map.
    pub fn new(dense: usize) -> Self {
        Self { dense: vec![T::default(); dense], sparse: HashMap::new(), default: T::default() }
    }

    #[cold]
    fn sparse(&self, id: u32) -> &T {
        self.sparse.get(&id).unwrap_or(&self.default)
    }
}

impl<T: Copy + Default> Index<u32> for IdMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        self.dense.get(id as usize).unwrap_or_else(|| self.sparse(id))
    }
}

impl<T: Copy + Default> IndexMut<u32> for IdMap<T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut T {
        #[cold]
        fn insert<T: Default>(sparse: &mut HashMap<u32, T>, id: u32) -> &mut T {
            sparse.entry(id).or_default()
        }
        self.dense.get_mut(id as usize).unwrap_or_else(|| insert(&mut self.sparse, id))
    }
}
