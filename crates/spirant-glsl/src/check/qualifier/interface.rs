//! What inputs, outputs and other global variables may be, by stage (GLSL 4.60, 4.3).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, Rules};
use crate::spelling::classic_storage;

impl Checker {
    /// Turns a parameter's `in` and `out` into the stage's, and checks what goes with the storage.
    /// `invariant` is left for later on a block member, which does not have its storage yet.
    pub fn settle_storage(&mut self, at: Pos, qualifier: &mut Qualifier, checks_invariant: bool) {
        let may_be_non_uniform =
            matches!(qualifier.storage, Storage::ParameterIn | Storage::Global | Storage::Temporary);
        match qualifier.storage {
            Storage::ParameterIn => {
                self.context.need_glsl_130(at, "in for stage inputs");
                qualifier.storage = Storage::In;
            }
            Storage::ParameterOut => {
                self.context.need_glsl_130(at, "out for stage outputs");
                qualifier.storage = Storage::Out;
                if self.shader.modes.flags.contains(ModeFlags::INVARIANT_ALL) {
                    qualifier.flags |= Flags::INVARIANT;
                }
            }
            Storage::ParameterInOut => {
                self.report(at, GlobalInout);
                qualifier.storage = Storage::In;
            }
            _ => {}
        }
        if qualifier.has(Flags::NON_UNIFORM) && !may_be_non_uniform {
            self.report(at, NonUniformStorage);
        }
        for (flag, word) in [(Flags::BY_REFERENCE, "spirv_by_reference"), (Flags::LITERAL, "spirv_literal")] {
            if qualifier.has(flag) {
                self.report(at, OnlyOnParameters { word });
            }
        }
        if checks_invariant {
            self.rules().check_invariant(at, *qualifier);
        }
    }

    /// Whether an input or output has an element for each vertex or primitive.
    pub fn is_arrayed_io(&self, qualifier: Qualifier) -> bool {
        qualifier.is_arrayed_io(self.stage())
    }

    /// Reports an input or output that should have an element for each vertex but is no array.
    pub fn check_is_arrayed(&mut self, at: Pos, name: Name, ty: Type, qualifier: Qualifier) {
        if !ty.is_array() && self.is_arrayed_io(qualifier) && !self.tree[qualifier.layout].has(LayoutFlags::PASSTHROUGH)
        {
            self.report(at, NotArrayed { storage: classic_storage(qualifier), name });
        }
    }
}

