//! `glslang/Include/glslang_c_interface.h`.
//!
//! This interface gives options late: some for linking, more for generating code. So handles keep text and options,
//! and the work that has been done, which is done again only if a later option would have changed it.

mod generation;
mod includes;
mod input;
mod program;
mod resources;
mod shader;
#[cfg(test)]
pub mod tests;
mod unit;

use std::ffi::c_int;

use crate::foreign::Text;

#[repr(C)]
struct Version {
    numbers: [c_int; 3],
    flavor: Text,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_get_version(version: *mut Version) {
    if !version.is_null() {
        unsafe { version.write(Version { numbers: [16, 6, 0], flavor: Text(c"".as_ptr()) }) };
    }
}

/// Spirant has no state to set up.
#[unsafe(no_mangle)]
extern "C" fn glslang_initialize_process() -> c_int {
    1
}

#[unsafe(no_mangle)]
extern "C" fn glslang_finalize_process() {}
