//! The table of the passes.
//!
//! A pass is a function of the module and the [`Context`] that says whether it changed any code.

mod dead_code;
mod inline;
mod localize;
mod merge_blocks;
mod promote;
mod prune;
mod select;
mod simplify;
mod specialize;
mod split;
mod strip;
mod unroll;
mod vectorize;

pub use inline::{inline_functions, merge_returns};
pub use specialize::{SpecDefault, set_spec_defaults};
use spirant_ir::Module;

use crate::Goal;
use crate::context::Context;

/// When the whole pipeline runs a pass. Those of one kind run in the order of the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schedule {
    /// Once, before the rounds.
    First,
    EachRound,
    EachRoundForSpeed,
    /// Never.
    OnRequest,
}

/// A row is a variant of [`Pass`], its schedule and its function. A variant may hold the goal, and hand that on.
macro_rules! passes {
    (@type $goal:ident) => { Goal };
    ($($(#[$doc:meta])* $name:ident $(($goal:ident: Goal))?: $schedule:ident, $run:path;)*) => {
        /// One kind of change to a module.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Pass {
            $($(#[$doc])* $name $((passes!(@type $goal)))?,)*
        }

        impl Pass {
            /// Every pass, in the order of the table.
            #[doc(hidden)]
            pub fn all(goal: Goal) -> impl Iterator<Item = Self> + Clone {
                [$({ $(let $goal = goal;)? Self::$name $(($goal))? }),*].into_iter()
            }

            pub(crate) fn schedule(self) -> Schedule {
                match self {
                    $(Self::$name { .. } => Schedule::$schedule,)*
                }
            }

            pub(crate) fn run(self, module: &mut Module, context: &mut Context) -> bool {
                match self {
                    $(Self::$name $(($goal))? => $run(module, context $(, $goal)?),)*
                }
            }
        }
    };
}

passes! {
    /// Copies functions into their callers.
    Inline(goal: Goal): First, inline::inline;
    /// Makes local variables of the private ones that only an entry point uses.
    Localize: First, localize::localize;
    /// Splits local structures and arrays into their members.
    Split: EachRound, split::split;
    /// Turns local variables into values and phis.
    Promote: EachRound, promote::promote;
    /// Folds constants, simplifies expressions, and drops repeated computations, loads and stores.
    Simplify: EachRound, simplify::simplify;
    /// Drops branches that are never taken.
    Prune: EachRound, prune::prune;
    /// Drops code, functions and declarations that nothing needs.
    RemoveDeadCode: EachRound, dead_code::remove_dead_code;
    /// Joins blocks that always follow one another.
    MergeBlocks: EachRound, merge_blocks::merge_blocks;
    /// Turns small selections into `OpSelect`.
    Select: EachRound, select::select;
    /// Unrolls the loops that are marked for it, and small ones that keep a local array in memory.
    Unroll: EachRoundForSpeed, unroll::unroll;
    /// Joins like operations on scalars whose results make a vector. `Simplify` and `RemoveDeadCode` tidy after it.
    Vectorize: OnRequest, vectorize::vectorize;
    /// Makes specialization constants ordinary ones.
    FreezeSpecConstants: OnRequest, specialize::freeze_spec_constants;
    /// Works out the specialization constant expressions whose operands are ordinary constants.
    FoldSpecConstants: OnRequest, specialize::fold_spec_constants;
    /// Drops names, lines and source text.
    StripDebug: OnRequest, strip::strip_debug;
    /// Drops the instructions and decorations that do not affect what a module does.
    StripNonSemantic: OnRequest, strip::strip_non_semantic;
}
