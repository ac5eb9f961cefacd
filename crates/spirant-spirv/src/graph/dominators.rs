//! Dominators in O(m log n) and without recursion.
//!
//! This is the simple form of Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph" (1979).

use super::{Graph, Lists};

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
}

/// A node's place in the dominator tree. It dominates those whose `rank` is in `rank..rank + size`.
#[derive(Clone, Copy)]
struct Place {
    vertex: u32,
    parent: u32,
    rank: u32,
    size: u32,
}

const UNREACHABLE: Place = Place { vertex: NONE, parent: NONE, rank: NONE, size: 0 };

/// Computing it for another graph reuses its memory.
#[derive(Default)]
pub struct Dominators {
    /// By node.
    places: Vec<Place>,
    vertices: Vec<Vertex>,
    order: Vec<usize>,
    stack: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn compute(&mut self, graph: &Graph) {
        self.search(&graph.successors);
        for w in (1..self.vertices.len() as u32).rev() {
            self.find_semidominator(w, &graph.predecessors);
        }
        let vertices = &mut self.vertices;
        for w in 1..vertices.len() {
            if vertices[w].idom != vertices[w].semi {
                vertices[w].idom = vertices[vertices[w].idom as usize].idom;
            }
            self.places[vertices[w].node as usize].parent = vertices[vertices[w].idom as usize].node;
        }
        self.rank();
    }

    /// Numbers the tree in preorder, with the children of each node in ascending order.
    fn rank(&mut self) {
        let Self { places, vertices, order, .. } = self;
        // A dominator's vertex comes before those of all that it dominates.
        let descending = vertices[1..].iter().map(|vertex| vertex.node as usize);
        for node in descending.clone().rev() {
            let Place { parent, size, .. } = places[node];
            places[parent as usize].size += size;
        }
        // For now, `order` has how much of each node's range its children have taken.
        order.clear();
        order.resize(places.len(), 0);
        for place in places[1..].iter_mut().filter(|place| place.vertex != NONE) {
            place.rank = 1 + order[place.parent as usize] as u32;
            order[place.parent as usize] += place.size as usize;
        }
        order[0] = 0;
        order.truncate(vertices.len());
        for node in descending {
            places[node].rank += places[places[node].parent as usize].rank;
            order[places[node].rank as usize] = node;
        }
    }

    fn search(&mut self, successors: &Lists) {
        self.places.clear();
        self.places.resize(successors.count(), UNREACHABLE);
        self.vertices.clear();
        self.vertices.reserve(successors.count());
        self.stack.reserve(successors.count());
        self.visit(0, 0);
        while let Some((v, taken)) = self.stack.last_mut() {
            let (v, vertex_count) = (*v, self.vertices.len() as u32);
            let vertex = &mut self.vertices[v as usize];
            let untaken = &successors[vertex.node as usize][*taken as usize..];
            if let Some(skipped) = untaken.iter().position(|&next| self.places[next].vertex == NONE) {
                *taken += skipped as u32 + 1;
                self.visit(untaken[skipped] as u32, v);
            } else {
                vertex.subtree_end = vertex_count;
                self.stack.pop();
            }
        }
    }

    #[inline]
    fn visit(&mut self, node: u32, parent: u32) {
        let v = self.vertices.len() as u32;
        self.places[node as usize] = Place { vertex: v, parent: 0, rank: 0, size: 1 };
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
        });
    }

    fn find_semidominator(&mut self, w: u32, predecessors: &Lists) {
        let Vertex { node, parent, mut semi, .. } = self.vertices[w as usize];
        for &from in &predecessors[node as usize] {
            let v = self.places[from].vertex;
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
    #[inline]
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

    #[inline]
    pub fn is_reachable(&self, node: usize) -> bool {
        self.places[node].vertex != NONE
    }

    /// A node dominates itself. False if either is unreachable.
    #[inline]
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        self.places[below].rank.wrapping_sub(self.places[above].rank) < self.places[above].size
    }

    /// The immediate dominator of a reachable node. The entry's is itself.
    #[inline]
    pub fn parent(&self, node: usize) -> usize {
        self.places[node].parent as usize
    }

    /// The reachable nodes, each followed at once by all that it dominates.
    #[inline]
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Whether an edge between reachable nodes closes a cycle.
    #[inline]
    pub fn is_back_edge(&self, from: usize, to: usize) -> bool {
        let first = self.places[to].vertex;
        let end = self.vertices.get(first as usize).map_or(0, |vertex| vertex.subtree_end);
        (first..end).contains(&self.places[from].vertex)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NODES: usize = 12;

    fn reaches(graph: &Graph, target: usize, avoided: usize) -> bool {
        let (mut pending, mut seen) = (vec![0], 0u32);
        while let Some(node) = pending.pop() {
            if node != avoided && seen >> node & 1 == 0 {
                seen |= 1 << node;
                pending.extend(&graph.successors[node]);
            }
        }
        seen >> target & 1 != 0
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_dominator_is_on_every_path(edges in vec(vec(0..NODES, 0..4), NODES)) {
            let (mut graph, mut dominators) = (Graph::default(), Dominators::default());
            graph.successors.restart(NODES);
            for targets in edges {
                targets.into_iter().for_each(|target| graph.successors.push(target));
                graph.successors.end_list();
            }
            graph.find_predecessors();
            dominators.compute(&graph);
            for (a, b) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
                prop_assert_eq!(dominators.dominates(a, b), reaches(&graph, b, NODES) && !reaches(&graph, b, a));
            }
        }
    }
}
