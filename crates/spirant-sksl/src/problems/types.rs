//! Problems with names, arrays, structs and blocks.

use spirant_source::Name;

use crate::check::Checker;
use crate::types::Type;

spirant_source::messages! {
    pub enum TypeProblem<'a> in "sksl" with Checker;

    error UnknownName { name: Name }
        classic "unknown identifier '{name}'"
        ours "cannot find `{name}` in this scope"
        example "{ half4 color; colour; }"
        example "{ sk_FragColour; }"
        example "{ normalise(1.0); }";
    error FailedName { name: Name }
        classic "unknown identifier '{name}'"
        example "{ void a; a; }";
    error UnknownType { name: Name }
        classic "no type named '{name}'"
        ours "cannot find the type `{name}`"
        example "flaot3 a;"
        example "struct Light { int a; }; Ligth b;";
    error GenericType { name: Name }
        classic "type '{name}' is generic"
        example "$genType a;";
    error Redefined { name: Name }
        classic "symbol '{name}' was already defined"
        ours "`{name}` is already defined"
        example "int a; int a;";
    error GpuType { ty: Type }
        classic "invalid type"
        ours "runtime effects do not have the type `{ty}`"
        example "rts | uniform sampler2D a;";
    error Es3Type { ty: Type }
        classic "type '{ty}' is not supported"
        ours "the type `{ty}` needs `#version 300`"
        example "rts | uint a;";
    error TooManyScalars { most: u64 }
        classic "program is too large"
        ours "structs and constant arrays come to more than {most} scalars in all"
        example "struct S { int a[90000]; }; `200*struct T$ { S s; };`";

    error UnsizedArray
        classic "unsized arrays are not permitted here"
        ours "this array needs a size"
        example "int a[];";
    error NestedArray
        classic "multi-dimensional arrays are not supported"
        ours "an array can have only one dimension"
        example "int a[2][2];";
    error VoidArray
        classic "type 'void' may not be used in an array"
        ours "there are no arrays of `void`"
        example "void a[2];";
    error OpaqueArray { ty: Type }
        classic "opaque type '{ty}' may not be used in an array"
        ours "there are no arrays of `{ty}`"
        example "sampler2D a[2];";
    error SizeNotInteger
        classic "array size must be an integer"
        ours "the size of an array must be a constant integer"
        example "int a[1.5];";
    error SizeNotPositive
        classic "array size must be positive"
        ours "the size of an array must be at least 1"
        example "int a[1 - 1];";
    error SizeOutOfBounds
        classic "array size out of bounds"
        ours "this size does not fit in an `int`"
        example "int a[3000000000];";
    error HugeArray { most: u32 }
        classic "array size is too large"
        ours "this array holds more than {most} scalars"
        example "int a[100001];";

    error HugeStruct { most: u32 }
        classic "struct is too large"
        ours "a struct must hold fewer than {most} scalars"
        example "struct S { int a[60000], b[60000]; };";
    error DeepStruct { name: Name, most: u32 }
        classic "struct '{name}' is too deeply nested"
        ours "`{name}` nests structs more than {most} deep"
        example "struct S0 { int a; }; `8*struct S@ { S$ s; };`";
    error NoFields { noun: &'a str, name: Name }
        classic "{noun} '{name}' must contain at least one field"
        ours "the {noun} `{name}` has no fields"
        example "struct S {};";
    error RepeatedField { field: Name, noun: &'a str, name: Name }
        classic "field '{field}' was already defined in the same {noun} ('{name}')"
        ours "`{name}` already has a field `{field}`"
        example "struct S { int a; int a; };";
    error FieldModifier { modifier: &'a str, holder: &'a str }
        classic "modifier '{modifier}' is not permitted on {holder} field"
        ours "{holder} field cannot be `{modifier}`"
        example "struct S { const int a; };";
    error FieldLayout { key: &'a str, holder: &'a str }
        classic "layout qualifier '{key}' is not permitted on {holder} field"
        ours "{holder} field cannot have a `{key}`"
        example "struct S { layout(binding = 0) int a; };";
    error FieldType { ty: Type, holder: &'a str }
        classic "type '{ty}' is not permitted in {holder}"
        ours "{holder} cannot hold a `{ty}`"
        example "uniform B { bool a; };";
    error OpaqueField { ty: Type, holder: &'a str }
        classic "opaque type '{ty}' is not permitted in {holder}"
        ours "{holder} cannot hold a `{ty}`"
        example "struct S { sampler2D a; };";
    error UnsizedField
        classic "unsized array must be the last member of a storage block"
        ours "only the last field of a `buffer` can be an array without a size"
        example "buffer B { int a[]; int b; };";
    error BlockInEffect
        classic "interface blocks are not allowed in this kind of program"
        ours "runtime effects have no blocks"
        example "rts | uniform B { int a; };";
}
