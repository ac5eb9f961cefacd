//! The keywords for numbers, vectors, matrices, samplers and images, which are recognised by how they are spelt.

use spirant_tree::{Dim, Scalar, Texture, TextureFlags, TextureKind, Type};

use super::keywords::{Keyword, Word};
use crate::Ext::{self, *};

const EXPLICIT: Ext = EXT_shader_explicit_arithmetic_types;

/// The name of a scalar, the prefix of its vectors and matrices, and the extensions that bring it, if any do.
#[rustfmt::skip]
const NUMBERS: [(&str, &str, Scalar, &[Ext]); 24] = [
    ("float", "", Scalar::F32, &[]),
    ("int", "i", Scalar::I32, &[]),
    ("uint", "u", Scalar::U32, &[]),
    ("bool", "b", Scalar::Bool, &[]),
    ("double", "d", Scalar::F64, &[]),
    ("int8_t", "i8", Scalar::I8, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int8, EXT_shader_8bit_storage, NV_gpu_shader5]),
    ("uint8_t", "u8", Scalar::U8, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int8, EXT_shader_8bit_storage, NV_gpu_shader5]),
    ("int16_t", "i16", Scalar::I16, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int16, EXT_shader_16bit_storage, AMD_gpu_shader_int16, NV_gpu_shader5]),
    ("uint16_t", "u16", Scalar::U16, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int16, EXT_shader_16bit_storage, AMD_gpu_shader_int16, NV_gpu_shader5]),
    ("int32_t", "i32", Scalar::I32, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int32, NV_gpu_shader5]),
    ("uint32_t", "u32", Scalar::U32, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int32, NV_gpu_shader5]),
    ("int64_t", "i64", Scalar::I64, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64, NV_gpu_shader5]),
    ("uint64_t", "u64", Scalar::U64, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64, NV_gpu_shader5]),
    ("float16_t", "f16", Scalar::F16, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float, EXT_shader_16bit_storage, NV_gpu_shader5]),
    ("float32_t", "f32", Scalar::F32, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_float32, NV_gpu_shader5]),
    ("float64_t", "f64", Scalar::F64, &[EXPLICIT, EXT_shader_explicit_arithmetic_types_float64, NV_gpu_shader5]),
    ("bfloat16_t", "bf16", Scalar::BFloat16, &[EXT_bfloat16]),
    ("floate5m2_t", "fe5m2", Scalar::E5M2, &[EXT_float_e5m2]),
    ("floate4m3_t", "fe4m3", Scalar::E4M3, &[EXT_float_e4m3]),
    ("floate2m1_t", "fe2m1", Scalar::E2M1, &[EXT_float_e2m1]),
    ("floate3m2_t", "fe3m2", Scalar::E3M2, &[EXT_float_e3m2]),
    ("floate2m3_t", "fe2m3", Scalar::E2M3, &[EXT_float_e2m3]),
    ("floatue8m0_t", "fue8m0", Scalar::UE8M0, &[EXT_float_ue8m0]),
    ("floatmxint8_t", "fmxint8", Scalar::MxInt8, &[EXT_float_mxint8]),
];

const TEXTURE_BUFFER: &[Ext] = &[EXT_texture_buffer, OES_texture_buffer];
const CUBE_ARRAY: &[Ext] = &[
    EXT_texture_cube_map_array,
    OES_texture_cube_map_array,
    ARB_texture_cube_map_array,
    ARB_gpu_shader5,
    NV_gpu_shader5,
];

pub fn find(text: &str) -> Option<Word> {
    number_word(text).or_else(|| texture_word(text))
}

/// The names of the scalars that need no extension.
pub fn core_scalars() -> impl Iterator<Item = &'static str> {
    NUMBERS.iter().filter(|(.., extensions)| extensions.is_empty()).map(|&(name, ..)| name)
}

/// The name of each scalar, vector and matrix, among some words that are none.
pub fn number_candidates() -> impl Iterator<Item = String> {
    const SHAPES: &str = "vec2 vec3 vec4 mat2 mat3 mat4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3";
    NUMBERS.iter().flat_map(|&(name, prefix, ..)| {
        SHAPES.split(' ').map(move |shape| format!("{prefix}{shape}")).chain([name.to_owned()])
    })
}

