//! Calls of functions that a target language has, and SPIR-V lacks.

use spirant_spirv::Op;
use spirant_spirv::decode::Word;

use crate::view::{Form, Ids};
use crate::{Draft, Id, Module, Purity};

const PURITIES: [Purity; 5] = [Purity::Speculable, Purity::Pure, Purity::Local, Purity::Removable, Purity::Effects];

/// A translator makes these on its way to text. A module that has one is no longer SPIR-V, and cannot be written.
#[derive(Clone, Copy, Debug)]
pub struct Intrinsic<'m> {
    /// Which function it calls. Only its maker knows what the number means.
    pub number: u32,
    pub purity: Purity,
    pub arguments: Ids<'m>,
}

impl Intrinsic<'_> {
    /// An opcode that SPIR-V does not have.
    pub const OP: Op = Op(1023);
}

impl<'m> Form<'m> for Intrinsic<'m> {
    #[inline]
    fn read(module: &'m Module, id: Id) -> Option<Self> {
        if module[id].op != Self::OP {
            return None;
        }
        let [number, purity, arguments @ ..] = module.operands(id) else { return None };
        Some(Self {
            number: number.as_literal(),
            purity: PURITIES[purity.as_literal() as usize],
            arguments: Ids::new(arguments),
        })
    }
}

impl Draft {
    pub fn intrinsic(number: u32, purity: Purity, arguments: impl IntoIterator<Item = Id>) -> Self {
        Self::new(Intrinsic::OP, [number, purity as u32]).with(arguments)
    }
}
