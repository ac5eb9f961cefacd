//! All that a run gives a shader, as plain data, so that another API can give a translation of it the same.

use std::collections::BTreeMap;

use serde::Serialize;
use spirant_spirv::reflect::{DescriptorKind, Element, EntryPoint, Reflection, ScalarKind};

use crate::job::{Contents, Inputs, Place, Result, Sampler, Shader};
use crate::plan::{Plan, Seeder, Shape, Varying, corner_values, first_vertex};

pub struct Scene {
    pub reflection: Reflection,
    pub entry: EntryPoint,
    /// After specialization.
    pub workgroup_size: [u32; 3],
    /// What the entry point uses, and then what it draws into.
    pub memories: Vec<Memory>,
    pub samplers: BTreeMap<Place, Sampling>,
    /// Whether a buffer holds addresses. They are null here.
    pub has_references: bool,
    /// The position, and then each vector among the inputs of a fragment shader.
    pub attributes: Vec<Attribute>,
    /// Where the triangle of this run starts in the attributes.
    pub first_vertex: u32,
    /// Whether a second color is multiplied by what the image holds, and added to the first.
    pub has_second_source: bool,
}

/// A buffer or an image.
#[derive(Clone, Serialize)]
pub struct Memory {
    pub place: Place,
    pub is_writable: bool,
    pub image: Option<Image>,
    /// Those of an image are its levels in order, each with all its layers, tightly packed.
    #[serde(skip)]
    pub contents: Contents,
    /// What a buffer holds.
    #[serde(skip)]
    pub block: Option<Element>,
}

#[derive(Clone, Serialize)]
pub struct Image {
    /// Vulkan's name, such as `R32G32_SFLOAT`.
    pub format: String,
    pub texel_bytes: usize,
    /// SPIR-V's name, such as `2D` or `Buffer`.
    pub dim: &'static str,
    pub arrayed: bool,
    /// If so, all of it holds the first texel.
    pub multisampled: bool,
    /// Of each level: the width, the height, and the depth or the number of layers and faces.
    pub levels: Vec<[u32; 3]>,
    /// A bit for each component of a color that the shader has an output for.
    pub mask: u32,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Sampling {
    #[serde(flatten)]
    pub sampler: Sampler,
    /// Whether it gives 1 where the reference is less than the texel.
    pub compares: bool,
}

#[derive(Clone)]
pub struct Attribute {
    pub scalar: ScalarKind,
    pub bits: u32,
    pub count: u32,
    /// Where it starts in its location.
    pub component: u32,
    /// The bits of each component, vertex after vertex.
    pub values: Vec<u64>,
}

impl Scene {
    pub fn new(shader: &Shader, inputs: &Inputs) -> Result<Self> {
        let plan = Plan::new(shader)?;
        let sides = plan.entry.workgroup_size.map(|sides| sides.map(|side| plan.length(side).unwrap_or(1) as u32));
        let mut scene = Self {
            reflection: plan.reflection.clone(),
            entry: plan.entry.clone(),
            workgroup_size: sides.unwrap_or([1; 3]),
            memories: Vec::new(),
            samplers: BTreeMap::new(),
            has_references: !inputs.references.is_empty(),
            attributes: Vec::new(),
            first_vertex: first_vertex(inputs.seed),
            has_second_source: false,
        };
        scene.add_descriptors(&plan, inputs)?;
        if let Some(block) = &plan.push_constants {
            scene.add_buffer(&plan, inputs, Place::PushConstants, &[block.element], false)?;
        }
        if !plan.is_compute() {
            scene.add_drawing(&plan, inputs)?;
        }
        Ok(scene)
    }

    fn add_descriptors(&mut self, plan: &Plan<'_>, inputs: &Inputs) -> Result<()> {
        for descriptor in &plan.descriptors {
            for element in 0..descriptor.count {
                let place = Place::Binding { set: descriptor.set, binding: descriptor.binding, element };
                if matches!(descriptor.kind, DescriptorKind::Sampler | DescriptorKind::CombinedImageSampler) {
                    let sampler = inputs.sampler(place, descriptor);
                    self.samplers.insert(place, Sampling { sampler, compares: descriptor.compares });
                }
                let is_storage = descriptor.kind == DescriptorKind::StorageBuffer;
                match descriptor.views[0] {
                    Element::Image { .. } => self.add_image(inputs, place, inputs.shape(place, descriptor)?, 0)?,
                    Element::Sampler => {}
                    _ => self.add_buffer(plan, inputs, place, &descriptor.views, is_storage)?,
                }
            }
        }
        Ok(())
    }

    fn add_buffer(
        &mut self,
        plan: &Plan<'_>,
        inputs: &Inputs,
        place: Place,
        views: &[Element],
        is_writable: bool,
    ) -> Result<()> {
        let contents = match inputs.contents.get(&place) {
            Some(bytes) => {
                // Other languages round the size of a uniform block up.
                let mut bytes = bytes.clone();
                bytes.resize(bytes.len().next_multiple_of(if is_writable { 1 } else { 16 }), 0);
                Contents { bytes, ..Contents::default() }
            }
            None => {
                let seeder = Seeder::buffer(plan, inputs, place, views)?;
                self.has_references |= !seeder.references.is_empty();
                seeder.contents
            }
        };
        self.memories.push(Memory { place, is_writable, image: None, contents, block: Some(views[0]) });
        Ok(())
    }

    fn add_image(&mut self, inputs: &Inputs, place: Place, shape: Shape, mask: u32) -> Result<()> {
        let extents = (0..shape.levels).map(|level| shape.extent(level));
        let image = Image {
            format: format!("{:?}", shape.format.vulkan),
            texel_bytes: shape.format.size(),
            dim: shape.dim.name(),
            arrayed: shape.arrayed,
            multisampled: shape.multisampled,
            levels: extents.map(|extent| [extent.width, extent.height, extent.depth * shape.layers()]).collect(),
            mask,
        };
        let contents = inputs.texels(place, shape)?;
        self.memories.push(Memory {
            place,
            is_writable: shape.is_writable(),
            image: Some(image),
            contents,
            block: None,
        });
        Ok(())
    }

    fn add_drawing(&mut self, plan: &Plan<'_>, inputs: &Inputs) -> Result<()> {
        for (Varying { scalar, bits, count, component, .. }, values) in corner_values(plan)? {
            self.attributes.push(Attribute { scalar, bits, count, component, values });
        }
        let targets = plan.targets()?;
        self.has_second_source = targets.has_second_source;
        inputs.attachments(&targets).into_iter().try_for_each(|(place, shape)| {
            let mask = if let Place::Color(location) = place { targets.colors[&location].1 } else { 0 };
            self.add_image(inputs, place, shape, mask)
        })
    }
}
