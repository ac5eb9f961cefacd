//! The keywords, and the versions and extensions in which each is one.

use std::borrow::Cow;

use spirant_tree::{Flags, GenericKind, Jump, Opaque, OperandForm, Precision, Scalar, Storage, Type};

use super::type_words;
use crate::Context;
use crate::Ext::{self, *};
use crate::check::{GenericWord, QualifierWord};
use crate::dialect::how_to_enable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Type(Type),
    Generic(GenericWord),
    Qualifier(QualifierWord),
    Jump(Jump),
    Bool(bool),
    Layout,
    Precision,
    Struct,
    If,
    Else,
    Switch,
    Case,
    Default,
    While,
    Do,
    For,
    SpirvInstruction,
    SpirvType,
    SpirvStorageClass,
    SpirvMode(OperandForm),
    SpirvDecorate(OperandForm),
    /// Kept for later versions.
    Reserved,
}

/// The first desktop and the first ES version of something; 0 stands for never.
type Since = (u16, u16);

const ALWAYS: Since = (1, 1);
const NEVER: Since = (0, 0);

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub keyword: Keyword,
    since: Since,
    /// Any of these makes it a keyword earlier.
    extensions: &'static [Ext],
    /// From where it is an error to use it while it is not a keyword.
    reserved: Since,
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Plain,
    /// It is a keyword only for Vulkan.
    Vulkan,
    /// It is reserved again from ESSL 3.00 on.
    GoneFromEs,
    /// It is reserved only before uniform blocks came.
    BeforeBlocks,
    /// Its extensions count only from GLSL 1.50 on.
    Profiled,
}

pub enum Standing {
    Keyword,
    Name,
    Reserved,
}

impl Word {
    pub(super) const fn always(keyword: Keyword) -> Self {
        Self { keyword, since: ALWAYS, extensions: &[], reserved: NEVER, rule: Rule::Plain }
    }

    pub(super) const fn since(self, desktop: u16, es: u16) -> Self {
        Self { since: (desktop, es), ..self }
    }

    pub(super) const fn or(self, extensions: &'static [Ext]) -> Self {
        Self { extensions, ..self }
    }

    pub(super) const fn only(self, extensions: &'static [Ext]) -> Self {
        self.since(0, 0).or(extensions)
    }

    pub(super) const fn reserved(self, desktop: u16, es: u16) -> Self {
        Self { reserved: (desktop, es), ..self }
    }

    pub(super) const fn for_vulkan(self) -> Self {
        self.with_rule(Rule::Vulkan)
    }

    pub(super) const fn profiled(self) -> Self {
        self.with_rule(Rule::Profiled)
    }

    const fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Advice for a shader in which the word is only a name.
    pub fn how_to_get(&self) -> Option<String> {
        how_to_enable(self.extensions)
            .or_else(|| (self.since.0 > 1).then(|| format!("it needs `#version {}` or later", self.since.0)))
    }

    /// Whether it is a keyword whatever extensions are turned on or off.
    pub fn is_settled(&self, context: &Context) -> bool {
        self.rule == Rule::Plain && context.is_since(self.since.0, self.since.1)
    }

    #[inline]
    pub fn standing(&self, context: &Context) -> Standing {
        let since = |(desktop, es)| context.is_since(desktop, es);
        match self.rule {
            Rule::Vulkan if !context.is_vulkan() => Standing::Name,
            Rule::GoneFromEs if since((0, 300)) => Standing::Reserved,
            Rule::BeforeBlocks if since((140, 300)) => Standing::Name,
            _ if since(self.since) => Standing::Keyword,
            _ if context.any_enabled(self.extensions) && (self.rule != Rule::Profiled || since((150, 0))) => {
                Standing::Keyword
            }
            _ if since(self.reserved) => Standing::Reserved,
            _ => Standing::Name,
        }
    }
}

/// The row of a name that is a keyword in some version.
pub fn find(text: &str) -> Option<Word> {
    // Many names start with a capital or are one letter, and no keyword does or is.
    if !matches!(text.as_bytes(), [b'a'..=b'z' | b'_', _, ..]) {
        return None;
    }
    statement_word(text)
        .or_else(|| qualifier_word(text))
        .or_else(|| opaque_word(text))
        .or_else(|| type_words::find(text))
}

