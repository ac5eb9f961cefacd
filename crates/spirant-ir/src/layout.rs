//! Where the parts of arrays and structures lie, and what else members are decorated with.

use spirant_spirv::{BuiltIn, Decoration, Op};

use crate::view::Text;
use crate::{Attribute, Draft, Id, Module, Section, Type};

/// A member of a structure.
#[derive(Clone, Copy, Debug)]
pub struct Member<'m> {
    pub ty: Id,
    pub name: Option<Text<'m>>,
    /// In bytes, if the structure has an explicit layout.
    pub offset: Option<u32>,
    /// That of the matrix that it is, or of those in its arrays.
    pub matrix: MatrixLayout,
    pub location: Option<u32>,
    pub built_in: Option<BuiltIn>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatrixLayout {
    /// The bytes from one column to the next, or from one row to the next.
    pub stride: Option<u32>,
    pub is_row_major: bool,
}

impl Module {
    /// The members of a type, if it is a structure. This walks its decorations once, so ask once for all members.
    pub fn members(&self, ty: Id) -> Option<Vec<Member<'_>>> {
        let Type::Struct { members } = self.ty(ty) else { return None };
        let matrix = MatrixLayout::default();
        let bare = |ty| Member { ty, name: None, offset: None, matrix, location: None, built_in: None };
        let mut members: Vec<Member<'_>> = members.iter().map(bare).collect();
        for (index, name) in self.member_names(ty) {
            members[index as usize].name = Some(name);
        }
        for (index, attribute) in self.member_attributes(ty) {
            let member = &mut members[index as usize];
            match attribute {
                Attribute::Offset(offset) => member.offset = Some(offset),
                Attribute::MatrixStride(stride) => member.matrix.stride = Some(stride),
                Attribute::Other(Decoration::RowMajor) => member.matrix.is_row_major = true,
                Attribute::Location(location) => member.location = Some(location),
                Attribute::BuiltIn(built_in) => member.built_in = Some(built_in),
                _ => {}
            }
        }
        Some(members)
    }

    /// The bytes from one element of an array type to the next, if it has an explicit layout.
    pub fn array_stride(&self, ty: Id) -> Option<u32> {
        self.attributes(ty).find_map(|it| if let Attribute::ArrayStride(stride) = it { Some(stride) } else { None })
    }

    /// A new array type with an explicit layout. Without a length it is a run-time array.
    pub fn strided_array_type(&mut self, element: Id, length: Option<Id>, stride: u32) -> Id {
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let array = self.create(Id::NONE, Draft::new(op, [element]).with(length));
        self.decorate(array, Attribute::ArrayStride(stride));
        self.append(Section::Globals, array);
        array
    }

    /// A new `Block` whose members have these types and offsets.
    pub fn block_type(&mut self, members: &[(Id, u32)]) -> Id {
        let block = self.create(Id::NONE, Draft::new(Op::TypeStruct, members.iter().map(|member| member.0)));
        self.decorate(block, Decoration::Block);
        for (index, &(_, offset)) in (0..).zip(members) {
            self.decorate_member(block, index, Attribute::Offset(offset));
        }
        self.append(Section::Globals, block);
        block
    }
}
