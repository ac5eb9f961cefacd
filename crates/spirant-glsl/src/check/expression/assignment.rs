//! Assignment, and the types that cannot be handled as whole values (GLSL 4.60, 5.8).

use spirant_source::Pos;
use spirant_tree::*;

use super::operands::is_shift;
use crate::Ext;
use crate::check::Checker;
use crate::check::narrow::Narrow;
use crate::check::problems::*;

impl Checker {
    /// Checks that this version has a compound assignment, as soon as its operator is seen.
    pub fn check_assignment_operator(&mut self, at: Pos, op: BinaryOp) {
        let feature = match op {
            BinaryOp::Remainder => "%=",
            BinaryOp::ShiftLeft => "bit-shift left assign",
            BinaryOp::ShiftRight => "bit-shift right assign",
            BinaryOp::BitwiseAnd => "bitwise-and assign",
            BinaryOp::BitwiseXor => "bitwise-xor assign",
            BinaryOp::BitwiseOr => "bitwise-or assign",
            _ => return,
        };
        self.context.need_glsl_130(at, feature);
    }

    /// `target = value` or `target op= value`.
    pub fn assign(&mut self, at: Pos, op: Option<BinaryOp>, target: NodeId, value: NodeId) -> NodeId {
        let ty = self.tree[target].ty;
        if ty.scalar().is_none() {
            self.check_array_object(at, ty, "array assignment");
            self.check_not_opaque(at, ty, "=");
            self.check_aggregate_arithmetic(at, ty, "=");
            self.check_not_specialized(at, ty, "=");
        }
        self.check_writable(at, "assign", target);
        self.check_readable(at, "assign", value);
        if ty.is_reference() && matches!(op, Some(BinaryOp::Add | BinaryOp::Subtract)) {
            self.context.need_extension(at, Ext::EXT_buffer_reference2, "+= and -= on a buffer reference");
        }
        if op.is_none() && [target, value].iter().all(|&node| self.tree.texture_of(self.tree[node].ty).is_some()) {
            self.context.need_extension(at, Ext::ARB_bindless_texture, "sampler assignment for bindless texture");
        }
        self.add_assignment(at, op, target, value).unwrap_or_else(|| {
            match op {
                Some(_) => self.report_uncombinable(at, target, value),
                None => self.report_inconvertible(at, "assign", target, value),
            }
            target
        })
    }

    #[cold]
    fn report_uncombinable(&mut self, at: Pos, target: NodeId, value: NodeId) {
        let text = self.context.sources.text_from(at);
        let operator = &text[..spirant_pp::first_token(text, false).1].to_owned();
        self.report(at, CannotCombine { operator, left: self.spell_node(target), right: self.spell_node(value) });
    }

    #[cold]
    pub fn report_inconvertible(&mut self, at: Pos, operation: &str, target: NodeId, value: NodeId) {
        self.report_clause(
            at,
            value,
            CannotAssign { operation, found: self.spell_node(value), wanted: self.spell_node(target) },
        );
    }

    /// The node for an assignment, with the value converted; none if the types do not fit.
    pub fn add_assignment(&mut self, at: Pos, op: Option<BinaryOp>, target: NodeId, value: NodeId) -> Option<NodeId> {
        let ty = self.tree[target].ty;
        let is_made_here = matches!(self.tree[value].kind, NodeKind::Construct(_));
        if ty.scalar().is_none()
            && (self.tree.is_block(ty) || !is_made_here && !self.is_operand_type(self.tree[value].ty))
        {
            return None;
        }
        let (op, value) = match op {
            None => (None, self.coerce(value, ty)?),
            Some(op) if ty.is_reference() => return self.advance_reference(at, op, target, value),
            Some(op) => {
                let value = if is_shift(op) { value } else { self.convert_implicitly(value, ty)? };
                let (op, result) = self.operator_result(op, ty, self.tree[value].ty)?;
                self.tree.same_type(result, ty).then_some((Some(op), value))?
            }
        };
        let node = self.tree.add(NodeKind::Assign(op, target, value), ty, Qualifier::TEMPORARY, at);
        if op.is_none() && ty.is_vector() {
            self.tree[node].qualifier.flags = self.tree[value].qualifier.flags & Flags::PRECISE;
        }
        if op.is_none() && (ty.is_vector() || ty.is_matrix()) && !self.has_precision(ty) {
            self.tree[node].qualifier.precision = self.precision_of(value);
        }
        self.set_operator_precision(node, op, target, value);
        Some(node)
    }

    /// Checks that this version can handle the arrays within a type as values.
    #[inline(always)]
    pub fn check_array_object(&mut self, at: Pos, ty: Type, feature: &str) {
        if self.context.version < 300 && self.tree.contains(ty, Type::is_array) {
            self.context.need_array_objects(at, feature);
        }
    }

    pub(super) fn check_not_opaque(&mut self, at: Pos, ty: Type, operation: &str) {
        if self.tree.contains(ty, |part| matches!(part, Type::Texture(_)))
            && !self.context.enabled(Ext::ARB_bindless_texture)
        {
            self.report(at, OpaqueOperand { operator: operation });
        }
    }

    /// An array whose length depends on specialization cannot be copied or compared.
    pub fn check_not_specialized(&mut self, at: Pos, ty: Type, operation: &str) {
        if self.tree.contains(ty, |part| self.tree.array(part).is_some_and(|array| array.length.node.is_some())) {
            self.report(at, SpecializedArrayOperand { operator: operation });
        }
    }

    /// The storage extensions copy narrow scalars and vectors, but not structs or arrays of them.
    pub fn check_aggregate_arithmetic(&mut self, at: Pos, ty: Type, operation: &str) {
        const NAMES: [(Scalar, &str); 5] = [
            (Scalar::F16, "float16"),
            (Scalar::I16, "int16"),
            (Scalar::U16, "uint16"),
            (Scalar::I8, "int8"),
            (Scalar::U8, "uint8"),
        ];
        if !self.context.holds_storage_only(&self.tree, ty) {
            return;
        }
        let kinds = [("structs", self.tree.struct_of(ty).is_some()), ("arrays", ty.is_array())];
        for (scalar, name) in NAMES {
            if let Some(narrow) = Narrow::of(scalar).filter(|_| self.tree.contains_scalar(ty, |part| part == scalar)) {
                for (kind, _) in kinds.iter().filter(|(_, applies)| *applies) {
                    self.rules().need_narrow_arithmetic(
                        at,
                        narrow,
                        &format!("{operation}: can't use with {kind} containing {name}"),
                    );
                }
            }
        }
    }
}
