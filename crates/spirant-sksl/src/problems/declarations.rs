//! Problems with modifiers and variables.

use spirant_source::Name;

use crate::check::Checker;
use crate::types::Type;

spirant_source::messages! {
    pub enum DeclarationProblem<'a> in "sksl" with Checker;

    error RepeatedModifier { modifier: &'a str }
        classic "'{modifier}' appears more than once"
        ours "`{modifier}` is given twice"
        example "const const int a = 1;";
    error MisplacedModifier { modifier: &'a str }
        classic "'{modifier}' is not permitted here"
        ours "`{modifier}` does not apply to this declaration"
        example "void f(uniform int a) {}";
    error UnknownKey { key: &'a str }
        classic "'{key}' is not a valid layout qualifier"
        ours "`{key}` is not a layout qualifier"
        example "layout(bindng = 0) uniform sampler2D a;";
    error HugeKey { number: &'a str }
        classic "value in layout is too large: {number}"
        ours "{number} is too large for a layout qualifier"
        example "layout(binding = 3000000000) uniform sampler2D a;";
    error RepeatedKey { key: &'a str }
        classic "layout qualifier '{key}' appears more than once"
        ours "`{key}` is given twice"
        example "layout(set = 0, set = 1) uniform sampler2D a;";
    error MisplacedKey { key: &'a str }
        classic "layout qualifier '{key}' is not permitted here"
        ours "`layout({key})` does not apply to this declaration"
        example "layout(binding = 0) void f() {}";
    error RivalQualifiers { kind: &'a str }
        classic "only one {kind} qualifier can be used"
        ours "this names more than one {kind}"
        example "layout(metal, vulkan) uniform sampler2D a;";
    error BindingAndParts
        classic "'binding' modifier cannot coexist with 'texture'/'sampler'"
        ours "give either `binding`, or `texture` and `sampler`"
        example "layout(webgpu, binding = 0, texture = 1) uniform sampler2D a;";
    error PrecisionOutsideEffect
        classic "precision qualifiers are not allowed"
        ours "only runtime effects have precision qualifiers"
        example "highp float a;";
    error PrecisionOfType { ty: Type }
        classic "type '{ty}' does not support precision qualifiers"
        ours "`{ty}` takes no precision qualifier"
        example "rts | highp bool a;";
    error AccessOfType { ty: Type, access: &'a str }
        classic "type '{ty}' does not support qualifier '{access}'"
        ours "the type `{ty}` cannot be `{access}`"
        example "readonly int a;";
    error NoAccess
        classic "'readonly' and 'writeonly' qualifiers cannot be combined"
        ours "nothing can be both `readonly` and `writeonly`"
        example "compute | layout(rgba8) readonly writeonly texture2D a;";
    error RivalStorage { storage: &'a str }
        classic "'{storage}' variables not permitted"
        ours "a variable cannot be `{storage}`"
        example "in uniform int a;";
    error ColorOutsideEffect
        classic "'layout(color)' is only permitted in runtime effects"
        ours "only runtime effects have `layout(color)`"
        example "layout(color) uniform half4 a;";
    error ColorNotUniform
        classic "'layout(color)' is only permitted on 'uniform' variables"
        ours "`layout(color)` needs a `uniform`"
        example "rts | layout(color) half4 a;";
    error ColorType { ty: Type }
        classic "'layout(color)' is not permitted on variables of type '{ty}'"
        ours "`layout(color)` needs 3 or 4 floats, not `{ty}`"
        example "rts | layout(color) uniform half2 a;";
    error NoFormat
        classic "storage textures must declare a pixel format"
        ours "this texture needs a format, such as `layout(rgba8)`"
        example "compute | readonly texture2D a;";
    error NoParameterFormat
        classic "storage texture parameters must specify a pixel format layout-qualifier"
        ours "this parameter needs a format, such as `layout(rgba8)`"
        example "compute | void f(readonly texture2D a) {}";
    error ZeroLocalSize
        classic "local size qualifiers cannot be zero"
        ours "the size of a work group must be at least 1"
        example "compute | layout(local_size_x = 0) in;";
    error LocalSizeOutsideCompute
        classic "local size layout qualifiers are only allowed in a compute program"
        ours "only compute programs have a work group size"
        example "layout(local_size_x = 1) in;";
    error LocalSizeNotIn
        classic "local size layout qualifiers must be defined using an 'in' declaration"
        ours "write the size of a work group as `layout(...) in;`"
        example "compute | layout(local_size_x = 1) out;";
    error RepeatedLocalSize { key: &'a str }
        classic "'{key}' was specified more than once"
        ours "`{key}` is already given"
        example "compute | layout(local_size_x = 1) in; layout(local_size_x = 2) in;";
    error NoLocalSize
        classic "compute programs must specify a workgroup size"
        ours "the program lacks `layout(local_size_x = N) in;`"
        example "compute | void main() {}";
    error LoneModifiers
        classic "layout qualifiers are not allowed in this kind of program"
        ours "these modifiers declare nothing"
        example "rts | layout(origin_upper_left) in;";

    error VoidVariable
        classic "variables of type 'void' are not allowed"
        ours "a variable cannot be `void`"
        example "void a;";
    error TypeNeedsStorage { ty: Type, storage: &'a str }
        classic "variables of type '{ty}' must be {storage}"
        ours "a `{ty}` must be {storage}"
        example "{ sampler2D a; }";
    error NotUniform { ty: Type }
        classic "variables of type '{ty}' may not be uniform"
        ours "a `{ty}` cannot be a uniform"
        example "uniform bool a;";
    error CausedBy
        classic "caused by:"
        example "struct S { bool a; }; uniform S s;";
    error VaryingType { direction: &'a str, kind: &'a str }
        classic "'{direction}' variables may not have {kind} type"
        ours "an `{direction}` variable cannot have {kind} type"
        example "in float2x2 a;";
    error VaryingInCompute { varyings: &'a str }
        classic "pipeline {varyings} not permitted in compute shaders"
        ours "compute programs have no {varyings}"
        example "compute | in float a;";
    error ReservedOutput
        classic "out location=0, index=0 is reserved for sk_FragColor"
        ours "location 0, index 0 belongs to `sk_FragColor`"
        example "layout(location = 0, index = 0) out half4 a;";
    error AdjustType
        classic "sk_RTAdjust must have type 'float4'"
        ours "`sk_RTAdjust` must be a `float4`"
        example "uniform float2 sk_RTAdjust;";
    error ChildInMesh
        classic "effects are not permitted in mesh vertex shaders"
        ours "a mesh vertex program cannot have children"
        example "mvert | uniform shader a;";
    error MisplacedAtomic
        classic "atomics are only permitted in workgroup variables and writable storage blocks"
        ours "an atomic must be in a `workgroup` variable or in a writable `buffer`"
        example "compute | atomicUint a;";
    error OpaqueInitializer { ty: Type }
        classic "opaque type '{ty}' cannot use initializer expressions"
        ours "a `{ty}` cannot have an initial value"
        example "sampler2D a; sampler2D b = a;";
    error StorageInitializer { storage: &'a str }
        classic "'{storage}' variables cannot use initializer expressions"
        ours "`{storage}` variables cannot have an initial value"
        example "uniform int a = 1;";
    error Es3Initializer
        classic "initializers are not permitted on arrays (or structs containing arrays)"
        ours "initializing an array needs `#version 300`"
        example "rts | { int a[1]; int b[1] = a; }";
    error ConstWithoutValue
        classic "'const' variables must be initialized"
        ours "this constant needs a value"
        example "const int a;";
    error VaryingInitializer { kind: &'a str }
        classic "{kind} variable initializer must be a constant expression"
        ours "this value must be a constant"
        example "uniform int a; const int b = a + 1;";
    error UnscopedVariable { name: Name }
        classic "variable '{name}' must be created in a scope"
        ours "the declaration of `{name}` needs braces around it"
        example "{ if (true) int a; }";
    error HugeFrame { name: Name, most: u32 }
        classic "variable '{name}' exceeds the stack size limit"
        ours "with `{name}`, the function has {most} scalars or more"
        example "{ int a[60000], b[60000]; }";
    error RepeatedBinding { set: u32, binding: u32 }
        classic "layout(set={set}, binding={binding}) has already been defined"
        ours "another block has set {set}, binding {binding}"
        example "layout(binding = 0) uniform A { int a; }; layout(binding = 0) uniform B { int b; };";
}
