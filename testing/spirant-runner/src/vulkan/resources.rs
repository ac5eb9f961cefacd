//! The buffers, images and samplers of one run: creates, fills and binds them, and reads them back.

use std::collections::BTreeMap;

use ash::vk;
use spirant_spirv::Dim;
use spirant_spirv::reflect::{DescriptorKind as Kind, Element};

use super::image::Image;
use super::pipeline::{Pipeline, descriptor_type};
use super::sampler::sampler_info;
use super::{ARENA_BYTES, Device, Scope};
use crate::job::{Contents, Inputs, Outputs, Place, Result, unsupported};
use crate::plan::{Descriptor, Plan, Seeder, Shape, generator};

/// Suits every kind of descriptor on every device.
const ALIGNMENT: usize = 256;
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
            Element::Image { dim: Dim::Buffer, .. } => {
                update(write.texel_buffer_view(&[self.texel_buffer(place, descriptor)?]));
            }
            Element::Image { .. } => {
                let view = self.image(place, self.inputs.shape(place, descriptor)?)?;
                self.input_attachments.extend(descriptor.input_attachment_index.map(|first| (first + element, view)));
                let info = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
                update(write.image_info(&[info.sampler(self.sampler(place, descriptor)?).image_view(view)]));
            }
            Element::Sampler => {
                let sampler = self.sampler(place, descriptor)?;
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
        self.link(Seeder::buffer(self.plan, self.inputs, place, views)?)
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

    fn texel_buffer(&mut self, place: Place, descriptor: &Descriptor) -> Result<vk::BufferView> {
        let shape = self.inputs.shape(place, descriptor)?;
        let contents = self.inputs.texels(place, shape)?;
        let info = vk::BufferViewCreateInfo::default().buffer(self.device.arena.buffer).format(shape.format.vulkan);
        let info = info.range(contents.bytes.len() as u64);
        let info = info.offset(self.store(place, contents, shape.is_writable(), None)? as u64);
        self.scope.create(&info, ash::Device::create_buffer_view, ash::Device::destroy_buffer_view)
    }

    pub fn image(&mut self, place: Place, shape: Shape) -> Result<vk::ImageView> {
        let image = Image::new(self.device, &mut self.scope, shape)?;
        let contents = self.inputs.texels(place, shape)?;
        image.upload(self.device, self.used, &contents.bytes);
        self.store(place, contents, shape.is_writable(), Some(image))?;
        Ok(image.view)
    }

    fn sampler(&mut self, place: Place, descriptor: &Descriptor) -> Result<vk::Sampler> {
        let info = sampler_info(self.inputs.sampler(place, descriptor), descriptor.compares);
        self.scope.create(&info, ash::Device::create_sampler, ash::Device::destroy_sampler)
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
