//! The formats of images (GLSL 4.60, 4.4.8). [`Format`] has their names.

use spirant_tree::Format::{self, *};
use spirant_tree::Scalar;

use super::{Row, Word};
use crate::Ext;
use crate::dialect::Need::{self, Called, Essl, Glsl};
use crate::dialect::need::DESKTOP;

const IN_ESSL: [Format; 13] =
    [Rgba32f, Rgba16f, R32f, Rgba8, Rgba8Snorm, Rgba32i, Rgba16i, Rgba8i, R32i, Rgba32ui, Rgba16ui, Rgba8ui, R32ui];

/// The formats of `GL_EXT_shader_image_load_store` give only a size. These are for float, int and uint images.
const SIZED: [(&str, [Option<Format>; 3]); 5] = [
    ("size1x8", [None, Some(R8i), Some(R8ui)]),
    ("size1x16", [Some(R16f), Some(R16i), Some(R16ui)]),
    ("size1x32", [Some(R32f), Some(R32i), Some(R32ui)]),
    ("size2x32", [Some(Rg32f), Some(Rg32i), Some(Rg32ui)]),
    ("size4x32", [Some(Rgba32f), Some(Rgba32i), Some(Rgba32ui)]),
];

const LOAD_STORE: &[Ext] = &[Ext::ARB_shader_image_load_store];
const IMAGES: Need = Called("image load store", &[Glsl(420, LOAD_STORE), Essl(310, LOAD_STORE)]);
const DESKTOP_IMAGES: &[Need] = &[Called("image load-store format", &[DESKTOP]), IMAGES];

pub fn format_named(name: &str) -> Option<Row<Word>> {
    if let Some(&format) = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name)) {
        let needs = if IN_ESSL.contains(&format) { &[IMAGES] } else { DESKTOP_IMAGES };
        return Some(Row::new(format.name(), Word::Format(format)).needs(needs));
    }
    let &(name, [.., unsigned]) = SIZED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Row::new(name, Word::SizedFormat(unsigned?)).needs(DESKTOP_IMAGES))
}

pub fn format_names() -> impl Iterator<Item = &'static str> {
    Format::ALL.iter().map(|format| format.name())
}

/// The format of the same size as `unsigned`, for texels of type `texel`.
pub fn sized_format(unsigned: Option<Format>, texel: Scalar) -> Option<Format> {
    let column = [Scalar::F32, Scalar::I32, Scalar::U32].iter().position(|&class| class == texel)?;
    SIZED.iter().find(|(_, formats)| formats[2] == unsigned)?.1[column]
}
