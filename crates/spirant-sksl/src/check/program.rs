//! The rules for a program as a whole.

use spirant_source::IndexVec;
use spirant_tree::FunctionId;

use super::Checker;
use crate::Kind;
use crate::limits;
use crate::problems::*;
use crate::report::Span;

/// The search for cycles and long chains of calls.
struct Search {
    /// The functions that are being called.
    path: Vec<FunctionId>,
    /// For a function that has been searched, how many calls deep it goes, itself included.
    heights: IndexVec<FunctionId, usize>,
}

impl Checker {
    pub fn finish(&mut self) -> Option<()> {
        let mut search = Search { path: Vec::new(), heights: IndexVec::filled(self.functions.len()) };
        for function in std::mem::take(&mut self.definitions) {
            self.search(function, &mut search)?;
        }
        let sizes = self.shader.modes.local_size;
        self.forbid(self.kind == Kind::Compute && sizes == [None; 3], Span::NONE, NoLocalSize)?;
        self.forbid(self.main.is_none_or(|main| self.tree[main].body.is_none()), Span::NONE, NoMain)
    }

    fn search(&mut self, function: FunctionId, search: &mut Search) -> Option<usize> {
        let (height, body) = (search.heights[function], self.functions[function].body);
        if height > 0 && search.path.len() + height <= limits::CALL_DEPTH {
            return Some(height);
        }
        let cycle = search.path.iter().position(|&caller| caller == function);
        search.path.push(function);
        if let Some(start) = cycle {
            return self.refuse(body, Recursion { chain: &self.chain(&search.path[start..]), function });
        }
        if search.path.len() > limits::CALL_DEPTH {
            return self.refuse(body, DeepCalls { chain: &self.chain(&search.path), most: limits::CALL_DEPTH });
        }
        let mut height = 1;
        for index in 0..self.functions[function].calls.len() {
            let (callee, span) = self.functions[function].calls[index];
            self.forbid(self.tree[callee].body.is_none(), span, UndefinedFunction { function: callee })?;
            height = height.max(self.search(callee, search)? + 1);
        }
        search.path.pop();
        search.heights[function] = height;
        Some(height)
    }

    fn chain(&self, path: &[FunctionId]) -> String {
        path.iter().flat_map(|&function| ["\n\t".to_owned(), self.signature(function)]).collect()
    }

    /// The functions that `entry` reaches, itself included.
    pub(super) fn reached(&self, entry: FunctionId) -> Vec<FunctionId> {
        let (mut reached, mut is_seen) = (vec![entry], IndexVec::<FunctionId, bool>::filled(self.functions.len()));
        let mut next = 0;
        while let Some(&function) = reached.get(next) {
            let callees = self.functions[function].calls.iter().map(|&(callee, _)| callee);
            reached.extend(callees.filter(|&callee| !std::mem::replace(&mut is_seen[callee], true)));
            next += 1;
        }
        reached
    }
}
