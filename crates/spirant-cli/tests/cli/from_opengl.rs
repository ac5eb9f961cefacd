//! `--from-opengl`, `--default-version` and `--prelude`. What they do to a shader is tested with the library.

use crate::Folder;

const VERTEX: &str = "attribute vec4 p; varying vec4 a, b; void main() { a = p; b = p; gl_Position = p; }\n";
const FRAGMENT: &str = "precision mediump float; varying vec4 b; void main() { gl_FragColor = b; }\n";

#[test]
fn a_webgl_program_moves_to_webgpu_in_one_command() {
    let folder = Folder::with(&[("mesh.vert", VERTEX), ("lit.frag", FRAGMENT)]);
    folder.run("--from-opengl --to wgsl mesh.vert lit.frag", "").success();
    assert!(folder.text("mesh.vert.wgsl").contains("@location(1) b"));
    assert!(folder.text("lit.frag.wgsl").contains("@location(1) b"));
}

#[test]
fn a_project_links_the_stages_of_one_name() {
    let manifest = "from-opengl = true\nto = [\"wgsl\"]\n[[shader]]\nsource = \".\"\n";
    let folder = Folder::with(&[("a.vert", VERTEX), ("a.frag", FRAGMENT), ("spirant.toml", manifest)]);
    folder.run("build", "").success();
    assert!(folder.text("spirv/a.frag.wgsl").contains("@location(1) b"));
}

#[test]
fn a_prelude_and_a_default_version_leave_the_lines_alone() {
    let shader = "void main() {\n    color = vec4(PI, missing, 0, 1);\n}\n";
    let prelude = "const float PI = 3.14;\nlayout(location = 0) out vec4 color;\n";
    let folder = Folder::with(&[("a.frag", shader), ("engine.glsl", prelude)]);
    let errors = folder.errors("check --default-version 450 --prelude engine.glsl --message-format short a.frag", 1);
    assert!(errors.starts_with("a.frag:2:22: error: cannot find `missing`"), "{errors}");
    assert_eq!(errors.matches("error:").count(), 1, "{errors}");
}

#[test]
fn a_prelude_is_a_dependency() {
    let folder = Folder::with(&[("a.frag", "#version 450\nvoid main() {}\n"), ("engine.glsl", "\n")]);
    folder.run("--prelude engine.glsl --depfile a.d a.frag", "").success();
    assert!(folder.text("a.d").contains("engine.glsl"));
}

#[test]
fn a_toy_needs_no_stage_in_its_name() {
    let folder = Folder::with(&[("toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }\n")]);
    folder.run("toy.glsl --to wgsl -o toy.wgsl", "").success();
    assert!(folder.text("toy.wgsl").contains("iTime"));
}
