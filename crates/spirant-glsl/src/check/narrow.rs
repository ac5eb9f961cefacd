//! The types of 8 and 16 bits, which some extensions let a shader store and others compute with.

use spirant_source::{Pos, Text};
use spirant_tree::{Scalar, Tree, Type};

use super::Rules;
use crate::{Context, Ext};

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

impl Context {
    #[inline]
    pub(crate) fn has_arithmetic(&self, narrow: Narrow) -> bool {
        self.any_enabled(narrow.extensions())
    }

    /// Whether values of this component type can only be loaded, stored and converted.
    #[inline(always)]
    pub(crate) fn is_storage_only(&self, scalar: Scalar) -> bool {
        scalar.bits() < 32 && self.lacks_arithmetic(scalar)
    }

    #[inline(never)]
    fn lacks_arithmetic(&self, scalar: Scalar) -> bool {
        Narrow::of(scalar).is_some_and(|narrow| !self.has_arithmetic(narrow))
    }

    /// Whether a type has a component that can only be loaded, stored and converted.
    #[inline(always)]
    pub(crate) fn holds_storage_only(&self, tree: &Tree, ty: Type) -> bool {
        match ty.scalar() {
            Some(scalar) => self.is_storage_only(scalar),
            None => self.has_storage_only_part(tree, ty),
        }
    }

    #[inline(never)]
    fn has_storage_only_part(&self, tree: &Tree, ty: Type) -> bool {
        tree.contains_scalar(ty, |scalar| self.is_storage_only(scalar))
    }
}

impl Rules<'_> {
    /// Asks for the arithmetic extension of each narrow component type within `ty`. `feature` words the use.
    #[inline(always)]
    pub fn need_arithmetic(&mut self, at: Pos, ty: Type, feature: impl Fn(Narrow) -> String) {
        if self.context.holds_storage_only(self.tree, ty) {
            self.need_each_arithmetic(at, ty, &feature);
        }
    }

    #[cold]
    fn need_each_arithmetic(&mut self, at: Pos, ty: Type, feature: &dyn Fn(Narrow) -> String) {
        for narrow in Narrow::ALL {
            if self.tree.contains_scalar(ty, |scalar| Narrow::of(scalar) == Some(narrow)) {
                self.need_narrow_arithmetic(at, narrow, &feature(narrow));
            }
        }
    }

    /// `classic` is what glslang calls the use.
    #[cold]
    pub fn need_narrow_arithmetic(&mut self, at: Pos, narrow: Narrow, classic: &str) {
        let ours = &format!("{} arithmetic", narrow.name());
        self.context.require_extensions(at, narrow.extensions(), Text::Worded { classic, ours });
    }
}