#[rustfmt::skip]
fn statement_word(text: &str) -> Option<Word> {
    let word = Word::always;
    let jump = |jump| word(Keyword::Jump(jump));
    let spirv = |keyword| word(keyword).only(&[EXT_spirv_intrinsics]);
    let reserved = word(Keyword::Reserved).since(0, 0).reserved(1, 1);
    Some(match text {
        "true" => word(Keyword::Bool(true)),
        "false" => word(Keyword::Bool(false)),
        "struct" => word(Keyword::Struct),
        "if" => word(Keyword::If),
        "else" => word(Keyword::Else),
        "while" => word(Keyword::While),
        "do" => word(Keyword::Do),
        "for" => word(Keyword::For),
        "case" => word(Keyword::Case),
        "switch" => word(Keyword::Switch).since(130, 300).reserved(1, 1),
        "default" => word(Keyword::Default).since(130, 300).reserved(1, 1),
        "precision" => word(Keyword::Precision).since(130, 1),
        "layout" => word(Keyword::Layout).since(140, 300).or(&[ARB_shading_language_420pack, ARB_explicit_attrib_location]),
        "break" => jump(Jump::Break),
        "continue" => jump(Jump::Continue),
        "return" => jump(Jump::Return),
        "discard" => jump(Jump::Discard),
        "demote" => jump(Jump::Demote).only(&[EXT_demote_to_helper_invocation]),
        "terminateInvocation" => jump(Jump::TerminateInvocation).only(&[EXT_terminate_invocation]),
        "terminateRayEXT" => jump(Jump::TerminateRay).only(&[EXT_ray_tracing]),
        "ignoreIntersectionEXT" => jump(Jump::IgnoreIntersection).only(&[EXT_ray_tracing]),
        "spirv_instruction" => spirv(Keyword::SpirvInstruction),
        "spirv_type" => spirv(Keyword::SpirvType),
        "spirv_storage_class" => spirv(Keyword::SpirvStorageClass),
        "spirv_execution_mode" => spirv(Keyword::SpirvMode(OperandForm::Literal)),
        "spirv_execution_mode_id" => spirv(Keyword::SpirvMode(OperandForm::Id)),
        "spirv_decorate" => spirv(Keyword::SpirvDecorate(OperandForm::Literal)),
        "spirv_decorate_id" => spirv(Keyword::SpirvDecorate(OperandForm::Id)),
        "spirv_decorate_string" => spirv(Keyword::SpirvDecorate(OperandForm::String)),
        "packed" => reserved.with_rule(Rule::BeforeBlocks),
        "resource" => reserved.reserved(420, 300),
        "superp" => reserved.reserved(130, 1),
        "inline" | "noinline" => reserved.or(&[EXT_function_control_attributes]),
        "common" | "partition" | "active" | "asm" | "class" | "union" | "enum" | "typedef" | "template" | "this" | "goto"
        | "public" | "static" | "extern" | "external" | "interface" | "long" | "short" | "half" | "fixed" | "unsigned"
        | "input" | "output" | "hvec2" | "hvec3" | "hvec4" | "fvec2" | "fvec3" | "fvec4" | "sampler3DRect" | "filter"
        | "sizeof" | "cast" | "namespace" | "using" => reserved,
        _ => return None,
    })
}

