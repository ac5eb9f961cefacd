//! Look-ups in the SPIR-V grammar.
//!
//! Opcodes, extended instructions and enumerants are all described alike, by an [`Entry`] of an [`OperandKind`]:
//! `Op::IAdd.entry()`, `Decoration::Location.entry()` or `OperandKind::BuiltIn.entry(15)`.

mod ext_set;
mod name_index;
mod newtypes;
mod op_set;
pub(crate) mod rows;
mod version;

pub use ext_set::ExtSet;
pub(crate) use newtypes::{enumeration, mask};
pub use op_set::OpSet;
pub use rows::Entry;
pub use version::Version;

use self::rows::Head;
use crate::generated::tables::{ENTRIES, GENERATORS, KINDS};
use crate::{Class, Op};

/// The first word of every module.
pub const MAGIC: u32 = 0x0723_0203;

/// What an operand is. The opcodes, and each set of extended instructions, count as one more kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OperandKind(pub(crate) u8);

/// The families of operand kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Id,
    Literal,
    /// One of a list of values.
    ValueEnum,
    /// Any union of a list of bits.
    BitEnum,
    /// A pair of operands.
    Composite,
    /// An opcode or the number of an extended instruction.
    Instruction,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    Any,
}

/// An operand of an instruction or a parameter of an enumerant, as the grammar lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandSpec {
    pub kind: OperandKind,
    pub quantifier: Quantifier,
}

impl OperandSpec {
    pub(crate) const fn new(kind: OperandKind, quantifier: Quantifier) -> Self {
        Self { kind, quantifier }
    }
}

/// What is asked of an opcode for every instruction, where one look-up finds it.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct Summary {
    /// Its index in `ENTRIES`. That of an unknown opcode is past the end.
    entry: u16,
    pub head: Head,
    pub class: Class,
}

impl Summary {
    const UNKNOWN: Self = Self { entry: u16::MAX, head: Head::EMPTY, class: Class::Unclassified };

    #[inline]
    pub fn is_known(self) -> bool {
        self.entry != Self::UNKNOWN.entry
    }

    /// It must be known.
    #[inline]
    pub fn entry(self) -> &'static Entry {
        &ENTRIES[usize::from(self.entry)]
    }
}

/// By opcode, with one more for all that are past those. The opcodes come first in `ENTRIES`.
static SUMMARIES: [Summary; OPCODE_LIMIT + 1] = {
    let mut table = [Summary::UNKNOWN; OPCODE_LIMIT + 1];
    let mut index = 0;
    while index < OPCODE_COUNT {
        let entry = &ENTRIES[index];
        table[entry.value as usize] = Summary { entry: index as u16, head: entry.head(), class: entry.class() };
        index += 1;
    }
    table
};
const OPCODE_COUNT: usize = KINDS[OperandKind::Op.0 as usize].entries.1 as usize;
const OPCODE_LIMIT: usize = ENTRIES[OPCODE_COUNT - 1].value as usize + 1;

impl OperandKind {
    #[inline]
    fn row(self) -> &'static rows::Kind {
        &KINDS[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name.text()
    }

    #[inline]
    pub fn category(self) -> Category {
        self.row().category
    }

    /// Whether this is any kind of id, the result and its type included.
    #[inline]
    pub fn is_id(self) -> bool {
        self.category() == Category::Id
    }

    /// Every entry, in order of value.
    #[inline]
    pub fn entries(self) -> &'static [Entry] {
        self.row().entries.of(&ENTRIES)
    }

    /// The entry with this value; of a mask, the entry of a single bit or of zero.
    #[inline]
    pub fn entry(self, value: u32) -> Option<&'static Entry> {
        if self == Self::Op {
            return ENTRIES.get(usize::from(SUMMARIES.get(value as usize)?.entry));
        }
        let entries = self.entries();
        // No entry comes later than its value, and the values that most modules use have few gaps before them.
        match entries.get(..=value as usize) {
            Some(near) => near.iter().rfind(|entry| entry.value <= value).filter(|entry| entry.value == value),
            None => search(entries, value),
        }
    }

    /// The entry with this name or alias. Opcodes are named without `Op`.
    #[inline]
    pub fn entry_named(self, name: &[u8]) -> Option<&'static Entry> {
        self.entries().get(name_index::find(self, name)?)
    }
}

fn search(entries: &[Entry], value: u32) -> Option<&Entry> {
    entries.binary_search_by_key(&value, |entry| entry.value).ok().map(|index| &entries[index])
}

impl std::fmt::Debug for OperandKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl Op {
    #[inline]
    pub(crate) fn summary(self) -> Summary {
        SUMMARIES[usize::from(self.0).min(OPCODE_LIMIT)]
    }

    /// The operands, with the result type and result. An unknown opcode has none.
    #[inline]
    pub fn operands(self) -> &'static [OperandSpec] {
        self.entry().map_or(&[], Entry::operands)
    }

    #[inline]
    pub fn class(self) -> Class {
        self.summary().class
    }

    #[inline]
    pub fn has_result_type(self) -> bool {
        self.summary().head.has_type()
    }

    #[inline]
    pub fn has_result(self) -> bool {
        self.summary().head.has_result()
    }
}

/// The bits that are set in a mask, lowest first: the order in which their parameters follow it.
#[inline]
pub fn bits(mask: u32) -> impl DoubleEndedIterator<Item = u32> {
    Bits(mask)
}

struct Bits(u32);

impl Bits {
    #[inline]
    fn take(&mut self, shift: u32) -> Option<u32> {
        1u32.checked_shl(shift).inspect(|bit| self.0 ^= bit)
    }
}

impl Iterator for Bits {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.take(self.0.trailing_zeros())
    }
}

impl DoubleEndedIterator for Bits {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        self.take(self.0.checked_ilog2()?)
    }
}

/// The registered name of the tool whose number is in the high half of a module's generator word.
pub fn generator_name(tool: u16) -> Option<&'static str> {
    GENERATORS.iter().find(|(number, _)| *number == tool).map(|(_, name)| name.text())
}
