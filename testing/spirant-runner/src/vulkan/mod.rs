//! Everything that calls the driver, and the library's only `unsafe` code.
//!
//! Each call relies on the same three facts: its handles come from the one [`Device`], a [`Scope`] destroys them only
//! after the queue is idle, and one thread does it all. What a shader does to memory is beyond any such promise,
//! which is why this code runs in a child process.

mod features;
mod image;
mod pipeline;
mod resources;
mod sampler;
mod scope;

use std::time::Instant;

use ash::vk;

use self::features::Features;
use self::pipeline::Pipeline;
use self::resources::Resources;
use self::scope::Scope;
use crate::job::{Contents, Failure, Inputs, Outputs, Place, Result, Shader};
use crate::plan::Plan;

const ARENA_BYTES: usize = 32 << 20;

impl From<vk::Result> for Failure {
    fn from(error: vk::Result) -> Self {
        Self::Driver(format!("{error:?}"))
    }
}

/// An open device. It lasts as long as the process.
pub struct Device {
    /// Keeps the loader in memory.
    _entry: ash::Entry,
    instance: ash::Instance,
    physical: vk::PhysicalDevice,
    properties: vk::PhysicalDeviceProperties,
    features: Features,
    raw: ash::Device,
    queue: vk::Queue,
    commands: vk::CommandBuffer,
    arena: Arena,
}

/// The one buffer that every run takes its ranges from, so that addresses are the same from run to run.
struct Arena {
    buffer: vk::Buffer,
    start: u64,
    mapping: *mut u8,
}

impl Device {
    /// Opens the loader's best device: a GPU if there is one.
    pub fn open() -> Result<Self> {
        let entry = unsafe { ash::Entry::load() }.map_err(|error| Failure::Driver(error.to_string()))?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance =
            unsafe { entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None) }?;
        let (physical, properties, family) = choose(&instance)?;
        let (raw, features) = features::create_device(&instance, physical, family)?;
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
            .queue_family_index(family);
        let pool = unsafe { raw.create_command_pool(&pool, None) }?;
        let commands = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let commands = unsafe { raw.allocate_command_buffers(&commands) }?[0];
        let queue = unsafe { raw.get_device_queue(family, 0) };
        let arena = Arena { buffer: vk::Buffer::null(), start: 0, mapping: std::ptr::null_mut() };
        let mut device = Self { _entry: entry, instance, physical, properties, features, raw, queue, commands, arena };
        device.arena = device.create_arena()?;
        Ok(device)
    }

    pub fn name(&self) -> String {
        self.properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn run(&self, shader: &Shader, inputs: &[Inputs]) -> Result<Vec<Outputs>> {
        self.features.check(&shader.words)?;
        let plan = Plan::new(shader)?;
        let pipeline = Pipeline::new(self, &plan)?;
        inputs.iter().map(|inputs| self.run_once(&plan, &pipeline, inputs)).collect()
    }

    fn run_once(&self, plan: &Plan<'_>, pipeline: &Pipeline<'_>, inputs: &Inputs) -> Result<Outputs> {
        unsafe { self.raw.reset_command_buffer(self.commands, vk::CommandBufferResetFlags::empty()) }?;
        unsafe { self.raw.begin_command_buffer(self.commands, &vk::CommandBufferBeginInfo::default()) }?;
        let mut resources = Resources::new(self, plan, inputs);
        resources.bind(pipeline)?;
        pipeline.record(&mut resources)?;
        self.barrier(&[]);
        resources.download()?;
        self.barrier(&[]);
        unsafe { self.raw.end_command_buffer(self.commands) }?;
        let start = Instant::now();
        unsafe {
            let submission = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&self.commands));
            self.raw.queue_submit(self.queue, &[submission], vk::Fence::null())?;
            self.raw.queue_wait_idle(self.queue)?;
        }
        if inputs.is_timed {
            let bytes = (start.elapsed().as_nanos() as u64).to_le_bytes().into();
            return Ok([(Place::Clock, Contents { bytes, ..Contents::default() })].into());
        }
        Ok(resources.into_outputs())
    }

    /// Orders all that was recorded before all that follows, the host's reads included.
    fn barrier(&self, images: &[vk::ImageMemoryBarrier<'_>]) {
        let (all, host) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::PipelineStageFlags::HOST);
        let memory = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let flags = vk::DependencyFlags::empty();
        unsafe { self.raw.cmd_pipeline_barrier(self.commands, all, all | host, flags, &[memory], &[], images) };
    }

    fn allocate(&self, needs: vk::MemoryRequirements, flags: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        let memory = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        let suits = |index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && memory.memory_types[*index as usize].property_flags.contains(flags)
        };
        let index = (0..memory.memory_type_count).find(suits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let mut addressable = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        Ok(unsafe { self.raw.allocate_memory(&info.push_next(&mut addressable), None) }?)
    }

    fn create_arena(&self) -> Result<Arena> {
        use vk::BufferUsageFlags as U;
        let usage = U::TRANSFER_SRC | U::TRANSFER_DST | U::UNIFORM_BUFFER | U::STORAGE_BUFFER;
        let usage = usage | U::UNIFORM_TEXEL_BUFFER | U::STORAGE_TEXEL_BUFFER | U::SHADER_DEVICE_ADDRESS;
        let flags = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let info = vk::BufferCreateInfo::default().size(ARENA_BYTES as u64).usage(usage);
            let buffer = self.raw.create_buffer(&info, None)?;
            let memory = self.allocate(self.raw.get_buffer_memory_requirements(buffer), flags)?;
            self.raw.bind_buffer_memory(buffer, memory, 0)?;
            let mapping = self.raw.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast();
            let start = self.raw.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer));
            Ok(Arena { buffer, start, mapping })
        }
    }
}

impl Arena {
    /// A device address, as it is kept in memory.
    fn address(&self, offset: usize) -> [u8; 8] {
        (self.start + offset as u64).to_le_bytes()
    }

    fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(offset + bytes.len() <= ARENA_BYTES);
        // SAFETY: the range is within the mapping, which the device does not use between runs.
        unsafe { self.mapping.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }

    fn read(&self, offset: usize, bytes: &mut [u8]) {
        assert!(offset + bytes.len() <= ARENA_BYTES);
        // SAFETY: as in `write`.
        unsafe { self.mapping.add(offset).copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) };
    }
}

/// A device, and its queue family that can both draw and dispatch.
fn choose(instance: &ash::Instance) -> Result<(vk::PhysicalDevice, vk::PhysicalDeviceProperties, u32)> {
    let describe = |physical| {
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|family| family.queue_flags.contains(wanted))?;
        (properties.api_version >= vk::API_VERSION_1_3).then_some((physical, properties, family as u32))
    };
    let devices = unsafe { instance.enumerate_physical_devices() }?.into_iter().filter_map(describe);
    let best = devices.min_by_key(|(_, properties, _)| match properties.device_type {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::CPU => 2,
        _ => 1,
    });
    best.ok_or_else(|| Failure::Driver("no device has Vulkan 1.3".into()))
}
