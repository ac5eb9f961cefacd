//! Problems with calls.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum CallProblem<'a> in "glsl" with Speller<'_>;

    error UnknownFunction { name: Name }
        classic "'{name}' : no matching overloaded function found "
        ours "cannot find function `{name}`"
        example "{ normalise(1.0); }"
        example "{ barrier(); }";
    error NoOverload { name: Name, arguments: &'a str }
        classic "'{name}' : no matching overloaded function found "
        ours "no overload of `{name}` takes `({arguments})`"
        example "{ cross(1, true); }";
    error VariableCalled { name: Name }
        classic "'{name}' : can't use function syntax on variable "
        ours "`{name}` is a variable, not a function"
        example "{ int a; a(); }";
    error NoBestOverload { name: Name, arguments: &'a str }
        classic "'{name}' : ambiguous best function under implicit type conversion "
        ours "this call of `{name}` is ambiguous: no overload fits `({arguments})` best"
        example "void f(int a, float b); void f(float a, int b); void main() { f(1, 1); }";
    error SeveralOverloads { name: Name, arguments: &'a str }
        classic "'{name}' : ambiguous function signature match: multiple signatures match under implicit type \
            conversion "
        ours "this call of `{name}` is ambiguous: several overloads take `({arguments})` after conversion"
        example "330 | void f(int a, float b); void f(float a, int b); void main() { f(1, 1); }";
    error LongVectorMismatch { name: Name, arguments: &'a str }
        classic "'{name}' : can't resolve types (ambiguous long vector overload) "
        ours "no overload of `{name}` takes `({arguments})`: nothing is converted beside a long vector"
        example "GL_EXT_long_vector | { vector<float, 5> a; vector<float, 6> b; dot(a, b); }";
    error TooManyTrials { name: Name, most: usize }
        classic "'{name}' : too many overloads to try "
        ours "the calls that convert their arguments are past the limit of {most} overloads to try"
        example "`2900*void f(int a[@]);` void f(float a, float b); `2900*void f(bool a[@]); void g@() { f(1, 2); }`";

    error ValueForOutput
        classic "'out' : Non-L-value cannot be passed for 'out' or 'inout' parameters. "
        example "void f(out int a) {} void main() { f(1); }";
    error LiteralExpected
        classic "'spirv_literal' : Non front-end constant expressions cannot be passed for 'spirv_literal' \
            parameters. "
        ours "a `spirv_literal` parameter takes a constant that specialization cannot change"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(id = 1) void f(spirv_literal int a); \
            void main() { int a; f(a); }";
    error QualifierDropped { qualifier: &'a str }
        classic "'{qualifier}' : argument cannot drop memory qualifier when passed to formal parameter "
        ours "this argument is `{qualifier}`, but its parameter is not"
        example "layout(binding = 0, r8) readonly uniform image2D a; void main() { imageStore(a, ivec2(0), vec4(0)); }";
    error ArgumentFormat
        classic "'format' : image formats must match "
        ours "this image has another format than its parameter"
        example "layout(binding = 0, r8) uniform image2D a; void f(image2D b) {} void main() { f(a); }";
    error ArgumentNotConstant { what: &'a str }
        classic "'{what}' : argument must be compile-time constant "
        ours "the {what} must be a constant expression"
        example "layout(binding = 0) uniform sampler2D a; ivec2 b; void main() { textureOffset(a, vec2(0), b + 1); }";
    error FormatStringExpected { name: Name }
        classic "'{name}' : first argument must be a string literal "
        ours "the first argument of `{name}` must be a string"
        example "GL_EXT_debug_printf | { debugPrintfEXT(1); }";
    error NotPrintable { name: Name, ty: Spelt }
        classic "'{name}' : argument cannot be formatted "
        ours "`{name}` cannot format a value of type `{ty}`"
        example "GL_EXT_debug_printf | void f() {} void main() { debugPrintfEXT(\"%d\", f()); }";

    error GatherNotConstant { name: Name, what: &'a str }
        classic "'{name}(...)' : must be a compile-time constant: {what} argument"
        ours "the {what} of `{name}` must be a constant expression"
        example "layout(binding = 0) uniform sampler2D a; int b; void main() { textureGather(a, vec2(0), b); }";
    error GatherComponent { name: Name }
        classic "'{name}(...)' : must be 0, 1, 2, or 3: component argument"
        ours "the component to gather must be 0, 1, 2 or 3"
        example "layout(binding = 0) uniform sampler2D a; void main() { textureGather(a, vec2(0), 4); }";
    error TexelOffsetRange { offset: i64, least: i32, most: i32 }
        classic "'texel offset' : value is out of range: [gl_MinProgramTexelOffset, gl_MaxProgramTexelOffset]"
        ours "the texel offset {offset} is outside {least} to {most}"
        example "layout(binding = 0) uniform sampler2D a; void main() { textureOffset(a, vec2(0), ivec2(0, 9)); }";
    error LayeredShadowOffset { classic_versions: &'a str }
        classic "'sampler' : TextureOffset does not support sampler2DArrayShadow :  {classic_versions}"
        ours "`textureOffset` takes a `sampler2DArrayShadow` only from GLSL 4.30 on"
        example "420 | layout(binding = 0) uniform sampler2DArrayShadow a; \
            void main() { textureOffset(a, vec4(0), ivec2(0)); }";
    error ShadowLodTooOld { feature: &'a str, classic_profile: &'a str }
        classic "'{feature}' : GL_EXT_texture_shadow_lod not supported for this {classic_profile}version "
        ours "this version cannot use `GL_EXT_texture_shadow_lod` with this sampler"
        example "vert 310es GL_EXT_texture_shadow_lod | layout(binding = 0) uniform highp sampler2DArrayShadow a; \
            void main() { textureLod(a, vec4(0), 0.0); }";
    error AtomicFormat { name: Name, formats: &'a str }
        classic "'{name}' : only supported on image with format {formats} "
        ours "`{name}` needs an image whose format is {formats}"
        example "layout(binding = 0, r8i) uniform iimage2D a; void main() { imageAtomicAdd(a, ivec2(0), 1); }";
    error AtomicImageType { name: Name }
        classic "'{name}' : not supported on this image type "
        ours "`{name}` cannot be used on this type of image"
        example "GL_AMD_gpu_shader_half_float_fetch GL_NV_shader_atomic_fp16_vector \
            GL_EXT_shader_explicit_arithmetic_types | layout(binding = 0, r16f) uniform f16image2D a; \
            void main() { imageAtomicAdd(a, ivec2(0), f16vec2(0)); }";
    error AtomicMemory { name: Name }
        classic "'{name}' : Only l-values corresponding to shader block storage or shared variables can be used with \
            atomic memory functions. "
        ours "`{name}` works only on buffers and on `shared` variables"
        example "{ int a; atomicAdd(a, 1); }";
    error SemanticsNotConstant { name: Name }
        classic "'{name}' : argument must be a compile-time constant "
        ours "scopes, storage classes and semantics must be constants that specialization cannot change"
        example "GL_KHR_memory_scope_semantics | { int a; memoryBarrier(a, 0, 0); }";

    error NotAnInterpolant { name: Name }
        classic "'{name}' : first argument must be an interpolant, or interpolant-array element "
        ours "`{name}` takes an input of the shader, or an element of one"
        example "{ float a; interpolateAtCentroid(a); }";
    error PartOfInterpolant { name: Name }
        classic "'{name}' : first argument must be an interpolant, or interpolant-array element. Using the field of a \
            named struct as an interpolant argument is not allowed (ES-only). "
        ours "in ESSL `{name}` cannot take a member of a struct"
        example "320es | struct S { highp float a; }; layout(location = 0) in S s; \
            void main() { interpolateAtCentroid(s.a); }";
    error NotExplicitlyInterpolated
        classic "'interpolant' : argument must be qualified as __explicitInterpAMD in "
        ours "this input must be `__explicitInterpAMD`"
        example "GL_AMD_shader_explicit_vertex_parameter | layout(location = 0) in float a; \
            void main() { interpolateAtVertexAMD(a, 0); }";
    error VertexIndexRange
        classic "'vertex index' : must be in the range [0, 2] "
        ours "the vertex index must be 0, 1 or 2"
        example "GL_AMD_shader_explicit_vertex_parameter | layout(location = 0) __explicitInterpAMD in float a; \
            void main() { interpolateAtVertexAMD(a, 3u); }";
    error NoDerivativeGroup { name: Name }
        classic "'{name}' : requires a derivative_group_quads* or derivative_group_linear* layout qualifier "
        ours "`{name}` needs a `derivative_group_quadsKHR` or `derivative_group_linearKHR` layout in this stage"
        example "comp GL_KHR_compute_shader_derivatives | { float a; dFdx(a); }";
    error InFlowControl { classic_call: &'a str, name: Name }
        classic "'' : {classic_call} cannot be placed within flow control "
        ours "`{name}` cannot be called within an `if`, a `switch` or a loop"
        example "tesc | { if (true) barrier(); }";
    error OutsideMain { classic_call: &'a str, name: Name }
        classic "'' : {classic_call} must be in main() "
        ours "`{name}` can be called only in `main`"
        example "tesc | void f() { barrier(); }";
    error AfterReturn { classic_call: &'a str, name: Name }
        classic "'' : {classic_call} cannot be placed after a return from main() "
        ours "`{name}` cannot be called after a `return`"
        example "tesc | { return; barrier(); }";
    error CalledTwice { classic_call: &'a str, name: Name }
        classic "'' : {classic_call} must only be called once "
        ours "`{name}` can be called only once"
        example "GL_ARB_fragment_shader_interlock | { `2*beginInvocationInterlockARB();` }";
    error InterlockOrder
        classic "'' : beginInvocationInterlockARB() must be before endInvocationInterlockARB() "
        ours "`beginInvocationInterlockARB` must come before `endInvocationInterlockARB`"
        example "GL_ARB_fragment_shader_interlock | { endInvocationInterlockARB(); beginInvocationInterlockARB(); }";
    error SubgroupsTooEarly { name: Name }
        classic "'subgroup op' : requires SPIR-V 1.3 "
        ours "`{name}` needs SPIR-V 1.3, which comes with Vulkan 1.1"
        example "vulkan1.0 GL_KHR_shader_subgroup_basic | { subgroupElect(); }";
    error ClusterTooSmall
        classic "'cluster size' : argument must be at least 1 "
        ours "the cluster size must be at least 1"
        example "GL_KHR_shader_subgroup_clustered | { subgroupClusteredAdd(1, 0); }";
    error ClusterNotPower
        classic "'cluster size' : argument must be a power of 2 "
        ours "the cluster size must be a power of 2"
        example "GL_KHR_shader_subgroup_clustered | { subgroupClusteredAdd(1, 3); }";
    error NoSuchLocation { storages: &'a str, location: i64 }
        classic "'no {storages} declared' : with layout(location = {location})"
        ours "no {storages} is declared with `layout(location = {location})`"
        example "rgen GL_EXT_ray_tracing | { executeCallableEXT(0, 1); }";
}
