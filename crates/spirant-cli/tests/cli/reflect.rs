//! `spirant reflect` on sources, and on several files.

use serde_json::{Value, json};

use crate::{BAD, Folder, GOOD};

const CAMERA: &str = "layout(set = SET, binding = 0) uniform Camera { mat4 view; } camera;";
const VERTEX: &str = "#version 450
#include <camera.h>
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv;
void main() { uv = position.xy; gl_Position = camera.view * vec4(position, 1); }";
const FRAGMENT: &str = "#version 450
#include <camera.h>
layout(binding = 1) uniform sampler2D image;
layout(push_constant) uniform Draw { float fade; };
layout(constant_id = 4) const float GAIN = 2.0;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = camera.view * texture(image, uv) * fade * GAIN; }";
const FLAGS: &str = "-Ilib -DSET=1";

fn folder() -> Folder {
    Folder::with(&[("lib/camera.h", CAMERA), ("a.vert", VERTEX), ("a.frag", FRAGMENT)])
}

#[track_caller]
fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_slice(&folder.run(&format!("reflect --json {arguments}"), "").success().get_output().stdout)
        .unwrap()
}

#[test]
fn sources_give_what_a_host_creates() {
    let report = report(&folder(), &format!("a.vert a.frag {FLAGS}"));
    let float = json!({
        "name": "float", "kind": "numeric", "scalar": "float", "bits": 32, "rows": 1, "columns": 1, "dimensions": [],
    });
    let expected = json!({
        "stages": [
            { "stage": "Vertex", "file": "a.vert", "entry_point": 0 },
            { "stage": "Fragment", "file": "a.frag", "entry_point": 1 },
        ],
        "set_layouts": [
            { "set": 0, "bindings": [{
                "binding": 1, "kind": "combined_image_sampler", "count": 1, "stages": ["Fragment"], "names": ["image"],
            }] },
            { "set": 1, "bindings": [{
                "binding": 0, "kind": "uniform_buffer", "count": 1, "stages": ["Vertex", "Fragment"],
                "names": ["camera"],
            }] },
        ],
        "push_constant_ranges": [{ "offset": 0, "size": 4, "stages": ["Fragment"] }],
        "vertex_attributes": [{
            "location": 0, "format": "R32G32B32_SFLOAT", "size": 12, "scalar": "float", "bits": 32, "components": 3,
            "names": ["position"],
        }],
        "color_outputs": [
            { "location": 0, "index": 0, "scalar": "float", "bits": 32, "write_mask": 15, "names": ["color"] },
        ],
        "specialization": [{
            "id": 4, "offset": 0, "size": 4, "type": float, "default": "2", "default_bits": 0x4000_0000,
            "stages": ["Fragment"], "names": ["GAIN"],
        }],
        "targets": [],
    });
    assert_eq!(report["pipeline"], expected);
    assert_eq!(report["bindings"][1]["used_by"], json!([0, 1]));
}

#[test]
fn modules_and_sources_mix() {
    let folder = folder();
    folder.run(&format!("a.vert {FLAGS}"), "").success();
    let mut mixed = report(&folder, &format!("a.vert.spv a.frag {FLAGS}"));
    assert_eq!(std::mem::replace(&mut mixed["pipeline"]["stages"][0]["file"], json!("a.vert")), "a.vert.spv");
    assert_eq!(mixed, report(&folder, &format!("a.vert a.frag {FLAGS}")));
    assert!(folder.errors("reflect --link a.vert.spv a.frag", 1).contains("takes sources"));
}

#[test]
fn one_module_gains_a_key_only_when_asked() {
    let folder = folder();
    folder.run(&format!("a.frag {FLAGS} --to wgsl --reflect a.json"), "").success();
    folder.run(&format!("a.frag {FLAGS} -o module"), "").success();
    let stored: Value = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert_eq!(report(&folder, "module --to wgsl"), stored);
    for arguments in ["module --pipeline --to wgsl".into(), format!("a.frag {FLAGS} --to wgsl")] {
        let mut more = report(&folder, &arguments);
        assert_eq!(more.as_object_mut().unwrap().remove("pipeline").unwrap()["stages"][0]["stage"], "Fragment");
        assert_eq!(more, stored);
    }
}

