//! Follows control through a function once, in the order of its text, for the rules that depend on paths.
//!
//! A tree says what each of its nodes does by adding steps to a [`Plan`]. The steps wait on a stack, so the depth of an
//! expression does not matter.

mod paths;
mod plan;
mod unset;

use spirant_source::{Extent, Name, Pos};

use self::paths::Paths;
use self::plan::Step;
pub use self::plan::{Exit, Plan};
use self::unset::Unset;
use crate::Linter;
use crate::problems::*;

/// A tree whose functions can be followed.
pub trait Code {
    /// A statement or an expression.
    type Node: Copy;

    /// Adds what a node does, in the order in which it happens.
    fn expand(&self, node: Self::Node, plan: &mut Plan<Self::Node>);

    /// The name of the variable with this number, and where it is declared.
    fn variable(&self, number: usize) -> (Name, Pos);
}

/// What the rules need to know of a function besides its body.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: Name,
    pub at: Extent,
    /// Its closing brace, if that is known.
    pub end: Pos,
    pub has_result: bool,
}

impl Linter<'_> {
    /// Looks for reads before writes, missing returns and statements without effect. No function may have a `goto`.
    pub fn follow<C: Code>(&mut self, code: &C, functions: impl IntoIterator<Item = (Signature, C::Node)>) {
        let mut plan = Plan::default();
        let mut paths = Paths::default();
        let mut unset = Unset::default();
        for (Signature { name, at, end, has_result }, body) in functions {
            paths.is_reachable = true;
            plan.node(body);
            while let Some(step) = plan.steps.pop() {
                match step {
                    Step::Node(node) => {
                        let first = plan.steps.len();
                        code.expand(node, &mut plan);
                        plan.steps[first..].reverse();
                    }
                    Step::Read(variable, at) => unset.read(variable, at, &paths),
                    Step::Write(variable) => unset.write(variable, &paths),
                    Step::Dropped { at, effects } if effects == plan.effects => _ = self.report(at, NoEffect),
                    Step::Dropped { .. } => {}
                    Step::Turn(turn) => paths.take(turn),
                }
            }
            if has_result
                && paths.is_reachable
                && let Some(diagnostic) = self.report(at, MissingReturn { name })
            {
                diagnostic.label(end, "the result is undefined here");
            }
        }
        for (variable, at) in unset.reads() {
            let (name, declared) = code.variable(variable);
            if let Some(diagnostic) = self.report(at, ReadBeforeSet { name }) {
                diagnostic.label(declared, "it has no value here");
            }
        }
    }
}
