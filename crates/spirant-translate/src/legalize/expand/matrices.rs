//! Operations on matrices, by their columns and elements.

use spirant_ir::{Build, Draft, Id};
use spirant_spirv::Op;

use crate::legalize::Code;

/// The scalars of a matrix, column by column.
type Elements = Vec<Vec<Id>>;

fn elements(code: &mut Code<'_>, matrix: Id) -> Elements {
    let count = code.module.element_count(code.type_of(matrix)).unwrap_or(0);
    let column = |index| {
        let column = code.part(matrix, index);
        code.decompose(column).to_vec()
    };
    (0..count).map(column).collect()
}

fn assemble(code: &mut Code<'_>, ty: Id, elements: &Elements) -> Id {
    let columns: Vec<Id> = elements.iter().map(|column| code.compose(column)).collect();
    code.add(ty, Draft::construct(columns))
}

pub fn outer_product(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let mut columns = code.decompose(x[1]);
    columns.iter_mut().for_each(|factor| *factor = code.binary(Op::VectorTimesScalar, x[0], *factor));
    code.add(ty, Draft::construct(columns))
}

pub fn transpose(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let columns = elements(code, x[0]);
    let rows = (0..columns[0].len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect();
    assemble(code, ty, &rows)
}

/// The determinant of what is left without one column and one row.
fn minor(code: &mut Code<'_>, elements: &Elements, column: usize, row: usize) -> Id {
    let mut rest = elements.clone();
    rest.remove(column);
    rest.iter_mut().for_each(|column| _ = column.remove(row));
    laplace(code, &rest)
}

/// Laplace's expansion along the first column.
fn laplace(code: &mut Code<'_>, elements: &Elements) -> Id {
    if elements.len() == 1 {
        return elements[0][0];
    }
    let term = |code: &mut Code<'_>, row: usize| {
        let minor = minor(code, elements, 0, row);
        code.binary(Op::FMul, elements[0][row], minor)
    };
    (1..elements.len()).fold(term(code, 0), |sum, row| {
        let term = term(code, row);
        code.binary(if row.is_multiple_of(2) { Op::FAdd } else { Op::FSub }, sum, term)
    })
}

pub fn determinant(code: &mut Code<'_>, _: Id, x: &[Id]) -> Id {
    let elements = elements(code, x[0]);
    laplace(code, &elements)
}

/// The adjugate over the determinant.
pub fn inverse(code: &mut Code<'_>, ty: Id, x: &[Id]) -> Id {
    let elements = elements(code, x[0]);
    let size = elements.len();
    let mut cofactor = |column: usize, row: usize| {
        let minor = minor(code, &elements, column, row);
        if (column + row).is_multiple_of(2) { minor } else { code.unary(Op::FNegate, minor) }
    };
    let adjugate: Elements = (0..size).map(|row| (0..size).map(|column| cofactor(column, row)).collect()).collect();
    let first_cofactors: Vec<Id> = adjugate.iter().map(|column| column[0]).collect();
    let adjugate = assemble(code, ty, &adjugate);
    let first_column = code.part(x[0], 0);
    let first_cofactors = code.compose(&first_cofactors);
    let determinant = code.add(code.type_of(elements[0][0]), Draft::binary(Op::Dot, first_column, first_cofactors));
    let one = code.like(determinant, 1.0);
    let reciprocal = code.binary(Op::FDiv, one, determinant);
    code.binary(Op::MatrixTimesScalar, adjugate, reciprocal)
}
