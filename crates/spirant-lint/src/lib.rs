//! Finds likely bugs in programs that compile.
//!
//! A false alarm is a fault, so each rule is silent where it cannot be sure. All take linear time, and none runs unless
//! a [`Lints`] asks for one.
//!
//! `flow` follows control through a function of any tree that is [`Code`]. `typed` has the rules for the tree of GLSL
//! and SkSL. `text` reads from the source what folding and preprocessing have taken out of a tree.

mod flow;
mod levels;
mod linter;
mod problems;
mod text;
mod typed;

pub use flow::{Code, Exit, Plan, Signature};
pub use levels::{Level, Lint, Lints};
pub use linter::Linter;

/// What provokes each message.
#[doc(hidden)]
pub const EXAMPLES: &[spirant_source::Examples] = problems::Finding::EXAMPLES;
