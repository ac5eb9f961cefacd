//! What reflection reports. With the `serde` feature it serializes to the JSON that `spirant reflect` prints.

#![deny(missing_docs, reason = "users see these items")]

use crate::{BuiltIn, Dim, ExecutionModel, ImageFormat};

/// Gives each item the traits that all of the model has.
macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        $item
    )*};
}
pub(super) use model;

model! {
    /// The interface of a module. Displaying it gives a table. Names are empty where the module has none.
    #[derive(Default)]
    pub struct Reflection {
        /// In the order of the module.
        pub entry_points: Vec<EntryPoint>,
        /// In order of set, then of binding.
        pub bindings: Vec<Binding>,
        /// One for each block.
        pub push_constants: Vec<PushConstants>,
        /// In order of id.
        pub spec_constants: Vec<SpecConstant>,
        /// Every structure that the rest refers to.
        pub structs: Vec<Struct>,
        /// Empty unless the module was compiled from OpenCL C.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        pub kernel_arguments: Vec<KernelArgument>,
    }

    /// How the host passes an argument of an OpenCL kernel.
    pub struct KernelArgument {
        /// The name of its kernel.
        pub kernel: String,
        /// Its place among the parameters, from 0.
        pub ordinal: u32,
        /// What the source calls it.
        pub name: String,
        /// The name of its record, such as `StorageBuffer` or `PodPushConstant`.
        pub kind: String,
        /// The set of its descriptor, if it has one.
        pub set: Option<u32>,
        /// The binding of that descriptor.
        pub binding: Option<u32>,
        /// Where a by-value argument starts in its block, in bytes.
        pub offset: Option<u32>,
        /// The bytes of a by-value argument, or of each element of a local one.
        pub size: Option<u32>,
        /// The specialization constant that counts the elements of a local argument.
        pub spec_id: Option<u32>,
    }

    /// A function that a pipeline can start at.
    pub struct EntryPoint {
        /// What the pipeline calls it.
        pub name: String,
        /// The stage that it is for.
        pub stage: ExecutionModel,
        /// In x, y and z, if it states one.
        pub workgroup_size: Option<[Extent; 3]>,
        /// In order of location, then those without one.
        pub inputs: Vec<Variable>,
        /// In the same order.
        pub outputs: Vec<Variable>,
    }

    /// A number that specialization may change.
    #[derive(Copy)]
    pub struct Extent {
        /// The value without specialization. It is unknown for an expression, and for a run-time array.
        pub value: Option<u64>,
        /// Whether it is a specialization constant or an expression of some.
        pub specialized: bool,
        /// The id of the specialization constant, if it is just that.
        pub spec_id: Option<u32>,
    }

    /// An input or output of a stage.
    pub struct Variable {
        /// What the source calls it.
        pub name: String,
        /// What it holds.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// How it connects.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub slot: Slot,
    }

    /// How an input or output, or a member of one, connects to the next stage.
    #[derive(Copy)]
    pub struct Slot {
        /// Its first location.
        pub location: Option<u32>,
        /// Its first component there, if it states one.
        pub component: Option<u32>,
        /// Which input of dual-source blending it is.
        pub index: Option<u32>,
        /// What it means, if it is built in.
        pub built_in: Option<BuiltIn>,
    }

    /// A resource that the host gives through a descriptor.
    pub struct Binding {
        /// The number of its descriptor set.
        pub set: u32,
        /// Its number in that set.
        pub binding: u32,
        /// What the source calls it.
        pub name: String,
        /// The type of its descriptors.
        pub kind: DescriptorKind,
        /// How many descriptors it takes without specialization, if the module says.
        pub count: Option<u64>,
        /// What the module may do with it.
        pub access: Access,
        /// Which attachment a subpass input reads.
        pub input_attachment_index: Option<u32>,
        /// What it holds.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The entry points whose code refers to it, as indices.
        pub used_by: Vec<usize>,
    }

    /// Vulkan's descriptor types.
    #[derive(Copy)]
    pub enum DescriptorKind {
        /// `VK_DESCRIPTOR_TYPE_SAMPLER`.
        Sampler,
        /// `VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER`.
        CombinedImageSampler,
        /// `VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE`.
        SampledImage,
        /// `VK_DESCRIPTOR_TYPE_STORAGE_IMAGE`.
        StorageImage,
        /// `VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER`.
        UniformTexelBuffer,
        /// `VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER`.
        StorageTexelBuffer,
        /// `VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER`.
        UniformBuffer,
        /// `VK_DESCRIPTOR_TYPE_STORAGE_BUFFER`.
        StorageBuffer,
        /// `VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT`.
        InputAttachment,
        /// `VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR`.
        AccelerationStructure,
        /// `VK_DESCRIPTOR_TYPE_TENSOR_ARM`.
        Tensor,
        /// Something that Vulkan lacks, such as an atomic counter.
        Other,
        /// `VK_DESCRIPTOR_TYPE_MUTABLE_EXT`. Only the layout of a set has it.
        Mutable,
    }

    /// What the module's declarations allow it to do with a resource.
    #[derive(Copy)]
    pub enum Access {
        /// It is declared both read-only and write-only.
        None,
        /// It may only read.
        Read,
        /// It may only write.
        Write,
        /// It may do both.
        ReadWrite,
    }

    /// A block of push constants.
    pub struct PushConstants {
        /// What the source calls it.
        pub name: String,
        /// Where the first member starts, in bytes.
        pub offset: u32,
        /// How many bytes the members span from there.
        pub size: Option<u64>,
        /// The block.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The entry points whose code refers to it, as indices.
        pub used_by: Vec<usize>,
    }

    /// A constant that the host may replace.
    pub struct SpecConstant {
        /// The number that the host knows it by.
        pub id: u32,
        /// What the source calls it.
        pub name: String,
        /// A scalar.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The default as the disassembler writes it, or `true` or `false`.
        pub default: String,
        /// The default as the host would give it.
        pub default_bits: u64,
    }

    /// A structure or a block.
    pub struct Struct {
        /// What the source calls it.
        pub name: String,
        /// Where the last member ends, if the structure has a layout. A run-time array counts as empty.
        pub size: Option<u64>,
        /// In the order of their declarations.
        pub members: Vec<Member>,
    }

    /// A part of a [`Struct`].
    pub struct Member {
        /// What the source calls it.
        pub name: String,
        /// What it holds.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// In bytes from the start of its structure, if that has a layout.
        pub offset: Option<u32>,
        /// In bytes, if the member has an offset. That of a run-time array is 0.
        pub size: Option<u64>,
        /// The bytes from one column of a matrix to the next, or from one row.
        pub matrix_stride: Option<u32>,
        /// Whether a matrix is stored by rows.
        pub row_major: bool,
        /// How it connects, in a block of inputs or outputs.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub slot: Slot,
    }

    /// An element, or arrays of one.
    pub struct Type {
        /// The element's name as GLSL would have it, such as `vec3` or `usampler2DArray`.
        pub name: String,
        /// What is left without the arrays.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub element: Element,
        /// Outermost first.
        pub dimensions: Vec<Dimension>,
    }

    /// One level of an array.
    #[derive(Copy)]
    pub struct Dimension {
        /// How many elements it has.
        pub length: Extent,
        /// The bytes from one to the next, if it has a layout.
        pub stride: Option<u32>,
    }

    /// A type that is no array.
    #[derive(Copy)]
    #[cfg_attr(feature = "serde", serde(tag = "kind"))]
    pub enum Element {
        /// A scalar, a vector (more than one row) or a matrix (more than one column).
        Numeric {
            /// What its components are.
            scalar: ScalarKind,
            /// The width of each.
            bits: u32,
            /// How many a vector or a column has.
            rows: u32,
            /// It is 1 for all but a matrix.
            columns: u32,
        },
        /// A structure or a block.
        Struct {
            /// An index into [`Reflection::structs`].
            index: usize,
        },
        /// A buffer reference.
        Pointer {
            /// That of the structure that it points to.
            index: Option<usize>,
        },
        /// An image, a texture or a subpass input.
        Image {
            /// What reading a texel gives.
            scalar: ScalarKind,
            /// The width of that.
            bits: u32,
            /// Its shape.
            dim: Dim,
            /// It holds depths to compare with.
            shadow: bool,
            /// It has layers.
            arrayed: bool,
            /// It has several samples for each texel.
            multisampled: bool,
            /// It is read and written without a sampler.
            storage: bool,
            /// It is combined with a sampler.
            with_sampler: bool,
            /// The format that it declares.
            format: ImageFormat,
        },
        /// A sampler without an image.
        Sampler,
        /// What rays are traced through.
        AccelerationStructure,
        /// A tensor of `SPV_ARM_tensors`.
        Tensor,
        /// Any other type.
        Opaque,
    }

    /// The sort of a number.
    #[derive(Copy)]
    pub enum ScalarKind {
        /// True or false.
        Bool,
        /// A signed integer.
        Int,
        /// An unsigned integer.
        Uint,
        /// A floating-point number.
        Float,
    }
}

#[cfg(feature = "serde")]
macro_rules! serialize_by_name {
    ($($enumerant:ty),*) => {$(
        impl serde::Serialize for $enumerant {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    )*};
}

#[cfg(feature = "serde")]
serialize_by_name!(BuiltIn, Dim, ExecutionModel, ImageFormat);
