//! An `arg_in` or `arg_out` of a test, such as `0 buffer float4[2] repeat 1.5 tolerance 2 ulp`.

use std::collections::BTreeMap;

use spirant_numeric::{HexFloat, Scalar, Value};

use super::call::{self, CHANNEL_ORDERS, DATA_TYPES, Image, Kind, OBJECT_TYPES, SamplerMask};
use super::number::number_type;
use crate::Result;
use crate::compare::bits;

/// An argument, or what one is to hold afterwards.
pub struct Argument {
    pub ordinal: u32,
    kind: Kind,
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

/// The words that describe an image or a sampler, which come in pairs.
fn properties<'a>(words: &[&'a str]) -> BTreeMap<&'a str, &'a str> {
    words.as_chunks().0.iter().map(|&[key, value]| (key, value)).collect()
}

fn sampler(properties: &BTreeMap<&str, &str>) -> Option<SamplerMask> {
    let mode = SamplerMask::ADDRESSING_MODES.iter().position(|name| Some(name) == properties.get("addressing_mode"))?;
    Some(SamplerMask::new(
        *properties.get("normalized_coords")? == "1",
        mode as u32,
        *properties.get("filter_mode")? == "LINEAR",
    ))
}

fn image(properties: &BTreeMap<&str, &str>) -> Option<Image> {
    let side = |key| properties.get(key).map_or(Some(1), |text| text.parse().ok());
    let constant = |key, rows: &[(&str, u32)]| Some(rows.iter().find(|row| properties.get(key) == Some(&row.0))?.1);
    Some(Image {
        object_type: constant("image_type", &OBJECT_TYPES)?,
        channel_order: constant("image_channel_order", &CHANNEL_ORDERS.map(|row| (row.0, row.1)))?,
        data_type: constant("image_channel_data_type", &DATA_TYPES.map(|row| (row.0, row.1)))?,
        size: [side("image_width")?, side("image_height")?, side("image_depth")? * side("image_array_size")?],
    })
}

impl Argument {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self::read(text).ok_or(format!("this argument is malformed: {text}"))?)
    }

    fn read(text: &str) -> Option<Self> {
        let (text, tolerance) = text.split_once("tolerance").unwrap_or((text, "0"));
        let words: Vec<_> = text.split_whitespace().collect();
        let (kind, ty, count, given) = match words.get(1..)? {
            ["sampler", rest @ ..] => (Kind::Sampler(sampler(&properties(rest))?), "uint", 0, &[][..]),
            ["image", ty, rest @ ..] => {
                let (texels, rest) = rest.split_at(rest.iter().position(|word| word.starts_with("image_"))?);
                let image = image(&properties(rest))?;
                (Kind::Image(image), *ty, image.size.iter().product(), texels)
            }
            ["buffer", array, given @ ..] => {
                let (ty, count) = array.strip_suffix(']')?.split_once('[')?;
                (Kind::Buffer, ty, count.parse().ok()?, given)
            }
            [ty, given @ ..] => (Kind::Value, *ty, 1, given),
            [] => return None,
        };
        let (scalar, lanes) = number_type(ty)?;
        let given = given.iter().filter(|word| !matches!(**word, "repeat" | "NULL" | "random"));
        let given: Vec<_> = given.map(|word| number(&word.to_ascii_lowercase(), scalar)).collect::<Option<_>>()?;
        let (mut given, slots) = (given.into_iter().cycle(), lanes.next_power_of_two());
        let values = (0..count as usize * slots).map(|index| if index % slots < lanes { given.next() } else { None });
        Some(Self {
            ordinal: words[0].parse().ok()?,
            kind,
            scalar,
            values: values.collect(),
            tolerance: tolerance.replace("ulp", "").trim().parse().ok()?,
            is_in_ulps: tolerance.contains("ulp"),
        })
    }

    /// The ordinal, and what a host is given for it.
    pub fn passed(&self) -> (u32, call::Argument) {
        let bytes = |value: &Option<Value>| {
            value.map_or(0, Value::encoding).to_le_bytes().into_iter().take(self.scalar.bytes() as usize)
        };
        (self.ordinal, call::Argument { kind: self.kind, bytes: self.values.iter().flat_map(bytes).collect() })
    }

    /// The same argument with the values in these bytes.
    pub fn holding(self, bytes: &[u8]) -> Self {
        Self { values: self.numbers(bytes).map(Some).collect(), ..self }
    }

    fn numbers(&self, bytes: &[u8]) -> impl Iterator<Item = Value> {
        bytes.chunks(self.scalar.bytes() as usize).map(|bytes| Value::from_encoding(self.scalar, bits(bytes)))
    }

    /// Fails with the first few elements that differ.
    pub fn compare(&self, bytes: &[u8]) -> Result {
        let found = self.numbers(bytes);
        let difference = |(index, (wanted, found)): (usize, (&Option<Value>, Value))| {
            let wanted = wanted.filter(|&wanted| !self.agree(wanted, found))?;
            Some(format!("[{index}] is {:?}, not {:?}", found.as_f64(), wanted.as_f64()))
        };
        let differences: Vec<_> = self.values.iter().zip(found).enumerate().filter_map(difference).take(4).collect();
        if differences.is_empty() {
            return Ok(());
        }
        Err(format!("in argument {}, {}", self.ordinal, differences.join("; ")).into())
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
