//! Gives every loop a side effect. A driver may drop an endless loop that has none, and its results then look sound.

use spirant_spirv::read::{Module, ReadError};
use spirant_spirv::{Decoration, Op, StorageClass, Version};

use super::edit::{Editor, push};

/// Past those that shaders use.
const BINDING: u32 = 999;

/// Makes each loop header add 1 to a buffer. There is nothing to make if the module has no loop.
pub fn count_rounds(words: &[u32]) -> Result<Option<Vec<u32>>, ReadError> {
    let module = Module::from_words(words)?;
    if !module.instructions().any(|instruction| instruction.op() == Op::LoopMerge) {
        return Ok(None);
    }
    let mut editor = Editor::new(&module);
    let (class, kind) = match module.version() >= Version::V1_4 {
        true => (StorageClass::StorageBuffer, Decoration::Block),
        false => (StorageClass::Uniform, Decoration::BufferBlock),
    };
    let (uint, zero, one) = (editor.uint_type(), editor.uint(0), editor.uint(1));
    let block = editor.declare(Op::TypeStruct, None, &[uint]);
    let [block_pointer, uint_pointer] = [block, uint].map(|ty| editor.declare(Op::TypePointer, None, &[class.0, ty]));
    let buffer = editor.declare(Op::Variable, Some(block_pointer), &[class.0]);
    editor.interface.extend((class == StorageClass::StorageBuffer).then_some(buffer));
    push(&mut editor.annotations, Op::Decorate, &[block, kind.0]);
    push(&mut editor.annotations, Op::MemberDecorate, &[block, 0, Decoration::Offset.0, 0]);
    push(&mut editor.annotations, Op::Decorate, &[buffer, Decoration::DescriptorSet.0, 0]);
    push(&mut editor.annotations, Op::Decorate, &[buffer, Decoration::Binding.0, BINDING]);

    let mut code = Vec::new();
    for instruction in editor.code() {
        if instruction.op() == Op::LoopMerge {
            let [counter, before, after] = [(); 3].map(|()| editor.new_id());
            push(&mut code, Op::AccessChain, &[uint_pointer, counter, buffer, zero]);
            push(&mut code, Op::Load, &[uint, before, counter]);
            push(&mut code, Op::IAdd, &[uint, after, before, one]);
            push(&mut code, Op::Store, &[counter, after]);
        }
        code.extend(instruction.words());
    }
    Ok(Some(editor.finish(&code)))
}
