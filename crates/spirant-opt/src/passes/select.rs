//! Turns a selection that only chooses between cheap values into `OpSelect`.

use smallvec::SmallVec;
use spirant_ir::flow::Cfg;
use spirant_ir::view::{BranchConditional, SelectionMerge};
use spirant_ir::{Build, Builder, Draft, Flags, Function, Id, Module, Purity};
use spirant_spirv::{Op, SelectionControl, Version};

use crate::context::Context;

/// How many instructions of the two arms may come to run always.
const MOST_SPECULATED: usize = 8;

pub fn select(module: &mut Module, context: &mut Context) -> bool {
    context.progress.edit_functions(module, |module, function| {
        if function.blocks.iter().all(|block| block.phis.is_empty()) {
            return false;
        }
        let cfg = Cfg::new(module, function);
        let mut changed = false;
        for header in 0..function.blocks.len() {
            if let Some(choice) = cheap_choice(module, function, &cfg, header) {
                flatten(module, function, header, choice);
                changed = true;
            }
        }
        if changed {
            function.normalize(module);
        }
        changed
    })
}

struct Choice {
    condition: Id,
    /// The blocks from which the true and false sides reach the merge block.
    arms: [usize; 2],
    merge: Id,
}

/// The selection that a block heads, if it should be flattened.
fn cheap_choice(module: &Module, function: &Function, cfg: &Cfg, header: usize) -> Option<Choice> {
    let block = &function.blocks[header];
    let SelectionMerge { merge, control } = module.get(block.merge)?;
    let BranchConditional { condition, if_true, if_false, .. } = module.get(block.end)?;
    let arms = [if_true, if_false].map(|label| if label == merge { header } else { module.position(label) });
    let phis = &function.blocks[module.position(merge)].phis;
    let only_arms_join = cfg.predecessors[module.position(merge)] == [arms[0].min(arms[1]), arms[0].max(arms[1])];
    if phis.is_empty() || !only_arms_join || control.contains(SelectionControl::DontFlatten) {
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
    phis.iter().all(|&phi| is_selectable(module[phi].ty)).then_some(Choice { condition, arms, merge })
}

fn is_cheap(module: &Module, id: Id) -> bool {
    match module[id].op {
        Op::MatrixTimesMatrix | Op::MatrixTimesVector | Op::VectorTimesMatrix => false,
        // A decoration such as `NoSignedWrap` is a promise that may hold only under the condition.
        _ => module.purity(id) == Purity::Speculable && !module[id].flags.contains(Flags::DECORATED),
    }
}

fn flatten(module: &mut Module, function: &mut Function, header: usize, Choice { condition, arms, merge }: Choice) {
    let labels = arms.map(|arm| function.blocks[arm].label);
    let phis = std::mem::take(&mut function.blocks[module.position(merge)].phis);
    let mut builder = Builder::new(module, function);
    builder.enter(header);
    for arm in arms.into_iter().filter(|&arm| arm != header) {
        std::mem::take(&mut builder.function.blocks[arm].body).into_iter().for_each(|id| builder.keep(id));
    }
    for phi in phis {
        // Before SPIR-V 1.4 a selection of vectors needs a condition for each component.
        let width = builder.module.component_count(builder.module[phi].ty);
        let count = if builder.module.version < Version::V1_4 { width as usize } else { 1 };
        let condition = builder.compose(&SmallVec::<[Id; 4]>::from_elem(condition, count));
        let [if_true, if_false] = labels.map(|label| builder.module.incoming_from(phi, label));
        builder.module.rewrite(phi, Draft::select(condition, if_true, if_false));
        builder.keep(phi);
    }
    function.blocks[header].jump(module, merge);
}
