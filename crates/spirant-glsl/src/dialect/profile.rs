//! Profiles.

/// What follows the number in `#version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// Desktop GLSL before 1.50, which has no profiles.
    None,
    /// Desktop GLSL without what is deprecated.
    Core,
    /// Desktop GLSL with it.
    Compatibility,
    /// ESSL.
    Es,
}

impl Profile {
    /// Its word in `#version`, or `none`.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Core => "core",
            Self::Compatibility => "compatibility",
            Self::Es => "es",
        }
    }
}

bitflags::bitflags! {
    /// A set of [`Profile`]s.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Profiles: u8 {
        const NONE = 1 << Profile::None as u8;
        const CORE = 1 << Profile::Core as u8;
        const COMPATIBILITY = 1 << Profile::Compatibility as u8;
        const ES = 1 << Profile::Es as u8;
        /// Desktop GLSL from 1.50 on.
        const MODERN = Self::CORE.bits() | Self::COMPATIBILITY.bits();
        const DESKTOP = Self::NONE.bits() | Self::MODERN.bits();
        const ALL = Self::DESKTOP.bits() | Self::ES.bits();
    }
}

impl Profiles {
    #[inline]
    pub const fn has(self, profile: Profile) -> bool {
        self.bits() & 1 << profile as u8 != 0
    }
}
