//! Problems with calls on cooperative matrices and vectors, tensors, and floats of 8 bits.

use spirant_source::{Name, Text};

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum CooperativeProblem<'a> in "glsl" with Speller<'_>;

    error MatrixMemory { name: Name }
        classic "'{name}' : Only l-values corresponding to storage block or shared variables can be used with \
            cooperative matrix load/store functions. "
        ours "`{name}` works only on buffers and on `shared` variables"
        example "coopmat | { M a; float b[64]; coopMatLoad(a, b, 0, 8, 0); }";
    error VectorMemory { name: Name }
        classic "'{name}' : buffer argument must be in buffer or shared storage "
        ours "`{name}` works only on buffers and on `shared` variables"
        example "comp GL_NV_cooperative_vector | { coopvecNV<float, 4> a; float b[4]; coopVecLoadNV(a, b, 0); }";
    error VectorComponentsDiffer { name: Name }
        classic "'{name}' : cooperative vector basic types must match "
        ours "the two vectors must have the same component type"
        example "comp GL_NV_cooperative_vector | layout(binding = 0) buffer B { float c[]; }; \
            void main() { coopvecNV<float, 4> a; coopvecNV<int, 4> b; coopVecOuterProductAccumulateNV(a, b, c, 0, 0, \
            0, 0); }";
    error MatrixSizes { name: Name, verb: &'a str, left: &'a str, right: &'a str }
        classic "'{name}' : cannot {verb} coop matrices with incompatible sizes {left} with {right}"
        ours "cannot {verb} cooperative matrices of sizes {left} and {right}"
        example "coopmat | { coopmat<float, 3, 8, 4, 0> a; coopmat<float, 3, 8, 8, 1> b; M c; coopMatMulAdd(a, b, c); \
            }";
    error MatrixOperandUse { name: Name, operand: &'a str, found: u32, wanted: usize }
        classic "'{name}' : coop matrix {operand} in MulAdd operation has incompatible usage property, found {found}, \
            but needed {wanted}"
        ours "matrix {operand} of a multiply-add must have use {wanted}, not {found}"
        example "coopmat | { M a; coopMatMulAdd(a, a, a); }";
    error MatrixResult
        classic "'' : cooperative matrix input and result types must match "
        ours "the result must have the type of the input matrix"
        example "coopmat | float f(const in uint r, const in uint c, const in float x) { return x; } \
            void main() { M a; coopmat<float, 3, 4, 4, 2> b; coopMatPerElementNV(b, a, f); }";
    error BadCallback { symbol: Name, fault: Text<'a>, name: Name }
        classic "'{symbol}' : {fault} "
        ours "`{name}` cannot be passed here: {fault}"
        example "coopmat | float f(float x, float y) { return x; } void main() { M a; coopMatReduceNV(a, a, 1, f); }"
        example "coopmat | float f(const in float x) { return x; } void main() { M a; coopMatReduceNV(a, a, 1, f); }"
        example "coopmat | float f(const in int x, const in int y) { return 0.0; } void main() { M a; \
            coopMatReduceNV(a, a, 1, f); }"
        example "coopmat | int f(const in float x, const in float y) { return 0; } void main() { M a; \
            coopMatReduceNV(a, a, 1, f); }"
        example "coopmat | float f() { return 0.0; } void main() { M a; coopMatPerElementNV(a, a, f); }"
        example "coopmat | float f(const in int r, const in int c, const in float x) { return x; } void main() { M a; \
            coopMatPerElementNV(a, a, f); }"
        example "coopmat | float f(const in uint r, const in uint c, const in int x) { return 0.0; } \
            void main() { M a; coopMatPerElementNV(a, a, f); }"
        example "coopmat | float f(const in uint r, const in uint c, const in float x, const in int y) { return x; } \
            void main() { M a; coopMatPerElementNV(a, a, f, true); }"
        example "coopmat | #extension GL_EXT_buffer_reference : enable\nlayout(buffer_reference) buffer R { int r; }; \
            shared float s[64]; float f(const in R r) { return 0.0; } void main() { M a; tensorLayoutNV<2> t; \
            coopMatLoadTensorNV(a, s, 0, t, f); }"
        example "coopmat | #extension GL_EXT_buffer_reference : enable\nlayout(buffer_reference) buffer R { int r; }; \
            shared float s[64]; float f(const in int r, const in uint b[2], const in uint c[2]) { return 0.0; } \
            void main() { M a; tensorLayoutNV<2> t; coopMatLoadTensorNV(a, s, 0, t, f); }"
        example "coopmat | #extension GL_EXT_buffer_reference : enable\nlayout(buffer_reference) buffer R { int r; }; \
            shared float s[64]; float f(const in R r, const in int b[2], const in int c[2]) { return 0.0; } \
            void main() { M a; tensorLayoutNV<2> t; coopMatLoadTensorNV(a, s, 0, t, f); }"
        example "coopmat | #extension GL_EXT_buffer_reference : enable\nlayout(buffer_reference) buffer R { int r; }; \
            shared float s[64]; int f(const in R r, const in uint b[2], const in uint c[2]) { return 0; } \
            void main() { M a; tensorLayoutNV<2> t; coopMatLoadTensorNV(a, s, 0, t, f); }";
    error PerElementArguments { name: Name }
        classic "'{name}' : no matching overloaded function found "
        ours "`{name}` takes a result matrix, an input matrix, a function and its extra arguments"
        example "coopmat | { coopMatPerElementNV(1, 2, 3); }";

    error TensorElement { classic_token: &'a str, classic_what: &'a str, found: Spelt, wanted: Spelt }
        classic "'{classic_token}' :  {classic_what} type ({found}) does not match tensor element type ({wanted})"
        ours "the tensor holds `{wanted}`, not `{found}`"
        example "tensor | { float a; tensorReadARM(t, at, a); }";
    error TensorDimensionNotConstant
        classic "'dim' : dimension argument must be constant "
        ours "the dimension must be a constant expression"
        example "tensor | { tensorSizeARM(t, at[0]); }";
    error TensorDimensionRange
        classic "'dim' : dimension argument exceeds tensor rank "
        ours "the tensor has fewer dimensions"
        example "tensor | { tensorSizeARM(t, 1); }";
    error TensorCoordinates
        classic "'coord' : number of coordinates does not match tensor rank "
        ours "there must be one coordinate for each dimension of the tensor"
        example "tensor | { int a; tensorReadARM(t, uint[](0, 0), a); }";
    error TensorOperandsNotConstant
        classic "'tensorOps' : tensor operands argument must be a constant integral expression "
        ours "the tensor operands must be a constant expression"
        example "tensor | { int a; tensorReadARM(t, at, a, at[0]); }";
    error TensorFallbackInWrite
        classic "'tensorOps' : out-of-bounds value is only valid with tensorReadARM "
        ours "only a read can have an out-of-bounds value"
        example "tensor | { tensorWriteARM(t, at, 1, gl_TensorOperandsOutOfBoundsValueARM, 0); }";
    error TensorFallbackMissing
        classic "'tensorOps' : expecting out-of-bounds value as next argument "
        ours "the out-of-bounds value is missing"
        example "tensor | { int a; tensorReadARM(t, at, a, gl_TensorOperandsOutOfBoundsValueARM); }";
    error TensorFallbackNotConstant
        classic "'vararg' : argument following gl_TensorOperandsOutOfBoundsValueARM must be constant "
        ours "the out-of-bounds value must be a constant expression"
        example "tensor | { int a; tensorReadARM(t, at, a, gl_TensorOperandsOutOfBoundsValueARM, a); }";

    error SaturatedArgumentCount
        classic "'' : requires exactly two parameters "
        ours "`saturatedConvertEXT` takes a result and a value"
        example "GL_EXT_float_e5m2 | { saturatedConvertEXT(1.0); }";
    error SaturatedResult
        classic "'' : first parameter must have floate5m2 or floate4m3 basic type "
        ours "the result must be of `floate5m2_t` or `floate4m3_t`"
        example "GL_EXT_float_e5m2 | { float a; saturatedConvertEXT(a, 1.0); }";
    error SaturatedValue
        classic "'' : second parameter must not have floate5m2 or floate4m3 basic type "
        ours "the value is already a float of 8 bits"
        example "GL_EXT_float_e5m2 | { floate5m2_t a; saturatedConvertEXT(a, a); }";
    error SaturatedShape
        classic "'' : types must match other than scalar type and coopmat Use "
        ours "the result and the value must have the same shape"
        example "GL_EXT_float_e5m2 | { floate5m2_t a; saturatedConvertEXT(a, vec2(0)); }";
}
