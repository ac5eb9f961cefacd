//! The rows of the generated tables.

use super::{Category, OperandSpec, Quantifier, Version};
use crate::generated::tables::{CAPABILITIES, EXTENSIONS, OPERANDS, TEXT};
use crate::{Capability, Class, OperandKind};

/// The start and length of a run in another table.
#[derive(Clone, Copy, Debug)]
pub struct Span(pub u16, pub u16);

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        usize::from(self.0)..usize::from(self.0) + usize::from(self.1)
    }

    #[inline]
    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.range()]
    }

    #[inline]
    pub fn text(self) -> &'static str {
        &TEXT[self.range()]
    }

    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        self.of(TEXT.as_bytes())
    }
}

pub struct Kind {
    pub name: Span,
    pub category: Category,
    /// Sorted by value.
    pub entries: Span,
    pub spellings: Span,
}

/// A name or alias, and the index of its entry within the kind.
pub struct Spelling(pub Span, pub u16);

/// What the grammar says of an opcode, an extended instruction or an enumerant.
#[derive(Debug)]
pub struct Entry {
    pub value: u32,
    name: Span,
    operands: Span,
    capabilities: Span,
    extensions: Span,
    /// The first and last, each with the major number in its high four bits; 0 for none.
    versions: [u8; 2],
    class: Class,
    head: Head,
}

/// How an instruction's operands start: with a result type, a result and plain ids. Most have nothing more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head(u8);

impl Head {
    pub const EMPTY: Self = Self(0);
    const HAS_TYPE: u8 = 1;
    const HAS_RESULT: u8 = 1 << 1;
    const IS_OPEN: u8 = 1 << 2;
    const NEEDS_TAIL: u8 = 1 << 3;
    /// The bits from this one up count the words. A head ends where they would not do.
    const WORD: u8 = 1 << 4;

    const fn of(Span(start, len): Span) -> Self {
        let mut bits = 0;
        let mut index = start;
        while index < start + len {
            let OperandSpec { kind, quantifier } = OPERANDS[index as usize];
            bits += match (kind, quantifier) {
                (OperandKind::IdResultType, _) => Self::WORD + Self::HAS_TYPE,
                (OperandKind::IdResult, _) => Self::WORD + Self::HAS_RESULT,
                (OperandKind::IdRef, Quantifier::One) if bits <= u8::MAX - Self::WORD => Self::WORD,
                (OperandKind::IdRef, Quantifier::Any) => return Self(bits + Self::IS_OPEN),
                (_, Quantifier::One) => return Self(bits + Self::NEEDS_TAIL),
                _ => break,
            };
            index += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn has_type(self) -> bool {
        self.0 & Self::HAS_TYPE != 0
    }

    #[inline]
    pub fn has_result(self) -> bool {
        self.0 & Self::HAS_RESULT != 0
    }

    /// Whether some other operand must follow it.
    #[inline]
    pub fn needs_tail(self) -> bool {
        self.0 & Self::NEEDS_TAIL != 0
    }

    /// How many words it must have.
    #[inline]
    pub fn words(self) -> usize {
        usize::from(self.0 / Self::WORD)
    }

    /// Whether any number of ids follow those, to the end of the instruction.
    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & Self::IS_OPEN != 0
    }
}

impl Entry {
    pub(crate) const fn new(value: u32, name: Span, lists: [Span; 3], versions: [u8; 2], class: Class) -> Self {
        let [operands, capabilities, extensions] = lists;
        Self { value, name, operands, capabilities, extensions, versions, class, head: Head::of(operands) }
    }

    /// The preferred name. That of an opcode lacks the `Op`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    /// The operands of an instruction, or the parameters that follow an enumerant.
    #[inline]
    pub fn operands(&self) -> &'static [OperandSpec] {
        self.operands.of(&OPERANDS)
    }

    #[inline]
    pub(crate) const fn head(&self) -> Head {
        self.head
    }

    /// The capabilities of which any one enables this; for a capability, those that it implies.
    #[inline]
    pub fn capabilities(&self) -> &'static [Capability] {
        self.capabilities.of(&CAPABILITIES)
    }

    /// The extensions of which any one provides this before [`first_version`](Self::first_version).
    pub fn extensions(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone + use<> {
        self.extensions.of(&EXTENSIONS).iter().map(|name| name.text())
    }

    /// The first version of SPIR-V that has this in its core, if any does.
    #[inline]
    pub fn first_version(&self) -> Option<Version> {
        unpack(self.versions[0])
    }

    /// The last version of SPIR-V that has this, if it was removed.
    #[inline]
    pub fn last_version(&self) -> Option<Version> {
        unpack(self.versions[1])
    }

    /// The class of an opcode. Everything else is unclassified.
    #[inline]
    pub const fn class(&self) -> Class {
        self.class
    }
}

#[inline]
fn unpack(version: u8) -> Option<Version> {
    (version != 0).then(|| Version::new(version >> 4, version & 0xf))
}
