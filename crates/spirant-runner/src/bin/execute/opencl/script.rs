//! The tests that a kernel's file states in its first comment, in the format of piglit's `cl-program-tester`.

use spirant_numeric::{HexFloat, Scalar, Value};

use crate::Result;

/// The keys and values of `[config]` or of a `[test]`.
pub type Section = Vec<(String, String)>;

/// The configuration, and then each test.
pub fn sections(text: &str) -> Vec<Section> {
    let script = text.split_once("/*!").and_then(|(_, rest)| rest.split_once("!*/")).map_or(text, |(script, _)| script);
    let lines: String =
        script.lines().flat_map(|line| [line.split('#').next().unwrap_or("").trim_end(), "\n"]).collect();
    let mut sections = vec![Section::new()];
    for line in lines.replace("\\\n", " ").lines().map(str::trim) {
        match (line.split_once(':'), sections.last_mut()) {
            _ if line == "[test]" => sections.push(Section::new()),
            (Some((key, value)), Some(section)) => section.push((key.trim().into(), value.trim().into())),
            _ => {}
        }
    }
    sections
}

/// An argument, or what one is to hold afterwards.
pub struct Argument {
    pub ordinal: u32,
    scalar: Scalar,
    /// The padding of a 3-vector is `None`, as is all of a `NULL` buffer.
    values: Vec<Option<Value>>,
    tolerance: f64,
    is_in_ulps: bool,
}

fn number(text: &str, scalar: Scalar) -> Option<Value> {
    let (digits, sign) = text.strip_prefix('-').map_or((text.trim_start_matches('+'), 1), |digits| (digits, -1));
    let integer = digits.strip_prefix("0x").map_or(digits.parse(), |digits| i128::from_str_radix(digits, 16)).ok();
    if !scalar.is_float() {
        return Some(Value::integer(scalar, (integer? * sign) as u64));
    }
    let magnitude =
        digits.parse().ok().or(integer.map(|it| it as f64)).or_else(|| Some(HexFloat::parse(digits)?.to_f64()))?;
    Some(Value::from_encoding(scalar, Value::float(scalar, f64::copysign(magnitude, sign as f64)).encoding()))
}

impl Argument {
    pub fn parse(text: &str) -> Result<Self> {
        use Scalar::*;
        let (text, tolerance) = text.split_once("tolerance").unwrap_or((text, "0"));
        let mut words = text.split_whitespace().filter(|&word| word != "buffer");
        let ordinal = words.next().ok_or("no ordinal")?.parse()?;
        let ty = words.next().ok_or("no type")?.trim_end_matches(']');
        let (ty, count) = ty.split_once('[').unwrap_or((ty, "1"));
        let stem = ty.trim_end_matches(|c: char| c.is_ascii_digit());
        let names = "char uchar short ushort int uint long ulong half float double".split(' ');
        let scalar = names
            .zip([I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64])
            .find(|row| row.0 == stem)
            .ok_or("unknown type")?
            .1;
        let (lanes, count): (usize, usize) = (ty[stem.len()..].parse().unwrap_or(1), count.parse()?);
        let given = words.filter(|word| !matches!(*word, "repeat" | "NULL" | "random"));
        let given = given
            .map(|word| number(&word.to_ascii_lowercase(), scalar).ok_or(format!("bad number {word}")))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        let (mut given, slots) = (given.into_iter().cycle(), lanes.next_power_of_two());
        let values = (0..count * slots).map(|index| if index % slots < lanes { given.next() } else { None }).collect();
        let is_in_ulps = tolerance.contains("ulp");
        Ok(Self { ordinal, scalar, values, tolerance: tolerance.replace("ulp", "").trim().parse()?, is_in_ulps })
    }

    pub fn size(&self) -> usize {
        self.values.len() * self.scalar.bytes() as usize
    }

    pub fn bytes(&self) -> Vec<u8> {
        let bytes = |value: &Option<Value>| {
            value.map_or(0, Value::encoding).to_le_bytes().into_iter().take(self.scalar.bytes() as usize)
        };
        self.values.iter().flat_map(bytes).collect()
    }

    pub fn compare(&self, bytes: &[u8]) -> Result {
        for (index, (wanted, bytes)) in self.values.iter().zip(bytes.chunks(self.scalar.bytes() as usize)).enumerate() {
            let found = Value::from_encoding(
                self.scalar,
                bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            );
            if let Some(wanted) = wanted.filter(|&wanted| !self.agree(wanted, found)) {
                return Err(format!(
                    "argument {}[{index}] is {:?}, not {:?}",
                    self.ordinal,
                    found.as_f64(),
                    wanted.as_f64()
                )
                .into());
            }
        }
        Ok(())
    }

    fn agree(&self, wanted: Value, found: Value) -> bool {
        let (a, b) = (wanted.as_f64(), found.as_f64());
        if !self.scalar.is_float() {
            return wanted.as_i64().abs_diff(found.as_i64()) as f64 <= self.tolerance;
        }
        let distance =
            if self.is_in_ulps { wanted.encoding().abs_diff(found.encoding()) as f64 } else { (a - b).abs() };
        a == b || a.is_nan() && b.is_nan() || distance <= self.tolerance
    }
}
