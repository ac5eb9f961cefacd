//! Versions of SPIR-V.

#![deny(missing_docs, reason = "users see these items")]

use std::fmt;

/// The extensions that need more than SPIR-V 1.0.
#[rustfmt::skip]
const EXTENSION_VERSIONS: [(&str, Version); 11] = [
    ("SPV_KHR_vulkan_memory_model", Version::V1_3),
    ("SPV_QCOM_cooperative_matrix_conversion", Version::V1_3),
    ("SPV_EXT_mesh_shader", Version::V1_4),
    ("SPV_EXT_shader_invocation_reorder", Version::V1_4),
    ("SPV_KHR_opacity_micromap", Version::V1_4),
    ("SPV_KHR_workgroup_memory_explicit_layout", Version::V1_4),
    ("SPV_NV_cluster_acceleration_structure", Version::V1_4),
    ("SPV_NV_linear_swept_spheres", Version::V1_4),
    ("SPV_NV_shader_invocation_reorder", Version::V1_4),
    ("SPV_QCOM_image_processing", Version::V1_4),
    ("SPV_QCOM_image_processing2", Version::V1_4),
];

/// A version of SPIR-V, held as the word that a module's header has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(
    /// The word.
    pub u32,
);

impl Version {
    /// SPIR-V 1.0.
    pub const V1_0: Self = Self::new(1, 0);
    /// SPIR-V 1.1.
    pub const V1_1: Self = Self::new(1, 1);
    /// SPIR-V 1.2.
    pub const V1_2: Self = Self::new(1, 2);
    /// SPIR-V 1.3.
    pub const V1_3: Self = Self::new(1, 3);
    /// SPIR-V 1.4.
    pub const V1_4: Self = Self::new(1, 4);
    /// SPIR-V 1.5.
    pub const V1_5: Self = Self::new(1, 5);
    /// SPIR-V 1.6.
    pub const V1_6: Self = Self::new(1, 6);
    /// The newest version that the grammar describes.
    pub const LATEST: Self = Self::V1_6;

    /// The published versions, the oldest first.
    pub const ALL: [Self; 7] = [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];

    /// The published version with a name such as `1.3`.
    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|version| name == version.to_string())
    }

    /// The version `major.minor`, whether or not it is published.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self((major as u32) << 16 | (minor as u32) << 8)
    }

    /// The 1 of 1.6.
    pub const fn major(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The 6 of 1.6.
    pub const fn minor(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The oldest version that may declare an extension.
    #[doc(hidden)]
    pub fn first_for_extension(name: &str) -> Self {
        EXTENSION_VERSIONS.iter().find(|(known, _)| *known == name).map_or(Self::V1_0, |&(_, first)| first)
    }

    /// Whether this is a published version.
    pub fn is_known(self) -> bool {
        self == Self::new(self.major(), self.minor()) && (Self::V1_0..=Self::LATEST).contains(&self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major(), self.minor())
    }
}
