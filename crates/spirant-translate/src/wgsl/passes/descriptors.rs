//! WGSL has no arrays of resources. Each element becomes a variable, and an index that varies becomes a `switch`.

use spirant_ir::{Module, Table};
use spirant_transform::resources::{Aggregates, Part, dimensions, fix_indices, split_variables};

use crate::wgsl::resources::{Source, Sources};
use crate::{Origin, Result};

/// WebGPU promises a stage 16 textures, and few devices give it more than 48.
const LONGEST_ARRAY: u32 = 128;

pub fn split_arrays(module: &mut Module, sources: &mut Sources) -> Result<()> {
    let mut arrays = module.variables();
    arrays.retain(|&variable| sources[variable].is_some() && dimensions(module, variable).next().is_some());
    if arrays.is_empty() {
        return Ok(());
    }
    let mut is_array = Table::new(module);
    arrays.iter().for_each(|&array| is_array[array] = true);
    fix_indices(module, &is_array, LONGEST_ARRAY)?;
    for Part { whole, variable, number: index, .. } in split_variables(module, &is_array, Aggregates::Arrays) {
        if let Some(name) = module.name_of(whole) {
            module.rename(variable, &format!("{name}_{index}"));
        }
        sources[variable] = sources[whole].map(|source| match source.origin {
            Origin::Descriptor(array) => Source { origin: Origin::Element { array, index }, ..source },
            Origin::SamplerOf(array) => Source { origin: Origin::SamplerOfElement { array, index }, ..source },
            _ => source,
        });
    }
    // Any other use of an array is refused when it is printed.
    arrays.into_iter().for_each(|array| sources[array] = None);
    Ok(())
}
