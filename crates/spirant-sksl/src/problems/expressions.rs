//! Problems with expressions.

use spirant_source::{Name, Text};

use crate::check::Checker;
use crate::types::Type;

spirant_source::messages! {
    pub enum ExpressionProblem<'a> in "sksl" with Checker;

    error WrongType { wanted: Type, found: Type }
        classic "expected '{wanted}', but found '{found}'"
        ours "expected `{wanted}`, found `{found}`"
        example "int a = 1.5 * 2;";
    error OutOfRange { ty: Type, value: &'a str }
        classic "value is out of range for type '{ty}': {value}"
        ours "{value} does not fit in `{ty}`"
        example "short a = 40000;";
    error Uncalled { call: &'a str }
        classic "expected '(' to begin {call}"
        ours "expected `(` to begin a {call}"
        example "{ sin; }";
    error BareCapabilities
        classic "invalid expression"
        ours "`sk_Caps` is not a value; name one of its flags"
        example "{ sk_Caps; }";
    error UnknownCapability { flag: &'a str }
        classic "unknown capability flag '{flag}'"
        ours "`sk_Caps` has no flag `{flag}`"
        example "bool a = sk_Caps.integerSuport;";
    error BinaryOperands { operator: &'a str, left: Type, right: Type }
        classic "type mismatch: '{operator}' cannot operate on '{left}', '{right}'"
        ours "`{operator}` does not take `{left}` and `{right}`"
        example "{ float2(0) + float3(0); }";
    error UnaryOperand { operator: &'a str, ty: Type }
        classic "'{operator}' cannot operate on '{ty}'"
        ours "`{operator}` does not take `{ty}`"
        example "{ -true; }";
    error Es3Operator { operator: &'a str }
        classic "operator '{operator}' is not allowed"
        ours "`{operator}` needs `#version 300`"
        example "rts | int a = 3 % 2;";
    error ArrayOperand { operator: &'a str }
        classic "operator '{operator}' can not operate on arrays (or structs containing arrays)"
        ours "`{operator}` does not take arrays in this program"
        example "rts | { int a[1]; a == a; }";
    error DivisionByZero
        classic "division by zero"
        ours "this divides by zero"
        example "int a = 1 / 0;";
    error OpaqueAssignment { ty: Type }
        classic "assignments to opaque type '{ty}' are not permitted"
        ours "a `{ty}` cannot be assigned"
        example "void f(sampler2D a) { a = a; }";
    error NotAssignable
        classic "cannot assign to this expression"
        ours "this cannot be written to"
        example "{ 1 = 2; }";
    error Immutable { path: &'a str }
        classic "cannot modify immutable variable '{path}'"
        ours "`{path}` is read-only"
        example "uniform int a; void main() { a = 1; }";
    error WrittenInput { name: Name }
        classic "cannot modify pipeline input variable '{name}'"
        ours "`{name}` is an input, which is read-only"
        example "in float a; void main() { a = 1; }";
    error RepeatedLane
        classic "cannot write to the same swizzle field more than once"
        ours "this writes a component twice"
        example "{ float2 a; a.xx = a; }";
    error ArmsDiffer { accept: Type, reject: Type }
        classic "ternary operator result mismatch: '{accept}', '{reject}'"
        ours "`?:` cannot choose between `{accept}` and `{reject}`"
        example "{ true ? 1 : false; }";
    error VoidArms
        classic "ternary expression of type 'void' is not allowed"
        ours "`?:` needs values to choose between"
        example "void f() {} void main() { true ? f() : f(); }";
    error OpaqueArms { ty: Type }
        classic "ternary expression of opaque type '{ty}' is not allowed"
        ours "`?:` cannot choose a `{ty}`"
        example "sampler2D a; void main() { true ? a : a; }";
    error ArrayArms
        classic "ternary operator result may not be an array (or struct containing an array)"
        ours "choosing between arrays needs `#version 300`"
        example "rts | { int a[1]; true ? a : a; }";

    error NoIndex
        classic "missing index in '[]'"
        ours "expected an index"
        example "{ int a[1]; a[]; }";
    error NotIndexable { ty: Type }
        classic "expected array, but found '{ty}'"
        ours "`{ty}` cannot be indexed"
        example "{ int a; a[0]; }";
    error IndexOutOfRange { index: i64, ty: Type }
        classic "index {index} out of range for '{ty}'"
        ours "`{ty}` has no element {index}"
        example "{ int a[2]; a[2]; }";
    error VaryingIndex
        classic "index expression must be constant"
        ours "an index that is not made of constants and loop indices needs `#version 300`"
        example "rts | { int a[2]; int i; a[i]; }";
    error NoField { ty: Type, field: &'a str }
        classic "type '{ty}' does not have a field named '{field}'"
        ours "`{ty}` has no field `{field}`"
        example "struct S { int color; } s; void main() { s.colour; }";
    error NoMethod { ty: Type, method: &'a str }
        classic "type '{ty}' has no method named '{method}'"
        ours "`{ty}` has no method `{method}`, only `eval`"
        example "rts | uniform shader a; half4 main(float2 p) { return a.evl(p); }";
    error LongSwizzle
        classic "too many components in swizzle mask"
        ours "a swizzle has at most four components"
        example "{ float2 a; a.xyxyx; }";
    error BadLane { lane: char, ty: Type }
        classic "invalid swizzle component '{lane}'"
        ours "`{ty}` has no component `{lane}`"
        example "{ float2 a; a.z; }"
        example "{ float2 a; a.uv; }";
    error MixedSwizzle { mask: &'a str }
        classic "invalid swizzle mask '{mask}'"
        ours "`{mask}` mixes sets of component names"
        example "{ float2 a; a.xg; }";
    error ConstantSwizzle
        classic "swizzle must refer to base expression"
        ours "a swizzle must name at least one component"
        example "{ float2 a; a.01; }";

    error NotConstructible { ty: Type }
        classic "cannot construct '{ty}'"
        ours "`{ty}` has no constructor"
        example "{ sampler2D(1); }";
    error AtomicConstructor { class: &'a str, ty: Type }
        classic "construction of {class} type '{ty}' with atomic member is not allowed"
        ours "`{ty}` holds an atomic, so it has no constructor"
        example "compute | struct S { atomicUint a; }; void main() { S(1); }";
    error Es3Constructor { ty: Type }
        classic "construction of array type '{ty}' is not supported"
        ours "constructing an array needs `#version 300`"
        example "rts | { int[1](0); }";
    error ConstructorArgument { found: Type, ty: Type, hint: &'a str }
        classic "'{found}' is not a valid parameter to '{ty}' constructor{hint}"
        ours "`{ty}` cannot be made from `{found}`{hint}"
        example "{ float2(float3(0)); }";
    error ConstructorCount { ty: Type, wanted: usize, parts: &'a str, found: usize }
        classic "invalid arguments to '{ty}' constructor (expected {wanted} {parts}, but found {found})"
        ours "`{ty}` is made from {wanted} {parts}, not {found}"
        example "{ float3(1, 2); }";
    error NotCallable
        classic "not a function"
        ours "this is not a function"
        example "{ int a; a(); }";
    error ArgumentCount { name: Name, wanted: usize, plural: &'a str, found: usize }
        classic "call to '{name}' expected {wanted} argument{plural}, but found {found}"
        ours "`{name}` takes {wanted} argument{plural}, not {found}"
        example "void f(int a) {} void main() { f(); }";
    error NoOverload { name: Text<'a>, arguments: &'a str }
        classic "no match for {name}({arguments})"
        ours "no form of `{name}` takes ({arguments})"
        example "{ sin(true); }";
    error ArgumentFormat { format: &'a str, ty: Type }
        classic "expected argument of type 'layout({format}) {ty}'"
        ours "expected a texture of the format `{format}`"
        example "compute | layout(r32f) readonly texture2D a; void f(layout(rgba8) readonly texture2D b) {} \
            void main() { f(a); }";
}
