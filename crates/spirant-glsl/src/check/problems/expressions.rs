//! Problems with names, accesses and operators.

use spirant_source::{Name, Text};

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum ExpressionProblem<'a> in "glsl" with Speller<'_>;

    error Undeclared { name: Name, classic_hint: &'a str }
        classic "'{name}' : undeclared identifier {classic_hint}"
        ours "cannot find `{name}` in this scope"
        example "{ vec4 color; colour; }"
        example "{ gl_FragCord; }"
        example "{ gl_Position; }"
        example "vert | { gl_VertexID; }";
    error UnknownType { name: Name }
        ours "cannot find the type `{name}` in this scope"
        example "flaot a;"
        example "smapler2DArray a;"
        example "struct Light { int a; }; Ligth b;"
        example "int64_t a;";
    error BlockNameUsed { name: Name }
        classic "'{name}' : cannot be used (maybe an instance name is needed) "
        ours "`{name}` names a block, not an instance of it"
        example "layout(binding = 0) uniform B { int a; }; void main() { B.a; }";
    error MemberNotRedeclared { name: Name }
        classic "'{name}' : member of nameless block was not redeclared "
        ours "`{name}` was left out when its block was redeclared"
        example "vert | out gl_PerVertex { vec4 gl_Position; }; void main() { gl_PointSize; }";

    error NotAPlace { operation: &'a str }
        classic "'{operation}' :  l-value required "
        ours "this expression cannot be written to"
        example "{ int a; (a + 1) = 2; }"
        example "void f(out int a) {} void main() { int b; f(b + 1); }";
    error NotWritable { operation: &'a str, reason: Text<'a> }
        classic "'{operation}' :  l-value required ({reason})"
        ours "cannot write to this: {reason}"
        example "{ 1++; }";
    error NamedNotWritable { operation: &'a str, reason: Text<'a>, root: Name, name: Name }
        classic "'{operation}' :  l-value required \"{root}\" ({reason})"
        ours "cannot write to `{name}`: {reason}"
        example "layout(binding = 0) uniform B { int a; } b; void main() { b.a = 1; }"
        example "{ gl_FragCoord.x = 1.0; }"
        example "layout(binding = 0) readonly buffer B { int a; }; void main() { a = 1; }"
        example "void f(const int a) { a = 1; }"
        example "layout(location = 0) in float a; void main() { a = 1.0; }"
        example "{ gl_FrontFacing = true; }"
        example "{ gl_PointCoord = vec2(0); }"
        example "vert no-target | { gl_VertexID = 0; }"
        example "vert no-target | { gl_InstanceID = 0; }"
        example "rgen GL_EXT_ray_tracing | layout(shaderRecordEXT) buffer B { int a; }; void main() { a = 1; }"
        example "rchit GL_EXT_ray_tracing | hitAttributeEXT float a; void main() { a = 1.0; }"
        example "mesh GL_EXT_mesh_shader | taskPayloadSharedEXT int a; void main() { a = 1; }"
        example "310es | layout(early_fragment_tests) in; void main() { gl_FragDepth = 0.0; }"
        example "cascade | void f(sampler2D a) { a = a; }"
        example "opengl | void f(atomic_uint a) { a = a; }"
        example "GL_EXT_ray_query | { rayQueryEXT a; a = a; }";
    error RepeatedLaneWritten { operation: &'a str }
        classic "'{operation}' :  l-value of swizzle cannot have duplicate components "
        ours "a swizzle that repeats a component cannot be written to"
        example "{ vec2 a; a.xx = a; }";
    error OtherVertexWritten
        classic "'[]' : tessellation-control per-vertex output l-value must be indexed with gl_InvocationID "
        ours "a per-vertex output can be written only at index `gl_InvocationID`"
        example "tesc | layout(vertices = 3) out; void main() { gl_out[0].gl_Position = vec4(0); }";
    error WriteOnlyRead { operation: &'a str, root: Name, name: Name }
        classic "'{operation}' : can't read from writeonly object:  {root}"
        ours "cannot read `{name}`: it is `writeonly`"
        example "layout(binding = 0) writeonly buffer B { int a; }; void main() { a + 1; }";
    error ExplicitlyInterpolatedRead { operation: &'a str, name: Name }
        classic "'{operation}' : can't read from explicitly-interpolated object:  {name}"
        ours "`{name}` can be read only through `interpolateAtVertexAMD`"
        example "GL_AMD_shader_explicit_vertex_parameter | layout(location = 0) __explicitInterpAMD in float a; \
            void main() { -a; }";
    error WorkGroupSizeTooEarly { operation: &'a str }
        covers Operation
        classic "'{operation}' : can't read from gl_WorkGroupSize before a fixed workgroup size has been declared "
        ours "`gl_WorkGroupSize` is used before `layout(local_size_x = ...) in;`"
        example "comp | { gl_WorkGroupSize.x; }";

    error NotIndexable { classic_name: Text<'a>, ty: Spelt }
        classic "'{classic_name}' :  left of '[' is not of type array, matrix, or vector  "
        ours "a value of type `{ty}` cannot be indexed"
        example "{ float a; a[0]; }";
    error NegativeIndex { index: i64 }
        classic "'[' :  index out of range '{index}'"
        ours "index {index} is negative"
        example "{ int a[2]; a[1 - 2]; }";
    error IndexOutOfRange { kind: &'a str, index: i64, length: u32 }
        classic "'[' :  {kind} index out of range '{index}'"
        ours "index {index} is out of range: the {kind} has length {length}"
        example "{ vec2 a; a[2]; }";
    error LayoutArrayIndexedEarly
        classic "'[' :  array must be sized by a redeclaration or layout qualifier before being indexed with a \
            variable"
        ours "this array takes a variable index only after the layout that gives its size"
        example "geom | { int i; gl_in[i]; }";
    error UnsizedArrayIndexed
        classic "'[' :  array must be redeclared with a size before being indexed with a variable"
        ours "an array without a size takes only constant indices"
        example "int a[]; void main() { int i; a[i]; }";
    error OpenEndedReferenceIndexed
        classic "'' : cannot index reference to buffer containing an unsized array "
        ours "a reference to a block that has an unsized array cannot be indexed"
        example "GL_EXT_buffer_reference2 | layout(buffer_reference) buffer B { int a[]; }; void main() { B b; b[1]; }";
    error ReferenceNotIndexable
        classic "'' : cannot index buffer reference "
        ours "this reference cannot be indexed"
        example "cascade GL_EXT_buffer_reference2 | layout(buffer_reference) buffer B { int a; }; void main() { B b; \
            b[1.0]; }";
    error FieldOfArray { field: Name, ty: Spelt }
        classic "'.' : cannot apply to an array: {field}"
        ours "the array type `{ty}` has no member `{field}`"
        example "{ int a[2]; a.lenght(); }";
    error FieldOfCooperativeMatrix { field: Name }
        classic "'.' : cannot apply to a cooperative matrix type: {field}"
        ours "a cooperative matrix has no member `{field}`"
        example "coopmat | { M a; a.x; }";
    error NoFields { field: Name, ty: Spelt }
        classic "'{field}' : does not apply to this type: {ty}"
        ours "type `{ty}` has no member `{field}`"
        example "{ mat2 a; a.x; }";
    error NoSuchMember { field: Name, classic_owner: &'a str, ty: Name }
        classic "'{field}' : no such field in structure{classic_owner} "
        ours "`{ty}` has no member `{field}`"
        example "struct S { int color; } s; void main() { s.colour; }";
    error SwizzleTooLong { swizzle: Name }
        classic "'{swizzle}' : vector swizzle too long "
        ours "a swizzle has at most four components"
        example "{ vec2 a; a.xyxyx; }"
        example "{ vec2 a; a.lenght(); }";
    error UnknownSwizzle { swizzle: Name }
        classic "'{swizzle}' : unknown swizzle selection "
        ours "`{swizzle}` is not a swizzle: components are named from `xyzw`, `rgba` or `stpq`"
        example "{ vec2 a; a.uv; }";
    error SwizzleOutOfRange { swizzle: Name, size: u8 }
        classic "'{swizzle}' : vector swizzle selection out of range "
        ours "`{swizzle}` names a component past the {size} that the value has"
        example "{ vec2 a; a.z; }";
    error MixedSwizzle { swizzle: Name }
        classic "'{swizzle}' : vector swizzle selectors not from the same set "
        ours "`{swizzle}` mixes names from `xyzw`, `rgba` and `stpq`"
        example "{ vec2 a; a.xg; }";

    error NoLength { method: Name, ty: Spelt }
        classic "'{method}' : does not operate on this type: {ty}"
        ours "type `{ty}` has no `{method}()`"
        example "{ int a; a.length(); }";
    error MethodNotCalled { method: Name }
        classic "'{method}' : incomplete method syntax "
        ours "`{method}` is a method: write `{method}()`"
        example "{ int a[2]; a.length; }";
    error MethodWithArguments { method: Name }
        classic "'{method}' : method does not accept any arguments "
        ours "`{method}()` takes no arguments"
        example "{ int a[2]; a.length(1); }";
    error LengthBeforeLayout { method: Name }
        classic "'{method}' :  array must first be sized by a redeclaration or layout qualifier"
        ours "this array has a length only after the layout that gives its size"
        example "geom | { gl_in.length(); }";
    error LengthOfUnsized { method: Name }
        classic "'{method}' :  array must be declared with a size before using this method"
        ours "this array has no size, so it has no `{method}()`"
        example "int a[]; void main() { a.length(); }";
    error NotCallable
        classic "'' : function call, method, or subroutine call expected "
        ours "only functions, constructors and `length` can be called"
        example "{ 1(2); }";

    error WrongOperand { operator: &'a str, ty: Spelt }
        classic "'{operator}' :  wrong operand type no operation '{operator}' exists that takes an operand of type \
            {ty} (or there is no acceptable conversion)"
        ours "`{operator}` cannot be applied to `{ty}`"
        example "{ vec2 a; !a.x; }";
    error WrongOperands { operator: Text<'a>, left: Spelt, right: Spelt }
        classic "'{operator}' :  wrong operand types: no operation '{operator}' exists that takes a left-hand operand \
            of type '{left}' and a right operand of type '{right}' (or there is no acceptable conversion)"
        ours "`{operator}` cannot be applied to `{left}` and `{right}`"
        example "{ 1.0 + vec2(0) * vec3(0); }"
        example "{ true ? 1 : vec2(0); }"
        example "enhanced | { vec2(0) + vec3(0); }"
        example "#define SUM(a) a + true\nvoid main() { SUM(1); }";
    error CannotAssign { operation: &'a str, found: Spelt, wanted: Spelt }
        classic "'{operation}' :  cannot convert from '{found}' to '{wanted}'"
        ours "expected `{wanted}`, found `{found}`"
        example "{ int a; a = 1.5 * 2.0; }"
        example "{ vec3 a = vec2(0); }";
    error CannotCombine { operator: &'a str, left: Spelt, right: Spelt }
        classic "'assign' :  cannot convert from '{right}' to '{left}'"
        ours "`{operator}` cannot be applied to `{left}` and `{right}`"
        example "{ float a; a %= 2.0; }"
        example "{ vec3 a; a += vec2(0); }";
    error ReferencesCompared { operator: &'a str }
        classic "'{operator}' : can't use with reference types "
        ours "references cannot be compared: convert them to `uint64_t` or `uvec2`"
        example "GL_EXT_buffer_reference | layout(buffer_reference) buffer B { int a; }; void main() { B b; b == b; }";
    error OpaqueOperand { operator: &'a str }
        classic "'{operator}' : can't use with samplers or structs containing samplers "
        ours "`{operator}` cannot be applied to a value that holds a sampler or an image"
        example "layout(binding = 0) uniform sampler2D a; void main() { a == a; }";
    error SpecializedArrayOperand { operator: &'a str }
        classic "'{operator}' : can't use with types containing arrays sized with a specialization constant "
        ours "an array that a specialization constant sizes cannot be copied or compared whole"
        example "layout(constant_id = 0) const int N = 1; void main() { int a[N]; a = a; }";
    error SamplerConstructorMisplaced { place: &'a str }
        classic "'{place}' : sampler constructor must appear at point of use "
        ours "a sampler constructor can only be the argument of a built-in function"
        example "void f(texture2D t, sampler s) { 1, sampler2D(t, s); }";
    error BoolExpected { ty: Spelt }
        classic "'' : boolean expression expected "
        ours "expected `bool`, found `{ty}`"
        example "{ int a; if (float(a) * 2.0) {} }"
        example "{ do {} while (1 + 1); }"
        example "{ 1 ? 2 : 3; }";
    error IntegerExpected { place: &'a str, ty: Spelt }
        classic "'{place}' : scalar integer expression required "
        ours "expected an integer, found `{ty}`"
        example "{ int a[2]; a[0.5 * 2.0]; }";
    error ConstantExpected { place: &'a str }
        classic "'{place}' : constant expression required "
        ours "expected a constant expression"
        example "{ int a; switch (a) { case a + 1: break; } }";
}
