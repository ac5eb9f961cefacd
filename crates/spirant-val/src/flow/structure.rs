//! Structured control flow.
//!
//! One walk down the structural dominator tree gives each block its innermost construct. Every branch is then checked
//! in constant time.

use spirant_spirv::Op;
use spirant_spirv::graph::{Construct, ConstructKind, Constructs, Header, Lists};

use super::{Body, Flow};
use crate::error::Check;

/// What the branches tell of a block.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// The header of the switch of which it starts a case.
    case_of: Option<usize>,
    /// Of a loop header, the block that branches back to it.
    back_edge: Option<usize>,
    /// Of the start of a case, the case that it falls through to, and whether another falls through to it.
    falls_to: Option<usize>,
    is_fallen_to: bool,
}

#[derive(Default)]
pub struct Structure {
    /// The branches, and an edge from each header to its merge block and continue target.
    flow: Flow,
    facts: Vec<Facts>,
    constructs: Constructs,
}

impl Structure {
    pub fn check(&mut self, body: &Body<'_>, branches: &Lists) -> Check {
        self.connect(body, branches)?;
        self.flow.analyze();
        let reachable = |structure: &Self, block| structure.flow.dominators.is_reachable(block);
        for block in 0..branches.count() {
            if reachable(self, block) {
                self.check_back_edges(body, branches, block)?;
                self.check_header(body, branches, block)?;
            }
        }
        self.assign_constructs(body)?;
        for block in 0..branches.count() {
            if reachable(self, block) {
                self.check_branches(body, branches, block)?;
            }
        }
        for block in (0..branches.count()).filter(|&block| reachable(self, block)) {
            self.check_complete(body, branches, block)?;
        }
        Ok(())
    }

    fn connect(&mut self, body: &Body<'_>, branches: &Lists) -> Check {
        self.facts.clear();
        self.facts.resize(branches.count(), Facts::default());
        self.constructs.restart(branches.count());
        self.flow.graph.successors.restart(branches.count());
        for block in 0..branches.count() {
            let header = self.read_header(body, block)?;
            self.constructs.set_header(block, header);
            for named in [header.merge(), header.continue_target()].into_iter().flatten() {
                self.flow.graph.successors.push(named);
            }
            branches[block].iter().for_each(|&target| self.flow.graph.successors.push(target));
            self.flow.graph.successors.end_list();
        }
        Ok(())
    }

    fn read_header(&self, body: &Body<'_>, block: usize) -> Check<Header> {
        let inst = body.merge(block);
        if inst.op() == Op::Nop {
            return Ok(Header::None);
        }
        let merge = body.target(&inst, inst.word(1))?;
        let is_shared = self.constructs.merge_of(merge).is_some();
        ensure!(inst, !is_shared, "%{} is already the merge block of another header", inst.word(1));
        ensure!(inst, merge != block, "a header cannot be its own merge block");
        Ok(match inst.op() {
            Op::LoopMerge => Header::Loop { merge, continue_target: body.target(&inst, inst.word(2))? },
            _ if body.end(block).op() == Op::Switch => Header::Switch { merge },
            _ => Header::Selection { merge },
        })
    }

    fn check_back_edges(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        for &target in branches[block].iter().filter(|&&to| self.flow.dominators.is_back_edge(block, to)) {
            let label = body.label(target);
            let end = body.end(block);
            let is_loop = matches!(self.constructs.header(target), Header::Loop { .. });
            ensure!(end, is_loop, "this branches back to %{label}, which is not a loop header");
            let other = self.facts[target].back_edge.replace(block).filter(|&other| other != block);
            ensure!(end, other.is_none(), "the loop %{label} has more than one back edge");
        }
        Ok(())
    }

    fn check_header(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        let header = self.constructs.header(block);
        let merge = header.merge();
        let dominate = |target: usize, what: &str| {
            let dominates = self.flow.dominators.dominates(block, target);
            ensure!(body.merge(block), dominates, "the header does not dominate its {what} %{}", body.label(target));
            Ok(())
        };
        merge.map_or(Ok(()), |merge| dominate(merge, "merge block"))?;
        header.continue_target().map_or(Ok(()), |target| dominate(target, "continue target"))?;
        if body.end(block).op() == Op::Switch {
            ensure!(body.end(block), merge.is_some(), "OpSwitch must follow OpSelectionMerge");
            for &case in branches[block].iter().filter(|&&case| Some(case) != merge) {
                dominate(case, "case")?;
                self.facts[case].case_of = Some(block);
            }
        }
        Ok(())
    }

    /// A header has an edge to its merge block, continue target and cases, and so is their immediate dominator.
    fn assign_constructs(&mut self, body: &Body<'_>) -> Check {
        let limit = body.index.options.limits.control_flow_depth;
        for &block in self.flow.dominators.order() {
            self.constructs.place(block, self.flow.dominators.parent(block));
            let depth = self.constructs.around(block).depth;
            ensure!(body.start(block), depth <= limit, "control flow nests over {limit} deep");
        }
        Ok(())
    }

