//! The qualifiers that are one keyword: what each means, and where it exists (GLSL 4.60, 4.3 to 4.10).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::dialect::Feature;
use crate::dialect::families::{GPU_SHADER5, GPU_SHADER5_ES};
use crate::{Ext, Profiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QualifierWord {
    Storage(Storage),
    Flag(Flags),
    Precision(Precision),
    Attribute,
    Varying,
    Subroutine,
}

/// The flags that may qualify something local.
const LOCAL_FLAGS: Flags =
    Flags::MEMORY.union(Flags::PRECISE).union(Flags::NON_UNIFORM).union(Flags::BY_REFERENCE).union(Flags::LITERAL);

/// The stages that have a storage qualifier, where not all do.
fn stages_with(storage: Storage) -> Option<&'static [Stage]> {
    use Stage::*;
    Some(match storage {
        Storage::Shared => &[Compute, Mesh, Task],
        Storage::TaskPayload => &[Mesh, Task],
        Storage::HitAttribute => &[Intersection, ClosestHit, AnyHit],
        Storage::Payload => &[RayGeneration, ClosestHit, AnyHit, Miss],
        Storage::PayloadIn => &[ClosestHit, AnyHit, Miss],
        Storage::CallableData => &[RayGeneration, ClosestHit, Miss, Callable],
        Storage::CallableDataIn => &[Callable],
        Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt => &[RayGeneration, ClosestHit, Miss],
        _ => return None,
    })
}

impl Checker {
    /// The qualifier that the keyword `text` stands for.
    pub fn qualifier_word(&mut self, at: Pos, word: QualifierWord, text: Name) -> Qualifiers {
        let mut qualifier = Qualifier::TEMPORARY;
        match word {
            QualifierWord::Storage(storage) => {
                qualifier.storage = storage;
                self.check_storage_word(at, storage, text);
            }
            QualifierWord::Flag(flag) => {
                qualifier.flags = flag;
                self.check_flag_word(at, flag, text);
            }
            QualifierWord::Precision(precision) => {
                qualifier = self.plain_qualifier().with_precision(self.precision_word(at, precision, text));
                self.warn_about_default_precisions(at);
            }
            QualifierWord::Attribute | QualifierWord::Varying => {
                qualifier.storage = self.legacy_storage(at, word, text)
            }
            QualifierWord::Subroutine => {
                self.context.forbid_spirv(at, text);
                self.check_global(at, text);
                self.report(at, SubroutineUnsupported);
            }
        }
        Qualifiers::new(at, qualifier)
    }

    /// The qualifier of something that is declared without any.
    #[inline]
    pub fn plain_qualifier(&self) -> Qualifier {
        Qualifier::of(if self.scopes.is_global() { Storage::Global } else { Storage::Temporary })
    }

    pub fn check_global(&mut self, at: Pos, what: impl Feature) {
        if !self.scopes.is_global() {
            self.report(at, NotGlobal { word: what.text() });
        }
    }

    fn check_storage_word(&mut self, at: Pos, storage: Storage, text: Name) {
        if storage != Storage::Const {
            self.check_global(at, text);
        }
        if storage == Storage::Shared {
            self.context.need_profiled(at, 430, &[Ext::ARB_compute_shader], text);
            self.context.need_es(at, 310, &[], text);
        }
        if let Some(stages) = stages_with(storage) {
            self.context.need_stage(at, stages, text);
        }
    }

    fn check_flag_word(&mut self, at: Pos, flag: Flags, text: Name) {
        if !LOCAL_FLAGS.contains(flag) && flag != Flags::CENTROID {
            self.check_global(at, text);
        }
        match flag {
            Flags::INVARIANT => self.context.need_early(at, 120, &[], text),
            Flags::CENTROID => {
                self.context.need_early(at, 120, &[], text);
                self.context.need_es(at, 300, &[], text);
                self.check_global(at, text);
            }
            Flags::SMOOTH | Flags::FLAT => self.context.need_glsl_130(at, text),
            Flags::NO_PERSPECTIVE => {
                self.context.need_es(at, 0, &[Ext::NV_shader_noperspective_interpolation], text);
                self.context.need_early(at, 130, &[], text);
            }
            Flags::EXPLICIT_INTERPOLATION => {
                self.context.need_profiled(
                    at,
                    450,
                    &[Ext::AMD_shader_explicit_vertex_parameter],
                    "explicit interpolation",
                );
            }
            Flags::PER_VERTEX_NV => {
                self.context.need_extension(at, Ext::NV_fragment_shader_barycentric, "fragment shader barycentric")
            }
            Flags::PER_VERTEX => {
                self.context.need_extension(at, Ext::EXT_fragment_shader_barycentric, "fragment shader barycentric")
            }
            Flags::PER_PRIMITIVE => {
                self.context.need_stage(at, &[Stage::Fragment, Stage::Mesh], text);
                if self.stage() == Stage::Fragment {
                    self.context.need_extension(
                        at,
                        if self.context.names[text].ends_with("NV") {
                            Ext::NV_mesh_shader
                        } else {
                            Ext::EXT_mesh_shader
                        },
                        text,
                    );
                }
            }
            Flags::PER_VIEW => self.context.need_stage(at, &[Stage::Mesh], text),
            Flags::PER_TASK => self.context.need_stage(at, &[Stage::Task, Stage::Mesh], text),
            Flags::PATCH => self.context.need_stage(at, &[Stage::TessControl, Stage::TessEvaluation], text),
            Flags::PRECISE => {
                self.has_precise = true;
                self.context.need_profiled(at, 400, GPU_SHADER5, text);
                self.context.need_es(at, 320, GPU_SHADER5_ES, text);
            }
            Flags::SHADER_CALL_COHERENT => self.context.need_extension(at, Ext::EXT_ray_tracing, text),
            Flags::NON_TEMPORAL => {
                self.apply_pragmas();
                if !self.shader.modes.flags.contains(ModeFlags::VULKAN_MEMORY_MODEL) {
                    self.report(at, NonTemporalIgnored);
                }
            }
            Flags::COHERENT => {}
            _ if (Flags::ANY_COHERENT | Flags::NON_PRIVATE).contains(flag) => {
                self.context.need_extension(at, Ext::KHR_memory_scope_semantics, text);
            }
            _ => {}
        }
    }

    /// `attribute` and `varying`.
    fn legacy_storage(&mut self, at: Pos, word: QualifierWord, text: Name) -> Storage {
        if word == QualifierWord::Attribute {
            self.context.need_stage(at, &[Stage::Vertex], text);
        }
        self.context.deprecated(at, Profiles::CORE | Profiles::NONE, 130, text);
        self.context.removed(at, Profiles::CORE, 420, text);
        self.context.removed(at, Profiles::ES, 300, text);
        self.check_global(at, text);
        if word == QualifierWord::Varying && self.stage() == Stage::Vertex { Storage::Out } else { Storage::In }
    }
}
