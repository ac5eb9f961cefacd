//! Turns the `printf` buffer into text. It knows precisions and vectors, but no flags or widths.

use spirant_numeric::{Scalar, Value};
use spirant_spirv::ClspvReflection;

use super::reflection::{Kernel, Record};
use crate::Result;
use crate::compare::bits;

/// The first word counts the words that calls have asked for, whether or not they fitted.
pub fn text(buffer: &[u8], kernel: &Kernel) -> Result<String> {
    let (count, calls) = buffer.split_at_checked(4).ok_or("the printf buffer is empty")?;
    let (mut calls, mut text) = (&calls[..calls.len().min(4 * bits(count) as usize)], String::new());
    while let Some(id) = calls.split_off(..4) {
        let format = info(kernel, id)?;
        let arguments = format.numbers[1..].iter().map(|&size| calls.split_off(..size as usize));
        let Some(arguments) = arguments.collect::<Option<Vec<_>>>() else { break };
        text += &formatted(&format.texts[0], &arguments, kernel)?;
    }
    Ok(text)
}

fn info<'a>(kernel: &'a Kernel, id: &[u8]) -> Result<&'a Record> {
    let mut infos = kernel.records(ClspvReflection::PrintfInfo);
    Ok(infos.find(|info| u64::from(info.numbers[0]) == bits(id)).ok_or(format!("no format has the id {}", bits(id)))?)
}

fn formatted(mut format: &str, arguments: &[&[u8]], kernel: &Kernel) -> Result<String> {
    let (mut text, mut arguments) = (String::new(), arguments.iter());
    while let Some((plain, rest)) = format.split_once('%') {
        let end = rest.find(['%', 'c', 'd', 'f', 'i', 's', 'u', 'x']).ok_or("a conversion is unknown")?;
        let mut argument = || arguments.next().ok_or("an argument of printf is missing");
        text += plain;
        text += &match rest.as_bytes()[end] {
            b'%' => "%".into(),
            b's' => info(kernel, argument()?)?.texts[0].clone(),
            conversion => numbers(&rest[..end], conversion, argument()?)?,
        };
        format = &rest[end + 1..];
    }
    Ok(text + format)
}

/// `modifiers` is all that stands between the `%` and the conversion, such as `.2v4hl`.
fn numbers(modifiers: &str, conversion: u8, bytes: &[u8]) -> Result<String> {
    let head = modifiers.trim_end_matches(['h', 'l']);
    let (precision, lanes) = head.split_once('v').unwrap_or((head, "1"));
    let precision = if precision.is_empty() { 6 } else { precision.strip_prefix('.').ok_or("a width")?.parse()? };
    let size = match &modifiers[head.len()..] {
        "hh" => 1,
        "h" => 2,
        "hl" => 4,
        "l" => 8,
        _ => bytes.len(),
    };
    let float = [Scalar::F16, Scalar::F32, Scalar::F64][size / 4];
    let lane = |bytes: &[u8]| match conversion {
        b'c' => char::from(bytes[0]).to_string(),
        b'f' => format!("{:.precision$}", Value::from_encoding(float, bits(bytes)).as_f64()),
        b'u' => bits(bytes).to_string(),
        b'x' => format!("{:x}", bits(bytes)),
        _ => Value::integer(Scalar::integer(8 * size as u32, true), bits(bytes)).as_i64().to_string(),
    };
    Ok(bytes.chunks_exact(size).take(lanes.parse()?).map(lane).collect::<Vec<_>>().join(","))
}
