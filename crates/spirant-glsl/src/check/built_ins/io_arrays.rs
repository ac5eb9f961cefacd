//! The arrays of inputs and outputs that have an element for each vertex or primitive, and take their size from the
//! stage's layout, before or after they are declared (GLSL 4.60, 4.3.4 and 4.4.1.2).

use spirant_source::Pos;
use spirant_tree::*;

use crate::Limit;
use crate::check::Checker;
use crate::check::problems::*;
use crate::layout::{self, Word};

/// The vertices whose values a fragment shader can see.
const TRIANGLE: u32 = 3;

impl Checker {
    pub fn is_sized_by_layout(&self, ty: Type, qualifier: Qualifier) -> bool {
        ty.is_array() && self.is_arrayed_io(qualifier) && !self.is_patch_input(qualifier)
    }

    /// The size that the layout gives such an array, if it is known yet.
    pub fn layout_array_size(&self, qualifier: Qualifier) -> Option<u32> {
        let modes = &self.shader.modes;
        let size = match self.stage() {
            Stage::Geometry => modes.input_primitive?.vertex_count(),
            Stage::Fragment => TRIANGLE,
            Stage::Mesh if qualifier.built_in == Some(BuiltIn::PrimitiveIndicesNv) => {
                modes.primitives?.saturating_mul(modes.output_primitive?.vertex_count())
            }
            Stage::Mesh if is_per_primitive(qualifier) => modes.primitives?,
            _ => modes.vertices?,
        };
        (size != 0).then_some(size)
    }

    /// Sizes or checks a global array that has just been declared or redeclared.
    pub fn size_io_array(&mut self, at: Pos, variable: VariableId) {
        let Variable { ty, qualifier, .. } = self.tree[variable];
        if !self.is_sized_by_layout(ty, qualifier) {
            return self.size_patch_input(at, ty, qualifier);
        }
        if !self.built_ins.io_arrays.contains(&variable) {
            self.built_ins.io_arrays.push(variable);
        }
        self.fit_to_layout(at, variable);
    }

    /// Sizes or checks the arrays that were declared before the layout.
    pub fn check_io_arrays(&mut self, at: Pos) {
        for index in 0..self.built_ins.io_arrays.len() {
            self.fit_to_layout(at, self.built_ins.io_arrays[index]);
        }
    }

    fn fit_to_layout(&mut self, at: Pos, variable: VariableId) {
        let Variable { name, ty: Type::Array(id), qualifier, .. } = self.tree[variable] else { return };
        let Some(size) = self.layout_array_size(qualifier) else { return };
        let length = self.tree[id].length.value;
        if length == 0 {
            self.tree[id].length = Size::fixed(size);
        } else if length > size || length < size && self.stage() != Stage::Fragment {
            let (layout, complaint) = self.classic_mismatch(qualifier);
            self.report(
                at,
                LayoutLength { classic_layout: &layout, classic_complaint: complaint, name, length, wanted: size },
            );
        }
    }

    /// What glslang's message calls the layout that an array contradicts, and what it says of it.
    #[cold]
    fn classic_mismatch(&self, qualifier: Qualifier) -> (String, &'static str) {
        const MESH: &str = "inconsistent output array size of";
        let modes = &self.shader.modes;
        let (layout, complaint) = match self.stage() {
            Stage::Geometry => (
                layout::keyword(modes.input_primitive.map(Word::Primitive)),
                "inconsistent input primitive for array size of",
            ),
            Stage::TessControl => ("vertices", "inconsistent output number of vertices for array size of"),
            Stage::Fragment => ("vertices", " cannot be greater than 3 for pervertexEXT"),
            _ if qualifier.built_in == Some(BuiltIn::PrimitiveIndicesNv) => {
                return (
                    format!("max_primitives*{}", layout::keyword(modes.output_primitive.map(Word::Primitive))),
                    MESH,
                );
            }
            _ if is_per_primitive(qualifier) => ("max_primitives", MESH),
            _ => ("max_vertices", MESH),
        };
        (layout.to_owned(), complaint)
    }

    /// Sizes or checks the dimension of a per-view output that has an element for each view.
    pub fn size_views(&mut self, at: Pos, views: Option<Type>) {
        let Some(Type::Array(id)) = views else {
            self.report(at, NoViews);
            return;
        };
        let count = self.context.options.resources[Limit::MaxMeshViewCountNV].max(1) as u32;
        if self.tree[id].is_unsized() {
            self.tree[id].length = Size::fixed(count);
        } else if self.tree[id].length.value != count {
            self.report(at, ViewCount);
        }
    }

    fn is_patch_input(&self, qualifier: Qualifier) -> bool {
        matches!(self.stage(), Stage::TessControl | Stage::TessEvaluation)
            && qualifier.storage == Storage::In
            && !qualifier.has(Flags::PATCH)
    }

    /// The inputs of tessellation shaders have room for the largest patch.
    fn size_patch_input(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        if let Type::Array(id) = ty
            && self.is_patch_input(qualifier)
        {
            let size = self.context.options.resources[Limit::MaxPatchVertices].max(1) as u32;
            if self.tree[id].length.value != size {
                if !self.tree[id].is_unsized() {
                    self.report(at, PatchLength);
                }
                self.tree[id].length = Size::fixed(size);
            }
        }
    }
}

fn is_per_primitive(qualifier: Qualifier) -> bool {
    use BuiltIn::*;
    qualifier.has(Flags::PER_PRIMITIVE)
        || matches!(qualifier.built_in, Some(PrimitivePointIndices | PrimitiveLineIndices | PrimitiveTriangleIndices))
}
