//! Facts that passes work out about a function. Blocks are named by their positions in it.

mod frontiers;
mod graph;
mod structure;
mod variables;

pub use frontiers::frontiers;
pub use graph::Cfg;
pub use spirant_spirv::graph::{Dominators, Lists};
pub use structure::Structure;
pub use variables::{Usage, Variables};
