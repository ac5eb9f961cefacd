//! Dominance frontiers, by Cooper, Harvey and Kennedy's "A Simple, Fast Dominance Algorithm".

use spirant_ir::flow::{Cfg, Dominators, Lists};

/// For each block, the blocks at which its dominance ends, unless that comes to more than `most` in all.
pub fn frontiers(cfg: &Cfg, dominators: &Dominators, most: usize) -> Option<Lists> {
    let count = cfg.predecessors.count();
    let mut pairs = Vec::new();
    let mut latest = vec![usize::MAX; count];
    for &join in dominators.order() {
        for mut block in cfg.predecessors[join].iter().copied().filter(|&from| dominators.is_reachable(from)) {
            while block != dominators.parent(join) && std::mem::replace(&mut latest[block], join) != join {
                pairs.push((block, join));
                block = dominators.parent(block);
            }
        }
        if pairs.len() > most {
            return None;
        }
    }
    Some(Lists::grouped(count, &pairs))
}
