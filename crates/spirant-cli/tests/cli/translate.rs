//! `--to`, in each command that takes it. The text itself is tested with the translators.

use serde_json::{Value, json};

use crate::Folder;

pub const TINT: &str = "#version 450
layout(set = 0, binding = 1) uniform sampler2D image;
layout(set = 1, binding = 2) uniform Light { vec4 tint; } light;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = light.tint * texture(image, uv); }
";
const DOUBLE: &str = "#version 450
layout(location = 0) out float shade;
void main() {
    shade = 1.0;
    shade = float(sqrt(double(gl_FragCoord.x)));
}
";
const KERNELS: &str = "kernel void fill(global int* out, int value) { out[get_global_id(0)] = value; }
kernel void clear(global int* out) { out[get_global_id(0)] = 0; }
";

fn json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name)).unwrap()
}

#[test]
fn a_source_and_its_module_give_the_same_text() {
    let folder = Folder::with(&[("a.frag", TINT)]);
    folder.run("a.frag -o b.spv", "").success();
    folder.run("a.frag b.spv --to wgsl,essl300 --to hlsl51,msl24-ios", "").success().stdout("").stderr("");
    let marks = [("wgsl", "@fragment"), ("essl300", "#version 300 es"), ("hlsl51", "SV_Target"), ("msl24-ios", "[[")];
    for (language, mark) in marks {
        let text = folder.text(&format!("a.frag.{language}"));
        assert!(text.contains(mark), "{text}");
        assert_eq!(text, folder.text(&format!("b.{language}")));
    }
    assert!(!folder.path("a.frag.spv").exists());
}

#[test]
fn a_refusal_is_at_its_line_and_nothing_is_written() {
    let folder = Folder::with(&[("a.frag", DOUBLE)]);
    for flags in ["", " -O"] {
        let errors = folder.errors(&format!("a.frag --to glsl450,wgsl --message-format short{flags}"), 1);
        assert!(errors.starts_with("a.frag:5:") && errors.contains("WGSL has no"), "{errors}");
    }
    assert_eq!(folder.names(), ["a.frag"]);
    folder.run("a.frag -g=lines", "").success();
    let errors = folder.errors("a.frag.spv --to wgsl", 1);
    assert!(errors.contains("[spirv-untranslatable]") && errors.contains("a.frag:5"), "{errors}");
}

#[test]
fn a_bad_module_is_refused() {
    let folder = Folder::with(&[("a.spvasm", "OpCapability Shader"), ("short.spv", "abcd")]);
    folder.run("as a.spvasm -o a.spv", "").success();
    for name in ["a.spv", "short.spv"] {
        assert!(folder.errors(&format!("{name} --to wgsl"), 1).starts_with(&format!("error: {name}: ")));
    }
}

#[test]
fn places_are_chosen_and_reported() {
    let folder = Folder::with(&[("a.frag", TINT)]);
    folder.run("a.frag --to wgsl --place 0:1:sampler=2:5 --reflect a.json", "").success();
    assert!(folder.text("a.frag.wgsl").contains("@group(2) @binding(5)"));
    let report = json(&folder, "a.json");
    let resources = report["translations"][0]["resources"].as_array().unwrap();
    let sampler = resources.iter().find(|resource| resource["kind"] == "sampler").unwrap();
    assert_eq!(sampler["origin"], json!({ "kind": "sampler_of", "set": 0, "binding": 1 }));
    assert_eq!(sampler["place"], json!({ "group": 2, "binding": 5 }));

    assert!(folder.errors("a.frag --to wgsl --place 0:1=3:3 --place 1:2=3:3", 1).contains("no room for both"));
    assert!(folder.errors("a.frag --place 0:1=1:2", 2).contains("need `--to`"));
}

#[test]
fn a_setting_holds_for_its_own_language() {
    let folder = Folder::with(&[("a.frag", TINT)]);
    folder.run("a.frag --to essl300,msl --glsl mediump,plain-uniforms --msl argument-buffers", "").success();
    let essl = folder.text("a.frag.essl300");
    assert!(essl.contains("precision mediump float;") && essl.contains("struct Light"), "{essl}");
    assert!(folder.text("a.frag.msl").contains("[[id(0)]]"));
    assert!(folder.errors("a.frag --to wgsl --glsl mediump", 2).contains("`--glsl` needs `--to`"));
    assert!(folder.errors("a.frag --to essl300 --glsl views=0", 2).contains("not a setting for ESSL 3.00"));
}

