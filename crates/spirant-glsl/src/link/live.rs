//! The code that the entry point can run, as glslang judges it: constant conditions are the only ones it sees through.

use spirant_source::IndexVec;
use spirant_tree::{FunctionId, Jump, List, NodeId, NodeKind, Shader, Tree, VariableId};

/// Visits the live nodes of a linked stage, a function at a time. The initializer of a global is live if the global is.
pub fn walk_live(tree: &Tree, shader: &Shader, mut visit: impl FnMut(NodeId)) {
    let mut initializers = IndexVec::<VariableId, Option<NodeId>>::filled(tree.variables.len());
    for &global in shader.globals.iter().rev() {
        if let NodeKind::Block { statements, .. } = tree[global].kind
            && let [only] = tree[statements]
            && let NodeKind::Assign(_, target, _) = tree[only].kind
            && let Some(variable) = tree[target].variable()
        {
            initializers[variable] = Some(global);
        }
    }
    let mut entered = IndexVec::<FunctionId, bool>::filled(tree.functions.len());
    let mut roots = Vec::from_iter(shader.entry_point.and_then(|function| tree[function].body));
    let mut pending = Vec::new();
    while let Some(node) = pending.pop().or_else(|| roots.pop()) {
        visit(node);
        match tree[node].kind {
            NodeKind::Variable(variable) => roots.extend(initializers[variable].take()),
            NodeKind::Call(callee, _) | NodeKind::Function(callee) if !entered[callee] => {
                entered[callee] = true;
                roots.extend(tree[callee].body);
            }
            _ => {}
        }
        let first = pending.len();
        push_live_children(tree, node, &mut pending);
        pending[first..].reverse();
    }
}

#[inline]
fn push_live_children(tree: &Tree, node: NodeId, pending: &mut Vec<NodeId>) {
    let holds = |condition| tree.scalar_constant(condition).is_some_and(|value| value.as_bool());
    match tree[node].kind {
        NodeKind::If { condition, accept, reject, .. } if tree[condition].is_folded() => {
            pending.extend(if holds(condition) { accept } else { reject });
        }
        NodeKind::Select { condition, accept, reject } if tree[condition].is_folded() => {
            pending.push(if holds(condition) { accept } else { reject });
        }
        NodeKind::Switch { selector, body, .. } if tree[selector].is_folded() => {
            pending.extend(selected_cases(tree, selector, &tree[statements_of(tree, body)]));
        }
        _ => tree.for_each_child(node, |child| pending.push(child)),
    }
}

fn statements_of(tree: &Tree, node: NodeId) -> List {
    if let NodeKind::Block { statements, .. } = tree[node].kind { statements } else { List::EMPTY }
}

/// The part of a switch that a constant selector runs: from its label to the first `break`.
fn selected_cases<'a>(tree: &Tree, selector: NodeId, body: &'a [NodeId]) -> &'a [NodeId] {
    let number = |node| tree.scalar_constant(node).map(|value| value.as_u64() as u32);
    let label = |wanted| {
        body.iter()
            .position(|&node| matches!(tree[node].kind, NodeKind::Case(value) if value.and_then(number) == wanted))
    };
    let rest = &body[label(number(selector)).or_else(|| label(None)).unwrap_or(body.len())..];
    let is_break = |&node: &NodeId| matches!(tree[node].kind, NodeKind::Jump(Jump::Break, _));
    let last = rest.iter().position(|&node| tree[statements_of(tree, node)].iter().any(is_break));
    last.map_or(rest, |last| &rest[..=last])
}

/// Which variables the live code of a stage names.
pub(super) fn live_variables(tree: &Tree, shader: &Shader) -> IndexVec<VariableId, bool> {
    let mut live = IndexVec::filled(tree.variables.len());
    walk_live(tree, shader, |node| {
        if let Some(variable) = tree[node].variable() {
            live[variable] = true;
        }
    });
    live
}
