//! The buffers, images and samplers of one run: creates, fills and binds them, and reads them back.

use std::collections::BTreeMap;

use ash::vk;
use spirant_spirv::reflect::{DescriptorKind as Kind, Element, ScalarKind};
use spirant_spirv::{Dim, ImageFormat};

use super::image::{Image, Shape};
use super::pipeline::{Pipeline, descriptor_type};
use super::sampler::sampler_info;
use super::{ARENA_BYTES, Device, Scope};
use crate::job::{Contents, Inputs, Outputs, Place, Result, Sampler, unsupported};
use crate::plan::{Descriptor, Format, Plan, Seeder, generator};

/// Suits every kind of descriptor on every device.
const ALIGNMENT: usize = 256;
const MAX_LEVELS: u32 = 3;
/// The depth of a 3D image, and the length of an arrayed one, unless the caller gives it.
const LAYERS: u32 = 4;
/// How many structures lie where a buffer reference points, since shaders index from it.
const POINTEES: usize = 8;

pub struct Resources<'a> {
    device: &'a Device,
    plan: &'a Plan<'a>,
    pub inputs: &'a Inputs,
    pub scope: Scope<'a>,
    /// How much of the arena is taken.
    used: usize,
    /// The offset in the arena for the references to each structure.
    pointees: BTreeMap<usize, usize>,
    writable: Vec<Writable>,
    /// By the index that the shader gives them.
    pub input_attachments: BTreeMap<u32, vk::ImageView>,
}

struct Writable {
    place: Place,
    offset: usize,
    contents: Contents,
    image: Option<Image>,
}

impl<'a> Resources<'a> {
    pub fn new(device: &'a Device, plan: &'a Plan<'a>, inputs: &'a Inputs) -> Self {
        Self {
            device,
            plan,
            inputs,
            scope: Scope::new(&device.raw),
            used: 0,
            pointees: BTreeMap::new(),
            writable: Vec::new(),
            input_attachments: BTreeMap::new(),
        }
    }

