//! Each job, as a host calls it.

#![cfg(all(feature = "opencl", feature = "sksl", feature = "to-wgsl"))]

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spirant_bridge::*;

const TINT: &[u8] = b"#version 450
layout(constant_id = 3) const bool IS_DARK = false;
layout(set = 1, binding = 2) uniform Light { vec4 tint; };
layout(location = 0) out vec4 color;
void main() { float unused; color = IS_DARK ? vec4(0) : tint; }";

fn options<Options: DeserializeOwned + Default>(value: Value) -> Options {
    options_from_json(value.to_string().as_bytes()).unwrap()
}

fn compiled(name: &str, text: &[u8], given: Value) -> Result<Compiled> {
    compile(&[Input::new(name, text)], &options_from_json(given.to_string().as_bytes())?, None)
}

fn bytes(words: Vec<u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn each_language_compiles_and_translates() {
    let effect = b"half4 main(float2 p) { return half4(p, 0, 1); }";
    let kernels = b"kernel void a(global int *x) { *x = N; } kernel void b(global int *x) { *x = 2; }";
    for (stage, text, count) in [("frag", TINT, 1), ("rts", effect, 1), ("cl", kernels, 2)] {
        let made = compiled("shader", text, json!({ "stage": stage, "to": "wgsl", "defines": { "N": 1 } })).unwrap();
        validate(Input::new("module", made.spirv()), &options(json!({ "target_env": "vulkan1.0" }))).unwrap();
        assert_eq!(made.translations().len(), count);
        let again = translate(Input::new("module", made.spirv()), &options(json!({ "to": "wgsl" }))).unwrap();
        assert_eq!(again, made.translations());
    }
}

#[test]
fn an_error_has_its_place_and_its_rendered_text() {
    let error = compiled("a.frag", b"#version 450\nvoid main() { colour; }", json!({})).unwrap_err();
    let error = serde_json::to_value(error).unwrap();
    let message = &error["messages"][0];
    assert_eq!([&error["cause"], &message["code"]], ["input", "glsl-undeclared"]);
    assert_eq!([&message["location"]["column"], &message["location"]["end_column"]], [15, 21]);
    assert!(message["rendered"].as_str().unwrap().contains("^^^^^^"));
}

#[test]
fn wrong_options_are_told_from_wrong_shaders() {
    let cases = [
        (json!({ "optimise": "speed" }), "unknown field `optimise`"),
        (json!({ "to": "spirv" }), "`spirv` is not one of wgsl"),
        (json!({ "flip_y": true }), "`to` must name the language"),
        (json!({ "stage": "pixel" }), "`pixel` is not a stage"),
        (json!({ "target_env": "none" }), "there is no SPIR-V"),
        (json!({ "cl_options": ["fast"] }), "`fast` is not an option"),
        (json!({ "debug": "lines", "strip": true }), "do not go together"),
    ];
    for (given, expected) in cases {
        let error = compiled("a.frag", TINT, given).unwrap_err();
        assert!(error.cause == Cause::Options && error.to_string().contains(expected), "{error}");
    }
    assert_eq!(compiled("shader", TINT, json!({})).unwrap_err().cause, Cause::Options);
}

#[test]
fn only_a_check_warns_of_likely_bugs_unasked() {
    let warnings = |given| check(&[Input::new("a.frag", TINT)], &options(given), None).unwrap().warnings.len();
    assert_eq!(warnings(json!({})), 1);
    assert_eq!(warnings(json!({ "lints": { "all": "allow" } })), 0);
    assert!(compiled("a.frag", TINT, json!({})).unwrap().warnings.is_empty());
}

#[test]
fn a_file_is_included_once_by_any_path() {
    let given = CompileOptions::default();
    let includer = given.includer(|path| (path == "lib/a.h").then(|| b"#pragma once\nfloat a;".into()));
    let text = b"#version 450\n#include \"../lib/a.h\"\n#include <lib/./a.h>\nvoid main() {}";
    let made = compile(&[Input::new("post/a.frag", text)], &given, Some(includer)).unwrap();
    assert_eq!(made.included_files, ["lib/a.h".into()]);
    assert!(compiled("post/a.frag", text, json!({})).is_err());
}

#[test]
fn a_module_goes_through_the_tools() {
    let made = compiled("a.frag", TINT, json!({})).unwrap();
    let module = Input::new("a.spv", made.spirv());
    let reflection: Value = serde_json::from_str(&reflect_pipeline(&[module]).unwrap()).unwrap();
    assert_eq!(reflection["pipeline"]["set_layouts"][0]["set"], 1);

    let dark = bytes(optimize(module, &options(json!({ "set": { "3": true }, "freeze": true }))).unwrap());
    let reflection: Value = serde_json::from_str(&reflect(Input::new("b.spv", &dark)).unwrap()).unwrap();
    assert_eq!(reflection["bindings"], json!([]));

    let text = disassemble(module, &options(json!({ "raw_id": true }))).unwrap();
    let same = assemble(Input::new("a.spvasm", text.as_bytes()), &options(json!({ "preserve_numeric_ids": true })));
    assert_eq!(bytes(same.unwrap())[20..], made.spirv()[20..]);
    assert_eq!(validate(Input::new("a.spv", &dark[..40]), &Default::default()).unwrap_err().cause, Cause::Input);
}
