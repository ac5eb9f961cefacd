//! Types, and the layouts of structures.

use spirant_cross::{Length, Type};
use spirant_spirv::StorageClass;
use spirant_spirv::decode::ImageUsage;

use crate::compiler::Compiler;
use crate::context::Handle;
use crate::foreign::{Bool, Error, NONE, Out, Result, Status, exports, given};

pub type TypeHandle = Handle<Type>;

/// The id of a structure, or of that under a pointer or an array.
fn structure(ty: Option<&TypeHandle>) -> Result<u32> {
    Ok(given(ty)?.value.borrow().element)
}

fn laid_out<T>(answer: Option<T>) -> Result<T> {
    answer.ok_or_else(|| Error::argument("the type is not a structure with a layout, or has no such member"))
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_get_type_handle(id: u32) -> Option<&'static TypeHandle> {
        if !compiler.types.contains_key(&id) {
            let ty = compiler.shader.ty(id).ok_or_else(|| Error::argument(format!("{id} is not the id of a type")))?;
            compiler.types.insert(id, context.handle(ty));
        }
        compiler.types.get(&id).copied()
    }

    fn spvc_compiler_get_declared_struct_size(ty: Option<&TypeHandle>, size: Out<'_, usize>) -> Status {
        size.set(laid_out(compiler.shader.struct_size(structure(ty)?))? as usize)
    }

    fn spvc_compiler_get_declared_struct_size_runtime_array(
        ty: Option<&TypeHandle>,
        length: usize,
        size: Out<'_, usize>,
    ) -> Status {
        size.set(laid_out(compiler.shader.struct_size_with(structure(ty)?, length as u64))? as usize)
    }

    fn spvc_compiler_get_declared_struct_member_size(
        ty: Option<&TypeHandle>,
        member: u32,
        size: Out<'_, usize>,
    ) -> Status {
        size.set(laid_out(compiler.shader.member_size(structure(ty)?, member))? as usize)
    }

    fn spvc_compiler_type_struct_member_offset(ty: Option<&TypeHandle>, member: u32, offset: Out<'_, u32>) -> Status {
        offset.set(laid_out(compiler.shader.member_offset(structure(ty)?, member))?)
    }

    fn spvc_compiler_type_struct_member_array_stride(
        ty: Option<&TypeHandle>,
        member: u32,
        stride: Out<'_, u32>,
    ) -> Status {
        stride.set(laid_out(compiler.shader.array_stride(structure(ty)?, member))?)
    }

    fn spvc_compiler_type_struct_member_matrix_stride(
        ty: Option<&TypeHandle>,
        member: u32,
        stride: Out<'_, u32>,
    ) -> Status {
        stride.set(laid_out(compiler.shader.matrix_stride(structure(ty)?, member))?)
    }
}

exports! {
    |context, ty: Type|

    fn spvc_type_get_base_type_id() -> u32 { ty.element }
    fn spvc_type_get_basetype() -> u32 { ty.base as u32 }
    fn spvc_type_get_bit_width() -> u32 { ty.width }
    fn spvc_type_get_vector_size() -> u32 { ty.rows }
    fn spvc_type_get_columns() -> u32 { ty.columns }
    fn spvc_type_get_storage_class() -> u32 { ty.class.unwrap_or(StorageClass::Generic).0 }

    fn spvc_type_get_num_array_dimensions() -> u32 { ty.lengths.len() as u32 }
    fn spvc_type_get_array_dimension(dimension: u32) -> u32 {
        ty.lengths.get(dimension as usize).map_or(0, |length| length.word())
    }
    fn spvc_type_array_dimension_is_literal(dimension: u32) -> Bool {
        matches!(ty.lengths.get(dimension as usize), Some(Length::Literal(_)))
    }

    fn spvc_type_get_num_member_types() -> u32 { ty.members.len() as u32 }
    fn spvc_type_get_member_type(member: u32) -> u32 { ty.members.get(member as usize).copied().unwrap_or(0) }

    fn spvc_type_get_image_sampled_type() -> u32 { ty.image.map_or(0, |image| image.texel) }
    fn spvc_type_get_image_dimension() -> u32 { ty.image.map_or(0, |image| image.dim.0) }
    fn spvc_type_get_image_is_depth() -> Bool { ty.image.is_some_and(|image| image.is_depth == Some(true)) }
    fn spvc_type_get_image_arrayed() -> Bool { ty.image.is_some_and(|image| image.is_arrayed) }
    fn spvc_type_get_image_multisampled() -> Bool { ty.image.is_some_and(|image| image.is_multisampled) }
    fn spvc_type_get_image_is_storage() -> Bool { ty.image.is_some_and(|image| image.usage == ImageUsage::Storage) }
    fn spvc_type_get_image_storage_format() -> u32 { ty.image.map_or(0, |image| image.format.0) }
    fn spvc_type_get_image_access_qualifier() -> u32 {
        ty.image.map_or(0, |_| ty.access.map_or(NONE, |access| access.0))
    }
}
