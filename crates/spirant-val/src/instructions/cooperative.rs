//! Cooperative matrices.

use spirant_spirv::{
    Class, CooperativeMatrixLayout, CooperativeMatrixReduce as Reduce, CooperativeMatrixUse as Use, Decoration, Op,
    Scope, StorageClass, TensorAddressingOperands,
};

use super::functions;
use super::memory::{self, Direction};
use super::pattern::{BOOL, I32, INT, NUMBER, NUMBERS, POINTER, declared};
use crate::error::Check;
use crate::index::{Inst, Scalar, Type};

/// What a matrix type says besides its component. Each is `None` where specialization decides it.
#[derive(Clone, Copy)]
struct Shape {
    scope: Option<u64>,
    rows: Option<u64>,
    columns: Option<u64>,
    role: Option<u64>,
}

impl Shape {
    fn of(ty: &Type, inst: &Inst<'_>) -> Self {
        let declaration = inst.index.inst(ty.id);
        let [scope, rows, columns, role] = [3, 4, 5, 6].map(|at| declaration.constant(at));
        Self { scope, rows, columns, role }
    }

    fn may_be(self, role: Use) -> bool {
        agree(self.role, Some(role.0.into()))
    }

    fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, ..self }
    }

    fn has_size_of(self, other: Self) -> bool {
        agree(self.scope, other.scope) && agree(self.rows, other.rows) && agree(self.columns, other.columns)
    }
}

fn agree(a: Option<u64>, b: Option<u64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// Whether two types are matrices that the instruction may combine, or whether it may convert `b` to `a`.
pub fn have_same_shape(a: &Type, b: &Type, inst: &Inst<'_>) -> bool {
    let (index, shape, mut other) = (inst.index, Shape::of(a, inst), Shape::of(b, inst));
    let converts = inst.op().class() == Class::Conversion
        && inst.op() != Op::Bitcast
        && has!(index, CooperativeMatrixConversionsNV CooperativeMatrixConversionsEXT);
    if converts && index.decorations.has(inst.word(2), Decoration::CooperativeMatrixTransposeEXT) {
        other = other.transposed();
    }
    a.op == b.op
        && shape.has_size_of(other)
        && (agree(shape.role, other.role) || converts && may_change_use(other, shape, inst))
}

fn may_change_use(from: Shape, to: Shape, inst: &Inst<'_>) -> bool {
    let is_accumulator = |shape: Shape| shape.may_be(Use::MatrixAccumulatorKHR);
    let is_operand = |shape: Shape| shape.may_be(Use::MatrixAKHR) || shape.may_be(Use::MatrixBKHR);
    is_accumulator(from) && is_operand(to)
        || is_operand(from) && is_accumulator(to) && has!(inst.index, CooperativeMatrixConversionsEXT)
}

pub fn check(inst: &Inst<'_>) -> Check {
    match inst.op() {
        ops![CooperativeMatrixLengthKHR CooperativeMatrixLengthNV] => shape(inst, inst.ty(3)).map(drop),
        ops![CooperativeMatrixMulAddKHR CooperativeMatrixMulAddNV] => check_multiplication(inst),
        ops![CooperativeMatrixConvertUseEXT CooperativeMatrixTransposeNV] => check_change_of_use(inst),
        Op::CooperativeMatrixReduceEXT => check_reduction(inst),
        Op::CooperativeMatrixPerElementOpEXT => check_per_element(inst),
        ops![BitCastArrayQCOM ExtractSubArrayQCOM] => check_array_operation(inst),
        Op::CompositeConstructCoopMatQCOM => check_array_conversion(inst, inst.result_type(), inst.type_of(3)),
        Op::CompositeExtractCoopMatQCOM => check_array_conversion(inst, inst.type_of(3), inst.result_type()),
        _ => check_transfer(inst),
    }
}

/// The shape of a type, which must be the kind of matrix that the instruction takes.
fn shape(inst: &Inst<'_>, ty: &Type) -> Check<Shape> {
    let is_nv = is!(inst.op(), Op: CooperativeMatrixLoadNV CooperativeMatrixStoreNV CooperativeMatrixMulAddNV
        CooperativeMatrixLengthNV);
    let kind = if is_nv { Op::TypeCooperativeMatrixNV } else { Op::TypeCooperativeMatrixKHR };
    ensure!(inst, ty.op == kind, "%{} must be an Op{kind:?}", ty.id);
    Ok(Shape::of(ty, inst))
}

/// The pointer through which a cooperative instruction reads or writes.
pub fn check_pointer<'a>(inst: &Inst<'a>, at: usize) -> Check<&'a Type> {
    let pointer = inst.expect(at, POINTER)?;
    let fits = is!(pointer.storage, StorageClass: Workgroup StorageBuffer PhysicalStorageBuffer);
    ensure!(inst, fits, rule "Pointer-08973", "%{} cannot point into {:?}", inst.word(at), pointer.storage);
    Ok(pointer)
}

