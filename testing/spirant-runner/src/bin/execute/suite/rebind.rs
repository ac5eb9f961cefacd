//! Mends the bindings of shaders that were written for a compiler's tests and never met a device.

use spirant_spirv::read::{Module, ReadError};
use spirant_spirv::reflect::{DescriptorKind, reflect};
use spirant_spirv::{Decoration, Op};

/// How many sets every device has.
const SETS: u32 = 4;

/// Gives every resource a binding of its own in set 0, if some clash or lie in a set that a device may lack.
/// Buffers of one kind may share a binding, and then alias.
pub fn separate_bindings(words: Vec<u32>) -> Result<Vec<u32>, ReadError> {
    let module = Module::from_words(&words)?;
    let bindings = reflect(&module)?.bindings;
    let clash = bindings.array_windows().any(|[first, second]| {
        let is_buffer = matches!(first.kind, DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer);
        (first.set, first.binding) == (second.set, second.binding) && !(is_buffer && first.kind == second.kind)
    });
    if !clash && bindings.iter().all(|binding| binding.set < SETS) {
        return Ok(words);
    }
    let (mut mended, mut next) = (words.clone(), 0);
    for decoration in module.instructions().filter(|instruction| instruction.op() == Op::Decorate) {
        match Decoration(decoration.word(2)) {
            Decoration::DescriptorSet => mended[decoration.offset() + 3] = 0,
            Decoration::Binding => (mended[decoration.offset() + 3], next) = (next, next + 1),
            _ => {}
        }
    }
    Ok(mended)
}
