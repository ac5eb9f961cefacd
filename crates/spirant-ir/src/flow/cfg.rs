//! The control-flow graph.

use std::ops::Deref;

use spirant_spirv::graph::Graph;

use crate::{Function, Module};

/// No edge is repeated.
pub struct Cfg(Graph);

impl Deref for Cfg {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        &self.0
    }
}

impl Cfg {
    pub fn new(module: &Module, function: &Function) -> Self {
        let mut graph = Graph::default();
        let mut latest = vec![usize::MAX; function.blocks.len()];
        graph.successors.restart(function.blocks.len());
        for (from, block) in function.blocks.iter().enumerate() {
            for to in module.targets(block.end).map(|label| module.position(label)) {
                if std::mem::replace(&mut latest[to], from) != from {
                    graph.successors.push(to);
                }
            }
            graph.successors.end_list();
        }
        graph.find_predecessors();
        Self(graph)
    }

    /// For each block, a position before which no path from it leads.
    pub fn earliest_reachable(&self) -> Vec<usize> {
        let mut start = 0;
        let mut last_back_edge = None;
        let earliest = |block: usize| {
            if last_back_edge < Some(block) {
                start = block;
            }
            last_back_edge = last_back_edge.max(self.predecessors[block].last().copied());
            start
        };
        (0..self.predecessors.count()).map(earliest).collect()
    }

    /// The block that branches to this one, if there is exactly one.
    #[inline]
    pub fn only_predecessor(&self, block: usize) -> Option<usize> {
        if let [only] = self.predecessors[block] { Some(only) } else { None }
    }
}
