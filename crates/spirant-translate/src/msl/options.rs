//! What can be chosen about MSL.

use spirant_ir::Id;

use crate::{Descriptor, Refusal, Result};

/// How to write MSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The version, such as 20100 for 2.1.
    pub version: u32,
    /// Writes for iOS, and not for macOS.
    pub ios: bool,

    /// The indices of resources, for each of Metal's tables. A chosen [place](crate::Options::places) comes first.
    pub bindings: Vec<Binding>,
    /// Gives each resource its `Binding` as its index. Otherwise those in use are numbered in the module's order.
    pub bindings_as_indices: bool,
    /// The length of the arrays of resources that have none in the module, nor in a [binding](Self::bindings).
    pub array_length: Option<u32>,
    /// What follows the name of a combined image and sampler in that of its sampler.
    pub sampler_suffix: String,
    /// The index of the buffer that has the size in bytes of each buffer, for the lengths of run-time arrays.
    pub sizes_buffer: u32,

    /// Makes an argument buffer of each of the sets 0 to 7.
    pub argument_buffers: bool,
    /// Sets that stay out of argument buffers.
    pub discrete_sets: Vec<u32>,
    /// Sets whose argument buffers are in the `device` address space, and not in `constant`.
    pub device_sets: Vec<u32>,
    /// Pairs of a set and the index of its argument buffer, which is otherwise the number of the set.
    pub set_indices: Vec<(u32, u32)>,
    /// Declares in argument buffers the resources that are not used, too.
    pub keeps_unused_arguments: bool,
    /// Uniform blocks whose bytes are in the argument buffer itself.
    pub inline_blocks: Vec<Descriptor>,
    /// Buffers in argument buffers that start at an offset, each with the position of that offset among the others.
    pub dynamic_buffers: Vec<(Descriptor, u32)>,
    /// The index of the buffer that has those offsets.
    pub offsets_buffer: u32,

    /// Declares texel buffers as `texture_buffer`, from MSL 2.1 on. Otherwise they are 2D textures.
    pub native_texel_buffers: bool,
    /// The width of such a 2D texture.
    pub texel_buffer_width: u32,
    /// Declares 1D images as 2D textures, which can have levels and depths.
    pub textures_1d_as_2d: bool,
    /// Calls `fence()` before each read of a texture that is also written. Otherwise a read that may follow a write is
    /// refused.
    pub texture_fences: bool,
    /// The alignment in bytes of the rows of an image that has atomics.
    pub row_alignment: u32,
    /// The function constant that overrides it.
    pub row_alignment_constant: u32,
    /// Reads input attachments from the framebuffer, as `[[color(n)]]`. Otherwise they are textures.
    pub framebuffer_fetch: bool,
    /// Those textures have layers.
    pub layered_attachments: bool,

    /// What the host or the stage before supplies, where that is not what the module declares.
    pub inputs: Vec<Input>,
    /// Whether a vertex function has a result.
    pub rasterizes: bool,
    /// Whether it has `[[point_size]]`, which Metal allows only when drawing points.
    pub point_size: bool,
    /// Whether it has each clip distance as a varying too, for fragment functions that read them.
    pub clip_distance_varyings: bool,
    /// Gives each color output four components.
    pub pads_colors: bool,
    /// A bit for each color output that is kept.
    pub color_mask: u32,
    /// Whether the depth output is kept.
    pub depth_output: bool,
    /// Whether the stencil output is kept.
    pub stencil_output: bool,
    /// The samples that a fragment may cover.
    pub sample_mask: u32,
    /// Runs a fragment function once for each sample.
    pub shades_samples: bool,

    /// Adds `[[grid_origin]]` to the number of each workgroup, as `vkCmdDispatchBase` does.
    pub dispatch_base: bool,
    /// The value of `DeviceIndex`.
    pub device_index: u32,
    /// Gives `ViewIndex` that value too. Otherwise it is 0.
    pub view_is_device: bool,
    /// On iOS, whether a subgroup is a SIMD-group. Otherwise it is a quad-group.
    pub ios_simd_groups: bool,
    /// Makes each invocation a subgroup of its own.
    pub emulates_subgroups: bool,
    /// The value of `SubgroupSize`, in place of Metal's.
    pub subgroup_size: Option<u32>,
}