#[test]
fn a_reflection_gains_a_key_only_when_asked() {
    let folder = Folder::with(&[("a.frag", TINT)]);
    folder.run("a.frag", "").success();
    folder.run("reflect a.frag.spv --json -o plain.json", "").success();
    folder.run("reflect a.frag.spv --json --to hlsl51 -o more.json", "").success();
    let mut more = json(&folder, "more.json");
    assert_eq!(more.as_object_mut().unwrap().remove("translations").unwrap()[0]["language"], "hlsl51");
    assert_eq!(more, json(&folder, "plain.json"));
}

#[test]
fn each_kernel_is_translated_with_its_arguments_reflected() {
    let folder = Folder::with(&[("a.cl", KERNELS)]);
    folder.run("a.cl --to wgsl,msl --reflect a.json", "").success();
    let names = ["a.cl", "a.cl.clear.msl", "a.cl.clear.wgsl", "a.cl.fill.msl", "a.cl.fill.wgsl", "a.json"];
    assert_eq!(folder.names(), names);
    assert_eq!(json(&folder, "a.json")["kernel_arguments"][1]["name"], "value");
    assert!(folder.errors("a.cl --to wgsl -o a.wgsl", 1).contains("choose one of `fill`, `clear`"));
    folder.run("a.cl --to wgsl -e clear -o a.wgsl", "").success();
    assert!(folder.text("a.wgsl").contains("var<storage, read_write> out:"));
    assert_eq!(folder.text("a.wgsl"), folder.text("a.cl.clear.wgsl"));
}

#[test]
fn a_translation_replaces_no_source() {
    let folder = Folder::with(&[("a.frag", TINT), ("b.frag", TINT)]);
    for name in ["a.frag", "b.frag"] {
        folder.errors(&format!("a.frag --to essl300 -o {name}"), 1);
        assert_eq!(folder.text(name), TINT);
    }
    for _ in 0..2 {
        folder.run("a.frag --to essl300 -o c.frag", "").success();
    }
    assert!(folder.text("c.frag").starts_with("#version 300 es\n// Generated by Spirant.\n"));
}

#[test]
fn a_build_writes_each_language_beside_the_modules() {
    let manual = include_str!("../../../../docs/translating.md");
    let manifest = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::with(&[("spirant.toml", manifest), ("shaders/a.frag", TINT)]);
    folder.run("build --to hlsl50 --reflect", "").success();
    for suffix in ["spv", "json", "essl300", "hlsl50", "msl30"] {
        assert!(folder.path(&format!("spirv/a.frag.{suffix}")).exists(), "{suffix}");
    }
    assert!(folder.text("spirv/a.frag.wgsl").contains("@group(0) @binding(2)"));
    folder.run("build --format rust", "").success();
    assert!(folder.text("spirv/shaders.rs").contains("pub static A_FRAG_WGSL: &str = \""));
    folder.run("build --format c", "").success();
    assert!(folder.text("spirv/shaders.h").contains("a_frag_essl300[] =\n    \"#version 300 es\\n\""));
}

#[test]
fn skslc_writes_each_language() {
    let folder = Folder::with(&[("a.sksl", "uniform half4 tint; half4 main() { return tint; }")]);
    let marks = [("glsl", "#version"), ("hlsl", "SV_Target"), ("metal", "fragment "), ("wgsl", "@fragment")];
    for (suffix, mark) in marks {
        folder.run(&format!("skslc a.sksl a.{suffix}"), "").success();
        assert!(folder.text(&format!("a.{suffix}")).contains(mark));
    }
}

#[test]
fn the_sample_in_the_manual_is_what_is_written() {
    let manual = include_str!("../../../../docs/translating.md").replace('\r', "");
    let block = |language| manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    Folder::with(&[("a.frag", block("glsl"))]).run("a.frag --to wgsl -o -", "").stdout(block("wgsl").to_owned());
}
