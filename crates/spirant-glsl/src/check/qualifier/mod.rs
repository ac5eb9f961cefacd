//! Qualifiers: which exist, how they combine, and what they may be put on.

mod claims;
mod defaults;
mod interface;
mod layout_names;
mod layout_rules;
mod layout_values;
mod merge;
mod modes;
mod precision;
mod words;

pub use claims::Claims;
pub use defaults::DefaultLayouts;
pub use layout_rules::has_memory_layout;
pub use precision::Precisions;
use spirant_source::Pos;
use spirant_tree::*;
pub use words::QualifierWord;

use super::Checker;

/// The qualifiers that a declaration starts with.
///
/// `in`, `out` and `inout` have a parameter's storage until it is known that they do not qualify one.
#[derive(Clone, Debug)]
pub struct Qualifiers {
    pub at: Pos,
    pub qualifier: Qualifier,
    /// The layout qualifiers that are about the whole stage.
    pub modes: Option<Box<Modes>>,
}

impl Qualifiers {
    pub fn new(at: Pos, qualifier: Qualifier) -> Self {
        Self { at, qualifier, modes: None }
    }

    fn modes(&mut self) -> &mut Modes {
        self.modes.get_or_insert_default()
    }
}

impl Checker {
    pub fn edit_layout(&mut self, qualifier: &mut Qualifier, edit: impl FnOnce(&mut Layout)) {
        qualifier.layout = self.tree.edited_layout(qualifier.layout, edit);
    }
}
