//! Short forms of the checks that a feature is in this version of the language.

use spirant_source::Pos;
use spirant_tree::{Scalar, Type};

use super::Checker;
use crate::dialect::Feature;
use crate::dialect::families::{ENHANCED_LAYOUTS, PACK_420};
use crate::{Ext, Profiles};

/// The widths that the storage extensions allow in buffers without allowing arithmetic on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narrow {
    Float16,
    Int16,
    Int8,
}

impl Narrow {
    pub const ALL: [Self; 3] = [Self::Float16, Self::Int16, Self::Int8];

    #[inline]
    pub fn of(scalar: Scalar) -> Option<Self> {
        match scalar {
            Scalar::F16 => Some(Self::Float16),
            Scalar::I16 | Scalar::U16 => Some(Self::Int16),
            Scalar::I8 | Scalar::U8 => Some(Self::Int8),
            _ => None,
        }
    }

    /// The extensions that allow arithmetic.
    #[rustfmt::skip]
    pub fn extensions(self) -> &'static [Ext] {
        use Ext::*;
        match self {
            Self::Float16 => &[AMD_gpu_shader_half_float, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5, EXT_shader_explicit_arithmetic_types_float16],
            Self::Int16 => &[AMD_gpu_shader_int16, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5, EXT_shader_explicit_arithmetic_types_int16],
            Self::Int8 => &[EXT_shader_explicit_arithmetic_types, NV_gpu_shader5, EXT_shader_explicit_arithmetic_types_int8],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Float16 => "float16",
            Self::Int16 => "(u)int16",
            Self::Int8 => "(u)int8",
        }
    }
}

impl Checker {
    /// In ESSL, the feature needs this version or one of these extensions. No version has it if `version` is 0.
    #[inline]
    pub fn need_es(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.context.require_version(at, Profiles::ES, version, extensions, feature);
    }

    /// The same for desktop GLSL.
    #[inline]
    pub fn need_desktop(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.context.require_version(at, Profiles::DESKTOP, version, extensions, feature);
    }

    /// The same for desktop GLSL from 1.50 on, which is where profiles begin.
    #[inline]
    pub fn need_profiled(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.context.require_version(at, Profiles::MODERN, version, extensions, feature);
    }

    /// The same for desktop GLSL before 1.50.
    #[inline]
    pub fn need_early(&mut self, at: Pos, version: u16, extensions: &[Ext], feature: impl Feature) {
        self.context.require_version(at, Profiles::NONE, version, extensions, feature);
    }

    #[inline]
    pub fn forbid_es(&mut self, at: Pos, feature: impl Feature) {
        self.context.require_profile(at, Profiles::DESKTOP, feature);
    }

    /// Rules out desktop GLSL before 1.50.
    #[inline]
    pub fn forbid_early(&mut self, at: Pos, feature: impl Feature) {
        self.context.require_profile(at, !Profiles::NONE, feature);
    }

    /// Allows only the core and compatibility profiles.
    #[inline]
    pub fn only_profiled(&mut self, at: Pos, feature: impl Feature) {
        self.context.require_profile(at, Profiles::MODERN, feature);
    }

    /// What came with GLSL 1.30 and ESSL 3.00.
    #[inline]
    pub fn need_glsl_130(&mut self, at: Pos, feature: impl Feature) {
        self.need_early(at, 130, &[], feature);
        self.need_es(at, 300, &[], feature);
    }

    /// Arrays became values in GLSL 1.20 and ESSL 3.00.
    #[inline]
    pub fn need_array_objects(&mut self, at: Pos, feature: impl Feature) {
        self.need_early(at, 120, &[Ext::_3DL_array_objects], feature);
        self.need_es(at, 300, &[], feature);
    }

    /// What came with GLSL 4.20 and never to ESSL.
    #[inline]
    pub fn need_420pack(&mut self, at: Pos, feature: impl Feature) {
        self.forbid_es(at, feature);
        self.need_desktop(at, 420, PACK_420, feature);
    }

    /// What came with GLSL 4.40 and never to ESSL.
    pub fn need_enhanced_layouts(&mut self, at: Pos, feature: impl Feature) {
        self.only_profiled(at, feature);
        self.need_profiled(at, 440, ENHANCED_LAYOUTS, feature);
    }

    #[inline]
    pub fn need_extension(&mut self, at: Pos, extension: Ext, feature: impl Feature) {
        self.context.require_extensions(at, &[extension], feature);
    }

    #[inline]
    pub fn has_arithmetic(&self, narrow: Narrow) -> bool {
        self.context.any_enabled(narrow.extensions())
    }

    /// Whether values of this component type can only be loaded, stored and converted.
    #[inline(always)]
    pub fn is_storage_only(&self, scalar: Scalar) -> bool {
        Narrow::of(scalar).is_some_and(|narrow| !self.has_arithmetic(narrow))
    }

    /// Whether a type has a component that can only be loaded, stored and converted.
    #[inline(always)]
    pub fn holds_storage_only(&self, ty: Type) -> bool {
        match ty.scalar() {
            Some(scalar) => self.is_storage_only(scalar),
            None => self.has_storage_only_part(ty),
        }
    }

    #[inline(never)]
    fn has_storage_only_part(&self, ty: Type) -> bool {
        self.tree.contains_scalar(ty, |scalar| self.is_storage_only(scalar))
    }

    /// Asks for the arithmetic extension of each narrow component type within `ty`. `feature` words the use.
    #[inline]
    pub fn need_arithmetic(&mut self, at: Pos, ty: Type, feature: impl Fn(Narrow) -> String) {
        if self.holds_storage_only(ty) {
            for narrow in Narrow::ALL {
                if self.tree.contains_scalar(ty, |scalar| Narrow::of(scalar) == Some(narrow)) {
                    self.context.require_extensions(at, narrow.extensions(), &*feature(narrow));
                }
            }
        }
    }
}
