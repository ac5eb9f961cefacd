//! The built-in functions of images ("Image Read and Write Functions").

use spirant_source::Pos;

use super::Checker;
use crate::problems::*;
use crate::tree::{ExprId, ExprKind, ImageOperation, Primitive};
use crate::types::{Image, ImageAccess, Scalar, Type};

/// The type of a texel, by the end of the name of the function that reads or writes it.
fn texel(kind: Image, suffix: &str) -> Option<Type> {
    let scalars = [("f", Scalar::F32), ("h", Scalar::F16), ("i", Scalar::I32), ("ui", Scalar::U32)];
    let scalar = scalars.iter().find(|row| row.0 == suffix)?.1;
    if kind.is_depth {
        (scalar == Scalar::F32).then_some(Type::Number(scalar, 1))
    } else {
        Some(Type::Number(scalar, 4))
    }
}

/// A texel as Vulkan has it.
fn wide(texel: Type) -> Type {
    Type::Number(if texel.scalar() == Scalar::F16 { Scalar::F32 } else { texel.scalar() }, 4)
}

fn coordinates(kind: Image, scalar: Scalar) -> Type {
    Type::Number(scalar, (kind.dimensions + u8::from(kind.is_array)).next_power_of_two())
}

impl Checker<'_> {
    pub(super) fn image_call(
        &mut self,
        name: &str,
        kind: Image,
        image: ExprId,
        rest: &[ExprId],
        at: Pos,
    ) -> Result<Option<ExprId>> {
        let [read, written] = ["read_image", "write_image"].map(|stem| texel(kind, name.strip_prefix(stem)?));
        let integers = coordinates(kind, Scalar::I32);
        let (operation, operands, texel) = match (read, written, rest) {
            (Some(texel), _, &[sampler, place]) if kind.access == ImageAccess::Read && !kind.is_buffer => {
                let is_float = self.tree.type_of(place).scalar().is_float();
                let place = self.implicit(place, if is_float { coordinates(kind, Scalar::F32) } else { integers })?;
                self.tree.needs.sampler_masks |= kind.needs_normalized_coordinates();
                (ImageOperation::Sample, vec![image, self.implicit(sampler, Type::Sampler)?, place], texel)
            }
            (Some(texel), _, &[place]) if kind.access != ImageAccess::Write => {
                (ImageOperation::Read, vec![image, self.implicit(place, integers)?], texel)
            }
            (_, Some(texel), &[place, color]) if kind.access != ImageAccess::Read => {
                let color = self.implicit(color, texel)?;
                let operands = [image, self.implicit(place, integers)?, self.coerce(color, wide(texel))?];
                return self.primitive(Primitive::Image(ImageOperation::Write), &operands, Type::Void, at).map(Some);
            }
            (.., []) => return self.image_query(name, kind, image, at),
            _ => return Ok(None),
        };
        self.tree.needs.channel_order |= kind.is_buffer && self.session.options.swaps_bgra_buffers;
        let call = self.primitive(Primitive::Image(operation), &operands, wide(texel), at)?;
        let value =
            if kind.is_depth { self.node(ExprKind::Swizzle(call, 0), texel, at) } else { self.coerce(call, texel) };
        value.map(Some)
    }

    /// "Built-in Image Query Functions".
    fn image_query(&mut self, name: &str, kind: Image, image: ExprId, at: Pos) -> Result<Option<ExprId>> {
        let mut query = |operation, ty| self.primitive(Primitive::Image(operation), &[image], ty, at);
        let (picks, ty) = match name {
            "get_image_channel_order" | "get_image_channel_data_type" => {
                let is_order = name.ends_with("order");
                let call = query(
                    if is_order { ImageOperation::ChannelOrder } else { ImageOperation::ChannelDataType },
                    Type::INT,
                )?;
                self.tree.needs.channel_order |= is_order;
                self.tree.needs.channel_data_type |= !is_order;
                return Ok(Some(call));
            }
            "get_image_width" => (0, Type::INT),
            "get_image_height" if kind.dimensions > 1 => (1, Type::INT),
            "get_image_depth" if kind.dimensions > 2 => (2, Type::INT),
            "get_image_array_size" if kind.is_array => (kind.dimensions.into(), Type::UINT),
            "get_image_dim" if kind.dimensions > 1 => {
                (0x3210, Type::Number(Scalar::I32, kind.dimensions.next_power_of_two()))
            }
            _ => return Ok(None),
        };
        let size = query(ImageOperation::Size, Type::Number(Scalar::I32, 4))?;
        let picked = self.node(ExprKind::Swizzle(size, picks), ty, at)?;
        self.coerce(picked, if ty == Type::UINT { Type::Number(self.tree.types.address, 1) } else { ty }).map(Some)
    }
}
