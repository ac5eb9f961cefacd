//! Structured control flow.
//!
//! The specification defines each construct as a set of blocks, and listing those sets takes quadratic time. Instead,
//! one walk down the structural dominator tree gives each block its innermost construct, and each construct the few
//! blocks to which it may exit. Every branch is then checked in constant time.

use spirant_spirv::Op;
use spirant_spirv::graph::Lists;

use super::{Body, Flow};
use crate::error::Check;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Function,
    Selection,
    Switch,
    Case,
    Loop,
    Continue,
}

#[derive(Clone, Copy)]
struct Construct {
    kind: Kind,
    /// The block with the merge instruction; for a case or a continue construct, that of its switch or loop.
    header: usize,
    /// The block at which it starts.
    entry: usize,
    /// The header of the innermost loop, and whether this is in that loop's continue construct.
    innermost_loop: Option<(usize, bool)>,
    /// The header of the innermost switch within that loop.
    innermost_switch: Option<usize>,
    /// Whether this is in the continue construct of any loop.
    in_continue: bool,
    depth: u32,
}

/// What is known of a block. Constructs are positions in `Structure::constructs`.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// What its merge instruction names.
    merge: Option<usize>,
    continue_target: Option<usize>,
    is_merge: bool,
    is_continue_target: bool,
    /// The header of the switch of which it starts a case.
    case_of: Option<usize>,
    /// The innermost construct around it, and the same with the one that it heads counted too.
    outer: usize,
    inner: usize,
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
    constructs: Vec<Construct>,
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
        self.flow.graph.successors.restart(branches.count());
        for block in 0..branches.count() {
            let inst = body.merge(block);
            if inst.op() != Op::Nop {
                let merge = body.target(&inst, inst.word(1))?;
                let is_shared = std::mem::replace(&mut self.facts[merge].is_merge, true);
                ensure!(inst, !is_shared, "%{} is already the merge block of another header", inst.word(1));
                ensure!(inst, merge != block, "a header cannot be its own merge block");
                self.facts[block].merge = Some(merge);
                self.flow.graph.successors.push(merge);
            }
            if inst.op() == Op::LoopMerge {
                let target = body.target(&inst, inst.word(2))?;
                self.facts[block].continue_target = Some(target);
                self.facts[target].is_continue_target = true;
                self.flow.graph.successors.push(target);
            }
            branches[block].iter().for_each(|&target| self.flow.graph.successors.push(target));
            self.flow.graph.successors.end_list();
        }
        Ok(())
    }

    fn check_back_edges(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        for &target in branches[block].iter().filter(|&&to| self.flow.dominators.is_back_edge(block, to)) {
            let (header, label, end) = (&mut self.facts[target], body.label(target), body.end(block));
            ensure!(
                end,
                header.continue_target.is_some(),
                "this branches back to %{label}, which is not a loop header"
            );
            let other = header.back_edge.replace(block).filter(|&other| other != block);
            ensure!(end, other.is_none(), "the loop %{label} has more than one back edge");
        }
        Ok(())
    }

    fn check_header(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        let Facts { merge, continue_target, .. } = self.facts[block];
        let dominate = |target: usize, what: &str| {
            let dominates = self.flow.dominators.dominates(block, target);
            ensure!(body.merge(block), dominates, "the header does not dominate its {what} %{}", body.label(target));
            Ok(())
        };
        merge.map_or(Ok(()), |merge| dominate(merge, "merge block"))?;
        continue_target.map_or(Ok(()), |target| dominate(target, "continue target"))?;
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
        self.constructs.clear();
        self.constructs.push(Construct {
            kind: Kind::Function,
            header: 0,
            entry: 0,
            innermost_loop: None,
            innermost_switch: None,
            in_continue: false,
            depth: 0,
        });
        for &block in self.flow.dominators.order() {
            let dominator = self.flow.dominators.parent(block);
            let (above, facts) = (self.facts[dominator], self.facts[block]);
            let mut open = |kind, header, within: usize| {
                self.constructs.push(self.constructs[within].nest(kind, header, block));
                self.constructs.len() - 1
            };
            let outer = match block {
                0 => 0,
                _ if above.merge == Some(block) => above.outer,
                _ if above.continue_target == Some(block) => open(Kind::Continue, dominator, above.inner),
                _ if facts.case_of.is_some() => open(Kind::Case, dominator, above.inner),
                _ => above.inner,
            };
            let inner = match facts.merge {
                None => outer,
                Some(_) if facts.continue_target.is_some() => open(Kind::Loop, block, outer),
                Some(_) if body.end(block).op() == Op::Switch => open(Kind::Switch, block, outer),
                Some(_) => open(Kind::Selection, block, outer),
            };
            let limit = body.index.options.limits.control_flow_depth;
            ensure!(body.start(block), self.constructs[outer].depth <= limit, "control flow nests over {limit} deep");
            self.facts[block] = Facts { outer, inner, ..facts };
        }
        Ok(())
    }

    fn check_branches(&mut self, body: &Body<'_>, branches: &Lists, block: usize) -> Check {
        let (facts, targets, end) = (self.facts[block], &branches[block], body.end(block));
        let construct = self.constructs[facts.inner];
        // Together with `is_exit`, this makes the back-edge block post-dominate its continue target.
        ensure!(end, !targets.is_empty() || !construct.in_continue, "a continue construct must reach its back edge");
        let mut stays = 0;
        for &target in targets {
            let to = self.facts[target];
            if self.is_exit(&construct, block, target) || to.case_of == Some(block) {
                continue;
            }
            if construct.kind == Kind::Case && to.case_of == Some(construct.header) && target != construct.entry {
                self.fall_through(body, block, construct.entry, target)?;
                continue;
            }
            let (label, header) = (body.label(target), body.label(construct.header));
            let is_within = to.outer == facts.inner && !self.flow.dominators.is_back_edge(block, target);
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
        let merges = |header: usize| self.facts[header].merge == Some(target);
        let leaves_loop = |(header, in_continue): (usize, bool)| {
            let facts = &self.facts[header];
            if in_continue {
                facts.back_edge == Some(block) && (target == header || merges(header))
            } else {
                merges(header) || facts.continue_target == Some(target)
            }
        };
        construct.kind == Kind::Selection && merges(construct.header)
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
        let facts = &self.facts[block];
        if let Some(target) = facts.continue_target {
            let inst = body.merge(block);
            let Some(back_edge) = facts.back_edge else { fail!(inst, "the loop has no back edge") };
            let is_alone =
                || back_edge == block && branches[block].iter().all(|&to| to == block || Some(to) == facts.merge);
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
            let may_join = facts.is_merge || facts.is_continue_target || facts.continue_target.is_some();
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

impl Construct {
    /// The construct that starts at `entry`, directly within this one.
    fn nest(self, kind: Kind, header: usize, entry: usize) -> Self {
        let nested = Self { kind, header, entry, ..self };
        let depth = self.depth + 1;
        match kind {
            Kind::Function | Kind::Case => nested,
            Kind::Selection => Self { depth, ..nested },
            Kind::Switch => Self { depth, innermost_switch: Some(header), ..nested },
            Kind::Loop => Self { depth, innermost_loop: Some((header, false)), innermost_switch: None, ..nested },
            Kind::Continue => Self { innermost_loop: Some((header, true)), in_continue: true, ..nested },
        }
    }
}
