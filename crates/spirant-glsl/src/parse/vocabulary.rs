//! The keywords as a list, for an editor to offer. The tables can only be asked about a word.

use spirant_source::recorder::Sort;

use super::keywords::{self, Keyword, Standing};
use super::type_words;
use crate::Context;

/// Those that follow no pattern, less the ones that only a vendor's extension has.
const PLAIN: &str = "true false struct if else while do for case switch default precision layout break continue return \
    discard demote terminateInvocation terminateRayEXT ignoreIntersectionEXT const in out inout uniform buffer shared \
    rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT taskPayloadSharedEXT attribute \
    varying lowp mediump highp invariant precise centroid smooth flat noperspective patch sample pervertexEXT \
    perprimitiveEXT nonuniformEXT coherent restrict readonly writeonly volatile void atomic_uint \
    accelerationStructureEXT rayQueryEXT hitObjectEXT coopmat vector sampler samplerShadow samplerExternalOES \
    subpassInput isubpassInput usubpassInput subpassInputMS";

fn texture_words() -> impl Iterator<Item = String> {
    const SHAPES: &str = "1D 2D 3D Cube 2DRect Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray 2DShadow CubeShadow \
        2DArrayShadow CubeArrayShadow";
    let kinds =
        ["", "i", "u"].into_iter().flat_map(|prefix| ["sampler", "texture", "image"].map(|kind| (prefix, kind)));
    kinds.flat_map(|(prefix, kind)| SHAPES.split(' ').map(move |shape| format!("{prefix}{kind}{shape}")))
}

/// The keywords that a shader has at this point.
#[cold]
pub(crate) fn keywords_in(context: &Context) -> impl Iterator<Item = (Sort, String)> {
    let words = PLAIN.split(' ').map(String::from).chain(type_words::number_candidates()).chain(texture_words());
    words.filter_map(|text| {
        let word = keywords::find(&text).filter(|word| matches!(word.standing(context), Standing::Keyword))?;
        let is_type = matches!(word.keyword, Keyword::Type(_) | Keyword::Generic(_));
        Some((if is_type { Sort::Type } else { Sort::Keyword }, text))
    })
}

#[test]
fn each_plain_word_is_a_keyword() {
    assert_eq!(PLAIN.split(' ').find(|word| keywords::find(word).is_none()), None);
}
