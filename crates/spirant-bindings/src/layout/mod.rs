//! From the offsets and strides of a module to dense host types.
//!
//! A struct of SPIR-V has no size: what follows may start right after its last byte, as in the scalar layout, or much
//! later. So the *room* that each has at its tightest use is worked out first, from the outside in. The types are then
//! built from the inside out, and none is padded past its room.

mod blocks;
mod builder;
mod order;
mod slot;

use spirant_spirv::reflect::Struct;

use self::blocks::Block;
pub use self::blocks::blocks;
use self::builder::Builder;
use self::slot::{Leaf, Slot};
use crate::Error;
use crate::model::{Record, Tail, Type};
use crate::names::shortened;

/// The room of what nothing follows.
const OPEN: u64 = u64::MAX;
/// More than any device can address, and exact as a number of JavaScript.
const MOST_BYTES: u64 = 1 << 48;

/// What the uses of a struct ask of its size.
#[derive(Clone, Copy)]
struct Demands {
    room: u64,
    /// The least stride of an array of it.
    stride: Option<u64>,
    /// What a block's size should be a multiple of.
    granule: u64,
    /// Whether that is at least the alignment that its members would have in `std430`.
    is_buffer: bool,
}

/// A struct as a host type.
#[derive(Clone)]
struct Built {
    ty: Type,
    base_alignment: u64,
}

/// The records for these blocks, and for all that they hold or point to.
pub fn records(structs: &[Struct], blocks: Vec<Block>) -> Result<Vec<Record>, Error> {
    let order = order::inside_out(structs, blocks.iter().map(|block| block.index))?;
    let mut demands = vec![Demands { room: OPEN, stride: None, granule: 1, is_buffer: false }; structs.len()];
    for Block { index, granule, is_buffer } in blocks {
        demands[index].granule = demands[index].granule.max(granule);
        demands[index].is_buffer |= is_buffer;
    }
    let mut pending = Vec::new();
    for &index in order.iter().rev() {
        let slots = slot::all(&structs[index], demands[index].room)?;
        for slot in &slots {
            let Leaf::Struct(inner) = slot.leaf else { continue };
            let Demands { room, stride, .. } = &mut demands[inner];
            *room = slot.leaf_room.min(*room);
            *stride = slot.levels.last().map(|level| level.stride).into_iter().chain(*stride).min();
        }
        pending.push((index, slots));
    }
    let mut builder = Builder::default();
    let mut built = vec![None; structs.len()];
    for (index, slots) in pending.into_iter().rev() {
        built[index] = Some(build(&structs[index], &slots, demands[index], &built, &mut builder)?);
    }
    Ok(builder.finish())
}

fn build(
    structure: &Struct,
    slots: &[Slot<'_>],
    demands: Demands,
    built: &[Option<Built>],
    builder: &mut Builder,
) -> Result<Built, Error> {
    let name = shortened(&structure.name);
    let mut fields = Vec::new();
    let mut tail = None;
    let mut base_alignment = 1;
    for slot in slots {
        let leaf = match slot.leaf {
            Leaf::Scalar(scalar) => Built { ty: scalar.into(), base_alignment: scalar.size() * slot.lanes() },
            Leaf::Struct(inner) => built[inner].clone().ok_or(Error::TooDeep)?,
        };
        base_alignment = leaf.base_alignment.max(base_alignment);
        let field = slot.field(builder.arrays(leaf.ty, slot));
        if field.end() > MOST_BYTES {
            return Err(slot.fault(structure, "is too large"));
        } else if slot.is_run_time() {
            tail = Some(Tail { alias: format!("{name}_{}", field.name), field });
        } else {
            fields.push(field);
        }
    }
    let alignment = fields.iter().map(|field| field.ty.alignment).fold(demands.granule, u64::max);
    let granule = if demands.is_buffer { alignment.max(base_alignment) } else { alignment };
    let end = fields.last().map_or(0, |field| field.end());
    let size = match &tail {
        Some(tail) => tail.field.offset,
        None => demands.stride.unwrap_or(end.next_multiple_of(granule)).min(demands.room),
    };
    Ok(Built { ty: builder.structure(name, fields, size, tail), base_alignment })
}
