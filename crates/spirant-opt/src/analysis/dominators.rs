//! Dominance, by Cooper, Harvey and Kennedy's "A Simple, Fast Dominance Algorithm".

use super::{Cfg, Lists};

const UNREACHABLE: usize = usize::MAX;

pub struct Dominators {
    parent: Vec<usize>,
    /// Where each block is in `order`, and how many blocks it dominates.
    rank: Vec<usize>,
    size: Vec<usize>,
    /// The reachable blocks, each followed at once by all that it dominates.
    pub order: Vec<usize>,
}

impl Dominators {
    /// The `count` blocks must be in reverse postorder, as they are between passes.
    pub fn new(cfg: &Cfg, count: usize) -> Self {
        let parent = immediate_dominators(cfg, count);
        let reachable = (1..count).filter(|&block| parent[block] != UNREACHABLE);
        let mut size = vec![1; count];
        reachable.clone().rev().for_each(|block| size[parent[block]] += size[block]);
        let (mut rank, mut next_rank, mut order) = (vec![0; count], vec![1; count], vec![0; size[0]]);
        for block in reachable {
            rank[block] = next_rank[parent[block]];
            next_rank[parent[block]] += size[block];
            next_rank[block] = rank[block] + 1;
            order[rank[block]] = block;
        }
        Self { parent, rank, size, order }
    }

    #[inline]
    pub fn is_reachable(&self, block: usize) -> bool {
        self.parent[block] != UNREACHABLE
    }

    /// Both blocks must be reachable. A block dominates itself.
    #[inline]
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        self.rank[below].wrapping_sub(self.rank[above]) < self.size[above]
    }

    /// For each block, the blocks at which its dominance ends.
    pub fn frontiers(&self, cfg: &Cfg) -> Lists {
        let (mut pairs, mut latest) = (Vec::new(), vec![UNREACHABLE; self.parent.len()]);
        for &join in &self.order {
            for mut block in cfg.predecessors[join].iter().copied().filter(|&from| self.is_reachable(from)) {
                while block != self.parent[join] && std::mem::replace(&mut latest[block], join) != join {
                    pairs.push((block, join));
                    block = self.parent[block];
                }
            }
        }
        Lists::new(self.parent.len(), &pairs)
    }
}

fn immediate_dominators(cfg: &Cfg, count: usize) -> Vec<usize> {
    let mut parent = vec![UNREACHABLE; count];
    parent[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in 1..count {
            // Taking the latest first, the common dominator of a long run of breaks climbs the tree only once.
            let known = cfg.predecessors[block].iter().rev().copied().filter(|&from| parent[from] != UNREACHABLE);
            let common = known.reduce(|mut first, mut second| {
                while first != second {
                    if first > second { first = parent[first] } else { second = parent[second] }
                }
                first
            });
            let common = common.unwrap_or(UNREACHABLE);
            changed |= std::mem::replace(&mut parent[block], common) != common;
        }
    }
    parent
}
