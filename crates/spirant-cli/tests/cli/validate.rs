//! `val`, and the `spirv-val` personality.

use crate::Folder;

/// Valid under Vulkan only with scalar block layout.
const TEXT: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpName %list "list"
OpDecorate %list ArrayStride 12
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%float = OpTypeFloat 32
%vec3 = OpTypeVector %float 3
%list = OpTypeRuntimeArray %vec3
%block = OpTypeStruct %list
%pointer = OpTypePointer StorageBuffer %block
%buffer = OpVariable %pointer StorageBuffer
%void = OpTypeVoid
%type = OpTypeFunction %void
%main = OpFunction %void None %type
%start = OpLabel
OpReturn
OpFunctionEnd
"#;
const FAULT: &str = "the stride 12 is not a multiple of the alignment, 16\n  %list = OpTypeRuntimeArray %v3float\n";

fn folder() -> Folder {
    let folder = Folder::with(&[("deep/er/a.spvasm", TEXT)]);
    folder.run("as deep/er/a.spvasm", "").success();
    folder.run("as deep/er/a.spvasm -o a.spv", "").success();
    folder
}

#[test]
fn a_valid_module_prints_nothing() {
    let folder = folder();
    for arguments in [
        "val a.spv",
        "val --target-env vulkan1.3 --feature maintenance8,scalar-block-layout a.spv -",
        "spirv-val",
        "spirv-val --target-env vulkan1.3 --scalar-block-layout a.spv",
        "spirv-val --target-env vulkan1.3 --skip-block-layout deep",
    ] {
        folder.run(arguments, folder.read("a.spv")).success().stdout("").stderr("");
    }
}

#[test]
fn an_error_shows_its_instruction() {
    let folder = folder();
    let ours = format!("error: a.spv: instruction 13, at byte 0xd0: {FAULT}");
    folder.run("val --target-env vulkan1.3 a.spv a.spv", "").code(1).stderr(ours.repeat(2));
    folder.run("spirv-val --target-env vulkan1.3 a.spv", "").code(1).stderr(format!("error: line 13: {FAULT}\n"));
    let path = std::path::Path::new("deep").join("er").join("a.spv");
    folder
        .run("spirv-val --target-env vulkan1.3 deep", "")
        .code(1)
        .stderr(format!("error: {}:13: {FAULT}\n", path.display()));
}

#[test]
fn limits_and_refusals() {
    let folder = folder();
    for (arguments, message) in [
        ("--max-id-bound 5 a.spv", "line 0: the id bound is 11, over the limit of 5"),
        ("--max-id-bound x a.spv", "missing argument to --max-id-bound"),
        ("--target-env opencl2.2 a.spv", "--target-env: the OpenCL environments are not supported"),
        ("--image-descriptor-layout 8:8", "--image-descriptor-layout is not supported: descriptors have no size here"),
        ("a.spv a.spv", "More than one input file specified"),
        ("-", "line 0: at byte 0x0: the module ends before its header does"),
    ] {
        folder.run(&format!("spirv-val {arguments}"), "").code(1).stderr(format!("error: {message}\n"));
    }
}
