//! Problems with expressions.

spirant_source::catalogue! {
    error UNDECLARED: "'{0}' : undeclared identifier {1}", "cannot find `{0}` in this scope";
    error BLOCK_NAME_USED: "'{0}' : cannot be used (maybe an instance name is needed) ", "`{0}` names a block, not an instance of it";
    error MEMBER_NOT_REDECLARED: "'{0}' : member of nameless block was not redeclared ", "`{0}` was left out when its block was redeclared";

    error NOT_A_PLACE: "'{0}' :  l-value required ", "this expression cannot be written to";
    error NOT_WRITABLE: "'{0}' :  l-value required ({1})", "cannot write to this: {2}";
    error NAMED_NOT_WRITABLE: "'{0}' :  l-value required \"{3}\" ({1})", "cannot write to `{4}`: {2}";
    error REPEATED_LANE_WRITTEN: "'{0}' :  l-value of swizzle cannot have duplicate components ", "a swizzle that repeats a component cannot be written to";
    error OTHER_VERTEX_WRITTEN: "'[]' : tessellation-control per-vertex output l-value must be indexed with gl_InvocationID ", "a per-vertex output can be written only at index `gl_InvocationID`";
    error WRITE_ONLY_READ: "'{0}' : can't read from writeonly object:  {1}", "cannot read `{2}`: it is `writeonly`";
    error EXPLICITLY_INTERPOLATED_READ: "'{0}' : can't read from explicitly-interpolated object:  {1}", "`{1}` can be read only through `interpolateAtVertexAMD`";
    error WORK_GROUP_SIZE_TOO_EARLY: "'{0}' : can't read from gl_WorkGroupSize before a fixed workgroup size has been declared ", "`gl_WorkGroupSize` is used before `layout(local_size_x = ...) in;`";

    error NOT_INDEXABLE: "'{0}' :  left of '[' is not of type array, matrix, or vector  ", "a value of type `{1}` cannot be indexed";
    error NEGATIVE_INDEX: "'[' :  index out of range '{0}'", "index {0} is negative";
    error INDEX_OUT_OF_RANGE: "'[' :  {0} index out of range '{1}'", "index {1} is out of range: the {0} has length {2}";
    error LAYOUT_ARRAY_INDEXED_EARLY: "'[' :  array must be sized by a redeclaration or layout qualifier before being indexed with a variable", "this array takes a variable index only after the layout that gives its size";
    error UNSIZED_ARRAY_INDEXED: "'[' :  array must be redeclared with a size before being indexed with a variable", "an array without a size takes only constant indices";
    error OPEN_ENDED_REFERENCE_INDEXED: "'' : cannot index reference to buffer containing an unsized array ", "a reference to a block that has an unsized array cannot be indexed";
    error REFERENCE_NOT_INDEXABLE: "'' : cannot index buffer reference ", "this reference cannot be indexed";
    error FIELD_OF_ARRAY: "'.' : cannot apply to an array: {0}", "the array type `{1}` has no member `{0}`";
    error FIELD_OF_COOPERATIVE_MATRIX: "'.' : cannot apply to a cooperative matrix type: {0}", "a cooperative matrix has no member `{0}`";
    error NO_FIELDS: "'{0}' : does not apply to this type: {1}", "type `{1}` has no member `{0}`";
    error NO_SUCH_MEMBER: "'{0}' : no such field in structure{1} ", "`{2}` has no member `{0}`";
    error SWIZZLE_TOO_LONG: "'{0}' : vector swizzle too long ", "a swizzle has at most four components";
    error UNKNOWN_SWIZZLE: "'{0}' : unknown swizzle selection ", "`{0}` is not a swizzle: components are named from `xyzw`, `rgba` or `stpq`";
    error SWIZZLE_OUT_OF_RANGE: "'{0}' : vector swizzle selection out of range ", "`{0}` names a component past the {1} that the value has";
    error MIXED_SWIZZLE: "'{0}' : vector swizzle selectors not from the same set ", "`{0}` mixes names from `xyzw`, `rgba` and `stpq`";

    error NO_LENGTH: "'{0}' : does not operate on this type: {1}", "type `{1}` has no `{0}()`";
    error METHOD_NOT_CALLED: "'{0}' : incomplete method syntax ", "`{0}` is a method: write `{0}()`";
    error METHOD_WITH_ARGUMENTS: "'{0}' : method does not accept any arguments ", "`{0}()` takes no arguments";
    error LENGTH_BEFORE_LAYOUT: "'{0}' :  array must first be sized by a redeclaration or layout qualifier", "this array has a length only after the layout that gives its size";
    error LENGTH_OF_UNSIZED: "'{0}' :  array must be declared with a size before using this method", "this array has no size, so it has no `{0}()`";
    error NOT_CALLABLE: "'' : function call, method, or subroutine call expected ", "only functions, constructors and `length` can be called";

    error WRONG_OPERAND: "'{0}' :  wrong operand type no operation '{0}' exists that takes an operand of type {1} (or there is no acceptable conversion)", "`{0}` cannot be applied to `{1}`";
    error WRONG_OPERANDS: "'{0}' :  wrong operand types: no operation '{0}' exists that takes a left-hand operand of type '{1}' and a right operand of type '{2}' (or there is no acceptable conversion)", "`{0}` cannot be applied to `{1}` and `{2}`";
    error CANNOT_ASSIGN: "'{0}' :  cannot convert from '{1}' to '{2}'", "expected `{2}`, found `{1}`";
    error REFERENCES_COMPARED: "'{0}' : can't use with reference types ", "references cannot be compared: convert them to `uint64_t` or `uvec2`";
    error OPAQUE_OPERAND: "'{0}' : can't use with samplers or structs containing samplers ", "`{0}` cannot be applied to a value that holds a sampler or an image";
    error SPECIALIZED_ARRAY_OPERAND: "'{0}' : can't use with types containing arrays sized with a specialization constant ", "an array that a specialization constant sizes cannot be copied or compared whole";
    error SAMPLER_CONSTRUCTOR_MISPLACED: "'{0}' : sampler constructor must appear at point of use ", "a sampler constructor can only be the argument of a built-in function";
    error BOOL_EXPECTED: "'' : boolean expression expected ", "expected `bool`, found `{0}`";
    error INTEGER_EXPECTED: "'{0}' : scalar integer expression required ", "expected an integer, found `{1}`";
    error CONSTANT_EXPECTED: "'{0}' : constant expression required ", "expected a constant expression";

    error NOT_CONSTRUCTIBLE: "'{0}' : cannot construct this type ", "`{0}` has no constructor";
    error CANNOT_CONSTRUCT: "'{0}' : cannot construct with these arguments ", "`{0}` cannot be made from these arguments";
    error CANNOT_CONVERT: "'constructor' : can't convert ", "`{1}` cannot be made from `{0}`";
    error WRONG_CONSTITUENT: "'constructor' :  cannot convert parameter {0} from '{1}' to '{2}'", "argument {0} should be `{2}`, but is `{1}`";
    error UNSIZED_ARGUMENT: "'{0}' : array argument must be sized ", "an array without a size cannot be an argument";
    error STRING_CONVERTED: "'{0}' : cannot convert a string ", "`{1}` cannot be made from a string";
    error SAMPLER_CONVERTED: "'{0}' : cannot convert a sampler ", "`{1}` cannot be made from a sampler";
    error COUNTER_CONVERTED: "'{0}' : cannot convert an atomic_uint ", "`{1}` cannot be made from an atomic counter";
    error VOID_CONVERTED: "'{0}' : cannot convert a void ", "`{1}` cannot be made from `void`";
    error MICROSCALED_FROM_VARIABLE: "'{0}' : constructor argument must be a non-spec constant ", "only a constant converts to `{1}`";
    error WRONG_MEMBER_COUNT: "'{0}' : Number of constructor parameters does not match the number of structure fields ", "`{1}` takes one argument for each member";
    error EMPTY_ARRAY_CONSTRUCTOR: "'{0}' : array constructor must have at least one argument ", "an array needs at least one element";
    error WRONG_ELEMENT_COUNT: "'{0}' : array constructor needs one argument per array element ", "`{1}` takes one argument for each element";
    error WRONG_ELEMENT_DIMENSIONS: "'{0}' : array constructor argument not correct type to construct array element ", "the arguments do not have the dimensions of an element of `{1}`";
    error ARRAY_AS_COMPONENTS: "'{0}' : constructing non-array constituent from array argument ", "`{1}` cannot be made from an array";
    error MATRIX_AMONG_ARGUMENTS: "'{0}' : matrix constructed from matrix can only have one argument ", "a matrix that is made from a matrix takes no other argument";
    error TOO_MANY_ARGUMENTS: "'{0}' : too many arguments ", "too many arguments for `{1}`";
    error TOO_FEW_COMPONENTS: "'{0}' : not enough data provided for construction ", "too few components for `{1}`";
    error TOO_MANY_CONSTANTS: "'constructor' : too many constants (the limit is {0} scalars)", "the constants are past the limit of {0} scalars in all";
    error CONSTRUCTOR_TOO_LARGE: "'{0}' : value is too large (the limit is {2} scalars)", "`{1}` is past the limit of {2} scalars in one constructed value";
    error COOPERATIVE_MATRIX_ARGUMENT: "'{0}' : Cooperative matrix constructor argument must be scalar or cooperative matrix ", "a cooperative matrix is made from a scalar or another cooperative matrix";
    error COOPERATIVE_MATRIX_SHAPE: "'{0}' : Cooperative matrix type parameters mismatch ", "the argument does not have the scope, size and use of `{1}`";
    error CAST_TO_AGGREGATE: "'' : type cast has to be either scalar, vector, matrix or buffer reference ", "only scalars, vectors, matrices and references can be cast to";
    warning CAST_OF_SEQUENCE: "'' : typecast is unary operator and takes only a single expression ", "a cast takes one operand, so only the last expression is used";

    error SAMPLER_FROM_HANDLE: "'{1}' : sampler-constructor requires the extension GL_ARB_bindless_texture enabled ", "`{1}` takes a texture and a sampler";
    error SAMPLER_HANDLE_TYPE: "'{1}' : sampler-constructor requires the input to be ivec2 or uvec2 ", "the handle of a sampler is an `ivec2` or a `uvec2`";
    error SAMPLER_ARGUMENT_COUNT: "'{1}' : sampler-constructor requires two arguments ", "`{1}` takes a texture and a sampler";
    error SAMPLER_ARRAY_CONSTRUCTED: "'{1}' : sampler-constructor cannot make an array of samplers ", "an array of samplers cannot be constructed";
    error TEXTURE_EXPECTED: "'{1}' : sampler-constructor first argument must be a scalar *texture* type ", "the first argument of `{1}` must be a texture";
    error TEXTURE_MISMATCH: "'{1}' : sampler-constructor first argument must be a *texture* type matching the dimensionality and sampled type of the constructor ", "the texture does not have the dimensions and texel type of `{1}`";
    error SAMPLER_EXPECTED: "'{1}' : sampler-constructor second argument must be a scalar sampler or samplerShadow ", "the second argument of `{1}` must be a `sampler` or a `samplerShadow`";
    error UNKNOWN_TYPE: "", "cannot find a type `{0}` in this scope";
    error OLD_TEXTURE_FUNCTION: "'texture*D*' : function not supported in this version; use texture() instead ", "`{0}` is a type here, and has no constructor";
}
