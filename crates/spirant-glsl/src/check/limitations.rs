//! The minimal loops and indexing of ESSL 1.00, appendix A, which resource limits can hold a shader to.

use hashbrown::HashSet;
use spirant_source::Pos;
use spirant_tree::*;

use super::Checker;
use crate::Limit;
use crate::check::problems::*;

#[derive(Default)]
pub struct Limitations {
    loop_indices: HashSet<VariableId>,
    /// They are checked at the end, as a variable is known to be a loop's index only after that loop's body.
    restricted_indices: Vec<NodeId>,
}

impl Checker {
    #[inline]
    fn lacks(&self, feature: Limit) -> bool {
        self.context.options.resources[feature] == 0
    }

    /// Checks a `for` loop whose first statement is `start`.
    pub fn check_for_limitations(&mut self, at: Pos, start: Option<NodeId>, parts: &Loop) {
        if !self.lacks(Limit::NonInductiveForLoops) {
            return;
        }
        let Some((target, value)) = start.and_then(|start| self.only_initialization(start)) else {
            self.report(at, LoopStart);
            return;
        };
        if !matches!(self.tree[target].ty, Type::INT | Type::FLOAT) {
            self.report(at, LoopIndexType);
            return;
        }
        let Some(index) = self.tree[target].variable().filter(|_| self.tree[value].is_folded()) else {
            self.report(at, LoopStart);
            return;
        };
        self.limitations.loop_indices.insert(index);
        if !parts.condition.is_some_and(|condition| compares(&self.tree, condition, index)) {
            self.report(at, LoopCondition);
        } else if !parts.step.is_some_and(|step| steps(&self.tree, step, index)) {
            self.report(at, LoopStep);
        } else if let Some(at) =
            parts.body.and_then(|body| self.last_where(body, |node| writes(&self.tree, node, index)))
        {
            self.report(at, LoopIndexWritten);
        }
    }

    /// The target and the value of a declaration that initializes one variable.
    fn only_initialization(&self, declaration: NodeId) -> Option<(NodeId, NodeId)> {
        let NodeKind::Block { statements, .. } = self.tree[declaration].kind else { return None };
        let &[only] = &self.tree[statements] else { return None };
        if let NodeKind::Assign(None, target, value) = self.tree[only].kind { Some((target, value)) } else { None }
    }

    fn last_where(&self, root: NodeId, test: impl Fn(NodeId) -> bool) -> Option<Pos> {
        let mut last = None;
        self.tree.walk(root, |node| {
            last = test(node).then_some(self.tree[node].at).or(last);
            true
        });
        last
    }

    /// Notes `base[index]` if the limits allow such a base only constants and loop indices.
    #[inline]
    pub fn check_index_limitations(&mut self, base: NodeId, index: NodeId) {
        if !self.tree[index].is_folded() && self.has_restricted_indices(base) {
            self.limitations.restricted_indices.push(index);
        }
    }

    fn has_restricted_indices(&self, base: NodeId) -> bool {
        let Node { ty, qualifier, .. } = self.tree[base];
        let (storage, is_vertex) = (qualifier.storage, self.stage() == Stage::Vertex);
        let is_variable = !storage.is_uniform_or_buffer() && !storage.is_varying() && !qualifier.is_constant();
        self.lacks(Limit::GeneralSamplerIndexing) && self.tree.texture_of(ty).is_some()
            || self.lacks(Limit::GeneralUniformIndexing) && storage.is_uniform_or_buffer() && !is_vertex
            || self.lacks(Limit::GeneralAttributeMatrixVectorIndexing)
                && storage == Storage::In
                && is_vertex
                && !ty.is_array()
            || self.lacks(Limit::GeneralConstantMatrixVectorIndexing) && self.tree[base].is_folded()
            || self.lacks(Limit::GeneralVariableIndexing) && is_variable
            || self.lacks(Limit::GeneralVaryingIndexing) && storage.is_varying()
    }

    pub fn check_restricted_indices(&mut self) {
        for index in std::mem::take(&mut self.limitations.restricted_indices) {
            let is_general = |node: NodeId| match self.tree[node].kind {
                NodeKind::Variable(variable) => !self.limitations.loop_indices.contains(&variable),
                kind => matches!(kind, NodeKind::Call(..)),
            };
            if let Some(at) = self.last_where(index, is_general) {
                self.context.sink.muted = false;
                self.report(at, GeneralIndex);
            }
        }
    }
}

fn compares(tree: &Tree, condition: NodeId, index: VariableId) -> bool {
    use BinaryOp::*;
    matches!(tree[condition].kind, NodeKind::Binary(Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual, left, right)
        if tree[left].variable() == Some(index) && tree[right].is_folded())
}

fn steps(tree: &Tree, step: NodeId, index: VariableId) -> bool {
    let is_regular = match tree[step].kind {
        NodeKind::Assign(op, _, amount) => {
            matches!(op, Some(BinaryOp::Add | BinaryOp::Subtract)) && tree[amount].is_folded()
        }
        kind => matches!(kind, NodeKind::Unary(..)),
    };
    is_regular && writes(tree, step, index)
}

fn writes(tree: &Tree, node: NodeId, index: VariableId) -> bool {
    use UnaryOp::*;
    let is_index = |node: NodeId| tree[node].variable() == Some(index);
    match tree[node].kind {
        NodeKind::Assign(_, target, _)
        | NodeKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, target) => is_index(target),
        NodeKind::Call(function, arguments) => {
            (tree[arguments].iter().zip(&tree[function].parameters)).any(|(&argument, &parameter)| {
                is_index(argument) && tree[parameter].qualifier.storage.is_written_parameter()
            })
        }
        _ => false,
    }
}
