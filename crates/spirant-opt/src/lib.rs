//! The passes that optimize a [`spirant_ir::Module`].
//!
//! Each [`Pass`] makes one kind of change, and a [`Step`] names what can be asked for. Every pass takes a valid module
//! in normal form to another, costs about as much as one walk over it, and never recurses on its input.
//!
//! The table of the passes is in `passes/mod.rs`. The modules beside that folder are what several passes share.

mod allowance;
mod context;
mod fold;
mod handles;
mod passes;
mod pipeline;
mod transform;
mod variables;

pub use context::Preserved;
pub use fold::{fold, operation as fold_operation};
pub use passes::{Pass, SpecDefault, inline_functions, merge_returns};
pub use pipeline::{Goal, Step, StepError};
pub use transform::Transform;
