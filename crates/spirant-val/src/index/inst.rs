//! An instruction together with the index, so that a rule needs one argument.

use std::borrow::Cow;
use std::fmt::Display;

use spirant_spirv::Op;
use spirant_spirv::read::string;

use super::{Index, Reach, Scalar, Stages, Type};
use crate::error::Check;

/// Operands are addressed by their word, where the opcode's is 0.
#[derive(Clone, Copy)]
pub struct Inst<'a> {
    pub index: &'a Index<'a>,
    /// Never empty.
    words: &'a [u32],
    offset: usize,
}

impl<'a> Inst<'a> {
    #[inline]
    pub fn new(index: &'a Index<'a>, words: &'a [u32], offset: usize) -> Self {
        Self { index, words, offset }
    }

    #[inline]
    pub fn op(&self) -> Op {
        Op(self.words[0] as u16)
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Past the end it is 0, which is never an id.
    #[inline]
    pub fn word(&self, at: usize) -> u32 {
        self.words.get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub fn words_from(&self, at: usize) -> &'a [u32] {
        self.words.get(at..).unwrap_or_default()
    }

    pub fn string(&self, at: usize) -> Cow<'a, str> {
        string(self.words_from(at))
    }

    /// The type that the operand names.
    #[inline]
    pub fn ty(&self, at: usize) -> &'a Type {
        self.index.ty(self.word(at))
    }

    #[inline]
    pub fn result_type(&self) -> &'a Type {
        self.ty(1)
    }

    /// The type of the value that the operand names.
    #[inline]
    pub fn type_of(&self, at: usize) -> &'a Type {
        self.index.type_of(self.word(at))
    }

    /// The instruction that defines the operand.
    #[inline]
    pub fn definer(&self, at: usize) -> Self {
        self.index.inst(self.word(at))
    }

    #[inline]
    pub fn constant(&self, at: usize) -> Option<u64> {
        self.index.constant(self.word(at))
    }

    /// Whether the operand is a constant below 0.
    #[inline(always)]
    pub fn is_negative(&self, at: usize) -> bool {
        let ty = self.type_of(at);
        ty.scalar == Scalar::Signed && self.constant(at).is_some_and(|value| value >> (ty.width.clamp(1, 64) - 1) != 0)
    }

    #[inline]
    pub fn is_constant(&self, at: usize) -> bool {
        self.index.is_constant(self.word(at))
    }

    /// The instruction after this one, or an `OpNop` at the end.
    pub fn next(&self) -> Self {
        self.index.at(self.offset + self.len())
    }

    /// The entry points that can reach this instruction.
    pub fn reach(&self) -> Reach {
        self.index.function_around(self.offset).map_or_else(Reach::default, |function| function.reach)
    }

    /// Refuses `what`, which this instruction is or uses, in any execution model but the `allowed` ones.
    pub fn only_in(&self, allowed: Stages, rule: &str, what: impl Display) -> Check {
        let others = self.reach().stages.difference(allowed);
        ensure!(self, others.is_empty(), rule rule, "{what} is not allowed in the execution model {others}");
        Ok(())
    }

    /// Requires the result to have the type that the operands give it.
    #[inline]
    pub fn expect_result(&self, expected: u32) -> Check {
        ensure!(self, self.word(1) == expected, "the result type must be %{expected}");
        Ok(())
    }

    /// Requires a value to have exactly this type.
    #[inline]
    pub fn expect_type(&self, at: usize, expected: u32) -> Check {
        let (id, found) = (self.word(at), self.type_of(at).id);
        ensure!(self, found == expected, "%{id} has type %{found}, but must have type %{expected}");
        Ok(())
    }
}
