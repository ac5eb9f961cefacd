//! Places that the tree names later than the source does, or twice. An argument and the target of an assignment are
//! each evaluated once, where they stand (GLSL 4.60, 5.8 and 6.1.1).

use smallvec::SmallVec;
use spirant_source::Pos;
use spirant_tree::*;

use crate::check::Checker;

impl Checker {
    /// Moves into temporaries those indices and references of `place` that `writes` bear on.
    /// Returns the assignments to them, last first.
    pub fn pin_path(&mut self, place: NodeId, writes: &Writes) -> SmallVec<[NodeId; 2]> {
        let mut assignments = SmallVec::new();
        let mut part = place;
        while let Some(base) = self.tree[part].kind.access_base() {
            let is_dereferenced = self.tree[base].ty.is_reference();
            let operand = match self.tree[part].kind {
                NodeKind::Index { index, .. } => Some(index),
                _ => is_dereferenced.then_some(base),
            };
            if let Some(operand) = operand.filter(|&operand| self.depends_on_order(operand, writes)) {
                let Node { ty, qualifier, at, .. } = self.tree[operand];
                let kept = Qualifier { flags: qualifier.flags & Flags::NON_UNIFORM, ..qualifier.temporary() };
                let [written, read] = self.temporary("tempPath", ty, kept, at);
                assignments.extend(self.add_assignment(at, None, written, operand));
                if let NodeKind::Index { index: slot, .. } | NodeKind::Member { base: slot, .. } =
                    &mut self.tree[part].kind
                {
                    *slot = read;
                }
            }
            if is_dereferenced {
                break;
            }
            part = base;
        }
        assignments
    }

    /// `pins..., node`.
    pub fn after_pins(&mut self, pins: &[NodeId], node: NodeId) -> NodeId {
        let Node { ty, qualifier, at, .. } = self.tree[node];
        pins.iter().fold(node, |rest, &pin| self.tree.add(NodeKind::Comma(pin, rest), ty, qualifier, at))
    }

    /// Whether it matters if `operand` is evaluated before or after some writes.
    fn depends_on_order(&self, operand: NodeId, writes: &Writes) -> bool {
        let mut depends = false;
        self.tree.walk(operand, |node| {
            depends |= matches!(self.tree[node].kind, NodeKind::Call(..)) || writes.may_change(&self.tree, node);
            !depends
        });
        depends
    }

    /// Two uses of a new variable.
    pub fn temporary(&mut self, name: &str, ty: Type, qualifier: Qualifier, at: Pos) -> [NodeId; 2] {
        let name = self.context.names.intern(name);
        let variable = self.tree.variables.push(Variable::new(name, ty, qualifier, Pos::NONE));
        [(); 2].map(|()| self.tree.add_use(variable, at))
    }
}
