//! The flags of `spirv-opt` that are wanted for their effect. `cargo xtask execute effects` runs what some of them
//! give.

use crate::Folder;
use crate::optimize::check;

/// A folder in which `a.spv` is the module of a shader, whose stage is the extension of `name`.
#[track_caller]
fn compiled(name: &str, source: &str) -> Folder {
    let folder = Folder::with(&[(name, &format!("#version 460\n{source}\n"))]);
    folder.run(&format!("glslang -V --target-env vulkan1.2 {name} -o a.spv"), "").success();
    folder
}

/// The same for the declarations and functions of a fragment shader in assembly.
#[track_caller]
fn assembled(text: &str) -> Folder {
    const HEAD: &str = "OpCapability Shader\nOpCapability InterpolationFunction
        %glsl = OpExtInstImport \"GLSL.std.450\"
        OpMemoryModel Logical GLSL450\nOpEntryPoint Fragment %main \"main\" %in %out
        OpExecutionMode %main OriginUpperLeft
        OpName %texture \"texture\"\nOpName %state \"state\"\nOpName %in \"in\"
        OpDecorate %in Location 0\nOpDecorate %out Location 0
        OpDecorate %texture DescriptorSet 0\nOpDecorate %texture Binding 0
        OpDecorate %state DescriptorSet 0\nOpDecorate %state Binding 1
        %void = OpTypeVoid\n%action = OpTypeFunction %void\n%float = OpTypeFloat 32\n%vec4 = OpTypeVector %float 4
        %int = OpTypeInt 32 1\n%zero = OpConstant %int 0\n%one = OpConstant %int 1
        %image = OpTypeImage %float 2D 0 0 0 1 Unknown\n%sampler = OpTypeSampler\n%both = OpTypeSampledImage %image
        %to_in = OpTypePointer Input %vec4\n%in = OpVariable %to_in Input
        %to_out = OpTypePointer Output %vec4\n%out = OpVariable %to_out Output
        %to_image = OpTypePointer UniformConstant %image\n%texture = OpVariable %to_image UniformConstant
        %to_sampler = OpTypePointer UniformConstant %sampler\n%state = OpVariable %to_sampler UniformConstant\n";
    let folder = Folder::with(&[]);
    folder.run("spirv-as --target-env spv1.0 -o a.spv", format!("{HEAD}{text}")).success();
    folder
}

#[track_caller]
fn effect(folder: &Folder, flags: &str, present: &[&str], absent: &[&str]) {
    check(folder, &format!("spirv-opt {flags} a.spv"), present, absent);
    folder.run("spirv-val --target-env vulkan1.2 b.spv", "").success();
}

const TEXTURES: &str = "layout(binding = 2) uniform sampler2D maps[3]; layout(binding = 5) uniform U { int i; };
    layout(location = 0) out vec4 color;
    void main() { color = texture(maps[2], vec2(0)) + texture(maps[i], vec2(1)); }";

#[test]
fn resources_are_split_and_moved() {
    let folder = compiled("a.frag", TEXTURES);
    effect(&folder, "--descriptor-scalar-replacement", &["\"maps[2]\"", "%maps_2_ Binding 4"], &["%maps "]);
    effect(&folder, "--descriptor-composite-scalar-replacement", &["%maps Binding 2"], &["OpSwitch"]);
    effect(&folder, "--replace-desc-array-access-using-var-index", &["OpSwitch", "%maps %int_1"], &["OpFunctionCall"]);
    effect(&folder, "--split-combined-image-sampler", &["%maps_sampler Binding 2", "OpSampledImage"], &[]);
    effect(&folder, "--split-combined-image-sampler --resolve-binding-conflicts", &["%maps_sampler Binding 3"], &[]);
    effect(&folder, "--split-combined-image-sampler --convert-to-sampled-image 0:2", &[], &["%maps_sampler"]);
    effect(&folder, "--switch-descriptorset=0:3", &["DescriptorSet 3"], &["DescriptorSet 0"]);
    effect(&folder, "--graphics-robust-access", &["SClamp", "%maps %int_2"], &[]);
}

