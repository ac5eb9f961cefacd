//! Built-in variables and blocks, their redeclarations, and the arrays that a stage's layout sizes.

use spirant::Stage::{self, *};
use spirant::glsl::Limit;
use spirant::{Options, Source, Target, VulkanVersion};

use crate::{instructions, messages_of};

fn source(stage: Stage, head: &str, body: &str) -> Source {
    Source::new(stage, "a", format!("#version {head}\nvoid main() {{ {body} }}"))
}

/// Checks the messages, less their places, for a shader in plain GLSL.
#[track_caller]
fn check(stage: Stage, head: &str, body: &str, expected: &str) {
    let messages = messages_of(Options::default().target(Target::NONE).clone(), &source(stage, head, body));
    let messages: Vec<_> =
        messages.lines().map(|line| line.split_once(": error: ").map_or(line, |(_, text)| text)).collect();
    assert_eq!(messages.join("\n"), expected);
}

/// Checks the instructions that have `word` in a module for Vulkan.
#[track_caller]
fn check_module(stage: Stage, head: &str, body: &str, word: &str, expected: &str) {
    let options = Options::default().target(Target::vulkan(VulkanVersion::V1_2)).clone();
    assert_eq!(instructions(options, &source(stage, head, body), &[word]).trim_end(), expected);
}

#[test]
fn each_version_and_stage_has_its_own() {
    check(Vertex, "110", "gl_Position = gl_ModelViewMatrix * gl_Vertex + gl_LightSource[1].diffuse;", "");
    check(Vertex, "150 compatibility", "gl_FrontColor = gl_Color;", "");
    check(Vertex, "150", "gl_Color;", "cannot find `gl_Color` in this scope");
    check(Fragment, "100", "gl_FragColor = gl_FragCoord;", "");
    check(Fragment, "300 es", "gl_FragColor;", "cannot find `gl_FragColor` in this scope");
    check(Compute, "450", "gl_FragCoord;", "cannot find `gl_FragCoord` in this scope");
    check(Vertex, "110", "gl_DepthRangeParameters range = gl_DepthRange;", "");
}

#[test]
fn a_missing_one_comes_with_advice() {
    let advice = |stage, version, name| {
        let compiler = spirant::Compiler::new(Options::default().target(Target::NONE).clone());
        compiler.compile(&source(stage, version, name)).unwrap_err().diagnostics[0].notes.join("\n")
    };
    assert_eq!(advice(Vertex, "450", "gl_DrawID;"), "it needs `#version 460` or later");
    assert_eq!(advice(Fragment, "450", "gl_FragColor;"), "the last version that has it is 410");
    assert_eq!(advice(Vertex, "450", "gl_FragCoord;"), "it exists in these stages: fragment");
    assert_eq!(advice(Vertex, "450", "gl_Postion;"), "did you mean `gl_Position`?");
}

#[test]
fn some_need_an_extension() {
    check(Fragment, "330", "gl_SampleID;", "`gl_SampleID` needs an extension");
    check(Fragment, "330\n#extension GL_ARB_sample_shading : enable", "gl_SampleID;", "");
    check(Fragment, "400", "gl_SampleID;", "");
    let geometry = "320 es\nlayout(points) in; layout(points, max_vertices = 1) out;";
    check(Geometry, geometry, "gl_in[0].gl_Position;", "");
    check(Geometry, geometry, "gl_in[0].gl_PointSize;", "`gl_PointSize` needs an extension");
}

#[test]
fn constants_follow_the_resource_limits() {
    let mut options = Options::default();
    options.glsl.resources[Limit::MaxDrawBuffers] = 5;
    let shader = source(Fragment, "450\nlayout(location = 0) out int count;", "count = gl_MaxDrawBuffers;");
    assert_eq!(instructions(options, &shader, &["OpStore"]), "OpStore %count %int_5\n");
}

