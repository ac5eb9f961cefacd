//! Limits that let passes and printers recurse on types and constants.

use spirant_ir::{Id, Module, Section, Table, Type};
use spirant_spirv::{Op, StorageClass};

use crate::{Refusal, Result};

/// How deeply arrays and structures may nest.
const DEEPEST_TYPE: u8 = 64;
/// How many scalars a constant may have. Its parts can be shared, so a small module could ask for any amount of text.
const LARGEST_CONSTANT: u32 = 1 << 20;

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u8,
    scalars: u32,
}

pub(super) fn check(module: &Module) -> Result<()> {
    let mut extents = Table::<Extent>::new(module);
    for &id in module.section(Section::Globals) {
        let is_listed = matches!(module[id].op, Op::ConstantComposite | Op::SpecConstantComposite | Op::ConstantNull);
        if (is_listed || module.is_undef(id)) && extents[module[id].ty].scalars > LARGEST_CONSTANT {
            return Err(Refusal::new(id, format!("constants of over {LARGEST_CONSTANT} numbers")));
        }
        if !module[id].ty.is_some() {
            extents[id] = extent(module, id, &extents);
            if extents[id].depth > DEEPEST_TYPE {
                return Err(Refusal::new(id, format!("types nested past {DEEPEST_TYPE} levels")));
            }
        }
    }
    Ok(())
}

fn extent(module: &Module, ty: Id, extents: &Table<Extent>) -> Extent {
    let around = |part: Id, count: u32| Extent {
        depth: extents[part].depth + 1,
        scalars: extents[part].scalars.saturating_mul(count),
    };
    match module.ty(ty) {
        Type::Vector { component: part, count } | Type::Matrix { column: part, count } => around(part, count),
        Type::Array { element, length } => around(element, module.index(length).unwrap_or(1)),
        Type::RuntimeArray { element } => around(element, 1),
        Type::Pointer { class, pointee: Some(pointee) } if class != StorageClass::PhysicalStorageBuffer => {
            Extent { scalars: 1, ..extents[pointee] }
        }
        Type::Struct { members } => members.iter().fold(Extent::default(), |whole, member| Extent {
            depth: whole.depth.max(extents[member].depth + 1),
            scalars: whole.scalars.saturating_add(extents[member].scalars),
        }),
        _ => Extent { depth: 0, scalars: 1 },
    }
}