fn check_transfer(inst: &Inst<'_>) -> Check {
    let (index, is_load) = (inst.index, inst.op().has_result());
    let (matrix, at, direction) =
        if is_load { (inst.result_type(), 3, Direction::Read) } else { (inst.type_of(2), 1, Direction::Write) };
    shape(inst, matrix)?;
    let pointer = check_pointer(inst, at)?;
    if is!(inst.op(), Op: CooperativeMatrixLoadTensorNV CooperativeMatrixStoreTensorNV) {
        inst.expect_type(at + 1, matrix.id)?;
        inst.expect(at + 2, declared(Op::TypeTensorLayoutNV))?;
        let next = memory::check_access(inst, at + 3, pointer, index.ty(0), direction)?;
        return check_addressing(inst, next, matrix);
    }
    let pointee = index.ty(pointer.element);
    ensure!(inst, !pointee.exists() || pointee.is_numeric(), "the pointer must point to {NUMBERS}");
    let first = if is_load { 4 } else { 3 };
    if matrix.op == Op::TypeCooperativeMatrixNV {
        inst.expect(first, INT)?;
        inst.expect(first + 1, BOOL.constant())?;
    } else {
        check_memory_layout(inst, first)?;
    }
    if first + 2 < inst.len() {
        memory::check_access(inst, first + 2, pointer, index.ty(0), direction)?;
    }
    Ok(())
}

fn check_memory_layout(inst: &Inst<'_>, at: usize) -> Check {
    inst.expect(at, I32.constant())?;
    let layout = inst.constant(at).map(|layout| CooperativeMatrixLayout(layout as u32));
    if let Some(layout @ any![CooperativeMatrixLayout: RowBlockedInterleavedARM ColumnBlockedInterleavedARM]) = layout {
        ensure!(inst, has!(inst.index, CooperativeMatrixLayoutsARM), "{layout:?} needs CooperativeMatrixLayoutsARM");
        ensure!(
            inst,
            inst.constant(at + 1).is_none_or(|stride| matches!(stride, 1 | 2 | 4)),
            "the stride must be 1, 2 or 4"
        );
    }
    if at + 1 < inst.len() {
        return inst.expect(at + 1, INT).map(drop);
    }
    ensure!(inst, layout.is_none_or(|layout| layout.entry().is_none()), "this layout needs a stride");
    Ok(())
}

