//! Gives each resource a register.

use std::collections::BTreeMap;

use super::Binding;
use crate::hlsl::{Conventions, Options, RegisterKind};
use crate::{Descriptor, Origin, Place, Refusal, Result};

/// The space of the push constants, and of the buffers that the translation adds.
const OWN_SPACE: u32 = 999;
/// An array takes a register for each element, where Vulkan gives it one binding, so each has a space of its own.
const ARRAY_SPACES_PER_SET: u32 = 1000;
/// From here on are the spaces of resources that share a binding, or have none.
const FIRST_SPARE_SPACE: u32 = 1_000_000;

impl RegisterKind {
    pub(in crate::hlsl) fn letter(self) -> &'static str {
        match self {
            Self::ConstantBuffer => "b",
            Self::ShaderResource => "t",
            Self::UnorderedAccess => "u",
            Self::Sampler => "s",
        }
    }

    /// How many Direct3D 11.1 has.
    fn count_in_model_50(self) -> u32 {
        match self {
            Self::ConstantBuffer => 14,
            Self::ShaderResource => 128,
            Self::UnorderedAccess => 64,
            Self::Sampler => 16,
        }
    }
}

struct Registers {
    has_spaces: bool,
    /// In model 5.0, the render targets take the first registers for unordered access.
    render_targets: u32,
    /// Where each range that is taken ends, by its start.
    taken: BTreeMap<(RegisterKind, Place), u32>,
    spare_space: u32,
}

pub fn assign_registers(
    bindings: &mut [Binding],
    render_targets: u32,
    shared: &crate::Options,
    own: &Options,
) -> Result<()> {
    let has_spaces = own.shader_model > 50;
    let mut registers =
        Registers { has_spaces, render_targets, taken: BTreeMap::new(), spare_space: FIRST_SPARE_SPACE };
    let mut open = Vec::new();
    for binding in bindings {
        let Some(kind) = binding.register else { continue };
        if is_automatic(binding, kind, own) {
            binding.place = None;
            continue;
        }
        let fixed = binding.descriptor().filter(|_| own.conventions == Conventions::SpirvCross);
        let fixed = fixed.map(|Descriptor { set, binding }| Place { group: set, binding });
        match binding.place.or_else(|| chosen(binding, kind, shared, own)).or(fixed) {
            Some(place) => registers.insist(binding, kind, place)?,
            None if own.conventions == Conventions::Spirant => open.push((binding, kind)),
            None => {}
        }
    }
    open.sort_by_key(|(binding, _)| (!binding.is_used, binding.descriptor()));
    open.retain_mut(|(binding, kind)| {
        !registers.preferred(binding).is_some_and(|it| registers.take(binding, *kind, it))
    });
    open.into_iter().try_for_each(|(binding, kind)| registers.take_any(binding, kind))
}

fn is_automatic(binding: &Binding, kind: RegisterKind, own: &Options) -> bool {
    match binding.origin {
        Origin::PushConstants => own.automatic_push_constants,
        _ => own.automatic_registers.contains(&kind),
    }
}

fn chosen(binding: &Binding, kind: RegisterKind, shared: &crate::Options, own: &Options) -> Option<Place> {
    let whole = if let Origin::SamplerOf(it) = binding.origin { Origin::Descriptor(it) } else { binding.origin };
    let row = own.registers.iter().rfind(|row| (row.0 == binding.origin || row.0 == whole) && row.1 == kind);
    row.map(|row| row.2).or_else(|| shared.place_of(binding.origin)).filter(|_| binding.origin != Origin::Named)
}

impl Registers {
    /// It depends on nothing else in the module, so that the stages of a program agree.
    fn preferred(&self, binding: &Binding) -> Option<Place> {
        let last = RegisterKind::ConstantBuffer.count_in_model_50() - 1;
        let (group, binding) = match (binding.origin, binding.descriptor()) {
            (Origin::PushConstants, _) if self.has_spaces => (OWN_SPACE, 0),
            (Origin::Named, _) if self.has_spaces => (OWN_SPACE, 1),
            (Origin::PushConstants, _) => (0, last),
            (Origin::Named, _) => (0, last - 1),
            (_, Some(descriptor)) if !self.has_spaces => (0, descriptor.binding),
            (_, Some(Descriptor { set, binding: number })) if binding.count.is_some() => {
                let space = set.checked_add(1)?.checked_mul(ARRAY_SPACES_PER_SET)?.checked_add(number)?;
                (Some(space).filter(|&space| space < FIRST_SPARE_SPACE)?, 0)
            }
            (_, Some(Descriptor { set, binding })) => (set, binding),
            (_, None) => return None,
        };
        Some(Place { group, binding })
    }

    /// Puts a resource there, if that is free.
    fn take(&mut self, binding: &mut Binding, kind: RegisterKind, place: Place) -> bool {
        let end = place.binding.saturating_add(binding.count.unwrap_or(1));
        let first = if kind == RegisterKind::UnorderedAccess { self.render_targets } else { 0 };
        let exists = self.has_spaces || place.binding >= first && end <= kind.count_in_model_50();
        let mut before =
            self.taken.range((kind, Place { binding: 0, ..place })..(kind, Place { binding: end, ..place }));
        let is_free = exists && before.next_back().is_none_or(|(_, &their_end)| their_end <= place.binding);
        if is_free {
            self.taken.insert((kind, place), end);
            binding.place = Some(place);
        }
        is_free
    }

    /// The compilers let a resource that they drop overlap others.
    fn insist(&mut self, binding: &mut Binding, kind: RegisterKind, place: Place) -> Result<()> {
        let place = Place { group: if self.has_spaces { place.group } else { 0 }, ..place };
        binding.place = Some(place);
        if binding.is_live && !self.take(binding, kind, place) {
            let register = format!("{}{}", kind.letter(), place.binding);
            return Err(Refusal::new(binding.variable(), format!("free register {register} for this resource")));
        }
        Ok(())
    }

    fn take_any(&mut self, binding: &mut Binding, kind: RegisterKind) -> Result<()> {
        if self.has_spaces {
            while !self.take(binding, kind, Place { group: self.spare_space, binding: 0 }) {
                self.spare_space += 1;
            }
            return Ok(());
        }
        let mut places = (0..kind.count_in_model_50()).map(|binding| Place { group: 0, binding });
        if places.any(|place| self.take(binding, kind, place)) || !binding.is_used {
            return Ok(());
        }
        let limit = format!("more than {} `{}` registers", kind.count_in_model_50(), kind.letter());
        Err(Refusal::new(binding.variable(), limit))
    }
}
