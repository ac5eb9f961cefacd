//! The intrinsics that are computed only where the language requires a constant: matrices, packing and bit fields.

use spirant_spirv::{ExtSet, Op, Std450};

use super::Operation;
use super::fold::{Call, Components};
use crate::{Scalar, Type, Value};

impl Call<'_> {
    /// `first` is the type of the first operand.
    pub(super) fn required(&self, operation: Operation, first: Type) -> Option<Components> {
        match operation {
            Operation::Select => self.each(|[x, y, a]| if a.as_bool() { y } else { x }),
            Operation::Core(opcodes) => self.required_core(Op(opcodes.of(first.scalar())), first),
            Operation::Extended(ExtSet::Std450, opcodes) => self.required_standard(Std450(opcodes.float.into()), first),
            _ => None,
        }
    }

    fn required_core(&self, op: Op, first: Type) -> Option<Components> {
        let width = first.scalar()?.bits();
        let integer = |bits| Value::integer(self.scalar, bits);
        let field = |count: Value| u64::MAX.checked_shl(count.as_u64() as u32).map_or(u64::MAX, |above| !above);
        match (op, first) {
            (Op::Transpose, Type::Matrix(_, columns, rows)) => {
                let (columns, rows) = (usize::from(columns), usize::from(rows));
                self.build_float(|index| self.float(0, index % columns * rows + index / columns))
            }
            (Op::BitCount, _) => self.each(|[x]| integer(raw_bits(x).count_ones().into())),
            (Op::BitReverse, _) => self.each(|[x]| integer(x.as_u64().reverse_bits() >> (64 - width))),
            (Op::BitFieldUExtract | Op::BitFieldSExtract, _) => self.each(|[x, offset, count]| {
                let (bits, mask) = (x.as_u64().wrapping_shr(offset.as_u64() as u32), field(count));
                let is_negative = op == Op::BitFieldSExtract && bits & (mask ^ mask >> 1) != 0;
                integer(if is_negative { bits | !mask } else { bits & mask })
            }),
            (Op::BitFieldInsert, _) => self.each(|[base, insert, offset, count]| {
                let [mask, bits] =
                    [field(count), insert.as_u64()].map(|bits| bits.wrapping_shl(offset.as_u64() as u32));
                integer(base.as_u64() & !mask | bits & mask)
            }),
            (Op::Bitcast, _) if [self.scalar, first.scalar()?].iter().all(|scalar| !scalar.is_storage_float()) => {
                self.repack(width, self.scalar.bits(), raw_bits, |bits| Value::from_encoding(self.scalar, bits))
            }
            _ => None,
        }
    }

    fn required_standard(&self, instruction: Std450, first: Type) -> Option<Components> {
        let index = |index: i64| Value::integer(self.scalar, index as u64);
        let word = |bits| Value::integer(Scalar::U32, bits);
        let size = if let Type::Matrix(_, size, _) = first { size.into() } else { 0 };
        match instruction {
            Std450::Fma => self.each_float(|[a, b, c]| libm::fma(a, b, c)),
            Std450::Ldexp => self.each_float(|[x, exponent]| libm::ldexp(x, exponent as i32)),
            Std450::Determinant => self.build_float(|_| self.minor(size, 0, 0)),
            Std450::MatrixInverse => self.build_float(|index| {
                let (column, row) = (index / size, index % size);
                let sign = if (column + row) % 2 == 0 { 1.0 } else { -1.0 };
                sign * self.minor(size, 1 << row, 1 << column) / self.minor(size, 0, 0)
            }),
            Std450::FindILsb => {
                self.each(|[x]| index(if x.as_bool() { x.as_u64().trailing_zeros().into() } else { -1 }))
            }
            Std450::FindSMsb => self.each(|[x]| {
                let magnitude = if x.scalar().is_signed() && x.as_i64() < 0 { !x.as_u64() } else { x.as_u64() };
                index(63 - i64::from(magnitude.leading_zeros()))
            }),
            Std450::PackHalf2x16 => self.repack(16, 32, |x| raw_bits(x.convert(Scalar::F16)), word),
            Std450::UnpackHalf2x16 => {
                self.repack(32, 16, raw_bits, |bits| Value::from_encoding(Scalar::F16, bits).convert(Scalar::F32))
            }
            Std450::PackDouble2x32 => self.repack(32, 64, raw_bits, |bits| Value::from_encoding(Scalar::F64, bits)),
            Std450::UnpackDouble2x32 => self.repack(64, 32, raw_bits, word),
            Std450::PackUnorm2x16 => self.pack_normalized(Scalar::U16),
            Std450::PackSnorm2x16 => self.pack_normalized(Scalar::I16),
            Std450::PackUnorm4x8 => self.pack_normalized(Scalar::U8),
            Std450::PackSnorm4x8 => self.pack_normalized(Scalar::I8),
            Std450::UnpackUnorm2x16 => self.unpack_normalized(Scalar::U16),
            Std450::UnpackSnorm2x16 => self.unpack_normalized(Scalar::I16),
            Std450::UnpackUnorm4x8 => self.unpack_normalized(Scalar::U8),
            Std450::UnpackSnorm4x8 => self.unpack_normalized(Scalar::I8),
            _ => None,
        }
    }

    /// The determinant of the first operand without some columns and rows, each given as a set of bits.
    fn minor(&self, size: usize, columns: u8, rows: u8) -> f64 {
        let Some(column) = (0..size).find(|column| columns >> column & 1 == 0) else { return 1.0 };
        let terms = (0..size).filter(|row| rows >> row & 1 == 0).zip([1.0, -1.0].into_iter().cycle());
        terms.fold(0.0, |sum, (row, sign)| {
            sum + sign * self.float(0, column * size + row) * self.minor(size, columns | 1 << column, rows | 1 << row)
        })
    }

    /// Cuts the operand's components, of `from` bits each and lowest first, into results of `to` bits.
    fn repack(
        &self,
        from: u32,
        to: u32,
        encode: impl Fn(Value) -> u64,
        decode: impl Fn(u64) -> Value,
    ) -> Option<Components> {
        let bit = |place: usize| encode(self.component(0, place / from as usize)) >> (place % from as usize) & 1;
        self.build(|index| {
            decode((0..to as usize).fold(0, |bits, place| bits | bit(index * to as usize + place) << place))
        })
    }

    fn pack_normalized(&self, field: Scalar) -> Option<Components> {
        let (least, scale) = normalized_range(field);
        let encode = |x: Value| libm::round(x.rounded().as_f64().clamp(least, 1.0) * scale) as i64 as u64;
        self.repack(field.bits(), 32, encode, |bits| Value::integer(Scalar::U32, bits))
    }

    fn unpack_normalized(&self, field: Scalar) -> Option<Components> {
        let (least, scale) = normalized_range(field);
        let decode = |bits| Value::float(Scalar::F32, (Value::integer(field, bits).as_f64() / scale).max(least));
        self.repack(32, field.bits(), raw_bits, decode)
    }
}

/// The least number that a normalized field can hold, and the integer that stands for one.
fn normalized_range(field: Scalar) -> (f64, f64) {
    let scale = (1u32 << (field.bits() - u32::from(field.is_signed()))) - 1;
    (if field.is_signed() { -1.0 } else { 0.0 }, scale.into())
}

/// The bits of an integer, or of a float of 16, 32 or 64 bits.
fn raw_bits(value: Value) -> u64 {
    value.encoding() & u64::MAX >> (64 - value.scalar().bits())
}
