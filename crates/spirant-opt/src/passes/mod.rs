//! The passes. Each says whether it changed any code.
//!
//! All expect functions in the form that [`normalize`] gives, and leave them so.

mod allowance;
mod dead_code;
mod fold;
mod handles;
mod inline;
mod localize;
mod merge_blocks;
mod normalize;
mod promote;
mod prune;
mod select;
mod simplify;
mod specialize;
mod split;
mod strip;
mod unroll;

pub use allowance::Allowance;
pub use dead_code::{Preserved, remove_dead_code};
pub use inline::inline;
pub use localize::localize;
pub use merge_blocks::merge_blocks;
pub use normalize::{normalize, normalize_all};
pub use promote::promote;
pub use prune::prune;
pub use select::select;
pub use simplify::simplify;
pub use specialize::{SpecDefault, fold_spec_constants, freeze_spec_constants, set_spec_defaults};
pub use split::split;
pub use strip::{strip_debug, strip_non_semantic};
pub use unroll::unroll;
