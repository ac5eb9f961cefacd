//! Array dimensions (GLSL 4.60, 4.1.9).

use smallvec::SmallVec;
use spirant_source::Pos;
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;
use crate::dialect::families::MESH_SHADER;

/// Dimensions as they are written, outermost first.
pub type Sizes = SmallVec<[Size; 2]>;

impl Checker {
    /// The size that an integer constant of either kind gives. It may be negative or zero.
    pub fn constant_size(&self, node: NodeId) -> Option<(i64, Option<NodeId>)> {
        let node = self.stated_length(node).unwrap_or(node);
        if let Some(value) = self.tree.scalar_constant(node) {
            return Some((value.as_i64(), None));
        }
        let is_specialized = match self.tree[node].kind {
            NodeKind::Unary(UnaryOp::Length, of) => self.tree.generic(self.tree[of].ty).is_some(),
            _ => self.tree[node].qualifier.is_specialization(),
        };
        let default = match self.tree[node].variable().and_then(|variable| self.tree[variable].value) {
            Some(InitialValue::Folded(values)) => self.tree[values].first().map_or(1, |value| value.as_i64()),
            _ => 1,
        };
        is_specialized.then_some((default, Some(node)))
    }

    /// `[node]`.
    pub fn array_size(&mut self, at: Pos, node: NodeId) -> Size {
        match self.constant_size(node).filter(|_| matches!(self.tree[node].ty, Type::INT | Type::UINT)) {
            Some((value @ 1..=0x7FFF_FFFF, node)) => return Size { value: value as u32, node },
            Some(_) => self.report_clause(at, node, SizeNotPositive),
            None => self.report_clause(at, node, SizeNotConstant),
        };
        Size::fixed(1)
    }

    /// `ty` within the dimensions `sizes`. Unsized dimensions of `ty` are made anew, so each declarator has its own.
    #[inline(always)]
    pub fn arrayed(&mut self, at: Pos, ty: Type, sizes: &[Size]) -> Type {
        if sizes.is_empty() && !ty.is_array() { ty } else { self.add_dimensions(at, ty, sizes) }
    }

    fn add_dimensions(&mut self, at: Pos, ty: Type, sizes: &[Size]) -> Type {
        let inner = self.tree.with_innermost(ty, self.tree.innermost(ty));
        let ty = sizes.iter().rev().fold(inner, |element, &size| self.tree.add_array(element, size));
        self.check_dimension_count(at, self.tree.dimensions(ty).count());
        ty
    }

    pub(super) fn check_dimension_count(&mut self, at: Pos, count: usize) {
        if count > 1 {
            self.context.forbid_early(at, "arrays of arrays");
            self.context.need_es(at, 310, &[], "arrays of arrays");
            self.context.need_profiled(at, 430, &[], "arrays of arrays");
        }
    }

    /// Reports an array that has a dimension without a size.
    pub fn check_sized(&mut self, at: Pos, ty: Type) {
        if self.tree.dimensions(ty).any(Array::is_unsized) {
            self.report(at, SizeRequired);
        }
    }

    /// Which dimensions of an array without an initializer may lack a size. `ends_block` is for its last member.
    pub fn check_dimensions(&mut self, at: Pos, ty: Type, qualifier: Qualifier, ends_block: bool) {
        let Some(&Array { mut element, .. }) = self.tree.array(ty) else { return };
        if self.tree.dimensions(element).any(Array::is_unsized) {
            self.report(at, InnerUnsized);
        }
        let is_private =
            matches!(qualifier.storage, Storage::Temporary | Storage::Global | Storage::Shared | Storage::Const);
        if !is_private && self.tree.dimensions(element).any(|array| array.length.node.is_some()) {
            self.report(at, InnerSpecialized);
        }
        while let Type::Array(id) = element {
            self.tree[id].length.value = self.tree[id].length.value.max(1);
            element = self.tree[id].element;
        }
        let ends_buffer = ends_block && qualifier.storage == Storage::Buffer;
        if self.context.is_es() && !ends_buffer && !self.es_stage_sizes(qualifier) {
            self.check_sized(at, ty);
        }
    }

    /// Whether ESSL lets the stage decide the size of this input or output.
    fn es_stage_sizes(&self, qualifier: Qualifier) -> bool {
        let extensions: &[Ext] = match self.stage() {
            Stage::Geometry => &[Ext::EXT_geometry_shader, Ext::OES_geometry_shader],
            Stage::TessControl | Stage::TessEvaluation => &[Ext::EXT_tessellation_shader, Ext::OES_tessellation_shader],
            Stage::Mesh => MESH_SHADER,
            _ => return false,
        };
        let is_sized =
            self.is_arrayed_io(qualifier) || self.stage() == Stage::TessEvaluation && qualifier.storage == Storage::Out;
        is_sized && (self.context.version >= 320 || self.context.any_enabled(extensions))
    }

    /// Checks that this version has arrays with this storage.
    pub(super) fn check_array_qualifier(&mut self, at: Pos, qualifier: Qualifier) {
        if qualifier.storage == Storage::Const {
            self.context.need_array_objects(at, "const array");
        }
        if qualifier.storage == Storage::In && self.stage() == Stage::Vertex {
            self.rules().check_vertex_input_array(at);
        }
    }

    /// ESSL passes no arrays of arrays or of structs between the vertex and fragment stages.
    pub(super) fn check_varying_array(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        let (stage, direction) = match (self.stage(), qualifier.storage) {
            (Stage::Vertex, Storage::Out) => ("vertex", "output"),
            (Stage::Fragment, Storage::In) => ("fragment", "input"),
            (Stage::Fragment, Storage::Out) => ("fragment", "output"),
            _ => return,
        };
        let element = match self.tree.element(ty) {
            Some(Type::Array(_)) => "array",
            Some(Type::Struct(_)) if (stage, direction) != ("fragment", "output") => "struct",
            _ => return,
        };
        self.context.forbid_es(at, &*format!("{stage}-shader array-of-{element} {direction}"));
    }

    /// Gives an unsized array that was declared before its size.
    pub(super) fn resize_array(
        &mut self,
        at: Pos,
        name: spirant_source::Name,
        existing: Type,
        ty: Type,
        qualifier: Qualifier,
    ) {
        let (Type::Array(old), Type::Array(new)) = (existing, ty) else {
            self.report(at, RedeclaredAsArray { name });
            return;
        };
        let (before, after) = (self.tree[old], self.tree[new]);
        if !self.tree.same_type(self.tree.innermost(existing), self.tree.innermost(ty)) {
            self.report(at, RedeclaredElement { name });
        } else if !self.tree.same_type(before.element, after.element) {
            self.report(at, RedeclaredDimensions { name });
        } else if before.is_unsized() {
            if self.has_built_in_prefix(name) {
                self.check_built_in_array_size(at, name, after.length.value);
            }
            self.tree[old] = after;
        } else if !self.is_sized_by_layout(ty, qualifier) || before.length.value != after.length.value {
            self.report(at, RedeclaredSized { name });
        }
    }
}