impl Rules<'_> {
    pub fn check_invariant(&mut self, at: Pos, qualifier: Qualifier) {
        if !qualifier.has(Flags::INVARIANT) || qualifier.storage == Storage::Out {
            return;
        }
        if self.context.version >= if self.context.is_es() { 300 } else { 420 } {
            self.report(at, InvariantNotOutput);
        } else if qualifier.storage != Storage::In || self.stage() == Stage::Vertex {
            self.report(at, InvariantNotVarying);
        }
    }

    /// Checks the qualifiers of a global declaration against its type, before any declarator.
    pub fn check_global_type(&mut self, at: Pos, qualifier: Qualifier, ty: Type) {
        let element = self.tree.innermost(ty);
        let takes_memory = match element {
            Type::Texture(texture) => texture.is_image() || qualifier.flags & Flags::MEMORY == Flags::NON_PRIVATE,
            _ => element.is_reference() || self.tree.generic_kind(element) == Some(GenericKind::Tensor),
        };
        if qualifier.has(Flags::MEMORY) && !takes_memory {
            self.report(at, MemoryQualifierOnType { ty: Spelt::Basic(ty) });
        }
        if qualifier.storage == Storage::Buffer && !self.tree[qualifier.layout].has(LayoutFlags::BUFFER_REFERENCE) {
            self.report(at, BufferNotBlock);
        }
        if !qualifier.storage.is_varying() {
            return;
        }
        let scalar = element.scalar();
        if scalar == Some(Scalar::Bool) {
            self.report(at, BoolVarying { storage: classic_storage(qualifier) });
            return;
        }
        if scalar.is_some_and(is_never_interpolated) {
            self.context.need_es(at, 300, &[], "non-float shader input/output");
            self.context.need_desktop(at, 130, &[], "non-float shader input/output");
        }
        self.check_flat(at, qualifier, ty);
        if qualifier.has(Flags::PATCH) && qualifier.has(Flags::INTERPOLATION) {
            self.report(at, InterpolatedPatch);
        }
        if qualifier.has(Flags::PER_TASK) {
            self.report(at, TaskMemoryNotBlock);
        }
        match (self.stage(), qualifier.storage == Storage::In) {
            (Stage::Vertex, true) => self.check_vertex_input(at, qualifier, ty),
            (Stage::Vertex, false) => self.check_struct_varying(at, element, "vertex-shader struct output"),
            (Stage::Fragment, true) => self.check_struct_varying(at, element, "fragment-shader struct input"),
            (Stage::Fragment, false) => self.check_fragment_output(at, qualifier, element),
            (Stage::Compute, true) => _ = self.report(at, ComputeVarying { storage: "in", direction: "input" }),
            (Stage::Compute, false) => _ = self.report(at, ComputeVarying { storage: "out", direction: "output" }),
            (Stage::TessControl, true) if qualifier.has(Flags::PATCH) => _ = self.report(at, PatchInput),
            (Stage::TessEvaluation, false) if qualifier.has(Flags::PATCH) => _ = self.report(at, PatchOutput),
            _ => {}
        }
    }

    fn check_flat(&mut self, at: Pos, qualifier: Qualifier, ty: Type) {
        let is_interpolated = match (self.stage(), qualifier.storage) {
            (Stage::Fragment, Storage::In) => true,
            (Stage::Vertex, Storage::Out) => self.context.version == 300,
            _ => false,
        };
        if is_interpolated
            && !qualifier.has(Flags::FLAT | Flags::EXPLICIT_INTERPOLATION | Flags::PER_VERTEX_NV | Flags::PER_VERTEX)
            && self.tree.contains_scalar(ty, is_never_interpolated)
        {
            self.report(at, NotFlat { ty: Spelt::Kind(ty), storage: classic_storage(qualifier) });
        }
    }

    fn check_vertex_input(&mut self, at: Pos, qualifier: Qualifier, ty: Type) {
        if self.tree.struct_of(ty).is_some() {
            self.report(at, StructVarying { storage: classic_storage(qualifier) });
            return;
        }
        if ty.is_array() {
            self.check_vertex_input_array(at);
        }
        if self.tree.component(ty) == Some(Scalar::F64) {
            let extensions = [Ext::ARB_vertex_attrib_64bit, Ext::NV_gpu_shader5];
            let extensions = &extensions[..1 + usize::from(self.context.enabled(Ext::NV_gpu_shader5))];
            self.context.need_desktop(at, 410, extensions, "vertex-shader `double` type input");
        }
        if qualifier.has(Flags::AUXILIARY | Flags::INTERPOLATION | Flags::MEMORY | Flags::INVARIANT) {
            self.report(at, QualifiedVertexInput);
        }
    }

    pub fn check_vertex_input_array(&mut self, at: Pos) {
        self.context.forbid_es(at, "vertex input arrays");
        self.context.need_early(at, 150, &[], "vertex input arrays");
    }

    fn check_struct_varying(&mut self, at: Pos, ty: Type, feature: &str) {
        if !ty.is_struct() {
            return;
        }
        self.context.need_es(at, 300, &[], feature);
        self.context.need_desktop(at, 150, &[], feature);
        if self.tree.contains(ty, |part| part.is_struct() && part != ty) {
            self.context.forbid_es(at, &*format!("{feature} containing structure"));
        }
        if self.tree.contains(ty, Type::is_array) {
            self.context.forbid_es(at, &*format!("{feature} containing an array"));
        }
    }

    fn check_fragment_output(&mut self, at: Pos, qualifier: Qualifier, ty: Type) {
        self.context.need_es(at, 300, &[], "fragment shader output");
        if ty.is_struct() || ty.is_matrix() {
            self.report(
                at,
                if ty.is_struct() {
                    StructVarying { storage: classic_storage(qualifier) }
                } else {
                    MatrixOutput { storage: classic_storage(qualifier) }
                },
            );
            return;
        }
        if qualifier.has(Flags::AUXILIARY) {
            self.report(at, AuxiliaryFragmentOutput);
        }
        if qualifier.has(Flags::INTERPOLATION) {
            self.report(at, InterpolatedFragmentOutput);
        }
        if ty.scalar().is_some_and(|scalar| scalar.bits() == 64) {
            self.report(at, WideFragmentOutput { storage: classic_storage(qualifier) });
        }
    }

    /// What no input or output may hold.
    pub fn check_varying_contents(&mut self, at: Pos, ty: Type, qualifier: Qualifier) {
        if !qualifier.storage.is_varying() || qualifier.built_in.is_some() {
            return;
        }
        let is_user_block = |part| matches!(part, Type::Struct(id) if self.tree[id].members.iter().all(|member| member.qualifier.built_in.is_none()));
        if is_user_block(self.tree.innermost(ty)) && self.tree.contains_scalar(ty, |scalar| scalar == Scalar::Bool) {
            self.report(at, VaryingHoldsBool { storage: classic_storage(qualifier) });
        }
        if self.tree.contains(ty, Type::is_reference) {
            self.report(at, VaryingHoldsReference { storage: classic_storage(qualifier) });
        }
    }
}

fn is_never_interpolated(scalar: Scalar) -> bool {
    scalar.is_integer() || scalar == Scalar::F64
}
