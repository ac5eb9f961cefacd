//! The `glslc` personality.

use crate::{BAD, Folder, GOOD, slashed};

fn folder() -> Folder {
    Folder::with(&[
        ("a.frag", GOOD),
        ("bad.frag", BAD),
        ("plain.glsl", GOOD),
        ("probe.comp", "#version 450\n#extension GL_ACME_x : enable\nvoid main() {}\n"),
        ("i.frag", "#version 450\n#include <my size.h>\nvoid main() { int a[size]; }\n"),
        ("lib/my size.h", "const int size = SIZE;\n"),
        ("staged.frag", "#version 450\n#include \"lib/stage.h\"\nvoid main() { gl_Position = vec4(1); }\n"),
        ("lib/stage.h", "#pragma shader_stage(vertex)\n"),
        ("late.glsl", "#version 450\nint a;\n#pragma shader_stage(vertex)\n"),
        ("flags.rsp", "-I lib\n'-DSIZE=1 + 1' --response-file=more.rsp"),
        ("more.rsp", "i.frag"),
        ("loop.rsp", "--response-file=loop.rsp"),
        ("bad.spvasm", "OpFoo\n"),
    ])
}

fn printed(folder: &Folder, arguments: &str) -> String {
    String::from_utf8(folder.run(arguments, "").success().stderr("").get_output().stdout.clone()).unwrap()
}

#[test]
fn outputs_are_named_for_their_inputs() {
    let folder = folder();
    printed(&folder, "glslc a.frag");
    printed(&folder, "glslc -c a.frag -fshader-stage=frag plain.glsl");
    assert_eq!(folder.read("a.spv"), folder.read("a.frag.spv"));
    assert_eq!(folder.read("a.spv"), folder.read("plain.spv"));
    printed(&folder, "glslc -S a.frag");
    assert!(printed(&folder, "glslc a.frag.spvasm -mfmt=c -o -").starts_with("{0x07230203,0x00010000,"));
}

#[test]
fn messages_are_counted_over_all_files() {
    let folder = folder();
    let warning = "probe.comp:2: warning: '#extension' : extension not supported: GL_ACME_x\n";
    let error = "bad.frag:2: error: 'missing' : undeclared identifier\n";
    let both = format!("{error}{warning}1 warning and 1 error generated.\n");
    folder.run("glslc -c bad.frag probe.comp", "").code(1).stderr(both);
    assert!(folder.path("probe.comp.spv").exists());
    folder
        .run("glslc -Werror probe.comp", "")
        .code(1)
        .stderr(warning.replace("warning", "error") + "1 error generated.\n");
    printed(&folder, "glslc -w -Werror probe.comp");
}

#[test]
fn rules_list_included_files_and_response_files_nest() {
    let folder = folder();
    assert_eq!(
        slashed(&printed(&folder, "glslc --response-file=flags.rsp -M")),
        "i.frag.spv: i.frag lib/my\\ size.h\n"
    );
    printed(&folder, "glslc --response-file=flags.rsp -MD -o out.spv");
    assert_eq!(folder.rules("out.spv.d"), "out.spv: i.frag lib/my\\ size.h\n");
}

#[test]
fn preprocessed_text_compiles() {
    let folder = folder();
    let text = printed(&folder, "glslc --response-file=flags.rsp -E");
    assert!(text.starts_with("#version 450\n#extension GL_GOOGLE_include_directive : enable\n#line 1 \"i.frag\"\n"));
    folder.run("glslc -fshader-stage=fragment -", text).success();
}

#[test]
fn a_pragma_beats_the_suffix_but_not_the_flag() {
    let folder = folder();
    assert!(printed(&folder, "glslc staged.frag -S -o -").contains("OpEntryPoint Vertex"));
    folder.run("glslc -fshader-stage=frag staged.frag", "").code(1);
}

#[test]
fn optimization_strips_names_unless_they_are_asked_for() {
    let folder = folder();
    assert!(!printed(&folder, "glslc -O a.frag -S -o -").contains("OpName"));
    assert!(printed(&folder, "glslc -O -g a.frag -S -o -").contains("OpName"));
}

#[test]
fn the_position_is_inverted_on_request() {
    let folder = folder();
    assert!(printed(&folder, "glslc staged.frag -finvert-y -S -o -").contains("OpFNegate"));
    assert!(!printed(&folder, "glslc staged.frag -S -o -").contains("OpFNegate"));
}

#[test]
fn faults_are_named() {
    let folder = folder();
    for (arguments, expected) in [
        ("plain.glsl", "'plain.glsl': .glsl file encountered but no -fshader-stage"),
        ("late.glsl", "late.glsl:3: error: '#pragma': the first 'shader_stage' #pragma must appear before"),
        ("i.frag", "i.frag:2: error: '#include' : Cannot find or open include file. for header name: my size.h"),
        ("-Werror -std=310es a.frag", "forced to be (310, es), while in source code it is (450, none)"),
        ("-x hlsl a.frag", "HLSL is not supported"),
        ("bad.spvasm", "bad.spvasm:1:1: error:"),
        ("lib", "cannot open input file: 'lib'"),
        ("--response-file=loop.rsp", "more than 1000 response files"),
        ("-O3 a.frag", "invalid value '3' in '-O3'"),
        ("a.frag a.frag", "linking multiple files is not supported"),
    ] {
        let stderr = folder.run(&format!("glslc {arguments}"), "").code(1).get_output().stderr.clone();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(stderr.contains(expected), "{arguments}: {stderr}");
    }
}
