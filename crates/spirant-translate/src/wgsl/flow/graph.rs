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

    /// All that edges lead to from some nodes, by way of nodes that `admits` takes.
    pub fn reach(&self, module: &Module, mut pending: Vec<Id>, admits: impl Fn(Id) -> bool) -> Table<bool> {
        let mut is_reached = Table::new(module);
        let edge = |head: u32| self.edges.get(head.checked_sub(1)? as usize);
        while let Some(node) = pending.pop() {
            if admits(node) && !std::mem::replace(&mut is_reached[node], true) {
                pending.extend(std::iter::successors(edge(self.heads[node]), |it| edge(it.1)).map(|it| it.0));
            }
        }
        is_reached
    }
}
