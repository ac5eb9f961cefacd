//! The flags that place resources: their bindings, sets, locations and blocks.

use spirant::glsl::{Backing, BindingShift, ResourceKind};

use super::{Arguments, Flag, Invocation, Stop, flags};

const SHIFT: &str = " [stage] <base> [<set>]...";

flags! {
    pub static RESOURCES = |to, from| {
        /// assign the bindings that are left out
        "--auto-map-bindings --auto-map-binding --amb"
            => to.options.link.mapping.auto_bindings = true;
        /// assign the locations that are left out, each stage on its own
        "--auto-map-locations --aml" => to.options.link.mapping.auto_locations = true;
        /// count bindings apart for each kind of resource
        "--bindings-per-resource-type" => to.options.link.mapping.bindings_per_kind = true;
        /// allow larger sets and bindings
        "--relax-set-binding-limits" => to.options.glsl.relax_set_binding_limits = true;
        /// the set of resources that state none
        "--resource-set-binding --resource-set-bindings --rsb", " [stage] <set>"
            => default_set(to, from)?;
        /// the location that --aml gives a uniform
        "-u", "<name>:<location>" => uniform_location(to, from)?;
        /// the first location that --aml gives a uniform
        "--uniform-base", " <location>"
            => to.options.link.mapping.uniform_base = uniform_base(from)?;
        /// add to the bindings of samplers
        "--shift-sampler-binding --shift-sampler-bindings --ssb", SHIFT
            => shift(to, from, ResourceKind::Sampler)?;
        /// add to the bindings of textures
        "--shift-texture-binding --shift-texture-bindings --stb", SHIFT
            => shift(to, from, ResourceKind::Texture)?;
        /// add to the bindings of combined samplers
        "--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb", SHIFT
            => shift(to, from, ResourceKind::CombinedSampler)?;
        /// add to the bindings of images
        "--shift-image-binding --shift-image-bindings --sib", SHIFT
            => shift(to, from, ResourceKind::Image)?;
        /// add to the bindings of uniform blocks
        "--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb",
            SHIFT => shift(to, from, ResourceKind::UniformBuffer)?;
        /// add to the bindings of buffer blocks
        "--shift-ssbo-binding --shift-ssbo-bindings --sbb", SHIFT
            => shift(to, from, ResourceKind::StorageBuffer)?;
        /// add to the bindings of unordered access views, which GLSL lacks
        "--shift-uav-binding --shift-uav-bindings --suavb", SHIFT
            => shift(to, from, ResourceKind::UnorderedAccess)?;
        /// add to the bindings of acceleration structures
        "--shift-as-binding --shift-as-bindings --sab", SHIFT
            => shift(to, from, ResourceKind::AccelerationStructure)?;
        /// the block in which -R gathers uniforms
        "--set-default-uniform-block --sdub", " <name> <set> <binding>"
            => to.options.glsl.relaxed_blocks.uniforms = Some(uniform_block(from)?);
        /// the blocks in which -R gathers atomic counters
        "--set-atomic-counter-block --sacb", " <name> <set>"
            => to.options.glsl.relaxed_blocks.counters = Some(counter_block(from)?);
        /// where a block is stored under -R
        "--set-block-storage --set-block-backing --sbs", " <name> {uniform | buffer | push_constant}"
            => block_backing(to, from)?;
    }
}

fn number(word: &str) -> Option<u32> {
    word.parse().ok()
}

/// `[stage] base` shifts all sets; `[stage] base set [base set]...` shifts each set by its own base.
fn shift(invocation: &mut Invocation, arguments: &mut Arguments, kind: ResourceKind) -> Result<(), Stop> {
    let stage = arguments.optional(spirant::glsl::stage_of_suffix);
    let mut base = arguments.optional(number).ok_or(Stop::Usage)?;
    loop {
        let set = arguments.optional(number);
        invocation.options.link.mapping.shifts.push(BindingShift::new(kind, base).only(stage, set));
        match arguments.optional(number) {
            Some(next) => base = next,
            None => return Ok(()),
        }
    }
}

fn default_set(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
    let stage = arguments.optional(spirant::glsl::stage_of_suffix);
    let set = arguments.optional(number).ok_or_else(|| {
        Stop::Error(format!("{}: expects [stage] <set>; the form that names registers is for HLSL", arguments.flag))
    })?;
    invocation.options.link.mapping.default_sets.push((stage, set));
    Ok(())
}

fn uniform_location(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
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

fn uniform_base(arguments: &mut Arguments) -> Result<u32, Stop> {
    value(arguments, "location", number)
}

fn uniform_block(arguments: &mut Arguments) -> Result<(String, u32, u32), Stop> {
    Ok((identifier(arguments)?, value(arguments, "set", number)?, value(arguments, "binding", number)?))
}

fn counter_block(arguments: &mut Arguments) -> Result<(String, u32), Stop> {
    Ok((identifier(arguments)?, value(arguments, "set", number)?))
}

fn block_backing(invocation: &mut Invocation, arguments: &mut Arguments) -> Result<(), Stop> {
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
