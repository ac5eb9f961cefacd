//! The instruction that stands for an access. It is an extended instruction without a set, so no pass touches it.

use spirant_ir::view::{Form, Ids};
use spirant_ir::{Draft, Id, Module, Operand};
use spirant_spirv::Op;

#[derive(Clone, Copy)]
pub struct Placeholder<'m> {
    /// The number of its [`Access`](super::Access).
    pub access: usize,
    pub tag: Id,
    /// Any offset and any values.
    rest: Ids<'m>,
}

impl<'m> Form<'m> for Placeholder<'m> {
    fn read(module: &'m Module, id: Id) -> Option<Self> {
        match *module.operands(id) {
            [Operand::Literal(access), Operand::Id(tag), ref rest @ ..] if module[id].op == Op::ExtInst => {
                Some(Self { access: access as usize, tag, rest: Ids::new(rest) })
            }
            _ => None,
        }
    }
}

impl Placeholder<'_> {
    /// `ids` are a tag, any offset and any values.
    pub fn draft(access: usize, ids: &[Id]) -> Draft {
        Draft::new(Op::ExtInst, [access as u32]).with(ids.iter().copied())
    }

    pub fn offset(self) -> Option<Id> {
        self.rest.get(0)
    }

    /// What is stored.
    pub fn value(self) -> Option<Id> {
        self.rest.get(1)
    }

    /// Where an image is sampled, the tag of the sampler stands in place of the offset.
    pub fn sampler(self) -> Option<Id> {
        self.offset()
    }
}
