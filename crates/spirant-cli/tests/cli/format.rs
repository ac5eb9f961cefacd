//! `spirant fmt`.

use crate::Folder;

const UNTIDY: &str = "void f(){\na=b;\n}\n";
const TIDY: &str = "void f() {\n    a = b;\n}\n";

#[test]
fn the_shaders_of_a_folder_are_formatted_in_place() {
    let shaders = ["s/a.frag", "s/lib/b.glsl", "s/c.cl", "s/d.rts"];
    let others = ["s/e.h", "s/.hidden/f.frag"];
    let folder = Folder::with(&[&shaders[..], &others].concat().iter().map(|&name| (name, UNTIDY)).collect::<Vec<_>>());
    folder.run("fmt s", "").success().stdout("").stderr("");
    shaders.iter().for_each(|name| assert_eq!(folder.text(name), TIDY));
    others.iter().for_each(|name| assert_eq!(folder.text(name), UNTIDY));
    folder.run("fmt --check s", "").success().stdout("");
}

#[test]
fn a_check_shows_the_difference_and_writes_nothing() {
    let folder = Folder::with(&[("a.frag", "a=b;\n")]);
    folder.run("fmt --check a.frag", "").code(1).stdout("--- a.frag\n+++ a.frag\n@@ -1 +1 @@\n-a=b;\n+a = b;\n");
    assert_eq!(folder.text("a.frag"), "a=b;\n");
}

#[test]
fn a_difference_pairs_the_lines_that_are_not_blank() {
    let folder = Folder::with(&[("a.frag", "a=b;\nc=d;\n\n\n\ne;\nf;")]);
    let hunk =
        "@@ -1,7 +1,5 @@\n-a=b;\n-c=d;\n+a = b;\n+c = d;\n \n-\n-\n e;\n-f;\n\\ No newline at end of file\n+f;\n";
    folder.run("fmt --check a.frag", "").code(1).stdout(format!("--- a.frag\n+++ a.frag\n{hunk}"));
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::with(&[]);
    folder.run("fmt -", UNTIDY).success().stdout(TIDY);
    folder.run("fmt -", TIDY).success().stdout(TIDY);
    folder.run("fmt --indent tab -S cl -", "void f(int*p){\n*p=1;}").stdout("void f(int*p) {\n\t*p = 1; }\n");
    folder.run("fmt --check -", TIDY).success().stdout("");
}

#[test]
fn what_is_no_shader_is_left_alone_and_stops_no_other() {
    let folder = Folder::with(&[("notes.txt", UNTIDY), ("binary.frag", "a=\0b;"), ("a.frag", UNTIDY)]);
    let errors = folder.errors("fmt notes.txt binary.frag missing.frag a.frag", 1);
    assert_eq!(errors.lines().count(), 3, "{errors}");
    assert_eq!(["notes.txt", "binary.frag", "a.frag"].map(|name| folder.text(name)), [UNTIDY, "a=\0b;", TIDY]);
}

#[test]
fn a_read_only_file_is_refused_unless_it_is_in_order() {
    let folder = Folder::with(&[("a.frag", UNTIDY), ("b.frag", TIDY)]);
    for path in ["a.frag", "b.frag"].map(|name| folder.path(name)) {
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    }
    assert_eq!(folder.errors("fmt a.frag b.frag", 1), "error: a.frag: the file is read-only\n");
    assert_eq!(folder.text("a.frag"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_if_it_is_named() {
    let folder = Folder::with(&[("outside.frag", UNTIDY), ("s/a.frag", TIDY)]);
    std::os::unix::fs::symlink("../outside.frag", folder.path("s/link.frag")).unwrap();
    folder.run("fmt s", "").success();
    assert_eq!(folder.text("outside.frag"), UNTIDY);
    folder.run("fmt s/link.frag", "").success();
    assert_eq!(folder.text("outside.frag"), TIDY);
    assert!(folder.path("s/link.frag").is_symlink());
}
