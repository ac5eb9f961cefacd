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

use std::borrow::Cow;

use spirant_source::Names;
use spirant_tree::{IntrinsicId, NodeId, Tree};

pub(crate) use self::availability::Site;
pub(crate) use self::overload::{Formal, Formals, Overload, Search};
pub(crate) use self::table::Row;
use crate::{Profile, Unit, spelling};

/// What the `-i` dump calls a call of a built-in function.
pub(crate) fn call_label(
    tree: &Tree,
    names: &Names,
    unit: &Unit,
    intrinsic: IntrinsicId,
    arguments: &[NodeId],
) -> Cow<'static, str> {
    let row = Row::numbered(tree[intrinsic].row);
    // Where a lookup has outlived the fixed-function pipeline, it is shown as a call of the shader's own would be.
    let has_outlived = unit.profile == Profile::Core
        || unit.profile == Profile::Es && unit.version >= 300 && !row.name().starts_with("shadow");
    if has_outlived && row.is_legacy_lookup() {
        let mut label = format!("Function Call: {}(", row.name());
        arguments.iter().for_each(|&argument| spelling::mangle(tree, names, tree[argument].ty, &mut label));
        return label.into();
    }
    Cow::Borrowed(match row.label() {
        rows::UNLABELLED if row.is_unary(arguments.len()) => "ERROR: Bad unary op\n",
        rows::UNLABELLED => "ERROR: Bad aggregation op\n",
        label => label,
    })
}
