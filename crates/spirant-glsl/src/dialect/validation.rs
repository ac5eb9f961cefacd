//! Which shaders have their modules validated. `docs/architecture.md` states the rule.

use spirant_tree::{BuiltIn, ModeFlags, Shader};

use crate::{Context, Ext, Stage};

/// The common extensions, whose rules in SPIR-V the checker knows as fully as those of the core language.
const FULLY_CHECKED: &[Ext] = &[
    Ext::ARB_separate_shader_objects,
    Ext::ARB_shader_draw_parameters,
    Ext::ARB_shading_language_420pack,
    Ext::ARB_shading_language_include,
    Ext::EXT_control_flow_attributes,
    Ext::EXT_multiview,
    Ext::EXT_nonuniform_qualifier,
    Ext::EXT_samplerless_texture_functions,
    Ext::EXT_scalar_block_layout,
    Ext::GOOGLE_cpp_style_line_directive,
    Ext::GOOGLE_include_directive,
];

/// What needs no extension in the source, but is no part of core Vulkan.
const UNCOMMON_BUILT_INS: &[BuiltIn] = &[
    BuiltIn::FragColor,
    BuiltIn::FragData,
    BuiltIn::HitKindFrontFacingMicroTriangleNv,
    BuiltIn::HitKindBackFacingMicroTriangleNv,
];

impl Context {
    /// Whether the validator may know rules for `shader` that the checker does not.
    pub(crate) fn needs_validation(&self, shader: &Shader) -> bool {
        let has_unwritten_depth =
            shader.built_ins.contains(BuiltIn::FragDepth) && !shader.modes.flags.contains(ModeFlags::DEPTH_REPLACING);
        self.stage > Stage::Compute
            || self.extensions.were_all_on
            || self.requested_extensions().iter().any(|extension| !FULLY_CHECKED.contains(extension))
            || UNCOMMON_BUILT_INS.iter().any(|&built_in| shader.built_ins.contains(built_in))
            || has_unwritten_depth
            || self.is_ported()
            || self.options.relaxed_errors
            || self.options.auto_sampled_textures
    }
}
