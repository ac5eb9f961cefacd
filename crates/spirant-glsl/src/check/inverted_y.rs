//! Turns the picture upside down, by negating the `y` of what is assigned to `gl_Position`.

use spirant_source::Pos;
use spirant_tree::*;

use super::Checker;

impl Checker {
    /// What a statement that is only an expression becomes. As in glslang, only `gl_Position = value;` changes.
    pub fn expression_statement(&mut self, expression: NodeId) -> NodeId {
        let Node { kind, ty, at, .. } = self.tree[expression];
        let NodeKind::Assign(None, target, value) = kind else { return expression };
        if !self.context.options.inverts_y || !self.is_position(target) {
            return expression;
        }
        let name = self.context.names.intern("");
        let copy = self.tree.variables.push(Variable::new(name, ty, Qualifier::TEMPORARY, Pos::NONE));
        let [stored, written, read, result] = [(); 4].map(|()| self.tree.add_use(copy, at));
        let [written, read] = [written, read].map(|vector| {
            let index = self.tree.add_scalar(Value::int(1), at);
            self.index(at, vector, index)
        });
        let negated = self.unary(at, "-", UnaryOp::Negate, read);
        let steps = [(stored, value), (written, negated), (target, result)].map(|(target, value)| {
            self.tree.add(NodeKind::Assign(None, target, value), self.tree[target].ty, Qualifier::TEMPORARY, at)
        });
        self.block_of(at, &steps, false).unwrap_or(expression)
    }

    fn is_position(&self, node: NodeId) -> bool {
        let whole = match self.tree[node].kind {
            NodeKind::Member { base, .. } => base,
            _ => node,
        };
        self.tree[node].qualifier.built_in == Some(BuiltIn::Position) && self.tree[whole].variable().is_some()
    }
}
