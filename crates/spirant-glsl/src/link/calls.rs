//! The call graph of a stage: recursion, missing bodies and uncalled functions.

use std::ops::Range;

use spirant_source::{IndexVec, Name};
use spirant_tree::{FunctionId, Shader, Tree};

use super::{Linker, Subject, problems::*};
use crate::Api;

#[derive(Clone, Copy)]
struct Call {
    caller: FunctionId,
    callee: FunctionId,
}

/// Calls between functions, each named by its definition in the stage if it has one.
struct CallGraph {
    /// Without repeats, and the last in the source first, which is the order of the classic messages.
    calls: Vec<Call>,
    /// Indices into `calls`, grouped by caller.
    by_caller: Vec<u32>,
    groups: IndexVec<FunctionId, Range<u32>>,
}

/// The functions that a shader defines, by their symbols. Of two with one symbol the first counts.
pub(super) struct Definitions(IndexVec<Name, Option<FunctionId>>);

impl Definitions {
    pub fn of(tree: &Tree, shader: &Shader) -> Self {
        let mut by_symbol = IndexVec::<Name, Option<FunctionId>>::default();
        for function in shader.definitions(tree) {
            by_symbol.entry(tree[function].symbol).get_or_insert(function);
        }
        Self(by_symbol)
    }

    /// The definition that a call of `function` runs.
    pub fn find(&self, tree: &Tree, function: FunctionId) -> Option<FunctionId> {
        self.0.get(tree[function].symbol).copied().flatten()
    }
}

impl CallGraph {
    fn new(tree: &Tree, shader: &Shader, definitions: &Definitions) -> Self {
        let resolve = |function| definitions.find(tree, function).unwrap_or(function);
        let mut last_caller = IndexVec::<FunctionId, Option<FunctionId>>::filled(tree.functions.len());
        let mut calls = Vec::with_capacity(shader.calls.len());
        for &(caller, callee) in &shader.calls {
            let Some(caller) = caller.or(shader.entry_point).map(resolve) else { continue };
            let callee = resolve(callee);
            if tree[callee].instruction.is_none() && last_caller[callee].replace(caller) != Some(caller) {
                calls.push(Call { caller, callee });
            }
        }
        calls.reverse();
        let mut by_caller: Vec<u32> = (0..calls.len() as u32).collect();
        by_caller.sort_by_key(|&call| calls[call as usize].caller);
        let mut groups = IndexVec::<FunctionId, Range<u32>>::filled(tree.functions.len());
        for (position, &call) in (0..).zip(&by_caller) {
            let group = &mut groups[calls[call as usize].caller];
            *group = if group.end == 0 { position } else { group.start }..position + 1;
        }
        Self { calls, by_caller, groups }
    }

    /// The calls that close a cycle, found by a depth-first search over calls.
    fn back_edges(&self) -> Vec<Call> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Fresh,
            OnPath,
            Settled,
        }
        let mut states = vec![State::Fresh; self.calls.len()];
        let mut unsettled = self.groups.clone();
        let (mut found, mut path) = (Vec::new(), Vec::new());
        for root in 0..self.calls.len() {
            if states[root] == State::Fresh {
                states[root] = State::OnPath;
                path.push(root);
            }
            while let Some(&top) = path.last() {
                let group = &mut unsettled[self.calls[top].callee];
                if group.start == group.end {
                    states[top] = State::Settled;
                    path.pop();
                    continue;
                }
                let next = self.by_caller[group.start as usize] as usize;
                match states[next] {
                    State::Fresh => {
                        states[next] = State::OnPath;
                        path.push(next);
                    }
                    State::OnPath => {
                        found.push(self.calls[next]);
                        group.start += 1;
                    }
                    State::Settled => group.start += 1,
                }
            }
        }
        found
    }

    fn reachable_from(&self, entry_point: Option<FunctionId>) -> IndexVec<FunctionId, bool> {
        let mut reached = IndexVec::filled(self.groups.len());
        let mut pending = Vec::from_iter(entry_point);
        while let Some(function) = pending.pop() {
            if !std::mem::replace(&mut reached[function], true) {
                let calls = self.groups[function].clone().map(|position| self.by_caller[position as usize]);
                pending.extend(calls.map(|call| self.calls[call as usize].callee));
            }
        }
        reached
    }
}

impl Linker<'_> {
    /// Reports faulty calls, and says which functions the entry point reaches.
    pub(super) fn check_calls(&mut self, shader: &Shader) -> IndexVec<FunctionId, bool> {
        let subject = Subject::Stage(shader.stage);
        let definitions = Definitions::of(self.tree, shader);
        let graph = CallGraph::new(self.tree, shader, &definitions);
        for Call { caller, callee } in graph.back_edges() {
            let (caller, callee) = (&self.tree[caller], &self.tree[callee]);
            let problem = Recursion {
                caller_symbol: caller.symbol,
                callee_symbol: callee.symbol,
                caller: caller.name,
                callee: callee.name,
            };
            self.report(subject, caller.name_at, problem);
        }
        let reached = graph.reachable_from(shader.entry_point);
        let all_are_lowered = self.options.keep_uncalled && self.options.api != Api::None;
        for &Call { caller, callee } in &graph.calls {
            let is_needed = reached[caller] || all_are_lowered && !self.has_failed();
            if definitions.find(self.tree, callee).is_none() && is_needed {
                let callee = &self.tree[callee];
                let problem = NoBody { name: callee.name, symbol: callee.symbol, caller: self.tree[caller].name };
                self.report(subject, callee.name_at, problem);
            }
        }
        reached
    }
}
