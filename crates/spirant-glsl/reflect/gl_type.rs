//! The numbers by which OpenGL knows types.

use spirant_tree::Scalar::*;
use spirant_tree::{Dim, Opaque, Scalar, Texture, TextureKind, Type};

/// The enumerant of a type that is not an array; zero if OpenGL has none.
pub(super) fn gl_type(ty: Type) -> u32 {
    let enumerant = match ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => vector(scalar, ty.lanes()),
        Type::Matrix(scalar, columns, rows) => matrix(scalar, columns, rows),
        Type::Texture(of) => texture(of),
        Type::Opaque(Opaque::AtomicCounter) => Some(0x92db),
        _ => None,
    };
    enumerant.map_or(0, u32::from)
}

fn vector(scalar: Scalar, lanes: u8) -> Option<u16> {
    let by_lanes = match scalar {
        F32 => [0x1406, 0x8b50, 0x8b51, 0x8b52],
        F64 => [0x140a, 0x8ffc, 0x8ffd, 0x8ffe],
        F16 => [0x8ff8, 0x8ff9, 0x8ffa, 0x8ffb],
        I32 => [0x1404, 0x8b53, 0x8b54, 0x8b55],
        U32 => [0x1405, 0x8dc6, 0x8dc7, 0x8dc8],
        I64 => [0x140e, 0x8fe9, 0x8fea, 0x8feb],
        U64 => [0x140f, 0x8ff5, 0x8ff6, 0x8ff7],
        Bool => [0x8b56, 0x8b57, 0x8b58, 0x8b59],
        _ => return None,
    };
    by_lanes.get(usize::from(lanes) - 1).copied()
}

fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Option<u16> {
    let by_columns = match scalar {
        F32 => [[0x8b5a, 0x8b65, 0x8b66], [0x8b67, 0x8b5b, 0x8b68], [0x8b69, 0x8b6a, 0x8b5c]],
        F64 => [[0x8f46, 0x8f49, 0x8f4a], [0x8f4b, 0x8f47, 0x8f4c], [0x8f4d, 0x8f4e, 0x8f48]],
        F16 => [[0x91c5, 0x91c8, 0x91c9], [0x91ca, 0x91c6, 0x91cb], [0x91cc, 0x91cd, 0x91c7]],
        _ => return None,
    };
    Some(by_columns[usize::from(columns) - 2][usize::from(rows) - 2])
}

#[rustfmt::skip]
fn texture(of: Texture) -> Option<u16> {
    use TextureKind::{Combined, Image, Separate};
    let by_shape = match (of.kind, of.sampled, of.is_shadow()) {
        //                                    1D      2D      3D      Cube    Rect    Buffer  1D[]    2D[]    Cube[]  MS      MS[]
        (Combined | Separate, F32, false) => [0x8b5d, 0x8b5e, 0x8b5f, 0x8b60, 0x8b63, 0x8dc2, 0x8dc0, 0x8dc1, 0x900c, 0x9108, 0x910b],
        (Combined | Separate, F32, true) =>  [0x8b61, 0x8b62, 0,      0x8dc5, 0x8b64, 0,      0x8dc3, 0x8dc4, 0x900d, 0,      0],
        (Combined | Separate, F16, false) => [0x91ce, 0x91cf, 0x91d0, 0x91d1, 0x91d2, 0x91d6, 0x91d3, 0x91d4, 0x91d5, 0x91d7, 0x91d8],
        (Combined | Separate, F16, true) =>  [0x91d9, 0x91da, 0,      0x91de, 0x91db, 0,      0x91dc, 0x91dd, 0x91df, 0,      0],
        (Combined | Separate, I32, _) =>     [0x8dc9, 0x8dca, 0x8dcb, 0x8dcc, 0x8dcd, 0x8dd0, 0x8dce, 0x8dcf, 0x900e, 0x9109, 0x910c],
        (Combined | Separate, U32, _) =>     [0x8dd1, 0x8dd2, 0x8dd3, 0x8dd4, 0x8dd5, 0x8dd8, 0x8dd6, 0x8dd7, 0x900f, 0x910a, 0x910d],
        (Image, F32, _) =>                   [0x904c, 0x904d, 0x904e, 0x9050, 0x904f, 0x9051, 0x9052, 0x9053, 0x9054, 0x9055, 0x9056],
        (Image, F16, _) =>                   [0x91e0, 0x91e1, 0x91e2, 0x91e4, 0x91e3, 0x91e8, 0x91e5, 0x91e6, 0x91e7, 0x91e9, 0x91ea],
        (Image, I32, _) =>                   [0x9057, 0x9058, 0x9059, 0x905b, 0x905a, 0x905c, 0x905d, 0x905e, 0x905f, 0x9060, 0x9061],
        (Image, U32, _) =>                   [0x9062, 0x9063, 0x9064, 0x9066, 0x9065, 0x9067, 0x9068, 0x9069, 0x906a, 0x906b, 0x906c],
        _ => return None,
    };
    let shape = match (of.dim, of.is_arrayed()) {
        (_, arrayed) if of.is_multisampled() => 9 + usize::from(arrayed),
        (Dim::D1, true) => 6,
        (Dim::D2, true) => 7,
        (Dim::Cube, true) => 8,
        (dim, _) => dim as usize,
    };
    Some(by_shape[shape])
}
