//! Drives, backslashes, wildcards and files in use.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;

use crate::{Folder, GOOD, INCLUDING};

const SIZE: &str = "const int size = 1;";

fn absolute(folder: &Folder, name: &str) -> String {
    folder.path(name).to_str().unwrap().into()
}

#[test]
fn an_include_may_have_a_drive_and_backslashes() {
    let folder = Folder::with(&[(r"new\table.h", SIZE)]);
    for header in [r"new\table.h", r".\NEW\Table.h", &absolute(&folder, r"new\table.h")] {
        folder.write("a.frag", INCLUDING.replace("<size.h>", &format!("\"{header}\"")));
        folder.write("a.cl", format!("#define const constant\n#include \"{header}\"\nkernel void k() {{}}"));
        for arguments in ["a.frag", "glslc a.frag", "glslang -V a.frag", "a.cl"] {
            folder.run(arguments, "").success();
        }
    }
}

#[test]
fn a_canonical_folder_is_searched() {
    let folder = Folder::with(&[("a.frag", INCLUDING), ("lib/size.h", "#include \"../b/c.h\""), ("b/c.h", SIZE)]);
    let canonical = fs::canonicalize(folder.path("lib")).unwrap();
    folder.command().args(["a.frag", "-I"]).arg(canonical).assert().success();
}

#[test]
fn paths_pass_from_a_response_file_to_a_rule_as_they_are() {
    let folder = Folder::with(&[(r"new\a.frag", INCLUDING), (r"the lib\size.h", SIZE)]);
    let [shader, library, output] = [r"new\a.frag", "the lib", "a.spv"].map(|name| absolute(&folder, name));
    folder.write("flags", format!("\"{shader}\" -I\"{library}\"\r\n-MD -o \"{output}\"\r\n"));
    folder.run("glslc --response-file=flags", "").success();
    let [shader, library, output] = [shader, library, output].map(|path| path.replace(' ', r"\ "));
    assert_eq!(folder.text("a.spv.d"), format!("{output}: {shader} {library}\\size.h\n"));
}

#[test]
fn preprocessed_text_keeps_its_paths() {
    let folder = Folder::with(&[(r"new\a.frag", INCLUDING), (r"the\size.h", "const int size = missing;")]);
    let text = folder.run(r"glslc -E new\a.frag -I.\the", "").success().get_output().stdout.clone();
    let errors = folder.run("glslc -fshader-stage=frag -", text).failure().get_output().stderr.clone();
    let errors = String::from_utf8(errors).unwrap();
    assert!(errors.starts_with(r".\the\size.h:1: error"), "{errors}");
}

#[test]
fn wildcards_are_expanded() {
    let folder = Folder::with(&[("a.frag", GOOD), ("b.frag", GOOD)]);
    folder.run("*.frag", "").success();
    assert_eq!(folder.names(), ["a.frag", "a.frag.spv", "b.frag", "b.frag.spv"]);
}

#[test]
fn an_output_that_stays_in_use_is_left_whole() {
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::with(&[("a.frag", GOOD), ("a.spv", "old")]);
    let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(folder.path("a.spv")).unwrap();
    assert!(folder.errors("a.frag -o a.spv", 1).starts_with("error: a.spv: "));
    assert_eq!(folder.text("a.spv"), "old");
    assert_eq!(folder.names(), ["a.frag", "a.spv"]);
    drop(held);
    folder.run("a.frag -o a.spv", "").success();
}

#[test]
fn outputs_that_differ_in_case_are_one() {
    let folder = Folder::with(&[("a.frag", GOOD)]);
    assert!(folder.errors("a.frag -o out --depfile OUT", 1).contains("would replace another output"));
}
