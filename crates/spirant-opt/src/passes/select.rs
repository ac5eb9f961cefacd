//! Turns a selection that only chooses between cheap values into `OpSelect`.

use spirant_spirv::{Op, SelectionControl, Version};

use super::normalize;
use crate::analysis::Cfg;
use spirant_ir::{Flags, Function, Id, Module, Operands, Purity};

/// How many instructions of the two arms may come to run always.
const MOST_SPECULATED: usize = 8;

pub fn select(module: &mut Module) -> bool {
    module.edit_functions(|module, function| {
        if function.blocks.iter().all(|block| block.phis.is_empty()) {
            return false;
        }
        let cfg = Cfg::new(module, function);
        let mut changed = false;
        for header in 0..function.blocks.len() {
            if let Some(arms) = cheap_arms(module, function, &cfg, header) {
                flatten(module, function, header, arms);
                changed = true;
            }
        }
        if changed {
            normalize(module, function);
        }
        changed
    })
}

/// The blocks from which the true and false sides of a selection reach its merge block, if it should be flattened.
fn cheap_arms(module: &Module, function: &Function, cfg: &Cfg, header: usize) -> Option<[usize; 2]> {
    let block = &function.blocks[header];
    if module[block.merge].op != Op::SelectionMerge
        || module[block.end].op != Op::BranchConditional
        || SelectionControl(module.word(block.merge, 1)).contains(SelectionControl::DontFlatten)
    {
        return None;
    }
    let exit = module.arg(block.merge, 0);
    let arms = [1, 2].map(|side| module.arg(block.end, side));
    let arms = arms.map(|label| if label == exit { header } else { module.position(label) });
    let (phis, entries) = (&function.blocks[module.position(exit)].phis, &cfg.predecessors[module.position(exit)]);
    if phis.is_empty() || *entries != [arms[0].min(arms[1]), arms[0].max(arms[1])] {
        return None;
    }
    let mut cost = 0;
    for arm in arms.into_iter().filter(|&arm| arm != header) {
        let block = &function.blocks[arm];
        cost += block.body.len();
        let is_plain =
            cfg.only_predecessor(arm).is_some() && block.phis.is_empty() && module[block.end].op == Op::Branch;
        if !is_plain || cost > MOST_SPECULATED || !block.body.iter().all(|&id| is_cheap(module, id)) {
            return None;
        }
    }
    let is_selectable = |ty: Id| module.is_plain(ty) && (module.scalar(ty).is_some() || module.is_vector(ty));
    phis.iter().all(|&phi| is_selectable(module[phi].ty)).then_some(arms)
}

fn is_cheap(module: &Module, id: Id) -> bool {
    match module[id].op {
        Op::MatrixTimesMatrix | Op::MatrixTimesVector | Op::VectorTimesMatrix => false,
        // A decoration such as `NoSignedWrap` is a promise that may hold only under the condition.
        _ => module.purity(id) == Purity::Speculable && !module[id].flags.contains(Flags::DECORATED),
    }
}

fn flatten(module: &mut Module, function: &mut Function, header: usize, arms: [usize; 2]) {
    let (condition, exit) = (module.arg(function.blocks[header].end, 0), module.arg(function.blocks[header].merge, 0));
    let labels = arms.map(|arm| function.blocks[arm].label);
    let mut body = std::mem::take(&mut function.blocks[header].body);
    arms.iter().for_each(|&arm| body.append(&mut function.blocks[arm].body));
    for phi in std::mem::take(&mut function.blocks[module.position(exit)].phis) {
        let (ty, mut condition) = (module[phi].ty, condition);
        if module.is_vector(ty) && module.version < Version::V1_4 {
            let count = module.word(ty, 1);
            let mask = module.vector_type(module[condition].ty, count);
            condition =
                module.create(Op::CompositeConstruct, mask, &Operands::from_elem(condition.into(), count as usize));
            body.push(condition);
        }
        let [if_true, if_false] = labels.map(|label| module.incoming_from(phi, label).into());
        module.rewrite(phi, Op::Select, &[condition.into(), if_true, if_false]);
        body.push(phi);
    }
    function.blocks[header].body = body;
    function.blocks[header].jump(module, exit);
}
