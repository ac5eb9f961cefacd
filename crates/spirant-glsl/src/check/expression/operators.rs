//! Unary, binary, conditional and comma operators (GLSL 4.60, 5.9).

use spirant_source::{Pos, Text};
use spirant_tree::*;

use super::operands::{gives_bool, is_logical, is_shift};
use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;

impl Checker {
    /// `op operand`, or `operand op`. `symbol` is how the operator is written.
    pub fn unary(&mut self, at: Pos, symbol: &str, op: UnaryOp, operand: NodeId) -> NodeId {
        let writes = !matches!(op, UnaryOp::Negate | UnaryOp::LogicalNot | UnaryOp::BitwiseNot);
        if writes {
            self.check_writable(at, symbol, operand);
        }
        self.check_readable(at, symbol, operand);
        let Node { ty, qualifier, .. } = self.tree[operand];
        let is_value = !ty.is_array() && !self.tree.is_opaque(ty);
        let scalar = self.tree.component(ty).filter(|&scalar| is_value && !self.context.is_storage_only(scalar));
        let is_suitable = scalar.is_some_and(|scalar| match op {
            UnaryOp::LogicalNot => ty == Type::BOOL,
            UnaryOp::BitwiseNot => scalar.is_integer(),
            _ => scalar != Scalar::Bool && !scalar.is_storage_float(),
        });
        if !is_suitable {
            self.report(at, WrongOperand { operator: symbol, ty: self.spell_node(operand) });
            return operand;
        }
        if let NodeKind::Constant { values, origin } = self.tree[operand].kind
            && !writes
        {
            let change = if op == UnaryOp::Negate { Value::negate } else { Value::complement };
            // The numbers of a table then stay side by side, and its constructors copy none.
            let values = match origin == Origin::Literal {
                true => self.tree.change_values(values, change),
                false => self.tree.map_values(values, change),
            };
            let node = &mut self.tree[operand];
            node.kind = NodeKind::Constant { values, origin: origin.wrapped() };
            node.qualifier = Qualifier { storage: Storage::Const, ..qualifier.temporary() };
            return operand;
        }
        let node = self.tree.add(NodeKind::Unary(op, operand), ty, qualifier.temporary(), at);
        self.inherit_from_operands(node, &[operand]);
        node
    }

    /// `left op right`. `symbol` is how the operator is written.
    pub fn binary(&mut self, at: Pos, symbol: &str, op: BinaryOp, left: NodeId, right: NodeId) -> NodeId {
        let types = [self.tree[left].ty, self.tree[right].ty];
        match op {
            BinaryOp::Remainder => self.context.need_glsl_130(at, symbol),
            BinaryOp::ShiftLeft => self.context.need_glsl_130(at, "bit shift left"),
            BinaryOp::ShiftRight => self.context.need_glsl_130(at, "bit shift right"),
            BinaryOp::BitwiseAnd => self.context.need_glsl_130(at, "bitwise and"),
            BinaryOp::BitwiseXor => self.context.need_glsl_130(at, "bitwise exclusive or"),
            BinaryOp::BitwiseOr => self.context.need_glsl_130(at, "bitwise inclusive or"),
            BinaryOp::Equal | BinaryOp::NotEqual if types[0].scalar().is_none() => {
                self.check_comparable(at, symbol, types[0])
            }
            _ => {}
        }
        self.check_readable(at, symbol, left);
        self.check_readable(at, symbol, right);
        let result = if types.iter().any(|ty| ty.is_reference()) {
            self.context.need_extension(at, Ext::EXT_buffer_reference2, "buffer reference math");
            self.reference_arithmetic(at, op, left, right)
        } else if types.iter().any(|&ty| self.context.holds_storage_only(&self.tree, ty)) {
            None
        } else {
            self.add_binary(at, op, left, right)
        };
        let Some(node) = result else {
            self.report_operands(at, symbol, left, right);
            return if gives_bool(op) { self.tree.add_scalar(Value::bool(false), at) } else { left };
        };
        node
    }

    #[inline(never)]
    fn check_comparable(&mut self, at: Pos, symbol: &str, ty: Type) {
        self.check_array_object(at, ty, "array comparison");
        self.check_not_opaque(at, ty, symbol);
        self.check_not_specialized(at, ty, symbol);
        if ty.is_reference() {
            self.report(at, ReferencesCompared { operator: symbol });
        }
    }

    #[cold]
    pub(super) fn report_operands(&mut self, at: Pos, symbol: &str, left: NodeId, right: NodeId) {
        let operator = Text::Worded { classic: symbol, ours: if symbol == ":" { "?:" } else { symbol } };
        self.report(at, WrongOperands { operator, left: self.spell_node(left), right: self.spell_node(right) });
    }

    /// The node for `left op right`, with conversions made and constants folded; none if the types do not fit.
    pub(super) fn add_binary(&mut self, at: Pos, op: BinaryOp, left: NodeId, right: NodeId) -> Option<NodeId> {
        let (left, right) = if is_shift(op) || is_logical(op) { (left, right) } else { self.unify(left, right)? };
        let (op, ty) = self.operator_result(op, self.tree[left].ty, self.tree[right].ty)?;
        let node = self.tree.add(NodeKind::Binary(op, left, right), ty, Qualifier::TEMPORARY, at);
        self.set_operator_precision(node, Some(op), left, right);
        if !(self.tree[left].is_folded() && self.tree[right].is_folded() && self.fold_operation(node, op, left, right))
        {
            self.inherit_from_operands(node, &[left, right]);
        }
        Some(node)
    }

