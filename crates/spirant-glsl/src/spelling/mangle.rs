//! The codes of parameter types in a function's symbol, such as `foo(vf4;struct-S-f1-i11[2];`.

use std::fmt::Write;

use spirant_source::{Index, Names};
use spirant_tree::{Dim, GenericKind, Opaque, Scalar, Size, Texture, TextureFlags, TextureKind, Tree, Type};

use super::keywords::scalar_words;
use super::scalar_prefix;

/// Appends the code of one parameter type, with its closing semicolon.
pub fn mangle(tree: &Tree, names: &Names, ty: Type, symbol: &mut String) {
    push_type(tree, names, ty, symbol);
    symbol.push(';');
}

fn code(scalar: Scalar) -> &'static str {
    scalar_words(scalar).2
}

/// Most codes are one letter, which is not worth a call to copy it.
#[inline]
fn push_code(scalar: Scalar, symbol: &mut String) {
    code(scalar).bytes().for_each(|letter| symbol.push(char::from(letter & 0x7f)));
}

fn push_type(tree: &Tree, names: &Names, ty: Type, symbol: &mut String) {
    let digit = |number: u8| char::from(b'0' + number);
    match tree.innermost(ty) {
        Type::Vector(scalar, size) => {
            symbol.push('v');
            push_code(scalar, symbol);
            symbol.push(digit(size));
        }
        Type::Matrix(scalar, columns, rows) => {
            symbol.push('m');
            push_code(scalar, symbol);
            symbol.extend([digit(columns), digit(rows)]);
        }
        single => {
            push_single(tree, names, single, symbol);
            symbol.push('1');
            for &argument in tree.generic(single).iter().flat_map(|generic| &generic.arguments) {
                push_size(tree, argument, ['<', '>'], symbol);
            }
        }
    }
    for array in tree.dimensions(ty) {
        push_size(tree, array.length, ['[', ']'], symbol);
    }
}

fn push_single(tree: &Tree, names: &Names, ty: Type, symbol: &mut String) {
    match ty {
        Type::Scalar(scalar) => push_code(scalar, symbol),
        Type::Struct(id) => {
            symbol.extend([if tree[id].is_block { "block-" } else { "struct-" }, &names[tree[id].name]]);
            for member in tree[id].members.iter().filter(|member| !member.hidden) {
                symbol.push('-');
                push_type(tree, names, member.ty, symbol);
            }
        }
        Type::Texture(texture) => push_texture(texture, symbol),
        Type::Opaque(opaque) => symbol.push_str(match opaque {
            Opaque::AtomicCounter => "au",
            Opaque::AccelerationStructure => "as",
            Opaque::RayQuery => "rq",
            Opaque::HitObjectNv | Opaque::HitObjectExt => "ho",
        }),
        Type::Generic(id) => {
            let kind = match tree[id].kind {
                GenericKind::CooperativeVector => "coopvec",
                GenericKind::TensorLayout => "tl",
                GenericKind::TensorView => "tv",
                GenericKind::Tensor => "T",
                _ => "",
            };
            symbol.extend([kind, tree[id].component.map_or("", code)]);
        }
        Type::Spirv(_) => symbol.push_str("spv-t"),
        _ => {}
    }
}

fn push_texture(texture: Texture, symbol: &mut String) {
    let when = |flag, code| if texture.flags.contains(flag) { code } else { "" };
    let dim = match texture.dim {
        Dim::D1 => "1",
        Dim::D2 => "2",
        Dim::D3 => "3",
        Dim::Cube => "C",
        Dim::Rect => "R2",
        Dim::Buffer => "B",
    };
    let (kind, dim) = match texture.kind {
        TextureKind::Combined => ("s", dim),
        TextureKind::Separate => ("t", dim),
        TextureKind::Sampler => ("p", ""),
        TextureKind::Image => ("I", dim),
        TextureKind::Subpass => ("I", "P"),
        TextureKind::Attachment => ("I", ""),
    };
    symbol.extend([
        scalar_prefix(texture.sampled),
        kind,
        when(TextureFlags::ARRAYED, "A"),
        when(TextureFlags::SHADOW, "S"),
        when(TextureFlags::EXTERNAL, "E"),
        when(TextureFlags::YUV, "Y"),
        dim,
        when(TextureFlags::MULTISAMPLED, "M"),
    ]);
}

fn push_size(tree: &Tree, size: Size, [open, close]: [char; 2], symbol: &mut String) {
    symbol.push(open);
    match size.node {
        None => symbol.push_str(itoa::Buffer::new().format(size.value)),
        // glslang writes the leading digits of the constant's serial number, which all global constants share.
        Some(node) if tree[node].variable().is_some() => symbol.push_str("s216172782"),
        Some(node) => _ = write!(symbol, "s{:#x}", node.index()),
    }
    symbol.push(close);
}