    /// Creates and binds the descriptors and the push constants.
    pub fn bind(&mut self, pipeline: &Pipeline<'_>) -> Result<()> {
        let (raw, commands) = (&self.device.raw, self.device.commands);
        if !self.plan.descriptors.is_empty() {
            let size = |descriptor: &Descriptor| vk::DescriptorPoolSize {
                ty: descriptor_type(descriptor.kind),
                descriptor_count: descriptor.count,
            };
            let sizes: Vec<_> = self.plan.descriptors.iter().map(size).collect();
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(pipeline.sets.len() as u32).pool_sizes(&sizes);
            let pool =
                self.scope.create(&info, ash::Device::create_descriptor_pool, ash::Device::destroy_descriptor_pool)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&pipeline.sets);
            let sets = unsafe { raw.allocate_descriptor_sets(&info) }?;
            for descriptor in &self.plan.descriptors {
                (0..descriptor.count)
                    .try_for_each(|element| self.describe(sets[descriptor.set as usize], descriptor, element))?;
            }
            unsafe { raw.cmd_bind_descriptor_sets(commands, pipeline.bind_point, pipeline.layout, 0, &sets, &[]) };
        }
        if let Some(block) = &self.plan.push_constants {
            let mut bytes = self.block_contents(Place::PushConstants, &[block.element])?.bytes;
            let limit = self.device.properties.limits.max_push_constants_size as usize;
            if bytes.len() > limit {
                return unsupported("more push constants");
            }
            bytes.resize(limit, 0);
            unsafe { raw.cmd_push_constants(commands, pipeline.layout, pipeline.stage, 0, &bytes) };
        }
        Ok(())
    }

    fn describe(&mut self, set: vk::DescriptorSet, descriptor: &Descriptor, element: u32) -> Result<()> {
        let place = Place::Binding { set: descriptor.set, binding: descriptor.binding, element };
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(descriptor.binding);
        let write = write.dst_array_element(element).descriptor_type(descriptor_type(descriptor.kind));
        let raw = &self.device.raw;
        let update = |write: vk::WriteDescriptorSet<'_>| unsafe { raw.update_descriptor_sets(&[write], &[]) };
        match descriptor.views[0] {
            Element::Image { dim: Dim::Buffer, format, scalar, bits, storage, .. } => {
                let format = self.format(place, format, scalar, bits)?;
                update(write.texel_buffer_view(&[self.texel_buffer(place, format, storage)?]));
            }
            Element::Image { scalar, .. } => {
                let info = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
                let is_linear = scalar == ScalarKind::Float && !self.inputs.contents.contains_key(&place);
                let info = info.sampler(self.sampler(place, descriptor.compares, is_linear)?);
                update(write.image_info(&[info.image_view(self.bound_image(place, descriptor, element)?)]));
            }
            Element::Sampler => {
                let sampler = self.sampler(place, descriptor.compares, false)?;
                update(write.image_info(&[vk::DescriptorImageInfo::default().sampler(sampler)]));
            }
            _ => update(write.buffer_info(&[self.buffer(place, descriptor)?])),
        }
        Ok(())
    }

    fn buffer(&mut self, place: Place, descriptor: &Descriptor) -> Result<vk::DescriptorBufferInfo> {
        let (contents, is_storage) =
            (self.block_contents(place, &descriptor.views)?, descriptor.kind == Kind::StorageBuffer);
        let range = contents.bytes.len().max(1) as u64;
        if !is_storage && range > self.device.properties.limits.max_uniform_buffer_range.into() {
            return unsupported("a larger buffer");
        }
        let offset = self.store(place, contents, is_storage, None)? as u64;
        Ok(vk::DescriptorBufferInfo { buffer: self.device.arena.buffer, offset, range })
    }

    /// The given bytes, or else seeded ones whose buffer references point to further seeded memory.
    fn block_contents(&mut self, place: Place, views: &[Element]) -> Result<Contents> {
        if let Some(bytes) = self.inputs.contents.get(&place) {
            return self.given_contents(place, bytes);
        }
        let mut seeder = Seeder::new(self.plan, generator(self.inputs.seed, place));
        views.iter().try_for_each(|&view| seeder.block(view, 0))?;
        self.link(seeder)
    }

    /// The bytes with the addresses that the caller has asked for.
    fn given_contents(&mut self, place: Place, bytes: &[u8]) -> Result<Contents> {
        let mut contents = Contents { bytes: bytes.to_vec(), ..Contents::default() };
        for reference in self.inputs.references.iter().filter(|reference| reference.holder == place) {
            let Some(bytes) = self.inputs.contents.get(&reference.target).cloned() else {
                return unsupported(format!("contents for {:?}", reference.target));
            };
            let offset = self.store(reference.target, Contents { bytes, ..Contents::default() }, true, None)?;
            contents.write(reference.offset, &self.device.arena.address(offset))?;
        }
        Ok(contents)
    }

    fn link(&mut self, Seeder { mut contents, references, .. }: Seeder<'_>) -> Result<Contents> {
        contents.bytes.resize(contents.bytes.len().next_multiple_of(16), 0);
        for (offset, target) in references {
            let Some(target) = target else { return unsupported("an untyped buffer reference") };
            contents.write(offset, &self.device.arena.address(self.pointee(target)?))?;
        }
        Ok(contents)
    }

    /// All references to one structure point to the same memory, so a recursive type makes a cycle.
    fn pointee(&mut self, index: usize) -> Result<usize> {
        if let Some(&offset) = self.pointees.get(&index) {
            return Ok(offset);
        }
        let place = Place::Pointee(index as u32);
        let mut seeder = Seeder::new(self.plan, generator(self.inputs.seed, place));
        for _ in 0..POINTEES {
            seeder.block(Element::Struct { index }, seeder.contents.bytes.len().next_multiple_of(16))?;
        }
        let offset = self.reserve(seeder.contents.bytes.len())?;
        self.pointees.insert(index, offset);
        let contents = self.link(seeder)?;
        self.device.arena.write(offset, &contents.bytes);
        self.writable.push(Writable { place, offset, contents, image: None });
        Ok(offset)
    }

    fn format(&self, place: Place, declared: ImageFormat, scalar: ScalarKind, bits: u32) -> Result<Format> {
        Format::new(self.inputs.images.get(&place).map_or(declared, |given| ImageFormat(given.format)), scalar, bits)
    }

    fn texel_buffer(&mut self, place: Place, format: Format, is_storage: bool) -> Result<vk::BufferView> {
        let [width, height] = self.inputs.image_size;
        let given = self.inputs.contents.get(&place).map(|bytes| bytes.len() / format.size());
        let contents = self.texels(place, format, given.unwrap_or((width * height) as usize))?;
        let info = vk::BufferViewCreateInfo::default().buffer(self.device.arena.buffer).format(format.vulkan);
        let info =
            info.range(contents.bytes.len() as u64).offset(self.store(place, contents, is_storage, None)? as u64);
        self.scope.create(&info, ash::Device::create_buffer_view, ash::Device::destroy_buffer_view)
    }

    fn texels(&self, place: Place, format: Format, count: usize) -> Result<Contents> {
        let mut contents = format.texels(&mut generator(self.inputs.seed, place), count)?;
        match self.inputs.contents.get(&place) {
            Some(bytes) if bytes.len() == contents.bytes.len() => contents.bytes.clone_from(bytes),
            Some(_) => return unsupported(format!("{} bytes for {place:?}", contents.bytes.len())),
            None => {}
        }
        Ok(contents)
    }

    fn bound_image(&mut self, place: Place, descriptor: &Descriptor, element: u32) -> Result<vk::ImageView> {
        use vk::ImageUsageFlags as Usage;
        let Element::Image { scalar, bits, dim, arrayed, multisampled, format, .. } = descriptor.views[0] else {
            return unsupported("an image");
        };
        let usage = match descriptor.kind {
            Kind::StorageImage => Usage::STORAGE,
            Kind::InputAttachment => Usage::INPUT_ATTACHMENT,
            _ => Usage::SAMPLED,
        };
        let is_depth = descriptor.compares && !self.inputs.images.contains_key(&place);
        let format = if is_depth { Format::DEPTH } else { self.format(place, format, scalar, bits)? };
        let [width, height] = self.inputs.image_size;
        let size = self.inputs.images.get(&place).map_or([width, height, LAYERS], |given| given.size);
        let has_levels = usage == Usage::SAMPLED && !multisampled && !self.inputs.contents.contains_key(&place);
        let levels = if has_levels { MAX_LEVELS.min(size[0].max(1).ilog2() + 1) } else { 1 };
        let view = self.image(place, Shape { format, usage, dim, arrayed, multisampled, size, levels })?;
        self.input_attachments.extend(descriptor.input_attachment_index.map(|first| (first + element, view)));
        Ok(view)
    }

    pub fn image(&mut self, place: Place, shape: Shape) -> Result<vk::ImageView> {
        use vk::ImageUsageFlags as Usage;
        let image = Image::new(self.device, &mut self.scope, shape)?;
        let contents = self.texels(place, shape.format, shape.texels())?;
        image.upload(self.device, self.used, &contents.bytes);
        self.store(place, contents, !matches!(shape.usage, Usage::SAMPLED | Usage::INPUT_ATTACHMENT), Some(image))?;
        Ok(image.view)
    }

    fn sampler(&mut self, place: Place, compares: bool, is_linear: bool) -> Result<vk::Sampler> {
        let sampler = self.inputs.samplers.get(&place).copied().unwrap_or(Sampler { is_linear, ..Sampler::default() });
        self.scope.create(&sampler_info(sampler, compares), ash::Device::create_sampler, ash::Device::destroy_sampler)
    }

    /// Takes a zeroed range of the arena. A gap follows it, so a short overrun reads the same on every run.
    fn reserve(&mut self, size: usize) -> Result<usize> {
        let (offset, size) = (self.used, size.next_multiple_of(ALIGNMENT) + ALIGNMENT);
        self.used += size;
        if self.used > ARENA_BYTES {
            return unsupported("more memory");
        }
        self.device.arena.write(offset, &vec![0; size]);
        Ok(offset)
    }

    /// Puts contents at the end of the arena, and returns their offset.
    fn store(&mut self, place: Place, contents: Contents, is_writable: bool, image: Option<Image>) -> Result<usize> {
        let offset = self.reserve(contents.bytes.len())?;
        self.device.arena.write(offset, &contents.bytes);
        self.writable.extend(is_writable.then_some(Writable { place, offset, contents, image }));
        Ok(offset)
    }

    /// Records the copies that bring images back to the arena.
    pub fn download(&mut self) -> Result<()> {
        let mut images = self.writable.iter().filter_map(|writable| Some((writable.image?, writable.offset)));
        images.try_for_each(|(image, offset)| image.download(self.device, &mut self.scope, offset))
    }

    pub fn into_outputs(self) -> Outputs {
        let read = |Writable { place, offset, mut contents, .. }| {
            let before = contents.bytes.clone();
            self.device.arena.read(offset, &mut contents.bytes);
            contents.is_changed = contents.bytes != before;
            (place, contents)
        };
        self.writable.into_iter().map(read).collect()
    }
}
