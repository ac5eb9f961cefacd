//! Built-in functions as data.
//!
//! Each of the `rows` is a generic signature. Nothing is declared in advance: a call finds the rows of its name in a
//! constant table and binds `T` from its own arguments.

mod availability;
mod overload;
mod rows;
mod sampling;
mod signature;
mod synopsis;
mod table;

pub(crate) use availability::Site;
pub(crate) use overload::{Formal, Formals, Overload, Search};
use spirant_tree::{IntrinsicId, Tree};
pub(crate) use table::Row;

/// What the `-i` dump calls a built-in function that is given this many arguments.
pub(crate) fn call_label(tree: &Tree, intrinsic: IntrinsicId, argument_count: usize) -> &'static str {
    let row = Row::numbered(tree[intrinsic].row);
    match row.label() {
        rows::UNLABELLED if row.is_unary(argument_count) => "ERROR: Bad unary op\n",
        rows::UNLABELLED => "ERROR: Bad aggregation op\n",
        label => label,
    }
}
