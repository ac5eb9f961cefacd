//! What every target takes. Each language has options of its own beside these.

use spirant_spirv::ExecutionModel;

use crate::{Edit, Language, Origin, Place};

/// How to translate. A [`Language`] converts into the defaults for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What to write.
    pub language: Language,
    /// The name of the entry point to translate. By default, the first of the module.
    pub entry_point: Option<String>,
    /// Its stage, for a module in which several have the name.
    pub stage: Option<ExecutionModel>,
    /// Where to put resources, in place of where they would go.
    pub places: Vec<(Origin, Place)>,
    /// Negates the y of the position that a stage writes.
    pub flip_y: bool,
    /// For GLSL, takes the z of that position from Vulkan's range, 0 to w, to OpenGL's, -w to w. For the other languages
    /// it goes the other way. For the other languages
    /// it does the reverse.
    pub fix_clip_space: bool,
    /// Changes to make to the module first, in order.
    pub edits: Vec<Edit>,
    /// For WGSL alone.
    #[cfg(feature = "wgsl")]
    pub wgsl: crate::wgsl::Options,
    /// For GLSL and ESSL alone. Its version and dialect count only for [`Language::AnyGlsl`].
    #[cfg(feature = "glsl")]
    pub glsl: crate::glsl::Options,
    /// For HLSL alone. Its shader model counts only for [`Language::AnyHlsl`].
    #[cfg(feature = "hlsl")]
    pub hlsl: crate::hlsl::Options,
    /// For MSL alone. Its version and platform count only for [`Language::AnyMsl`].
    #[cfg(feature = "msl")]
    pub msl: crate::msl::Options,
}

impl From<Language> for Options {
    fn from(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
}

impl Options {
    /// Whether an entry point is among those asked for.
    pub fn allows(&self, name: &str, stage: ExecutionModel) -> bool {
        self.entry_point.as_ref().is_none_or(|wanted| wanted == name) && self.stage.is_none_or(|wanted| wanted == stage)
    }

    /// The language with its version, where the options of that language state one.
    pub fn stated_language(&self) -> Language {
        match self.language {
            #[cfg(feature = "glsl")]
            Language::AnyGlsl if let Some(version) = self.glsl.version => {
                match (self.glsl.es.unwrap_or(Language::Essl(version).exists()), self.glsl.vulkan_semantics) {
                    (false, false) => Language::Glsl(version),
                    (true, false) => Language::Essl(version),
                    (false, true) => Language::VulkanGlsl(version),
                    (true, true) => Language::VulkanEssl(version),
                }
            }
            #[cfg(feature = "hlsl")]
            Language::AnyHlsl => Language::Hlsl(self.hlsl.shader_model),
            #[cfg(feature = "msl")]
            Language::AnyMsl => {
                let version = self.msl.version / 10000 * 10 + self.msl.version / 100 % 10;
                if self.msl.ios { Language::IosMsl(version) } else { Language::Msl(version) }
            }
            other => other,
        }
    }

    /// Takes a setting of its language as the command line spells it, such as MSL's `argument-buffers`. Says whether
    /// there is such a setting.
    #[must_use]
    pub fn set(&mut self, setting: &str) -> bool {
        match (self.language.family(), setting) {
            #[cfg(feature = "wgsl")]
            (crate::Family::Wgsl, _) => self.wgsl.set(setting),
            #[cfg(feature = "glsl")]
            (crate::Family::Glsl, _) => self.glsl.set(setting),
            #[cfg(feature = "hlsl")]
            (crate::Family::Hlsl, _) => self.hlsl.set(setting),
            #[cfg(feature = "msl")]
            (crate::Family::Msl, _) => self.msl.set(setting),
            #[cfg(not(all(feature = "wgsl", feature = "glsl", feature = "hlsl", feature = "msl")))]
            _ => false,
        }
    }

    /// The place that the user has chosen for a resource.
    pub fn place_of(&self, origin: Origin) -> Option<Place> {
        self.places.iter().rfind(|&&(chosen, _)| chosen == origin).map(|&(_, place)| place)
    }
}
