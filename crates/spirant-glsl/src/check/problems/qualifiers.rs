//! Problems with storage, interpolation, memory and precision qualifiers.

spirant_source::catalogue! {
    error NOT_GLOBAL: "'{0}' : not allowed in nested scope ", "`{0}` is allowed only at global scope";
    error SUBROUTINE: "'subroutine' : feature not yet implemented ", "subroutines are not supported";

    error TWO_AUXILIARY: "'' : can only have one auxiliary qualifier (centroid, patch, and sample) ", "only one of `centroid`, `patch` and `sample` is allowed";
    error TWO_INTERPOLATIONS: "'' : can only have one interpolation qualifier (flat, smooth, noperspective, __explicitInterpAMD) ", "only one interpolation qualifier is allowed";
    error TWO_STORAGES: "'{0}' : too many storage qualifiers ", "only one storage qualifier is allowed";
    error TWO_PRECISIONS: "'{0}' : only one precision qualifier allowed ", "only one precision qualifier is allowed";
    error TWO_COHERENCES: "'' : only one coherent/devicecoherent/queuefamilycoherent/workgroupcoherent/subgroupcoherent/shadercallcoherent qualifier allowed ", "only one coherence qualifier is allowed";
    error REPEATED_QUALIFIER: "'' : replicated qualifiers ", "a qualifier is given twice";
    error PRECISE_NOT_FIRST: "'' : precise qualifier must appear first ", "in this version `precise` comes first";
    error INVARIANT_TOO_LATE: "'' : invariant qualifier must appear before interpolation, storage, and precision qualifiers  ", "in this version `invariant` comes before interpolation, storage and precision";
    error INTERPOLATION_TOO_LATE: "'' : interpolation qualifiers must appear before storage and precision qualifiers ", "in this version interpolation comes before storage and precision";
    error AUXILIARY_TOO_LATE: "'' : Auxiliary qualifiers (centroid, patch, and sample) must appear before storage and precision qualifiers ", "in this version `centroid`, `patch` and `sample` come before storage and precision";
    error PRECISION_NOT_LAST: "'' : precision qualifier must appear as last qualifier ", "in this version the precision comes last";
    error CONST_TOO_LATE: "'' : in/out must appear before const ", "in this version `const` comes before `in` and `out`";

    warning DEFAULTS_ARE_HIGH: "'' : all default precisions are highp; use precision statements to quiet warning, e.g.:\n         \"precision mediump int; precision highp float;\" ", "";
    error COUNTER_DEFAULT_NOT_HIGH: "'precision' : can only apply highp to atomic_uint ", "atomic counters are always `highp`";
    error COUNTER_NOT_HIGH: "'atomic_uint' : atomic counters can only be highp ", "atomic counters are always `highp`";
    error NO_DEFAULT_FOR_TYPE: "'{0}' : cannot apply precision statement to this type; use 'float', 'int' or a sampler type ", "only `float`, `int` and opaque types have a default precision, not `{0}`";
    error PRECISION_NOT_ALLOWED: "'{0}' : type cannot have precision qualifier ", "`{0}` has no precision";
    error PRECISION_MISSING: "'{0}' : type requires declaration of default precision qualifier ", "`{0}` needs a precision: qualify it, or declare `precision mediump {1};`";
    warning PRECISION_ASSUMED: "'{0}' : type requires declaration of default precision qualifier substituting 'mediump'", "`{0}` has no default precision, so `mediump` is assumed";

    error GLOBAL_INOUT: "'' : cannot use 'inout' at global scope ", "only a parameter can be `inout`";
    error NON_UNIFORM_STORAGE: "'nonuniformEXT' : for non-parameter, can only apply to 'in' or no storage qualifier ", "only inputs, parameters and plain variables can be `nonuniformEXT`";
    error ONLY_ON_PARAMETERS: "'{0}' : can only apply to parameter ", "only a parameter can be `{0}`";
    error INVARIANT_NOT_OUTPUT: "'invariant' : can only apply to an output ", "only an output can be `invariant`";
    error INVARIANT_NOT_VARYING: "'invariant' : can only apply to an output, or to an input in a non-vertex stage\n ", "only an output, or an input after the vertex stage, can be `invariant`";
    error MEMORY_QUALIFIER_ON_TYPE: "'' : memory qualifiers cannot be used on this type ", "`{0}` takes no memory qualifiers: only images and buffers do";
    error BUFFER_NOT_BLOCK: "'buffer' : buffers can be declared only as blocks ", "a `buffer` must be a block";
    error TASK_MEMORY_NOT_BLOCK: "'taskNV' : taskNV variables can be declared only as blocks ", "`taskNV` memory must be a block";

    error BOOL_VARYING: "'{0}' : cannot be bool ", "an input or output cannot be boolean";
    error VARYING_HOLDS_BOOL: "'{0}' : cannot contain bool ", "an input or output cannot hold a boolean";
    error VARYING_HOLDS_REFERENCE: "'{0}' : cannot contain any structs with buffer_reference. If you want to interface shader stages with a buffer_reference cast to a uint64 or uvec2 instead.", "an input or output cannot hold a buffer reference: pass it as `uint64_t` or `uvec2`";
    error NOT_FLAT: "'{0}' : must be qualified as flat {1}", "`{0}` cannot be interpolated, so it must be `flat`";
    error INTERPOLATED_PATCH: "'patch' : cannot use interpolation qualifiers with patch ", "a `patch` variable is not interpolated";
    error PATCH_INPUT: "'patch' : can only use on output in tessellation-control shader ", "a tessellation control shader has no `patch` inputs";
    error PATCH_OUTPUT: "'patch' : can only use on input in tessellation-evaluation shader ", "a tessellation evaluation shader has no `patch` outputs";
    error COMPUTE_VARYING: "'{0}' : global storage {1} qualifier cannot be used in a compute shader ", "a compute shader has no {1}s of its own: use a buffer";
    error STRUCT_VARYING: "'{0}' : cannot be a structure ", "a vertex input or fragment output cannot be a struct";
    error QUALIFIED_VERTEX_INPUT: "'' : vertex input cannot be further qualified ", "a vertex input takes no interpolation, memory or `invariant` qualifiers";
    error MATRIX_OUTPUT: "'{0}' : cannot be a matrix ", "a fragment output cannot be a matrix";
    error AUXILIARY_FRAGMENT_OUTPUT: "'centroid/sample/patch' : can't use auxiliary qualifier on a fragment output ", "a fragment output cannot be `centroid`, `sample` or `patch`";
    error INTERPOLATED_FRAGMENT_OUTPUT: "'flat/smooth/noperspective' : can't use interpolation qualifier on a fragment output ", "a fragment output is not interpolated";
    error WIDE_FRAGMENT_OUTPUT: "'{0}' : cannot contain a double, int64, or uint64 ", "a fragment output cannot have 64-bit components";
    error NOT_ARRAYED: "'{0}' : type must be an array: {1}", "`{1}` has a value for each vertex, so it must be an array";
    warning NON_TEMPORAL_IGNORED: "'nontemporal' : Nontemporal without the Vulkan Memory Model is ignored ", "`nontemporal` has an effect only under `#pragma use_vulkan_memory_model`";
}
