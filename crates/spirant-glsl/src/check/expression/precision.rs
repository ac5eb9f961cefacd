//! Precision flows up from the operands that have one, and then down to those that have none (ESSL 3.20, 4.7.3).

use spirant_tree::*;

use crate::check::Checker;

impl Checker {
    /// Whether an operation with a result of this type takes its precision from its operands.
    #[inline(always)]
    pub fn has_precision(&self, ty: Type) -> bool {
        matches!(self.tree.component(ty), Some(Scalar::I32 | Scalar::U32 | Scalar::F32))
    }

    #[inline]
    pub fn precision_of(&self, node: NodeId) -> Precision {
        self.tree[node].qualifier.precision
    }

    /// Gives `precision` to `node` and the operands below it, down to those that have their own.
    #[inline(always)]
    pub fn propagate_precision(&mut self, node: NodeId, precision: Precision) {
        if precision != Precision::None && self.take_precision(node, precision) {
            self.fill_operands(node, precision);
        }
    }

    /// Gives `precision` to one node if it lacks and can have one, and tells whether its operands are to follow.
    #[inline(always)]
    fn take_precision(&mut self, id: NodeId, precision: Precision) -> bool {
        let Node { ty, qualifier, kind, .. } = self.tree[id];
        let takes_one = qualifier.precision == Precision::None
            && matches!(self.tree.component(ty), Some(Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F16));
        if takes_one {
            self.tree[id].qualifier.precision = precision;
        }
        takes_one && !matches!(kind, NodeKind::Constant { .. })
    }

    #[inline(never)]
    fn fill_operands(&mut self, root: NodeId, precision: Precision) {
        let mut next = Some(root);
        let mut pending = std::mem::take(&mut self.pending);
        while let Some(id) = next {
            let tree = &self.tree;
            let add = |child: NodeId| {
                if tree[child].qualifier.precision == Precision::None {
                    pending.push(child);
                }
            };
            match tree[id].kind {
                NodeKind::Select { accept, reject, .. } => [accept, reject].into_iter().for_each(add),
                _ => tree.for_each_child(id, add),
            }
            next = std::iter::from_fn(|| pending.pop()).find(|&child| self.take_precision(child, precision));
        }
        self.pending = pending;
    }

    /// A unary operation that is the argument of a constructor has at least the precision of its operand.
    #[inline(always)]
    pub(super) fn raise_to_operand_precision(&mut self, node: NodeId) {
        let operand = match self.tree[node].kind {
            NodeKind::Unary(_, operand) => operand,
            NodeKind::Intrinsic { arguments, .. } if arguments.len() == 1 => self.tree[arguments][0],
            _ => return,
        };
        if self.has_precision(self.tree[node].ty) {
            self.tree[node].qualifier.precision = self.precision_of(node).max(self.precision_of(operand));
        }
    }

    /// Gives an operation the highest precision among its operands, and those that have none the same.
    #[inline(always)]
    pub fn share_precision(&mut self, node: NodeId, operands: &[NodeId]) {
        if self.has_precision(self.tree[node].ty) {
            let highest = operands.iter().map(|&operand| self.precision_of(operand)).max().unwrap_or_default();
            self.tree[node].qualifier.precision = highest;
            operands.iter().for_each(|&operand| self.propagate_precision(operand, highest));
        }
    }
}
