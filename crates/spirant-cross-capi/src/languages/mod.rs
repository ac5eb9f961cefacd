//! The functions that are for one language.

mod glsl;
pub mod hlsl;
pub mod msl;
mod msl_samplers;

use spirant::spirv::translation::{Descriptor, Origin};

pub use self::glsl::with_header_lines;
use crate::compiler::Compiler;

/// The set that stands for the push constants in a binding.
const PUSH_CONSTANT_SET: u32 = u32::MAX;

/// The resource that a binding is for. It is laid out as the start of each struct for one.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Slot {
    pub stage: u32,
    pub set: u32,
    pub binding: u32,
}

impl Slot {
    const NONE: Self = Self { stage: crate::foreign::NONE, set: 0, binding: 0 };

    /// There is none for the push constants.
    fn descriptor(self) -> Option<Descriptor> {
        (self.set != PUSH_CONSTANT_SET).then_some(Descriptor { set: self.set, binding: self.binding })
    }

    fn origin(self) -> Origin {
        self.descriptor().map_or(Origin::PushConstants, Origin::Descriptor)
    }

    fn is_for(self, shader: &spirant_cross::Shader) -> bool {
        shader.entry_point().is_some_and(|entry| entry.stage.0 == self.stage)
    }

    /// Whether the last translation declares it.
    fn is_declared(self, compiler: &Compiler) -> bool {
        let last = compiler.last.iter().filter(|last| last.stage.0 == self.stage);
        last.flat_map(|last| &last.resources).any(|resource| resource.origin == self.origin())
    }
}
