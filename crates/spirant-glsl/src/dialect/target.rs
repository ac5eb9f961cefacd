//! What a shader is compiled for.

use std::fmt;

/// The API whose rules a shader follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Api {
    /// The shader is only checked, by the rules of plain GLSL.
    #[default]
    None,
    /// OpenGL, with `GL_ARB_gl_spirv`.
    OpenGl,
    /// Vulkan, with `GL_KHR_vulkan_glsl`.
    Vulkan,
}

/// A version of SPIR-V to compile to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpirvVersion {
    /// No SPIR-V is made. It is less than any version.
    #[default]
    None,
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V1_4,
    V1_5,
    V1_6,
}

impl SpirvVersion {
    /// All but `None`, the oldest first.
    pub const ALL: [Self; 7] = [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];

    /// The number after `1.`.
    pub fn minor(self) -> u8 {
        (self as u8).saturating_sub(1)
    }
}

impl fmt::Display for SpirvVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.minor())
    }
}

/// A version of Vulkan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum VulkanVersion {
    /// Vulkan 1.0.
    #[default]
    V1_0,
    /// Vulkan 1.1.
    V1_1,
    /// Vulkan 1.2.
    V1_2,
    /// Vulkan 1.3.
    V1_3,
    /// Vulkan 1.4.
    V1_4,
}

impl VulkanVersion {
    /// The oldest first.
    pub const ALL: [Self; 5] = [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4];

    /// The latest SPIR-V that every driver for it takes.
    pub fn spirv(self) -> SpirvVersion {
        match self {
            Self::V1_0 => SpirvVersion::V1_0,
            Self::V1_1 => SpirvVersion::V1_3,
            Self::V1_2 => SpirvVersion::V1_5,
            Self::V1_3 | Self::V1_4 => SpirvVersion::V1_6,
        }
    }
}

impl fmt::Display for VulkanVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", *self as u8)
    }
}

/// What a shader is compiled for. The default is Vulkan 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// Whose rules apply.
    pub api: Api,
    /// It matters only where the API is Vulkan.
    pub vulkan: VulkanVersion,
    /// The version of the module.
    pub spirv: SpirvVersion,
    /// The value of the macro `VULKAN` or `GL_SPIRV`.
    pub semantics: i32,
    /// Vulkan takes default uniforms, atomic counters, `gl_VertexID` and `gl_InstanceID` (`-R`).
    pub is_relaxed: bool,
}

impl Target {
    /// Plain GLSL, for which no SPIR-V is made.
    pub const NONE: Self = Self {
        api: Api::None,
        vulkan: VulkanVersion::V1_0,
        spirv: SpirvVersion::None,
        semantics: 100,
        is_relaxed: false,
    };

    /// OpenGL with `GL_ARB_gl_spirv`.
    pub const OPENGL: Self = Self { api: Api::OpenGl, spirv: SpirvVersion::V1_0, ..Self::NONE };

    /// The usual targets, by the names that `--target-env` takes.
    pub fn named() -> [(&'static str, Self); 8] {
        [
            ("vulkan1.0", Self::vulkan(VulkanVersion::V1_0)),
            ("vulkan1.1", Self::vulkan(VulkanVersion::V1_1)),
            ("vulkan1.1spv1.4", Self { spirv: SpirvVersion::V1_4, ..Self::vulkan(VulkanVersion::V1_1) }),
            ("vulkan1.2", Self::vulkan(VulkanVersion::V1_2)),
            ("vulkan1.3", Self::vulkan(VulkanVersion::V1_3)),
            ("vulkan1.4", Self::vulkan(VulkanVersion::V1_4)),
            ("opengl", Self::OPENGL),
            ("none", Self::NONE),
        ]
    }

    /// The target with one of those names.
    pub fn parse(name: &str) -> Option<Self> {
        Self::named().into_iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// A version of Vulkan, with the latest SPIR-V that it must take.
    pub fn vulkan(version: VulkanVersion) -> Self {
        Self { api: Api::Vulkan, vulkan: version, spirv: version.spirv(), ..Self::NONE }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::vulkan(VulkanVersion::V1_0)
    }
}
