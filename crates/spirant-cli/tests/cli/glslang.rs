//! The `glslang` personality.

use crate::{BAD, Folder, GOOD, INCLUDING};

fn folder() -> Folder {
    let size = "\nconst int size = 2;";
    Folder::with(&[
        ("a.frag", GOOD),
        ("bad.frag", BAD),
        ("empty.vert", "#version 450\n"),
        ("i.frag", INCLUDING),
        ("lib/size.h", size),
    ])
}

#[test]
fn the_module_is_named_for_its_stage() {
    let folder = folder();
    folder.run("glslang -V a.frag", "").success().stdout("").stderr("a.frag\n");
    folder.run("glslang --stdin -S frag --quiet --target-env vulkan1.0 -o b.spv", GOOD).success().stderr("");
    assert_eq!(folder.read("frag.spv"), folder.read("b.spv"));
}

#[test]
fn without_linking_the_log_goes_to_standard_output_and_numbers_the_file() {
    let log = "bad.frag
ERROR: 0:2: 'missing' : undeclared identifier 
ERROR: 0:2: '' : compilation terminated 
ERROR: 2 compilation errors.  No code generated.\n\n\n";
    folder().run("glslang bad.frag", "").code(2).stdout(log).stderr("");
}

#[test]
fn compile_and_link_errors_have_their_own_status() {
    let (folder, refusal) = (folder(), "SPIR-V is not generated for failed compile or link\n");
    let log = "ERROR: bad.frag:2:15: 'missing' : undeclared identifier \nERROR: 1 compilation errors.  No code generated.\n\n\n";
    folder.run("glslang -V -C --quiet --error-column bad.frag", "").code(2).stdout(refusal).stderr(log);
    folder.run("glslang -V -s empty.vert", "").code(3).stdout(refusal).stderr("");
}

#[test]
fn preprocessing_keeps_tokens_on_their_lines() {
    let expected = "#version 450
#extension GL_GOOGLE_include_directive : require
#line 1 \"lib/size.h\"

const int length = 2;
#line 4 \"i.frag\"
 void main() { int a[length]; }\n\n";
    folder().run("glslang -E -Ilib -Dsize=length i.frag", "").success().stdout(expected);
}

#[test]
fn c_arrays_and_depfiles() {
    let folder = folder();
    folder.run("glslang -V -Ilib i.frag --vn words -o i.h --depfile i.d", "").success();
    let header = String::from_utf8(folder.read("i.h")).unwrap();
    assert!(
        header.contains("const uint32_t words[] = {\n\t0x07230203,0x00010000,") && header.ends_with("0x00010038\n};\n")
    );
    assert_eq!(folder.read("i.d"), b"i.h: i.frag lib/size.h\n");
}

#[test]
fn a_shift_moves_bindings() {
    let folder = Folder::with(&[(
        "a.frag",
        "#version 450\nlayout(set = 2, binding = 1) uniform sampler s;\nvoid main() { s; }",
    )]);
    for (shift, binding) in [("10", 11), ("vert 10", 1), ("frag 10 0 20 2", 21)] {
        let text = folder.run(&format!("glslang -V --spirv-dis --ssb {shift} a.frag"), "").success();
        assert!(
            String::from_utf8_lossy(&text.get_output().stdout).contains(&format!("%s Binding {binding}\n")),
            "{shift}"
        );
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let folder = folder();
    for (arguments, expected) in [
        ("--frobnicate", "--frobnicate: unrecognized command-line option"),
        ("--dump-builtin-symbols", "--dump-builtin-symbols: Spirant does not support this option"),
        ("-V -D", "HLSL is not supported"),
        ("-q", "reflection requires -l for linking"),
    ] {
        let failure = folder.run(&format!("glslang {arguments} a.frag"), "").code(1);
        assert!(String::from_utf8_lossy(&failure.get_output().stderr).contains(expected), "{arguments}");
    }
}
