//! Fills the homes of inputs at the start of the entry point, and empties those of outputs at its ends.

use spirant_ir::{Build, Builder, Draft, Id, Module};
use spirant_spirv::{BuiltIn, StorageClass};

use super::{Carrier, Leaf};
use crate::interface::Varying;
use crate::legalize::{Code, Entry, Number, before_returns, part_of};

pub(super) fn add(module: &mut Module, entry: &Entry, leaves: &[Leaf]) {
    let (inputs, outputs): (Vec<&Leaf>, _) = leaves.iter().partition(|leaf| leaf.varying.is_input);
    module.edit_functions(|module, function| {
        if function.id == entry.function {
            let homes = leaves.iter().filter_map(|leaf| leaf.home);
            function.variables.extend(homes.filter(|&home| module.storage_class(home) == Some(StorageClass::Function)));
            let mut code = Code(Builder::new(module, function));
            let mut body = Vec::new();
            code.reopen(0, &mut body);
            inputs.iter().for_each(|leaf| leaf.copy_in(&mut code));
            body.into_iter().for_each(|id| code.keep(id));
        }
        true
    });
    before_returns(module, entry, |code| outputs.iter().for_each(|leaf| leaf.copy_out(code)));
}

/// A whole number, in a type of integers or of floats.
fn number(code: &mut Code<'_>, ty: Id, value: f64) -> Id {
    let is_float = code.module.is_float(ty);
    code.number(ty, if is_float { Number::Real(value) } else { Number::Bits(value as u64) })
}

impl Leaf {
    fn pointer(&self, code: &mut Code<'_>) -> Id {
        self.home.unwrap_or_else(|| code.part_pointer(self.varying.variable, &self.varying.path))
    }

    fn copy_in(&self, code: &mut Code<'_>) {
        let Varying { ty, component, built_in, .. } = self.varying;
        let value = match self.carrier {
            Carrier::Nothing => return,
            Carrier::Fixed(value) => number(code, ty, value),
            Carrier::Supplied(variable, component) => {
                let pointer = code.part_pointer(variable, &[component]);
                code.load(pointer)
            }
            // It is an array with a word for each 32 samples.
            Carrier::Converted(slot) if built_in == Some(BuiltIn::SampleMask) => {
                let word = code.module.element_type(ty, 0).unwrap_or_default();
                let whole = self.pointer(code);
                let [pointer, mask] = [code.part_pointer(whole, &[0]), code.load(slot)];
                let mask = code.cast(word, mask);
                return code.store(pointer, mask);
            }
            Carrier::Whole(slot) | Carrier::Converted(slot) => code.load(slot),
            Carrier::Part(slot) => {
                let whole = code.load(slot);
                let indices = (0..code.module.component_count(ty)).map(|index| component.saturating_add(index).min(3));
                let components: Vec<Id> = indices.map(|index| code.part(whole, index)).collect();
                code.compose(&components)
            }
        };
        let value = code.cast(ty, value);
        let pointer = self.pointer(code);
        code.store(pointer, value);
    }

    fn copy_out(&self, code: &mut Code<'_>) {
        let Some(slot) = self.slot() else { return };
        let ty = code.module.held_type(slot).unwrap_or_default();
        let component = code.module.component_type(ty);
        let pointer = self.pointer(code);
        let value = code.load(pointer);
        let value = match self.carrier {
            Carrier::Part(_) => {
                for (index, part) in (self.varying.component..4).zip(code.decompose(value)) {
                    let [pointer, part] = [code.part_pointer(slot, &[index]), code.cast(component, part)];
                    code.store(pointer, part);
                }
                return;
            }
            Carrier::Converted(_) if self.varying.built_in == Some(BuiltIn::SampleMask) => part_of(code, value, 0),
            // The missing channels of a color are undefined. These make it opaque.
            Carrier::Converted(_) if self.varying.built_in.is_none() => {
                let missing =
                    [0.0, 0.0, 0.0, 1.0].into_iter().skip(code.module.component_count(self.varying.ty) as usize);
                let parts: Vec<Id> = [value].into_iter().chain(missing.map(|it| number(code, component, it))).collect();
                code.add(ty, Draft::construct(parts))
            }
            _ => value,
        };
        let value = code.cast(ty, value);
        code.store(slot, value);
    }
}
