//! `spirant install-links`, and the names that the program answers to.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use crate::{Folder, program};

fn version(folder: &Folder, path: &str) -> String {
    String::from_utf8(program::at(&folder.path(path)).arg("--version").output().unwrap().stdout).unwrap()
}

#[test]
fn links_answer_to_their_names_and_replace_nothing() {
    let foreign = format!("bin/spirv-dis{EXE_SUFFIX}");
    let folder = Folder::with(&[(&foreign, "another's")]);
    let errors = folder.errors("install-links bin", 1);
    assert!(errors.starts_with(&format!("error: {foreign}: it is not a link to this program")), "{errors}");
    assert_eq!(folder.read(&foreign), b"another's");
    assert!(version(&folder, &format!("bin/glslc{EXE_SUFFIX}")).starts_with("shaderc"));
    let old_name = version(&folder, &format!("bin/glslangValidator{EXE_SUFFIX}"));
    assert!(old_name.starts_with("Glslang Version: 11:16.6.0\n") && old_name.contains("Spirant"));
    fs::remove_file(folder.path(&foreign)).unwrap();
    folder.run("install-links bin", "").success();
}

#[test]
fn a_name_has_no_case() {
    let folder = Folder::with(&[]);
    folder.run("install-links bin", "").success();
    fs::rename(folder.path(&format!("bin/glslc{EXE_SUFFIX}")), folder.path("GLSLC.EXE")).unwrap();
    assert!(version(&folder, "GLSLC.EXE").starts_with("shaderc"));
}

#[cfg(windows)]
#[test]
fn another_release_is_replaced() {
    let ours = fs::read(env!("CARGO_BIN_EXE_spirant")).unwrap();
    let folder = Folder::with(&[]);
    folder.write("bin/glslc.exe", [&ours[..], b"older"].concat());
    folder.run("install-links bin", "").success();
    assert!(folder.read("bin/glslc.exe") == ours);
}
