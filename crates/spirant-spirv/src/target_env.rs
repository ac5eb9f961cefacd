//! The environments that consume modules, under the names that `--target-env` takes.

#![deny(missing_docs, reason = "users see these items")]

use crate::Version;

/// The API whose rules a module follows, with its major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Api {
    /// Only the rules of SPIR-V itself.
    Universal,
    /// Vulkan.
    Vulkan(u8, u8),
    /// OpenGL.
    OpenGl(u8, u8),
    /// The full profile of OpenCL.
    OpenCl(u8, u8),
    /// The embedded profile of OpenCL.
    OpenClEmbedded(u8, u8),
}

/// An environment that consumes modules, such as Vulkan 1.3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetEnv {
    /// Whose rules apply.
    pub api: Api,
    /// The latest version of SPIR-V that the environment takes.
    pub version: Version,
}

#[rustfmt::skip]
const ENVIRONMENTS: &[(&str, Api, Version)] = &[
    ("vulkan1.0", Api::Vulkan(1, 0), Version::V1_0),
    ("vulkan1.1", Api::Vulkan(1, 1), Version::V1_3),
    ("vulkan1.1spv1.4", Api::Vulkan(1, 1), Version::V1_4),
    ("vulkan1.2", Api::Vulkan(1, 2), Version::V1_5),
    ("vulkan1.3", Api::Vulkan(1, 3), Version::V1_6),
    ("vulkan1.4", Api::Vulkan(1, 4), Version::V1_6),
    ("spv1.0", Api::Universal, Version::V1_0),
    ("spv1.1", Api::Universal, Version::V1_1),
    ("spv1.2", Api::Universal, Version::V1_2),
    ("spv1.3", Api::Universal, Version::V1_3),
    ("spv1.4", Api::Universal, Version::V1_4),
    ("spv1.5", Api::Universal, Version::V1_5),
    ("spv1.6", Api::Universal, Version::V1_6),
    ("opencl1.2", Api::OpenCl(1, 2), Version::V1_0),
    ("opencl2.0", Api::OpenCl(2, 0), Version::V1_0),
    ("opencl2.1", Api::OpenCl(2, 1), Version::V1_0),
    ("opencl2.2", Api::OpenCl(2, 2), Version::V1_2),
    ("opencl1.2embedded", Api::OpenClEmbedded(1, 2), Version::V1_0),
    ("opencl2.0embedded", Api::OpenClEmbedded(2, 0), Version::V1_0),
    ("opencl2.1embedded", Api::OpenClEmbedded(2, 1), Version::V1_0),
    ("opencl2.2embedded", Api::OpenClEmbedded(2, 2), Version::V1_2),
    ("opengl4.0", Api::OpenGl(4, 0), Version::V1_0),
    ("opengl4.1", Api::OpenGl(4, 1), Version::V1_0),
    ("opengl4.2", Api::OpenGl(4, 2), Version::V1_0),
    ("opengl4.3", Api::OpenGl(4, 3), Version::V1_0),
    ("opengl4.5", Api::OpenGl(4, 5), Version::V1_0),
];

impl TargetEnv {
    /// One that takes SPIR-V up to `version`, under the rules of `api`.
    pub const fn new(api: Api, version: Version) -> Self {
        Self { api, version }
    }

    /// The environment with a name such as `vulkan1.3` or `spv1.6`.
    pub fn parse(name: &str) -> Option<Self> {
        ENVIRONMENTS.iter().find(|row| row.0 == name).map(|&(_, api, version)| Self { api, version })
    }

    /// Every name that [`parse`](Self::parse) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ENVIRONMENTS.iter().map(|row| row.0)
    }
}
