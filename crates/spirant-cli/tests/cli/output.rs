//! Outputs that cannot be written: nothing partial is left, and the program says so or ends quietly.

use std::process::{Command, Output, Stdio};

use crate::{BAD, Folder, GOOD};

/// Each writes to the path `OUT`.
const WRITERS: [&str; 15] = [
    "a.frag -o OUT",
    "a.frag -E -o OUT",
    "a.frag -o /dev/null --depfile OUT",
    "a.cl -o OUT",
    "as a.spvasm -o OUT",
    "dis a.spv -o OUT",
    "opt a.spv -o OUT",
    "reflect a.spv -o OUT",
    "glslang -V a.frag -o OUT",
    "glslc a.frag -o OUT",
    "glslc a.frag -o /dev/null -MD -MF OUT",
    "clspv a.cl -o OUT",
    "spirv-as a.spvasm -o OUT",
    "spirv-dis a.spv -o OUT",
    "spirv-opt a.spv -o OUT",
];

/// Each succeeds, and prints to standard output.
const PRINTERS: [&str; 11] = [
    "--help",
    "completions bash",
    "diff a.spv a.spv",
    "glslang -E a.frag",
    "glslang -H a.frag -o /dev/null",
    "glslang --version",
    "glslc --help",
    "skslc --help",
    "clspv --help",
    "spirv-val --version",
    "a.frag -o /dev/stdout",
];

fn folder() -> Folder {
    let folder = Folder::with(&[
        ("a.frag", GOOD),
        ("bad.frag", BAD),
        ("a.sksl", "void main() {}"),
        ("a.cl", "kernel void k() {}"),
        ("a.spvasm", "OpCapability Shader"),
    ]);
    folder.run("a.frag -o a.spv", "").success();
    folder
}

fn printers() -> impl Iterator<Item = String> {
    WRITERS.iter().chain(&PRINTERS).map(|arguments| arguments.replace("OUT", "-"))
}

/// Runs a line of the shell in which `$0` is the program.
fn shell(folder: &Folder, line: &str, stdout: Stdio) -> Output {
    let mut command = Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_spirant")]).current_dir(folder.path("")).stdout(stdout);
    command.output().unwrap()
}

#[track_caller]
fn assert_fails_saying(folder: &Folder, line: &str, reason: &str) {
    let Output { status, stdout, stderr } = shell(folder, line, Stdio::piped());
    let said = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert!(matches!(status.code(), Some(1..=3)) && said.contains(reason), "{line}: {status}: {said}");
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = folder();
    let outputs = ["out", "out.spirv", "a.frag.spv", "shaders.h"];
    outputs.iter().for_each(|name| folder.write(name, "old"));
    let others = ["skslc a.sksl out.spirv", "build a.frag -o .", "build a.frag -o . --format c"];
    let names = folder.names();
    // Elsewhere the program has Rust's entry point, which leaves this signal to kill it.
    let trap = if cfg!(all(target_os = "linux", target_env = "gnu")) { "" } else { "trap '' XFSZ;" };
    for arguments in WRITERS.iter().chain(&others) {
        let line = format!("{trap} ulimit -f 0; $0 {}", arguments.replace("OUT", "out"));
        assert_fails_saying(&folder, &line, "File too large");
        assert!(folder.names() == names && outputs.iter().all(|name| folder.read(name) == b"old"), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let folder = folder();
    // Opening a pipe by its name would wait for a reader.
    for arguments in printers().filter(|arguments| !arguments.contains("/dev/stdout")) {
        let (_, writer) = std::io::pipe().unwrap();
        let Output { status, stderr, .. } = shell(&folder, &format!("$0 {arguments}"), writer.into());
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(status.success() && !stderr.contains("rror"), "{arguments}: {status}: {stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_or_closed_standard_output_is_an_error() {
    let folder = folder();
    for arguments in printers().chain(["check bad.frag --message-format json".into()]) {
        assert_fails_saying(&folder, &format!("$0 {arguments} >/dev/full"), "No space left on device");
    }
    assert_fails_saying(&folder, "$0 dis a.spv 1</dev/null", "Bad file descriptor");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_changes_no_status() {
    let folder = folder();
    for (arguments, expected) in [
        ("bad.frag", 1),
        ("--unknown", 2),
        ("build bad.frag", 1),
        ("val a.frag", 1),
        ("glslang -V bad.frag", 2),
        ("glslc bad.frag", 1),
        ("clspv bad.frag", 1),
        ("spirv-as bad.frag", 251),
    ] {
        let status = shell(&folder, &format!("$0 {arguments} 2>/dev/full"), Stdio::null()).status;
        assert_eq!(status.code(), Some(expected), "{arguments}");
    }
}

#[test]
fn the_name_of_a_descriptor_is_written_through() {
    let folder = folder();
    assert!(shell(&folder, "touch out; ln out same; $0 a.frag -o /dev/stdout >out", Stdio::null()).status.success());
    assert_eq!(folder.read("same"), folder.read("a.spv"));
}
