//! What is reported about a pipeline. With the `serde` feature it serializes to the JSON under the key `pipeline`.

#![deny(missing_docs, reason = "users see these items")]

use crate::ExecutionModel;
use crate::reflect::model::model;
use crate::reflect::{DescriptorKind, Reflection, ScalarKind, Type};

model! {
    /// What a host creates for some stages. Displaying it gives tables, without those of its `reflection`.
    pub struct Pipeline {
        /// The reflections of the modules as one, in which what they declare alike is listed once.
        #[cfg_attr(feature = "serde", serde(skip))]
        pub reflection: Reflection,
        /// In the order in which they run.
        pub stages: Vec<Stage>,
        /// In order of set. A set without bindings is left out.
        pub set_layouts: Vec<SetLayout>,
        /// In order of offset. No stage is in two of them.
        pub push_constant_ranges: Vec<PushConstantRange>,
        /// In order of location.
        pub vertex_attributes: Vec<VertexAttribute>,
        /// In order of location, then of index.
        pub color_outputs: Vec<ColorOutput>,
        /// One for each id, in their order.
        pub specialization: Vec<Specialization>,
    }

    /// A `VkPipelineShaderStageCreateInfo`.
    pub struct Stage {
        /// Which stage it is.
        pub stage: ExecutionModel,
        /// What its module is called.
        pub file: String,
        /// An index into [`Reflection::entry_points`].
        pub entry_point: usize,
    }

    /// A `VkDescriptorSetLayoutCreateInfo`.
    pub struct SetLayout {
        /// The number of the set.
        pub set: u32,
        /// In order of binding.
        pub bindings: Vec<LayoutBinding>,
    }

    /// A `VkDescriptorSetLayoutBinding`.
    pub struct LayoutBinding {
        /// Its number in the set.
        pub binding: u32,
        /// The type of descriptor that serves every stage.
        pub kind: DescriptorKind,
        /// The types that a [`Mutable`](DescriptorKind::Mutable) descriptor must allow. It is empty for any other.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        pub mutable_kinds: Vec<DescriptorKind>,
        /// The most descriptors that a stage takes without specialization. It is unknown if an array's length is.
        pub count: Option<u64>,
        /// Those whose code refers to it. There may be none.
        pub stages: Vec<ExecutionModel>,
        /// What the sources call it. A block without an instance goes by its own name.
        pub names: Vec<String>,
    }

    /// A `VkPushConstantRange`.
    pub struct PushConstantRange {
        /// In bytes, and a multiple of 4.
        pub offset: u32,
        /// The same. It is unknown if an expression of specialization constants decides it.
        pub size: Option<u64>,
        /// Those that have just this range.
        pub stages: Vec<ExecutionModel>,
    }

    /// The shader's part of a `VkVertexInputAttributeDescription`. A matrix or an array takes several.
    pub struct VertexAttribute {
        /// Its location. More than two components of 64 bits take the next one too.
        pub location: u32,
        /// The `VkFormat` that needs no conversion, without its prefix, such as `R32G32B32_SFLOAT`.
        pub format: String,
        /// The bytes of that format.
        pub size: u32,
        /// What its components are.
        pub scalar: ScalarKind,
        /// The width of each.
        pub bits: u32,
        /// How many there are, up to the last that is declared.
        pub components: u32,
        /// The inputs that share the location, such as `model[2]` for a column.
        pub names: Vec<String>,
    }

    /// What the fragment shader gives to a color attachment.
    pub struct ColorOutput {
        /// The number of the attachment.
        pub location: u32,
        /// It is 1 for the second source of dual-source blending.
        pub index: u32,
        /// What its components are, which the attachment's format must suit.
        pub scalar: ScalarKind,
        /// The width of each.
        pub bits: u32,
        /// The components that are declared, as `VkColorComponentFlags`: red is 1 and alpha is 8.
        pub write_mask: u32,
        /// The outputs that share the location.
        pub names: Vec<String>,
    }

    /// A `VkSpecializationMapEntry`. One list of them, and one buffer, serves all stages.
    pub struct Specialization {
        /// The number that the host knows it by.
        pub id: u32,
        /// Where its value is in the buffer, aligned to its size.
        pub offset: u64,
        /// The bytes of its value. A Boolean takes 4.
        pub size: u32,
        /// A scalar.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The default as text, unless its declarations have different ones.
        pub default: Option<String>,
        /// The same, as the host would give it.
        pub default_bits: Option<u64>,
        /// Those whose modules declare it.
        pub stages: Vec<ExecutionModel>,
        /// What the sources call it.
        pub names: Vec<String>,
    }
}

/// The names that are not empty, sorted and once each.
pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names = Vec::from_iter(names.into_iter().filter(|name| !name.is_empty()));
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(String::from).collect()
}
