//! Qualifiers as glslang prints them.

use std::fmt::Write;

use spirant_source::Names;
use spirant_tree::{
    Flags, Layout, LayoutFlags, NodeKind, OperandForm, Precision, Qualifier, Scalar, SpirvDecoration, Storage, Tree,
};

use super::push_integer;
use crate::builtin::variable::own_storage_name;
use crate::layout::{Word, keyword};

pub fn classic_storage(qualifier: Qualifier) -> &'static str {
    match (qualifier.storage, qualifier.built_in) {
        (Storage::In | Storage::Out, Some(meaning)) if qualifier.has(Flags::OWN_STORAGE) => own_storage_name(meaning),
        (Storage::Temporary, _) => "temp",
        (Storage::Global, _) => "global",
        (Storage::Const, _) => "const",
        (Storage::In | Storage::ParameterIn, _) => "in",
        (Storage::Out | Storage::ParameterOut, _) => "out",
        (Storage::ParameterInOut, _) => "inout",
        (Storage::ReadOnly, _) => "const (read only)",
        (Storage::Uniform, _) => "uniform",
        (Storage::Buffer, _) => "buffer",
        (Storage::Shared, _) => "shared",
        (Storage::Spirv, _) => "spirv_storage_class",
        (Storage::Payload, _) => "rayPayloadNV",
        (Storage::PayloadIn, _) => "rayPayloadInNV",
        (Storage::HitAttribute, _) => "hitAttributeNV",
        (Storage::CallableData, _) => "callableDataNV",
        (Storage::CallableDataIn, _) => "callableDataInNV",
        (Storage::HitObjectAttributeNv, _) => "hitObjectAttributeNV",
        (Storage::HitObjectAttributeExt, _) => "hitObjectAttributeEXT",
        (Storage::TaskPayload, _) => "taskPayloadSharedEXT",
        (Storage::TileImage | Storage::ResourceHeap | Storage::SamplerHeap, _) => "unknown qualifier",
    }
}

pub fn classic_precision(precision: Precision) -> &'static str {
    match precision {
        Precision::None => "",
        Precision::Low => "lowp",
        Precision::Medium => "mediump",
        Precision::High => "highp",
    }
}

/// The word for each bit of [`Flags`], lowest first.
const FLAG_WORDS: &str = "invariant noContraction centroid smooth flat noperspective __explicitInterpAMD pervertexNV \
    pervertexEXT perprimitiveNV perviewNV taskNV patch sample coherent devicecoherent queuefamilycoherent \
    workgroupcoherent subgroupcoherent shadercallcoherent nonprivate volatile nontemporal restrict readonly writeonly \
    specialization-constant nonuniform null-init spirv_by_reference spirv_literal";

/// Appends everything but the precision and the built-in meaning, which are printed within the type.
pub(super) fn push_qualifier(tree: &Tree, names: &Names, qualifier: Qualifier, text: &mut String) {
    let layout = &tree[qualifier.layout];
    if let Some(decorations) = layout.decorations {
        push_decorations(tree, names, &tree[decorations], text);
    }
    if is_shown(layout) {
        push_layout(tree, layout, text);
    }
    if !qualifier.flags.is_empty() {
        let words = FLAG_WORDS.split(' ').enumerate().filter(|(bit, _)| qualifier.flags.bits() >> bit & 1 != 0);
        text.extend(words.flat_map(|(_, word)| [" ", word]));
    }
    text.push(' ');
    text.push_str(classic_storage(qualifier));
}

/// The other layout qualifiers are printed only beside one of these.
fn is_shown(layout: &Layout) -> bool {
    layout.has_uniform_layout()
        || layout.has_any_location()
        || layout.stream.or(layout.xfb_offset).or(layout.xfb_stride).is_some()
        || layout.format.is_some()
        || layout.has(LayoutFlags::SHADER_RECORD | LayoutFlags::PUSH_CONSTANT | LayoutFlags::BUFFER_REFERENCE)
}

