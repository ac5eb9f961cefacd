//! Follows the grammar through one instruction, for both the parser and the assembler.

use super::ReadErrorKind;
use crate::grammar::{Category, OperandSpec, Quantifier, bits};
use crate::{ExtSet, Op, OperandKind};

const ID: &[OperandSpec] = &[OperandSpec::new(OperandKind::IdRef, Quantifier::One)];
const ANY_IDS: &[OperandSpec] = &[OperandSpec::new(OperandKind::IdRef, Quantifier::Any)];
const INTEGER: &[OperandSpec] = &[OperandSpec::new(OperandKind::LiteralInteger, Quantifier::One)];

/// The opcodes that `OpSpecConstantOp` takes under any capability.
#[rustfmt::skip]
const SPEC_CONSTANT_OPS: &[Op] = &[
    Op::SConvert, Op::UConvert, Op::FConvert, Op::QuantizeToF16, Op::Bitcast,
    Op::ConvertFToS, Op::ConvertSToF, Op::ConvertFToU, Op::ConvertUToF,
    Op::ConvertPtrToU, Op::ConvertUToPtr, Op::GenericCastToPtr, Op::PtrCastToGeneric,
    Op::SNegate, Op::IAdd, Op::ISub, Op::IMul, Op::UDiv, Op::SDiv, Op::UMod, Op::SRem, Op::SMod,
    Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FRem, Op::FMod,
    Op::Not, Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftLeftLogical,
    Op::BitwiseOr, Op::BitwiseXor, Op::BitwiseAnd,
    Op::VectorShuffle, Op::CompositeExtract, Op::CompositeInsert,
    Op::LogicalOr, Op::LogicalAnd, Op::LogicalNot, Op::LogicalEqual, Op::LogicalNotEqual, Op::Select,
    Op::IEqual, Op::INotEqual, Op::ULessThan, Op::SLessThan, Op::UGreaterThan, Op::SGreaterThan,
    Op::ULessThanEqual, Op::SLessThanEqual, Op::UGreaterThanEqual, Op::SGreaterThanEqual,
    Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::InBoundsPtrAccessChain,
    Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR,
    Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR,
    Op::CooperativeMatrixLengthNV, Op::CooperativeMatrixLengthKHR,
];

/// The operands that an instruction has yet to show. Some operands, once read, bring further ones.
#[derive(Default)]
pub(crate) struct Expected {
    current: &'static [OperandSpec],
    /// The lists that `current` interrupted, innermost last. None is empty.
    suspended: Vec<&'static [OperandSpec]>,
}

impl Expected {
    #[inline]
    pub fn start(&mut self, operands: &'static [OperandSpec]) {
        self.current = operands;
        self.suspended.clear();
    }

    /// Takes the next operand. A pair comes as its two halves.
    #[inline(always)]
    pub fn next(&mut self) -> Option<OperandSpec> {
        if self.current.is_empty() {
            self.current = self.suspended.pop()?;
        }
        let (&spec, rest) = self.current.split_first()?;
        if spec.quantifier != Quantifier::Any {
            self.current = rest;
        }
        let (first, second) = match spec.kind {
            OperandKind::PairIdRefIdRef => (OperandKind::IdRef, ID),
            OperandKind::PairIdRefLiteralInteger => (OperandKind::IdRef, INTEGER),
            OperandKind::PairLiteralIntegerIdRef => (OperandKind::LiteralContextDependentNumber, ID),
            _ => return Some(spec),
        };
        self.insert(second);
        Some(OperandSpec::new(first, spec.quantifier))
    }

    #[inline(always)]
    fn insert(&mut self, operands: &'static [OperandSpec]) {
        if operands.is_empty() {
            return;
        }
        if !self.current.is_empty() {
            self.suspended.push(self.current);
        }
        self.current = operands;
    }

    /// Expects the parameters of an enumerant or of the bits of a mask.
    #[inline(always)]
    pub fn enumerant(&mut self, kind: OperandKind, value: u32) -> Result<(), ReadErrorKind> {
        if kind.category() != Category::BitEnum {
            return self.parameters(kind, value);
        }
        for bit in bits(value).rev() {
            self.parameters(kind, bit)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn parameters(&mut self, kind: OperandKind, value: u32) -> Result<(), ReadErrorKind> {
        let Some(entry) = kind.entry(value) else { return Err(ReadErrorKind::UnknownEnumerant(kind, value)) };
        self.insert(entry.operands());
        Ok(())
    }

    /// Expects the operands of an extended instruction. A later version of a non-semantic set may add to them.
    #[inline(always)]
    pub fn ext_inst(&mut self, set: ExtSet, number: u32) -> Result<(), ReadErrorKind> {
        self.start(if set.is_non_semantic() { ANY_IDS } else { &[] });
        match set.instruction(number) {
            Some(entry) => self.insert(entry.operands()),
            None if set.is_non_semantic() => {}
            None => return Err(ReadErrorKind::UnknownExtInst(set, number)),
        }
        Ok(())
    }

    /// Expects the operands of the opcode within an `OpSpecConstantOp`, which lack its result type and result.
    #[inline(always)]
    pub fn spec_constant_op(&mut self, opcode: u32) -> Result<(), ReadErrorKind> {
        let op = SPEC_CONSTANT_OPS.iter().find(|&&op| u32::from(op) == opcode);
        self.insert(&op.ok_or(ReadErrorKind::NotASpecConstantOp(opcode))?.operands()[2..]);
        Ok(())
    }
}