fn number_word(text: &str) -> Option<Word> {
    let size = |digit: u8| (b'2'..=b'4').contains(&digit).then(|| digit - b'0');
    let by_prefix = |prefix: &[u8]| NUMBERS.iter().find(|row| row.1.as_bytes() == prefix);
    let (&(.., scalar, extensions), shape) = match text.as_bytes() {
        [prefix @ .., b'v', b'e', b'c', n] => (by_prefix(prefix)?, Type::Vector(Scalar::F32, size(*n)?)),
        [prefix @ .., b'm', b'a', b't', n] => (by_prefix(prefix)?, Type::Matrix(Scalar::F32, size(*n)?, size(*n)?)),
        [prefix @ .., b'm', b'a', b't', c, b'x', r] => {
            (by_prefix(prefix)?, Type::Matrix(Scalar::F32, size(*c)?, size(*r)?))
        }
        [.., b't'] | b"bool" | b"double" => (NUMBERS.iter().find(|row| row.0 == text)?, Type::FLOAT),
        _ => return None,
    };
    let word = Word::always(Keyword::Type(shape.with_scalar(scalar)));
    Some(match (scalar, shape.is_matrix(), extensions) {
        // Storage extensions and NVIDIA's bring no matrices; they come last in their rows.
        (Scalar::F16, true, _) => word.only(&extensions[..3]),
        (Scalar::F32 | Scalar::F64, true, [_, ..]) => word.only(&extensions[..2]),
        (Scalar::F32, true, []) if text.contains('x') => word.since(120, 300),
        (Scalar::F32, ..) | (_, false, _) if !extensions.is_empty() => word.only(extensions),
        (Scalar::F64, is_matrix, _) => word
            .since(400, 0)
            .or(&[ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit])
            .profiled()
            .reserved(u16::from(!is_matrix), if is_matrix { 300 } else { 1 }),
        (Scalar::U32, false, _) => word.since(130, 300),
        (Scalar::F32, ..) | (_, false, _) => word,
        _ => return None,
    })
}

/// `[prefix] kind [dimension] [MS] [Array] [Shadow]`
fn texture_word(text: &str) -> Option<Word> {
    const KINDS: [(&str, TextureKind); 5] = [
        ("sampler", TextureKind::Combined),
        ("texture", TextureKind::Separate),
        ("image", TextureKind::Image),
        ("subpassInput", TextureKind::Subpass),
        ("attachmentEXT", TextureKind::Attachment),
    ];
    const DIMS: [(&str, Dim); 6] = [
        ("2DRect", Dim::Rect),
        ("1D", Dim::D1),
        ("2D", Dim::D2),
        ("3D", Dim::D3),
        ("Cube", Dim::Cube),
        ("Buffer", Dim::Buffer),
    ];
    if let Some(word) = irregular_texture_word(text) {
        return Some(word);
    }
    let (sampled, rest) = match text.as_bytes() {
        [b'f', b'1', b'6', ..] => (Scalar::F16, &text[3..]),
        [b'i', b'6', b'4', ..] => (Scalar::I64, &text[3..]),
        [b'u', b'6', b'4', ..] => (Scalar::U64, &text[3..]),
        [b'i', b'm', ..] => (Scalar::F32, text),
        [b'i', ..] => (Scalar::I32, &text[1..]),
        [b'u', ..] => (Scalar::U32, &text[1..]),
        _ => (Scalar::F32, text),
    };
    let (kind, rest) = KINDS.iter().find_map(|&(name, kind)| Some((kind, rest.strip_prefix(name)?)))?;
    let (dim, mut rest) = match kind {
        TextureKind::Subpass | TextureKind::Attachment => (Dim::D2, rest),
        _ => DIMS.iter().find_map(|&(name, dim)| Some((dim, rest.strip_prefix(name)?)))?,
    };
    let mut flags = TextureFlags::empty();
    for (suffix, flag) in
        [("MS", TextureFlags::MULTISAMPLED), ("Array", TextureFlags::ARRAYED), ("Shadow", TextureFlags::SHADOW)]
    {
        if let Some(shorter) = rest.strip_prefix(suffix) {
            (rest, flags) = (shorter, flags | flag);
        }
    }
    let texture = Texture { kind, sampled, dim, flags };
    (rest.is_empty() && exists(texture)).then(|| availability(texture))
}

