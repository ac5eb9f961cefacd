//! What is worked out once for a struct that is complete, so that a use of it costs the same however large it is.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    parts: OnceLock<Vec<Type>>,
    pub scalar_count: OnceLock<u64>,
    /// By the rules of the packing, and by whether matrices are stored by row.
    pub extents: [[OnceLock<Extent>; 2]; 3],
}

/// What a question about the parts of a type may depend on.
#[derive(PartialEq, Eq)]
enum Sort {
    Array { is_unsized: bool, is_specialized: bool },
    Generic(u8, Option<Scalar>),
    Named(std::mem::Discriminant<Type>),
    Exactly(Type),
}

impl Tree {
    /// Says that a struct and the types of its members are complete. A later change to it takes that back for all.
    pub fn seal(&mut self, id: StructId) {
        *self.summaries.entry(id) = Some(Box::default());
    }

    pub(crate) fn summary(&self, id: StructId) -> Option<&Summary> {
        self.summaries.get(id)?.as_deref()
    }

    /// One type of each sort that is within a sealed struct, at any depth.
    pub(crate) fn sorts_of_parts(&self, id: StructId) -> Option<&[Type]> {
        let find = || {
            // There are some hundreds of sorts at most, and few structs have ten.
            let mut parts = Vec::new();
            let mut sorts = SmallVec::<[Sort; 8]>::new();
            self.visit_members(id, &mut |part| {
                let sort = self.sort(part);
                if !sorts.contains(&sort) {
                    sorts.push(sort);
                    parts.push(part);
                }
            });
            parts
        };
        Some(self.summary(id)?.parts.get_or_init(find))
    }

    fn sort(&self, ty: Type) -> Sort {
        match ty {
            Type::Array(id) => {
                Sort::Array { is_unsized: self[id].is_unsized(), is_specialized: self[id].length.node.is_some() }
            }
            Type::Generic(id) => Sort::Generic(self[id].kind as u8, self[id].component),
            Type::Struct(_) | Type::Reference(_) | Type::Spirv(_) => Sort::Named(std::mem::discriminant(&ty)),
            _ => Sort::Exactly(ty),
        }
    }
}
