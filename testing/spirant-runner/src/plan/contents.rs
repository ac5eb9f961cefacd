//! Seeded contents that suit the types which a shader reads them as.
//!
//! Integers are small, so that they serve as indices, counts and shifts. Floats are short fractions around 1.

use fastrand::Rng;
use spirant_numeric::{FloatLayout, HexFloat, Rounding};
use spirant_spirv::reflect::{Dimension, Element, Member, ScalarKind};

use super::Plan;
use crate::job::{Contents, Float, Inputs, Place, Result, unsupported};

/// How many elements an array has if the module leaves that to the host.
const OPEN_LENGTH: u64 = 64;
const MAX_BYTES: usize = 1 << 20;

/// The generator for one place, which does not depend on what other places there are.
pub fn generator(seed: u64, place: Place) -> Rng {
    let keys = match place {
        Place::Binding { set, binding, element } => [0, set, binding, element],
        Place::PushConstants => [1, 0, 0, 0],
        Place::Pointee(index) => [2, index, 0, 0],
        Place::Color(location) => [3, location, 0, 0],
        Place::Depth | Place::Clock => [4, 0, 0, 0],
    };
    keys.into_iter().fold(Rng::with_seed(seed), |mut rng, key| Rng::with_seed(rng.u64(..) ^ u64::from(key)))
}

/// The bits of a random scalar.
pub fn scalar_bits(rng: &mut Rng, kind: ScalarKind, bits: u32) -> u64 {
    match FloatLayout::ieee(bits).filter(|_| kind == ScalarKind::Float) {
        Some(layout) => HexFloat::new(rng.u8(..4) == 0, rng.u64(1..128), -6).to_bits(layout, Rounding::NearestEven),
        None => rng.u64(..4),
    }
}

impl Contents {
    /// Writes a random scalar.
    pub(crate) fn seed(&mut self, rng: &mut Rng, offset: usize, kind: ScalarKind, bits: u32) -> Result<()> {
        let size = bits as usize / 8;
        self.floats.extend((kind == ScalarKind::Float).then_some(Float { offset, size }));
        self.write(offset, &scalar_bits(rng, kind, bits).to_le_bytes()[..size])
    }

    pub(crate) fn write(&mut self, offset: usize, bytes: &[u8]) -> Result<()> {
        let end = offset + bytes.len();
        if end > MAX_BYTES {
            return unsupported("a larger buffer");
        }
        self.bytes.resize(end.max(self.bytes.len()), 0);
        self.bytes[offset..end].copy_from_slice(bytes);
        Ok(())
    }
}

/// Fills one buffer.
pub struct Seeder<'a> {
    plan: &'a Plan<'a>,
    rng: Rng,
    pub contents: Contents,
    /// The offset of each buffer reference, and the structure that it is to point to.
    pub references: Vec<(usize, Option<usize>)>,
}

impl<'a> Seeder<'a> {
    pub fn new(plan: &'a Plan<'a>, rng: Rng) -> Self {
        Self { plan, rng, contents: Contents::default(), references: Vec::new() }
    }

    /// A buffer that holds each of `views`.
    pub fn buffer(plan: &'a Plan<'a>, inputs: &Inputs, place: Place, views: &[Element]) -> Result<Self> {
        let mut seeder = Self::new(plan, generator(inputs.seed, place));
        views.iter().try_for_each(|&view| seeder.block(view, 0))?;
        let Contents { bytes, floats, .. } = &mut seeder.contents;
        bytes.resize(bytes.len().next_multiple_of(16), 0);
        for float in floats.iter().filter(|float| inputs.has_quarters && float.size == 4) {
            if let Some(word) = bytes[float.offset..].first_chunk_mut() {
                *word = ((f32::from_le_bytes(*word) * 4.0).ceil() / 4.0).to_le_bytes();
            }
        }
        Ok(seeder)
    }

    pub fn block(&mut self, block: Element, offset: usize) -> Result<()> {
        let Element::Struct { index } = block else { return unsupported("a buffer that is not a block") };
        self.plan.reflection.structs[index].members.iter().try_for_each(|member| {
            self.array(member, &member.ty.dimensions, offset + member.offset.unwrap_or(0) as usize)
        })
    }

    fn array(&mut self, member: &Member, dimensions: &[Dimension], offset: usize) -> Result<()> {
        let [outer, inner @ ..] = dimensions else { return self.element(member, offset) };
        let length = self.plan.length(outer.length).unwrap_or(OPEN_LENGTH) as usize;
        let stride = outer.stride.unwrap_or(0) as usize;
        (0..length.min(MAX_BYTES)).try_for_each(|index| self.array(member, inner, offset + index * stride))
    }

    fn element(&mut self, member: &Member, offset: usize) -> Result<()> {
        match member.ty.element {
            Element::Numeric { scalar, bits, rows, columns } => {
                let (vectors, components) =
                    if member.row_major && columns > 1 { (rows, columns) } else { (columns, rows) };
                let starts = (0..vectors).map(|vector| vector * member.matrix_stride.unwrap_or(0));
                let mut places = starts.flat_map(|start| (0..components).map(move |index| start + index * bits / 8));
                places.try_for_each(|place| self.contents.seed(&mut self.rng, offset + place as usize, scalar, bits))
            }
            Element::Pointer { index } => {
                self.references.push((offset, index));
                self.contents.write(offset, &[0; 8])
            }
            block @ Element::Struct { .. } => self.block(block, offset),
            _ => unsupported(format!("{} in a buffer", member.ty.name)),
        }
    }
}
