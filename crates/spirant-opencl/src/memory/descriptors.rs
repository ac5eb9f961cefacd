//! The sets and bindings of a module.
//!
//! The sets are those of the literal samplers, the kernels' arguments, the constants, `printf` and the program-scope
//! variables, in that order. One that would be empty gets no number, since clvk makes no layout for it.

use spirant_ir::{Attribute, Id, Module};

use super::Memory;

/// A descriptor, before it is known which sets the module has.
#[derive(Clone, Copy)]
pub enum Slot {
    LiteralSampler(u32),
    Argument { kernel: u32, binding: u32 },
    Constants,
    Printf,
    Variables,
}

impl Memory {
    /// The set and binding of a descriptor.
    pub fn descriptor(&self, slot: Slot) -> [u32; 2] {
        let kernels = &self.kernels_with_descriptors;
        let are_distinct = self.options.has_distinct_descriptor_sets;
        let arguments = u32::from(!self.literal_samplers.is_empty());
        let constants = arguments + if are_distinct { kernels.len() as u32 } else { u32::from(!kernels.is_empty()) };
        let printf = constants + u32::from(!self.constants.is_empty());
        match slot {
            Slot::LiteralSampler(binding) => [0, binding],
            Slot::Argument { kernel, binding } if are_distinct => {
                [arguments + kernels.partition_point(|&earlier| earlier < kernel) as u32, binding]
            }
            Slot::Argument { binding, .. } => [arguments, binding],
            Slot::Constants => [constants, 0],
            Slot::Printf => [printf, 0],
            Slot::Variables => [printf + u32::from(self.prints), 0],
        }
    }

    /// Whether a set that follows the arguments would leave a gap for some kernels, as only the others have such a set.
    pub(super) fn has_uneven_kernels(&self) -> bool {
        (1..self.synchronizes.len()).contains(&self.kernels_with_descriptors.len())
    }

    pub(super) fn bind(&self, module: &mut Module, variable: Id, slot: Slot) {
        let [set, binding] = self.descriptor(slot);
        module.decorate(variable, Attribute::DescriptorSet(set));
        module.decorate(variable, Attribute::Binding(binding));
    }
}