#[test]
fn a_module_may_be_hexadecimal_text_of_any_name() {
    let folder = Folder::with(&[("a.frag", "0x07230203, 0x10000, 0x0, 0x1, 0x0, 0x20011, 0x1")]);
    assert_eq!(report(&folder, "a.frag")["entry_points"], json!([]));
}

#[test]
fn places_are_those_of_the_translations() {
    let folder = folder();
    let arguments = format!("a.vert a.frag {FLAGS} --to wgsl,hlsl51 --place 1:0=2:7");
    folder.run(&arguments, "").success();
    let targets = report(&folder, &arguments)["pipeline"]["targets"].take();
    for (index, language, text) in [(0, "wgsl", "@group(2) @binding(7)"), (1, "hlsl51", "register(b7, space2)")] {
        let camera = &targets[index]["resources"][0];
        assert_eq!(targets[index]["language"], language);
        assert_eq!(camera["place"], json!({ "group": 2, "binding": 7 }));
        assert_eq!(camera["stages"], json!(["Vertex", "Fragment"]));
        assert!(["vert", "frag"].iter().all(|stage| folder.text(&format!("a.{stage}.{language}")).contains(text)));
    }
}

#[test]
fn a_program_from_opengl_is_the_one_that_is_compiled() {
    let vertex = "attribute vec4 p; uniform mat4 m; varying vec2 uv; void main() { uv = p.xy; gl_Position = m * p; }";
    let fragment = "precision mediump float; uniform vec4 tint; uniform sampler2D s; varying vec2 uv;
        void main() { gl_FragColor = tint * texture2D(s, uv); }";
    let folder = Folder::with(&[("a.vert", vertex), ("a.frag", fragment)]);
    folder.run("--from-opengl a.vert a.frag", "").success();
    let [mut sources, mut modules] =
        ["--from-opengl a.vert a.frag", "a.vert.spv a.frag.spv"].map(|it| report(&folder, it));
    assert_ne!(sources["pipeline"]["stages"].take(), modules["pipeline"]["stages"].take());
    assert_eq!(sources, modules);
    assert_eq!(sources["pipeline"]["set_layouts"][0]["bindings"][0]["stages"], json!(["Vertex", "Fragment"]));
}

#[test]
fn a_kernel_is_a_pipeline_once_it_is_chosen() {
    let kernels =
        "kernel void one(global int *a) { *a = 1; } kernel void two(global int *a, global int *b) { *a = *b; }";
    let folder = Folder::with(&[("a.cl", kernels)]);
    assert_eq!(report(&folder, "a.cl").get("pipeline"), None);
    let bindings = |name| report(&folder, &format!("a.cl -e {name}"))["pipeline"]["set_layouts"][0]["bindings"].take();
    assert_eq!(["one", "two"].map(|name| bindings(name).as_array().unwrap().len()), [1, 2]);
    assert!(folder.errors("reflect a.cl --pipeline", 1).contains("the GLCompute entry point `two`"));
}

#[test]
fn errors_name_the_files_and_leave_no_report() {
    let folder = folder();
    folder.write("b.vert", GOOD);
    folder.write("bad.frag", BAD);
    for (arguments, message) in [
        ("b.vert a.frag", "b.vert has no output there, and a.frag has the input `vec2 uv`"),
        ("a.vert b.vert", "a.vert has the Vertex entry point `main`, and b.vert has"),
        ("a.vert bad.frag", "bad.frag:2:15"),
        ("lib/camera.h", "the name does not tell the shader's stage"),
        ("b.vert --target-env none", "there is no SPIR-V"),
        ("b.vert --target-env opengl --pipeline", "has no pipelines"),
    ] {
        assert!(folder.errors(&format!("reflect {arguments} {FLAGS} -o out"), 1).contains(message), "{arguments}");
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn standard_input_may_be_a_source() {
    let table = "Entry point main: Fragment

Stages
  stage     entry point  file
  Fragment  main         <stdin>
";
    folder().run("reflect - -S frag", GOOD).success().stdout(table);
}
