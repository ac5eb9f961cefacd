use std::ffi::CStr;

use super::input::{Input, Messages};
use super::program::*;
use super::resources::glslang_default_resource;
use super::shader::*;
use crate::foreign::Text;

const COMPUTE: u32 = 5;

/// The module or the log of a compute shader, by the calls of a C program.
pub fn session(preamble: &CStr, code: &CStr) -> Result<Vec<u8>, String> {
    let input = Input {
        language: 1,
        stage: COMPUTE,
        client: 1,
        client_version: 1 << 22,
        target_language: 1,
        target_language_version: 1 << 16,
        code: Text(code.as_ptr()),
        default_version: 450,
        default_profile: 1,
        forces_default: 0,
        forward_compatible: 0,
        messages: Messages(0),
        limits: Some(glslang_default_resource()),
        callbacks: Default::default(),
    };
    unsafe {
        let (mut shader, mut program) = (glslang_shader_create(Some(&input)).unwrap(), glslang_program_create());
        glslang_shader_set_preamble(Some(&mut shader), Text(preamble.as_ptr()));
        if glslang_shader_preprocess(Some(&mut shader), Some(&input)) == 0
            || glslang_shader_parse(Some(&mut shader), Some(&input)) == 0
        {
            return Err(CStr::from_ptr(glslang_shader_get_info_log(Some(&shader))).to_string_lossy().into());
        }
        glslang_program_add_shader(Some(&mut program), Some(&shader));
        drop(shader);
        assert_eq!(glslang_program_link(Some(&mut program), Messages(0)), 1);
        glslang_program_SPIRV_generate(Some(&mut program), COMPUTE);
        let mut words = vec![0; glslang_program_SPIRV_get_size(Some(&program))];
        glslang_program_SPIRV_get(Some(&mut program), words.as_mut_ptr());
        Ok(words.into_iter().flat_map(u32::to_ne_bytes).collect())
    }
}

#[test]
fn the_default_version_serves_a_shader_without_one() {
    assert!(session(c"#define N 2", c"layout(local_size_x = N) in; void main() {}").unwrap().len() > 20);
}

#[test]
fn an_extension_in_the_preamble_moves_no_line() {
    let log =
        session(c"#extension GL_EXT_scalar_block_layout : enable", c"\n#version 450\nvoid main() { a; }").unwrap_err();
    assert!(log.starts_with("ERROR: 0:3: 'a' : undeclared identifier"), "{log}");
}

#[test]
fn encodings_do_not_matter() {
    let expected = session(c"", c"#version 450\n\nvoid main() { int a[__LINE__]; }\n").unwrap();
    let saved = c"\xef\xbb\xbf#version 450\r// \x95\\\rvoid main() { int a[__LINE__]; }";
    assert_eq!(session(c"", saved), Ok(expected));
}

#[test]
fn without_callbacks_every_path_starts_from_the_working_folder() {
    let reads = |header: &str| {
        let code = format!("#extension GL_GOOGLE_include_directive : require\n#include {header}\n");
        let log = session(c"", &crate::foreign::c_string(code)).unwrap_err();
        !log.contains("Could not process include directive")
    };
    assert!(reads("\"Cargo.toml\"") && reads("\"/Cargo.toml\""));
    assert!(!reads("<Cargo.toml>"));
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for header in [format!("\"{absolute}\""), format!("<{absolute}>"), format!("\"{}\"", absolute.replace('/', "\\"))] {
        assert!(!reads(&header), "{header}");
    }
}
