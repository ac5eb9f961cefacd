//! What pragmas do to the shader (GLSL 4.60, 3.3).

use spirant_tree::*;

use super::Checker;
use crate::Pragmas;

const MODES: [(Pragmas, ModeFlags); 8] = [
    (Pragmas::INVARIANT_ALL, ModeFlags::INVARIANT_ALL),
    (Pragmas::USE_STORAGE_BUFFER, ModeFlags::STORAGE_BUFFER_CLASS),
    (Pragmas::USE_VULKAN_MEMORY_MODEL, ModeFlags::VULKAN_MEMORY_MODEL),
    (Pragmas::USE_VARIABLE_POINTERS, ModeFlags::VARIABLE_POINTERS),
    (Pragmas::USE_REPLICATED_COMPOSITES, ModeFlags::REPLICATED_COMPOSITES),
    (Pragmas::PROMOTE_UINT32_INDICES, ModeFlags::PROMOTE_UINT32_INDICES),
    (Pragmas::SHADER_64BIT_INDEXING, ModeFlags::INDEXING_64_BIT),
    (Pragmas::BINARY_DOUBLE_OUTPUT, ModeFlags::BINARY_DOUBLES),
];

/// The built-in outputs that `#pragma STDGL invariant(all)` covers.
#[rustfmt::skip]
const OUTPUTS: [&str; 14] = [
    "gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_CullDistance", "gl_TessLevelOuter", "gl_TessLevelInner",
    "gl_PrimitiveID", "gl_Layer", "gl_ViewportIndex", "gl_FragDepth", "gl_SampleMask", "gl_ClipVertex",
    "gl_FragColor", "gl_FragData",
];

impl Checker {
    /// Obeys the pragmas that have been read since the last call.
    #[inline]
    pub fn apply_pragmas(&mut self) {
        for pragma in std::mem::replace(&mut self.context.pragmas, Pragmas::empty()) {
            if pragma == Pragmas::INVARIANT_ALL && !self.context.is_spirv() && !self.context.is_ported() {
                continue;
            }
            self.shader.modes.flags |=
                MODES.iter().filter(|(known, _)| *known == pragma).map(|&(_, mode)| mode).collect();
            if pragma == Pragmas::INVARIANT_ALL {
                OUTPUTS.iter().for_each(|text| self.make_output_invariant(text));
            }
        }
    }

    fn make_output_invariant(&mut self, text: &str) {
        let name = self.context.names.intern(text);
        self.look_up(name);
        if self.qualifier_of(name).is_some_and(|qualifier| qualifier.storage == Storage::Out) {
            let invariant = Qualifier { flags: Flags::INVARIANT, ..Qualifier::TEMPORARY };
            self.requalify_built_in(name, invariant);
            self.qualifier_of(name).into_iter().for_each(|qualifier| qualifier.flags |= Flags::INVARIANT);
        }
    }
}