    /// Makes a constant of an operation on two, and tells whether it could.
    #[inline(never)]
    fn fold_operation(&mut self, node: NodeId, op: BinaryOp, left: NodeId, right: NodeId) -> bool {
        let ty = self.tree[node].ty;
        if self.tree.is_cooperative_matrix(ty) {
            return false;
        }
        let Some(values) = self.tree.fold_binary(op, left, right) else { return false };
        let is_product =
            matches!(op, BinaryOp::VectorTimesMatrix | BinaryOp::MatrixTimesVector | BinaryOp::MatrixTimesMatrix);
        let shaper = if self.tree[left].ty == ty || !self.tree[left].ty.is_scalar() { left } else { right };
        let precision = if is_product || gives_bool(op) { Precision::None } else { self.precision_of(shaper) };
        let kind = NodeKind::Constant { values, origin: Origin::Computed };
        let qualifier = Qualifier::CONST.with_precision(precision);
        self.tree[node] = Node { kind, ty, qualifier, at: self.tree[left].at };
        true
    }

    /// A shift has the precision of its left operand alone.
    #[inline(always)]
    pub(super) fn set_operator_precision(&mut self, node: NodeId, op: Option<BinaryOp>, left: NodeId, right: NodeId) {
        match op {
            Some(op) if is_shift(op) => self.share_precision(node, &[left]),
            _ => self.share_precision(node, &[left, right]),
        }
    }

    /// `condition ? accept : reject`, where `at` is the question mark and `colon` the colon.
    pub fn select(&mut self, [at, colon]: [Pos; 2], condition: NodeId, accept: NodeId, reject: NodeId) -> NodeId {
        self.check_bool(at, condition);
        self.check_readable(at, "?", condition);
        self.check_readable(colon, ":", accept);
        self.check_readable(colon, ":", reject);
        if self.tree[accept].ty == Type::Void && self.tree[reject].ty == Type::Void {
            return self.if_statement(at, condition, Some(accept), Some(reject));
        }
        let unified =
            self.unify(accept, reject).filter(|&(a, b)| self.tree.same_type(self.tree[a].ty, self.tree[b].ty));
        let Some((accept, reject)) = unified else {
            self.report_operands(at, ":", accept, reject);
            return reject;
        };
        if let Some(value) = self.tree.scalar_constant(condition)
            && self.tree[accept].is_folded()
            && self.tree[reject].is_folded()
        {
            return if value.as_bool() { accept } else { reject };
        }
        let Node { ty, qualifier, .. } = self.tree[accept];
        let mut qualifier = qualifier.temporary().with_precision(qualifier.precision.max(self.precision_of(reject)));
        if self.are_specialized(&[condition, accept, reject]) {
            qualifier.make_specialization();
        }
        self.tree.add(NodeKind::Select { condition, accept, reject }, ty, qualifier, at)
    }

    /// `left, right`.
    pub fn comma(&mut self, at: Pos, left: NodeId, right: NodeId) -> NodeId {
        self.check_not_sampler_constructor(at, ",", right);
        let Node { ty, qualifier, .. } = self.tree[right];
        self.tree.add(NodeKind::Comma(left, right), ty, qualifier.temporary(), at)
    }

    /// A combined sampler that is built from a texture and a sampler must go straight into a built-in function.
    #[inline]
    pub fn check_not_sampler_constructor(&mut self, at: Pos, place: &str, node: NodeId) {
        if let Node { kind: NodeKind::Construct(parts), ty: Type::Texture(_), .. } = self.tree[node]
            && parts.len() == 2
        {
            self.report_argument(at, node, SamplerConstructorMisplaced { place });
        }
    }

    #[inline]
    pub fn check_bool(&mut self, at: Pos, node: NodeId) {
        if self.tree[node].ty != Type::BOOL {
            self.report_clause(at, node, BoolExpected { ty: self.spell_node(node) });
        }
    }

    /// Reports it unless `node` is an integer that can index an array.
    #[inline]
    pub fn check_integer(&mut self, node: NodeId, place: &str) {
        let is_integer = match self.tree[node].ty {
            Type::INT | Type::UINT => true,
            Type::Scalar(Scalar::I64 | Scalar::U64) => self.context.enabled(Ext::EXT_shader_64bit_indexing),
            Type::Scalar(scalar) => self.promotes(scalar, Scalar::I32) || self.promotes(scalar, Scalar::U32),
            _ => false,
        };
        if !is_integer {
            self.report_clause(self.tree[node].at, node, IntegerExpected { place, ty: self.spell_node(node) });
        }
    }

    /// Reports it unless `node` is a constant expression.
    pub fn check_constant(&mut self, node: NodeId, place: &str) {
        if !self.tree[node].qualifier.is_constant() {
            self.report_clause(self.tree[node].at, node, ConstantExpected { place });
        }
    }
}
