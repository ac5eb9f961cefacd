//! How types, qualifiers and layouts are written: as in source, as glslang prints them, and in function symbols.

mod classic;
mod keywords;
mod mangle;
mod qualifier;
mod source;

pub use classic::*;
pub use keywords::*;
pub use mangle::mangle;
pub use qualifier::{classic_precision, classic_storage};
pub use source::*;

/// Unlike `write!`, it is quick enough for each line of a dump.
#[inline]
pub fn push_integer(number: impl itoa::Integer, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(number));
}
