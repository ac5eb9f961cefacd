//! Problems with calls.

spirant_source::catalogue! {
    error UNKNOWN_FUNCTION: "'{0}' : no matching overloaded function found ", "cannot find function `{0}`";
    error NO_OVERLOAD: "'{0}' : no matching overloaded function found ", "no overload of `{0}` takes `({1})`";
    error VARIABLE_CALLED: "'{0}' : can't use function syntax on variable ", "`{0}` is a variable, not a function";
    error NO_BEST_OVERLOAD: "'{0}' : ambiguous best function under implicit type conversion ", "this call of `{0}` is ambiguous: no overload fits `({1})` best";
    error SEVERAL_OVERLOADS: "'{0}' : ambiguous function signature match: multiple signatures match under implicit type conversion ", "this call of `{0}` is ambiguous: several overloads take `({1})` after conversion";
    error LONG_VECTOR_MISMATCH: "'{0}' : can't resolve types (ambiguous long vector overload) ", "no overload of `{0}` takes `({1})`: nothing is converted beside a long vector";

    error VALUE_FOR_OUTPUT: "'out' : Non-L-value cannot be passed for 'out' or 'inout' parameters. ", "";
    error LITERAL_EXPECTED: "'spirv_literal' : Non front-end constant expressions cannot be passed for 'spirv_literal' parameters. ", "a `spirv_literal` parameter takes a constant that specialization cannot change";
    error QUALIFIER_DROPPED: "'{0}' : argument cannot drop memory qualifier when passed to formal parameter ", "this argument is `{0}`, but its parameter is not";
    error FORMAT_MISMATCH: "'format' : image formats must match ", "this image has another format than its parameter";
    error NOT_CONSTANT: "'{0}' : argument must be compile-time constant ", "the {0} must be a constant expression";
    error FORMAT_STRING_EXPECTED: "'{0}' : first argument must be a string literal ", "the first argument of `{0}` must be a string";

    error NOT_PRINTABLE: "'{0}' : argument cannot be formatted ", "`{0}` cannot format a value of type `{1}`";

    error GATHER_NOT_CONSTANT: "'{0}(...)' : must be a compile-time constant: {1} argument", "the {1} of `{0}` must be a constant expression";
    error GATHER_COMPONENT: "'{0}(...)' : must be 0, 1, 2, or 3: component argument", "the component to gather must be 0, 1, 2 or 3";
    error OFFSET_RANGE: "'texel offset' : value is out of range: [gl_MinProgramTexelOffset, gl_MaxProgramTexelOffset]", "the texel offset {0} is outside {1} to {2}";
    error LAYERED_SHADOW_OFFSET: "'sampler' : TextureOffset does not support sampler2DArrayShadow :  {0}", "`textureOffset` takes a `sampler2DArrayShadow` only from GLSL 4.30 on";
    error SHADOW_LOD_TOO_OLD: "'{0}' : GL_EXT_texture_shadow_lod not supported for this {1}version ", "this version cannot use `GL_EXT_texture_shadow_lod` with this sampler";
    error ATOMIC_FORMAT: "'{0}' : only supported on image with format {1} ", "`{0}` needs an image whose format is {1}";
    error ATOMIC_IMAGE_TYPE: "'{0}' : not supported on this image type ", "`{0}` cannot be used on this type of image";
    error ATOMIC_MEMORY: "'{0}' : Only l-values corresponding to shader block storage or shared variables can be used with atomic memory functions. ", "`{0}` works only on buffers and on `shared` variables";
    error SEMANTICS_NOT_CONSTANT: "'{0}' : argument must be a compile-time constant ", "scopes, storage classes and semantics must be constants that specialization cannot change";
    error BAD_SEMANTICS: "'{0}' : {1} ", "{2}";

    error NOT_AN_INTERPOLANT: "'{0}' : first argument must be an interpolant, or interpolant-array element ", "`{0}` takes an input of the shader, or an element of one";
    error PART_OF_INTERPOLANT: "'{0}' : first argument must be an interpolant, or interpolant-array element. Using the field of a named struct as an interpolant argument is not allowed (ES-only). ", "in ESSL `{0}` cannot take a member of a struct";
    error NOT_EXPLICITLY_INTERPOLATED: "'interpolant' : argument must be qualified as __explicitInterpAMD in ", "this input must be `__explicitInterpAMD`";
    error VERTEX_INDEX_RANGE: "'vertex index' : must be in the range [0, 2] ", "the vertex index must be 0, 1 or 2";
    error NO_DERIVATIVE_GROUP: "'{0}' : requires a derivative_group_quads* or derivative_group_linear* layout qualifier ", "`{0}` needs a `derivative_group_quadsKHR` or `derivative_group_linearKHR` layout in this stage";
    error IN_FLOW_CONTROL: "'' : {0} cannot be placed within flow control ", "`{1}` cannot be called within an `if`, a `switch` or a loop";
    error OUTSIDE_MAIN: "'' : {0} must be in main() ", "`{1}` can be called only in `main`";
    error AFTER_RETURN: "'' : {0} cannot be placed after a return from main() ", "`{1}` cannot be called after a `return`";
    error CALLED_TWICE: "'' : {0} must only be called once ", "`{1}` can be called only once";
    error INTERLOCK_ORDER: "'' : beginInvocationInterlockARB() must be before endInvocationInterlockARB() ", "`beginInvocationInterlockARB` must come before `endInvocationInterlockARB`";
    error SUBGROUPS_TOO_EARLY: "'subgroup op' : requires SPIR-V 1.3 ", "`{0}` needs SPIR-V 1.3, which comes with Vulkan 1.1";
    error CLUSTER_TOO_SMALL: "'cluster size' : argument must be at least 1 ", "the cluster size must be at least 1";
    error CLUSTER_NOT_POWER: "'cluster size' : argument must be a power of 2 ", "the cluster size must be a power of 2";
    error NO_SUCH_LOCATION: "'no {0} declared' : with layout(location = {1})", "no {0} is declared with `layout(location = {1})`";

    error MATRIX_MEMORY: "'{0}' : Only l-values corresponding to storage block or shared variables can be used with cooperative matrix load/store functions. ", "`{0}` works only on buffers and on `shared` variables";
    error VECTOR_MEMORY: "'{0}' : buffer argument must be in buffer or shared storage ", "`{0}` works only on buffers and on `shared` variables";
    error VECTOR_COMPONENTS_DIFFER: "'{0}' : cooperative vector basic types must match ", "the two vectors must have the same component type";
    error MATRIX_SIZES: "'{0}' : cannot {1} coop matrices with incompatible sizes {2} with {3}", "cannot {1} cooperative matrices of sizes {2} and {3}";
    error MATRIX_USE: "'{0}' : coop matrix {1} in MulAdd operation has incompatible usage property, found {2}, but needed {3}", "matrix {1} of a multiply-add must have use {3}, not {2}";
    error MATRIX_RESULT: "'' : cooperative matrix input and result types must match ", "the result must have the type of the input matrix";
    error BAD_CALLBACK: "'{0}' : {1} ", "`{2}` cannot be passed here: {3}";
    error BAD_ARGUMENTS: "'{0}' : {1} ", "{2}";
    error TENSOR_ELEMENT: "'{0}' :  {1} type ({2}) does not match tensor element type ({3})", "the tensor holds `{3}`, not `{2}`";
    error TOO_MANY_TRIALS: "'{0}' : too many overloads to try ", "the calls that convert their arguments are past the limit of {1} overloads to try";
}
