//! The passes that optimize SPIR-V.
//!
//! `spirant_ir` holds a module, `analysis` works out facts about it, [`passes`] each make one kind of change, and
//! [`Step`] names what can be asked for. Every pass takes a valid module to a valid module, costs about as much as
//! one walk over it, and never recurses on its input.

mod analysis;
pub mod passes;
mod pipeline;

pub use passes::{Preserved, SpecDefault};
pub use pipeline::{Goal, Pass, Step, load};
