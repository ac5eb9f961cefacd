//! Checks that the dialect has a feature. Each costs a comparison or two unless it has something to report.
//!
//! `feature` is what the message calls the thing. Those that return a `bool` tell whether it is allowed.

use spirant_source::{Diagnostic, Name, Pos, Text};

use super::extension::Behavior;
use super::stage_names;
use crate::report::problems::*;
use crate::{Context, Ext, Profiles, SpirvVersion, Stages};

/// What a message calls a feature: some text, or a name.
pub trait Feature: Copy {
    fn text(&self) -> Text<'_>;
}

impl Feature for &str {
    fn text(&self) -> Text<'_> {
        Text::Plain(self)
    }
}

impl Feature for Name {
    fn text(&self) -> Text<'_> {
        Text::Name(*self)
    }
}

impl Feature for Text<'_> {
    fn text(&self) -> Text<'_> {
        *self
    }
}

impl Context {
    #[inline]
    pub fn require_profile(&mut self, at: Pos, profiles: Profiles, feature: impl Feature) -> bool {
        profiles.has(self.profile)
            || self.refuse(at, WrongProfile { feature: feature.text(), profile: self.profile.name() })
    }

    #[inline]
    pub fn require_stage(&mut self, at: Pos, stages: Stages, feature: impl Feature) -> bool {
        stages.has(self.stage)
            || self.refuse(at, WrongStage { feature: feature.text(), stage: stage_names(self.stage).name })
    }

    /// Within `profiles`, the feature needs version `first` (0: none will do) or one of `extensions`.
    #[inline]
    pub fn require_version(
        &mut self,
        at: Pos,
        profiles: Profiles,
        first: u16,
        extensions: &[Ext],
        feature: impl Feature,
    ) -> bool {
        if !profiles.has(self.profile) {
            return true;
        }
        let is_allowed = first != 0 && self.version >= first || self.any_enabled(extensions);
        if !is_allowed {
            self.refuse_version(at, first, extensions, feature.text());
        } else if extensions.iter().any(|&extension| self.behavior(extension) == Behavior::Warn) {
            self.warn_of_use(at, extensions, feature.text(), false);
        }
        is_allowed
    }

    /// The feature needs one of `extensions`, whatever the version.
    #[inline]
    pub fn require_extensions(&mut self, at: Pos, extensions: &[Ext], feature: impl Feature) -> bool {
        extensions.iter().any(|&extension| matches!(self.behavior(extension), Behavior::Enable | Behavior::Require))
            || self.lack_extensions(at, extensions, feature.text(), Self::submit)
    }

    /// Within `profiles`, the feature is deprecated from `version` on.
    #[inline]
    pub fn deprecated(&mut self, at: Pos, profiles: Profiles, version: u16, feature: impl Feature) {
        if profiles.has(self.profile) && self.version >= version && !self.options.suppress_warnings {
            self.record(at, DeprecatedFeature { feature: feature.text(), version });
        }
    }

    /// Within `profiles`, the feature is gone from `version` on.
    #[inline]
    pub fn removed(&mut self, at: Pos, profiles: Profiles, version: u16, feature: impl Feature) {
        if profiles.has(self.profile) && self.version >= version {
            self.report(at, RemovedFeature { feature: feature.text(), profile: self.profile.name(), version });
        }
    }

    #[inline]
    pub fn require_vulkan(&mut self, at: Pos, feature: impl Feature) -> bool {
        self.is_vulkan() || self.refuse(at, OnlyVulkan { feature: feature.text() })
    }

    #[inline]
    pub fn require_spirv(&mut self, at: Pos, feature: impl Feature) -> bool {
        self.is_spirv() || self.refuse(at, OnlySpirv { feature: feature.text() })
    }

    pub fn require_spirv_version(&mut self, at: Pos, first: SpirvVersion, feature: impl Feature) -> bool {
        self.has_spirv(first) || self.refuse(at, SpirvTooOld { feature: feature.text(), first: &first.to_string() })
    }

    /// Relaxed Vulkan rules allow it all the same.
    #[inline]
    pub fn forbid_vulkan(&mut self, at: Pos, feature: impl Feature) -> bool {
        !self.is_vulkan() || self.is_relaxed_vulkan() || self.refuse(at, NotVulkan { feature: feature.text() })
    }

    #[inline]
    pub fn forbid_spirv(&mut self, at: Pos, feature: impl Feature) -> bool {
        !self.is_spirv() || self.refuse(at, NotSpirv { feature: feature.text() })
    }

    #[cold]
    fn refuse(&mut self, at: Pos, problem: FeatureProblem) -> bool {
        self.report(at, problem);
        false
    }

    #[cold]
    fn refuse_version(&mut self, at: Pos, first: u16, extensions: &[Ext], feature: Text) {
        let suffix = if self.is_es() { " es" } else { "" };
        let version = format!("{}{}", self.version, if self.version == 100 { "" } else { suffix });
        let diagnostic = self.report(at, WrongVersion { feature, version: &version });
        diagnostic.notes.extend((first != 0).then(|| format!("it needs `#version {first}{suffix}` or later")));
        diagnostic.notes.extend(how_to_enable(extensions));
    }

    /// Deals with a feature none of whose extensions is fully on. `submit` takes the error, if there is one.
    #[cold]
    pub(super) fn lack_extensions(
        &mut self,
        at: Pos,
        extensions: &[Ext],
        feature: Text,
        submit: fn(&mut Self, Diagnostic) -> &mut Diagnostic,
    ) -> bool {
        if self.options.relaxed_errors || self.any_enabled(extensions) {
            self.warn_of_use(at, extensions, feature, self.options.relaxed_errors);
            return true;
        }
        let wanted = if let [only] = extensions { only.name() } else { "Possible extensions include:" };
        let diagnostic = self.describe(at, ExtensionOff { feature, extensions: wanted });
        submit(self, diagnostic).notes.extend(how_to_enable(extensions));
        if extensions.len() > 1 {
            extensions
                .iter()
                .for_each(|extension| _ = self.record(Pos::NONE, PossibleExtension { extension: extension.name() }));
        }
        false
    }

    #[cold]
    fn warn_of_use(&mut self, at: Pos, extensions: &[Ext], feature: Text, includes_disabled: bool) {
        for &extension in extensions {
            match self.behavior(extension) {
                Behavior::Disable if includes_disabled => _ = self.record(at, ExtensionAssumed),
                Behavior::Warn => {}
                _ => continue,
            }
            self.record(at, ExtensionUsed { extension: extension.name(), feature });
        }
    }
}

pub(crate) fn how_to_enable(extensions: &[Ext]) -> Option<String> {
    // The extension that is not one vendor's is the best advice.
    let is_common = |extension: &&Ext| ["GL_EXT_", "GL_KHR_"].iter().any(|prefix| extension.name().starts_with(prefix));
    let best = extensions.iter().find(is_common).or(extensions.first())?;
    let others: Vec<_> = extensions.iter().filter(|&other| other != best).map(|other| other.name()).collect();
    let others = if others.is_empty() { String::new() } else { format!(" (or {})", others.join(", ")) };
    Some(format!("enable it with `#extension {} : require`{others}", best.name()))
}
