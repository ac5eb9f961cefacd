//! Dominators in O(m log n) and without recursion.
//!
//! This is the simple form of Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph" (1979).

use super::graph::Graph;

const NONE: u32 = u32::MAX;

/// A reachable node. Vertices are numbered in depth-first preorder, and refer to each other by that number.
#[derive(Clone, Copy)]
struct Vertex {
    node: u32,
    parent: u32,
    /// One more than the number of its last descendant in the depth-first tree.
    subtree_end: u32,
    semi: u32,
    idom: u32,
    /// The forest of `eval`, and the vertex of least `semi` on the path to `ancestor`.
    ancestor: u32,
    best: u32,
    /// The first vertex whose semidominator this is, and the next with the same one.
    bucket: u32,
    next_in_bucket: u32,
    /// It dominates the vertices whose `enter` is in `enter..enter + size`.
    enter: u32,
    size: u32,
}

#[derive(Default)]
pub struct Dominators {
    /// The vertex of each node, or `NONE`.
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn compute(&mut self, successors: &Graph, predecessors: &Graph) {
        self.search(successors);
        for w in (1..self.vertices.len() as u32).rev() {
            self.find_semidominator(w, predecessors);
        }
        let vertices = &mut self.vertices;
        for w in 1..vertices.len() {
            if vertices[w].idom != vertices[w].semi {
                vertices[w].idom = vertices[vertices[w].idom as usize].idom;
            }
        }
        // A dominator has a lower number than what it dominates, so two sweeps give the tree's intervals.
        for w in (1..vertices.len()).rev() {
            let Vertex { idom, size, .. } = vertices[w];
            vertices[w].enter = vertices[idom as usize].size;
            vertices[idom as usize].size += size;
        }
        for w in 1..vertices.len() {
            vertices[w].enter += vertices[vertices[w].idom as usize].enter;
        }
    }

    fn search(&mut self, successors: &Graph) {
        self.numbers.clear();
        self.numbers.resize(successors.len() as usize, NONE);
        self.vertices.clear();
        self.visit(0, 0);
        while let Some((v, taken)) = self.stack.pop() {
            let Some(&next) = successors.edges(self.vertices[v as usize].node).get(taken as usize) else {
                self.vertices[v as usize].subtree_end = self.vertices.len() as u32;
                continue;
            };
            self.stack.push((v, taken + 1));
            if self.numbers[next as usize] == NONE {
                self.visit(next, v);
            }
        }
    }

    fn visit(&mut self, node: u32, parent: u32) {
        let v = self.vertices.len() as u32;
        self.numbers[node as usize] = v;
        self.stack.push((v, 0));
        self.vertices.push(Vertex {
            node,
            parent,
            subtree_end: 0,
            semi: v,
            idom: 0,
            ancestor: NONE,
            best: v,
            bucket: NONE,
            next_in_bucket: NONE,
            enter: 0,
            size: 1,
        });
    }

    fn find_semidominator(&mut self, w: u32, predecessors: &Graph) {
        let Vertex { node, parent, mut semi, .. } = self.vertices[w as usize];
        for &from in predecessors.edges(node) {
            let v = self.numbers[from as usize];
            if v != NONE {
                let best = self.eval(v);
                semi = semi.min(self.vertices[best as usize].semi);
            }
        }
        let next_in_bucket = std::mem::replace(&mut self.vertices[semi as usize].bucket, w);
        self.vertices[w as usize] = Vertex { semi, next_in_bucket, ancestor: parent, ..self.vertices[w as usize] };

        let mut v = std::mem::replace(&mut self.vertices[parent as usize].bucket, NONE);
        while v != NONE {
            let best = self.eval(v);
            let is_lower = self.vertices[best as usize].semi < self.vertices[v as usize].semi;
            self.vertices[v as usize].idom = if is_lower { best } else { parent };
            v = self.vertices[v as usize].next_in_bucket;
        }
    }

    /// The vertex of least semidominator between `v` and the root of its tree, compressing that path.
    fn eval(&mut self, v: u32) -> u32 {
        let vertices = &mut self.vertices;
        let mut below = v;
        while let above = vertices[below as usize].ancestor
            && above != NONE
            && vertices[above as usize].ancestor != NONE
        {
            self.stack.push((below, above));
            below = above;
        }
        while let Some((below, above)) = self.stack.pop() {
            let Vertex { ancestor, best, .. } = vertices[above as usize];
            if vertices[best as usize].semi < vertices[vertices[below as usize].best as usize].semi {
                vertices[below as usize].best = best;
            }
            vertices[below as usize].ancestor = ancestor;
        }
        vertices[v as usize].best
    }

    fn vertex(&self, node: u32) -> Option<&Vertex> {
        self.vertices.get(self.numbers[node as usize] as usize)
    }

    pub fn is_reachable(&self, node: u32) -> bool {
        self.vertex(node).is_some()
    }

    /// False if either is unreachable.
    pub fn dominates(&self, a: u32, b: u32) -> bool {
        self.vertex(a).zip(self.vertex(b)).is_some_and(|(a, b)| (a.enter..a.enter + a.size).contains(&b.enter))
    }

    /// Whether an edge between reachable nodes closes a cycle.
    pub fn is_back_edge(&self, from: u32, to: u32) -> bool {
        let descendants = self.vertex(to).map_or(0..0, |vertex| self.numbers[to as usize]..vertex.subtree_end);
        descendants.contains(&self.numbers[from as usize])
    }

    /// Each reachable node with its immediate dominator, which comes before it. The entry's is itself.
    pub fn tree(&self) -> impl Iterator<Item = (u32, u32)> {
        self.vertices.iter().map(|vertex| (vertex.node, self.vertices[vertex.idom as usize].node))
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NODES: u32 = 12;

    fn reaches(graph: &Graph, target: u32, avoided: u32) -> bool {
        let (mut pending, mut seen) = (vec![0], 0u32);
        while let Some(node) = pending.pop() {
            if node != avoided && seen >> node & 1 == 0 {
                seen |= 1 << node;
                pending.extend(graph.edges(node));
            }
        }
        seen >> target & 1 != 0
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_dominator_is_on_every_path(edges in vec(vec(0..NODES, 0..4), NODES as usize)) {
            let (mut graph, mut reverse, mut dominators) = (Graph::default(), Graph::default(), Dominators::default());
            graph.clear();
            for targets in edges {
                targets.into_iter().for_each(|target| graph.add_edge(target));
                graph.end_node();
            }
            reverse.reverse_of(&graph);
            dominators.compute(&graph, &reverse);
            for (a, b) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
                prop_assert_eq!(dominators.dominates(a, b), reaches(&graph, b, NONE) && !reaches(&graph, b, a));
            }
        }
    }
}
