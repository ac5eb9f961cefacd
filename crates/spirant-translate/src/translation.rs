//! The result: the text, and what a host must know to bind it.

use spirant_ir::{Attribute, Id, Module};
use spirant_spirv::ExecutionModel;

use crate::Language;

/// An entry point in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Translation {
    /// What it is written in.
    pub language: Language,
    /// Its stage.
    pub stage: ExecutionModel,
    /// What the entry point is called in the module.
    pub module_entry_point: String,
    /// The source text.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: String,
    /// What the entry point is called in it.
    pub entry_point: String,
    /// All that the host binds or sets.
    pub resources: Vec<Resource>,
}

impl Default for Translation {
    fn default() -> Self {
        Self {
            language: Language::default(),
            stage: ExecutionModel::Vertex,
            module_entry_point: String::new(),
            text: String::new(),
            entry_point: String::new(),
            resources: Vec::new(),
        }
    }
}

/// Something that the text declares, and the host supplies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Resource {
    /// The name by which the target's API finds it.
    pub name: String,
    /// What it was in the module.
    pub origin: Origin,
    /// What it is in the text.
    pub kind: ResourceKind,
    /// Where to bind it. None if the text states no place, so that the host goes by the name.
    pub place: Option<Place>,
}

/// A descriptor of the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Descriptor {
    /// Its `DescriptorSet`, or 0.
    pub set: u32,
    /// Its `Binding`, or 0.
    pub binding: u32,
}

impl Descriptor {
    /// That of a variable, if it has a binding.
    pub(crate) fn of(module: &Module, variable: Id) -> Option<Self> {
        let mut set = 0;
        let mut binding = None;
        for attribute in module.attributes(variable) {
            match attribute {
                Attribute::DescriptorSet(number) => set = number,
                Attribute::Binding(number) => binding = Some(number),
                _ => {}
            }
        }
        Some(Self { set, binding: binding? })
    }
}

/// What a resource was in the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
pub enum Origin {
    /// A descriptor, or the image of one that combines an image and a sampler.
    Descriptor(Descriptor),
    /// The sampler of a descriptor that combines the two, where the target keeps them apart.
    SamplerOf(Descriptor),
    /// An element of an array of descriptors, where the target has no such arrays, or the image of that element.
    Element {
        /// The whole array.
        array: Descriptor,
        /// Which element it is.
        index: u32,
    },
    /// The sampler of such an element, if that combines an image and a sampler.
    SamplerOfElement {
        /// The whole array.
        array: Descriptor,
        /// Which element it is.
        index: u32,
    },
    /// An image and a sampler that the target takes as one.
    Joined {
        /// The image.
        image: Descriptor,
        /// None if the image is only fetched from or measured, so that any sampler will do.
        sampler: Option<Descriptor>,
    },
    /// The push constants.
    PushConstants,
    /// A uniform outside blocks, or one that the translation added. Its name says which.
    Named,
}

/// What a host binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum ResourceKind {
    /// A buffer that is only read, with the layout that the module gave it.
    UniformBuffer,
    /// A buffer that may be written, or has no fixed size, with the layout that the module gave it.
    StorageBuffer,
    /// A value that the host sets through the API, as with `glUniform`.
    Uniform,
    /// Push constants.
    PushConstants,
    /// An image that is sampled or fetched from.
    Texture,
    /// The same, with depths.
    DepthTexture,
    /// An image that is read and written by texel.
    StorageTexture,
    /// A sampler.
    Sampler,
    /// A sampler that compares depths.
    ComparisonSampler,
    /// A texture with its sampler.
    SampledTexture,
    /// An attachment of an earlier subpass.
    InputAttachment,
    /// An acceleration structure.
    AccelerationStructure,
    /// An atomic counter of OpenGL.
    AtomicCounter,
}

/// Where a host binds a resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Place {
    /// WGSL's group or Vulkan's set. It is 0 in OpenGL.
    pub group: u32,
    /// The binding.
    pub binding: u32,
}
