//! Where lowering is, how deep it has gone, and whether it has failed.
//!
//! Steps do not fail. One that meets a [`Problem`] records it and carries on with a stand-in, and the module is
//! thrown away at the end.

use std::ops::Range;

use spirant_source::{Pos, limits};
use spirant_spirv::Op;
use spirant_spirv::build::{Id, Limit, Word};

use crate::lowerer::Lowerer;
use crate::origin::Steps;
use crate::problem::Problem;

/// Each level of nesting in the source may be a few levels of the tree.
pub(crate) const DEEPEST: u32 = 4 * limits::NESTING;

pub(crate) struct Progress {
    /// Where the statement or declaration being lowered is.
    at: Pos,
    depth: u32,
    /// The first one.
    problem: Option<(Problem, Pos)>,
    steps: Option<Steps>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { at: Pos::NONE, depth: 0, problem: None, steps: None }
    }
}

impl Progress {
    /// Has each statement and declaration noted in `steps`.
    pub fn trace(&mut self, steps: Steps) {
        self.steps = Some(steps);
    }

    pub fn take_trace(&mut self) -> Option<Steps> {
        self.steps.take()
    }

    #[inline]
    pub fn has_failed(&self) -> bool {
        self.problem.is_some()
    }

    pub fn into_problem(self) -> Option<(Problem, Pos)> {
        self.problem
    }
}

impl Lowerer<'_> {
    /// Goes on to another statement or declaration. What the last one needed is reported at its place.
    #[inline]
    pub fn advance_to(&mut self, at: Pos) {
        if self.options.enforces_environment
            && let Some((first, feature)) = self.module.too_new()
        {
            self.progress.problem.get_or_insert_with(|| (Problem::TooNew(*first, feature.clone()), self.progress.at));
        }
        self.progress.at = at;
        if let Some(steps) = &mut self.progress.steps {
            steps.note(&mut self.module, at);
        }
    }

    /// Records a problem, and gives a value to carry on with.
    #[cold]
    pub fn fail(&mut self, problem: Problem) -> Id {
        self.progress.problem.get_or_insert((problem, self.progress.at));
        self.stand_in()
    }

    #[cold]
    pub fn stand_in(&mut self) -> Id {
        self.uint(0)
    }

    /// Runs a step that recurses, unless that has gone too deep or the module is lost anyway.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.progress.depth == DEEPEST || self.progress.problem.is_some() {
            self.too_deep();
            return None;
        }
        self.progress.depth += 1;
        let result = step(self);
        self.progress.depth -= 1;
        Some(result)
    }

    #[cold]
    fn too_deep(&mut self) {
        self.fail(Problem::TooDeep);
    }

    /// The numbers of the parts of a type, for an operation that must be written out for each. There are none if that
    /// would make the module too large.
    pub fn unrolled(&mut self, count: u32) -> Range<u32> {
        if self.module.bound().word().saturating_add(count) > Limit::IDS.most || self.progress.problem.is_some() {
            self.fail(Problem::TooLarge);
            return 0..0;
        }
        0..count
    }

    /// The same for all parts of a type, whose number must not depend on specialization.
    pub fn parts_of(&mut self, ty: Id) -> Range<u32> {
        if self.module.op_of(ty) == Op::TypeArray && self.module.is_specialization(self.module.operand_id(ty, 1)) {
            self.fail(Problem::SpecializedLength);
        }
        self.unrolled(self.module.part_count(ty))
    }
}
