//! `glslang_input_t`, and the options that it stands for.

use std::ffi::c_int;

use spirant::glsl::{AssumedVersion, ClassicStyle, Profile, Recovery};
use spirant::{Options, Stage, Target};

use super::includes::Callbacks;
use super::resources::Limits;
use crate::foreign::{Text, spirv_version, vulkan_version};

#[repr(C)]
pub struct Input<'a> {
    pub language: u32,
    pub stage: u32,
    pub client: u32,
    pub client_version: u32,
    pub target_language: u32,
    pub target_language_version: u32,
    pub code: Text,
    pub default_version: c_int,
    pub default_profile: u32,
    pub forces_default: c_int,
    pub forward_compatible: c_int,
    pub messages: Messages,
    pub limits: Option<&'a Limits>,
    pub callbacks: Callbacks,
}

/// `glslang_messages_t`.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Messages(pub u32);

/// The numbers of the bits of [`Messages`] that matter for GLSL.
#[derive(Clone, Copy)]
pub enum Bit {
    RelaxedErrors = 0,
    SuppressWarnings = 1,
    Tree = 2,
    ReadHlsl = 6,
    CascadingErrors = 7,
    KeepUncalled = 8,
    HlslOffsets = 9,
    DebugInformation = 10,
    Enhanced = 15,
    AbsolutePaths = 16,
    Columns = 17,
    OptimizeIo = 18,
    ValidateIo = 19,
    RelaxBindingLimits = 20,
}

impl Messages {
    pub fn has(self, bit: Bit) -> bool {
        self.0 >> bit as u32 & 1 != 0
    }

    pub fn style(self) -> ClassicStyle {
        let mut style = ClassicStyle::default();
        style.columns = self.has(Bit::Columns);
        style.absolute_paths = self.has(Bit::AbsolutePaths);
        style
    }
}

/// `glslang_stage_t` counts in the order of [`Stage`].
pub fn stage(enumerator: u32) -> Option<Stage> {
    spirant::glsl::stages().nth(enumerator as usize)
}

impl Input<'_> {
    pub fn is_hlsl(&self) -> bool {
        self.language == 2 || self.messages.has(Bit::ReadHlsl)
    }

    pub fn target(&self) -> Target {
        let target = match self.client {
            1 => Target::vulkan(vulkan_version(self.client_version).unwrap_or_default()),
            2 => Target::OPENGL,
            _ => return Target::NONE,
        };
        let spirv = spirv_version(self.target_language_version).filter(|_| self.target_language == 1);
        target.with_spirv(spirv.unwrap_or(target.spirv))
    }

    /// Sets what is given anew for each reading of a shader.
    pub fn apply(&self, options: &mut Options) {
        let glsl = &mut options.glsl;
        let has = |bit| self.messages.has(bit);
        let profile = match self.default_profile {
            2 => Profile::Core,
            4 => Profile::Compatibility,
            8 => Profile::Es,
            _ => Profile::None,
        };
        let number = self.default_version.try_into().unwrap_or(u16::MAX);
        glsl.assumed_version = Some(AssumedVersion::new(number, profile, self.forces_default != 0));
        glsl.resources = self.limits.map(Limits::resources).unwrap_or_default();
        glsl.recovery = if has(Bit::CascadingErrors) { Recovery::Cascade } else { Recovery::StopAtFirst };
        glsl.relaxed_errors = has(Bit::RelaxedErrors);
        glsl.suppress_warnings = has(Bit::SuppressWarnings);
        glsl.hlsl_offsets = has(Bit::HlslOffsets);
        glsl.enhanced_messages = has(Bit::Enhanced);
        glsl.relax_set_binding_limits = has(Bit::RelaxBindingLimits);
    }
}
