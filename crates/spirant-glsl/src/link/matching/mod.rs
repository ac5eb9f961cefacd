//! What stages must agree on where they meet in SPIR-V: at locations and bindings, whatever the names.

mod resources;
mod varyings;

use spirant_tree::{Tree, Type};

use super::stages::hand_overs;
use super::{Linker, Unit};
use crate::Api;

impl Linker<'_> {
    pub(super) fn match_stages(&mut self, stages: &[Unit]) {
        for [first, second] in hand_overs(stages) {
            self.match_varyings(first, second);
        }
        // OpenGL counts each kind of resource apart, and has matched them by name.
        if self.options.api == Api::Vulkan {
            self.match_resources(stages);
        }
    }
}

/// Whether two types are the same but for their names.
fn are_equivalent(tree: &Tree, first: Type, second: Type) -> bool {
    match (first, second) {
        (Type::Array(first), Type::Array(second)) => {
            let (first, second) = (&tree[first], &tree[second]);
            first.length.value == second.length.value && are_equivalent(tree, first.element, second.element)
        }
        (Type::Struct(first), Type::Struct(second)) => {
            let (first, second) = (&tree[first].members, &tree[second].members);
            first.len() == second.len() && first.iter().zip(second).all(|(a, b)| are_equivalent(tree, a.ty, b.ty))
        }
        (Type::Reference(_), Type::Reference(_)) => true,
        _ => tree.same_type(first, second),
    }
}
