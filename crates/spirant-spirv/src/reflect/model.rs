//! What reflection reports. With the `serde` feature it serializes to the JSON that `spirant reflect` prints.

use crate::{BuiltIn, Dim, ExecutionModel, ImageFormat};

/// Gives each item the traits that all of the model has.
macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        $item
    )*};
}

model! {
    /// The interface of a module. Displaying it gives a table. Names are empty where the module has none.
    pub struct Reflection {
        pub entry_points: Vec<EntryPoint>,
        /// In order of set, then of binding.
        pub bindings: Vec<Binding>,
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
        pub kernel: String,
        pub ordinal: u32,
        pub name: String,
        /// The name of its record, such as `StorageBuffer` or `PodPushConstant`.
        pub kind: String,
        pub set: Option<u32>,
        pub binding: Option<u32>,
        pub offset: Option<u32>,
        /// The bytes of a by-value argument, or of each element of a local one.
        pub size: Option<u32>,
        /// The specialization constant that counts the elements of a local argument.
        pub spec_id: Option<u32>,
    }

    pub struct EntryPoint {
        pub name: String,
        pub stage: ExecutionModel,
        pub workgroup_size: Option<[Extent; 3]>,
        /// In order of location, then those without one.
        pub inputs: Vec<Variable>,
        pub outputs: Vec<Variable>,
    }

    /// A number that specialization may change.
    #[derive(Copy)]
    pub struct Extent {
        /// The value without specialization. It is unknown for an expression, and for a run-time array.
        pub value: Option<u64>,
        /// Whether it is a specialization constant or an expression of some.
        pub specialized: bool,
        pub spec_id: Option<u32>,
    }

    /// An input or output of a stage.
    pub struct Variable {
        pub name: String,
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub slot: Slot,
    }

    /// How an input or output, or a member of one, connects to the next stage.
    #[derive(Copy)]
    pub struct Slot {
        pub location: Option<u32>,
        pub component: Option<u32>,
        /// Which input of dual-source blending it is.
        pub index: Option<u32>,
        pub built_in: Option<BuiltIn>,
    }

    pub struct Binding {
        pub set: u32,
        pub binding: u32,
        pub name: String,
        pub kind: DescriptorKind,
        /// How many descriptors it takes without specialization, if the module says.
        pub count: Option<u64>,
        pub access: Access,
        pub input_attachment_index: Option<u32>,
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The entry points whose code refers to it, as indices.
        pub used_by: Vec<usize>,
    }

    /// Vulkan's descriptor types.
    #[derive(Copy)]
    pub enum DescriptorKind {
        Sampler,
        CombinedImageSampler,
        SampledImage,
        StorageImage,
        UniformTexelBuffer,
        StorageTexelBuffer,
        UniformBuffer,
        StorageBuffer,
        InputAttachment,
        AccelerationStructure,
        Tensor,
        /// Something that Vulkan lacks, such as an atomic counter.
        Other,
    }

    /// What the module's declarations allow it to do with a resource.
    #[derive(Copy)]
    pub enum Access {
        None,
        Read,
        Write,
        ReadWrite,
    }

    pub struct PushConstants {
        pub name: String,
        /// The range of bytes that the members span.
        pub offset: u32,
        pub size: Option<u64>,
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The entry points whose code refers to it, as indices.
        pub used_by: Vec<usize>,
    }

    pub struct SpecConstant {
        pub id: u32,
        pub name: String,
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The default as the disassembler writes it, or `true` or `false`.
        pub default: String,
        pub default_bits: u64,
    }

    pub struct Struct {
        pub name: String,
        /// Where the last member ends, if the structure has a layout. A run-time array counts as empty.
        pub size: Option<u64>,
        pub members: Vec<Member>,
    }

    pub struct Member {
        pub name: String,
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        pub offset: Option<u32>,
        /// In bytes, if the member has an offset. That of a run-time array is 0.
        pub size: Option<u64>,
        pub matrix_stride: Option<u32>,
        pub row_major: bool,
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub slot: Slot,
    }

    /// An element, or arrays of one.
    pub struct Type {
        /// The element's name as GLSL would have it, such as `vec3` or `usampler2DArray`.
        pub name: String,
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub element: Element,
        /// Outermost first.
        pub dimensions: Vec<Dimension>,
    }

    #[derive(Copy)]
    pub struct Dimension {
        pub length: Extent,
        pub stride: Option<u32>,
    }

    #[derive(Copy)]
    #[cfg_attr(feature = "serde", serde(tag = "kind"))]
    pub enum Element {
        /// A scalar, a vector (more than one row) or a matrix (more than one column).
        Numeric { scalar: ScalarKind, bits: u32, rows: u32, columns: u32 },
        /// An index into [`Reflection::structs`].
        Struct { index: usize },
        /// A buffer reference, and the index of the structure that it points to.
        Pointer { index: Option<usize> },
        Image {
            /// What reading a texel gives, and its width.
            scalar: ScalarKind,
            bits: u32,
            dim: Dim,
            shadow: bool,
            arrayed: bool,
            multisampled: bool,
            storage: bool,
            with_sampler: bool,
            format: ImageFormat,
        },
        Sampler,
        AccelerationStructure,
        Tensor,
        Opaque,
    }

    #[derive(Copy)]
    pub enum ScalarKind {
        Bool,
        Int,
        Uint,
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
