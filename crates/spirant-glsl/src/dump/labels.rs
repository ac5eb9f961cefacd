//! What a dump calls each operation.

use std::borrow::Cow;

use spirant_tree::{BinaryOp, GenericKind, Jump, Opaque, Scalar, Tree, Type, UnaryOp};

use crate::spelling::{classic_type_class, scalar_name, scalar_prefix};

const UNNAMED_UNARY: &str = "ERROR: Bad unary op\n";

/// The labels of an operation and of its assigning form.
#[rustfmt::skip]
pub(super) fn binary(op: BinaryOp) -> (&'static str, &'static str) {
    use BinaryOp::*;
    match op {
        Add               => ("add",                           "add"),
        Subtract          => ("subtract",                      "subtract"),
        Multiply          => ("component-wise multiply",       "multiply"),
        Divide            => ("divide",                        "divide"),
        Remainder         => ("mod",                           "mod"),
        ShiftLeft         => ("left-shift",                    "left shift"),
        ShiftRight        => ("right-shift",                   "right shift"),
        BitwiseAnd        => ("bitwise and",                   "and"),
        BitwiseOr         => ("inclusive-or",                  "or"),
        BitwiseXor        => ("exclusive-or",                  "exclusive or"),
        VectorTimesScalar => ("vector-scale",                  "vector scale"),
        MatrixTimesScalar => ("matrix-scale",                  "matrix scale"),
        VectorTimesMatrix => ("vector-times-matrix",           "matrix mult"),
        MatrixTimesMatrix => ("matrix-multiply",               "matrix mult"),
        MatrixTimesVector => ("matrix-times-vector",           ""),
        Equal             => ("Compare Equal",                 ""),
        NotEqual          => ("Compare Not Equal",             ""),
        Less              => ("Compare Less Than",             ""),
        Greater           => ("Compare Greater Than",          ""),
        LessOrEqual       => ("Compare Less Than or Equal",    ""),
        GreaterOrEqual    => ("Compare Greater Than or Equal", ""),
        LogicalAnd        => ("logical-and",                   ""),
        LogicalOr         => ("logical-or",                    ""),
        LogicalXor        => ("logical-xor",                   ""),
    }
}

pub(super) fn unary(tree: &Tree, op: UnaryOp, from: Type, to: Type) -> Cow<'static, str> {
    Cow::Borrowed(match op {
        UnaryOp::Negate => "Negate value",
        UnaryOp::LogicalNot => "Negate conditional",
        UnaryOp::BitwiseNot => "Bitwise not",
        UnaryOp::PreIncrement => "Pre-Increment",
        UnaryOp::PreDecrement => "Pre-Decrement",
        UnaryOp::PostIncrement => "Post-Increment",
        UnaryOp::PostDecrement => "Post-Decrement",
        UnaryOp::Length => "array length",
        UnaryOp::Copy => "copy object",
        UnaryOp::Convert | UnaryOp::Resize => return conversion(tree, from, to),
    })
}

fn conversion(tree: &Tree, from: Type, to: Type) -> Cow<'static, str> {
    Cow::Borrowed(match (from, to) {
        (Type::Reference(_), Type::Reference(_)) => "Construct reference type",
        (Type::Scalar(_), Type::Reference(_)) => "Convert uint64_t to pointer",
        (Type::Reference(_), Type::Scalar(_)) => "Convert pointer to uint64_t",
        (Type::Reference(_), _) | (_, Type::Reference(_)) => UNNAMED_UNARY,
        (Type::Scalar(_), Type::Opaque(_)) => "Convert uint64_t to acceleration structure",
        (_, Type::Opaque(_)) => "Convert uvec2 to acceleration strucuture ",
        (Type::Texture(_), _) | (_, Type::Texture(_)) => "packUint2x32",
        _ => return format!("Convert {} to {}", classic_type_class(tree, from), classic_type_class(tree, to)).into(),
    })
}

/// What follows `Construct`. An array goes by its elements.
pub(super) fn constructed(tree: &Tree, ty: Type) -> Cow<'static, str> {
    Cow::Borrowed(match tree.innermost(ty) {
        Type::Scalar(Scalar::I64) => "int64",
        Type::Scalar(Scalar::U64) => "uint64",
        Type::Scalar(scalar) => scalar_name(scalar),
        Type::Vector(scalar, size) => return format!("{}vec{size}", scalar_prefix(scalar)).into(),
        Type::Matrix(scalar, columns, rows) => {
            let rows = if rows == columns { String::new() } else { format!("x{rows}") };
            return format!("{}mat{columns}{rows}", scalar_prefix(scalar)).into();
        }
        Type::Reference(_) if ty.is_array() => "reference",
        Type::Reference(_) => "reference type",
        Type::Texture(_) => "combined texture-sampler",
        Type::Opaque(Opaque::AccelerationStructure) => "acceleration structure",
        Type::Generic(id) => match tree[id].kind {
            GenericKind::CooperativeMatrixNv => "cooperative matrix NV",
            GenericKind::CooperativeMatrix => "cooperative matrix KHR",
            _ => "cooperative vector NV",
        },
        _ => "structure",
    })
}

pub(super) fn jump(jump: Jump) -> &'static str {
    match jump {
        Jump::Break => "Branch: Break",
        Jump::Continue => "Branch: Continue",
        Jump::Return => "Branch: Return",
        Jump::Discard => "Branch: Kill",
        Jump::Demote => "Demote",
        Jump::TerminateInvocation => "Branch: TerminateInvocation",
        Jump::TerminateRay => "Branch: TerminateRayKHR",
        Jump::IgnoreIntersection => "Branch: IgnoreIntersectionKHR",
    }
}