#[test]
fn accesses_say_what_their_variables_said() {
    let source = "layout(binding = 0) buffer B { coherent uint a; uint b; }; shared uint c;
        layout(binding = 1) volatile writeonly uniform uimage2D picture;
        void put(volatile writeonly uimage2D to) { imageStore(to, ivec2(0), uvec4(atomicAdd(b, 1u))); }
        void main() { c = a; b = 7u; put(picture); }";
    let present = [
        "Logical Vulkan",
        "MakePointerVisible|NonPrivatePointer %uint_5",
        "MakePointerAvailable|NonPrivatePointer %uint_2",
        "MakeTexelAvailable|NonPrivateTexel|VolatileTexel",
        "%uint_7\n",
    ];
    effect(&compiled("a.comp", source), "--upgrade-memory-model", &present, &["Coherent", " Volatile"]);

    let source = "#extension GL_EXT_ray_tracing : require\n#extension GL_KHR_shader_subgroup_basic : require
        layout(binding = 0) buffer B { uint size; }; void main() { size = gl_SubgroupSize; }";
    let flags = "--upgrade-memory-model --spread-volatile-semantics";
    effect(
        &compiled("a.rgen", source),
        flags,
        &["%gl_SubgroupSize Volatile"],
        &["OpDecorate %gl_SubgroupSize Volatile"],
    );
}

#[test]
fn precision_is_relaxed_and_then_halved() {
    let source = "layout(location = 0) in vec3 v; layout(location = 1) in mat3 m; layout(location = 0) out vec3 color;
        void main() { color = sqrt(m * v + 1.0); }";
    let folder = compiled("a.frag", source);
    effect(&folder, "--convert-relaxed-to-half", &[], &["Float16"]);
    effect(&folder, "--relax-float-ops", &["RelaxedPrecision"], &["%v RelaxedPrecision"]);
    let present = ["OpMatrixTimesVector %v3half", "OpFAdd %v3half", "OpExtInst %v3half"];
    effect(&folder, "--relax-float-ops --convert-relaxed-to-half", &present, &["RelaxedPrecision"]);
}

#[test]
fn what_is_no_longer_needed_is_no_longer_declared() {
    let source = "#extension GL_KHR_shader_subgroup_vote : require\n#extension GL_ARB_shader_draw_parameters : require
        layout(location = 0) in vec4 weights[8]; layout(location = 8) in float unused;
        double never() { return subgroupAll(unused > 0.0) ? 1.0lf : 0.0lf; }
        void main() { gl_Position = weights[1] * float(gl_DrawID); if (false) never(); }";
    let folder = compiled("a.vert", source);
    effect(&folder, "--trim-capabilities", &["Float64", "GroupNonUniformVote"], &[]);
    effect(&folder, "-O --trim-capabilities", &["DrawParameters"], &["Float64", "GroupNonUniform"]);
    effect(&folder, "--remove-unused-interface-variables", &["%unused\n"], &[]);
    effect(&folder, "-O --remove-unused-interface-variables", &["%unused = "], &["%unused\n"]);
    effect(
        &folder,
        "--eliminate-dead-input-components",
        &["%weights = OpVariable %_ptr_Input__arr_v4float_uint_2"],
        &[],
    );
    effect(&folder, "--modify-maximal-reconvergence=add", &["MaximallyReconvergesKHR"], &[]);
    effect(&folder, "--modify-maximal-reconvergence=add --modify-maximal-reconvergence=remove", &[], &["econverg"]);
}

#[test]
fn functions_get_other_ways_out() {
    let source = "layout(location = 0) in float x; layout(location = 0) out float y;
        float step_() { if (x > 9.0) discard; if (x > 1.0) return 1.0; return 2.0; }
        void main() { for (y = 0.0; y < x; y += step_()) {} }";
    let folder = compiled("a.frag", source);
    effect(&folder, "--merge-return", &["OpReturnValue"], &["OpReturnValue %float_"]);
    effect(&folder, "-O", &["%step__"], &[]);
    effect(&folder, "--wrap-opkill -O", &["OpFunctionCall %void %discard"], &["%step__"]);
}

