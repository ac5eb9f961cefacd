//! `spirant build --depfile`, by the rule that Make and Ninja follow.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::{BAD, Folder, GOOD};

const BUILD: &str = "build s -o out --depfile d";

fn folder() -> Folder {
    Folder::with(&[("s/m.frag", GOOD), ("s/n.frag", GOOD), ("s/deep/notes.txt", "")])
}

fn date(folder: &Folder, name: &str) -> Option<SystemTime> {
    folder.path(name).metadata().ok()?.modified().ok()
}

/// Whether a build system would leave `output` alone.
fn is_settled(folder: &Folder, output: &str) -> bool {
    let rules = folder.rules("d");
    let (_, inputs) = rules.lines().next().unwrap().split_once(": ").unwrap();
    inputs.split(' ').all(|input| date(folder, input).is_some_and(|input| Some(input) <= date(folder, output)))
}

/// Moves all into the past, so that the next change is later whatever the grain of the clock.
fn age(folder: &Folder, names: &[&str]) {
    for name in names {
        let earlier = date(folder, name).unwrap() - Duration::from_secs(60);
        let mut options = File::options();
        // Windows opens a folder only for a backup, and dates only what is open for writing.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::custom_flags(options.write(true), 0x0200_0000);
        options.read(true).open(folder.path(name)).unwrap().set_modified(earlier).unwrap();
    }
}

#[test]
fn a_build_settles_after_each_kind_of_change() {
    let changes: [fn(&Folder); 4] = [
        |folder| folder.write("s/n.frag", GOOD),
        |folder| folder.write("s/n.frag", format!("{GOOD} const int other = 1;")),
        |folder| folder.write("s/deep/new.vert", GOOD),
        |folder| folder.write("s/a.frag", GOOD),
    ];
    for change in changes {
        let folder = folder();
        folder.run(BUILD, "").success();
        age(&folder, &["s", "s/deep", "s/m.frag", "s/n.frag", "out/m.frag.spv", "out/n.frag.spv"]);
        assert!(is_settled(&folder, "out/m.frag.spv"));
        change(&folder);
        assert!(!is_settled(&folder, "out/m.frag.spv"));
        folder.run(BUILD, "").success();
        assert!(is_settled(&folder, "out/m.frag.spv") && is_settled(&folder, "out/n.frag.spv"));
        assert!(
            folder.rules("d").starts_with("out/m.frag.spv: "),
            "the target stays the one that the build system knows"
        );
    }
}

#[test]
fn a_failed_build_does_not_settle() {
    let folder = folder();
    folder.write("s/n.frag", BAD);
    folder.run(BUILD, "").code(1);
    assert!(folder.path("out/m.frag.spv").exists() && !is_settled(&folder, "out/m.frag.spv"));
    fs::remove_file(folder.path("s/n.frag")).unwrap();
    folder.run(BUILD, "").success();
    assert!(is_settled(&folder, "out/m.frag.spv"));
}

#[test]
fn a_build_that_fails_for_a_deleted_header_does_not_settle() {
    let folder = Folder::with(&[("s/m.frag", "#version 450\n#include \"../h\"\nvoid main() {}"), ("h", "\n")]);
    folder.run(BUILD, "").success();
    fs::remove_file(folder.path("h")).unwrap();
    folder.run(BUILD, "").code(1);
    assert!(!is_settled(&folder, "out/m.frag.spv"));
}

#[test]
fn each_input_has_an_empty_rule_and_the_output_folder_is_no_input() {
    let folder = folder();
    for _ in 0..2 {
        folder.run("build s -o s/out --depfile d", "").success();
        let rules = "s/out/m.frag.spv: s/m.frag s/n.frag s s/deep\ns/m.frag:\ns/n.frag:\ns:\ns/deep:\n";
        assert_eq!(folder.rules("d"), rules);
        assert!(is_settled(&folder, "s/out/m.frag.spv"));
        folder.run("build s -o s/out --depfile -", "").success().stdout(folder.text("d"));
    }
}
