//! Whether evaluating an expression once more would change anything.

use hashbrown::HashSet;
use spirant_tree::intrinsic::Operation;
use spirant_tree::{Jump, NodeId, NodeKind, Storage, Tree, Type, UnaryOp};

/// Looks into the functions that are called. What those do to their own variables is no effect.
pub(super) fn has_effects(tree: &Tree, expression: NodeId) -> bool {
    use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    let (mut pending, mut seen) = (vec![expression], HashSet::new());
    let mut found = false;
    while let Some(root) = pending.pop() {
        tree.walk(root, |node| {
            found |= match tree[node].kind {
                NodeKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, target)
                | NodeKind::Assign(_, target, _) => root == expression || !is_local(tree, target),
                NodeKind::Intrinsic { intrinsic, arguments, .. } => {
                    tree[intrinsic].written != 0
                        || matches!(tree[intrinsic].operation, Operation::Atomic(_))
                        || tree[node].ty == Type::Void
                        || tree[arguments].iter().any(|&argument| matches!(tree[argument].ty, Type::Opaque(_)))
                }
                NodeKind::Call(function, _) => {
                    let callee = &tree[function];
                    pending.extend(callee.body.filter(|&body| seen.insert(body)));
                    let mut parameters = callee.parameters.iter().map(|&parameter| tree[parameter].qualifier.storage);
                    callee.body.is_none() || parameters.any(Storage::is_written_parameter)
                }
                NodeKind::Jump(jump, _) => !matches!(jump, Jump::Break | Jump::Continue | Jump::Return),
                _ => false,
            };
            !found
        });
    }
    found
}

fn is_local(tree: &Tree, target: NodeId) -> bool {
    let mut bases = tree.access_path(target).skip(1);
    let storage = tree.root_variable(target).map(|variable| tree[variable].qualifier.storage);
    matches!(storage, Some(Storage::Temporary | Storage::ParameterIn))
        && !bases.any(|base| tree[base].ty.is_reference())
}
