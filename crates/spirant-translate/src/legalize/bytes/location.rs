//! Follows a pointer to its bytes.

use spirant_ir::view::AccessChain;
use spirant_ir::{Build, Id, MatrixLayout, Module, Table, Type};
use spirant_spirv::Op;

use super::{Address, Buffer};
use crate::legalize::Code;
use crate::{Refusal, Result};

/// A part of a buffer.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub address: Address,
    pub ty: Id,
    /// Set for a column of a row-major matrix, whose components lie apart.
    pub component_stride: Option<u32>,
    /// That of the member which it is, or is within.
    matrix: MatrixLayout,
}

impl Location {
    /// The bytes from one component, column or element to the next.
    pub fn step(self, module: &Module) -> Result<u32> {
        let scalar_size = |vector| match module.ty(module.component_type(vector)) {
            Type::Int { width, .. } | Type::Float { width, .. } => Some(width / 8),
            _ => None,
        };
        let step = match module.ty(self.ty) {
            Type::Vector { .. } => self.component_stride.or_else(|| scalar_size(self.ty)),
            Type::Matrix { column, .. } if self.matrix.is_row_major => scalar_size(column),
            Type::Matrix { .. } => self.matrix.stride,
            _ => module.array_stride(self.ty),
        };
        step.ok_or_else(|| no_layout(self.ty))
    }
}

fn no_layout(ty: Id) -> Refusal {
    Refusal::new(ty, "buffers without an explicit layout")
}

/// The offsets of members, read once for each struct.
pub(super) struct Layouts {
    firsts: Table<Option<u32>>,
    members: Vec<(Option<u32>, MatrixLayout)>,
}

impl Layouts {
    pub fn new(module: &Module) -> Self {
        Self { firsts: Table::new(module), members: Vec::new() }
    }

    pub fn locate(&mut self, code: &mut Code<'_>, pointer: Id) -> Result<Location> {
        code.module.resolve_operands(pointer);
        let module = &*code.module;
        let variable = module.root(pointer);
        let chain = module.get::<AccessChain>(pointer);
        let indices: smallvec::SmallVec<[Id; 8]> = chain.iter().flat_map(|chain| chain.indices.iter()).collect();
        let mut indices = indices.into_iter();
        let mut buffer = Buffer { variable, element: None };
        let mut ty = module.held_type(variable).unwrap_or_default();
        if let Type::Array { element, .. } | Type::RuntimeArray { element } = module.ty(ty) {
            buffer.element = indices.next();
            ty = buffer.element.map_or(ty, |_| element);
        }
        if module[ty].op != Op::TypeStruct {
            return Err(Refusal::new(pointer, "arrays of buffers as values, or in several dimensions"));
        }
        let address = Address { buffer, dynamic: None, constant: 0, strides: 0 };
        let whole = Location { address, ty, component_stride: None, matrix: MatrixLayout::default() };
        indices.try_fold(whole, |location, index| match code.module.index(index) {
            Some(index) => self.part(code.module, location, index),
            None => self.indexed(code, location, index),
        })
    }

    pub fn part(&mut self, module: &Module, whole: Location, index: u32) -> Result<Location> {
        let ty = module.element_type(whole.ty, index).unwrap_or_default();
        let (offset, matrix) = match module.ty(whole.ty) {
            Type::Struct { .. } => self.member(module, whole.ty, index)?,
            _ => (whole.step(module)?.wrapping_mul(index), whole.matrix),
        };
        let is_scattered = module[whole.ty].op == Op::TypeMatrix && matrix.is_row_major;
        let component_stride = matrix.stride.filter(|_| is_scattered);
        Ok(Location { address: whole.address.after(offset), ty, component_stride, matrix })
    }

    fn member(&mut self, module: &Module, ty: Id, index: u32) -> Result<(u32, MatrixLayout)> {
        let first = *self.firsts[ty].get_or_insert_with(|| {
            let first = self.members.len() as u32;
            self.members.extend(module.members(ty).into_iter().flatten().map(|member| (member.offset, member.matrix)));
            first
        });
        let (offset, matrix) = self.members[(first + index) as usize];
        Ok((offset.ok_or_else(|| no_layout(ty))?, matrix))
    }

    /// The part whose index is known only at run time.
    fn indexed(&mut self, code: &mut Code<'_>, whole: Location, index: Id) -> Result<Location> {
        let mut part = self.part(code.module, whole, 0)?;
        let uint = code.module.int_type(32, false);
        let index = match code.module.ty(code.module[index].ty) {
            Type::Int { width: 32, .. } => code.cast(uint, index),
            _ => code.emit(Op::UConvert, uint, &[index]),
        };
        let step = whole.step(code.module)?;
        let bytes = if step == 1 { index } else { code.by(Op::IMul, index, u64::from(step)) };
        let sum = whole.address.dynamic.map(|before| code.binary(Op::IAdd, before, bytes));
        part.address.strides |= step;
        part.address.dynamic = sum.or(Some(bytes));
        Ok(part)
    }
}
