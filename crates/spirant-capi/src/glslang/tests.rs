use std::ffi::CStr;

use super::input::{Input, Messages};
use super::program::*;
use super::resources::glslang_default_resource;
use super::shader::*;
use crate::foreign::Text;

const COMPUTE: u32 = 5;

/// The number of words, or the log of the shader.
fn compile(preamble: &CStr, code: &CStr) -> Result<usize, String> {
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
        assert_eq!(glslang_shader_preprocess(Some(&mut shader), Some(&input)), 1);
        if glslang_shader_parse(Some(&mut shader), Some(&input)) == 0 {
            return Err(CStr::from_ptr(glslang_shader_get_info_log(Some(&shader))).to_string_lossy().into());
        }
        glslang_program_add_shader(Some(&mut program), Some(&shader));
        drop(shader);
        assert_eq!(glslang_program_link(Some(&mut program), Messages(0)), 1);
        glslang_program_SPIRV_generate(Some(&mut program), COMPUTE);
        Ok(glslang_program_SPIRV_get_size(Some(&program)))
    }
}

#[test]
fn the_default_version_serves_a_shader_without_one() {
    assert!(compile(c"#define N 2", c"layout(local_size_x = N) in; void main() {}").unwrap() > 5);
}

#[test]
fn an_extension_in_the_preamble_moves_no_line() {
    let log =
        compile(c"#extension GL_EXT_scalar_block_layout : enable", c"\n#version 450\nvoid main() { a; }").unwrap_err();
    assert!(log.starts_with("ERROR: 0:3: 'a' : undeclared identifier"), "{log}");
}
