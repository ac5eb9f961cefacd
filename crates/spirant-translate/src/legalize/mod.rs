//! Passes that several targets share. Unless it says otherwise, each takes a valid module to a valid one that computes
//! the same. Those that `spirv-opt` offers too are in `spirant-transform`, as are the means of writing one.

mod bitcasts;
mod bytes;
mod comparisons;
mod counters;
mod entry;
mod expand;
mod image_uses;
mod inserts;
mod join_samplers;
mod limits;
mod long_integers;
mod narrow;
mod pointers;
mod prologue;
mod relayout;
mod signs;
mod specialization;
mod tables;

pub use bitcasts::regroup_bits;
pub use bytes::{Address, Buffer, ByteAccess, access_by_bytes};
pub use comparisons::order_comparisons;
pub use counters::prove_counters_in_range;
pub use entry::{Entry, isolate_entry_point};
pub use expand::{expand, expand_copies, expand_functions};
pub use image_uses::{ImageUse, ImageUses};
pub use inserts::insert_through_variables;
pub use join_samplers::{Half, Joined, join_samplers};
pub use long_integers::split_long_integers;
pub use narrow::widen_integers;
pub use pointers::{CanPass, resolve_pointers};
pub use prologue::{adjust_position, before_returns, initialize_in_entry_point};
pub use relayout::{Extent, Field, LayoutRules, Layouts, Restatement, relayout, relayout_with, restate};
pub use signs::{match_signs, needs_other_signs};
pub use specialization::{freeze_spec_constants, open_spec_expressions, unfold_spec_constants};
pub use spirant_transform::resources::{Split, split_samplers};
pub use spirant_transform::rewrite::{
    Code, Number, Reach, count_uses, outline, part_of, restate_signature, rewrite_each, rewrite_ops, try_rewrite_each,
    try_rewrite_ops,
};
pub use tables::{read_tables_in_place, table_in};
