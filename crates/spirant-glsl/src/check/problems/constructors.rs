//! Problems with constructors and casts.

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum ConstructorProblem in "glsl" with Speller<'_>;

    error NotConstructible { ty: Spelt }
        covers Type
        classic "'{ty}' : cannot construct this type "
        ours "`{ty}` has no constructor"
        example "{ texture2D(1); }";
    error OldTextureFunction { ty: Spelt }
        classic "'texture*D*' : function not supported in this version; use texture() instead "
        ours "`{ty}` is a type here, and has no constructor"
        example "enhanced | { texture2D(1); }";
    error CannotConstruct { ty: Spelt }
        classic "'{ty}' : cannot construct with these arguments "
        ours "`{ty}` cannot be made from these arguments"
        example "cascade | struct S { int a; }; void main() { S(true); }";
    error CannotConvert { found: Spelt, wanted: Spelt }
        classic "'constructor' : can't convert "
        ours "`{wanted}` cannot be made from `{found}`"
        example "struct S { int a; } s; void main() { vec2(1, s); }";
    error WrongConstituent { position: usize, found: Spelt, wanted: Spelt }
        classic "'constructor' :  cannot convert parameter {position} from '{found}' to '{wanted}'"
        ours "argument {position} should be `{wanted}`, but is `{found}`"
        example "struct S { int a, b; }; void main() { S(1, 2.0 + 3.0); }";
    error UnsizedArgument { made: Spelt }
        classic "'{made}' : array argument must be sized "
        ours "an array without a size cannot be an argument"
        example "int a[]; void main() { int(a); }";
    error StringConverted { made: Spelt }
        classic "'{made}' : cannot convert a string "
        ours "`{made}` cannot be made from a string"
        example "GL_EXT_debug_printf | { int(\"a\"); }";
    error SamplerConverted { made: Spelt }
        classic "'{made}' : cannot convert a sampler "
        ours "`{made}` cannot be made from a sampler"
        example "void f(sampler2D a) { int(a); }";
    error CounterConverted { made: Spelt }
        classic "'{made}' : cannot convert an atomic_uint "
        ours "`{made}` cannot be made from an atomic counter"
        example "opengl | void f(atomic_uint a) { int(a); }";
    error VoidConverted { made: Spelt }
        classic "'{made}' : cannot convert a void "
        ours "`{made}` cannot be made from `void`"
        example "void f() { int(f()); }";
    error MicroscaledFromVariable { made: Spelt }
        classic "'{made}' : constructor argument must be a non-spec constant "
        ours "only a constant converts to `{made}`"
        example "GL_EXT_float_e2m1 | { float a; floate2m1_t(a); }";
    error WrongMemberCount { made: Spelt }
        classic "'{made}' : Number of constructor parameters does not match the number of structure fields "
        ours "`{made}` takes one argument for each member"
        example "struct S { int a; }; void main() { S(1, 2); }";
    error EmptyArrayConstructor { made: Spelt }
        classic "'{made}' : array constructor must have at least one argument "
        ours "an array needs at least one element"
        example "{ int[](); }";
    error WrongElementCount { made: Spelt }
        classic "'{made}' : array constructor needs one argument per array element "
        ours "`{made}` takes one argument for each element"
        example "{ int[2](1); }";
    error WrongElementDimensions { made: Spelt }
        classic "'{made}' : array constructor argument not correct type to construct array element "
        ours "the arguments do not have the dimensions of an element of `{made}`"
        example "{ int[1][1](1); }";
    error ArrayAsComponents { made: Spelt }
        classic "'{made}' : constructing non-array constituent from array argument "
        ours "`{made}` cannot be made from an array"
        example "{ float a[2]; vec2(a); }";
    error MatrixAmongArguments { made: Spelt }
        classic "'{made}' : matrix constructed from matrix can only have one argument "
        ours "a matrix that is made from a matrix takes no other argument"
        example "{ mat3(mat2(1), 1); }";
    error TooManyArguments { made: Spelt }
        classic "'{made}' : too many arguments "
        ours "too many arguments for `{made}`"
        example "{ vec2(1, 2, 3); }"
        example "GL_EXT_nonuniform_qualifier | { nonuniformEXT(1, 2); }";
    error TooFewComponents { made: Spelt }
        classic "'{made}' : not enough data provided for construction "
        ours "too few components for `{made}`"
        example "{ vec3(1, 2); }"
        example "enhanced | { vec3(1, 2); }";
    error TooManyConstants { most: u64 }
        classic "'constructor' : too many constants (the limit is {most} scalars)"
        ours "the constants are past the limit of {most} scalars in all"
        example "const int a[] = { `4096*1,` }; const int b[][4096] = { `4096*a,` };";
    error ConstructorTooLarge { made: Spelt, most: u64 }
        classic "'{made}' : value is too large (the limit is {most} scalars)"
        ours "`{made}` is past the limit of {most} scalars in one constructed value"
        example "GL_EXT_long_vector | { vector<int, 1000000000>(1); }";
    error CooperativeMatrixArgument { made: Spelt }
        classic "'{made}' : Cooperative matrix constructor argument must be scalar or cooperative matrix "
        ours "a cooperative matrix is made from a scalar or another cooperative matrix"
        example "coopmat | { M(vec2(0)); }";
    error CooperativeMatrixShape { made: Spelt }
        classic "'{made}' : Cooperative matrix type parameters mismatch "
        ours "the argument does not have the scope, size and use of `{made}`"
        example "coopmat | { coopmat<float, 3, 4, 4, 2> a; M(a); }";
    error CastToAggregate
        covers Type
        classic "'' : type cast has to be either scalar, vector, matrix or buffer reference "
        ours "only scalars, vectors, matrices and references can be cast to"
        example "GL_NV_explicit_typecast | { (int[1]) 1; }";
    warning CastOfSequence
        classic "'' : typecast is unary operator and takes only a single expression "
        ours "a cast takes one operand, so only the last expression is used"
        example "GL_NV_explicit_typecast | { (int) (1, 2); }";

    error SamplerFromHandle { made: Spelt }
        classic "'{made}' : sampler-constructor requires the extension GL_ARB_bindless_texture enabled "
        ours "`{made}` takes a texture and a sampler"
        example "{ sampler2D(uvec2(0)); }";
    error SamplerHandleType { made: Spelt }
        classic "'{made}' : sampler-constructor requires the input to be ivec2 or uvec2 "
        ours "the handle of a sampler is an `ivec2` or a `uvec2`"
        example "no-target GL_ARB_bindless_texture | { sampler2D(1); }";
    error SamplerArgumentCount { made: Spelt }
        classic "'{made}' : sampler-constructor requires two arguments "
        ours "`{made}` takes a texture and a sampler"
        example "{ sampler2D(1, 2, 3); }";
    error SamplerArrayConstructed { made: Spelt }
        classic "'{made}' : sampler-constructor cannot make an array of samplers "
        ours "an array of samplers cannot be constructed"
        example "void f(texture2D t, sampler s) { sampler2D[1](t, s); }";
    error TextureExpected { made: Spelt }
        classic "'{made}' : sampler-constructor first argument must be a scalar *texture* type "
        ours "the first argument of `{made}` must be a texture"
        example "void f(sampler s) { sampler2D(s, s); }";
    error TextureMismatch { made: Spelt }
        classic "'{made}' : sampler-constructor first argument must be a *texture* type matching the dimensionality \
            and sampled type of the constructor "
        ours "the texture does not have the dimensions and texel type of `{made}`"
        example "void f(texture3D t, sampler s) { sampler2D(t, s); }";
    error SamplerExpected { made: Spelt }
        classic "'{made}' : sampler-constructor second argument must be a scalar sampler or samplerShadow "
        ours "the second argument of `{made}` must be a `sampler` or a `samplerShadow`"
        example "void f(texture2D t) { sampler2D(t, t); }";
}
