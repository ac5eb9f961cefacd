use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use super::outcome::{Kind, Status};
use super::reader::{File, spirant_file_set};
use super::*;

fn compile(name: &CStr, text: &CStr, options: &CStr) -> Box<Outcome> {
    unsafe extern "C" fn read(_: *mut c_void, path: Text, file: &mut File) {
        let text = c"const int size = missing;\n";
        if unsafe { path.bytes() } == Some(b"lib/size.h") {
            unsafe { spirant_file_set(Some(file), Text(text.as_ptr()), text.count_bytes()) };
        }
    }
    let input = Input { name: Text(name.as_ptr()), bytes: Text(text.as_ptr()), size: text.count_bytes() };
    let reader = Reader { read: Some(read), context: null_mut() };
    unsafe { spirant_compile(&input, 1, Text(options.as_ptr()), Some(&reader)) }
}

#[test]
fn a_translation_follows_its_module() {
    let outcome = compile(c"a.rts", c"half4 main(float2 at) { return half4(1); }", c"{\"to\": \"wgsl\"}");
    assert_eq!(Vec::from_iter(outcome.outputs.iter().map(|output| output.kind)), [Kind::Module, Kind::Translation]);
    let module = &outcome.outputs[0];
    let input = Input { name: Text::NULL, bytes: Text(module.bytes.cast()), size: module.size };
    assert_eq!(unsafe { spirant_validate(&input, Text::NULL) }.status, Status::Ok);
}

#[test]
fn a_message_has_its_code_and_its_place_in_an_included_file() {
    let text = c"#version 450\n#extension GL_GOOGLE_include_directive : require\n#include <size.h>\nvoid main() {}";
    let outcome = compile(c"a.comp", text, c"{\"search_path\": [\"lib\"]}");
    let message = &outcome.messages[0];
    let [code, path] = [message.code, message.path].map(|text| unsafe { CStr::from_ptr(text) });
    assert_eq!(outcome.status, Status::BadInput);
    assert_eq!((code, path, message.place), (c"glsl-undeclared", c"lib/size.h", [1, 18, 1, 25]));
}

#[test]
fn a_wrong_call_is_told_from_a_wrong_shader() {
    assert_eq!(compile(c"a.comp", c"", c"{\"speed\": 1}").status, Status::BadOptions);
    assert_eq!(compile(c"a.comp", c"", c"{").status, Status::BadOptions);
    assert_eq!(unsafe { spirant_reflect(null()) }.status, Status::BadOptions);
    assert_eq!(Outcome::of(|| panic!()).status, Status::Bug);
}