    fn check_branches(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        let targets = &branches[block];
        let end = body.end(block);
        let construct = *self.constructs.of_terminator(block);
        // Together with `is_exit`, this makes the back-edge block post-dominate its continue target.
        ensure!(end, !targets.is_empty() || !construct.in_continue, "a continue construct must reach its back edge");
        let mut stays = 0;
        for &target in targets {
            let to = self.facts[target];
            if self.is_exit(&construct, block, target) || to.case_of == Some(block) {
                continue;
            }
            if construct.kind == ConstructKind::Case && to.case_of == construct.header && target != construct.entry {
                self.fall_through(body, block, construct.entry, target)?;
                continue;
            }
            let (label, header) = (body.label(target), body.label(construct.header.unwrap_or(0)));
            let is_within = self.constructs.around(target).number == construct.number
                && !self.flow.dominators.is_back_edge(block, target);
            ensure!(end, is_within, "the branch to %{label} is not a structured exit from the construct of %{header}");
            stays += 1;
        }
        let is_selection = stays == 2 && targets[0] != targets[1];
        ensure!(
            end,
            !is_selection || body.merge(block).op() == Op::SelectionMerge,
            "a selection needs OpSelectionMerge"
        );
        Ok(())
    }

    /// Whether a branch is a merge, a break, a continue or a back edge.
    fn is_exit(&self, construct: &Construct, block: usize, target: usize) -> bool {
        let merges = |header: usize| self.constructs.header(header).merge() == Some(target);
        let leaves_loop = |header: usize| {
            if construct.continues_innermost {
                self.facts[header].back_edge == Some(block) && (target == header || merges(header))
            } else {
                merges(header) || self.constructs.header(header).continue_target() == Some(target)
            }
        };
        construct.kind == ConstructKind::Selection && construct.header.is_some_and(merges)
            || construct.innermost_switch.is_some_and(merges)
            || construct.innermost_loop.is_some_and(leaves_loop)
    }

    fn fall_through(&mut self, body: &Body<'_>, block: usize, from: usize, to: usize) -> Check {
        let (end, label) = (body.end(block), body.label(to));
        match self.facts[from].falls_to.replace(to) {
            Some(other) => {
                ensure!(end, other == to, "a case falls through to both %{} and %{label}", body.label(other))
            }
            None => {
                let is_second = std::mem::replace(&mut self.facts[to].is_fallen_to, true);
                ensure!(end, !is_second, "more than one case falls through to %{label}");
            }
        }
        Ok(())
    }

    /// Checks what is known of a header only when all branches have been seen.
    fn check_complete(&self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        if let Header::Loop { merge, continue_target: target } = self.constructs.header(block) {
            let inst = body.merge(block);
            let Some(back_edge) = self.facts[block].back_edge else { fail!(inst, "the loop has no back edge") };
            let is_alone = || back_edge == block && branches[block].iter().all(|&to| to == block || to == merge);
            ensure!(inst, target != block || is_alone(), "a loop that continues at its header must be one block");
        }
        if body.end(block).op() == Op::Switch {
            self.check_case_order(body, &branches[block], block)?;
        }
        Ok(())
    }

    /// A case must be listed just before the one that it falls through to, perhaps by way of the default.
    fn check_case_order(&self, body: &Body<'_>, targets: &[usize], block: usize) -> Check {
        let Some((&default, cases)) = targets.split_first() else { return Ok(()) };
        let falls_to = |case: usize| self.facts[case].falls_to;
        let is_default_listed = cases.contains(&default);
        for (position, &case) in cases.iter().enumerate() {
            let next = cases.get(position + 1).copied();
            let wanted = match falls_to(case) {
                Some(to) if to == default && !is_default_listed => falls_to(default),
                other => other,
            };
            if let Some(wanted) = wanted.filter(|&wanted| next != Some(case) && next != Some(wanted)) {
                let (from, to) = (body.label(case), body.label(wanted));
                fail!(body.end(block), "the case %{from} falls through to %{to}, so it must be listed just before it");
            }
        }
        Ok(())
    }

    /// Under `MaximallyReconvergesKHR`, paths may join only where a construct says that they do.
    pub fn check_reconvergence(&self, body: &Body<'_>, branches: &Flow) -> Check {
        for (block, facts) in self.facts.iter().enumerate() {
            let may_join =
                self.constructs.is_named(block) || matches!(self.constructs.header(block), Header::Loop { .. });
            let joins = branches.distinct_predecessors(block) > 1;
            let allowed = !joins || may_join || facts.case_of.is_some();
            ensure!(
                body.start(block),
                allowed,
                "under MaximallyReconvergesKHR this block may have only one predecessor"
            );
            let end = body.end(block);
            let differ = end.op() != Op::BranchConditional || end.word(2) != end.word(3);
            ensure!(end, differ, "under MaximallyReconvergesKHR the two targets must differ");
        }
        Ok(())
    }
}
