//! A directed graph whose nodes are ids.

use spirant_ir::{Id, Module, Table};

/// The edges from each node are a linked list.
pub struct Graph {
    /// The position of a node's latest edge, plus one.
    heads: Table<u32>,
    /// Where each leads, and the head that it took the place of.
    edges: Vec<(Id, u32)>,
}

impl Graph {
    pub fn new(module: &Module) -> Self {
        Self { heads: Table::new(module), edges: Vec::new() }
    }

    #[inline]
    pub fn link(&mut self, from: Id, to: Id) {
        let head = &mut self.heads[from];
        self.edges.push((to, *head));
        *head = self.edges.len() as u32;
    }

    /// Where the edges from a node lead.
    #[inline]
    pub fn successors(&self, node: Id) -> impl Iterator<Item = Id> {
        let edge = |head: u32| self.edges.get(head.checked_sub(1)? as usize);
        std::iter::successors(edge(self.heads[node]), move |it| edge(it.1)).map(|it| it.0)
    }

    /// All that edges lead to from some nodes, by way of nodes that `admits` takes.
    pub fn reach(&self, module: &Module, mut pending: Vec<Id>, admits: impl Fn(Id) -> bool) -> Table<bool> {
        let mut is_reached = Table::new(module);
        while let Some(node) = pending.pop() {
            if admits(node) && !std::mem::replace(&mut is_reached[node], true) {
                self.successors(node).for_each(|next| pending.push(next));
            }
        }
        is_reached
    }
}
