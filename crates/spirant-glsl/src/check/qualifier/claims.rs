//! What a unit's declarations have taken: locations, offsets and ids, of which no two may overlap (GLSL 4.60, 4.4.1,
//! 4.4.3 and 4.4.7).

use std::ops::Range;

use spirant_source::{IndexVec, Name, Pos};
use spirant_tree::*;

use crate::Limit;
use crate::check::Checker;
use crate::check::problems::*;

const COUNTER_BYTES: u32 = 4;

#[derive(Default)]
pub struct Claims {
    locations: Vec<LocationClaim>,
    constant_ids: Vec<u32>,
    /// The binding and the bytes of each atomic counter.
    counters: Vec<(u32, Range<u32>)>,
    /// The binding and the offset of each default for counters, latest last.
    counter_defaults: Vec<(u32, u32)>,
    accessed: IndexVec<Name, bool>,
}

#[derive(Clone)]
struct LocationClaim {
    /// The storage whose locations these are.
    space: Storage,
    locations: Range<u32>,
    components: Range<u32>,
    index: u32,
    /// What variables that share a location must agree on.
    scalar: Option<Scalar>,
    interpolation: Flags,
}

fn overlap(left: &Range<u32>, right: &Range<u32>) -> Option<u32> {
    (left.start < right.end && right.start < left.end).then_some(left.start.max(right.start))
}

impl Claims {
    /// Records a use of an input, output, uniform or buffer, after which it can no longer be redeclared.
    #[inline]
    pub fn note_access(&mut self, name: Name) {
        *self.accessed.entry(name) = true;
    }

    pub fn was_accessed(&self, name: Name) -> bool {
        self.accessed.get(name) == Some(&true)
    }

    /// False if the id was taken.
    pub(super) fn claim_constant_id(&mut self, id: u32) -> bool {
        self.constant_ids.binary_search(&id).map_err(|place| self.constant_ids.insert(place, id)).is_err()
    }

    /// The first location at which `claim` collides, and whether only because what shares it does not match.
    fn collision(&self, claim: &LocationClaim) -> Option<(u32, bool)> {
        self.locations.iter().find_map(|other| {
            let location = overlap(&claim.locations, &other.locations)?;
            if claim.space != other.space {
                let shares_attachment =
                    [claim.space, other.space].iter().all(|space| matches!(space, Storage::Out | Storage::TileImage));
                return (shares_attachment && claim.scalar != other.scalar).then_some((location, true));
            }
            if overlap(&claim.components, &other.components).is_some() && claim.index == other.index {
                return Some((location, false));
            }
            let kind = |scalar| if scalar == Some(Scalar::U32) { Some(Scalar::I32) } else { scalar };
            (kind(claim.scalar) != kind(other.scalar) || claim.interpolation != other.interpolation)
                .then_some((location, true))
        })
    }
}

impl Checker {
    pub(super) fn claim_locations(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        let Some(claims) = self.location_claims(ty, qualifier) else { return };
        // OpenGL lets vertex inputs alias each other.
        let may_alias = self.stage() == Stage::Vertex
            && qualifier.storage == Storage::In
            && !self.context.is_es()
            && !self.context.is_vulkan();
        for claim in claims.into_iter().flatten() {
            match self.claims.collision(&claim).filter(|_| !may_alias) {
                Some((location, true)) => {
                    self.report(at, AliasesDiffer { location });
                    return;
                }
                Some((location, false)) => {
                    self.report(at, LocationOverlap { location });
                    return;
                }
                None => self.claims.locations.push(claim),
            }
        }
    }

    /// Three doubles take all of one location and half of the next, so they make two claims.
    fn location_claims(&self, ty: Type, qualifier: Qualifier) -> Option<[Option<LocationClaim>; 2]> {
        let (layout, element) = (&self.tree[qualifier.layout], self.tree.innermost(ty));
        let (space, count) = match qualifier.storage {
            storage @ (Storage::In | Storage::Out | Storage::TileImage) => {
                let one_vertex =
                    self.tree.array(ty).filter(|_| self.is_arrayed_io(qualifier)).map_or(ty, |array| array.element);
                (storage, self.tree.location_count(one_vertex, qualifier, self.stage()))
            }
            storage @ (Storage::Uniform | Storage::Buffer) => (storage, self.tree.element_count(ty).max(1)),
            Storage::Payload | Storage::PayloadIn => (Storage::Payload, 1),
            Storage::CallableData | Storage::CallableDataIn => (Storage::CallableData, 1),
            storage @ (Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt) => (storage, 1),
            _ => return None,
        };
        let (first, start) = (layout.location?, layout.component.unwrap_or(0));
        let width = match element {
            Type::Scalar(scalar) | Type::Vector(scalar, _) if space.is_varying() => {
                u32::from(element.lanes()) << u32::from(scalar == Scalar::F64)
            }
            Type::Matrix(..) if layout.component.is_some() => 0,
            Type::Struct(_) if space.is_varying() => 1,
            _ => 4,
        };
        let claim = LocationClaim {
            space,
            locations: first..first.saturating_add(count),
            components: start..start + width,
            index: layout.index.unwrap_or(0),
            scalar: self.tree.texture_of(ty).map(|texture| texture.sampled).or(element.scalar()),
            interpolation: qualifier.flags
                & (Flags::CENTROID | Flags::SMOOTH | Flags::FLAT | Flags::SAMPLE | Flags::PATCH),
        };
        Some(match (count, width) {
            (2, 6) => [
                Some(LocationClaim { locations: first..first + 1, components: 0..4, ..claim }),
                Some(LocationClaim { locations: first + 1..first + 2, components: 0..2, ..claim }),
            ],
            _ => [Some(claim), None],
        })
    }

