//! What earlier instructions decide about the operands of later ones: the widths of literals, and imported sets.

use super::{IdMap, Instruction, ReadErrorKind, string, string_bytes};
use crate::decode::Type;
use crate::{ExtSet, FPEncoding, Op};

/// The type of a literal number. The widths are in bits, as the module declares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    Integer { width: u32, signed: bool },
    Float { width: u32, encoding: Option<FPEncoding> },
}

impl NumberType {
    pub const U32: Self = Self::Integer { width: 32, signed: false };
    pub const F32: Self = Self::Float { width: 32, encoding: None };

    /// The type that an `OpTypeInt` or `OpTypeFloat` declares.
    pub fn declared_by(instruction: Instruction<'_>) -> Option<Self> {
        Self::of(Type::declared_by(instruction))
    }

    #[inline(always)]
    fn of(ty: Type<'_, u32>) -> Option<Self> {
        match ty {
            Type::Int { width, signed } => Some(Self::Integer { width, signed }),
            Type::Float { width, encoding } => Some(Self::Float { width, encoding }),
            _ => None,
        }
    }

    #[inline]
    pub fn width(self) -> u32 {
        let (Self::Integer { width, .. } | Self::Float { width, .. }) = self;
        width
    }

    /// How many words a literal of this type takes.
    #[inline]
    pub fn words(self) -> usize {
        self.width().div_ceil(32).max(1) as usize
    }
}

#[derive(Clone, Copy, Default)]
enum Definition {
    #[default]
    None,
    /// Anything else, with its result type or 0.
    Other(u32),
    /// An index into `number_types`.
    NumberType(u32),
    Import(ExtSet),
}

/// The ids that have been defined so far.
pub(crate) struct Definitions {
    ids: IdMap<Definition>,
    number_types: Vec<NumberType>,
}

impl Definitions {
    /// `ids` is how many ids to expect.
    pub fn new(ids: usize) -> Self {
        Self { ids: IdMap::new(ids), number_types: Vec::new() }
    }

    #[inline]
    pub fn is_defined(&self, id: u32) -> bool {
        !matches!(self.ids[id], Definition::None)
    }

    /// Records that `instruction` defines `id`, with the result type `ty` or 0.
    #[inline(always)]
    pub fn define(&mut self, id: u32, ty: u32, instruction: Instruction<'_>) -> Result<(), ReadErrorKind> {
        self.ids[id] =
            if ty == 0 { self.untyped(instruction.op(), instruction.words_from(2))? } else { Definition::Other(ty) };
        Ok(())
    }

    /// The same, unless it has been defined before.
    #[inline(always)]
    pub fn define_once(&mut self, id: u32, ty: u32, instruction: Instruction<'_>) -> Result<(), ReadErrorKind> {
        match &mut self.ids[id] {
            slot @ Definition::None => *slot = Definition::Other(ty),
            _ => return Err(ReadErrorKind::Redefined(id)),
        }
        if ty == 0 { self.define(id, ty, instruction) } else { Ok(()) }
    }

    /// `operands` are those that follow the result.
    fn untyped(&mut self, op: Op, operands: &[u32]) -> Result<Definition, ReadErrorKind> {
        Ok(if let Some(number_type) = NumberType::of(Type::decode(op, operands)) {
            self.number_types.push(number_type);
            Definition::NumberType(self.number_types.len() as u32 - 1)
        } else if op == Op::ExtInstImport {
            let set = ExtSet::from_import_name(&string_bytes(operands));
            Definition::Import(set.ok_or_else(|| ReadErrorKind::UnknownImport(string(operands).into()))?)
        } else {
            Definition::Other(0)
        })
    }

    #[inline]
    pub fn import(&self, id: u32) -> Result<ExtSet, ReadErrorKind> {
        match self.ids[id] {
            Definition::Import(set) => Ok(set),
            _ => Err(ReadErrorKind::NotAnImport(id)),
        }
    }

    /// The type of the literals in an instruction. Its first operand decides: a selector, or else a result type.
    #[inline(always)]
    pub fn literal_type(&self, op: Op, first_operand: u32) -> Result<NumberType, ReadErrorKind> {
        if op != Op::Switch {
            let Some(ty) = self.number_type(first_operand) else {
                return Err(ReadErrorKind::NotANumberType(first_operand));
            };
            return Ok(ty);
        }
        let ty = if let Definition::Other(ty) = self.ids[first_operand] { self.number_type(ty) } else { None };
        ty.filter(|ty| matches!(ty, NumberType::Integer { .. })).ok_or(ReadErrorKind::NotAnInteger(first_operand))
    }

    #[inline]
    fn number_type(&self, id: u32) -> Option<NumberType> {
        match self.ids[id] {
            Definition::NumberType(index) => Some(self.number_types[index as usize]),
            _ => None,
        }
    }
}
