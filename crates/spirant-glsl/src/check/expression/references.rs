//! Arithmetic on buffer references, which becomes arithmetic on 64-bit addresses (`GL_EXT_buffer_reference2`).

use smallvec::SmallVec;
use spirant_source::Pos;
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;

impl Checker {
    /// `reference + n`, `n + reference`, `reference - n` and `reference - reference`.
    pub(super) fn reference_arithmetic(
        &mut self,
        at: Pos,
        op: BinaryOp,
        left: NodeId,
        right: NodeId,
    ) -> Option<NodeId> {
        match (op, self.tree[left].ty, self.tree[right].ty) {
            (BinaryOp::Subtract, Type::Reference(block), Type::Reference(_)) => {
                let stride = self.stride(at, block, Scalar::I64)?;
                let [left, right] = [left, right].map(|reference| self.address(at, reference));
                let (left, right) = (self.convert(left, Scalar::I64)?, self.convert(right, Scalar::I64)?);
                let bytes = self.add_binary(at, op, left, right)?;
                self.add_binary(at, BinaryOp::Divide, bytes, stride)
            }
            (BinaryOp::Add | BinaryOp::Subtract, Type::Reference(block), _) => {
                let (address, bytes) = (self.address(at, left), self.scaled(at, right, block)?);
                self.moved_reference(at, op, [address, bytes], left)
            }
            (BinaryOp::Add, _, Type::Reference(block)) => {
                let (address, bytes) = (self.address(at, right), self.scaled(at, left, block)?);
                self.moved_reference(at, op, [bytes, address], right)
            }
            _ => None,
        }
    }

    /// The size of the block; none if it ends in a run-time array.
    fn stride(&mut self, at: Pos, block: StructId, scalar: Scalar) -> Option<NodeId> {
        let stride = Value::integer(scalar, self.tree.reference_stride(block).into());
        (!self.is_open_ended(block)).then(|| self.tree.add_scalar(stride, at))
    }

    fn is_open_ended(&self, block: StructId) -> bool {
        self.tree.contains(Type::Struct(block), |part| self.tree.is_unsized_array(part))
    }

    fn address(&mut self, at: Pos, reference: NodeId) -> NodeId {
        self.reinterpreted(at, reference, Type::Scalar(Scalar::U64), Qualifier::TEMPORARY)
    }

    fn reinterpreted(&mut self, at: Pos, node: NodeId, ty: Type, qualifier: Qualifier) -> NodeId {
        self.fold_address(node, ty)
            .unwrap_or_else(|| self.tree.add(NodeKind::Unary(UnaryOp::Convert, node), ty, qualifier, at))
    }

    /// The bytes that `count` blocks take.
    fn scaled(&mut self, at: Pos, count: NodeId, block: StructId) -> Option<NodeId> {
        let Type::Scalar(scalar) = self.tree[count].ty else { return None };
        let stride = self.stride(at, block, Scalar::U64).filter(|_| scalar.is_integer())?;
        let signed = self.convert(count, Scalar::I64)?;
        let unsigned = self.convert(signed, Scalar::U64)?;
        self.add_binary(at, BinaryOp::Multiply, unsigned, stride)
    }

    fn moved_reference(&mut self, at: Pos, op: BinaryOp, [left, right]: [NodeId; 2], like: NodeId) -> Option<NodeId> {
        let address = self.add_binary(at, op, left, right)?;
        let Node { ty, qualifier, .. } = self.tree[like];
        let qualifier = if qualifier.is_constant() { Qualifier::TEMPORARY } else { qualifier };
        Some(self.reinterpreted(at, address, ty, qualifier))
    }

    /// The reference that `moved` adds to or subtracts from.
    pub(super) fn moved_from(&self, moved: NodeId) -> Option<NodeId> {
        let converted = |node: NodeId| match self.tree[node].kind {
            NodeKind::Unary(UnaryOp::Convert, operand) => Some(operand),
            _ => None,
        };
        // A constructor's result has no qualifiers, and so promises nothing.
        let address = converted(moved).filter(|_| self.tree[moved].qualifier.has(Flags::MEMORY))?;
        let NodeKind::Binary(_, left, right) = self.tree[address].kind else { return None };
        [left, right].into_iter().filter_map(converted).find(|&operand| self.tree[operand].ty.is_reference())
    }

    /// `reference += n` and `reference -= n`.
    pub(super) fn advance_reference(&mut self, at: Pos, op: BinaryOp, target: NodeId, count: NodeId) -> Option<NodeId> {
        let writes = self.effects.of(&self.tree, target);
        let pins = if writes.is_empty() { SmallVec::new() } else { self.pin_path(target, &writes) };
        let moved = self.reference_arithmetic(at, op, target, count)?;
        let again = self.tree.nodes.push(self.tree[target]);
        let assignment = self.add_assignment(at, None, again, moved)?;
        Some(self.after_pins(&pins, assignment))
    }

    /// `reference[index]`.
    pub(super) fn index_reference(&mut self, at: Pos, base: NodeId, index: NodeId) -> NodeId {
        self.context.need_extension(at, Ext::EXT_buffer_reference2, "buffer reference indexing");
        if let Type::Reference(block) = self.tree[base].ty
            && self.is_open_ended(block)
        {
            self.report(at, OpenEndedReferenceIndexed);
        }
        self.reference_arithmetic(at, BinaryOp::Add, base, index).unwrap_or_else(|| {
            self.report(at, ReferenceNotIndexable);
            self.placeholder(at)
        })
    }
}
