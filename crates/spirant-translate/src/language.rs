//! The languages that can be written, and their names.

use std::fmt;

/// A language to translate into. A version of GLSL is the number after `#version`, and one of HLSL or MSL is its two
/// digits.
///
/// It displays as people write it, such as "ESSL 3.00". [`name`](Self::name) is for command lines and file names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `wgsl`, for WebGPU.
    #[default]
    Wgsl,
    /// `glsl120` to `glsl460`, for OpenGL.
    Glsl(u32),
    /// `essl100` to `essl320`, for OpenGL ES and WebGL.
    Essl(u32),
    /// `glsl140-vulkan` to `glsl460-vulkan`.
    VulkanGlsl(u32),
    /// `essl310-vulkan` and `essl320-vulkan`.
    VulkanEssl(u32),
    /// `hlsl50` to `hlsl68`, for Direct3D.
    Hlsl(u32),
    /// `msl20` to `msl32`, for Metal on macOS.
    Msl(u32),
    /// `msl20-ios` to `msl32-ios`.
    IosMsl(u32),
    /// `glsl`, in the version and dialect that the options for GLSL choose, which by default are the source's.
    AnyGlsl,
    /// `hlsl`, for the shader model that the options for HLSL choose.
    AnyHlsl,
    /// `msl`, in the version and for the platform that the options for MSL choose.
    AnyMsl,
}

/// The languages that one translator writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// WGSL.
    Wgsl,
    /// GLSL and ESSL, for OpenGL or Vulkan.
    Glsl,
    /// HLSL.
    Hlsl,
    /// MSL.
    Msl,
}

const MSL_VERSIONS: &[u32] = &[20, 21, 22, 23, 24, 30, 31, 32];

type Series = (fn(u32) -> Language, &'static [u32]);

const VERSIONS: [Series; 7] = [
    (Language::Glsl, &[120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460]),
    (Language::Essl, &[100, 300, 310, 320]),
    (Language::VulkanGlsl, &[140, 150, 330, 400, 410, 420, 430, 440, 450, 460]),
    (Language::VulkanEssl, &[310, 320]),
    (Language::Hlsl, &[50, 51, 60, 61, 62, 63, 64, 65, 66, 67, 68]),
    (Language::Msl, MSL_VERSIONS),
    (Language::IosMsl, MSL_VERSIONS),
];

impl Language {
    /// All that there are, whether or not their cargo features are on.
    pub fn all() -> impl Iterator<Item = Self> {
        let versioned = VERSIONS.into_iter().flat_map(|(language, versions)| versions.iter().copied().map(language));
        [Self::Wgsl, Self::AnyGlsl, Self::AnyHlsl, Self::AnyMsl].into_iter().chain(versioned)
    }

    /// The language with a name such as `wgsl`, `essl300`, `glsl460-vulkan`, `hlsl51` or `msl24-ios`.
    pub fn parse(name: &str) -> Option<Self> {
        let (start, rest) = name.split_at(name.find(|next: char| next.is_ascii_digit()).unwrap_or(name.len()));
        let (digits, end) = rest.split_at(rest.find('-').unwrap_or(rest.len()));
        let version = digits.parse().ok().filter(|_| !digits.starts_with('0'));
        let is_whole = version.is_some() || digits.is_empty();
        Self::all().find(|language| is_whole && language.parts() == (start, version, end))
    }

    /// What [`parse`](Self::parse) takes.
    pub fn name(self) -> String {
        match self.parts() {
            (start, Some(version), end) => format!("{start}{version}{end}"),
            (start, None, _) => start.into(),
        }
    }

    /// Whether there is such a version.
    pub fn exists(self) -> bool {
        Self::all().any(|language| language == self)
    }

    /// Which translator writes it.
    pub fn family(self) -> Family {
        match self {
            Self::Wgsl => Family::Wgsl,
            Self::Glsl(_) | Self::Essl(_) | Self::VulkanGlsl(_) | Self::VulkanEssl(_) | Self::AnyGlsl => Family::Glsl,
            Self::Hlsl(_) | Self::AnyHlsl => Family::Hlsl,
            Self::Msl(_) | Self::IosMsl(_) | Self::AnyMsl => Family::Msl,
        }
    }

    /// What its name has before the version, the version, and what follows.
    fn parts(self) -> (&'static str, Option<u32>, &'static str) {
        match self {
            Self::Wgsl | Self::AnyGlsl | Self::AnyHlsl | Self::AnyMsl => (self.family().name(), None, ""),
            Self::Glsl(version) => ("glsl", Some(version), ""),
            Self::Essl(version) => ("essl", Some(version), ""),
            Self::VulkanGlsl(version) => ("glsl", Some(version), "-vulkan"),
            Self::VulkanEssl(version) => ("essl", Some(version), "-vulkan"),
            Self::Hlsl(version) => ("hlsl", Some(version), ""),
            Self::Msl(version) => ("msl", Some(version), ""),
            Self::IosMsl(version) => ("msl", Some(version), "-ios"),
        }
    }
}

impl Family {
    /// Its name in lower case, which is also that of its cargo feature in this crate.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Glsl => "glsl",
            Self::Hlsl => "hlsl",
            Self::Msl => "msl",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, version, _) = self.parts();
        let title = start.to_ascii_uppercase();
        match (self.family(), version) {
            (Family::Wgsl, _) => write!(f, "{title}"),
            (_, None) => write!(f, "this version of {title}"),
            (Family::Glsl, Some(version)) => write!(f, "{title} {}.{:02}", version / 100, version % 100),
            (_, Some(version)) => write!(f, "{title} {}.{}", version / 10, version % 10),
        }?;
        match self {
            Self::VulkanGlsl(_) | Self::VulkanEssl(_) => f.write_str(" for Vulkan"),
            Self::IosMsl(_) => f.write_str(" for iOS"),
            _ => Ok(()),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::Language;

    #[test]
    fn names_are_read_back() {
        assert!(Language::all().all(|language| Language::parse(&language.name()) == Some(language)));
        assert_eq!(Language::parse("essl310-vulkan"), Some(Language::VulkanEssl(310)));
        assert_eq!(Language::Essl(100).to_string(), "ESSL 1.00");
        assert_eq!(Language::IosMsl(24).to_string(), "MSL 2.4 for iOS");
    }

    #[test]
    fn only_real_versions_have_names() {
        for name in ["essl", "glsl300", "glsl0330", "essl300-vulkan", "hlsl52", "msl2x", "msl-ios", "wgsl1", "WGSL"] {
            assert_eq!(Language::parse(name), None, "{name}");
        }
    }
}
