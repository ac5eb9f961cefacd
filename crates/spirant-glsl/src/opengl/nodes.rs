//! Makes the few sorts of node that a port adds to a tree which has been checked.

use spirant_source::{Name, Pos};
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

pub(crate) struct Nodes<'a> {
    pub tree: &'a mut Tree,
    pub at: Pos,
}

impl Nodes<'_> {
    fn value(&mut self, kind: NodeKind, ty: Type) -> NodeId {
        self.tree.add(kind, ty, Qualifier::TEMPORARY, self.at)
    }

    /// Another node like `node`, which shares its children. So those must have no effects.
    pub fn copy(&mut self, node: NodeId) -> NodeId {
        self.tree.nodes.push(self.tree[node])
    }

    /// Puts what `make` builds in the place of `node`. It is given the node that was there.
    pub fn wrap(&mut self, node: NodeId, make: impl FnOnce(&mut Self, NodeId) -> NodeId) {
        let inner = self.copy(node);
        let outer = make(self, inner);
        self.tree[node] = self.tree[outer];
    }

    /// A scalar or a vector.
    pub fn floats(&mut self, lanes: &[f64]) -> NodeId {
        let values = self.tree.add_values(lanes.iter().map(|&lane| Value::float(Scalar::F32, lane)));
        self.tree.add_constant(values, Type::vector(Scalar::F32, lanes.len() as u8), self.at)
    }

    pub fn lane(&mut self, vector: NodeId, lane: i32) -> NodeId {
        let base = self.copy(vector);
        let index = self.tree.add_scalar(Value::int(lane), self.at);
        let Node { ty, qualifier, .. } = self.tree[base];
        let ty = self.tree.element(ty).unwrap_or(ty);
        self.tree.add(NodeKind::Index { base, index }, ty, qualifier.temporary(), self.at)
    }

    pub fn negate(&mut self, operand: NodeId) -> NodeId {
        self.value(NodeKind::Unary(UnaryOp::Negate, operand), self.tree[operand].ty)
    }

    /// The result has the type of `left`.
    pub fn binary(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> NodeId {
        self.value(NodeKind::Binary(op, left, right), self.tree[left].ty)
    }

    pub fn assign(&mut self, target: NodeId, value: NodeId) -> NodeId {
        self.value(NodeKind::Assign(None, target, value), self.tree[target].ty)
    }

    pub fn comma(&mut self, first: NodeId, second: NodeId) -> NodeId {
        self.value(NodeKind::Comma(first, second), self.tree[second].ty)
    }

    pub fn construct(&mut self, ty: Type, parts: &[NodeId]) -> NodeId {
        let parts = self.tree.add_list(parts);
        self.value(NodeKind::Construct(parts), ty)
    }

    pub fn convert(&mut self, operand: NodeId, ty: Type) -> NodeId {
        self.value(NodeKind::Unary(UnaryOp::Convert, operand), ty)
    }

    pub fn intrinsic(&mut self, operation: Operation, arguments: &[NodeId], ty: Type) -> NodeId {
        let intrinsic = self.tree.intrinsics.push(Intrinsic { name: Name::EMPTY, operation, written: 0, row: 0 });
        let arguments = self.tree.add_list(arguments);
        self.value(NodeKind::Intrinsic { precision: Precision::None, intrinsic, arguments }, ty)
    }

    pub fn block(&mut self, statements: &[NodeId]) -> NodeId {
        let statements = self.tree.add_list(statements);
        self.tree.add_statement(NodeKind::Block { statements, scope: false }, self.at)
    }

    /// A use of a new variable.
    pub fn variable(&mut self, name: Name, ty: Type, storage: Storage) -> NodeId {
        let variable = self.tree.variables.push(Variable::new(name, ty, Qualifier::of(storage), Pos::NONE));
        self.tree.add_use(variable, self.at)
    }
}
