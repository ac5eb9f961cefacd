//! Facts that passes work out about a function. Blocks are named by their positions in it.

mod dominators;
mod graph;
mod structure;
mod variables;

pub use dominators::Dominators;
pub use graph::{Cfg, Lists};
pub use structure::{Nesting, Structure};
pub use variables::{Usage, Variables};
