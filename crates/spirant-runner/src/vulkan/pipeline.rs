//! Builds the pipeline for a plan, and records its dispatch or draw.

use std::collections::BTreeMap;
use std::ffi::CString;

use ash::vk;
use spirant_spirv::reflect::{DescriptorKind as Kind, Element};

use super::image::{Shape, samples};
use super::{Device, Resources, Scope};
use crate::job::{Failure, Place, Result, unsupported};
use crate::plan::{Format, Plan, TRIANGLES, Targets, vertex_module};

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

    fn create_graphics(
        &mut self,
        plan: &Plan<'_>,
        fragment: vk::PipelineShaderStageCreateInfo<'_>,
    ) -> Result<vk::Pipeline> {
        let targets = plan.targets()?;
        let pass = self.create_pass(plan, &targets)?;
        let stages = [self.shader(vk::ShaderStageFlags::VERTEX, &vertex_module(plan)?)?.name(c"main"), fragment];
        let vertices = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let rasterization =
            vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0).depth_clamp_enable(true);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples(false));
        let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_compare_op(vk::CompareOp::ALWAYS);
        let depth = depth.depth_test_enable(true).depth_write_enable(true);
        let blends = blends(&targets);
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertices)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .dynamic_state(&dynamic)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(self.layout)
            .render_pass(pass);
        self.pass = Some((pass, targets));
        let created = unsafe { self.device.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(created.map_err(|(_, error)| error)?[0])
    }

    fn create_pass(&mut self, plan: &Plan<'_>, targets: &Targets) -> Result<vk::RenderPass> {
        if targets.colors.keys().any(|&location| location >= self.device.properties.limits.max_color_attachments) {
            return unsupported("more color attachments");
        }
        let layout = vk::ImageLayout::GENERAL;
        let mut attachments = Vec::new();
        let mut attach = |references: &mut Vec<vk::AttachmentReference>, index: u32, format: Format, multisampled| {
            references.resize(index as usize, vk::AttachmentReference { attachment: vk::ATTACHMENT_UNUSED, layout });
            references.push(vk::AttachmentReference { attachment: attachments.len() as u32, layout });
            let attachment = vk::AttachmentDescription::default().format(format.vulkan).samples(samples(multisampled));
            attachments.push(attachment.initial_layout(layout).final_layout(layout));
        };
        let (mut colors, mut depth, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for (&location, &(format, _)) in &targets.colors {
            attach(&mut colors, location, format, false);
        }
        if targets.has_depth {
            attach(&mut depth, 0, Format::DEPTH, false);
        }
        for (index, (format, multisampled)) in input_attachments(plan)? {
            attach(&mut inputs, index, format, multisampled);
        }
        let subpass = vk::SubpassDescription::default().color_attachments(&colors).input_attachments(&inputs);
        let subpasses = [depth.first().map_or(subpass, |depth| subpass.depth_stencil_attachment(depth))];
        let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        self.scope.create(&info, ash::Device::create_render_pass, ash::Device::destroy_render_pass)
    }

    pub fn record(&self, resources: &mut Resources<'_>) -> Result<()> {
        let (raw, commands) = (&self.device.raw, self.device.commands);
        unsafe { raw.cmd_bind_pipeline(commands, self.bind_point, self.raw) };
        let Some((pass, targets)) = &self.pass else {
            let [x, y, z] = resources.inputs.groups;
            self.device.barrier(&[]);
            unsafe { raw.cmd_dispatch(commands, x, y, z) };
            return Ok(());
        };
        let framebuffer = create_framebuffer(*pass, targets, resources)?;
        let [width, height] = resources.inputs.image_size;
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        let begin = vk::RenderPassBeginInfo::default().render_pass(*pass).framebuffer(framebuffer).render_area(area);
        let triangle = (resources.inputs.seed % u64::from(TRIANGLES)) as u32;
        self.device.barrier(&[]);
        unsafe {
            raw.cmd_set_viewport(commands, 0, &[viewport]);
            raw.cmd_set_scissor(commands, 0, &[area]);
            raw.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            raw.cmd_draw(commands, 3, 1, 3 * triangle, 0);
            raw.cmd_end_render_pass(commands);
        }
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

/// The format of each input attachment, and whether it is multisampled.
fn input_attachments(plan: &Plan<'_>) -> Result<BTreeMap<u32, (Format, bool)>> {
    let mut attachments = BTreeMap::new();
    for descriptor in &plan.descriptors {
        let (Some(first), Element::Image { format, scalar, bits, multisampled, .. }) =
            (descriptor.input_attachment_index, descriptor.views[0])
        else {
            continue;
        };
        for index in first..first + descriptor.count {
            if attachments.insert(index, (Format::new(format, scalar, bits)?, multisampled)).is_some() {
                return unsupported("different input attachments at one index");
            }
        }
    }
    Ok(attachments)
}

/// Components without an output are masked. A second source shows as a factor of what the image held.
fn blends(targets: &Targets) -> Vec<vk::PipelineColorBlendAttachmentState> {
    use vk::BlendFactor as Factor;
    let mut blend = vk::PipelineColorBlendAttachmentState::default();
    if targets.has_second_source {
        blend = blend.blend_enable(true).src_color_blend_factor(Factor::ONE).src_alpha_blend_factor(Factor::ONE);
        blend = blend.dst_color_blend_factor(Factor::SRC1_COLOR).dst_alpha_blend_factor(Factor::SRC1_ALPHA);
    }
    let mut blends = Vec::new();
    for (&location, &(_, mask)) in &targets.colors {
        blends.resize(location as usize, Default::default());
        blends.push(blend.color_write_mask(vk::ColorComponentFlags::from_raw(mask)));
    }
    blends
}

fn create_framebuffer(
    pass: vk::RenderPass,
    targets: &Targets,
    resources: &mut Resources<'_>,
) -> Result<vk::Framebuffer> {
    use vk::ImageUsageFlags as Usage;
    let size @ [width, height] = resources.inputs.image_size;
    let colors = targets
        .colors
        .iter()
        .map(|(&location, &(format, _))| (Place::Color(location), format, Usage::COLOR_ATTACHMENT));
    let depth = targets.has_depth.then_some((Place::Depth, Format::DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT));
    let views = colors
        .chain(depth)
        .map(|(place, format, usage)| resources.image(place, Shape::attachment(format, usage, size)));
    let mut views = views.collect::<Result<Vec<_>>>()?;
    views.extend(resources.input_attachments.values());
    let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views).width(width).height(height);
    resources.scope.create(&info.layers(1), ash::Device::create_framebuffer, ash::Device::destroy_framebuffer)
}
