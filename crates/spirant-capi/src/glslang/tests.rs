use std::ffi::CStr;

use super::generation::Generation;
use super::input::{Input, Messages};
use super::program::*;
use super::resources::glslang_default_resource;
use super::shader::*;
use crate::foreign::Text;

const VERTEX: u32 = 0;
const FRAGMENT: u32 = 4;
const COMPUTE: u32 = 5;

fn input(stage: u32, code: &CStr) -> Input<'static> {
    Input {
        language: 1,
        stage,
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
    }
}

/// The module or the log of a compute shader, by the calls of a C program.
pub fn session(preamble: &CStr, code: &CStr) -> Result<Vec<u8>, String> {
    let input = input(COMPUTE, code);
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

/// `prepare` comes before the shader is parsed.
fn parsed(stage: u32, code: &CStr, prepare: impl FnOnce(&mut Shader)) -> Box<Shader> {
    let input = input(stage, code);
    let mut shader = unsafe { glslang_shader_create(Some(&input)) }.unwrap();
    prepare(&mut shader);
    assert_eq!(glslang_shader_parse(Some(&mut shader), Some(&input)), 1);
    shader
}

fn linked(shaders: &[&Shader]) -> Box<Program> {
    let mut program = glslang_program_create();
    shaders.iter().for_each(|&shader| unsafe { glslang_program_add_shader(Some(&mut program), Some(shader)) });
    assert_eq!(glslang_program_link(Some(&mut program), Messages(0)), 1);
    program
}

fn assembly(program: &mut Program, stage: u32, generation: Generation) -> String {
    unsafe { glslang_program_SPIRV_generate_with_options(Some(program), stage, Some(&generation)) };
    let mut words = vec![0; glslang_program_SPIRV_get_size(Some(program))];
    unsafe { glslang_program_SPIRV_get(Some(program), words.as_mut_ptr()) };
    spirant::spirv::disassemble(&spirant::Module::from_vec(words).unwrap(), Default::default()).unwrap()
}

#[test]
fn debug_information_holds_the_text_that_is_added() {
    let mut program = linked(&[&parsed(COMPUTE, c"void main() {}", |_| {})]);
    unsafe { glslang_program_set_source_file(Some(&mut program), COMPUTE, Text(c"a.comp".as_ptr())) };
    for piece in [c"// As it was", c" written"] {
        unsafe {
            glslang_program_add_source_text(Some(&mut program), COMPUTE, Text(piece.as_ptr()), piece.count_bytes())
        };
    }
    let mut generation = Generation::plain();
    generation.debug = true;
    let text = assembly(&mut program, COMPUTE, generation);
    assert!(text.contains("OpString \"a.comp\"") && text.contains("// As it was written\""), "{text}");
}

#[test]
fn a_shader_serves_any_number_of_programs() {
    let vertex = parsed(VERTEX, c"layout(location = 0) out float v; void main() { v = 1; }", |_| {});
    let fragment = c"layout(location = 0) in float v; layout(location = 0) out float o; void main() { o = v; }";
    let fragment = parsed(FRAGMENT, fragment, |_| {});
    let [first, second] = [(); 2].map(|()| {
        let mut program = linked(&[&vertex, &fragment]);
        [VERTEX, FRAGMENT, VERTEX].map(|stage| assembly(&mut program, stage, Generation::plain()))
    });
    assert_eq!(first, second);
    assert!(first[0] == first[2] && first[1].contains("OpEntryPoint Fragment"));
}

#[test]
fn bindings_are_shifted_once_and_only_by_mapping() {
    const STORAGE_BUFFER: u32 = 4;
    let code = c"layout(binding = 1) buffer B { int b; }; void main() { b++; }";
    let shift = |shader: &mut Shader| unsafe { glslang_shader_shift_binding(Some(shader), STORAGE_BUFFER, 10) };
    let mut program = linked(&[&parsed(COMPUTE, code, shift)]);
    for binding in ["Binding 1\n", "Binding 11\n", "Binding 11\n"] {
        assert!(assembly(&mut program, COMPUTE, Generation::plain()).contains(binding));
        assert_eq!(glslang_program_map_io(Some(&mut program)), 1);
    }
}

#[test]
fn the_code_after_an_included_file_is_in_the_shaders_own() {
    let code = c"#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
#line 1 \"h\"
void f() {}
#line 7 0
void main() { f(); }";
    let mut generation = Generation::plain();
    generation.debug = true;
    let text = assembly(&mut linked(&[&parsed(COMPUTE, code, |_| {})]), COMPUTE, generation);
    let own = text.lines().find_map(|line| line.trim().strip_suffix(" = OpString \"\"")).unwrap();
    assert!(text.contains(&format!("OpLine {own} 7")), "{text}");
}
