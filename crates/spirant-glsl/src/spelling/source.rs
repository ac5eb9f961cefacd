//! Types as a user writes them.

use std::fmt::Write;

use spirant_source::Names;
use spirant_tree::{Dim, Generic, GenericKind, Opaque, Scalar, Size, Texture, TextureFlags, TextureKind, Tree, Type};

use super::{scalar_name, scalar_prefix};

/// `vec3`, `Light[4]`, `coopmat<float, 3, 16, 16, 0>`.
pub fn glsl_type(tree: &Tree, names: &Names, ty: Type) -> String {
    let mut text = match tree.innermost(ty) {
        Type::Void => "void".into(),
        Type::Scalar(scalar) => scalar_name(scalar).into(),
        Type::Vector(scalar, size) => format!("{}vec{size}", scalar_prefix(scalar)),
        Type::Matrix(scalar, columns, rows) if columns == rows => format!("{}mat{columns}", scalar_prefix(scalar)),
        Type::Matrix(scalar, columns, rows) => format!("{}mat{columns}x{rows}", scalar_prefix(scalar)),
        Type::Struct(id) | Type::Reference(id) => match &names[tree[id].name] {
            "" => "struct {...}".into(),
            name => name.into(),
        },
        Type::Texture(texture) => texture_name(texture),
        Type::Opaque(opaque) => opaque_name(opaque).into(),
        Type::Generic(id) => generic_name(tree, names, &tree[id]),
        Type::Spirv(_) => "spirv_type".into(),
        Type::String => "string".into(),
        Type::Function | Type::Array(_) => "function".into(),
    };
    for array in tree.dimensions(ty) {
        let length = if array.is_unsized() { String::new() } else { size_text(tree, names, array.length) };
        _ = write!(text, "[{length}]");
    }
    text
}

fn size_text(tree: &Tree, names: &Names, size: Size) -> String {
    match size.node.map(|node| tree[node].variable()) {
        None => size.value.to_string(),
        Some(Some(constant)) => names[tree[constant].name].into(),
        Some(None) => "...".into(),
    }
}

fn opaque_name(opaque: Opaque) -> &'static str {
    match opaque {
        Opaque::AtomicCounter => "atomic_uint",
        Opaque::AccelerationStructure => "accelerationStructureEXT",
        Opaque::RayQuery => "rayQueryEXT",
        Opaque::HitObjectNv => "hitObjectNV",
        Opaque::HitObjectExt => "hitObjectEXT",
    }
}

pub(super) fn generic_keyword(generic: &Generic) -> &'static str {
    match generic.kind {
        GenericKind::CooperativeMatrixNv if generic.component.is_some_and(Scalar::is_signed) => "icoopmatNV",
        GenericKind::CooperativeMatrixNv if generic.component.is_some_and(Scalar::is_unsigned) => "ucoopmatNV",
        GenericKind::CooperativeMatrixNv => "fcoopmatNV",
        GenericKind::CooperativeMatrix => "coopmat",
        GenericKind::CooperativeVector => "coopvecNV",
        GenericKind::LongVector => "vector",
        GenericKind::TensorLayout => "tensorLayoutNV",
        GenericKind::TensorView => "tensorViewNV",
        GenericKind::Tensor => "tensorARM",
    }
}

fn generic_name(tree: &Tree, names: &Names, generic: &Generic) -> String {
    let component = generic.component.filter(|_| generic.kind != GenericKind::CooperativeMatrixNv);
    let sizes = generic.arguments.iter().map(|&size| size_text(tree, names, size));
    let arguments: Vec<_> = component.map(|scalar| scalar_name(scalar).into()).into_iter().chain(sizes).collect();
    format!("{}<{}>", generic_keyword(generic), arguments.join(", "))
}

/// The keyword of a sampler, texture or image type.
pub fn texture_name(texture: Texture) -> String {
    let when = |flag, word| if texture.flags.contains(flag) { word } else { "" };
    let prefix = scalar_prefix(texture.sampled);
    let samples = when(TextureFlags::MULTISAMPLED, "MS");
    let shadow = when(TextureFlags::SHADOW, "Shadow");
    let kind = match texture.kind {
        _ if texture.flags.contains(TextureFlags::EXTERNAL) => return "samplerExternalOES".into(),
        _ if texture.flags.contains(TextureFlags::YUV) => return "__samplerExternal2DY2YEXT".into(),
        TextureKind::Sampler => return format!("sampler{shadow}"),
        TextureKind::Subpass => return format!("{prefix}subpassInput{samples}"),
        TextureKind::Attachment => return format!("{prefix}attachmentEXT"),
        TextureKind::Combined => "sampler",
        TextureKind::Separate => "texture",
        TextureKind::Image => "image",
    };
    let dim = match texture.dim {
        Dim::D1 => "1D",
        Dim::D2 => "2D",
        Dim::D3 => "3D",
        Dim::Cube => "Cube",
        Dim::Rect => "2DRect",
        Dim::Buffer => "Buffer",
    };
    format!("{prefix}{kind}{dim}{samples}{}{shadow}", when(TextureFlags::ARRAYED, "Array"))
}