fn push_layout(tree: &Tree, layout: &Layout, text: &mut String) {
    /// What glslang prints for a component or an index that has no location.
    const NO_LOCATION: u32 = 4095;
    let number = |name, value: Option<u32>| value.map(|value| (name, Some(value)));
    let word = |word: Option<&'static str>| word.map(|word| (word, None));
    let flag = |name, flag| layout.has(flag).then_some((name, None));
    let heap_offset = layout.heap_offset.and_then(|offset| tree.scalar_constant(offset));
    let parts = [
        number("location", layout.has_any_location().then(|| layout.location.unwrap_or(NO_LOCATION))),
        number("component", layout.component),
        number("index", layout.index),
        number("set", layout.set),
        number("binding", layout.binding),
        number("stream", layout.stream),
        word(layout.matrix.map(Word::Matrix).map(keyword)),
        word(layout.packing.map(Word::Packing).map(keyword)),
        number("offset", layout.offset),
        number("align", layout.align),
        word(layout.format.map(|format| format.name())),
        number("xfb_buffer", layout.xfb_offset.and(layout.xfb_buffer)),
        number("xfb_offset", layout.xfb_offset),
        number("xfb_stride", layout.xfb_stride),
        number("input_attachment_index", layout.attachment),
        number("constant_id", layout.constant_id),
        flag("push_constant", LayoutFlags::PUSH_CONSTANT),
        flag("buffer_reference", LayoutFlags::BUFFER_REFERENCE),
        number("buffer_reference_align", layout.reference_align),
        flag("passthrough", LayoutFlags::PASSTHROUGH),
        flag("layoutViewportRelative", LayoutFlags::VIEWPORT_RELATIVE),
        number("layoutSecondaryViewportRelativeOffset", layout.secondary_view_offset),
        flag("shaderRecordNV", LayoutFlags::SHADER_RECORD),
        flag("hitobjectshaderrecordnv", LayoutFlags::HIT_OBJECT_RECORD_NV),
        flag("hitobjectshaderrecordext", LayoutFlags::HIT_OBJECT_RECORD_EXT),
        number("bank", layout.bank),
        number("member_offset", layout.member_offset),
        flag("buffer_type", LayoutFlags::BUFFER_TYPE),
        flag("descriptor_heap", LayoutFlags::DESCRIPTOR_HEAP),
        number("descriptor_stride", layout.descriptor_stride),
        number("heap_offset", heap_offset.map(|offset| offset.as_i64() as u32).filter(|&offset| offset != 0)),
        number("descriptor_size", layout.descriptor_size),
        flag("layoutBindlessSampler", LayoutFlags::BINDLESS_SAMPLER),
        flag("layoutBindlessImage", LayoutFlags::BINDLESS_IMAGE),
    ];
    text.push_str("layout(");
    for &(name, value) in parts.iter().flatten() {
        text.push(' ');
        text.push_str(name);
        if let Some(value) = value {
            text.push('=');
            push_integer(value as i32, text);
        }
    }
    text.push(')');
}

fn push_decorations(tree: &Tree, names: &Names, decorations: &[SpirvDecoration], text: &mut String) {
    let mut sorted = decorations.to_vec();
    sorted.sort_by_key(|decoration| (decoration.form, decoration.decoration));
    for SpirvDecoration { form, decoration, operands } in sorted {
        let suffix = match form {
            OperandForm::Literal => "",
            OperandForm::Id => "_id",
            OperandForm::String => "_string",
        };
        _ = write!(text, "spirv_decorate{suffix}({decoration}");
        for &operand in &tree[operands] {
            text.push_str(", ");
            match (tree[operand].kind, tree.scalar_constant(operand)) {
                (NodeKind::String(string), _) => text.push_str(&names[string]),
                (NodeKind::Variable(constant), _) => text.push_str(&names[tree[constant].name]),
                (_, Some(value)) if value.scalar() == Scalar::F32 => _ = write!(text, "{:.6}", value.as_f64()),
                (_, Some(value)) => _ = write!(text, "{}", value.as_i64()),
                _ => {}
            }
        }
        text.push_str(") ");
    }
}
