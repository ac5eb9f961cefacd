//! A vector that is made of the components of others, as the fewest swizzles.

use smallvec::SmallVec;
use spirant_ir::view::{CompositeConstruct, CompositeExtract, VectorShuffle, View};
use spirant_ir::{Id, Module};

use super::Text;
use crate::regions::Program;

/// Some consecutive components of a vector being made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub value: Id,
    /// Those of `value` that it takes. Empty if it is the whole of that, in order.
    pub components: SmallVec<[u8; 4]>,
}

pub type Runs = SmallVec<[Run; 4]>;

/// The parts of an `OpVectorShuffle`, or of an `OpCompositeConstruct` of a vector. If there is only one, it is the vector.
pub fn runs(program: &Program, id: Id) -> Runs {
    let module = &program.module;
    let mut runs = Runs::new();
    match module.view(id) {
        View::VectorShuffle(shuffle) => runs = shuffled(module, shuffle),
        View::CompositeConstruct(CompositeConstruct { parts }) => {
            for part in parts.iter() {
                match module.get(part).filter(|_| program.is_inline(part)) {
                    Some(CompositeExtract { composite, indices }) if module.is_vector(module[composite].ty) => {
                        take(&mut runs, composite, indices.get(0).unwrap_or(0));
                    }
                    _ => runs.push(Run { value: part, components: SmallVec::new() }),
                }
            }
        }
        _ => {}
    }
    for run in &mut runs {
        if run.components.iter().map(|&index| u32::from(index)).eq(0..module.component_count(module[run.value].ty)) {
            run.components.clear();
        }
    }
    runs
}

fn shuffled(module: &Module, VectorShuffle { first, second, components }: VectorShuffle<'_>) -> Runs {
    const UNDEFINED: u32 = u32::MAX;
    let length = module.component_count(module[first].ty);
    let mut runs = Runs::new();
    for index in components.iter() {
        let (value, index) = match index {
            UNDEFINED => (runs.last().map_or(first, |run| run.value), 0),
            _ if index < length => (first, index),
            _ => (second, index - length),
        };
        take(&mut runs, value, index);
    }
    runs
}

fn take(runs: &mut Runs, value: Id, index: u32) {
    match runs.last_mut() {
        Some(run) if run.value == value && !run.components.is_empty() => run.components.push(index as u8),
        _ => runs.push(Run { value, components: SmallVec::from_elem(index as u8, 1) }),
    }
}

impl Text {
    /// `.xzy`, or nothing if there are no components. Each is below 4.
    pub fn swizzle(&mut self, components: &[u8]) {
        if !components.is_empty() {
            self.push(".");
        }
        components.iter().for_each(|&index| self.push(["x", "y", "z", "w"][usize::from(index) % 4]));
    }
}
