//! The shape and the texels of each image, and the state of each sampler.

use ash::vk;
use spirant_spirv::reflect::{DescriptorKind, Element, ScalarKind};
use spirant_spirv::{Dim, ImageFormat};

use super::{Descriptor, Format, Targets, generator};
use crate::job::{Contents, Inputs, Place, Result, Sampler, unsupported};

const MAX_LEVELS: u32 = 3;
/// The depth of a 3D image, and the length of an arrayed one, unless the caller gives it.
const LAYERS: u32 = 4;

#[derive(Clone, Copy)]
pub struct Shape {
    pub format: Format,
    pub usage: vk::ImageUsageFlags,
    pub dim: Dim,
    pub arrayed: bool,
    pub multisampled: bool,
    /// The last is the depth of a 3D image, and the length of an arrayed one.
    pub size: [u32; 3],
    pub levels: u32,
}

impl Shape {
    pub fn attachment(format: Format, usage: vk::ImageUsageFlags, [width, height]: [u32; 2]) -> Self {
        Self {
            format,
            usage,
            dim: Dim::Dim2D,
            arrayed: false,
            multisampled: false,
            size: [width, height, 1],
            levels: 1,
        }
    }

    pub fn is_writable(self) -> bool {
        !matches!(self.usage, vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::INPUT_ATTACHMENT)
    }

    /// How many texels a copy takes: those of all levels and layers, and one for all the samples of a pixel.
    pub fn texels(self) -> usize {
        (0..self.levels).map(|level| self.texels_of(level)).sum()
    }

    pub fn texels_of(self, level: u32) -> usize {
        let extent = self.extent(level);
        (extent.width * extent.height * extent.depth * self.layers()) as usize
    }

    pub fn extent(self, level: u32) -> vk::Extent3D {
        let [width, height, _] = self.size;
        let sides = match self.dim {
            Dim::Dim1D | Dim::Buffer => [width, 1, 1],
            Dim::Dim3D => self.size,
            Dim::Cube => [width, width, 1],
            _ => [width, height, 1],
        };
        let [width, height, depth] = sides.map(|side| (side >> level).max(1));
        vk::Extent3D { width, height, depth }
    }

    pub fn layers(self) -> u32 {
        (if self.arrayed { self.size[2] } else { 1 }) * (if self.dim == Dim::Cube { 6 } else { 1 })
    }
}

impl Inputs {
    /// The image, or the texel buffer, at one element of a descriptor.
    pub(crate) fn shape(&self, place: Place, descriptor: &Descriptor) -> Result<Shape> {
        use vk::ImageUsageFlags as Usage;
        let Element::Image { scalar, bits, dim, arrayed, multisampled, format, storage, .. } = descriptor.views[0]
        else {
            return unsupported("an image");
        };
        let usage = match descriptor.kind {
            DescriptorKind::InputAttachment => Usage::INPUT_ATTACHMENT,
            _ if storage => Usage::STORAGE,
            _ => Usage::SAMPLED,
        };
        let layout = self.images.get(&place);
        let format = match layout {
            Some(layout) => Format::new(ImageFormat(layout.format), scalar, bits)?,
            None if descriptor.compares => Format::DEPTH,
            None => Format::new(format, scalar, bits)?,
        };
        let given = self.contents.get(&place);
        let [width, height] = self.image_size;
        let size = match dim {
            Dim::Buffer => [given.map_or(width * height, |bytes| (bytes.len() / format.size()) as u32), 1, 1],
            _ => layout.map_or([width, height, LAYERS], |layout| layout.size),
        };
        let has_levels = usage == Usage::SAMPLED && !multisampled && dim != Dim::Buffer && given.is_none();
        let levels = if has_levels { MAX_LEVELS.min(size[0].max(1).ilog2() + 1) } else { 1 };
        Ok(Shape { format, usage, dim, arrayed, multisampled, size, levels })
    }

    /// The colors, and then the depth.
    pub(crate) fn attachments(&self, targets: &Targets) -> Vec<(Place, Shape)> {
        use vk::ImageUsageFlags as Usage;
        let shape = |format, usage| Shape::attachment(format, usage, self.image_size);
        let colors = targets.colors.iter();
        let colors =
            colors.map(|(&location, &(format, _))| (Place::Color(location), shape(format, Usage::COLOR_ATTACHMENT)));
        let depth = (Place::Depth, shape(Format::DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT));
        colors.chain(targets.has_depth.then_some(depth)).collect()
    }

    pub(crate) fn texels(&self, place: Place, shape: Shape) -> Result<Contents> {
        let mut contents = shape.format.texels(&mut generator(self.seed, place), shape.texels())?;
        match self.contents.get(&place) {
            Some(bytes) if bytes.len() == contents.bytes.len() => contents.bytes.clone_from(bytes),
            Some(_) => return unsupported(format!("{} bytes for {place:?}", contents.bytes.len())),
            None => {}
        }
        Ok(contents)
    }

    pub(crate) fn sampler(&self, place: Place, descriptor: &Descriptor) -> Sampler {
        let has_floats = matches!(descriptor.views[0], Element::Image { scalar: ScalarKind::Float, .. });
        let is_linear = has_floats && !self.contents.contains_key(&place);
        self.samplers.get(&place).copied().unwrap_or(Sampler { is_linear, ..Sampler::default() })
    }
}
