//! `as`, `dis`, `reflect` and `diff`, and the `spirv-as` and `spirv-dis` personalities.

use crate::Folder;

const TEXT: &str = "OpEntryPoint GLCompute %1 \"main\"\nOpExecutionMode %1 LocalSize 8 4 1\n";

/// A folder that holds `a.spvasm`, and the module `a.spv` made from it.
fn folder() -> Folder {
    let folder = Folder::with(&[("a.spvasm", TEXT)]);
    folder.run("as a.spvasm", "").success();
    folder
}

#[test]
fn both_interfaces_go_there_and_back() {
    let folder = folder();
    folder.run("spirv-as", TEXT).success();
    assert_eq!(folder.read("out.spv"), folder.read("a.spv"));
    folder.run("dis a.spv --no-header --no-indent", "").success().stdout(TEXT);
    folder.run("spirv-dis --no-header --no-indent --color -o a.txt", folder.read("a.spv")).success().stdout("");
    assert_eq!(folder.read("a.txt"), TEXT.as_bytes());
}

#[test]
fn the_environment_sets_the_version() {
    let folder = folder();
    for arguments in ["as a.spvasm --target-env vulkan1.1 -o b.spv", "spirv-as --target-env=spv1.3 a.spvasm -o b.spv"] {
        folder.run(arguments, "").success();
        assert_eq!(folder.read("b.spv")[4..8], 0x0001_0300u32.to_ne_bytes());
    }
}

#[test]
fn a_module_may_be_hexadecimal_text() {
    let hex = "0x07230203, 0x10000, 0x0, 0x1, 0x0, 0x20011, 0x1";
    folder().run("spirv-dis --no-header --no-indent", hex).success().stdout("OpCapability Shader\n");
}

#[test]
fn assembly_errors_show_their_place() {
    let (folder, text) = (folder(), "OpNop\nOpCapability Shade ; here\n");
    folder.run("spirv-as", text).code(251).stderr("error: 2: 14: unknown Capability 'Shade'\n");
    folder.run("as - -o b.spv", text).code(1).stderr(
        "error: unknown Capability 'Shade'\n --> -:2:14\n  |\n2 | OpCapability Shade ; here\n  |              ^^^^^\n",
    );
    for text in [&b""[..], b"OpName %a \"\xff\n\xfe", b"%a =\r\n", b"OpNop \xc3\xa9\xc3"] {
        folder.run("as - -o b.spv", text).code(1);
    }
}

#[test]
fn a_damaged_module_leaves_the_output_as_it_was() {
    let folder = folder();
    folder.run("spirv-as", "OpNop ".repeat(9000) + "OpCapability !99999").success();
    let message = "at byte 0x8cb4: unknown Capability 99999\n";
    folder.run("spirv-dis out.spv -o a.spvasm", "").code(252).stderr(format!("error: {message}"));
    folder.run("dis out.spv", "").code(1).stdout("").stderr(format!("error: out.spv: {message}"));
    assert_eq!(folder.read("a.spvasm"), TEXT.as_bytes());
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn bad_command_lines_are_refused() {
    let folder = folder();
    for (arguments, message) in [
        ("spirv-dis --nope", "Unknown flag --nope\n"),
        ("spirv-dis -o", "Invalid usage for flag -o\n"),
        ("spirv-dis none.spv", "error: file does not exist 'none.spv'\n"),
        ("spirv-as a b", "error: one input file at most must be specified.\n"),
        ("spirv-as --target-env metal", "error: Unrecognized target env: metal\n"),
        ("as a.spv", "error: say where the module goes, with -o\n"),
    ] {
        folder.run(arguments, "").code(1).stderr(message);
    }
}

#[test]
fn reflection_is_a_table_or_json() {
    let folder = folder();
    folder.run("reflect a.spv", "").success().stdout("Entry point main: GLCompute, work group 8 x 4 x 1\n");
    let output = folder.run("reflect a.spv --json", "").success();
    let json: serde_json::Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
    assert_eq!(json["entry_points"][0]["stage"], "GLCompute");
    assert_eq!(json["entry_points"][0]["workgroup_size"][1]["value"], 4);
}

#[test]
fn diff_has_the_statuses_of_cmp() {
    let folder = folder();
    folder.run("as - --preserve-numeric-ids -o b.spv", TEXT.replace("%1", "%7")).success();
    folder.run("diff a.spv b.spv", "").code(0).stdout("a.spv and b.spv are the same up to numbering\n");
    folder.run("as - -o b.spv", TEXT.replace("8 4", "8 8")).success();
    folder.run("diff a.spv b.spv", "").code(1).stdout(
        "--- a.spv\n+++ b.spv\nin the declarations:\n\
         - 0x00000028  OpExecutionMode %1 LocalSize 8 4 1\n\
         + 0x00000028  OpExecutionMode %1 LocalSize 8 8 1\n",
    );
    folder.run("diff --quiet a.spv b.spv", "").code(1).stdout("");
    folder.run("diff a.spv a.spvasm", "").code(2);
}
