//! Divides a fragment shader's inputs and outputs into the vectors that take a location each.

use std::collections::BTreeMap;

use spirant_spirv::reflect::{Element, ScalarKind, Slot, Type, Variable};
use spirant_spirv::{BuiltIn, ImageFormat};

use super::{Format, Plan};
use crate::job::{Result, unsupported};

const MAX_LOCATIONS: u32 = 32;

/// A scalar or vector at a location.
#[derive(Clone, Copy)]
pub struct Varying {
    pub location: u32,
    pub component: u32,
    pub scalar: ScalarKind,
    pub bits: u32,
    pub count: u32,
}

/// What a fragment shader draws into.
#[derive(Default)]
pub struct Targets {
    /// By location: the format, and a bit for each component that the shader has an output for.
    pub colors: BTreeMap<u32, (Format, u32)>,
    pub has_second_source: bool,
    pub has_depth: bool,
}

impl Plan<'_> {
    pub fn varyings(&self, variables: &[Variable]) -> Result<Vec<Varying>> {
        let mut varyings = Vec::new();
        for variable in variables {
            self.divide(&variable.ty, variable.slot, &mut 0, &mut varyings)?;
        }
        Ok(varyings)
    }

    fn divide(&self, ty: &Type, slot: Slot, location: &mut u32, varyings: &mut Vec<Varying>) -> Result<()> {
        if slot.built_in.is_some() {
            return Ok(());
        }
        *location = slot.location.unwrap_or(*location);
        let lengths = ty.dimensions.iter().map(|dimension| self.length(dimension.length));
        let Some(elements) = lengths.product::<Option<u64>>() else {
            return unsupported("an input or output whose length is computed");
        };
        for _ in 0..elements {
            match ty.element {
                Element::Numeric { scalar, bits, rows: count, columns } => {
                    for _ in 0..columns {
                        let component = slot.component.unwrap_or(0);
                        varyings.push(Varying { location: *location, component, scalar, bits, count });
                        *location += (count * bits).div_ceil(128);
                    }
                }
                Element::Struct { index } => {
                    for member in &self.reflection.structs[index].members {
                        self.divide(&member.ty, member.slot, location, varyings)?;
                    }
                }
                _ => return unsupported(format!("{} as an input or output", ty.name)),
            }
            if *location > MAX_LOCATIONS {
                return unsupported("more locations");
            }
        }
        Ok(())
    }

    pub fn targets(&self) -> Result<Targets> {
        let outputs = &self.entry.outputs;
        let mut colors = BTreeMap::new();
        for Varying { location, component, scalar, count, .. } in self.varyings(outputs)? {
            let format = Format::new(ImageFormat::Unknown, scalar, 32)?;
            colors.entry(location).or_insert((format, 0)).1 |= ((1 << count) - 1) << component;
        }
        Ok(Targets {
            colors,
            has_second_source: outputs.iter().any(|output| output.slot.index == Some(1)),
            has_depth: outputs.iter().any(|output| output.slot.built_in == Some(BuiltIn::FragDepth)),
        })
    }
}