/// The indices of one resource. Those of the tables that it is not in do not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// None for the push constants.
    pub descriptor: Option<Descriptor>,
    /// The length of an array that has none in the module.
    pub count: u32,
    /// The index in `[[buffer(n)]]`.
    pub buffer: u32,
    /// The index in `[[texture(n)]]`.
    pub texture: u32,
    /// The index in `[[sampler(n)]]`.
    pub sampler: u32,
}

/// What is supplied for an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// Its `Location`.
    pub location: u32,
    /// How many components come, if that is more than the module reads.
    pub components: u32,
    /// They are unsigned, even if the module reads them as signed.
    pub is_unsigned: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: 20400,
            ios: false,
            bindings: Vec::new(),
            bindings_as_indices: false,
            array_length: None,
            sampler_suffix: "Smplr".into(),
            sizes_buffer: 25,
            argument_buffers: false,
            discrete_sets: Vec::new(),
            device_sets: Vec::new(),
            set_indices: Vec::new(),
            keeps_unused_arguments: false,
            inline_blocks: Vec::new(),
            dynamic_buffers: Vec::new(),
            offsets_buffer: 23,
            native_texel_buffers: true,
            texel_buffer_width: 4096,
            textures_1d_as_2d: false,
            texture_fences: false,
            row_alignment: 4,
            row_alignment_constant: 65535,
            framebuffer_fetch: false,
            layered_attachments: false,
            inputs: Vec::new(),
            rasterizes: true,
            point_size: true,
            clip_distance_varyings: true,
            pads_colors: false,
            color_mask: u32::MAX,
            depth_output: true,
            stencil_output: true,
            sample_mask: u32::MAX,
            shades_samples: false,
            dispatch_base: false,
            device_index: 0,
            view_is_device: false,
            ios_simd_groups: true,
            emulates_subgroups: false,
            subgroup_size: None,
        }
    }
}

/// The first versions that have something: for macOS, and for iOS.
#[derive(Clone, Copy)]
pub(super) struct Since(pub u32, pub u32);

impl Options {
    /// SPIRV-Cross's defaults, but for its version of 1.2, in place of which there is 2.0.
    pub fn spirv_cross() -> Self {
        Self { version: 20000, native_texel_buffers: false, ios_simd_groups: false, ..Self::default() }
    }

    /// Takes a setting as the command line spells it, such as `argument-buffers` or `discrete-set=2`. Says whether
    /// there is such a setting.
    #[must_use]
    pub fn set(&mut self, setting: &str) -> bool {
        let (name, value) =
            setting.split_once('=').map_or((setting, None), |(name, value)| (name, Some(value.parse())));
        match (name, value) {
            ("bindings-as-indices", None) => self.bindings_as_indices = true,
            ("argument-buffers", None) => self.argument_buffers = true,
            ("keep-unused-arguments", None) => self.keeps_unused_arguments = true,
            ("discrete-set", Some(Ok(set))) => self.discrete_sets.push(set),
            ("device-set", Some(Ok(set))) => self.device_sets.push(set),
            ("array-length", Some(Ok(length))) => self.array_length = Some(length),
            ("sizes-buffer", Some(Ok(index))) => self.sizes_buffer = index,
            ("framebuffer-fetch", None) => self.framebuffer_fetch = true,
            ("layered-attachments", None) => self.layered_attachments = true,
            ("1d-as-2d", None) => self.textures_1d_as_2d = true,
            ("texture-fences", None) => self.texture_fences = true,
            ("pad-colors", None) => self.pads_colors = true,
            ("no-point-size", None) => self.point_size = false,
            ("quad-groups", None) => self.ios_simd_groups = false,
            _ => return false,
        }
        true
    }

    /// `since` has versions such as 21 for 2.1.
    pub(super) fn has(&self, since: Since) -> bool {
        let first = self.first_version(since);
        self.version >= first / 10 * 10000 + first % 10 * 100
    }

    pub(super) fn require(&self, since: Since, at: Id, feature: &str) -> Result<()> {
        if self.has(since) {
            return Ok(());
        }
        let first = self.first_version(since);
        Err(Refusal::new(at, format!("{feature}: that takes {}.{}", first / 10, first % 10)))
    }

    fn first_version(&self, Since(mac, ios): Since) -> u32 {
        if self.ios { ios } else { mac }
    }

    pub(super) fn has_quad_subgroups(&self) -> bool {
        self.ios && !self.ios_simd_groups
    }

    pub(super) fn has_texture_buffers(&self) -> bool {
        self.native_texel_buffers && self.has(Since(21, 21))
    }
}
