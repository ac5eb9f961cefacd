//! Conversions, and casts of bits.

use spirant_ir::Id;
use spirant_ir::view::Unary;
use spirant_numeric::Scalar::{self, F16, F32, F64, I32, U32, U64};
use spirant_spirv::Op;

use super::Printer;
use crate::Result;
use crate::glsl::tables::features;
use crate::glsl::tables::functions::Kind;
use crate::print::{Precedence, Syntax};

/// The functions from a float to a signed and an unsigned integer, and back from each.
fn float_casts(float: Scalar) -> [[&'static str; 2]; 2] {
    match float {
        F16 => [["float16BitsToInt16", "float16BitsToUint16"], ["int16BitsToFloat16", "uint16BitsToFloat16"]],
        F32 => [["floatBitsToInt", "floatBitsToUint"], ["intBitsToFloat", "uintBitsToFloat"]],
        _ => [["doubleBitsToInt64", "doubleBitsToUint64"], ["int64BitsToDouble", "uint64BitsToDouble"]],
    }
}

/// A way between a vector and a scalar of the same size.
struct Packing {
    part: Scalar,
    whole: Scalar,
    pack: &'static str,
    unpack: &'static str,
}

fn packing(part: Scalar, whole: Scalar) -> Packing {
    let [narrow, wide] = [part, whole].map(|scalar| Kind::Unsigned.of(scalar));
    let (part, whole, pack, unpack) = match (part.bits(), whole.bits()) {
        (16, 32) if part == F16 => (F16, U32, "packFloat2x16", "unpackFloat2x16"),
        (32, 64) if whole == F64 => (U32, F64, "packDouble2x32", "unpackDouble2x32"),
        (32, _) => (U32, U64, "packUint2x32", "unpackUint2x32"),
        (16, 32) => (narrow, wide, "packUint2x16", "unpackUint2x16"),
        (16, _) => (narrow, wide, "packUint4x16", "unpackUint4x16"),
        (_, 16) => (narrow, wide, "pack16", "unpack8"),
        _ => (narrow, wide, "pack32", "unpack8"),
    };
    Packing { part, whole, pack, unpack }
}

impl Printer<'_> {
    /// A value, as one that is made of `wanted`.
    #[inline]
    pub fn converted(&mut self, value: Id, wanted: Scalar, least: Precedence) -> Result<()> {
        let own = self.scalar(value)?;
        if self.spelt_scalar(own) == self.spelt_scalar(wanted) {
            return self.expression(value, least);
        }
        if self.module.is_constant(value) || self.module.is_undef(value) {
            return self.numeric_constant(value, Some(wanted), least);
        }
        if let Some(Unary { op: Op::Bitcast, operand }) = self.module.get(value)
            && self.program.is_inline(value)
            && self.scalars[self.module[operand].ty] == Some(wanted)
            && [own, wanted].iter().all(|scalar| scalar.is_integer() && scalar.bits() == own.bits())
        {
            return self.expression(operand, least);
        }
        self.vector_name(wanted, self.module.component_count(self.module[value].ty))?;
        self.enclosed(|printer| printer.expression(value, Precedence::Any))
    }

    /// An operand, as a row of a table wants it.
    #[inline]
    pub fn operand(&mut self, value: Id, kind: Kind, least: Precedence) -> Result<()> {
        match kind {
            Kind::Any => self.expression(value, least),
            _ => self.converted(value, kind.of(self.scalar(value)?), least),
        }
    }

    /// Gives the type of `id` to what `write` writes, which is made of `natural`.
    #[inline]
    pub fn yielding(
        &mut self,
        id: Id,
        natural: Scalar,
        least: Precedence,
        write: impl FnOnce(&mut Self, Precedence) -> Result<()>,
    ) -> Result<()> {
        if self.spelt_scalar(self.scalar(id)?) == self.spelt_scalar(natural) {
            return write(self, least);
        }
        self.type_name(self.module[id].ty)?;
        self.enclosed(|printer| write(printer, Precedence::Any))
    }

    pub fn conversion(&mut self, id: Id, op: Op, operand: Id, least: Precedence) -> Result<()> {
        let (from, to) = match op {
            Op::ConvertSToF => (Kind::Signed, Kind::Any),
            Op::ConvertUToF => (Kind::Unsigned, Kind::Any),
            Op::ConvertFToS => (Kind::Any, Kind::Signed),
            Op::ConvertFToU => (Kind::Any, Kind::Unsigned),
            // Only the sign of the source says how it is extended.
            Op::SConvert => (Kind::Signed, Kind::Signed),
            Op::UConvert => (Kind::Unsigned, Kind::Unsigned),
            _ => (Kind::Any, Kind::Any),
        };
        let ty = self.module[id].ty;
        if self.module[ty].op == Op::TypeMatrix {
            return self.construct_from(ty, operand);
        }
        let natural = to.of(self.scalar(id)?);
        self.yielding(id, natural, least, |printer, _| {
            printer.vector_name(natural, printer.module.component_count(ty))?;
            printer.enclosed(|printer| printer.operand(operand, from, Precedence::Any))
        })
    }

    /// A conversion to, from or between physical pointers.
    pub fn pointer_cast(&mut self, id: Id, operand: Id, least: Precedence) -> Result<()> {
        let [from, to] = [operand, id].map(|value| self.module[value].ty);
        let is_pointer = |ty: Id| self.module[ty].op == Op::TypePointer;
        if is_pointer(from) && is_pointer(to) {
            return self.construct_from(to, operand);
        }
        let number = if is_pointer(from) { to } else { from };
        let (scalar, count) = if self.module.is_vector(number) { (U32, 2) } else { (U64, 1) };
        if count == 2 {
            self.require(&features::REFERENCE_VECTORS)?;
        }
        if is_pointer(to) {
            self.require_scalar(scalar, true)?;
            self.type_name(to)?;
            return self.enclosed(|printer| printer.converted(operand, scalar, Precedence::Any));
        }
        self.yielding(id, scalar, least, |printer, _| {
            printer.vector_name(scalar, count)?;
            printer.enclosed(|printer| printer.expression(operand, Precedence::Any))
        })
    }

    pub fn bit_cast(&mut self, id: Id, operand: Id, least: Precedence) -> Result<()> {
        if [id, operand].iter().any(|&value| self.module[self.module[value].ty].op == Op::TypePointer) {
            return self.pointer_cast(id, operand, least);
        }
        let [from, to] = [self.scalar(operand)?, self.scalar(id)?];
        let [given, wanted] = [operand, id].map(|value| self.module.component_count(self.module[value].ty));
        if given == wanted && from.is_integer() && to.is_integer() {
            return self.converted(operand, to, least);
        }
        if given == wanted {
            return self.reinterpret(from, to, wanted, |printer| printer.expression(operand, Precedence::Any));
        }
        let way = if given > wanted { packing(from, to) } else { packing(to, from) };
        let (name, taken, made) =
            if given > wanted { (way.pack, way.part, way.whole) } else { (way.unpack, way.whole, way.part) };
        self.require_scalar(way.part, true)?;
        self.require_scalar(way.whole, true)?;
        self.reinterpret(made, to, wanted, |printer| {
            printer.push(name);
            printer.enclosed(|printer| {
                printer.reinterpret(from, taken, given, |printer| printer.expression(operand, Precedence::Any))
            })
        })
    }

    /// Casts what `write` writes between scalars of one width.
    fn reinterpret(
        &mut self,
        from: Scalar,
        to: Scalar,
        count: u32,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if from == to {
            return write(self);
        }
        self.require_scalar(from, true)?;
        self.require_scalar(to, true)?;
        if from.is_integer() && to.is_integer() {
            self.vector_name(to, count)?;
            return self.enclosed(write);
        }
        let (float, integer, direction) = if from.is_float() { (from, to, 0) } else { (to, from, 1) };
        if matches!(integer, I32 | U32) {
            self.require(&features::BIT_CASTS)?;
        }
        self.push(float_casts(float)[direction][usize::from(integer.is_unsigned())]);
        self.enclosed(write)
    }
}
