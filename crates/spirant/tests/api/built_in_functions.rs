//! The instructions that built-in functions become. Every module here is validated.

use spirant::{Options, Source, Stage, Target, VulkanVersion};

use crate::{instructions, messages_of};

const EXPLICIT_TYPES: &str = "EXT_shader_explicit_arithmetic_types";

struct Shader {
    stage: Stage,
    head: String,
}

impl Shader {
    /// `extensions` has names without their `GL_`.
    fn new(stage: Stage, extensions: &[&str], globals: &str) -> Self {
        let extensions: String = extensions.iter().map(|name| format!("#extension GL_{name} : require\n")).collect();
        Self { stage, head: format!("#version 460\n{extensions}{globals}") }
    }

    fn with_main(&self, body: &str) -> (Options, Source) {
        let mut options = Options::default();
        options.target(Target::vulkan(VulkanVersion::V1_3));
        // Rectangles and half texels are valid SPIR-V, though not for Vulkan.
        (options.glsl.enforces_environment, options.module.validate) = (false, false);
        (options, Source::new(self.stage, "a", format!("{}\nvoid main() {{ {body} }}", self.head)))
    }

    /// Checks that the module has instructions with these parts, in this order. Numbered ids are left out of them.
    #[track_caller]
    fn check(&self, body: &str, expected: &[&str]) {
        let (options, source) = self.with_main(body);
        let listing = instructions(options, &source, &["Op"]);
        let is_numbered = |word: &&str| word.strip_prefix('%').is_some_and(|id| id.parse::<u32>().is_ok());
        let mut lines =
            listing.lines().map(|line| line.split(' ').filter(|word| !is_numbered(word)).collect::<Vec<_>>().join(" "));
        for part in expected {
            assert!(lines.any(|line| line.contains(part)), "no `{part}` at its place in\n{listing}");
        }
    }

    #[track_caller]
    fn check_refused(&self, body: &str, expected: &str) {
        let (options, source) = self.with_main(body);
        let messages = messages_of(options, &source);
        assert!(messages.contains(expected), "{messages}");
    }
}

#[test]
fn arithmetic_follows_the_component_type() {
    let shader = Shader::new(Stage::Compute, &[], "vec2 v; ivec2 i; uvec2 u; float x;");
    shader.check("max(v, x); max(i, i); max(u, 1u);", &["OpCompositeConstruct %v2float", "FMax", "SMax", "UMax"]);
    shader.check(
        "notEqual(v, v); lessThan(u, u); mix(i, i, bvec2(v));",
        &["OpFUnordNotEqual", "OpULessThan", "OpSelect"],
    );
    shader.check("dot(x, x); dot(v, v);", &["OpFMul", "OpDot"]);
}

#[test]
fn outputs_come_from_a_struct() {
    let shader = Shader::new(Stage::Compute, &[], "vec2 v; ivec4 i; uint high, low;");
    shader.check("frexp(v, i.wx);", &["FrexpStruct", "OpStore %swizzleTemp", "OpLoad %v2int %swizzleTemp"]);
    shader.check("umulExtended(1u, low, high, low);", &["OpUMulExtended %ResType", "OpStore %low", "OpStore %high"]);
}

#[test]
fn what_spirv_has_only_for_words_is_converted() {
    let globals = "int64_t l; u16vec2 s; double d; float16_t h; layout(binding = 0) uniform f16sampler2D t;";
    let shader = Shader::new(Stage::Fragment, &[EXPLICIT_TYPES, "AMD_gpu_shader_half_float_fetch"], globals);
    shader.check("findMSB(s);", &["OpUConvert %v2uint", "FindUMsb", "OpSConvert %v2short"]);
    shader.check("findMSB(l);", &["OpBitwiseXor", "FindUMsb", "FindUMsb", "OpSelect", "OpSConvert %long"]);
    shader.check("dFdx(d);", &["OpFConvert %float", "OpDPdx %float", "OpFConvert %double"]);
    shader.check("dFdx(h);", &["SPV_AMD_gpu_shader_half_float\"", "OpDPdx %half"]);
    shader.check("texture(t, f16vec2(h));", &["OpFConvert %v2float", "OpImageSampleImplicitLod %v4half"]);
}

