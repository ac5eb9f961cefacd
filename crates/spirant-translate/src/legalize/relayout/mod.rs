//! Restates the types of buffers, so that a target's own rules put every byte where the module says.
//!
//! | What the rules would misplace | Becomes |
//! |---|---|
//! | A member that comes after a gap | The same. The printer fills the gaps that [`Layouts::fields`] shows |
//! | An element that is smaller than its stride | A struct with room at its end, wrapped around it if it is none |
//! | A matrix with another stride | An array of vectors |
//! | A row-major matrix | Its transpose |
//! | A vector that is misaligned or overlapped | A packed vector, or else an array of scalars |
//!
//! Values keep their types. So a new type is only ever in memory, and is loaded and stored part by part.

mod access;
mod plan;

pub use access::{Restatement, restate};
use spirant_ir::{Id, Module, Section, Table, Type};
use spirant_spirv::Op;

use crate::Result;

/// How a target lays out its types. A struct is as aligned as its most aligned member, and a multiple of that in size.
#[derive(Clone, Copy, Debug)]
pub struct LayoutRules {
    /// A vector of three is as large as one of four. It is always as aligned.
    pub pads_three_components: bool,
    /// There are vectors that are only as aligned as their components, and have no padding.
    pub has_packed_vectors: bool,
}

/// In bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
}

impl Extent {
    /// From one to the next in an array.
    pub fn stride(self) -> u32 {
        self.size.next_multiple_of(self.align)
    }
}

/// A member of a struct in memory.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub index: u32,
    pub ty: Id,
    pub offset: u32,
    pub extent: Extent,
    /// The bytes up to the next member, or to the end of the struct.
    pub room: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Plain,
    Wrapper,
    Packed,
}

/// What is known of the types in memory. Their own `RowMajor`, `MatrixStride` and `ArrayStride` mean nothing more.
pub struct Layouts {
    extents: Table<Extent>,
    roles: Table<Role>,
    /// The variables whose layouts the rules cannot state. They are left as they were.
    pub unstated: Vec<Id>,
}

/// `granule` chooses the variables. It gives what the offsets of their arrays and structs, and the strides of their
/// arrays, must be multiples of: 1, or 16 as in `std140`.
///
/// Pointers must have been resolved, none into these variables may be an argument, and there may be no `OpCopyMemory`.
/// Trials leave types behind, so print only those that are reached.
pub fn relayout(
    module: &mut Module,
    rules: LayoutRules,
    granule: impl Fn(&Module, Id) -> Option<u32>,
) -> Result<Layouts> {
    relayout_with(module, rules, &[], granule)
}

/// The same, with some buffer addresses taken as variables too. Each is an instruction whose type may change, with
/// its alignment.
pub fn relayout_with(
    module: &mut Module,
    rules: LayoutRules,
    addresses: &[(Id, u32)],
    granule: impl Fn(&Module, Id) -> Option<u32>,
) -> Result<Layouts> {
    let mut planner = plan::Planner::new(module, rules);
    let mut restatement = Restatement::default();
    let variables = module.section(Section::Globals).iter().filter(|&&id| module[id].op == Op::Variable);
    let addresses = addresses.iter().map(|&(address, align)| (address, Some(align)));
    for (variable, align) in variables.map(|&variable| (variable, None)).chain(addresses).collect::<Vec<_>>() {
        if let Some(granule) = granule(module, variable)
            && let Some(ty) = module.held_type(variable)
        {
            match planner.block(module, ty, granule, align) {
                Some(stored) if stored == ty => {}
                Some(stored) => restatement.variables.push((variable, stored)),
                None => planner.layouts.unstated.push(variable),
            }
        }
    }
    restatement.transposed = planner.transposed;
    restatement.wrappers = planner.wrappers.into_values().collect();
    restate(module, &restatement)?;
    Ok(planner.layouts)
}

impl Layouts {
    /// None unless the type is in memory.
    pub fn extent(&self, ty: Id) -> Option<Extent> {
        Some(self.extents[ty]).filter(|extent| extent.align > 0)
    }

    /// Whether it is a struct that was made to give its one member more room.
    pub fn is_wrapper(&self, ty: Id) -> bool {
        self.roles[ty] == Role::Wrapper
    }

    /// Whether it is a packed vector. A load from one, or a store to one, has the plain vector as its type.
    pub fn is_packed(&self, ty: Id) -> bool {
        self.roles[ty] == Role::Packed
    }

    /// The members of a struct in memory, by their offsets. If they are out of order, or there is a gap before the
    /// first, no value has this type.
    pub fn fields(&self, module: &Module, ty: Id) -> Option<Vec<Field>> {
        let mut end = self.extent(ty)?.size;
        let field = |(index, member): (u32, &spirant_ir::Member<'_>)| {
            Some(Field { index, ty: member.ty, offset: member.offset?, extent: self.extent(member.ty)?, room: 0 })
        };
        let mut fields: Vec<Field> = (0..).zip(&module.members(ty)?).map(field).collect::<Option<_>>()?;
        fields.sort_by_key(|field| field.offset);
        for field in fields.iter_mut().rev() {
            field.room = std::mem::replace(&mut end, field.offset).saturating_sub(field.offset);
        }
        Some(fields)
    }

    /// Says that a later pass has made `twin`, which lies in memory as `ty` does.
    pub fn add_twin(&mut self, ty: Id, twin: Id) {
        self.extents[twin] = self.extents[ty];
        self.roles[twin] = self.roles[ty];
    }
}

/// Whether a type is a matrix, or arrays of one.
fn holds_matrices(module: &Module, mut ty: Id) -> bool {
    while let Type::Array { element, .. } | Type::RuntimeArray { element } = module.ty(ty) {
        ty = element;
    }
    module[ty].op == Op::TypeMatrix
}

/// The type of a matrix's transpose.
fn transposed_type(module: &mut Module, matrix: Id) -> Option<Id> {
    let Type::Matrix { column, count } = module.ty(matrix) else { return None };
    let row = module.vector_type(module.component_type(column), count);
    Some(module.matrix_type(row, module.component_count(column)))
}
