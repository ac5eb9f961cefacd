//! The typed tree: what a front end builds and what lowering reads.
//!
//! A [`Tree`] owns every type, node, variable and function of one compilation, each behind a typed index, so
//! `tree[id]` reads any of them. A [`Shader`] names the ones that make up a stage. Conversions are explicit, constant
//! expressions are folded and precision is propagated, so that a walk over the tree needs no language rules.

mod built_in;
mod declarations;
mod describe;
mod effects;
mod features;
mod fold;
pub mod intrinsic;
mod layout;
mod layouts;
mod modes;
mod node;
mod qualifier;
mod shader;
mod spirv;
mod tree;
mod types;

pub use built_in::{BuiltIn, BuiltInSet};
pub use declarations::*;
pub use effects::{Effects, Reach, Writes};
pub use features::Features;
pub use intrinsic::{Intrinsic, IntrinsicId};
pub use layout::*;
pub use modes::*;
pub use node::*;
pub use qualifier::*;
pub use shader::*;
pub use spirant_numeric::{Scalar, Value};
pub use spirv::*;
pub use tree::Tree;
pub use types::*;
