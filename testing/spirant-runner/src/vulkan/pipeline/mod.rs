//! Builds the pipeline for a plan, and records its dispatch or draw.

mod graphics;

use std::ffi::CString;

use ash::vk;
use spirant_spirv::reflect::{DescriptorKind as Kind, Element};

use super::{Device, Resources, Scope};
use crate::job::{Failure, Result, unsupported};
use crate::plan::{Plan, Targets};

pub fn descriptor_type(kind: Kind) -> vk::DescriptorType {
    use vk::DescriptorType as T;
    match kind {
        Kind::Sampler => T::SAMPLER,
        Kind::CombinedImageSampler => T::COMBINED_IMAGE_SAMPLER,
        Kind::SampledImage => T::SAMPLED_IMAGE,
        Kind::StorageImage => T::STORAGE_IMAGE,
        Kind::UniformTexelBuffer => T::UNIFORM_TEXEL_BUFFER,
        Kind::StorageTexelBuffer => T::STORAGE_TEXEL_BUFFER,
        Kind::UniformBuffer => T::UNIFORM_BUFFER,
        Kind::InputAttachment => T::INPUT_ATTACHMENT,
        _ => T::STORAGE_BUFFER,
    }
}

pub struct Pipeline<'a> {
    device: &'a Device,
    scope: Scope<'a>,
    pub stage: vk::ShaderStageFlags,
    pub bind_point: vk::PipelineBindPoint,
    pub sets: Vec<vk::DescriptorSetLayout>,
    pub layout: vk::PipelineLayout,
    raw: vk::Pipeline,
    /// What a fragment shader has. The attachments are its colors, its depth and its input attachments, in that order.
    pass: Option<(vk::RenderPass, Targets)>,
}

impl<'a> Pipeline<'a> {
    pub fn new(device: &'a Device, plan: &Plan<'_>) -> Result<Self> {
        check_limits(plan, &device.properties.limits)?;
        let (stage, bind_point) = match plan.is_compute() {
            true => (vk::ShaderStageFlags::COMPUTE, vk::PipelineBindPoint::COMPUTE),
            false => (vk::ShaderStageFlags::FRAGMENT, vk::PipelineBindPoint::GRAPHICS),
        };
        let (scope, layout, raw) = (Scope::new(&device.raw), Default::default(), Default::default());
        let mut pipeline = Self { device, scope, stage, bind_point, sets: Vec::new(), layout, raw, pass: None };
        pipeline.create_layout(plan)?;

        let (entries, data) = specialization(plan);
        let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
        let name = CString::new(&*plan.entry.name).unwrap_or_default();
        let shader = pipeline.shader(stage, &plan.shader.words)?.name(&name).specialization_info(&specialization);
        let created = if plan.is_compute() {
            let info = vk::ComputePipelineCreateInfo::default().stage(shader).layout(pipeline.layout);
            unsafe { device.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) }
                .map_err(|(_, error)| Failure::from(error))?[0]
        } else {
            pipeline.create_graphics(plan, shader)?
        };
        pipeline.raw = pipeline.scope.own(created, ash::Device::destroy_pipeline);
        Ok(pipeline)
    }

    fn shader<'b>(
        &mut self,
        stage: vk::ShaderStageFlags,
        words: &[u32],
    ) -> Result<vk::PipelineShaderStageCreateInfo<'b>> {
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        let module = self.scope.create(&info, ash::Device::create_shader_module, ash::Device::destroy_shader_module)?;
        Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module))
    }

    fn create_layout(&mut self, plan: &Plan<'_>) -> Result<()> {
        use ash::Device as D;
        for set in 0..plan.descriptors.last().map_or(0, |last| last.set + 1) {
            let bindings = plan.descriptors.iter().filter(|descriptor| descriptor.set == set).map(|descriptor| {
                let binding =
                    vk::DescriptorSetLayoutBinding::default().binding(descriptor.binding).stage_flags(self.stage);
                binding.descriptor_type(descriptor_type(descriptor.kind)).descriptor_count(descriptor.count)
            });
            let bindings: Vec<_> = bindings.collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            self.sets.push(self.scope.create(
                &info,
                D::create_descriptor_set_layout,
                D::destroy_descriptor_set_layout,
            )?);
        }
        let size = self.device.properties.limits.max_push_constants_size;
        let ranges = [vk::PushConstantRange { stage_flags: self.stage, offset: 0, size }];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&self.sets).push_constant_ranges(&ranges);
        self.layout = self.scope.create(&info, D::create_pipeline_layout, D::destroy_pipeline_layout)?;
        Ok(())
    }

    pub fn record(&self, resources: &mut Resources<'_>) -> Result<()> {
        let (raw, commands) = (&self.device.raw, self.device.commands);
        unsafe { raw.cmd_bind_pipeline(commands, self.bind_point, self.raw) };
        if let Some((pass, targets)) = &self.pass {
            return self.draw(*pass, targets, resources);
        }
        let [x, y, z] = resources.inputs.groups;
        self.device.barrier(&[]);
        unsafe { raw.cmd_dispatch(commands, x, y, z) };
        Ok(())
    }
}

fn check_limits(plan: &Plan<'_>, limits: &vk::PhysicalDeviceLimits) -> Result<()> {
    if plan.descriptors.iter().any(|descriptor| descriptor.set >= limits.max_bound_descriptor_sets) {
        return unsupported("more descriptor sets");
    }
    let sides = plan.entry.workgroup_size.iter().flatten().map(|&side| plan.length(side).unwrap_or(1));
    if !(1..=limits.max_compute_work_group_invocations.into()).contains(&sides.fold(1, u64::saturating_mul)) {
        return unsupported("another work-group size");
    }
    Ok(())
}

/// The entries and the data for the constants that the caller has set.
fn specialization(plan: &Plan<'_>) -> (Vec<vk::SpecializationMapEntry>, Vec<u8>) {
    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for (&constant_id, value) in &plan.shader.spec_constants {
        let constant = plan.reflection.spec_constants.iter().find(|constant| constant.id == constant_id);
        if let Some(Element::Numeric { bits, .. }) = constant.map(|constant| constant.ty.element) {
            entries.push(vk::SpecializationMapEntry {
                constant_id,
                offset: data.len() as u32,
                size: bits as usize / 8,
            });
            data.extend(value.to_le_bytes());
        }
    }
    (entries, data)
}
