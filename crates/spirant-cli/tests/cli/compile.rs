//! `spirant FILE...` and `spirant check`.

use crate::{BAD, Folder, GOOD, INCLUDING};

#[test]
fn a_shader_compiles_in_silence() {
    let folder = Folder::with(&[("a.frag", GOOD), ("b.vert.glsl", GOOD)]);
    folder.run("a.frag b.vert.glsl", "").success().stdout("").stderr("");
    assert_eq!(folder.read("a.frag.spv")[..4], 0x0723_0203u32.to_ne_bytes());
    assert_ne!(folder.read("a.frag.spv"), folder.read("b.vert.glsl.spv"));
    folder.run("- -S frag -o -", GOOD).success().stdout(folder.read("a.frag.spv"));
}

#[test]
fn check_writes_nothing() {
    let folder = Folder::with(&[("a.frag", GOOD)]);
    folder.run("check a.frag", "").success().stdout("").stderr("");
    assert_eq!(folder.names(), ["a.frag"]);
}

#[test]
fn an_error_leaves_the_old_output_and_spares_other_shaders() {
    let folder = Folder::with(&[("a.frag", BAD), ("a.frag.spv", "old"), ("b.frag", GOOD)]);
    let message = "a.frag:2:15: error: cannot find `missing` in this scope\n";
    folder.run("a.frag b.frag --message-format short", "").code(1).stderr(message);
    assert_eq!(folder.read("a.frag.spv"), b"old");
    assert_eq!(folder.names(), ["a.frag", "a.frag.spv", "b.frag", "b.frag.spv"]);
}

#[test]
fn color_is_for_terminals_and_json_for_standard_output() {
    let folder = Folder::with(&[("a.frag", BAD)]);
    let has_color = |arguments| folder.run(arguments, "").code(1).get_output().stderr.contains(&0x1b);
    assert!(!has_color("check a.frag") && has_color("check a.frag --color always"));
    let json = folder.run("check a.frag --message-format json", "").code(1).stderr("");
    let value: serde_json::Value = serde_json::from_slice(&json.get_output().stdout).unwrap();
    assert_eq!(value["location"]["line"], 2);
}

#[test]
fn definitions_includes_and_the_depfile() {
    let folder = Folder::with(&[("a.frag", INCLUDING), ("my lib/size.h", "const int size = SIZE;")]);
    folder.command().args(["a.frag", "-DSIZE", "-I", "my lib", "--depfile", "a.d"]).assert().success();
    assert_eq!(folder.read("a.d"), b"a.frag.spv: a.frag my\\ lib/size.h\n");

    let failure = folder.command().args(["a.frag", "-I", "my lib"]).assert().code(1);
    let text = String::from_utf8_lossy(&failure.get_output().stderr);
    assert!(text.contains("--> my lib/size.h:1:18") && text.contains("included from a.frag:3:10"), "{text}");
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let folder = Folder::with(&[("a.frag", GOOD), ("a.txt", GOOD)]);
    for (arguments, status, expected) in [
        ("a.txt", 1, "a.txt: the name does not tell the shader's stage"),
        ("none.frag", 1, "none.frag: "),
        ("a.frag -o a.frag", 1, "the output would replace the input a.frag"),
        ("a.frag -o none/a.spv", 1, "none/a.spv: "),
        ("a.frag a.frag -o a.spv", 2, "there are several shaders"),
        ("a.frag --target-env none", 2, "use `spirant check`"),
    ] {
        let text = folder.errors(arguments, status);
        assert!(text.contains(expected), "{arguments}: {text}");
    }
    assert_eq!(folder.names(), ["a.frag", "a.txt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_output_of_a_name_that_is_not_utf8_has_that_name() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[]);
    let path = folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.frag"));
    std::fs::write(&path, GOOD).unwrap();
    folder.command().arg(&path).assert().success();
    assert!(path.with_added_extension("spv").exists());
}

#[test]
fn each_command_has_a_summary_and_examples() {
    let folder = Folder::with(&[]);
    let help =
        |arguments: &str| String::from_utf8(folder.run(arguments, "").success().get_output().stdout.clone()).unwrap();
    let overview = help("--help");
    for command in "check build as dis val opt reflect diff install-links completions".split(' ') {
        let page = help(&format!("help {command}"));
        let summary = page.lines().next().unwrap();
        assert!(overview.contains(&format!("{command:15}{summary}")) && page.contains("\nExample"), "{page}");
    }
}
