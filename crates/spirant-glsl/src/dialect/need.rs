//! What a feature needs, as data for tables.

use spirant_source::Pos;

use crate::{Context, Ext, Profiles, Stages};

/// One condition on the dialect. In those with a version, any of the extensions does as well as the version.
#[derive(Clone, Copy)]
pub enum Need {
    /// What ESSL must have.
    Essl(u16, &'static [Ext]),
    /// What desktop GLSL must have.
    Glsl(u16, &'static [Ext]),
    /// The same from GLSL 1.50 on, which is where profiles begin.
    ProfiledGlsl(u16, &'static [Ext]),
    /// The same before GLSL 1.50.
    EarlyGlsl(u16, &'static [Ext]),
    Profile(Profiles),
    Stage(Stages),
    /// One of these, whatever the version.
    Extension(&'static [Ext]),
    Vulkan,
    Spirv,
    NotSpirv,
    /// What is needed where the target is not SPIR-V.
    UnlessSpirv(&'static [Need]),
    /// What is needed in these stages.
    InStages(Stages, &'static [Need]),
    /// Needs for which messages give the feature another name.
    Called(&'static str, &'static [Need]),
}

/// In place of a version, where only an extension will do.
pub const NEVER: u16 = 0;

/// Rules out ESSL.
pub const DESKTOP: Need = Need::Profile(Profiles::DESKTOP);
/// Rules out ESSL, and GLSL before 1.50.
pub const PROFILED: Need = Need::Profile(Profiles::MODERN);
/// Rules out GLSL before 1.50.
pub const NOT_EARLY: Need = Need::Profile(Profiles::MODERN.union(Profiles::ES));

impl Context {
    /// Reports each of `needs` that is not met.
    pub fn require(&mut self, at: Pos, needs: &[Need], feature: &str) {
        for &need in needs {
            match need {
                Need::Essl(version, others) => _ = self.require_version(at, Profiles::ES, version, others, feature),
                Need::Glsl(version, others) => {
                    _ = self.require_version(at, Profiles::DESKTOP, version, others, feature)
                }
                Need::ProfiledGlsl(version, others) => {
                    self.require_version(at, Profiles::MODERN, version, others, feature);
                }
                Need::EarlyGlsl(version, others) => {
                    _ = self.require_version(at, Profiles::NONE, version, others, feature)
                }
                Need::Profile(profiles) => _ = self.require_profile(at, profiles, feature),
                Need::Stage(stages) => _ = self.require_stage(at, stages, feature),
                Need::Extension(extensions) => _ = self.require_extensions(at, extensions, feature),
                Need::Vulkan => _ = self.require_vulkan(at, feature),
                Need::Spirv => _ = self.require_spirv(at, feature),
                Need::NotSpirv => _ = self.forbid_spirv(at, feature),
                Need::UnlessSpirv(_) if self.is_spirv() => {}
                Need::InStages(stages, _) if !stages.has(self.stage) => {}
                Need::UnlessSpirv(needs) | Need::InStages(_, needs) => self.require(at, needs, feature),
                Need::Called(name, needs) => self.require(at, needs, name),
            }
        }
    }
}
