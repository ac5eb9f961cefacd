//! What a shader is compiled for.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

use spirant_spirv::TargetEnv;
pub use spirant_spirv::Version as SpirvVersion;

/// The API whose rules a shader follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Api {
    /// The shader is only checked, by the rules of plain GLSL.
    #[default]
    None,
    /// OpenGL, with `GL_ARB_gl_spirv`.
    OpenGl,
    /// Vulkan, with `GL_KHR_vulkan_glsl`.
    Vulkan,
}

/// A version of Vulkan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Target {
    /// Whose rules apply.
    pub api: Api,
    /// It matters only where the API is Vulkan.
    pub vulkan: VulkanVersion,
    /// The version of the module. It matters only where there is an API.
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
        spirv: SpirvVersion::V1_0,
        semantics: 100,
        is_relaxed: false,
    };

    /// OpenGL with `GL_ARB_gl_spirv`.
    pub const OPENGL: Self = Self { api: Api::OpenGl, ..Self::NONE };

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

    /// The target whose rules glslang's validation applies, which knows none of OpenGL's.
    #[doc(hidden)]
    pub fn as_glslang_validates(self) -> Self {
        if self.api == Api::OpenGl { Self::NONE.with_spirv(self.spirv) } else { self }
    }

    /// The same with another version of SPIR-V.
    #[must_use]
    pub fn with_spirv(self, spirv: SpirvVersion) -> Self {
        Self { spirv, ..self }
    }

    /// The same with or without the relaxed rules.
    #[must_use]
    pub fn relaxed(self, is_relaxed: bool) -> Self {
        Self { is_relaxed, ..self }
    }

    /// The environment in which its modules must be valid.
    pub fn environment(self) -> TargetEnv {
        let api = match self.api {
            Api::None => spirant_spirv::Api::Universal,
            Api::OpenGl => spirant_spirv::Api::OpenGl(4, 5),
            Api::Vulkan => spirant_spirv::Api::Vulkan(1, self.vulkan as u8),
        };
        TargetEnv::new(api, self.spirv)
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::vulkan(VulkanVersion::V1_0)
    }
}