#[rustfmt::skip]
fn qualifier_word(text: &str) -> Option<Word> {
    let word = |qualifier| Word::always(Keyword::Qualifier(qualifier));
    let storage = |storage| word(QualifierWord::Storage(storage));
    let flag = |flag| word(QualifierWord::Flag(flag));
    let precision = |precision| word(QualifierWord::Precision(precision)).since(130, 1);
    let memory = |memory| flag(memory).since(420, 310).or(&[ARB_shader_image_load_store]).reserved(0, 300);
    let rays: &[Ext] = if text.ends_with("NV") { &[NV_ray_tracing] } else { &[EXT_ray_tracing, EXT_ray_query] };
    Some(match text {
        "const" => storage(Storage::Const),
        "in" => storage(Storage::ParameterIn),
        "out" => storage(Storage::ParameterOut),
        "inout" => storage(Storage::ParameterInOut),
        "uniform" => storage(Storage::Uniform),
        "tileImageEXT" => storage(Storage::TileImage),
        "buffer" => storage(Storage::Buffer).since(430, 310).or(&[ARB_shader_storage_buffer_object]),
        "shared" => storage(Storage::Shared).since(140, 300),
        "rayPayloadNV" | "rayPayloadEXT" => storage(Storage::Payload).only(rays),
        "rayPayloadInNV" | "rayPayloadInEXT" => storage(Storage::PayloadIn).only(rays),
        "hitAttributeNV" | "hitAttributeEXT" => storage(Storage::HitAttribute).only(rays),
        "callableDataNV" | "callableDataEXT" => storage(Storage::CallableData).only(rays),
        "callableDataInNV" | "callableDataInEXT" => storage(Storage::CallableDataIn).only(rays),
        "hitObjectAttributeNV" => storage(Storage::HitObjectAttributeNv).only(&[NV_shader_invocation_reorder]),
        "hitObjectAttributeEXT" => storage(Storage::HitObjectAttributeExt).only(&[EXT_shader_invocation_reorder]),
        "taskPayloadSharedEXT" => storage(Storage::TaskPayload).only(&[EXT_mesh_shader]),
        "resourceheap" => storage(Storage::ResourceHeap).only(&[EXT_structured_descriptor_heap]),
        "samplerheap" => storage(Storage::SamplerHeap).only(&[EXT_structured_descriptor_heap]),
        "attribute" => word(QualifierWord::Attribute).with_rule(Rule::GoneFromEs),
        "varying" => word(QualifierWord::Varying).with_rule(Rule::GoneFromEs),
        "subroutine" => word(QualifierWord::Subroutine).since(400, 0).reserved(0, 300),
        "lowp" => precision(Precision::Low),
        "mediump" => precision(Precision::Medium),
        "highp" => precision(Precision::High),
        "invariant" => flag(Flags::INVARIANT).since(120, 1),
        "precise" => flag(Flags::PRECISE).since(400, 320).or(&[ARB_gpu_shader5, NV_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]).reserved(0, 310),
        "centroid" => flag(Flags::CENTROID).since(120, 300),
        "smooth" => flag(Flags::SMOOTH).since(130, 300),
        "flat" => flag(Flags::FLAT).since(130, 300).reserved(0, 1),
        "noperspective" => flag(Flags::NO_PERSPECTIVE).since(130, 0).or(&[NV_shader_noperspective_interpolation]).reserved(0, 300),
        "patch" => flag(Flags::PATCH).since(400, 320).or(&[ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader]).reserved(0, 300),
        "sample" => flag(Flags::SAMPLE).since(400, 320).or(&[OES_shader_multisample_interpolation, ARB_gpu_shader5, NV_gpu_shader5]).reserved(0, 300),
        "__explicitInterpAMD" => flag(Flags::EXPLICIT_INTERPOLATION).only(&[AMD_shader_explicit_vertex_parameter]),
        "pervertexNV" => flag(Flags::PER_VERTEX_NV).since(450, 0).or(&[NV_fragment_shader_barycentric]),
        "pervertexEXT" => flag(Flags::PER_VERTEX).since(450, 0).or(&[EXT_fragment_shader_barycentric]),
        "perprimitiveNV" => flag(Flags::PER_PRIMITIVE).only(&[NV_mesh_shader]),
        "perprimitiveEXT" => flag(Flags::PER_PRIMITIVE).only(&[EXT_mesh_shader]),
        "perviewNV" => flag(Flags::PER_VIEW).only(&[NV_mesh_shader]),
        "taskNV" => flag(Flags::PER_TASK).only(&[NV_mesh_shader]),
        "nonuniformEXT" => flag(Flags::NON_UNIFORM).only(&[EXT_nonuniform_qualifier]),
        "spirv_by_reference" => flag(Flags::BY_REFERENCE).only(&[EXT_spirv_intrinsics]),
        "spirv_literal" => flag(Flags::LITERAL).only(&[EXT_spirv_intrinsics]),
        "coherent" => memory(Flags::COHERENT),
        "devicecoherent" => memory(Flags::DEVICE_COHERENT),
        "queuefamilycoherent" => memory(Flags::QUEUE_FAMILY_COHERENT),
        "workgroupcoherent" => memory(Flags::WORKGROUP_COHERENT),
        "subgroupcoherent" => memory(Flags::SUBGROUP_COHERENT),
        "shadercallcoherent" => memory(Flags::SHADER_CALL_COHERENT),
        "nonprivate" => memory(Flags::NON_PRIVATE),
        "restrict" => memory(Flags::RESTRICT),
        "readonly" => memory(Flags::READ_ONLY),
        "writeonly" => memory(Flags::WRITE_ONLY),
        "volatile" => memory(Flags::VOLATILE).reserved(1, 1),
        "nontemporal" => flag(Flags::NON_TEMPORAL).only(&[EXT_nontemporal_keyword]),
        _ => return None,
    })
}

