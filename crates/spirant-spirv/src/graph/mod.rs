//! Directed graphs over the blocks of a function, for whatever validates, optimizes or prints it.
//!
//! Nodes are numbered from 0, which is the entry. Nothing here recurses.

mod constructs;
mod dominators;
mod lists;

pub use constructs::{Construct, ConstructKind, Constructs, Header};
pub use dominators::Dominators;
pub use lists::Lists;

#[derive(Default)]
pub struct Graph {
    pub successors: Lists,
    /// Each list is in ascending order.
    pub predecessors: Lists,
}

impl Graph {
    /// Works out the predecessors, once the successors are all in.
    pub fn find_predecessors(&mut self) {
        self.predecessors.transpose(&self.successors);
    }
}

/// Those of `count` nodes that the entry reaches, each before its successors but for back edges.
///
/// `successors` is called once for each, in depth-first order. Where the edges leave a choice, what it lists first
/// comes first.
pub fn reverse_postorder<I: Iterator<Item = usize>>(
    count: usize,
    mut successors: impl FnMut(usize) -> I,
) -> Vec<usize> {
    let (mut is_seen, mut order) = (vec![false; count], Vec::with_capacity(count));
    let mut pending = Vec::with_capacity(2 * count);
    pending.push((0, false));
    while let Some((node, is_done)) = pending.pop() {
        if is_done {
            order.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            pending.push((node, true));
            successors(node).for_each(|next| pending.push((next, false)));
        }
    }
    order.reverse();
    order
}
