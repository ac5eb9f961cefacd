//! What can be chosen about GLSL.

/// How to write GLSL or ESSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The number after `#version`. By default that of the module's source, if that was GLSL, and otherwise 450, or 310
    /// for ESSL.
    pub version: Option<u32>,
    /// Whether it is ESSL. By default it is if the version is one of ESSL's, or with no version, if the source was.
    pub es: Option<bool>,
    /// Writes Vulkan's dialect, with sets, separate samplers, push constants and specialization constants.
    pub vulkan_semantics: bool,
    /// What ESSL's `precision` statement says of `float`. Each declaration that differs states its own.
    pub float_precision: Precision,
    /// The same for `int`.
    pub int_precision: Precision,
    /// What the variables between stages are called.
    pub varying_names: VaryingNames,
    /// Declares each member of a block between stages as a variable, even where the version has such blocks.
    pub flatten_io_blocks: bool,
    /// Declares `gl_PerVertex`, as separable programs must.
    pub separate_shader_objects: bool,
    /// What becomes of uniform blocks.
    pub uniform_blocks: UniformBlocks,
    /// Declares the push constants as a uniform block. Otherwise OpenGL gets a uniform that is a struct.
    pub push_constants_as_block: bool,
    /// Adds the base instance to `gl_InstanceID`, as Vulkan's `gl_InstanceIndex` does. Desktop GLSL only.
    pub base_instance: bool,
    /// Before GLSL 4.20, states bindings if the driver has `GL_ARB_shading_language_420pack`.
    pub use_420pack: bool,
    /// Gives an image that is joined with a sampler the binding of that image.
    pub inherit_bindings: bool,
    /// Lets Vulkan's dialect fetch from an image without a sampler. Otherwise a sampler is added for that.
    pub samplerless_textures: bool,
    /// Input attachments that are read from the framebuffer: the index of each, and the location of its output.
    pub framebuffer_fetch: Vec<(u32, u32)>,
    /// Those reads need a barrier to see earlier writes.
    pub noncoherent_fetch: bool,
    /// How many views a vertex shader draws with `GL_OVR_multiview2`.
    pub view_count: Option<u32>,
    /// More extensions to require.
    pub extensions: Vec<String>,
    /// Resources, by name, that are declared with another type, such as `samplerExternalOES`.
    pub variable_types: Vec<(String, String)>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: None,
            es: None,
            vulkan_semantics: false,
            float_precision: Precision::High,
            int_precision: Precision::High,
            varying_names: VaryingNames::ByLocation,
            flatten_io_blocks: false,
            separate_shader_objects: false,
            uniform_blocks: UniformBlocks::Blocks,
            push_constants_as_block: false,
            base_instance: true,
            use_420pack: true,
            inherit_bindings: false,
            samplerless_textures: true,
            framebuffer_fetch: Vec::new(),
            noncoherent_fetch: false,
            view_count: None,
            extensions: Vec::new(),
            variable_types: Vec::new(),
        }
    }
}

/// A precision of ESSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// `mediump`
    Medium,
    /// `highp`
    High,
}

/// What the variables between stages are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VaryingNames {
    /// Where the version matches them by name, each is named after its location, so that any two stages that match in
    /// Vulkan link. Other versions keep the source's names.
    ByLocation,
    /// Always the source's names.
    FromSource,
}

/// What becomes of a uniform block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UniformBlocks {
    /// It stays a block. Where the version has none, it is a struct.
    Blocks,
    /// A uniform that is a struct, whose members the host sets one by one.
    Structs,
    /// A uniform that is an array of 4-component vectors, with the bytes of the block.
    Flattened,
}
