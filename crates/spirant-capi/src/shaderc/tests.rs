use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

use super::includes::Answer;
use super::options::*;
use super::*;

const COMPUTE: u32 = 2;
const INFERRED: u32 = 6;

fn compile(text: &CStr, kind: u32, settings: Option<&Choices>) -> Box<Compilation> {
    let (source, name) = (Text(text.as_ptr()), Text(c"a".as_ptr()));
    unsafe { shaderc_compile_into_spv(None, source, text.count_bytes(), kind, name, Text::NULL, settings) }
}

/// The module or the messages of a compute shader, by the calls of a C program. Every `#include` gets `header`.
pub fn session(text: &[u8], mut header: &[u8], optimizes: bool) -> Result<Vec<u8>, String> {
    unsafe extern "C" fn resolve(header: *mut c_void, _: Text, _: c_int, _: Text, _: usize) -> *mut Answer {
        let header = unsafe { *header.cast::<&[u8]>() };
        let (name, text) = (Text(c"h".as_ptr()), Text(header.as_ptr().cast()));
        Box::into_raw(Box::new(Answer { name, name_length: 1, text, text_length: header.len(), data: null_mut() }))
    }
    unsafe extern "C" fn release(_: *mut c_void, answer: *mut Answer) {
        drop(unsafe { Box::from_raw(answer) });
    }
    let (mut settings, data) = (shaderc_compile_options_initialize(), (&raw mut header).cast());
    let (source, name) = (Text(text.as_ptr().cast()), Text(c"a".as_ptr()));
    unsafe {
        shaderc_compile_options_set_include_callbacks(Some(&mut settings), Some(resolve), Some(release), data);
        shaderc_compile_options_set_optimization_level(Some(&mut settings), if optimizes { 2 } else { 0 });
        let result = shaderc_compile_into_spv(None, source, text.len(), COMPUTE, name, Text::NULL, Some(&settings));
        shaderc_compile_options_release(Some(settings));
        let (bytes, length) = (Text(shaderc_result_get_bytes(Some(&result))), shaderc_result_get_length(Some(&result)));
        let outcome = match shaderc_result_get_compilation_status(Some(&result)) {
            Status::Success => Ok(bytes.counted(length).to_vec()),
            Status::CompilationError => {
                Err(Text(shaderc_result_get_error_message(Some(&result))).read().unwrap().into())
            }
            status => panic!("{status:?}"),
        };
        shaderc_result_release(Some(result));
        outcome
    }
}

#[test]
fn encodings_do_not_matter() {
    let text = "#version 450\n#include <h>\nvoid main() { int a[size]; }\n";
    let expected = session(text.as_bytes(), b"const int size = 2;", false).unwrap();
    let wide: Vec<_> =
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(session(&wide, b"// \x95\\\rconst int size = 2;", false), Ok(expected));
}

#[test]
fn the_status_tells_what_went_wrong() {
    let good = c"#version 450\nvoid main() {}";
    assert_eq!(compile(good, COMPUTE, None).words[0], 0x0723_0203);
    assert_eq!(compile(good, INFERRED, None).status, Status::InvalidStage);
    assert_eq!(compile(good, u32::MAX, None).status, Status::InvalidStage);
    assert_eq!(compile(c"#version 450\nvoid main() { a; }", COMPUTE, None).status, Status::CompilationError);
    assert_eq!(
        unsafe { shaderc_assemble_into_spv(None, Text(good.as_ptr()), 4, None) }.status,
        Status::InvalidAssembly
    );
    assert_eq!(shaderc_result_get_compilation_status(None), Status::NullResult);
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(Compilation::of(|| panic!()).status, Status::InternalError);
}

#[test]
fn a_failed_include_gives_its_reason_and_is_released() {
    unsafe extern "C" fn resolve(open: *mut c_void, _: Text, _: c_int, _: Text, _: usize) -> *mut Answer {
        unsafe { *open.cast::<i32>() += 1 };
        let text = Text(c"not today".as_ptr());
        Box::into_raw(Box::new(Answer { name: Text::NULL, name_length: 0, text, text_length: 9, data: null_mut() }))
    }
    unsafe extern "C" fn release(open: *mut c_void, answer: *mut Answer) {
        unsafe { *open.cast::<i32>() -= 1 };
        drop(unsafe { Box::from_raw(answer) });
    }
    let (mut settings, mut open) = (shaderc_compile_options_initialize(), 0_i32);
    let data = (&raw mut open).cast();
    unsafe { shaderc_compile_options_set_include_callbacks(Some(&mut settings), Some(resolve), Some(release), data) };
    let result = compile(c"#version 450\n#include <b>\nvoid main() {}", COMPUTE, Some(&settings));
    assert_eq!(&*result.messages, c"a:2: error: '#include' : not today for header name: b\n");
    assert_eq!(open, 0);
}

#[test]
fn a_file_is_released_after_those_that_it_includes() {
    const FILES: [(&CStr, &CStr); 3] = [(c"a", c"#include <b>\n#include <c>\n"), (c"b", c"\n"), (c"c", c"\n")];
    unsafe extern "C" fn resolve(events: *mut c_void, header: Text, kind: c_int, _: Text, _: usize) -> *mut Answer {
        let (name, text) = FILES.into_iter().find(|file| file.0 == unsafe { CStr::from_ptr(header.0) }).unwrap();
        unsafe { *events.cast::<String>() += &format!("+{}", name.to_str().unwrap()) };
        let (text, text_length) = (Text(text.as_ptr()), text.count_bytes());
        // Only <file> is found.
        let name_length = kind as usize;
        Box::into_raw(Box::new(Answer { name: Text(name.as_ptr()), name_length, text, text_length, data: null_mut() }))
    }
    unsafe extern "C" fn release(events: *mut c_void, answer: *mut Answer) {
        unsafe { *events.cast::<String>() += &format!("-{}", Box::from_raw(answer).name.read().unwrap()) };
    }
    let (mut choices, mut events) = (shaderc_compile_options_initialize(), String::new());
    let data = (&raw mut events).cast();
    unsafe { shaderc_compile_options_set_include_callbacks(Some(&mut choices), Some(resolve), Some(release), data) };
    let result = compile(c"#version 450\n#include <a>\n#include \"b\"\nvoid main() {}", COMPUTE, Some(&choices));
    assert_eq!(result.status, Status::Success);
    assert_eq!(events, "+a+b-b+c-c-a+b-b+b-b");
}
