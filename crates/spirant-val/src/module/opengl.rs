//! What OpenGL lacks: The OpenGL Shading Language, "Non-Normative SPIR-V Mappings", section "Feature Comparisons".
//!
//! The rules on addressing, recursion and the layout of blocks, which it shares with Vulkan, are with Vulkan's.

use spirant_spirv::{BuiltIn, Decoration, Dim, Op, StorageClass};

use crate::error::Check;
use crate::index::{Decorated, Index};

pub fn check(index: &Index<'_>) -> Check {
    if !index.options.is_for_opengl() {
        return Ok(());
    }
    index.decorations.all().iter().try_for_each(check_decoration)?;
    for ty in &index.types {
        let inst = index.inst(ty.id);
        ensure!(inst, ty.op != Op::TypeSampler, "OpenGL has no separate samplers");
        let is_subpass_input = index.image(ty).is_some_and(|image| image.dim == Dim::SubpassData);
        ensure!(inst, !is_subpass_input, "OpenGL has no subpass inputs");
        ensure!(inst, ty.storage != StorageClass::PushConstant, "OpenGL has no push constants");
    }
    // A program made from SPIR-V has no names by which the host could bind a block.
    for global in index.globals.iter().filter(|global| !global.reach.stages.is_empty()) {
        let is_buffer = is!(global.storage, StorageClass: Uniform StorageBuffer);
        let is_bound = index.decorations.has(global.id, Decoration::Binding);
        ensure!(index.inst(global.id), !is_buffer || is_bound, "in OpenGL, %{} needs a Binding", global.id);
    }
    Ok(())
}

fn check_decoration(decorated: &Decorated) -> Check {
    match decorated.decoration {
        Decoration::DescriptorSet => ensure!(decorated, decorated.value == 0, "OpenGL has only descriptor set 0"),
        decoration @ any![Decoration: GLSLShared GLSLPacked InputAttachmentIndex] => {
            fail!(decorated, "OpenGL has no {decoration:?}")
        }
        Decoration::BuiltIn => {
            let built_in = BuiltIn(decorated.value);
            ensure!(decorated, !is!(built_in, BuiltIn: VertexIndex InstanceIndex), "OpenGL has no {built_in:?}");
        }
        _ => {}
    }
    Ok(())
}