#[test]
fn resources_leave_the_variables_of_hlsl() {
    let folder = assembled(
        "%pair = OpTypeStruct %image %sampler\n%to_pair = OpTypePointer Function %pair
        %local_image = OpTypePointer Function %image\n%local_sampler = OpTypePointer Function %sampler
        %getter = OpTypeFunction %vec4 %to_pair
        %main = OpFunction %void None %action\n%1 = OpLabel
        %made = OpVariable %to_pair Function\n%copy = OpVariable %to_pair Function
        %2 = OpAccessChain %local_image %made %zero\n%3 = OpLoad %image %texture\nOpStore %2 %3
        %4 = OpAccessChain %local_sampler %made %one\n%5 = OpLoad %sampler %state\nOpStore %4 %5
        %6 = OpLoad %pair %made\nOpStore %copy %6
        %7 = OpFunctionCall %vec4 %sample %copy\nOpStore %out %7\nOpReturn\nOpFunctionEnd
        %sample = OpFunction %vec4 None %getter\n%given = OpFunctionParameter %to_pair\n%8 = OpLabel
        %9 = OpAccessChain %local_image %given %zero\n%10 = OpLoad %image %9
        %11 = OpLoad %pair %given\n%12 = OpCompositeExtract %sampler %11 1
        %13 = OpLoad %vec4 %in\n%14 = OpExtInst %vec4 %glsl InterpolateAtCentroid %13
        %15 = OpSampledImage %both %10 %12\n%16 = OpImageSampleImplicitLod %vec4 %15 %14
        OpReturnValue %16\nOpFunctionEnd",
    );
    effect(&folder, "--legalize-hlsl", &["InterpolateAtCentroid %in", " %texture\n"], &["OpTypeStruct", " Function\n"]);
}

#[test]
fn duplicates_are_merged_and_parts_are_passed_by_copy() {
    let folder = assembled(
        "%again = OpConstant %int 1\n%to_vec4 = OpTypePointer Function %vec4\n%to_float = OpTypePointer Function %float
        %setter = OpTypeFunction %void %to_float
        %set = OpFunction %void None %setter\n%given = OpFunctionParameter %to_float\n%1 = OpLabel
        OpReturn\nOpFunctionEnd
        %main = OpFunction %void None %action\n%2 = OpLabel\n%local = OpVariable %to_vec4 Function
        %3 = OpAccessChain %to_float %local %again\n%4 = OpFunctionCall %void %set %3\nOpReturn\nOpFunctionEnd",
    );
    let flags = "--before-hlsl-legalization --fix-func-call-param --remove-duplicates";
    effect(&folder, flags, &["OpVariable %_ptr_Function_float"], &["%int_1_0"]);
}

#[test]
fn flags_come_from_a_file_and_mistakes_in_them_are_named() {
    let folder = compiled("a.frag", TEXTURES);
    folder.write("flags", "\u{feff}# --strip-debug\r\n--switch-descriptorset=0:1\t-O\r\n--validate-after-all");
    effect(&folder, "-Oconfig=flags", &["DescriptorSet 1", "OpName"], &[]);
    assert!(folder.errors("spirv-opt --print-all -O a.spv -o b.spv", 0).contains("; IR after last pass\n"));

    folder.write("nested", "-Oconfig=flags");
    let refusals = [
        ("-Oconfig=nested", "error: -Oconfig= may not be used inside its own file\n"),
        ("--switch-descriptorset=1", "error: line 0: Invalid argument for --switch-descriptorset: 1\n"),
        ("--workaround-1209", "error: line 0: --workaround-1209 is not supported\n"),
    ];
    for (flag, message) in refusals {
        folder.run(&format!("spirv-opt {flag} a.spv -o c.spv"), "").code(1).stderr(message);
    }
    assert!(!folder.path("c.spv").exists());
}
