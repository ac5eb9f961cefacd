//! The ways in which OpenCL C converts a number: how each is written, and what it must give.

use spirant_numeric::Scalar;

use super::exact::{Format, Number, Rounding};
use crate::opencl::number::{ROUNDINGS, SCALARS, bits_name, name};

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Cast,
    Convert,
    ConvertSaturated,
    StoreHalf,
    LoadHalf,
}

#[derive(Clone, Copy)]
pub struct Form {
    pub from: Scalar,
    pub to: Scalar,
    pub syntax: Syntax,
    /// One of [`ROUNDINGS`].
    ending: &'static str,
}

impl Form {
    pub fn all_from(from: Scalar) -> Vec<Self> {
        let mut forms = Vec::new();
        for (_, to) in SCALARS {
            let mut add = |syntax, endings: &[&'static str]| {
                forms.extend(endings.iter().map(|&ending| Self { from, to, syntax, ending }));
            };
            add(Syntax::Cast, &[""]);
            add(Syntax::Convert, &ROUNDINGS);
            match (from, to) {
                (Scalar::F32 | Scalar::F64, Scalar::F16) => add(Syntax::StoreHalf, &ROUNDINGS),
                (Scalar::F16, Scalar::F32) => add(Syntax::LoadHalf, &[""]),
                _ if !to.is_float() => add(Syntax::ConvertSaturated, &ROUNDINGS),
                _ => {}
            }
        }
        forms
    }

    /// Whether it needs `cl_khr_fp16`, which pocl lacks.
    pub fn has_half_values(&self) -> bool {
        self.from == Scalar::F16 || (self.to == Scalar::F16 && self.syntax != Syntax::StoreHalf)
    }

    /// The conversion of `x`. `lanes` is the ending of its type, and `halves` names an array for it to use.
    pub fn applied_to(&self, x: &str, lanes: &str) -> String {
        let (to, ending) = (name(self.to), self.ending);
        match self.syntax {
            Syntax::Cast => format!("({to}){x}"),
            Syntax::Convert => format!("convert_{to}{lanes}{ending}({x})"),
            Syntax::ConvertSaturated => format!("convert_{to}{lanes}_sat{ending}({x})"),
            Syntax::StoreHalf => format!("vstore_half{lanes}{ending}({x}, 0, (half *)halves)"),
            Syntax::LoadHalf => format!("vload_half{lanes}(0, (half *)halves)"),
        }
    }

    /// The expression that gives the bits of the converted `x`.
    pub fn bits_of(&self, x: &str, lanes: &str) -> String {
        let conversion = self.applied_to(x, lanes);
        let halves = format!("*(ushort{lanes} *)halves");
        match self.syntax {
            Syntax::StoreHalf => format!("({conversion}, {halves})"),
            Syntax::LoadHalf => format!("({halves} = as_ushort{lanes}({x}), as_uint{lanes}({conversion}))"),
            _ => format!("as_{}{lanes}({conversion})", bits_name(self.to)),
        }
    }

    fn rounding(&self) -> Rounding {
        match self.ending {
            "_rtp" => Rounding::Up,
            "_rtn" => Rounding::Down,
            "_rtz" => Rounding::TowardZero,
            "" if !self.to.is_float() => Rounding::TowardZero,
            _ => Rounding::Nearest,
        }
    }

    /// The bits of the result, unless the specification leaves them to the implementation.
    pub fn expected(&self, bits: u64) -> Option<u64> {
        let number = Number::decode(self.from, bits);
        if self.to.is_float() {
            return Some(number.to_float(self.to, self.rounding()));
        }
        let count = 1i128 << self.to.bits();
        let least = if self.to.is_signed() { -count / 2 } else { 0 };
        let integer = match number.to_integer(self.rounding()) {
            integer if self.syntax == Syntax::ConvertSaturated => integer.unwrap_or(0).clamp(least, least + count - 1),
            integer => integer.filter(|it| !self.from.is_float() || (least..least + count).contains(it))?,
        };
        Some(integer.rem_euclid(count) as u64)
    }

    /// Where the device converts, it may take a denormal `float` or `double` for zero, or give zero for one.
    pub fn allows(&self, bits: u64, result: u64) -> bool {
        let Some(expected) = self.expected(bits) else { return true };
        let mut allowed = vec![expected];
        if self.to.bits() > self.from.bits() || !self.to.is_float() {
            allowed.extend(self.expected(flushed(self.from, bits)));
        } else if self.rounding() == Rounding::Nearest {
            allowed.push(flushed(self.to, expected));
        }
        allowed.iter().any(|&allowed| Number::decode(self.to, allowed) == Number::decode(self.to, result))
    }
}

fn flushed(scalar: Scalar, bits: u64) -> u64 {
    let is_denormal = matches!(scalar, Scalar::F32 | Scalar::F64) && bits & Format::of(scalar).infinity() == 0;
    if is_denormal { bits & (1 << (scalar.bits() - 1)) } else { bits }
}
