//! Constants, and the defaults of specialization constants.

use spirant_cross::Specialization;
use spirant_numeric::{Scalar, Value};

use crate::compiler::Compiler;
use crate::context::{Handle, answer};
use crate::foreign::{Error, Out, Result, Status, exports};

#[repr(C)]
pub struct Specialized {
    pub id: u32,
    pub number: u32,
}

impl From<Specialization> for Specialized {
    fn from(Specialization { id, number }: Specialization) -> Self {
        Self { id, number }
    }
}

pub struct Constant {
    compiler: &'static Handle<Compiler>,
    id: u32,
}

impl Constant {
    fn bits(&self, column: u32, row: u32) -> u64 {
        let shader = &self.compiler.value.borrow().shader;
        shader.component(self.id, column, row).map_or(0, |id| shader.bits(id))
    }

    /// A part of a composite is a constant of its own, which others may share, so only a scalar can be changed.
    fn set_bits(&self, column: u32, row: u32, bits: u64) -> Result {
        let mut compiler = self.compiler.value.borrow_mut();
        if (column, row) == (0, 0) && compiler.shader.set_bits(self.id, bits) {
            return Ok(());
        }
        compiler.refuse("setting a part of a constant that is no scalar")
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn spvc_compiler_get_constant_handle(
    handle: Option<&'static Handle<Compiler>>,
    id: u32,
) -> Option<&'static Handle<Constant>> {
    answer(handle, |context, compiler| {
        compiler
            .shader
            .constant_type(id)
            .ok_or_else(|| Error::argument(format!("{id} is not the id of a constant")))?;
        Ok(handle.map(|compiler| context.handle(Constant { compiler, id })))
    })
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_get_specialization_constants(first: Out<'_, *const Specialized>, count: Out<'_, usize>) -> Status {
        context.list(compiler.shader.specializations().map(Specialized::from), first, count)
    }

    fn spvc_compiler_get_work_group_size_specialization_constants(
        x: Out<'_, Specialized>,
        y: Out<'_, Specialized>,
        z: Out<'_, Specialized>,
    ) -> u32 {
        for (place, constant) in [x, y, z].into_iter().zip(compiler.shader.workgroup_size_specializations()) {
            place.set(constant.unwrap_or_default().into());
        }
        compiler.shader.workgroup_size_constant().unwrap_or(0)
    }
}

exports! {
    |context, constant: Constant|

    fn spvc_constant_get_type() -> u32 {
        constant.compiler.value.borrow().shader.constant_type(constant.id).unwrap_or(0)
    }

    fn spvc_constant_get_subconstants(first: Out<'_, *const u32>, count: Out<'_, usize>) {
        let shader = &constant.compiler.value.borrow().shader;
        let ty = shader.constant_type(constant.id).and_then(|ty| shader.ty(ty));
        let is_aggregate = ty.is_some_and(|ty| !ty.lengths.is_empty() || !ty.members.is_empty());
        context.list(shader.constituents(constant.id).iter().copied().filter(|_| is_aggregate), first, count)
    }

    fn spvc_constant_get_scalar_fp16(column: u32, row: u32) -> f32 {
        Value::from_encoding(Scalar::F16, constant.bits(column, row)).as_f64() as f32
    }
    fn spvc_constant_get_scalar_fp32(column: u32, row: u32) -> f32 { f32::from_bits(constant.bits(column, row) as u32) }
    fn spvc_constant_get_scalar_fp64(column: u32, row: u32) -> f64 { f64::from_bits(constant.bits(column, row)) }
    fn spvc_constant_get_scalar_u8(column: u32, row: u32) -> u32 { constant.bits(column, row) as u8 }
    fn spvc_constant_get_scalar_i8(column: u32, row: u32) -> i32 { constant.bits(column, row) as i8 }
    fn spvc_constant_get_scalar_u16(column: u32, row: u32) -> u32 { constant.bits(column, row) as u16 }
    fn spvc_constant_get_scalar_i16(column: u32, row: u32) -> i32 { constant.bits(column, row) as i16 }
    fn spvc_constant_get_scalar_u32(column: u32, row: u32) -> u32 { constant.bits(column, row) as u32 }
    fn spvc_constant_get_scalar_i32(column: u32, row: u32) -> i32 { constant.bits(column, row) as i32 }
    fn spvc_constant_get_scalar_u64(column: u32, row: u32) -> u64 { constant.bits(column, row) }
    fn spvc_constant_get_scalar_i64(column: u32, row: u32) -> i64 { constant.bits(column, row) as i64 }

    fn spvc_constant_set_scalar_fp16(column: u32, row: u32, bits: u16) { constant.set_bits(column, row, bits.into())? }
    fn spvc_constant_set_scalar_fp32(column: u32, row: u32, value: f32) {
        constant.set_bits(column, row, value.to_bits().into())?
    }
    fn spvc_constant_set_scalar_fp64(column: u32, row: u32, value: f64) {
        constant.set_bits(column, row, value.to_bits())?
    }
    fn spvc_constant_set_scalar_u8(column: u32, row: u32, value: u8) { constant.set_bits(column, row, value.into())? }
    fn spvc_constant_set_scalar_i8(column: u32, row: u32, value: i8) { constant.set_bits(column, row, value as u64)? }
    fn spvc_constant_set_scalar_u16(column: u32, row: u32, value: u16) { constant.set_bits(column, row, value.into())? }
    fn spvc_constant_set_scalar_i16(column: u32, row: u32, value: i16) { constant.set_bits(column, row, value as u64)? }
    fn spvc_constant_set_scalar_u32(column: u32, row: u32, value: u32) { constant.set_bits(column, row, value.into())? }
    fn spvc_constant_set_scalar_i32(column: u32, row: u32, value: i32) { constant.set_bits(column, row, value as u64)? }
    fn spvc_constant_set_scalar_u64(column: u32, row: u32, value: u64) { constant.set_bits(column, row, value)? }
    fn spvc_constant_set_scalar_i64(column: u32, row: u32, value: i64) { constant.set_bits(column, row, value as u64)? }
}