#[test]
fn a_redeclaration_changes_only_what_it_is_for() {
    let origin = "450\nlayout(origin_upper_left) in vec4 gl_FragCoord;";
    check(Fragment, origin, "", "");
    let different = "all redeclarations of `gl_FragCoord` must have the same layout qualifiers";
    check(Fragment, &format!("{origin} in vec4 gl_FragCoord;"), "", different);
    check(Fragment, "450\nin float gl_FragDepth;", "", "`gl_FragDepth` must stay an output");
    let late = "450\nvoid f() { gl_FragDepth = 1; }\nlayout(depth_less) out float gl_FragDepth;";
    check(Fragment, late, "", "`gl_FragDepth` must be redeclared before it is used");
    let too_long = "`gl_ClipDistance` can have at most `gl_MaxClipDistances` (8) elements";
    check(Vertex, "450\nout float gl_ClipDistance[9];", "", too_long);
    check(
        Vertex,
        "450",
        "gl_ClipDistance[8] = 0;",
        "index 8 is out of range: `gl_ClipDistance` has at most 8 elements",
    );
}

#[test]
fn a_redeclared_block_has_the_members_that_it_lists() {
    let block = "450\nout gl_PerVertex { vec4 gl_Position; };";
    check_module(
        Vertex,
        block,
        "gl_Position = vec4(0);",
        "BuiltIn",
        "OpMemberDecorate %gl_PerVertex 0 BuiltIn Position",
    );
    check(Vertex, block, "float size = gl_PointSize;", "`gl_PointSize` was left out when its block was redeclared");
    check(Vertex, "450\nout gl_PerVertex { vec3 gl_Position; };", "", "`gl_Position` must keep its type, `vec4`");
    let extra = "450\nout gl_PerVertex { vec4 gl_Position; float mine; };";
    check(Vertex, extra, "", "a redeclaration cannot add members to `gl_PerVertex`");
    let inputs = "450\nlayout(triangles) in; in gl_PerVertex { float gl_PointSize; } gl_in[];";
    check(TessEvaluation, inputs, "gl_in[0].gl_Position;", "`gl_PerVertex` has no member `gl_Position`");
}

#[test]
fn a_block_is_redeclared_before_it_is_used() {
    let head = "320 es\nvoid f() { gl_PointSize = 1.0; }\nout gl_PerVertex { vec4 gl_Position; };";
    let late = "a:3:1: error: `gl_PerVertex` can be redeclared only once, and before it is used\n";
    assert_eq!(messages_of(Options::default(), &source(Vertex, head, "")), late);
}

#[test]
fn a_layout_sizes_arrays_before_and_after_it() {
    let head = "450\nin vec4 before[]; layout(triangles) in; in vec4 after[]; layout(points, max_vertices = 1) out;";
    check(Geometry, head, "float same[3] = float[before.length() + after.length() - gl_in.length()](0, 0, 0);", "");
    let control = "450\nout vec4 wrong[2]; layout(vertices = 4) out;";
    check(TessControl, control, "", "`wrong` has 2 elements, but the stage's layout gives it 4");
    let mesh = "450\n#extension GL_NV_mesh_shader : enable\nlayout(lines, max_vertices = 4, max_primitives = 3) out;";
    let indices = "`gl_PrimitiveIndicesNV` has 3 elements, but the stage's layout gives it 6";
    check(Mesh, &format!("{mesh} out uint gl_PrimitiveIndicesNV[3];"), "", indices);
    check(Mesh, &format!("{mesh} perviewNV out vec4 v[];"), "", "a `perviewNV` output needs a dimension for the views");
}

#[test]
fn a_variable_index_gives_the_sample_mask_its_size() {
    let body = "gl_SampleMask[gl_PrimitiveID] = 1;";
    check_module(Fragment, "450", body, "Array", "%_arr_int_uint_1 = OpTypeArray %int %uint_1");
}

#[test]
fn the_work_group_size_is_the_declared_one() {
    let head = "450\nlayout(local_size_x = 8, local_size_z = 2) in; shared uint cells;";
    check_module(
        Compute,
        head,
        "cells = gl_WorkGroupSize.x * gl_WorkGroupSize.z;",
        "OpStore",
        "OpStore %cells %uint_16",
    );
}
