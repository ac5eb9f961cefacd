//! `#include`, headers and standard input under our own commands.

use crate::Folder;

const INCLUDING: &str = "#version 450\nconst int outer = 1;\n#include \"lib/size.glsl\"\nvoid main() {}\n";

#[test]
fn include_needs_no_extension() {
    let folder =
        Folder::with(&[("a.frag", INCLUDING), ("lib/size.glsl", "int a[outer];"), ("plain.frag", crate::GOOD)]);
    folder.run("check a.frag", "").success();
    folder.run("a.frag plain.frag", "").success();
    assert!(!String::from_utf8_lossy(&folder.read("plain.frag.spv")).contains("GL_GOOGLE"));
    folder.run("glslang -V a.frag", "").failure();
}

#[test]
fn a_header_is_checked_in_a_shader_or_else_on_its_own() {
    let folder =
        Folder::with(&[("a.frag", INCLUDING), ("lib/size.glsl", "int a[outer];"), ("b.glsl", "int a[outer];")]);
    assert_eq!(folder.errors("check lib/size.glsl", 0), "");
    assert!(folder.errors("check --message-format short b.glsl", 1).starts_with("b.glsl:1:7: error"));
    assert_eq!(folder.errors("check -Douter=2 b.glsl", 0), "");
    folder.write("spirant.toml", "defines = { outer = 2 }");
    assert_eq!(folder.errors("check b.glsl", 0), "");
}

#[test]
fn standard_input_can_have_a_name() {
    let folder = Folder::with(&[("in/lib/size.glsl", "int a[outer];")]);
    folder.run("--stdin-name in/a.frag - -o a.spv", INCLUDING).success();
    folder.run("check --stdin-name in/b.glsl -", "#include \"lib/size.glsl\"\n").failure();
    let output = folder.run("check --message-format short --stdin-name in/a.frag -", crate::BAD).failure();
    assert!(output.get_output().stderr.starts_with(b"in/a.frag:2:"));
}
