//! Where lowering is, how deep it has gone, and whether it has failed.
//!
//! Steps do not fail. One that meets a [`Problem`] records it and carries on with a stand-in, and the module is
//! thrown away at the end.

use std::ops::Range;

use spirant_source::{Diagnostic, Message, Pos, limits};
use spirant_spirv::build::{Id, Limit, Word};
use spirant_spirv::{Op, Version};

use crate::lowerer::Lowerer;
use crate::origin::Steps;
use crate::problem::Problem;

/// Each level of nesting in the source may be a few levels of the tree.
const DEEPEST: u32 = 4 * limits::NESTING;

pub(crate) struct Progress {
    /// Where the statement or declaration being lowered is.
    at: Pos,
    depth: u32,
    /// The first one.
    problem: Option<Box<Diagnostic>>,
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

    pub fn into_problem(self) -> Option<Box<Diagnostic>> {
        self.problem
    }
}

impl Lowerer<'_> {
    /// Goes on to another statement or declaration. What the last one needed is reported at its place.
    #[inline]
    pub fn advance_to(&mut self, at: Pos) {
        if self.options.enforces_environment && self.module.too_new().is_some() {
            self.report_too_new();
        }
        self.progress.at = at;
        if let Some(steps) = &mut self.progress.steps {
            steps.note(&mut self.module, at);
        }
    }

    #[cold]
    fn report_too_new(&mut self) {
        let Some((first, feature)) = self.module.too_new().cloned() else { return };
        let vulkan = [Version::V1_0, Version::V1_3, Version::V1_5].partition_point(|&newest| newest < first);
        self.record(Problem::TooNew { feature: &feature, first: &first, vulkan });
    }

    fn record(&mut self, problem: Problem) {
        self.progress.problem.get_or_insert_with(|| Box::new(problem.describe(self.progress.at.into(), self.names)));
    }

    /// Records a problem, and gives a value to carry on with.
    #[cold]
    pub fn fail(&mut self, problem: Problem) -> Id {
        self.record(problem);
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
        self.fail(Problem::TooDeep { most: DEEPEST });
    }

    /// The numbers of the parts of a type, for an operation that must be written out for each. There are none if that
    /// would make the module too large.
    pub fn unrolled(&mut self, count: u32) -> Range<u32> {
        if self.module.bound().word().saturating_add(count) > Limit::IDS.most || self.progress.problem.is_some() {
            self.fail(Problem::TooLarge { most: Limit::IDS.most });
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
