//! The six instructions that decorate an id or a member.

use super::Word;
use crate::{Decoration, Op};

/// One decoration, less its target.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a, W> {
    pub member: Option<u32>,
    pub decoration: Decoration,
    pub parameters: &'a [W],
}

impl<'a, W: Word> Annotation<'a, W> {
    /// `operands` are those that follow the target. Names and the instructions of groups are no annotations.
    #[inline]
    pub fn decode(op: Op, operands: &'a [W]) -> Option<Self> {
        let (member, rest) = match op {
            Op::Decorate | Op::DecorateId | Op::DecorateString => (None, operands),
            Op::MemberDecorate | Op::MemberDecorateIdEXT | Op::MemberDecorateString => {
                let (member, rest) = operands.split_first()?;
                (Some(member.as_literal()), rest)
            }
            _ => return None,
        };
        let (decoration, parameters) = rest.split_first()?;
        Some(Self { member, decoration: Decoration(decoration.as_literal()), parameters })
    }
}
