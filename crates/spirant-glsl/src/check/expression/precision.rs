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
        if precision != Precision::None && self.precision_of(node) == Precision::None {
            self.fill_precision(node, precision);
        }
    }

    fn fill_precision(&mut self, root: NodeId, precision: Precision) {
        let mut next = Some(root);
        while let Some(id) = next {
            let takes_one = matches!(
                self.tree.component(self.tree[id].ty),
                Some(Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F16)
            );
            let node = &mut self.tree[id];
            if node.qualifier.precision == Precision::None && takes_one {
                node.qualifier.precision = precision;
                match node.kind {
                    NodeKind::Constant { .. } => {}
                    NodeKind::Select { accept, reject, .. } => self.pending.extend([accept, reject]),
                    _ => self.tree.for_each_child(id, |child| self.pending.push(child)),
                }
            }
            next = self.pending.pop();
        }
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
