//! Creates images, and copies their texels from and to the arena. Every image stays in the general layout.

use ash::vk;
use spirant_spirv::Dim;

use super::{Device, Scope};
use crate::job::{Result, unsupported};
use crate::plan::Shape;

impl Shape {
    fn types(self) -> (vk::ImageType, vk::ImageViewType) {
        use vk::{ImageType as I, ImageViewType as V};
        let (image, views) = match self.dim {
            Dim::Dim1D => (I::TYPE_1D, [V::TYPE_1D, V::TYPE_1D_ARRAY]),
            Dim::Dim3D => (I::TYPE_3D, [V::TYPE_3D; 2]),
            Dim::Cube => (I::TYPE_2D, [V::CUBE, V::CUBE_ARRAY]),
            _ => (I::TYPE_2D, [V::TYPE_2D, V::TYPE_2D_ARRAY]),
        };
        (image, views[usize::from(self.arrayed)])
    }

    fn aspect(self) -> vk::ImageAspectFlags {
        if self.format.is_depth() { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }

    fn whole(self) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange::default()
            .aspect_mask(self.aspect())
            .level_count(self.levels)
            .layer_count(self.layers())
    }

    fn level(self, level: u32) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers::default().aspect_mask(self.aspect()).mip_level(level).layer_count(self.layers())
    }

    fn copies(self, mut offset: usize) -> Vec<vk::BufferImageCopy> {
        let copy = |level| {
            let copy = vk::BufferImageCopy::default().buffer_offset(offset as u64);
            offset += self.texels_of(level) * self.format.size();
            copy.image_subresource(self.level(level)).image_extent(self.extent(level))
        };
        (0..self.levels).map(copy).collect()
    }
}

pub fn samples(multisampled: bool) -> vk::SampleCountFlags {
    if multisampled { vk::SampleCountFlags::TYPE_4 } else { vk::SampleCountFlags::TYPE_1 }
}

#[derive(Clone, Copy)]
pub struct Image {
    raw: vk::Image,
    pub view: vk::ImageView,
    shape: Shape,
}

const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

impl Image {
    pub fn new(device: &Device, scope: &mut Scope<'_>, shape: Shape) -> Result<Self> {
        let ((kind, view_type), format) = (shape.types(), shape.format.vulkan);
        let usage = shape.usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let flags = if shape.dim == Dim::Cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() };
        let (tiling, samples) = (vk::ImageTiling::OPTIMAL, samples(shape.multisampled));
        let limits = unsafe {
            device.instance.get_physical_device_image_format_properties(
                device.physical,
                format,
                kind,
                tiling,
                usage,
                flags,
            )
        };
        if !limits.is_ok_and(|limits| limits.sample_counts.contains(samples)) {
            return unsupported(format!("such an image in the format {format:?}"));
        }
        let info = vk::ImageCreateInfo::default().flags(flags).image_type(kind).format(format).usage(usage);
        let info = info.extent(shape.extent(0)).mip_levels(shape.levels).array_layers(shape.layers()).samples(samples);
        let raw = scope.create(&info, ash::Device::create_image, ash::Device::destroy_image)?;
        let needs = unsafe { device.raw.get_image_memory_requirements(raw) };
        let memory = scope.own(device.allocate(needs, vk::MemoryPropertyFlags::empty())?, ash::Device::free_memory);
        unsafe { device.raw.bind_image_memory(raw, memory, 0) }?;

        let info = vk::ImageViewCreateInfo::default().image(raw).view_type(view_type).format(format);
        let info = info.subresource_range(shape.whole());
        let view = scope.create(&info, ash::Device::create_image_view, ash::Device::destroy_image_view)?;
        let transition = vk::ImageMemoryBarrier::default().image(raw).new_layout(GENERAL);
        let transition = transition.dst_access_mask(vk::AccessFlags::MEMORY_WRITE).subresource_range(shape.whole());
        device.barrier(&[transition]);
        Ok(Self { raw, view, shape })
    }

    /// Copies `texels`, which lie at `offset` in the arena. A multisampled image can only be cleared to the first.
    pub fn upload(self, device: &Device, offset: usize, texels: &[u8]) {
        let (raw, commands) = (&device.raw, device.commands);
        if self.shape.multisampled {
            let mut uint32 = [0; 4];
            uint32.iter_mut().zip(texels.as_chunks().0).for_each(|(word, &bytes)| *word = u32::from_le_bytes(bytes));
            let color = vk::ClearColorValue { uint32 };
            unsafe { raw.cmd_clear_color_image(commands, self.raw, GENERAL, &color, &[self.shape.whole()]) };
        } else {
            let copies = self.shape.copies(offset);
            unsafe { raw.cmd_copy_buffer_to_image(commands, device.arena.buffer, self.raw, GENERAL, &copies) };
        }
    }

    /// Copies the texels to `offset` in the arena. A multisampled image is resolved first.
    pub fn download(self, device: &Device, scope: &mut Scope<'_>, offset: usize) -> Result<()> {
        let (raw, commands, shape) = (&device.raw, device.commands, self.shape);
        if shape.multisampled {
            let resolved = Self::new(device, scope, Shape { multisampled: false, ..shape })?;
            let region = vk::ImageResolve::default().src_subresource(shape.level(0)).dst_subresource(shape.level(0));
            let regions = [region.extent(shape.extent(0))];
            unsafe { raw.cmd_resolve_image(commands, self.raw, GENERAL, resolved.raw, GENERAL, &regions) };
            device.barrier(&[]);
            return resolved.download(device, scope, offset);
        }
        unsafe {
            raw.cmd_copy_image_to_buffer(commands, self.raw, GENERAL, device.arena.buffer, &shape.copies(offset))
        };
        Ok(())
    }
}