/// The types whose names follow no pattern.
#[rustfmt::skip]
fn opaque_word(text: &str) -> Option<Word> {
    let opaque = |opaque| Word::always(Keyword::Type(Type::Opaque(opaque)));
    let generic = |kind, component| Word::always(Keyword::Generic(GenericWord { kind, component }));
    Some(match text {
        "void" => Word::always(Keyword::Type(Type::Void)),
        "atomic_uint" => opaque(Opaque::AtomicCounter).since(420, 310).or(&[ARB_shader_atomic_counters]).reserved(0, 300),
        "accelerationStructureNV" => opaque(Opaque::AccelerationStructure).only(&[NV_ray_tracing]),
        "accelerationStructureEXT" => opaque(Opaque::AccelerationStructure).only(&[EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap]),
        "rayQueryEXT" => opaque(Opaque::RayQuery).only(&[EXT_ray_query]),
        "hitObjectNV" => opaque(Opaque::HitObjectNv).only(&[NV_shader_invocation_reorder]),
        "hitObjectEXT" => opaque(Opaque::HitObjectExt).only(&[EXT_shader_invocation_reorder]),
        "fcoopmatNV" => generic(GenericKind::CooperativeMatrixNv, Some(Scalar::F32)).only(&[NV_cooperative_matrix]),
        "icoopmatNV" => generic(GenericKind::CooperativeMatrixNv, Some(Scalar::I32)).only(&[NV_integer_cooperative_matrix]),
        "ucoopmatNV" => generic(GenericKind::CooperativeMatrixNv, Some(Scalar::U32)).only(&[NV_integer_cooperative_matrix]),
        "coopmat" => generic(GenericKind::CooperativeMatrix, None).only(&[KHR_cooperative_matrix]),
        "coopvecNV" => generic(GenericKind::CooperativeVector, None).only(&[NV_cooperative_vector]),
        "vector" => generic(GenericKind::LongVector, None).only(&[EXT_long_vector]),
        "tensorLayoutNV" => generic(GenericKind::TensorLayout, None).only(&[NV_cooperative_matrix2]),
        "tensorViewNV" => generic(GenericKind::TensorView, None).only(&[NV_cooperative_matrix2]),
        "tensorARM" => generic(GenericKind::Tensor, None).only(&[ARM_tensors]),
        _ => return None,
    })
}

/// The built-in types whose names are one edit away from a word.
#[cold]
pub(crate) fn types_near(word: &str) -> Vec<String> {
    spirant_source::respellings(word, |near| find(near).is_some_and(|word| matches!(word.keyword, Keyword::Type(_))))
}

/// The types that a call to an unknown function may have meant to construct.
#[cold]
pub(crate) fn constructors_near(word: &str) -> impl Iterator<Item = Cow<'static, str>> {
    // A vector or a matrix has a size in its name, so the misspelling has one too, or lacks only that.
    let is_shaped =
        word.contains(|letter: char| letter.is_ascii_digit()) || word.ends_with("vec") || word.ends_with("mat");
    let shaped = if is_shaped { types_near(word) } else { Vec::new() };
    type_words::core_scalars().map(Cow::Borrowed).chain(shaped.into_iter().map(Cow::Owned))
}
