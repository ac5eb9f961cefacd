//! `link`, and the `spirv-link` personality. `cargo xtask execute link` runs what they give.

use crate::Folder;
use crate::optimize::check;

const ENTRY: &str = r#"OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 8 1 1
OpDecorate %run LinkageAttributes "run" Import
%void = OpTypeVoid
%action = OpTypeFunction %void
%run = OpFunction %void None %action
OpFunctionEnd
%main = OpFunction %void None %action
%start = OpLabel
%call = OpFunctionCall %void %run
OpReturn
OpFunctionEnd"#;

const HEADER: &str = "#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; float value; };
layout(binding = 0) buffer Data { Node first; float results[]; };
float sum(Node node);
";

/// A folder with `entry.spv`, and a library of each source.
fn folder(libraries: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    folder.run("spirv-as --target-env spv1.0 -o entry.spv", ENTRY).success();
    for (name, source) in libraries {
        folder.write(&format!("{name}.comp"), format!("{HEADER}{source}"));
        folder.run(&format!("glslang -V --no-link {name}.comp -o {name}.spv"), "").success();
    }
    folder
}

const RUN: (&str, &str) = ("run", "void run() { results[gl_GlobalInvocationID.x] = sum(first); }");
const SUM: (&str, &str) =
    ("sum", "float gain = 1.5; float sum(Node node) { return gain * node.next.value + results[0]; }");

#[test]
fn imports_become_the_exports_of_their_names() {
    let folder = folder(&[RUN, SUM]);
    let present = ["\"main\" %gl_GlobalInvocationID", "Private %float_1_5", "PhysicalStorageBuffer64"];
    for command in ["link", "spirv-link"] {
        check(&folder, &format!("{command} entry.spv run.spv sum.spv"), &present, &["Linkage", "%Data_0", "%Node_0"]);
        folder.run("val --target-env vulkan1.2 b.spv", "").success();
    }
}

#[test]
fn a_link_can_be_done_in_steps() {
    let folder = folder(&[RUN, SUM]);
    check(&folder, "spirv-link --create-library run.spv sum.spv", &["\"run\" Export"], &["\" Import"]);
    check(&folder, "link --partial entry.spv run.spv", &["\"sum\" Import"], &["\" Export"]);
    folder.run("link b.spv sum.spv -o c.spv", "").success();
}

#[test]
fn each_entry_point_keeps_its_workgroup_size() {
    let other = "#version 450\nlayout(local_size_x = 3) in; layout(binding = 1) buffer B { uint n; };
        void main() { n = gl_WorkGroupSize.x; }";
    let folder = folder(&[RUN, SUM]);
    folder.write("other.comp", other);
    folder.run("glslang -V other.comp -e other --source-entrypoint main -o other.spv", "").success();
    let sizes = ["LocalSize 8 1 1", "LocalSize 3 1 1"];
    check(&folder, "link entry.spv run.spv sum.spv other.spv", &sizes, &["BuiltIn WorkgroupSize"]);
}

#[test]
fn what_does_not_fit_is_refused_and_nothing_is_written() {
    let folder = folder(&[RUN, SUM, ("other", "float sum(int count) { return 0.0; }")]);
    folder.run("spirv-as --target-env spv1.3 -o later.spv", ENTRY).success();
    let refusals = [
        ("entry.spv run.spv", "`sum` is imported, and no module exports it"),
        ("entry.spv run.spv other.spv", "`sum` is imported with another type than it is exported with"),
        ("run.spv sum.spv sum.spv", "`sum` is exported more than once"),
        ("entry.spv entry.spv", "two entry points of one stage are named `main`"),
        ("run.spv later.spv", "module 2 is SPIR-V 1.3, and the first is SPIR-V 1.0"),
    ];
    for (inputs, message) in refusals {
        folder.run(&format!("spirv-link {inputs}"), "").code(1).stderr(format!("error: 0: {message}\n"));
    }
    assert!(!folder.path("out.spv").exists());

    folder.write("late.comp", format!("{HEADER}float gain = results[0]; float get() {{ return gain; }}"));
    folder.run("glslang -V --no-link late.comp -o late.spv", "").failure();
}

#[test]
fn a_described_structure_stays_before_its_members() {
    let text = r#"OpCapability Shader
        OpCapability Linkage
        %set = OpExtInstImport "OpenCL.DebugInfo.100"
        OpMemoryModel Logical GLSL450
        %name = OpString "a"
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %size = OpConstant %uint 32
        %file = OpExtInst %void %set DebugSource %name
        %unit = OpExtInst %void %set DebugCompilationUnit 1 4 %file HLSL
        %real = OpExtInst %void %set DebugTypeBasic %name %size Float
        %whole = OpExtInst %void %set DebugTypeComposite %name Structure %file 1 1 %unit %name %size FlagIsLocal %part
        %part = OpExtInst %void %set DebugTypeMember %name %real %file 1 1 %whole %size %size FlagIsLocal"#;
    let folder = Folder::with(&[]);
    folder.run("spirv-as -o a.spv", text).success();
    folder.run("spirv-link a.spv -o b.spv", "").success();
}
