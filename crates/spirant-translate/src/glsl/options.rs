//! What can be chosen about GLSL.

use crate::Origin;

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
    /// Whose names and bindings resources have.
    pub conventions: Conventions,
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
    /// Uniform blocks or push constants that are [flattened](UniformBlocks::Flattened), whatever becomes of the others.
    pub flattened_blocks: Vec<Origin>,
    /// Declares the push constants as a uniform block. Otherwise OpenGL gets a uniform that is a struct.
    pub push_constants_as_block: bool,
    /// Adds the base instance to `gl_InstanceID`, as Vulkan's `gl_InstanceIndex` does. Desktop GLSL only.
    pub base_instance: bool,
    /// Before GLSL 4.20, states bindings through `GL_ARB_shading_language_420pack`, which macOS lacks.
    pub use_420pack: bool,
    /// Gives an image that is joined with a sampler the binding of that image.
    pub inherit_bindings: bool,
    /// What to call such joined samplers.
    pub joined_names: Vec<(Origin, String)>,
    /// Puts each array within an array in a struct, even where an extension would give arrays of arrays.
    pub wrap_inner_arrays: bool,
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
    /// Variables that are not declared, as the driver has them: the name of each, the name to write, such as
    /// `gl_LastFragDepthARM`, and how many components that has.
    pub remapped_variables: Vec<(String, String, u32)>,
    /// Inputs or input attachments that are read from pixel local storage: the format of each, and its name.
    pub local_storage_inputs: Vec<(String, String)>,
    /// The same for outputs.
    pub local_storage_outputs: Vec<(String, String)>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: None,
            es: None,
            vulkan_semantics: false,
            conventions: Conventions::Spirant,
            float_precision: Precision::High,
            int_precision: Precision::High,
            varying_names: VaryingNames::ByLocation,
            flatten_io_blocks: false,
            separate_shader_objects: false,
            uniform_blocks: UniformBlocks::Blocks,
            flattened_blocks: Vec::new(),
            push_constants_as_block: false,
            base_instance: true,
            use_420pack: false,
            inherit_bindings: false,
            joined_names: Vec::new(),
            wrap_inner_arrays: false,
            samplerless_textures: true,
            framebuffer_fetch: Vec::new(),
            noncoherent_fetch: false,
            view_count: None,
            extensions: Vec::new(),
            variable_types: Vec::new(),
            remapped_variables: Vec::new(),
            local_storage_inputs: Vec::new(),
            local_storage_outputs: Vec::new(),
        }
    }
}

impl Options {
    /// Takes a setting as the command line spells it, such as `plain-uniforms`, `views=2` or
    /// `type:camera=samplerExternalOES`. Says whether there is such a setting.
    #[must_use]
    pub fn set(&mut self, setting: &str) -> bool {
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("mediump", "") => self.float_precision = Precision::Medium,
            ("source-varying-names", "") => self.varying_names = VaryingNames::FromSource,
            ("flatten-io-blocks", "") => self.flatten_io_blocks = true,
            ("separate-shader-objects", "") => self.separate_shader_objects = true,
            ("plain-uniforms", "") => self.uniform_blocks = UniformBlocks::Structs,
            ("flatten-uniforms", "") => self.uniform_blocks = UniformBlocks::Flattened,
            ("push-constants-as-block", "") => self.push_constants_as_block = true,
            ("no-base-instance", "") => self.base_instance = false,
            ("420pack", "") => self.use_420pack = true,
            ("inherit-bindings", "") => self.inherit_bindings = true,
            ("noncoherent-fetch", "") => self.noncoherent_fetch = true,
            ("views", count) if let Ok(count @ 1..) = count.parse() => self.view_count = Some(count),
            (_, "") => return false,
            ("extension", name) => self.extensions.push(name.into()),
            (key, value) => match key.split_once(':') {
                Some(("type", name)) => self.variable_types.push((name.into(), value.into())),
                Some(("fetch", index)) if let (Ok(index), Ok(location)) = (index.parse(), value.parse()) => {
                    self.framebuffer_fetch.push((index, location));
                }
                _ => return false,
            },
        }
        true
    }
}

/// Whose names and bindings resources have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conventions {
    /// Bindings never collide, and the stages of a program agree on names and bindings.
    Spirant,
    /// Those that a host written for SPIRV-Cross expects. OpenGL gets each binding as it is, whatever its set.
    SpirvCross,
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
    /// Any two stages that match in Vulkan link. For that blocks and structs are taken apart, and where the version
    /// matches by name, each varying is named after its location.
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