const SAMPLERS: &str = "layout(binding = 0) uniform sampler2D s; layout(binding = 1) uniform sampler2DShadow shadow;
    layout(binding = 2) uniform samplerCubeArrayShadow cubes; layout(binding = 3) uniform sampler2DRect rect;
    layout(binding = 4) uniform isampler2DMS samples; vec4 v; ivec2 i;";

#[test]
fn lookups() {
    let extensions = ["ARB_sparse_texture2", "ARB_sparse_texture_clamp", "EXT_texture_shadow_lod"];
    let shader = Shader::new(Stage::Fragment, &extensions, SAMPLERS);
    shader.check("textureOffset(s, v.xy, ivec2(1), 2.0);", &["ImplicitLod %v4float Bias|ConstOffset %float_2"]);
    shader.check("textureProj(shadow, v);", &["%float 2", "%float 3", "OpCompositeInsert", "ProjDrefImplicitLod"]);
    shader.check("texelFetch(samples, i, 1);", &["OpImage", "OpImageFetch %v4int Sample|SignExtend %int_1"]);
    shader.check("textureGatherOffset(s, v.xy, i);", &["ImageGatherExtended", "OpImageGather %v4float %int_0 Offset"]);
    shader.check("sparseTextureClampARB(s, v.xy, 1.0, v);", &["SparseSampleImplicitLod %ResType MinLod", "OpStore %v"]);
    shader.check("texture(cubes, v, 0.5, 2.0);", &["DrefImplicitLod %float %float_0_5 Bias %float_2"]);
    shader.check("textureSize(s, 1); textureSize(samples);", &["OpImageQuerySizeLod", "OpImageQuerySize "]);
    shader.check("textureClampARB(rect, v.xy, 1.0);", &["OpImageSampleImplicitLod"]);
}

#[test]
fn a_stage_without_derivatives_reads_the_base_level() {
    let shader = Shader::new(Stage::Compute, &["ARB_sparse_texture_clamp"], SAMPLERS);
    shader.check("texture(s, v.xy);", &["OpImageSampleExplicitLod %v4float Lod %float_0"]);
    shader.check("texture(rect, v.xy);", &["OpImageSampleExplicitLod %v4float Grad"]);
    shader
        .check("textureClampARB(s, v.xy, 2.0);", &["FMax %float_0 %float_2", "OpImageSampleExplicitLod %v4float Lod"]);
}

#[test]
fn images_and_atomics() {
    let globals =
        "layout(binding = 0, r32ui) uniform uimage2D counts; layout(binding = 1) uniform writeonly image2D any;
        layout(binding = 2) buffer B { float f; f16vec4 h; }; shared int n; ivec2 i;";
    let extensions =
        [EXPLICIT_TYPES, "KHR_memory_scope_semantics", "EXT_shader_atomic_float", "NV_shader_atomic_fp16_vector"];
    let shader = Shader::new(Stage::Compute, &extensions, globals);
    shader.check("imageStore(any, i, vec4(0));", &["StorageImageWriteWithoutFormat", "OpImageWrite"]);
    shader.check(
        "imageAtomicMax(counts, i, 7u);",
        &["OpImageTexelPointer", "OpAtomicUMax %uint %uint_1 %uint_0 %uint_7"],
    );
    shader
        .check("atomicCompSwap(n, 3, 4);", &["OpAtomicCompareExchange %int %n %uint_1 %uint_0 %uint_0 %int_4 %int_3"]);
    shader.check("atomicAdd(f, 1.0);", &["AtomicFloat32AddEXT", "SPV_EXT_shader_atomic_float_add", "OpAtomicFAddEXT"]);
    let load = "atomicLoad(n, gl_ScopeQueueFamily, gl_StorageSemanticsShared, gl_SemanticsAcquire);";
    shader.check(load, &["OpMemoryModel Logical Vulkan", "OpAtomicLoad %int %n %int_5 %uint_258"]);
    shader.check_refused("atomicAdd(h.xy, h.zw);", "an atomic operation on a swizzle");
}

