//! The bytes of structures. Each question has no answer if the module states no layout for the structure.

use spirant_spirv::Decoration;
use spirant_spirv::decode::Type as Declared;

use crate::{Shader, Target};

/// SPIR-V 2.17, "Universal Limits".
const DEEPEST_STRUCTURE: usize = 255;

impl Shader {
    /// Where the last member ends. A run-time array counts as empty.
    pub fn struct_size(&self, mut structure: u32) -> Option<u64> {
        let mut start = 0;
        for _ in 0..=DEEPEST_STRUCTURE {
            let Declared::Struct { members } = self.declared(structure) else { return None };
            let offsets =
                (0..members.len() as u32).map(|member| Some((self.member_offset(structure, member)?, member)));
            let (offset, last) = offsets.collect::<Option<Vec<_>>>()?.into_iter().max()?;
            start += u64::from(offset);
            let ty = self.member_type(structure, last)?;
            if !matches!(self.declared(ty), Declared::Struct { .. }) {
                return start.checked_add(self.member_size(structure, last)?);
            }
            structure = ty;
        }
        None
    }

    /// The same, with so many elements in a run-time array at its end.
    pub fn struct_size_with(&self, structure: u32, count: u64) -> Option<u64> {
        let Declared::Struct { members } = self.declared(structure) else { return None };
        let last = members.iter().next_back()?;
        let stride = match self.declared(last) {
            Declared::RuntimeArray { .. } => self.decoration(last, Decoration::ArrayStride)?,
            _ => 0,
        };
        self.struct_size(structure)?.checked_add(count.checked_mul(stride.into())?)
    }

    /// An array or a matrix takes its stride for each of its parts, the last one too.
    pub fn member_size(&self, structure: u32, member: u32) -> Option<u64> {
        let id = self.member_type(structure, member)?;
        let ty = self.ty(id)?;
        let (count, each) = match self.declared(id) {
            Declared::Struct { .. } => return self.struct_size(id),
            Declared::RuntimeArray { .. } => return Some(0),
            Declared::Pointer { .. } => return Some(8),
            Declared::Array { length, .. } => (self.evaluate(length)?, self.array_stride(structure, member)?),
            Declared::Matrix { .. } => {
                let is_by_rows = self.has(Target(structure, Some(member)), Decoration::RowMajor);
                (if is_by_rows { ty.rows } else { ty.columns }, self.matrix_stride(structure, member)?)
            }
            _ if ty.width >= 8 => (ty.rows, ty.width / 8),
            _ => return None,
        };
        Some(u64::from(count) * u64::from(each))
    }

    /// In bytes.
    pub fn member_offset(&self, structure: u32, member: u32) -> Option<u32> {
        self.decoration(Target(structure, Some(member)), Decoration::Offset)
    }

    /// That of the outermost array of a member.
    pub fn array_stride(&self, structure: u32, member: u32) -> Option<u32> {
        self.decoration(self.member_type(structure, member)?, Decoration::ArrayStride)
    }

    /// The bytes from one column of a member to the next, or from one row.
    pub fn matrix_stride(&self, structure: u32, member: u32) -> Option<u32> {
        self.decoration(Target(structure, Some(member)), Decoration::MatrixStride)
    }

    fn member_type(&self, structure: u32, member: u32) -> Option<u32> {
        if let Declared::Struct { members } = self.declared(structure) { members.get(member as usize) } else { None }
    }
}
