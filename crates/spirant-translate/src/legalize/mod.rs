//! Passes that several targets share. Each takes a valid module to a valid one that computes the same.

mod bytes;
mod code;
mod comparisons;
mod entry;
mod expand;
mod globals;
mod inserts;
mod join_samplers;
mod limits;
mod narrow;
mod parts;
mod pointers;
mod prologue;
mod relayout;
mod samplers;
mod signs;
mod specialization;

pub use bytes::{Address, Buffer, ByteAccess, access_by_bytes};
pub use code::{Code, Number, count_uses, rewrite_each, try_rewrite_each};
pub use comparisons::order_comparisons;
pub use entry::{Entry, isolate_entry_point};
pub use expand::{expand, expand_copies, expand_functions};
pub use globals::Reach;
pub use inserts::insert_through_variables;
pub use join_samplers::{Half, Joined, join_samplers};
pub use narrow::widen_integers;
pub use parts::part_of;
pub use pointers::{CanPass, resolve_pointers, restate_signature};
pub use prologue::{adjust_position, before_returns, initialize_in_entry_point};
pub use relayout::{Extent, Field, LayoutRules, Layouts, Restatement, relayout, relayout_with, restate};
pub use samplers::{ImageUse, ImageUses, Split, split_samplers};
pub use signs::{match_signs, needs_other_signs};
pub use specialization::{freeze_spec_constants, unfold_spec_constants};
