//! `__as`, `__spirv` and `__series`, the forms that only the [library](crate::library) has.

use spirant_numeric::{Arithmetic, Scalar};
use spirant_pp::{Token, TokenKind};
use spirant_source::Pos;
use spirant_spirv::{BuiltIn, Class, Op, OperandKind, Std450};

use crate::check::Checker;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, Primitive, RangeField};

/// What has no name in SPIR-V.
const OWN: [(&str, Primitive); 11] = [
    ("PushedGlobalOffset", Primitive::Range(RangeField::GlobalOffset)),
    ("PushedEnqueuedLocalSize", Primitive::Range(RangeField::EnqueuedLocalSize)),
    ("PushedGlobalSize", Primitive::Range(RangeField::GlobalSize)),
    ("PushedRegionOffset", Primitive::Range(RangeField::RegionOffset)),
    ("PushedGroupCount", Primitive::Range(RangeField::GroupCount)),
    ("PushedRegionGroupOffset", Primitive::Range(RangeField::RegionGroupOffset)),
    ("WorkgroupSize", Primitive::GroupSize),
    ("WorkDim", Primitive::WorkDimensions),
    ("Scratch", Primitive::Scratch),
    ("Sum", Primitive::Reduce(Arithmetic::Add)),
    ("Union", Primitive::Reduce(Arithmetic::Or)),
];

fn named(name: &str) -> Option<Primitive> {
    let find = |kind: OperandKind, name: &str| kind.entry_named(name.as_bytes()).map(|entry| entry.value);
    let instruction =
        |op: Op| if op.class() == Class::Atomic { Primitive::Atomic(op) } else { Primitive::Instruction(op) };
    let own = OWN.iter().find(|row| row.0 == name).map(|row| row.1);
    own.or_else(|| Some(instruction(Op(find(OperandKind::Op, name)? as u16))))
        .or_else(|| Some(Primitive::Extended(Std450(find(OperandKind::Std450, name)?))))
        .or_else(|| Some(Primitive::Input(BuiltIn(find(OperandKind::BuiltIn, name)?))))
}

impl Checker<'_> {
    fn series(&mut self, at: Pos) -> Result<ExprId> {
        let [x, count, ref coefficients @ ..] = self.arguments()?[..] else { return self.expected("coefficients") };
        let ty = self.tree.type_of(x);
        let count = if ty.scalar() == Scalar::F32 { self.count(count)? as usize } else { coefficients.len() };
        let mut sum = self.coerce(coefficients[count - 1], ty)?;
        for &coefficient in coefficients[..count - 1].iter().rev() {
            let coefficient = self.coerce(coefficient, ty)?;
            sum = self.primitive(Primitive::Extended(Std450::Fma), &[sum, x, coefficient], ty, at)?;
        }
        Ok(sum)
    }

    pub(super) fn library_primitive(&mut self, token: Token) -> Result<Option<ExprId>> {
        let reinterprets = match self.word(token) {
            "__as" => true,
            "__spirv" => false,
            "__series" => return self.series(token.at).map(Some),
            _ => return Ok(None),
        };
        self.take();
        let ty = self.type_name()?.ty;
        self.expect(TokenKind::Comma)?;
        if reinterprets {
            let value = self.assignment()?;
            self.expect(TokenKind::RightParen)?;
            return self.node(ExprKind::Reinterpret(value), ty, token.at).map(Some);
        }
        let (name, at) = self.name()?;
        let text = &self.session.names[name];
        let Some(primitive) = named(text) else { return self.fail(at, Undeclared { name: name.into() }) };
        if (text.contains("NonUniform") || text.contains("Subgroup")) && !self.session.options.has_subgroups() {
            return fail(at, NeedsOption { what: "a subgroup function", option: "SPIR-V 1.3" });
        }
        let mut operands = Vec::new();
        while self.accept(TokenKind::Comma) {
            operands.push(self.assignment()?);
        }
        self.expect(TokenKind::RightParen)?;
        if let Primitive::Range(field) = primitive {
            self.tree.needs.range_fields |= 1 << field as u8;
        }
        self.primitive(primitive, &operands, ty, at).map(Some)
    }
}
