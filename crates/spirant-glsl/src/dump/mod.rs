//! The text that `glslang -i` prints for a unit or a linked stage.

mod header;
mod labels;
mod nodes;
mod numbers;

use spirant_source::{Names, Sources};
use spirant_tree::Tree;

use crate::Unit;

/// Appends the settings of a unit and then its tree.
pub fn dump(tree: &Tree, names: &Names, sources: &Sources, unit: &Unit, text: &mut String) {
    header::push_header(unit, text);
    nodes::Printer::new(tree, names, sources, unit, text).print();
}
