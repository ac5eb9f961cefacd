//! What only a fragment shader needs: a vertex stage, a render pass and its attachments.

use std::collections::BTreeMap;

use ash::vk;
use spirant_spirv::reflect::Element;

use super::Pipeline;
use crate::job::{Result, unsupported};
use crate::plan::{Format, Plan, Targets, first_vertex, vertex_module};
use crate::vulkan::Resources;
use crate::vulkan::image::samples;

impl Pipeline<'_> {
    pub(super) fn create_graphics(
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

    pub(super) fn draw(&self, pass: vk::RenderPass, targets: &Targets, resources: &mut Resources<'_>) -> Result<()> {
        let (raw, commands) = (&self.device.raw, self.device.commands);
        let framebuffer = create_framebuffer(pass, targets, resources)?;
        let [width, height] = resources.inputs.image_size;
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        let begin = vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer).render_area(area);
        self.device.barrier(&[]);
        unsafe {
            raw.cmd_set_viewport(commands, 0, &[viewport]);
            raw.cmd_set_scissor(commands, 0, &[area]);
            raw.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            raw.cmd_draw(commands, 3, 1, first_vertex(resources.inputs.seed), 0);
            raw.cmd_end_render_pass(commands);
        }
        Ok(())
    }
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
    let [width, height] = resources.inputs.image_size;
    let views = resources.inputs.attachments(targets).into_iter().map(|(place, shape)| resources.image(place, shape));
    let mut views = views.collect::<Result<Vec<_>>>()?;
    views.extend(resources.input_attachments.values());
    let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views).width(width).height(height);
    resources.scope.create(&info.layers(1), ash::Device::create_framebuffer, ash::Device::destroy_framebuffer)
}
