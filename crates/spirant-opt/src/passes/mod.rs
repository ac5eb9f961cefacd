//! The passes. A [`Step`](crate::Step) runs them, and each says whether it changed any code.
//!
//! All expect functions in the form that [`normalize_all`] gives, and leave them so.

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

pub(crate) use allowance::Allowance;
pub use dead_code::Preserved;
pub(crate) use dead_code::remove_dead_code;
pub(crate) use inline::inline;
pub(crate) use localize::localize;
pub(crate) use merge_blocks::merge_blocks;
use normalize::normalize;
pub use normalize::normalize_all;
pub(crate) use promote::promote;
pub(crate) use prune::prune;
pub(crate) use select::select;
pub(crate) use simplify::simplify;
pub use specialize::SpecDefault;
pub(crate) use specialize::{fold_spec_constants, freeze_spec_constants, set_spec_defaults};
pub(crate) use split::split;
pub(crate) use strip::{strip_debug, strip_non_semantic};
pub(crate) use unroll::unroll;