fn check_addressing(inst: &Inst<'_>, at: usize, matrix: &Type) -> Check {
    let (operands, mut next) = (TensorAddressingOperands(inst.word(at)), at + 1);
    if operands.contains(TensorAddressingOperands::TensorView) {
        inst.expect(next, declared(Op::TypeTensorViewNV))?;
        next += 1;
    }
    ensure!(inst, inst.op().has_result() || next == inst.len(), "a store cannot have a decode function");
    let decodes = operands.contains(TensorAddressingOperands::DecodeFunc);
    ensure!(inst, decodes || next == inst.len(), "DecodeVectorFunc needs DecodeFunc");
    for (&function, is_vector) in inst.words_from(next).iter().zip([false, true]) {
        let (result, parameters) = functions::signature(inst, function)?;
        let returns = inst.index.ty(result);
        ensure!(
            inst,
            (returns.component, returns.is_vector()) == (matrix.component, is_vector),
            "%{function} has the wrong return type"
        );
        let fits = match *parameters {
            [block, outer, inner] => {
                inst.index.ty(block).storage == StorageClass::PhysicalStorageBuffer
                    && [outer, inner].iter().all(|&ty| I32.array(0).matches(inst.index.ty(ty), inst))
            }
            _ => false,
        };
        ensure!(inst, fits, "%{function} must take a PhysicalStorageBuffer pointer and two arrays of coordinates");
    }
    Ok(())
}

fn check_multiplication(inst: &Inst<'_>) -> Check {
    let (a, b) = (shape(inst, inst.type_of(3))?, shape(inst, inst.type_of(4))?);
    let (c, result) = (shape(inst, inst.type_of(5))?, shape(inst, inst.result_type())?);
    let accumulates = [c, result].iter().all(|shape| shape.may_be(Use::MatrixAccumulatorKHR));
    let uses_fit = a.may_be(Use::MatrixAKHR) && b.may_be(Use::MatrixBKHR) && accumulates;
    ensure!(inst, uses_fit, "the matrices must have the uses A, B and accumulator, and the result accumulator");
    ensure!(
        inst,
        agree(a.columns, b.rows) && agree(a.scope, b.scope),
        "A's columns and scope must be B's rows and scope"
    );
    let product = Shape { columns: b.columns, ..a };
    let sizes_fit = product.has_size_of(c) && product.has_size_of(result) && c.has_size_of(result);
    ensure!(inst, sizes_fit, "C and the result must have A's rows and scope, and B's columns");
    Ok(())
}

fn check_change_of_use(inst: &Inst<'_>) -> Check {
    let (to, from) = (shape(inst, inst.result_type())?, shape(inst, inst.type_of(3))?);
    let is_transpose = inst.op() == Op::CooperativeMatrixTransposeNV;
    let (result, operand) = (inst.result_type(), inst.type_of(3));
    let differ_in_sign = result.has_ints() && operand.has_ints() && result.width == operand.width;
    let keeps_bits = result.component == operand.component || differ_in_sign;
    ensure!(inst, keeps_bits || is_transpose, "the component types may differ only in their signedness");
    let swaps = is_transpose || inst.index.decorations.has(inst.word(2), Decoration::CooperativeMatrixTransposeEXT);
    ensure!(
        inst,
        to.has_size_of(if swaps { from.transposed() } else { from }),
        "the result has the wrong size or scope"
    );
    let uses_fit = if is_transpose {
        from.may_be(Use::MatrixAccumulatorKHR) && to.may_be(Use::MatrixBKHR)
    } else {
        may_change_use(from, to, inst) && (from.role != to.role || from.role.is_none())
    };
    ensure!(inst, uses_fit, "a matrix cannot be converted between these two uses");
    Ok(())
}

fn check_reduction(inst: &Inst<'_>) -> Check {
    let (result, matrix) = (shape(inst, inst.result_type())?, shape(inst, inst.type_of(3))?);
    let component = inst.result_type().component;
    ensure!(inst, component == inst.type_of(3).component, "the component types must be the same");
    let accumulate = [result, matrix].iter().all(|shape| shape.may_be(Use::MatrixAccumulatorKHR));
    ensure!(inst, accumulate && agree(result.scope, matrix.scope), "both matrices must be accumulators of one scope");
    let half = |size: Option<u64>| size.map(|size| size / 2);
    let fits = match Reduce(inst.word(4)) {
        Reduce::Row => agree(result.rows, matrix.rows),
        Reduce::Column => agree(result.columns, matrix.columns),
        both if both == Reduce::Row | Reduce::Column => true,
        Reduce(4) => agree(result.rows, half(matrix.rows)) && agree(result.columns, half(matrix.columns)),
        _ => fail!(inst, "a reduction is by Row, Column, both, or 2x2"),
    };
    ensure!(inst, fits, "the result has the wrong size for this reduction");
    let combines = functions::signature(inst, inst.word(5))? == (component, &[component; 2][..]);
    ensure!(inst, combines, "%{} must take two values of %{component} and return one", inst.word(5));
    Ok(())
}

