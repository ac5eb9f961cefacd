//! Takes composites apart.

use spirant_ir::view::{CompositeConstruct, CompositeExtract, ConstantComposite, View};
use spirant_ir::{Build, Builder, Draft, Id, LONGEST_PATH};
use spirant_spirv::Op;

/// A component, column, element or member of a value: what it was made of, if that is known, so that the text does
/// not build a composite only to take it apart.
pub fn part_of(builder: &mut Builder<'_>, whole: Id, index: u32) -> Id {
    let module = &mut *builder.module;
    let whole = module.resolve(whole);
    let ty = module.element_type(module[whole].ty, index).expect("it is a composite");
    let draft = match module.view(whole) {
        View::CompositeConstruct(CompositeConstruct { parts })
        | View::ConstantComposite(ConstantComposite { parts })
            if module.element_count(module[whole].ty) == Some(parts.len() as u32)
                && let Some(part) = parts.get(index as usize) =>
        {
            return module.resolve(part);
        }
        View::CompositeExtract(CompositeExtract { composite, indices }) if indices.len() < LONGEST_PATH => {
            Draft::extract(composite, indices.iter().chain([index]))
        }
        _ if module[whole].op == Op::ConstantNull => return module.zero(ty),
        _ => Draft::extract(whole, [index]),
    };
    builder.add(ty, draft)
}