    fn xfb_buffer(&mut self, buffer: u32) -> &mut XfbBuffer {
        let buffers = &mut self.shader.modes.xfb_buffers;
        buffers.resize_with(buffers.len().max(buffer as usize + 1), XfbBuffer::default);
        &mut buffers[buffer as usize]
    }

    pub(super) fn claim_xfb(&mut self, at: Pos, ty: Type, layout: &Layout) {
        let Some(number) = layout.xfb_buffer else { return };
        if let Some(offset) = layout.xfb_offset {
            let extent = self.tree.xfb_extent(ty);
            if self.tree.is_unsized_array(ty) {
                self.report(at, XfbUnsized { buffer: number });
            } else {
                let (bytes, buffer) = (offset..offset.saturating_add(extent.size), self.xfb_buffer(number));
                buffer.widest_component = buffer.widest_component.max(extent.align);
                match buffer.ranges.iter().find_map(|other| overlap(&bytes, other)) {
                    Some(offset) => _ = self.report(at, XfbOverlap { offset, buffer: number }),
                    None => buffer.ranges.push(bytes),
                }
            }
            if offset % extent.align != 0 {
                let classic = match extent.align {
                    8 if offset % 8 != 0 => {
                        "type contains double or 64-bit integer; xfb_offset must be a multiple of 8"
                    }
                    2 => "type contains half float or 16-bit integer; xfb_offset must be a multiple of 2",
                    _ => "must be a multiple of size of first component",
                };
                self.report(at, XfbMisaligned { classic_rule: classic, alignment: extent.align });
            }
        }
        if let Some(stride) = layout.xfb_stride {
            self.claim_xfb_stride(at, number, stride);
        }
    }

    pub fn claim_xfb_stride(&mut self, at: Pos, buffer: u32, stride: u32) {
        if *self.xfb_buffer(buffer).stride.get_or_insert(stride) != stride {
            self.report(at, XfbStridesDiffer { buffer });
        }
    }

    /// `layout(binding = 1, offset = 4) uniform atomic_uint;`
    pub fn set_counter_default(&mut self, at: Pos, binding: u32, offset: Option<u32>) {
        let bindings = self.context.options.resources[Limit::MaxAtomicCounterBindings];
        if binding as i32 >= bindings {
            self.report(at, CounterBindingTooLarge { classic_detail: "", bindings });
        } else if let Some(offset) = offset {
            self.claims.counter_defaults.push((binding, offset));
        }
    }

    /// Gives an atomic counter its offset: the one that it states, or the next free one of its binding.
    pub fn place_counter(&mut self, at: Pos, variable: VariableId) {
        let Variable { ty, mut qualifier, .. } = self.tree[variable];
        let bindings = self.context.options.resources[Limit::MaxAtomicCounterBindings];
        let Some(binding) = self.tree[qualifier.layout].binding.filter(|&binding| (binding as i32) < bindings) else {
            return;
        };
        let default =
            self.claims.counter_defaults.iter().rfind(|(of, _)| *of == binding).map_or(0, |&(_, offset)| offset);
        let offset = self.tree[qualifier.layout].offset.unwrap_or(default);
        if !offset.is_multiple_of(COUNTER_BYTES) {
            self.report(at, CounterMisaligned { offset });
        }
        self.edit_layout(&mut qualifier, |layout| layout.offset = Some(offset));
        self.tree[variable].qualifier = qualifier;
        let count = self.tree.element_count(ty);
        if count == 0 {
            self.report(at, CounterArrayUnsized);
        }
        let bytes = offset..offset.saturating_add(count.max(1).saturating_mul(COUNTER_BYTES));
        self.claims.counter_defaults.push((binding, bytes.end));
        match self.claims.counters.iter().filter(|(of, _)| *of == binding).find_map(|(_, other)| overlap(&bytes, other))
        {
            Some(offset) => _ = self.report(at, CounterOverlap { offset }),
            None => self.claims.counters.push((binding, bytes)),
        }
    }
}
