//! The types of textures.

use spirant_ir::{Id, Image, ImageUsage};
use spirant_numeric::Scalar;
use spirant_spirv::{Dim, Op};

use super::Printer;
use super::types::Shape;
use crate::msl::options::Since;
use crate::{Refusal, Result};

/// An image as Metal has it.
#[derive(Clone, Copy)]
pub(super) struct Texture {
    pub image: Image,
    /// That of the texture, which is never a rectangle or an attachment, and may be 2D for a 1D image or a buffer.
    pub dim: Dim,
    pub is_arrayed: bool,
    pub is_depth: bool,
    pub texel: Scalar,
}

impl Texture {
    /// Whether a coordinate gains a second component.
    pub fn is_widened(self) -> bool {
        self.image.dim == Dim::Dim1D && self.dim == Dim::Dim2D
    }

    pub fn has_levels(self) -> bool {
        self.dim != Dim::Dim1D && self.image.has_levels() && !self.image.is_multisampled
    }
}

impl Printer<'_> {
    /// `handle` is an image, or a variable or a parameter that holds images of the type `ty`.
    pub fn texture(&self, handle: Id, ty: Id) -> Result<Texture> {
        let lacked = |what: &str| Refusal::new(handle, what);
        let image = self.module.image(ty).ok_or_else(|| lacked("such handles"))?;
        let texel = match Shape::of(self.module, image.texel).map(|shape| shape.scalar) {
            Some(texel) if matches!(texel.bits(), 16 | 32) => texel,
            _ => return Err(lacked("textures with such texels")),
        };
        let compares = self.plan.image_uses.of(self.module, handle).compares;
        let dim = match image.dim {
            // No 1D texture has depths.
            Dim::Dim1D if !self.options.textures_1d_as_2d && !compares => Dim::Dim1D,
            Dim::Buffer if self.options.has_texture_buffers() => Dim::Buffer,
            Dim::Dim1D | Dim::Dim2D | Dim::Rect | Dim::SubpassData | Dim::Buffer => Dim::Dim2D,
            Dim::Dim3D | Dim::Cube => image.dim,
            dim => return Err(lacked(&format!("images of the kind {dim:?}"))),
        };
        let has_depths =
            matches!(dim, Dim::Dim2D | Dim::Cube) && texel == Scalar::F32 && image.usage != ImageUsage::Storage;
        if compares && !has_depths {
            return Err(lacked("depth textures that are not 2D or cubes of `float`"));
        }
        let is_arrayed = image.is_arrayed || image.dim == Dim::SubpassData && self.options.layered_attachments;
        Ok(Texture {
            image,
            dim,
            is_arrayed,
            is_depth: has_depths && (compares || image.is_depth == Some(true)),
            texel,
        })
    }

    pub fn texture_of(&self, image: Id) -> Result<Texture> {
        self.texture(image, self.module[image].ty)
    }

    pub fn handle_type(&self, handle: Id, ty: Id) -> Result<String> {
        if self.module[ty].op == Op::TypeSampler {
            return Ok("sampler".into());
        }
        let Texture { image, dim, is_arrayed, is_depth, texel } = self.texture(handle, ty)?;
        let uses = self.plan.image_uses.of(self.module, handle);
        match (image.is_multisampled, is_arrayed) {
            (true, _) if uses.writes => return Err(Refusal::new(handle, "writes to multisampled textures")),
            (true, true) => self.options.require(Since(21, 23), handle, "arrays of multisampled layers")?,
            (_, true) if dim == Dim::Dim3D => return Err(Refusal::new(handle, "3D textures with layers")),
            _ => {}
        }
        let kind = if is_depth { "depth" } else { "texture" };
        let dim = [(Dim::Dim1D, "1d"), (Dim::Dim2D, "2d"), (Dim::Dim3D, "3d"), (Dim::Cube, "cube")]
            .iter()
            .find(|row| row.0 == dim);
        let samples = if image.is_multisampled { "_ms" } else { "" };
        let layers = if is_arrayed { "_array" } else { "" };
        let access = match (uses.reads, uses.writes) {
            (true, true) => ", access::read_write",
            (false, true) => ", access::write",
            _ => "",
        };
        let texel = Shape { scalar: texel, count: 1 };
        Ok(format!("{kind}{}{samples}{layers}<{texel}{access}>", dim.map_or("_buffer", |row| row.1)))
    }
}
