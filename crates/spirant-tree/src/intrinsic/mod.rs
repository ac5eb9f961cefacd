//! Operations that a language offers as built-in functions.

use spirant_source::{Name, index};

index! {
    pub struct IntrinsicId
}

/// One overload of a built-in function that the shader calls.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    pub name: Name,
}
