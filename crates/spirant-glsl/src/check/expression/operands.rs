//! The types that binary operators take and give (GLSL 4.60, 5.9).

use spirant_tree::BinaryOp::*;
use spirant_tree::*;

use crate::check::Checker;

pub fn is_shift(op: BinaryOp) -> bool {
    matches!(op, ShiftLeft | ShiftRight)
}

pub fn gives_bool(op: BinaryOp) -> bool {
    matches!(op, Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual) || is_logical(op)
}

pub fn is_logical(op: BinaryOp) -> bool {
    matches!(op, LogicalAnd | LogicalOr | LogicalXor)
}

/// Whether an operator that gives numbers takes components of this type.
fn computes_with(op: BinaryOp, scalar: Scalar) -> bool {
    match op {
        Add | Subtract | Multiply | Divide => scalar != Scalar::Bool && !scalar.is_storage_float(),
        _ => scalar.is_integer(),
    }
}

impl Checker {
    /// The operator that `op` stands for between these types, and its result, once implicit conversions are made.
    #[inline(always)]
    pub(super) fn operator_result(&self, op: BinaryOp, left: Type, right: Type) -> Option<(BinaryOp, Type)> {
        if gives_bool(op) {
            return (self.tree.same_type(left, right) && self.compares(op, left)).then_some((op, Type::BOOL));
        }
        let (Some(ours), Some(theirs)) = (left.scalar(), right.scalar()) else {
            return self.generic_result(op, left, right);
        };
        if !computes_with(op, ours) || !computes_with(op, theirs) || ours != theirs && !is_shift(op) {
            return None;
        }
        match (op, left, right) {
            (ShiftLeft | ShiftRight, ..) => (right.is_scalar() || left.lanes() == right.lanes()).then_some((op, left)),
            (Multiply, ..) => product(ours, left, right),
            (_, _, Type::Scalar(_)) => Some((op, left)),
            (_, Type::Scalar(_), _) => Some((op, right)),
            _ => (left == right).then_some((op, left)),
        }
    }

    fn compares(&self, op: BinaryOp, ty: Type) -> bool {
        match (op, ty) {
            (LogicalAnd | LogicalOr | LogicalXor, _) => ty == Type::BOOL,
            (_, Type::Scalar(scalar) | Type::Vector(scalar, _)) if scalar.is_storage_float() => false,
            (Equal | NotEqual, Type::Texture(_) | Type::Reference(_)) => false,
            (Equal | NotEqual, _) => !self.tree.is_block(ty) && self.tree.texture_of(ty).is_none(),
            (_, Type::Scalar(scalar)) => scalar != Scalar::Bool,
            _ => false,
        }
    }

    /// The same where an operand is a cooperative matrix, a cooperative vector or a long vector.
    #[inline(never)]
    fn generic_result(&self, op: BinaryOp, left: Type, right: Type) -> Option<(BinaryOp, Type)> {
        let (generic, other) = if left.scalar().is_some() { (right, left) } else { (left, right) };
        let Generic { kind, component: Some(scalar), .. } = *self.tree.generic(generic)? else { return None };
        let theirs = self.tree.component(other).filter(|_| !other.is_array())?;
        if !computes_with(op, scalar) || !computes_with(op, theirs) || kind == GenericKind::Tensor {
            return None;
        }
        if is_shift(op) {
            let same_length = self.tree.scalar_count(left) == self.tree.scalar_count(right);
            let fits = same_length || kind == GenericKind::LongVector && right.is_scalar();
            return (kind.is_vector() && fits).then_some((op, left));
        }
        let op = match (op, other == Type::Scalar(scalar), kind) {
            (Multiply, true, _) if kind.is_matrix() => MatrixTimesScalar,
            (_, true, GenericKind::LongVector) => op,
            (Multiply, true, _) => VectorTimesScalar,
            _ if !self.tree.same_type(left, right) => return None,
            (Multiply, _, GenericKind::CooperativeMatrixNv) | (Remainder, _, GenericKind::CooperativeVector) => {
                return None;
            }
            (Add | Subtract | Multiply | Divide, ..) => op,
            _ if kind.is_vector() => op,
            _ => return None,
        };
        Some((op, generic))
    }
}

#[inline(always)]
fn product(scalar: Scalar, left: Type, right: Type) -> Option<(BinaryOp, Type)> {
    use Type::{Matrix, Scalar, Vector};
    Some(match (left, right) {
        (Scalar(_), Scalar(_)) => (Multiply, left),
        (Vector(..), Vector(..)) if left == right => (Multiply, left),
        (vector @ Vector(..), Scalar(_)) | (Scalar(_), vector @ Vector(..)) => (VectorTimesScalar, vector),
        (matrix @ Matrix(..), Scalar(_)) | (Scalar(_), matrix @ Matrix(..)) => (MatrixTimesScalar, matrix),
        (Vector(_, size), Matrix(_, columns, rows)) if size == rows => (VectorTimesMatrix, Vector(scalar, columns)),
        (Matrix(_, columns, rows), Vector(_, size)) if size == columns => (MatrixTimesVector, Vector(scalar, rows)),
        (Matrix(_, inner, rows), Matrix(_, columns, size)) if size == inner => {
            (MatrixTimesMatrix, Matrix(scalar, columns, rows))
        }
        _ => return None,
    })
}
