//! The values of numbers and strings.

use std::cmp::Ordering;

use spirant_numeric::{FloatLayout, HexFloat, Value};
use spirant_pp::{IntegerLiteral, Token, TokenKind, unescape};
use spirant_source::{Name, Pos};

use crate::check::Checker;
use crate::problems::*;
use crate::tree::{Contents, ExprId, ExprKind};
use crate::types::{Qualified, Scalar, Space, Type};

/// An integer literal has the first type that holds it (C11 6.4.4.1).
fn integer_value(literal: IntegerLiteral) -> Value {
    let IntegerLiteral { value, is_decimal, is_unsigned, is_long, is_character } = literal;
    let scalar = match value {
        _ if is_character => Scalar::I32,
        ..=0x7fff_ffff if !is_unsigned && !is_long => Scalar::I32,
        ..=0xffff_ffff if !is_long && (is_unsigned || !is_decimal) => Scalar::U32,
        ..=0x7fff_ffff_ffff_ffff if !is_unsigned => Scalar::I64,
        _ => Scalar::U64,
    };
    Value::integer(scalar, value)
}

/// A floating-point literal is rounded once, to its own type.
fn float_value(text: &str, default: Scalar) -> Option<Value> {
    let (digits, scalar) = match text.as_bytes() {
        [.., b'f' | b'F'] => (&text[..text.len() - 1], Scalar::F32),
        [.., b'h' | b'H'] => (&text[..text.len() - 1], Scalar::F16),
        _ => (text, default),
    };
    let bits = match (digits.as_bytes(), scalar) {
        ([b'0', b'x' | b'X', ..], _) => HexFloat::parse(digits)?.nearest(FloatLayout::ieee(scalar.bits())?),
        _ if !digits.contains(['.', 'e', 'E']) => return None,
        (_, Scalar::F16) => decimal_half(digits)?,
        (_, Scalar::F32) => digits.parse::<f32>().ok()?.to_bits().into(),
        _ => digits.parse::<f64>().ok()?.to_bits(),
    };
    Some(Value::from_encoding(scalar, bits))
}

/// The bits of the half that is nearest to a decimal number.
///
/// The nearest double may lie midway between two halves where the number does not. Such a double has at most 25
/// digits after the point, so its digits can be compared with those of the number.
fn decimal_half(text: &str) -> Option<u64> {
    let half = |value: f64| Value::float(Scalar::F16, value).encoding();
    let significant = |text: &str| text.replace('.', "").trim_matches('0').to_owned();
    let double: f64 = text.parse().ok()?;
    let [below, above] = [double.next_down(), double.next_up()].map(|it| half(it.abs()));
    let is_midway = below != above && f64::from(double as f32) == double;
    let mantissa = text.split(['e', 'E']).next()?;
    Some(match significant(mantissa).cmp(&significant(&format!("{double:.25}"))) {
        Ordering::Less if is_midway => below,
        Ordering::Greater if is_midway => above,
        _ => half(double),
    })
}

impl Checker<'_> {
    pub(super) fn number_literal(&mut self, token: Token) -> Result<ExprId> {
        let text = &self.session.names[token.name()];
        let options = self.session.options;
        let is_double = (options.has_double && !options.has_single_precision_constants) || self.unit.is_library();
        let float = || float_value(text, if is_double { Scalar::F64 } else { Scalar::F32 });
        match IntegerLiteral::parse(text).map(integer_value).or_else(float) {
            Some(value) => self.constant(value, token.at),
            None => fail(token.at, BadLiteral { literal: text }),
        }
    }

    /// Strings in a row are joined after their escapes are resolved.
    pub(super) fn string_literal(&mut self, first: Token) -> Result<ExprId> {
        let mut bytes = self.string_bytes(first)?;
        while self.sees(TokenKind::String) {
            let next = self.take();
            bytes.extend(self.string_bytes(next)?);
        }
        self.string_constant(bytes, first.at)
    }

    fn string_bytes(&self, string: Token) -> Result<Vec<u8>> {
        let text = &self.session.names[string.name()];
        // The bytes that the file had there were lost when it was decoded.
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return fail(string.at, Unsupported { what: "bytes that are not UTF-8 in a string, except as escapes" });
        }
        unescape(text).map_or_else(|| fail(string.at, BadLiteral { literal: &format!("\"{text}\"") }), Ok)
    }

    /// A string is an array that ends with a zero, in the `constant` address space ("Inference").
    pub(super) fn string_constant(&mut self, mut bytes: Vec<u8>, at: Pos) -> Result<ExprId> {
        bytes.push(0);
        self.count_static_bytes(bytes.len() as u32, at)?;
        let element = self.tree.types.intern(Type::Number(Scalar::I8, 1).into());
        let ty = Qualified { space: Some(Space::Constant), ..Type::Array(element, bytes.len() as u32).into() };
        let id = self.variable(Name::EMPTY, ty, at);
        let variable = &mut self.tree.variables[id];
        variable.contents = Some(Contents { bytes, ..Contents::default() }.into());
        variable.is_static = true;
        self.node(ExprKind::Literal(id), ty, at)
    }
}
