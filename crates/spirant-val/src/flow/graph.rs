//! A directed graph over the blocks of one function.

/// The edges out of each node, in one vector. Node 0 is the entry.
#[derive(Default)]
pub struct Graph {
    /// Where each node's edges start, and then where the last node's end.
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.starts.clear();
        self.starts.push(0);
        self.edges.clear();
    }

    /// Adds an edge out of the node that the next `end_node` completes.
    pub fn add_edge(&mut self, to: u32) {
        self.edges.push(to);
    }

    pub fn end_node(&mut self) {
        self.starts.push(self.edges.len() as u32);
    }

    pub fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn edges(&self, node: u32) -> &[u32] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Becomes `other` with every edge turned round. Each node's edges are then in ascending order.
    pub fn reverse_of(&mut self, other: &Self) {
        self.starts.clear();
        self.starts.resize(other.starts.len(), 0);
        self.edges.clear();
        self.edges.resize(other.edges.len(), 0);
        other.edges.iter().for_each(|&to| self.starts[to as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for from in (0..other.len()).rev() {
            for &to in other.edges(from) {
                self.starts[to as usize] -= 1;
                self.edges[self.starts[to as usize] as usize] = from;
            }
        }
    }
}
