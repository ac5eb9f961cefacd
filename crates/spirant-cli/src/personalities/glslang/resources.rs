//! The flags that place resources: their bindings, sets, locations and blocks.

use spirant::glsl::{Backing, BindingShift, ResourceKind};

use super::arguments::Arguments;
use super::{Invocation, Stop};

fn number(word: &str) -> Option<u32> {
    word.parse().ok()
}

/// `[stage] base` shifts all sets; `[stage] base set [base set]...` shifts each set by its own base.
pub fn shift(invocation: &mut Invocation, arguments: &mut Arguments, kind: ResourceKind) -> Result<(), Stop> {
    let stage = arguments.optional(spirant::glsl::stage_of_suffix);
    let mut base = arguments.optional(number).ok_or(Stop::Usage)?;
    loop {
        let set = arguments.optional(number);
        invocation.options.link.mapping.shifts.push(BindingShift { kind, stage, set, base });
        match arguments.optional(number) {
            Some(next) => base = next,
            None => return Ok(()),
        }
    }
}

pub fn default_set(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
    let stage = arguments.optional(spirant::glsl::stage_of_suffix);
    let set = arguments.optional(number).ok_or_else(|| {
        Stop::Error(format!("{}: expects [stage] <set>; the form that names registers is for HLSL", arguments.flag))
    })?;
    invocation.options.link.mapping.default_sets.push((stage, set));
    Ok(())
}

pub fn uniform_location(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
    let text = arguments.attached_or_word("-u<name>:<location>", "")?;
    let (name, location) = text.split_once(':').ok_or_else(|| Stop::Complaint(format!("{text}: missing location")))?;
    let location = number(location).ok_or_else(|| Stop::Complaint(format!("{text}: invalid location")))?;
    invocation.options.link.mapping.uniform_locations.push((name.to_owned(), location));
    Ok(())
}

/// The next word, which `read` must make sense of.
fn value<T>(arguments: &mut Arguments, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Stop> {
    let word = arguments.word("").map_err(|_| Stop::Usage)?;
    read(&word).ok_or_else(|| Stop::Complaint(format!("{word}: invalid {what}")))
}

fn identifier(arguments: &mut Arguments) -> Result<String, Stop> {
    value(arguments, "identifier", |word| {
        word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_').then(|| word.to_owned())
    })
}

pub fn uniform_base(arguments: &mut Arguments) -> Result<u32, Stop> {
    value(arguments, "location", number)
}

pub fn uniform_block(arguments: &mut Arguments) -> Result<(String, u32, u32), Stop> {
    Ok((identifier(arguments)?, value(arguments, "set", number)?, value(arguments, "binding", number)?))
}

pub fn counter_block(arguments: &mut Arguments) -> Result<(String, u32), Stop> {
    Ok((identifier(arguments)?, value(arguments, "set", number)?))
}

pub fn block_backing(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
    let name = identifier(arguments)?;
    let backing = value(arguments, "block storage", |word| match word {
        "uniform" => Some(Backing::Uniform),
        "buffer" => Some(Backing::Buffer),
        "push_constant" => Some(Backing::PushConstant),
        _ => None,
    })?;
    invocation.options.glsl.relaxed_blocks.backings.push((name, backing));
    Ok(())
}
