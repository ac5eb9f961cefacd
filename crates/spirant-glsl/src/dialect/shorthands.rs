//! Short forms of the checks that a feature is in this version of the language.

use spirant_source::Pos;

use super::Feature;
use super::families::{ENHANCED_LAYOUTS, PACK_420};
use crate::{Context, Ext, Profiles, Stage, Stages};

impl Context {
    /// In ESSL, the feature needs this version or one of these extensions. No version has it if `version` is 0.
    #[inline]
    pub(crate) fn need_es(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.require_version(at, Profiles::ES, version, extensions, feature);
    }

    /// The same for desktop GLSL.
    #[inline]
    pub(crate) fn need_desktop(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.require_version(at, Profiles::DESKTOP, version, extensions, feature);
    }

    /// The same for desktop GLSL from 1.50 on, which is where profiles begin.
    #[inline]
    pub(crate) fn need_profiled(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.require_version(at, Profiles::MODERN, version, extensions, feature);
    }

    /// The same for desktop GLSL before 1.50.
    #[inline]
    pub(crate) fn need_early(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.require_version(at, Profiles::NONE, version, extensions, feature);
    }

    #[inline]
    pub(crate) fn forbid_es(&mut self, at: Pos, feature: impl Feature) {
        self.require_profile(at, Profiles::DESKTOP, feature);
    }

    /// Rules out desktop GLSL before 1.50.
    #[inline]
    pub(crate) fn forbid_early(&mut self, at: Pos, feature: impl Feature) {
        self.require_profile(at, !Profiles::NONE, feature);
    }

    /// Allows only the core and compatibility profiles.
    #[inline]
    pub(crate) fn only_profiled(&mut self, at: Pos, feature: impl Feature) {
        self.require_profile(at, Profiles::MODERN, feature);
    }

    /// What came with GLSL 1.30 and ESSL 3.00.
    #[inline]
    pub(crate) fn need_glsl_130(&mut self, at: Pos, feature: impl Feature) {
        self.need_early(at, 130, &[], feature);
        self.need_es(at, 300, &[], feature);
    }

    /// Arrays became values in GLSL 1.20 and ESSL 3.00.
    #[inline]
    pub(crate) fn need_array_objects(&mut self, at: Pos, feature: impl Feature) {
        self.need_early(at, 120, &[Ext::_3DL_array_objects], feature);
        self.need_es(at, 300, &[], feature);
    }

    /// What came with GLSL 4.20 and never to ESSL.
    #[inline]
    pub(crate) fn need_420pack(&mut self, at: Pos, feature: impl Feature) {
        self.forbid_es(at, feature);
        self.need_desktop(at, 420, PACK_420, feature);
    }

    /// What came with GLSL 4.40 and never to ESSL.
    pub(crate) fn need_enhanced_layouts(&mut self, at: Pos, feature: impl Feature) {
        self.only_profiled(at, feature);
        self.need_profiled(at, 440, ENHANCED_LAYOUTS, feature);
    }

    #[inline]
    pub(crate) fn need_stage(&mut self, at: Pos, stages: &[Stage], feature: impl Feature) {
        if !stages.contains(&self.stage) {
            self.require_stage(at, stages.iter().map(|&stage| Stages::of(stage)).collect(), feature);
        }
    }

    #[inline]
    pub(crate) fn need_extension(&mut self, at: Pos, extension: Ext, feature: impl Feature) {
        self.require_extensions(at, &[extension], feature);
    }
}
