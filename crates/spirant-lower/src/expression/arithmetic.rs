//! Binary operators on values that are already evaluated.

use spirant_spirv::Op;
use spirant_spirv::build::Id;
use spirant_tree::{BinaryOp, Precision, Qualifier, Scalar};

use crate::lowerer::Lowerer;
use crate::operands::Ids;

/// The instruction for an operator whose operands have this component type.
#[rustfmt::skip]
pub(crate) fn opcode(op: BinaryOp, scalar: Scalar) -> Op {
    use BinaryOp::*;
    let [float, signed, unsigned] = match op {
        Equal if scalar == Scalar::Bool => return Op::LogicalEqual,
        NotEqual if scalar == Scalar::Bool => return Op::LogicalNotEqual,
        Add => [Op::FAdd, Op::IAdd, Op::IAdd],
        Subtract => [Op::FSub, Op::ISub, Op::ISub],
        Multiply => [Op::FMul, Op::IMul, Op::IMul],
        Divide => [Op::FDiv, Op::SDiv, Op::UDiv],
        Remainder => [Op::FMod, Op::SMod, Op::UMod],
        ShiftLeft => [Op::ShiftLeftLogical; 3],
        ShiftRight => [Op::ShiftRightArithmetic, Op::ShiftRightArithmetic, Op::ShiftRightLogical],
        BitwiseAnd => [Op::BitwiseAnd; 3],
        BitwiseOr => [Op::BitwiseOr; 3],
        BitwiseXor => [Op::BitwiseXor; 3],
        Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
        NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
        Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
        Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
        LessOrEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
        GreaterOrEqual => [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual],
        LogicalAnd => [Op::LogicalAnd; 3],
        LogicalOr => [Op::LogicalOr; 3],
        LogicalXor => [Op::LogicalNotEqual; 3],
        VectorTimesScalar => [Op::VectorTimesScalar, Op::IMul, Op::IMul],
        MatrixTimesScalar => [Op::MatrixTimesScalar; 3],
        VectorTimesMatrix => [Op::VectorTimesMatrix; 3],
        MatrixTimesVector => [Op::MatrixTimesVector; 3],
        MatrixTimesMatrix => [Op::MatrixTimesMatrix; 3],
    };
    if scalar.is_float() { float } else if scalar.is_signed() { signed } else { unsigned }
}

impl Lowerer<'_> {
    /// Applies an operator to operands of the component type `scalar`, giving a result of type `ty`.
    ///
    /// `==` and `!=` compare whole values if `ty` is one boolean, and components if it is a vector.
    pub fn binary(
        &mut self,
        op: BinaryOp,
        ty: Id,
        [mut left, mut right]: [Id; 2],
        scalar: Scalar,
        qualifier: Qualifier,
    ) -> Id {
        let [left_shape, right_shape] = [left, right].map(|operand| self.module.type_op(operand));
        let [left_is_scalar, right_is_scalar] = [left, right].map(|operand| self.module.is_scalar(operand));
        let is_matrix =
            |shape| matches!(shape, Op::TypeMatrix | Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV);
        let mut instruction = opcode(op, scalar);
        match instruction {
            _ if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
                && !left_is_scalar
                && self.module.op_of(ty) == Op::TypeBool =>
            {
                let result = self.compare_whole(op, [left, right], qualifier.precision);
                return self.mark_non_uniform(result, qualifier.flags);
            }
            Op::VectorTimesScalar if left_is_scalar && right_is_scalar => instruction = Op::FMul,
            Op::VectorTimesScalar | Op::MatrixTimesScalar if left_is_scalar => (left, right) = (right, left),
            Op::VectorTimesScalar | Op::MatrixTimesScalar => {}
            Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => {}
            Op::FDiv if is_matrix(left_shape) && right_is_scalar => {
                let one = self.number(scalar, 1);
                right = self.op(Op::FDiv, self.module.type_of(one), &[one, right]);
                instruction = Op::MatrixTimesScalar;
            }
            _ if left_shape == Op::TypeMatrix || right_shape == Op::TypeMatrix => {
                let (column, mut operands) = (self.module.part_type(ty, 0), [left, right]);
                for operand in &mut operands {
                    if self.module.is_scalar(*operand) {
                        *operand = self.splat(*operand, column, qualifier.precision);
                    }
                }
                return self.by_column(instruction, ty, &operands, qualifier);
            }
            _ if left_is_scalar != right_is_scalar => {
                let is_swapped = op == BinaryOp::VectorTimesScalar && right_shape == Op::TypeVectorIdEXT;
                let mut operands = if is_swapped { [right, left] } else { [left, right] };
                self.widen_scalars(&mut operands, qualifier.precision);
                [left, right] = operands;
            }
            _ => {}
        }
        let result = self.op(instruction, ty, &[left, right]);
        self.mark_operation(result, qualifier)
    }

    /// Makes a matrix of type `ty` from an operation on each column. An operand that is a vector serves for all.
    pub fn by_column(&mut self, op: Op, ty: Id, operands: &[Id], qualifier: Qualifier) -> Id {
        let column_type = self.module.part_type(ty, 0);
        let mut columns = Ids::new();
        for column in 0..self.module.part_count(ty) {
            let part = |&operand: &Id| match self.module.type_op(operand) {
                Op::TypeMatrix => self.extract(operand, column),
                _ => operand,
            };
            let parts: Ids = operands.iter().map(part).collect();
            let result = self.op(op, column_type, &parts);
            columns.push(self.mark_operation(result, qualifier));
        }
        let matrix = self.composite(ty, &columns);
        self.mark(matrix, qualifier)
    }

    /// `==` or `!=` on values of any type, giving one boolean.
    fn compare_whole(&mut self, op: BinaryOp, operands: [Id; 2], precision: Precision) -> Id {
        let (ty, boolean) = (self.module.type_of(operands[0]), self.scalar_type(Scalar::Bool));
        let (reduce, join) = if op == BinaryOp::Equal { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
        let is_split = match self.module.op_of(ty) {
            // Specialization has neither `OpAll` nor `OpAny`.
            Op::TypeVector => self.specializes(&operands),
            shape => matches!(shape, Op::TypeStruct | Op::TypeArray | Op::TypeMatrix),
        };
        if is_split {
            let mut all = None;
            for index in self.parts_of(ty) {
                let parts = operands.map(|operand| self.extract(operand, index));
                let part = self.compare_whole(op, parts, precision);
                let joined = all.map_or(part, |all| self.op(join, boolean, &[all, part]));
                all = Some(self.relax(joined, precision));
            }
            return all.unwrap_or_else(|| self.number(Scalar::Bool, (op == BinaryOp::Equal).into()));
        }

        // A boolean from a block may be compared with one from elsewhere.
        let operands = [operands[0], self.reshape(operands[1], ty)];
        let scalar = match self.module.op_of(self.module.scalar_type(ty)) {
            Op::TypeFloat => Scalar::F32,
            Op::TypeBool => Scalar::Bool,
            _ => Scalar::U32,
        };
        let lanes_type = self.with_component(ty, boolean);
        let lanes = self.op(opcode(op, scalar), lanes_type, &operands);
        self.relax(lanes, precision);
        let result = if lanes_type == boolean { lanes } else { self.op(reduce, boolean, &[lanes]) };
        self.relax(result, precision)
    }
}