#[test]
fn barriers_depend_on_the_stage() {
    Shader::new(Stage::Compute, &[], "").check("barrier();", &["OpControlBarrier %uint_2 %uint_2 %uint_264"]);
    let patch = Shader::new(Stage::TessControl, &[], "layout(vertices = 3) out;");
    patch.check("barrier();", &["OpControlBarrier %uint_2 %uint_4 %uint_0"]);
}

#[test]
fn a_swizzle_is_taken_after_interpolation() {
    let shader = Shader::new(Stage::Fragment, &[], "layout(location = 0) in vec4 v;");
    shader.check(
        "interpolateAtCentroid(v.zyx.yx);",
        &["%v4float InterpolateAtCentroid %v", "%v3float 2 1 0", "%v2float 1 0"],
    );
    shader.check_refused("interpolateAtCentroid(v + v);", "takes an input of the shader");
}

#[test]
fn subgroups() {
    let extensions = ["KHR_shader_subgroup_clustered", "NV_shader_subgroup_partitioned", "ARB_shader_ballot"];
    let shader = Shader::new(Stage::Compute, &extensions, "vec2 v; bool b;");
    shader.check(
        "subgroupClusteredOr(b, 4);",
        &["GroupNonUniformClustered", "LogicalOr %bool %uint_3 ClusteredReduce %uint_4"],
    );
    shader.check(
        "subgroupPartitionedAddNV(v, subgroupPartitionNV(b));",
        &["OpGroupNonUniformPartition", "PartitionedReduce"],
    );
    shader
        .check("readFirstInvocationARB(v);", &["InvocationKHR %float", "InvocationKHR %float", "OpCompositeConstruct"]);
    shader.check_refused("subgroupClusteredOr(b, 3);", "the cluster size must be a power of 2");
}

#[test]
fn rays_name_their_payload_by_location() {
    let globals =
        "layout(binding = 0) uniform accelerationStructureEXT scene; layout(location = 3) rayPayloadEXT vec4 color;";
    let shader =
        Shader::new(Stage::RayGeneration, &["EXT_ray_tracing", "EXT_ray_query", "EXT_opacity_micromap"], globals);
    let trace =
        |flags, location| format!("traceRayEXT(scene, {flags}, 1, 0, 0, 0, vec3(0), 0.0, vec3(1), 9.0, {location});");
    shader.check(&trace("0", 3), &["%float_9 %color"]);
    shader.check(&trace("gl_RayFlagsForceOpacityMicromap2StateEXT", 3), &["SPV_EXT_opacity_micromap"]);
    shader.check_refused(&trace("0", 2), "is declared with `layout(location = 2)`");
    shader.check(
        "rayQueryEXT q; rayQueryGetIntersectionTEXT(q, true);",
        &["OpRayQueryGetIntersectionTKHR %float %q %int_1"],
    );
}

