//! `spirant build` and `completions`.

use std::fs;

use crate::{BAD, Folder, GOOD};

const KERNEL: &str =
    "#version 450\n#include <size.h>\nlayout(local_size_x = size * TILE) in;\nvoid main() { TYPE a; }\n";
const MANIFEST: &str = r#"
include = ["lib"]
defines = { TILE = 1 }
[[shader]]
source = "k.comp"
variants = { real = { TYPE = "float" }, whole = { TYPE = "int" } }
matrix = { TILE = [2, 4] }
"#;

fn folder() -> Folder {
    Folder::with(&[
        ("s/a.frag", GOOD),
        ("s/deep/2.vert", GOOD),
        ("s/notes.txt", ""),
        ("p/k.comp", KERNEL),
        ("p/lib/size.h", "const int size = 3;"),
        ("p/spirant.toml", MANIFEST),
    ])
}

#[test]
fn a_folder_becomes_modules_or_source_code() {
    let folder = folder();
    for format in ["spv", "c", "rust"] {
        folder.run(&format!("build s --format {format}"), "").success().stderr("");
    }
    folder.run("s/deep/2.vert -o one.spv", "").success();
    assert_eq!(folder.read("spirv/deep/2.vert.spv")[..8], folder.read("one.spv")[..8]);
    assert!(folder.text("spirv/shaders.h").contains("static const uint32_t deep_2_vert[] = {\n    0x07230203,"));
    assert!(folder.text("spirv/shaders.rs").contains("pub static A_FRAG: &[u32] = &[\n    0x07230203,"));
}

#[test]
fn debug_information_may_be_lines_alone() {
    let folder = folder();
    folder.run("build s -g=lines", "").success();
    folder.run("dis spirv/a.frag.spv -o a.txt", "").success();
    assert!(folder.text("a.txt").contains("OpLine") && !folder.text("a.txt").contains("NonSemantic"));
}

#[test]
fn variants_are_multiplied_by_the_matrix_on_any_number_of_threads() {
    let folder = folder();
    folder.run("build p/spirant.toml -O -j1 --reflect --depfile d", "").success().stderr("");
    folder.run("build p/spirant.toml -O -j4 -o other", "").success();
    for name in ["real.TILE_2", "real.TILE_4", "whole.TILE_2", "whole.TILE_4"] {
        assert_eq!(
            folder.read(&format!("p/spirv/k.comp.{name}.spv")),
            folder.read(&format!("other/k.comp.{name}.spv"))
        );
    }
    assert!(folder.text("p/spirv/k.comp.real.TILE_4.json").contains("\"value\": 12"));
    assert!(folder.rules("d").starts_with("p/spirv/k.comp.real.TILE_2.spv: p/spirant.toml p/k.comp p/lib/size.h\n"));
}

#[test]
fn every_failure_is_reported_in_order_and_the_rest_is_written() {
    let folder = Folder::with(&[("s/a.frag", BAD), ("s/b.frag", GOOD), ("s/c.frag", BAD)]);
    let log = folder.errors("build s absent.vert -j3 --message-format short", 1);
    let places: Vec<_> = log.lines().map(|line| &line[..13]).collect();
    assert_eq!(places, ["s/a.frag:2:15", "s/c.frag:2:15", "error: absent"]);
    assert!(folder.path("spirv/b.frag.spv").exists());
}

#[test]
fn a_header_is_written_whole_or_not_at_all() {
    let folder = Folder::with(&[("s/a.frag", BAD), ("s/b.frag", GOOD), ("spirv/shaders.h", "old")]);
    folder.run("build s --format c", "").code(1);
    assert_eq!(folder.text("spirv/shaders.h"), "old");
}

#[test]
fn a_name_cannot_become_code() {
    let manifest = "format = 'c'\n[[shader]]\nsource = 'a.frag'\nname = \"1[]; x\\n#y\"";
    let folder = Folder::with(&[("a.frag", GOOD), ("spirant.toml", manifest)]);
    folder.run("build", "").success();
    assert!(folder.text("spirv/shaders.h").contains("uint32_t shader_1____x__y[] = {"));
    assert!(folder.errors("glslang -V a.frag --vn a[1];b", 1).contains("is not a name in C"));
}

#[test]
fn names_in_any_script_stay_apart() {
    let folder = Folder::with(&[("s/да.frag", GOOD), ("s/но.frag", GOOD)]);
    folder.run("build s --format rust", "").success();
    let text = folder.text("spirv/shaders.rs");
    assert!(text.contains(" SHADER_U0434U0430_FRAG:") && text.contains(" SHADER_U043DU043E_FRAG:"));
}

#[test]
fn an_unchanged_output_is_not_touched() {
    let folder = folder();
    folder.run("build s", "").success();
    let path = folder.path("spirv/a.frag.spv");
    fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.run("build s", "").success();
    assert_eq!(path.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn faults_of_a_manifest_are_named() {
    let many = ('A'..='Z').map(|name| format!("{name} = [0, 1, 2, 3, 4, 5, 6, 7]\n")).collect::<String>();
    for (lines, expected) in [
        ("colour = 1", "unknown field `colour`"),
        ("name =\u{a0}'b'", "U+00A0, a no-break space"),
        ("name\u{a0}= 'b'", "U+00A0, a no-break space"),
        ("stage = 'pixel'", "`pixel` is not a stage"),
        ("name = '../a'", "not a name inside the output folder"),
        ("name = 'd/y'\n[[shader]]\nsource = 'a.frag'\nname = 'd//y'", "both give the output `d//y`"),
        ("matrix = { A = [] }", "has no values"),
        ("matrix = { A = ['x+', 'x*'] }", "both give the output `a.frag.A_x_`"),
        ("matrix = { main = ['f', 'g'] }", "while building a.frag.main_f, a.frag.main_g"),
        (&format!("[shader.matrix]\n{many}"), "more than 1000000 variants"),
    ] {
        let manifest = format!("[[shader]]\nsource = 'a.frag'\n{lines}");
        let log = Folder::with(&[("a.frag", GOOD), ("spirant.toml", &manifest)]).errors("build", 1);
        assert!(log.contains(expected), "{lines}: {log}");
    }
}

#[test]
fn completions_know_the_commands() {
    let script = Folder::with(&[]).run("completions bash", "").success().get_output().stdout.clone();
    assert!(String::from_utf8(script).unwrap().contains("--target-env"));
}
