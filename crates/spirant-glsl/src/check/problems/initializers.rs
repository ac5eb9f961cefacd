//! Problems with initializers.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum InitializerProblem<'a> in "glsl" with Speller<'_>;

    warning ToleratedInitializer { feature: &'a str }
        classic "'{feature}' : not allowed in this version "
        ours "in ESSL the initializer of a global should be a constant expression"
        example "vert relaxed-errors 310es | int a; int b = a;";
    error InitializerUnsized
        classic "'[]' : array initializer must be sized "
        ours "an array without a size cannot be an initializer"
        example "int a[]; int b[] = a;";
    error StorageInitialized { storage: &'a str }
        classic "'{storage}' :  cannot initialize this type of qualifier  "
        ours "a variable with storage `{storage}` takes no initializer"
        example "layout(location = 0) in float a = 1.0;";
    error SharedInitialized
        classic "'shared' : initializer can only be a null initializer ('{{}}') "
        ours "a `shared` variable takes only `{{}}` as its initializer"
        example "comp | shared int a = 1;";
    error RayQueryInitialized { name: Name }
        classic "'=' : ray queries can only be initialized by using the rayQueryInitializeEXT intrinsic: {name}"
        ours "initialize `{name}` with `rayQueryInitializeEXT`"
        example "GL_EXT_ray_query | { rayQueryEXT a; rayQueryEXT b = a; }";
    error HitObjectInitialized { name: Name }
        classic "'=' : hit objects cannot be initialized using initializers {name}"
        ours "a hit object takes no initializer"
        example "rgen GL_EXT_ray_tracing GL_NV_shader_invocation_reorder | { hitObjectNV a; hitObjectNV b = a; }";
    error NullForUnsized
        covers Type
        classic "'{{}}' : null initializers can't size unsized arrays "
        ours "`{{}}` cannot give an array its size"
        example "GL_EXT_null_initializer | int a[] = {};";
    error NullForOpaque
        classic "'{{}}' : null initializers can't be used on opaque values "
        ours "`{{}}` cannot initialize an opaque type"
        example "GL_EXT_null_initializer | layout(binding = 0) uniform sampler2D a = {};";
    error InitializerNotConstant { kind: &'a str, ty: Spelt }
        classic "'=' : {kind} initializers must be constant '{ty}'"
        ours "a {kind} needs a constant expression as its value"
        example "int a; const int b = a + 1;";
    error ConstantOfOtherType { storage: &'a str, wanted: Spelt, found: Spelt }
        classic "'{storage}' : non-matching or non-convertible constant type for const initializer "
        ours "expected a constant `{wanted}`, found `{found}`"
        example "const int a = 1.5 * 2.0;";
    error DefaultSpecialized
        classic "'constant_id' : the default cannot depend on a specialization constant "
        ours "the default of a constant with a `constant_id` cannot depend on specialization"
        example "layout(constant_id = 0) const int a = 1; layout(constant_id = 1) const int b = a + 1;";

    error EmptyArrayList
        classic "'initializer list' : array initializer must be non-empty "
        ours "an array needs at least one element"
        example "GL_EXT_null_initializer | int a[1][1] = { {} };";
    error ListMemberCount { ty: Spelt, wanted: usize, found: usize }
        classic "'initializer list' : wrong number of structure members "
        ours "`{ty}` has {wanted} members, but the list has {found} values"
        example "struct S { int a, b; } s = { 1, 2, 3 };";
    error ListColumnCount { ty: Spelt, wanted: usize, found: usize }
        classic "'initializer list' : wrong number of matrix columns: {ty}"
        ours "`{ty}` has {wanted} columns, but the list has {found} values"
        example "mat2 a = { vec2(0), vec2(0), vec2(0) };";
    error ListComponentCount { ty: Spelt, wanted: usize, found: usize }
        classic "'initializer list' : wrong vector size (or rows in a matrix column): {ty}"
        ours "`{ty}` has {wanted} components, but the list has {found} values"
        example "vec2 a = { 1, 2, 3 };";
    error ListItemType { ty: Spelt }
        classic "'initializer list' : type mismatch in initializer list {ty}"
        ours "a value in the list does not convert to a component of `{ty}`"
        example "ivec2 a = { 1, 2.5 };";
    error ListForScalar { ty: Spelt }
        classic "'initializer list' : unexpected initializer-list type: {ty}"
        ours "`{ty}` cannot be initialized by a list"
        example "int a = { 1 };";
}