#[test]
fn cooperative_matrices() {
    let globals =
        "layout(binding = 0) buffer B { float16_t data[]; }; uint at; layout(constant_id = 0) const int MODE = 1;
        coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
        float16_t sum(const in float16_t a, const in float16_t b) { return a + b; }";
    let extensions = [EXPLICIT_TYPES, "KHR_memory_scope_semantics", "KHR_cooperative_matrix", "NV_cooperative_matrix2"];
    let shader = Shader::new(Stage::Compute, &extensions, globals);
    shader.check("coopMatLoad(m, data, 8, 16, 1);", &["OpCooperativeMatrixLoadKHR %int_1 %uint_16 None", "OpStore %m"]);
    shader.check("coopMatReduceNV(m, m, 1, sum);", &["SPV_NV_cooperative_matrix2", "Row %sum"]);
    shader.check(
        "tensorLayoutNV<2, MODE> layout2 = createTensorLayoutNV(2, MODE);",
        &["OpTypeTensorLayoutNV %uint_2 %MODE"],
    );
    shader.check_refused("m = coopMatMulAdd(m, m, m);", "matrix A of a multiply-add must have use 0, not 2");

    let (options, source) = shader.with_main("coopMatStore(m, data, at++, 16, 0);");
    assert_eq!(instructions(options, &source, &["OpStore %at"]).lines().count(), 1);
}

#[test]
fn the_element_of_a_cooperative_load_is_repeated_only_without_effects() {
    let globals = "layout(binding = 0) buffer B { float data[]; }; uint at;
        coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m;
        uint twice(uint x) { x *= 2; return x; } uint next() { return at++; } uint later() { return twice(next()); }";
    let shader = Shader::new(Stage::Compute, &["KHR_memory_scope_semantics", "KHR_cooperative_matrix"], globals);
    for (call, callee, count) in [("twice(at)", "%twice_u1_ ", 2), ("later()", "%later_", 1)] {
        let (options, source) = shader.with_main(&format!("coopMatLoad(m, data, {call}, 16, 0);"));
        let calls = instructions(options, &source, &["OpFunctionCall"]);
        assert_eq!(calls.matches(callee).count(), count, "{calls}");
    }
}

#[test]
fn messages_to_the_host() {
    let shader = Shader::new(Stage::Compute, &["EXT_debug_printf", "EXT_abort"], "bool b; mat2 m; void f() {}");
    shader.check("debugPrintfEXT(\"%d\", 1);", &["OpString \"%d\"", "DebugPrintf %int_1"]);
    shader.check("abortEXT(\"stop\", b, m);", &["1 Offset 8", "2 Offset 12", "OpSelect %uint", "OpAbortKHR"]);
    shader.check_refused("debugPrintfEXT(\"%d\", f());", "cannot format a value of type `void`");
}

#[test]
fn a_matrix_that_spans_the_work_group_follows_its_size() {
    let extensions = ["KHR_memory_scope_semantics", "KHR_cooperative_matrix", "NV_cooperative_matrix2"];
    let globals = "layout(local_size_x_id = 0) in; layout(constant_id = 1) const float F = 1.0;
        #define M coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA>\n";
    Shader::new(Stage::Compute, &extensions, globals)
        .check("M m = M(F);", &["OpSpecConstant %uint 1", "OpTypeCooperativeMatrixKHR", "OpCompositeConstruct %F"]);
}

#[test]
fn narrow_unsigned_indices_do_not_turn_negative() {
    let shader = Shader::new(Stage::Compute, &[EXPLICIT_TYPES], "float a[256]; uint8_t i; uint16_t j;");
    shader.check("a[i] = 1.0;", &["OpUConvert %uint", "OpAccessChain"]);
    shader.check("a[j] = 1.0;", &["OpUConvert %uint", "OpAccessChain"]);
}

#[test]
fn types_for_storage_are_converted_without_arithmetic() {
    let globals = "layout(binding = 0) buffer B { int8_t c; uint8_t b; uint16_t s; float16_t h; }; int i;";
    let shader = Shader::new(Stage::Compute, &["EXT_shader_8bit_storage", "EXT_shader_16bit_storage"], globals);
    shader.check("b = uint8_t(i);", &["OpLoad %int %i", "OpUConvert %uchar"]);
    shader.check("s = uint16_t(c);", &["OpSConvert %int", "OpBitcast %uint", "OpUConvert %ushort"]);
    shader.check("c = int8_t(h);", &["OpFConvert %float", "OpConvertFToS %int", "OpSConvert %char"]);
}
