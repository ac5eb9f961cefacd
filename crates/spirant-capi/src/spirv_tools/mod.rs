//! `spirv-tools/libspirv.h`.

mod environments;
mod numbering;
mod optimize;
mod parse;
mod results;
#[cfg(test)]
mod tests;
mod text;
mod validate;

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use spirant_spirv::OperandKind;

use crate::foreign::c_string;

#[unsafe(no_mangle)]
extern "C" fn spvSoftwareVersionString() -> *const c_char {
    c"2026.4".as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn spvSoftwareVersionDetailsString() -> *const c_char {
    concat!("SPIRV-Tools 2026.4 Spirant ", env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn spvOpcodeString(opcode: u32) -> *const c_char {
    /// The grammar's names have no zero after them.
    static NAMES: LazyLock<Vec<CString>> =
        LazyLock::new(|| OperandKind::Op.entries().iter().map(|entry| c_string(entry.name())).collect());
    let index = OperandKind::Op.entries().binary_search_by_key(&opcode, |entry| entry.value);
    index.map_or(c"unknown", |index| &NAMES[index]).as_ptr()
}
