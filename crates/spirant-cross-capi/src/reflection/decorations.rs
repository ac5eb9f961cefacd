//! Names and decorations.

use spirant::spirv::translation::Family;
use spirant_cross::{Category, Target};
use spirant_spirv::Decoration;

use crate::compiler::Compiler;
use crate::foreign::{Bool, Error, Out, Status, Text, exports};

/// What OpenGL knows a variable by, once there is a translation. A name may have had to change.
fn name_in_glsl(compiler: &Compiler, id: u32) -> Option<&str> {
    Some(&compiler.translated(id).filter(|_| compiler.family() == Some(Family::Glsl))?.name)
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_get_name(id: u32) -> Text {
        let category = compiler.shader.category_of(id);
        let is_block = matches!(category, Some(Category::UniformBuffer | Category::StorageBuffer));
        context.name(name_in_glsl(compiler, id).filter(|_| !is_block).unwrap_or(&compiler.shader.name(id)))
    }

    fn spvc_compiler_get_remapped_declared_block_name(id: u32) -> Text {
        let declared = compiler.shader.block_name(id).ok_or_else(|| Error::argument("the id is not of a variable"))?;
        context.name(name_in_glsl(compiler, id).unwrap_or(&declared))
    }

    fn spvc_compiler_get_member_name(id: u32, member: u32) -> Text {
        context.name(&compiler.shader.name(Target(id, Some(member))))
    }

    fn spvc_compiler_set_name(id: u32, name: Text) {
        compiler.shader.set_name(id, &name.read()?)
    }

    fn spvc_compiler_set_member_name(id: u32, member: u32, name: Text) {
        compiler.shader.set_name(Target(id, Some(member)), &name.read()?)
    }

    fn spvc_compiler_has_decoration(id: u32, decoration: Decoration) -> Bool {
        compiler.shader.has(id, decoration)
    }

    fn spvc_compiler_has_member_decoration(id: u32, member: u32, decoration: Decoration) -> Bool {
        compiler.shader.has(Target(id, Some(member)), decoration)
    }

    fn spvc_compiler_get_decoration(id: u32, decoration: Decoration) -> u32 {
        compiler.shader.decoration(id, decoration).unwrap_or(0)
    }

    fn spvc_compiler_get_member_decoration(id: u32, member: u32, decoration: Decoration) -> u32 {
        compiler.shader.decoration(Target(id, Some(member)), decoration).unwrap_or(0)
    }

    fn spvc_compiler_get_decoration_string(id: u32, decoration: Decoration) -> Text {
        context.name(&compiler.shader.decoration_text(id, decoration).unwrap_or_default())
    }

    fn spvc_compiler_get_member_decoration_string(id: u32, member: u32, decoration: Decoration) -> Text {
        context.name(&compiler.shader.decoration_text(Target(id, Some(member)), decoration).unwrap_or_default())
    }

    fn spvc_compiler_set_decoration(id: u32, decoration: Decoration, parameter: u32) {
        compiler.shader.decorate(id, decoration, parameter)
    }

    fn spvc_compiler_set_member_decoration(id: u32, member: u32, decoration: Decoration, parameter: u32) {
        compiler.shader.decorate(Target(id, Some(member)), decoration, parameter)
    }

    fn spvc_compiler_set_decoration_string(id: u32, decoration: Decoration, text: Text) {
        compiler.shader.decorate_with_text(id, decoration, &text.read()?)
    }

    fn spvc_compiler_set_member_decoration_string(id: u32, member: u32, decoration: Decoration, text: Text) {
        compiler.shader.decorate_with_text(Target(id, Some(member)), decoration, &text.read()?)
    }

    fn spvc_compiler_unset_decoration(id: u32, decoration: Decoration) {
        compiler.shader.undecorate(id, decoration)
    }

    fn spvc_compiler_unset_member_decoration(id: u32, member: u32, decoration: Decoration) {
        compiler.shader.undecorate(Target(id, Some(member)), decoration)
    }

    fn spvc_compiler_get_binary_offset_for_decoration(id: u32, decoration: Decoration, offset: Out<'_, u32>) -> Bool {
        compiler.shader.decoration_offset(id, decoration).map(|found| offset.set(found as u32)).is_some()
    }

    fn spvc_compiler_get_buffer_block_decorations(
        id: u32,
        first: Out<'_, *const Decoration>,
        count: Out<'_, usize>,
    ) -> Status {
        let decorations = compiler.shader.block_decorations(id);
        context.list(decorations.ok_or_else(|| Error::argument("the id is not of a variable"))?, first, count)
    }

    fn spvc_compiler_buffer_is_hlsl_counter_buffer(id: u32) -> Bool {
        let shader = &compiler.shader;
        shader.resources(None).iter().any(|one| shader.decoration(one.id, Decoration::CounterBuffer) == Some(id))
    }

    fn spvc_compiler_buffer_get_hlsl_counter_buffer(id: u32, counter: Out<'_, u32>) -> Bool {
        compiler.shader.decoration(id, Decoration::CounterBuffer).map(|found| counter.set(found)).is_some()
    }
}
