//! Problems with storage, interpolation, memory and precision qualifiers.

use spirant_source::{Name, Text};

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum QualifierProblem<'a> in "glsl" with Speller<'_>;

    error NotGlobal { word: Text<'a> }
        classic "'{word}' : not allowed in nested scope "
        ours "`{word}` is allowed only at global scope"
        example "{ uniform int a; }";
    error SubroutineUnsupported
        classic "'subroutine' : feature not yet implemented "
        ours "subroutines are not supported"
        example "no-target | subroutine void f();";

    error TwoAuxiliary
        covers Declaration
        classic "'' : can only have one auxiliary qualifier (centroid, patch, and sample) "
        ours "only one of `centroid`, `patch` and `sample` is allowed"
        example "centroid sample in float a;";
    error TwoInterpolations
        covers Declaration
        classic "'' : can only have one interpolation qualifier (flat, smooth, noperspective, __explicitInterpAMD) "
        ours "only one interpolation qualifier is allowed"
        example "flat smooth in float a;";
    error TwoStorages { storage: &'a str }
        covers Declaration
        classic "'{storage}' : too many storage qualifiers "
        ours "only one storage qualifier is allowed"
        example "uniform const int a;";
    error TwoPrecisions { precision: &'a str }
        covers Declaration
        classic "'{precision}' : only one precision qualifier allowed "
        ours "only one precision qualifier is allowed"
        example "vert | highp lowp int a;";
    error TwoCoherences
        covers Declaration
        classic "'' : only one \
            coherent/devicecoherent/queuefamilycoherent/workgroupcoherent/subgroupcoherent/shadercallcoherent \
            qualifier allowed "
        ours "only one coherence qualifier is allowed"
        example "GL_KHR_memory_scope_semantics | coherent devicecoherent buffer B { int a; };";
    error RepeatedQualifier
        covers Declaration
        classic "'' : replicated qualifiers "
        ours "a qualifier is given twice"
        example "readonly readonly buffer B { int a; };";
    error PreciseNotFirst
        covers Declaration
        classic "'' : precise qualifier must appear first "
        ours "in this version `precise` comes first"
        example "410 | out precise float a;";
    error InvariantTooLate
        covers Declaration
        classic "'' : invariant qualifier must appear before interpolation, storage, and precision qualifiers  "
        ours "in this version `invariant` comes before interpolation, storage and precision"
        example "410 | out invariant float a;";
    error InterpolationTooLate
        covers Declaration
        classic "'' : interpolation qualifiers must appear before storage and precision qualifiers "
        ours "in this version interpolation comes before storage and precision"
        example "410 | in flat int a;";
    error AuxiliaryTooLate
        covers Declaration
        classic "'' : Auxiliary qualifiers (centroid, patch, and sample) must appear before storage and precision \
            qualifiers "
        ours "in this version `centroid`, `patch` and `sample` come before storage and precision"
        example "410 | in centroid float a;";
    error PrecisionNotLast
        covers Declaration
        classic "'' : precision qualifier must appear as last qualifier "
        ours "in this version the precision comes last"
        example "vert 410 | highp in float a;";
    error ConstTooLate
        covers Declaration
        classic "'' : in/out must appear before const "
        ours "in this version `const` comes before `in` and `out`"
        example "410 | void f(in const int a);";

    warning DefaultsAreHigh
        classic "'' : all default precisions are highp; use precision statements to quiet warning, e.g.:\n         \
            \"precision mediump int; precision highp float;\" "
        example "mediump int a;";
    error CounterDefaultNotHigh
        covers Declaration
        classic "'precision' : can only apply highp to atomic_uint "
        ours "atomic counters are always `highp`"
        example "no-target 310es | precision lowp atomic_uint;";
    error CounterNotHigh
        covers Declaration
        classic "'atomic_uint' : atomic counters can only be highp "
        ours "atomic counters are always `highp`"
        example "no-target 310es | layout(binding = 0) uniform lowp atomic_uint a;";
    error NoDefaultForType { ty: Spelt }
        covers Declaration
        classic "'{ty}' : cannot apply precision statement to this type; use 'float', 'int' or a sampler type "
        ours "only `float`, `int` and opaque types have a default precision, not `{ty}`"
        example "precision highp vec2;";
    error PrecisionNotAllowed { ty: Spelt }
        covers Declaration
        classic "'{ty}' : type cannot have precision qualifier "
        ours "`{ty}` has no precision"
        example "310es | highp bool a;";
    error PrecisionMissing { ty: Spelt, basic: Spelt }
        classic "'{ty}' : type requires declaration of default precision qualifier "
        ours "`{ty}` needs a precision: qualify it, or declare `precision mediump {basic};`"
        example "310es | vec2 a;";
    warning PrecisionAssumed { ty: Spelt }
        classic "'{ty}' : type requires declaration of default precision qualifier substituting 'mediump'"
        ours "`{ty}` has no default precision, so `mediump` is assumed"
        example "relaxed-errors 310es | vec2 a;";

    error GlobalInout
        classic "'' : cannot use 'inout' at global scope "
        ours "only a parameter can be `inout`"
        example "inout float a;";
    error NonUniformStorage
        covers Declaration
        classic "'nonuniformEXT' : for non-parameter, can only apply to 'in' or no storage qualifier "
        ours "only inputs, parameters and plain variables can be `nonuniformEXT`"
        example "GL_EXT_nonuniform_qualifier | nonuniformEXT out float a;";
    error OnlyOnParameters { word: &'a str }
        classic "'{word}' : can only apply to parameter "
        ours "only a parameter can be `{word}`"
        example "GL_EXT_spirv_intrinsics | spirv_literal int a;";
    error InvariantNotOutput
        classic "'invariant' : can only apply to an output "
        ours "only an output can be `invariant`"
        example "invariant in float a;";
    error InvariantNotVarying
        classic "'invariant' : can only apply to an output, or to an input in a non-vertex stage\n "
        ours "only an output, or an input after the vertex stage, can be `invariant`"
        example "vert 410 | invariant float a;";
    error MemoryQualifierOnType { ty: Spelt }
        covers Declaration
        classic "'' : memory qualifiers cannot be used on this type "
        ours "`{ty}` takes no memory qualifiers: only images and buffers do"
        example "readonly int a;";
    error BufferNotBlock
        covers Declaration
        classic "'buffer' : buffers can be declared only as blocks "
        ours "a `buffer` must be a block"
        example "buffer int a;";
    error TaskMemoryNotBlock
        covers Declaration
        classic "'taskNV' : taskNV variables can be declared only as blocks "
        ours "`taskNV` memory must be a block"
        example "task GL_NV_mesh_shader | taskNV out float a;";

    error BoolVarying { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot be bool "
        ours "an input or output cannot be boolean"
        example "layout(location = 0) in bool a;";
    error VaryingHoldsBool { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot contain bool "
        ours "an input or output cannot hold a boolean"
        example "vert | layout(location = 0) out B { bool a; };";
    error VaryingHoldsReference { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot contain any structs with buffer_reference. If you want to interface shader \
            stages with a buffer_reference cast to a uint64 or uvec2 instead."
        ours "an input or output cannot hold a buffer reference: pass it as `uint64_t` or `uvec2`"
        example "vert GL_EXT_buffer_reference | layout(buffer_reference) buffer R { int a; }; \
            layout(location = 0) out B { R r; };";
    error NotFlat { ty: Spelt, storage: &'a str }
        covers Declaration
        classic "'{ty}' : must be qualified as flat {storage}"
        ours "`{ty}` cannot be interpolated, so it must be `flat`"
        example "layout(location = 0) in int a;";
    error InterpolatedPatch
        covers Declaration
        classic "'patch' : cannot use interpolation qualifiers with patch "
        ours "a `patch` variable is not interpolated"
        example "tesc | patch flat out float a;";
    error PatchInput
        classic "'patch' : can only use on output in tessellation-control shader "
        ours "a tessellation control shader has no `patch` inputs"
        example "tesc | patch in float a;";
    error PatchOutput
        classic "'patch' : can only use on input in tessellation-evaluation shader "
        ours "a tessellation evaluation shader has no `patch` outputs"
        example "tese | patch out float a;";
    error ComputeVarying { storage: &'a str, direction: &'a str }
        covers Declaration
        classic "'{storage}' : global storage {direction} qualifier cannot be used in a compute shader "
        ours "a compute shader has no {direction}s of its own: use a buffer"
        example "comp | in float a;";
    error StructVarying { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot be a structure "
        ours "a vertex input or fragment output cannot be a struct"
        example "struct S { float a; }; out S s;";
    error QualifiedVertexInput
        covers Declaration
        classic "'' : vertex input cannot be further qualified "
        ours "a vertex input takes no interpolation, memory or `invariant` qualifiers"
        example "vert | flat in float a;";
    error MatrixOutput { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot be a matrix "
        ours "a fragment output cannot be a matrix"
        example "out mat2 a;";
    error AuxiliaryFragmentOutput
        covers Declaration
        classic "'centroid/sample/patch' : can't use auxiliary qualifier on a fragment output "
        ours "a fragment output cannot be `centroid`, `sample` or `patch`"
        example "centroid out float a;";
    error InterpolatedFragmentOutput
        covers Declaration
        classic "'flat/smooth/noperspective' : can't use interpolation qualifier on a fragment output "
        ours "a fragment output is not interpolated"
        example "flat out float a;";
    error WideFragmentOutput { storage: &'a str }
        covers Declaration
        classic "'{storage}' : cannot contain a double, int64, or uint64 "
        ours "a fragment output cannot have 64-bit components"
        example "out double a;";
    error NotArrayed { storage: &'a str, name: Name }
        covers Declaration
        classic "'{storage}' : type must be an array: {name}"
        ours "`{name}` has a value for each vertex, so it must be an array"
        example "geom | layout(location = 0) in float a;";
    warning NonTemporalIgnored
        classic "'nontemporal' : Nontemporal without the Vulkan Memory Model is ignored "
        ours "`nontemporal` has an effect only under `#pragma use_vulkan_memory_model`"
        example "GL_EXT_nontemporal_keyword | layout(binding = 0) nontemporal buffer B { int a; };";
}