fn irregular_texture_word(text: &str) -> Option<Word> {
    let word = |kind, flags| {
        Word::always(Keyword::Type(Type::Texture(Texture { kind, sampled: Scalar::F32, dim: Dim::D2, flags })))
    };
    Some(match text {
        "sampler" => word(TextureKind::Sampler, TextureFlags::empty()).for_vulkan(),
        "samplerShadow" => word(TextureKind::Sampler, TextureFlags::SHADOW).for_vulkan(),
        "samplerExternalOES" => word(TextureKind::Combined, TextureFlags::EXTERNAL)
            .only(&[OES_EGL_image_external, OES_EGL_image_external_essl3]),
        "__samplerExternal2DY2YEXT" => word(TextureKind::Combined, TextureFlags::YUV).only(&[EXT_YUV_target]),
        _ => return None,
    })
}

fn exists(texture: Texture) -> bool {
    let Texture { kind, sampled, dim, .. } = texture;
    let may_compare = kind == TextureKind::Combined && sampled.is_float() && !matches!(dim, Dim::D3 | Dim::Buffer);
    let may_layer = matches!(dim, Dim::D1 | Dim::D2 | Dim::Cube) && kind != TextureKind::Subpass;
    (!texture.is_shadow() || may_compare && !texture.is_multisampled())
        && (!texture.is_arrayed() || may_layer)
        && (!texture.is_multisampled() || dim == Dim::D2)
        && (sampled.bits() < 64 || kind == TextureKind::Image)
        && (kind != TextureKind::Attachment || texture.flags.is_empty() && sampled != Scalar::F16)
}

fn availability(texture: Texture) -> Word {
    let word = Word::always(Keyword::Type(Type::Texture(texture)));
    match (texture.kind, texture.sampled) {
        (_, Scalar::F16) => word.only(&[AMD_gpu_shader_half_float_fetch]),
        (_, Scalar::I64 | Scalar::U64) => word.only(&[EXT_shader_image_int64]),
        (TextureKind::Combined, _) => sampler_availability(word, texture),
        (TextureKind::Image, _) => image_availability(word, texture),
        _ => word.for_vulkan(),
    }
}

fn sampler_availability(word: Word, texture: Texture) -> Word {
    let is_float = texture.sampled == Scalar::F32;
    let (arrayed, shadow) = (texture.is_arrayed(), texture.is_shadow());
    match texture.dim {
        Dim::D2 if texture.is_multisampled() && arrayed => word
            .since(150, 320)
            .or(&[ARB_texture_multisample, OES_texture_storage_multisample_2d_array])
            .reserved(0, 300),
        Dim::D2 if texture.is_multisampled() => word.since(150, 310).or(&[ARB_texture_multisample]).reserved(0, 300),
        Dim::Cube if arrayed => word.since(400, 320).or(CUBE_ARRAY).reserved(1, 1),
        Dim::Buffer => word.since(if is_float { 130 } else { 140 }, 320).or(TEXTURE_BUFFER).reserved(0, 300),
        Dim::Rect if is_float => word.since(140, 0).or(&[ARB_texture_rectangle]).reserved(1, 1),
        Dim::Rect => word.since(140, 0).reserved(0, 300),
        Dim::D1 if is_float && !arrayed => word.since(1, 0).reserved(0, 1),
        Dim::D1 if is_float => word.since(130, if shadow { 0 } else { 310 }).or(&[EXT_texture_array]).reserved(0, 300),
        Dim::D1 => word.since(130, 0).reserved(0, 300),
        Dim::D2 if is_float && arrayed => word.since(130, 300).or(&[EXT_texture_array]),
        Dim::D2 if shadow => word.since(1, 300).or(&[EXT_shadow_samplers]).reserved(0, 1),
        Dim::D3 if is_float => word.since(1, 300).or(&[OES_texture_3D]).reserved(0, 1),
        _ if is_float && !shadow => word,
        _ => word.since(130, 300),
    }
}

fn image_availability(word: Word, texture: Texture) -> Word {
    const LOAD_STORE: Ext = ARB_shader_image_load_store;
    let (word, early) = (word.since(420, 0).or(&[LOAD_STORE]), word.since(420, 0).or(&[LOAD_STORE]).reserved(130, 300));
    match texture.dim {
        _ if texture.is_multisampled() => word.reserved(0, 310),
        Dim::Cube if texture.is_arrayed() => word
            .since(420, 320)
            .or(&[LOAD_STORE, EXT_texture_cube_map_array, OES_texture_cube_map_array])
            .reserved(0, 310),
        Dim::Buffer => early.since(420, 320).or(&[LOAD_STORE, EXT_texture_buffer, OES_texture_buffer]),
        Dim::D1 | Dim::Rect => early,
        _ => early.since(420, 310),
    }
}
