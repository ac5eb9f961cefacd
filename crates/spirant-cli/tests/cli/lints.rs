//! Which commands warn of likely bugs, and how that is chosen.

use crate::Folder;

const SUSPECT: &str = "#version 450\nvoid main() { int unused; float third = 1/3; gl_FragDepth = third; }\n";

fn severities(folder: &Folder, line: &str, status: i32) -> Vec<String> {
    let errors = folder.errors(&format!("{line} --message-format short"), status);
    errors.lines().map(|line| line.split(": ").nth(1).unwrap().to_owned()).collect()
}

#[test]
fn only_a_check_warns_unasked() {
    let folder = Folder::with(&[("a.frag", SUSPECT)]);
    assert_eq!(severities(&folder, "check a.frag", 0), ["warning", "warning"]);
    for line in ["a.frag", "build a.frag", "glslc -Werror a.frag", "check --allow all a.frag"] {
        assert_eq!(folder.errors(line, 0), "", "{line}");
    }
}

#[test]
fn a_code_counts_before_all() {
    let folder = Folder::with(&[("a.frag", SUSPECT)]);
    assert_eq!(severities(&folder, "a.frag --warn unused-variable --deny all", 1), ["warning", "error"]);
    assert_eq!(folder.names(), ["a.frag"]);
    assert_eq!(severities(&folder, "check a.frag --allow lint-integer-division,no-effect", 0), ["warning"]);
    assert!(folder.errors("check a.frag --allow unused", 2).contains("lint-unused-variable"));
}

#[test]
fn flags_count_before_the_manifest() {
    let manifest = "[lints]\nall = 'deny'\nunused-variable = 'allow'\n[[shader]]\nsource = 'a.frag'";
    let folder = Folder::with(&[("a.frag", SUSPECT), ("spirant.toml", manifest)]);
    assert_eq!(severities(&folder, "build", 1), ["error"]);
    assert_eq!(severities(&folder, "build --warn integer-division", 0), ["warning"]);
}