fn check_per_element(inst: &Inst<'_>) -> Check {
    let (index, matrix) = (inst.index, inst.type_of(3));
    shape(inst, matrix)?;
    inst.expect_result(matrix.id)?;
    let (result, parameters) = functions::signature(inst, inst.word(4))?;
    let passed = |&id: &u32| if index.type_of(id) == matrix { matrix.component } else { index.type_of(id).id };
    let fits = match *parameters {
        [row, column, element, ref rest @ ..] => {
            [row, column].iter().all(|&ty| index.ty(ty).is_int32())
                && [element, result] == [matrix.component; 2]
                && inst.words_from(5).iter().map(passed).eq(rest.iter().copied())
        }
        _ => false,
    };
    ensure!(
        inst,
        fits,
        "%{} must take a row, a column, an element and the operands, and return an element",
        inst.word(4)
    );
    Ok(())
}

/// Whether `SPV_QCOM_cooperative_matrix_conversion` keeps this type in arrays and accumulators.
fn is_wide_element(ty: &Type) -> bool {
    ty.is_int32() || ty.op == Op::TypeFloat && matches!(ty.width, 16 | 32)
}

fn check_array_operation(inst: &Inst<'_>) -> Check {
    let arrays = [inst.expect_result_like(NUMBER.array(0))?, inst.expect(3, NUMBER.array(0))?];
    for array in arrays {
        let fits = is_wide_element(inst.index.ty(array.element));
        ensure!(inst, fits, "%{} must hold 32-bit integers, or 16-bit or 32-bit floats", array.id);
    }
    if inst.op() == Op::ExtractSubArrayQCOM {
        ensure!(inst, arrays[0].element == arrays[1].element, "the two arrays must have the same element type");
        return inst.expect(4, I32).map(drop);
    }
    let bits = arrays.map(|array| u64::from(array.count) * u64::from(array.widest));
    ensure!(inst, bits[0] == bits[1] || bits.contains(&0), "the two arrays must have the same size");
    Ok(())
}

/// Each invocation's array is one row of the matrix, or one column of a matrix B.
fn check_array_conversion(inst: &Inst<'_>, matrix: &Type, array: &Type) -> Check {
    let (shape, element) = (shape(inst, matrix)?, inst.index.ty(array.element));
    ensure!(inst, agree(shape.scope, Some(Scope::Subgroup.0.into())), "the matrix must have the scope Subgroup");
    let is_packed = element.is_int32() && element.scalar == Scalar::Unsigned;
    let fits = array.op == Op::TypeArray && (element.id == matrix.component || is_packed);
    ensure!(inst, fits, "%{} must be an array of %{} or of 32-bit unsigned integers", array.id, matrix.component);
    let Some(role) = shape.role.map(|role| Use(role as u32)) else { return Ok(()) };
    let length = if role == Use::MatrixBKHR { shape.rows } else { shape.columns };
    let bits = length.map(|length| length.saturating_mul(matrix.width.into()));
    let array_bits = (array.count != 0).then(|| u64::from(array.count) * u64::from(element.width));
    ensure!(inst, agree(bits, array_bits), "the array has the wrong length for the matrix");

    let component = inst.index.ty(matrix.component);
    let is_accumulator = role == Use::MatrixAccumulatorKHR;
    let fits = if component.has_ints() && !is_accumulator { component.width == 8 } else { is_wide_element(component) };
    ensure!(inst, fits, "a {role:?} of %{} does not convert to or from arrays", component.id);
    ensure!(inst, is_accumulator || agree(bits, Some(256)), "each invocation's part of a {role:?} must have 256 bits");
    Ok(())
}
