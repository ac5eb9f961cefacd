//! Instructions and their operands.

use std::ops::Range;

use smallvec::SmallVec;
use spirant_spirv::Op;
use spirant_spirv::build::pack_string;
use spirant_spirv::decode::Word;

use crate::PlaceId;

/// An instruction of a [`Module`](crate::Module), and its result if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u32);

impl Id {
    /// No instruction. Looking it up gives an `OpNop`.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One word of an instruction. Knowing which words are ids lets passes handle opcodes that they have never heard of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operand {
    Id(Id),
    Literal(u32),
}

/// A short list of operands under construction.
pub type Operands = SmallVec<[Operand; 8]>;

impl Operand {
    #[inline]
    pub fn id(self) -> Option<Id> {
        if let Self::Id(id) = self { Some(id) } else { None }
    }

    #[inline]
    pub(crate) fn word(self) -> u32 {
        let (Self::Id(Id(word)) | Self::Literal(word)) = self;
        word
    }

    /// The words of a literal number that is `width` bits wide.
    pub fn number(bits: u64, width: u32) -> Operands {
        [bits as u32, (bits >> 32) as u32].into_iter().take(width.div_ceil(32) as usize).map(Self::Literal).collect()
    }

    pub fn string(text: &str) -> impl Iterator<Item = Self> {
        pack_string(text).map(Self::Literal)
    }
}

impl Word for Operand {
    type Id = Id;

    #[inline]
    fn as_id(self) -> Id {
        debug_assert!(self.id().is_some(), "a literal is taken for an id");
        Id(self.word())
    }

    #[inline]
    fn as_literal(self) -> u32 {
        debug_assert!(self.id().is_none(), "an id is taken for a literal");
        self.word()
    }
}

impl From<Id> for Operand {
    #[inline]
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

impl From<u32> for Operand {
    #[inline]
    fn from(word: u32) -> Self {
        Self::Literal(word)
    }
}

bitflags::bitflags! {
    /// What passes ask of an instruction too often to look it up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// Decorated `RelaxedPrecision`.
        const RELAXED = 1;
        /// Decorated `NoContraction`.
        const PRECISE = 1 << 1;
        /// Decorated `NonUniform`.
        const NON_UNIFORM = 1 << 2;
        /// Has some other decoration.
        const DECORATED = 1 << 3;
        /// Memory, or a type that holds or points to some, whose every access counts.
        const VOLATILE = 1 << 4;
        /// The same for memory that can change although its storage class is for reading, as a `BufferBlock` can.
        const CHANGING = 1 << 5;
        /// A type whose values may be made, taken apart, selected and left undefined.
        const PLAIN = 1 << 6;
        /// A physical pointer, or a type that holds one.
        const HOLDS_POINTER = 1 << 7;
        /// A physical pointer, or arrays of one.
        const ONLY_POINTERS = 1 << 8;
        /// A type that has offsets or strides, or holds one that does.
        const LAID_OUT = 1 << 9;
        /// An instruction that came with a run-time value for an operand that not every constant may stand for.
        const RUN_TIME = 1 << 10;
        /// An array type, or a structure that has one within it.
        const HOLDS_ARRAY = 1 << 11;
        /// An image, a sampler or both, or arrays of those, or a pointer to any of them.
        const HANDLES = 1 << 12;

        const DECORATIONS = Self::RELAXED.bits() | Self::PRECISE.bits() | Self::NON_UNIFORM.bits()
            | Self::DECORATED.bits();
    }
}

/// An instruction, less its operands.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    /// Change it only through the [`Module`](crate::Module), which keeps a list of opcodes.
    pub op: Op,
    pub flags: Flags,
    /// The result type. In a removed instruction, its replacement.
    pub ty: Id,
    pub place: PlaceId,
    /// Where the operands are in the pool. A label has none, and keeps the position of its block here.
    pub(crate) start: u32,
    pub(crate) len: u32,
    /// The last name or decoration that was added. Each of those links to the one before in the same way.
    pub(crate) notes: Id,
}

const _: () = assert!(size_of::<Inst>() == 24);

impl Inst {
    pub(crate) const EMPTY: Self = Self {
        op: Op::Nop,
        flags: Flags::empty(),
        ty: Id::NONE,
        place: PlaceId::NONE,
        start: 0,
        len: 0,
        notes: Id::NONE,
    };

    #[inline]
    pub fn is_removed(&self) -> bool {
        self.op == Op::Nop
    }

    #[inline]
    pub fn is_access_chain(&self) -> bool {
        matches!(self.op, Op::AccessChain | Op::InBoundsAccessChain)
    }

    #[inline]
    pub(crate) fn forward(&self) -> Option<Id> {
        (self.is_removed() && self.ty.is_some()).then_some(self.ty)
    }

    #[inline]
    pub(crate) fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
