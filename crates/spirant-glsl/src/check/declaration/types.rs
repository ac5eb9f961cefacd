//! Type specifiers, alone and with their qualifiers (GLSL 4.60, 4.1).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::Ext;
use crate::check::narrow::Narrow;
use crate::check::problems::*;
use crate::check::{Checker, Qualifiers};
use crate::dialect::families::{FLOAT16, INT64};

/// What a declaration says before its first name.
#[derive(Clone, Debug)]
pub struct FullType {
    pub at: Pos,
    pub ty: Type,
    pub qualifier: Qualifier,
    /// Only the redeclaration of a built-in variable may have any.
    pub modes: Option<Box<Modes>>,
}

impl Checker {
    /// Checks that this version has the type that a keyword names.
    #[inline]
    pub fn check_type_word(&mut self, at: Pos, ty: Type) {
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..)
                if scalar.bits() == 64 || scalar == Scalar::U32 && self.context.version < 300 =>
            {
                self.check_numeric_word(at, ty, scalar)
            }
            Type::Texture(Texture { kind: TextureKind::Subpass, .. }) => {
                self.context.need_stage(at, &[Stage::Fragment], "subpass input")
            }
            Type::Texture(Texture { kind: TextureKind::Attachment, .. }) => {
                self.context.need_stage(at, &[Stage::Fragment], "attachmentEXT input")
            }
            Type::Texture(texture) => self.rules().check_texture_in_environment(at, texture),
            Type::Opaque(Opaque::AtomicCounter) => _ = self.context.forbid_vulkan(at, "atomic counter types"),
            _ => {}
        }
    }

    fn check_numeric_word(&mut self, at: Pos, ty: Type, scalar: Scalar) {
        let kind = match scalar {
            Scalar::F64 => "double",
            Scalar::I64 => "64-bit integer",
            Scalar::U64 => "64-bit unsigned integer",
            _ => "unsigned integer",
        };
        let shape = match ty {
            Type::Vector(..) => " vector",
            Type::Matrix(..) => " matrix",
            _ => "",
        };
        self.need_scalar(at, scalar, &[kind, shape].concat());
    }

    /// Checks that this version can compute with a component type.
    pub fn need_scalar(&mut self, at: Pos, scalar: Scalar, feature: &str) {
        match scalar {
            Scalar::U32 => self.context.need_glsl_130(at, feature),
            Scalar::F64 => {
                let extensions = [Ext::ARB_gpu_shader_fp64, Ext::ARB_vertex_attrib_64bit];
                self.context.only_profiled(at, feature);
                self.context.need_profiled(
                    at,
                    400,
                    &extensions[..1 + usize::from(self.stage() == Stage::Vertex)],
                    feature,
                );
            }
            Scalar::I64 | Scalar::U64 => {
                self.context.require_extensions(at, INT64, feature);
                self.context.only_profiled(at, feature);
                self.context.need_profiled(at, 400, &[Ext::NV_gpu_shader5], feature);
            }
            Scalar::F16 => _ = self.context.require_extensions(at, FLOAT16, feature),
            _ => {
                if let Some(narrow) = Narrow::of(scalar) {
                    self.context.require_extensions(at, narrow.extensions(), feature);
                }
            }
        }
    }

    /// Joins a declaration's qualifiers, if it has any, to its type. `at` is the type.
    #[inline]
    pub fn full_type(&mut self, qualifiers: Option<Qualifiers>, at: Pos, ty: Type) -> FullType {
        let mut full = match qualifiers {
            Some(qualifiers) => self.qualified_type(qualifiers, at, ty),
            None => {
                self.check_arrayed_type(at, ty);
                FullType { at, ty, qualifier: self.plain_qualifier(), modes: None }
            }
        };
        self.settle_precision(at, ty, &mut full.qualifier);
        full
    }

    fn qualified_type(
        &mut self,
        Qualifiers { at: start, mut qualifier, modes }: Qualifiers,
        at: Pos,
        ty: Type,
    ) -> FullType {
        self.settle_sized_format(&mut qualifier, ty);
        self.settle_storage(start, &mut qualifier, true);
        if self.scopes.is_global() {
            self.rules().check_global_type(start, qualifier, ty);
        }
        if ty.is_array() {
            self.check_arrayed_type(at, ty);
            self.check_array_qualifier(at, qualifier);
        }
        self.check_no_modes(at, modes.as_deref());
        let is_interpolated =
            matches!((self.stage(), qualifier.storage), (Stage::Vertex, Storage::Out) | (Stage::Fragment, Storage::In));
        if is_interpolated && !qualifier.has(Flags::INTERPOLATION) {
            qualifier.flags |= Flags::SMOOTH;
        }
        FullType { at, ty, qualifier, modes }
    }

    /// `float[3]` came later than `float a[3]`.
    #[inline]
    pub fn check_arrayed_type(&mut self, at: Pos, ty: Type) {
        if ty.is_array() {
            self.context.need_array_objects(at, "arrayed type");
        }
    }

    /// Whether something of this type can be declared. If not, says so.
    #[inline(always)]
    pub fn check_not_void(&mut self, at: Pos, name: Name, ty: Type) -> bool {
        let is_void = match self.tree.innermost(ty) {
            Type::Generic(id) => {
                let Generic { kind, component, spirv_component, ref arguments } = self.tree[id];
                component.is_none()
                    && spirv_component.is_none()
                    && !arguments.is_empty()
                    && !matches!(kind, GenericKind::TensorLayout | GenericKind::TensorView)
            }
            element => element == Type::Void,
        };
        if is_void {
            self.report(at, VoidObject { name });
        }
        !is_void
    }
}
