//! Constructors.

use spirant_spirv::build::{Id, NO_OPERANDS};
use spirant_spirv::{Op, words};
use spirant_tree::{Node, NodeId, Precision, Scalar, Type};

use crate::lowerer::Lowerer;
use crate::operands::Ids;

impl Lowerer<'_> {
    #[inline(never)]
    pub(super) fn construct(&mut self, node: &Node, arguments: &[NodeId]) -> Id {
        let mut values = self.arguments(arguments);
        self.locate(node.at);
        let (ty, precision) = (self.qualified_type(node.ty, node.qualifier), node.qualifier.precision);
        let is_copy = matches!(*values, [only] if self.module.type_of(only) == ty);
        let result = match node.ty {
            _ if values.is_empty() => self.module.intern(Op::ConstantNull, ty, NO_OPERANDS),
            Type::Matrix(scalar, columns, rows) => {
                self.construct_matrix(ty, scalar, [columns, rows], &values, precision)
            }
            _ if is_copy => values[0],
            // A buffer has no sampler from SPIR-V 1.6 on.
            Type::Texture(_) if self.module.op_of(ty) == Op::TypeImage => values[0],
            Type::Texture(_) => self.module.emit(Op::SampledImage, ty, &values),
            // A cooperative vector and a long one of the same size.
            Type::Generic(_) if self.is_whole_vector(node.ty, arguments) => self.module.emit(Op::Bitcast, ty, &values),
            Type::Array(_) | Type::Struct(_) => {
                self.reshape_parts(ty, &mut values);
                self.composite(ty, &values)
            }
            _ if self.tree.is_cooperative_matrix(node.ty) => self.construct_cooperative_matrix(ty, values[0]),
            _ => self.construct_vector(ty, self.element_count(node.ty) as usize, &values, precision),
        };
        self.mark_non_uniform(result, node.qualifier.flags)
    }

    fn is_whole_vector(&self, ty: Type, arguments: &[NodeId]) -> bool {
        let tree = self.tree;
        matches!(*arguments, [only] if tree.is_generic_vector(tree[only].ty) && tree.scalar_count(tree[only].ty) == tree.scalar_count(ty))
    }

    fn construct_cooperative_matrix(&mut self, ty: Id, value: Id) -> Id {
        if self.module.is_scalar(value) {
            return self.composite(ty, &[value]);
        }
        self.require_change_of_use(self.module.type_of(value), ty);
        self.module.emit(Op::CooperativeMatrixConvertNV, ty, &[value])
    }

    /// A scalar or any kind of vector, of `size` components.
    fn construct_vector(&mut self, ty: Id, size: usize, values: &[Id], precision: Precision) -> Id {
        if let [only] = *values
            && self.module.is_scalar(only)
        {
            return self.splat(only, ty, precision);
        }
        let components = self.components(values, size, precision);
        if self.module.scalar_type(ty) == ty {
            return components.first().copied().unwrap_or(Id::NONE);
        }
        let vector = self.composite(ty, &components);
        self.relax(vector, precision)
    }

    /// The first `count` scalars of some scalars, vectors and matrices.
    fn components(&mut self, values: &[Id], count: usize, precision: Precision) -> Ids {
        let mut components = Ids::new();
        for &value in values {
            let (ty, wanted) = (self.module.type_of(value), count - components.len());
            let parts = self.unrolled(self.module.part_count(ty).min(wanted as u32));
            match self.module.op_of(ty) {
                Op::TypeMatrix => {
                    let rows = self.module.part_count(self.module.part_type(ty, 0));
                    let entries = parts.flat_map(|column| (0..rows).map(move |row| (column, row))).take(wanted);
                    components.extend(entries.map(|(column, row)| self.entry(value, column, row)));
                }
                Op::TypeVector | Op::TypeVectorIdEXT => {
                    for lane in parts {
                        let component = self.extract(value, lane);
                        components.push(self.relax(component, precision));
                    }
                }
                _ => components.extend([value].into_iter().take(wanted)),
            }
        }
        components
    }

    fn entry(&mut self, matrix: Id, column: u32, row: u32) -> Id {
        let ty = self.module.scalar_type(self.module.type_of(matrix));
        self.op_on(&[matrix], Op::CompositeExtract, ty, &words![matrix, column, row])
    }

    fn construct_matrix(&mut self, ty: Id, scalar: Scalar, size: [u8; 2], values: &[Id], precision: Precision) -> Id {
        let [column_count, row_count] = size.map(u32::from);
        let (first, column_type) = (values[0], self.module.part_type(ty, 0));
        let source = self.module.type_of(first);
        let source_size = (self.module.op_of(source) == Op::TypeMatrix)
            .then(|| [source, self.module.part_type(source, 0)].map(|ty| self.module.part_count(ty)));

        let columns: Ids = match source_size {
            Some([columns, rows]) if columns >= column_count && rows >= row_count => {
                (0..column_count).map(|column| self.crop_column(first, column, size[1], precision)).collect()
            }
            None if source == column_type && values.iter().all(|&value| value == first) => values.into(),
            _ => {
                let entries = self.matrix_entries(scalar, [column_count, row_count], values, source_size, precision);
                let column = |entries| {
                    let column = self.composite(column_type, entries);
                    self.relax(column, precision)
                };
                entries.chunks(row_count as usize).map(column).collect()
            }
        };
        let matrix = self.composite(ty, &columns);
        self.relax(matrix, precision)
    }

    fn crop_column(&mut self, matrix: Id, column: u32, rows: u8, precision: Precision) -> Id {
        let column = self.extract(matrix, column);
        self.relax(column, precision);
        if self.module.part_count(self.module.type_of(column)) == u32::from(rows) {
            return column;
        }
        let cropped = self.shuffle(column, &[0, 1, 2, 3][..rows.into()]);
        self.relax(cropped, precision)
    }

    /// The scalars of a matrix, by column. What a single argument does not give comes from the identity.
    fn matrix_entries(
        &mut self,
        scalar: Scalar,
        [columns, rows]: [u32; 2],
        values: &[Id],
        source_size: Option<[u32; 2]>,
        precision: Precision,
    ) -> Ids {
        let first = values[0];
        if source_size.is_none() && (values.len() > 1 || !self.module.is_scalar(first)) {
            return self.components(values, (columns * rows) as usize, precision);
        }
        let entry = |(column, row)| match source_size {
            Some([columns, rows]) if column < columns && row < rows => {
                let entry = self.entry(first, column, row);
                self.relax(entry, precision)
            }
            None if column == row => first,
            _ => self.number(scalar, (column == row).into()),
        };
        (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))).map(entry).collect()
    }
}
