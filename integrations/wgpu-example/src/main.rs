//! Draws a lit triangle without a window, and writes it to the PPM file that the argument names.

mod canvas;

mod shaders {
    #![allow(dead_code, reason = "the SPIR-V is there too, and only the WGSL is used")]
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
include!(concat!(env!("OUT_DIR"), "/bindings.rs"));

use wgpu::util::DeviceExt;

use self::canvas::{Canvas, FORMAT, Result};
use self::lit_frag::{Light, SCENE_WGSL_BINDING, SCENE_WGSL_GROUP, Scene};
use self::lit_vert::CORNER_LOCATION;

const CORNERS: [[f32; 2]; 3] = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]];

fn scene() -> Scene {
    Scene {
        // Columns, each padded to four numbers: scale by 0.8, and move up by 0.1.
        placement: [[0.8, 0.0, 0.0, 0.0], [0.0, 0.8, 0.0, 0.0], [0.0, 0.1, 1.0, 0.0]],
        ambient: 0.1,
        lights: [
            Light { position: [-0.5, -0.5], color: [0.9, 0.3, 0.0], ..Light::default() },
            Light { position: [0.25, 0.25], color: [0.0, 0.4, 0.9], ..Light::default() },
        ],
        ..Scene::default()
    }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = |text: &str| {
        let source = wgpu::ShaderSource::Wgsl(text.into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    };
    let corners = wgpu::VertexBufferLayout {
        array_stride: size_of_val(&CORNERS[0]) as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![CORNER_LOCATION => Float32x2],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module(shaders::LIT_VERT_WGSL),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(corners)],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module(shaders::LIT_FRAG_WGSL),
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("triangle.ppm".into());
    let canvas = Canvas::new()?;
    let device = &canvas.device;
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    };
    let corners = buffer(bytemuck::bytes_of(&CORNERS), wgpu::BufferUsages::VERTEX);
    let scene = buffer(bytemuck::bytes_of(&scene()), wgpu::BufferUsages::UNIFORM);

    let pipeline = pipeline(device);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(SCENE_WGSL_GROUP),
        entries: &[wgpu::BindGroupEntry { binding: SCENE_WGSL_BINDING, resource: scene.as_entire_binding() }],
    });
    let picture = canvas.draw(|pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(SCENE_WGSL_GROUP, &group, &[]);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..CORNERS.len() as u32, 0..1);
    })?;
    Ok(std::fs::write(path, picture)?)
}
